// Small helpers for lists of dice and of players.

/** @type {(first: number, last: number) => number[]} */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** @param {number} count */
export const indexesBelow = (count) => range(0, count - 1);

/** @type {(length: number) => number[]} */
export const zeroList = (length) => Array(length).fill(0);

/** @param {readonly number[]} numbers */
export const ascending = (numbers) => numbers.toSorted((a, b) => a - b);

/** @param {readonly number[]} numbers */
export const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(list: readonly number[], taken: readonly number[]) => number[]} */
export function without(list, taken) {
  const rest = [...list];
  for (const each of taken) if (rest.includes(each)) rest.splice(rest.indexOf(each), 1);
  return rest;
}

/** @type {(list: readonly number[], part: readonly number[]) => boolean} */
export const includesAll = (list, part) => without(part, list).length === 0;

/** The same order round the table, from the seat `first` on. Seat -1 is the last.
 * @type {<T>(list: readonly T[], first: number) => T[]} */
export const rotated = (list, first) =>
  list.map((_, seat) => list[(seat + (first % list.length) + list.length) % list.length]);

/** @type {(players: number[], first: number) => number[]} */
export const startingWith = (players, first) =>
  rotated(players, Math.max(0, players.indexOf(first)));

/** The last item of a list that is not empty.
 * @type {<T>(list: T[]) => T} */
export const last = (list) => list[list.length - 1];
