// Joins the parts. The game itself is on the server: this page is its microphone, speaker and screen.

import * as box from "./box.js";
import * as controls from "./controls.js";
import { $, given, is } from "./dom.js";
import { focusTheAnswers, keepInView } from "./focus.js";
import { Link, Refusal } from "./link.js";
import * as memory from "./memory.js";
import * as notice from "./notice.js";
import * as settings from "./settings.js";
import { Settling } from "./settling.js";
import { Sound } from "./sound.js";
import * as oneSwitch from "./switch.js";
import * as view from "./view.js";
import { askAgain, keepScreenOn } from "./wakelock.js";

const REST_MS = { scanning: 50, speaking: 250, otherwise: 1000 };

let needs = null; // of the choices: a microphone, a switch, the game's voice
let playing = false;
let faults = {}; // as the server last heard of them
let expecting = false; // whether the game's speech is due, and has not begun to arrive
let doing = "";
let farewell = [];
let trouble = ""; // with the link, for as long as it lasts

const settling = new Settling(markButtons);

/** What the buttons, the box and the switch need of the game. */
const game = {
  question: "",
  offer: null,
  awaitsAReply: false,
  settling,
  begin,
  send: (...act) => link.send(...act),

  /** Whether this click, or else a press of the switch, was meant. If not, the player sees so. */
  admits(click, beganEarly = false) {
    const tooSoon = beganEarly || settling.holds(click?.target);
    if (tooSoon) view.notPlayed(given.states.too_soon, click?.target);
    settling.pressed(click);
    return !tooSoon;
  },

  /** False if it cannot be taken: the game has ended, or an earlier answer is still on its way. */
  answer(kind, value, words) {
    const isTaken = !link.unsent && !farewell.length;
    if (isTaken) {
      link.answer([kind, game.question, value], words);
      game.awaitsAReply = true;
    }
    showWhatWaits(!isTaken || trouble);
    return isTaken;
  },
};

const sound = new Sound({
  changed: () => JSON.stringify(sound.faults) !== JSON.stringify(faults) && link.reopen(),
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
    const [isFirst, isNew] = [!game.question, scene.question !== game.question];
    [game.question, game.offer, game.awaitsAReply] = [scene.question, null, false];
    farewell = []; // a page that comes back during the goodbye gets a new game
    memory.follow(scene.choices);
    view.scene(scene);
    box.scene(scene, isNew);
    if (isNew && !isFirst) settling.asked(scene.settling);
    keepInView();
    settling.noteTheLayout();
  },
  offer(button) {
    game.offer = button;
    view.offer(button);
    settling.asked(0); // the game has waited for that before it offered anything
  },
  late(line) {
    game.awaitsAReply = false;
    box.giveBack(line);
    view.notPlayed(given.states.too_late);
    markButtons();
  },
  turn(turn) {
    doing = turn.doing;
    view.turn(turn);
  },
  heard: view.heard,
  notice: notice.show,
  goodbye(said) {
    farewell = said;
    view.lastWords(said);
    markButtons();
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
    if (faults.microphone !== sound.faults.microphone) notice.forget();
    faults = sound.faults;
    const { choices, edited } = memory;
    return { choices, edited, ...memory.record(), rate: sound.rate, faults };
  },
  opened({ listens }) {
    if (!link.stale) memory.noteThatEditsArrived();
    [doing, expecting] = ["speaking", true];
    if (trouble) notice.forget(trouble);
    trouble = "";
    notice.show();
    showWhatWaits(false);
    sound.rest();
    sound.record(listens);
  },
  sound: () => sound.take(),
  news: (name, value, isCurrent) => (isCurrent ? show : keep)[name]?.(value),
  restMs() {
    if (sound.recording || game.awaitsAReply || (doing === "speaking" && expecting)) return 0;
    return REST_MS[needs?.switch ? "scanning" : doing] ?? REST_MS.otherwise;
  },
  failed,
});

function failed(error) {
  sound.rest();
  if (error instanceof Refusal) {
    if (error.status === 403) $("start").hidden = true; // nothing at this address can work again
    return end(error.message);
  }
  trouble = error.message;
  view.away();
  notice.show(trouble);
  if (link.unsent) showWhatWaits(true);
}

function showWhatWaits(shown) {
  const waits = shown && link.unsent;
  view.notPlayed(waits ? `${given.states.unsent} ${link.unsent.words}` : "");
  markButtons();
}

/** A screen reader would call each answer unavailable as it came up, so it is told of no wait. */
function markButtons() {
  const isStuck = farewell.length > 0 || Boolean(trouble && link.unsent);
  const showsWaits = !needs?.reader && !is("switch");
  view.disable((button) => {
    const waits = showsWaits && (game.awaitsAReply || settling.holds(button));
    return waits || (button === $("start") ? playing : isStuck);
  });
}

function begin(name = "") {
  notice.forget();
  if (playing) return notice.show(trouble);
  [playing, link.game, game.question, farewell] = [true, name, "", []];
  markButtons();
  return attend();
}

function end(problem) {
  if (link.unsent?.act[0] === "type") box.giveBack(link.unsent.words);
  [playing, link.game, link.unsent, game.awaitsAReply] = [false, "", null, false];
  memory.follow({});
  link.leave();
  sound.stop();
  keepScreenOn(false);
  view.startScreen(farewell);
  notice.show(problem);
  markButtons();
}

/** The game goes on only while it is in sight, so that a tab in the background never listens. */
async function attend() {
  const isAway = () => !playing || document.hidden || $("settings").open;
  memory.keepGame(document.hidden ? link.game : "");
  if (isAway()) {
    link.leave();
    view.away();
    show.offer(null);
    return document.hidden ? sound.stop() : sound.rest();
  }
  try {
    needs ??= await settings.check();
    if (!needs) return;
    adapt();
    if (!isAway()) await sound.start(needs);
  } catch (error) {
    failed(error instanceof Refusal ? error : new Error(given.states.offline));
    return setTimeout(attend, REST_MS.otherwise);
  }
  if (!isAway()) link.start();
  keepScreenOn(true);
}

function adapt() {
  view.adapt(needs);
  settling.seconds = needs.settling;
}

async function reconsider() {
  needs = null;
  needs = await settings.check().catch(() => null);
  if (needs) adapt();
  if (!playing || is("switch")) focusTheAnswers();
}

function showLesson(shown) {
  document.body.classList.toggle("lesson", shown);
  $("lesson-view").setAttribute("aria-pressed", shown);
}

$("lesson-view").addEventListener("click", () => {
  memory.choose("lesson", !is("lesson"));
  showLesson(memory.choices.lesson);
  if (is("switch")) focusTheAnswers();
});
$("open-settings").addEventListener("click", () => {
  settings.open();
  attend();
});
$("settings").addEventListener("close", async () => {
  await reconsider(); // What was typed is read in the language that it was typed in.
  if (!needs || !settings.changeLanguage()) attend();
});
document.addEventListener("visibilitychange", attend);
window.addEventListener("pagehide", () => {
  memory.keepGame(link.game);
  link.leave();
});
window.addEventListener("pageshow", ({ persisted }) => persisted && attend());
window.addEventListener("hashchange", () => location.hash === "#start" && begin());
for (const gesture of ["pointerup", "click", "keydown"]) {
  document.addEventListener(gesture, () => sound.wake());
  document.addEventListener(gesture, askAgain);
}

for (const part of [controls, box, oneSwitch]) part.connect(game);
showLesson(memory.choices.lesson ?? given.usual.lesson);
link.game = memory.earlierGame;
if (!settings.changeLanguage()) {
  markButtons(); // Until now, a press of Start would have been lost.
  reconsider().then(() => {
    if (memory.earlierGame || location.hash === "#start") begin(memory.earlierGame);
  });
}
