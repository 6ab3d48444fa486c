"""Formulas in the number of rolls.

The stages short of a crew are a Markov chain that never goes back, so its eigenvalues are the
chances of staying put: (1 - 1/faces) ** dice thrown. Each stage throws one die fewer than the last,
whatever the sequence, so no two are equal and none is 0 or 1. The chance of being at a stage is
therefore a sum of plain geometric terms.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

import sympy

from solver.formulas.in_bonus import never_pays
from solver.formulas.symbols import ROLLS, Expr, Z, generating, rational
from solver.game.counting import ways_by_total
from solver.game.crew import Crew
from solver.game.rules import Rules


class Term(NamedTuple):
    """After n rolls, the next one completes the crew with `first[total] * ratio ** n`."""

    ratio: Expr
    power: Expr  # ratio ** rolls
    first: dict[int, Fraction]

    @property
    def ever(self) -> Expr:
        """Its share of the chance of a crew in endless rolls. The shares add up to 1."""
        return rational(sum(self.first.values(), Fraction(0))) / (1 - self.ratio)


class SameTotals(NamedTuple):
    """Re-rolling all the cargo dice on some totals. A re-roll's worth counts the bonus it costs."""

    totals: Sequence[int] = ()
    again: Fraction = Fraction(0)  # the chance that a re-roll gives one of the totals
    last: Fraction = Fraction(0)  # its worth with one roll left
    endless: Fraction = Fraction(0)  # and with endless rolls


def crew(rules: Rules) -> Expr:
    return 1 - sympy.Add(*(term.ever * term.power for term in _terms(rules)))


def mean(rules: Rules, habit: SameTotals) -> Expr:
    """A roll saved is one that starts with a crew, so the bonus is the sum of `crew` so far."""
    bonus = rational(rules.bonus)
    parts = [bonus * ROLLS]
    for term in _terms(rules):
        points = rational(sum(total * chance for total, chance in term.first.items()))
        limit = (points - bonus * term.ever) / (1 - term.ratio)
        parts += [limit, -limit * term.power, *(_gains(term, habit) if habit.totals else ())]
    return sympy.Add(*parts)


def _gains(term: Term, habit: SameTotals) -> list[Expr]:
    """What re-rolls add: two geometric sums, over the roll that completes the crew.

    The two ratios differ: in lowest terms, the term's has more dice in its denominator.
    """
    again, ratio = rational(habit.again), term.ratio
    steady = rational(sum(term.first[t] * (habit.endless - t) for t in habit.totals)) / (1 - ratio)
    fading = rational(sum(term.first[t] * (habit.last - habit.endless) for t in habit.totals))
    fading /= again - ratio
    return [steady, fading / again * again**ROLLS, -(steady + fading) / ratio * term.power]


def best_habit(rules: Rules) -> SameTotals | None:
    """The one habit that is best play with any number of rolls left, if there is one to be found.

    A re-roll's worth moves steadily from `last` to `endless`, so it is enough that no total lies
    strictly between them. Where dice can be kept, only never re-rolling is tried.
    """
    if always_stops(rules):
        return SameTotals()
    if rules.reroll != "both" and rules.cargo_size > 1:
        return None
    ways, throws = ways_by_total(rules, rules.cargo_size), rules.faces**rules.cargo_size
    last = Fraction(rules.cargo_size * (rules.faces + 1), 2) - rules.bonus
    for below in {floor(last), ceil(last) - 1}:
        totals = [total for total in rules.totals if (total <= below) != rules.low]
        again = Fraction(sum(ways[total] for total in totals), throws)
        forgone = Fraction(sum(ways[total] * total for total in totals), throws)
        endless = (last - forgone) / (1 - again)
        if below <= endless <= below + 1:
            return SameTotals(totals, again, last, endless)
    return None


def always_stops(rules: Rules) -> bool:
    """Whether best play takes the first cargo, with any number of rolls."""
    return rules.bonus >= never_pays(rules._replace(rolls=2))


def pgf(rules: Rules) -> Expr:
    """For a turn that `always_stops`. Where z ** bonus is one of the `ratios`, it is 0/0."""
    saved, parts = Z ** rational(rules.bonus), []
    for term in _terms(rules):
        rolls = (Z ** (rational(rules.bonus) * ROLLS) - term.power) / (saved - term.ratio)
        parts += [term.ever * term.power, generating(term.first.items()) * rolls]
    return sympy.Add(*parts)


def ratios(rules: Rules) -> list[Expr]:
    return [_miss(rules) ** (rules.dice - held) for held in range(len(rules.sequence))]


def _miss(rules: Rules) -> Expr:
    return sympy.Rational(rules.faces - 1, rules.faces)


def _terms(rules: Rules) -> list[Term]:
    cargoes = [_first_cargoes(rules, held) for held in range(len(rules.sequence))]
    terms = []
    for held, (ratio, shares) in enumerate(zip(ratios(rules), _shares(rules), strict=True)):
        first = {
            total: sum((share * c[total] for share, c in zip(shares, cargoes)), Fraction(0))
            for total in rules.totals
        }
        terms.append(Term(ratio, _miss(rules) ** ((rules.dice - held) * ROLLS), first))
    return terms


def _shares(rules: Rules) -> list[list[Fraction]]:
    """By eigenvalue and then by stage, its coefficient in the chance of being at that stage."""
    stages = range(len(rules.sequence))
    steps = Crew(rules).steps
    step = [[ways.get(after, 0) for after in steps] for ways in steps.values()]
    shares: list[list[Fraction]] = []
    for own in stages:
        # At the start, the coefficients of a stage add up to 1 for the first and 0 for the others.
        row = [Fraction(0)] * own + [Fraction(own == 0) - sum(row[own] for row in shares)]
        for got in stages[own + 1 :]:
            inflow = sum((share * step[held][got] for held, share in enumerate(row)), Fraction(0))
            row.append(inflow / (step[own][own] - step[got][got]))
        shares.append(row)
    return shares


def _first_cargoes(rules: Rules, held: int) -> dict[int, Fraction]:
    dice, missing = rules.dice - held, rules.sequence[held:]
    ways = ways_by_total(rules, dice, missing)
    return {t: Fraction(ways[t + sum(missing)], rules.faces**dice) for t in rules.totals}
