// A round for prizes by place, solved from the last seat back, and rounds that are played again.

import { indexesBelow, rotated, sumOf } from "../lists.js";
import { ALMOST_CERTAIN, expectation } from "./numbers.js";
import { pauseIfDue, remembered } from "./slices.js";

/** @import { TieName } from "./index.js" */
/** @import { TurnSolver } from "./turn.js" */

/**
 * @typedef {object} RoundTerms
 * @property {readonly number[]} prizes one for each player, from the place at stake on
 * @property {boolean} isChance whether the prizes are 0 and 1, so that values are chances
 * @property {TieName} ties
 * @property {number} shift how far the start moves on for a replay, from 0 up
 * @property {(score: number) => number} nearness larger for a score nearer to the place at stake
 * @property {(seat: number, rolls: number) => TurnSolver} turnOf
 * @property {number} rolls that the first seat has
 * @property {readonly string[]} styles by seat
 * @property {(style: string, turn: TurnSolver, nearest: number) => number[]} habit the chance of each
 *   outcome in a fixed style, where the score to beat has the nearness `nearest`
 */

/**
 * What each player can expect from this round itself, and the chance that it is played `again`.
 * `amounts` lists the players who are in the places, nearest first, and then the seats to come.
 * @typedef {{amounts: number[], again: number}} Prospects
 */

const MOST_REPLAYS = 2000;
const MOST_POT_TIES = 50_000;
const NEGLIGIBLE_CHANCE = 1e-16;

/** @type {(prizes: number[]) => number[]} */
const sharedEvenly = (prizes) => prizes.map(() => sumOf(prizes) / prizes.length);

/**
 * From the prizes of the places that level players fill, what each gets, by seat.
 * @type {Record<TieName, (prizes: number[]) => number[]>}
 */
const TIE_SHARES = {
  roll: sharedEvenly,
  replay: sharedEvenly,
  first: (prizes) => prizes.sort((a, b) => b - a),
  last: (prizes) => prizes.sort((a, b) => a - b),
  all: (prizes) => prizes.map(() => Math.max(...prizes)),
};

/**
 * How many places the prizes tell apart. All later ones pay the same.
 * @param {readonly number[]} prizes
 */
export const placesAtStake = (prizes) =>
  Math.max(1, prizes.filter((prize) => prize !== prizes.at(-1)).length);

/**
 * A state is the seat to move, its rolls, and the `top`: the nearness of each score that is still
 * in the places, or level with the last of them. Among level scores the earlier seat comes first.
 */
export class RoundSolver {
  /**
   * @param {RoundTerms} terms
   * @param {readonly number[] | null} replay what a replay is worth to each seat, if ties bring one
   */
  constructor(terms, replay) {
    this.terms = terms;
    this.replay = replay;
    this.players = terms.prizes.length;
    this.places = placesAtStake(terms.prizes);
    /** @type {Map<string, Prospects>} */
    this.known = new Map();
  }

  /**
   * Each seat's value once these scores are in.
   * @param {readonly number[]} scores
   * @param {number} rolls that the next seat has
   */
  values(scores, rolls) {
    const nearness = scores.map(this.terms.nearness);
    const seats = indexesBelow(scores.length).sort((a, b) => nearness[b] - nearness[a]);
    const top = this.inPlaces(seats.map((seat) => nearness[seat]));
    const prospects = this.prospects(scores.length, rolls, top);
    return indexesBelow(this.players).map((seat) => {
      const amount =
        seat < scores.length
          ? this.amountAt(prospects, seats.indexOf(seat), top.length)
          : prospects.amounts[top.length + seat - scores.length];
      return this.withReplay(amount, prospects.again, seat);
    });
  }

  /** @param {number[]} sorted */
  inPlaces(sorted) {
    while (sorted.length > this.places && sorted[sorted.length - 1] < sorted[this.places - 1]) {
      sorted.pop();
    }
    // A tie for the only place is replayed, and it makes no difference how many share it.
    if (this.replay && this.places === 1 && sorted.length > 2) sorted.length = 2;
    return sorted;
  }

  /**
   * What a player who has finished can expect, who may be out of the places.
   * @param {Prospects} prospects
   * @param {number} place
   * @param {number} placed how many are in the places
   */
  amountAt({ amounts, again }, place, placed) {
    return place < placed ? amounts[place] : this.terms.prizes[this.players - 1] * (1 - again);
  }

  /**
   * @param {number} amount
   * @param {number} again
   * @param {number} seat
   */
  withReplay(amount, again, seat) {
    if (!again || !this.replay) return amount;
    const value = amount + again * this.replay[seat];
    return this.terms.isChance ? Math.min(value, ALMOST_CERTAIN) : value;
  }

  /**
   * @param {number} seat
   * @param {number} rolls
   * @param {number[]} top
   * @returns {Prospects}
   */
  prospects(seat, rolls, top) {
    if (seat === this.players) return this.paid(top);
    const name = String.fromCharCode(seat, rolls, ...top);
    return remembered(this.known, name, () => this.afterBestTurn(seat, rolls, top));
  }

  /**
   * @param {number[]} top
   * @returns {Prospects}
   */
  paid(top) {
    if (this.replay && top[0] === top[1]) return { amounts: top.map(() => 0), again: 1 };
    const { prizes, ties } = this.terms;
    /** @type {number[]} */
    const amounts = [];
    while (amounts.length < top.length) {
      const first = amounts.length;
      const last = top.lastIndexOf(top[first]);
      if (first === last) amounts.push(prizes[first]);
      else amounts.push(...TIE_SHARES[ties](prizes.slice(first, last + 1)));
    }
    return { amounts, again: 0 };
  }

  /**
   * @param {number} seat
   * @param {number} rolls
   * @param {number[]} top
   * @returns {Prospects}
   */
  afterBestTurn(seat, rolls, top) {
    const { isChance, nearness, turnOf, styles, habit } = this.terms;
    const turn = turnOf(seat, rolls);
    // By outcome: the mover's place, how many are then in the places, and the prospects from there.
    const nexts = turn.outcomes.map(({ score, left }) => {
      const mine = nearness(score);
      const sorted = [...top, mine];
      let place = top.length;
      for (; place > 0 && top[place - 1] < mine; place--) sorted[place] = top[place - 1];
      sorted[place] = mine;
      const placed = this.inPlaces(sorted);
      const prospects = this.prospects(seat + 1, rolls - left, placed);
      return { place, placed: placed.length, prospects };
    });
    const payoffs = nexts.map(({ place, placed, prospects }) =>
      this.withReplay(this.amountAt(prospects, place, placed), prospects.again, seat),
    );
    const endings =
      styles[seat] === "best"
        ? turn.endings(turn.bestPlay(payoffs, isChance))
        : habit(styles[seat], turn, top[0] ?? nearness(0));
    const amounts = [];
    for (let entry = 0; entry < top.length + this.players - seat; entry++) {
      // The mover, who is entry `top.length` here, takes a place, and those behind it move down.
      const byOutcome = nexts.map(({ place, placed, prospects }) => {
        if (entry > top.length) return prospects.amounts[placed + entry - top.length - 1];
        if (entry === top.length) return this.amountAt(prospects, place, placed);
        return this.amountAt(prospects, entry < place ? entry : entry + 1, placed);
      });
      amounts.push(expectation(endings, byOutcome, isChance));
    }
    const agains = nexts.map(({ prospects }) => prospects.again);
    return { amounts, again: expectation(endings, agains, true) };
  }

  /** The prospects before the first turn. They depend on the play alone. */
  start() {
    return this.prospects(0, this.terms.rolls, []);
  }

  /**
   * What this round is worth, as a replay, to each seat of the round before it.
   * @param {number} ante what each player pays for the replay
   */
  asReplay(ante) {
    return rotated(this.values([], this.terms.rolls), -this.terms.shift).map(
      (value) => value - ante,
    );
  }
}

/** @type {(a: Prospects, b: Prospects) => boolean} */
const isSamePlay = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * What a replay is worth to each seat, if every replay is played with the same prospects.
 * @param {RoundTerms} terms
 * @param {Prospects} prospects
 */
function replayedForever(terms, { amounts, again }) {
  const lap = amounts.map((_, round) => rotated(amounts, -(round + 1) * terms.shift));
  return amounts.map((_, seat) => {
    const once = sumOf(lap.map((seated, round) => again ** round * seated[seat]));
    return once / (1 - again ** amounts.length);
  });
}

/**
 * The limit of a round whose ties are replayed: one more replay is allowed until play settles.
 * It is not enough that some play is the best reply to itself: best play may circle round it.
 */
export class ReplaySearch {
  /** @param {RoundTerms} terms */
  constructor(terms) {
    this.terms = terms;
    this.round = new RoundSolver(terms, null);
    /** @type {Set<string>} what a replay was worth, with each number of replays so far */
    this.seen = new Set();
    /** @type {Prospects | null} those of the round with one replay fewer */
    this.before = null;
    /** @type {RoundSolver[] | null} */
    this.trials = null;
    this.nextTrial = 0;
  }

  /**
   * The round under endless ties, or null if play does not settle.
   * @param {number} mostRounds that there is time to solve
   */
  limit(mostRounds) {
    while (this.seen.size < Math.min(mostRounds, MOST_REPLAYS)) {
      const play = this.round.start();
      const replay = this.round.asReplay(0);
      const earlier = this.round.replay;
      if (earlier?.every((value, seat) => isAsGood(value, replay[seat]))) return this.round;
      if (this.seen.has(String(replay))) return null;
      if (this.before && isSamePlay(play, this.before) && this.seen.size >= this.nextTrial) {
        this.trials ??= this.trialsOf(play, replay);
        if (this.trials.every((trial) => isSamePlay(trial.start(), play))) return this.trials[0];
        this.trials = null;
        this.nextTrial = 1.2 * this.seen.size + 1;
      }
      this.round = new RoundSolver(this.terms, replay);
      this.before = play;
      this.seen.add(String(replay));
    }
    return null;
  }

  /**
   * While play stays the same, each seat's distance from the limit passes to the seat that it
   * follows, and shrinks. So play lasts if it is best at the limit and at both furthest distances.
   * @param {Prospects} play
   * @param {number[]} replay what a replay is worth by now
   */
  trialsOf(play, replay) {
    const limit = replayedForever(this.terms, play);
    const distances = replay.map((value, seat) => value - limit[seat]);
    const ends = [Math.min, Math.max].map((furthest) =>
      limit.map((value, seat) => {
        return value + furthest(0, ...(this.terms.shift ? distances : [distances[seat]]));
      }),
    );
    return [limit, ...ends].map((values) => new RoundSolver(this.terms, values));
  }
}

/** @type {(a: number, b: number) => boolean} */
const isAsGood = (a, b) => Math.abs(a - b) <= 4 * Number.EPSILON * Math.abs(a);

/** A round for a pot, found from a pot so many ties away that it makes no difference. */
export class PotSearch {
  /** @param {RoundTerms} terms whose first prize is the pot */
  constructor(terms) {
    this.terms = terms;
    /** How many ties away the search began, and how many ties away its present round is. */
    this.depth = this.ties = 0;
    this.round = this.afterTies(null);
    /** The chance to get from the present round to the one that the search began with. */
    this.reach = 1;
  }

  /** @param {number[] | null} replay */
  afterTies(replay) {
    const [pot, ...others] = this.terms.prizes;
    const grown = pot + this.ties * this.terms.prizes.length;
    const styles = rotated(this.terms.styles, this.ties * this.terms.shift);
    return new RoundSolver({ ...this.terms, prizes: [grown, ...others], styles }, replay);
  }

  /**
   * The round for the pot itself, or null if ties are too likely to follow them to the end.
   * @param {number} mostRounds that there is time to solve
   */
  limit(mostRounds) {
    while (this.ties > 0 || this.reach > NEGLIGIBLE_CHANCE) {
      if (this.ties === 0) {
        const needed = Math.log(NEGLIGIBLE_CHANCE) / Math.log(this.reach);
        const depth = this.depth ? Math.ceil(1.1 * this.depth * Math.abs(needed)) : 4;
        if (!(depth <= Math.min(mostRounds, MOST_POT_TIES))) return null;
        this.depth = this.ties = depth;
        this.round = this.afterTies(null);
        this.reach = 1;
      }
      const replay = this.round.asReplay(1);
      if (this.round.replay) this.reach *= this.round.start().again;
      this.ties--;
      this.round = this.afterTies(replay);
      pauseIfDue();
    }
    return this.round;
  }
}
