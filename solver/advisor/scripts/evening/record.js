// An evening as records that `scc-solve review` reads.

import { BUST, gameOf, goalOf, HOUSE } from "../house.js";
import { last, same, startingWith } from "../lists.js";
import { amountText } from "../solver/index.js";
import { sentences } from "../words.js";
import { nameKey, nameOf, plainName } from "./choices.js";
import { matchNumber } from "./evening.js";
import { carriedPot, countedTurns, isOver, potOf, standingOf, talliesOf } from "./match.js";
import { resultOf } from "./results.js";
import { isReplayed } from "./round.js";

/** @import { Evening } from "./evening.js" */
/** @import { Match, Tally } from "./match.js" */
/** @import { Played, Round } from "./round.js" */

/** @typedef {{ round: Round, before: Tally, match: Match, isFinished: boolean }} Entry */

/** Every round of some matches, with the tally before it.
 * @type {(matches: Match[]) => Entry[]} */
export const entriesOf = (matches) =>
  matches.flatMap((match) =>
    match.rounds.map((round, n) => ({
      round,
      before: talliesOf(match)[n],
      match,
      isFinished: true,
    })),
  );

/** Every round of an evening, with the one under way at the end of its match.
 * @type {(evening: Evening) => Entry[]} */
export function entriesSoFar(evening) {
  const { matches, round } = evening;
  return matches.flatMap((match, n) => {
    const isUnderWay = n === matchNumber(evening) && round.turns.length > 0;
    const present = { round, before: last(talliesOf(match)), match, isFinished: false };
    return [...entriesOf([match]), ...(isUnderWay ? [present] : [])];
  });
}

/** Whether `review` can follow a round. It needs the throws of a leader who sets the rolls.
 * @param {Entry} entry */
export function isReviewed({ round: { choices, turns }, before }) {
  const hasRolls = !choices.leaderSetsRolls || turns[0].throws || turns[0].score === BUST;
  return Boolean(hasRolls) && !isOver(choices, before);
}

/** Each record's file name and text. Its first line is the command that reviews it.
 * @type {(entries: Entry[], names: string[]) => { file: string, text: string }[]} */
export function recordsOf(entries, names) {
  const parts = partsOf(entries);
  const written = recordNames(names);
  return parts.map((part, n) => {
    const file = parts.length > 1 ? `evening-${n + 1}.txt` : "evening.txt";
    const options = sentences(gameOptions(part[0].round), startOptions(part[0]));
    const rounds = part.map((entry, n) => roundText(entry, part[n - 1], written));
    return { file, text: `${[`# scc-solve review ${file} ${options}`, ...rounds].join("\n\n")}\n` };
  });
}

/** The rounds, in runs that one command can review.
 * @param {Entry[]} entries */
function partsOf(entries) {
  /** @type {Entry[][]} */
  const parts = [];
  for (const [n, entry] of entries.entries()) {
    if (!isReviewed(entry)) continue;
    const part = parts.at(-1);
    if (part && last(part) === entries[n - 1] && follows(part, entry)) part.push(entry);
    else parts.push([entry]);
  }
  return parts;
}

/** Whether a round goes on from the last of a part, as the part's command would have it.
 * @type {(part: Entry[], entry: Entry) => boolean} */
function follows(part, { round, match, before }) {
  const previous = last(part);
  const { order, choices } = previous.round;
  if (gameOptions(previous.round) !== gameOptions(round, order.length)) return false;
  if ((order.length === 1) !== (round.order.length === 1)) return false;
  const due = choices.starter === "fixed" ? order : [...order.slice(1), order[0]];
  const goesOn = match === previous.match && same(round.order, due);
  if (isReviewedAsMatch(round)) return goesOn;
  if (!isReplayed(previous.round)) return !carriedPot(part[0].before);
  const hasNewPeople = !same(startingWith(round.order, order[0]), order);
  return goalOf(choices).ante ? carriedPot(before) > 0 && (goesOn || hasNewPeople) : goesOn;
}

/** Summed cargo is reviewed for the match, and any other round for its own goal, as it was advised.
 * @type {(round: Round, players?: number) => string} */
const gameOptions = ({ choices, order }, players = order.length) =>
  gameOf(choices, players).options;

/** @param {Round} round */
const isReviewedAsMatch = ({ choices, order }) => gameOf(choices, order.length).playsForTotal;

/** What a record that begins in the middle of a race or a pot starts from.
 * @param {Entry} entry */
function startOptions({ round, before }) {
  if (carriedPot(before)) return `--pot ${potOf(round, before)}`;
  if (!isReviewedAsMatch(round)) return "";
  const standings = round.order.map((player) => standingOf(before, player));
  return sentences(
    standings.some(Boolean) && `--standings ${standings.map(amountText)}`,
    round.choices.rounds && before.played > 0 && `--played ${before.played}`,
  );
}

/** @type {(entry: Entry, previous: Entry | undefined, names: string[]) => string} */
function roundText({ round, before, isFinished }, previous, names) {
  const { choices, order, rolledAhead } = round;
  const isSameTable = previous && same(startingWith(previous.round.order, order[0]), order);
  const players = `players: ${order.map((player) => names[player]).join(", ")}`;
  const winners = goalOf(choices).lastAtStake ? [] : rolledAhead;
  return [
    ...(isSameTable || isReviewedAsMatch(round) ? [] : [players]),
    ...countedTurns(round, before).map((turn) => `${names[turn.player]}: ${turnText(turn)}`),
    ...winners.map((player) => `winner: ${names[player]}`),
    ...(isFinished ? [`# ${resultOf(round, before, names)}`] : []),
  ].join("\n");
}

/** @param {Played} turn */
function turnText({ score, throws }) {
  if (!throws) return score;
  const texts = throws.map(({ kept, dice }) => {
    const hasBrackets = kept.length || dice.length === 1; // a lone die could be read as the score
    return (hasBrackets ? `[${kept.join(HOUSE.betweenDice)}]` : "") + dice.join(HOUSE.betweenDice);
  });
  return texts.join(" ");
}

/** Names without the record's own signs. If any two could be mixed up, all of them get a number.
 * @param {string[]} given */
function recordNames(given) {
  const names = given.map((_, player) => plainName(nameOf(given, player)));
  const every = ["", "winner", "starter", "players", ...names].map(nameKey);
  const areDistinct = new Set(every).size === every.length;
  return areDistinct ? names : names.map((name, player) => `${name} (${player + 1})`.trim());
}
