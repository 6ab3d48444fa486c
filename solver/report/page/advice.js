// The first view: the keypad, the dice on the table, the verdict and the moves.

const CREW_NAMES = HOUSE.sequence.length === 3 ? ["Ship", "Captain", "Crew"] : [];

/** `change` is called with a function from the present position to the next. */
function buildKeypad(change) {
  const leftColumns = evenColumns(HOUSE.rolls, 4);
  for (const face of range(1, HOUSE.faces)) {
    const press = () => change((position) => withDie(position, face));
    byId("faces").append(button({ value: face, "aria-label": `Add a ${face}` }, press, die(face)));
  }
  for (const left of range(0, HOUSE.rolls - 1).reverse()) {
    const press = () => change((position) => withLeft(position, left));
    const words = leftColumns > 3 ? " left" : left === 1 ? " roll left" : " rolls left";
    byId("lefts").append(button({ value: left }, press, element("b", {}, left), words));
  }
  for (const _ of range(1, HOUSE.dice)) {
    const takeBack = ({ currentTarget: { value } }) =>
      value && change((position) => withoutDice(position, [Number(value)]));
    byId("tray").append(button({}, takeBack));
  }
  byId("faces").style.setProperty("--columns", evenColumns(HOUSE.faces, 7));
  byId("lefts").style.setProperty("--columns", leftColumns);
  byId("tray").style.setProperty("--columns", evenColumns(HOUSE.dice, 7));
}

const evenColumns = (count, most) => Math.ceil(count / Math.ceil(count / most));

function showAdvice(seat, position) {
  const moves = isComplete(position) ? seat.moves(position.dice, position.left) : [];
  showTray(position, moves[0]);
  showBanner(moves.length ? answer(seat, position, moves) : request(seat, position));
  showMoves(seat, position, moves);
  byId("next-roll").hidden = !moves[0]?.thrown.length;
  for (const key of byId("lefts").children) {
    key.setAttribute("aria-pressed", Number(key.value) === position.left);
  }
  byId("lefts").classList.toggle("wanted", hasAllDice(position) && position.left === null);
}

function showBanner({ tone, verdict, reason }) {
  byId("banner").className = tone;
  setText("verdict", verdict);
  setText("reason", reason);
}

/** Under low, the mean before a crew is that given one. */
function valueName(seat, hasCrew) {
  return seat.wantsLess && !hasCrew ? "Mean given a crew" : seat.book.valueName;
}

function request(seat, position) {
  const missing = HOUSE.dice - position.dice.length;
  const ask = (verdict, reason) => ({ tone: "asking", verdict, reason });
  if (!missing) return ask("How many rolls are left?", "Count those after this throw.");
  if (position.dice.length) {
    return ask(
      `Tap ${counted(missing, "more die", "more dice")}.`,
      "Tap a wrong one to take it back.",
    );
  }
  const value = shown(seat.crewless([], HOUSE.rolls), seat.book);
  const worth = `${valueName(seat, false)} before you roll: ${value}.`;
  return ask(`Tap in your ${HOUSE.dice} dice.`, `Then tap the rolls left. ${worth}`);
}

function answer(seat, { dice, left }, moves) {
  const table = setAside(dice);
  const { held, loose, hasCrew } = table;
  const [best, next] = moves;
  const reasons = [
    hasCrew && `Cargo ${total(loose)}, ${rollsLeft(left)}.`,
    !hasCrew &&
      `${held.length ? `Hold ${held.join(", ")}` : "Nothing to hold"}; ${rollsLeft(left)}.`,
    !hasCrew && left && `Chance of a crew: ${DATA.crewChances[`${held.length} ${left}`]}.`,
    next?.loss === 0n &&
      (moves.some((move) => move.loss) ? "Another move is as good." : "Any move is as good."),
  ];
  return {
    tone: best.thrown.length ? "reroll" : hasCrew ? "stop" : "bust",
    verdict: verdictOn(table, best),
    reason: reasons.filter(Boolean).join(" "),
  };
}

/** Dice lie as they were tapped until all are there. Then the crew comes first. */
function trayDice(position, best) {
  const marked = (faces, part, label) => faces.map((face) => ({ face, part, label }));
  if (!hasAllDice(position)) return marked(position.dice, "loose", "");
  const { held, loose, hasCrew } = setAside(position.dice);
  const thrown = best?.thrown ?? [];
  return [
    ...held.map((face, n) => ({ face, part: "held", label: CREW_NAMES[n] ?? "Aside" })),
    ...marked(
      without(loose, thrown),
      hasCrew ? "kept" : "loose",
      hasCrew ? (best ? "Keep" : "Cargo") : "",
    ),
    ...marked(thrown, "thrown", "Re-roll"),
  ];
}

function showTray(position, best) {
  const dice = trayDice(position, best);
  [...byId("tray").children].forEach((place, n) => {
    const { face, part, label } = dice[n] ?? { face: "", part: "empty", label: "" };
    Object.assign(place, { value: face, className: part, tabIndex: face ? 0 : -1 });
    place.setAttribute("aria-disabled", !face);
    place.setAttribute("aria-label", face ? `${label} ${face}: take it back`.trim() : "No die yet");
    place.replaceChildren(
      face ? die(face) : element("span", { class: "die" }),
      element("small", {}, label),
    );
  });
}

function showMoves(seat, { dice, left }, moves) {
  const { loose, hasCrew } = setAside(dice);
  const hasNoMean = seat.wantsLess && !hasCrew && !left;
  const row = ({ thrown, value, loss }) =>
    element(
      "tr",
      { class: loss ? "" : "best" },
      heading("row", hasCrew || !left ? moveName(loose, thrown) : "Re-roll"),
      element("td", {}, hasNoMean ? "none" : shown(value, seat.book)),
      element(
        "td",
        {},
        loss ? shown(loss, seat.book) : element("span", { class: "badge" }, "best"),
      ),
    );
  const columns = ["Move", valueName(seat, hasCrew), "Loses"].map((name) => heading("col", name));
  byId("moves").hidden = !moves.length;
  byId("moves").replaceChildren(
    element("thead", {}, tableRow(...columns)),
    element("tbody", {}, ...moves.map(row)),
  );
}
