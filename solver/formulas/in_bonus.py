"""Formulas in the bonus, in pieces.

Under a fixed policy the mean is a line in the bonus, so the best mean is the upper envelope of
finitely many lines. Take the lines that are best at two bonuses, and solve the turn exactly where
they cross. If nothing beats them there, convexity proves that they are the envelope all the way
between; if a line does, it splits the search in two. So no piece is missed, however short.

Every cargo can come up with any number of rolls left. So each change of best play bends the
envelope, and its corners are exactly the points at which the policy changes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import sympy

from solver.engine.recurrence import Moves
from solver.engine.turn import Turn
from solver.formulas.symbols import BONUS, Expr, generating, rational
from solver.game.numerals import integers
from solver.game.rules import Cargo, Keep, Rules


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


class Play(NamedTuple):
    """Best play at some bonus. Its mean at any bonus is `points + unused * bonus`."""

    turn: Turn
    policy: Moves
    ends: dict[tuple[int, int], int]  # weights, by cargo total and rolls unused; a bust is (0, 0)
    points: Fraction
    unused: Fraction

    def at(self, bonus: Fraction) -> Fraction:
        return self.points + self.unused * bonus

    def mean(self, bonus: Expr) -> Expr:
        return rational(self.points) + rational(self.unused) * bonus

    def pgf(self, bonus: Expr) -> Expr:
        throws = self.turn.denominator
        ends = self.ends.items()
        return generating((total + left * bonus, Fraction(w, throws)) for (total, left), w in ends)


class Corner(NamedTuple):
    """A bonus at which the policy changes. At that very bonus, the order of equal moves decides."""

    bonus: Fraction
    below: Play
    at: Play
    above: Play


def never_pays(rules: Rules) -> Fraction:
    """The least bonus at which no re-roll gains anything: what the worst cargo gains from one."""
    thrown = {"none": 0, "one": 1}.get(rules.reroll, rules.cargo_size) if rules.rolls > 1 else 0
    return Fraction(thrown * (rules.faces - 1), 2)


def piecewise(rules: Rules, form: Callable[[Play, Expr], Expr]) -> tuple[Expr, list[PolicyChange]]:
    """`Play.mean` or `Play.pgf` under best play, for any bonus from 0 up."""
    last = _play(rules, never_pays(rules))
    pieces: list[tuple[Expr, Expr]] = []
    changes: list[PolicyChange] = []
    for corner in _corners(rules, last):
        pieces += _pieces(corner, form)
        changes += _changes(corner) if corner.bonus else ()
    return sympy.Piecewise(*pieces, (form(last, BONUS), True), evaluate=not pieces), changes


def _pieces(corner: Corner, form: Callable[[Play, Expr], Expr]) -> list[tuple[Expr, Expr]]:
    """The piece that ends at a corner, and the corner itself if it agrees with neither side."""
    point = rational(corner.bonus)
    below, at, above = (form(play, point) for play in corner[1:])
    if at == below != above and corner.bonus:
        return [(form(corner.below, BONUS), sympy.Le(BONUS, point))]
    before = [(form(corner.below, BONUS), sympy.Lt(BONUS, point))] if corner.bonus else []
    return before if at == above else [*before, (at, sympy.Eq(BONUS, point))]


def _corners(rules: Rules, last: Play) -> Iterator[Corner]:
    """In rising order. There is one at 0 if moves that are equal there differ above it."""
    play, later = _play(rules, Fraction(0)), [last]
    corner = None
    while later and play.unused < later[-1].unused:
        bonus = (play.points - later[-1].points) / (later[-1].unused - play.unused)
        there = _play(rules, bonus)
        if there.at(bonus) > play.at(bonus):
            later.append(there)
            continue
        if corner and corner.bonus == bonus:  # `play` only touches the envelope
            corner = corner._replace(above=later[-1])
        else:
            yield from [corner] if corner else ()
            corner = Corner(bonus, play, there, later[-1])
        play = later.pop()
    yield from [corner] if corner else ()


def _play(rules: Rules, bonus: Fraction) -> Play:
    turn = Turn(rules._replace(bonus=bonus), by_rolls=True)
    plan = turn.best(integers(outcome.score for outcome in turn.outcomes)[0])
    ends = {}
    for (score, used), weight in zip(turn.outcomes, plan.ways, strict=True):
        if weight:
            left = rules.rolls - (used or 0)
            ends[int(score - bonus * left), left] = weight
    points, unused = (sum(end[i] * weight for end, weight in ends.items()) for i in (0, 1))
    throws = turn.denominator
    return Play(turn, plan.moves, ends, Fraction(points, throws), Fraction(unused, throws))


def _changes(corner: Corner) -> Iterator[PolicyChange]:
    turn, policies = corner.at.turn, (corner.below.policy, corner.above.policy)
    for left, rows in enumerate(zip(*policies, strict=True)):
        changed = (at for at, was, now in zip(turn.table.positions, *rows) if was != now)
        for position in sorted(changed):
            below, above = (turn.move(moves, position.with_rolls_left(left)) for moves in policies)
            cargo = None if turn.rules.plays_by_total else position.cargo
            yield PolicyChange(corner.bonus, left, sum(position.cargo or ()), cargo, below, above)
