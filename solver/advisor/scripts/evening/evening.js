// An evening is people and what they did. This is how it moves from turn to turn.

import { gameOf, HOUSE, scoresUnder } from "../house.js";
import { rotated, same, startingWith } from "../lists.js";
import { amountOf, exceeds } from "../solver/index.js";
import { choicesOf } from "./choices.js";
import {
  canResume,
  isOver,
  newMatch,
  potOf,
  standingOf,
  talliesOf,
  tallyOf,
  winnersOf,
  winningTurn,
} from "./match.js";
import { corrected, newRound, nextRollOff, rollsIn, starterAfter } from "./round.js";
import { newTurn } from "./turn.js";

/** @import { Table } from "./choices.js" */
/** @import { Moment, Seat } from "../solver/index.js" */
/** @import { Match, Tally } from "./match.js" */
/** @import { Played, Round } from "./round.js" */
/** @import { Turn } from "./turn.js" */

/**
 * @typedef {object} PastEvening
 * @property {string[]} names
 * @property {Match[]} matches
 * @property {string} ended the day, or "" if that is not known
 *
 * @typedef {object} Evening
 * @property {Table} table the choices and the people
 * @property {Match[]} matches each game goes on with the last of its own
 * @property {Round} round the one under way. It joins its match when everybody has played.
 * @property {Turn} turn
 * @property {number | null} admiral the player who has to choose the next starter
 * @property {PastEvening[]} past
 * @property {string} notice what the last action did beside the obvious, in words
 *
 * @typedef {[match: number, round: number]} Place where a round is among the `matches`
 */

/** @type {(table: Table) => Evening} */
export function newEvening(table) {
  const choices = choicesOf(table);
  return {
    table,
    matches: [newMatch(choices)],
    round: newRound(choices, table.seats),
    turn: newTurn(choices.rolls),
    admiral: null,
    past: [],
    notice: "",
  };
}

/** @param {Evening} evening */
export const matchNumber = ({ matches, round }) =>
  matches.findLastIndex((match) => match.choices.goal === round.choices.goal);

/** @param {Evening} evening */
export const matchOf = (evening) => evening.matches[matchNumber(evening)];

/** @type {(evening: Evening, changes: Partial<Match>, number?: number) => Evening} */
export function withMatch(evening, changes, number = matchNumber(evening)) {
  const matches = evening.matches.with(number, { ...evening.matches[number], ...changes });
  return { ...evening, matches };
}

/** @param {Evening} evening */
export const moverOf = ({ round }) => round.order[round.turns.length];

/** @type {(evening: Evening, place: Place | null) => Round | undefined} */
export const roundAt = (evening, place) =>
  place ? evening.matches[place[0]]?.rounds[place[1]] : evening.round;

/** The roll-off that is due: in an earlier round that a correction left level, or in this one.
 * @type {(evening: Evening) => { place: Place | null, round: Round, players: number[] } | null} */
export function rollOffOf(evening) {
  const { matches, round } = evening;
  for (const [m, match] of matches.entries()) {
    const tallies = talliesOf(match);
    for (const [r, earlier] of match.rounds.entries()) {
      const players = tallies[r + 1] === tallies[r] && nextRollOff(earlier);
      if (players) return { place: [m, r], round: earlier, players };
    }
  }
  const players = nextRollOff(round);
  return players && { place: null, round, players };
}

/** What the table waits for.
 * @type {(evening: Evening) => "roll-off" | "new match" | "starter" | "rolls used" | "turn"} */
export function phaseOf(evening) {
  const rollOff = rollOffOf(evening);
  if (rollOff?.place) return "roll-off";
  if (winnersOf(matchOf(evening))) return "new match";
  if (rollOff) return "roll-off";
  if (evening.admiral !== null) return "starter";
  return rollsIn(evening.round) ? "turn" : "rolls used";
}

/** The players among whom a roll-off or the Admiral decides.
 * @param {Evening} evening */
export function candidatesOf(evening) {
  const phase = phaseOf(evening);
  if (phase === "starter") return evening.table.seats;
  return (phase === "roll-off" && rollOffOf(evening)?.players) || [];
}

/** @type {(evening: Evening, round: Round) => Evening} */
export const withNewTurn = (evening, round) => ({
  ...evening,
  round,
  turn: newTurn(rollsIn(round) ?? round.choices.rolls),
});

/** @type {(evening: Evening, turn: Omit<Played, "player">) => Evening | null} */
export function withTurn(evening, turn) {
  const { round } = evening;
  if (phaseOf(evening) !== "turn" || !scoresUnder(round.choices).includes(turn.score)) {
    return null;
  }
  const turns = [...round.turns, { player: moverOf(evening), ...turn }];
  return settled(withNewTurn(evening, { ...round, turns }));
}

/** @type {(evening: Evening, rolls: number) => Evening | null} */
export function withRollsUsed(evening, rolls) {
  const { round } = evening;
  const isPossible = Number.isInteger(rolls) && rolls >= 1 && rolls <= round.choices.rolls;
  if (phaseOf(evening) !== "rolls used" || !isPossible) return null;
  const turns = round.turns.with(0, { ...round.turns[0], rolls });
  return withNewTurn(evening, { ...round, turns });
}

/** The answer to "who won the roll-off?" or "who starts?".
 * @type {(evening: Evening, player: number) => Evening | null} */
export function withPlayer(evening, player) {
  if (!candidatesOf(evening).includes(player)) return null;
  const rollOff = rollOffOf(evening);
  if (!rollOff) {
    const order = startingWith(evening.table.seats, player);
    return { ...evening, round: { ...evening.round, order }, admiral: null };
  }
  const { place, round } = rollOff;
  return withRound(evening, place, { ...round, rolledAhead: [...round.rolledAhead, player] });
}

/** @type {(evening: Evening, place: Place | null, player: number, score: string) => Evening | null} */
export function withCorrection(evening, place, player, score) {
  const round = roundAt(evening, place);
  const turn = round?.turns.find((each) => each.player === player);
  if (!round || !turn || turn.score === score) return null;
  if (!scoresUnder(round.choices).includes(score)) return null;
  const changed = corrected(round, player, score);
  const next = withRound(evening, place, changed);
  if (place || rollsIn(changed) === rollsIn(round)) return next;
  return withNewTurn(next, next.round);
}

/** Puts a changed round in its place. If it has only just ended, and would now end otherwise, it
 * is taken up again.
 * @type {(evening: Evening, place: Place | null, round: Round) => Evening} */
function withRound(evening, place, round) {
  if (!place) return settled({ ...evening, round });
  const [m, r] = place;
  const { rounds } = evening.matches[m];
  const isLatest = m === matchNumber(evening) && r === rounds.length - 1;
  const changed = withMatch(evening, { rounds: rounds.with(r, round) }, m);
  const wasOver = winnersOf(evening.matches[m]) || nextRollOff(rounds[r]);
  if (wasOver && !nextRollOff(round) && canResume(changed.matches, m)) {
    return { ...changed, notice: "That match is not over now. To play on, tap its “Resume”." };
  }
  if (!isLatest || evening.round.turns.length) return changed;
  const isCutShort = round.turns.length < round.order.length && !winnersOf(matchOf(changed));
  if (isCutShort) return takenUp(changed);
  if (nextRollOff(round)) return changed;
  const start = nextStart(evening, round);
  const isSame = !nextRollOff(rounds[r]) && same(start, nextStart(evening, rounds[r]));
  return isSame ? changed : withNewTurn({ ...changed, admiral: start.admiral }, start.round);
}

/** The evening at the next turn of its game's match, whatever round was under way.
 * @type {(evening: Evening) => Evening} */
export function takenUp(evening) {
  const { rounds } = matchOf(evening);
  const round = rounds[rounds.length - 1];
  if (round.turns.length < round.order.length) {
    return withNewTurn(withMatch(evening, { rounds: rounds.slice(0, -1) }), round);
  }
  const start = nextStart(evening, round);
  return withNewTurn({ ...evening, admiral: start.admiral }, start.round);
}

/** Ends the round under way, once everybody has played and no roll-off is left.
 * @type {(evening: Evening) => Evening} */
export function settled(evening) {
  const { round } = evening;
  const match = matchOf(evening);
  const isPlayed = round.turns.length >= round.order.length || winningTurn(round, tallyOf(match));
  if (!isPlayed || nextRollOff(round)) return evening;
  const ended = withMatch(evening, { rounds: [...match.rounds, round] });
  const start = nextStart(evening, round);
  return withNewTurn({ ...ended, admiral: start.admiral }, start.round);
}

/** The round after one that is over, and the Admiral if it is for the winner to say who starts.
 * @type {(evening: Evening, over: Round) => { round: Round, admiral: number | null }} */
function nextStart({ table }, over) {
  const choices = choicesOf(table);
  const { first, isWinner } = starterAfter(over, choices.starter, table.seats);
  const { shift, winner_chooses } = HOUSE.starters[choices.starter];
  // If that player has left, the start moves on the same way.
  const way = shift < 0 ? over.order.toReversed() : over.order;
  const order = seatedFrom(table, startingWith(way, first));
  return { round: newRound(choices, order), admiral: winner_chooses && isWinner ? first : null };
}

/** The table's order, from the first of the `wanted` starters who is still there.
 * @type {(table: Table, wanted: number[]) => number[]} */
export const seatedFrom = ({ seats }, wanted) =>
  startingWith(seats, wanted.find((player) => seats.includes(player)) ?? seats[0]);

/** The last round that counts in this game's match, and how the match stood before it.
 * @param {Evening} evening */
export function lastRoundOf(evening) {
  const match = matchOf(evening);
  const tallies = talliesOf(match);
  const number = match.rounds.findLastIndex(({ choices }, n) => !isOver(choices, tallies[n]));
  return number < 0 ? null : { round: match.rounds[number], before: tallies[number], number };
}

/** The solver's seat for the next turn of a round, or for that moment with some `changes`. It can
 * take long: see `ifSolved`.
 * @type {(round: Round, before: Tally, changes?: Partial<Moment>) => Seat} */
export function seatIn(round, before, changes) {
  const { choices, order, turns } = round;
  return gameOf(choices, order.length).seat({
    scores: turns.map(({ score }) => amountOf(score)),
    leaderUsed: rollsIn(round),
    pot: potOf(round, before),
    standings: order.map((player) => standingOf(before, player)),
    played: before.played,
    ...changes,
  });
}

/** @typedef {(player: number) => string} StyleOf */

/** @typedef {{ seat?: Seat, starters?: { player: number, seat: Seat, value: number }[] }} Solved */

/** What the advice needs: the seat to move, or an Admiral's choices. It can take long too.
 * @type {(evening: Evening, styleOf?: StyleOf) => Solved} */
export function solve(evening, styleOf = () => "best") {
  const phase = phaseOf(evening);
  if (phase === "starter") return { starters: startersFor(evening, styleOf) };
  return phase === "turn" ? { seat: seatToMove(evening, styleOf) } : {};
}

/** @type {(evening: Evening, styleOf: StyleOf) => Seat} */
const seatToMove = (evening, styleOf) =>
  seatIn(evening.round, tallyOf(matchOf(evening)), { styles: evening.round.order.map(styleOf) });

/** What each starter is worth to the Admiral, best first, and equal ones from the next player on.
 * @type {(evening: Evening, styleOf: StyleOf) => Solved["starters"]} */
function startersFor(evening, styleOf) {
  const { table, round, admiral } = evening;
  const starters = rotated(startingWith(table.seats, admiral ?? 0), 1).map((player) => {
    const order = startingWith(table.seats, player);
    const seat = seatToMove({ ...evening, round: newRound(round.choices, order) }, styleOf);
    return { player, seat, value: seat.values()[seat.aim.solo ? 0 : order.indexOf(admiral ?? 0)] };
  });
  /** @type {(a: {value: number}, b: {value: number}) => number} */
  const lead = (a, b) => Number(exceeds(a.value, b.value, false));
  return starters.sort((a, b) => lead(b, a) - lead(a, b));
}
