// The character: what it is doing, and how it feels. A screen reader finds both as text.

import { $, given, setVariables } from "./dom.js";

const THINKS_MS = 700; // A reply is usually too quick to be seen.
const [BLINKS_EVERY_MS, BLINK_MS] = [4300, 130];
const face = $("face");
const levels = { heard: 0, spoken: 0 };
let [passing, hasWon, timer, heardLately] = ["", false, null, 0];

/** `state` is a key in the table `state` of lines.toml, or is empty between games. */
export function does(state) {
  face.dataset.doing = state;
  $("state").textContent = given.states[state] ?? "";
  if (state === "hearing" && passing === "puzzled") feels("");
  showMood();
}

export function feels(mood) {
  passing = mood;
  clearTimeout(timer);
  showMood();
}

/** It thinks until its reply has come, and a moment longer. */
export function hasReplied() {
  clearTimeout(timer);
  if (passing === "thinking") timer = setTimeout(feels, THINKS_MS, "");
}

export function won(found) {
  hasWon = found;
  showMood();
}

/** The level falls slowly, so that a short word can be seen. */
export function hears(level) {
  heardLately = level ? Math.max(level, 0.93 * heardLately) : 0;
  show("heard", ["listening", "hearing"].includes(face.dataset.doing) ? heardLately : 0);
}

export function says(level) {
  show("spoken", level);
  face.classList.toggle("talking", levels.spoken > 0);
}

/** Coarse steps spare the browser from drawing changes that nobody could see. */
function show(name, level) {
  const step = Math.round(8 * Math.min(1, level)) / 8;
  if (step === levels[name]) return;
  levels[name] = step;
  setVariables(face, { [name]: step || "" });
}

function showMood() {
  const awake = hasWon && passing !== "puzzled" ? "celebrating" : passing;
  face.dataset.mood = face.dataset.doing === "away" ? "" : awake;
  $("mood").textContent = given.states[face.dataset.mood] ?? "";
}

setInterval(() => {
  face.classList.add("blinking");
  setTimeout(() => face.classList.remove("blinking"), BLINK_MS);
}, BLINKS_EVERY_MS);
