"""Formulas in the number of rolls.

A stage is what a player holds short of a crew: nothing, the ship, or the ship and the captain. The
stages are a Markov chain that never goes back. So the chance of being at a stage after n rolls is a
sum of geometric terms, whose ratios are the chances of staying at a stage for one roll. With the
usual dice, the chance of still holding nothing is `((5/6) ** 5) ** n`.

Such sums are worked out exactly as a `Series`, and become sympy expressions only at the end.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import sympy

from solver.engine.cargo_table import CargoTable
from solver.engine.shortcuts import cargo_table
from solver.formulas.in_bonus import never_pays
from solver.formulas.symbols import ROLLS, Z, generating, rational
from solver.game.crew import Crew
from solver.game.dice import Dice
from solver.game.rules import Rules, Score
from solver.limits.progress import track
from solver.output.equations import Expr

# A Series is a sequence in n, as a sum of terms with their coefficients. The term `(ratio, k)` is
# `binomial(n, k) * ratio ** (n - k)`, so `{(1/2, 0): 3}` is `3 * (1/2) ** n`. A `k` above 0 arises
# only where one ratio comes twice. With a ratio of 0, a term is 1 at `n = k`, and else 0.
Term = tuple[Fraction, int]
Series = dict[Term, Fraction]


def weighted_sum(parts: Iterable[tuple[Fraction | int, Series]]) -> Series:
    total: Series = {}
    for weight, series in parts:
        for term, coefficient in series.items():
            total[term] = total.get(term, 0) + weight * coefficient
    return {term: coefficient for term, coefficient in total.items() if coefficient}


def carried(inflow: Series, ratio: Fraction | int) -> Series:
    """The sequence with `a(0) = 0` and `a(n + 1) = ratio * a(n) + inflow(n)`.

    A ratio of 1 gives the running total of `inflow`, and a ratio of 0 delays it by one step.
    """
    return weighted_sum((c, _carried_term(term, Fraction(ratio))) for term, c in inflow.items())


def _carried_term(term: Term, ratio: Fraction) -> Series:
    """`carried` for one term, by partial fractions.

    The term's generating function is `x ** k / (1 - own * x) ** (k + 1)`, and carrying multiplies
    it by `x / (1 - ratio * x)`.
    """
    own, k = term
    if own == ratio:
        return {(own, k + 1): Fraction(1)}
    lower = _carried_term((own, k - 1), ratio) if k else {(ratio, 0): Fraction(1)}
    return weighted_sum([(1 / (own - ratio), {term: Fraction(1)}), (1 / (ratio - own), lower)])


class SteadyPlay(NamedTuple):
    """Play that re-rolls the whole cargo on the same `scores`, however many rolls are left.

    What a re-roll is worth is net of the bonus that it costs. By default nothing is re-rolled.
    """

    scores: frozenset[Score] = frozenset()
    again: Fraction = Fraction(0)  # the chance that a re-roll gives one of those scores
    last: Fraction = Fraction(0)  # what a re-roll is worth with one roll left
    endless: Fraction = Fraction(0)  # what a re-roll is worth with endless rolls left


class InRolls:
    """The formulas of one set of rules, for any number of rolls from 1 up."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._crew = rules._replace(rolls=2), Crew(rules)
        self._stays = {held: self._step(held, held) for held in self._crew.stages}
        self._waiting: dict[Dice, Series] = {}  # the chance of being at a stage after n rolls
        for held, stay in track(list(self._stays.items())):
            inflow = weighted_sum((self._step(at, held), s) for at, s in self._waiting.items())
            self._waiting[held] = carried(inflow, stay) if held else {(stay, 0): Fraction(1)}

    @property
    def ratios(self) -> list[Expr]:
        """For each stage, the chance that a roll leaves the player there."""
        return [rational(stay) for stay in self._stays.values()]

    def crew(self) -> Expr:
        return 1 - self.expression(weighted_sum((1, at) for at in self._waiting.values()))

    def mean(self, play: SteadyPlay) -> Expr:
        """The mean score: that of stopping on the first cargo, plus what the re-rolls gain.

        With m rolls left, a re-roll is worth `endless + (last - endless) * again ** (m - 1)`.
        """
        points = weighted_sum(self._arriving.items())
        with_crew = carried(weighted_sum((1, series) for series in self._arriving.values()), 1)
        unused_rolls = carried(with_crew, 1)  # each roll that starts with a crew goes unused
        parts = [(Fraction(1), carried(points, 1)), (self.rules.bonus, unused_rolls)]
        for score in play.scores:
            rerolling = carried(self._arriving[score], 0)  # delayed: no re-roll follows the last
            parts.append((play.endless - score, carried(rerolling, 1)))
            parts.append((play.last - play.endless, carried(rerolling, play.again)))
        return self.expression(weighted_sum(parts))

    def pgf(self) -> Expr:
        """The generating function of the score, for a turn that `always_stops`.

        It has the form 0/0 where `z ** bonus` is one of the `ratios`.
        """
        terms = dict.fromkeys(term for series in self._arriving.values() for term in series)
        parts = [1 - self.crew()]
        for term in terms:
            chances = ((rational(n), s.get(term, Fraction(0))) for n, s in self._arriving.items())
            parts.append(generating(chances) * self._with_bonus(term))
        return sympy.Add(*parts)

    def _with_bonus(self, term: Term) -> Expr:
        """A term `carried` with the ratio `z ** bonus`: each unused roll adds a bonus."""
        (ratio, k), bonus = term, rational(self.rules.bonus)
        lower = self._with_bonus((ratio, k - 1)) if k else Z ** (bonus * ROLLS)
        return (lower - self._term(term)) / (Z**bonus - rational(ratio))

    # Best play

    @cached_property
    def always_stops(self) -> bool:
        """Whether best play takes the first cargo, with any number of rolls."""
        return self.rules.bonus >= never_pays(self.rules)

    def steady_play(self) -> SteadyPlay | None:
        """Play that is best with any number of rolls left, if there is any to be found.

        A re-roll's worth moves steadily from `last` to `endless`, so it is enough that no score
        lies strictly between them. Where dice can be kept, only never re-rolling is tried.
        """
        if self.always_stops:
            return SteadyPlay()
        if self._table.keeps != [()]:
            return None
        sign, throw = self.rules.sign, self._by_score(self._table.ways_after([1]))
        every = sum(throw.values())
        throw = {score: ways / every for score, ways in throw.items()}
        last = sum(score * chance for score, chance in throw.items()) - self.rules.bonus
        scores = frozenset(score for score in throw if sign * score <= sign * last)
        again = sum((throw[score] for score in scores), Fraction(0))
        endless = (last - sum(score * throw[score] for score in scores)) / (1 - again)
        is_steady = all(sign * score >= sign * endless for score in throw.keys() - scores)
        return SteadyPlay(scores, again, last, endless) if is_steady else None

    # The chain and the cargoes

    def _step(self, held: Dice, after: Dice) -> Fraction:
        """The chance that one roll leads from one stage to another."""
        return Fraction(self._crew.steps[held].get(after, 0), self._crew.roll_ways)

    @cached_property
    def _table(self) -> CargoTable:
        return cargo_table(self.rules)

    @cached_property
    def _arriving(self) -> dict[Score, Series]:
        """By the cargo's score, the chance that roll n + 1 completes the crew with it."""
        table, crew = self._table, self._crew
        first = {held: self._by_score(table.first_cargoes(crew, held)) for held in crew.stages}
        return {
            score: weighted_sum(
                (first[held][score] / crew.roll_ways, at) for held, at in self._waiting.items()
            )
            for score in first[()]
        }

    def _by_score(self, ways: Iterable[int]) -> dict[Score, Fraction]:
        """Ways by position of the engine's table, summed by score."""
        scores = self._table.scores(0)
        by_score = dict.fromkeys(scores, Fraction(0))
        for group, count in zip(self._table.score_groups, ways, strict=True):
            by_score[scores[group]] += count
        return by_score

    # Writing

    def expression(self, series: Series) -> Expr:
        """A series as an expression in the rolls.

        A term with a ratio of 0 counts for just one number of rolls, which gets its own case.
        """
        usual = sympy.Add(*(rational(c) * self._term(term) for term, c in series.items()))
        pieces = [
            (usual.subs(ROLLS, k) + rational(c), sympy.Eq(ROLLS, k))
            for (ratio, k), c in series.items()
            if k and not ratio
        ]
        return sympy.Piecewise(*pieces, (usual, True))

    def _term(self, term: Term) -> Expr:
        ratio, k = rational(term[0]), term[1]
        if not ratio:
            return sympy.S.Zero
        return sympy.expand_func(sympy.binomial(ROLLS, k)) / ratio**k * self._power(term[0])

    def _power(self, ratio: Fraction) -> Expr:
        """`ratio ** rolls`, written as `(5/6) ** (5 * rolls)` where it is five dice all missing."""
        for held, stay in self._stays.items():
            dice = self.rules.dice - len(held)
            if stay == ratio and (miss := sympy.root(rational(stay), dice)).is_Rational:
                return miss ** (dice * ROLLS)
        return rational(ratio) ** ROLLS
