// What this browser remembers: the lesson view, and each tab's player and game.
// Scores and choices are kept on the host. web/cookies.py says how a browser finds its own there.

import { given } from "./dom.js";

const FORMAT = 1;
const [DEVICE, TAB] = ["voiceguess-device", "voiceguess-tab"];
const EARLIER = "voiceguess"; // Release 1.0.0 kept scores and choices under this key.

// A browser may refuse storage altogether. The game then goes on, and nothing is remembered here.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const textIn = (storage, key) => attempt(() => window[storage].getItem(key));
const read = (storage, key) => attempt(() => JSON.parse(textIn(storage, key))) ?? {};

function save(storage, key, values) {
  if (read(storage, key).format > FORMAT) return; // It is a newer release's.
  attempt(() => window[storage].setItem(key, JSON.stringify({ ...values, format: FORMAT })));
}

const stored = read("localStorage", DEVICE);
const isWhole = typeof stored.lesson === "boolean";

/** What belongs to this device, whoever plays on it. */
export const device = {
  lesson: isWhole ? stored.lesson : given.lesson,
  isDamaged: !isWhole && !(stored.format > FORMAT) && textIn("localStorage", DEVICE) !== null,
};

export function keepLesson(lesson) {
  device.lesson = lesson;
  save("localStorage", DEVICE, { lesson });
}

/** What an earlier release stored here, as text, or null. */
export const earlier = () => textIn("localStorage", EARLIER);

/** Call this only once the host has it all. */
export function clearEarlier() {
  const { lesson } = read("localStorage", EARLIER).choices ?? {};
  if (typeof lesson === "boolean") keepLesson(lesson);
  attempt(() => localStorage.removeItem(EARLIER));
}

/** This lasts as long as the tab does, so a reload or a restart of the host changes none of it. */
export const tab = {
  player: given.player, // This is a key, or is empty if nobody has been chosen.
  game: "",
  teaching: false,
  edits: {}, // These fields of the form have been changed, and the game has yet to be told.
};

for (const [key, value] of Object.entries(read("sessionStorage", TAB))) {
  if (value !== null && typeof value === typeof tab[key]) tab[key] = value;
}

/** A game is kept only while the tab is out of sight, so that a duplicate gets one of its own. */
export function keepTab(game) {
  save("sessionStorage", TAB, game ? { ...tab, game } : { player: tab.player });
}

export const who = () => ({ guest: given.guest, player: tab.player });
