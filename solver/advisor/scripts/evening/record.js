// An evening as records that `scc-solve review` reads.

import { BUST, gameOf, goalOf, HOUSE, scoresUnder } from "../house.js";
import { ascending, last, same, startingWith } from "../lists.js";
import { amountText } from "../solver/index.js";
import { sentences } from "../words.js";
import { nameKey, nameOf, plainName } from "./choices.js";
import { matchNumber } from "./evening.js";
import { carriedPot, countedTurns, isOver, potOf, standingOf, talliesOf } from "./match.js";
import { resultOf } from "./results.js";
import { isReplayed, starterAfter } from "./round.js";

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
    const options = sentences(reviewedGame(part[0]).options, startOptions(part[0]));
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
function follows(part, entry) {
  const [previous, { round, match, before }] = [last(part), entry];
  const { order, choices } = previous.round;
  const game = reviewedGame(previous);
  if (game.options !== reviewedGame(entry, order.length).options) return false;
  if ((order.length === 1) !== (round.order.length === 1)) return false;
  const hasNewPeople = !same(startingWith(round.order, order[0]), order);
  const { first, isWinner } = starterAfter(previous.round, choices.starter, order);
  const isDue = round.order[0] === first || (isWinner && game.starter.winner_chooses);
  const goesOn = match === previous.match && !hasNewPeople && isDue;
  if (game.playsForMatch) return goesOn;
  if (!isReplayed(previous.round)) return !carriedPot(part[0].before);
  return goalOf(choices).ante ? carriedPot(before) > 0 && (goesOn || hasNewPeople) : goesOn;
}

/** A round is reviewed for its match, as it was advised. But `review` takes only standings that a
 * match for places can reach, so after a change of people or prizes it may go round by round.
 * @param {Entry} entry */
function reviewedGame({ round, match }, players = round.order.length) {
  const { choices } = round;
  /** @param {Round} each */
  const terms = ({ order, choices }) => [ascending(order), choices.prizes, choices.ties];
  const number = match.rounds.indexOf(round);
  const earlier = number < 0 ? match.rounds : match.rounds.slice(0, number);
  const starts = Object.values(match.headStarts);
  const isUnchanged =
    !starts.some(Boolean) && earlier.every((each) => same(terms(each), terms(round)));
  const isRaceOfWins = choices.goal === "win" && !choices.rounds;
  const isWhole = [...choices.prizes, ...starts].every(Number.isInteger);
  const isMatch = choices.goal === "total" || (isWhole && (isUnchanged || isRaceOfWins));
  return gameOf(isMatch ? choices : { ...choices, firstTo: null, rounds: null }, players);
}

/** What a record that begins in the middle of a match or a pot starts from.
 * @param {Entry} entry */
function startOptions(entry) {
  const { round, before } = entry;
  if (carriedPot(before)) return `--pot ${potOf(round, before)}`;
  if (!reviewedGame(entry).playsForMatch) return "";
  const standings = round.order.map((player) => standingOf(before, player));
  return sentences(
    standings.some(Boolean) && `--standings ${standings.map(amountText)}`,
    round.choices.rounds && before.played > 0 && `--played ${before.played}`,
  );
}

/** @type {(entry: Entry, previous: Entry | undefined, names: string[]) => string} */
function roundText(entry, previous, names) {
  const { round, before, isFinished } = entry;
  const { choices, order, rolledAhead } = round;
  const isSameTable = previous && same(startingWith(previous.round.order, order[0]), order);
  const players = `players: ${order.map((player) => names[player]).join(", ")}`;
  const rolledOff = goalOf(choices).lastAtStake ? "loser" : "winner";
  return [
    ...(isSameTable ? [] : [players]),
    ...countedTurns(round, before).map(
      (turn) => `${names[turn.player]}: ${turnText(turn, scoresUnder(choices))}`,
    ),
    ...rolledAhead.map((player) => `${rolledOff}: ${names[player]}`),
    ...(isFinished ? [`# ${resultOf(round, before, names)}`] : []),
  ].join("\n");
}

/** @type {(turn: Played, scores: string[]) => string} */
function turnText({ score, throws }, scores) {
  if (!throws) return score;
  // Dice that could be read as the score get brackets, even if those are empty.
  const texts = throws.map(({ kept, dice }) => {
    const hasBrackets = kept.length || dice.length === 1 || scores.includes(dice.join(""));
    return (hasBrackets ? `[${kept.join(HOUSE.betweenDice)}]` : "") + dice.join(HOUSE.betweenDice);
  });
  return texts.join(" ");
}

/** Names without the record's own signs. If any two could be mixed up, all of them get a number.
 * @param {string[]} given */
function recordNames(given) {
  const names = given.map((_, player) => plainName(nameOf(given, player)));
  const every = ["", "winner", "loser", "starter", "players", ...names].map(nameKey);
  const areDistinct = new Set(every).size === every.length;
  return areDistinct ? names : names.map((name, player) => `${name} (${player + 1})`.trim());
}
