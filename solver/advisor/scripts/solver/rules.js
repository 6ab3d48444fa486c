// The rules of a turn: the house's data, read under a table's choices. Nothing here solves.

import { ascending, indexesBelow, sumOf, without } from "../lists.js";
import { amountOf, commonUnit } from "./numbers.js";

/** @import { Choices, Dice, House, Position } from "./index.js" */

/**
 * Each different choice of `size` of some dice, in the order in which the dice are given.
 * @param {Dice} dice with equal faces side by side
 * @param {number} size
 * @returns {Dice[]}
 */
function diceSubsets(dice, size) {
  if (size === 0) return [[]];
  return dice.flatMap((face, place) =>
    face === dice[place - 1]
      ? []
      : diceSubsets(dice.slice(place + 1), size - 1).map((rest) => [face, ...rest]),
  );
}

export class TurnRules {
  /**
   * @param {House} house
   * @param {Choices} choices
   */
  constructor(house, choices) {
    this.house = house;
    this.rolls = choices.rolls;
    this.low = choices.low;
    this.bonus = amountOf(choices.bonus);
    this.cargoSize = house.dice - house.sequence.length;
    this.stages = (choices.anyOrder && house.stages.anyOrder) || house.stages.inOrder;
    this.locks = house.rerolls[choices.reroll].locks;
    this.keepSizes = house.rerolls[choices.reroll].keepSizes;
    /** Multiplying a face or a score by this makes the better one the larger. */
    this.sign = choices.low ? -1 : 1;
    /** Whether a player ever has a choice. */
    this.hasChoices = this.rolls > 1 && this.keepSizes[0].length > 0;
    this.scoresByTotal = Object.keys(house.ownScores).length === 0;
    /** Whether cargoes of one total are alike: they score the same, and no die can be kept. */
    this.byTotal = this.scoresByTotal && this.keepSizes[0].every((size) => size === 0);
    /** Every score is a whole number over this. */
    this.unit = commonUnit([this.bonus, ...Object.values(house.ownScores).map(amountOf)]);
    /** The chance of each face, from 1 up. */
    this.faceChances = house.weights.map((weight) => weight / sumOf(house.weights));
    /** Every cargo in ascending order, or under `byTotal` one for each total. */
    this.cargoes = this.listCargoes();
    /** Every score, from the bust (0) up to the best. */
    this.scores = this.listScores();
  }

  listCargoes() {
    /** @type {Dice[]} */
    let cargoes = [[]];
    for (let size = 0; size < this.cargoSize; size++) {
      const longer = cargoes.flatMap((dice) =>
        indexesBelow(this.house.faces).map((index) => ascending([...dice, index + 1])),
      );
      cargoes = [...new Map(longer.map((dice) => [this.cargoName(dice), dice])).values()];
    }
    return cargoes;
  }

  listScores() {
    const scores = indexesBelow(this.rolls).flatMap((left) =>
      this.cargoes.map((cargo) => this.score({ cargo, left })),
    );
    return [0, ...[...new Set(scores)].sort((a, b) => this.sign * (a - b))];
  }

  /**
   * The same text for cargoes that are alike.
   * @param {Dice} cargo
   */
  cargoName(cargo) {
    return String(this.byTotal ? sumOf(cargo) : cargo);
  }

  /**
   * The position before the first throw.
   * @param {number} rolls fewer than usual if the leader has set them
   * @returns {Position}
   */
  start(rolls = this.rolls) {
    return { held: [], cargo: null, locked: [], left: rolls };
  }

  /**
   * How many dice are about to be thrown. With a whole cargo on the table, none is.
   * @param {Pick<Position, "held" | "cargo">} position
   */
  inHand({ held, cargo }) {
    return this.house.dice - held.length - (cargo?.length ?? 0);
  }

  /**
   * What is set aside of some dice, which include those held before. The other dice are the
   * `cargo` if that is the whole crew, and else they are `loose`.
   * @param {Dice} dice
   * @returns {{held: Dice, cargo: Dice | null, loose: Dice}}
   */
  setAside(dice) {
    const held = this.stages.find((stage) => without(stage, dice).length === 0) ?? [];
    const rest = ascending(without(dice, held));
    if (held === this.stages[0]) return { held, cargo: rest, loose: [] };
    return { held, cargo: null, loose: rest };
  }

  /**
   * The position after the dice in hand have fallen.
   * @param {Position} position
   * @param {Dice} dice
   * @returns {Position & {loose: Dice}}
   */
  afterThrow({ held, cargo, locked, left }, dice) {
    if (!cargo) return { ...this.setAside([...held, ...dice]), locked, left: left - 1 };
    return { held, cargo: ascending([...cargo, ...dice]), loose: [], locked, left: left - 1 };
  }

  /**
   * What each legal re-roll of a whole cargo keeps, in the order that settles equal moves: fewer
   * dice thrown, then better dice kept. Stopping is always legal too, and comes before them.
   * @param {Pick<Position, "cargo" | "locked" | "left">} position
   * @returns {Dice[]}
   */
  keeps({ cargo, locked, left }) {
    if (!cargo || !left) return [];
    const free = this.bestFirst(without(cargo, locked));
    return [...(this.keepSizes[locked.length] ?? [])]
      .reverse()
      .flatMap((size) => diceSubsets(free, size))
      .map((kept) => ascending([...locked, ...kept]));
  }

  /** @param {Dice} dice */
  bestFirst(dice) {
    return [...dice].sort((a, b) => this.sign * (b - a));
  }

  /**
   * The position once the dice for a re-roll are in hand.
   * @param {Pick<Position, "held" | "left">} position
   * @param {Dice} keep
   * @returns {Position}
   */
  pickUp({ held, left }, keep) {
    return { held, cargo: keep, locked: this.locks ? keep : [], left };
  }

  /**
   * What stopping scores, bonus included. Without a crew it is 0.
   * @param {Pick<Position, "cargo" | "left">} position
   */
  score({ cargo, left }) {
    if (!cargo) return 0;
    const own = this.house.ownScores[String(cargo)];
    const points = own ? amountOf(own) : sumOf(cargo);
    return Math.round((points + this.bonus * left) * this.unit) / this.unit;
  }

  /**
   * A number that is larger for a better score, and least for a bust.
   * @param {number} score
   */
  merit(score) {
    return score === 0 ? -Number.MAX_VALUE : this.sign * score;
  }
}
