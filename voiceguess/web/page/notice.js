// The notice bar. A notice that has been dismissed stays away for as long as its cause lasts.

import { $ } from "./dom.js";
import { keepInView, keepingFocus } from "./focus.js";

const dismissed = new Set();
let lasting = ""; // This one has no cause that could end, so it stays until it is dismissed.

export function add(text) {
  if (!text) return;
  lasting = text;
  show();
}

export function show(text = "") {
  const shown = dismissed.has(text) || !text ? lasting : text;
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
  if ($("notice").textContent === lasting) lasting = "";
  else dismissed.add($("notice").textContent);
  show();
});
