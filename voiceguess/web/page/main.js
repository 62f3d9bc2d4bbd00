// Joins the parts. The game itself is on the server: this page is its microphone, speaker and screen.

import * as box from "./box.js";
import * as chooser from "./chooser.js";
import * as controls from "./controls.js";
import { $, given, is, isInADialog } from "./dom.js";
import * as face from "./face.js";
import { focusTheAnswers, keepInView } from "./focus.js";
import { Link, Refusal } from "./link.js";
import * as memory from "./memory.js";
import { tab } from "./memory.js";
import * as notice from "./notice.js";
import * as players from "./players.js";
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
let lastKind = ""; // A player who is chosen from the row carries on with this kind of game.
let trouble = ""; // with the link, for as long as it lasts

const settling = new Settling(markButtons);

/** What the buttons, the box and the switch need of the game. */
const game = {
  question: "",
  offer: null,
  awaitsAReply: false,
  settling,
  begin,

  /** A range is only noted, and a game's picture starts it too. */
  choose(button) {
    if (playing) return;
    chooser.note(button);
    if (button.ends) return reconsider(false);
    if (needs) sound.start(needs).catch(() => {}); // It cannot wait for the host's answer.
    needs = null;
    begin();
  },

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
      face.feels("thinking");
    }
    showWhatWaits(!isTaken || trouble);
    return isTaken;
  },
};

const sound = new Sound({
  changed: () => JSON.stringify(sound.faults) !== JSON.stringify(faults) && link.reopen(),
  mark: (name) => link.send("mark", name),
  heard: face.hears,
  spoken: face.says,
});

const show = {
  scene(scene) {
    const [isFirst, isNew] = [!game.question, scene.question !== game.question];
    [game.question, game.offer, game.awaitsAReply] = [scene.question, null, false];
    farewell = []; // a page that comes back during the goodbye gets a new game
    if (scene.player) follow(scene);
    view.scene(scene);
    if (!scene.words) box.scene(scene, isNew);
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
    face.feels("");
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
  refit({ player, language }) {
    tab.player = player;
    settings.follow();
    refit(language);
  },
  teach(isWanted) {
    tab.teaching = isWanted;
    refit();
  },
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
    const { edits, teaching } = tab;
    return { ...memory.who(), edits, teaching, kind: lastKind, rate: sound.rate, faults };
  },
  opened({ listens, fitted }) {
    // Another tab may have changed this player's choices meanwhile, or deleted the player.
    const differs = ([key, value]) => needs && needs[key] !== value;
    if (Object.entries(fitted).some(differs)) return refit();
    if (!link.stale && !tab.teaching) settings.noteThatEditsArrived();
    [doing, expecting] = ["speaking", true];
    if (trouble) notice.forget(trouble);
    trouble = "";
    notice.show();
    showWhatWaits(false);
    sound.rest();
    sound.record(listens);
  },
  sound: () => sound.take(),
  news: (name, value, isCurrent) => isCurrent && show[name]?.(value),
  restMs() {
    if (sound.recording || game.awaitsAReply || (doing === "speaking" && expecting)) return 0;
    return REST_MS[needs?.switch ? "scanning" : doing] ?? REST_MS.otherwise;
  },
  failed,
});

/** The game says who is playing. The list of players is fetched whenever it comes into view. */
function follow({ player, fields, atABreak }) {
  settings.follow(fields);
  lastKind = fields.kind;
  if (needs && player.key !== needs.player) {
    // Nothing but the name has changed, or the game would have sent "refit".
    [tab.player, needs.player] = [player.key, player.key];
    memory.keepTab("");
    settings.check().catch(() => {});
    players.refresh(player.key);
  } else if (atABreak && !is("at-a-break")) players.refresh(player.key);
}

/** Leaves the game where it stands, and opens it again with whatever its player now needs. */
function refit(language) {
  link.leave();
  needs = null;
  if (language && settings.changeLanguage(language)) return;
  attend();
}

/** A player who is chosen from the row gets a game of their own. */
async function choose(player) {
  link.leave();
  [tab.player, tab.edits, link.game, link.unsent] = [player, {}, "", null];
  settings.follow();
  if (await reconsider()) attend();
}

function failed(error) {
  sound.rest();
  if (error instanceof Refusal) {
    if (error.status === 403) $("chooser").hidden = true; // nothing at this address can work again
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
    return waits || ($("chooser").contains(button) ? playing : isStuck);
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
  [tab.teaching, lastKind] = [false, ""];
  settings.follow();
  link.leave();
  sound.stop();
  keepScreenOn(false);
  view.startScreen(farewell);
  notice.show(problem);
  markButtons();
  if (needs) showWhatIsKept();
}

/** The game may have changed the player's range, or added a player. */
function showWhatIsKept() {
  players.refresh(needs.player);
  settings.check().then(
    (kept) => kept && chooser.show(kept),
    () => {},
  );
}

/** The game goes on only while it is in sight, so that a tab in the background never listens. */
async function attend() {
  const isAway = () => !playing || document.hidden || isInADialog();
  memory.keepTab(document.hidden ? link.game : "");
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
    if (!isAway()) await sound.start({ ...needs, microphone: needs.microphone || tab.teaching });
  } catch (error) {
    failed(error instanceof Refusal ? error : new Error(given.states.offline));
    return setTimeout(attend, REST_MS.otherwise);
  }
  if (!isAway()) link.start();
  keepScreenOn(true);
}

function adapt() {
  view.adapt(needs);
  chooser.show(needs);
  settling.seconds = needs.settling;
  players.refresh(needs.player);
  showLesson(); // It may just have been moved from an earlier release's storage.
}

/** Asks what the player's choices need. False if the page is being fetched in their language. */
async function reconsider(movesTheFocus = true) {
  needs = null;
  needs = await settings.check().catch(() => null);
  if (needs) adapt();
  if (needs && !playing && !link.game) settings.noteThatEditsArrived();
  if (movesTheFocus && (!playing || is("switch")) && !isInADialog()) focusTheAnswers();
  return !needs || !settings.changeLanguage(needs.fields.language);
}

function showLesson() {
  const shown = memory.device.lesson;
  document.body.classList.toggle("lesson", shown);
  $("lesson-view").setAttribute("aria-pressed", shown);
}

$("lesson-view").addEventListener("click", () => {
  memory.keepLesson(!is("lesson"));
  showLesson();
  if (is("switch")) focusTheAnswers();
});
$("open-settings").addEventListener("click", () => {
  settings.open();
  attend();
});
$("settings").addEventListener("close", async () => {
  if (await reconsider()) attend(); // What was typed is read in the language that it was typed in.
});
document.addEventListener("visibilitychange", attend);
window.addEventListener("pagehide", () => {
  memory.keepTab(link.game);
  link.leave();
});
window.addEventListener("pageshow", ({ persisted }) => persisted && attend());
window.addEventListener("hashchange", () => location.hash === "#start" && begin());
for (const gesture of ["pointerup", "click", "keydown"]) {
  document.addEventListener(gesture, () => sound.wake());
  document.addEventListener(gesture, askAgain);
}

for (const part of [controls, box, oneSwitch]) part.connect(game);
players.connect({
  chosen: choose,
  toggled: attend,
  teach() {
    tab.teaching = true;
    if (playing) refit();
    else begin();
  },
});
link.game = tab.game;
markButtons(); // Until now, a press of Start would have been lost.
showLesson();
if (memory.device.isDamaged) {
  notice.add(given.states.damaged);
  memory.keepLesson(memory.device.lesson);
}
reconsider().then((stays) => {
  if (stays && (tab.game || location.hash === "#start")) begin(tab.game);
});
