// Finds what the solver stored. Values are BigInt codes, which compare, subtract and round as the
// exact values do (packing.py).

const DATA = JSON.parse(document.getElementById("data").textContent);
const HOUSE = DATA.house;
const CARGO_SIZE = HOUSE.dice - HOUSE.sequence.length;
const BASE_64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
const total = (dice) => dice.reduce((sum, face) => sum + face, 0);
const gameOf = (choices) => DATA.games[`${choices.reroll} ${choices.bonus}`];

function without(dice, taken) {
  const rest = [...dice];
  for (const face of taken) rest.splice(rest.indexOf(face), 1);
  return rest;
}

/** The dice that are set aside, the others in ascending order, and whether those are a cargo. */
function setAside(dice) {
  const held = [];
  let loose = [...dice].sort((a, b) => a - b);
  for (const face of HOUSE.sequence) {
    if (!loose.includes(face)) break;
    held.push(face);
    loose = without(loose, [face]);
  }
  return { held, loose, hasCrew: held.length === HOUSE.sequence.length };
}

/** Only the score at stake, how many hold it, and the players to come decide the row. */
function rowOf(choices) {
  const game = gameOf(choices);
  const { firstRows } = game.books[choices.goal];
  if (choices.goal === "score") return 0;
  const after = choices.players - choices.scores.length - 1;
  const ranks = choices.scores.map((score) => game.scores.indexOf(score));
  if (!ranks.length) return firstRows[`${after} 0`];
  const mark = choices.goal === "win" ? Math.max(...ranks) : Math.min(...ranks);
  return firstRows[`${after} ${ranks.filter((rank) => rank === mark).length}`] + mark;
}

/** All that is stored for the seat to move. */
class Seat {
  constructor(choices) {
    this.slots = gameOf(choices).slots;
    this.book = gameOf(choices).books[choices.goal];
    this.keeps = DATA.keeps[choices.reroll];
    this.row = rowOf(choices);
    this.wantsLess = HOUSE.low && choices.goal === "score";
  }

  read(name) {
    const { codes, bits, rowLength } = this.book;
    const first = (this.row * rowLength + this.slots[name]) * bits;
    const bit = (n) => (BASE_64.indexOf(codes[Math.floor(n / 6)]) >> (5 - (n % 6))) & 1;
    return BigInt(
      `0b${range(first, first + bits - 1)
        .map(bit)
        .join("")}`,
    );
  }

  stopRule(left) {
    return DATA.stopRules[Number(this.read(`rule ${left}`))];
  }

  /** The value of a position short of a crew. */
  crewless(held, left) {
    return this.read(left ? `held ${held.length} ${left}` : "bust");
  }

  /** Every move with these dice on the table, best first. */
  moves(dice, left) {
    const { held, loose, hasCrew } = setAside(dice);
    if (hasCrew) return this.cargoMoves(loose, left);
    return [{ thrown: left ? loose : [], value: this.crewless(held, left), loss: 0n }];
  }

  cargoMoves(cargo, left) {
    const moves = [{ thrown: [], value: this.read(`stop ${total(cargo)} ${left}`) }];
    for (const keep of left ? this.keeps[cargo] : []) {
      moves.push({ thrown: without(cargo, keep), value: this.read(`keep ${keep} ${left}`) });
    }
    const lead = (a, b) => (this.wantsLess ? b.value - a.value : a.value - b.value);
    moves.sort((a, b) => Number(lead(b, a))); // stable, so equal moves stay in the solver's order
    return moves.map((move) => ({ ...move, loss: lead(moves[0], move) }));
  }
}
