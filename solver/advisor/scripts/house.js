// The house: what the page's command settled (data.py), and its games under a table's choices.

import { range } from "./lists.js";
import { scoreText, solverGame } from "./solver/index.js";

/** @import { Choices, Game, House } from "./solver/index.js" */

/** @type {House} */
export const HOUSE = JSON.parse(document.getElementById("data")?.textContent ?? "");

export const FACES = range(1, HOUSE.faces);
export const CARGO_SIZE = HOUSE.dice - HOUSE.sequence.length;
export const BUST = scoreText(0);

/** @type {(choices: Choices, players?: number) => Game} */
export const gameOf = (choices, players = choices.players) =>
  solverGame(HOUSE, { ...choices, players });

/** @param {Choices} choices */
export const rulesOf = (choices) => gameOf(choices).rules;

/** @param {Pick<Choices, "goal">} choices */
export const goalOf = ({ goal }) => HOUSE.goals[goal];

/** Every score as it is written, from the bust up to the best.
 * @param {Choices} choices */
export const scoresUnder = (choices) => rulesOf(choices).scores.map(scoreText);

/** @type {(a: Choices, b: Choices) => boolean} */
export const haveSameTurn = (a, b) => gameOf(a).rulesOptions === gameOf(b).rulesOptions;
