// The card on one sheet. It is laid out off the screen, in the largest type that fits.

import { HOUSE } from "../house.js";
import { choicesInWords } from "../words.js";
import { cardParts } from "./card.js";
import { byId, setText } from "./draw.js";

/** @import { Card } from "./card.js" */

const LARGEST_SCALE = 1.5;
const HALVINGS = 6;

/** The way that the paper lies is chosen later, so there is a scale for each.
 * @param {Card} card */
export function layOutSheet(card) {
  setText("sheet-choices", choicesInWords(card.choices));
  byId("sheet-card").replaceChildren(...cardParts(card, HOUSE.mostPlayers));
  for (const way of ["landscape", "portrait"]) {
    byId("paper").className = way;
    setScale(way, largestScale(way));
  }
}

/** @type {(way: string, scale: number) => void} */
function setScale(way, scale) {
  byId("paper").style.setProperty(`--${way}-scale`, String(scale));
}

/** @param {string} way */
function largestScale(way) {
  const boxes = [...byId("sheet").querySelectorAll(".panel")];
  let [fits, isTooLarge] = [0.02, LARGEST_SCALE];
  for (let n = 0; n < HALVINGS; n++) {
    const scale = (fits + isTooLarge) / 2;
    setScale(way, scale);
    const isTooLong = byId("sheet").offsetHeight * scale > byId("paper").offsetHeight;
    if (isTooLong || boxes.some((box) => box.scrollWidth > box.clientWidth)) isTooLarge = scale;
    else fits = scale;
  }
  return fits;
}
