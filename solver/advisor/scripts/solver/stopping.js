// A seat's best play as a chart of cargoes, and as the shortest rule that says when to stop.
// The rule is the one that `scc-solve table` gives.

import { ascending, range, same, sumOf } from "../lists.js";
import { isLevel, scoreText } from "./numbers.js";

/** @import { Dice, Move } from "./index.js" */
/** @import { SolvedSeat } from "./seat.js" */

/**
 * @typedef {object} ChartEntry
 * @property {Dice} cargo under `rules.byTotal`, one cargo stands for all of its total
 * @property {Dice} locked
 * @property {Move} best
 * @property {"stop" | "equal" | "some" | "reroll"} tone stop; stopping and the best re-roll are
 *   equal; re-roll some of the cargo; re-roll all of it
 * @property {Move[]} moves
 */

/**
 * @typedef {object} StoppingRule
 * @property {keyof typeof STOPPING_WORDS} kind
 * @property {number} limit the worst total, die or score to stop on; 0 if the kind has none
 * @property {Dice[]} also the cargoes that stop although they are worse than `limit`
 * @property {string[]} alsoNames those as a player reads them: "3+5"
 * @property {number | null} keep a re-roll throws the worst die, and all that are worse than this
 *   face. 0 keeps nothing, and null means that no such rule fits.
 * @property {string} short for a cell, without `also` and `keep`: "7", "all 4", "score 8", "any"
 * @property {string} words a whole sentence
 */

/** For a cell, and as a sentence. N is the limit. */
const STOPPING_WORDS = {
  total: ["N", "Stop if the dice total N or MORE"],
  score: ["score N", "Stop if the dice score N or MORE"],
  "worst-die": ["all N", "Stop when every die is N or MORE"],
  always: ["any", "Always stop"],
  never: ["never", "Always re-roll"],
  hopeless: ["lost", "Nothing helps"],
  varies: ["varies", "It depends on the dice"],
};
const MOST_NAMED_CARGOES = 6;

/**
 * The best move with every cargo. First come those with no die locked, and then, where the rules
 * lock dice and a re-roll can have been made, each cargo with each set of locked dice.
 * @param {SolvedSeat} seat
 * @param {number} left from 1 to `seat.rolls - 1`
 * @returns {ChartEntry[]}
 */
export function cargoChart(seat, left) {
  const lies = seat.turn.table.lies.filter(({ locked }) => !locked.length || left < seat.rolls - 1);
  return lies.map((lie) => chartEntry(seat, lie, left));
}

/**
 * @param {SolvedSeat} seat
 * @param {{cargo: Dice, locked: Dice}} lie
 * @param {number} left
 * @returns {ChartEntry}
 */
function chartEntry(seat, { cargo, locked }, left) {
  const position = { held: seat.rules.house.sequence, cargo, locked, left };
  const moves = seat.moves(position);
  const [best, next] = moves;
  const entry = { cargo, locked, best, moves };
  if (best.keep) return { ...entry, tone: best.keep.length ? "some" : "reroll" };
  return { ...entry, tone: next?.cost === 0 ? "equal" : "stop" };
}

/**
 * When to stop, with no die locked.
 * @param {SolvedSeat} seat
 * @param {number} left from 1 to `seat.rolls - 1`
 * @returns {StoppingRule}
 */
export function stoppingRule(seat, left) {
  const { rules } = seat;
  const chart = rules.cargoes.map((cargo) => chartEntry(seat, { cargo, locked: [] }, left));
  const { kind, limit, also, rerolled } = {
    limit: 0,
    also: [],
    rerolled: [],
    ...fittedRule(seat, chart),
  };
  const [short, sentence] = STOPPING_WORDS[kind].map((words) =>
    words.replace(/\bN\b/, scoreText(limit)).replace("MORE", rules.low ? "less" : "more"),
  );
  const alsoNames = also.map((cargo) => rules.cargoName(cargo).replaceAll(",", "+"));
  const words = also.length ? `${sentence}, and on ${alsoNames.join(" or ")}.` : `${sentence}.`;
  const keep = fittedKeep(seat, rerolled, kind === "worst-die" ? limit : 0);
  return { kind, limit, also, alsoNames, keep, short, words };
}

/**
 * @param {SolvedSeat} seat
 * @param {ChartEntry[]} chart
 * @returns {{kind: StoppingRule["kind"], limit?: number, also?: Dice[], rerolled?: ChartEntry[]}}
 */
function fittedRule({ rules, endValues, aim }, chart) {
  // A cargo that is no better than a bust may as well be re-rolled, and players expect that.
  const lost = chart.filter(
    ({ tone, best }) => tone === "equal" && isLevel(best.value, endValues[0], aim.isChance),
  );
  const rerolls = chart.filter(({ best }) => best.keep);
  const poor = rerolls.length ? rerolls : lost;
  if (!poor.length) return { kind: "always" };
  if (lost.length === chart.length) return { kind: "hopeless" };

  /** The worst measure from which no cargo is poor (0 if the best is), and the worse ones that stop.
   * @param {(cargo: Dice) => number} measure */
  const fit = (measure) => {
    const merit = (/** @type {ChartEntry} */ { cargo }) => rules.sign * measure(cargo);
    const bestPoor = Math.max(...poor.map(merit));
    const least = Math.min(...chart.map(merit).filter((each) => each > bestPoor));
    const worse = chart.filter((entry) => merit(entry) < least);
    return {
      limit: least < Infinity ? rules.sign * least : 0,
      also: worse.filter(({ tone }) => tone === "stop").map(({ cargo }) => cargo),
      rerolled: worse.filter(({ tone }) => tone !== "stop"),
    };
  };
  const onTotal = fit(sumOf);
  if (!onTotal.also.length) return { ...onTotal, kind: onTotal.limit ? "total" : "never" };
  const onDie = fit((cargo) => rules.bestFirst(cargo)[cargo.length - 1]);
  if (!rules.byTotal && !onDie.also.length) return { ...onDie, kind: "worst-die" };
  const onScore = fit((cargo) => rules.score({ cargo, left: 0 }));
  if (!onScore.limit || onScore.also.length > MOST_NAMED_CARGOES) return { kind: "varies" };
  return { ...onScore, kind: rules.scoresByTotal ? "total" : "score" };
}

/** The `keep` of a rule, which is the `easiest` to say if that fits.
 * @type {(seat: SolvedSeat, rerolled: ChartEntry[], easiest: number) => number | null} */
function fittedKeep({ rules }, rerolled, easiest) {
  const worstFirst = rules.bestFirst(range(1, rules.house.faces)).reverse();
  const faces = rules.keepSizes[0].includes(0) ? [easiest, 0, ...worstFirst] : [worstFirst[0]];
  /** @type {(face: number, entry: ChartEntry) => boolean} */
  const fits = (face, { cargo, moves }) => {
    const allButWorst = face ? rules.bestFirst(cargo).slice(0, -1) : [];
    const kept = ascending(allButWorst.filter((die) => rules.sign * (die - face) >= 0));
    return moves.some(({ keep, cost }) => !cost && same(keep, kept));
  };
  return faces.find((face) => rerolled.every((entry) => fits(face, entry))) ?? null;
}
