// The players, in this round's order, each with this round's score and the standing.

import { nameOf } from "../evening/choices.js";
import { lastRoundOf, matchNumber, matchOf, moverOf, phaseOf } from "../evening/evening.js";
import { runningTotals, tallyOf } from "../evening/match.js";
import { without } from "../lists.js";
import { standingInWords } from "../words.js";
import { button, element, nameTag, rebuild, setColumns } from "./draw.js";

/** @import { Evening, Place } from "../evening/evening.js" */

/** A match that is over leaves its last round on the board. A tap on a score corrects it.
 * @type {(evening: Evening, correct?: (place: Place | null, player: number) => void) => void} */
export function showBoard(evening, correct) {
  const { table } = evening;
  const [phase, match] = [phaseOf(evening), matchOf(evening)];
  const ended = phase === "new match" && lastRoundOf(evening);
  const round = ended ? ended.round : evening.round;
  /** @type {Place | null} */
  const place = ended ? [matchNumber(evening), ended.number] : null;
  const standings = ended ? tallyOf(match).standings : runningTotals(round, tallyOf(match));
  const mover = phase === "turn" ? moverOf(evening) : null;
  const rows = [...round.order, ...without(table.seats, round.order)].map((player, seat) => ({
    player,
    name: nameOf(table.names, player),
    score: round.turns[seat]?.score,
    blank: seat >= round.order.length ? "waits" : player === mover ? "now" : "–",
    standing: standingInWords(evening.round.choices, standings[player] ?? 0),
  }));
  rebuild("board", [rows, place, !correct], () =>
    rows.map(({ player, name, score, blank, standing }) => {
      const parts = [
        nameTag(name),
        element("b", {}, score ?? blank),
        element("small", {}, standing),
      ];
      const tile =
        score && correct
          ? button({ title: "Correct this score" }, () => correct(place, player), ...parts)
          : element("div", {}, ...parts);
      return element("li", { "aria-current": player === mover }, tile);
    }),
  );
  setColumns("board", rows.length, 5);
}
