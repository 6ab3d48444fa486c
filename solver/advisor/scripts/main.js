// Starts the page, and joins the controls to the evening.

import { afterAction } from "./evening/actions.js";
import { nameOf } from "./evening/choices.js";
import { lastRoundOf, matchOf, newEvening, phaseOf, roundAt, solve } from "./evening/evening.js";
import { EveningHistory } from "./evening/history.js";
import { tallyOf } from "./evening/match.js";
import { scoresOf } from "./evening/round.js";
import { lastDice, waitsFor } from "./evening/turn.js";
import { rulesOf } from "./house.js";
import { installSite, keepScreenAwake } from "./install.js";
import { amountOf, ifSolved } from "./solver/index.js";
import { showAdvice } from "./views/advice.js";
import { showBoard } from "./views/board.js";
import { chartParts, solveChart } from "./views/chart.js";
import { addStepBack, ask, closeDialog, isAsking } from "./views/dialog.js";
import { buildDock, showDock } from "./views/dock.js";
import { byId, fieldById, note, setText, setUsable } from "./views/draw.js";
import { onKey } from "./views/keyboard.js";
import { beginChoosing } from "./views/people.js";
import { Practice } from "./views/practice.js";
import { showScoresheet } from "./views/scoresheet.js";
import { buildSettings, showSettings } from "./views/settings.js";
import { offerRules, shareRules } from "./views/share.js";
import { dropSecondTap } from "./views/taps.js";
import { plannedKeep } from "./views/tray.js";
import {
  gameInBrief,
  roundInWords,
  rulesInBrief,
  scoresInWords,
  sentences,
  today,
} from "./words.js";

/** @import { Action } from "./evening/actions.js" */
/** @import { Place } from "./evening/evening.js" */
/** @import { Seat } from "./solver/index.js" */
/** @import { Chooser } from "./views/people.js" */

// The page is built afresh from its template, so that a copy saved from a browser starts too.
const template = /** @type {HTMLTemplateElement} */ (byId("template"));
byId("root").replaceChildren(template.content.cloneNode(true));

const VIEWS = ["play", "chart", "evening", "practice"];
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
  practice.settle(isPractising());
  const view = isChoosing() ? null : display.view;
  const session = isPractising() ? practice.session : null;
  showFrame(session ? "play" : view);
  setText(
    "title",
    (session ? session.stage : view === "play" && stageOfMatch()) || "Ship, Captain, Crew",
  );
  showNotice();
  showSettings(chosenEvening(), theme, chooser);
  if (session) showBoard(session.evening);
  else showBoard(saved.now, correct);
  if (view === "evening") showScoresheet(saved.now, { correct, resume }, show);
  if (view === "chart") showChart(ifSolved(() => solveChart(saved.now), show));
  if (view === "play") showPlay();
  if (session) practice.showSession(session);
  else if (view === "practice") practice.showMenu();
  keepAdviceInSight();
  if (isAway()) addStepBack();
}

function stageOfMatch() {
  const evening = saved.now;
  const isOver = phaseOf(evening) === "new match" && lastRoundOf(evening);
  return roundInWords(evening.round.choices, tallyOf(matchOf(evening)).played - (isOver ? 1 : 0));
}

const isAway = () => display.view !== "play" || isChoosing() || isAsking();

/** The browser's Back closes what lies on top. A link to this page's own address comes here too. */
function onNavigation() {
  if (location.hash) openLink();
  else if (history.state) return;
  else if (!isAway())
    history.back(); // that step was left over from an earlier screen
  else if (isAsking()) {
    closeDialog();
    show();
  } else showView(isChoosing() ? display.view : "play");
}

function openLink() {
  const link = location.hash;
  history.replaceState(null, "", location.href.split("#")[0]);
  showView("play");
  offerRules(link, chooser);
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
  byId("board").hidden = view === "chart" || (isPractising() && !isSession);
  byId("choices").hidden = isSession;
  byId("welcome").hidden = !isNewcomer;
  for (const id of ["keys", "people", "newcomers", "head-start-place", "sharing"])
    byId(id).hidden = isPractising();
  for (const id of ["practice-keys", "news"]) byId(id).hidden = !isSession;
  if (isSession) {
    byId("tray").hidden = false;
    for (const id of ["rolls-left", "last-throw"]) byId(id).hidden = true;
  }
  const { choices } = chosenEvening().round;
  setText("welcome-rules", rulesInBrief(choices));
  setText("practice-rules", sentences(rulesInBrief(choices), gameInBrief(choices)));
}

/** An action's own notice is stale once Undo has come back to it. */
function showNotice() {
  const canRedo = saved.canRedo && !isPractising();
  const own = isPractising() ? practice.notice : !canRedo && saved.now.notice;
  const face = display.view === "play" && !isChoosing() && pickedFace();
  const notice = sentences(
    saved.trouble,
    own,
    display.hint,
    face && "The next dice count as a re-roll.",
  );
  setText("wrong-die", `Correct the ${face}`);
  byId("wrong-die").hidden = !face;
  for (const id of ["notice", "choices-notice"]) setText(id, notice);
  byId("redo").hidden = !canRedo;
  byId("notice-bar").classList.toggle("empty", !notice && !canRedo);
  setUsable(byId("undo"), saved.canUndo);
}

/** The die that was last tapped to be re-rolled, if the tap may have been meant to correct it. */
function pickedFace() {
  const { turn } = saved.now;
  return lastDice(turn).find((face) => face === turn.cargo?.[turn.picked.at(-1) ?? -1]);
}

function showPlay() {
  const evening = saved.now;
  const solved = ifSolved(() => solve(evening), show);
  display.seat = solved?.seat;
  showAdvice(evening, solved, act);
  showDock(evening, display.seat, display.wantsScore, act);
}

/** @param {import("./views/chart.js").Chart | undefined} chart */
function showChart(chart) {
  byId("chart").replaceChildren(...(chart ? chartParts(chart) : [note("Working out the chart…")]));
  byId("chart-view").setAttribute("aria-busy", String(!chart));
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
    scoresOf(round, round.turns.indexOf(turn)),
    (score) => act(["correct", place, player, score]),
    turn.score,
  );
}

/** One visit to the choices is one action.
 * @type {Chooser} */
const chooser = {
  now: chosenEvening,
  change: (changes, hint = "") =>
    change(() => {
      if (isPractising()) {
        practice.choose(changes);
        return hint;
      }
      const isDone = saved.act(["table", { ...saved.now.table, ...changes }], display.hasChosen);
      display.hasChosen ||= isDone;
      return hint;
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
  for (const id of ["main", "app"]) byId(id).scrollTo(0, 0);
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
  const score = scoresOf(saved.now.round).find((each) => amountOf(each) === amount);
  act(["score", score ?? ""], `No turn can score “${typed}” here.`);
}

/** It goes back to the game, where the notice and Undo are.
 * @param {Action} action */
function restart(action) {
  if (afterAction(saved.now, action)) display.view = "play";
  act(action);
}

/** @param {number} match */
const resume = (match) => restart(["resume", match]);

/** Scores of the round under way may belong to either match. */
function startMatch() {
  const { table, round } = saved.now;
  if (!round.turns.length || !afterAction(saved.now, ["new match"])) return restart(["new match"]);
  const [afresh, kept] = ["Start the round afresh", "Keep the scores"];
  const question = `This round has ${scoresInWords(table, round.turns)}. How does the new match begin?`;
  ask(question, [afresh, kept], (answer) => restart(["new match", answer === afresh]), afresh);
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
  next: () => (phaseOf(saved.now) === "new match" ? startMatch() : act(["stop"])),
  "wrong-die": () => act(["take back", lastDice(saved.now.turn).indexOf(pickedFace() ?? 0)]),
  share: () => shareRules(saved.now.table, byId("share")),
  summary: (event) => {
    event.preventDefault();
    openChoices(!isChoosing());
  },
  done: () => {
    openChoices(false);
    byId("summary").focus({ preventScroll: true });
    byId("app").scrollTo(0, 0);
  },
  "first-game": () => {
    if (!practice.session) practice.startGame();
    showView("practice");
  },
  "go-on": () => {
    practice.goOn();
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
  "new-match": startMatch,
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
window.addEventListener("popstate", onNavigation);
window.addEventListener("beforeprint", () => {
  showChart(solveChart(saved.now));
  byId("chart-view").hidden = false;
});
window.addEventListener("afterprint", show);
byId("link").addEventListener("change", () => {
  const link = fieldById("link").value;
  fieldById("link").value = "";
  if (link.trim()) offerRules(link, chooser);
});
prefersDark.addEventListener("change", show);
new ResizeObserver(keepAdviceInSight).observe(byId("main"));
show();
if (location.hash) openLink();
// This hides the warning in a way that a copy saved from the browser does not carry with it.
customElements.define("no-script", class extends HTMLElement {});
installSite();
