// What practice keeps between visits: its own choices, and how each game and drill went.

import { isPossible, openingTable } from "../evening/choices.js";
import { store, stored } from "../evening/history.js";
import { HOUSE } from "../house.js";
import { range } from "../lists.js";

/** @import { Table } from "../evening/choices.js" */

/**
 * @typedef {object} Result
 * @property {string} day
 * @property {string} kind "Game" or "Drill"
 * @property {string} game its choices in words. Only results of one game can be compared.
 * @property {number} cost for each decision
 * @property {boolean} isChance
 *
 * @typedef {object} Progress
 * @property {number} version
 * @property {Table} table
 * @property {string} style
 * @property {Record<string, number>} timesWrong
 * @property {Result[]} results
 */

const KEY = `${HOUSE.storeKey} practice`;
const VERSION = 1;
const MOST_RESULTS = 200;
const NAMES = "You Gull Heron Puffin Tern Petrel Skua Gannet Auk Osprey".split(" ");

/** Practice has the same names at every table.
 * @type {(table: Table, count?: number) => Table} */
export const practiceTable = (table, count = table.seats.length) => ({
  ...table,
  names: NAMES,
  seats: range(0, count - 1),
});

/** The game of the page's command, or if that names none, the first to win three rounds.
 * @returns {Progress} */
function firstProgress() {
  const table = practiceTable(openingTable());
  if (table.wanted.goal === "score" && table.seats.length > 1) {
    table.wanted.goal = "win";
    table.lengths.win = { firstTo: 3, rounds: null };
  }
  return { version: VERSION, table, style: "best", timesWrong: {}, results: [] };
}

/** What cannot be read is put aside under another key, and not written over.
 * @returns {Progress} */
export function loadProgress() {
  const text = stored(KEY);
  if (!text) return firstProgress();
  try {
    const saved = JSON.parse(text);
    if (saved.version !== VERSION || !isPossible(saved.table)) throw new Error("no progress");
    return { ...firstProgress(), ...saved, results: [...saved.results] };
  } catch {
    store(`${KEY} unread`, text);
    return firstProgress();
  }
}

/** Another tab's results are kept.
 * @type {(progress: Progress, ...more: Result[]) => void} */
export function saveProgress(progress, ...more) {
  const { results } = stored(KEY) ? loadProgress() : progress;
  progress.results = [...results, ...more].slice(-MOST_RESULTS);
  store(KEY, JSON.stringify(progress));
}
