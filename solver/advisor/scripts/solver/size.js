// Rough counts of what it takes to solve a game, so that the page never starts on one that is too
// large. They never go by the clock: every phone gives the same advice.

import { ascending, indexesBelow, sumOf } from "../lists.js";
import { areAlike } from "./match.js";
import { placesAtStake } from "./round.js";

/** @import { MatchTerms } from "./match.js" */
/** @import { RoundTerms } from "./round.js" */

/** A step is about one multiplication. These are some seconds of a phone's work, and some tens of
 * megabytes. */
const MOST = { steps: 1e9, states: 400_000 };
const MOST_MATCH_STEPS = 1.3e8; // fewer, since each round of a match is solved afresh
const STEPS_FOR_A_CHANCE = 6; // of one player, after one outcome of a turn or result of a round

/** @param {number[]} numbers */
const productOf = (numbers) => numbers.reduce((product, number) => product * number, 1);

/** @type {(count: number, kinds: number) => number} the ways to choose in order, without repeats */
const orders = (count, kinds) => productOf(indexesBelow(count).map((n) => kinds - n));

/** @type {(count: number, kinds: number) => number} the ways to choose, with repeats, unordered */
const multisets = (count, kinds) => orders(count, kinds + count - 1) / orders(count, count);

/** The size of a round from some seat on. `tops` counts the states in which so many have played.
 * @type {(terms: RoundTerms, from: number, tops: (played: number, kinds: number) => number) => typeof MOST} */
function roundSize({ prizes, rolls, turnOf }, from, tops) {
  const { table, setsRolls } = turnOf(0, rolls);
  const kinds = table.rules.scores.length;
  const seats = indexesBelow(prizes.length).slice(from);
  const states = sumOf(seats.map((seat) => tops(seat, kinds))) * (setsRolls && !from ? rolls : 1);
  const moves = sumOf(table.handsAt.map((hands) => 1 + hands.length));
  return {
    states,
    steps: states * (2 * rolls * moves + STEPS_FOR_A_CHANCE * kinds * prizes.length),
  };
}

/** How many times there is time to solve a round for its own prizes, from some seat on.
 * @type {(terms: RoundTerms, from: number) => number} */
export function roundsThatFit(terms, from) {
  const places = placesAtStake(terms.prizes);
  const { states, steps } = roundSize(terms, from, (seat, kinds) => {
    const tops = multisets(Math.min(seat, places), kinds) * Math.max(1, seat - places + 1);
    return Math.min(tops, multisets(seat - from, kinds));
  });
  return states > MOST.states ? 0 : MOST.steps / steps;
}

/** Whether a round can be played for the match, from some seat on.
 * @type {(terms: MatchTerms, from: number, standings: number[], played: number) => boolean} */
export function matchFits(terms, from, standings, played) {
  const { prizes, ties, styles, starter } = terms;
  const [players, places] = [prizes.length, placesAtStake(prizes)];
  /** Who has each place but the last, and who is level on the last.
   * @param {number} first */
  const roundFrom = (first) =>
    roundSize(terms, first, (seat, kinds) => {
      const sure = Math.max(0, Math.min(seat, places) - 1);
      const sheets = multisets(sure + 1, kinds - 1) * orders(sure, seat) * (2 ** (seat - sure) - 1);
      return Math.min(sheets, kinds ** (seat - first));
    }).steps;
  if (played + 1 >= terms.rounds && ties !== "replay") return roundFrom(from) <= MOST_MATCH_STEPS;

  const isAlike = areAlike(terms, terms.turnOf(0, terms.rolls).setsRolls);
  const seatings = isAlike || new Set(styles).size === 1 ? 1 : players;
  const fixedRounds = isAlike && ties !== "all" ? 0 : seatings * roundFrom(0);
  const results = orders(places, players) * (ties === "all" ? 2 ** (players - places) : 1);
  const starts = isAlike
    ? 1
    : players ** (Number(starter.winner_chooses) + Number(ties === "replay"));
  const states = seatings * laterStates(terms, standings, played, isAlike);
  const later = states * results * starts * STEPS_FOR_A_CHANCE * players;
  return states <= MOST.states && roundFrom(from) + fixedRounds + later <= MOST_MATCH_STEPS;
}

/** The standings that can follow. Among players who are alike, their order does not count.
 * @type {(terms: MatchTerms, standings: number[], played: number, isAlike: boolean) => number} */
function laterStates({ prizes, ties, goal, rounds }, standings, played, isAlike) {
  const [players, lowest] = [prizes.length, Math.min(...standings)];
  const paid = ties === "all" ? 1 : sumOf(prizes); // the total of the standings grows by this
  const needs = standings.map((standing) => goal - standing);
  const inRace = (isAlike && goal <= MOST.states ? sortedWithin(needs) : productOf(needs)) / paid;
  if (rounds === Infinity) return inRace;
  const lead = sumOf(standings) - players * lowest;
  const byRound = indexesBelow(rounds - played).map((n) => {
    const gained = n * (ties === "all" ? prizes[0] * players : paid);
    // Towards the end, only those near the leader count.
    const spread = Math.min(gained + lead, 0.4 * (rounds - played - n) * prizes[0] * players);
    const sorted = (spread + (players * (players + 1)) / 4) ** (players - 1);
    const ways = multisets(players - 1, gained + 1);
    return Math.min(
      ways,
      isAlike ? sorted / orders(players, players) / orders(players - 1, players - 1) : ways,
    );
  });
  return Math.min(inRace * (ties === "all" ? rounds : 1), sumOf(byRound));
}

/** How many sets of numbers there are, repeats allowed, with one below each of some limits.
 * @param {number[]} limits */
function sortedWithin(limits) {
  let ways = [1]; // by the largest number so far
  for (const limit of ascending(limits)) {
    let sum = 0;
    ways = indexesBelow(limit).map((largest) => {
      sum += ways[largest] ?? 0;
      return sum;
    });
  }
  return sumOf(ways);
}
