// Starts the page, and joins the controls to the evening.

import { afterAction } from "./evening/actions.js";
import { phaseOf, seatToMove } from "./evening/evening.js";
import { EveningHistory } from "./evening/history.js";
import { waitsFor } from "./evening/turn.js";
import { rulesOf } from "./house.js";
import { installSite, keepScreenAwake } from "./install.js";
import { amountOf, ifSolved, scoreText } from "./solver/index.js";
import { showAdvice } from "./views/advice.js";
import { showBoard } from "./views/board.js";
import { cardParts, solveCard } from "./views/card.js";
import { closeCorrection, openCorrection } from "./views/correction.js";
import { buildDock, mainCommand, showDock } from "./views/dock.js";
import { byId, fieldById, note, setText, setUsable } from "./views/draw.js";
import { onKey } from "./views/keyboard.js";
import { layOutSheet } from "./views/paper.js";
import { showScoresheet } from "./views/scoresheet.js";
import { beginChoosing, buildSettings, showSettings } from "./views/settings.js";
import { dropSecondTap } from "./views/taps.js";
import { plannedKeep } from "./views/tray.js";
import { sentences } from "./words.js";

/** @import { Action } from "./evening/actions.js" */
/** @import { Place } from "./evening/evening.js" */
/** @import { Seat } from "./solver/index.js" */
/** @import { Chooser } from "./views/people.js" */

// The page is built afresh from its template, so that a copy saved from a browser starts too.
const template = /** @type {HTMLTemplateElement} */ (byId("template"));
byId("root").replaceChildren(template.content.cloneNode(true));

const VIEWS = ["play", "card", "evening"];
const SEATS_ACROSS = 5;
const saved = new EveningHistory(document.body.dataset.saved);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** What is on the screen, which Undo and a reload leave alone. */
const display = {
  view: "play",
  wantsScore: false,
  hint: "", // what the last tap did, or why it did nothing
  hasChosen: false, // whether the last action is from the present visit to the choices
  /** @type {Seat | undefined} the seat to move, once it is solved */
  seat: undefined,
};

const isChoosing = () => byId("choices").hasAttribute("open");

function show() {
  const { now: evening, theme } = saved;
  const isDark = theme === "auto" ? prefersDark.matches : theme === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  document.body.dataset.saved = saved.text;
  const view = isChoosing() ? null : display.view;
  showFrame(view);
  showNotice();
  showBoard(evening, correct);
  showSettings(evening, theme, chooser);
  if (view === "evening") showScoresheet(evening, correct);
  if (view === "card") showCard();
  if (view === "play") showPlay();
}

/** @param {string | null} view */
function showFrame(view) {
  for (const name of VIEWS) {
    byId(`${name}-view`).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", String(name === display.view));
  }
  byId("dock").hidden = view !== "play";
  byId("board").hidden = view === "card";
}

/** An action's own notice is stale once Undo has come back to it. */
function showNotice() {
  const notice = sentences(saved.trouble, !saved.canRedo && saved.now.notice, display.hint);
  for (const id of ["notice", "choices-notice"]) setText(id, notice);
  byId("redo").hidden = !saved.canRedo;
  byId("notice-bar").classList.toggle("empty", !notice && !saved.canRedo);
  setUsable(byId("undo"), saved.canUndo);
}

function showPlay() {
  const evening = saved.now;
  const isTurn = phaseOf(evening) === "turn";
  display.seat = isTurn ? ifSolved(() => seatToMove(evening), show) : undefined;
  showAdvice(evening, display.seat, act);
  showDock(evening, display.seat, display.wantsScore, act);
}

function showCard() {
  const evening = saved.now;
  const card = ifSolved(() => solveCard(evening), show);
  const parts = card ? cardParts(card, SEATS_ACROSS) : [note("Working out the card…")];
  byId("card").replaceChildren(...parts);
  byId("card-view").setAttribute("aria-busy", String(!card));
  // Not every phone's browser says when it is about to print.
  if (card) requestAnimationFrame(() => setTimeout(() => layOutSheet(card)));
}

/** Makes a change to what is saved. If another tab has moved on, this one first shows that.
 * @param {() => string} step gives the hint */
function change(step) {
  const [wasBehind, focused] = [catchUp(), document.activeElement];
  display.wantsScore = false;
  display.hint = wasBehind ? "Another tab had moved on. This is where it is: tap again." : step();
  show();
  keepScreenAwake(true);
  if (!byId("dock").hidden) keepInSight(focused);
}

function catchUp() {
  const wasBehind = saved.catchUp();
  if (wasBehind) {
    display.hasChosen = false;
    closeCorrection();
  }
  return wasBehind;
}

/** The advice comes into view, and the focus stays among the keys when its own has gone.
 * @param {Element | null} focused */
function keepInSight(focused) {
  const main = byId("main");
  const hasNotice = !byId("notice-bar").classList.contains("empty");
  if (main.scrollHeight > main.clientHeight) {
    const parts = ["moves", "banner", ...(hasNotice ? ["notice-bar"] : [])];
    for (const id of parts) byId(id).scrollIntoView({ block: "nearest" });
  }
  const isGone =
    focused instanceof HTMLElement && focused !== document.body && !focused.offsetParent;
  if (isGone) byId("next").focus({ preventScroll: true });
}

/** @type {(action: Action, whyNot?: string) => void} */
function act(action, whyNot = "") {
  display.hasChosen = false;
  change(() => (saved.act(action) ? "" : whyNot));
}

/** @param {number} face */
function throwDie(face) {
  const { round, turn } = saved.now;
  const rules = rulesOf(round.choices);
  const mayReroll = waitsFor(rules, turn) === "move";
  const why = mayReroll ? "to re-roll, first tap the dice on the table" : "all the dice are in";
  act(["die", face, plannedKeep(rules, turn, display.seat)], `That die was not counted: ${why}.`);
}

/** @type {(place: Place | null, player: number) => void} */
function correct(place, player) {
  openCorrection(saved.now, place, player, act);
}

/** One visit to the choices is one action.
 * @type {Chooser} */
const chooser = {
  now: () => saved.now,
  change: (changes) =>
    change(() => {
      const isDone = saved.act(["table", { ...saved.now.table, ...changes }], display.hasChosen);
      display.hasChosen ||= isDone;
      return "";
    }),
  act,
  refuse: (why) => change(() => why),
};

/** @param {string} theme */
function chooseTheme(theme) {
  catchUp();
  saved.theme = theme;
  saved.save();
  show();
}

/** @param {boolean} isOpen */
function openChoices(isOpen) {
  if (display.hasChosen && !catchUp()) saved.dropIdleChange();
  display.hasChosen = false;
  if (isOpen) beginChoosing(saved.now);
  byId("choices").toggleAttribute("open", isOpen);
  show();
}

/** @param {string} view */
function showView(view) {
  display.view = view;
  openChoices(false);
  byId("main").scrollTo(0, 0);
}

/** On a phone, the field would bring up a keyboard, so only a key press shows it.
 * @param {MouseEvent} event */
function toggleScore(event) {
  display.wantsScore = !display.wantsScore && phaseOf(saved.now) === "turn";
  Object.assign(byId("typed-score"), { value: "", hidden: event.detail > 0 });
  show();
  if (display.wantsScore) byId("typed-score").focus();
}

/** @param {Event} event */
function submitScore(event) {
  event.preventDefault();
  const typed = fieldById("typed-score").value.trim().toLowerCase();
  const amount = typed === "b" ? 0 : amountOf(typed);
  act(["score", Number.isNaN(amount) ? typed : scoreText(amount)], `No turn can score “${typed}”.`);
}

/** It goes back to the game, where the notice and Undo are.
 * @param {Action} action */
function restart(action) {
  if (afterAction(saved.now, action)) display.view = "play";
  act(action);
}

/** A field is read when it loses the focus, which on an iPhone a button does not take from it.
 * @param {MouseEvent} event */
function leaveField({ target }) {
  const field = document.activeElement;
  const isButton = target instanceof Element && target.closest("button, summary, [type=radio]");
  if (isButton && field instanceof HTMLInputElement && field.type === "text") field.blur();
}

const today = () => new Date().toLocaleDateString("en-GB", { dateStyle: "medium" });

/** @type {Record<string, (event: MouseEvent) => void>} */
const PRESSES = {
  undo: () => change(() => saved.undo()),
  redo: () => change(() => saved.redo()),
  clear: () => act(["clear"]),
  cargo: () => act(["cargo"]),
  score: toggleScore,
  next: () => act(mainCommand(saved.now)[0]),
  summary: (event) => {
    event.preventDefault();
    openChoices(!isChoosing());
  },
  done: () => {
    openChoices(false);
    byId("summary").focus();
  },
  print: () => window.print(),
  "leave-score": closeCorrection,
  "new-round": () => restart(["new round"]),
  "new-match": () => restart(["new match"]),
  "new-evening": () => restart(["next evening", today()]),
};

buildSettings(chooser, chooseTheme);
buildDock(act, throwDie);
for (const [id, press] of Object.entries(PRESSES)) byId(id).addEventListener("click", press);
for (const view of VIEWS) byId(`show-${view}`).addEventListener("click", () => showView(view));
byId("scores").addEventListener("submit", submitScore);
byId("rolls-left").addEventListener("change", () =>
  act(["rolls left", Number(fieldById("rolls-left").value)]),
);
document.addEventListener("click", dropSecondTap, { capture: true });
document.addEventListener("click", leaveField, { capture: true });
document.addEventListener("keydown", onKey);
window.addEventListener("storage", () => catchUp() && show());
window.addEventListener("beforeprint", () => layOutSheet(solveCard(saved.now)));
prefersDark.addEventListener("change", show);
show();
// This hides the warning in a way that a copy saved from the browser does not carry with it.
customElements.define("no-script", class extends HTMLElement {});
installSite();
