// Each person's mistakes, cost and luck over an evening, as `scc-solve review` has them.

import { nameOf } from "../evening/choices.js";
import { seatIn } from "../evening/evening.js";
import { countedTurns } from "../evening/match.js";
import { isReviewed } from "../evening/record.js";
import { amountOf, turnReview, valueText } from "../solver/index.js";
import { gameName, sentences, signedText } from "../words.js";
import { element, heading, nameTag, note, tableRow } from "./draw.js";

/** @import { Entry } from "../evening/record.js" */

/** @typedef {{ decisions: number, mistakes: number, cost: number, luck: number }} Sums */

/** Each turn with its solved seat. It can take long: see `ifSolved`.
 * @param {Entry[]} entries */
export const solveTurns = (entries) =>
  entries.filter(isReviewed).flatMap(({ round, before }) =>
    countedTurns(round, before).map((turn, n) => ({
      round,
      turn,
      seat: seatIn({ ...round, turns: round.turns.slice(0, n) }, before),
    })),
  );

/** There is a table for each goal, since each has its own unit.
 * @type {(turns: ReturnType<typeof solveTurns>, names: string[]) => HTMLElement[]} */
export function skillTables(turns, names) {
  /** @type {Map<string, { isChance: boolean, players: Map<number, Sums> }>} */
  const games = new Map();
  for (const { round, turn, seat } of turns) {
    const { player, score, throws, made, rolls } = turn;
    const review = turnReview(seat, { score: amountOf(score), throws, made, used: rolls });
    if (!review) continue;
    const title = `${gameName(round.choices)}, in ${seat.aim.valueName.toLowerCase()}`;
    const game = games.get(title) ?? { isChance: seat.aim.isChance, players: new Map() };
    const sums = game.players.get(player) ?? { decisions: 0, mistakes: 0, cost: 0, luck: 0 };
    sums.decisions += review.decisions.length;
    sums.mistakes += review.mistakes;
    sums.cost += review.cost;
    sums.luck += review.luck;
    game.players.set(player, sums);
    games.set(title, game);
  }
  if (!games.size) return [];
  const tables = [...games].map(([title, { isChance, players }]) => {
    const rows = [...players].map(([player, { decisions, mistakes, cost, luck }]) => {
      const cells = [
        `${mistakes} of ${decisions}`,
        valueText(cost, isChance),
        signedText(luck, isChance),
      ];
      const name = heading("row", nameTag(nameOf(names, player)));
      return tableRow(name, ...cells.map((text) => element("td", {}, text)));
    });
    const top = tableRow(
      ...["Player", "Mistakes", "Cost", "Luck"].map((text) => heading("col", text)),
    );
    return element(
      "table",
      { class: "balances skill" },
      element("caption", {}, title),
      top,
      ...rows,
    );
  });
  const key = sentences(
    "Cost is what the moves gave away, and luck is what the player's own dice brought.",
    turns.some(({ turn }) => !turn.throws) &&
      "A move that was not entered cannot be graded, and counts as luck.",
    turns.some(({ turn }) => turn.made?.length) &&
      "The record has only the score of a turn that was entered with Cargo.",
  );
  return [element("h2", {}, "Skill and luck"), ...tables, note(key)];
}
