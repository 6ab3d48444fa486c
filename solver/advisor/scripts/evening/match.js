// A match: the rounds that add up to one set of standings. No total is stored. They are all worked
// out from the rounds, so a correction to any round puts everything after it right.

import { goalOf } from "../house.js";
import { ascending, last } from "../lists.js";
import { amountOf, sumOfAmounts } from "../solver/index.js";
import { isReplayed, nextRollOff, prizeOf } from "./round.js";

/** @import { Choices } from "../solver/index.js" */
/** @import { Played, Round } from "./round.js" */

/** @typedef {Record<number, number>} Amounts by player */

/**
 * @typedef {object} Match
 * @property {Choices} choices the latest, which say how long it is
 * @property {Amounts} headStarts
 * @property {Round[]} rounds those in which everybody has played
 *
 * @typedef {object} Tally how a match stands between two rounds
 * @property {Amounts} standings
 * @property {Amounts} staked the antes in a pot that is being carried
 * @property {number} played the rounds that count
 * @property {number[]} players those of the last round that counts
 */

/** @type {(choices: Choices) => Match} */
export const newMatch = (choices) => ({ choices, headStarts: {}, rounds: [] });

/** @type {(tally: Tally, player: number) => number} */
export const standingOf = (tally, player) => tally.standings[player] ?? 0;

/** @type {(amounts: Amounts, player: number, more: number) => Amounts} */
const added = (amounts, player, more) => ({
  ...amounts,
  [player]: sumOfAmounts([amounts[player] ?? 0, more]),
});

/** @param {Tally} tally */
export const carriedPot = ({ staked }) => sumOfAmounts(Object.values(staked));

/** The antes that a round is played for, or 0 in a game without a pot.
 * @type {(round: Round, before: Tally) => number} */
export const potOf = ({ choices, order }, before) =>
  goalOf(choices).ante ? carriedPot(before) + order.length : 0;

/** The turn that wins a race at once, where its round is not finished.
 * @type {(round: Round, before: Tally) => Played | undefined} */
export function winningTurn({ choices: { finishRound, firstTo }, turns }, before) {
  if (finishRound || !firstTo) return undefined;
  return turns.find(({ player, score }) => {
    return sumOfAmounts([standingOf(before, player), amountOf(score)]) >= firstTo;
  });
}

/** A correction can leave turns after the end of a match. They count for nothing.
 * @type {(round: Round, before: Tally) => Played[]} */
export function countedTurns(round, before) {
  if (isOver(round.choices, before)) return [];
  const winning = winningTurn(round, before);
  return winning ? round.turns.slice(0, round.turns.indexOf(winning) + 1) : round.turns;
}

/** The standings with a round's summed scores in them, as far as it has been played.
 * @type {(round: Round, before: Tally) => Amounts} */
export function runningTotals(round, before) {
  let { standings } = before;
  for (const turn of goalOf(round.choices).solo ? countedTurns(round, before) : []) {
    standings = added(standings, turn.player, amountOf(turn.score));
  }
  return standings;
}

/** The players with the highest standing.
 * @param {Tally} tally */
export function leadersOf(tally) {
  const top = Math.max(...tally.players.map((player) => standingOf(tally, player)));
  return ascending(tally.players.filter((player) => standingOf(tally, player) === top));
}

/** @type {(choices: Choices, tally: Tally) => boolean} */
export function isOver({ firstTo, rounds }, tally) {
  const isReached = tally.players.some((one) => standingOf(tally, one) >= (firstTo ?? Infinity));
  return isReached || tally.played >= (rounds ?? Infinity);
}

/** A correction can leave rounds after the end of their match. They count for nothing.
 * @type {(round: Round, before: Tally) => Tally} */
function tallyAfter(round, before) {
  const { choices, order } = round;
  const { ante, solo } = goalOf(choices);
  if (isOver(choices, before) || nextRollOff(round)) return before;
  let { staked } = before;
  for (const player of ante ? order : []) staked = added(staked, player, 1);
  if (isReplayed(round)) return { ...before, staked: round.givesUpPot ? {} : staked };
  let standings = runningTotals(round, before);
  for (const player of solo ? [] : order) {
    standings = added(standings, player, prizeOf(round, player) * (potOf(round, before) || 1));
  }
  for (const [player, antes] of Object.entries(staked)) {
    standings = added(standings, Number(player), -antes);
  }
  return { standings, staked: {}, played: before.played + 1, players: order };
}

// Nothing is ever changed in place, so a tally is worked out only once.
/** @type {WeakMap<Amounts, Tally>} */
const OPENING_TALLIES = new WeakMap();
/** @type {WeakMap<Round, { before: Tally, after: Tally }>} */
const STEPS = new WeakMap();

/** The tally before each round, and then the one after them all.
 * @param {Match} match */
export function talliesOf({ headStarts, rounds }) {
  /** @type {Tally} */
  const opening = { standings: headStarts, staked: {}, played: 0, players: [] };
  const tallies = [OPENING_TALLIES.get(headStarts) ?? opening];
  OPENING_TALLIES.set(headStarts, tallies[0]);
  for (const round of rounds) {
    const [before, known] = [last(tallies), STEPS.get(round)];
    const step = known?.before === before ? known : { before, after: tallyAfter(round, before) };
    STEPS.set(round, step);
    tallies.push(step.after);
  }
  return tallies;
}

/** @param {Match} match */
export const tallyOf = (match) => talliesOf(match)[match.rounds.length];

/** Those who won or shared a match that is over, and otherwise null.
 * @param {Match} match */
export const winnersOf = (match) =>
  isOver(match.choices, tallyOf(match)) ? leadersOf(tallyOf(match)) : null;

/** Whether a match was left unfinished for a later one of the same game.
 * @type {(matches: Match[], m: number) => boolean} */
export const canResume = (matches, m) =>
  matches[m]?.rounds.length > 0 &&
  !winnersOf(matches[m]) &&
  matches.slice(m + 1).some(({ choices }) => choices.goal === matches[m].choices.goal);
