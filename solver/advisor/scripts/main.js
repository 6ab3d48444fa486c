// Starts the page, and joins the controls to the evening.

import { afterAction } from "./evening/actions.js";
import { nameOf } from "./evening/choices.js";
import { newEvening, phaseOf, roundAt, seatToMove } from "./evening/evening.js";
import { EveningHistory } from "./evening/history.js";
import { waitsFor } from "./evening/turn.js";
import { rulesOf, scoresUnder } from "./house.js";
import { installSite, keepScreenAwake } from "./install.js";
import { amountOf, ifSolved, scoreText } from "./solver/index.js";
import { showAdvice } from "./views/advice.js";
import { showBoard } from "./views/board.js";
import { cardParts, solveCard } from "./views/card.js";
import { ask, closeDialog, isAsking } from "./views/dialog.js";
import { buildDock, mainCommand, showDock } from "./views/dock.js";
import { byId, fieldById, note, setText, setUsable } from "./views/draw.js";
import { onKey } from "./views/keyboard.js";
import { layOutSheet } from "./views/paper.js";
import { beginChoosing } from "./views/people.js";
import { Practice } from "./views/practice.js";
import { showScoresheet } from "./views/scoresheet.js";
import { buildSettings, showSettings } from "./views/settings.js";
import { dropSecondTap } from "./views/taps.js";
import { plannedKeep } from "./views/tray.js";
import { rulesInBrief, sentences, today } from "./words.js";

/** @import { Action } from "./evening/actions.js" */
/** @import { Place } from "./evening/evening.js" */
/** @import { Seat } from "./solver/index.js" */
/** @import { Chooser } from "./views/people.js" */

// The page is built afresh from its template, so that a copy saved from a browser starts too.
const template = /** @type {HTMLTemplateElement} */ (byId("template"));
byId("root").replaceChildren(template.content.cloneNode(true));

const VIEWS = ["play", "card", "evening", "practice"];
const SEATS_ACROSS = 5;
const SHEET_DELAY_MS = 1500; // the sheet is slow to lay out, so a glance at the card skips it
const saved = new EveningHistory(document.body.dataset.saved);
const practice = new Practice(show);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** What is on the screen, apart from the evening. Undo leaves it alone. */
const display = {
  view: practice.progress.isShown ? "practice" : "play",
  wantsScore: false,
  hint: "", // what the last tap did, or why it did nothing
  hasChosen: false, // whether the last action is from the present visit to the choices
  /** @type {Seat | undefined} the seat to move, once it is solved */
  seat: undefined,
  sheetTimer: 0,
};

const isChoosing = () => byId("choices").hasAttribute("open");

const isPractising = () => display.view === "practice";

/** The evening whose choices are on the screen. Practice has its own. */
const chosenEvening = () => (isPractising() ? newEvening(practice.progress.table) : saved.now);

function show() {
  const { theme } = saved;
  const isDark = theme === "auto" ? prefersDark.matches : theme === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  document.body.dataset.saved = saved.text;
  clearTimeout(display.sheetTimer);
  practice.settle(isPractising());
  const view = isChoosing() ? null : display.view;
  const session = isPractising() ? practice.session : null;
  showFrame(session ? "play" : view);
  showNotice();
  showSettings(chosenEvening(), theme, chooser);
  if (session) showBoard(session.evening);
  else showBoard(saved.now, correct);
  if (view === "evening") showScoresheet(saved.now, correct, show);
  if (view === "card") showCard();
  if (view === "play") showPlay();
  if (session) practice.showSession(session);
  else if (view === "practice") practice.showMenu();
  keepAdviceInSight();
}

/** A practice game or a drill is played in the view of the game, with keys of its own.
 * @param {string | null} view */
function showFrame(view) {
  for (const name of VIEWS) {
    byId(`${name}-view`).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", String(name === display.view));
  }
  const isNewcomer = display.view === "play" && saved.isFresh;
  const isSession = isPractising() && view === "play";
  byId("dock").hidden = view !== "play";
  byId("board").hidden = view === "card" || (isPractising() && !isSession);
  byId("choices").hidden = isSession;
  byId("welcome").hidden = !isNewcomer;
  for (const id of ["keys", "people", "newcomers", "head-start-place"])
    byId(id).hidden = isPractising();
  for (const id of ["practice-keys", "news"]) byId(id).hidden = !isSession;
  if (isSession) {
    byId("tray").hidden = false;
    for (const id of ["rolls-left", "last-throw"]) byId(id).hidden = true;
  }
  for (const id of ["welcome-rules", "practice-rules"]) {
    setText(id, rulesInBrief(chosenEvening().round.choices));
  }
}

/** An action's own notice is stale once Undo has come back to it. */
function showNotice() {
  const canRedo = saved.canRedo && !isPractising();
  const own = isPractising() ? practice.notice : !canRedo && saved.now.notice;
  const notice = sentences(saved.trouble, own, display.hint);
  for (const id of ["notice", "choices-notice"]) setText(id, notice);
  byId("redo").hidden = !canRedo;
  byId("notice-bar").classList.toggle("empty", !notice && !canRedo);
  byId("notice-bar").classList.toggle(
    "praise",
    isPractising() && practice.session?.graded?.cost === 0,
  );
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
  if (card) display.sheetTimer = window.setTimeout(() => layOutSheet(card), SHEET_DELAY_MS);
}

/** Makes a change to what is saved. If another tab has moved on, this one first shows that.
 * @param {() => string} step gives the hint */
function change(step) {
  const [wasBehind, focused] = [catchUp(), document.activeElement];
  display.wantsScore = false;
  display.hint = wasBehind ? "Another tab had moved on. This is where it is: tap again." : step();
  show();
  keepScreenAwake(true);
  // The focus stays among the keys when its own key has gone.
  const isGone =
    focused instanceof HTMLElement && focused !== document.body && !focused.offsetParent;
  if (isGone && !byId("dock").hidden) byId("next").focus({ preventScroll: true });
}

function catchUp() {
  const wasBehind = saved.catchUp();
  if (wasBehind) {
    display.hasChosen = false;
    closeDialog();
  }
  return wasBehind;
}

/** On a low screen, the board gives way as far as the advice needs. */
function keepAdviceInSight() {
  const main = byId("main");
  if (byId("dock").hidden || main.scrollHeight <= main.clientHeight) return;
  main.scrollTo(0, 0);
  // Each part may push the one before it out of sight, so the verdict comes last.
  for (const id of ["news", "moves", "notice-bar", "banner"])
    byId(id).scrollIntoView({ block: "nearest" });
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

/** Asks what a score should have been, in this round or an earlier one.
 * @type {(place: Place | null, player: number) => void} */
function correct(place, player) {
  const round = roundAt(saved.now, place);
  const turn = round?.turns.find((each) => each.player === player);
  if (!round || !turn) return;
  const name = nameOf(saved.now.table.names, player);
  const when = place ? `round ${place[1] + 1}` : "this round";
  ask(
    `${name} has ${turn.score} in ${when}. What should it be?`,
    scoresUnder(round.choices),
    (score) => act(["correct", place, player, score]),
    turn.score,
  );
}

/** One visit to the choices is one action.
 * @type {Chooser} */
const chooser = {
  now: chosenEvening,
  change: (changes) =>
    change(() => {
      if (isPractising()) {
        practice.choose(changes);
        return "";
      }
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
  if (isOpen && !isPractising()) beginChoosing(saved.now, saved.hasPlayedSinceChoosing);
  byId("choices").toggleAttribute("open", isOpen);
  show();
}

/** @param {string} view */
function showView(view) {
  if (isPractising() || view === "practice") display.hint = "";
  display.view = view;
  byId("main").scrollTo(0, 0);
  openChoices(false);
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
 * If that raises a question, the button has to wait for the answer.
 * @param {MouseEvent} event */
function leaveField(event) {
  const [field, target] = [document.activeElement, event.target];
  const isButton = target instanceof Element && target.closest("button, summary, [type=radio]");
  if (!(isButton && field instanceof HTMLInputElement && field.type === "text")) return;
  field.blur();
  if (isAsking()) {
    event.preventDefault();
    event.stopPropagation();
  }
}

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
    byId("summary").focus({ preventScroll: true });
    window.scrollTo(0, 0);
  },
  "first-game": () => {
    if (!practice.session) practice.startGame();
    showView("practice");
  },
  "start-game": () => {
    practice.startGame();
    showView("practice");
  },
  "start-drill": () => {
    practice.startDrill();
    showView("practice");
  },
  print: () => window.print(),
  cancel: closeDialog,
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
new ResizeObserver(keepAdviceInSight).observe(byId("main"));
show();
// This hides the warning in a way that a copy saved from the browser does not carry with it.
customElements.define("no-script", class extends HTMLElement {});
installSite();
