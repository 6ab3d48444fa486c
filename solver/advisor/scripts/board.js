// The players, in this round's order, each with this round's score and the standing.

function showBoard(evening) {
  const { choices, round, standings } = evening;
  const mover = phaseOf(evening) === "turn" ? moverOf(evening) : null;
  const item = (player, seat) =>
    element(
      "li",
      { "aria-current": player === mover },
      element("bdi", {}, nameOf(choices, player)),
      element("b", {}, round.turns[seat]?.score ?? (player === mover ? "now" : "–")),
      element("small", {}, GAMES[choices.goal].standing(standings[player])),
    );
  byId("board").replaceChildren(...seatOrder(choices, round).map(item));
  byId("board").style.setProperty("--columns", evenColumns(choices.players, 5));
}
