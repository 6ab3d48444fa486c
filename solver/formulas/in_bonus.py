"""Formulas in the bonus, in pieces.

Under a fixed policy the mean is a line in the bonus, so the best mean is the upper envelope of
finitely many lines. Take the lines that are best at two bonuses, and solve the turn exactly where
they cross. If nothing beats them there, convexity proves that they are the envelope all the way
between; if a line does, it splits the search in two. So no piece is missed, however short.

A change of best move bends the envelope if its position can come up, so the corners are exactly the
points at which play changes. A position with locked dice may never come up, and is then not listed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from operator import mul
from typing import NamedTuple

import sympy

from solver.answers.result import OPTIONAL
from solver.engine.cargo_table import NO_REROLL
from solver.engine.recurrence import Moves
from solver.engine.seat_turn import MoveValues, solo_turn
from solver.engine.turn import Turn
from solver.formulas.symbols import BONUS, generating, rational
from solver.game.goals import MeanScore
from solver.game.rules import Cargo, Keep, Rules
from solver.limits.progress import track
from solver.numerals import integers
from solver.output.equations import Expr


@dataclass(frozen=True)
class PolicyChange:
    """A best move that gives way to another as the bonus rises past a point, where both are best.

    A move is the dice that a re-roll keeps, or None for stopping. `cargo` is None where only its
    total matters.
    """

    bonus: Fraction
    rolls_left: int
    total: int
    cargo: Cargo | None
    below: Keep
    above: Keep
    locked: Cargo | None = field(default=None, metadata=OPTIONAL)


class Play(NamedTuple):
    """Best play at some bonus. Its mean at any bonus is `points + unused * bonus`."""

    turn: Turn
    policy: Moves
    ends: list[tuple[Fraction, int, int]]  # each a cargo's score, the rolls unused, and the ways
    points: Fraction  # the mean score of the cargo
    unused: Fraction  # the mean number of rolls that earn a bonus

    def mean_at(self, bonus: Fraction) -> Fraction:
        return self.points + self.unused * bonus

    def mean(self, bonus: Expr) -> Expr:
        return rational(self.points) + rational(self.unused) * bonus

    def pgf(self, bonus: Expr) -> Expr:
        throws = self.turn.denominator
        return generating(
            (rational(n) + left * bonus, Fraction(w, throws)) for n, left, w in self.ends
        )


class Corner(NamedTuple):
    """A bonus at which the policy changes. At that very bonus, the order of equal moves decides."""

    bonus: Fraction
    below: Play
    at: Play
    above: Play


def never_pays(rules: Rules) -> Fraction:
    """The least bonus at which no re-roll gains anything: the most that a last one can gain."""
    if not rules.has_choices:
        return Fraction(0)
    values = MoveValues(solo_turn(Turn(rules._replace(rolls=2, bonus=Fraction(0))), MeanScore()))
    return abs(values.value(min(0, *values.stopping_gains(1)), 1))


def piecewise(rules: Rules, form: Callable[[Play, Expr], Expr]) -> tuple[Expr, list[PolicyChange]]:
    """A formula for any bonus from 0 up, and where best play changes.

    `form` is the quantity to write for each piece: `Play.mean` or `Play.pgf`.
    """
    turn = Turn(rules._replace(bonus=Fraction(0)), by_rolls=True)
    last = _play(turn, never_pays(rules))
    pieces: list[tuple[Expr, Expr]] = []
    changes: list[PolicyChange] = []
    for corner in _corners(turn, last):
        pieces += _pieces(corner, form)
        changes += _changes(corner) if corner.bonus else ()
    return sympy.Piecewise(*pieces, (form(last, BONUS), True), evaluate=not pieces), changes


def _pieces(corner: Corner, form: Callable[[Play, Expr], Expr]) -> list[tuple[Expr, Expr]]:
    """The piece that ends at a corner, and the corner itself if it agrees with neither side."""
    point = rational(corner.bonus)
    below, at, above = (form(play, point) for play in (corner.below, corner.at, corner.above))
    if at == below != above and corner.bonus:
        return [(form(corner.below, BONUS), sympy.Le(BONUS, point))]
    before = [(form(corner.below, BONUS), sympy.Lt(BONUS, point))] if corner.bonus else []
    return before if at == above else [*before, (at, sympy.Eq(BONUS, point))]


def _corners(turn: Turn, last: Play) -> Iterator[Corner]:
    """The corners of the envelope from a bonus of 0 up. `last` is best at every large bonus.

    There is a corner at 0 if moves that are equal there differ above it.
    """
    play = _play(turn, Fraction(0))  # the envelope is known as far as this line
    later = [last]  # lines that are best further on, the nearest one last
    corner = None  # held back, in case more lines meet at its bonus
    # Every re-roll gives way to stopping at some bonus, so there are about as many corners.
    progress = track([move for moves in play.policy for move in moves if move != NO_REROLL])
    while later and play.unused < later[-1].unused:
        crossing = (play.points - later[-1].points) / (later[-1].unused - play.unused)
        best = _play(turn, crossing)
        if best.mean_at(crossing) > play.mean_at(crossing):
            later.append(best)
            continue
        if corner and corner.bonus == crossing:  # `play` only touches the envelope
            corner = corner._replace(above=later[-1])
        else:
            if corner:
                yield corner
            corner = Corner(crossing, play, best, later[-1])
        play = later.pop()
        next(progress, None)
    if corner:
        yield corner


def _play(turn: Turn, bonus: Fraction) -> Play:
    """Best play at a bonus.

    `turn` has no bonus of its own, and tells outcomes apart by the rolls used. The bonus is added
    to the payoffs here, so one Turn serves for every bonus.
    """
    scores, unit = integers(outcome.score for outcome in turn.outcomes)
    lefts = [turn.rules.rolls - (outcome.used or 0) for outcome in turn.outcomes]
    above, below = bonus.as_integer_ratio()
    policy = turn.solve([n * below + left * above * unit for n, left in zip(scores, lefts)]).moves
    ways, throws = turn.ways(policy, turn.rules.start), turn.denominator
    ends = [(o.score, left, w) for o, left, w in zip(turn.outcomes, lefts, ways) if w]
    points = Fraction(sum(map(mul, scores, ways)), throws * unit)
    return Play(turn, policy, ends, points, Fraction(sum(map(mul, lefts, ways)), throws))


def _changes(corner: Corner) -> Iterator[PolicyChange]:
    """The moves that differ below and above a corner, in positions that both policies come to."""
    turn, policies = corner.at.turn, (corner.below.policy, corner.above.policy)
    rules = turn.rules
    for left, *reached in zip(range(rules.rolls), *(_reached(turn, moves) for moves in policies)):
        if not left:
            continue
        positions = turn.table.positions if rules.plays_by_total else rules.positions(left)
        for position in sorted(at.with_rolls_left(left) for at in positions):
            below, above = (turn.move(moves, position) for moves in policies)
            if below != above and all(ways[turn.table.number(position)] for ways in reached):
                total, cargo = sum(position.cargo or ()), position.cargo
                cargo = None if rules.plays_by_total else cargo
                yield PolicyChange(
                    corner.bonus, left, total, cargo, below, above, position.locked or None
                )


def _reached(turn: Turn, moves: Moves) -> list[list[bool]]:
    """By rolls left and by position, whether a policy ever comes there."""
    table = turn.table
    first = [ways > 0 for ways in table.first_cargoes(turn.crew, ())]
    levels = [first]  # on any roll, a cargo can come with the crew
    for chosen in reversed(moves[1:]):  # from the most rolls left down to one
        made = {move for move, comes in zip(chosen, levels[0]) if comes}
        after = table.ways_after([int(move in made) for move in range(len(table.keeps))])
        levels.insert(0, [comes or ways > 0 for comes, ways in zip(first, after)])
    return levels
