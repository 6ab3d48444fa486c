"""formula: its options. The rest of this folder loads sympy, so it is imported on use."""

from typing import TYPE_CHECKING, Annotated, Unpack

from solver.answers.question import question_of
from solver.game.setup import Setup
from solver.options.catalog import IN_TURN, MATCH, ROUND, RuleOptions, choice
from solver.options.command import choice_argument, command
from solver.options.given import Given, read_options
from solver.options.positions import read_dice
from solver.options.turn_rules import read_rules

if TYPE_CHECKING:
    from solver.formulas.formula import Formula

# Every formula is about a whole turn, played for the best average.
_OF_ANOTHER_QUESTION = (*IN_TURN, *(option.name for option in (*ROUND, *MATCH)))
_ONE_DIGIT = 9  # the most faces for which dice can be typed without commas

_QUANTITY = choice_argument(
    "quantity", ("crew", "mean", "pgf"), "crew, mean, or pgf for the score's generating function."
)
_SYMBOL = choice(("faces", "rolls", "bonus"), "The variable: faces, rolls or bonus.")


@command(
    "What is the closed form?",
    "crew --symbol faces",
    "crew --symbol rolls",
    "mean --symbol bonus",
    "pgf",
)
def formula(
    quantity: Annotated[str | None, _QUANTITY] = None,
    *,
    symbol: Annotated[str | None, _SYMBOL] = None,
    **options: Unpack[RuleOptions],
) -> "Formula":
    """A closed form, as a sympy expression: `formula("crew", symbol="faces")`, `formula("pgf")`."""
    from solver.formulas.formula import Wanted, derive, unknown_rule

    arguments = {"quantity": quantity, "symbol": symbol, **options}
    given = read_options(formula, arguments, refuses=_OF_ANOTHER_QUESTION)
    quantity = given.text("quantity", "mean" if given.text("symbol") == "bonus" else "crew")
    symbol = given.text("symbol") or _usual_symbol(given, quantity)
    if given.switch("low") and symbol == "bonus":
        raise given.refusal("low", "it allows no bonus. Leave it out, or choose another --symbol.")
    if symbol == "faces" and len(set(given.numbers("weights"))) > 1:
        raise unknown_rule(quantity, symbol, f"{given.quote('weights')}, which fixes the faces")
    _drop_unused(given, quantity, symbol)
    rules = read_rules(given)
    setup = Setup(rules, unlimited=given.unlimited)
    on_top = symbol == "faces" and "sequence" not in given
    wanted = Wanted(quantity, symbol, rules, on_top)
    return derive(question_of("formula", given, setup, quantity, symbol=symbol), wanted)


def _usual_symbol(given: Given, quantity: str) -> str | None:
    """The variable of a formula for which no --symbol is given."""
    if quantity == "crew":
        die_is_fixed = "weights" in given or ("faces" in given and "rolls" not in given)
        return "rolls" if die_is_fixed else "faces"
    return "bonus" if quantity == "mean" else None


def _drop_unused(given: Given, quantity: str, symbol: str | None) -> None:
    """Drop, with a note, each option that has no effect on this formula."""
    faces = _faces_of_the_crew(given) if symbol == "faces" and "sequence" in given else None
    if symbol:  # the formula is for any value of it
        given.ignore(symbol, *(["weights"] if symbol == "faces" else []))
    if faces:
        given.put("faces", faces)
    if quantity == "crew":
        given.ignore("reroll", "bonus", "low", "cargo_score")
    elif given.whole("rolls") == 1:
        given.ignore("reroll", "bonus")


def _faces_of_the_crew(given: Given) -> int:
    """The faces of the smallest die that can throw the sequence.

    Without --faces, `--sequence 654` is read as the three faces 6, 5 and 4.
    """
    typed = given.dice("sequence")
    numbers = () if typed.total is not None and typed.digits != typed.numbers else typed.numbers
    faces = given.whole("faces") or max([_ONE_DIGIT, *numbers])
    return max([2, *read_dice(given, "sequence", faces)])
