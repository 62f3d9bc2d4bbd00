// The start screen's games and ranges. The host lists the ranges, and keeps what is chosen.

import { $, make } from "./dom.js";
import { tab } from "./memory.js";

const games = [...$("games").children];

/** Marks the game that Start would play, and its range. */
export function show({ fields, ranges }) {
  for (const game of games) game.setAttribute("aria-current", game.value === fields.kind);
  ranges.forEach(({ label, isChosen, ...ends }, at) => {
    const button = $("ranges").children[at] ?? $("ranges").appendChild(make("button"));
    button.replaceChildren(make("span", "", label));
    button.setAttribute("aria-pressed", isChosen);
    Object.assign(button, { type: "button", ends });
  });
}

/** Notes the choice of a game or a range, as if it had been made under Settings. */
export function note(button) {
  const hasARange = $("ranges").querySelector("[aria-pressed=true]");
  // A range needs a game that has one, as all those with a picture do.
  const game = games.includes(button) ? button : hasARange ? null : games[0];
  Object.assign(tab.edits, button.ends, game && { kind: game.value });
}
