// A seat's best play as a chart of cargoes, and as the shortest rule that says when to stop.
// The rule is the one that `scc-solve table` gives.

import { sumOf } from "../lists.js";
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
 * @property {number} stopValue
 */

/**
 * @typedef {object} StoppingRule
 * @property {keyof typeof STOPPING_WORDS} kind
 * @property {number} limit the worst total, die or score to stop on; 0 if the kind has none
 * @property {Dice[]} also the cargoes that stop although they are worse than `limit`
 * @property {boolean} allEqual whether all moves are equal with every cargo
 * @property {string} short for a cell, without `also`: "7", "die 4", "score 8", "any"
 * @property {string} words a whole sentence
 */

/** For a cell, and as a sentence. N is the limit. */
const STOPPING_WORDS = {
  total: ["N", "Stop on a total of N or MORE"],
  score: ["score N", "Stop if the cargo scores N or MORE"],
  "worst-die": ["die N", "Stop when every die is N or MORE"],
  needs: ["only N", "Only a cargo that scores N or MORE helps"],
  always: ["any", "Always stop"],
  never: ["never", "Always re-roll"],
  wins: ["wins", "Any cargo wins"],
  safe: ["safe", "Any cargo is safe"],
  hopeless: ["none", "Nothing helps"],
  equal: ["=", "All moves are equal"],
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
  const [best, next] = seat.moves(position);
  const entry = { cargo, locked, best, stopValue: seat.stopValue(position) };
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
  const allEqual = chart.every(({ tone }) => tone === "equal");
  const rule = allEqual ? { kind: whyAllEqual(seat, chart, left) } : fittedRule(seat, chart);
  const { kind, limit, also } = { limit: 0, also: [], ...rule };
  const [short, sentence] = STOPPING_WORDS[kind].map((words) =>
    words.replace(/\bN\b/, scoreText(limit)).replace("MORE", rules.low ? "less" : "more"),
  );
  const names = also.map((cargo) => rules.cargoName(cargo));
  const others = names.length > MOST_NAMED_CARGOES ? "some others" : names.join(" or ");
  const words = others ? `${sentence}, and on ${others}.` : `${sentence}.`;
  return { kind, limit, also, allEqual, short, words };
}

/**
 * The worst measure from which no cargo is `poor` (undefined if the best is), and the cargoes
 * below that which are `good`.
 * @param {SolvedSeat} seat
 * @param {ChartEntry[]} chart
 * @param {(cargo: Dice) => number} measure
 * @param {(entry: ChartEntry) => boolean} isPoor
 * @param {(entry: ChartEntry) => boolean} isGood
 */
function limitOn({ rules: { sign } }, chart, measure, isPoor, isGood) {
  const merit = (/** @type {ChartEntry} */ { cargo }) => sign * measure(cargo);
  const bestPoor = Math.max(...chart.filter(isPoor).map(merit));
  const least = Math.min(...chart.map(merit).filter((each) => each > bestPoor));
  const also = chart.filter((entry) => isGood(entry) && merit(entry) < least);
  return { limit: least < Infinity ? sign * least : 0, also: also.map(({ cargo }) => cargo) };
}

/**
 * @param {SolvedSeat} seat
 * @param {ChartEntry[]} chart
 * @returns {{kind: StoppingRule["kind"], limit?: number, also?: Dice[]}}
 */
function fittedRule(seat, chart) {
  const { rules } = seat;
  /** @type {(cargo: Dice) => number} */
  const plainScore = (cargo) => rules.score({ cargo, left: 0 });
  /** @type {(entry: ChartEntry) => boolean} */
  const rerolls = ({ best }) => best.keep !== null;
  if (!chart.some(rerolls)) {
    /** @type {(entry: ChartEntry) => boolean} */
    const helps = (entry) => entry.tone === "stop" || !isLikeBust(seat, entry.stopValue);
    const { limit, also } = limitOn(seat, chart, plainScore, (entry) => !helps(entry), helps);
    const isNeeded = !chart.every(helps) && limit && !also.length;
    return isNeeded ? { kind: "needs", limit } : { kind: "always" };
  }
  /** @param {(cargo: Dice) => number} measure */
  const fit = (measure) => limitOn(seat, chart, measure, rerolls, ({ tone }) => tone === "stop");
  const onTotal = fit(sumOf);
  if (!onTotal.also.length) return { ...onTotal, kind: onTotal.limit ? "total" : "never" };
  const onDie = fit((cargo) => rules.bestFirst(cargo)[cargo.length - 1]);
  if (!rules.byTotal && !onDie.also.length) return { ...onDie, kind: "worst-die" };
  const onScore = fit(plainScore);
  if (!onScore.limit) return { kind: "varies" };
  return { ...onScore, kind: rules.scoresByTotal ? "total" : "score" };
}

/** @type {(seat: SolvedSeat, value: number) => boolean} */
const isLikeBust = (seat, value) => isLevel(value, seat.endValues[0], seat.aim.isChance);

/**
 * @param {SolvedSeat} seat
 * @param {ChartEntry[]} chart
 * @param {number} left
 * @returns {StoppingRule["kind"]}
 */
function whyAllEqual(seat, chart, left) {
  const { aim, rules } = seat;
  const value = chart[0].stopValue;
  if (!chart.every(({ stopValue }) => isLevel(stopValue, value, aim.isChance))) return "equal";
  if (aim.isChance && value === 1) return aim.lastAtStake ? "safe" : "wins";
  if (isLikeBust(seat, value)) return "hopeless";
  const allBeat = chart.every(
    ({ cargo }) => rules.merit(rules.score({ cargo, left })) > rules.merit(seat.toBeat),
  );
  return seat.isLast && !aim.solo && !aim.lastAtStake && allBeat ? "wins" : "equal";
}
