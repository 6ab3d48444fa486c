// A match for places, as under `--lookahead round`: this round is played for the match, and in
// replays and later rounds whoever would play best plays for the average.
//
// It matters here who takes each place, so a *sheet* lists the players who are still in the places,
// best first, each as SEATS * rank + a mark of their seat. Standings are whole numbers of some unit.

import { indexesBelow, rotated, same, without, zeroList } from "../lists.js";
import { exceeds, settledChances } from "./numbers.js";
import { placesAtStake } from "./round.js";
import { finished, pauseIfDue, remembered } from "./slices.js";

/** @import { Starter } from "./index.js" */
/** @import { RoundTerms } from "./round.js" */

/** @typedef {RoundTerms & {goal: number, rounds: number, starter: Starter}} MatchTerms either of
 *   `goal`, the standing that ends the match, and `rounds` may be Infinity */
/** @typedef {{chance: number, gains: number[], winner: number, first: number}} Result of a round, by
 *   seat. `first` is the seat that started it, which is not 0 after a replay. */
/** @typedef {{next: Tree[], chances?: number[]}} Tree a memory whose keys are lists of numbers */
/** @typedef {{styles: readonly string[], results: Result[], known: Tree}} Table */

const SEATS = 16;

/** @type {(tree: Tree, key: number) => Tree} */
function branch(tree, key) {
  tree.next[key] ??= { next: [] };
  return tree.next[key];
}

/** @type {(sum: number[], weight: number, chances: number[]) => void} */
function addTo(sum, weight, chances) {
  for (let seat = 0; seat < sum.length; seat++) sum[seat] += weight * chances[seat];
}

/** Whether seats make no difference in the later rounds, so that only the standings do.
 * @type {(terms: Pick<RoundTerms, "ties" | "styles">, setsRolls: boolean) => boolean} */
export const areAlike = ({ ties, styles }, setsRolls) =>
  !setsRolls &&
  !["first", "last"].includes(ties) &&
  styles.every((style) => style === "best" || style === "score");

/** How the turns of a round lead to its result. */
class Sheets {
  /** @param {RoundTerms} terms */
  constructor(terms) {
    this.terms = terms;
    this.places = placesAtStake(terms.prizes);
    /** Two entries are level if they are the same above this many bits. */
    this.seatBits = ["first", "last"].includes(terms.ties) ? 0 : Math.log2(SEATS);
  }

  /** A seat's mark, or a mark's seat. Among equal scores the higher mark comes first.
   * @param {number} seat */
  mark(seat) {
    return this.terms.ties === "last" ? seat : SEATS - 1 - seat;
  }

  /** @type {(sheet: number[], seat: number, score: number) => number[]} */
  after(sheet, seat, score) {
    const { places, seatBits } = this;
    const entry = SEATS * this.terms.nearness(score) + this.mark(seat);
    if (entry >> seatBits < sheet[places - 1] >> seatBits) return sheet;
    const next = sheet.slice();
    let place = sheet.length;
    for (; place > 0 && sheet[place - 1] < entry; place--) next[place] = sheet[place - 1];
    next[place] = entry;
    while (next[next.length - 1] >> seatBits < next[places - 1] >> seatBits) next.pop();
    return next;
  }

  /** The sheet without its scores: each entry is a seat, plus SEATS if it is level with the last.
   * @param {number[]} sheet */
  finish(sheet) {
    return sheet.map((entry, n) => {
      const isLevel = n > 0 && entry >> this.seatBits === sheet[n - 1] >> this.seatBits;
      return this.mark(entry % SEATS) + (isLevel ? SEATS : 0);
    });
  }

  /** The results that a finish can have once its roll-offs are over; none if it is replayed.
   * @type {(finish: number[], chance: number) => Result[]} */
  results(finish, chance) {
    const { prizes, ties } = this.terms;
    if (ties === "replay" && finish[1] >= SEATS) return [];
    const seats = finish.map((entry) => entry % SEATS);
    const starts = finish.map((_, n) => finish.findLastIndex((e, at) => at <= n && e < SEATS));
    let orders = [ties === "all" ? seats : []];
    for (const start of ties === "all" ? [] : starts.slice(0, this.places)) {
      const level = seats.filter((_, n) => starts[n] === start);
      orders = orders.flatMap((order) => without(level, order).map((seat) => [...order, seat]));
    }
    return orders.map((order) => {
      const gains = prizes.map(() => prizes[prizes.length - 1]);
      for (const [n, seat] of order.entries()) gains[seat] = prizes[ties === "all" ? starts[n] : n];
      return { chance: chance / orders.length, gains, winner: order[0], first: 0 };
    });
  }

  /** The results of a round in which nobody plays best. It yields often, to be run in slices.
   * @param {readonly string[]} styles */
  *fixedRound(styles) {
    const { turnOf, habit, rolls } = this.terms;
    let states = new Map([["", { sheet: zeroList(0), rolls, chance: 1 }]]);
    for (const [seat, style] of styles.entries()) {
      const [before, isLast] = [states, seat === styles.length - 1];
      states = new Map();
      for (const state of before.values()) {
        const turn = turnOf(seat, state.rolls);
        const endings = habit(style, turn, Math.floor((state.sheet[0] ?? 0) / SEATS));
        for (const [n, { score, left }] of turn.outcomes.entries()) {
          const next = this.after(state.sheet, seat, score);
          const [sheet, rolls] = isLast ? [this.finish(next), 0] : [next, state.rolls - left];
          const name = String.fromCharCode(rolls, ...sheet);
          const chance = (states.get(name)?.chance ?? 0) + state.chance * endings[n];
          if (chance) states.set(name, { sheet, rolls, chance });
        }
        yield;
      }
    }
    return [...states.values()].flatMap(({ sheet, chance }) => this.results(sheet, chance));
  }
}

/** Each player's chance between two rounds, when all have fixed styles from there on. */
export class LaterRounds {
  /** @param {MatchTerms} terms */
  constructor(terms) {
    this.terms = terms;
    this.sheets = new Sheets(terms);
    this.seats = indexesBelow(terms.prizes.length);
    this.areAlike = areAlike(terms, terms.turnOf(0, terms.rolls).setsRolls);
    /** @type {Map<string, Generator<undefined, Result[]>>} */
    this.fixedRounds = new Map();
    /** @type {Map<string, Table>} */
    this.tables = new Map();
    /** @type {Table | null} among players who are alike, the only one */
    this.lastTable = null;
    /** @type {MatchRound | null} */
    this.lastRound = null;
  }

  /** A round before the later ones. Each is large and comes once, so only the last is kept.
   * @param {MatchRound["start"]} start */
  round(start) {
    if (!this.lastRound || !same(start, this.lastRound.start))
      this.lastRound = new MatchRound(this, start);
    return this.lastRound;
  }

  /** The results of a round and its replays.
   * @type {(styles: readonly string[]) => Result[]} */
  resultsOf(styles) {
    const { seats, sheets } = this;
    const { ties, shift } = this.terms;
    // Every order is then as likely as any other, as if all were level and rolled off.
    if (this.areAlike && ties !== "all") {
      const level = seats.map((seat) => (seat ? seat + SEATS : 0));
      return new Sheets({ ...this.terms, ties: "roll" }).results(level, 1);
    }
    /** @type {Map<string, Result>} */
    const results = new Map();
    let [reach, counted] = [1, 0];
    for (const replays of ties === "replay" ? seats : [0]) {
      const first = (replays * shift) % seats.length;
      const seated = rotated(styles, first).map((style) => (style === "best" ? "score" : style));
      const round = remembered(this.fixedRounds, String(seated), () => sheets.fixedRound(seated));
      for (const result of finished(round)) {
        const gains = rotated(result.gains, -first);
        const winner = (result.winner + first) % seats.length;
        const name = `${gains} ${winner} ${first}`;
        const chance = (results.get(name)?.chance ?? 0) + reach * result.chance;
        results.set(name, { chance, gains, winner, first });
        counted += reach * result.chance;
      }
      reach = 1 - counted;
    }
    // After a whole lap of replays, all is as it was.
    return [...results.values()].map((each) => ({ ...each, chance: each.chance / counted }));
  }

  /** The results of a round at a table of these styles, and the chances that are known there.
   * @type {(styles: readonly string[]) => Table} */
  table(styles) {
    const find = () => ({ styles, results: this.resultsOf(styles), known: { next: [] } });
    return remembered(this.tables, String(styles), find);
  }

  /** Each seat's chance in the match, from the results that a round can have.
   * @type {(results: Result[], standings: number[], played: number, styles: readonly string[]) => number[]} */
  after(results, standings, played, styles) {
    const { goal, rounds, starter, shift } = this.terms;
    const [sum, next] = [standings.map(() => 0), standings.slice()];
    for (const { chance, gains, winner, first } of results) {
      let top = 0;
      for (let seat = 0; seat < next.length; seat++) {
        next[seat] = standings[seat] + gains[seat];
        top = Math.max(top, next[seat]);
      }
      if (top >= goal || played + 1 >= rounds) {
        const leaders = this.seats.filter((seat) => next[seat] === top);
        for (const seat of leaders) sum[seat] += chance / leaders.length;
      } else if (starter.winner_chooses && !this.areAlike) {
        const best = this.seats
          .map((step) => this.before(next, played + 1, styles, winner + 1 + step))
          .reduce((best, other) => (exceeds(other[winner], best[winner], true) ? other : best));
        addTo(sum, chance, best);
      } else {
        this.before(
          next,
          played + 1,
          styles,
          starter.by_winner ? winner : first + shift,
          sum,
          chance,
        );
      }
    }
    return sum;
  }

  /**
   * Each seat's chance before a round. This runs millions of times, so it has plain loops, and adds
   * `weight` times the chances to a `sum` that it gives back.
   * @param {number[]} standings
   * @param {number} played
   * @param {readonly string[]} styles
   * @param {number} first the seat that starts the round
   */
  before(standings, played, styles, first, sum = standings.map(() => 0), weight = 1) {
    const { goal, rounds, prizes } = this.terms;
    const order = this.areAlike ? lowestFirst(standings) : rotated(this.seats, first);
    if (!this.areAlike || !this.lastTable) this.lastTable = this.table(rotated(styles, first));
    const table = this.lastTable;
    // All who cannot catch up are equally far behind. Without a goal, only the gaps matter.
    const out = rounds < Infinity ? Math.max(...standings) - (rounds - played) * prizes[0] - 1 : 0;
    /** @param {number} seat */
    const simplified = (seat) => Math.max(standings[seat], out) - (goal < Infinity ? 0 : out);
    let node = branch(table.known, rounds < Infinity ? played : 0);
    for (let n = 0; n < order.length; n++) node = branch(node, simplified(order[n]));
    if (!node.chances) {
      const chances = this.after(table.results, order.map(simplified), played, table.styles);
      node.chances = settledChances(chances);
      pauseIfDue();
    }
    for (let n = 0; n < order.length; n++) sum[order[n]] += weight * node.chances[n];
    return sum;
  }
}

/** The seats by standing, several times as fast as `sort` gives them.
 * @param {number[]} standings */
function lowestFirst(standings) {
  const order = standings.slice();
  order[0] = 0;
  for (let seat = 1; seat < standings.length; seat++) {
    let n = seat;
    for (; n > 0 && standings[order[n - 1]] > standings[seat]; n--) order[n] = order[n - 1];
    order[n] = seat;
  }
  return order;
}

/** One round, played for the match. A state is the seat to move, its rolls and the sheet. */
class MatchRound {
  /**
   * @param {LaterRounds} later
   * @param {{standings: number[], played: number, styles: readonly string[]}} start
   */
  constructor(later, start) {
    this.later = later;
    this.start = start;
    /** @type {Tree} */
    this.known = { next: [] };
  }

  /** Each seat's chance once these scores are in, when the next seat has so many rolls.
   * @type {(scores: readonly number[], rolls: number) => number[]} */
  values(scores, rolls) {
    let sheet = zeroList(0);
    for (const [seat, score] of scores.entries())
      sheet = this.later.sheets.after(sheet, seat, score);
    return this.chances(scores.length, rolls, sheet);
  }

  /** @type {(seat: number, rolls: number, sheet: number[]) => number[]} */
  chances(seat, rolls, sheet) {
    const isOver = seat === this.start.styles.length;
    const key = isOver ? this.later.sheets.finish(sheet) : sheet;
    const node = key.reduce(branch, branch(branch(this.known, seat), isOver ? 0 : rolls));
    if (!node.chances) {
      node.chances = settledChances(isOver ? this.afterRound(key) : this.turn(seat, rolls, sheet));
      pauseIfDue();
    }
    return node.chances;
  }

  /** @param {number[]} finish */
  afterRound(finish) {
    const { later } = this;
    const { standings, played, styles } = this.start;
    const results = later.sheets.results(finish, 1);
    if (results.length) return later.after(results, standings, played, styles);
    return later.before(standings, played, styles, later.terms.shift);
  }

  /** @type {(seat: number, rolls: number, sheet: number[]) => number[]} */
  turn(seat, rolls, sheet) {
    const { terms, sheets } = this.later;
    const [turn, style] = [terms.turnOf(seat, rolls), this.start.styles[seat]];
    const nexts = turn.outcomes.map(({ score, left }) =>
      this.chances(seat + 1, rolls - left, sheets.after(sheet, seat, score)),
    );
    const payoffs = nexts.map((chances) => chances[seat]);
    const endings =
      style === "best"
        ? turn.endings(turn.bestPlay(payoffs, true))
        : terms.habit(style, turn, Math.floor((sheet[0] ?? 0) / SEATS));
    const sum = nexts[0].map(() => 0);
    for (let n = 0; n < nexts.length; n++) addTo(sum, endings[n], nexts[n]);
    return sum;
  }
}
