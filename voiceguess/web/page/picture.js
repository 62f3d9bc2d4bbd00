// The number, the number line and the lesson. dialog/pictures.py has done all the sums.

import { $, make, setVariables, stillness } from "./dom.js";

const ZOOM = { duration: 1300, easing: "ease-in-out" };
const SHRINKING = 0.4; // of that time; then the line zooms in on what is left
let drawn = null;

export function drawNumber(number, found) {
  const element = $("number");
  const changed = element.textContent !== number;
  element.textContent = number;
  element.classList.toggle("found", found);
  setVariables(element, { letters: number.length });
  if (changed && !stillness.matches) {
    element.animate({ transform: ["scale(0.7)", "scale(1.04)", "none"] }, 320);
  }
}

export function drawLine(line) {
  $("what-is-left").textContent = line.text;
  if (JSON.stringify(line) === JSON.stringify(drawn)) return;
  const [before, [from, to]] = [drawn, line.left];
  drawn = line;
  setVariables($("left"), { from, to });
  $("left").replaceChildren(...line.ends.map((end) => make("span", "", end)));
  $("ticks").replaceChildren(...line.ticks.map(([at, text]) => placed("span", "", { at }, text)));
  $("pin").hidden = line.guess === null;
  setVariables($("pin"), { at: line.guess ?? 0.5 });
  const [start, stop] = line.overview ?? [0, 1];
  setVariables($("drawing"), { start, stop });
  $("drawing").classList.toggle("zoomed", Boolean(line.overview));
  if (before && line.moves === before.moves + 1 && !stillness.matches) animate(before, line);
}

/** First what is left shrinks, on the line as it was. Then that part grows to fill the line. */
function animate(before, line) {
  const [start, stop] = line.zoom ?? [0, 1];
  const was = before.left.map((place) => (place - start) / (stop - start));
  const [shrunk, small] = [stretch(line.left), stretch([start, stop])];
  $("left").animate([stretch(was), { ...shrunk, offset: SHRINKING }, shrunk], ZOOM);
  if (!line.zoom) return;
  $("frame").animate([small, { ...small, offset: SHRINKING }, stretch([0, 1])], ZOOM);
  for (const label of [$("ticks"), ...$("left").children]) {
    label.animate({ visibility: ["hidden", "hidden"] }, 0.8 * ZOOM.duration);
  }
}

const stretch = ([from, to]) => ({ left: `${100 * from}%`, width: `${100 * (to - from)}%` });

export function drawLesson(ways, reason) {
  const way = ({ title, total, rows }) =>
    make(
      "div",
      "",
      make("h2", "", title),
      make("p", "total", total),
      make("ol", "", ...rows.map(row)),
    );
  const guesses = ways.flatMap((each) => each.rows).filter(({ guess }) => guess !== null);
  $("ways").replaceChildren(...ways.map(way));
  setVariables($("ways"), {
    ways: ways.length || 1,
    rows: Math.max(0, ...ways.map((each) => each.rows.length)),
    letters: Math.max(0, ...guesses.map(({ text, count }) => text.length + count.length)),
  });
  $("lesson-ahead").hidden = ways.length > 0;
  $("reason").textContent = reason;
}

function row({ number, text, count, before, after, guess }) {
  const bar = make("span", "bar");
  if (before) bar.append(placed("i", "before", { from: before[0], to: before[1] }));
  if (guess !== null) bar.append(placed("i", "guess", { at: guess }));
  if (after) bar.append(placed("i", "after", { from: after[0], to: after[1] }));
  const words = [make("b", "", text), " ", make("span", "count", count)];
  return make("li", "", make("span", "step", number), " ", ...words, bar);
}

function placed(tag, className, variables, text = "") {
  const element = make(tag, className, text);
  setVariables(element, variables);
  return element;
}
