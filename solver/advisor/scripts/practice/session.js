// A practice game or a drill. Each is played on an evening of its own. Its public fields are
// plain data, which is stored so that it outlives a reload.

import { afterAction } from "../evening/actions.js";
import { choicesOf, nameOf } from "../evening/choices.js";
import {
  candidatesOf,
  lastRoundOf,
  matchOf,
  moverOf,
  newEvening,
  phaseOf,
  solve,
  withMatch,
  withNewTurn,
} from "../evening/evening.js";
import { runningTotals, tallyOf } from "../evening/match.js";
import { resultOf } from "../evening/results.js";
import { newRound } from "../evening/round.js";
import { waitsFor } from "../evening/turn.js";
import { gameOf, HOUSE } from "../house.js";
import { last, startingWith } from "../lists.js";
import {
  amountText,
  DrillDealer,
  gradedMove,
  playedTurn,
  scoreText,
  stylesOnOffer,
  thrownDice,
  turnReview,
} from "../solver/index.js";
import { joined, roundInWords, sentences } from "../words.js";

/** @import { Action } from "../evening/actions.js" */
/** @import { Table } from "../evening/choices.js" */
/** @import { Evening, Solved } from "../evening/evening.js" */
/** @import { Deal, Dice, GradedMove, Seat } from "../solver/index.js" */

/** A move, with the table at that moment in words, and what its cost is measured in. That changes
 * where a match that was too large comes within reach.
 * @typedef {GradedMove & { board: string, unit: Unit, isHinted?: boolean }} Decision
 * @typedef {{ valueName: string, isChance: boolean }} Unit */

export const YOU = 0;
export const ROUNDS_WITHOUT_A_LENGTH = 5;
export const DRILL_DECISIONS = 20;

/** A style if it is on offer at a table, and else the best.
 * @type {(table: Table, style: string) => string} */
export const styleAt = (table, style) =>
  stylesOnOffer(gameOf(choicesOf(table))).some(([name]) => name === style) ? style : "best";

/** What a game and a drill have in common. */
class Session {
  /** @type {Decision[]} */
  decisions = [];
  /** @type {Decision | null} the last move, until the player goes on */
  graded = null;
  /** @type {Record<string, number>} by the name of their unit */
  lucks = {};
  showsHint = false;
  isEnded = false; // by Finish, which can be taken back

  /**
   * @param {Table} table
   * @param {string} style that of the opponents
   */
  constructor(table, style) {
    this.evening = newEvening(table);
    this.style = styleAt(table, style);
  }

  /** @type {(seat: Seat, keep: Dice | null) => void} */
  grade(seat, keep) {
    const move = gradedMove(seat, this.evening.turn, keep);
    const unit = { valueName: seat.aim.valueName, isChance: seat.aim.isChance };
    const board = boardInWords(this.evening);
    this.graded = move && { ...move, board, unit, isHinted: this.showsHint };
    if (this.graded) this.decisions.push(this.graded);
    this.showsHint = false;
  }
}

/** What the board shows, as far as the best move depends on it.
 * @param {Evening} evening */
function boardInWords(evening) {
  const { round } = evening;
  if (round.choices.goal === "score") return "";
  const totals = runningTotals(round, tallyOf(matchOf(evening)));
  const [yours, ...others] = startingWith(round.order, YOU).map((one) =>
    amountText(totals[one] ?? 0),
  );
  const scores = round.turns.map(({ score }) => score);
  return sentences(
    gameOf(round.choices).hasLength &&
      `Your total was ${yours}${others.length ? `, against ${joined(others)}` : ""}.`,
    round.choices.goal !== "total" &&
      (scores.length ? `You played after ${joined(scores)}.` : "You played first."),
  );
}

export class PracticeGame extends Session {
  kind = "Game";
  /** @type {string[]} what has happened since your last throw */
  news = [];

  /** It can take long: see `ifSolved`. */
  solve() {
    return solve(this.evening, (player) => (player === YOU ? "best" : this.style));
  }

  get #length() {
    const { firstTo, rounds } = this.evening.round.choices;
    return { firstTo, rounds: firstTo || rounds ? rounds : ROUNDS_WITHOUT_A_LENGTH };
  }

  get stage() {
    return roundInWords(this.#length, tallyOf(matchOf(this.evening)).played);
  }

  get isComplete() {
    const { played } = tallyOf(matchOf(this.evening));
    return played === this.#length.rounds || phaseOf(this.evening) === "new match";
  }

  get isYours() {
    const phase = phaseOf(this.evening);
    if (phase === "starter") return this.evening.admiral === YOU;
    return phase === "turn" && moverOf(this.evening) === YOU;
  }

  /** @param {Action} action */
  act(action) {
    const { rounds } = matchOf(this.evening);
    this.evening = afterAction(this.evening, action) ?? this.evening;
    const ended = matchOf(this.evening).rounds !== rounds && lastRoundOf(this.evening);
    if (ended) this.news.push(resultOf(ended.round, ended.before, this.evening.table.names));
  }

  /** Throws the dice in hand, or with a cargo all but those to `keep`.
   * @type {(seat: Seat, keep?: Dice | null) => void} */
  roll({ rules }, keep = null) {
    const { turn } = this.evening;
    const count = rules.inHand(keep ? rules.pickUp(turn, keep) : turn);
    for (const face of thrownDice(rules, count, Math.random)) this.act(["die", face, keep]);
    if (!keep) this.graded = null;
    this.news = [];
  }

  /** Your move, or with nothing to decide the end of your turn.
   * @type {(seat: Seat, keep: Dice | null) => void} */
  move(seat, keep) {
    const { turn } = this.evening;
    this.graded = null;
    if (waitsFor(seat.rules, turn) === "move") this.grade(seat, keep);
    if (keep) {
      this.roll(seat, keep);
      return;
    }
    const review = turnReview(seat, { score: seat.rules.score(turn), throws: turn.throws });
    this.lucks[seat.aim.valueName] = (this.lucks[seat.aim.valueName] ?? 0) + (review?.luck ?? 0);
    this.act(["stop"]);
  }

  /** An opponent's turn or choice of starter, or a roll-off.
   * @param {Solved} solved */
  goOn({ seat, starters }) {
    const { evening } = this;
    const players = candidatesOf(evening);
    if (phaseOf(evening) === "roll-off") {
      this.act(["player", players[Math.floor(Math.random() * players.length)]]);
    } else if (starters) {
      this.act(["player", starters[0].player]);
    } else if (seat) {
      const { throws, score } = playedTurn(seat, this.style, Math.random);
      for (const { kept, dice } of throws) for (const face of dice) this.act(["die", face, kept]);
      const dice = throws.map((each) => each.dice.join(HOUSE.betweenDice)).join(", then ");
      const name = nameOf(evening.table.names, moverOf(evening));
      this.news.push(`${name} threw ${dice}: ${scoreText(score)}.`);
      this.act(["stop"]);
    }
  }
}

export class Drill extends Session {
  kind = "Drill";
  /** @type {Deal | null | undefined} undefined until it is dealt, and null if there is none */
  deal = undefined;
  /** The position of a mistake stays on the screen until the player goes on. */
  showsMistake = false;
  isYours = true;
  #dealer = new DrillDealer(gameOf(this.evening.round.choices), Math.random, this.style);
  #timesWrong;

  /**
   * @param {Table} table
   * @param {string} style
   * @param {Record<string, number>} timesWrong by kind of decision; the drill keeps it up to date
   */
  constructor(table, style, timesWrong) {
    super(table, style);
    this.#timesWrong = timesWrong;
  }

  get isComplete() {
    return this.deal === null || (this.decisions.length >= DRILL_DECISIONS && !this.showsMistake);
  }

  get stage() {
    return roundInWords(this.evening.round.choices, this.deal?.moment.played ?? 0);
  }

  /** Your seat, after a new deal if one is due. It can take long: see `ifSolved`.
   * @returns {Solved} */
  solve() {
    if (this.deal === undefined) {
      this.deal = this.#dealer.deal(this.#timesWrong);
      if (this.deal) this.evening = eveningAt(this.evening.table, this.deal);
    }
    return this.deal ? { seat: this.#dealer.game.seat(this.deal.moment) } : {};
  }

  next() {
    this.showsMistake = false;
    this.deal = undefined;
  }

  /** @type {(seat: Seat, keep: Dice | null) => void} */
  move(seat, keep) {
    const [kind, isHinted] = [this.deal?.kind ?? "", this.showsHint];
    this.grade(seat, keep);
    this.showsMistake = last(this.decisions).cost > 0;
    // Four right answers make up for a wrong one.
    const times = (this.#timesWrong[kind] ?? 0) + (this.showsMistake ? 1 : isHinted ? 0 : -0.25);
    this.#timesWrong[kind] = Math.min(Math.max(times, 0), 3);
    if (!this.showsMistake) this.next();
  }
}

/** The table at a dealt decision, with you in the seat to move.
 * @type {(table: Table, deal: Deal) => Evening} */
function eveningAt(table, { moment, position }) {
  const evening = newEvening(table);
  const { seats } = table;
  const order = startingWith(seats, seats[(seats.length - moment.scores.length) % seats.length]);
  const turns = moment.scores.map((score, seat) => ({
    player: order[seat],
    score: scoreText(score),
    throws: null,
    rolls: moment.leaderUsed ?? null,
  }));
  const headStarts = Object.fromEntries(order.map((one, n) => [one, moment.standings?.[n] ?? 0]));
  const round = { ...newRound(evening.round.choices, order), turns };
  const seated = withNewTurn(withMatch(evening, { headStarts }), round);
  return { ...seated, turn: { ...seated.turn, ...position, throws: null } };
}
