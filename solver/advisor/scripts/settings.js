// The sheet of choices.

const THEMES = ["auto", "light", "dark"];

const REROLL_LABELS = {
  both: [CARGO_SIZE === 2 ? "Both dice" : "All the cargo", "the basic rule"],
  one: [VARIANTS["shifting-cargo"], "one die"],
  any: ["Any dice", "one or more"],
  locked: ["Locked", "a kept die stays"],
  none: ["No re-rolls", "the first cargo stands"],
};

const STARTER_LABELS = {
  rotate: ["The next player"],
  fixed: ["The same player"],
  winner: ["The winner"],
  admiral: [VARIANTS["admirals-choice"]],
};

/** Each group's legend, and for a value its label and perhaps a line below that. */
const RADIO_GROUPS = {
  goal: ["Game", (goal) => [GAMES[goal].name, GAMES[goal].about]],
  players: ["Players", (count) => [count]],
  reroll: ["A re-roll throws", (name) => REROLL_LABELS[name] ?? [capitalised(name)]],
  bonus: [VARIANTS["dropping-anchor"], (x) => [x === "0" ? "Off" : `+${x} per unused roll`]],
  starter: ["The next round is started by", (name) => STARTER_LABELS[name] ?? [capitalised(name)]],
};

function buildRadios(name, legend, values, labelOf, choose) {
  const option = (value) => {
    const [label, about] = labelOf(value);
    const radio = element("input", { type: "radio", name, value });
    radio.addEventListener("change", () => choose(value));
    const words = element("span", {}, label, ...(about ? [" ", element("small", {}, about)] : []));
    return element("label", {}, radio, words);
  };
  const options = element("div", { class: "options" }, ...values.map(option));
  byId(`set-${name}`).append(element("legend", {}, legend), options);
  byId(`set-${name}`).hidden = values.length < 2;
}

const nameFields = () => [...byId("names").children];

/** `choose` is called with the choices that change. */
function buildSettings(choose, chooseTheme) {
  for (const [name, [legend, labelOf]] of Object.entries(RADIO_GROUPS)) {
    buildRadios(name, legend, OFFERED[name], labelOf, (value) => choose({ [name]: value }));
  }
  buildRadios("theme", "Theme", THEMES, (theme) => [capitalised(theme)], chooseTheme);
  for (const player of EVERYBODY) {
    const words = {
      placeholder: `Player ${player + 1}`,
      "aria-label": `Name of player ${player + 1}`,
    };
    byId("names").append(element("input", { type: "text", maxlength: LONGEST_NAME, ...words }));
  }
  byId("names").addEventListener("input", () =>
    choose({ names: nameFields().map((f) => f.value) }),
  );
  for (const name of ["firstTo", "rounds"]) {
    byId(name).addEventListener("input", () => choose({ [name]: byId(name).valueAsNumber }));
  }
}

function showSettings(choices, theme) {
  const { solo, starters, hasMatch } = goalOf(choices);
  const chosen = { ...choices, theme, starter: starterOf(choices).name };
  for (const radio of byId("settings").querySelectorAll("[type=radio]")) {
    radio.checked = radio.value === String(chosen[radio.name]);
    if (radio.name === "players") radio.disabled = radio.value === "1" && !solo;
    if (radio.name === "starter") radio.parentElement.hidden = !starters.includes(radio.value);
  }
  nameFields().forEach((field, player) => {
    setField(field, choices.names[player]);
    field.hidden = player >= choices.players;
  });
  for (const name of ["firstTo", "rounds"]) setField(byId(name), choices[name] ?? "");
  byId("set-starter").hidden = starters.length < 2 || choices.players < 2;
  byId("set-match").hidden = !hasMatch;
  setText("chosen", choicesInWords(choices));
}

/** The field that is being typed in is left alone. */
function setField(field, value) {
  if (field !== document.activeElement) field.value = value;
}
