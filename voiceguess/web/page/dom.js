// Text only ever reaches the page as text, through `make` or `textContent`.

export const $ = (id) => document.getElementById(id);

export const given = JSON.parse(document.body.dataset.given);

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, value);
  }
}
