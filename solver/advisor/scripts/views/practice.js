// The view of practice: its menu, a game or a drill under way, and how it went.

import { choicesOf, nameOf } from "../evening/choices.js";
import { candidatesOf, matchOf, moverOf, phaseOf } from "../evening/evening.js";
import { standingOf, tallyOf } from "../evening/match.js";
import { matchResultOf } from "../evening/results.js";
import { isUnplayed, waitsFor } from "../evening/turn.js";
import { gameOf, rulesOf } from "../house.js";
import { sumOf, without } from "../lists.js";
import { loadProgress, practiceTable, saveProgress } from "../practice/progress.js";
import {
  DRILL_DECISIONS,
  Drill,
  PracticeGame,
  ROUNDS_WITHOUT_A_LENGTH,
  styleAt,
  YOU,
} from "../practice/session.js";
import { ifSolved, scoreText, stylesOnOffer, valueText } from "../solver/index.js";
import {
  capitalised,
  cargoInWords,
  choicesInWords,
  counted,
  countedDice,
  gameInBrief,
  moveName,
  rollsLeft,
  rulesInBrief,
  sentences,
  signedText,
  standingInWords,
  today,
} from "../words.js";
import { adviceInGame, bannerOf, netInWords, showBanner } from "./advice.js";
import { button, byId, element, fieldById, rebuild, setText, setUsable, tableRow } from "./draw.js";
import { showTray, trayDice } from "./tray.js";

/** @import { Table } from "../evening/choices.js" */
/** @import { Solved } from "../evening/evening.js" */
/** @import { Result } from "../practice/progress.js" */
/** @import { Decision } from "../practice/session.js" */
/** @import { Dice, Seat } from "../solver/index.js" */
/** @import { Banner } from "./advice.js" */

/** @typedef {PracticeGame | Drill} Session */
/** @typedef {[id: string, label: string, press: () => void]} Key */

const OPPONENT_MS = 700;
const RESULTS_SHOWN = 10;

export class Practice {
  progress = loadProgress();
  /** @type {Session | null} the one that has just been completed */
  #completed = null;
  #isSaved = true;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer = undefined;
  /** @type {Solved | undefined} */
  #solved = undefined;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    byId("style").addEventListener("change", () => {
      this.progress.style = fieldById("style").value;
      this.#save();
      redraw();
    });
    byId("hint").addEventListener("click", () => {
      if (this.session && byId("hint").matches("[aria-disabled=false]"))
        this.session.showsHint = true;
      redraw();
    });
    byId("finish").addEventListener("click", () => {
      if (this.session) this.session.isEnded = true;
      redraw();
    });
  }

  /** @param {Partial<Table>} changes */
  choose(changes) {
    const table = { ...this.progress.table, ...changes };
    this.progress.table = practiceTable(table);
    this.#completed = null;
    this.#save();
  }

  /** @param {Result[]} results */
  #save(...results) {
    this.#isSaved = saveProgress(this.progress, ...results);
  }

  /** The one under way. One that Finish has broken off waits until another starts. */
  get session() {
    return this.progress.session?.isEnded ? null : this.progress.session;
  }

  goOn() {
    if (this.progress.session) this.progress.session.isEnded = false;
  }

  startGame() {
    this.progress.session = new PracticeGame(this.progress.table, this.progress.style);
  }

  startDrill() {
    this.progress.session = new Drill(
      this.progress.table,
      this.progress.style,
      this.progress.timesWrong,
    );
  }

  /** Call before anything is drawn. It solves and stores the session, which waits while another
   * view is open.
   * @param {boolean} isShown */
  settle(isShown) {
    clearTimeout(this.#timer);
    const { progress } = this;
    const { session } = progress;
    if (!session || !(isShown || progress.isShown)) return;
    const isOn = isShown && !session.isEnded;
    if (isOn && !session.isComplete) this.#solved = ifSolved(() => session.solve(), this.redraw);
    if (session.isComplete) {
      this.#completed = session;
      progress.session = null;
    }
    progress.isShown = isOn && !session.isComplete;
    this.#save(...(session.isComplete ? resultsOf(session) : []));
  }

  /** A mistake in the last move, and trouble with saving. */
  get notice() {
    const graded = this.session?.graded;
    return sentences(
      graded?.cost && `A mistake. ${mistakeInWords(graded)}`,
      !this.#isSaved && "This browser will not save your practice, or its results.",
    );
  }

  showMenu() {
    const choices = choicesOf(this.progress.table);
    const length =
      choices.firstTo || choices.rounds ? "a match" : `${ROUNDS_WITHOUT_A_LENGTH} rounds`;
    setText("start-game", `Play ${length}`);
    const styles = stylesOnOffer(gameOf(choices));
    rebuild("style", styles, () =>
      styles.map(([value, words]) =>
        element("option", { value }, `${capitalised(value)}: ${words}`),
      ),
    );
    fieldById("style").value = styleAt(this.progress.table, this.progress.style);
    byId("opponents").hidden = choices.players < 2;
    const ended = this.progress.session ?? this.#completed;
    byId("go-on").hidden = !this.progress.session;
    byId("outcome").hidden = !ended;
    byId("outcome").replaceChildren(...(ended ? outcomeOf(ended) : []));
    const results = this.progress.results.filter(({ game }) => game === choicesInWords(choices));
    byId("progress").replaceChildren(...progressOf(results.slice(-RESULTS_SHOWN)));
  }

  /** @param {Session} session */
  showSession(session) {
    const { evening, isYours } = session;
    const [solved, seat] = [this.#solved, this.#solved?.seat];
    if (session instanceof PracticeGame && !isYours && solved) {
      const goOn = () => {
        session.goOn(solved);
        this.redraw();
      };
      this.#timer = setTimeout(goOn, OPPONENT_MS);
    }
    const isOpen = session.showsHint || (session instanceof Drill && session.showsMistake);
    const banner = practiceBanner(session, (isYours && solved) || {}, isOpen);
    showBanner(banner);
    byId("play-view").setAttribute("aria-busy", String(!isYours || !solved));
    const aim = `Moves are graded by best play ${seat?.aim.words}.`;
    const against = session.style !== "best" && `That allows for the style “${session.style}”.`;
    setText("aim", seat ? sentences(seat.cannot, aim, against, isOpen && netInWords(seat)) : "");
    const news = newsOf(session, banner.verdict);
    rebuild(
      "news",
      news.map((line) => line.textContent),
      () => news,
    );

    const dice = trayDice(rulesOf(evening.round.choices), evening.turn, isOpen ? seat : undefined);
    showTray(dice.map((lying) => ({ ...lying, action: undefined })));
    setText("prompt", promptOf(session, isYours));
    const keys = isYours ? this.#keys(session, seat) : [];
    this.#showKeys(keys);
    setUsable(byId("hint"), keys.length > 1);
  }

  /** @type {(session: Session, seat: Seat | undefined) => Key[]} */
  #keys(session, seat) {
    const { evening } = session;
    const { turn, table } = evening;
    if (session instanceof PracticeGame && phaseOf(evening) === "starter") {
      return candidatesOf(evening).map((player) => {
        return [
          `start ${player}`,
          nameOf(table.names, player),
          () => {
            session.showsHint = false;
            session.act(["player", player]);
          },
        ];
      });
    }
    if (!seat) return [];
    if (session instanceof Drill && session.showsMistake) {
      return [["next", "Next", () => session.next()]];
    }
    /** @param {Dice | null} keep */
    const move = (keep) => () => session.move(seat, keep);
    const waiting = waitsFor(seat.rules, turn);
    if (waiting === "end") return [["next", "Next", move(null)]];
    if (waiting === "dice" && session instanceof PracticeGame) {
      return [["roll", `Roll ${countedDice(seat.rules.inHand(turn))}`, () => session.roll(seat)]];
    }
    /** @type {Key[]} */
    const rerolls = seat.rules.keeps(turn).map((keep) => {
      return [
        `keep ${keep}`,
        moveName({ keep, thrown: without(turn.cargo ?? [], keep) }),
        move(keep),
      ];
    });
    return [["stop", `Stop on ${scoreText(seat.rules.score(turn))}`, move(null)], ...rerolls];
  }

  /** The keyboard's focus stays among the keys when they change.
   * @param {Key[]} keys */
  #showKeys(keys) {
    const group = byId("practice-moves");
    const hadFocus = group.contains(document.activeElement);
    const buttons = keys.map(([value, label, press]) => {
      const onPress = () => {
        press();
        this.redraw();
      };
      return button({ value }, onPress, label);
    });
    group.replaceChildren(...buttons);
    if (hadFocus) (buttons[0] ?? group).focus({ preventScroll: true });
  }
}

/** The decisions that were made without a hint, summed up for each unit of cost.
 * @param {Session} session */
function figuresOf({ decisions, lucks }) {
  const own = decisions.filter(({ isHinted }) => !isHinted);
  return [...new Map(own.map(({ unit }) => [unit.valueName, unit])).values()].map((unit) => {
    const costs = own
      .filter((each) => each.unit.valueName === unit.valueName)
      .map(({ cost }) => cost);
    return { ...unit, costs, mean: sumOf(costs) / costs.length, luck: lucks[unit.valueName] };
  });
}

/** @type {(session: Session) => Result[]} */
function resultsOf(session) {
  const { kind, evening, style } = session;
  const game = choicesInWords(evening.round.choices);
  return figuresOf(session).map(({ costs, mean, isChance }) => {
    return { day: today(), kind, game, cost: mean, isChance, decisions: costs.length, style };
  });
}

/** @param {Decision} decision */
function mistakeInWords({ position, played, best, cost, unit: { isChance } }) {
  const where = `With ${position.cargo} and ${rollsLeft(position.left)}`;
  const loss = `“${moveName(played)}” costs ${valueText(cost, isChance)}`;
  return `${where}, the best move is “${moveName(best)}”. ${loss}.`;
}

/** The advice stays hidden until it is asked for.
 * @type {(session: Session, solved: Solved, isOpen: boolean) => Banner} */
function practiceBanner(session, { seat, starters }, isOpen) {
  const { turn } = session.evening;
  if (starters && isOpen) return bannerOf(session.evening, { starters });
  if (!seat || waitsFor(seat.rules, turn) !== "move") {
    const banner = bannerOf(session.evening, { seat });
    const isNews = banner.tone === "result" || !isUnplayed(turn);
    if (seat && banner.tone === "result") return banner;
    if (isNews && session instanceof PracticeGame) {
      return { ...banner, rows: [], reason: seat ? banner.reason : "" };
    }
    if (!seat) return { tone: "quiet", verdict: "", reason: "" };
    const { round } = session.evening;
    const isFirst = !matchOf(session.evening).rounds.length;
    const reason = isFirst
      ? sentences(rulesInBrief(round.choices), gameInBrief(round.choices))
      : "";
    return { tone: "quiet", verdict: "Your turn.", reason };
  }
  if (isOpen) return adviceInGame(seat, turn);
  const moment = session instanceof Drill ? session.deal?.moment : undefined;
  const { goal } = session.evening.round.choices;
  const reason = sentences(
    cargoInWords(seat.rules, turn),
    moment?.pot && goal === "pot" && `The pot is ${counted(moment.pot, "ante")}.`,
  );
  return { tone: "result", verdict: "Stop, or re-roll?", reason };
}

/** @type {(session: Session, isYours: boolean) => string} */
function promptOf(session, isYours) {
  const { evening, decisions } = session;
  if (session instanceof Drill) {
    return `Decision ${decisions.length + (session.showsMistake ? 0 : 1)} of ${DRILL_DECISIONS}.`;
  }
  if (phaseOf(evening) === "roll-off") return "The dice decide…";
  if (evening.admiral === YOU) return "Who starts?";
  if (isYours) return "Your turn.";
  return `${nameOf(evening.table.names, evening.admiral ?? moverOf(evening))} is playing…`;
}

/** @type {(session: Session, verdict?: string) => HTMLElement[]} */
function newsOf(session, verdict) {
  const news = session instanceof Drill ? [] : session.news;
  const lines = news.at(-1) === verdict ? news.slice(0, -1) : news;
  // Praise names no move, and stands below the next question, whose answer may be another.
  const isRight = verdict !== undefined && session.graded?.cost === 0 && !session.graded.isHinted;
  return [...(isRight ? ["Your last move was right."] : []), ...lines].map((line) =>
    element("li", {}, line),
  );
}

/** @param {PracticeGame} game */
function standingsOf({ evening }) {
  const [{ table, round }, tally] = [evening, tallyOf(matchOf(evening))];
  const sign = round.choices.goal === "avoid-last" ? -1 : 1;
  const rows = table.seats
    .toSorted((a, b) => sign * (standingOf(tally, b) - standingOf(tally, a)))
    .map((player) => [
      nameOf(table.names, player),
      standingInWords(round.choices, standingOf(tally, player)),
    ])
    .filter(([, standing]) => standing)
    .map((cells) => tableRow(...cells.map((text) => element("td", {}, text))));
  return element("table", { class: "balances" }, ...rows);
}

/** @param {Session} session */
function outcomeOf(session) {
  const { evening, decisions, isComplete } = session;
  const isGame = session instanceof PracticeGame;
  const ending = isComplete ? "The drill is over." : "The drill is broken off.";
  const title = isGame ? matchResultOf(matchOf(evening), evening.table.names) : ending;
  const summaries = figuresOf(session).map(({ costs, mean, luck, valueName, isChance }) =>
    sentences(
      `${counted(costs.length, "decision")}, ${counted(costs.filter(Boolean).length, "mistake")}.`,
      `Cost for each decision: ${valueText(mean, isChance)}.`,
      luck !== undefined && `Luck: ${signedText(luck, isChance)}.`,
      `Cost is what your moves gave away, in ${valueName.toLowerCase()}.`,
    ),
  );
  const hints = decisions.filter(({ isHinted }) => isHinted).length;
  const remarks = sentences(
    !decisions.length &&
      `${!isGame && isComplete ? "This game has" : "You had"} no decision to make.`,
    hints && `The result leaves out ${counted(hints, "move")} made with a hint.`,
    !isComplete && "A result is kept only if you play to the end.",
  );
  const mistakes = decisions.filter(({ cost }) => cost);
  const items = mistakes.map((each) =>
    element("li", {}, sentences(each.board, mistakeInWords(each))),
  );
  return [
    element("h2", {}, title),
    element("ul", { class: "small lines" }, ...newsOf(session)),
    ...(isGame ? [standingsOf(session)] : []),
    ...[...summaries, remarks].map((text) => element("p", {}, text)),
    element("ul", { class: "log" }, ...items),
  ];
}

/** @param {Result[]} results */
function progressOf(results) {
  if (!results.length) return [];
  const rows = results.toReversed().map(({ day, kind, cost, isChance, decisions, style }) => {
    const most =
      Math.max(...results.map((each) => (each.isChance === isChance ? each.cost : 0))) || 1;
    const parts = [
      kind,
      day,
      decisions && counted(decisions, "decision"),
      style !== "best" && style,
    ];
    const bar = element("td", { class: "bar", style: `--share: ${(100 * cost) / most}%` });
    bar.append(valueText(cost, isChance));
    return element("tr", {}, element("td", {}, parts.filter(Boolean).join(", ")), bar);
  });
  const title = element("h2", {}, "Your cost for each decision in this game, latest first");
  return [title, element("table", { class: "balances" }, ...rows)];
}
