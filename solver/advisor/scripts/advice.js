// The banner with the verdict or the result, the moves, and what the advice plays for.

function showAdvice(evening) {
  const { tone, verdict, reason, rows = [], valueName } = bannerOf(evening);
  byId("banner").className = tone;
  setText("verdict", verdict);
  setText("reason", reason);
  showMoves(rows, valueName);
  setText("aim", aimInWords(evening.choices, potOf(evening)));
}

function bannerOf(evening) {
  const { choices, round, turn, log } = evening;
  const [phase, last] = [phaseOf(evening), log.length ? resultOf(log.at(-1), choices) : ""];
  const result = (verdict, reason = "") => ({ tone: "result", verdict, reason });
  if (phase === "new match") return result(matchResultOf(evening), last);
  if (phase === "roll-off") return result(`${namesOf(choices, candidatesOf(evening))} roll off.`);
  if (phase === "starter") return result(last, "The winner chooses who starts.");
  const advice = adviceOn(seatOf(evening), turn);
  if (!last || round.turns.length || !isUnplayed(turn)) return advice;
  const pot = potOf(evening) && `The pot is ${counted(potOf(evening), "ante")}.`;
  const starts = choices.players > 1 && `${nameOf(choices, round.starter)} starts.`;
  return result(last, sentences(starts, pot, advice.reason));
}

/** Under low, the mean before a crew is that given one. */
const valueNameShortOfCrew = (seat) => (seat.wantsLess ? "Mean given a crew" : seat.goal.valueName);

function adviceOn(seat, turn) {
  const waiting = waitsFor(seat.rules, turn);
  if (waiting === "move") return adviceOnCargo(seat, turn);
  if (waiting === "end") return endOfTurn(seat, turn);
  if (turn.cargo) return { tone: "quiet", verdict: "", reason: "" };
  if (turn.left < HOUSE.rolls) return adviceShortOfCrew(seat, turn);
  const value = shown(seat.valueShortOfCrew(turn), seat);
  return {
    tone: "quiet",
    verdict: "",
    reason: `${valueNameShortOfCrew(seat)} before the first roll: ${value}.`,
  };
}

function adviceShortOfCrew(seat, turn) {
  const { crew } = shortOfCrew(seat.rules, turn);
  return {
    tone: "reroll",
    verdict: verdictShortOfCrew(turn),
    reason: `${capitalised(rollsLeft(turn.left))}. Chance of a crew: ${crew}.`,
    rows: [{ name: "Re-roll", value: shown(seat.valueShortOfCrew(turn), seat), cost: null }],
    valueName: valueNameShortOfCrew(seat),
  };
}

function adviceOnCargo(seat, turn) {
  const moves = seat.moves(turn);
  const equals = moves.filter((move) => !move.cost).length;
  const row = (move) => ({
    name: moveName(move),
    value: shown(move.value, seat),
    cost: move.cost ? shown(move.cost, seat) : null,
  });
  const reason = sentences(
    `Cargo ${turn.cargo} scores ${scoreAt(seat.rules, turn)}; ${rollsLeft(turn.left)}.`,
    turn.locked.length && `Locked: ${turn.locked}.`,
    equals > 1 && (equals < moves.length ? "Another move is as good." : "Any move is as good."),
  );
  const [best, valueName] = [moves[0], seat.goal.valueName];
  return {
    tone: best.keep ? "reroll" : "stop",
    verdict: verdictOn(best),
    reason,
    rows: moves.map(row),
    valueName,
  };
}

/** With nothing left to choose, there is a score and no list of moves. */
function endOfTurn(seat, turn) {
  const score = scoreAt(seat.rules, turn);
  const value = shown(seat.read(rankOf(seat.rules, score)), seat);
  const reason = seat.goal.solo ? "" : `${seat.goal.valueName}: ${value}.`;
  if (score === BUST) return { tone: "bust", verdict: "Bust.", reason };
  return { tone: "stop", verdict: `Score ${score}.`, reason };
}

function showMoves(rows, valueName) {
  const row = ({ name, value, cost }) =>
    element(
      "tr",
      { class: cost ? "" : "best" },
      heading("row", name),
      element("td", {}, value),
      element("td", {}, cost ?? element("span", { class: "badge" }, "best")),
    );
  byId("moves").hidden = !rows.length;
  setText("value-name", valueName ?? "Value");
  byId("moves").tBodies[0].replaceChildren(...rows.map(row));
}
