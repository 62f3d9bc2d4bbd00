// The notice bar. A notice that has been dismissed stays away for as long as its cause lasts.

import { $ } from "./dom.js";
import { keepInView, keepingFocus } from "./focus.js";

const dismissed = new Set();

export function show(text = "") {
  const shown = dismissed.has(text) ? "" : text;
  if ($("notice").textContent === shown) return;
  $("notice").textContent = shown;
  keepingFocus(() => {
    $("dismiss").hidden = !shown;
  });
  keepInView(shown ? $("notice") : null);
}

/** The cause of this one, or of them all, is over. If it comes back, it is news again. */
export function forget(text) {
  if (text) dismissed.delete(text);
  else dismissed.clear();
}

$("dismiss").addEventListener("click", () => {
  dismissed.add($("notice").textContent);
  show();
});
