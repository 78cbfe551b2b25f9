// Building the page. A string only ever becomes a text node, so a card's name cannot be markup.

import { localNodes, localText } from "./i18n.js";

const SVG = "http://www.w3.org/2000/svg";
const READ_ALOUD = new Set(["aria-label", "title"]);

/** The elements that have an event handler, or have one within them. */
export const interactive = new WeakSet();

/** `h("p.note", {id: "x"}, "text", child)`. Attributes are optional; empty children are dropped. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, parts);
}

function fill(element, classes, parts) {
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  const holdsPlainText = element.namespaceURI === SVG || element.tagName === "OPTION";
  for (const child of parts.flat(Infinity)) {
    if (interactive.has(child)) interactive.add(element);
    if (child instanceof Node) element.append(child);
    else if (!child && child !== 0) continue;
    else if (holdsPlainText) element.append(localText(String(child)));
    else element.append(...localNodes(String(child)));
  }
  return element;
}

function setAttribute(element, name, value) {
  if (value === null || value === undefined || value === false) return;
  if (name.startsWith("on")) interactive.add(element);
  // A handler that happened to return false would cancel its event.
  if (name.startsWith("on")) element[name] = (event) => void value(event);
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
  else if (READ_ALOUD.has(name)) element.setAttribute(name, localText(value));
  else element.setAttribute(name, value === true ? "" : value);
}

export const icon = (name) =>
  svg("svg.icon", { "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** `key` lets the keyboard's focus find the same button again after a redraw. */
export const button = (key, label, onclick, attributes = {}) =>
  h("button.button", { type: "button", "data-key": key, onclick, ...attributes }, label);

export const field = (label, control) => h("label.field", h("span", label), control);

export function select(name, choices, chosen, onchange) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", { name, "data-key": name, onchange }, options);
}

/** Notation, exactly as it is typed in any language. */
export function code(text) {
  const element = h("code", { dir: "ltr" });
  element.textContent = text;
  return element;
}

/** With a capital, unless it begins with a file's name. */
export const sentence = (text) => text.replace(/^(?!\S+\.\w)./, (first) => first.toUpperCase());

export const range = (count) => Array.from({ length: count }, (unused, index) => index + 1);

export const latinDigits = (text) => text.replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16);

/** A field for a whole number, in Latin, Persian or Arabic digits. A `number` input drops those. */
export const numberInput = (attributes) =>
  h("input.number", {
    type: "text",
    inputmode: "numeric",
    pattern: "\\s*[0-9۰-۹٠-٩]{1,4}\\s*",
    autocomplete: "off",
    ...attributes,
  });
