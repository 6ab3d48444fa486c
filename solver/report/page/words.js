// Numbers, moves and choices in the words of the command line.

const EVERY_DIE =
  { 1: "the cargo die", 2: "both dice" }[CARGO_SIZE] ?? `all ${CARGO_SIZE} cargo dice`;
const ALL = CARGO_SIZE === 2 ? "both" : "all";

const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
const rollsLeft = (count) => (count ? `${counted(count, "roll")} left` : "no roll left");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function decimal(steps, places) {
  const digits = String(steps).padStart(places + 1, "0");
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** A value or a loss. Something never shows as nothing, nor a near certainty as a certainty. */
function shown(code, book) {
  const [one, whole] = [BigInt(book.one), 10n ** BigInt(DATA.places)];
  const step = one / whole;
  const steps = (code + step / 2n) / step;
  if (book.isChance) {
    const percent = (count) => `${decimal(count, DATA.places - 2)}%`;
    if (code % one === 0n) return code ? "100%" : "0%";
    if (steps === whole) return `>${percent(whole - 1n)}`;
    return steps ? percent(steps) : `<${percent(1n)}`;
  }
  if (code % step === 0n) return decimal(steps, DATA.places).replace(/\.?0+$/, "");
  return steps ? decimal(steps, DATA.places) : `<${decimal(1n, DATA.places)}`;
}

function moveName(loose, thrown) {
  if (!thrown.length) return "Stop";
  if (loose.length === 1) return "Re-roll";
  if (thrown.length === loose.length) return loose.length === 2 ? "Re-roll both" : "Re-roll all";
  if (thrown.length > 1) return `Re-roll ${thrown}`;
  return `Re-roll ${without(loose, thrown).includes(thrown[0]) ? "one" : "the"} ${thrown}`;
}

function verdictOn({ held, loose, hasCrew }, { thrown }) {
  if (hasCrew) {
    return thrown.length === loose.length ? `Re-roll ${EVERY_DIE}.` : `${moveName(loose, thrown)}.`;
  }
  if (!thrown.length) return "Bust.";
  return `Re-roll ${held.length ? "" : "all "}${counted(loose.length, "die", "dice")}.`;
}

const GOAL_NAMES = {
  score: HOUSE.low ? "Lowest average" : "Best average",
  win: "Win the round",
  "avoid-last": "Not be last",
};

function rerollInWords(reroll) {
  if (reroll === "none") return "no re-rolls";
  if (CARGO_SIZE === 1) return "re-roll the die";
  return `re-roll ${reroll === "both" ? ALL : reroll}`;
}

const bonusInWords = (bonus) => (bonus === "1" ? "Dropping Anchor" : `bonus ${bonus}`);

function choicesInWords({ goal, players, reroll, bonus }) {
  const parts = [
    GOAL_NAMES[goal],
    goal !== "score" && `${players} players`,
    HOUSE.rolls > 1 && rerollInWords(reroll),
    bonus !== "0" && bonusInWords(bonus),
    HOUSE.words,
  ];
  return parts.filter(Boolean).join(" · ");
}
