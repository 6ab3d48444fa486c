// The strategy card: for the seat to move, and then for every seat.

const LEFTS = range(1, HOUSE.rolls - 1).reverse();
const SEATS_ACROSS = 5;

const panel = (parts) => element("div", { class: "panel" }, ...[parts].flat());
const panels = (kind, contents) =>
  element("div", { class: `panels ${kind}` }, ...contents.map(panel));

function cardParts(evening) {
  const { choices, round } = evening;
  const scores = round.turns.length < choices.players ? scoresOf(round) : [];
  const seatAfter = (earlier) => new Seat(choices, potOf(evening), earlier);
  const seat = seatAfter(scores);
  if (!Object.values(seat.rules.cargoes).some(({ rerolls }) => rerolls.length)) {
    const why = "Set the crew aside as it comes. The cargo that comes with it is your score.";
    return [element("h2", {}, "Nothing to decide"), note(why)];
  }
  const aim = note(aimInWords(choices, potOf(evening)));
  return [aim, ...yourTurn(seat, scores), ...(seat.goal.solo ? [] : everySeat(seat, seatAfter))];
}

function yourTurn(seat, scores) {
  const earlier = scores.length ? `, after ${scores.join(", ")}` : "";
  const title = seat.goal.solo ? "With a crew" : `Seat ${scores.length + 1}${earlier}`;
  const rule = (left) => element("p", { class: "rule" }, stopRule(seat, left).words);
  const chart = (left) => [element("h3", {}, rollsLeft(left)), rule(left), chartOf(seat, left)];
  const charts = panels("turn", LEFTS.map(chart));
  const key = sentences(
    charts.querySelector(".pairs") && "Find your two cargo dice.",
    charts.querySelector(".pairs .some") && "A number is the die to re-roll.",
    charts.querySelector(".equal") && "“=”: stopping and the best re-roll are equally good.",
    Object.keys(seat.rules.cargoes).some((name) => !name.includes("||")) &&
      "No die is locked here.",
  );
  return [element("h2", {}, title), charts, note(key)];
}

function everySeat(seat, seatAfter) {
  const later = range(2, seat.aim.players);
  const across = evenColumns(later.length, SEATS_ACROSS);
  const groups = range(0, (later.length - 1) / across).map((n) =>
    later.slice(n * across, (n + 1) * across),
  );
  const tables = LEFTS.flatMap((left) =>
    groups.map((seats) => seatTable(seat, seatAfter, left, seats)),
  );
  const has = (word) => tables.some((table) => table.textContent.includes(word));
  const key = sentences(
    `Stop on the total shown ${OR_BETTER}.`,
    has(",") && "Stop with the dice in small type too.",
    has("any") && "“any”: always stop.",
    ...Object.keys(EQUAL_WORDS).map((word) => has(word) && `“${word}”: ${EQUAL_WORDS[word].toLowerCase()}`),
    has("die") && `“die 4”: stop when every die is 4 ${OR_BETTER}.`,
    has("varies") && "“varies”: no such rule fits; enter the scores to see each cargo.",
    later.length > 1 &&
      (seat.goal.places > 1
        ? "The other earlier players are taken to be bust. If not, enter the scores instead."
        : "If players are level on that score, enter the scores instead."),
  );
  return [element("h2", {}, "Every seat: when to stop"), panels("seats", tables), note(key)];
}

/** Seat 1 holds the score at stake, and nobody else who has played is a rival for the place. */
function seatTable(yours, seatAfter, left, seats) {
  const { rules, goal } = yours;
  const noRival = rules.scores.at(goal.lastAtStake ? -1 : 0);
  const cell = (scores, colspan = 1) => ruleCell(seatAfter(scores), yours, left, colspan);
  const row = (score) =>
    tableRow(
      heading("row", score),
      ...seats.map((n) => cell([score, ...Array(n - 2).fill(noRival)])),
    );
  return element(
    "table",
    { class: "seat-rules", style: `--columns: ${seats.length + 1}` },
    element("caption", {}, rollsLeft(left)),
    ...(seats[0] === 2 ? [tableRow(heading("row", "Seat 1"), cell([], seats.length))] : []),
    tableRow(
      heading("col", `${goal.lastAtStake ? "Worst" : "Best"} so far`),
      ...seats.map((n) => heading("col", `Seat ${n}`)),
    ),
    ...rules.scores.map(row),
  );
}

function ruleCell(seat, yours, left, colspan) {
  const { short, also } = stopRule(seat, left);
  const more = also.length ? [" ", element("small", {}, also.join(" "))] : [];
  const tones = { any: "stop", never: "reroll", varies: "varies" };
  const tone = short in EQUAL_WORDS ? "equal" : (tones[short] ?? "");
  const isYours = same(seat.situation, yours.situation);
  return element("td", { class: `${tone} ${isYours ? "yours" : ""}`, colspan }, short, ...more);
}
