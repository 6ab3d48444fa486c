// The game that a table has chosen. It finds the seat to move at any moment, with the right solver.

import { indexesBelow } from "../lists.js";
import { LaterRounds } from "./match.js";
import {
  amountOf,
  amountText,
  coarsestUnit,
  commonUnit,
  expectation,
  sumOfAmounts,
} from "./numbers.js";
import { PotSearch, ReplaySearch, RoundSolver } from "./round.js";
import { TurnRules } from "./rules.js";
import { SolvedSeat } from "./seat.js";
import { matchFits, roundsThatFit } from "./size.js";
import { remembered } from "./slices.js";
import { habitMove } from "./styles.js";
import { Gains, TotalsSolver } from "./totals.js";
import { DiceTable, TurnSolver } from "./turn.js";

/** @import { Choices, GoalName, House, Moment } from "./index.js" */
/** @import { RoundTerms } from "./round.js" */
/** @import { Aim } from "./seat.js" */
/** @import { Outcome } from "./turn.js" */

/** @typedef {(outcome: Outcome) => number[]} ValuesAfter each seat's value after an outcome */

const MOST_TOTALS = 4e6; // whose chances are kept for a match of summed cargo
const ROUNDS_FOR_REPLAYS = 10; // about how many it takes to find their limit
const TOO_LARGE = "This game is too large to solve on a phone.";

/**
 * Which choices count in a game, and what they can be. The others are ignored.
 * @param {House} house
 * @param {Choices} choices
 */
export function choicesOnOffer(house, { goal, players, low, firstTo }) {
  const { hasMatch, ties, starters } = house.goals[goal];
  const canBeLow = goal !== "total";
  return {
    anyOrder: house.stages.anyOrder !== null,
    low: canBeLow,
    bonus: !(low && canBeLow),
    prizes: goal === "points",
    leaderSetsRolls: players > 1,
    firstTo: hasMatch,
    rounds: hasMatch,
    finishRound: goal === "total" && players > 1 && Boolean(firstTo),
    ties,
    starters,
  };
}

/**
 * @param {House} house
 * @param {Choices} wanted
 * @returns {Choices}
 */
function choicesInForce(house, wanted) {
  const offered = choicesOnOffer(house, wanted);
  return {
    goal: wanted.goal,
    players: wanted.players,
    reroll: wanted.reroll,
    anyOrder: offered.anyOrder && wanted.anyOrder,
    low: offered.low && wanted.low,
    rolls: wanted.rolls,
    bonus: offered.bonus ? amountText(amountOf(wanted.bonus)) : "0",
    prizes: offered.prizes ? wanted.prizes : [],
    leaderSetsRolls: offered.leaderSetsRolls && wanted.leaderSetsRolls,
    ties: offered.ties.includes(wanted.ties) ? wanted.ties : (offered.ties[0] ?? "roll"),
    starter: offered.starters.includes(wanted.starter) ? wanted.starter : offered.starters[0],
    firstTo: offered.firstTo ? wanted.firstTo : null,
    rounds: offered.rounds ? wanted.rounds : null,
    finishRound: !offered.finishRound || wanted.finishRound,
  };
}

/** @type {WeakMap<House, Map<string, SolverGame>>} */
const gamesByHouse = new WeakMap();

/**
 * The game of some choices. The same choices give the same object, with all that it has solved.
 * @param {House} house
 * @param {Choices} wanted
 */
export function solverGame(house, wanted) {
  const choices = choicesInForce(house, wanted);
  const games = gamesByHouse.get(house) ?? new Map();
  const name = JSON.stringify(choices);
  /** @type {SolverGame} */
  const game = games.get(name) ?? new SolverGame(house, choices);
  gamesByHouse.set(house, games.set(name, game));
  return game;
}

/** @type {SolverGame[]} the games that may keep their large tables, the latest to solve last */
const gamesWithTables = [];
const MOST_GAMES_WITH_TABLES = 3;

export class SolverGame {
  /**
   * @param {House} house
   * @param {Choices} choices
   */
  constructor(house, choices) {
    this.house = house;
    /** The choices in force. One that the game has no use for has its usual value. */
    this.choices = choices;
    this.goal = house.goals[choices.goal];
    this.starter = house.starters[choices.starter];
    /** How many seats the start moves on, from 0 up, unless a winner decides it. */
    this.shift = (this.starter.shift + choices.players) % choices.players;
    this.hasLength = Boolean(choices.firstTo || choices.rounds);
    this.rules = new TurnRules(house, choices);
    this.table = new DiceTable(this.rules);
    /** @type {Map<number, TurnSolver>} */
    this.turns = new Map();
    /** @type {Map<string, SolvedSeat>} */
    this.seats = new Map();
    /** @type {Map<string, any>} the solvers of rounds and matches, with their large tables */
    this.solvers = new Map();
    /** @type {Map<string, number[]>} */
    this.habits = new Map();
  }

  /** The rules of a turn in words: "Shifting Cargo, 4 rolls", or "basic rules". */
  get rulesInWords() {
    const { reroll, bonus, rolls, anyOrder, low } = this.choices;
    const anchor = this.house.variants["dropping-anchor"];
    const phrases = [
      this.house.rerolls[reroll].words,
      bonus !== "0" && (bonus === "1" ? anchor : `bonus ${bonus} per roll saved`),
      ...this.house.ownWords,
      rolls !== 3 && `${rolls} ${rolls === 1 ? "roll" : "rolls"}`,
      anyOrder && "the crew in any order",
      low && "low score wins",
    ];
    return phrases.filter(Boolean).join(", ") || "basic rules";
  }

  /** The rules of a turn as options of the command line: "--reroll one --rolls 4". */
  get rulesOptions() {
    const { reroll, bonus, rolls, anyOrder, low } = this.choices;
    const options = [
      reroll !== "both" && `--reroll ${reroll}`,
      bonus !== "0" && `--bonus ${bonus}`,
      this.house.ownOptions,
      rolls !== 3 && `--rolls ${rolls}`,
      anyOrder && "--any-order",
      low && "--low",
    ];
    return options.filter(Boolean).join(" ");
  }

  /**
   * The options with which `advise` and `review` play for what this page's advice does, the rules
   * included. The moment is not in them: no --scores, --pot, --standings or --played.
   */
  get options() {
    const { goal, players, prizes, ties, starter, firstTo, rounds } = this.choices;
    const { playsForMatch } = this;
    const match = [
      `--scoring ${goal === "total" ? "cargo" : "places"}`,
      firstTo && `--first-to ${firstTo}`,
      rounds && `--rounds ${rounds}`,
      !this.choices.finishRound && "--no-finish-round",
      players > 1 && `--starter ${starter} --lookahead ${goal === "total" ? "turn" : "round"}`,
    ];
    const round = [
      `--goal ${goal === "total" ? "score" : goal}`,
      ties === "replay" && this.starter.shift !== 1 && `--starter ${starter}`,
    ];
    const options = [
      ...(playsForMatch ? match : round),
      goal === "points" && `--prizes ${prizes.map(amountText)}`,
      players > 1 && `--players ${players}`,
      ties !== (this.goal.ties[0] ?? ties) && `--ties ${ties}`,
      this.choices.leaderSetsRolls && "--leader-sets-rolls",
      this.rulesOptions,
    ];
    return options.filter(Boolean).join(" ");
  }

  /**
   * The seat that is to move. This can take long: call it inside `ifSolved`.
   * @param {Moment} moment in which the round, and the match, is not over
   */
  seat(moment) {
    const { goal, players, leaderSetsRolls, rolls } = this.choices;
    const { scores } = moment;
    /** @type {Required<Moment>} */
    const now = {
      scores,
      leaderUsed: (leaderSetsRolls && scores.length && moment.leaderUsed) || rolls,
      pot: goal === "pot" ? (moment.pot ?? players) : 0,
      standings: indexesBelow(this.hasLength ? players : 0).map((n) => moment.standings?.[n] ?? 0),
      played: this.choices.rounds ? (moment.played ?? 0) : 0,
      styles: indexesBelow(players).map((seat) => moment.styles?.[seat] ?? "best"),
    };
    return remembered(this.seats, JSON.stringify(now), () => {
      this.keepTables();
      return this.solveSeat(now, this.hasLength && goal !== "total" ? "match" : goal, "");
    });
  }

  /** Lets the game that solved longest ago forget its tables. Its solved seats stay. */
  keepTables() {
    if (gamesWithTables.includes(this)) gamesWithTables.splice(gamesWithTables.indexOf(this), 1);
    if (gamesWithTables.push(this) > MOST_GAMES_WITH_TABLES)
      gamesWithTables.shift()?.solvers.clear();
  }

  /** Why summed cargo is only played for the best average, or "" if it is played for the match. */
  get whyNoTotals() {
    const { players, firstTo, leaderSetsRolls } = this.choices;
    if (!this.hasLength) return "Summed cargo needs an end.";
    if (firstTo && players === 1) return "A race needs an opponent: alone, set only “Rounds”.";
    // The totals then depend on each other, and have too many combinations to follow.
    if (leaderSetsRolls)
      return "This page cannot advise on summed cargo when the leader sets the rolls.";
    return "";
  }

  /** Whether the advice is for a whole match, as far as that is small enough. */
  get playsForMatch() {
    return this.choices.goal === "total" ? !this.whyNoTotals : this.hasLength;
  }

  /**
   * @param {number} seat
   * @param {number} rolls
   */
  turnOf(seat, rolls) {
    const setsRolls = seat === 0 && this.choices.leaderSetsRolls;
    const find = () => new TurnSolver(this.table, rolls, setsRolls);
    return remembered(this.turns, setsRolls ? 0 : rolls, find);
  }

  /**
   * @param {Required<Moment>} now
   * @param {Aim["goal"]} goal
   * @param {string} cannot why the goal is simpler than the one that is set
   * @returns {SolvedSeat}
   */
  solveSeat(now, goal, cannot) {
    const number = now.scores.length;
    const turn = this.turnOf(number, now.leaderUsed ?? this.choices.rolls);
    /** @type {ValuesAfter | string} */
    let valuesAfter = ({ score }) => [score];
    if (goal === "total") valuesAfter = this.totalsAfter(now, turn);
    else if (goal === "match") valuesAfter = this.matchAfter(now, turn);
    else if (goal !== "score") valuesAfter = this.placesAfter(now, turn, goal);
    if (typeof valuesAfter === "string") {
      const simpler = goal === "points" || goal === "pot" ? "win" : "score";
      const instead = goal === "match" ? this.choices.goal : simpler;
      return this.solveSeat(now, instead, cannot || valuesAfter);
    }
    const facts = { number, toBeat: this.toBeat(now), cannot };
    return new SolvedSeat(turn, this.aimOf(goal, now.pot), turn.outcomes.map(valuesAfter), facts);
  }

  /** @param {Required<Moment>} now */
  toBeat({ scores, standings }) {
    if (this.choices.goal === "total" && this.hasLength) {
      const totals = standings.map((total, seat) => sumOfAmounts([total, scores[seat] ?? 0]));
      return sumOfAmounts([Math.max(...totals), -totals[scores.length]]);
    }
    const bestFirst = [...scores].sort((a, b) => this.rules.merit(b) - this.rules.merit(a));
    return bestFirst.at(this.goal.lastAtStake ? -1 : 0) ?? 0;
  }

  /** @type {(goal: Aim["goal"], pot: number) => Aim} */
  aimOf(goal, pot) {
    const { players, low } = this.choices;
    const { valueName, isChance, lastAtStake } = this.house.goals[goal === "match" ? "win" : goal];
    const aim = { goal, valueName, isChance, lastAtStake, solo: false, sign: 1, share: 0 };
    if (goal === "score") {
      const words = `for the ${low ? "lowest" : "best"} average score`;
      return { ...aim, words, solo: true, sign: this.rules.sign };
    }
    if (goal === "total" && players === 1) {
      const words = "for the best average total";
      return { ...aim, words, valueName: "Expected total", isChance: false, solo: true };
    }
    if (goal === "total" || goal === "match") {
      const later = goal === "total" ? "turn" : "round";
      const words = `to win the match, if every later ${later} is played for the average`;
      return { ...aim, words, valueName: "Chance to win the match" };
    }
    const words = {
      win: "to win the round",
      "avoid-last": "not to come last",
      pot: `for a pot of ${pot} ${pot === 1 ? "ante" : "antes"}`,
      points: "for the round's prizes",
    }[goal];
    return { ...aim, words, share: goal === "pot" ? pot / players : 0 };
  }

  /** The chance of each outcome of a turn in a fixed style.
   * @type {(style: string, turn: TurnSolver, toBeat: number) => number[]} */
  habit(style, turn, toBeat) {
    const name = `${style} ${turn.rolls} ${turn.setsRolls} ${style === "ahead" && toBeat}`;
    const known = this.habits.get(name);
    if (known) return known;
    const merits = turn.outcomes.map(({ score }) => this.rules.sign * score);
    const endings = turn.endings(
      style === "score" || style === "best"
        ? turn.bestPlay(merits, false)
        : turn.playBy((position) => habitMove(this.rules, position, style, toBeat)),
    );
    this.habits.set(name, endings);
    return endings;
  }

  /** @type {(goal: GoalName, first: readonly number[], styles: readonly string[]) => RoundTerms} */
  roundTerms(goal, first, styles) {
    const { players, ties, rolls, leaderSetsRolls } = this.choices;
    const { isChance, lastAtStake } = this.house.goals[goal];
    const farthestFirst = lastAtStake ? this.rules.scores.toReversed() : this.rules.scores;
    const ranks = new Map(farthestFirst.map((score, rank) => [score, rank]));
    // Every turn is at hand, so that asking for one never ends a slice.
    const turns = indexesBelow(rolls).map((n) => this.turnOf(1, leaderSetsRolls ? n + 1 : rolls));
    const leader = this.turnOf(0, rolls);
    return {
      ...{ isChance, ties, rolls, styles, shift: this.shift },
      prizes: indexesBelow(players).map((place) => first[place] ?? Number(lastAtStake)),
      nearness: (score) => ranks.get(score) ?? 0,
      turnOf: (seat, itsRolls) => (seat ? turns[itsRolls - 1] : leader),
      habit: (style, turn, nearest) => this.habit(style, turn, farthestFirst[nearest]),
    };
  }

  /**
   * @param {Required<Moment>} now
   * @param {TurnSolver} turn
   * @param {"win" | "avoid-last" | "pot" | "points"} goal
   * @returns {ValuesAfter | string} a sentence if there is no advice
   */
  placesAfter({ scores, pot, styles }, turn, goal) {
    const first = { win: [1], "avoid-last": [0], pot: [pot], points: this.choices.prizes }[goal];
    const terms = this.roundTerms(goal, first, styles);
    const replays = terms.ties === "replay";
    const fitting = roundsThatFit(terms, replays ? 0 : scores.length);
    if (fitting < (replays ? ROUNDS_FOR_REPLAYS : 1)) return TOO_LARGE;
    const search = remembered(this.solvers, `${goal} ${pot} ${styles}`, () => {
      if (replays) return goal === "pot" ? new PotSearch(terms) : new ReplaySearch(terms);
      const round = new RoundSolver(terms, null);
      return { limit: () => round };
    });
    // The rounds that replays take cannot be counted ahead, so a search may overrun.
    const round = search.limit(ROUNDS_FOR_REPLAYS * fitting);
    if (!round) return "Best play does not settle in this game while ties are replayed.";
    return ({ score, left }) => round.values([...scores, score], turn.rolls - left);
  }

  /** @type {(now: Required<Moment>, turn: TurnSolver) => ValuesAfter | string} */
  matchAfter({ scores, styles, played, ...now }, turn) {
    const { goal, prizes, firstTo, rounds } = this.choices;
    const unit = coarsestUnit([...(goal === "win" ? [1] : prizes), ...now.standings]);
    /** @param {readonly number[]} amounts */
    const whole = (amounts) => amounts.map((amount) => Math.round(amount * unit));
    const terms = {
      ...this.roundTerms("win", whole(goal === "win" ? [1] : prizes), styles),
      goal: Math.ceil((firstTo ?? Infinity) * unit - 1e-9),
      rounds: rounds ?? Infinity,
      starter: this.starter,
    };
    const standings = whole(now.standings);
    if (!matchFits(terms, scores.length, standings, played)) {
      return "From here, the match is too large to solve on a phone.";
    }
    const find = () => new LaterRounds(terms);
    /** @type {LaterRounds} */
    const later = remembered(this.solvers, `${unit} ${styles.toSorted()}`, find);
    const round = later.round({ standings, played, styles });
    return ({ score, left }) => round.values([...scores, score], turn.rolls - left);
  }

  /** @type {(now: Required<Moment>, turn: TurnSolver) => ValuesAfter | string} */
  totalsAfter({ scores, standings, played, styles }, turn) {
    const { players, firstTo, rounds, finishRound } = this.choices;
    if (this.whyNoTotals) return this.whyNoTotals;
    const everyScore = turn.outcomes.map(({ score }) => score);
    const average = this.habit("score", turn, 0);
    const mean = expectation(average, everyScore, false);
    const roundsLeft = rounds ? Math.max(rounds - played, 1) : Infinity;
    if (players === 1) return ({ score }) => [standings[0] + score + (roundsLeft - 1) * mean];

    // A total below 0 is a longer way to go, so all are counted from the lowest.
    const origin = Math.min(0, ...standings);
    const unit = commonUnit([...everyScore, ...standings, ...scores]);
    /** @param {number} amount */
    const whole = (amount) => Math.round(amount * unit);
    const goal = firstTo ? whole(firstTo - origin) : Infinity;
    const turns = Math.min(roundsLeft, (3 * goal) / whole(1) / mean + 50 / (1 - average[0]));
    const width = Math.min(goal, turns * whole(Math.max(...everyScore)));
    const spread = whole(Math.max(...standings) - origin + Math.max(...everyScore));
    if (turns * width + spread > MOST_TOTALS) return TOO_LARGE;
    /** @param {string} style */
    const gainsOf = (style) =>
      remembered(this.solvers, `${unit} ${goal} gains ${style}`, () => {
        const endings = this.habit(style, turn, 0);
        const gains = everyScore.map((score, n) => ({ gain: whole(score), chance: endings[n] }));
        return new Gains(
          gains.filter(({ chance }) => chance > 0),
          goal,
        );
      });
    const find = () => new TotalsSolver(styles.map(gainsOf), finishRound, this.shift);
    const solver = remembered(this.solvers, `${unit} ${goal} ${styles}`, find);
    return ({ score }) => {
      const gained = [...scores, score];
      const totals = standings.map((total, seat) => whole(total - origin + (gained[seat] ?? 0)));
      return solver.chances(totals, gained.length, roundsLeft);
    };
  }
}
