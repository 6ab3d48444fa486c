// What a round or a match came to, in words.

/** Who won, drinks or takes the pot in a round of the log. `now` has the players' present names. */
function resultOf({ choices, round, pot }, now) {
  const [first] = finishOf(choices, round);
  const { score } = round.turns.find((turn) => turn.player === first[0]);
  const who = namesOf(now, first);
  const withScore = score === BUST ? "with a bust" : `with ${score}`;
  const how = levelGroups(choices, round)[0].length > 1 ? "after a roll-off" : withScore;
  if (choices.players === 1) return score === BUST ? `${who} is bust.` : `${who} scores ${score}.`;
  if (first.length > 1) return `${who} tie ${withScore}.${pot ? " Everybody antes again." : ""}`;
  if (pot) return `${who} takes the pot of ${counted(pot, "ante")} ${withScore}.`;
  if (goalOf(choices).lastAtStake) return `${who} drinks, ${how}.`;
  return sentences(`${who} wins the round ${how}.`, pointsInWords(choices, round, now));
}

function pointsInWords(choices, round, now) {
  const { prizes } = goalOf(choices);
  if (!prizes) return "";
  const placed = finishOf(choices, round).flat().slice(0, prizes.length);
  const points = placed.map((player, place) => `${prizes[place]} for ${nameOf(now, player)}`);
  return `Points: ${points.join(", ")}.`;
}

function matchResultOf(evening) {
  const { choices, standings } = evening;
  const leaders = matchLeaders(evening);
  const standing = GAMES[choices.goal].standing(standings[leaders[0]]);
  if (choices.players === 1) return `The match is over: ${standing}.`;
  const verb = leaders.length > 1 ? "share" : "wins";
  return `${namesOf(choices, leaders)} ${verb} the match: ${standing}.`;
}
