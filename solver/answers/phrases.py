"""Words and cells that several views share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from solver.game.rules import BUST, Cargo, Rules
from solver.game.setup import Setup
from solver.numerals import counted, decimal, exact, listed
from solver.output.document import Number, Paragraph, say
from solver.output.wording import in_words

T = TypeVar("T")


def assumed(setup: Setup, remark: str = "", hint: str = "") -> Paragraph:
    """The line that names the goal and the rules. A `hint` names an option, in text only."""
    return say(f"{in_words(setup)}. {remark}".strip(), tone="quiet", hint=hint)


def whose_turn(setup: Setup) -> str:
    if setup.goal.solo or setup.players == 1:
        return ""
    after = setup.players - setup.seat - 1
    others = counted(after, "player") if after else "nobody"
    return f"You are in seat {setup.seat + 1}, with {others} after you."


def style_hint(setup: Setup) -> str:
    """One --style is that of every seat, which people may not expect."""
    if setup.players == 1 or setup.style.plays_for_goal or len(set(setup.styles)) > 1:
        return ""
    return "To keep that style to the seat to move, add --opponents best."


def valued(setup: Setup, value: Fraction, bare: bool = False) -> Number:
    return Number(value, setup.goal.is_chance, bare)


def score_name(score: Fraction) -> str:
    if score == BUST:
        return "bust"
    if score.denominator > 1 and 1000 % score.denominator == 0:
        return decimal(score, 3).rstrip("0")
    return exact(score)


def rolls_left(count: int) -> str:
    return f"{counted(count, 'roll')} left" if count else "no roll left"


def before_memory(rules: Rules) -> str:
    """Which cargoes a stopping rule is about, where the rules remember earlier re-rolls."""
    if rules.remembers - {"locked"}:
        return "before any re-roll"
    return "with no die locked" if rules.locks else ""


def cargo_names(rules: Rules, cargoes: Sequence[Cargo]) -> str:
    """Cargoes of one total that share a row. Where no die can be kept, the total names them."""
    if len(cargoes) > 1 and rules.plays_by_total:
        return str(sum(cargoes[0]))
    return " or ".join(map(listed, cargoes))


def in_rows(rules: Rules, alike: list[T]) -> list[list[T]]:
    """Cargoes with the same advice, as many to a row as can be named in it."""
    step = len(alike) if rules.plays_by_total else max(1, 6 // rules.cargo_size)
    return [alike[start : start + step] for start in range(0, len(alike), step)]
