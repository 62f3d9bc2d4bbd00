// The form of choices. The server checks them, and says what is wrong.

import { $, given, make } from "./dom.js";
import { post, Refusal } from "./link.js";
import { choices, choose } from "./memory.js";

const form = $("choices");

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
    for (const end of ["min", "max"]) form.elements[end].placeholder = needs[end];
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
  for (const [key, value] of Object.entries({ ...given.usual, ...choices })) {
    const field = form.elements[key];
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  form.querySelectorAll("[type=range]").forEach(showValue);
  $("settings").showModal();
}

function showValue(slider) {
  slider.parentElement.dataset.value = slider.value;
}

form.addEventListener("input", ({ target: field }) => {
  const values = { checkbox: field.checked, range: field.valueAsNumber };
  choose(field.name, values[field.type] ?? field.value);
  if (field.type === "range") showValue(field);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if ((await check().catch(() => "later")) !== null) $("settings").close();
});
