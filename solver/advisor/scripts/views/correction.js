// The keys that put a score right, in this round or an earlier one.

import { nameOf } from "../evening/choices.js";
import { roundAt } from "../evening/evening.js";
import { scoresUnder } from "../house.js";
import { button, byId, setText } from "./draw.js";

/** @import { Action } from "../evening/actions.js" */
/** @import { Evening, Place } from "../evening/evening.js" */

const dialog = () => /** @type {HTMLDialogElement} */ (byId("correction"));

export const isCorrecting = () => dialog().open;
export const closeCorrection = () => dialog().close();

/** @type {(evening: Evening, place: Place | null, player: number, act: (action: Action) => void) => void} */
export function openCorrection(evening, place, player, act) {
  const round = roundAt(evening, place);
  const turn = round?.turns.find((each) => each.player === player);
  if (!round || !turn) return;
  const name = nameOf(evening.table.names, player);
  const when = place ? `round ${place[1] + 1}` : "this round";
  setText("correction-title", `${name} has ${turn.score} in ${when}. What should it be?`);
  /** @param {string} score */
  const choose = (score) => {
    closeCorrection();
    act(["correct", place, player, score]);
  };
  const keys = scoresUnder(round.choices).map((score) =>
    button({ value: score }, () => choose(score), score),
  );
  byId("correction-keys").replaceChildren(...keys);
  dialog().showModal();
  keys[scoresUnder(round.choices).indexOf(turn.score)].focus();
}
