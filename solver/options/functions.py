"""Users' functions for a payout or a cargo's score. Each is called once, to make its table."""

from fractions import Fraction

from solver.game.frozen import FrozenDict
from solver.game.functions import NamedFunction, raised, short
from solver.game.rules import BUST, Cargo, Rules
from solver.numerals import exact, listed, whole_if_can
from solver.options.admit import admit_turn
from solver.options.given import Given
from solver.options.readers import rational
from solver.options.values import Unreadable, check_size, plain


def tabulate_payout(given: Given, rules: Rules) -> None:
    """Put the table of a payout function in its place."""
    if isinstance(given.value("payout"), NamedFunction):
        paid = (
            (score, _call(given, "payout", whole_if_can(score), f"the score {exact(score)}"))
            for score in sorted(rules.scores())
        )
        given.change("payout", tuple(pair for pair in paid if pair[1]) or ((BUST, Fraction(0)),))


def tabulate_cargo_score(given: Given, rules: Rules) -> None:
    """Put the table of a cargo score function in its place, if the game is not too large."""
    if isinstance(given.value("cargo_score"), NamedFunction):
        unusual = FrozenDict({next(rules.cargoes()): Fraction(1, 2)})
        admit_turn(rules._replace(cargo_score=unusual), given.unlimited)
        given.change("cargo_score", tuple((c, _cargo_score(given, c)) for c in rules.cargoes()))


def _cargo_score(given: Given, cargo: Cargo) -> Fraction:
    where = f"the cargo {listed(cargo)}"
    if (score := _call(given, "cargo_score", cargo, where)) <= 0:
        reason = f"for {where} it returned {exact(score)}. A cargo scores more than 0."
        raise given.refusal("cargo_score", reason)
    return score


def _call(given: Given, name: str, argument: object, where: str) -> Fraction:
    named = given.value(name)
    assert isinstance(named, NamedFunction)
    try:
        answer = plain(named.function(argument), depth=0)
    except Exception as error:
        raise given.refusal(name, f"for {where} it raised {raised(error)}.") from error
    try:
        if not given.unlimited:
            check_size(answer)
        number = rational(int(answer) if isinstance(answer, bool) else answer)
    except Unreadable as reason:
        raise given.refusal(name, f"for {where} it returned a value {reason}") from None
    if number is None:
        raise given.refusal(name, f"for {where} it returned {short(answer)}. Return a number.")
    return number
