// Doubles that stand for exact values: how they are averaged, compared, read and written.

const RELATIVE_NOISE = 1e-12;
const SHOWN_STEPS = 10_000; // four places for an amount, and two for a percentage
const FINEST_UNIT = 1_000_000;

/** The highest chance that is not a certainty. */
export const ALMOST_CERTAIN = 1 - Number.EPSILON;

/**
 * Whether `a` is more than `b`, beyond rounding. A certainty is more than any other chance.
 * @param {number} a
 * @param {number} b
 * @param {boolean} isChance
 */
export function exceeds(a, b, isChance) {
  if (isChance && a === 1) return b < 1;
  return a - b > RELATIVE_NOISE * Math.max(Math.abs(a), Math.abs(b));
}

/** @type {(a: number, b: number, isChance: boolean) => boolean} */
export const isLevel = (a, b, isChance) => !exceeds(a, b, isChance) && !exceeds(b, a, isChance);

/**
 * The mean of `values`. A mean of chances is 1 only if all that can come up are 1.
 * @param {readonly number[]} chances of the values, in the same order
 * @param {readonly number[]} values
 * @param {boolean} isChance whether the values are chances
 */
export function expectation(chances, values, isChance) {
  let mean = 0;
  for (let n = 0; n < chances.length; n++) mean += chances[n] * values[n];
  if (!isChance || mean < 1 - RELATIVE_NOISE) return mean;
  const isCertain = chances.every((chance, n) => chance === 0 || values[n] === 1);
  return isCertain ? 1 : Math.min(mean, ALMOST_CERTAIN);
}

/** Everybody's chance to win, where one is 1 just if all the others are 0.
 * @param {number[]} chances */
export function settledChances(chances) {
  const isDecided = chances.findIndex(Boolean) === chances.findLastIndex(Boolean);
  return chances.map((chance) =>
    isDecided ? Math.sign(chance) : Math.min(chance, ALMOST_CERTAIN),
  );
}

/** @param {number} value */
const isNearlyWhole = (value) =>
  Math.abs(value - Math.round(value)) <= 1e-14 * Math.max(Math.abs(value), 1e3);

/**
 * The least common denominator: 6 for [0.5, 1/3]. It is at most a million.
 * @param {readonly number[]} amounts
 */
export function commonUnit(amounts) {
  let unit = 1;
  for (const amount of amounts) {
    const step = unit;
    while (!isNearlyWhole(amount * unit) && unit + step <= FINEST_UNIT) unit += step;
  }
  return unit;
}

/** The least factor that makes some amounts whole: 2 for [0.5, 1], and 0.1 for [30, 20].
 * @param {readonly number[]} amounts not all 0 */
export function coarsestUnit(amounts) {
  const unit = commonUnit(amounts);
  /** @type {(a: number, b: number) => number} */
  const divisor = (a, b) => (b ? divisor(b, a % b) : a);
  return unit / amounts.map((amount) => Math.round(amount * unit)).reduce(divisor);
}

/**
 * A sum of scores that carries no rounding error along, so that equal totals are `===`.
 * @param {readonly number[]} amounts
 */
export function sumOfAmounts(amounts) {
  const unit = commonUnit(amounts);
  return amounts.reduce((sum, amount) => sum + Math.round(amount * unit), 0) / unit;
}

/**
 * Reads "7", "7.5", "22/3" or "bust". Any other text is NaN.
 * @param {string} text
 */
export function amountOf(text) {
  if (text === "bust") return 0;
  const parts = /^\s*(-?\d*\.?\d+)(?:\/([1-9]\d*))?\s*$/.exec(text);
  return parts ? Number(parts[1]) / Number(parts[2] ?? 1) : NaN;
}

/**
 * A total, a bonus or a prize, exactly: "0", "7.5" or "22/3".
 * @param {number} amount
 */
export function amountText(amount) {
  const unit = commonUnit([amount]);
  const units = Math.round(amount * unit);
  return 1000 % unit === 0 ? String(units / unit) : `${units}/${unit}`;
}

/** @param {number} score */
export const scoreText = (score) => (score === 0 ? "bust" : amountText(score));

/**
 * A value, a cost or luck: "7.9722", "7", "58.33%". Something never shows as nothing, nor a near
 * certainty as a certainty: "<0.01%", ">99.99%".
 * @param {number} value
 * @param {boolean} isChance
 * @returns {string}
 */
export function valueText(value, isChance) {
  if (value < 0) return `-${valueText(-value, isChance)}`.replace("-<", ">-");
  const steps = Math.round(value * SHOWN_STEPS + 1e-9); // an exact half rounds up
  if (isChance) {
    if (Number.isInteger(value)) return `${100 * value}%`;
    if (steps === SHOWN_STEPS && value < 1) return ">99.99%";
    return steps ? `${(steps / 100).toFixed(2)}%` : "<0.01%";
  }
  if (value && !steps) return "<0.0001";
  const isExact = Math.abs(value * SHOWN_STEPS - steps) < 1e-8 * Math.max(value, 1);
  return isExact ? String(steps / SHOWN_STEPS) : (steps / SHOWN_STEPS).toFixed(4);
}
