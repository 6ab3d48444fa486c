"""What a solve will cost, estimated from its settings alone.

Each estimate counts states and operations, and prices them by the length of their integers. The
prices are those of the machine in docs/performance.md. No answer rests on these floats.
"""

from itertools import groupby
from math import comb, log2, prod
from typing import NamedTuple

from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.sizes import keep_count, most_scores, position_count, reroll_count
from solver.game.styles import Styles

NS, US = 1e-9, 1e-6
LOOP_PLAYS = 8  # the plays that it usually takes to find a loop's limit and prove it
MOST_SCREENED = 7000  # moves in a turn; past this, pruning beats screening with floats


class Cost(NamedTuple):
    seconds: float = 0.0
    memory: float = 0.0  # bytes

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, self.memory + other.memory)


def capped(count: int) -> float:
    return float(min(count, 10**30))


def product(bits: float, other: float) -> float:
    """Multiplying two integers and adding up the result. Long ones take Karatsuba's method."""
    short, long = sorted((bits / 30 + 1, other / 30 + 1))
    return (45 + 1.5 * long * (short if short < 70 else 70 * (short / 70) ** 0.585)) * NS


def reduction(bits: float) -> float:
    """Bringing a fraction to lowest terms, or printing it."""
    return 2 * US + 2.5e-12 * bits * bits


def stored(bits: float) -> float:
    return 40 + bits / 7.5


class TurnSize:
    """How many of everything a turn has."""

    def __init__(self, rules: Rules) -> None:
        size, faces, self.rules = rules.cargo_size, rules.faces, rules
        totals = len(rules.totals)
        self.roll_bits = rules.dice * log2(rules.die_ways)
        self.bits = self.roll_bits * rules.rolls
        self.all_cargoes, self.keeps = capped(position_count(rules)), capped(keep_count(rules) or 1)
        by_dice = not rules.plays_by_total
        self.cargoes = self.all_cargoes if by_dice else totals
        self.links = self.keeps * faces if by_dice else totals
        self.links += capped(reroll_count(rules)) * 5 * rules.locks
        self.scores = most_scores(rules)
        choices = {"one": size, "any": 1 << size}.get(rules.reroll, 1)
        self.screened = self.cargoes * capped(choices + 1) * rules.rolls

    def sweep(self, bits: float = 0) -> float:
        """One pass through the turn, backwards or forwards, with worths of that length."""
        bits += self.bits / 2
        scaling = (self.cargoes + self.keeps + self.scores) * product(bits, self.roll_bits)
        stepping = self.links * (35 + bits / 20) * NS + (self.cargoes + self.keeps) * 0.2 * US
        return self.rules.rolls * (2 * US + scaling + stepping)

    def cost(self) -> Cost:
        """Setting the turn up, solving it once, and stating its odds."""
        rules, sets = self.rules, self.cargoes + self.keeps
        crew, faces = len(rules.sequence), len(set(rules.sequence))
        counting = crew * faces * rules.dice**2 / 2
        packed = self.roll_bits * rules.dice * rules.faces if self.keeps == 1 else 0
        seconds = counting * (crew * 0.3 * US + product(packed / 3, rules.dice))
        seconds += crew * rules.dice * product(packed / 2, packed / rules.dice)
        seconds += (
            sets * (2 + 0.2 * rules.cargo_size + 0.1 * crew * crew) * US + self.links * 0.2 * US
        )
        seconds += (
            rules.rolls * crew * (self.cargoes + crew) * product(self.bits / 2, self.roll_bits)
        )
        seconds += 3 * self.sweep() + (self.scores + rules.rolls) * (
            40 * US + 5 * reduction(self.bits)
        )
        memory = sets * (500 + 16 * rules.cargo_size) + self.links * 24
        memory += rules.rolls * (sets + self.cargoes) * stored(self.bits / 2)
        return Cost(seconds, memory + self.scores * (2000 + 4 * self.bits))


def sheets(scores: float, played: int, places: int, named: bool) -> float:
    """The states after some turns, with or without the names of those who hold the scores."""
    lines = min(played, places)
    nameless = capped(comb(int(scores) + lines - 1, lines)) * (played - lines + 1)
    if not named or not played or nameless >= 1e12:
        return nameless
    ahead = range(lines)  # of those level at the last place
    ways = sum(comb(played, j) * scores ** (j + 1) / (j + 1) * 2.0 ** (played - j) for j in ahead)
    return min(ways, capped(int(scores) ** played))


class RoundSize:
    """How many of everything a round has. `variety` is how many ways its labels can fall."""

    def __init__(self, setup: Setup, players: int, places: int, variety: float, first: int) -> None:
        self.turn, self.players, self.places = TurnSize(setup.rules), players, places
        limits = setup.rules.rolls if setup.leader_sets_rolls else 1
        self.states = {}
        for seat in range(first, players):
            nameless, named = (sheets(self.turn.scores, seat, places, n) for n in (False, True))
            following = capped(self.turn.scores ** (seat - first))
            self.states[seat] = min(named, nameless * variety, following) * (limits if seat else 1)
        self.total = sum(self.states.values())
        self.bits = self.turn.bits * players

    def building(self) -> Cost:
        steps = self.total * self.turn.scores
        return Cost(steps * (1.6 + 0.25 * self.places + 0.03 * self.players) * US, steps * 150)

    def play(self, ending_bits: float = 0, stake_bits: float = 0, columns: float = 0) -> Cost:
        """One plain solve. In a lone round the columns are those of the seats still to play."""
        turn, seconds, memory = self.turn, 0.0, 0.0
        for seat, states in self.states.items():
            bits = ending_bits + turn.bits * (self.players - seat)
            width = columns or self.players - seat + 2 + self.places + (
                seat / 2 if ending_bits else 0
            )
            mixing = turn.scores * (0.5 * US + 0.6 * width * product(bits, turn.bits))
            weighing = (columns or 2) * product(bits, stake_bits) + 1.5 * turn.sweep(
                bits + stake_bits
            )
            seconds += states * (mixing + weighing)
            memory += states * (width * stored(bits) + 40 * self.players)
        plans = min(self.total, turn.cargoes**2) * (8 * turn.cargoes * turn.rules.rolls)
        return Cost(seconds, memory + plans + self.total * turn.scores * stored(turn.bits) / 4)

    def replay(self, stake_bits: float, columns: float = 0) -> float:
        """One more solve, in bulk where the turn allows that."""
        plain = self.play(0, stake_bits, columns).seconds
        if self.turn.screened > MOST_SCREENED:
            return plain
        size = self.turn.scores / 12 * self.turn.bits / 39
        # With several places to play for, few states of a match turn out alike.
        mixing = columns * (0.04 if self.places == 1 else 0.03 + columns / 1000)
        each = 0.4 + (mixing or 6) * size + 0.005 * self.turn.screened
        # In a long turn, some moves differ by less than a float can tell, and are solved plainly.
        unsure = min(0.6, max(0, self.turn.bits - 80) / 700) + (not columns) / 8
        return min(plain, self.total * each * US + unsure * plain)


def variety(styles: Styles, places: int) -> float:
    """About how many different sheets of styles stand behind one sheet of scores."""
    runs = [len(list(run)) + 1 for _, run in groupby(styles)]
    return capped(prod(runs) * len(set(styles)) ** (places - 1)) / (len(styles) + 1)


def tiebreaks(setup: Setup) -> tuple[Cost, float]:
    """The cost of all the tie-breaks under `ties turn`, and the length of their chances."""
    groups, turn_bits = _groups(setup.styles), TurnSize(setup.rules).bits
    cost, bits = Cost(), 0.0
    for players in range(2, setup.players + 1):
        # The first seats stand for every group of their number.
        styles = setup.styles[:players]
        size, smaller = RoundSize(setup, players, 1, variety(styles, 1), 0), _groups(styles)
        if setup.repeats is None:  # each smaller tie-break brings its own denominator
            bits = turn_bits * sum(n * count for n, count in enumerate(smaller)) / 2
            plays, play = LOOP_PLAYS / 3, size.play(bits / 2, bits / 2)
        else:
            bits = setup.repeats * players * turn_bits
            plays, play = setup.repeats / 2, size.play(bits / 2 + 1)
        stating = sum(smaller) * players * reduction(bits) * (setup.repeats or 1) / 3
        seconds = size.building().seconds + plays * play.seconds + stating
        cost = cost.plus(Cost(groups[players] * seconds, groups[players] * play.memory / 4))
        if cost.seconds > 1e6:
            break
    return cost, bits


def _groups(styles: Styles) -> list[float]:
    """For each size, how many different rows of styles can be tied."""
    rows = [1] + [0] * len(styles)
    ending_in: dict[str, list[int]] = {}
    for style in styles:
        longer, counted = [0, *rows[:-1]], ending_in.get(style, [0] * len(rows))
        rows = [old + new - twice for old, new, twice in zip(rows, longer, counted)]
        ending_in[style] = longer
    return list(map(capped, rows))


def round_cost(setup: Setup) -> Cost:
    players, places = setup.players, setup.places
    mixed = variety(setup.styles, places) if setup.ties.plays_off else 1
    size = RoundSize(setup, players, places, mixed, setup.seat)
    cost, bits = tiebreaks(setup) if setup.ties.plays_off else (Cost(), 0)
    if not setup.ties.replays:
        ending = Cost(players**2 * mixed * 2**places * reduction(bits))
        return cost.plus(size.building()).plus(size.play(bits)).plus(ending)
    whole = RoundSize(setup, players, places, 1, 0)
    stages = players if len(set(setup.styles)) > 1 and setup.starter.shift else 1
    plays = (5 if setup.goal.ante else 1) * LOOP_PLAYS if setup.repeats is None else setup.repeats
    bits = whole.bits * (players if setup.repeats is None else setup.repeats)
    stepping = players * 4 * product(bits, whole.bits) + 300 * US * players
    first = whole.play()
    seconds = stages * (2 * first.seconds + plays * (whole.replay(bits / 2) + stepping))
    stating = (players + size.turn.scores) * 2 * reduction(bits * (2 if setup.goal.ante else 1))
    loop = Cost(seconds + stating, stages * 2 * first.memory)
    return loop.plus(whole.building()).plus(size.play(0, bits))
