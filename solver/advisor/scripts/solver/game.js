// The game that a table has chosen. It finds the seat to move at any moment, with the right solver.

import { indexesBelow } from "../lists.js";
import { amountOf, amountText, commonUnit, sumOfAmounts } from "./numbers.js";
import { PotSearch, placesAtStake, ReplaySearch, RoundSolver } from "./round.js";
import { TurnRules } from "./rules.js";
import { SolvedSeat } from "./seat.js";
import { remembered } from "./slices.js";
import { TotalsSolver } from "./totals.js";
import { DiceTable, TurnSolver } from "./turn.js";

/** @import { Choices, GoalName, House, Moment } from "./index.js" */
/** @import { RoundTerms } from "./round.js" */
/** @import { Aim } from "./seat.js" */
/** @import { Outcome } from "./turn.js" */

/** @typedef {(outcome: Outcome) => number[]} ValuesAfter each seat's value after an outcome */

const MOST_TOTALS = 4e6; // whose chances are kept for a match of summed cargo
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

/** @type {(count: number, kinds: number) => number} the ways to choose, with repeats, unordered */
const multisetCount = (count, kinds) =>
  indexesBelow(count).reduce((ways, n) => (ways * (kinds + n)) / (n + 1), 1);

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
    this.rules = new TurnRules(house, choices);
    this.table = new DiceTable(this.rules);
    /** @type {Map<number, TurnSolver>} */
    this.turns = new Map();
    /** @type {Map<string, SolvedSeat>} */
    this.seats = new Map();
    /** @type {Map<string, {limit: (mostRounds: number) => RoundSolver | null}>} */
    this.rounds = new Map();
    /** @type {Map<string, TotalsSolver>} */
    this.totals = new Map();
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
    const { playsForTotal } = this;
    const total = [
      "--scoring cargo",
      firstTo && `--first-to ${firstTo}`,
      rounds && `--rounds ${rounds}`,
      !this.choices.finishRound && "--no-finish-round",
      players > 1 && "--lookahead turn",
    ];
    const startMatters = playsForTotal || ties === "replay";
    const options = [
      ...(playsForTotal ? total : [`--goal ${goal === "total" ? "score" : goal}`]),
      goal === "points" && `--prizes ${prizes.map(amountText)}`,
      players > 1 && `--players ${players}`,
      ties !== (this.goal.ties[0] ?? ties) && `--ties ${ties}`,
      startMatters && players > 1 && starter === "fixed" && "--starter fixed",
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
      standings: indexesBelow(goal === "total" ? players : 0).map(
        (n) => moment.standings?.[n] ?? 0,
      ),
      played: goal === "total" && this.choices.rounds ? (moment.played ?? 0) : 0,
    };
    return remembered(this.seats, JSON.stringify(now), () => {
      this.keepTables();
      return this.solveSeat(now, goal, "");
    });
  }

  /** Lets the game that solved longest ago forget its tables. Its solved seats stay. */
  keepTables() {
    if (gamesWithTables.includes(this)) gamesWithTables.splice(gamesWithTables.indexOf(this), 1);
    if (gamesWithTables.push(this) <= MOST_GAMES_WITH_TABLES) return;
    const [oldest] = gamesWithTables.splice(0, 1);
    oldest.rounds.clear();
    oldest.totals.clear();
  }

  /** Why summed cargo is only played for the best average, or "" if it is played for the match. */
  get whyNoTotals() {
    const { players, firstTo, rounds, leaderSetsRolls } = this.choices;
    if (!firstTo && !rounds) return "Summed cargo needs an end.";
    if (firstTo && players === 1) return "A race needs an opponent: alone, set only “Rounds”.";
    // The totals then depend on each other, and have too many combinations to follow.
    if (leaderSetsRolls)
      return "This page cannot advise on summed cargo when the leader sets the rolls.";
    return "";
  }

  /** Whether the advice is for a whole match of summed cargo. */
  get playsForTotal() {
    return this.choices.goal === "total" && !this.whyNoTotals;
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
   * @param {GoalName} goal
   * @param {string} cannot why the goal is simpler than the one that is set
   * @returns {SolvedSeat}
   */
  solveSeat(now, goal, cannot) {
    const number = now.scores.length;
    const turn = this.turnOf(number, now.leaderUsed ?? this.choices.rolls);
    /** @type {ValuesAfter | string} */
    let valuesAfter = ({ score }) => [score];
    if (goal === "total") valuesAfter = this.totalsAfter(now, turn);
    else if (goal !== "score") valuesAfter = this.placesAfter(now, turn, goal);
    if (typeof valuesAfter === "string") {
      const simpler = goal === "points" || goal === "pot" ? "win" : "score";
      return this.solveSeat(now, simpler, cannot || valuesAfter);
    }
    const isLast = number === this.choices.players - 1;
    const facts = { number, isLast, toBeat: this.toBeat(now), cannot };
    return new SolvedSeat(turn, this.aimOf(goal, now.pot), turn.outcomes.map(valuesAfter), facts);
  }

  /** @param {Required<Moment>} now */
  toBeat({ scores, standings }) {
    if (this.choices.goal === "total") {
      const totals = standings.map((total, seat) => sumOfAmounts([total, scores[seat] ?? 0]));
      return sumOfAmounts([Math.max(...totals), -totals[scores.length]]);
    }
    const bestFirst = [...scores].sort((a, b) => this.rules.merit(b) - this.rules.merit(a));
    return bestFirst.at(this.goal.lastAtStake ? -1 : 0) ?? 0;
  }

  /**
   * @param {GoalName} goal
   * @param {number} pot
   * @returns {Aim}
   */
  aimOf(goal, pot) {
    const { players, low, prizes, firstTo, rounds } = this.choices;
    const { valueName, isChance, lastAtStake } = this.house.goals[goal];
    const aim = { goal, valueName, isChance, lastAtStake, solo: false, sign: 1, share: 0 };
    if (goal === "score") {
      const words = `for the ${low ? "lowest" : "best"} average score`;
      return { ...aim, words, solo: true, sign: this.rules.sign };
    }
    if (goal === "total" && players === 1) {
      const words = "for the best average total";
      return { ...aim, words, valueName: "Expected total", isChance: false, solo: true };
    }
    if (goal === "total") {
      return { ...aim, words: "to win the match, if every later turn is played for the average" };
    }
    const words = {
      win: "to win the round",
      "avoid-last": "not to come last",
      pot: `for a pot of ${pot} ${pot === 1 ? "ante" : "antes"}`,
      points: `for prizes ${prizes.map(amountText)}`,
    }[goal];
    const scope = firstTo || rounds ? ", not for the whole match" : "";
    return { ...aim, words: words + scope, share: goal === "pot" ? pot / players : 0 };
  }

  /**
   * @param {Required<Moment>} now
   * @param {TurnSolver} turn
   * @param {"win" | "avoid-last" | "pot" | "points"} goal
   * @returns {ValuesAfter | string} a sentence if there is no advice
   */
  placesAfter({ scores, pot }, turn, goal) {
    const { players, ties, rolls } = this.choices;
    const { isChance, lastAtStake } = this.house.goals[goal];
    const first = { win: [1], "avoid-last": [0], pot: [pot], points: this.choices.prizes }[goal];
    const prizes = indexesBelow(players).map((place) => first[place] ?? Number(lastAtStake));
    const replays = ties === "replay";
    const { states, steps } = this.roundSize(prizes, replays ? 0 : scores.length);
    const { budget } = this.house;
    const roundsInBudget = budget.steps / steps;
    const roundsNeeded = replays ? budget.roundsForReplays : 1;
    if (states > budget.states || roundsInBudget < roundsNeeded) return TOO_LARGE;

    // A score typed in may be one that these rules cannot give. It ranks between its neighbours.
    const farthestFirst = lastAtStake ? [...this.rules.scores].reverse() : this.rules.scores;
    const merit = (/** @type {number} */ score) => (lastAtStake ? -1 : 1) * this.rules.merit(score);
    const ranked = [...new Set([...farthestFirst, ...scores])].sort((a, b) => merit(a) - merit(b));
    const search = remembered(this.rounds, `${goal} ${pot} ${ranked}`, () => {
      const ranks = new Map(ranked.map((score, rank) => [score, rank]));
      /** @type {RoundTerms} */
      const terms = {
        ...{ prizes, isChance, ties, rolls, shift: this.starter.shift },
        nearness: (score) => ranks.get(score) ?? 0,
        turnOf: (seat, itsRolls) => this.turnOf(seat, itsRolls),
      };
      if (replays) return goal === "pot" ? new PotSearch(terms) : new ReplaySearch(terms);
      const round = new RoundSolver(terms, null);
      return { limit: () => round };
    });
    // The rounds that replays take cannot be counted ahead, so a search may overrun the budget.
    const round = search.limit(budget.roundsForReplays * roundsInBudget);
    if (!round) return "Best play does not settle in this game while ties are replayed.";
    return ({ score, left }) => round.values([...scores, score], turn.rolls - left);
  }

  /**
   * About how much it takes to solve a round from some seat on.
   * @param {readonly number[]} prizes
   * @param {number} from
   */
  roundSize(prizes, from) {
    const { players, rolls, leaderSetsRolls } = this.choices;
    const [places, kinds] = [placesAtStake(prizes), this.rules.scores.length];
    let states = 0;
    for (let seat = from; seat < players; seat++) {
      const tops = multisetCount(Math.min(seat, places), kinds) * Math.max(1, seat - places + 1);
      states += Math.min(tops, multisetCount(seat - from, kinds));
    }
    if (leaderSetsRolls && from === 0) states *= rolls;
    const moves = this.table.handsAt.reduce((count, hands) => count + 1 + hands.length, 0);
    const forAmounts = this.house.budget.stepsForAmount * kinds * players;
    return { states, steps: states * (2 * rolls * moves + forAmounts) };
  }

  /**
   * @param {Required<Moment>} now
   * @param {TurnSolver} turn
   * @returns {ValuesAfter | string} a sentence if there is no advice
   */
  totalsAfter({ scores, standings, played }, turn) {
    const { players, firstTo, rounds, finishRound } = this.choices;
    if (this.whyNoTotals) return this.whyNoTotals;
    const everyScore = turn.outcomes.map(({ score }) => score);
    const average = turn.endings(turn.bestPlay(everyScore, false));
    const mean = average.reduce((sum, chance, n) => sum + chance * everyScore[n], 0);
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
    const solver = remembered(this.totals, `${unit} ${goal}`, () => {
      const gains = everyScore.map((score, n) => ({ gain: whole(score), chance: average[n] }));
      const possible = gains.filter(({ chance }) => chance > 0);
      return new TotalsSolver(possible, goal, finishRound, this.starter.shift);
    });
    return ({ score }) => {
      const gained = [...scores, score];
      const totals = standings.map((total, seat) => whole(total - origin + (gained[seat] ?? 0)));
      return solver.chances(totals, gained.length, roundsLeft);
    };
  }
}
