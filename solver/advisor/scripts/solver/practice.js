// Practice: dice that the page throws, opponents who play by themselves, and the drill's dealer.

import { indexesBelow, rotated, sumOf, zeroList } from "../lists.js";
import { solverGame } from "./game.js";
import { sumOfAmounts } from "./numbers.js";
import { pauseIfDue } from "./slices.js";
import { styleMove } from "./styles.js";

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

/**
 * Watches a table, game after game, and deals some of its decisions. The table plays a match for
 * places round by round, so that only the rounds that are dealt have to be solved for the match.
 */
export class DrillDealer {
  /**
   * @param {SolverGame} game
   * @param {RandomSource} random
   * @param {string} style that of everybody but the player who is dealt a decision
   */
  constructor(game, random, style = "best") {
    const { house, choices } = game;
    this.game = game;
    this.watched =
      choices.goal === "total"
        ? game
        : solverGame(house, { ...choices, firstTo: null, rounds: null });
    this.random = random;
    this.style = style;
    this.moment = firstMoment(game);
    /** @type {(Omit<Deal, "kind"> & {lot: number})[]} the last turn's decisions, not yet considered */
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
    /** @param {number} times */
    const chance = (times) => (1 + Math.min(times, MOST_EXTRA_WEIGHT)) * CHANCE_TO_DEAL;
    const most = chance(Math.max(0, ...Object.values(timesWrong)));
    while (this.game.rules.hasChoices && this.turnsSinceDeal < MOST_TURNS_FOR_A_DEAL) {
      if (!this.waiting.length) {
        this.watchTurn();
        pauseIfDue();
        continue;
      }
      const [{ moment, position, lot }] = this.waiting;
      const seat = lot < most ? this.game.seat(moment) : null;
      this.waiting.shift();
      const kind = seat?.moves(position).some(({ cost }) => cost) && decisionKind(seat, position);
      if (kind && lot < chance(timesWrong[kind] ?? 0)) {
        this.turnsSinceDeal = 0;
        return { moment, position, kind };
      }
    }
    return null;
  }

  /** A slice can only end in `seat`, before anything has changed. */
  watchTurn() {
    const { game, style, random } = this;
    const seat = this.watched.seat(this.moment);
    const styles = indexesBelow(game.choices.players).map((n) =>
      n === seat.number ? "best" : style,
    );
    const moment = { ...this.moment, styles };
    const turn = playedTurn(seat, "best", random);
    this.waiting = turn.choices.map((position) => ({ moment, position, lot: random() }));
    const played = style === "best" ? turn : playedTurn(seat, style, random);
    this.moment = momentAfter(game, this.moment, played, random);
    this.turnsSinceDeal++;
  }
}

/** @type {(game: SolverGame) => Required<Moment>} */
function firstMoment({ choices: { players } }) {
  const standings = zeroList(players);
  return { scores: [], leaderUsed: null, pot: players, standings, played: 0, styles: [] };
}

/** The moment after a turn. When the game is over, a new one begins. Any standings will do for a
 * drill, so in a match for places every tie is rolled off and the start moves as for a replay.
 * @type {(game: SolverGame, moment: Required<Moment>, turn: PlayedTurn, random: RandomSource) => Required<Moment>} */
function momentAfter(game, moment, turn, random) {
  const { goal, players, prizes, leaderSetsRolls, firstTo, rounds, finishRound } = game.choices;
  const scores = [...moment.scores, turn.score];
  const merits = scores.map((score) => game.rules.scores.indexOf(score));
  const lots = merits.map((merit) => merit + random());
  const places = lots.map((lot) => lots.filter((other) => other > lot).length);
  const gains = goal === "total" ? scores : places.map((n) => (goal === "win" ? [1] : prizes)[n]);
  const totals = moment.standings.map((total, seat) => sumOfAmounts([total, gains[seat] ?? 0]));
  const isReached = Math.max(...totals) >= (firstTo ?? Infinity);
  if (scores.length < players && (finishRound || !isReached)) {
    const leaderUsed = leaderSetsRolls ? (moment.leaderUsed ?? turn.used) : null;
    return { ...moment, scores, leaderUsed };
  }
  const [fresh, played, top] = [firstMoment(game), moment.played + 1, Math.max(...merits)];
  const isTied = merits.indexOf(top) !== merits.lastIndexOf(top);
  if (goal === "pot" && isTied) return { ...fresh, pot: moment.pot + players };
  if (!game.playsForMatch || isReached || played === rounds) return fresh;
  return { ...fresh, standings: rotated(totals, game.shift), played };
}
