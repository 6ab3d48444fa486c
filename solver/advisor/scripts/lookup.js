// Finds what the solver stored. Values are BigInt codes, which compare, subtract and round as the
// exact values do (packing.py).

function tableOf({ reroll, bonus }, { goal, players, pot }) {
  return ARCHIVE.get(`${reroll} ${bonus} ${goal} ${players} ${pot}`);
}

/** What the advice plays for: the game itself if the page holds it, or else the nearest game. */
function aimOf(choices, pot) {
  const { goal, players } = choices;
  const { solo, lastAtStake } = goalOf(choices);
  const pots = range(0, pot / players).map((antes) => antes * players);
  const nearest = pots.reverse().map((pot) => ({ goal, players, pot }));
  if (!solo && !lastAtStake) nearest.push({ goal: "win", players, pot: 0 });
  nearest.push({ goal: "score", players: 1, pot: 0 });
  return nearest.find((aim) => tableOf(choices, aim));
}

/** The earlier scores that still matter, and the smallest table that has them (page_values.py). */
function situationOf(rules, aim, scores) {
  const goal = goalOf(aim);
  if (goal.solo) return { players: 1, name: "0:" };
  const after = aim.players - scores.length - 1;
  const ranks = nearestFirst(rules, goal, scores);
  const rivals = ranks.filter(
    (rank, place) => place < goal.places || rank === ranks[goal.places - 1],
  );
  if (goal.ante) return { players: aim.players, name: `${after}:${rivals.slice(0, 2)}` };
  return { players: rivals.length + 1 + after, name: `${after}:${rivals}` };
}

/** All that is stored for the seat that follows some scores. */
class Seat {
  constructor(choices, pot, scores) {
    this.rules = rulesOf(choices);
    this.aim = aimOf(choices, pot);
    this.goal = goalOf(this.aim);
    this.wantsLess = HOUSE.low && this.goal.solo;
    this.situation = situationOf(this.rules, this.aim, scores);
    this.table = tableOf(choices, { ...this.aim, players: this.situation.players });
    this.row = this.table.situations.indexOf(this.situation.name);
  }

  read(column) {
    const { body, least, ranksFrom, situations } = this.table;
    const { columns, ranks } = this.rules;
    const part = (planes) =>
      fromPlanes(planes, situations.length * columns, this.row * columns + column);
    const halves = part(body.subarray(0, ranksFrom)) + BigInt(least);
    return halves * BigInt(ranks) + part(body.subarray(ranksFrom));
  }

  valueShortOfCrew(position) {
    return this.read(shortOfCrew(this.rules, position).column);
  }

  /** Every move with a cargo, best first. `keep` is null for stopping. */
  moves(position) {
    const { stop, rerolls } = movesAt(this.rules, position);
    const moves = [{ keep: null, column: stop }, ...rerolls].map(({ keep, column }) => ({
      keep,
      thrown: keep ? without(position.cargo, keep) : [],
      value: this.read(column),
    }));
    const lead = (a, b) => (this.wantsLess ? b.value - a.value : a.value - b.value);
    moves.sort((a, b) => Number(lead(b, a))); // stable, so equal moves stay in the solver's order
    return moves.map((move) => ({ ...move, cost: lead(moves[0], move) }));
  }
}
