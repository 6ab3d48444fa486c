// The dice on the table. Each has its face, the part that it plays, a label, and what a tap does.

const CREW_NAMES = HOUSE.sequence.length === 3 ? ["Ship", "Captain", "Crew"] : [];

function trayDice(seat, turn) {
  const fallen = turn.fallen.map((face, n) => ({ face, part: "loose", action: ["take back", n] }));
  return [...heldDice(turn), ...(turn.cargo ? cargoDice(seat, turn) : looseDice(turn)), ...fallen];
}

function heldDice({ held }) {
  const places = placesOf(HOUSE.sequence, held, []);
  return held.map((face, n) => ({ face, part: "held", label: CREW_NAMES[places[n]] ?? "Aside" }));
}

/** Short of a crew, the rest of the last throw lies there until the next one starts. */
function looseDice({ loose, fallen, left }) {
  const look = left ? { part: "thrown", label: "Re-roll" } : { part: "loose" };
  return fallen.length ? [] : loose.map((face) => ({ face, ...look }));
}

function cargoDice(seat, turn) {
  const { cargo, picked } = turn;
  const hasMove = waitsFor(seat.rules, turn) === "move";
  const locked = placesOf(cargo, turn.locked, without([...cargo.keys()], picked));
  const free = [...picked, ...without([...cargo.keys()], locked)];
  const thrown = placesOf(cargo, without(cargo, plannedKeep(seat, turn) ?? cargo), free);
  return cargo.map((face, place) => {
    if (locked.includes(place)) return { face, part: "kept", label: "Locked" };
    const action = hasMove && ["pick", place];
    if (thrown.includes(place)) return { face, part: "thrown", label: "Re-roll", action };
    return { face, part: "kept", label: hasMove || inHand(turn) ? "Keep" : "Cargo", action };
  });
}

/** Where some faces lie among dice. Among equal dice, those at the `preferred` places are taken. */
function placesOf(dice, faces, preferred) {
  const free = [...new Set([...preferred, ...dice.keys()])];
  return faces.map((face) => {
    const found = free.findIndex((place) => dice[place] === face);
    return free.splice(found, 1)[0];
  });
}

function showTray(dice) {
  const effects = { "take back": "take it back", pick: "choose what to re-roll" };
  [...byId("tray").children].forEach((place, n) => {
    const { face, part = "empty", label = "", action } = dice[n] ?? {};
    const name = face ? `${label} ${face}${action ? `: ${effects[action[0]]}` : ""}` : "No die yet";
    Object.assign(place, { className: part, value: action ? JSON.stringify(action) : "" });
    place.tabIndex = action ? 0 : -1;
    place.setAttribute("aria-label", name.trim());
    setUsable(place, action);
    place.replaceChildren(
      face ? die(face) : element("span", { class: "die" }),
      element("small", {}, label),
    );
  });
}
