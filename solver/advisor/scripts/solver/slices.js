// Long work in short slices, so that a tap never waits for it.
//
// The solver remembers each piece that it finishes. When a slice runs out, the work is broken off,
// and later begun again from the top: it soon passes what is remembered, and goes on from there.
// So the work that is handed in here must change nothing but the solver's memory.

const SLICE_MILLISECONDS = 20;

class OutOfTime extends Error {}

let sliceEnd = Infinity;

/** The solver calls this just after it has remembered a piece, so each slice gets further. */
export function pauseIfDue() {
  if (sliceEnd < Infinity && performance.now() > sliceEnd) throw new OutOfTime();
}

/**
 * @template T
 * @param {() => T} work
 * @returns {{answer: T} | undefined}
 */
function runSlice(work) {
  const outer = sliceEnd;
  sliceEnd = performance.now() + SLICE_MILLISECONDS;
  try {
    return { answer: work() };
  } catch (error) {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  } finally {
    sliceEnd = outer;
  }
}

/** @type {Map<() => void, () => unknown>} the latest unfinished work, by who waits for it */
const unfinishedWork = new Map();

/**
 * The answer of `work` if one slice is enough. If not, this is undefined, the work goes on between
 * the taps, and `onSolved` is called once asking again will answer. Newer unfinished work with the
 * same `onSolved` takes the place of older, so pass the same function each time.
 * @template T
 * @param {() => T} work
 * @param {() => void} onSolved
 * @returns {T | undefined}
 */
export function ifSolved(work, onSolved) {
  const done = runSlice(work);
  if (done) return done.answer;
  const isRunning = unfinishedWork.has(onSolved);
  unfinishedWork.set(onSolved, work);
  if (!isRunning) setTimeout(() => goOn(onSolved));
  return undefined;
}

/** @param {() => void} onSolved */
function goOn(onSolved) {
  const work = unfinishedWork.get(onSolved);
  unfinishedWork.delete(onSolved);
  if (work && !runSlice(work)) {
    unfinishedWork.set(onSolved, work);
    setTimeout(() => goOn(onSolved));
  } else onSolved();
}

/** @type {WeakMap<object, any>} */
const answers = new WeakMap();

/** What a generator returns. It is for work that cannot begin again from the top.
 * @type {<T>(work: Generator<undefined, T>) => T} */
export function finished(work) {
  while (!answers.has(work)) {
    const step = work.next();
    if (step.done) answers.set(work, step.value);
    pauseIfDue();
  }
  return answers.get(work);
}

/**
 * What `memory` has under `key`. The first time, `find` works it out.
 * @template K, V
 * @param {Map<K, V>} memory
 * @param {K} key
 * @param {() => V} find
 * @returns {V}
 */
export function remembered(memory, key, find) {
  const known = memory.get(key);
  if (known !== undefined) return known;
  const found = find();
  memory.set(key, found);
  pauseIfDue();
  return found;
}
