// A seat's best move with every cargo, as a grid.

import { CARGO_SIZE, FACES, HOUSE } from "../house.js";
import { same, sumOf } from "../lists.js";
import { die, element, heading, tableRow } from "./draw.js";

/** @import { ChartEntry, Rules } from "../solver/index.js" */

const TONE_WORDS = { stop: "stop", equal: "=", reroll: "roll", some: "roll" };

/** The cargoes with no die locked.
 * @type {(rules: Rules, entries: ChartEntry[]) => HTMLElement} */
export function gridOf(rules, entries) {
  const free = entries.filter(({ locked }) => !locked.length);
  if (rules.byTotal || CARGO_SIZE === 1) return byTotal(free);
  return CARGO_SIZE === 2 ? byPair(free) : element("table", { class: "keeps" }, ...byKeep(free));
}

/** @param {ChartEntry[]} entries */
function byTotal(entries) {
  const items = entries.map(({ cargo, tone }) =>
    element("li", { class: tone }, element("b", {}, String(sumOf(cargo))), ` ${TONE_WORDS[tone]}`),
  );
  return element("ul", { class: "totals" }, ...items);
}

/** @param {ChartEntry[]} entries */
function byPair(entries) {
  return grid("", (a, b) => {
    const entry = entries.find(({ cargo }) => same(cargo, a < b ? [a, b] : [b, a]));
    const words = { ...TONE_WORDS, reroll: "both", some: String(entry?.best.thrown[0]) };
    return element("td", { class: entry?.tone ?? "" }, entry ? words[entry.tone] : "");
  });
}

/** @type {(caption: string, cell: (row: number, column: number) => HTMLElement) => HTMLElement} */
function grid(caption, cell) {
  /** @param {number} face */
  const spokenDie = (face) =>
    element("div", {}, die(face), element("span", { class: "spoken" }, String(face)));
  return element(
    "table",
    { class: "pairs", style: `--columns: ${HOUSE.faces + 1}` },
    caption && element("caption", {}, caption),
    tableRow(element("td", {}), ...FACES.map((face) => heading("col", spokenDie(face)))),
    ...FACES.map((a) => tableRow(heading("row", spokenDie(a)), ...FACES.map((b) => cell(a, b)))),
  );
}

/** With three dice or more, the cargoes are listed under what to keep of them.
 * @param {ChartEntry[]} entries */
function byKeep(entries) {
  /** @type {Map<string, { tone: string, cargoes: string[] }>} */
  const groups = new Map();
  const fewestThrownFirst = entries.toSorted((a, b) => a.best.thrown.length - b.best.thrown.length);
  for (const { cargo, best, tone } of fewestThrownFirst) {
    const reroll = tone === "some" ? `Keep ${best.keep}` : "Re-roll all";
    const name = { stop: "Stop", equal: "=", reroll, some: reroll }[tone];
    const group = groups.get(name) ?? { tone, cargoes: [] };
    group.cargoes.push(cargo.join(HOUSE.betweenDice));
    groups.set(name, group);
  }
  return [...groups].map(([name, { tone, cargoes }]) =>
    tableRow(
      element("th", { scope: "row", class: tone }, name),
      element("td", {}, cargoes.join(" ")),
    ),
  );
}

/** The cargoes of two dice in which an earlier re-roll has locked one, if there are any.
 * @param {ChartEntry[]} entries */
export function lockedGrid(entries) {
  if (CARGO_SIZE !== 2 || entries.every(({ locked }) => !locked.length)) return null;
  return grid("The locked die at the side, and the other on top", (fixed, other) => {
    const entry = entries.find(
      ({ cargo, locked }) => locked[0] === fixed && sumOf(cargo) === fixed + other,
    );
    const tone = entry?.best.keep ? "reroll" : (entry?.tone ?? "equal");
    return element("td", { class: tone }, TONE_WORDS[tone]);
  });
}
