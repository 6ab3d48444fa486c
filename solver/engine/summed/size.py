"""The size of a match of summed cargo, estimated from its settings without listing its states.

The work is the number of states times the work for one, which grows with the length of the values.
They gain a turn's bits with each level. The constants are fitted to measured runs.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb, gcd, inf, prod

from solver.engine.many_rounds import MOST_BULK_MOVES
from solver.engine.match_size import MOST_ROUNDS
from solver.engine.turn_size import TurnSize
from solver.game.crew import Crew
from solver.game.match import is_over
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.limits.size import ENDLESS, Size, by_gmp, capped, fractions, products, stored
from solver.numerals import integers

_STEPS_A_BLOCK = 600  # of numpy's overhead, however few the states are


@lru_cache(16)
def _scores(rules: Rules) -> tuple[Fraction, int, int, int]:
    """The step, the lowest and the highest score of a crew in steps, and the number of scores."""
    gains, unit = integers(rules.scores()[1:])
    step = gcd(*gains)
    return Fraction(step, unit), min(gains) // step, max(gains) // step, len(gains) + 1


class SummedSize:
    """The counts behind a match's size. Cargo is counted in `step`s, the largest amount that
    divides every score. `room` has each player's distance from the finish line, and `limits` is the
    average number of different roll limits that a leader can leave."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.players, rules = setup, setup.players, setup.rules
        self.turn = TurnSize(rules, setup.watches_dice)
        self.step, self.least, self.most, self.outcomes = _scores(rules)
        line = setup.first_to or 0
        self.room = [-((points - line) // self.step) for points in setup.standings if line]
        self.limits = (rules.rolls + 1) / 2 if setup.leader_sets_rolls else 1

    def totals(self, turns: int) -> float:
        """How many amounts a player can gain in so many turns."""
        few = min(turns, 30)
        return capped(min(turns * self.most + 1, comb(few + self.outcomes - 1, few)))

    def by_turn(self, stride: int) -> Iterator[float]:
        """In a match of so many rounds, the number of states before every `stride`-th turn."""
        setup, players = self.setup, self.players
        left = (setup.rounds or 0) - setup.played
        for turn in range(setup.seat, left * players, stride):
            had = [(turn - seat + players - 1) // players for seat in range(players)]
            spreads = [self.totals(n - (seat < setup.seat)) for seat, n in enumerate(had)]
            gaps = [min(spread, (left - n) * self.most + 2) for spread, n in zip(spreads, had)]
            count = prod(gaps) * min(1, sum(1 / gap for gap in gaps))  # one player is on top
            if players == 1 or self.room:
                count *= max(spreads)
                count = min(count, prod(map(min, spreads, self.room or spreads)) * 1.5)
            yield min(count * self.limits, 1e30)

    def race_states(self) -> float:
        """The number of states of a race in which nobody has reached the finish line."""
        setup, sides = self.setup, [min(capped(r), self.totals(r // self.least)) for r in self.room]
        starters = self.players if setup.starter.shift else 1
        count = prod(sides) * starters
        if len(set(setup.styles)) == 1 and not any(setup.standings):
            count /= starters
        elif len(set(setup.styles)) == 1:
            count = min(count, prod([max(sides)] * self.players))
        return min(count * self.players * self.limits, 1e30)

    def closing_states(self) -> float:
        """The number of states of a race's last round, after somebody has reached the line."""
        reach = prod([min(capped(max(self.room)), self.most + 1.0)] * (self.players - 1))
        return min(reach * self.players * self.setup.finish_round, 1e30)

    def state(self, bits: float) -> Size:
        """The work to find and solve one state, whose values have so many bits."""
        turn, columns = self.turn, max(1, self.players - 1)
        size = Size(steps=1.5, terms=self.outcomes * (2 + self.players**2 / 2))
        size += products(self.outcomes * columns, bits, turn.bits) + products(4, bits)
        may_be_unsteady = turn.rules.locks or not turn.rules.has_shortcuts
        is_plain = may_be_unsteady or turn.moves * turn.rules.rolls > MOST_BULK_MOVES
        if any(style.plays_for_goal for style in self.setup.styles):
            size += turn.sweep(bits) if is_plain else Size(terms=turn.moves * turn.rules.rolls / 4)
        return size

    def tables(self, states: float) -> Size:
        """The memory for listing so many states and where they lead."""
        return Size(bytes=states * (4 * self.outcomes + 24 * self.players + 50))


def is_closing(setup: Setup) -> bool:
    """Whether a player has reached the finish line, so that no round follows this one."""
    return is_over(setup, setup.totals(setup.scores), setup.played)


def _what_is_left(setup: Setup) -> Setup:
    """A race whose finish line has been reached is a match of one last round."""
    return setup._replace(first_to=None, rounds=setup.played + 1) if is_closing(setup) else setup


def summed_size(setup: Setup) -> Size:
    setup = _what_is_left(setup)
    counts = SummedSize(setup)
    if setup.rounds is not None:
        return _fixed_length_size(counts) if setup.rounds - setup.played <= MOST_ROUNDS else ENDLESS
    return _race_size(counts) if sum(counts.room) < 100 * MOST_ROUNDS else ENDLESS


def round_counts(setup: Setup) -> tuple[float, int]:
    """About how many different rounds the match can have, and how many one match has."""
    setup = _what_is_left(setup)
    counts, left = SummedSize(setup), min((setup.rounds or inf) - setup.played, 10 * MOST_ROUNDS)
    most = int(left)
    if counts.room:
        crew = max(float(Crew(setup.rules).chance((), setup.rules.rolls)), 1e-9)
        left = min(left, capped(min(counts.room)) / (crew * (counts.least + counts.most) / 2) + 1)
    if setup.rounds is None:
        return counts.race_states() / setup.players / counts.limits, int(left)
    spreads = (min([counts.totals(n), *map(capped, counts.room[:1])]) for n in range(most))
    count = sum(min(prod([spread] * setup.players), 1e30) for spread in spreads)
    return count, int(left)


def _fixed_length_size(counts: SummedSize) -> Size:
    size, held, bits, players = Size(), Size(), 0.0, counts.players
    turns = ((counts.setup.rounds or 0) - counts.setup.played) * players - counts.setup.seat
    if min(turns, players) > 12:
        return ENDLESS
    stride = 1 + turns // 40
    for states in reversed(levels := list(counts.by_turn(stride))):
        bits += counts.turn.bits * stride
        size += stride * (states * counts.state(bits) + Size(steps=_STEPS_A_BLOCK * counts.limits))
        arriving = Size(bytes=states * counts.outcomes * (12 * players + 80))
        held = max(held, stored(4 * states * players, bits) + arriving, key=lambda s: s.bytes)
    count = sum(levels) * stride
    if players == 1:  # every state is kept, and followed for the distribution
        size += Size(steps=150 * count) + stored(6 * count, bits / 18)
        size += fractions(2 * max(levels), bits)
    return by_gmp(size + _answer_size(counts, bits), bits) + held + counts.tables(count)


def _race_size(counts: SummedSize) -> Size:
    setup, players, columns = counts.setup, counts.players, counts.players - 1
    cycle = players * (players if setup.starter.shift else 1)
    factor = counts.turn.bits * (cycle + columns * setup.leader_sets_rolls)
    states, levels = counts.race_states(), sum(counts.room) / counts.least
    bits, live = factor * levels, counts.most / counts.least + 1
    each = counts.state(bits / 3) + products(live * columns, bits / 3, factor)
    closing = counts.closing_states()
    size = states * each + closing * counts.state(players * counts.turn.bits)
    size += levels * (products(closing * columns, bits / 2, factor) + Size(_STEPS_A_BLOCK * cycle))
    held = stored((states / levels * 2 * (live + 4) + closing) * columns, bits / 2)
    size = by_gmp(size + _answer_size(counts, bits), bits)
    return size + held + counts.tables(states + 8 * closing)


def _answer_size(counts: SummedSize, bits: float) -> Size:
    """The work to bring the answer's fractions to lowest terms."""
    return fractions(counts.players + 2 * counts.outcomes, bits)
