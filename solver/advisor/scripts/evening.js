// The whole state, and how it moves from turn to turn. All that the page shows is drawn from it.
//
//   choices, round, turn  see the modules of those names
//   standings             by player: rounds won, drinks, antes, points or summed scores
//   played                the rounds that count in those standings
//   replays               the ties since the pot was last taken
//   admiral               the player who has to choose the next starter, or null
//   log                   the finished rounds, each { choices, round, pot }
//   notice                what the last action took away, in words

function newEvening(choices) {
  const table = { choices, round: newRound(0), turn: NEW_TURN, admiral: null, log: [], notice: "" };
  return withNoStandings(table);
}

function withNoStandings(evening) {
  return { ...evening, standings: EVERYBODY.map(() => 0n), played: 0, replays: 0 };
}

const potOf = ({ choices, replays }) => goalOf(choices).ante * choices.players * (replays + 1);
const moverOf = ({ choices, round }) => playerIn(choices, round, round.turns.length);
const seatOf = (evening) => new Seat(evening.choices, potOf(evening), scoresOf(evening.round));

/** The players with the highest standing if the match is over, and otherwise null. */
function matchLeaders({ choices, standings, played }) {
  const { firstTo, rounds } = matchOf(choices);
  const players = range(0, choices.players - 1);
  const top = players.map((player) => standings[player]).reduce((a, b) => (a > b ? a : b));
  const unit = BigInt(goalOf(choices).solo ? HOUSE.unit : 1);
  const isOver = (firstTo && top >= BigInt(firstTo) * unit) || (rounds && played >= rounds);
  return isOver ? players.filter((player) => standings[player] === top) : null;
}

/** What the table waits for: a "turn", a "roll-off", a "starter" or a "new match". */
function phaseOf(evening) {
  if (matchLeaders(evening)) return "new match";
  if (nextRollOff(evening.choices, evening.round)) return "roll-off";
  return evening.admiral === null ? "turn" : "starter";
}

/** The players among whom a roll-off or the Admiral decides. */
function candidatesOf(evening) {
  const { choices, round } = evening;
  const byPhase = {
    "roll-off": nextRollOff(choices, round),
    starter: range(0, choices.players - 1),
  };
  return byPhase[phaseOf(evening)] ?? [];
}

// From a turn to the next round

function withScore(evening, score, throws) {
  const { choices, round } = evening;
  if (phaseOf(evening) !== "turn" || rankOf(rulesOf(choices), score) < 0) return null;
  const turns = [...round.turns, { player: moverOf(evening), score, throws }];
  return settled({ ...evening, round: { ...round, turns }, turn: NEW_TURN });
}

/** Ends the round, once everybody has played and no roll-off is left. */
function settled(evening) {
  const { choices, round, log } = evening;
  if (round.turns.length < choices.players || nextRollOff(choices, round)) return evening;
  const entry = { choices, round, pot: potOf(evening) };
  const scored = isReplayed(entry) ? { ...evening, replays: evening.replays + 1 } : paid(evening);
  const [[winner]] = finishOf(choices, round);
  return withNextRound({ ...scored, log: [...log, entry] }, winner);
}

function paid(evening) {
  const { choices, round, standings, played } = evening;
  const add = (standing, player) => standing + gainOf(choices, round, potOf(evening), player);
  return { ...evening, standings: standings.map(add), played: played + 1, replays: 0 };
}

function withNextRound(evening, winner) {
  const { choices, round } = evening;
  const rule = starterOf(choices);
  const starter = rule.by_winner ? winner : playerIn(choices, round, rule.shift);
  return { ...evening, round: newRound(starter), admiral: rule.winner_chooses ? winner : null };
}

function withPlayer(evening, player) {
  const { round } = evening;
  if (!candidatesOf(evening).includes(player)) return null;
  if (phaseOf(evening) === "starter") return { ...evening, round: newRound(player), admiral: null };
  return settled({ ...evening, round: { ...round, rolledAhead: [...round.rolledAhead, player] } });
}
