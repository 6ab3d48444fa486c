// The styles in which the opponents of a practice game can play.

import { last } from "../lists.js";

/** @import { SolverGame } from "./game.js" */
/** @import { Dice, Position } from "./index.js" */
/** @import { TurnRules } from "./rules.js" */
/** @import { SolvedSeat } from "./seat.js" */

/** @type {Record<string, number>} the least cargo on which each of these styles stops */
const STOPS_AT = { cautious: 5, reckless: 10 };

/** The styles that the solver can allow for in a game, each with what it does.
 * @type {(game: SolverGame) => [string, string][]} */
export function stylesOnOffer({ rules, choices: { goal, ties } }) {
  // The search for the limit of replays takes every replay to be the same round.
  const mayDiffer = ties !== "replay" || goal === "pot";
  const hasNicknames = mayDiffer && rules.cargoSize === 2 && rules.house.faces === 6 && !rules.low;
  const styles = {
    best: "plays to win",
    score: mayDiffer && "plays for the average, whatever the others have",
    ahead: mayDiffer && goal !== "total" && "stops as soon as it is ahead",
    cautious: hasNicknames && "stops on 5 or more",
    reckless: hasNicknames && "stops only on 10 or more",
  };
  return Object.entries(styles).flatMap(([name, words]) => (words ? [[name, words]] : []));
}

/** The dice that "ahead", "cautious" or "reckless" keeps of a whole cargo, or null to stop.
 * @type {(rules: TurnRules, position: Position, style: string, toBeat: number) => Dice | null} */
export function habitMove(rules, position, style, toBeat) {
  const keeps = rules.keeps(position);
  const stops =
    style === "ahead"
      ? rules.merit(rules.score(position)) > rules.merit(toBeat)
      : rules.score({ ...position, left: 0 }) >= STOPS_AT[style];
  // It throws as many dice as the rules allow, and keeps the best of the others.
  return stops ? null : (keeps.find((keep) => keep.length === last(keeps).length) ?? null);
}

/** The same for any style.
 * @type {(seat: SolvedSeat, position: Position, style: string) => Dice | null} */
export function styleMove(seat, position, style) {
  if (style === "best") return seat.moves(position)[0].keep;
  if (style === "score") return seat.forAverage().moves(position)[0].keep;
  return habitMove(seat.rules, position, style, seat.toBeat);
}
