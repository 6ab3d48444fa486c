// The strategy card: for the seat to move, and then for every seat.

import { matchOf, phaseOf, seatIn } from "../evening/evening.js";
import { newMatch, potOf, standingOf, tallyOf } from "../evening/match.js";
import { gameOf } from "../house.js";
import { range, same } from "../lists.js";
import { amountOf, amountText, cargoChart, scoreText, stoppingRule } from "../solver/index.js";
import { rollsLeft, sentences } from "../words.js";
import { chartOf, lockedCharts } from "./charts.js";
import { element, evenColumns, heading, note, tableRow } from "./draw.js";

/** @import { Evening } from "../evening/evening.js" */
/** @import { Choices, Seat } from "../solver/index.js" */

/**
 * @typedef {object} Card
 * @property {Choices} choices
 * @property {Seat} yours
 * @property {number[]} scores those before your seat
 * @property {number[]} standings
 * @property {{ scores: number[], seat: Seat }[][]} rows seat 1, and then for each score the later seats
 */

/** What the short rules in the cells mean. */
const KEYS = {
  always: "“any”: always stop.",
  never: "“never”: always re-roll.",
  wins: "“wins”: any cargo wins.",
  safe: "“safe”: any cargo is safe.",
  hopeless: "“none”: nothing helps.",
  equal: "“=”: all moves are equal.",
  needs: "“only 12”: stop on that score or better; nothing else helps.",
  "worst-die": "“die 4”: stop when every die is 4 or better.",
  score: "“score 8”: go by the cargo's score, not its total.",
  varies: "“varies”: no such rule fits; enter the scores to see each cargo.",
};

/** Solves every seat that the card shows. It can take long: see `ifSolved`.
 * @type {(evening: Evening) => Card} */
export function solveCard(evening) {
  const phase = phaseOf(evening);
  const round = phase === "turn" ? evening.round : { ...evening.round, turns: [] };
  const { choices, order, turns } = round;
  const before = tallyOf(phase === "new match" ? newMatch(choices) : matchOf(evening));
  const yours = seatIn(round, before);
  const card = {
    choices,
    yours,
    scores: turns.map(({ score }) => amountOf(score)),
    standings: order.map((player) => standingOf(before, player)),
    rows: [],
  };
  if (yours.aim.solo || yours.aim.goal === "total" || !yours.rules.hasChoices) return card;

  // Seat 1 holds the score at stake, and nobody else who has played is a rival for the place.
  const game = gameOf(choices, order.length);
  const noRival = game.rules.scores.at(yours.aim.lastAtStake ? -1 : 0) ?? 0;
  /** @param {number[]} scores */
  const cell = (scores) => ({ scores, seat: game.seat({ scores, pot: potOf(round, before) }) });
  const later = game.rules.scores.map((score) =>
    range(2, order.length).map((seat) => cell([score, ...Array(seat - 2).fill(noRival)])),
  );
  return { ...card, rows: [[cell([])], ...later] };
}

/** @type {(kind: string, contents: HTMLElement[][]) => HTMLElement} */
function panels(kind, contents) {
  const boxes = contents.map((parts) => element("div", { class: "panel" }, ...parts));
  return element("div", { class: `panels ${kind}` }, ...boxes);
}

/** @param {number} rolls */
const leftsOf = (rolls) => range(1, rolls - 1).reverse();

/** @type {(card: Card, seatsAcross: number) => HTMLElement[]} */
export function cardParts(card, seatsAcross) {
  const { yours, rows } = card;
  if (!yours.rules.hasChoices) {
    const why = "Set the crew aside as it comes. The cargo that comes with it is your score.";
    return [element("h2", {}, "Nothing to decide"), note(why)];
  }
  const aim = `Advice plays ${yours.aim.words}.`;
  const why = yours.cannot;
  return [
    why ? element("p", { class: "notice" }, `No card for this game. ${why} ${aim}`) : note(aim),
    ...yourTurn(card),
    ...(rows.length ? everySeat(card, seatsAcross) : []),
  ];
}

/** @param {Card} card */
function yourTurn({ yours, scores, standings }) {
  const earlier = scores.length ? `, after ${scores.map(scoreText).join(", ")}` : "";
  const title = element(
    "h2",
    {},
    yours.aim.solo ? "With a crew" : `Seat ${scores.length + 1}${earlier}`,
  );
  if (yours.rolls === 1) return [title, note("With one roll there is nothing to decide.")];
  const contents = leftsOf(yours.rolls).flatMap((left) => {
    const entries = cargoChart(yours, left);
    const rule = element("p", { class: "rule" }, stoppingRule(yours, left).words);
    return [
      [element("h3", {}, rollsLeft(left)), rule, chartOf(yours.rules, entries)],
      ...lockedCharts(entries).map((chart) => [
        element("h3", {}, `${rollsLeft(left)}, locked`),
        chart,
      ]),
    ];
  });
  const charts = panels("turn", contents);
  const key = sentences(
    charts.querySelector(".pairs") && "Find your two cargo dice.",
    charts.querySelector(".pairs .some") && "A number is the die to re-roll.",
    charts.querySelector(".equal") && "“=”: stopping and the best re-roll are equally good.",
    yours.aim.goal === "total" &&
      !yours.aim.solo &&
      `This is for a round that began with the totals ${standings.map(amountText).join(", ")}.`,
  );
  return [title, charts, note(key)];
}

/** @type {(card: Card, seatsAcross: number) => HTMLElement[]} */
function everySeat(card, seatsAcross) {
  const { yours, choices, rows } = card;
  const later = rows[1].length;
  const across = evenColumns(later, seatsAcross);
  const starts = range(0, Math.floor((later - 1) / across)).map((n) => n * across);
  const tables = leftsOf(choices.rolls).flatMap((left) =>
    starts.map((start) => [seatTable(card, left, start, start + across)]),
  );
  const seats = panels("seats", tables);
  const used = Object.entries(KEYS).filter(([kind]) => seats.querySelector(`[data-kind=${kind}]`));
  const key = sentences(
    `Stop on the total shown or ${choices.low ? "less" : "more"}.`,
    ...used.map(([, words]) => words),
    yours.rules.locks && "No die is locked here.",
    choices.leaderSetsRolls && "The leader is taken to have used every roll.",
    later > 1 &&
      (choices.prizes.length > 1
        ? "The other earlier players are taken to be bust. If not, enter the scores instead."
        : "If players are level on that score, enter the scores instead."),
  );
  return [element("h2", {}, "Every seat: when to stop"), seats, note(key), ...footnotes(seats)];
}

/** Explains the dice that stop beside a rule, and gives each set of them a letter for the paper.
 * @param {HTMLElement} seats */
function footnotes(seats) {
  /** @type {Map<string | null, string>} */
  const letters = new Map();
  for (const { textContent: dice, parentElement: cell } of seats.querySelectorAll("small")) {
    const letter = String.fromCharCode(97 + (letters.size % 26)).repeat(letters.size / 26 + 1);
    if (!letters.has(dice)) letters.set(dice, letter);
    cell?.setAttribute("data-footnote", letters.get(dice) ?? "");
  }
  if (!letters.size) return [];
  const list = [...letters].map(([dice, letter]) => `${letter}: ${dice}`).join(" · ");
  return [
    element("p", { class: "small screen-only" }, "Stop with the dice in small type too."),
    element("p", { class: "small footnotes" }, `With a letter, stop on these dice too. ${list}`),
  ];
}

/** The later seats from `start` to before `end`, where seat 2 is number 0.
 * @type {(card: Card, left: number, start: number, end: number) => HTMLElement} */
function seatTable(card, left, start, end) {
  const [[first], ...rows] = card.rows;
  const shown = rows.map((row) => row.slice(start, end));
  const columns = shown[0].length;
  /** @type {(cell: Card["rows"][0][0], colspan?: number) => HTMLElement} */
  const ruleCell = ({ scores, seat }, colspan = 1) => {
    const { kind, short, also, allEqual } = stoppingRule(seat, left);
    const names = also.map((cargo) => seat.rules.cargoName(cargo));
    const more = also.length ? [" ", element("small", {}, names.join(" "))] : [];
    const isYours =
      scores.length === card.scores.length && same(seat.endValues, card.yours.endValues);
    const look = sentences(
      allEqual && "equal",
      isYours && seat.toBeat === card.yours.toBeat && "yours",
    );
    return element("td", { class: look, "data-kind": kind, colspan }, short, ...more);
  };
  return element(
    "table",
    { class: "seat-rules", style: `--columns: ${columns + 1}` },
    element("caption", {}, rollsLeft(left)),
    ...(start === 0 ? [tableRow(heading("row", "Seat 1"), ruleCell(first, columns))] : []),
    tableRow(
      heading("col", `${card.yours.aim.lastAtStake ? "Worst" : "Best"} so far`),
      ...shown[0].map(({ scores }) => heading("col", `Seat ${scores.length + 1}`)),
    ),
    ...shown.map((row) =>
      tableRow(heading("row", scoreText(row[0].scores[0])), ...row.map((cell) => ruleCell(cell))),
    ),
  );
}
