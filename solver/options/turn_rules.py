"""The Rules options."""

from fractions import Fraction

from solver.game.rules import Rules
from solver.options.given import Given
from solver.options.positions import read_dice
from solver.questions.limits import admit_turn


def read_rules(given: Given) -> Rules:
    basic = Rules()
    dice, faces = given.get("dice", basic.dice), given.get("faces", basic.faces)
    unlimited = given.get("unlimited", False)
    if dice > 999 and not unlimited and set(str(dice)) <= set("123456789"[:faces]):
        raise given.refusal(
            "dice",
            f"this is the number of dice. For the dice that you threw, use --thrown "
            f"{dice}. That many dice are past the limit, which --unlimited lifts.",
        )
    rules = Rules(
        dice,
        faces,
        given.get("rolls", basic.rolls),
        _sequence(given, faces),
        given.get("reroll", basic.reroll),
        given.get("bonus", Fraction(0)),
        given.get("low", False),
    )
    if rules.cargo_size < 1:
        crew = len(rules.sequence)
        raise given.refusal(
            "dice" if "dice" in given else "sequence",
            f"a crew of {crew} leaves no die for cargo. "
            f"Give --dice {crew + 1} or more, or a shorter --sequence.",
        )
    if rules.low and rules.bonus:
        raise given.clash("low", "bonus", "a bonus would be a penalty. Give only one of them.")
    admit_turn(rules, unlimited)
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
