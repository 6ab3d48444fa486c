// Summed cargo, as under `--lookahead turn`: from the next turn on, whoever would play best plays
// for the average. The players' totals are then independent, and each is carried forward by itself.
// Totals here are whole numbers of some unit.

import { indexesBelow, sumOf, zeroList } from "../lists.js";
import { settledChances } from "./numbers.js";
import { pauseIfDue, remembered } from "./slices.js";

const LEFT_OVER = 1e-15; // of the smallest chance, when a race is followed no further
const SMALLEST_CHANCE = 1e-290;

/**
 * One player in one round, given that they had not reached the goal before it.
 * @typedef {object} Runner
 * @property {number} before the chance that they had not
 * @property {number} short the chance that they have not after this round either
 * @property {(total: number) => number} at the chance that they end this round on a total
 */

/** What a player of one style gains, turn after turn. */
export class Gains {
  /**
   * @param {{gain: number, chance: number}[]} turn what one turn adds
   * @param {number} goal the total that ends the match; Infinity if none does
   */
  constructor(turn, goal) {
    this.turn = turn;
    this.goal = goal;
    this.mostGain = Math.max(...turn.map(({ gain }) => gain));
    /** By turns, the chance of each gain that is short of the goal, and of less than each gain. */
    this.gains = [{ exactly: [1], below: [0, 1] }];
  }

  /** @param {number} turns */
  gainsIn(turns) {
    while (this.gains.length <= turns) {
      const before = this.gains[this.gains.length - 1].exactly;
      const exactly = zeroList(Math.min(before.length + this.mostGain, this.goal));
      for (const { gain, chance } of this.turn) {
        const most = Math.min(before.length, exactly.length - gain);
        for (let sum = 0; sum < most; sum++) exactly[sum + gain] += before[sum] * chance;
      }
      const below = [0];
      for (const [sum, chance] of exactly.entries()) below.push(below[sum] + chance);
      this.gains.push({ exactly, below });
      pauseIfDue();
    }
    return this.gains[turns];
  }

  /**
   * A player who has a total now, in the round that brings the last of so many more turns.
   * @param {number} now
   * @param {number} turns
   * @returns {Runner}
   */
  runner(now, turns) {
    const needed = this.goal - now;
    if (turns === 0) {
      return { before: 1, short: Number(needed > 0), at: (total) => Number(total === now) };
    }
    /** @param {number[]} below */
    const shortOfGoal = (below) => below[Math.max(0, Math.min(needed, below.length - 1))];
    const { exactly, below } = this.gainsIn(turns - 1);
    /** @param {number} total */
    const at = (total) => {
      let sum = 0;
      for (const { gain, chance } of this.turn) {
        const earlier = total - now - gain;
        if (earlier >= 0 && earlier < needed && earlier < exactly.length) {
          sum += exactly[earlier] * chance;
        }
      }
      return sum;
    };
    return { before: shortOfGoal(below), short: shortOfGoal(this.gainsIn(turns).below), at };
  }
}

export class TotalsSolver {
  /**
   * @param {Gains[]} players by seat
   * @param {boolean} finishesRound
   * @param {number} shift how far the start moves on after each round, from 0 up
   */
  constructor(players, finishesRound, shift) {
    this.players = players;
    this.goal = players[0].goal;
    this.finishesRound = finishesRound;
    this.shift = shift;
    this.mostGain = Math.max(...players.map(({ mostGain }) => mostGain));
    /** @type {Map<string, number[]>} */
    this.known = new Map();
  }

  /**
   * Each seat's chance to win the match.
   * @param {number[]} totals by seat, with this round's scores so far
   * @param {number} finished how many seats have played in this round
   * @param {number} rounds that are left, this one included; Infinity if there is no limit
   */
  chances(totals, finished, rounds) {
    return remembered(this.known, `${totals} ${finished} ${rounds}`, () => {
      const wins = totals.map(() => 0);
      const [lowest, highest] = [Math.min(...totals), Math.max(...totals)];
      let goesOn = 1;
      for (let round = this.goal < Infinity ? 0 : rounds - 1; round < rounds; round++) {
        const runners = totals.map((now, seat) =>
          this.players[seat].runner(now, round + Number(seat >= finished)),
        );
        const most = Math.min(
          highest + (round + 1) * this.mostGain,
          Math.max(highest, this.goal - 1 + this.mostGain),
        );
        const isLast = round === rounds - 1;
        if (!this.finishesRound) {
          addFirstToArrive(wins, runners, round * this.shift, this.goal, most);
          if (isLast) addHighest(wins, runners, lowest, Math.min(most, this.goal - 1), false);
        } else {
          addHighest(wins, runners, isLast ? lowest : this.goal, most, !isLast);
        }
        goesOn = isLast ? 0 : runners.reduce((all, { short }) => all * short, 1);
        if (goesOn <= Math.max(LEFT_OVER * Math.min(...wins), SMALLEST_CHANCE)) break;
      }
      // While a race goes on, the others can all bust for as long as anybody needs.
      const isOpen = goesOn > 0 && rounds === Infinity;
      return settledChances(wins.map((chance) => Math.max(chance, isOpen ? SMALLEST_CHANCE : 0)));
    });
  }
}

/**
 * Adds each player's chance to end a round highest, on a total from `least` to `most`.
 * @param {number[]} wins
 * @param {Runner[]} runners
 * @param {number} least
 * @param {number} most
 * @param {boolean} fromGoal whether `least` is the goal; if not, nobody is below it
 */
function addHighest(wins, runners, least, most, fromGoal) {
  const lower = runners.map(({ short }) => (fromGoal ? short : 0));
  for (let total = least; total <= most; total++) {
    const level = runners.map(({ at }) => at(total));
    level.forEach((chance, seat) => {
      if (chance) wins[seat] += chance * shareOfWin(seat, lower, level);
    });
    for (const [seat, chance] of level.entries()) lower[seat] += chance;
  }
}

/**
 * The chance that a seat wins with some total, which those who are level have equal chances to do.
 * @param {number} seat
 * @param {number[]} lower by seat, the chance of a lower total
 * @param {number[]} level by seat, the chance of the same total
 */
function shareOfWin(seat, lower, level) {
  const withLevel = [1]; // the chance that nobody is higher, by how many are level
  for (let other = 0; other < lower.length; other++) {
    if (other === seat) continue;
    if (level[other]) withLevel.push(0);
    for (let count = withLevel.length - 1; count > 0; count--) {
      withLevel[count] = withLevel[count] * lower[other] + withLevel[count - 1] * level[other];
    }
    withLevel[0] *= lower[other];
  }
  return withLevel.reduce((share, chance, count) => share + chance / (count + 1), 0);
}

/**
 * Adds each player's chance to be the first who reaches the goal, in one round.
 * @param {number[]} wins
 * @param {Runner[]} runners
 * @param {number} starter the seat that starts this round, counted on round the table
 * @param {number} goal
 * @param {number} most the highest total that can come up
 */
function addFirstToArrive(wins, runners, starter, goal, most) {
  const notThere = runners.map(({ before }) => before);
  const arrivals = indexesBelow(Math.max(0, most - goal + 1));
  for (const turn of indexesBelow(runners.length)) {
    const seat = (starter + turn) % runners.length;
    notThere[seat] = 1;
    const arrives = sumOf(arrivals.map((beyond) => runners[seat].at(goal + beyond)));
    wins[seat] += notThere.reduce((all, chance) => all * chance, arrives);
    notThere[seat] = runners[seat].short;
  }
}
