// The actions of the evening, for Undo, Redo and the next visit. What is saved is an evening to
// start from and the actions since, which are played again.

import { HOUSE } from "../house.js";
import { last, same } from "../lists.js";
import { actionInWords, afterAction } from "./actions.js";
import { tableWith } from "./changes.js";
import { choicesOf, isPossible, openingTable } from "./choices.js";
import { newEvening, phaseOf } from "./evening.js";
import { fromVersion1, startOfVersion2 } from "./migrations.js";
import { inherited, store, stored } from "./store.js";

/** @import { Choices } from "../solver/index.js" */
/** @import { Action } from "./actions.js" */
/** @import { Evening } from "./evening.js" */

const SAVE_VERSION = 3;
const MOST_UNDOS = 2000;
export const THEMES = ["auto", "light", "dark"];

export class EveningHistory {
  theme = "auto";
  trouble = ""; // what people have to know about saving or loading
  text = ""; // all of it, as it is saved
  /** @type {Action[]} */
  #actions = [];
  /** @type {Action[]} the one that Redo brings back is last */
  #undone = [];
  /** @type {Evening[]} before each action, and after them all */
  #evenings = [newEvening(openingTable())];
  #lastStored = stored(HOUSE.storeKey);

  /** @param {string} [carried] what a copy of the page that was saved from a browser holds */
  constructor(carried) {
    const text = this.#lastStored ?? carried;
    const [former, first] = [inherited(""), stored(HOUSE.firstStoreKey)];
    if (text) this.#load(text, JSON.parse);
    else if (former) this.#inherit(former.text, former.rules);
    else if (first) this.#load(first, fromVersion1);
  }

  /** Goes on with another page's evening, under this page's rules.
   * @type {(text: string, rules: Partial<Choices>) => void} */
  #inherit(text, rules) {
    this.#load(text, JSON.parse);
    if (this.trouble) return;
    const [before, table] = [choicesOf(this.now.table), tableWith(this.now, rules)];
    if (!same(table, this.now.table)) this.act(["table", table]);
    this.save();
    if (same(before, choicesOf(table))) return;
    this.trouble ||= "Your evening goes on under this page's rules. Undo brings back the old ones.";
  }

  get now() {
    return last(this.#evenings);
  }

  /** Whether nothing has ever been done on this page. */
  get isFresh() {
    return !this.canUndo && !this.canRedo;
  }

  get hasPlayedSinceChoosing() {
    return this.#lastPlayed() === this.now;
  }

  get canUndo() {
    return this.#actions.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Takes over what another tab has saved, and tells whether there was anything. */
  catchUp() {
    const text = stored(HOUSE.storeKey);
    if (text === null || text === this.#lastStored) return false;
    this.#lastStored = text;
    this.#load(text, JSON.parse);
    return true;
  }

  /** Whether the action was possible. With `amends`, it takes the place of the last action.
   * @type {(action: Action, amends?: boolean) => boolean} */
  act(action, amends = false) {
    if (!this.#add(action)) return false;
    if (amends) {
      this.#actions.splice(-2, 1);
      this.#evenings.splice(-2, 1);
    }
    this.#undone = [];
    this.#forgetOldActions();
    this.save();
    return true;
  }

  /** Drops a change of the table that changed nothing in the end, so that Undo skips it. */
  dropIdleChange() {
    if (this.#actions.at(-1)?.[0] !== "table") return;
    if (!same(this.now.table, this.#evenings.at(-2)?.table)) return;
    this.#actions.pop();
    this.#evenings.pop();
    this.save();
  }

  /** What it took back, in words. */
  undo() {
    const action = this.#actions.pop();
    if (!action) return "";
    this.#evenings.pop();
    this.#undone.push(action);
    this.save();
    return `Took back ${actionInWords(this.now, action)}.`;
  }

  /** What it brought back, in words. */
  redo() {
    const [action, before] = [this.#undone.pop(), this.now];
    if (!action || !this.#add(action)) return "";
    this.save();
    return `Brought back ${actionInWords(before, action)}.`;
  }

  save() {
    this.text = JSON.stringify({
      version: SAVE_VERSION,
      theme: this.theme,
      start: this.#evenings[0],
      actions: this.#actions,
      undone: this.#undone,
    });
    const isSaved = store(HOUSE.storeKey, this.text);
    if (isSaved) this.#lastStored = this.text;
    this.trouble = isSaved ? "" : "This browser will not save the evening: keep the page open.";
  }

  /** A change of the table is made to the evening as it was last played. So whatever is chosen
   * and chosen back with no play between, in one visit or many, loses nothing.
   * @param {Action} action */
  #add(action) {
    const evening = afterAction(action[0] === "table" ? this.#lastPlayed() : this.now, action);
    if (!evening) return false;
    this.#actions.push(action);
    this.#evenings.push(evening);
    return true;
  }

  #lastPlayed() {
    return this.#evenings[this.#actions.findLastIndex(([name]) => name !== "table") + 1];
  }

  #forgetOldActions() {
    let count = Math.max(0, this.#actions.length - MOST_UNDOS);
    while (count && this.#actions[count][0] === "table") count--; // they need the evening before
    this.#actions.splice(0, count);
    this.#evenings.splice(0, count);
  }

  /** What cannot be read is put aside under another key, and not written over.
   * @type {(text: string, read: (text: string) => any) => void} */
  #load(text, read) {
    this.#actions = [];
    this.#undone = [];
    this.#evenings = [newEvening(openingTable())];
    try {
      const saved = read(text);
      this.text = JSON.stringify(saved);
      if (![2, SAVE_VERSION].includes(saved.version)) throw new Error("another version");
      if (THEMES.includes(saved.theme)) this.theme = saved.theme;
      const start = saved.version === 2 ? startOfVersion2() : saved.start;
      if (!isPossible(start.table) || !phaseOf(start)) throw new Error("no evening");
      this.#evenings = [start];
      for (const action of saved.actions) {
        if (!this.#add(action)) throw new Error("an impossible action");
      }
      this.#undone = [...(saved.undone ?? [])];
    } catch {
      store(`${HOUSE.storeKey} unread`, text);
      this.trouble = `${this.canUndo ? "Part of the" : "The"} saved evening could not be read.`;
    }
  }
}
