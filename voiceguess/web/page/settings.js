// The form of choices. The server checks them, and says what is wrong.

import { $, given, make } from "./dom.js";
import { post, Refusal } from "./link.js";
import { choices, choose, edit, inForce } from "./memory.js";
import { isAPress } from "./switch.js";

const SWITCH_WAITS_MS = 30_000; // at one setting; patience stretches it
const form = $("choices");
const bySwitch = () => ["switch", "sound"].includes(form.elements.input.value);
let choicesBefore = {};
let inHand = null; // the field that was last in use
let wayBack = null; // a timer

for (const [code, name] of Object.entries(given.languages)) {
  const option = Object.assign(make("option", "", name), { value: code, lang: code });
  form.elements.language.append(option);
}

/** True if the page is being fetched again, in the language that was chosen here. */
export function changeLanguage() {
  const { language } = choices;
  if (!Object.hasOwn(given.languages, language) || language === given.usual.language) return false;
  location.replace(`?language=${language}${location.hash}`);
  return true;
}

/** What the choices need of this page, or null if they must be changed first. */
export async function check() {
  try {
    const needs = await post("needs", { choices });
    for (const [key, text] of Object.entries(needs.placeholders)) {
      form.elements[key].placeholder = text;
    }
    // A number is remembered in plain digits, since "1.000" is a thousand only in some languages.
    for (const [key, digits] of Object.entries(needs.numbers)) {
      if (choices[key] && choices[key] !== digits) choose(key, digits);
    }
    $("objection").textContent = "";
    return needs;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 422)) throw error;
    open();
    $("objection").textContent = error.message;
    $("objection").scrollIntoView({ block: "nearest" });
    return null;
  }
}

export function open() {
  if ($("settings").open) return;
  for (const [key, value] of Object.entries({ ...given.usual, ...inForce() })) {
    const field = form.elements[key];
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  form.querySelectorAll("[type=range]").forEach(showValue);
  [choicesBefore, inHand] = [inForce(), null];
  $("settings").showModal();
  if (bySwitch()) $("done").focus();
}

/** False if the choices must be changed first. */
async function close() {
  const isRefused = (await check().catch(() => "later")) === null;
  if (!isRefused) $("settings").close();
  return !isRefused;
}

/** A switch cannot move on from a field, and a sound cannot press Done. So time takes them back. */
function keepTheWayBackOpen({ target: field }) {
  const wasBySwitch = !$("switch-leaves").hidden;
  if (field === inHand && wasBySwitch === bySwitch()) return;
  inHand = field;
  $("switch-leaves").hidden = !bySwitch();
  clearTimeout(wayBack);
  if (bySwitch()) wayBack = setTimeout(goBack, SWITCH_WAITS_MS * form.elements.patience.value);
}

async function goBack() {
  if (await close()) return;
  for (const key of Object.keys(choices)) choose(key, choicesBefore[key]);
  $("settings").close();
}

function showValue(slider) {
  slider.parentElement.dataset.value = slider.value;
}

form.addEventListener("input", ({ target: field }) => {
  const values = { checkbox: field.checked, range: field.valueAsNumber };
  edit(field.name, values[field.type] ?? field.value);
  if (field.type === "range") showValue(field);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  close();
});

for (const use of ["focusin", "input"]) form.addEventListener(use, keepTheWayBackOpen);
$("settings").addEventListener("close", () => clearTimeout(wayBack));

$("settings").addEventListener("click", ({ target }) => {
  if (bySwitch() && !target.closest("label, button")) close();
});

$("done").addEventListener("keydown", (event) => {
  if (!bySwitch() || !isAPress(event)) return;
  event.preventDefault();
  if (!event.repeat) close();
});
