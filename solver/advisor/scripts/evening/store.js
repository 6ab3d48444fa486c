// The browser's storage. Each house keeps its evening under a key of its own. A page that finds
// nothing there goes on from what was last played at its address, or what an earlier release left.

import { HOUSE } from "../house.js";
import { same } from "../lists.js";

/** @import { Choices } from "../solver/index.js" */

const ADDRESS_KEY = `scc-solve page at ${location.pathname.replace(/index\.html$/, "")}`;

/** The text under a key. Where the browser refuses storage, the page itself is all there is.
 * @param {string} key */
export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Whether the text could be stored.
 * @type {(key: string, text: string) => boolean} */
export function store(key, text) {
  try {
    localStorage.setItem(key, text);
    const { storeKey, ownOptions, opening } = HOUSE;
    localStorage.setItem(ADDRESS_KEY, JSON.stringify({ storeKey, ownOptions, opening }));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
function parsed(key) {
  try {
    return JSON.parse(stored(key) ?? "");
  } catch {
    return null;
  }
}

/** Up to release 1.2.0, three of the opening choices were not in the key. The start of the saved
 * evening has them, unless Undo has forgotten it.
 * @param {string} storeKey */
function formerHouse(storeKey) {
  const start = parsed(storeKey)?.start;
  const isOpening =
    start?.matches?.length === 1 && same([start.past, start.matches[0]?.rounds], [[], []]);
  const wanted = (isOpening && start.table?.wanted) || {};
  const { ties = "roll", leaderSetsRolls = false, finishRound = true } = wanted;
  return { storeKey, opening: { ...HOUSE.opening, ties, leaderSetsRolls, finishRound } };
}

const lastHere = parsed(ADDRESS_KEY);

/**
 * What another page stored and this one can go on from, and the `rules` in which this one differs.
 * It stays where it is, for that page.
 * @param {string} suffix of the key: "" for the evening
 * @returns {{ text: string, rules: Partial<Choices> } | null}
 */
export function inherited(suffix) {
  const isSameDice = lastHere?.ownOptions === HOUSE.ownOptions;
  const houses = [...(isSameDice ? [lastHere] : []), ...HOUSE.formerKeys.map(formerHouse)];
  for (const { storeKey, opening } of houses) {
    const text = stored(storeKey + suffix);
    const rules = Object.entries(HOUSE.opening).filter(
      ([name, own]) => !same(own, opening?.[name]),
    );
    if (text) return { text, rules: Object.fromEntries(rules) };
  }
  return null;
}
