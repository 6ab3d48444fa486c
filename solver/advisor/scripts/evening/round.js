// One round, and who came where in it. A player is a number that stays theirs all evening.

import { BUST, goalOf, HOUSE, scoresUnder } from "../house.js";
import { rotated, without } from "../lists.js";

/** @import { Choices, Made } from "../solver/index.js" */
/** @import { Throw } from "./turn.js" */

/**
 * @typedef {object} Played a turn that is over
 * @property {number} player
 * @property {string} score
 * @property {Throw[] | null} throws
 * @property {Made[]} [made] its moves, where only some of its throws were entered
 * @property {number | null} rolls the rolls that it used, if they are known
 *
 * @typedef {object} Round
 * @property {Choices} choices
 * @property {number[]} order its players, from the starter on
 * @property {Played[]} turns
 * @property {number[]} rolledAhead the players who took a place in a roll-off, in order
 * @property {boolean} [givesUpPot] the pot was not carried on after this round's tie
 */

/** @type {(choices: Choices, order: number[]) => Round} */
export const newRound = (choices, order) => ({ choices, order, turns: [], rolledAhead: [] });

/** The rolls that the next player has, or null until the leader's are known.
 * @param {Round} round */
export function rollsIn({ choices, turns: [leader] }) {
  if (!choices.leaderSetsRolls || !leader || leader.score === BUST) return choices.rolls;
  return leader.rolls && Math.min(leader.rolls, choices.rolls);
}

/** The scores that a seat can have. With fewer rolls than the leader had, there is less bonus.
 * @type {(round: Round, seat?: number) => string[]} */
export const scoresOf = (round, seat = round.turns.length) =>
  scoresUnder({ ...round.choices, rolls: (seat && rollsIn(round)) || round.choices.rolls });

/** The groups of level players, from the place at stake on, before any roll-off.
 * @param {Round} round */
export function levelGroups({ choices, turns }) {
  const groups = scoresUnder(choices)
    .toReversed()
    .map((score) => turns.filter((turn) => turn.score === score).map((turn) => turn.player))
    .filter((group) => group.length)
    .flatMap((group) => {
      if (choices.ties === "first") return group.map((player) => [player]);
      return choices.ties === "last" ? group.toReversed().map((player) => [player]) : [group];
    });
  return goalOf(choices).lastAtStake ? groups.reverse() : groups;
}

/** The groups of level players, from the place at stake on, after the roll-offs so far.
 * @param {Round} round */
export function finishOf(round) {
  return levelGroups(round).flatMap((group) => {
    const ahead = round.rolledAhead.filter((player) => group.includes(player));
    return [...ahead.map((player) => [player]), without(group, ahead)];
  });
}

/** @param {Round} round */
export const isReplayed = (round) =>
  round.choices.ties === "replay" && levelGroups(round)[0].length > 1;

/** What each place adds to a player's standing. Without prizes, the place at stake counts 1.
 * @param {Round} round */
function prizesOf({ choices, order }) {
  const prizes = choices.prizes.length ? choices.prizes : [1];
  return order.map((_, place) => prizes[place] ?? 0);
}

/** The level players who still have to roll for a place, if there are any.
 * @param {Round} round */
export function nextRollOff(round) {
  const { choices, order, turns } = round;
  if (goalOf(choices).solo || choices.ties === "all") return null;
  if (turns.length < order.length || isReplayed(round)) return null;
  const prizes = prizesOf(round);
  const places = Math.max(1, prizes.filter((prize) => prize !== prizes.at(-1)).length);
  const atStake = finishOf(round).slice(0, places);
  return atStake.find((group) => group.length > 1) ?? null;
}

/** A player's prize in a round by places. Those who stay level get the best of their places.
 * @type {(round: Round, player: number) => number} */
export function prizeOf(round, player) {
  const groups = finishOf(round);
  const place = groups.findIndex((group) => group.includes(player));
  if (goalOf(round.choices).lastAtStake && groups[place].length > 1) return 0;
  return prizesOf(round)[groups.slice(0, place).flat().length];
}

/** The round with one score put right. A roll-off stands if the same players are still level.
 * @type {(round: Round, player: number, score: string) => Round} */
export function corrected(round, player, score) {
  const turns = round.turns.map((turn) =>
    turn.player === player ? { ...turn, score, throws: null, made: [] } : turn,
  );
  /** @type {(round: Round, player: number) => string} */
  const rivals = (round, player) => String(levelGroups(round).find((g) => g.includes(player)));
  const changed = { ...round, turns };
  const rolledAhead = round.rolledAhead.filter(
    (one) => rivals(round, one) === rivals(changed, one),
  );
  return { ...changed, rolledAhead };
}

/** Who starts the round after one that is over, unless an Admiral chooses somebody else.
 * @type {(over: Round, starter: string, present: number[]) => { first: number, isWinner: boolean }} */
export function starterAfter(over, starter, present) {
  const { by_winner, shift } = HOUSE.starters[starter];
  const [[winner]] = finishOf(over);
  const isWinner = by_winner && !isReplayed(over) && present.includes(winner);
  return { first: isWinner ? winner : rotated(over.order, shift)[0], isWinner };
}
