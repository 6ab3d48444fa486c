// One seat's turn, solved. Nothing that is asked of it takes long.

import { sumOf, without } from "../lists.js";
import { ALMOST_CERTAIN, exceeds, expectation, isLevel } from "./numbers.js";

/** @import { GoalName, Move, Position } from "./index.js" */
/** @import { TurnSolver } from "./turn.js" */

/**
 * What a seat's advice plays for.
 * @typedef {object} Aim
 * @property {GoalName | "match"} goal "match" is a match for places
 * @property {string} words "to win the round", as in "Advice plays to win the round."
 * @property {string} valueName "Chance to win"
 * @property {boolean} isChance
 * @property {boolean} solo whether it ignores the other players
 * @property {boolean} lastAtStake
 * @property {number} sign -1 if a lower value is better, and else 1
 * @property {number} share each seat's equal share of the pot on the table; 0 without a pot
 */

export class SolvedSeat {
  /**
   * @param {TurnSolver} turn
   * @param {Aim} aim
   * @param {number[][]} valuesAfter by outcome, each seat's value; if `aim.solo`, only the mover's
   * @param {{number: number, toBeat: number, cannot: string}} facts
   */
  constructor(turn, aim, valuesAfter, { number, toBeat, cannot }) {
    this.turn = turn;
    this.rules = turn.table.rules;
    this.aim = aim;
    /**
     * Empty if the advice is for the game that is set. If not, a sentence that says why there is
     * none, and `aim` is a simpler one.
     */
    this.cannot = cannot;
    /** The seat, from 0. */
    this.number = number;
    /** The score to beat, as the rules of the style "ahead" have it; 0 is a bust. */
    this.toBeat = toBeat;
    /** The rolls that this seat has. */
    this.rolls = turn.rolls;
    this.valuesAfter = valuesAfter;
    /** By outcome, the mover's value. */
    this.endValues = valuesAfter.map((values) => values[aim.solo ? 0 : number]);
    const payoffs = this.endValues.map((value) => aim.sign * value);
    this.play = turn.bestPlay(payoffs, aim.isChance);
    /** @type {SolvedSeat | undefined} */
    this.averageSeat = undefined;
  }

  /** The same turn, played for the best average score. Only its moves are of use. */
  forAverage() {
    const aim = { ...this.aim, solo: true, isChance: false, sign: this.rules.sign };
    const scores = this.turn.outcomes.map(({ score }) => [score]);
    this.averageSeat ??= new SolvedSeat(this.turn, aim, scores, this);
    return this.averageSeat;
  }

  /**
   * Every legal move with a whole cargo, best first, and equal ones in the order of the rules. The
   * first is the one to advise. With no re-roll left, or on a bust, the only move is to stop.
   * @param {Position} position
   * @returns {Move[]}
   */
  moves(position) {
    const { sign, isChance } = this.aim;
    const payoffs = this.play.handPayoffs[position.left];
    const rerolls = this.rules.keeps(position).map((keep) => ({
      keep,
      thrown: without(position.cargo ?? [], keep),
      value: sign * payoffs[this.turn.table.handNumber(keep)],
    }));
    const moves = [{ keep: null, thrown: [], value: this.stopValue(position) }, ...rerolls];
    /** @type {(a: {value: number}, b: {value: number}) => number} */
    const lead = (a, b) => Number(exceeds(sign * a.value, sign * b.value, isChance));
    moves.sort((a, b) => lead(b, a) - lead(a, b)); // stable, so equal moves keep their order
    return moves.map((move) => {
      const cost = lead(moves[0], move) ? sign * (moves[0].value - move.value) : 0;
      const losesAll = moves[0].value === 1 && move.value === 0;
      return { ...move, cost: isChance && !losesAll ? Math.min(cost, ALMOST_CERTAIN) : cost };
    });
  }

  /**
   * The mover's value if the turn ends here.
   * @param {Position} position
   */
  stopValue(position) {
    return this.endValues[this.turn.outcomeAt(position)];
  }

  /**
   * The mover's value with best play from any position, and the chance of a crew. Under low, a
   * mean that counted a bust as 0 would flatter it, so short of a crew it is that given a crew.
   * @param {Position} [position] by default, the start of the turn
   * @returns {{value: number, valueName: string, crew: number}}
   */
  outlook(position) {
    const { valueName, isChance, sign } = this.aim;
    const endings = this.turn.endings(this.play, position);
    const value = expectation(endings, this.endValues, isChance);
    if (!endings[0]) return { value, valueName, crew: 1 };
    const crew = Math.min(sumOf(endings.slice(1)), ALMOST_CERTAIN);
    if (sign < 0 && crew) return { value: value / crew, valueName: "Mean given a crew", crew };
    return { value, valueName, crew };
  }

  /**
   * Each seat's value with best play from any position. If `aim.solo`, there is only the mover's.
   * @param {Position} [position] by default, the start of the turn
   */
  values(position) {
    const endings = this.turn.endings(this.play, position);
    return this.valuesAfter[0].map((_, seat) => {
      const byOutcome = this.valuesAfter.map((values) => values[seat]);
      return expectation(endings, byOutcome, this.aim.isChance);
    });
  }

  /**
   * Expected antes less the seat's share of the pot, as `net` of `scc-solve round`.
   * @param {number} value
   */
  net(value) {
    return isLevel(value, this.aim.share, false) ? 0 : value - this.aim.share;
  }
}
