// The number, the number line, the trail and the lesson. dialog/pictures.py has done all the sums.

import { $, icon, make, setVariables, stillness } from "./dom.js";

const ZOOM = { duration: 800, easing: "ease-in-out" };
const SHRINKING = 0.4; // of that time; then the line zooms in on what is left
const LETTERS_IN_A_ROW = 14; // A longer number is wrapped, so as to fill its box both ways.
let drawn = null;

export function drawNumber(number) {
  const element = $("number");
  if (element.textContent === number) return;
  element.textContent = number;
  const rows = Math.ceil(Math.sqrt(number.length / LETTERS_IN_A_ROW));
  setVariables(element, { letters: number.length + rows - 1, rows });
  if (!stillness.matches)
    element.animate({ scale: [0.7, 1] }, { duration: 200, easing: "ease-out" });
}

export function drawScore(score) {
  $("match").hidden = !score;
  if (!score) return;
  const [one, other] = score.sides.map(([name, points]) => [
    make("bdi", "", name),
    make("b", "", ` ${points} `),
  ]);
  const rival = score.has_a_rival ? icon("rival") : [];
  $("sides").replaceChildren(...one, make("span", "", ":"), ...other.reverse(), ...rival);
  $("to-beat").textContent = score.to_beat;
}

export function drawTrail(trail, count) {
  const footprint = ({ text, said, answer, fib }) => {
    const words = answer && make("span", "unseen", `: ${answer} `);
    return make("li", fib ? "fib" : said, text, words, ...icon(said), fib);
  };
  $("trail").replaceChildren(...trail.map(footprint));
  $("count").textContent = count;
}

export function drawLine(line) {
  $("what-is-left").textContent = line.text;
  if (JSON.stringify(line) === JSON.stringify(drawn)) return;
  const [before, [from, to], [start, stop]] = [drawn, line.left ?? [0, 0], line.overview ?? [0, 1]];
  $("left").hidden = !line.left;
  drawn = line;
  const letters = Math.max(1, ...line.cells.map(([text]) => text.length));
  setVariables($("drawing"), { from, to, start, stop, letters, cells: line.cells.length });
  $("drawing").classList.toggle("zoomed", Boolean(line.overview));
  $("drawing").classList.toggle("in-cells", line.cells.length > 0);
  $("labels").replaceChildren(...line.cells.map(cell), ...line.marks.flatMap(mark), ...pin(line));
  if (before && line.moves === before.moves + 1 && !stillness.matches) animate(before, line);
}

const cell = ([text, isLeft, isTheGuess]) =>
  make("span", `cell ${isLeft ? "left" : ""} ${isTheGuess ? "guess" : ""}`, text);

const mark = ([text, at, labelAt, isAnEnd]) => [
  placed("i", "tick", { at }),
  placed("span", isAnEnd ? "mark end" : "mark", { at: labelAt }, text),
];

function pin(line) {
  if (!line.pin) return [];
  const [text, at] = line.pin;
  return [placed("i", "point", { at }), placed("b", "pin", { at }, text)];
}

/** First what is left shrinks, on the line as it was. Then that part grows to fill the line. */
function animate(before, line) {
  if (line.cells.length || !line.left || !before.left) return;
  const [start, stop] = line.zoom ?? [0, 1];
  const was = before.left.map((place) => (place - start) / (stop - start));
  const [shrunk, small] = [stretch(line.left), stretch([start, stop])];
  $("left").animate([stretch(was), { ...shrunk, offset: SHRINKING }, shrunk], ZOOM);
  if (!line.zoom) return;
  $("frame").animate([small, { ...small, offset: SHRINKING }, stretch([0, 1])], ZOOM);
  $("labels").animate({ visibility: ["hidden", "hidden"] }, ZOOM); // They would be untrue meanwhile.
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
