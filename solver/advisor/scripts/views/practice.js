// The view of practice: its menu, a game or a drill under way, and how it went.

import { choicesOf, nameOf } from "../evening/choices.js";
import { candidatesOf, matchOf, moverOf, phaseOf } from "../evening/evening.js";
import { matchResultOf } from "../evening/results.js";
import { isUnplayed, waitsFor } from "../evening/turn.js";
import { rulesOf } from "../house.js";
import { sumOf, without } from "../lists.js";
import { loadProgress, practiceTable, saveProgress } from "../practice/progress.js";
import {
  DRILL_DECISIONS,
  Drill,
  PracticeGame,
  ROUNDS_WITHOUT_A_LENGTH,
  YOU,
} from "../practice/session.js";
import { ifSolved, scoreText, stylesOnOffer, valueText } from "../solver/index.js";
import {
  capitalised,
  cargoInWords,
  choicesInWords,
  counted,
  countedDice,
  moveName,
  rollsLeft,
  rulesInBrief,
  sentences,
  signedText,
  today,
} from "../words.js";
import { adviceOnCargo, bannerOf, netInWords, showBanner } from "./advice.js";
import { button, byId, element, fieldById, note, rebuild, setText, setUsable } from "./draw.js";
import { showTray, trayDice } from "./tray.js";

/** @import { Table } from "../evening/choices.js" */
/** @import { Result } from "../practice/progress.js" */
/** @import { Choices, Dice, GradedMove, Seat } from "../solver/index.js" */
/** @import { Banner } from "./advice.js" */

/** @typedef {PracticeGame | Drill} Session */
/** @typedef {[id: string, label: string, press: () => void]} Key */

const OPPONENT_MS = 700;
const RESULTS_SHOWN = 10;

export class Practice {
  progress = loadProgress();
  /** @type {Session | null} the one that has just ended */
  ended = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer = undefined;
  /** @type {Seat | undefined} the session's seat to move, once it is solved */
  #seat = undefined;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    byId("style").addEventListener("change", () => {
      this.progress.style = fieldById("style").value;
      saveProgress(this.progress);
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
    this.ended = null;
    saveProgress(this.progress);
  }

  get session() {
    return this.progress.session;
  }

  get #styles() {
    return stylesOnOffer(rulesOf(choicesOf(this.progress.table)));
  }

  get #style() {
    return Object.hasOwn(this.#styles, this.progress.style) ? this.progress.style : "best";
  }

  startGame() {
    this.progress.session = new PracticeGame(this.progress.table, this.#style);
  }

  startDrill() {
    this.progress.session = new Drill(this.progress.table, this.progress.timesWrong);
  }

  /** Call before anything is drawn. It solves and stores the session, which waits while another
   * view is open.
   * @param {boolean} isShown */
  settle(isShown) {
    clearTimeout(this.#timer);
    const { session, progress } = this;
    if (!session || !(isShown || progress.isShown)) return;
    if (isShown && !session.isOver) this.#seat = ifSolved(() => session.seat(), this.redraw);
    if (session.isOver) {
      this.ended = session;
      progress.session = null;
    }
    progress.isShown = isShown && !session.isOver;
    saveProgress(progress, ...(session.isOver ? resultsOf(session) : []));
  }

  /** What the last move cost, in words. */
  get notice() {
    const { graded, aim } = this.session ?? {};
    if (!graded || !aim) return "";
    if (!graded.cost) return `Right: ${moveName(graded.played).toLowerCase()}.`;
    return `A mistake. ${mistakeInWords(graded, aim.isChance)}`;
  }

  showMenu() {
    const choices = choicesOf(this.progress.table);
    const length =
      choices.firstTo || choices.rounds ? "a match" : `${ROUNDS_WITHOUT_A_LENGTH} rounds`;
    setText("start-game", `Play ${length}`);
    const styles = Object.entries(this.#styles);
    rebuild("style", styles, () =>
      styles.map(([value, words]) =>
        element("option", { value }, `${capitalised(value)}: ${words}`),
      ),
    );
    fieldById("style").value = this.#style;
    byId("opponents").hidden = choices.players < 2;
    setText("style-note", styleWarning(this.#style, choices));
    byId("outcome").hidden = !this.ended;
    byId("outcome").replaceChildren(...(this.ended ? outcomeOf(this.ended) : []));
    const results = this.progress.results.filter(({ game }) => game === choicesInWords(choices));
    byId("progress").replaceChildren(...progressOf(results.slice(-RESULTS_SHOWN)));
  }

  /** @param {Session} session */
  showSession(session) {
    const { evening, isYours } = session;
    const [seat, isTurn] = [this.#seat, phaseOf(evening) === "turn"];
    if (session instanceof PracticeGame && !isYours && (seat || !isTurn)) {
      const goOn = () => {
        session.goOn(seat);
        this.redraw();
      };
      this.#timer = setTimeout(goOn, OPPONENT_MS);
    }
    const isOpen = session.showsHint || (session instanceof Drill && session.showsMistake);
    const banner = practiceBanner(session, isYours ? seat : undefined, isOpen);
    showBanner(banner);
    byId("play-view").setAttribute("aria-busy", String(!isYours || (isTurn && !seat)));
    const aim = `Moves are graded against perfect play ${seat?.aim.words}.`;
    setText(
      "aim",
      seat ? sentences(seat.cannot, aim, warningIn(session), isOpen && netInWords(seat)) : "",
    );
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
    setUsable(byId("hint"), isTurn && keys.length > 1);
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
          () => session.act(["player", player]),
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

/** @param {Session} session */
const meanCost = ({ decisions }) => sumOf(decisions.map(({ cost }) => cost)) / decisions.length;

/** A session without a decision leaves no result.
 * @type {(session: Session) => Result[]} */
function resultsOf(session) {
  const { kind, evening, decisions, aim } = session;
  if (!aim || !decisions.length) return [];
  const game = choicesInWords(evening.round.choices);
  return [{ day: today(), kind, game, cost: meanCost(session), isChance: aim.isChance }];
}

/** A warning for a game against opponents of a style other than the best, or else "".
 * @type {(style: string, choices: Choices) => string} */
const styleWarning = (style, { goal, players }) =>
  style === "best" || goal === "score" || players < 2
    ? ""
    : `Hints and costs do not allow for the opponents' style, “${style}”.`;

/** @param {Session} session */
const warningIn = (session) =>
  session instanceof Drill ? "" : styleWarning(session.style, session.evening.round.choices);

/** @type {(graded: GradedMove, isChance: boolean) => string} */
function mistakeInWords({ position, played, best, cost }, isChance) {
  const where = `With ${position.cargo} and ${rollsLeft(position.left)}`;
  const loss = `“${moveName(played)}” costs ${valueText(cost, isChance)}`;
  return `${where}, the best move is “${moveName(best)}”. ${loss}.`;
}

/** The advice stays hidden until it is asked for.
 * @type {(session: Session, seat: Seat | undefined, isOpen: boolean) => Banner} */
function practiceBanner(session, seat, isOpen) {
  const { turn } = session.evening;
  if (!seat || waitsFor(seat.rules, turn) !== "move") {
    const banner = bannerOf(session.evening, seat);
    const isNews = banner.tone === "result" || !isUnplayed(turn);
    if (seat && banner.tone === "result") return banner;
    if (isNews && session instanceof PracticeGame) {
      return { ...banner, rows: [], reason: seat ? banner.reason : "" };
    }
    if (!seat) return { tone: "quiet", verdict: "", reason: "" };
    const { round } = session.evening;
    const isFirst = !matchOf(session.evening).rounds.length;
    return {
      tone: "quiet",
      verdict: "Your turn.",
      reason: isFirst ? rulesInBrief(round.choices) : "",
    };
  }
  if (isOpen) return adviceOnCargo(seat, turn);
  const moment = session instanceof Drill ? session.deal?.moment : undefined;
  const { goal, rounds } = session.evening.round.choices;
  const reason = sentences(
    cargoInWords(seat.rules, turn),
    moment?.pot && goal === "pot" && `The pot is ${counted(moment.pot, "ante")}.`,
    moment && rounds && goal === "total" && `Round ${(moment.played ?? 0) + 1} of ${rounds}.`,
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
  return lines.map((line) => element("li", {}, line));
}

/** @param {Session} session */
function outcomeOf(session) {
  const { evening, decisions, aim } = session;
  const isGame = session instanceof PracticeGame;
  const title = isGame
    ? matchResultOf(matchOf(evening), evening.table.names)
    : "The drill is over.";
  const news = element("ul", { class: "small lines" }, ...newsOf(session));
  const parts = [element("h2", {}, title), news];
  if (!aim || !decisions.length) {
    const why = !isGame && session.deal === null ? "This game has no" : "You had no";
    return [...parts, element("p", {}, `${why} decision to make.`)];
  }
  const mistakes = decisions.filter(({ cost }) => cost);
  const summary = sentences(
    `${counted(decisions.length, "decision")}, ${counted(mistakes.length, "mistake")}.`,
    `Cost for each decision: ${valueText(meanCost(session), aim.isChance)}.`,
    isGame && `Luck: ${signedText(session.luck, aim.isChance)}.`,
  );
  const items = mistakes.map((each) =>
    element("li", {}, sentences(each.board, mistakeInWords(each, aim.isChance))),
  );
  const unit = note(
    sentences(
      `Cost is what your moves gave away, in ${aim.valueName.toLowerCase()}.`,
      warningIn(session),
    ),
  );
  return [...parts, element("p", {}, summary), unit, element("ul", { class: "log" }, ...items)];
}

/** @param {Result[]} results */
function progressOf(results) {
  if (!results.length) return [];
  const most = Math.max(...results.map(({ cost }) => cost)) || 1;
  const rows = results.toReversed().map(({ day, kind, cost, isChance }) => {
    const bar = element("td", { class: "bar", style: `--share: ${(100 * cost) / most}%` });
    bar.append(valueText(cost, isChance));
    return element("tr", {}, element("td", {}, `${kind}, ${day}`), bar);
  });
  const title = element("h2", {}, "Your cost for each decision in this game, latest first");
  return [title, element("table", { class: "balances" }, ...rows)];
}
