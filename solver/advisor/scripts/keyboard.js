// The keyboard. A key presses the button that a finger would, so the two cannot differ.

const KEY_BUTTONS = { Backspace: "undo", Escape: "clear", Enter: "next", c: "cargo", s: "score" };

/** The button that a key stands for now, if any. */
function buttonForKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "Escape" && byId("choices").open) return byId("done");
  if (key === "Escape" && !byId("scores").hidden) return byId("score");
  if (byId("dock").hidden || event.target.matches("input, textarea")) return null;
  if (key === "Enter" && event.target.matches("button, summary, a")) return null;
  if (/^[0-9]$/.test(key)) return buttonForDigit(Number(key));
  return Object.hasOwn(KEY_BUTTONS, key) ? byId(KEY_BUTTONS[key]) : null;
}

/** A digit is a die, the rolls left, or a player's number, whichever is asked for. */
function buttonForDigit(digit) {
  const values = { faces: digit, lefts: digit, players: (digit || 10) - 1 };
  const keys = Object.keys(values).find((id) => !byId(id).hidden);
  return keys && byId(keys).querySelector(`[value="${values[keys]}"]`);
}

function onKey(event) {
  const key = !(event.ctrlKey || event.metaKey || event.altKey) && buttonForKey(event);
  if (!key) return;
  event.preventDefault();
  // With the focus there, Enter ends the turn and does not press an earlier button again.
  if (!byId("dock").hidden) byId("next").focus({ preventScroll: true });
  key.click();
}
