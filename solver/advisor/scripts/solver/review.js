// Skill and luck in a turn that was played, as `scc-solve review` has them under `game.options`.

import { ascending, sumOf } from "../lists.js";

/** @import { Dice, Move, Position } from "./index.js" */
/** @import { SolvedSeat } from "./seat.js" */

/**
 * A move where there was a choice. It is a mistake if its `cost` is above 0.
 * @typedef {{position: Position, played: Move, best: Move, cost: number}} GradedMove
 */

/** @typedef {Position & {keep: Dice | null}} Made a move, with the position in which it was made */

/**
 * Cost and luck are in the unit of `seat.aim`. A player's figures are the sums over their turns.
 * @typedef {object} TurnReview
 * @property {GradedMove[]} decisions
 * @property {number} mistakes
 * @property {number} cost what the moves gave away
 * @property {number} luck how much better the throws left the player than they stood before each
 */

/**
 * @param {SolvedSeat} seat
 * @param {Position} position with a whole cargo
 * @param {Dice | null} keep the dice that the player kept, locked ones included; null if they stopped
 * @returns {GradedMove | null} null if the rules do not allow that move
 */
export function gradedMove(seat, position, keep) {
  const moves = seat.moves(position);
  const name = String(keep && ascending(keep));
  const played = moves.find((move) => String(move.keep) === name);
  return played ? { position, played, best: moves[0], cost: played.cost } : null;
}

/**
 * A turn that lacks some throws is graded on the moves that were seen to be `made`, if any.
 * @param {SolvedSeat} seat as it was before the turn
 * @param {{score: number, throws?: readonly {kept: Dice, dice: Dice}[] | null, made?: Made[], used?: number | null}} turn
 *   `used` is needed of a leader who sets the rolls, where there are no `throws`
 * @returns {TurnReview | null} null if the turn cannot have been played under these rules
 */
export function turnReview(seat, { score, throws, made = [], used }) {
  const { rules, aim } = seat;
  const seen = made.filter(({ left }) => !throws && left < seat.rolls);
  const decisions = seen.map(({ keep, ...position }) => gradedMove(seat, position, keep));
  let position = rules.start(seat.rolls);
  for (const { kept, dice } of throws ?? []) {
    if (position.cargo) {
      decisions.push(gradedMove(seat, position, kept));
      position = rules.pickUp(position, ascending(kept));
    }
    if (decisions.includes(null) || !position.left || dice.length !== rules.inHand(position)) {
      return null;
    }
    position = rules.afterThrow(position, dice);
  }
  if (throws && rules.score(position) !== score) return null;
  if (rules.keeps(position).length) decisions.push(gradedMove(seat, position, null));

  const left = throws ? position.left : seat.rolls - (used ?? seat.rolls);
  const end = seat.turn.outcomes.findIndex(
    (outcome) => outcome.score === score && (!seat.turn.setsRolls || outcome.left === left),
  );
  if (end < 0) return null;
  const graded = decisions.filter((decision) => decision !== null);
  const cost = sumOf(graded.map((decision) => decision.cost));
  // Only throws and moves change the value, so luck is all that the moves did not.
  const start = seat.values()[aim.solo ? 0 : seat.number];
  const change = aim.sign * (seat.endValues[end] - start) + cost;
  const luck = Math.abs(change) < 1e-12 * Math.abs(start) ? 0 : change;
  return { decisions: graded, mistakes: graded.filter((each) => each.cost).length, cost, luck };
}
