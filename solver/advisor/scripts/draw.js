// Makes elements. Text always goes in as text.

const byId = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function button(attributes, onPress, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onPress);
  return made;
}

/** A screen reader repeats a live region whenever it is written, even with the same words. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** A button that cannot be used stays where it is, so that it keeps the keyboard's focus. */
const setUsable = (button, isUsable) => button.setAttribute("aria-disabled", !isUsable);

/** Builds an element's children again only if `key` has changed, for the same reason. */
function rebuild(id, key, children) {
  if (byId(id).dataset.key === JSON.stringify(key)) return;
  byId(id).dataset.key = JSON.stringify(key);
  byId(id).replaceChildren(...children());
}

const evenColumns = (count, most) => Math.ceil(count / Math.ceil(count / most));
const note = (text) => element("p", { class: "small" }, text);
const heading = (scope, ...children) => element("th", { scope }, ...children);
const tableRow = (...cells) => element("tr", {}, ...cells);

// The pips of each face, on a grid of three by three that is numbered like a telephone's keys.
const PIPS = [[], [5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];

function die(face) {
  const pip = (n) =>
    element("i", { style: `grid-area: ${Math.ceil(n / 3)} / ${((n - 1) % 3) + 1}` });
  const marks = HOUSE.faces < PIPS.length ? PIPS[face].map(pip) : [element("b", {}, face)];
  return element("span", { class: "die", "aria-hidden": true, "data-face": face }, ...marks);
}
