// The dock: what to tap next, and the keys.

import { afterAction } from "../evening/actions.js";
import { nameOf } from "../evening/choices.js";
import { candidatesOf, moverOf, phaseOf, rollOffOf } from "../evening/evening.js";
import { scoresOf } from "../evening/round.js";
import { possibleRollsLeft, waitsFor } from "../evening/turn.js";
import { CARGO_SIZE, FACES, goalOf, HOUSE, rulesOf } from "../house.js";
import { range } from "../lists.js";
import { scoreText } from "../solver/index.js";
import { counted, countedDice, rollsLeft } from "../words.js";
import { button, byId, die, nameTag, rebuild, setColumns, setText, setUsable } from "./draw.js";
import { buildTray, plannedKeep, showTray, trayDice } from "./tray.js";

/** @import { Action } from "../evening/actions.js" */
/** @import { Evening } from "../evening/evening.js" */
/** @import { Turn } from "../evening/turn.js" */
/** @import { Rules, Seat } from "../solver/index.js" */

/** @typedef {(action: Action) => void} Act */

/** @type {(act: Act, throwDie: (face: number) => void) => void} */
export function buildDock(act, throwDie) {
  for (const face of FACES) {
    const attributes = { value: face, "data-digit": face, "aria-label": `Add a ${face}` };
    byId("faces").append(button(attributes, () => throwDie(face), die(face)));
  }
  setColumns("faces", HOUSE.faces, 7);
  buildTray(act);
}

/** The id of the set of keys that answers what the evening waits for.
 * @type {(evening: Evening, wantsScore: boolean) => string | null} */
function keysFor(evening, wantsScore) {
  const phase = phaseOf(evening);
  if (phase === "new match") return null;
  if (phase !== "turn") return phase === "rolls used" ? "lefts" : "players";
  if (wantsScore) return "scores";
  const waiting = waitsFor(rulesOf(evening.round.choices), evening.turn);
  return waiting === "rolls left" ? "lefts" : "faces";
}

/** @type {(evening: Evening, seat: Seat | undefined, wantsScore: boolean, act: Act) => void} */
export function showDock(evening, seat, wantsScore, act) {
  const { round, turn } = evening;
  const rules = rulesOf(round.choices);
  const keys = keysFor(evening, wantsScore);
  const hasDice = phaseOf(evening) === "turn" && !wantsScore;
  for (const id of ["faces", "lefts", "scores", "players"]) byId(id).hidden = id !== keys;
  byId("tray").hidden = !hasDice;
  if (hasDice) showTray(trayDice(rules, turn, seat));
  setText("prompt", promptOf(evening, seat, wantsScore));
  showAnswerKeys(evening, act);
  showCommands(evening, wantsScore);
  const isStopAdvised =
    (seat || waitsFor(rules, turn) === "end") && !plannedKeep(rules, turn, seat);
  byId("next").classList.toggle("advised", hasDice ? Boolean(isStopAdvised) : !keys);
}

/** @type {(evening: Evening, seat: Seat | undefined, wantsScore: boolean) => string} */
function promptOf(evening, seat, wantsScore) {
  const { table, round, turn, admiral } = evening;
  const phase = phaseOf(evening);
  const rollOff = rollOffOf(evening);
  if (phase === "new match") return "The match is over.";
  if (rollOff)
    return `Who ${goalOf(rollOff.round.choices).lastAtStake ? "lost" : "won"} the roll-off?`;
  if (admiral !== null) return `Who starts, ${nameOf(table.names, admiral)}?`;
  if (phase === "rolls used")
    return `How many rolls did ${nameOf(table.names, round.order[0])} use?`;
  const request = wantsScore
    ? "what was the score?"
    : requestOf(rulesOf(round.choices), turn, seat);
  return `${nameOf(table.names, moverOf(evening))}, ${request}`;
}

/** @type {(rules: Rules, turn: Turn, seat: Seat | undefined) => string} */
function requestOf(rules, turn, seat) {
  const waiting = waitsFor(rules, turn);
  const roll = `roll ${turn.rolls - turn.left + 1} of ${turn.rolls}`;
  const keep = plannedKeep(rules, turn, seat);
  const missing = countedDice(rules.inHand(turn) - turn.fallen.length);
  if (waiting === "rolls left") return "how many rolls are left?";
  if (waiting === "end") return "the turn is over: tap Next.";
  if (waiting === "dice") return `${turn.asksRollsLeft ? "the cargo" : roll}: tap in ${missing}.`;
  if (keep) return `${roll}: tap in ${countedDice(CARGO_SIZE - keep.length)}, or Stop.`;
  return "tap Stop, or the dice to re-roll.";
}

/** The keys for a score alone, a number of rolls, and the player whom a roll-off or the Admiral picks.
 * @type {(evening: Evening, act: Act) => void} */
function showAnswerKeys(evening, act) {
  const { table, round, turn } = evening;
  /** @type {(action: Action, digit: number | "", label: Node | string) => HTMLElement} */
  const key = (action, digit, label) =>
    button({ value: action[1], "data-digit": digit }, () => act(action), label);

  const scores = scoresOf(round);
  rebuild("score-keys", scores, () => scores.map((score) => key(["score", score], "", score)));

  const used = phaseOf(evening) === "rolls used" ? range(1, round.choices.rolls) : [];
  const lefts = possibleRollsLeft(turn);
  rebuild("lefts", [used, lefts], () => [
    ...used.map((rolls) => key(["rolls used", rolls], rolls, counted(rolls, "roll"))),
    ...lefts.map((left) => key(["rolls left", left], left, rollsLeft(left))),
  ]);

  const players = candidatesOf(evening);
  /** @param {number} player */
  const digit = (player) =>
    table.seats.includes(player) ? (table.seats.indexOf(player) + 1) % 10 : "";
  rebuild("players", [players, table], () =>
    players.map((one) => key(["player", one], digit(one), nameTag(nameOf(table.names, one)))),
  );
  setColumns("players", players.length || 1, 4);
}

/** The action of the large key, and its label.
 * @type {(evening: Evening) => [Action, string]} */
function mainCommand(evening) {
  const { round, turn } = evening;
  const rules = rulesOf(round.choices);
  if (phaseOf(evening) === "new match") return [["new match"], "New match"];
  const hasMove = phaseOf(evening) === "turn" && waitsFor(rules, turn) === "move";
  return [["stop"], hasMove ? `Stop on ${scoreText(rules.score(turn))}` : "Next"];
}

/** @type {(evening: Evening, wantsScore: boolean) => void} */
function showCommands(evening, wantsScore) {
  const [action, label] = mainCommand(evening);
  setText("next", label);
  setUsable(byId("next"), afterAction(evening, action));
  for (const name of ["clear", "cargo"]) setUsable(byId(name), afterAction(evening, [name]));
  setUsable(byId("score"), phaseOf(evening) === "turn");
  byId("score").setAttribute("aria-pressed", String(wantsScore));
}
