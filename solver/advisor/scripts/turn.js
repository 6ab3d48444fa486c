// One turn. It is a position (rules.js), and also:
//
//   fallen  the dice of the present throw that have been tapped in so far
//   loose   short of a crew, the dice of the last throw that were not set aside
//   picked  the places in the cargo of the dice that the player has tapped to throw again
//   throws  the throws so far, each { kept, dice }; null if the turn was entered by its cargo
//
// Each step returns the next turn, or null if it is not possible now.

const NEW_TURN = {
  ...{ held: [], cargo: null, locked: [], left: HOUSE.rolls },
  ...{ fallen: [], loose: [], picked: [], throws: [] },
};

/** For somebody who has a cargo already. The rolls left are asked for after its dice. */
const CARGO_TURN = { ...NEW_TURN, held: HOUSE.sequence, cargo: [], left: null, throws: null };

const isUnplayed = (turn) => same(turn, NEW_TURN);

/** What the turn waits for: "dice", "rolls left", a "move", or only its "end". */
function waitsFor(rules, turn) {
  if (inHand(turn)) return turn.left === 0 ? "end" : "dice";
  if (turn.left === null) return "rolls left";
  return movesAt(rules, turn).rerolls.length ? "move" : "end";
}

/** With a move to make, a die starts the re-roll that keeps `keep`. */
function withDie(rules, turn, face, keep) {
  const from = waitsFor(rules, turn) === "move" ? pickedUp(rules, turn, keep) : turn;
  if (!from || waitsFor(rules, from) !== "dice" || !FACES.includes(face)) return null;
  const fallen = [...from.fallen, face];
  return fallen.length < inHand(from) ? { ...from, fallen } : afterThrow(from, fallen);
}

function pickedUp(rules, turn, keep) {
  const reroll = movesAt(rules, turn).rerolls.find((each) => same(each.keep, keep));
  return reroll ? { ...turn, cargo: reroll.keep, locked: reroll.locked, picked: [] } : null;
}

function afterThrow(turn, dice) {
  const { held, cargo, left, throws } = turn;
  return {
    ...turn,
    ...(cargo ? { cargo: ascending([...cargo, ...dice]) } : setAside([...held, ...dice])),
    left: left === null ? null : left - 1,
    fallen: [],
    throws: throws && [...throws, { kept: cargo ?? [], dice }],
  };
}

function withoutDie(rules, turn, place) {
  const fallen = turn.fallen.filter((_, each) => each !== place);
  return fallen.length < turn.fallen.length ? { ...turn, fallen } : null;
}

function withRollsLeft(rules, turn, left) {
  const isPossible = waitsFor(rules, turn) === "rolls left" && movesAt(rules, { ...turn, left });
  return isPossible ? { ...turn, left } : null;
}

/** The re-roll of the fewest dice that throws those at these places, if there is one. */
function rerollOf(rules, turn, places) {
  const faces = places.map((place) => turn.cargo[place]);
  return movesAt(rules, turn).rerolls.find(({ keep }) =>
    includesAll(without(turn.cargo, keep), faces),
  );
}

/** A tap picks a die or puts it back. If no re-roll throws it with the others, it replaces them. */
function withPick(rules, turn, place) {
  if (waitsFor(rules, turn) !== "move") return null;
  if (turn.picked.includes(place)) return { ...turn, picked: without(turn.picked, [place]) };
  const picked = [[...turn.picked, place], [place]].find((places) => rerollOf(rules, turn, places));
  return picked ? { ...turn, picked } : null;
}

/** The dice that the next re-roll keeps: the player's own choice, or else the advice. */
function plannedKeep(seat, turn) {
  if (waitsFor(seat.rules, turn) !== "move") return null;
  return (turn.picked.length ? rerollOf(seat.rules, turn, turn.picked) : seat.moves(turn)[0]).keep;
}

/** The same dice under other rules, or a new turn if those rules cannot have led to them. */
function underRules(rules, turn) {
  if (!turn.cargo || turn.left === null) return turn;
  if (inHand(turn) || !movesAt(rules, turn)) return NEW_TURN;
  const hasRerolled = turn.throws?.length > 1 && turn.throws.at(-1).dice.length <= CARGO_SIZE;
  return { ...turn, picked: [], throws: hasRerolled ? null : turn.throws };
}
