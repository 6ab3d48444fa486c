// The dock: what to tap next, and the keys.

/** `act` is called with an action, and `throwDie` with a face. */
function buildDock(act, throwDie) {
  for (const face of FACES) {
    const attributes = { value: face, "aria-label": `Add a ${face}` };
    byId("faces").append(button(attributes, () => throwDie(face), die(face)));
  }
  for (const left of range(0, HOUSE.rolls - 1).reverse()) {
    byId("lefts").append(button({ value: left }, () => act(["rolls left", left]), rollsLeft(left)));
  }
  for (const _ of range(1, HOUSE.dice)) {
    const press = ({ currentTarget: { value } }) => value && act(JSON.parse(value));
    byId("tray").append(button({}, press));
  }
  byId("faces").style.setProperty("--columns", evenColumns(HOUSE.faces, 7));
  byId("tray").style.setProperty("--columns", evenColumns(HOUSE.dice, 7));
}

/** The id of the set of keys that answers what the evening waits for. */
function keysFor(evening, wantsScore) {
  const phase = phaseOf(evening);
  if (phase !== "turn") return phase === "new match" ? null : "players";
  if (wantsScore) return "scores";
  return waitsFor(rulesOf(evening.choices), evening.turn) === "rolls left" ? "lefts" : "faces";
}

function showDock(evening, wantsScore, act) {
  const keys = keysFor(evening, wantsScore);
  const seat = ["faces", "lefts"].includes(keys) ? seatOf(evening) : null;
  for (const id of ["faces", "lefts", "scores", "players"]) byId(id).hidden = id !== keys;
  byId("tray").hidden = !seat;
  if (seat) showTray(trayDice(seat, evening.turn));
  setText("prompt", promptOf(evening, keys, seat));
  showAnswerKeys(evening, act);
  showCommands(evening, wantsScore);
  const isAdvised = seat ? !plannedKeep(seat, evening.turn) : !keys;
  byId("next").classList.toggle("advised", isAdvised);
}

function promptOf(evening, keys, seat) {
  const { choices, turn } = evening;
  if (!keys) return "The match is over.";
  if (phaseOf(evening) === "starter") return `Who starts, ${nameOf(choices, evening.admiral)}?`;
  const took = goalOf(choices).lastAtStake ? "lost" : "won";
  if (keys === "players") return `Who ${took} the roll-off?`;
  const request = keys === "scores" ? "what was the score?" : requestOf(seat, turn);
  return `${nameOf(choices, moverOf(evening))}, ${request}`;
}

function requestOf(seat, turn) {
  const waiting = waitsFor(seat.rules, turn);
  const roll = `roll ${HOUSE.rolls - turn.left + 1} of ${HOUSE.rolls}`;
  const [keep, missing] = [plannedKeep(seat, turn), countedDice(inHand(turn) - turn.fallen.length)];
  if (waiting === "rolls left") return "how many rolls are left?";
  if (waiting === "end") return "the turn is over: tap Next.";
  if (waiting === "dice") return `${turn.left === null ? "the cargo" : roll}: tap in ${missing}.`;
  if (keep) return `${roll}: tap in ${countedDice(CARGO_SIZE - keep.length)}, or Stop.`;
  return "tap Stop, or the dice to re-roll.";
}

/** The keys for a score alone, and for the player whom a roll-off or the Admiral picks. */
function showAnswerKeys(evening, act) {
  const { scores } = rulesOf(evening.choices);
  const players = candidatesOf(evening).map((player) => [player, nameOf(evening.choices, player)]);
  const key = (action, label) => button({ value: action[1] }, () => act(action), label);
  rebuild("score-keys", scores, () => scores.map((score) => key(["score", score], score)));
  rebuild("players", players, () => players.map(([player, name]) => key(["player", player], name)));
}

/** The action of the large key, and its label. */
function mainCommand(evening) {
  const [rules, { turn }] = [rulesOf(evening.choices), evening];
  if (phaseOf(evening) === "new match") return [["new match"], "New match"];
  return [["stop"], waitsFor(rules, turn) === "move" ? `Stop on ${scoreAt(rules, turn)}` : "Next"];
}

function showCommands(evening, wantsScore) {
  const [action, label] = mainCommand(evening);
  setText("next", label);
  setUsable(byId("next"), afterAction(evening, action));
  for (const name of ["clear", "cargo"]) setUsable(byId(name), afterAction(evening, [name]));
  setUsable(byId("score"), phaseOf(evening) === "turn");
  byId("score").setAttribute("aria-pressed", wantsScore);
}
