// Text only ever reaches the page as text, through `make` or `textContent`.

export const $ = (id) => document.getElementById(id);

export const given = JSON.parse(document.body.dataset.given);

/** Whether the page as a whole is "playing", for a "switch", and so on. */
export const is = (state) => document.body.classList.contains(state);

export const isShown = (element) => element.getClientRects().length > 0;

export const isInADialog = () => document.querySelector("dialog[open]") !== null;

export const pressesAButton = ({ key }) => key === "Enter" || key === " ";

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** A symbol from drawings.svg, or nothing if there is none for this meaning. */
export function icon(meaning) {
  const symbol = $(`i-${meaning}`);
  if (!symbol) return [];
  const svg = $("start").querySelector("svg").cloneNode(true);
  svg.firstChild.setAttribute("href", `#${symbol.id}`);
  svg.classList.toggle("picture", symbol.viewBox.baseVal.width > symbol.viewBox.baseVal.height);
  return [svg];
}

export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, value);
  }
}
