// One round: { starter, turns, rolledAhead }. Players are numbered round the table, from 0.
//
//   turns        those that are over, each { player, score, throws }
//   rolledAhead  the players who took a place in a roll-off, in order

const newRound = (starter) => ({ starter, turns: [], rolledAhead: [] });
const scoresOf = (round) => round.turns.map((turn) => turn.score);

const playerIn = (choices, round, seat) => (round.starter + seat) % choices.players;
const seatOrder = (choices, round) =>
  range(0, choices.players - 1).map((seat) => playerIn(choices, round, seat));

/** The groups of level players, from the place at stake on, before any roll-off. */
function levelGroups(choices, round) {
  const rules = rulesOf(choices);
  const ranks = new Set(nearestFirst(rules, goalOf(choices), scoresOf(round)));
  const holders = (rank) => round.turns.filter((turn) => rankOf(rules, turn.score) === rank);
  return [...ranks].map((rank) => holders(rank).map((turn) => turn.player));
}

/** The same, after the roll-offs so far. */
function finishOf(choices, round) {
  const split = (group) => {
    const ahead = round.rolledAhead.filter((player) => group.includes(player));
    return [...ahead.map((player) => [player]), without(group, ahead)];
  };
  return levelGroups(choices, round).flatMap(split);
}

/** A tie for the pot is played again. */
const isReplayed = ({ choices, round, pot }) =>
  pot > 0 && levelGroups(choices, round)[0].length > 1;

/** What each place adds to a player's tally. Without prizes, the place at stake counts 1. */
function prizesOf(choices) {
  const prizes = goalOf(choices).prizes ?? ["1"];
  return range(0, choices.players - 1).map((place) => BigInt(prizes[place] ?? 0));
}

/** The level players who still have to roll for a place, if there are any. */
function nextRollOff(choices, round) {
  const { solo, ante } = goalOf(choices);
  if (solo || ante || round.turns.length < choices.players) return null;
  const prizes = prizesOf(choices);
  const places = Math.max(1, prizes.filter((prize) => prize !== prizes.at(-1)).length);
  return (
    finishOf(choices, round)
      .slice(0, places)
      .find((group) => group.length > 1) ?? null
  );
}

/** What a finished round adds to a player's standing. `pot` is 0 unless it is played for. */
function gainOf(choices, round, pot, player) {
  const rules = rulesOf(choices);
  const turn = round.turns.find((each) => each.player === player);
  if (!turn) return 0n;
  if (goalOf(choices).solo) return BigInt(rules.amounts[rankOf(rules, turn.score)]);
  const place = finishOf(choices, round).flat().indexOf(player);
  return pot ? BigInt((place ? 0 : pot) - pot / choices.players) : prizesOf(choices)[place];
}
