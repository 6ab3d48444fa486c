// The chart: when to stop and what to keep, for the seat to move and then for every seat.

import { matchOf, phaseOf, seatIn } from "../evening/evening.js";
import { newMatch, standingOf, tallyOf } from "../evening/match.js";
import { gameOf } from "../house.js";
import { range } from "../lists.js";
import { amountText, cargoChart, scoreText, stoppingRule } from "../solver/index.js";
import { choicesInWords, joined, rollsLeft, sentences } from "../words.js";
import { element, evenColumns, heading, note, tableRow } from "./draw.js";
import { gridOf, lockedGrid } from "./grids.js";

/** @import { Evening } from "../evening/evening.js" */
/** @import { Seat } from "../solver/index.js" */

/** @typedef {ReturnType<typeof solveChart>} Chart */

const SEATS_ACROSS = 5;

/** What the words in the cells mean. */
const KEYS = {
  always: "“any”: always stop.",
  never: "“never”: always re-roll.",
  hopeless: "“lost”: nothing helps.",
  "worst-die": "“all 4”: stop when every die is 4 or better.",
  score: "“score 8”: go by the cargo's score, not its total.",
  varies: "“ask”: no short rule fits, so enter the dice under Play.",
};

/** Solves every seat that the chart shows. It can take long: see `ifSolved`.
 * @param {Evening} evening */
export function solveChart(evening) {
  const phase = phaseOf(evening);
  const round = phase === "turn" ? evening.round : { ...evening.round, turns: [] };
  const { choices, order } = round;
  const before = tallyOf(phase === "new match" ? newMatch(choices) : matchOf(evening));
  const yours = seatIn(round, before);
  const { aim, rules } = yours;
  // Only then does the score to beat settle a move, whoever holds it and whatever the others have.
  const isOnePlace = ["win", "avoid-last", "pot"].includes(aim.goal) && !choices.leaderSetsRolls;
  const hasSeats = !aim.solo && aim.goal !== "total" && (isOnePlace || order.length === 2);
  const noRival = rules.scores.at(aim.lastAtStake ? -1 : 0) ?? 0;
  /** @param {number[]} scores */
  const seatAfter = (scores) => seatIn(round, before, { scores, leaderUsed: null });
  /** By the score to beat, the later seats. Seat 1 holds that score. */
  const later = (hasSeats && rules.hasChoices ? rules.scores : []).map((score) =>
    range(2, order.length).map((seat) => seatAfter([score, ...Array(seat - 2).fill(noRival)])),
  );
  const standings = order.map((player) => amountText(standingOf(before, player)));
  const isForOneRound = gameOf(choices).playsForMatch && !yours.cannot && !aim.solo;
  const moment = `It holds for round ${before.played + 1}, from the standings ${standings.join(", ")}.`;
  return {
    round,
    yours,
    first: later.length ? seatAfter([]) : yours,
    later,
    moment: isForOneRound && moment,
  };
}

/** @param {HTMLElement[][]} contents */
function panels(contents) {
  const boxes = contents.map((parts) => element("div", { class: "panel" }, ...parts));
  return element("div", { class: "panels" }, ...boxes);
}

/** @param {number} rolls */
const leftsOf = (rolls) => range(1, rolls - 1).reverse();

/** @type {(...parts: (string | false | number | null)[]) => HTMLElement} */
const key = (...parts) => element("p", { class: "key" }, sentences(...parts));

/** @param {Chart} chart */
export function chartParts(chart) {
  const { round, yours, later, moment } = chart;
  const title = element(
    "p",
    { class: "on-paper" },
    `Ship, Captain, Crew: ${choicesInWords(round.choices)}`,
  );
  if (!yours.rules.hasChoices) {
    const why = "Set the crew aside as it comes. The cargo that comes with it is your score.";
    return [title, element("h2", {}, "Nothing to decide"), note(why)];
  }
  const aim = sentences(yours.cannot, `This chart plays ${yours.aim.words}.`, moment);
  return [
    title,
    element("p", { class: yours.cannot ? "notice" : "small" }, aim),
    element("div", { class: "turn" }, ...yourTurn(chart)),
    ...(later.length ? [element("div", { class: "seats" }, ...everySeat(chart))] : []),
  ];
}

/** @param {Chart} chart */
function yourTurn({ round: { turns }, yours }) {
  const earlier = turns.length ? `, after ${joined(turns.map(({ score }) => score))}` : "";
  const title = element(
    "h2",
    {},
    yours.aim.solo ? "With a crew" : `Seat ${turns.length + 1}${earlier}`,
  );
  if (yours.rolls === 1) return [title, note("With one roll there is nothing to decide.")];
  const grids = panels(
    leftsOf(yours.rolls).flatMap((left) => {
      const entries = cargoChart(yours, left);
      const rule = element("p", { class: "rule" }, stoppingRule(yours, left).words);
      const locked = lockedGrid(entries);
      return [
        [element("h3", {}, rollsLeft(left)), rule, gridOf(yours.rules, entries)],
        ...(locked ? [[element("h3", {}, `${rollsLeft(left)}, locked`), locked]] : []),
      ];
    }),
  );
  const words = key(
    yours.rules.bonus && "Go by the dice alone: the totals here leave the bonus out.",
    Boolean(grids.querySelector(".pairs")) && "Find your two cargo dice.",
    Boolean(grids.querySelector(".pairs .some")) && "A number is the die to re-roll.",
    Boolean(grids.querySelector(".equal")) &&
      "“=”: stopping and the best re-roll are equally good.",
    yours.rules.locks && yours.rules.cargoSize > 2 && ONCE_LOCKED,
  );
  return [title, words, grids];
}

const ONCE_LOCKED = "Once a die is locked, enter the dice under Play.";

/** @param {Chart} chart */
function everySeat(chart) {
  const { rules } = chart.yours;
  const count = chart.later[0].length;
  const across = evenColumns(count, SEATS_ACROSS);
  const starts = range(0, Math.floor((count - 1) / across)).map((n) => n * across);
  const tables = panels(
    leftsOf(rules.rolls).flatMap((left) =>
      starts.map((start) => [seatTable(chart, left, start, start + across)]),
    ),
  );
  const used = Object.entries(KEYS).filter(([kind]) => tables.querySelector(`[data-kind=${kind}]`));
  const also = Boolean(tables.textContent?.includes(" or ")) && "“or 4+4”: stop on those dice too.";
  const words = key(
    `Stop if your cargo dice total the number shown or ${rules.low ? "less" : "more"}.`,
    rules.bonus && "Leave your bonus out of that total. The score to beat includes its bonus.",
    otherwiseInWords(chart.yours),
    rules.locks && ONCE_LOCKED,
    count > 1 && "If several players have the score to beat, enter the scores under Play.",
  );
  return [
    element("h2", {}, "Every seat"),
    words,
    key(also, ...used.map(([, each]) => each)),
    tables,
  ];
}

/** @param {Seat} seat */
function otherwiseInWords({ rules: { keepSizes, cargoSize } }) {
  if (!keepSizes[0].some(Boolean)) return "Otherwise re-roll.";
  if (!keepSizes[0].includes(0)) return "Otherwise re-roll the worst die.";
  const kept =
    cargoSize === 2 ? "keep the better die if it is" : "keep each die but the worst that is";
  return `Otherwise re-roll them all, but under “keep 4”, ${kept} 4 or better.`;
}

/** The later seats from `start` to before `end`, where seat 2 is number 0.
 * @type {(chart: Chart, left: number, start: number, end: number) => HTMLElement} */
function seatTable({ yours, first, later }, left, start, end) {
  const rows = later.map((row) => row.slice(start, end));
  const columns = rows[0].length;
  /** @type {(seat: Seat, colspan?: number) => HTMLElement} */
  const cell = (seat, colspan = 1) => {
    const { kind, short, alsoNames, keep } = stoppingRule(seat, left);
    if (kind === "varies" || keep === null) {
      return element("td", { "data-kind": "varies", colspan }, "ask");
    }
    const more = [
      ...(alsoNames.length ? [`or ${alsoNames.join(" ")}`] : []),
      ...(keep && seat.rules.keepSizes[0].includes(0) ? [`keep\u00a0${keep}`] : []),
    ].flatMap((words) => [" ", element("small", {}, words)]);
    const isYours = seat.number === yours.number && seat.toBeat === yours.toBeat;
    return element(
      "td",
      { class: isYours ? "yours" : "", "data-kind": kind, colspan },
      short,
      ...more,
    );
  };
  return element(
    "table",
    { class: "seat-rules", style: `--columns: ${columns + 1}` },
    element("caption", {}, rollsLeft(left)),
    ...(start === 0 ? [tableRow(heading("row", "Seat 1"), cell(first, columns))] : []),
    tableRow(
      heading("col", "To beat"),
      ...rows[0].map(({ number }) => heading("col", `Seat ${number + 1}`)),
    ),
    ...rows.map((row) =>
      tableRow(heading("row", scoreText(row[0].toBeat)), ...row.map((seat) => cell(seat))),
    ),
  );
}
