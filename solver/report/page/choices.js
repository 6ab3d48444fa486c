// The choices, and remembering them.

const OFFERED = { ...DATA.offered, theme: ["auto", "light", "dark"] };
const PRESET = { goal: "score", players: 2, theme: "auto", ...DATA.preset };

// All local files may share one store, so each house game keeps to a key of its own.
const STORE_KEY = `scc-solve ${JSON.stringify([HOUSE, DATA.preset])}`;

/** Choices that this page can answer, as near as may be to anything at all. */
function possible(wanted) {
  const choices = {};
  for (const [name, offered] of Object.entries(OFFERED)) {
    choices[name] = offered.includes(wanted?.[name]) ? wanted[name] : PRESET[name];
  }
  const scores = Array.isArray(wanted?.scores) ? wanted.scores.slice(0, choices.players - 1) : [];
  const wrong = scores.findIndex((score) => !gameOf(choices).scores.includes(score));
  return { ...choices, scores: wrong < 0 ? scores : scores.slice(0, wrong) };
}

function recalled() {
  try {
    return possible(JSON.parse(localStorage.getItem(STORE_KEY)));
  } catch {
    return possible({});
  }
}

function remember(choices) {
  try {
    localStorage.setItem(STORE_KEY, JSON.stringify(choices));
  } catch {
    // Where storage is refused or full, the choices last until the page is closed.
  }
}
