// The people among the choices: their names and seats, and who leaves, comes back or joins.

import { playsIn } from "../evening/changes.js";
import { fewestPlayers, LONGEST_NAME, nameKey, nameOf } from "../evening/choices.js";
import { matchOf } from "../evening/evening.js";
import { HOUSE } from "../house.js";
import { without } from "../lists.js";
import { amountOf, amountText } from "../solver/index.js";
import { ask } from "./dialog.js";
import { button, byId, element, fieldById, nameTag, rebuild, setField } from "./draw.js";

/** @import { Action } from "../evening/actions.js" */
/** @import { Table } from "../evening/choices.js" */
/** @import { Evening } from "../evening/evening.js" */

/**
 * What the controls of the choices can do.
 * @typedef {object} Chooser
 * @property {() => Evening} now
 * @property {(changes: Partial<Table>, hint?: string) => void} change
 * @property {(action: Action) => void} act
 * @property {(why: string) => void} refuse
 */

/** @param {Evening} evening */
const roundsOf = ({ matches, round }) => [...matches.flatMap((match) => match.rounds), round];

/** Whether somebody has a score or a starting total in this evening.
 * @type {(evening: Evening, player: number) => boolean} */
const hasPast = (evening, player) =>
  playsIn(roundsOf(evening), player) || evening.matches.some((match) => match.headStarts[player]);

/** Those who are not at the table, but have a name or a past there.
 * @param {Evening} evening */
function awayOf(evening) {
  const { names, seats } = evening.table;
  return without([...names.keys()], seats).filter(
    (one) => names[one].trim() || hasPast(evening, one),
  );
}

/** @type {number[]} the seats before their number was cut, until somebody taps Leave or Add */
let recent = [];

/** @param {number[]} seats */
const isCutFromRecent = (seats) => seats.every((player, seat) => player === recent[seat]);

/** A number of players can be changed back in a later visit too, unless play has gone on.
 * @type {(evening: Evening, hasPlayed: boolean) => void} */
export function beginChoosing({ table }, hasPlayed) {
  if (hasPlayed || !isCutFromRecent(table.seats)) recent = table.seats;
}

/** The table with that many players. The last seats leave, and those who join are new, unless
 * they are among the `recent`: then a number that is changed back loses nobody.
 * @type {(evening: Evening, count: number) => Pick<Table, "names" | "seats">} */
export function peopleCounting(evening, count) {
  const names = [...evening.table.names];
  const seats = evening.table.seats.slice(0, count);
  const unused = without([...names.keys()], awayOf(evening));
  const isCut = isCutFromRecent(seats);
  const joining = without([...new Set([...(isCut ? recent : []), ...unused])], seats);
  while (seats.length < count) seats.push(joining.shift() ?? names.push("") - 1);
  return { names, seats };
}

const FULL = `The table has room for ${HOUSE.mostPlayers}. Let somebody leave first.`;

/** @param {Chooser} chooser */
export function buildPeople(chooser) {
  byId("add-player").addEventListener("click", () => {
    const count = chooser.now().table.seats.length + 1;
    recent = [];
    if (count > HOUSE.mostPlayers) chooser.refuse(FULL);
    else chooser.change(peopleCounting(chooser.now(), count));
  });
}

/** @type {(evening: Evening, chooser: Chooser) => void} */
export function showPeople(evening, chooser) {
  const { names, seats, wanted } = evening.table;
  const mayLeave = seats.length > fewestPlayers(wanted);
  rebuild("names", [seats, mayLeave], () =>
    seats.map((player, seat) => seatRow(player, seat, mayLeave, chooser)),
  );
  for (const player of seats) setField(`name-${player}`, names[player]);

  const away = awayOf(evening);
  byId("set-away").hidden = !away.length;
  rebuild("away", [away, away.map((player) => names[player])], () =>
    away.map((player) =>
      button({ value: player }, () => comeBack(player, chooser), nameTag(nameOf(names, player))),
    ),
  );
  showHeadStarts(evening, chooser);
}

/** @type {(player: number, seat: number, mayLeave: boolean, chooser: Chooser) => HTMLElement} */
function seatRow(player, seat, mayLeave, chooser) {
  const field = element("input", {
    id: `name-${player}`,
    type: "text",
    autocomplete: "off",
    maxlength: LONGEST_NAME,
    placeholder: nameOf([], player),
    "aria-label": `Name in seat ${seat + 1}`,
  });
  field.addEventListener("change", () => {
    rename(player, field.value.trim(), chooser);
    field.value = chooser.now().table.names[player];
  });
  const seats = () => chooser.now().table.seats;
  const moveUp = () => {
    if (seat)
      chooser.change({
        seats: seats()
          .toSpliced(seat, 1)
          .toSpliced(seat - 1, 0, player),
      });
    byId(`up-${player}`).focus();
  };
  const leave = () => {
    recent = [];
    if (mayLeave) chooser.change({ seats: without(seats(), [player]) });
    else chooser.refuse("This game cannot go on with fewer players. Let somebody join first.");
  };
  const up = {
    id: `up-${player}`,
    "aria-label": `Move seat ${seat + 1} up`,
    "aria-disabled": !seat,
  };
  const out = { id: `leave-${player}`, "aria-label": `Leave seat ${seat + 1}` };
  return element("div", {}, field, button(up, moveUp, "↑"), button(out, leave, "Leave"));
}

/** A name that is typed over that of somebody who has played may be a newcomer's, so it is asked
 * whose it is.
 * @type {(player: number, name: string, chooser: Chooser) => void} */
function rename(player, name, chooser) {
  const evening = chooser.now();
  const { seats, names: before } = evening.table;
  const [old, names, away] = [before[player], before.with(player, name), awayOf(evening)];
  const others = without([...seats, ...away], [player]);
  const twin = others.find((one) => nameKey(nameOf(names, one)) === nameKey(nameOf(names, player)));
  if (twin !== undefined) {
    const cure = away.includes(twin) ? "Bring them back from “Away”, or add" : "Add";
    chooser.refuse(`Two players cannot both be ${nameOf(names, twin)}. ${cure} an initial.`);
  } else if (!old || !hasPast(evening, player) || nameKey(old) === nameKey(name)) {
    chooser.change({ names });
  } else if (!name) {
    chooser.refuse(`${old} has played. Tap Leave, or type another name over this one.`);
  } else {
    const [newcomer, samePerson] = [`A newcomer: ${old} leaves`, `A new name for ${old}`];
    const replaced = {
      names: [...before, name],
      seats: seats.with(seats.indexOf(player), before.length),
    };
    ask(
      `Who is ${name}?`,
      [newcomer, samePerson],
      (answer) => chooser.change(answer === newcomer ? replaced : { names }),
      newcomer,
    );
  }
}

/** Somebody who comes back sits after the player whom they last followed.
 * @type {(player: number, chooser: Chooser) => void} */
function comeBack(player, chooser) {
  const { table } = chooser.now();
  if (table.seats.length === HOUSE.mostPlayers) {
    chooser.refuse(FULL);
    return;
  }
  const order =
    roundsOf(chooser.now()).findLast((each) => each.order.includes(player))?.order ?? [];
  const place = order.indexOf(player);
  const earlier = [...order.slice(place + 1), ...order.slice(0, place)];
  const neighbour = earlier.findLast((one) => table.seats.includes(one));
  const seat = neighbour === undefined ? table.seats.length : table.seats.indexOf(neighbour) + 1;
  chooser.change({ seats: table.seats.toSpliced(seat, 0, player) });
}

/** @type {(evening: Evening, chooser: Chooser) => void} */
function showHeadStarts(evening, chooser) {
  const { names, seats } = evening.table;
  const { rounds, headStarts } = matchOf(evening);
  const fresh = seats.filter((player) => !playsIn(rounds, player));
  const group = byId("set-head-starts");
  const place = byId(rounds.length ? "newcomers" : "head-start-place"); // where a newcomer will look for it
  if (group.parentElement !== place) place.append(group);
  group.hidden = !fresh.length;
  rebuild("head-starts", fresh, () => fresh.map((player) => headStartRow(player, chooser)));
  for (const player of fresh) {
    setField(`start-${player}`, headStarts[player] ? amountText(headStarts[player]) : "");
    fieldById(`start-${player}`).previousElementSibling?.replaceChildren(nameOf(names, player));
  }
}

/** @type {(player: number, chooser: Chooser) => HTMLElement} */
function headStartRow(player, chooser) {
  const field = element("input", { id: `start-${player}`, placeholder: 0, autocomplete: "off" });
  field.addEventListener("change", () => {
    const amount = amountOf(field.value || "0");
    const { goal, firstTo } = chooser.now().round.choices;
    const least = goal === "pot" ? -Infinity : 0;
    if (amount >= least && amount < (firstTo ?? Infinity) && Math.abs(amount) < 1e6) {
      chooser.act(["head start", player, amount]);
      return;
    }
    const wanted = firstTo ? `a number from 0 to below ${firstTo}` : "a number, such as 12";
    const why = `A starting total is ${wanted}, and not “${field.value}”.`;
    field.value = "";
    chooser.refuse(why);
  });
  return element("label", {}, nameTag(""), field);
}
