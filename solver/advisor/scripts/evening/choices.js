// A table: its people, and what they have chosen to play.

import { gameOf, goalOf, HOUSE } from "../house.js";
import { range } from "../lists.js";

/** @import { Choices, GoalName } from "../solver/index.js" */

/**
 * @typedef {Pick<Choices, "firstTo" | "rounds">} Length
 * @typedef {Omit<Choices, keyof Length | "players"> & {starterAtOnce?: string}} Wanted a race that
 *   ends at once has a starter of its own, except at tables that earlier releases set up
 *
 * @typedef {object} Table
 * @property {Wanted} wanted a choice that the game has no use for is kept for the next game
 * @property {Partial<Record<GoalName, Length>>} lengths each game has its own
 * @property {string[]} names by player, of everybody who has been at the table; "" for no name
 * @property {number[]} seats the players who are there now, in order round the table
 */

export const LONGEST_NAME = 16;

/** @type {GoalName[]} */
export const GOALS = ["score", "total", "win", "avoid-last", "pot", "points"];

/** The bonuses that have a key of their own. The house's takes the place of Dropping Anchor's. */
export const BONUSES = ["0", HOUSE.opening.bonus === "0" ? "1" : HOUSE.opening.bonus];

/** @type {Length} */
const USUAL_RACE = { firstTo: 50, rounds: null };

/** The choices that are in force.
 * @type {(table: Table) => Choices} */
export function choicesOf({ wanted, lengths, seats }) {
  const length = lengths[wanted.goal] ?? { firstTo: null, rounds: null };
  const choices = gameOf({ ...wanted, ...length, players: seats.length }).choices;
  const starter = !choices.finishRound && wanted.starterAtOnce;
  return starter ? gameOf({ ...choices, starter }).choices : choices;
}

/** The table that the page's command asked for.
 * @returns {Table} */
export function openingTable() {
  const { players, firstTo, rounds, ...wanted } = HOUSE.opening;
  const lengths = firstTo || rounds ? { [wanted.goal]: { firstTo, rounds } } : {};
  const seats = range(0, players - 1);
  return { wanted, lengths: { total: USUAL_RACE, ...lengths }, names: seats.map(() => ""), seats };
}

/** @param {Pick<Choices, "goal">} choices */
export const fewestPlayers = (choices) => (goalOf(choices).solo ? 1 : 2);

/** Whether the page can play at a table. One that comes from storage can hold anything.
 * @param {Table} table */
export function isPossible({ wanted, names, seats }) {
  return (
    Object.hasOwn(HOUSE.rerolls, wanted.reroll) &&
    range(1, HOUSE.mostRolls).includes(wanted.rolls) &&
    seats.length >= fewestPlayers(wanted) &&
    seats.length <= HOUSE.mostPlayers &&
    new Set(seats).size === seats.length &&
    seats.every((player) => typeof names[player] === "string")
  );
}

/** @type {(names: string[], player: number) => string} */
export const nameOf = (names, player) => names[player]?.trim() || `Player ${player + 1}`;

/** A name without the signs of a record.
 * @param {string} name */
export const plainName = (name) =>
  name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}:#,]+/gu, " ")
    .trim();

/** Two names with the same key could be mixed up.
 * @param {string} name */
export const nameKey = (name) => plainName(name).toUpperCase().toLowerCase().replaceAll("’", "'");
