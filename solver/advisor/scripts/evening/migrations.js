// What earlier releases stored. Version 1 (release 1.0.0) kept the choices and one round's scores.
// Version 2 (release 1.1.0) kept actions, as this one does, and all but two of them are unchanged.
// Those two are played here as they were then, when a player was a seat.

import { goalOf, HOUSE, rulesOf } from "../house.js";
import { last, range, same, startingWith } from "../lists.js";
import { withOrder } from "./changes.js";
import { BONUSES, choicesOf, fewestPlayers, GOALS, LONGEST_NAME, openingTable } from "./choices.js";
import { matchOf, newEvening, settled, withMatch, withNewTurn } from "./evening.js";
import { newMatch } from "./match.js";
import { isReplayed } from "./round.js";

/** @import { Action } from "./actions.js" */
/** @import { GoalName } from "../solver/index.js" */
/** @import { Table } from "./choices.js" */
/** @import { Evening } from "./evening.js" */

/** { goal, players, reroll, bonus, starter, firstTo, rounds, names }, any of them missing
 * @typedef {Record<string, any>} OldChoices */

/** @type {(text: string) => { version: number, theme: string, actions: Action[] }} */
export function fromVersion1(text) {
  const old = JSON.parse(text);
  /** @type {Action[]} */
  const scores = (old.scores ?? []).map((/** @type {string} */ score) => ["score", score]);
  const choices = { ...HOUSE.opening, ...old, ...HOUSE.given };
  return { version: 2, theme: old.theme, actions: [["choose", choices], ...scores] };
}

/** Summed cargo was Best average with a length.
 * @type {(old: OldChoices) => Table} */
function tableOf(old) {
  const opening = openingTable();
  /** @type {<T>(offered: T[], value: T, otherwise: T) => T} */
  const oneOf = (offered, value, otherwise) => (offered.includes(value) ? value : otherwise);
  /** @type {(value: any) => number | null} */
  const count = (value) => (Number.isInteger(value) && value > 0 ? value : null);
  const length = { firstTo: count(old.firstTo), rounds: count(old.rounds) };
  const hasLength = Boolean(length.firstTo || length.rounds);
  /** @type {GoalName} */
  let goal = oneOf(GOALS, old.goal, opening.wanted.goal);
  if (goalOf({ goal }).solo) goal = hasLength && !opening.wanted.low ? "total" : "score";
  const players = oneOf(range(1, HOUSE.mostPlayers), old.players, opening.seats.length);
  const starter = goalOf({ goal }).ante ? opening.wanted.starter : old.starter;
  return {
    wanted: {
      ...opening.wanted,
      goal,
      ties: "roll",
      leaderSetsRolls: false,
      finishRound: true,
      reroll: oneOf(Object.keys(HOUSE.rerolls), old.reroll, opening.wanted.reroll),
      bonus: oneOf(BONUSES, old.bonus, opening.wanted.bonus),
      starter: oneOf(Object.keys(HOUSE.starters), starter, opening.wanted.starter),
    },
    lengths: hasLength ? { ...opening.lengths, [goal]: length } : { total: opening.lengths.total },
    names: range(0, HOUSE.mostPlayers - 1).map((n) =>
      String(old.names?.[n] ?? "").slice(0, LONGEST_NAME),
    ),
    seats: range(0, Math.max(players, fewestPlayers({ goal })) - 1),
  };
}

export const startOfVersion2 = () => newEvening(tableOf(HOUSE.opening));

/** @type {(evening: Evening, old: OldChoices) => Evening} */
export const newEveningOfVersion2 = ({ past, notice }, old) => ({
  ...newEvening(tableOf(old)),
  past,
  notice,
});

/** @type {(evening: Evening, old: OldChoices) => Evening} */
export function withChoicesOfVersion2(before, old) {
  const table = tableOf(old);
  const [was, choices] = [before.round.choices, choicesOf(table)];
  const isSameGoal = choices.goal === was.goal;
  const keepsTotals = isSameGoal || (goalOf(was).solo && goalOf(choices).solo);
  const isSameRules = was.reroll === choices.reroll && was.bonus === choices.bonus;
  const isSameGame = keepsTotals && isSameRules && same(table.seats, before.table.seats);

  let evening = isSameGame ? before : withPotGivenUp(before);
  if (keepsTotals) evening = withMatch(evening, { choices });
  else evening = { ...evening, matches: [...evening.matches, newMatch(choices)] };
  const { turn, round } = evening;
  if (!isSameRules && turn.cargo && !turn.asksRollsLeft && rulesOf(was).inHand(turn)) {
    evening = withNewTurn(evening, round);
  }
  const changed = withOrder(evening, table, startingWith(table.seats, round.order[0]));
  const rolledAhead = isSameGame ? round.rolledAhead : [];
  return settled({ ...changed, round: { ...changed.round, rolledAhead } });
}

/** @param {Evening} evening */
function withPotGivenUp(evening) {
  const { rounds } = matchOf(evening);
  if (!rounds.length || !isReplayed(last(rounds))) return evening;
  return withMatch(evening, { rounds: rounds.with(-1, { ...last(rounds), givesUpPot: true }) });
}
