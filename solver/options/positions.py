"""The Position options: the positions that fit the dice and the rolls left."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from solver.game.errors import QuestionError
from solver.game.numerals import counted, listed
from solver.game.rules import Cargo, Dice, Position, Rules
from solver.game.setup import Setup
from solver.options.given import Given
from solver.options.values import Unreadable
from solver.questions.limits import admit_listing, most_cargoes

WAYS = ("on_table", "cargo", "thrown")


def read_dice(given: Given, name: str, faces: int) -> Dice:
    """The dice of an option, now that the faces are known."""
    try:
        return given.get(name).on(faces) if name in given else ()
    except Unreadable as reason:
        raise given.refusal(name, str(reason)) from None


def read_positions(given: Given, setup: Setup) -> list[Position]:
    """Every position that fits what was given. With no dice given, there is none."""
    rules = setup.turn_rules
    ways = [name for name in WAYS if name in given]
    if "held" in given and "thrown" not in given:
        ways.append("held")
    if len(ways) > 1:
        raise QuestionError(
            f"{given.quote(ways[0])} and {given.quote(ways[1])} both give the position. "
            "Give only one: all the dice, or --cargo, or --thrown with --held."
        )
    if not ways:
        return []
    lefts = read_rolls_left(given, setup, 0)
    if ways == ["cargo"]:
        enough = None if setup.unlimited else most_cargoes(rules) + 1
        cargoes = list(islice(_cargoes(given, rules), enough))
        admit_listing(setup, cargoes, len(lefts))
        return [Position(rules.sequence, cargo, left) for left in lefts for cargo in cargoes]
    held = _held(given, rules)
    if held and "thrown" in given and rules.rolls - 1 in lefts:
        if len(lefts) > 1:
            lefts = lefts[:-1]
        else:
            given.notes.append(
                f"{given.quote('held')} took one roll and this throw another, so a real turn "
                f"cannot have {counted(lefts[0], 'roll')} left. The answer is as if it could."
            )
    if ways == ["held"]:
        if held == rules.sequence:
            raise given.refusal("held", "that is a whole crew. Give the other dice with --thrown.")
        return [Position(held, None, left) for left in lefts]
    thrown = _exactly(given, ways[0], rules, rules.dice - len(held))
    held, cargo = rules.set_aside(held, thrown)
    admit_listing(setup, [cargo] if cargo else [], len(lefts))
    return [Position(held, cargo, left) for left in lefts]


def read_rolls_left(given: Given, setup: Setup, least: int) -> range:
    """The number given, or else every number from `least` up."""
    rolls, left = setup.turn_rules.rolls, given.get("rolls_left")
    if left is None:
        return range(least, rolls)
    if left >= rolls:
        turn = "the leader's turn set a limit of" if setup.leader_used else "a turn has"
        reason = (
            f"{turn} {counted(rolls, 'roll')}, so after a throw at most {rolls - 1} can be left."
        )
        raise given.refusal("rolls_left", reason)
    return range(left, left + 1)


def _held(given: Given, rules: Rules) -> Dice:
    held = read_dice(given, "held", rules.faces)
    start = rules.sequence[: len(held)]
    if Counter(held) != Counter(start):
        reason = f"dice are set aside in the order {listed(rules.sequence)}. Give a start of that"
        raise given.refusal("held", f"{reason}, such as --held {listed(start)}.")
    return start


def _exactly(given: Given, name: str, rules: Rules, count: int) -> Dice:
    dice = read_dice(given, name, rules.faces)
    if len(dice) != count:
        wanted = {
            "on_table": f"Give all {count} on the table, or only the cargo with --cargo.",
            "thrown": f"Give the {count} that were not --held.",
            "cargo": f"A cargo has {count}: give them all, or their total.",
        }[name]
        raise given.refusal(name, f"that is {counted(len(dice), 'die', 'dice')}. {wanted}")
    return dice


def _cargoes(given: Given, rules: Rules) -> Iterable[Cargo]:
    typed, size, totals = given.get("cargo"), rules.cargo_size, rules.totals
    if typed.total is None:
        return [tuple(sorted(_exactly(given, "cargo", rules, size)))]
    if typed.total in totals:
        return rules.cargoes_of(typed.total)
    reason = f"a cargo's total is from {totals[0]} to {totals[-1]}."
    if len(typed.digits) == size and all(1 <= face <= rules.faces for face in typed.digits):
        reason += f" For the dice, write --cargo {listed(typed.digits)}."
    raise given.refusal("cargo", reason)
