// What this browser remembers: its player's choices and scores, and each tab's game.

import { given } from "./dom.js";

const FORMAT = 2; // format 1 lacks the matches
const KEY = "voiceguess";

// A browser may refuse storage altogether. The game then goes on, and nothing is remembered.
function read(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

function load(storage) {
  const kept = read(storage);
  return { choices: {}, scores: {}, matches: [], game: "", ...(kept.format <= FORMAT && kept) };
}

function save(storage, values) {
  if (read(storage).format > FORMAT) return; // it is a newer release's
  try {
    window[storage].setItem(KEY, JSON.stringify({ ...values, format: FORMAT }));
  } catch {}
}

function change(apply) {
  const { choices, scores, matches } = load("localStorage");
  apply({ choices, scores, matches });
  save("localStorage", { choices, scores, matches });
}

const tab = load("sessionStorage");

/** The game that this tab was playing before a reload. */
export const earlierGame = tab.game;

/** Only those that differ from the host's. A game keeps its own, whatever another tab chooses. */
export const choices = earlierGame ? tab.choices : load("localStorage").choices;

/** These were chosen in play, by voice or by button. They last only as long as the game. */
let inPlay = {};

/** Whether the form has been changed since the game was last opened. If not, the game keeps its own. */
export let edited = Boolean(earlierGame && tab.edited);

export const inForce = () => ({ ...choices, ...inPlay });

/** Notes what the game says that it is playing. */
export function follow(playing) {
  const differs = ([key, value]) => value !== (choices[key] ?? given.usual[key]);
  inPlay = Object.fromEntries(Object.entries(playing).filter(differs));
}

/** Changes a field of the form. All that the form shows is then remembered. */
export function edit(key, value) {
  for (const each of Object.entries({ ...inPlay, [key]: value })) choose(...each);
  [inPlay, edited] = [{}, true];
}

export function noteThatEditsArrived() {
  edited = false;
}

export function record() {
  const { scores, matches } = load("localStorage");
  return { scores, matches };
}

/** With no value, the host's choice holds again. */
export function choose(key, value) {
  const set = (some) =>
    value === undefined ? delete some[key] : Object.assign(some, { [key]: value });
  set(choices);
  change((kept) => set(kept.choices));
}

export function score({ kind, guesses, change: by }) {
  change(({ scores }) => {
    const wins = { ...scores[kind], [guesses]: (scores[kind]?.[guesses] ?? 0) + by };
    if (wins[guesses] < 1) delete wins[guesses];
    scores[kind] = wins;
    if (!Object.keys(wins).length) delete scores[kind];
  });
}

export const addMatch = (match) => change(({ matches }) => matches.push(match));

/** Kept only while the tab is out of sight, so that a duplicate of it gets a game of its own. */
export function keepGame(game) {
  save("sessionStorage", { game, choices, edited });
}
