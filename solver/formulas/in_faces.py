"""Formulas in the number of faces, found by counting throws with polynomials for numbers.

Two dice show a given face in `2 * faces - 1` ways, for example. A whole turn has
`faces ** (dice * rolls)` ways, so each chance is a polynomial over that power.

`mean` and `pgf` are for a turn that stops on its first cargo. Where the crew is `on_top`, it is the
highest faces of the die, whatever they are; otherwise it keeps the faces of `rules.sequence`.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement
from math import comb, factorial, prod

import sympy

from solver.formulas.symbols import FACES, Z, rational
from solver.game.crew import counted_steps
from solver.game.dice import Dice, without
from solver.game.rules import Rules
from solver.limits.progress import track
from solver.output.equations import Expr

Polynomial = Expr  # in the number of faces

_RING, _FACES = sympy.ring([FACES], sympy.QQ)
_OTHER = 0  # stands for any face that the crew does not need


def crew(rules: Rules) -> Expr:
    return _chance(rules, _crew_ways(rules, _weights(rules)))


def mean(rules: Rules, on_top: bool) -> Expr:
    points = _RING(0)
    for held, weights in _weights(rules).items():
        unused = sum(left * weight for left, weight in enumerate(weights))
        points += sum(weights) * _cargo_points(rules, held, on_top)
        points += unused * _completing(rules, held) * rational(rules.bonus)
    return _chance(rules, points)


def pgf(rules: Rules, on_top: bool) -> Expr:
    """The generating function of the score. At z = 1 it has the form 0/0."""
    by_held, bonus = _weights(rules), rational(rules.bonus)
    terms = [1 - _chance(rules, _crew_ways(rules, by_held))]
    for held, weights in by_held.items():
        by_left = (_chance(rules, ways) * Z ** (bonus * n) for n, ways in enumerate(weights))
        terms.append(sympy.Add(*by_left) * sympy.Add(*_cargo_terms(rules, held, on_top)))
    return sympy.Add(*terms)


def _weights(rules: Rules) -> dict[Dice, list[Polynomial]]:
    """What one particular throw counts for, out of the `faces ** (dice * rolls)` ways of a turn.

    `weights[held][left]` is for a throw made while holding `held`, with `left` rolls after it. It
    is the ways to come to that roll, times the ways of all the dice that then go unthrown.
    """
    stages = rules.stages()
    steps = {
        held: counted_steps(rules, stages, held, partial(_showing, rules.dice - len(held)))
        for held in stages
    }
    waiting = {held: _RING(int(not held)) for held in stages}
    weights: dict[Dice, list[Polynomial]] = {held: [] for held in stages}
    for left in track(range(rules.rolls)[::-1]):
        before, waiting = waiting, dict.fromkeys(stages, _RING(0))
        for held, so_far in before.items():
            ways = so_far * _FACES ** len(held)
            weights[held].insert(0, ways * _FACES ** (rules.dice * left))
            for after, step in steps[held].items():
                waiting[after] = waiting[after] + ways * step
    return weights


def _crew_ways(rules: Rules, by_held: dict[Dice, list[Polynomial]]) -> Polynomial:
    return sum(sum(weights) * _completing(rules, held) for held, weights in by_held.items())


def _completing(rules: Rules, held: Dice) -> Polynomial:
    """The throws that complete the crew in one roll."""
    return _showing(rules.dice - len(held), without(rules.sequence, held))


def _showing(dice: int, wanted: Dice) -> Polynomial:
    """How many ordered throws of so many `dice` include the `wanted` ones."""
    needs = Counter(wanted).values()
    # `inside[n]` counts the throws of n dice that show only wanted faces, and enough of each.
    inside = [1] + [0] * dice
    for need in needs:
        inside = [
            sum(comb(n, k) * inside[n - k] for k in range(need, n + 1)) for n in range(dice + 1)
        ]
    ways = _RING(0)  # any n of the dice are those, and the rest show other faces: Horner's rule
    for n, count in enumerate(inside):
        ways = ways * (_FACES - len(needs)) + comb(dice, n) * count
    return ways


def _cargo_points(rules: Rules, held: Dice, on_top: bool) -> Polynomial:
    """The cargo's total, summed over the throws that complete the crew.

    The dice are alike, so their total is their number times what the first of them shows.
    """
    dice, missing = rules.dice - len(held), without(rules.sequence, held)
    pips = {face: _RING(_pips(rules, face, on_top)) for face in missing}
    first = (_FACES * (_FACES + 1) / 2 - sum(pips.values())) * _showing(dice - 1, missing)
    for face in pips:
        first += pips[face] * _showing(dice - 1, without(missing, [face]))
    return dice * first - sum(pips[face] for face in missing) * _showing(dice, missing)


def _cargo_terms(rules: Rules, held: Dice, on_top: bool) -> Iterator[Expr]:
    """The sum of `z ** cargo total` over the throws that complete the crew, term by term.

    A term is a kind of cargo, such as a 4 and one die of any face that the crew does not need.
    """
    missing = without(rules.sequence, held)
    pips = {face: _pips(rules, face, on_top) for face in missing}
    other = (Z ** (FACES + 1) - Z) / (Z - 1) - sum(Z**shown for shown in pips.values())
    for cargo in combinations_with_replacement([_OTHER, *pips], rules.cargo_size):
        alike = prod(map(factorial, Counter(missing + cargo).values()))
        known = Z ** sum(pips.get(face, 0) for face in cargo)
        yield sympy.Mul(
            factorial(len(missing + cargo)) // alike, known, other ** cargo.count(_OTHER)
        )


def _pips(rules: Rules, face: int, on_top: bool) -> Expr:
    """What a face of the crew is worth as cargo. `on_top`, a 5 of 6 stands for `faces - 1`."""
    return FACES - (rules.faces - face) if on_top else face


def _chance(rules: Rules, ways: Polynomial) -> Expr:
    """Ways over `faces ** (dice * rolls)`, as a sum of powers of the faces."""
    below = rules.dice * rules.rolls
    terms = (sympy.QQ.to_sympy(n) * FACES ** (power - below) for (power,), n in ways.terms())
    return sympy.Add(*terms)
