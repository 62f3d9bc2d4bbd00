// The box to type in, and the number pad, which writes in it.

import { $, is, isInADialog, isShown } from "./dom.js";
import { drawNumber } from "./picture.js";

const box = $("box");
const holdsDigits = () => !/\p{L}/u.test(box.value);
let onShow = "?"; // the scene's own number
let isAhead = false; // whether it was written in after an answer, and so for the coming question

/** `game` is in main.js. */
export function connect(game) {
  function written() {
    isAhead = game.awaitsAReply;
    showDigits();
  }

  // The key then lands in the box. Space stays with a button, since it presses that.
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const writes = [...key].length === 1 || ["Backspace", "Dead", "Process"].includes(key);
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (!writes || isShortcut || (key === " " && target.matches("button"))) return;
    if (isShown(box) && !isInADialog()) box.focus();
  });

  box.addEventListener("input", written);

  $("pad").addEventListener("click", ({ target }) => {
    if (!target.matches("[type=button]") || is("switch")) return;
    if (target === $("delete")) box.value = box.value.slice(0, -1);
    else if (target === $("minus")) box.value = `-${box.value}`.replace("--", "");
    else box.value = (box.value + target.value).slice(0, box.maxLength);
    written();
  });

  $("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    if (!box.value.trim()) return $("talk").hidden || game.send("talk");
    if (game.answer("type", box.value, box.value)) box.value = "";
  });
}

/** Digits go with their question. Words stay, since they may have taken long to type. */
export function scene({ number }, isANewQuestion) {
  if (isANewQuestion && !isAhead && holdsDigits()) box.value = "";
  isAhead = false;
  onShow = number;
  showDigits();
}

/** A line that was not played, unless another has been begun. */
export function giveBack(line) {
  box.value ||= line;
  showDigits();
}

function showDigits() {
  const isKeying = !$("pad").hidden && box.value !== "" && holdsDigits();
  drawNumber(isKeying ? box.value : onShow);
  $("number").classList.toggle("keyed", isKeying);
}
