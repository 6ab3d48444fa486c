// The sheet of choices.

import { BONUSES, choicesOf, fewestPlayers, GOALS } from "../evening/choices.js";
import { THEMES } from "../evening/history.js";
import { CARGO_SIZE, goalOf, HOUSE } from "../house.js";
import { range } from "../lists.js";
import { amountOf, amountText, choicesOnOffer } from "../solver/index.js";
import { capitalised, choicesInWords, GAME_WORDS, gameName, joined } from "../words.js";
import { byId, element, fieldById, setField, setText } from "./draw.js";
import { buildPeople, peopleCounting, showPeople } from "./people.js";

/** @import { Evening } from "../evening/evening.js" */
/** @import { Choices } from "../solver/index.js" */
/** @import { Chooser } from "./people.js" */

/** @typedef {[value: string | number | boolean, label: string, about?: string]} Option */

const MOST_LENGTH = 1000;
const MOST_AMOUNT = 1000;

/** @type {Record<string, [label: string, about?: string]>} */
const LABELS = {
  both: [CARGO_SIZE === 2 ? "Both dice" : "All the cargo", "the basic rule"],
  one: [HOUSE.variants["shifting-cargo"], "one die"],
  any: ["Any dice", "one or more"],
  locked: ["Locked", "a kept die stays"],
  none: ["No re-rolls", "the first cargo stands"],
  rotate: ["The next player"],
  back: ["The player before"],
  fixed: ["The same player"],
  winner: ["The winner"],
  admiral: [HOUSE.variants["admirals-choice"]],
  roll: ["Roll-off"],
  first: ["The earlier player", "has the better place"],
  last: ["The later player", "has the better place"],
  all: ["All of them", "have the better place"],
  replay: ["Replay", "everybody plays again"],
};

/** @type {(names: string[]) => Option[]} */
const labelled = (names) => names.map((name) => [name, ...(LABELS[name] ?? [capitalised(name)])]);

/** @type {(no: string, yes: string) => Option[]} */
const either = (no, yes) => [
  [false, no],
  [true, yes],
];

/** Each group's legend and options, by the name of its choice.
 * @type {Record<string, [legend: string, options: Option[]]>} */
const RADIO_GROUPS = {
  goal: ["Game", GOALS.map((goal) => [goal, GAME_WORDS[goal].name, GAME_WORDS[goal].about])],
  players: ["Players", range(1, HOUSE.mostPlayers).map((count) => [count, String(count)])],
  reroll: ["A re-roll throws", labelled(Object.keys(HOUSE.rerolls))],
  bonus: [
    HOUSE.variants["dropping-anchor"],
    BONUSES.map((bonus) => [bonus, bonus === "0" ? "Off" : `+${bonus} per unused roll`]),
  ],
  starter: ["The next round is started by", labelled(Object.keys(HOUSE.starters))],
  ties: ["A tie goes to", labelled(Object.keys(HOUSE.ties))],
  finishRound: ["Reaching the total", either("Wins at once", "Finish the round").reverse()],
  leaderSetsRolls: [
    "The later players have",
    either("All their rolls", "As many as the leader used"),
  ],
  anyOrder: ["The crew is set aside", either(`In the order ${HOUSE.sequence}`, "In any order")],
  low: ["The better score is", either("High", "Low")],
  theme: ["Theme", labelled(THEMES)],
};

/** @type {(text: string, most: number) => number | undefined} */
const wholeNumber = (text, most) => range(1, most).find((number) => number === Number(text));

/** @param {string} text */
const lengthIn = (text) => (text.trim() ? wholeNumber(text, MOST_LENGTH) : null);

/** @param {number} amount */
const isSimple = (amount) =>
  amount >= 0 &&
  amount <= MOST_AMOUNT &&
  range(1, 20).some((parts) => Math.abs(amount * parts - Math.round(amount * parts)) < 1e-9);

/** @param {string} text */
function prizesIn(text) {
  const prizes = text
    .trim()
    .split(/[\s,]+/)
    .map(amountOf);
  const isFalling = prizes.every(
    (prize, n) => isSimple(prize) && prize <= (prizes[n - 1] ?? prize),
  );
  return isFalling && prizes[0] > 0 && prizes.length <= HOUSE.mostPlayers ? prizes : undefined;
}

/** How each field is read (undefined if it cannot be), and what it has to be.
 * @type {Record<string, [read: (text: string) => unknown, wanted: string]>} */
const FIELDS = {
  firstTo: [lengthIn, `“First to” is a whole number from 1 to ${MOST_LENGTH}`],
  rounds: [lengthIn, `“Rounds” is a whole number from 1 to ${MOST_LENGTH}`],
  rolls: [
    (text) => wholeNumber(text, HOUSE.mostRolls),
    `A turn has from 1 to ${HOUSE.mostRolls} rolls`,
  ],
  bonus: [
    (text) => (isSimple(amountOf(text || "0")) ? amountText(amountOf(text || "0")) : undefined),
    "The bonus is a number from 0 up, such as 2 or 1/2",
  ],
  prizes: [prizesIn, "Prizes are numbers from 0 up that do not rise, such as 3,2,1"],
};

/** @type {(choices: Record<string, any>, name: string) => string} */
export const choiceText = (choices, name) =>
  name === "prizes" ? choices.prizes.map(amountText).join(",") : String(choices[name] ?? "");

/** The value of a choice that is written as text, or undefined if this page does not offer it.
 * @type {(name: string, text: string) => unknown} */
export function readChoice(name, text) {
  if (name === "starterAtOnce") return text ? readChoice("starter", text) : null;
  const own = /** @type {Record<string, unknown>} */ (HOUSE.opening)[name];
  if (text === choiceText(HOUSE.opening, name)) return own;
  if (name in FIELDS) return FIELDS[name][0](text);
  return RADIO_GROUPS[name][1].find(([value]) => String(value) === text)?.[0];
}

/** What else a choice has changed, in words.
 * @type {(name: string, before: Choices, after: Choices) => string} */
function sideEffects(name, before, after) {
  const names = ["players", "bonus", "low", "starter", "ties", "finishRound"];
  const hasNoUse = {
    ties: goalOf(after).solo,
    finishRound: after.goal !== "total",
    starter: after.players < 2,
  };
  const changes = names.flatMap((other) => {
    const [[legend, options], text] = [RADIO_GROUPS[other], choiceText(after, other)];
    const label = options.find(([value]) => String(value) === text)?.[1] ?? text;
    const isChanged = other !== name && text !== choiceText(before, other);
    return isChanged && !Reflect.get(hasNoUse, other) ? [`“${legend}: ${label}”`] : [];
  });
  return changes.length ? `That choice also sets ${joined(changes)}.` : "";
}

/** @type {(chooser: Chooser, name: string, value: any) => void} */
function choose(chooser, name, value) {
  const evening = chooser.now();
  const { wanted, lengths, seats } = evening.table;
  const before = choicesOf(evening.table);
  const changed = { ...wanted };
  let changes = { lengths };
  if (name === "firstTo" || name === "rounds") {
    const length = { firstTo: before.firstTo, rounds: before.rounds, [name]: value };
    if (wanted.goal === "total" && !length.firstTo && !length.rounds) {
      return chooser.refuse("Summed cargo needs an end. Fill in the other field first.");
    }
    changes = { lengths: { ...lengths, [wanted.goal]: length } };
  } else if (name !== "players") {
    Reflect.set(changed, name === "starter" && !before.finishRound ? "starterAtOnce" : name, value);
  }
  // In a race that ends at once, turns simply go round the table.
  if (name === "finishRound" && !value && before.starter === "rotate")
    changed.starterAtOnce ??= "fixed";
  const count = name === "players" ? value : Math.max(seats.length, fewestPlayers(changed));
  const table = { ...changes, wanted: changed, ...peopleCounting(evening, count) };
  chooser.change(table, sideEffects(name, before, choicesOf(table)));
}

/** @type {(chooser: Chooser, chooseTheme: (theme: string) => void) => void} */
export function buildSettings(chooser, chooseTheme) {
  for (const [name, [legend, options]] of Object.entries(RADIO_GROUPS)) {
    const labels = options.map(([value, label, about]) => {
      const radio = element("input", { type: "radio", name, value });
      radio.addEventListener("change", () =>
        name === "theme" ? chooseTheme(String(value)) : choose(chooser, name, value),
      );
      const more = about ? [" ", element("small", {}, about)] : [];
      return element("label", {}, radio, element("span", {}, label, ...more));
    });
    const group = element("div", { class: "options" }, ...labels);
    byId(`set-${name}`).append(element("legend", {}, legend), group);
  }
  for (const [name, [read, wanted]] of Object.entries(FIELDS)) {
    const field = fieldById(name);
    field.addEventListener("change", () => {
      const value = read(field.value);
      if (value === undefined) chooser.refuse(`${wanted}, and not “${field.value}”.`);
      else choose(chooser, name, value);
      field.value = choiceText(choicesOf(chooser.now().table), name);
    });
  }
  buildPeople(chooser);
  byId("settings").addEventListener("focusin", keepFocusInSight);
  window.visualViewport?.addEventListener("resize", keepFocusInSight);
}

/** Scrolls the field that is being typed in clear of the board above it and of Done below. */
function keepFocusInSight() {
  const focused = byId("settings").querySelector(":focus-visible");
  if (!(focused instanceof HTMLElement)) return;
  const isStuck = getComputedStyle(byId("board")).position === "sticky";
  const above = isStuck ? byId("board").offsetHeight : 0;
  focused.style.scrollMarginBlock = `${above + 4}px ${byId("done-bar").offsetHeight + 4}px`;
  focused.scrollIntoView({ block: "nearest" });
}

/** A choice that the game has no use for is not shown.
 * @type {(evening: Evening, theme: string, chooser: Chooser) => void} */
export function showSettings(evening, theme, chooser) {
  const choices = choicesOf(evening.table);
  const bonus = BONUSES.find((each) => amountOf(each) === amountOf(choices.bonus));
  /** @type {Record<string, unknown>} */
  const chosen = { ...choices, bonus, theme };
  const usual = choicesOnOffer(HOUSE, choices);
  /** @type {Record<string, boolean | string[] | undefined>} */
  const offered = { ...usual, starter: choices.players > 1 ? usual.starters : [] };
  for (const name of Object.keys(RADIO_GROUPS)) {
    const values = offered[name];
    let count = 0;
    for (const radio of byId(`set-${name}`).querySelectorAll("input")) {
      const isOffered = Array.isArray(values) ? values.includes(radio.value) : values !== false;
      radio.checked = radio.value === String(chosen[name]);
      radio.disabled = name === "players" && Number(radio.value) < fewestPlayers(choices);
      radio.parentElement?.toggleAttribute("hidden", !isOffered);
      count += Number(isOffered);
    }
    byId(`set-${name}`).hidden = count < 2;
  }
  for (const name of Object.keys(FIELDS)) {
    setField(name, choiceText(choices, name));
    byId(name).parentElement?.toggleAttribute("hidden", offered[name] === false);
  }
  const average = byId("set-goal").querySelector("[value=score] + span")?.firstChild;
  if (average) average.textContent = gameName({ goal: "score", low: evening.table.wanted.low });
  byId("set-match").hidden = !usual.firstTo;
  setText(
    "match-legend",
    choices.goal === "total" ? "The match ends" : "The match ends (optional)",
  );
  setText("chosen", choicesInWords(choices));
  showPeople(evening, chooser);
}
