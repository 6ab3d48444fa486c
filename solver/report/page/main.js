// Holds the state, and joins the controls to the views.

const state = { choices: recalled(), positions: [NO_DICE], view: "advice" };
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const present = () => state.positions[state.positions.length - 1];

function show() {
  const { choices, view } = state;
  const isDark = choices.theme === "auto" ? prefersDark.matches : choices.theme === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  byId("advice").hidden = byId("dock").hidden = view !== "advice";
  byId("card-view").hidden = view !== "card";
  for (const name of ["advice", "card"]) {
    byId(`show-${name}`).setAttribute("aria-pressed", name === view);
  }
  showSettings(choices);
  if (view === "advice") return showAdvice(new Seat(choices), present());
  byId("card").replaceChildren(...cardParts(choices));
  layOutSheet(choices); // not every phone's browser says when it is about to print
}

function choose(changes) {
  state.choices = possible({ ...state.choices, ...changes });
  remember(state.choices);
  show();
}

function change(step) {
  const next = step(present());
  if (next !== present()) state.positions.push(next);
  showEntry();
}

function undo() {
  if (state.positions.length > 1) state.positions.pop();
  showEntry();
}

/** Whoever taps dice has done with the choices, which would push the verdict out of sight. */
function showEntry() {
  byId("choices").open = false;
  show();
  byId("banner").scrollIntoView({ block: "nearest" });
}

function clear() {
  change(() => NO_DICE);
}

function nextRoll() {
  const { dice, left } = present();
  const [best] = new Seat(state.choices).moves(dice, left);
  change((position) => afterThrowing(position, best.thrown));
  byId("faces").firstElementChild.focus();
}

function onKey(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (isShortcut || state.view !== "advice" || event.target.closest?.("select")) return;
  if (/^[0-9]$/.test(event.key)) change((position) => withDigit(position, Number(event.key)));
  else if (event.key === "Backspace") undo();
  else if (event.key === "Escape") clear();
  else return;
  event.preventDefault();
}

function showView(view) {
  state.view = view;
  show();
}

const PRESSES = {
  undo,
  clear,
  "next-roll": nextRoll,
  "show-advice": () => showView("advice"),
  "show-card": () => showView("card"),
  print: () => window.print(),
};

buildSettings(choose);
buildKeypad(change);
for (const [id, press] of Object.entries(PRESSES)) byId(id).addEventListener("click", press);
document.addEventListener("keydown", onKey);
window.addEventListener("beforeprint", () => layOutSheet(state.choices));
prefersDark.addEventListener("change", show);
byId("no-script").remove();
byId("app").hidden = false;
show();
