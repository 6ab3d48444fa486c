// The dice on the table. Each has its face, the part that it plays, a label, and what a tap does.

import { keepWithout, lastDice, waitsFor } from "../evening/turn.js";
import { HOUSE } from "../house.js";
import { range, without } from "../lists.js";
import { button, byId, die, element, setColumns, setUsable } from "./draw.js";

/** @import { Action } from "../evening/actions.js" */
/** @import { Turn } from "../evening/turn.js" */
/** @import { Dice, Rules, Seat } from "../solver/index.js" */

/** @typedef {{ face: number, part: string, label?: string, action?: Action, isPicked?: boolean }} TrayDie */

const CREW_NAMES = HOUSE.sequence.length === 3 ? ["Ship", "Captain", "Crew"] : [];

/** @type {Record<string, string>} */
const EFFECTS = { "take back": "take it back", pick: "choose what to re-roll" };

/** The dice that the next re-roll keeps: the player's own choice, or else the advice if it is known.
 * @type {(rules: Rules, turn: Turn, seat: Seat | undefined) => Dice | null} */
export function plannedKeep(rules, turn, seat) {
  if (waitsFor(rules, turn) !== "move") return null;
  return (
    (turn.picked.length ? keepWithout(rules, turn, turn.picked) : seat?.moves(turn)[0].keep) ?? null
  );
}

/** @type {(rules: Rules, turn: Turn, seat: Seat | undefined) => TrayDie[]} */
export function trayDice(rules, turn, seat) {
  /** @type {TrayDie[]} */
  const fallen = turn.fallen.map((face, n) => ({ face, part: "loose", action: ["take back", n] }));
  const rest = turn.cargo ? cargoDice(rules, turn, turn.cargo, seat) : looseDice(turn);
  return [...correctable([...heldDice(turn), ...rest], lastDice(turn)), ...fallen];
}

/** A die of the last throw can be taken back, unless a tap on it picks it for a re-roll.
 * @type {(dice: TrayDie[], thrown: number[]) => TrayDie[]} */
function correctable(dice, thrown) {
  const unseen = [...thrown.keys()];
  /** @type {(lying: TrayDie) => TrayDie} */
  const withAction = (lying) => {
    const found = unseen.findIndex((place) => thrown[place] === lying.face);
    if (found < 0) return lying;
    const [place] = unseen.splice(found, 1);
    return { ...lying, action: lying.action ?? ["take back", place] };
  };
  return dice.toReversed().map(withAction).reverse(); // the dice of earlier throws lie first
}

/** @type {(turn: Turn) => TrayDie[]} */
function heldDice({ held }) {
  const places = placesOf(HOUSE.sequence, held, []);
  return held.map((face, n) => ({ face, part: "held", label: CREW_NAMES[places[n]] ?? "Aside" }));
}

/** Short of a crew, the rest of the last throw lies there until the next one starts.
 * @type {(turn: Turn) => TrayDie[]} */
function looseDice({ loose, fallen, left }) {
  const look = left ? { part: "thrown", label: "Re-roll" } : { part: "loose" };
  return fallen.length ? [] : loose.map((face) => ({ face, ...look }));
}

/** @type {(rules: Rules, turn: Turn, cargo: Dice, seat: Seat | undefined) => TrayDie[]} */
function cargoDice(rules, turn, cargo, seat) {
  const { picked } = turn;
  const hasMove = waitsFor(rules, turn) === "move";
  const locked = placesOf(cargo, turn.locked, without([...cargo.keys()], picked));
  const free = [...picked, ...without([...cargo.keys()], locked)];
  const thrown = placesOf(cargo, without(cargo, plannedKeep(rules, turn, seat) ?? cargo), free);
  const isKept = hasMove ? seat || picked.length : rules.inHand(turn);
  return cargo.map((face, place) => {
    if (locked.includes(place)) return { face, part: "kept", label: "Locked" };
    /** @type {Action | undefined} */
    const action = hasMove ? ["pick", place] : undefined;
    if (thrown.includes(place))
      return { face, part: "thrown", label: "Re-roll", action, isPicked: picked.includes(place) };
    return { face, part: "kept", label: isKept ? "Keep" : "Cargo", action };
  });
}

/** Where some faces lie among dice. Among equal dice, those at the `preferred` places are taken.
 * @type {(dice: Dice, faces: Dice, preferred: number[]) => number[]} */
function placesOf(dice, faces, preferred) {
  const free = [...new Set([...preferred, ...dice.keys()])];
  return faces.map((face) => {
    const found = free.findIndex((place) => dice[place] === face);
    return free.splice(found, 1)[0];
  });
}

/** @param {(action: Action) => void} act */
export function buildTray(act) {
  for (const _ of range(1, HOUSE.dice)) {
    const place = button({}, () => {
      const action = place.getAttribute("value");
      if (action) act(JSON.parse(action));
    });
    byId("tray").append(place);
  }
  setColumns("tray", HOUSE.dice, 7);
}

/** @param {TrayDie[]} dice */
export function showTray(dice) {
  for (const [n, place] of byId("tray").querySelectorAll("button").entries()) {
    const { face, part = "empty", label = "", action, isPicked = false } = dice[n] ?? {};
    const name = face ? `${label} ${face}${action ? `: ${EFFECTS[action[0]]}` : ""}` : "No die yet";
    place.className = part;
    place.toggleAttribute("data-picked", isPicked);
    place.value = action ? JSON.stringify(action) : "";
    place.tabIndex = action ? 0 : -1;
    place.setAttribute("aria-label", name.trim());
    setUsable(place, action);
    place.replaceChildren(
      face ? die(face) : element("span", { class: "die" }),
      element("small", {}, label),
    );
  }
}
