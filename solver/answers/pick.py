"""`--pick`: one figure of an answer, found by its JSON key and shown as text would show it."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from textwrap import shorten

from solver.answers.result import Result
from solver.answers.table import PolicyTable
from solver.errors import QuestionError
from solver.game.setup import Setup
from solver.numerals import exact, listed
from solver.options.readers import canonical, did_you_mean
from solver.options.values import shown
from solver.output.document import Line, Number, Table
from solver.output.notation import Notation
from solver.output.writers.json import key_name, members, public_fields

# The keys whose numbers are chances, and those that are so if the goal's value is one.
_CHANCES = {"crew", "crew_by_roll", "distribution", "at_least", "given_chance", "tie", "chance"}
_CHANCES |= {"better", "same", "worse", "next", "by_roll", "confidence"}
_VALUES = {"value", "values", "loses", "gap", "cost", "costs", "cost_per_decision", "luck"}
_ESTIMATES = {"exact", "estimate", "low", "high"}  # of the `quantity` beside them
_DICE = {"cargo", "held", "keep", "locked", "sequence"}  # lists that are one figure


def picked(result: Result, key: str, notation: Notation) -> Line | Table:
    """The figure under a key such as `crew` or `values.1`, or the table of `thresholds`."""
    if _key(key) == "thresholds" and isinstance(result, PolicyTable) and result.thresholds:
        return result.when_to_stop()
    return Line(_figure(result, key, notation))


def _figure(result: Result, key: str, notation: Notation) -> str:
    goal, is_chance = result.question.setup.goal, False
    found: object = members(result.document().result)
    path: list[str] = []
    for step in key.split("."):
        holder, inside = found, _inside(found)
        name = next((name for name in inside if _key(name) == _key(step)), None)
        if name is None:
            guess = "" if step.isdigit() else did_you_mean(step, inside)
            raise _refusal(key, f"no key {shown(step)}. {guess}{_contents(path, inside)}")
        found = inside[name]
        path.append(name)
        if isinstance(setup := getattr(holder, "setup", None), Setup):  # a row of a comparison
            goal = setup.goal
        if name in _ESTIMATES and "quantity" in inside:
            name = str(inside["quantity"])
        if not name[:1].isdigit() and path[-2:-1] != ["next"]:  # an entry is of its holder's kind
            is_chance = name in _CHANCES or (name in _VALUES and goal.is_chance)
    if path[-1] in _DICE and isinstance(found, tuple):
        return listed(found)
    if inside := _inside(found):
        example = f"{'.'.join(path)}.{next(iter(inside))}"
        raise _refusal(key, f"this is no single figure. {_contents(path, inside)} Try {example}.")
    if found is None or isinstance(found, tuple | Mapping):
        raise _refusal(key, "this answer has no figure there. See it whole with --format json.")
    if isinstance(found, Fraction):
        rounded = notation.number(Number(found, is_chance, bare=True))
        return exact(found) if notation.exact else rounded
    return str(found).lower() if isinstance(found, bool) else str(found)


def _inside(value: object) -> Mapping[str, object]:
    """What JSON has inside a value, by key. A list counts from 1."""
    if isinstance(value, tuple | list):
        return {str(place): item for place, item in enumerate(value, 1)}
    if isinstance(value, Mapping):
        return {key_name(key): item for key, item in value.items()}
    return dict(public_fields(value)) if is_dataclass(value) else {}


def _key(step: str) -> str:
    """A step of a key, in one spelling. A number stays as it is, so that -1 is not taken for 1."""
    name = canonical(step)
    return "0" if name == "bust" else step.strip() if name[:1].isdigit() else name


def _contents(path: list[str], inside: Mapping[str, object]) -> str:
    holder = ".".join(path) or "The answer"
    if not inside:
        return f"{holder} has nothing inside."
    return f"{holder} has: {shorten(', '.join(inside), 300, placeholder=' and so on')}."


def _refusal(key: str, reason: str) -> QuestionError:
    return QuestionError(f"--pick {shown(key)}: {reason}", options=["pick"])
