// What practice keeps between visits: its own choices, the game or drill under way, and how the
// earlier ones went.

import { tableWith } from "../evening/changes.js";
import { isPossible, openingTable } from "../evening/choices.js";
import { newEvening } from "../evening/evening.js";
import { inherited, store, stored } from "../evening/store.js";
import { HOUSE } from "../house.js";
import { Drill, PracticeGame, styleAt } from "./session.js";

/** @import { Table } from "../evening/choices.js" */

/**
 * @typedef {object} Result
 * @property {string} day
 * @property {string} kind "Game" or "Drill"
 * @property {string} game its choices in words. Only results of one game can be compared.
 * @property {number} cost for each decision
 * @property {boolean} isChance
 * @property {number} [decisions] release 1.2.0 stored neither this nor the style
 * @property {string} [style]
 *
 * @typedef {object} Progress
 * @property {number} version
 * @property {Table} table
 * @property {string} style
 * @property {Record<string, number>} timesWrong
 * @property {Result[]} results
 * @property {PracticeGame | Drill | null} session the one under way, or broken off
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
    session.kind === "Drill" ? new Drill(table, style, timesWrong) : new PracticeGame(table, style);
  // Release 1.2.0 had one unit for a session, and every style in every game.
  const { aim, luck = 0 } = /** @type {any} */ (session);
  Object.assign(fresh, session, aim && { aim: undefined, lucks: { [aim.valueName]: luck } });
  for (const decision of [...fresh.decisions, fresh.graded]) if (decision) decision.unit ??= aim;
  fresh.style = styleAt(fresh.evening.table, fresh.style);
  return fresh.isComplete ? null : fresh;
}

/** What cannot be read is put aside under another key, and not written over.
 * @returns {Progress} */
export function loadProgress() {
  const own = stored(KEY);
  const { text, rules } = own ? { text: own, rules: {} } : (inherited(" practice") ?? {});
  if (!text) return firstProgress();
  try {
    const saved = JSON.parse(text);
    if (saved.version !== VERSION || !isPossible(saved.table)) throw new Error("no progress");
    const table = practiceTable(tableWith(newEvening(saved.table), rules ?? {}));
    const progress = { ...firstProgress(), ...saved, table, results: [...saved.results] };
    if (!own) store(KEY, JSON.stringify(progress));
    return { ...progress, session: resumed(saved) };
  } catch {
    store(`${KEY} unread`, text);
    return firstProgress();
  }
}

/** @type {Result[]} those that a full store has refused so far */
let unsaved = [];

/** Whether it could be stored. Another tab's results are kept.
 * @type {(progress: Progress, ...more: Result[]) => boolean} */
export function saveProgress(progress, ...more) {
  unsaved.push(...more);
  progress.results = [...loadProgress().results, ...unsaved].slice(-MOST_RESULTS);
  const isSaved = store(KEY, JSON.stringify(progress));
  if (isSaved) unsaved = [];
  return isSaved;
}
