// Shows what the server says. It knows neither what a button means nor when one applies.

import { $, given, make, setVariables } from "./dom.js";
import { drawLesson, drawLine, drawNumber } from "./picture.js";

const NOTHING_YET = { text: "", puzzled: false };
const welcome = $("captions").firstElementChild.textContent;
const keyed = () => document.querySelectorAll("[data-key]");
let level = 0;

export function scene({ said, asked, match, pad, answers, commands, more, ...picture }) {
  keepingFocus(() => {
    document.body.classList.add("playing");
    for (const [id, buttons] of Object.entries({ answers, commands, more })) lay($(id), buttons);
    $("answers").hidden = pad;
    $("pad").hidden = !pad;
  });
  enableButtons(true);
  captions(said, asked);
  offer(null);
  $("match").hidden = !match;
  $("player-score").textContent = match?.player;
  $("computer-score").textContent = match?.computer;
  drawNumber(picture.number, picture.found);
  drawLine(picture.line);
  drawLesson(picture.ways, picture.reason);
}

export function startScreen(said) {
  keepingFocus(() => {
    document.body.classList.remove("playing");
    $("pad").hidden = true;
  });
  captions(said, welcome);
  offer(null);
  heard(NOTHING_YET);
  drawNumber("?", false);
}

export function lastWords(said) {
  enableButtons(false);
  captions(said.slice(0, -1), said[said.length - 1]);
}

export function turn({ doing, talk }) {
  if (doing === "hearing" && $("heard").className) heard(NOTHING_YET);
  keepingFocus(() => {
    $("talk").hidden = !talk;
  });
  showState(doing);
}

/** The buttons cannot apply until the next scene. They keep the focus all the same. */
export function away() {
  showState("away");
  enableButtons(false);
}

export function heard({ text, puzzled }) {
  $("heard").textContent = text;
  $("heard").className = puzzled ? "puzzled" : "";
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
}

export function notice(text) {
  if ($("notice").textContent !== text) $("notice").textContent = text;
  keepingFocus(() => {
    $("dismiss").hidden = !text;
  });
}

/** The screen reader reads the lines only when the game does not. */
export function adapt({ aloud, switch: bySwitch }) {
  for (const id of ["captions", "offer"]) $(id).setAttribute("aria-live", aloud ? "off" : "polite");
  document.body.classList.toggle("switch", bySwitch);
}

export function focusTheAnswers() {
  const buttons = [...$("controls").querySelectorAll("button")];
  buttons.find(isShown)?.focus();
}

function enableButtons(enabled) {
  for (const each of keyed()) each.setAttribute("aria-disabled", !enabled);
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
  buttons.forEach(({ key, label }, at) => {
    if (group.children[at]?.dataset.key === key) return;
    const button =
      [...group.children].find((old) => old.dataset.key === key) ?? make("button", "", label);
    [button.type, button.dataset.key] = ["button", key];
    group.insertBefore(button, group.children[at]);
  });
}

function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused === document.body || !isShown(focused)) focusTheAnswers();
  else if (document.activeElement !== focused) focused.focus();
}

const isShown = (element) => element.getClientRects().length > 0;
