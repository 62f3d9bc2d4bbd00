// The row of players, and the dialog that adds, renames and deletes them. The host checks each name.

import { $, given, is, make, setVariables } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { post } from "./link.js";
import { who } from "./memory.js";
import * as notice from "./notice.js";
import { SWITCH_WAITS_MS } from "./switch.js";

const [COLOURS, PICTURES] = [8, 7]; // players.css draws them. Together they give 56 looks.
const [dialog, words] = [$("manage"), given.players];
let on = null;
let everyone = [];
let current = ""; // This is the key of the player who is shown as playing.
let renaming = null;
let wayBack = null; // This timer closes the dialog for a switch, which cannot.

const nameOf = (player) => player.name || words.guest;
const about = (template, player) => template.replace("{name}", () => nameOf(player));

/** `handlers` has `chosen(key)`, `teach()` and `toggled()`, which follows the dialog. */
export function connect(handlers) {
  on = handlers;
}

/** A player's picture and name. A guest has an empty ring. */
export function badge(player) {
  const picture = make("i", player.name ? `look picture-${player.look % PICTURES}` : "look guest");
  setVariables(picture, { colour: `var(--colour-${player.look % COLOURS})` });
  return [picture, make("bdi", "", nameOf(player))];
}

/** Marks who is playing, and asks the host who else there is by now. */
export function refresh(player) {
  current = player;
  return ask().catch(() => {}); // The game's own line says if the host cannot be reached.
}

async function ask(change) {
  const answer = await post("players", { ...who(), change });
  everyone = answer.players;
  draw();
  if (change) $("name-objection").textContent = answer.notice;
  else notice.add(answer.notice);
  return answer.changed;
}

/** Gives the key of the player who was added or renamed, or nothing if that was refused. */
function change(...what) {
  return ask(what).catch((error) => {
    $("name-objection").textContent = error.message;
  });
}

function button(action, ...content) {
  return Object.assign(make("button", "", ...content), { type: "button", onclick: action });
}

function draw() {
  const shown = everyone.length > 1 ? everyone : []; // A guest alone has nobody to choose from.
  const drawn = JSON.stringify([shown, current]);
  if ($("names").dataset.drawn !== drawn) {
    $("names").dataset.drawn = drawn;
    const redraw = () => $("names").replaceChildren(...shown.map(chip));
    if ($("names").contains(document.activeElement)) keepingFocus(redraw);
    else redraw();
  }
  if (!dialog.open) return;
  $("everyone").replaceChildren(...everyone.map(row));
  $("teaching-for").replaceChildren(
    ...everyone.filter(({ key }) => key === current).flatMap(badge),
  );
}

function chip(player) {
  const chip = button(() => player.key !== current && on.chosen(player.key), ...badge(player));
  chip.setAttribute("aria-pressed", player.key === current);
  return chip;
}

function row(player) {
  const named = (text, action) =>
    button(action, text, make("span", "unseen", ` ${nameOf(player)}`));
  const rename = named(player.name ? words.rename : words.take_a_name, () => askForAName(player));
  const remove = named(words.delete, () => askToDelete(player));
  return make("li", "row", make("span", "badge", ...badge(player)), rename, remove);
}

/** With no player, the name is for a new one. */
function askForAName(player) {
  renaming = player;
  $("name-label").textContent = player ? about(words.other_name, player) : words.new_name;
  $("name-done").textContent = player ? words.save : words.add;
  $("name-cancel").hidden = !player;
  $("name").value = player?.name ?? "";
  $("name-objection").textContent = "";
  $("name").focus();
}

function askToDelete(player) {
  $("really").textContent = about(words.really, player);
  $("delete-player").textContent = words.delete;
  $("delete-player").onclick = async () => {
    $("deleting").close();
    await change("delete", player.key);
    if (player.key === current) on.chosen("");
    $("manage-done").focus();
  };
  $("deleting").showModal();
}

function keepTheWayBackOpen() {
  clearTimeout(wayBack);
  if (!dialog.open || !is("switch")) return;
  wayBack = setTimeout(() => {
    $("deleting").close();
    dialog.close();
  }, SWITCH_WAITS_MS);
}

$("open-players").addEventListener("click", () => {
  dialog.showModal();
  askForAName(null);
  if (is("switch")) $("manage-done").focus();
  keepTheWayBackOpen();
  draw();
  refresh(current);
  on.toggled();
});

$("naming").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [player, name] = [renaming, $("name").value];
  const key = await (player ? change("rename", player.key, name) : change("add", name));
  if (!key) return;
  askForAName(null);
  if (!player || player.key === current) on.chosen(key);
});

$("name-cancel").addEventListener("click", () => askForAName(null));
$("keep-player").addEventListener("click", () => $("deleting").close());
$("manage-done").addEventListener("click", () => dialog.close());
$("teach").addEventListener("click", () => {
  dialog.close();
  on.teach();
});
for (const use of ["focusin", "input", "close"]) dialog.addEventListener(use, keepTheWayBackOpen);
dialog.addEventListener("close", () => on.toggled());
