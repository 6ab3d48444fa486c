// Starts the page, and joins the controls to the evening.

// The page is built afresh from its template, so that a copy saved from a browser starts too.
byId("root").replaceChildren(byId("template").content.cloneNode(true));

const VIEWS = ["play", "card", "evening"];
const saved = new EveningHistory();
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** What is on the screen, which Undo and a reload leave alone. */
const display = {
  view: "play",
  wantsScore: false,
  hint: "", // why the last tap did nothing
  choosingFrom: null, // the length of the history when the present visit to the choices began
};

function show() {
  const { now: evening, theme } = saved;
  const isDark = theme === "auto" ? prefersDark.matches : theme === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  showFrame(byId("choices").open ? null : display.view);
  const notice = sentences(saved.trouble, evening.notice, display.hint);
  for (const id of ["notice", "choices-notice"]) setText(id, notice);
  setUsable(byId("undo"), saved.length);
  showBoard(evening);
  showSettings(evening.choices, theme);
  if (display.view === "evening") showScoresheet(evening);
  if (display.view === "card") showCard(evening);
  showAdvice(evening);
  showDock(evening, display.wantsScore, act);
}

function showFrame(view) {
  for (const name of VIEWS) {
    byId(`${name}-view`).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", name === display.view);
  }
  byId("dock").hidden = view !== "play";
  byId("board").hidden = view === "card";
}

function showCard(evening) {
  byId("card").replaceChildren(...cardParts(evening));
  layOutSheet(evening); // not every phone's browser says when it is about to print
}

/** Makes a change to what is saved. If another tab has moved on, this one first shows that. */
function change(step) {
  const [wasBehind, focused] = [catchUp(), document.activeElement];
  Object.assign(display, { wantsScore: false, hint: "" });
  if (wasBehind) display.hint = "Another tab had moved on. This is where it is: tap again.";
  else step();
  show();
  if (!byId("dock").hidden) keepInSight(focused);
}

function catchUp() {
  const wasBehind = saved.catchUp();
  if (wasBehind) display.choosingFrom = null;
  return wasBehind;
}

/** The advice comes into view, and the focus stays among the keys when its own has gone. */
function keepInSight(focused) {
  const main = document.querySelector("main");
  if (main.scrollHeight > main.clientHeight) byId("play-view").scrollIntoView({ block: "nearest" });
  const isGone = focused !== document.body && !focused.offsetParent;
  if (isGone) byId("next").focus({ preventScroll: true });
}

function act(action, hint = "") {
  change(() => {
    if (!saved.act(action)) display.hint = hint;
  });
}

function throwDie(face) {
  const [seat, { turn }] = [seatOf(saved.now), saved.now];
  const mayReroll = waitsFor(seat.rules, turn) === "move";
  const why = mayReroll ? "to re-roll, first tap the dice on the table" : "all the dice are in";
  act(["die", face, plannedKeep(seat, turn)], `That die was not counted: ${why}.`);
}

/** One visit to the choices is one action, so a choice that is changed back loses nothing. */
function choose(changes) {
  change(() => {
    display.choosingFrom ??= saved.length;
    saved.act(["choose", { ...saved.now.choices, ...changes }], display.choosingFrom);
  });
}

function chooseTheme(theme) {
  catchUp();
  saved.theme = theme;
  saved.save();
  show();
}

function openChoices(isOpen) {
  byId("choices").open = isOpen;
  display.choosingFrom = null;
  show();
}

function showView(view) {
  display.view = view;
  openChoices(false);
}

/** On a phone, the field would bring up a keyboard, so only a key press shows it. */
function toggleScore(event) {
  display.wantsScore = !display.wantsScore && phaseOf(saved.now) === "turn";
  Object.assign(byId("typed-score"), { value: "", hidden: event.detail > 0 });
  show();
  if (display.wantsScore) byId("typed-score").focus();
}

function submitScore(event) {
  event.preventDefault();
  const typed = byId("typed-score").value.trim().toLowerCase();
  act(["score", ["0", "b"].includes(typed) ? BUST : typed], `No turn can score “${typed}”.`);
}

function pressSummary(event) {
  event.preventDefault();
  openChoices(!byId("choices").open);
}

function closeChoices() {
  openChoices(false);
  byId("summary").focus();
}

const PRESSES = {
  undo: () => change(() => saved.undo()),
  clear: () => act(["clear"]),
  cargo: () => act(["cargo"]),
  score: toggleScore,
  next: () => act(mainCommand(saved.now)[0]),
  summary: pressSummary,
  done: closeChoices,
  print: () => window.print(),
  "new-round": () => restart(["new round"]),
  "new-match": () => restart(["new match"]),
  "new-evening": () => restart(["new evening", saved.now.choices]),
};

/** It goes back to the game, where the notice and Undo are. */
function restart(action) {
  if (afterAction(saved.now, action)) display.view = "play";
  act(action);
}

buildSettings(choose, chooseTheme);
buildDock(act, throwDie);
for (const [id, press] of Object.entries(PRESSES)) byId(id).addEventListener("click", press);
for (const view of VIEWS) byId(`show-${view}`).addEventListener("click", () => showView(view));
byId("scores").addEventListener("submit", submitScore);
document.addEventListener("keydown", onKey);
window.addEventListener("storage", () => catchUp() && show());
window.addEventListener("beforeprint", () => layOutSheet(saved.now));
prefersDark.addEventListener("change", show);
show();
