"""The chance of each way in which a throw can fall, counted from the rules alone."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from math import comb, factorial, prod

from solver.game.rules import Cargo, Dice, Rules


def chance_of(rules: Rules, throw: Dice) -> Fraction:
    """The chance that some dice show just these faces, in any order."""
    orders = factorial(len(throw)) // prod(map(factorial, Counter(throw).values()))
    return Fraction(orders, rules.faces ** len(throw))


def first_cargoes(rules: Rules, held: int) -> Iterator[tuple[Cargo, Fraction]]:
    """Each cargo, with the chance that one roll completes the crew and leaves it."""
    for cargo in rules.cargoes():
        yield cargo, chance_of(rules, rules.sequence[held:] + cargo)


def rerolls(rules: Rules, keep: Cargo) -> Iterator[tuple[Cargo, Fraction]]:
    """Each cargo that a re-roll can leave, with its chance."""
    faces = range(1, rules.faces + 1)
    for throw in combinations_with_replacement(faces, rules.cargo_size - len(keep)):
        yield tuple(sorted(keep + throw)), chance_of(rules, throw)


def stages(rules: Rules, held: int) -> dict[int, Fraction]:
    """The chance of each number of crew dice held after one more roll."""
    dice, counts = rules.dice - held, range(held, len(rules.sequence) + 1)
    at_least = [_throws_showing(dice, rules.faces, rules.sequence[held:got]) for got in counts]
    steps = zip(counts, pairwise([*at_least, 0]), strict=True)
    return {got: Fraction(these - more, rules.faces**dice) for got, (these, more) in steps}


def _throws_showing(dice: int, faces: int, wanted: Dice) -> int:
    """The ordered throws that include the wanted dice. Faces join the count one at a time."""
    needs = Counter(wanted).values()
    by_spare = [(faces - len(needs)) ** spare for spare in range(dice - len(wanted) + 1)]
    placed = 0
    for need in needs:
        placed += need
        by_spare = [
            sum(comb(placed + spare, need + n) * by_spare[spare - n] for n in range(spare + 1))
            for spare in range(len(by_spare))
        ]
    return int(by_spare[-1])
