// The view of practice: its menu, a game or a drill under way, and how it went.

import { choicesOf, nameOf } from "../evening/choices.js";
import { candidatesOf, matchOf, moverOf, phaseOf, seatToMove } from "../evening/evening.js";
import { runningTotals, tallyOf } from "../evening/match.js";
import { matchResultOf } from "../evening/results.js";
import { isUnplayed, waitsFor } from "../evening/turn.js";
import { rulesOf } from "../house.js";
import { startingWith, total, without } from "../lists.js";
import { loadProgress, practiceTable, saveProgress } from "../practice/progress.js";
import {
  DRILL_DECISIONS,
  Drill,
  PracticeGame,
  ROUNDS_WITHOUT_A_LENGTH,
  YOU,
} from "../practice/session.js";
import { amountText, ifSolved, scoreText, stylesOnOffer, valueText } from "../solver/index.js";
import {
  capitalised,
  choicesInWords,
  counted,
  countedDice,
  joined,
  luckInWords,
  moveName,
  rollsLeft,
  rulesInBrief,
  sentences,
  today,
  whyNoAdvice,
} from "../words.js";
import { adviceOnCargo, bannerOf, showBanner } from "./advice.js";
import { button, byId, element, fieldById, note, rebuild, setText, setUsable } from "./draw.js";
import { showTray, trayDice } from "./tray.js";

/** @import { Table } from "../evening/choices.js" */
/** @import { Evening } from "../evening/evening.js" */
/** @import { Dice, GradedMove, Seat } from "../solver/index.js" */
/** @import { Banner } from "./advice.js" */

/** @typedef {PracticeGame | Drill} Session */
/** @typedef {[id: string, label: string, press: () => void]} Key */

const OPPONENT_MS = 700;
const RESULTS_SHOWN = 10;

export class Practice {
  progress = loadProgress();
  /** @type {Session | null} the one under way */
  session = null;
  /** @type {Session | null} the one that has just ended */
  ended = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer = undefined;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    byId("style").addEventListener("change", () => {
      this.progress.style = fieldById("style").value;
      saveProgress(this.progress);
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

  get #styles() {
    return stylesOnOffer(rulesOf(choicesOf(this.progress.table)));
  }

  get #style() {
    return Object.hasOwn(this.#styles, this.progress.style) ? this.progress.style : "best";
  }

  startGame() {
    this.session = new PracticeGame(this.progress.table, this.#style, Math.random);
  }

  startDrill() {
    const drill = new Drill(this.progress.table, this.progress.timesWrong, Math.random);
    this.session = drill;
    drill.next().then(this.redraw);
  }

  /** Nothing moves while another view is open. A session that is over goes into the results. */
  settle() {
    clearTimeout(this.#timer);
    const { session } = this;
    if (!session?.isOver) return;
    this.session = null;
    this.ended = session;
    if (!session.aim || !session.decisions.length) return;
    saveProgress(this.progress, {
      day: today(),
      kind: session instanceof Drill ? "Drill" : "Game",
      game: choicesInWords(session.evening.round.choices),
      cost: costOf(session) / session.decisions.length,
      isChance: session.aim.isChance,
    });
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
    byId("outcome").hidden = !this.ended;
    byId("outcome").replaceChildren(...(this.ended ? outcomeOf(this.ended) : []));
    const results = this.progress.results.filter(({ game }) => game === choicesInWords(choices));
    byId("progress").replaceChildren(...progressOf(results.slice(-RESULTS_SHOWN)));
  }

  /** @param {Session} session */
  showSession(session) {
    const { evening } = session;
    const isTurn = phaseOf(evening) === "turn";
    const solve = () => (isTurn ? ifSolved(() => seatToMove(evening), this.redraw) : undefined);
    const seat = session instanceof Drill ? session.deal?.seat : solve();
    const isYours = session instanceof Drill || session.isYours;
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
    const why = seat && whyNoAdvice(seat, evening.round.choices);
    const aim = `Moves are graded against perfect play ${seat?.aim.words}.`;
    setText("aim", seat ? sentences(why, aim) : "");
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
      return [["next", "Next", () => session.next().then(this.redraw)]];
    }
    /** @param {Dice | null} keep */
    const move = (keep) => () => {
      session.move(seat, keep);
      if (session instanceof Drill && !session.showsMistake) session.next().then(this.redraw);
    };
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
const costOf = ({ decisions }) => total(decisions.map(({ cost }) => cost));

/** @type {(graded: GradedMove, isChance: boolean) => string} */
function mistakeInWords({ position, played, best, cost }, isChance) {
  const where = `With ${position.cargo} and ${rollsLeft(position.left)}`;
  const loss = `“${moveName(played)}” costs ${valueText(cost, isChance)}`;
  return `${where}, the best move is “${moveName(best)}”. ${loss}.`;
}

/** What the board showed at your decision, as far as the best move depends on it.
 * @param {Evening} evening */
function boardInWords(evening) {
  const { round } = evening;
  if (round.choices.goal === "score") return "";
  if (round.choices.goal === "total") {
    const totals = runningTotals(round, tallyOf(matchOf(evening)));
    const [yours, ...others] = startingWith(round.order, YOU).map((player) =>
      amountText(totals[player] ?? 0),
    );
    return `Your total was ${yours}${others.length ? `, against ${joined(others)}` : ""}.`;
  }
  const scores = round.turns.map(({ score }) => score);
  return scores.length ? `You played after ${joined(scores)}.` : "You played first.";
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
    `Cargo ${turn.cargo} scores ${scoreText(seat.rules.score(turn))}; ${rollsLeft(turn.left)}.`,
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
    `Cost for each decision: ${valueText(costOf(session) / decisions.length, aim.isChance)}.`,
    isGame && `Luck: ${luckInWords(session.luck, aim.isChance)}.`,
  );
  const items = mistakes.map((each) =>
    element("li", {}, sentences(boardInWords(each.evening), mistakeInWords(each, aim.isChance))),
  );
  const unit = note(`Cost is what your moves gave away, in ${aim.valueName.toLowerCase()}.`);
  return [...parts, element("p", {}, summary), unit, element("ul", { class: "log" }, ...items)];
}

/** @param {Practice["progress"]["results"]} results */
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
