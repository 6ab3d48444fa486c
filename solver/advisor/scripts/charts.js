// A seat's best move with every cargo, as a rule in words and as a chart. Both are read from the
// same moves, so they agree. No die is locked.

const MOST_EXCEPTIONS = 3;
const OR_BETTER = HOUSE.low ? "or less" : "or more";
const SIGN = HOUSE.low ? -1 : 1;

/** Each cargo with its best move, and its tone: "stop", "reroll", "some" dice, or "equal". */
function bestMoves(seat, left) {
  const names = Object.keys(seat.rules.cargoes).filter((name) => name.endsWith(`||${left}`));
  return names.map((name) => {
    const cargo = name.split("|")[0].split(",").map(Number); // or only its total
    const [best, next] = seat.moves({ cargo, locked: [], left });
    const tone = best.keep ? (best.keep.length ? "some" : "reroll") : next.cost ? "stop" : "equal";
    const isHopeless = tone === "equal" && best.value === seat.read(rankOf(seat.rules, BUST));
    return { cargo, best, tone, isHopeless };
  });
}

/** The worst measure at which to stop, such that no `poor` cargo reaches it. */
function threshold(entries, poor, measure) {
  const merit = ({ cargo }) => SIGN * measure(cargo);
  const least = Math.max(...poor.map(merit)) + 1;
  const also = entries.filter((entry) => entry.tone === "stop" && merit(entry) < least);
  const isReached = entries.some((entry) => merit(entry) >= least);
  return { stopAt: isReached ? SIGN * least : null, also: also.map(({ cargo }) => cargo) };
}

/** Why all moves are equal with every cargo, if they are: as a cell of the card, and in words. */
function whyEqual(seat, entries) {
  if (entries.some(({ tone }) => tone !== "equal")) return null;
  const isCertain = ({ best }) => seat.goal.isChance && best.value === BigInt(seat.rules.one);
  if (entries.every(isCertain)) return seat.goal.lastAtStake ? "safe" : "wins";
  return entries.every(({ isHopeless }) => isHopeless) ? "none" : "=";
}

const EQUAL_WORDS = {
  wins: "Any cargo wins.",
  safe: "Any cargo is safe.",
  none: "Nothing helps.",
  "=": "All moves are equal.",
};

/** The shortest rule that gives a best move with every cargo: `short`, and in `words`. */
function stopRule(seat, left) {
  const entries = bestMoves(seat, left);
  const rule = (short, words, also = []) => ({ short, words, also });
  const equal = whyEqual(seat, entries);
  if (equal) return rule(equal, EQUAL_WORDS[equal]);
  // Where no re-roll pays, the rule parts the cargoes that help from those that do not.
  const rerollPays = entries.some(({ best }) => best.keep);
  const poor = entries.filter((entry) => (rerollPays ? entry.best.keep : entry.isHopeless));
  if (!poor.length) return rule("any", "Always stop.");
  const { stopAt, also } = threshold(entries, poor, total);
  const byDie = threshold(entries, poor, (cargo) => (HOUSE.low ? cargo.at(-1) : cargo[0]));
  const end = rerollPays ? "." : ". Nothing else helps.";
  const onTotal = `Stop on a total of ${stopAt} ${OR_BETTER}`;
  const onDie = `Stop with every die ${byDie.stopAt} ${OR_BETTER}`;
  if (!also.length && !stopAt) return rule("never", "Always re-roll.");
  if (!also.length) return rule(String(stopAt), onTotal + end);
  if (!byDie.also.length) return rule(`die ${byDie.stopAt}`, onDie + end);
  if (!stopAt || also.length > MOST_EXCEPTIONS) return rule("varies", "It depends on the dice.");
  return rule(String(stopAt), `${onTotal}, or with ${also.join(" or ")}${end}`, also);
}

const TONE_WORDS = { stop: "stop", equal: "=", reroll: "roll" };

function chartOf(seat, left) {
  const entries = bestMoves(seat, left);
  if (seat.rules.byTotal || CARGO_SIZE === 1) return byTotal(entries);
  return CARGO_SIZE === 2 ? byPair(entries) : byKeep(entries);
}

function byTotal(entries) {
  const item = ({ cargo, tone }) =>
    element("li", { class: tone }, element("b", {}, total(cargo)), ` ${TONE_WORDS[tone]}`);
  return element("ul", { class: "totals" }, ...entries.map(item));
}

function byPair(entries) {
  const cell = (dice) => {
    const { best, tone } = entries.find(({ cargo }) => same(cargo, ascending(dice)));
    const words = { ...TONE_WORDS, reroll: "both", some: best.thrown[0] };
    return element("td", { class: tone }, words[tone]);
  };
  return element(
    "table",
    { class: "pairs", style: `--columns: ${HOUSE.faces + 1}` },
    tableRow(element("td", {}), ...FACES.map((face) => heading("col", spokenDie(face)))),
    ...FACES.map((a) => tableRow(heading("row", spokenDie(a)), ...FACES.map((b) => cell([a, b])))),
  );
}

const spokenDie = (face) =>
  element("div", {}, die(face), element("span", { class: "spoken" }, face));

/** With three dice or more, the cargoes are listed under what to keep of them. */
function byKeep(entries) {
  const groups = new Map();
  const names = { stop: "Stop", equal: "=", reroll: "Re-roll all" };
  const fewestThrownFirst = (a, b) => a.best.thrown.length - b.best.thrown.length;
  for (const { cargo, best, tone } of entries.sort(fewestThrownFirst)) {
    const name = names[tone] ?? `Keep ${best.keep}`;
    if (!groups.has(name)) groups.set(name, { tone, cargoes: [] });
    groups.get(name).cargoes.push(diceText(cargo));
  }
  const row = ([name, { tone, cargoes }]) =>
    tableRow(
      element("th", { scope: "row", class: tone }, name),
      element("td", {}, cargoes.join(" ")),
    );
  return element("table", { class: "keeps" }, ...[...groups].map(row));
}
