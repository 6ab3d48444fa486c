// A change of choices or of people in the middle of an evening. The past stays as it was. The round
// under way keeps all that still makes sense, and a notice says what does not.

import { goalOf, HOUSE, haveSameTurn, rulesOf, scoresUnder } from "../house.js";
import { same, startingWith, without } from "../lists.js";
import { gameName, namesOf, scoresInWords, sentences, undoable } from "../words.js";
import { choicesOf, fewestPlayers, isPossible } from "./choices.js";
import { matchOf, moverOf, seatedFrom, settled, withMatch, withNewTurn } from "./evening.js";
import { newMatch, winnersOf } from "./match.js";
import { newRound, rollsIn } from "./round.js";
import { isUnplayed, underRules } from "./turn.js";

/** @import { Choices } from "../solver/index.js" */
/** @import { Table } from "./choices.js" */
/** @import { Evening } from "./evening.js" */
/** @import { Round } from "./round.js" */

/** @type {(evening: Evening, table: Table) => Evening | null} */
export function withTable(evening, table) {
  if (!isPossible(table)) return null;
  const choices = choicesOf(table);
  const changed = withOrder(evening, table, orderAt(evening, table, choices));
  const waiting = without(table.seats, [...changed.round.order, ...evening.table.seats]);
  const hasAntes = goalOf(choices).ante && changed.round.turns.length > 0;
  const gone = hasAntes ? without(evening.round.order, changed.round.order) : [];
  const isMoved = choices.goal !== evening.round.choices.goal && changed.round.turns.length > 0;
  const notice = sentences(
    changed.notice,
    isMoved &&
      `This round now counts in ${gameName(choices)}, with ${scoresInWords(table, changed.round.turns)}.`,
    isMoved && "To start it afresh, tap Restart the round, under Evening.",
    gone.length > 0 && `${namesOf(table.names, gone)} will pay no ante for this round.`,
    waiting.length > 0 && `${namesOf(table.names, waiting)} will play from the next round.`,
  );
  return settled({ ...changed, notice });
}

/** The table under the rules of a link or of another page. Their number of players counts only
 * until somebody has played, so that nobody loses a seat.
 * @type {(evening: Evening, rules: Partial<Choices>) => Table} */
export function tableWith({ table, matches, round }, rules) {
  const { players, firstTo, rounds, ...changes } = rules;
  const wanted = { ...table.wanted, ...changes };
  const hasLength = ["goal", "firstTo", "rounds"].some((name) => name in rules);
  const own = { ...HOUSE.opening, ...rules }; // a page gives only the choices that it changes
  const length = { firstTo: own.firstTo, rounds: own.rounds };
  const hasBegun = round.turns.length || matches.some((match) => match.rounds.length);
  const count = Math.max((!hasBegun && players) || table.seats.length, fewestPlayers(wanted));
  const [names, seats] = [[...table.names], table.seats.slice(0, count)];
  while (seats.length < count) seats.push(names.push("") - 1);
  return {
    wanted,
    lengths: { ...table.lengths, ...(hasLength && { [own.goal]: length }) },
    names,
    seats,
  };
}

/** The evening at another table, where the round under way has these players.
 * @type {(evening: Evening, table: Table, order: number[]) => Evening} */
export function withOrder(evening, table, order) {
  const choices = choicesOf(table);
  const round = playedSoFar(evening.round, choices, order);
  const isAdmiralThere = table.seats.some((player) => player === evening.admiral);
  const admiral =
    HOUSE.starters[choices.starter].winner_chooses && isAdmiralThere ? evening.admiral : null;
  const changed = withGame(withNewTurn({ ...evening, table, admiral }, round), choices);
  if (moverOf(changed) === moverOf(evening)) {
    const rolls = rollsIn(round) ?? choices.rolls;
    const isSame = haveSameTurn(choices, evening.round.choices) && rolls === evening.turn.rolls;
    changed.turn = isSame ? evening.turn : underRules(rulesOf(choices), evening.turn, rolls);
  }
  return { ...changed, notice: undoable(...losses(evening, changed)) };
}

/** Each game goes on with its own match, but one that is over is not opened again.
 * @type {(evening: Evening, choices: Choices) => Evening} */
function withGame(evening, choices) {
  const match = matchOf(evening);
  const goesOn = match && (!winnersOf(match) || winnersOf({ ...match, choices }));
  if (goesOn) return withMatch(evening, { choices });
  const admiral = match ? null : evening.admiral;
  return { ...evening, admiral, matches: [...evening.matches, newMatch(choices)] };
}

/** Once a round has a score, it only loses those who leave before their turn. Newcomers and a
 * change of seats wait for the next round, unless too few would be left to play this one.
 * @type {(evening: Evening, table: Table, choices: Choices) => number[]} */
function orderAt(evening, table, choices) {
  const { order, turns } = evening.round;
  if (!turns.length) {
    const hasBegun = !isUnplayed(evening.turn) || evening.matches.some((m) => m.rounds.length);
    return hasBegun ? seatedFrom(table, order) : table.seats;
  }
  const staying = order.filter(
    (player, seat) => seat < turns.length || table.seats.includes(player),
  );
  if (staying.length > 1 || goalOf(choices).solo) return staying;
  return [...staying, ...without(startingWith(table.seats, staying[0]), staying)];
}

/** The turns of a round, as far as they can have been played under other choices.
 * @type {(round: Round, choices: Choices, order: number[]) => Round} */
function playedSoFar(before, choices, order) {
  const sameRules =
    haveSameTurn(choices, before.choices) &&
    choices.leaderSetsRolls === before.choices.leaderSetsRolls;
  const round = newRound(choices, order);
  for (const [seat, turn] of before.turns.entries()) {
    if (turn.player !== order[seat] || !scoresUnder(choices).includes(turn.score)) break;
    round.turns.push(sameRules ? turn : { ...turn, throws: null, made: [] });
  }
  const isSameContest = same([choices, order], [before.choices, before.order]);
  return isSameContest ? before : round;
}

/** @type {(before: Evening, now: Evening) => (string | false)[]} */
function losses(before, now) {
  const lost = before.round.turns.slice(now.round.turns.length);
  const [was, is] = [matchOf({ ...before, round: now.round }), matchOf(now)];
  const isNext = Boolean(was) && now.matches.length > before.matches.length;
  return [
    isNext && "The match was over, so that length begins another.",
    Boolean(was && !winnersOf(was) && winnersOf(is)) && "That length ends the match.",
    lost.length > 0 && `These choices remove ${scoresInWords(now.table, lost)}.`,
    isUnplayed(now.turn) && !isUnplayed(before.turn) && "The dice of this turn are cleared.",
  ];
}

/** Whether a player has a turn in some rounds.
 * @type {(rounds: Round[], player: number) => boolean} */
export const playsIn = (rounds, player) =>
  rounds.some(({ turns }) => turns.some((turn) => turn.player === player));

/** The total on which somebody starts in the match under way.
 * @type {(evening: Evening, player: number, amount: number) => Evening | null} */
export function withHeadStart(evening, player, amount) {
  const { headStarts, rounds } = matchOf(evening);
  if (!Number.isFinite(amount) || playsIn(rounds, player)) return null;
  return settled(withMatch(evening, { headStarts: { ...headStarts, [player]: amount } }));
}
