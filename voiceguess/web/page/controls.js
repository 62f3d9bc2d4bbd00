// Buttons, the number pad, the box and the switch: each becomes an act for the server.

import { $ } from "./dom.js";

const NOT_A_PRESS = ["Tab", "Shift", "Control", "Alt", "Meta"]; // they lead to the settings
const is = (state) => document.body.classList.contains(state);
const isForAHelper = (target) => Boolean(target.closest?.("header button, dialog, #dismiss"));

/** `game` has `send(...act)`, `begin()`, and the `question` and `offer` that are on show. */
export function connect(game) {
  const press = () => (game.offer ? ["pick", game.question, game.offer.key] : ["press"]);
  const pressed = (act) => (is("playing") ? game.send(...act) : game.begin());
  let onShow = null; // when the finger came down; it may be slow to come up

  document.addEventListener("pointerdown", () => {
    onShow = press();
  });

  document.addEventListener("click", ({ target, detail: clicks }) => {
    const [act, key] = [onShow ?? press(), target.dataset?.key];
    onShow = null;
    if (isForAHelper(target)) return;
    if (is("switch")) pressed(act);
    else if (target === $("start")) game.begin();
    // The second half of a double click would answer a question that no one has seen.
    else if (key && clicks < 2) game.send("pick", game.question, key);
  });

  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!is("switch") || shortcut || NOT_A_PRESS.includes(event.key)) return;
    if (isForAHelper(event.target)) return;
    event.preventDefault();
    if (!event.repeat) pressed(press());
  });

  $("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    const worthSending = $("box").value.trim() || !$("talk").hidden;
    if (worthSending && game.send("type", $("box").value)) $("box").value = "";
  });

  $("talk").addEventListener("click", () => game.send("type", ""));

  $("pad").addEventListener("click", ({ target }) => {
    if (target === $("delete")) $("box").value = $("box").value.slice(0, -1);
    else $("box").value += target.value ?? "";
  });

  $("show-more").addEventListener("click", () => {
    if (is("switch")) return;
    $("more").hidden = !$("more").hidden;
    $("show-more").setAttribute("aria-expanded", !$("more").hidden);
    $("more").scrollIntoView({ block: "nearest" });
  });
}
