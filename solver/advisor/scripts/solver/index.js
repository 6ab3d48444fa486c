// The page's solver. The rest of the page imports this file, and no other of this folder.
//
//   const game = solverGame(house, choices);            // at once; `house` is from data.py
//   game.rules.afterThrow(game.rules.start(), dice);    // the rules of a turn, at once
//   const seat = ifSolved(() => game.seat({ scores: [7, 0] }), draw);   // undefined until solved
//   seat.moves(position); seat.outlook(position); seat.values(position); seat.aim; seat.cannot;
//   stoppingRule(seat, left); cargoChart(seat, left);
//   thrownDice(game.rules, 5, Math.random); playedTurn(seat, "reckless", Math.random);
//   ifSolved(() => dealer.deal(timesWrong), draw);   // a DrillDealer
//   gradedMove(seat, position, keep); turnReview(seat, turn);
//
// Only `game.seat` and `dealer.deal` can take long. They go inside `ifSolved` (slices.js), which
// never blocks. The methods are described in game.js, rules.js and seat.js.
//
// Numbers are doubles. A chance is exactly 0 or 1 only where that is certain, and the cost of a
// best move is exactly 0. `valueText` writes them as the command line does.

export { choicesOnOffer, solverGame } from "./game.js";
export { amountOf, amountText, exceeds, scoreText, sumOfAmounts, valueText } from "./numbers.js";
export { DrillDealer, playedTurn, thrownDice } from "./practice.js";
export { gradedMove, turnReview } from "./review.js";
export { ifSolved } from "./slices.js";
export { cargoChart, stoppingRule } from "./stopping.js";
export { styleMove, stylesOnOffer } from "./styles.js";

/** @typedef {import("./game.js").SolverGame} Game */
/** @typedef {import("./rules.js").TurnRules} Rules */
/** @typedef {import("./seat.js").SolvedSeat} Seat */
/** @typedef {import("./stopping.js").ChartEntry} ChartEntry */
/** @typedef {import("./practice.js").Deal} Deal */
/** @typedef {import("./review.js").GradedMove} GradedMove */
/** @typedef {import("./review.js").Made} Made */

/** @typedef {readonly number[]} Dice Faces. A cargo is in ascending order. */
/** @typedef {"score" | "total" | "win" | "avoid-last" | "pot" | "points"} GoalName */
/** @typedef {"roll" | "first" | "last" | "all" | "replay"} TieName */

/**
 * What a table chooses. A choice that the game has no use for is ignored: see `choicesOnOffer`.
 * Further properties are ignored too.
 *
 * @typedef {object} Choices
 * @property {GoalName} goal "score" is the best average, and "total" is summed cargo
 * @property {number} players 1 to `house.mostPlayers`
 * @property {string} reroll one of `house.rerolls`
 * @property {boolean} anyOrder
 * @property {boolean} low
 * @property {number} rolls 1 to `house.mostRolls`
 * @property {string} bonus as `amountOf` reads it: "0", "1", "0.5" or "1/3"
 * @property {readonly number[]} prizes by place, not rising; for "points"
 * @property {boolean} leaderSetsRolls
 * @property {TieName} ties
 * @property {string} starter a name of `house.starters`
 * @property {number | null} firstTo
 * @property {number | null} rounds
 * @property {boolean} finishRound whether a race on summed cargo finishes its round
 */

/**
 * What data.py hands over: all that the command settles, and the names of the choices.
 *
 * @typedef {object} House
 * @property {number} dice
 * @property {number} faces
 * @property {Dice} sequence
 * @property {number[]} weights by face, from 1 up; all 1 for fair dice
 * @property {Record<string, string>} ownScores by cargo, those that are not its total: "1,1": "13"
 * @property {{inOrder: Dice[], anyOrder: Dice[] | null}} stages all that can be set aside, largest
 *   first. `anyOrder` is null if that is not on offer.
 * @property {Record<string, {locks: boolean, keepSizes: number[][], words: string}>} rerolls the
 *   re-roll rules on offer. `keepSizes[n]`: how many free dice may be kept beside n locked ones.
 * @property {string[]} ownWords the rules that only the command sets, in words: ["6 dice"]
 * @property {string} ownOptions those rules as options: "--dice 6"
 * @property {string} betweenDice "," or "", between the dice of a throw in a record
 * @property {number} mostPlayers
 * @property {number} mostRolls
 * @property {Record<GoalName, Goal>} goals
 * @property {Record<TieName, string>} ties each tie rule in words
 * @property {Record<string, Starter>} starters
 * @property {Record<string, string>} variants titles, by name
 * @property {Choices} opening the choices that the page opens with
 * @property {Partial<Choices>} given those of them that the command gave
 * @property {string} storeKey where the browser keeps the evening of this house
 * @property {string[]} formerKeys where releases 1.1.0 and 1.2.0 may have kept it
 * @property {string} firstStoreKey where version 1.0.0 kept its choices
 */

/**
 * @typedef {object} Goal
 * @property {string} valueName "Chance to win"
 * @property {boolean} isChance
 * @property {boolean} solo whether it can be played alone
 * @property {boolean} lastAtStake
 * @property {number} ante what each player pays for a replay
 * @property {boolean} hasMatch whether `firstTo` and `rounds` apply
 * @property {TieName[]} ties the tie rules that apply, the usual one first; none if it has no places
 * @property {string[]} starters the starter rules that apply, the usual one first
 */

/**
 * @typedef {object} Starter
 * @property {string} name
 * @property {string} words
 * @property {number} shift how far the start moves on, unless a winner decides it
 * @property {boolean} by_winner
 * @property {boolean} winner_chooses
 */

/**
 * A moment in a turn. Further properties are ignored.
 *
 * @typedef {object} Position
 * @property {Dice} held the dice set aside, in the order of the sequence
 * @property {Dice | null} cargo null short of a crew; only the kept dice while others are in hand
 * @property {Dice} locked
 * @property {number} left the rolls left
 */

/**
 * A moment in a round: the start of a turn. Seats count from this round's starter, from 0.
 *
 * @typedef {object} Moment
 * @property {readonly number[]} scores of those who have played, in order. A bust is 0.
 * @property {number | null} [leaderUsed] the rolls that seat 0 used, if the leader sets the rolls
 * @property {number} [pot] antes on the table, for "pot"; by default one for each player
 * @property {readonly number[]} [standings] in a match: by seat, at the start of this round
 * @property {number} [played] the rounds of the match before this one
 * @property {readonly string[]} [styles] by seat, "best" by default: see `stylesOnOffer`
 */

/**
 * @typedef {object} Move
 * @property {Dice | null} keep the cargo dice left lying, locked ones included; null is to stop
 * @property {Dice} thrown the cargo dice that it throws
 * @property {number} value
 * @property {number} cost what it gives away; exactly 0 for each best move
 */
