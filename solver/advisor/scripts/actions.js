// Every action. Each takes the evening and its own arguments, and gives the next evening, or null
// if it is not possible now.
//
// Saved evenings hold these names and arguments, so a change to them needs a new SAVE_VERSION.

/** The action for a step of turn.js. */
function inTurn(step) {
  return (evening, ...more) => {
    if (phaseOf(evening) !== "turn") return null;
    const turn = step(rulesOf(evening.choices), evening.turn, ...more);
    return turn && !same(turn, evening.turn) ? { ...evening, turn } : null;
  };
}

function stop(evening) {
  const [rules, { turn }] = [rulesOf(evening.choices), evening];
  const canStop = ["move", "end"].includes(waitsFor(rules, turn));
  return canStop ? withScore(evening, scoreAt(rules, turn), turn.throws) : null;
}

function restartRound(evening) {
  const { round, turn } = evening;
  if (!round.turns.length && isUnplayed(turn)) return null;
  const notice = undoable("The round starts again.");
  return { ...evening, round: newRound(round.starter), turn: NEW_TURN, notice };
}

function restartMatch(evening) {
  if (!evening.played && !evening.replays) return null;
  const notice = undoable("The standings start again from 0.");
  return { ...withNoStandings(evening), admiral: null, notice };
}

const undoable = (...losses) =>
  losses.some(Boolean) ? sentences(...losses, "Undo takes that back.") : "";

const ACTIONS = {
  die: inTurn(withDie),
  "take back": inTurn(withoutDie),
  pick: inTurn(withPick),
  cargo: inTurn(() => CARGO_TURN),
  "rolls left": inTurn(withRollsLeft),
  clear: inTurn(() => NEW_TURN),
  stop,
  score: (evening, score) => withScore(evening, score, null),
  player: withPlayer,
  choose: withChoices,
  "new round": restartRound,
  "new match": restartMatch,
  "new evening": (_, choices) => ({
    ...newEvening(possibleChoices(choices)),
    notice: undoable("A new evening starts."),
  }),
};

function afterAction(evening, [name, ...more]) {
  return Object.hasOwn(ACTIONS, name) ? ACTIONS[name]({ ...evening, notice: "" }, ...more) : null;
}
