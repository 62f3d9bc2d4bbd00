// Shows what the server says. It knows neither what a button means nor when one applies.

import { $, given, make, setVariables, stillness } from "./dom.js";
import { keepInView, keepingFocus } from "./focus.js";
import { drawLesson, drawLine, drawNumber } from "./picture.js";
import { badge } from "./players.js";

const NOTHING_YET = { text: "", puzzled: false };
const SHAKE = { translate: ["0", "-0.4rem", "0.4rem", "-0.4rem", "0"] };
const welcome = $("captions").firstElementChild.textContent;
const usualSides = [...$("match").querySelectorAll("bdi")].map((side) => side.textContent);
const keyed = () => document.querySelectorAll("[data-key]");
let level = 0;

export function scene({ said, asked, pad, minus, answers, commands, more, words, ...rest }) {
  keepingFocus(() => {
    document.body.classList.add("playing");
    document.body.classList.toggle("teaching", Boolean(words));
    document.body.classList.toggle("at-a-break", Boolean(rest.atABreak));
    for (const [id, buttons] of Object.entries({ answers, commands, more })) lay($(id), buttons);
    $("show-more").hidden = !more.length;
    $("answers").hidden = pad;
    $("pad").hidden = !pad;
    $("minus").hidden = !minus;
  });
  captions(said, asked);
  offer(null);
  if (words) $("words").replaceChildren(...words.map(takesOf));
  else table(rest);
}

function table({ player, standing, sides, line, ways, reason }) {
  $("whose-turn").replaceChildren(...(player.name ? badge(player) : []));
  $("match").hidden = !standing;
  $("player-score").textContent = standing?.[0];
  $("computer-score").textContent = standing?.[1];
  for (const [at, side] of $("match").querySelectorAll("bdi").entries()) {
    side.textContent = sides[at] ?? usualSides[at];
  }
  drawLine(line);
  drawLesson(ways, reason);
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
  drawNumber("?", false);
}

export function lastWords(said) {
  captions(said.slice(0, -1), said[said.length - 1]);
  offer(null);
}

export function turn({ doing, talk }) {
  if (doing === "hearing" && $("heard").className) heard(NOTHING_YET);
  keepingFocus(() => {
    $("talk").hidden = !talk;
  });
  showState(doing);
}

export function away() {
  showState("away");
}

/** A button that cannot apply keeps the focus all the same. */
export function disable(cannotApply) {
  for (const each of [$("start"), ...keyed()]) {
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

export function heard({ text, puzzled }) {
  $("heard").textContent = text;
  $("heard").className = puzzled ? "puzzled" : "";
  notPlayed("");
}

/** It falls slowly, so that a short word can be seen. */
export function loudness(now) {
  level = now ? Math.max(now, 0.93 * level) : 0;
  setVariables($("level"), { level: level.toFixed(2) });
}

export function offer(button) {
  $("offer").replaceChildren(button ? make("span", "", button.label) : "");
  for (const each of keyed()) {
    each.classList.toggle("offered", each.dataset.key === button?.key);
  }
  if (button) keepInView();
}

/** The screen reader reads the lines only when the game does not. */
export function adapt({ aloud, switch: bySwitch }) {
  for (const id of ["captions", "offer"]) $(id).setAttribute("aria-live", aloud ? "off" : "polite");
  document.body.classList.toggle("switch", bySwitch);
}

function showState(state) {
  $("state").className = state;
  $("doing").textContent = given.states[state];
}

/** They arrive as one paragraph: given several at once, Orca may read only the last. */
function captions(said, asked) {
  const lines = said.map((line) => make("span", "", `${line} `));
  $("captions").replaceChildren(make("p", "", ...lines, make("span", "asked", asked)));
  $("captions").classList.toggle("long", said.join("").length > 160);
}

/** A button that is still on offer stays the same element, so that it keeps the focus. */
function lay(group, buttons) {
  const keys = buttons.map(({ key }) => key);
  for (const old of [...group.children]) if (!keys.includes(old.dataset.key)) old.remove();
  buttons.forEach(({ key, label, player }, at) => {
    if (group.children[at]?.dataset.key === key) return;
    const button =
      [...group.children].find((old) => old.dataset.key === key) ??
      make("button", "", ...(player ? badge(player) : [label]));
    [button.type, button.dataset.key] = ["button", key];
    group.insertBefore(button, group.children[at]);
  });
}
