// The view of the evening: each person's balance, the matches with their rounds, the records to
// take away, and the past evenings.

import { afterAction, MOST_PAST_EVENINGS } from "../evening/actions.js";
import { nameOf } from "../evening/choices.js";
import { canResume, talliesOf } from "../evening/match.js";
import { entriesOf, entriesSoFar, isReviewed, recordsOf } from "../evening/record.js";
import { balanceOf, matchResultOf, playersOf, resultOf } from "../evening/results.js";
import { ifSolved } from "../solver/index.js";
import { choicesInWords } from "../words.js";
import {
  button,
  byId,
  copyFrom,
  element,
  heading,
  nameTag,
  note,
  rebuild,
  setUsable,
  tableRow,
} from "./draw.js";
import { skillTables, solveTurns } from "./skill.js";

/** @import { Evening, PastEvening, Place } from "../evening/evening.js" */
/** @import { Match } from "../evening/match.js" */
/** @import { Entry } from "../evening/record.js" */

/** @typedef {{ correct: (place: Place, player: number) => void, resume: (match: number) => void }} Edits */

/** @type {(evening: Evening, edits: Edits, redraw: () => void) => void} */
export function showScoresheet(evening, edits, redraw) {
  const { matches, table, round, past } = evening;
  const entries = entriesSoFar(evening);
  const turns = ifSolved(() => solveTurns(entries), redraw);
  byId("evening-view").setAttribute("aria-busy", String(!turns));
  rebuild("tonight", [matches, table.names, round, !turns], () => [
    ...balancesOf(matches, table.names),
    ...(turns ? skillTables(turns, table.names) : [note("Working out skill and luck…")]),
    ...roundsOf(matches, table.names, edits),
    ...recordPanels(entries, table.names),
  ]);
  const days = past.map(({ ended, matches }) => [ended, matches[0].rounds]);
  rebuild("past", days, () => {
    const limit = note(`The last ${MOST_PAST_EVENINGS} are kept.`);
    const title = element("h2", {}, "Past evenings");
    return past.length ? [title, ...past.map(pastPanel).reverse(), limit] : [];
  });
  setUsable(byId("new-round"), afterAction(evening, ["new round"]));
  setUsable(byId("new-match"), afterAction(evening, ["new match"]));
  setUsable(byId("new-evening"), afterAction(evening, ["next evening", ""]));
}

/** @type {(matches: Match[], names: string[]) => HTMLElement[]} */
function balancesOf(matches, names) {
  const rows = playersOf(matches).map((player) => {
    const lines = balanceOf(matches, player).map((line) => element("div", {}, line));
    return tableRow(heading("row", nameTag(nameOf(names, player))), element("td", {}, ...lines));
  });
  const table = element("table", { class: "balances" }, ...rows);
  return rows.length ? [element("h2", {}, "Balances"), table] : [];
}

/** @type {(matches: Match[], names: string[], edits?: Edits) => HTMLElement[]} */
function roundsOf(matches, names, edits) {
  const panels = matches.flatMap((match, m) =>
    match.rounds.length ? [matchPanel(matches, m, names, edits)] : [],
  );
  if (!panels.length) return [element("h2", {}, "Rounds"), note("No round is finished yet.")];
  const title = edits ? "Rounds: tap a score to correct it" : "Rounds";
  return [element("h2", {}, title), ...panels.reverse()];
}

/** @type {(matches: Match[], m: number, names: string[], edits?: Edits) => HTMLElement} */
function matchPanel(matches, m, names, edits) {
  const match = matches[m];
  const { firstTo, rounds } = match.choices;
  const resume = button({ class: "wide resume" }, () => edits?.resume(m), "Resume");
  const items = match.rounds.map((round, r) => {
    const turns = round.turns.map(({ player, score }) => {
      const parts = [nameTag(nameOf(names, player)), element("b", {}, score)];
      if (!edits) return element("div", {}, ...parts);
      return button(
        { value: `${m} ${r} ${player}` },
        () => edits.correct([m, r], player),
        ...parts,
      );
    });
    const result = element("p", {}, `${r + 1}. ${resultOf(round, talliesOf(match)[r], names)}`);
    return element("li", {}, result, element("div", { class: "turns" }, ...turns));
  });
  return element(
    "div",
    { class: "panel match" },
    note(choicesInWords({ ...match.rounds[match.rounds.length - 1].choices, firstTo, rounds })),
    element("h3", {}, matchResultOf(match, names)),
    ...(edits && canResume(matches, m) ? [resume] : []),
    element("ol", { class: "log" }, ...items.reverse()),
  );
}

/** It is filled when it is first opened.
 * @param {PastEvening} evening */
function pastPanel({ ended, matches, names }) {
  const players = playersOf(matches).map((player) => nameOf(names, player));
  const title = `${ended || "An earlier evening"}: ${players.join(", ")}`;
  const panel = element("details", { class: "panel" }, element("summary", {}, title));
  const fill = () => {
    const parts = [...balancesOf(matches, names), ...roundsOf(matches, names)];
    panel.append(element("div", {}, ...parts, ...recordPanels(entriesOf(matches), names)));
  };
  panel.addEventListener("toggle", fill, { once: true });
  return panel;
}

/** @type {(entries: Entry[], names: string[]) => HTMLElement[]} */
function recordPanels(entries, names) {
  if (!entries.length) return [];
  const leftOut = note(
    "The record leaves out rounds after the end of a match, and those whose leader set the rolls " +
      "but has only a score.",
  );
  return [
    element("h2", {}, "The record, for scc-solve review"),
    ...(entries.every(isReviewed) ? [] : [leftOut]),
    ...recordsOf(entries, names).map(recordPanel),
  ];
}

/** @param {{ file: string, text: string }} record */
function recordPanel({ file, text }) {
  const words = { readonly: "", rows: 7, "aria-label": `The record ${file}` };
  const field = element("textarea", words, text);
  const address = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  const save = element("a", { href: address, download: file }, `Save ${file}`);
  const copy = button({}, () => copyFrom(field, copy), "Copy");
  const keys = element("div", { class: "buttons" }, save, copy);
  return element("div", { class: "record" }, field, keys);
}
