// One turn, played for a given payoff of each outcome. Every other question comes down to this.

import { ascending, indexesBelow, sumOf, without, zeroList } from "../lists.js";
import { exceeds, expectation } from "./numbers.js";
import { pauseIfDue, remembered } from "./slices.js";

/** @import { Dice, Position } from "./index.js" */
/** @import { TurnRules } from "./rules.js" */

/** @typedef {{to: number[], chances: number[]}} Throw the lies that it can give, by number */
/** @typedef {{score: number, left: number}} Outcome how a turn ends */
/**
 * Best play, by rolls left: the hand to pick up at each lie (or STOPS), and each hand's payoff.
 * @typedef {{moves: number[][], handPayoffs: number[][]}} Play
 */

const STOPS = -1;

/**
 * Throws dice one at a time, and merges the results that have the same name.
 * @template T
 * @param {TurnRules} rules
 * @param {number} count
 * @param {T} start
 * @param {(before: T, face: number) => T} withFace
 * @param {(result: T) => string} nameOf
 */
function throwOneByOne(rules, count, start, withFace, nameOf) {
  let results = [{ result: start, chance: 1 }];
  for (let thrown = 0; thrown < count; thrown++) {
    /** @type {Map<string, {result: T, chance: number}>} */
    const merged = new Map();
    for (const before of results) {
      rules.faceChances.forEach((faceChance, index) => {
        const result = withFace(before.result, index + 1);
        const name = nameOf(result);
        const chance = (merged.get(name)?.chance ?? 0) + before.chance * faceChance;
        merged.set(name, { result, chance });
      });
    }
    results = [...merged.values()];
  }
  return results;
}

/**
 * Where dice can go, whatever is played for. A *lie* is a whole cargo with its locked dice, and a
 * *hand* is a re-roll, named by the dice that it keeps. Both are numbered as they are found, and
 * the first lies are `rules.cargoes`.
 */
export class DiceTable {
  /** @param {TurnRules} rules */
  constructor(rules) {
    /** @type {TurnRules} */
    this.rules = rules;
    /** @type {{cargo: Dice, locked: Dice}[]} */
    this.lies = [];
    /** @type {Throw[]} */
    this.hands = [];
    /** @type {number[][]} by lie, its hands in the order that settles equal moves */
    this.handsAt = [];
    /** @type {Map<string, number>} */
    this.lieNumbers = new Map();
    /** @type {Map<string, number>} */
    this.handNumbers = new Map();
    /** @type {Map<string, {stages: Map<Dice, number>, cargoes: number[]}>} */
    this.crewThrows = new Map();
    for (const cargo of rules.cargoes) this.lieNumber(cargo, []);
  }

  /** Finds every lie and hand. */
  complete() {
    while (this.handsAt.length < this.lies.length) {
      const keeps = this.rules.keeps({ ...this.lies[this.handsAt.length], left: 1 });
      this.handsAt.push(keeps.map((keep) => this.handNumber(keep)));
      pauseIfDue();
    }
  }

  /**
   * @param {Dice} cargo
   * @param {Dice} locked
   * @returns {number}
   */
  lieNumber(cargo, locked) {
    const name = `${this.rules.cargoName(cargo)}|${locked}`;
    const number = this.lieNumbers.get(name) ?? this.lies.push({ cargo, locked }) - 1;
    this.lieNumbers.set(name, number);
    return number;
  }

  /** @param {Dice} keep */
  handNumber(keep) {
    const { rules } = this;
    return remembered(this.handNumbers, String(keep), () => {
      const cargoes = throwOneByOne(
        rules,
        rules.cargoSize - keep.length,
        keep,
        (dice, face) => ascending([...dice, face]),
        (dice) => rules.cargoName(dice),
      );
      const to = cargoes.map(({ result }) => this.lieNumber(result, rules.locks ? keep : []));
      return this.hands.push({ to, chances: cargoes.map(({ chance }) => chance) }) - 1;
    });
  }

  /**
   * One throw short of a crew: the chance of each stage that is still short, and of each cargo.
   * @param {Dice} held
   */
  crewThrow(held) {
    const { rules } = this;
    const { sequence, dice } = rules.house;
    /** @typedef {{lacking: Dice, rest: Dice | null}} Thrown `rest` is null once it is no cargo */
    /** @type {(before: Thrown, face: number) => Thrown} */
    const withFace = ({ lacking, rest }, face) => {
      if (lacking.includes(face)) return { lacking: without(lacking, [face]), rest };
      const hasRoom = rest && rest.length < rules.cargoSize;
      return { lacking, rest: hasRoom ? ascending([...rest, face]) : null };
    };
    /** @param {Thrown} thrown */
    const nameOf = ({ lacking, rest }) => `${lacking}|${rest && rules.cargoName(rest)}`;
    return remembered(this.crewThrows, String(held), () => {
      const start = { lacking: without(sequence, held), rest: [] };
      const throws = throwOneByOne(rules, dice - held.length, start, withFace, nameOf);
      const [stages, cargoes] = [new Map(), zeroList(rules.cargoes.length)];
      for (const { result, chance } of throws) {
        if (result.rest) {
          cargoes[this.lieNumber(result.rest, [])] += chance;
        } else {
          const stage = rules.setAside(without(sequence, result.lacking)).held;
          stages.set(stage, (stages.get(stage) ?? 0) + chance);
        }
      }
      return { stages, cargoes };
    });
  }

  /**
   * From a position short of a crew: the chance of a bust, and by rolls left the chance that the
   * crew comes just then with each cargo.
   * @param {Pick<Position, "held" | "left">} position
   */
  arrivals({ held, left }) {
    const byLeft = indexesBelow(left).map(() => zeroList(this.lies.length));
    let short = new Map([[held, 1]]);
    for (const arriving of [...byLeft].reverse()) {
      const stillShort = new Map();
      for (const [stage, reached] of short) {
        const { stages, cargoes } = this.crewThrow(stage);
        for (const [lie, chance] of cargoes.entries()) arriving[lie] += reached * chance;
        for (const [next, chance] of stages) {
          stillShort.set(next, (stillShort.get(next) ?? 0) + reached * chance);
        }
      }
      short = stillShort;
    }
    return { bust: sumOf([...short.values()]), byLeft };
  }
}

/** A turn of so many rolls. Outcome 0 is the bust. */
export class TurnSolver {
  /**
   * @param {DiceTable} table
   * @param {number} rolls
   * @param {boolean} setsRolls whether the rolls used are part of the outcome
   */
  constructor(table, rolls, setsRolls) {
    table.complete();
    // No throw is left to find, so asking about a position of this turn never takes long.
    for (const stage of table.rules.stages.slice(1)) table.crewThrow(stage);
    this.table = table;
    this.rolls = rolls;
    this.setsRolls = setsRolls;
    /** @type {Outcome[]} */
    this.outcomes = [{ score: 0, left: 0 }];
    /** @type {Map<string, number>} */
    const numbers = new Map();
    /** By rolls left and lie, the outcome of stopping. */
    this.stops = indexesBelow(rolls).map((left) =>
      table.lies.map(({ cargo }) => {
        const outcome = { score: table.rules.score({ cargo, left }), left: setsRolls ? left : 0 };
        const name = `${outcome.score} ${outcome.left}`;
        const number = numbers.get(name) ?? this.outcomes.push(outcome) - 1;
        numbers.set(name, number);
        return number;
      }),
    );
    this.arrivalsFromStart = table.arrivals({ held: [], left: rolls });
  }

  /**
   * The recurrence: a lie is worth its best move, and a re-roll the mean of the lies that follow.
   * @param {readonly number[]} payoffs by outcome; more is better
   * @param {boolean} isChance
   * @returns {Play}
   */
  bestPlay(payoffs, isChance) {
    const { hands, handsAt } = this.table;
    /** @type {Play} */
    const play = { moves: [], handPayoffs: [] };
    /** @type {number[]} by lie, with one roll fewer left */
    let later = [];
    for (let left = 0; left < this.rolls; left++) {
      const handPayoffs = (left ? hands : []).map(({ to, chances }) => {
        const payoffsAfter = to.map((lie) => later[lie]);
        return expectation(chances, payoffsAfter, isChance);
      });
      const best = this.stops[left].map((outcome) => payoffs[outcome]);
      const moves = best.map(() => STOPS);
      for (let lie = 0; left && lie < best.length; lie++) {
        for (const hand of handsAt[lie]) {
          if (exceeds(handPayoffs[hand], best[lie], isChance)) {
            best[lie] = handPayoffs[hand];
            moves[lie] = hand;
          }
        }
      }
      play.moves.push(moves);
      play.handPayoffs.push(handPayoffs);
      later = best;
    }
    return play;
  }

  /** The play of a rule of thumb, which gives the dice to keep, or null to stop.
   * @param {(position: Position) => Dice | null} move */
  playBy(move) {
    const moves = indexesBelow(this.rolls).map((left) =>
      this.table.lies.map((lie) => {
        const keep = move({ ...lie, held: [], left });
        return keep ? this.table.handNumber(keep) : STOPS;
      }),
    );
    return { moves };
  }

  /**
   * The chance of each outcome under some play.
   * @param {Pick<Play, "moves">} play
   * @param {Position} [position] by default, the start of the turn
   */
  endings(play, position) {
    const { hands } = this.table;
    const { bust, byLeft } = position ? this.arrivalsFrom(position) : this.arrivalsFromStart;
    const endings = zeroList(this.outcomes.length);
    endings[0] = bust;
    /** @type {number[]} the chance that each hand is picked up, one roll earlier */
    let pickedUp = [];
    for (let left = byLeft.length - 1; left >= 0; left--) {
      const reached = byLeft[left].slice();
      pickedUp.forEach((chance, hand) => {
        const { to, chances } = hands[hand];
        for (let n = 0; chance && n < to.length; n++) reached[to[n]] += chance * chances[n];
      });
      pickedUp = hands.map(() => 0);
      for (let lie = 0; lie < reached.length; lie++) {
        const move = play.moves[left][lie];
        if (move === STOPS) endings[this.stops[left][lie]] += reached[lie];
        else pickedUp[move] += reached[lie];
      }
    }
    return endings;
  }

  /**
   * Like `DiceTable.arrivals`, from any position: the first lies at which there is a move to make.
   * @param {Position} position
   */
  arrivalsFrom(position) {
    const { table } = this;
    const { cargo, locked, left } = position;
    if (!cargo) return table.arrivals(position);
    const isWhole = table.rules.inHand(position) === 0;
    const { to, chances } = isWhole
      ? { to: [table.lieNumber(cargo, locked)], chances: [1] }
      : table.hands[table.handNumber(cargo)];
    const byLeft = indexesBelow(isWhole ? left + 1 : left).map(() => zeroList(table.lies.length));
    for (const [n, lie] of to.entries()) byLeft[byLeft.length - 1][lie] = chances[n];
    return { bust: 0, byLeft };
  }

  /**
   * The outcome of stopping.
   * @param {Position} position
   */
  outcomeAt({ cargo, left }) {
    return cargo ? this.stops[left][this.table.lieNumber(cargo, [])] : 0;
  }
}
