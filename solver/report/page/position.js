// The dice and rolls left as they are tapped in. Each tap makes a new position, for Undo.

const NO_DICE = { dice: [], left: null, leftIsForNext: false };

const hasAllDice = (position) => position.dice.length === HOUSE.dice;
const isComplete = (position) => hasAllDice(position) && position.left !== null;

/** One die too many starts the next position, which asks for its own rolls left. */
function withDie(position, face) {
  if (!hasAllDice(position)) return { ...position, dice: [...position.dice, face] };
  return { ...NO_DICE, dice: [face], left: position.leftIsForNext ? position.left : null };
}

/** Some people give the rolls left first, while the last answer is still showing. */
function withLeft(position, left) {
  return { ...position, left, leftIsForNext: isComplete(position) };
}

function withoutDice(position, faces) {
  return { ...NO_DICE, dice: without(position.dice, faces), left: position.left };
}

function afterThrowing(position, faces) {
  return { ...withoutDice(position, faces), left: position.left - 1 };
}

/** A typed digit is a die, unless it is the rolls left that are missing. */
function withDigit(position, digit) {
  const isLeft = hasAllDice(position) && position.left === null && digit < HOUSE.rolls;
  if (isLeft) return withLeft(position, digit);
  return digit >= 1 && digit <= HOUSE.faces ? withDie(position, digit) : position;
}
