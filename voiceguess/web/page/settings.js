// The form of a player's choices. The host checks them, keeps them, and says what is wrong.

import { $, given, make } from "./dom.js";
import { post, Refusal } from "./link.js";
import { clearEarlier, earlier, tab, who } from "./memory.js";
import * as notice from "./notice.js";
import { isAPress, SWITCH_WAITS_MS } from "./switch.js";

const UNITS = { share: { style: "percent" }, seconds: { style: "unit", unit: "second" } };
const form = $("choices");
const bySwitch = () => ["switch", "sound"].includes(form.elements.input.value);
let stored = {}; // the fields, as the player's profile fills them
let playing = {}; // and as the game under way does
let editsBefore = {};
let areSaved = true;
let hasMovedIn = false;
let inHand = null; // the field that was last in use
let wayBack = null; // a timer

for (const [code, name] of Object.entries(given.languages)) {
  const option = Object.assign(make("option", "", name), { value: code, lang: code });
  form.elements.language.append(option);
}

/** True if the page is being fetched again, in this language. */
export function changeLanguage(language) {
  if (language === given.usual.language) return false;
  const address = new URL(location);
  address.searchParams.set("shown", language);
  location.replace(address);
  return true;
}

/** Notes what the game says that it is playing. With no fields, there is no game. */
export function follow(fields = {}) {
  playing = fields;
}

/** The game has these edits, or needs none. Any that the host could not save are sent again. */
export function noteThatEditsArrived() {
  if (areSaved) tab.edits = {};
}

/** Has the host save any edits. Gives what the page then needs, or null if they must be changed. */
export async function check() {
  await moveIn();
  const edits = { ...tab.edits };
  try {
    const needs = await post("choose", { ...who(), edits, playing });
    for (const [key, text] of Object.entries(needs.placeholders)) {
      form.elements[key].placeholder = text;
    }
    // A number comes back in plain digits, since "1.000" is a thousand only in some languages.
    for (const [key, value] of Object.entries(needs.edits)) {
      if (tab.edits[key] === edits[key]) tab.edits[key] = value;
    }
    [stored, areSaved] = [needs.fields, needs.saved];
    if (!Object.keys(tab.edits).length) fill();
    notice.add(needs.notice);
    $("objection").textContent = "";
    return needs;
  } catch (error) {
    if (error.status === 400) tab.edits = {}; // No reload could mend them.
    if (!(error instanceof Refusal && error.status === 422)) throw error;
    open();
    $("objection").textContent = error.message;
    $("objection").scrollIntoView({ block: "nearest" });
    return null;
  }
}

/** Hands the host what an earlier release stored here. If it is refused, it stays where it is. */
async function moveIn() {
  const text = earlier();
  if (text === null || hasMovedIn) return;
  const answer = await post("move", { ...who(), text }).catch((error) => {
    if (error instanceof Refusal) return { notice: error.message };
    throw error;
  });
  hasMovedIn = true;
  if (answer.moved) clearEarlier();
  notice.add(answer.notice);
}

function fill() {
  for (const [key, value] of Object.entries({
    ...given.usual,
    ...stored,
    ...playing,
    ...tab.edits,
  })) {
    const field = form.elements[key];
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  form.querySelectorAll("[type=range]").forEach(showValue);
}

export function open() {
  if ($("settings").open) return;
  form.reset(); // A match for two has no button here, and must leave none ticked.
  fill();
  [editsBefore, inHand] = [{ ...tab.edits }, null];
  $("settings").showModal();
  if (bySwitch()) $("done").focus();
}

/** False if the choices must be changed first. */
async function close() {
  const isRefused = (await check().catch(() => "later")) === null;
  if (!isRefused) $("settings").close();
  return !isRefused;
}

/** A switch cannot move on from a field, and a sound cannot press Done. So time takes them back. */
function keepTheWayBackOpen({ target: field }) {
  const wasBySwitch = !$("switch-leaves").hidden;
  if (field === inHand && wasBySwitch === bySwitch()) return;
  inHand = field;
  $("switch-leaves").hidden = !bySwitch();
  clearTimeout(wayBack);
  if (bySwitch()) wayBack = setTimeout(goBack, SWITCH_WAITS_MS * form.elements.patience.value);
}

async function goBack() {
  if (await close()) return;
  tab.edits = editsBefore;
  $("settings").close();
}

function showValue(slider) {
  const { unit } = slider.dataset;
  const number = new Intl.NumberFormat(given.usual.language, UNITS[unit]).format(slider.value);
  const text = unit === "times" ? `${number} ×` : number;
  slider.parentElement.dataset.value = text;
  slider.setAttribute("aria-valuetext", text);
}

form.addEventListener("input", ({ target: field }) => {
  const values = { checkbox: field.checked, range: field.valueAsNumber };
  tab.edits[field.name] = values[field.type] ?? field.value;
  if (field.type === "range") showValue(field);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  close();
});

for (const use of ["focusin", "input"]) form.addEventListener(use, keepTheWayBackOpen);
$("settings").addEventListener("close", () => clearTimeout(wayBack));

$("settings").addEventListener("click", ({ target }) => {
  if (bySwitch() && !target.closest("label, button")) close();
});

$("done").addEventListener("keydown", (event) => {
  if (!bySwitch() || !isAPress(event)) return;
  event.preventDefault();
  if (!event.repeat) close();
});
