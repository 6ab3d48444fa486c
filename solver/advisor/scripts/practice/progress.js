// What practice keeps between visits: its own choices, the game or drill under way, and how the
// earlier ones went.

import { isPossible, openingTable } from "../evening/choices.js";
import { store, stored } from "../evening/history.js";
import { HOUSE } from "../house.js";
import { Drill, PracticeGame } from "./session.js";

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
 * @property {PracticeGame | Drill | null} session the one under way
 * @property {boolean} isShown whether that session is on the screen, so that a reload opens it
 */

const KEY = `${HOUSE.storeKey} practice`;
const VERSION = 1;
const MOST_RESULTS = 200;
const NAMES = "You Gull Heron Puffin Tern Petrel Skua Gannet Auk Osprey".split(" ");

/** Practice has the same names at every table.
 * @type {(table: Table) => Table} */
export const practiceTable = (table) => ({
  ...table,
  names: NAMES,
  seats: [...table.seats.keys()],
});

/** The game of the page's command, or if that names none, the first to win three rounds.
 * @returns {Progress} */
function firstProgress() {
  const table = practiceTable(openingTable());
  if (table.wanted.goal === "score" && table.seats.length > 1) {
    table.wanted.goal = "win";
    table.lengths.win = { firstTo: 3, rounds: null };
  }
  return {
    version: VERSION,
    table,
    style: "best",
    timesWrong: {},
    results: [],
    session: null,
    isShown: false,
  };
}

/** A session, from the fields that were stored.
 * @param {Progress} saved */
function resumed({ session, table, style, timesWrong }) {
  if (!session) return null;
  const fresh =
    session.kind === "Drill" ? new Drill(table, timesWrong) : new PracticeGame(table, style);
  return Object.assign(fresh, session).isOver ? null : fresh;
}

/** What cannot be read is put aside under another key, and not written over.
 * @returns {Progress} */
export function loadProgress() {
  const text = stored(KEY);
  if (!text) return firstProgress();
  try {
    const saved = JSON.parse(text);
    if (saved.version !== VERSION || !isPossible(saved.table)) throw new Error("no progress");
    return { ...firstProgress(), ...saved, results: [...saved.results], session: resumed(saved) };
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
