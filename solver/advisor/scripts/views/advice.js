// The banner with the verdict or the result, the moves, and what the advice plays for.

import { nameOf } from "../evening/choices.js";
import { lastRoundOf, matchOf, phaseOf, rollOffOf } from "../evening/evening.js";
import { potOf, tallyOf } from "../evening/match.js";
import { matchResultOf, resultOf } from "../evening/results.js";
import { isUnplayed, lastDice, possibleRollsLeft, waitsFor } from "../evening/turn.js";
import { amountText, exceeds, scoreText, valueText } from "../solver/index.js";
import {
  capitalised,
  cargoInWords,
  counted,
  countedDice,
  doing,
  moveName,
  namesOf,
  rollsLeft,
  sentences,
  signedText,
  verdictOn,
} from "../words.js";
import { button, byId, die, element, fieldById, heading, rebuild, setText } from "./draw.js";

/** @import { Action } from "../evening/actions.js" */
/** @import { Evening, Solved } from "../evening/evening.js" */
/** @import { Turn } from "../evening/turn.js" */
/** @import { Seat } from "../solver/index.js" */

/**
 * @typedef {{ name: string, value: string, net: string, cost: string }} Row `net` is "" without a pot,
 *   and `cost` is "" for a best move
 *
 * @typedef {object} Banner
 * @property {"quiet" | "result" | "warning" | "stop" | "reroll" | "bust"} tone
 * @property {string} verdict
 * @property {string} reason
 * @property {Row[]} [rows]
 * @property {string} [valueName]
 */

/** `solved` is missing while the solver is at work.
 * @type {(evening: Evening, solved: Solved | undefined, act: (action: Action) => void) => void} */
export function showAdvice(evening, solved, act) {
  const seat = solved?.seat ?? solved?.starters?.[0].seat;
  showBanner(bannerOf(evening, solved));
  byId("play-view").setAttribute("aria-busy", String(!solved));
  setText("aim", seat ? sentences(`Advice plays ${seat.aim.words}.`, netInWords(seat)) : "");
  showCorrections(evening.turn, phaseOf(evening) === "turn", act);
}

/** @param {Seat} seat */
export const netInWords = ({ aim }) =>
  aim.share ? `Net takes off your share of it, ${amountText(aim.share)}.` : "";

/** @param {Banner} banner */
export function showBanner({ tone, verdict, reason, rows = [], valueName = "Value" }) {
  /** @param {Row} row */
  const line = ({ name, value, net, cost }) =>
    element(
      "tr",
      { class: cost ? "" : "best" },
      heading("row", name),
      element("td", {}, value),
      ...(net ? [element("td", {}, net)] : []),
      element("td", {}, cost || element("span", { class: "badge" }, "best")),
    );
  byId("banner").className = tone;
  setText("verdict", verdict);
  setText("reason", reason);
  byId("moves").hidden = !rows.length;
  byId("net-name").hidden = !rows[0]?.net;
  setText("value-name", valueName);
  byId("move-rows").replaceChildren(...rows.map(line));
}

/** After a whole throw, its dice and the rolls left can be put right.
 * @type {(turn: Turn, isTurn: boolean, act: (action: Action) => void) => void} */
function showCorrections(turn, isTurn, act) {
  const dice = isTurn ? lastDice(turn) : [];
  const lefts = dice.length && !turn.asksRollsLeft ? possibleRollsLeft(turn) : [];
  byId("last-throw").hidden = !dice.length;
  rebuild("last-dice", dice, () =>
    dice.map((face, place) => {
      const words = { "aria-label": `Take back the ${face}` };
      return button(words, () => act(["take back", place]), die(face));
    }),
  );
  byId("rolls-left").hidden = lefts.length < 2;
  rebuild("rolls-left", lefts, () =>
    lefts.map((left) => element("option", { value: left }, `${left} left`)),
  );
  fieldById("rolls-left").value = String(turn.left);
}

/** @type {(verdict: string, reason?: string) => Banner} */
const result = (verdict, reason = "") => ({ tone: "result", verdict, reason });

/** @type {(evening: Evening, solved: Solved | undefined) => Banner} */
export function bannerOf(evening, { seat, starters } = {}) {
  const { table, round, turn } = evening;
  const [phase, rollOff, ended] = [phaseOf(evening), rollOffOf(evening), lastRoundOf(evening)];
  const last = ended ? resultOf(ended.round, ended.before, table.names) : "";
  if (phase === "new match") {
    const hasMore = round.turns.length || ended?.round !== matchOf(evening).rounds.at(-1);
    const reason = sentences(last, hasMore && "The scores after that round do not count.");
    return result(matchResultOf(matchOf(evening), table.names), reason);
  }
  if (rollOff) {
    const why = rollOff.place ? `They are now level in round ${rollOff.place[1] + 1}.` : "";
    return result(`${namesOf(table.names, rollOff.players)} roll off.`, why);
  }
  if (phase === "starter") return { ...result(last), ...adviceOnStart(table.names, starters) };
  if (phase === "rolls used")
    return result("The leader sets the rolls.", "The others get as many.");

  /** @type {Banner} */
  const working = { tone: "quiet", verdict: "", reason: "Working out the advice…" };
  const advice = seat ? adviceInGame(seat, turn) : working;
  if (!last || round.turns.length || !isUnplayed(turn)) return advice;
  const pot = potOf(round, tallyOf(matchOf(evening)));
  const next = sentences(
    round.order.length > 1 && `${doing(nameOf(table.names, round.order[0]), "starts")}.`,
    pot && `The pot is ${counted(pot, "ante")}.`,
    advice.reason,
  );
  return result(last, next);
}

/** Advice for a simpler game than the one that is set says so itself.
 * @type {(seat: Seat, advice: string) => string} */
const owningUp = ({ cannot, aim }, advice) =>
  cannot ? `${capitalised(aim.words)}: ${advice[0].toLowerCase()}${advice.slice(1)}` : advice;

/** @type {(names: string[], starters: Solved["starters"]) => Partial<Banner>} */
function adviceOnStart(names, starters) {
  if (!starters || starters[0].seat.aim.solo) return { reason: "The winner chooses who starts." };
  const [{ seat, player, value: best }] = starters;
  const rows = starters.map(({ player, value }) => {
    const cost = exceeds(best, value, false) ? best - value : 0;
    return rowOf(seat, doing(nameOf(names, player), "starts"), value, cost);
  });
  const advice = owningUp(
    seat,
    `The winner does best if ${doing(nameOf(names, player), "starts")}.`,
  );
  return { reason: sentences(seat.cannot, advice), rows, valueName: seat.aim.valueName };
}

/** @type {(seat: Seat, turn: Turn) => Banner} */
export function adviceInGame(seat, turn) {
  const advice = adviceOn(seat, turn);
  const hasMove = waitsFor(seat.rules, turn) === "move";
  if (!seat.cannot || !(hasMove || isUnplayed(turn))) return advice;
  const verdict = hasMove ? owningUp(seat, advice.verdict) : `Advice plays only ${seat.aim.words}.`;
  return { ...advice, tone: "warning", verdict, reason: sentences(seat.cannot, advice.reason) };
}

/** @type {(seat: Seat, turn: Turn) => Banner} */
function adviceOn(seat, turn) {
  const waiting = waitsFor(seat.rules, turn);
  if (waiting === "move") return adviceOnCargo(seat, turn);
  if (waiting === "end") return endOfTurn(seat, turn);
  if (turn.cargo) return { tone: "quiet", verdict: "", reason: "" };

  const { value, valueName, crew } = seat.outlook(turn);
  if (turn.left === turn.rolls) {
    const reason = `${valueName} before the first roll: ${valueInWords(seat, value)}.`;
    return { tone: "quiet", verdict: "", reason };
  }
  const loose = countedDice(seat.rules.inHand(turn));
  return {
    tone: "reroll",
    verdict: turn.held.length ? `Re-roll ${loose} and hold ${turn.held}.` : `Re-roll all ${loose}.`,
    reason: `${capitalised(rollsLeft(turn.left))}. Chance of a crew: ${valueText(crew, true)}.`,
    rows: [rowOf(seat, "Re-roll", value, 0)],
    valueName,
  };
}

/** @type {(seat: Seat, turn: Turn) => Banner} */
function adviceOnCargo(seat, turn) {
  const { valueName } = seat.aim;
  const moves = seat.moves(turn);
  const equals = moves.filter((move) => !move.cost).length;
  const reason = sentences(
    cargoInWords(seat.rules, turn),
    turn.locked.length && `Locked: ${turn.locked}.`,
    equals > 1 && (equals < moves.length ? "Another move is as good." : "Any move is as good."),
  );
  const rows = moves.map((move) => rowOf(seat, moveName(move), move.value, move.cost));
  const [best] = moves;
  return { tone: best.keep ? "reroll" : "stop", verdict: verdictOn(best), reason, rows, valueName };
}

/** @type {(seat: Seat, name: string, value: number, cost: number) => Row} */
function rowOf(seat, name, value, cost) {
  const { isChance, share } = seat.aim;
  return {
    name,
    value: valueText(value, isChance),
    net: share ? signedText(seat.net(value), false) : "",
    cost: cost ? valueText(cost, isChance) : "",
  };
}

/** "49.44%", or for a pot "0.9927 (net -0.0073)".
 * @type {(seat: Seat, amount: number) => string} */
function valueInWords(seat, amount) {
  const { value, net } = rowOf(seat, "", amount, 0);
  return net ? `${value} (net ${net})` : value;
}

/** With nothing left to choose, there is a score and no list of moves.
 * @type {(seat: Seat, turn: Turn) => Banner} */
function endOfTurn(seat, turn) {
  const { solo, valueName } = seat.aim;
  const score = seat.rules.score(turn);
  const reason = solo ? "" : `${valueName}: ${valueInWords(seat, seat.stopValue(turn))}.`;
  if (!score) return { tone: "bust", verdict: "Bust.", reason };
  return { tone: "stop", verdict: `Score ${scoreText(score)}.`, reason };
}
