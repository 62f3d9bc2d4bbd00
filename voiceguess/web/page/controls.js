// The buttons: each press that was meant becomes an act for the server.

import { $, is, pressesAButton } from "./dom.js";
import { showMore } from "./view.js";

/** `game` is in main.js. */
export function connect(game) {
  let began = null; // a press may be slow, and counts only if it was in time when it began

  function noteTheStart({ target: button }) {
    began = { button, question: game.question, early: game.settling.holds(button) };
  }

  function wasMeant(click) {
    const { button, early, question } = began ?? {};
    began = null;
    return game.admits(click, button === click.target && (early || question !== game.question));
  }

  document.addEventListener("pointerdown", noteTheStart);
  document.addEventListener("keydown", (event) => {
    if (!pressesAButton(event) || !event.target.matches("button")) return;
    if (!event.repeat) noteTheStart(event);
    else if (event.key === "Enter") event.preventDefault();
  });

  document.addEventListener("click", (click) => {
    const button = click.target;
    if (is("switch") || !button.matches("button:not(#pad [type=button])")) return;
    if (button === $("start")) {
      if (wasMeant(click)) game.begin();
    } else if ($("ranges").contains(button)) {
      if (!game.settling.holds(button)) game.choose(button); // It holds back no press of a game.
    } else if ($("games").contains(button)) {
      if (wasMeant(click)) game.choose(button);
    } else if (button.dataset.key) {
      if (wasMeant(click)) game.answer("pick", button.dataset.key, button.textContent);
    } else if (is("playing")) game.settling.pressed(click); // it may move an answer under the finger
  });

  $("talk").addEventListener("click", () => game.send("talk"));

  // More closes at any other press, and when the focus leaves it, since it covers the stage.
  function closeMore() {
    if ($("more").contains(document.activeElement)) $("show-more").focus();
    showMore(false);
  }

  document.addEventListener("click", ({ target }) => {
    if (target !== $("show-more") || !$("more").hidden) return closeMore();
    showMore(true);
    $("more").scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("focusin", ({ target }) => {
    if (!target.closest("#more, #show-more")) showMore(false);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMore());
}
