// The card on one sheet. It is laid out off the screen, in the largest type that fits.

import { HOUSE } from "../house.js";
import { choicesInWords } from "../words.js";
import { cardParts } from "./card.js";
import { byId, setText } from "./draw.js";

/** @import { Card } from "./card.js" */

const LARGEST_SCALE = 1.5;
const HALVINGS = 6;

/** The way that the paper lies is chosen later, so there is a layout for each.
 * @param {Card} card */
export function layOutSheet(card) {
  setText("sheet-choices", choicesInWords(card.choices));
  byId("sheet-card").replaceChildren(...cardParts(card, HOUSE.mostPlayers));
  for (const way of ["landscape", "portrait"]) {
    byId("paper").className = way;
    const layouts = [1, 2, 3].map((columns) => ({ columns, scale: largestScale(way, columns) }));
    const best = layouts.reduce((a, b) => (b.scale > a.scale ? b : a));
    setLayout(way, best.columns, best.scale);
  }
}

/** @type {(way: string, columns: number, scale: number) => void} */
function setLayout(way, columns, scale) {
  byId("paper").style.setProperty(`--${way}-columns`, String(columns));
  byId("paper").style.setProperty(`--${way}-scale`, String(scale));
}

/** @type {(way: string, columns: number) => number} */
function largestScale(way, columns) {
  const boxes = [...byId("sheet").querySelectorAll(".panel")];
  let [fits, isTooLarge] = [0.02, LARGEST_SCALE];
  for (let n = 0; n < HALVINGS; n++) {
    const scale = (fits + isTooLarge) / 2;
    setLayout(way, columns, scale);
    const isTooLong = byId("sheet").offsetHeight * scale > byId("paper").offsetHeight;
    if (isTooLong || boxes.some((box) => box.scrollWidth > box.clientWidth)) isTooLarge = scale;
    else fits = scale;
  }
  return fits;
}
