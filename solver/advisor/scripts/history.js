// The actions of the evening, for Undo and for the next visit. Only they are saved: the state is
// found by playing them again.

const SAVE_VERSION = 2;

/** The text under a key. Where the browser refuses storage, the page itself is all there is. */
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Whether the text could be stored. */
function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Version 1 kept { goal, players, reroll, bonus, theme, scores }, under another key. */
function fromFirstVersion(text) {
  const old = JSON.parse(text);
  const scores = (old.scores ?? []).map((score) => ["score", score]);
  const actions = [["choose", { ...HOUSE.opening, ...old, ...HOUSE.given }], ...scores];
  return { version: SAVE_VERSION, theme: old.theme, actions };
}

class EveningHistory {
  theme = "auto";
  trouble = ""; // what went wrong with saving or loading, in words
  #actions = [];
  #evenings = [newEvening(possibleChoices(HOUSE.opening))];
  #lastStored = stored(HOUSE.storeKey);

  /** A copy of the page that was saved from a browser carries its evening in an attribute. */
  constructor() {
    const [text, first] = [
      this.#lastStored ?? document.body.dataset.saved,
      stored(HOUSE.firstStoreKey),
    ];
    if (text) this.#load(text, JSON.parse);
    else if (first) this.#load(first, fromFirstVersion);
  }

  get now() {
    return this.#evenings.at(-1);
  }

  get length() {
    return this.#actions.length;
  }

  /** Takes over what another tab has saved, and tells whether there was anything. */
  catchUp() {
    const text = stored(HOUSE.storeKey);
    if (text === null || text === this.#lastStored) return false;
    this.#lastStored = text;
    this.#load(text, JSON.parse);
    return true;
  }

  /** Whether the action was possible. It takes the place of all but the first `kept` actions. */
  act(action, kept = this.length) {
    this.#cut(kept);
    const isDone = this.#add(action);
    if (action[0] === "new evening") this.#forgetOldEvenings();
    this.save();
    return isDone;
  }

  undo() {
    this.#cut(Math.max(0, this.length - 1));
    this.save();
  }

  save() {
    const text = JSON.stringify({
      version: SAVE_VERSION,
      theme: this.theme,
      actions: this.#actions,
    });
    document.body.dataset.saved = text;
    const isSaved = store(HOUSE.storeKey, text);
    if (isSaved) this.#lastStored = text;
    this.trouble = isSaved ? "" : "This browser will not save the evening: keep the page open.";
  }

  #add(action) {
    const evening = afterAction(this.now, action);
    if (!evening) return false;
    this.#actions.push(action);
    this.#evenings.push(evening);
    return true;
  }

  #cut(kept) {
    this.#actions.splice(kept);
    this.#evenings.splice(kept + 1);
  }

  /** Undo reaches back through the evening before this one, and no further. */
  #forgetOldEvenings() {
    const start = this.#actions.slice(0, -1).findLastIndex(([name]) => name === "new evening");
    this.#actions.splice(0, start);
    this.#evenings.splice(1, start);
  }

  /** What cannot be read is put aside under another key, and not written over. */
  #load(text, read) {
    this.#cut(0);
    try {
      const { version, theme, actions } = read(text);
      document.body.dataset.saved = JSON.stringify({ version, theme, actions });
      if (version !== SAVE_VERSION) throw new Error("another version");
      if (THEMES.includes(theme)) this.theme = theme;
      if (!actions.every((action) => this.#add(action) || action[0] === "choose")) {
        throw new Error("an impossible action");
      }
    } catch {
      store(`${HOUSE.storeKey} unread`, text);
      this.trouble = `${this.length ? "Part of the" : "The"} saved evening could not be read.`;
    }
  }
}
