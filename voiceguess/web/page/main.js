// Joins the parts. The game itself is on the server: this page is its microphone, speaker and screen.

import { connect } from "./controls.js";
import { $, given } from "./dom.js";
import { Link, Refusal } from "./link.js";
import * as memory from "./memory.js";
import * as settings from "./settings.js";
import { Sound } from "./sound.js";
import * as view from "./view.js";

const REST_MS = { scanning: 50, speaking: 250, otherwise: 1000 };

let needs = null; // of the choices: a microphone, a switch, the game's voice
let playing = false;
let faults = ""; // as the server last heard of them
let expecting = false; // whether the game's speech is due, and has not begun to arrive
let doing = "";
let farewell = [];
let screenLock = null;

const game = { question: 0, offer: null, send: (...act) => link.send(...act), begin };

const sound = new Sound({
  changed: () => JSON.stringify(sound.faults) !== faults && link.reopen(),
  mark: (name) => link.send("mark", name),
  level: view.loudness,
});

// What is kept even if it arrives after the page has left the game.
const keep = {
  scored: memory.score,
  matched: memory.addMatch,
  adjusted: ({ key, value }) => memory.choose(key, value),
};

const show = {
  ...keep,
  scene(scene) {
    [game.question, game.offer] = [scene.question, null];
    view.scene(scene);
  },
  offer(button) {
    game.offer = button;
    view.offer(button);
  },
  turn(turn) {
    doing = turn.doing;
    view.turn(turn);
  },
  heard: view.heard,
  notice: view.notice,
  goodbye(said) {
    farewell = said;
    view.lastWords(said);
  },
  over: end,
  sound(wav) {
    expecting = false;
    return sound.play(wav);
  },
  mark: (name) => sound.tell("add", name),
  hold: (held) => sound.tell("hold", held),
  clear() {
    expecting = true;
    sound.tell("clear");
  },
};

const link = new Link({
  opening() {
    faults = JSON.stringify(sound.faults);
    const { choices } = memory;
    return { choices, ...memory.record(), rate: sound.rate, faults: sound.faults };
  },
  opened({ listens }) {
    [doing, expecting] = ["speaking", true];
    view.notice("");
    sound.rest();
    sound.record(listens);
  },
  sound: () => sound.take(),
  news: (name, value, isCurrent) => (isCurrent ? show : keep)[name]?.(value),
  restMs() {
    if (sound.recording || (doing === "speaking" && expecting)) return 0;
    return REST_MS[needs?.switch ? "scanning" : doing] ?? REST_MS.otherwise;
  },
  failed(error) {
    sound.rest();
    if (error instanceof Refusal) return end(error.message);
    view.away();
    view.notice(error.message);
  },
});

function begin(name = "") {
  if (playing) return;
  [playing, link.game, farewell] = [true, name, []];
  return attend();
}

function end(problem) {
  [playing, link.game] = [false, ""];
  link.leave();
  sound.stop();
  keepScreenOn(false);
  view.startScreen(farewell);
  view.notice(problem);
}

/** The game goes on only while it is in sight, so that a tab in the background never listens. */
async function attend() {
  const isAway = () => !playing || document.hidden || $("settings").open;
  memory.keepGame(document.hidden ? link.game : "");
  if (isAway()) {
    link.leave();
    view.away();
    return sound.rest();
  }
  try {
    needs ??= await settings.check();
    if (!needs) return;
    view.adapt(needs);
    await sound.start(needs);
  } catch (error) {
    if (error instanceof Refusal) return end(error.message);
    view.notice(given.states.offline);
    return setTimeout(attend, REST_MS.otherwise);
  }
  if (!isAway()) link.start();
  keepScreenOn(true);
}

/** A hands-free player touches nothing, and a tablet would lock itself in mid-game. */
function keepScreenOn(on) {
  screenLock?.then((lock) => lock?.release());
  screenLock = on ? navigator.wakeLock?.request("screen").catch(() => {}) : null;
}

async function reconsider() {
  needs = null;
  needs = await settings.check().catch(() => null);
  if (needs) view.adapt(needs);
  if (!playing || needs?.switch) view.focusTheAnswers();
}

function showLesson(shown) {
  document.body.classList.toggle("lesson", shown);
  $("lesson-view").setAttribute("aria-pressed", shown);
}

$("lesson-view").addEventListener("click", () => {
  memory.choose("lesson", !document.body.classList.contains("lesson"));
  showLesson(memory.choices.lesson);
  if (needs?.switch) view.focusTheAnswers();
});
$("open-settings").addEventListener("click", () => {
  settings.open();
  attend();
});
$("settings").addEventListener("close", () => {
  if (!settings.changeLanguage()) reconsider().then(attend);
});
$("dismiss").addEventListener("click", () => view.notice(""));
document.addEventListener("visibilitychange", attend);
window.addEventListener("pagehide", () => {
  memory.keepGame(link.game);
  link.leave();
});
window.addEventListener("pageshow", ({ persisted }) => persisted && attend());
window.addEventListener("hashchange", () => location.hash === "#start" && begin());
for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, () => sound.wake());

connect(game);
showLesson(memory.choices.lesson ?? given.usual.lesson);
link.game = memory.earlierGame;
if (!settings.changeLanguage()) {
  reconsider().then(() => {
    if (memory.earlierGame || location.hash === "#start") begin(memory.earlierGame);
  });
}
