"""The Position options: the positions that fit the dice and the rolls left."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from solver.errors import QuestionError
from solver.game.dice import Dice, without
from solver.game.rules import Cargo, Position, Rules
from solver.game.setup import Setup
from solver.numerals import counted, listed
from solver.options.admit import admit_listing, most_cargoes
from solver.options.given import Given
from solver.options.values import Unreadable

WAYS = ("on_table", "cargo", "thrown")


def read_dice(given: Given, name: str, faces: int, cure: str = "") -> Dice:
    """The dice of an option, now that the faces are known."""
    try:
        return given.dice(name).on(faces) if name in given else ()
    except Unreadable as reason:
        raise given.refusal(name, f"{reason} {cure}".strip()) from None


def read_positions(given: Given, setup: Setup) -> list[Position]:
    """Every position that fits what was given. With no dice given, there is none."""
    rules = setup.turn_rules
    if not rules.locks and (given.dice("locked").numbers or not given.dice("locked").valid):
        given.refuse_typed("this needs its rule. Add --reroll locked.", "locked")
    locked = tuple(sorted(read_dice(given, "locked", rules.faces)))
    positions = _unlocked_positions(given, setup, locked)
    if locked:
        positions = _with_locked(given, rules, positions, locked)
    return _with_other_memory(given, rules, positions) if rules.new_rules else positions


def _with_other_memory(given: Given, rules: Rules, positions: list[Position]) -> list[Position]:
    """Add what a new rule remembers, which only a `State` can give. No option is read for it."""
    others = sorted(rules.remembers - {"locked"})
    if "memory" in given:
        return [at._replace(**dict[str, Any](given.pairs("memory"))) for at in positions]
    if others and any(at.cargo and at.rolls_left < rules.rolls - 1 for at in positions):
        reason = f"after a re-roll this rule remembers {', '.join(others)}, which no option gives."
        raise given.refusal(rules.new_rules[0], f"{reason} Ask table, or give a Policy a State.")
    return positions


def _with_locked(
    given: Given, rules: Rules, positions: list[Position], locked: Dice
) -> list[Position]:
    fitting = [at for at in positions if at.cargo and not without(locked, at.cargo)]
    later = [at._replace(locked=locked) for at in fitting if at.rolls_left < rules.rolls - 1]
    if not fitting:
        reason = "only the cargo's dice can be locked. Give them all, as in --cargo 2,5 --locked 5."
    elif len(locked) == rules.cargo_size:
        reason = "a re-roll throws at least one die, so it cannot lock the whole cargo."
    elif not later:
        reason = "only a re-roll locks dice, and none can have been made yet. Check --rolls-left."
    else:
        return later
    raise given.refusal("locked", reason)


def _unlocked_positions(given: Given, setup: Setup, locked: Dice) -> list[Position]:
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
        return [rules.position(cargo, left) for left in lefts for cargo in cargoes]
    held = _held(given, rules)
    if held and "thrown" in given and rules.rolls - 1 in lefts:
        lefts = lefts[:-1]
        if not lefts:
            reason = f"that took one roll and --thrown another, of {counted(rules.rolls, 'roll')}."
            raise given.refusal("held", f"{reason} Give as -r the rolls left after this throw.")
    if ways == ["held"]:
        if held == rules.sequence:
            raise given.refusal("held", "that is a whole crew. Give the other dice with --thrown.")
        return [Position(held, None, left) for left in lefts]
    # After a re-roll, the locked dice lie beside those that were just thrown.
    loose = rules.dice - len(held)
    is_reroll = held == rules.sequence and len(read_dice(given, ways[0], rules.faces)) < loose
    beside = locked if is_reroll else ()
    thrown = beside + _exactly(given, ways[0], rules, loose - len(beside))
    held, cargo = rules.set_aside(held, thrown)
    admit_listing(setup, [cargo] if cargo else [], len(lefts))
    return [Position(held, cargo, left) for left in lefts]


def read_rolls_left(given: Given, setup: Setup, least: int) -> range:
    """The number given, or else every number from `least` up."""
    rolls, left = setup.turn_rules.rolls, given.whole_or_none("rolls_left")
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
    in_order, start = rules.set_aside((), held)[0], rules.sequence[: len(held)]
    if len(in_order) == len(held):
        return in_order
    if rules.any_order:
        reason = f"only the dice of the crew, {listed(rules.sequence)}, are set aside. Give some"
    else:
        reason = f"dice are set aside in the order {listed(rules.sequence)}. Give a start"
    raise given.refusal("held", f"{reason} of that, such as --held {listed(start)}.")


def _exactly(given: Given, name: str, rules: Rules, count: int) -> Dice:
    wanted = {
        "on_table": f"Give all {count} on the table, or only the cargo with --cargo.",
        "thrown": f"Give the {count} that were not --held.",
        "cargo": f"A cargo has {count}: give them all, or their total.",
    }[name]
    dice = read_dice(given, name, rules.faces, wanted)
    if len(dice) != count:
        raise given.refusal(name, f"that is {counted(len(dice), 'die', 'dice')}. {wanted}")
    return dice


def _cargoes(given: Given, rules: Rules) -> Iterable[Cargo]:
    typed, size, totals = given.dice("cargo"), rules.cargo_size, rules.totals
    if typed.total is None:
        return [tuple(sorted(_exactly(given, "cargo", rules, size)))]
    if typed.total in totals:
        return rules.cargoes_of(typed.total)
    reason = f"a cargo's total is from {totals[0]} to {totals[-1]}."
    if len(typed.digits) == size and all(1 <= face <= rules.faces for face in typed.digits):
        reason += f" For the dice, write --cargo {listed(typed.digits)}."
    raise given.refusal("cargo", reason)
