// One turn, as its dice are tapped in. Each step gives the next turn, or null if it is not
// possible now.

import { FACES, HOUSE } from "../house.js";
import { includesAll, last, range, same, without } from "../lists.js";

/** @import { Dice, Made, Position, Rules } from "../solver/index.js" */

/** @typedef {{ kept: Dice, dice: number[] }} Throw */

/**
 * @typedef {object} Entry
 * @property {number} rolls the rolls that the turn started with
 * @property {boolean} asksRollsLeft the turn was entered by its cargo, and `left` is not yet known
 * @property {number[]} fallen the dice of the present throw that have been tapped in so far
 * @property {Dice} loose short of a crew, the dice of the last throw that were not set aside
 * @property {number[]} picked the places in the cargo of the dice tapped to be thrown again
 * @property {Throw[] | null} throws null if the turn was entered by its cargo
 * @property {Made[]} [made] the re-rolls of a cargo so far
 * @property {Turn | null} lastThrow the turn as it was with all the last throw's dice `fallen`
 *
 * @typedef {Position & Entry} Turn
 */

/** @type {(rolls: number) => Turn} */
export const newTurn = (rolls) => ({
  held: [],
  cargo: null,
  locked: [],
  left: rolls,
  rolls,
  asksRollsLeft: false,
  fallen: [],
  loose: [],
  picked: [],
  throws: [],
  lastThrow: null,
});

/** For somebody who has a cargo already. The rolls left are asked for after its dice.
 * @type {(rolls: number) => Turn} */
export const cargoTurn = (rolls) => ({
  ...newTurn(rolls),
  held: HOUSE.sequence,
  cargo: [],
  asksRollsLeft: true,
  throws: null,
});

/** @param {Turn} turn */
export const isUnplayed = (turn) => same(turn, newTurn(turn.rolls));

/** The turn's throws, unless some were never entered.
 * @param {Turn} turn */
export const allThrows = ({ throws, rolls, left }) =>
  throws?.length === rolls - left ? throws : null;

/** @type {(rules: Rules, turn: Turn) => "dice" | "rolls left" | "move" | "end"} */
export function waitsFor(rules, turn) {
  if (rules.inHand(turn)) return turn.left === 0 ? "end" : "dice";
  if (turn.asksRollsLeft) return "rolls left";
  return rules.keeps(turn).length ? "move" : "end";
}

/** With a move to make, a die starts the re-roll that keeps `keep`.
 * @type {(rules: Rules, turn: Turn, face: number, keep: Dice | null) => Turn | null} */
export function withDie(rules, turn, face, keep) {
  const from = waitsFor(rules, turn) === "move" ? pickedUp(rules, turn, keep) : turn;
  if (!from || waitsFor(rules, from) !== "dice" || !FACES.includes(face)) return null;
  const next = { ...from, fallen: [...from.fallen, face] };
  return next.fallen.length < rules.inHand(from) ? next : afterThrow(rules, next);
}

/** @type {(rules: Rules, turn: Turn, keep: Dice | null) => Turn | null} */
function pickedUp(rules, turn, keep) {
  if (!keep || !rules.keeps(turn).some((each) => same(each, keep))) return null;
  return { ...turn, ...rules.pickUp(turn, keep), picked: [], made: movesUpTo(turn, keep) };
}

/** The turn's moves, with one more.
 * @type {(turn: Turn, keep: Dice | null) => Made[]} */
export const movesUpTo = ({ made = [], held, cargo, locked, left }, keep) => [
  ...made,
  { held, cargo, locked, left, keep },
];

/** @type {(rules: Rules, turn: Turn) => Turn} */
function afterThrow(rules, turn) {
  const { cargo, throws, fallen } = turn;
  return {
    ...turn,
    ...rules.afterThrow(turn, fallen),
    fallen: [],
    throws: throws && [...throws, { kept: cargo ?? [], dice: fallen }],
    lastThrow: { ...turn, loose: [], lastThrow: null },
  };
}

/** The dice of the last throw, until the next one starts.
 * @param {Turn} turn */
export const lastDice = ({ fallen, lastThrow }) => (fallen.length ? [] : (lastThrow?.fallen ?? []));

/** Takes a wrong die out of the throw that is being entered, or else out of the last one.
 * @type {(rules: Rules, turn: Turn, place: number) => Turn | null} */
export function withoutDie(_, turn, place) {
  const { lastThrow, asksRollsLeft, left } = turn;
  const from =
    turn.fallen.length || !lastThrow ? turn : { ...lastThrow, asksRollsLeft, left: left + 1 };
  const fallen = from.fallen.filter((_, each) => each !== place);
  return fallen.length < from.fallen.length ? { ...from, fallen, lastThrow: null } : null;
}

/** The numbers of rolls that can be left after the last throw, most first.
 * @param {Turn} turn */
export function possibleRollsLeft(turn) {
  if (!lastDice(turn).length) return [];
  const most = turn.rolls - (turn.locked.length ? 2 : 1); // it takes a re-roll to lock a die
  return range(0, most).reverse();
}

/** @type {(rules: Rules, turn: Turn, left: number) => Turn | null} */
export function withRollsLeft(_, turn, left) {
  if (!possibleRollsLeft(turn).includes(left)) return null;
  return { ...turn, left, asksRollsLeft: false, picked: [] };
}

/** What is kept by the re-roll of the fewest dice that throws those at these places, if any does.
 * @type {(rules: Rules, turn: Turn, places: number[]) => Dice | undefined} */
export function keepWithout(rules, turn, places) {
  const cargo = turn.cargo ?? [];
  const faces = places.map((place) => cargo[place]);
  return rules.keeps(turn).find((keep) => includesAll(without(cargo, keep), faces));
}

/** A tap picks a die or puts it back. If no re-roll throws it with the others, it replaces them.
 * @type {(rules: Rules, turn: Turn, place: number) => Turn | null} */
export function withPick(rules, turn, place) {
  if (waitsFor(rules, turn) !== "move") return null;
  if (turn.picked.includes(place)) return { ...turn, picked: without(turn.picked, [place]) };
  const picked = [[...turn.picked, place], [place]].find((places) =>
    keepWithout(rules, turn, places),
  );
  return picked ? { ...turn, picked } : null;
}

/** The same dice under other rules, or a new turn if those rules cannot have led to them.
 * @type {(rules: Rules, turn: Turn, rolls: number) => Turn} */
export function underRules(rules, turn, rolls) {
  const left = turn.left + rolls - turn.rolls;
  if (isUnplayed(turn) || left < 0) return newTurn(rolls);
  const again = thrownAgain(rules, turn, rolls);
  if (again) return { ...again, left };
  if (!turn.cargo || turn.locked.length || (rules.inHand(turn) && !turn.asksRollsLeft)) {
    return newTurn(rolls);
  }
  const lastThrow = turn.lastThrow && { ...turn.lastThrow, rolls, throws: null, made: [] };
  return { ...turn, rolls, left, picked: [], throws: null, made: [], lastThrow };
}

/** @type {(rules: Rules, turn: Turn, rolls: number) => Turn | null} */
function thrownAgain(rules, turn, rolls) {
  if (!turn.throws) return null;
  /** @type {Turn | null} */
  let again = newTurn(rolls);
  const underWay = { kept: turn.cargo ?? [], dice: turn.fallen };
  for (const each of [...turn.throws, underWay]) {
    for (const face of each.dice) again &&= withDie(rules, again, face, each.kept);
  }
  const isSame = again?.throws?.length === turn.throws.length;
  return isSame && same(last(again?.throws ?? []), last(turn.throws)) ? again : null;
}
