// Makes elements. Text always goes in as text.

import { HOUSE } from "../house.js";

/** @typedef {Node | string} Child */
/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {(attributes: Attributes, onPress: () => void, ...children: Child[]) => HTMLElement} */
export function button(attributes, onPress, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onPress);
  return made;
}

/** A screen reader repeats a live region whenever it is written, even with the same words.
 * @type {(id: string, text: string) => void} */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** A button that cannot be used stays where it is, so that it keeps the keyboard's focus.
 * @type {(key: Element, isUsable: unknown) => void} */
export const setUsable = (key, isUsable) => key.setAttribute("aria-disabled", String(!isUsable));

/** @type {Map<string, string>} */
const BUILT_FOR = new Map();

/** Builds an element's children again only if `key` has changed, so that they keep the focus.
 * @type {(id: string, key: unknown, children: () => Child[]) => void} */
export function rebuild(id, key, children) {
  if (BUILT_FOR.get(id) === JSON.stringify(key)) return;
  BUILT_FOR.set(id, JSON.stringify(key));
  byId(id).replaceChildren(...children());
}

/** How many to put in a row, so that the rows are about equally long.
 * @type {(count: number, most: number) => number} */
export const evenColumns = (count, most) => Math.ceil(count / Math.ceil(count / most));

/** @type {(id: string, count: number, most: number) => void} */
export function setColumns(id, count, most) {
  byId(id).style.setProperty("--columns", String(evenColumns(count, most)));
}

/** @param {string} text */
export const note = (text) => element("p", { class: "small" }, text);

/** @type {(scope: string, ...children: Child[]) => HTMLElement} */
export const heading = (scope, ...children) => element("th", { scope }, ...children);

/** @param {Child[]} cells */
export const tableRow = (...cells) => element("tr", {}, ...cells);

/** A name, whose direction of writing leaves the text around it alone.
 * @param {string} name */
export const nameTag = (name) => element("bdi", {}, name);

// The pips of each face, on a grid of three by three that is numbered like a telephone's keys.
const PIPS = [[], [5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];

/** @param {number} face */
export function die(face) {
  /** @param {number} n */
  const pip = (n) =>
    element("i", { style: `grid-area: ${Math.ceil(n / 3)} / ${((n - 1) % 3) + 1}` });
  const marks = HOUSE.faces < PIPS.length ? PIPS[face].map(pip) : [element("b", {}, String(face))];
  return element("span", { class: "die", "aria-hidden": true, "data-face": face }, ...marks);
}

/** The field that is being typed in is left alone.
 * @type {(id: string, text: string) => void} */
export function setField(id, text) {
  if (byId(id) !== document.activeElement) fieldById(id).value = text;
}

/** The clipboard's newer interface is refused to a page that came over plain http.
 * @type {(field: HTMLTextAreaElement | HTMLInputElement, key: HTMLElement) => void} */
export function copyFrom(field, key) {
  const label = key.textContent;
  field.select();
  key.textContent = document.execCommand("copy") ? "Copied" : "Copy the selected text";
  field.addEventListener("blur", () => key.replaceChildren(label), { once: true });
}
