// Numbers, moves and choices in the words of the command line.

const EVERY_DIE =
  { 1: "the cargo die", 2: "both dice" }[CARGO_SIZE] ?? `all ${CARGO_SIZE} cargo dice`;

const counted = (count, one, many = `${one}s`) => `${count} ${/^-?1$/.test(count) ? one : many}`;
const countedDice = (count) => counted(count, "die", "dice");
const rollsLeft = (count) => (count ? `${counted(count, "roll")} left` : "no roll left");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const joined = (words) => new Intl.ListFormat("en-GB").format(words);
const sentences = (...parts) => parts.filter(Boolean).join(" ");
const diceText = (dice) => dice.join(HOUSE.betweenDice);

// Numbers

const STEPS_IN_ONE = 10n ** BigInt(HOUSE.decimals);

function decimal(steps, places = HOUSE.decimals) {
  const digits = String(steps).padStart(places + 1, "0");
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

const trimmed = (text) => text.replace(/\.?0+$/, "");

/** A value or a cost. Something never shows as nothing, nor a near certainty as a certainty. */
function shown(code, seat) {
  if (code < 0n) return `-${shown(-code, seat)}`.replace("-<", ">-");
  const step = BigInt(seat.rules.one) / STEPS_IN_ONE;
  const [steps, isExact] = [(code + step / 2n) / step, code % step === 0n];
  if (seat.goal.isChance) return shownChance(steps, isExact);
  if (isExact) return trimmed(decimal(steps));
  return steps ? decimal(steps) : `<${decimal(1n)}`;
}

function shownChance(steps, isExact) {
  const percent = (count) => `${decimal(count, HOUSE.decimals - 2)}%`;
  if (steps === STEPS_IN_ONE) return isExact ? "100%" : `>${percent(steps - 1n)}`;
  if (steps === 0n) return isExact ? "0%" : `<${percent(1n)}`;
  return percent(steps);
}

/** A sum of scores, which is kept as a whole number over the house's unit. */
function shownTotal(amount) {
  const divisor = (a, b) => (b ? divisor(b, a % b) : a);
  const [unit, steps] = [BigInt(HOUSE.unit), amount * STEPS_IN_ONE];
  if (steps % unit === 0n) return trimmed(decimal(steps / unit));
  return `${amount / divisor(amount, unit)}/${unit / divisor(amount, unit)}`;
}

// Moves

function moveName({ keep, thrown }) {
  if (!keep) return "Stop";
  if (CARGO_SIZE === 1) return "Re-roll";
  if (!keep.length) return CARGO_SIZE === 2 ? "Re-roll both" : "Re-roll all";
  if (thrown.length > 1) return `Re-roll ${thrown}`;
  return `Re-roll ${keep.includes(thrown[0]) ? "one" : "the"} ${thrown}`;
}

const verdictOn = (move) =>
  move.keep?.length === 0 ? `Re-roll ${EVERY_DIE}.` : `${moveName(move)}.`;

function verdictShortOfCrew(position) {
  const loose = countedDice(inHand(position));
  return position.held.length
    ? `Re-roll ${loose} and hold ${position.held}.`
    : `Re-roll all ${loose}.`;
}

// Choices

const VARIANTS = HOUSE.variants;

/** For each goal: its game's name, what it is about, and a player's standing in words. */
const GAMES = {
  score: {
    name: HOUSE.low ? "Lowest average" : "Best average",
    about: HOUSE.low ? "the lowest score" : "running totals",
    standing: (amount) => (HOUSE.low ? "" : `total ${shownTotal(amount)}`),
  },
  win: {
    name: VARIANTS["simple-tally"],
    about: "win the round",
    standing: (rounds) => `${rounds} won`,
  },
  "avoid-last": {
    name: VARIANTS["loser-drinks"],
    about: "do not come last",
    standing: (drinks) => counted(drinks, "drink"),
  },
  pot: {
    name: VARIANTS["long-voyage"],
    about: "the pot; ties ante again",
    standing: (antes) => counted(antes, "ante"),
  },
  points: {
    name: VARIANTS["points-make-prizes"],
    about: `${HOUSE.goals.points.prizes.join(", ")} by place`,
    standing: (points) => counted(points, "point"),
  },
};

function lengthInWords({ firstTo, rounds }) {
  return [firstTo && `first to ${firstTo}`, rounds && counted(rounds, "round")].filter(Boolean);
}

function choicesInWords(choices) {
  const table = [GAMES[choices.goal].name, counted(choices.players, "player")];
  const starter = starterOf(choices);
  const start = starter.name === "rotate" ? [] : [starter.words];
  const parts = [...table, ...lengthInWords(matchOf(choices)), ...start, rulesOf(choices).words];
  return parts.join(" · ");
}

/** What the advice plays for, and where that is less than the game, that it is. */
function aimInWords(choices, pot) {
  const aim = aimOf(choices, pot);
  const playsFor = aim.pot ? `for a pot of ${counted(aim.pot, "ante")}` : goalOf(aim).aim;
  const game = `${GAMES[choices.goal].name} with ${choices.players} players`;
  const isMatch = lengthInWords(matchOf(choices)).length > 0;
  return sentences(
    `Advice plays ${playsFor}${isMatch ? ", not for the whole match" : ""}.`,
    aim.goal !== choices.goal && `This page has no advice for ${game} under these rules.`,
    aim.goal === choices.goal && aim.pot < pot && "This page has no advice for a larger pot.",
  );
}
