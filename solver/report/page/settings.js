// The controls for the choices and the scores so far.

const SETTINGS = {
  goal: { legend: "Goal", label: (goal) => GOAL_NAMES[goal] },
  players: { legend: "Players", label: String },
  reroll: {
    legend: "Cargo dice that a re-roll throws",
    label: (reroll) => {
      if (CARGO_SIZE === 1 && reroll !== "none") return "The die";
      return capitalised(reroll === "both" ? ALL : reroll);
    },
  },
  bonus: {
    legend: "Dropping Anchor",
    label: (bonus) => (bonus === "0" ? "Off" : `+${bonus} per unused roll`),
  },
  theme: { legend: "Theme", label: capitalised },
};

/** `choose` is called with the choices that change. */
function buildSettings(choose) {
  for (const [name, { legend, label }] of Object.entries(SETTINGS)) {
    const options = OFFERED[name].map((value) => {
      const radio = element("input", { type: "radio", name, value });
      radio.addEventListener("change", () => choose({ [name]: value }));
      return element("label", {}, radio, element("span", {}, label(value)));
    });
    const group = element("fieldset", { id: `set-${name}` }, element("legend", {}, legend));
    group.append(element("div", { class: "segments" }, ...options));
    group.hidden = options.length < 2;
    byId("settings").append(group);
  }
  buildScores(choose);
}

const scorePickers = () => [...byId("scores").querySelectorAll("select")];

/** A list for each earlier seat offers only the scores that a turn can give. */
function buildScores(choose) {
  const entered = () =>
    scorePickers()
      .map((picker) => picker.value)
      .filter(Boolean);
  for (const seat of range(1, Math.max(...OFFERED.players) - 1)) {
    const picker = element("select", { "aria-label": `Score of seat ${seat}` });
    picker.addEventListener("change", () => choose({ scores: entered() }));
    byId("new-round").before(picker);
  }
  byId("new-round").addEventListener("click", () => choose({ scores: [] }));
}

function showSettings(choices) {
  for (const radio of byId("settings").querySelectorAll("input")) {
    radio.checked = radio.value === String(choices[radio.name]);
  }
  byId("round").hidden = byId("set-players").hidden = choices.goal === "score";
  setText("chosen", choicesInWords(choices));
  showScores(choices);
}

function showScores(choices) {
  const { scores, players } = choices;
  const possibleScores = gameOf(choices).scores;
  scorePickers().forEach((picker, seat) => {
    const isNext = seat >= scores.length;
    picker.replaceChildren(
      new Option(isNext ? "+ Add" : "Remove", ""),
      ...possibleScores.map((score) => new Option(score)),
    );
    picker.value = scores[seat] ?? "";
    picker.hidden = seat > scores.length || seat >= players - 1;
    picker.classList.toggle("next", isNext);
  });
  byId("new-round").setAttribute("aria-disabled", !scores.length);
  setText("seat", `You are in seat ${scores.length + 1} of ${players}`);
}
