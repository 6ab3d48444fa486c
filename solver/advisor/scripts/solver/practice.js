// Practice: dice that the page throws, opponents who play by themselves, and the drill's dealer.

import { indexesBelow, last, sumOf, zeroList } from "../lists.js";
import { sumOfAmounts } from "./numbers.js";
import { pauseIfDue } from "./slices.js";

/** @import { SolverGame } from "./game.js" */
/** @import { Dice, Moment, Position } from "./index.js" */
/** @import { TurnRules } from "./rules.js" */
/** @import { SolvedSeat } from "./seat.js" */

/** @typedef {() => number} RandomSource evenly from 0 up to 1, like `Math.random` */

/**
 * @typedef {object} PlayedTurn
 * @property {{kept: Dice, dice: Dice}[]} throws each with the cargo dice that it left lying
 * @property {number} score
 * @property {number} used the rolls used
 * @property {Position[]} choices each position in which there was a move to make
 */

/**
 * Dice as they fall, with the house's weights.
 * @param {TurnRules} rules
 * @param {number} count
 * @param {RandomSource} random
 * @returns {Dice}
 */
export function thrownDice({ house: { weights } }, count, random) {
  return indexesBelow(count).map(() => {
    let [face, rest] = [0, random() * sumOf(weights)];
    while (rest >= 0 && face < weights.length) rest -= weights[face++];
    return face;
  });
}

// Opponents

/** @type {Record<string, number>} the least cargo on which each of these styles stops */
const STOPS_AT = { cautious: 5, reckless: 10 };

/**
 * The named styles that these rules allow, each with what it does.
 * @param {TurnRules} rules
 * @returns {Record<string, string>}
 */
export function stylesOnOffer({ cargoSize, house, low }) {
  const styles = {
    best: "plays perfectly",
    score: "plays for the average, whatever the others have",
    ahead: "stops as soon as it is ahead",
  };
  if (cargoSize !== 2 || house.faces !== 6 || low) return styles;
  return { ...styles, cautious: "stops on 5 or more", reckless: "stops only on 10 or more" };
}

/**
 * The move of a style with a whole cargo: the dice to keep, or null to stop. Like all the page's
 * advice, "best" takes the others to play best too.
 * @param {SolvedSeat} seat
 * @param {Position} position
 * @param {string} style
 * @returns {Dice | null}
 */
export function styleMove(seat, position, style) {
  const { rules } = seat;
  const keeps = rules.keeps(position);
  if (!keeps.length) return null;
  if (style === "best") return seat.moves(position)[0].keep;
  if (style === "score") return seat.forAverage().moves(position)[0].keep;

  const stops =
    style === "ahead"
      ? rules.merit(rules.score(position)) > rules.merit(seat.toBeat)
      : rules.score({ ...position, left: 0 }) >= STOPS_AT[style];
  // It throws as many dice as the rules allow, and keeps the best of the others.
  return stops ? null : (keeps.find((keep) => keep.length === last(keeps).length) ?? null);
}

/**
 * A whole turn, played in a style.
 * @param {SolvedSeat} seat
 * @param {string} style
 * @param {RandomSource} random
 * @returns {PlayedTurn}
 */
export function playedTurn(seat, style, random) {
  const { rules } = seat;
  const throws = [];
  const choices = [];
  let position = rules.start(seat.rolls);
  while (position.left) {
    if (position.cargo) {
      if (rules.keeps(position).length) choices.push(position);
      const keep = styleMove(seat, position, style);
      if (!keep) break;
      position = rules.pickUp(position, keep);
    }
    const dice = thrownDice(rules, rules.inHand(position), random);
    throws.push({ kept: position.cargo ?? [], dice });
    position = rules.afterThrow(position, dice);
  }
  return { throws, choices, score: rules.score(position), used: seat.rolls - position.left };
}

// The drill

/**
 * A decision to practise. `kind` is a lasting name for decisions that are alike.
 * @typedef {{moment: Moment, position: Position, kind: string}} Deal
 */

const CHANCE_TO_DEAL = 1 / 8; // low, so that two deals seldom come from one turn
const MOST_EXTRA_WEIGHT = 3;
const MOST_TURNS_FOR_A_DEAL = 20_000;

/**
 * The rolls left, the best move, and whether playing for the average would find it:
 * "1 stop usual", "2 some unusual".
 * @param {SolvedSeat} seat
 * @param {Position} position
 */
function decisionKind(seat, position) {
  const moves = seat.moves(position);
  const { keep } = moves[0];
  const usual = String(styleMove(seat, position, "score"));
  const isUsual = moves.some((move) => !move.cost && String(move.keep) === usual);
  const action = keep ? (keep.length ? "some" : "reroll") : "stop";
  return `${position.left} ${action} ${isUsual ? "usual" : "unusual"}`;
}

/** Watches a table of perfect players, game after game, and deals some of their decisions. */
export class DrillDealer {
  /**
   * @param {SolverGame} game
   * @param {RandomSource} random
   */
  constructor(game, random) {
    this.game = game;
    this.random = random;
    this.moment = firstMoment(game);
    /** @type {Deal[]} those of the last turn that have not been considered yet */
    this.waiting = [];
    this.turnsSinceDeal = 0;
  }

  /**
   * A decision in which some move is a mistake, or null if the game has none. Each comes as often
   * as in play, and once more for each time, up to three, that its kind was got wrong.
   * This can take long: call it inside `ifSolved`.
   * @param {Record<string, number>} timesWrong by kind
   * @returns {Deal | null}
   */
  deal(timesWrong) {
    while (this.game.rules.hasChoices && this.turnsSinceDeal < MOST_TURNS_FOR_A_DEAL) {
      const deal = this.waiting.shift();
      if (!deal) {
        this.watchTurn();
        pauseIfDue();
        continue;
      }
      const weight = 1 + Math.min(timesWrong[deal.kind] ?? 0, MOST_EXTRA_WEIGHT);
      if (this.random() < weight * CHANCE_TO_DEAL) {
        this.turnsSinceDeal = 0;
        return deal;
      }
    }
    return null;
  }

  /** A slice can only end in `game.seat`, before anything has changed. */
  watchTurn() {
    const { game, moment } = this;
    const seat = game.seat(moment);
    const turn = playedTurn(seat, "best", this.random);
    this.waiting = turn.choices
      .filter((position) => seat.moves(position).some(({ cost }) => cost > 0))
      .map((position) => ({ moment, position, kind: decisionKind(seat, position) }));
    this.moment = momentAfter(game, moment, turn);
    this.turnsSinceDeal++;
  }
}

/**
 * @param {SolverGame} game
 * @returns {Required<Moment>}
 */
function firstMoment({ choices: { players } }) {
  const standings = zeroList(players);
  return { scores: [], leaderUsed: null, pot: players, standings, played: 0 };
}

/**
 * The moment after a turn. When the game is over, a new one begins.
 * @param {SolverGame} game
 * @param {Required<Moment>} moment
 * @param {PlayedTurn} turn
 * @returns {Required<Moment>}
 */
function momentAfter(game, moment, turn) {
  const { goal, players, leaderSetsRolls, firstTo, rounds, finishRound } = game.choices;
  const scores = [...moment.scores, turn.score];
  const totals = moment.standings.map((total, seat) => sumOfAmounts([total, scores[seat] ?? 0]));
  const isReached = goal === "total" && Math.max(...totals) >= (firstTo ?? Infinity);
  if (scores.length < players && (finishRound || !isReached)) {
    const leaderUsed = leaderSetsRolls ? (moment.leaderUsed ?? turn.used) : null;
    return { ...moment, scores, leaderUsed };
  }
  const fresh = firstMoment(game);
  if (goal === "pot") {
    const merits = scores.map((score) => game.rules.merit(score)).sort((a, b) => b - a);
    return merits[0] === merits[1] ? { ...fresh, pot: moment.pot + players } : fresh;
  }
  const played = moment.played + 1;
  if (!game.playsForTotal || isReached || played === rounds) return fresh;
  const standings = totals.map((_, seat) => totals[(seat + game.starter.shift) % players]);
  return { ...fresh, standings, played };
}
