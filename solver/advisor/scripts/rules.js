// The rules of a turn, as Python listed them. Nothing here knows one rule from another.
//
// A position is { held, cargo, locked, left }, as in Python: `cargo` is null until the crew is
// complete, and has only the kept dice while the others are in hand.

const CARGO_SIZE = HOUSE.dice - HOUSE.sequence.length;
const BUST = "bust";

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
const FACES = range(1, HOUSE.faces);
const total = (dice) => dice.reduce((sum, face) => sum + face, 0);
const ascending = (dice) => [...dice].sort((a, b) => a - b);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function without(dice, taken) {
  const rest = [...dice];
  for (const face of taken) if (rest.includes(face)) rest.splice(rest.indexOf(face), 1);
  return rest;
}

const includesAll = (dice, part) => without(part, dice).length === 0;

const rulesOf = ({ reroll, bonus }) => ARCHIVE.get(`${reroll} ${bonus}`);
const goalOf = ({ goal }) => HOUSE.goals[goal];

/** A throw sets aside the first of the stages, from the whole crew down, that the dice include. */
function setAside(dice) {
  const held = HOUSE.stages.find((stage) => includesAll(dice, stage));
  const rest = ascending(without(dice, held));
  return held === HOUSE.stages[0] ? { held, cargo: rest, loose: [] } : { held, loose: rest };
}

const inHand = ({ held, cargo }) => HOUSE.dice - held.length - (cargo?.length ?? 0);

/** A cargo's `stop`, which is the index of its score, and its `rerolls` in the solver's order. */
function movesAt(rules, { cargo, locked, left }) {
  return rules.cargoes[`${rules.byTotal ? total(cargo) : cargo}|${locked}|${left}`];
}

const shortOfCrew = (rules, { held, left }) => rules.shortOfCrew[`${held}||${left}`];

function scoreAt(rules, position) {
  return position.cargo ? rules.scores[movesAt(rules, position).stop] : BUST;
}

/** A better score has a higher rank. */
const rankOf = (rules, score) => rules.scores.indexOf(score);

/** The ranks of some scores, from the one that is nearest to the place at stake. */
function nearestFirst(rules, goal, scores) {
  const ranks = ascending(scores.map((score) => rankOf(rules, score)));
  return goal.lastAtStake ? ranks : ranks.reverse();
}
