"""The Rules options."""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd

from solver.game.frozen import FrozenDict
from solver.game.functions import NamedFunction, raised, short
from solver.game.rules import BUST, Cargo, Rules
from solver.numerals import counted, exact, integers, listed, whole_if_can
from solver.options.admit import admit_turn
from solver.options.given import Given
from solver.options.positions import read_dice
from solver.options.readers import rational
from solver.options.values import Unreadable, check_size, plain


def read_rules(given: Given) -> Rules:
    basic = Rules()
    faces = given.whole("faces", basic.faces)
    # Most rules are an option's value as it is. Three of them depend on the dice too.
    rules = Rules._make(
        given.value(n) if n in given else usual for n, usual in basic._asdict().items()
    )
    rules = rules._replace(sequence=_sequence(given, faces), weights=read_weights(given, faces))
    if rules.cargo_size < 1:
        crew = len(rules.sequence)
        raise given.refusal(
            "dice" if "dice" in given else "sequence",
            f"a crew of {crew} leaves no die for cargo. "
            f"Give --dice {crew + 1} or more, or a shorter --sequence.",
        )
    if rules.low and rules.bonus:
        raise given.clash("low", "bonus", "a bonus would be a penalty. Give only one of them.")
    tabulate_cargo_score(given, rules._replace(cargo_score=None))
    rules = rules._replace(cargo_score=_cargo_scores(given, rules))
    admit_turn(rules, given.unlimited)
    return rules


def _sequence(given: Given, faces: int) -> tuple[int, ...]:
    if "sequence" not in given:
        if faces < 3:
            reason = "the usual crew needs three faces. Give one that fits, such as --sequence 2,1."
            raise given.refusal("faces", reason)
        return faces, faces - 1, faces - 2
    if sequence := read_dice(given, "sequence", faces):
        return sequence
    raise given.refusal("sequence", "give at least one face, such as 6,5,4.")


def read_weights(given: Given, faces: int) -> tuple[int, ...] | None:
    """The weights in lowest terms. Equal weights are fair dice."""
    if "weights" not in given:
        return None
    weights = integers(given.numbers("weights"))[0]
    if len(weights) != faces:
        reason = f"that is {counted(len(weights), 'weight')} for a die of {faces} faces."
        raise given.refusal("weights", f"{reason} Give one for each face, or change --faces.")
    common = gcd(*weights)
    return tuple(weight // common for weight in weights) if len(set(weights)) > 1 else None


def _cargo_scores(given: Given, rules: Rules) -> Mapping[Cargo, Fraction] | None:
    scores = given.pairs("cargo_score")
    for cargo, _ in scores:
        if len(cargo) != rules.cargo_size:
            reason = f"{listed(cargo)} is {counted(len(cargo), 'die', 'dice')}, and a cargo has"
            example = listed((1,) * rules.cargo_size)
            raise given.refusal(
                "cargo_score", f"{reason} {rules.cargo_size}. Name each die, as in {example}=13."
            )
        if cargo[-1] > rules.faces:
            reason = f"a die has no face {cargo[-1]}. The faces are 1 to {rules.faces}."
            raise given.refusal("cargo_score", reason)
    return FrozenDict((cargo, score) for cargo, score in scores if score != sum(cargo)) or None


def tabulate_payout(given: Given, rules: Rules) -> None:
    """Replace a payout that is a function with the table of what it pays."""
    if isinstance(given.value("payout"), NamedFunction):
        paid = (
            (score, _call(given, "payout", whole_if_can(score), f"the score {exact(score)}"))
            for score in sorted(rules.scores())
        )
        given.change("payout", tuple(pair for pair in paid if pair[1]) or ((BUST, Fraction(0)),))


def tabulate_cargo_score(given: Given, rules: Rules) -> None:
    """Replace a `cargo_score` that is a function with its table. Too large a game is refused."""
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
    """What the user's function for an option returns. `where` names the argument in a refusal."""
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
