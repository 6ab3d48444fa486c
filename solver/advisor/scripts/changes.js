// A change of choices in the middle of an evening. It keeps all that still makes sense, and says
// what does not.

function withChoices(evening, wanted) {
  const choices = possibleChoices(wanted);
  if (same(choices, evening.choices)) return null;
  const admiral = starterOf(choices).winner_chooses && evening.admiral < choices.players;
  const renamed = { ...evening, choices, admiral: admiral ? evening.admiral : null };
  if (same(gameOf(choices), gameOf(evening.choices))) return renamed;
  const table = choices.goal === evening.choices.goal ? renamed : withNoStandings(renamed);
  const changed = { ...table, ...playSoFar(evening, choices), replays: 0 };
  return settled({ ...changed, notice: undoable(...losses(evening, changed)) });
}

/** The round and the turn under way, as far as they can have been played under the new choices. */
function playSoFar(evening, choices) {
  const rules = rulesOf(choices);
  const sameRules = rules === rulesOf(evening.choices);
  const round = newRound(evening.round.starter < choices.players ? evening.round.starter : 0);
  const order = seatOrder(choices, round);
  for (const [seat, turn] of evening.round.turns.entries()) {
    if (turn.player !== order[seat] || rankOf(rules, turn.score) < 0) break;
    round.turns.push(sameRules ? turn : { ...turn, throws: null });
  }
  if (order[round.turns.length] !== moverOf(evening)) return { round, turn: NEW_TURN };
  return { round, turn: sameRules ? evening.turn : underRules(rules, evening.turn) };
}

function losses(before, now) {
  const lost = before.round.turns.slice(now.round.turns.length);
  const scores = lost.map(({ player, score }) => `${nameOf(before.choices, player)}'s ${score}`);
  const gone = EVERYBODY.slice(now.choices.players, before.choices.players);
  const ranked = gone.filter((player) => now.standings[player]);
  return [
    ranked.length > 0 && `The board drops the standing of ${namesOf(before.choices, ranked)}.`,
    before.played > now.played && "The standings start again from 0.",
    before.replays > 0 && "The antes in the pot go back.",
    scores.length > 0 && `These choices remove ${joined(scores)}.`,
    isUnplayed(now.turn) && !isUnplayed(before.turn) && "The dice of this turn are cleared.",
  ];
}
