// Shows what the server says. It knows neither what a button means nor when one applies.

import { $, icon, is, make, setVariables, stillness } from "./dom.js";
import * as face from "./face.js";
import { keepInView, keepingFocus } from "./focus.js";
import { drawLesson, drawLine, drawScore, drawTrail } from "./picture.js";
import { badge } from "./players.js";

const NOTHING_YET = { text: "", verdict: "" };
const SHAKE = { translate: ["0", "-0.4rem", "0.4rem", "-0.4rem", "0"] };
const LONGEST_CELEBRATION_SECS = 3;
const welcome = $("captions").firstElementChild.textContent;
const pressable = () => document.querySelectorAll("[data-key], #chooser button");
let celebration = null; // a timer

export function scene({ said, asked, pad, minus, words, ...rest }) {
  keepingFocus(() => {
    document.body.classList.add("playing");
    document.body.classList.toggle("teaching", Boolean(words));
    document.body.classList.toggle("at-a-break", Boolean(rest.atABreak));
    for (const id of ["answers", "corner", "commands", "more"]) lay($(id), rest[id]);
    $("answers").classList.toggle(
      "list",
      rest.answers.some(({ place }) => !place),
    );
    $("show-more").hidden = !rest.more.length;
    if (!rest.more.length) showMore(false);
    $("answers").hidden = pad;
    $("pad").hidden = !pad;
    $("minus").hidden = !minus;
  });
  captions(said, asked);
  offer(null);
  face.hasReplied();
  win(Boolean(rest.found), rest.celebrates ? rest.settling : 0);
  if (words) $("words").replaceChildren(...words.map(takesOf));
  else table(rest);
}

function table({ player, score, line, trail, count, ways, reason }) {
  $("whose-turn").replaceChildren(...(player.name ? badge(player) : []));
  drawScore(score);
  drawLine(line);
  drawTrail(trail, count);
  drawLesson(ways, reason);
}

/** The next question is kept out of sight for as long as no answer to it would be taken. */
function win(isFound, seconds) {
  const celebrate = (isOn) => document.body.classList.toggle("celebrating", isOn);
  document.body.classList.toggle("found", isFound);
  face.won(isFound);
  clearTimeout(celebration);
  celebrate(seconds > 0);
  celebration = setTimeout(celebrate, 1000 * Math.min(seconds, LONGEST_CELEBRATION_SECS), false);
}

export function showMore(isShown) {
  $("more").hidden = !isShown;
  $("show-more").setAttribute("aria-expanded", isShown);
}

/** A word that is being taught has a full dot for each take, and a ring for each still to come. */
function takesOf({ word, takes, wanted, text }) {
  const dots = Array.from({ length: Math.max(takes, wanted) }, (_, at) =>
    make("i", at < takes ? "taken" : ""),
  );
  return make("li", "", make("b", "", word), " ", make("span", "dots", ...dots), text);
}

export function startScreen(said) {
  keepingFocus(() => {
    document.body.classList.remove("playing", "teaching", "at-a-break");
    $("pad").hidden = true;
  });
  captions(said, welcome);
  offer(null);
  heard(NOTHING_YET);
  win(false, 0);
  face.does("");
  showMore(false);
}

export function lastWords(said) {
  captions(said.slice(0, -1), said[said.length - 1]);
  offer(null);
}

export function turn({ doing, talk }) {
  if (doing === "hearing" && $("heard").matches(".puzzled")) heard(NOTHING_YET);
  keepingFocus(() => {
    $("talk").hidden = !talk;
  });
  face.does(doing);
}

export function away() {
  face.does(is("playing") ? "away" : "");
}

/** A button that cannot apply keeps the focus all the same. */
export function disable(cannotApply) {
  for (const each of pressable()) {
    each.setAttribute("aria-disabled", cannotApply(each));
  }
}

/** Why the player's last press or line has had no effect; with no reason, that is taken down. */
export function notPlayed(reason, button) {
  $("not-played").replaceChildren(reason ? make("span", "", reason) : "");
  if (!reason) return;
  keepInView($("not-played"));
  if (!stillness.matches) button?.animate(SHAKE, 300);
}

export function heard({ text, verdict }) {
  $("heard").textContent = text;
  $("heard").classList.toggle("puzzled", verdict === "nothing");
  face.feels(verdict === "sure" ? "thinking" : verdict && "puzzled");
  notPlayed("");
}

export function offer(button) {
  $("offer").replaceChildren(button ? make("span", "", button.label) : "");
  for (const each of pressable()) {
    each.classList.toggle("offered", Boolean(button) && each.dataset.key === button.key);
  }
  if (button) keepInView();
}

/** The screen reader reads the lines only when the game does not. */
export function adapt({ aloud, switch: bySwitch }) {
  for (const id of ["captions", "offer"]) $(id).setAttribute("aria-live", aloud ? "off" : "polite");
  document.body.classList.toggle("switch", bySwitch);
}

/** They arrive as one paragraph: given several at once, Orca may read only the last. */
function captions(said, asked) {
  const lines = said.map((line) => make("span", "said", `${line} `));
  $("captions").replaceChildren(make("p", "", ...lines, make("span", "asked", asked)));
  $("captions").classList.toggle("long", said.join("").length + asked.length > 80);
}

/** A button that is still on offer stays the same element, so that it keeps the focus. */
function lay(group, buttons) {
  const keys = buttons.map(({ key }) => key);
  for (const old of [...group.children]) if (!keys.includes(old.dataset.key)) old.remove();
  buttons.forEach(({ key, label, player, place, isFirst }, at) => {
    const [meaning] = key.split(" ");
    const button =
      [...group.children].find((old) => old.dataset.key === key) ??
      make("button", "", ...(player ? badge(player) : [...icon(meaning), make("span", "", label)]));
    [button.type, button.dataset.key] = ["button", key];
    button.classList.toggle("first", Boolean(isFirst));
    setVariables(button, { place: place ?? "" });
    if (group.children[at] !== button) group.insertBefore(button, group.children[at]);
  });
}
