// The choices of a table: { goal, players, names, reroll, bonus, starter, firstTo, rounds }.

const LONGEST_NAME = 16;
const EVERYBODY = range(0, HOUSE.mostPlayers - 1);

const OFFERED = {
  goal: Object.keys(HOUSE.goals),
  players: range(1, HOUSE.mostPlayers),
  reroll: HOUSE.rerolls,
  bonus: HOUSE.bonuses,
  starter: Object.keys(HOUSE.starters),
};

/** Choices that this page can play, as near as may be to anything at all. */
function possibleChoices(wanted) {
  const choices = {};
  for (const [name, offered] of Object.entries(OFFERED)) {
    choices[name] = offered.includes(wanted[name]) ? wanted[name] : HOUSE.opening[name];
  }
  for (const name of ["firstTo", "rounds"]) {
    choices[name] = Number.isInteger(wanted[name]) && wanted[name] > 0 ? wanted[name] : null;
  }
  if (!goalOf(choices).solo) choices.players = Math.max(choices.players, 2);
  const nameOf = (player) => String(wanted.names?.[player] ?? "").slice(0, LONGEST_NAME);
  return { ...choices, names: EVERYBODY.map(nameOf) };
}

const nameOf = (choices, player) => choices.names[player].trim() || `Player ${player + 1}`;
const namesOf = (choices, players) => joined(players.map((player) => nameOf(choices, player)));

// A choice that the goal has no use for is kept, and counts again under another goal.

function starterOf(choices) {
  const { starters } = goalOf(choices);
  return HOUSE.starters[starters.includes(choices.starter) ? choices.starter : starters[0]];
}

const matchOf = (choices) => (goalOf(choices).hasMatch ? choices : {});

/** The choices that decide what a round's advice is. One record has one set of them. */
const gameOf = ({ goal, players, reroll, bonus }) => ({ goal, players, reroll, bonus });
