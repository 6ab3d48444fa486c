// Every action. Each takes the evening and its own arguments, and gives the next evening, or null
// if it is not possible now.
//
// Saved evenings hold these names and arguments, so a change to them needs a new SAVE_VERSION.

import { rulesOf } from "../house.js";
import { same } from "../lists.js";
import { scoreText } from "../solver/index.js";
import { scoresInWords, undoable } from "../words.js";
import { tableWith, withHeadStart, withTable } from "./changes.js";
import { choicesOf, nameOf } from "./choices.js";
import {
  matchOf,
  moverOf,
  newEvening,
  phaseOf,
  seatedFrom,
  takenUp,
  withCorrection,
  withNewTurn,
  withPlayer,
  withRollsUsed,
  withTurn,
} from "./evening.js";
import { canResume, carriedPot, newMatch, tallyOf } from "./match.js";
import { newEveningOfVersion2, withChoicesOfVersion2 } from "./migrations.js";
import { newRound } from "./round.js";
import {
  allThrows,
  cargoTurn,
  isUnplayed,
  movesUpTo,
  newTurn,
  waitsFor,
  withDie,
  withoutDie,
  withPick,
  withRollsLeft,
} from "./turn.js";

/** @import { Rules } from "../solver/index.js" */
/** @import { Evening } from "./evening.js" */
/** @import { Turn } from "./turn.js" */

/** @typedef {[name: string, ...more: any[]]} Action */
/** @typedef {(evening: Evening, ...more: any[]) => Evening | null} Step */

export const MOST_PAST_EVENINGS = 10;

/** @type {(step: (rules: Rules, turn: Turn, ...more: any[]) => Turn | null) => Step} */
function inTurn(step) {
  return (evening, ...more) => {
    if (phaseOf(evening) !== "turn") return null;
    const turn = step(rulesOf(evening.round.choices), evening.turn, ...more);
    return turn && !same(turn, evening.turn) ? { ...evening, turn } : null;
  };
}

/** @type {Step} */
function stop(evening) {
  const { turn } = evening;
  const rules = rulesOf(evening.round.choices);
  if (!["move", "end"].includes(waitsFor(rules, turn))) return null;
  const [throws, rolls] = [allThrows(turn), turn.rolls - turn.left];
  const made = waitsFor(rules, turn) === "move" ? movesUpTo(turn, null) : turn.made;
  return withTurn(evening, {
    score: scoreText(rules.score(turn)),
    throws,
    rolls,
    ...(!throws && { made }),
  });
}

/** @type {Step} */
function restartRound(evening) {
  const { table, round, turn } = evening;
  if (!round.turns.length && isUnplayed(turn)) return null;
  const again = newRound(choicesOf(table), seatedFrom(table, round.order));
  return { ...withNewTurn(evening, again), notice: undoable("The round starts again.") };
}

/** The scores of the round under way count in the new match, unless it `dropsRound`.
 * @type {Step} */
function restartMatch(before, dropsRound) {
  const [match, { turns }] = [matchOf(before), before.round];
  if (!match.rounds.length) return null;
  const scores = scoresInWords(before.table, turns);
  const notice = undoable(
    "The standings start again from 0. Evening keeps the last match.",
    turns.length > 0 && `The new one begins ${dropsRound ? "without" : "with"} ${scores}.`,
    carriedPot(tallyOf(match)) > 0 && "The antes in the pot go back.",
  );
  const evening = (dropsRound && restartRound(before)) || before;
  const matches = [...evening.matches, newMatch(match.choices)];
  return { ...evening, matches, admiral: null, notice };
}

/** An unfinished match becomes the last of its game again, and the table plays that game.
 * @type {Step} */
function resumeMatch(evening, m) {
  if (!canResume(evening.matches, m)) return null;
  const { table, round } = evening;
  const match = evening.matches[m];
  const { goal, firstTo, rounds } = match.choices;
  const others = evening.matches.filter((each) => each.rounds.length || each.choices.goal !== goal);
  const matches = [...others.filter((each) => each !== match), match];
  const cleared = { ...(restartRound(evening) ?? evening), matches };
  const seated = withTable(cleared, tableWith(cleared, { goal, firstTo, rounds }));
  const notice = undoable(
    "That match goes on.",
    round.turns.length > 0 && `The round with ${scoresInWords(table, round.turns)} is dropped.`,
  );
  return seated && { ...takenUp(seated), notice };
}

/** An evening in which no round was played is not kept, so it pushes no other out.
 * @type {Step} */
function restartEvening(evening, ended) {
  const { table, round, turn } = evening;
  const matches = evening.matches.filter(({ rounds }) => rounds.length);
  if (!matches.length && !round.turns.length && isUnplayed(turn)) return null;
  const kept = matches.length ? [{ names: table.names, matches, ended }] : [];
  return {
    ...newEvening(table),
    past: [...evening.past, ...kept].slice(-MOST_PAST_EVENINGS),
    notice: undoable("A new evening starts.", kept.length > 0 && "Evening keeps the last one."),
  };
}

/** @type {(evening: Evening, player?: number) => string} */
const whose = (evening, player = moverOf(evening)) => `${nameOf(evening.table.names, player)}'s`;

/** Each action's step, and what Undo calls it, given the evening before it.
 * @type {Record<string, [Step, (before: Evening, ...more: any[]) => string]>} */
const ACTIONS = {
  die: [inTurn(withDie), (before, face) => `${whose(before)} die, a ${face}`],
  "take back": [inTurn(withoutDie), () => "the removal of a die"],
  pick: [inTurn(withPick), () => "the choice of a die to re-roll"],
  cargo: [inTurn((_, turn) => cargoTurn(turn.rolls)), () => "the tap on Cargo"],
  "rolls left": [inTurn(withRollsLeft), () => "the number of rolls left"],
  clear: [inTurn((_, turn) => newTurn(turn.rolls)), () => "the tap on Clear"],
  stop: [stop, (before) => `the end of ${whose(before)} turn`],
  score: [
    (evening, score) => withTurn(evening, { score, throws: null, rolls: null }),
    (before, score) => `${whose(before)} ${score}`,
  ],
  "rolls used": [withRollsUsed, () => "the leader's number of rolls"],
  player: [
    withPlayer,
    (before, player) =>
      `${whose(before, player)} ${phaseOf(before) === "starter" ? "start" : "roll-off"}`,
  ],
  correct: [
    withCorrection,
    (before, _, player) => `the correction of ${whose(before, player)} score`,
  ],
  table: [withTable, () => "a change of the game or the players"],
  "head start": [withHeadStart, (before, player) => `${whose(before, player)} starting total`],
  "new round": [restartRound, () => "the restart of the round"],
  "new match": [restartMatch, () => "the start of a new match"],
  resume: [resumeMatch, () => "the return to an earlier match"],
  "next evening": [restartEvening, () => "the start of a new evening"],
  choose: [withChoicesOfVersion2, () => "a change of the game or the players"],
  "new evening": [
    (evening, old) => newEveningOfVersion2(restartEvening(evening, "") ?? evening, old),
    () => "the start of a new evening",
  ],
};

/** @type {(evening: Evening, action: Action) => Evening | null} */
export function afterAction(evening, [name, ...more]) {
  if (!Object.hasOwn(ACTIONS, name)) return null;
  const [step] = ACTIONS[name];
  return step({ ...evening, notice: "" }, ...more);
}

/** @type {(before: Evening, action: Action) => string} */
export function actionInWords(before, [name, ...more]) {
  const [, words] = ACTIONS[name];
  return words(before, ...more);
}
