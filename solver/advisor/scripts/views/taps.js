// A double tap counts once. Most keys give way to others, which the second tap would press.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 30;

/** @type {MouseEvent | null} the last tap, unless it was on a key that is meant to be repeated */
let first = null;

/** Listens before any control does. A click from the keyboard has no `detail`.
 * @param {MouseEvent} tap */
export function dropSecondTap(tap) {
  if (!tap.detail) return;
  const isSoon = first && tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  const distance = first && Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY);
  if (isSoon && distance !== null && distance < FINGER_PX) {
    tap.preventDefault();
    tap.stopPropagation();
    return;
  }
  const key = /** @type {Element} */ (tap.target).closest("button");
  first = key && !key.closest("[data-repeats]") ? tap : null;
}
