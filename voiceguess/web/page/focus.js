// Where the keyboard's focus is, and which part of the page is in view.

import { $, is, isShown, setVariables } from "./dom.js";

// A ring on a button looks like a suggested answer, so only someone who uses the keys gets one.
document.addEventListener("keydown", () => document.body.classList.add("by-keys"));
document.addEventListener("pointerdown", () => document.body.classList.remove("by-keys"));

function focus(element) {
  element?.focus({ preventScroll: true, focusVisible: is("by-keys") || !is("playing") });
}

/** On the pad it goes to Done, where a stray Enter does nothing. */
export function focusTheAnswers() {
  const first = $("answers").querySelector(".first") ?? $("answers").firstChild;
  focus([$("start"), $("guess"), first].find((button) => button && isShown(button)));
}

export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused === document.body || !isShown(focused)) focusTheAnswers();
  else if (document.activeElement !== focused) focus(focused);
}

/** Scrolls no more than is needed to show all that matters. If it cannot all fit, the last wins. */
export function keepInView(news) {
  const box = document.activeElement === $("box") ? $("box") : null;
  const asked = $("captions").querySelector(".asked");
  const lit = document.querySelector(".offered");
  const header = is("switch") ? document.querySelector("header") : null; // as no touch can scroll
  const around = [$("captions"), $("notice"), $("number"), asked];
  // On a tall screen the controls stick to its foot, and are always in view.
  const sticks = getComputedStyle($("controls")).position === "sticky";
  setVariables(document.documentElement, { dock: `${sticks ? $("controls").offsetHeight : 0}px` });
  const controls = sticks ? [] : [$("answers"), $("pad"), box];
  for (const part of [header, ...around, ...controls, lit, news]) {
    if (part && isShown(part)) part.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
