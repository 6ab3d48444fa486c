// Moves and choices in the words of the command line.

import { nameOf } from "./evening/choices.js";
import { CARGO_SIZE, gameOf, goalOf, HOUSE } from "./house.js";
import { amountText, scoreText, valueText } from "./solver/index.js";

/** @import { Choices, GoalName, Move, Position, Rules } from "./solver/index.js" */

/** A part that is missing or false is left out.
 * @typedef {string | number | false | null | undefined} Part */

/** @type {(count: number | string, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${count} ${Math.abs(Number(count)) === 1 ? one : many}`;

/** @param {number} count */
export const countedDice = (count) => counted(count, "die", "dice");

/** @param {number} count */
export const rollsLeft = (count) => (count ? `${counted(count, "roll")} left` : "no roll left");

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string[]} words */
export const joined = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {Part[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {Part[]} losses */
export const undoable = (...losses) =>
  losses.some(Boolean) ? sentences(...losses, "Undo takes that back.") : "";

/** @type {(names: string[], players: number[]) => string} */
export const namesOf = (names, players) => joined(players.map((player) => nameOf(names, player)));

/** "Ann's 9 and Bob's bust"
 * @type {(table: { names: string[] }, turns: { player: number, score: string }[]) => string} */
export const scoresInWords = ({ names }, turns) =>
  joined(turns.map(({ player, score }) => `${nameOf(names, player)}'s ${score}`));

/** "Ann wins", but "You win".
 * @type {(name: string, does: string, youDo?: string) => string} */
export const doing = (name, does, youDo = does.slice(0, -1)) =>
  `${name} ${name === "You" ? youDo : does}`;

/** A gain or a loss: "+0.25", "-3.10%".
 * @type {(amount: number, isChance: boolean) => string} */
export const signedText = (amount, isChance) =>
  `${amount > 0 ? "+" : ""}${valueText(amount, isChance)}`.replace("+<", "<");

export const today = () => new Date().toLocaleDateString("en-GB", { dateStyle: "medium" });

// Moves

/** @param {Pick<Move, "keep" | "thrown">} move */
export function moveName({ keep, thrown }) {
  if (!keep) return "Stop";
  if (CARGO_SIZE === 1) return "Re-roll";
  if (!keep.length) return CARGO_SIZE === 2 ? "Re-roll both" : "Re-roll all";
  if (thrown.length > 1) return `Re-roll ${thrown}`;
  return `Re-roll ${keep.includes(thrown[0]) ? "one" : "the"} ${thrown}`;
}

const EVERY_DIE =
  { 1: "the cargo die", 2: "both dice" }[CARGO_SIZE] ?? `all ${CARGO_SIZE} cargo dice`;

/** @param {Move} move */
export const verdictOn = (move) =>
  move.keep?.length === 0 ? `Re-roll ${EVERY_DIE}.` : `${moveName(move)}.`;

/** @type {(rules: Rules, position: Position) => string} */
export const cargoInWords = (rules, position) =>
  `Cargo ${position.cargo} scores ${scoreText(rules.score(position))}; ${rollsLeft(position.left)}.`;

// Choices

/** For each goal: its game's name, what it is about, and a standing in words.
 * @type {Record<GoalName, { name: string, about: string, standing: (amount: string) => string }>} */
export const GAME_WORDS = {
  score: { name: "Best average", about: "no end, no rivals", standing: (sum) => `total ${sum}` },
  total: {
    name: "Summed cargo",
    about: "the highest total wins",
    standing: (sum) => `total ${sum}`,
  },
  win: {
    name: HOUSE.variants["simple-tally"],
    about: "win the round",
    standing: (rounds) => `${rounds} won`,
  },
  "avoid-last": {
    name: HOUSE.variants["loser-drinks"],
    about: "do not come last",
    standing: (drinks) => counted(drinks, "drink"),
  },
  pot: {
    name: HOUSE.variants["long-voyage"],
    about: "the pot; ties ante again",
    standing: (antes) => counted(antes, "ante"),
  },
  points: {
    name: HOUSE.variants["points-make-prizes"],
    about: "points by place",
    standing: (points) => counted(points, "point"),
  },
};

/** @param {Pick<Choices, "goal" | "low">} choices */
export const gameName = ({ goal, low }) =>
  goal === "score" && low ? "Lowest average" : GAME_WORDS[goal].name;

/** Low scores have no total, since a bust would add nothing to it.
 * @type {(choices: Choices, amount: number) => string} */
export const standingInWords = ({ goal, low }, amount) =>
  goal === "score" && low ? "" : GAME_WORDS[goal].standing(amountText(amount));

/** How a turn is played, for somebody who has never seen the game.
 * @param {Choices} choices */
export function rulesInBrief({ rolls, anyOrder, reroll, low, bonus }) {
  const crew = HOUSE.sequence.join(", ");
  const names = HOUSE.sequence.length === 3 ? " (ship, captain, crew)" : "";
  const own = Object.keys(HOUSE.ownScores).length ? ", or the house's own score" : "";
  const total = `${CARGO_SIZE === 1 ? "its face" : "their total"}${own}`;
  const extra = bonus === "0" ? "" : `, plus ${bonus} for each unused roll`;
  return sentences(
    `You have ${countedDice(HOUSE.dice)} and ${counted(rolls, "roll")}.`,
    `First set aside ${crew}${names}, in ${anyOrder ? "any" : "that"} order.`,
    `The ${CARGO_SIZE === 1 ? "other die is" : "other dice are"} your cargo, and you score ${total}${extra}.`,
    reroll !== "none" && rolls > 1 && "With a roll left, stop or re-roll cargo.",
    `With no crew after the last roll you are bust, and score 0.`,
    low && "A lower score is better, but a bust is worst.",
  );
}

/** How a game is won, for the same reader.
 * @param {Choices} choices */
export function gameInBrief({ goal, low, prizes, firstTo, rounds, finishRound }) {
  const round = {
    score: `Play for the ${low ? "lowest" : "highest"} average score.`,
    total: "Each score is added to the player's total.",
    win: "Everybody has one turn, and the best score wins the round.",
    "avoid-last": "Everybody has one turn, and the worst score drinks.",
    pot: "Everybody pays an ante, and the best score takes the pot. After a tie, all pay and play again.",
    points: `Everybody has one turn, and the best scores get ${joined(prizes.map(amountText))} points.`,
  }[goal];
  const what = goal === "win" ? "round wins" : "points";
  const ends = [
    firstTo &&
      `${finishRound ? "with the round in which" : "as soon as"} somebody has ${firstTo} ${what}`,
    rounds && `after ${counted(rounds, "round")}`,
  ].filter(Boolean);
  return sentences(
    round,
    ends.length && `The match ends ${ends.join(", or ")}. Whoever has most wins.`,
  );
}

/** "Round 2 of 5", or "" outside a match.
 * @type {(length: Pick<Choices, "firstTo" | "rounds">, played: number) => string} */
export const roundInWords = ({ firstTo, rounds }, played) =>
  firstTo || rounds
    ? `Round ${played + 1}${rounds ? ` of ${rounds}` : ""}${firstTo ? `, first to ${firstTo}` : ""}`
    : "";

/** @param {Choices} choices */
export function choicesInWords(choices) {
  const { players, firstTo, rounds, prizes, starter, ties } = choices;
  const parts = [
    sentences(gameName(choices), prizes.map(amountText).join(",")),
    counted(players, "player"),
    firstTo && `first to ${firstTo}${choices.finishRound ? "" : " wins at once"}`,
    rounds && counted(rounds, "round"),
    starter !== "rotate" && players > 1 && HOUSE.starters[starter].words,
    ties !== (goalOf(choices).ties[0] ?? ties) && HOUSE.ties[ties],
    choices.leaderSetsRolls && "the leader sets the rolls",
    gameOf(choices).rulesInWords,
  ];
  return parts.filter(Boolean).join(" · ");
}
