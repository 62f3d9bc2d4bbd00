// One switch: any key, or a touch anywhere, picks the choice that is lit.

import { is, pressesAButton } from "./dom.js";

// These move the focus, or are the browser's or a screen reader's. Switches send other function keys.
const NOT_A_PRESS =
  /^(Tab|Shift|Control|Alt|Meta|Escape|Insert|CapsLock|F5|F6|F1[012]|Audio.*|Browser.*)$/;
/** A dialog that a switch cannot work closes after this long. In Settings, patience stretches it. */
export const SWITCH_WAITS_MS = 30_000;
const isOnTheGame = ({ target }) => is("switch") && !target.closest?.("dialog");
const isForAHelper = ({ target }) =>
  Boolean(target.closest?.("header button, #dismiss, nav button"));
const counts = (event) => isOnTheGame(event) && !isForAHelper(event);

export const isAPress = ({ key, ctrlKey, metaKey, altKey }) =>
  !(ctrlKey || metaKey || altKey || NOT_A_PRESS.test(key));

/** `game` is in main.js. */
export function connect(game) {
  let touch = null; // what the finger that is down, or was last, has done

  function press() {
    if (!game.admits()) return;
    if (!is("playing")) game.begin();
    else if (game.offer) game.answer("pick", game.offer.key, game.offer.label);
    else game.send("press");
  }

  // A touch that slides or lingers gives no click. Starting waits for the finger to lift, since a
  // browser allows sound only then.
  document.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    touch = !counts(event) ? "helped" : is("playing") ? "pressed" : "starting";
    if (touch === "pressed") press();
  });
  for (const lifted of ["pointerup", "pointercancel"]) {
    document.addEventListener(lifted, () => {
      if (touch !== "starting") return;
      touch = "pressed";
      press();
    });
  }

  // A screen reader, or a tablet's own switch access, may send a click with no touch.
  document.addEventListener("click", (event) => {
    if (!touch && counts(event)) press();
    touch = null;
  });

  document.addEventListener("contextmenu", (event) => counts(event) && event.preventDefault());

  document.addEventListener("keydown", (event) => {
    if (!isOnTheGame(event) || !isAPress(event)) return;
    if (isForAHelper(event) && pressesAButton(event)) return;
    event.preventDefault();
    if (!event.repeat) press();
  });
}
