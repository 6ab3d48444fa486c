// A table's rules as a link: #link=1&goal=win&players=3&…&check=x. It has no names and no scores.
// Later releases have to read it, so a change to its fields needs a new LINK_VERSION.

import { tableWith } from "../evening/changes.js";
import { choicesOf } from "../evening/choices.js";
import { HOUSE } from "../house.js";
import { same } from "../lists.js";
import { choicesInWords } from "../words.js";
import { ask } from "./dialog.js";
import { copyFrom, fieldById } from "./draw.js";
import { choiceText, readChoice } from "./settings.js";

/** @import { Table } from "../evening/choices.js" */
/** @import { Chooser } from "./people.js" */

const LINK_VERSION = "1";
const NAMES =
  "goal players firstTo rounds reroll bonus rolls anyOrder low prizes ties leaderSetsRolls finishRound starter starterAtOnce";
const DAMAGED = "That link is damaged or incomplete, so nothing has changed. Ask for it again.";

/** It shows whether a link was cut short or mistyped.
 * @param {URLSearchParams} fields */
function checkOf(fields) {
  let check = 0;
  for (const letter of String(fields)) check = (check * 131 + letter.charCodeAt(0)) % 1_000_003;
  return check.toString(36);
}

/** @param {Table} table */
function linkTo(table) {
  const { wanted, lengths, seats } = table;
  const rules = {
    ...wanted,
    ...lengths[wanted.goal],
    players: seats.length,
  };
  const fields = new URLSearchParams({ link: LINK_VERSION, dice: HOUSE.ownOptions });
  for (const name of NAMES.split(" ")) fields.set(name, choiceText(rules, name));
  return `${location.href.split("#")[0]}#${fields}&check=${checkOf(fields)}`;
}

/** The rules in a link, or why it cannot be used. Only values that the page offers get through.
 * @param {string} link */
function rulesIn(link) {
  const fields = new URLSearchParams(link.trim().split("#").at(-1));
  const check = fields.get("check");
  fields.delete("check");
  if (check !== checkOf(fields)) return DAMAGED;
  if (fields.get("link") !== LINK_VERSION) return "That link needs a later version of this page.";
  const rules = NAMES.split(" ").map((name) => [name, readChoice(name, fields.get(name) ?? "?")]);
  if (fields.get("dice") !== HOUSE.ownOptions || rules.some(([, value]) => value === undefined)) {
    return "That link is for dice or rules that this page does not have. Nothing has changed.";
  }
  return Object.fromEntries(rules);
}

/** @type {(link: string, chooser: Chooser) => void} */
export function offerRules(link, chooser) {
  const rules = rulesIn(link);
  if (typeof rules === "string") return chooser.refuse(rules);
  const table = tableWith(chooser.now(), rules);
  if (same(choicesOf(table), choicesOf(chooser.now().table))) {
    return chooser.refuse("You already play by the rules in that link.");
  }
  const question = `Play by these rules? ${choicesInWords(choicesOf(table))}. Your evening stays.`;
  const accept = () => chooser.change(tableWith(chooser.now(), rules));
  ask(question, ["Use these rules"], accept, "Use these rules");
}

/** @type {(table: Table, key: HTMLElement) => void} */
export function shareRules(table, key) {
  const url = linkTo(table);
  fieldById("link").value = url;
  const copy = () => copyFrom(fieldById("link"), key);
  if (!navigator.share || !url.startsWith("http")) copy();
  else navigator.share({ url }).catch(({ name }) => name === "AbortError" || copy());
}
