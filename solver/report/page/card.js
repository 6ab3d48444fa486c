// The second view: the strategy card, for the seat to move and then for every seat.

const LEFTS = range(1, HOUSE.rolls - 1).reverse();
const MOST_EXCEPTIONS = 3;
const OR_BETTER = HOUSE.low ? "or less" : "or more";

const note = (text) => element("p", { class: "small" }, text);
const panels = (kind, parts) => element("div", { class: `panels ${kind}` }, ...parts);

function cardParts(choices) {
  if (!LEFTS.length || choices.reroll === "none") {
    const why = "Set the crew aside as it comes. The cargo that comes with it is your score.";
    return [element("div", { class: "panel" }, element("h3", {}, "Nothing to decide"), note(why))];
  }
  return [...yourTurn(choices), ...(choices.goal === "score" ? [] : everySeat(choices))];
}

function yourTurn(choices) {
  const { goal, scores, reroll } = choices;
  const seat = new Seat(choices);
  const after = scores.length ? `, after ${scores.join(", ")}` : "";
  const title = goal === "score" ? "With a crew" : `Seat ${scores.length + 1}${after}`;
  const chart =
    reroll === "both" || CARGO_SIZE === 1 ? byTotal : CARGO_SIZE === 2 ? byPair : byKeep;
  const panel = (left) =>
    element(
      "div",
      { class: "panel" },
      element("h3", {}, rollsLeft(left)),
      element("p", { class: "rule" }, ruleInWords(ruleOf(seat, left))),
      chart(seat, left),
    );
  const key =
    chart === byPair ? [note("Find your two cargo dice. A number is the die to re-roll.")] : [];
  return [element("h2", {}, title), panels("turn", LEFTS.map(panel)), ...key];
}

/** The solver's stop rule. Where none fits, a total and a few more cargoes often say it all. */
function ruleOf(seat, left) {
  const rule = { ...seat.stopRule(left), also: [] };
  if (rule.short !== "varies") return rule;
  const merit = (cargo) => (HOUSE.low ? -total(cargo) : total(cargo));
  const stops = cargoesOf(seat).filter((cargo) => !bestThrow(seat, cargo, left).length);
  const others = cargoesOf(seat).filter((cargo) => bestThrow(seat, cargo, left).length);
  const bestThrown = Math.max(...others.map(merit));
  const also = stops.filter((cargo) => merit(cargo) <= bestThrown);
  if (also.length > MOST_EXCEPTIONS || also.length === stops.length) return rule;
  const stopAt = Math.abs(bestThrown + 1);
  return { short: String(stopAt), long: `a total of ${stopAt} ${OR_BETTER}`, also };
}

function ruleInWords({ short, long, also }) {
  const special = { never: "Always re-roll.", varies: "It depends on the dice." };
  const more = also.length ? `, or with ${also.join(" or ")}` : "";
  return special[short] ?? `Stop ${short.startsWith("die") ? "with" : "on"} ${long}${more}.`;
}

const cargoesOf = (seat) => Object.keys(seat.keeps).map((key) => key.split(",").map(Number));
const bestThrow = (seat, cargo, left) => seat.cargoMoves(cargo, left)[0].thrown;
const toneOf = (thrown) =>
  !thrown.length ? "stop" : thrown.length < CARGO_SIZE ? "some" : "reroll";

/** Where all the dice go or stay together, only their total matters. */
function byTotal(seat, left) {
  const cargoes = new Map(cargoesOf(seat).map((cargo) => [total(cargo), cargo]));
  const item = ([sum, cargo]) => {
    const tone = toneOf(bestThrow(seat, cargo, left));
    return element(
      "li",
      { class: tone },
      element("b", {}, sum),
      tone === "stop" ? " stop" : " roll",
    );
  };
  return element("ul", { class: "totals" }, ...[...cargoes].sort(([a], [b]) => a - b).map(item));
}

function byPair(seat, left) {
  const faces = range(1, HOUSE.faces);
  const cell = (a, b) => {
    const thrown = bestThrow(seat, [Math.min(a, b), Math.max(a, b)], left);
    return element("td", { class: toneOf(thrown) }, ["stop", thrown[0], "both"][thrown.length]);
  };
  return element(
    "table",
    { class: "pairs", style: `--columns: ${HOUSE.faces + 1}` },
    tableRow(element("td", {}), ...faces.map((face) => heading("col", die(face)))),
    ...faces.map((a) => tableRow(heading("row", die(a)), ...faces.map((b) => cell(a, b)))),
  );
}

/** With three dice or more, the cargoes are listed under what to keep of them. */
function byKeep(seat, left) {
  const groups = new Map();
  for (const cargo of cargoesOf(seat)) {
    const thrown = bestThrow(seat, cargo, left);
    const keep = without(cargo, thrown);
    const name = !thrown.length ? "Stop" : keep.length ? `Keep ${keep}` : "Re-roll all";
    if (!groups.has(name)) groups.set(name, { thrown, cargoes: [] });
    groups.get(name).cargoes.push(cargo.join(HOUSE.faces > 9 ? "," : ""));
  }
  const row = ([name, { thrown, cargoes }]) =>
    tableRow(
      element("th", { scope: "row", class: toneOf(thrown) }, name),
      element("td", {}, cargoes.join(" ")),
    );
  const fewestFirst = ([, a], [, b]) => a.thrown.length - b.thrown.length;
  return element("table", { class: "keeps" }, ...[...groups].sort(fewestFirst).map(row));
}

function everySeat(choices) {
  const tables = LEFTS.map((left) => seatTable(choices, left));
  const has = (word) => tables.some((table) => table.textContent.includes(word));
  const notes = [
    `Stop on the total shown ${OR_BETTER}.`,
    has(",") && "Stop with the dice in small type too.",
    has("die") && `“die 4”: stop when every die is 4 ${OR_BETTER}.`,
    has("varies") && "“varies”: no such rule fits; enter the scores to see each cargo.",
    choices.players > 2 && "If players are level on that score, enter the scores instead.",
  ];
  return [
    element("h2", {}, "Every seat: when to stop"),
    panels(
      "seats",
      tables.map((table) => element("div", { class: "panel" }, table)),
    ),
    note(notes.filter(Boolean).join(" ")),
  ];
}

/** Seat 1 holds the score at stake, and nobody else who has played is a rival for the place. */
function seatTable(choices, left) {
  const marks = gameOf(choices).scores;
  const isWin = choices.goal === "win";
  const noRival = marks[isWin ? 0 : marks.length - 1];
  const later = range(2, choices.players);
  const cell = (scores, attributes = {}) => {
    const seat = { ...choices, scores };
    const isYours = scores.length === choices.scores.length && rowOf(seat) === rowOf(choices);
    const { short, also } = ruleOf(new Seat(seat), left);
    const more = also.length ? [" ", element("small", {}, also.join(" "))] : [];
    const tone = { any: "stop", never: "reroll", varies: "varies" }[short] ?? "";
    return element(
      "td",
      { class: `${tone} ${isYours ? "yours" : ""}`, ...attributes },
      short,
      ...more,
    );
  };
  const row = (mark) =>
    tableRow(
      heading("row", mark),
      ...later.map((n) => cell([mark, ...Array(n - 2).fill(noRival)])),
    );
  return element(
    "table",
    { class: "seat-rules" },
    element("caption", {}, rollsLeft(left)),
    tableRow(heading("row", "Seat 1"), cell([], { colspan: later.length })),
    tableRow(
      heading("col", `${isWin ? "Best" : "Worst"} so far`),
      ...later.map((n) => heading("col", `Seat ${n}`)),
    ),
    ...marks.map(row),
  );
}
