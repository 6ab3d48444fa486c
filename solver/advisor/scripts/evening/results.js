// What a round, a match or an evening came to, in words.

import { BUST, goalOf } from "../house.js";
import { amountText, sumOfAmounts } from "../solver/index.js";
import { counted, doing, gameName, namesOf, sentences, standingInWords } from "../words.js";
import { GOALS, nameOf } from "./choices.js";
import { isOver, leadersOf, potOf, standingOf, tallyOf, winnersOf, winningTurn } from "./match.js";
import { finishOf, isReplayed, levelGroups, nextRollOff, prizeOf } from "./round.js";

/** @import { Match, Tally } from "./match.js" */
/** @import { Round } from "./round.js" */

/** Who won, drinks or takes the pot in a round that is over.
 * @type {(round: Round, before: Tally, names: string[]) => string} */
export function resultOf(round, before, names) {
  const { choices, order, turns } = round;
  if (isOver(choices, before)) return "The match was over before this round, so it does not count.";
  const winning = winningTurn(round, before);
  if (winning)
    return `${doing(nameOf(names, winning.player), "reaches", "reach")} ${choices.firstTo}.`;
  const rollOff = nextRollOff(round);
  if (rollOff) return `${namesOf(names, rollOff)} roll off.`;

  const [first] = finishOf(round);
  const score = turns.find((turn) => turn.player === first[0])?.score;
  const who = namesOf(names, first);
  const withScore = score === BUST ? "with a bust" : `with ${score}`;
  const how = levelGroups(round)[0].length > 1 ? "after a roll-off" : withScore;
  const { ante, lastAtStake, solo } = goalOf(choices);
  if (order.length === 1) {
    return score === BUST
      ? `${doing(who, "is", "are")} bust.`
      : `${doing(who, "scores")} ${score}.`;
  }
  if (isReplayed(round)) {
    return `${who} tie ${withScore}. ${ante ? "Everybody antes again." : "Play it again."}`;
  }
  if (ante)
    return `${doing(who, "takes")} the pot of ${counted(potOf(round, before), "ante")} ${how}.`;
  if (first.length > 1 && solo) return `${who} tie ${withScore}.`;
  if (first.length > 1 && lastAtStake) return `${who} tie ${withScore}. Nobody drinks.`;
  if (lastAtStake) return `${doing(who, "drinks")}, ${how}.`;
  if (choices.goal === "total")
    return `${doing(who, "has", "have")} the round's best cargo, ${score}.`;
  const wins =
    first.length > 1
      ? `${who} win the round ${withScore}.`
      : `${doing(who, "wins")} the round ${how}.`;
  return sentences(wins, pointsInWords(round, names));
}

/** @type {(round: Round, names: string[]) => string} */
function pointsInWords(round, names) {
  if (!round.choices.prizes.length) return "";
  const placed = finishOf(round).flat();
  const points = placed
    .filter((player) => prizeOf(round, player))
    .map((player) => `${amountText(prizeOf(round, player))} for ${nameOf(names, player)}`);
  return `Points: ${points.join(", ")}.`;
}

/** Who won a match, or else how far it has come.
 * @type {(match: Match, names: string[]) => string} */
export function matchResultOf(match, names) {
  const tally = tallyOf(match);
  if (!winnersOf(match)) return `${counted(tally.played, "round")} played.`;
  const leaders = leadersOf(tally);
  const standing = standingInWords(match.choices, standingOf(tally, leaders[0]));
  if (tally.players.length === 1) return `The match is over: ${standing}.`;
  const who = namesOf(names, leaders);
  return `${leaders.length > 1 ? `${who} share` : doing(who, "wins")} the match: ${standing}.`;
}

/** Everybody who has a part in some matches.
 * @param {Match[]} matches */
export const playersOf = (matches) => [
  ...new Set(matches.flatMap(({ rounds }) => rounds.flatMap((round) => round.order))),
];

/** What a player has from each game of an evening: "Long Voyage: 2 antes, and 1 in the pot".
 * @type {(matches: Match[], player: number) => string[]} */
export function balanceOf(matches, player) {
  return GOALS.flatMap((goal) => {
    const all = matches.filter((match) => match.choices.goal === goal);
    const own = all.filter((match) => playersOf([match]).includes(player));
    if (!own.length) return [];
    const amount = sumOfAmounts(own.map((match) => standingOf(tallyOf(match), player)));
    const staked = tallyOf(all[all.length - 1]).staked[player];
    const winners = own.map(winnersOf).filter((each) => each?.includes(player));
    const won = winners.filter((each) => each?.length === 1).length;
    const parts = [
      standingInWords(own[0].choices, amount) || "played",
      staked && `${staked} more in the pot`,
      won && `${counted(won, "match", "matches")} won`,
      winners.length > won && `${counted(winners.length - won, "match", "matches")} shared`,
    ];
    return [`${gameName(own[0].choices)}: ${parts.filter(Boolean).join(", ")}`];
  });
}
