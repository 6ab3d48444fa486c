// The keyboard. A key presses the button that a finger would, so the two cannot differ.

import { isAsking } from "./dialog.js";
import { byId } from "./draw.js";

/** @type {Record<string, string>} */
const KEY_BUTTONS = {
  Backspace: "undo",
  Escape: "clear",
  Enter: "next",
  c: "cargo",
  s: "score",
  r: "redo",
};

/** The button that a key stands for now, if any.
 * @param {KeyboardEvent} event */
function buttonForKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = /** @type {Element} */ (event.target);
  if (key === "Escape" && byId("choices").hasAttribute("open")) return byId("done");
  if (key === "Escape" && !byId("scores").hidden) return byId("score");
  if (byId("dock").hidden || byId("keys").hidden || target.matches("input, textarea")) return null;
  if (key === "Enter" && target.matches("button, summary, a")) return null;
  if (/^[0-9]$/.test(key)) return buttonForDigit(key);
  return Object.hasOwn(KEY_BUTTONS, key) ? byId(KEY_BUTTONS[key]) : null;
}

/** A digit is a die, a number of rolls, or a player's seat, whichever is asked for.
 * @type {(digit: string) => HTMLElement | null} */
function buttonForDigit(digit) {
  const keys = ["faces", "lefts", "players"].map(byId).find((each) => !each.hidden);
  return keys?.querySelector(`[data-digit="${digit}"]`) ?? null;
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || isAsking()) return;
  const key = buttonForKey(event);
  if (!key) return;
  event.preventDefault();
  // With the focus there, Enter ends the turn and does not press an earlier button again.
  if (byId("next").offsetParent) byId("next").focus({ preventScroll: true });
  key.click();
}
