// A question that waits for its answer, over the rest of the page.

import { button, byId, setText } from "./draw.js";

const dialog = () => /** @type {HTMLDialogElement} */ (byId("dialog"));

export const isAsking = () => dialog().open;
export const closeDialog = () => dialog().close();

/** Whatever lies on top of the game is one step on in the browser's history, so Back closes it. */
export const addStepBack = () => history.state ?? history.pushState("away", "");

/** The focus starts on the answer `first`. A question that is cancelled changes nothing.
 * @type {(question: string, answers: string[], onAnswer: (answer: string) => void, first: string) => void} */
export function ask(question, answers, onAnswer, first) {
  const keys = answers.map((value) => {
    const answer = () => {
      closeDialog();
      onAnswer(value);
    };
    return button({ value }, answer, value);
  });
  setText("question", question);
  byId("answers").replaceChildren(...keys);
  dialog().showModal();
  addStepBack();
  keys[answers.indexOf(first)]?.focus();
}
