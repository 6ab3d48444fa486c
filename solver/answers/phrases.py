"""Words, cells and tables that the answers of several commands share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from solver.game.rules import BUST, Cargo, Rules, Score
from solver.game.setup import Setup
from solver.numerals import counted, decimal, exact, listed
from solver.output.document import Bar, Cell, Number, Paragraph, Record, Table, say
from solver.output.wording import in_words

T = TypeVar("T")
Distribution = Mapping[Fraction, Fraction]  # by score or total, from the worst up


def assumed(setup: Setup, remark: str = "", hint: str = "") -> Paragraph:
    """The line that names the goal and the rules. A `hint` names an option, in text only."""
    return say(f"{in_words(setup)}. {remark}".strip(), tone="quiet", hint=hint)


def whose_turn(setup: Setup) -> str:
    if setup.goal.solo or setup.players == 1:
        return ""
    after = setup.players - setup.seat - 1
    others = counted(after, "player") if after else "nobody"
    return f"You are in seat {setup.seat + 1}, with {others} after you."


def valued(setup: Setup, value: Fraction, bare: bool = False) -> Number:
    return Number(value, setup.goal.is_chance, bare)


def score_name(score: Fraction) -> str:
    if score == BUST:
        return "bust"
    if score.denominator > 1 and 1000 % score.denominator == 0:
        return decimal(score, 3).rstrip("0")
    return exact(score)


def amount_name(amount: Score) -> str:
    """As `score_name`, for an amount in which 0 is no bust."""
    return score_name(Fraction(amount)) if amount else "0"


def rolls_left(count: int) -> str:
    return f"{counted(count, 'roll')} left" if count else "no roll left"


def before_memory(rules: Rules) -> str:
    """Which cargoes a stopping rule is about, where the rules remember earlier re-rolls."""
    if rules.remembers - {"locked"}:
        return "before any re-roll"
    return "with no die locked" if rules.locks else ""


def chances_table(
    chances: Distribution,
    at_least: Distribution,
    headings: tuple[str, str],
    name: Callable[[Fraction], Cell],
) -> Table:
    """A distribution with its bars. The `headings` are those of the scores and of `at_least`."""
    tallest = max(chances.values())
    rows = [
        (name(score), Number(c, True), Number(at_least[score], True, bare=True), Bar(c / tallest))
        for score, c in chances.items()
    ]
    return Table([headings[0], "Chance", headings[1], ""], rows)


def chance_records(chances: Distribution, at_least: Distribution, column: str) -> Iterator[Record]:
    for score, chance in chances.items():
        yield {column: score, "chance": Number(chance), "at_least": Number(at_least[score])}


def cargo_names(rules: Rules, cargoes: Sequence[Cargo]) -> str:
    """The name of a row of cargoes: `1,3 or 2,2`, or just `4` where no die can be kept."""
    if len(cargoes) > 1 and rules.plays_by_total:
        return str(sum(cargoes[0]))
    return " or ".join(map(listed, cargoes))


def in_rows(rules: Rules, alike: list[T]) -> list[list[T]]:
    """Split cargoes with the same advice into rows, each short enough for `cargo_names`."""
    step = len(alike) if rules.plays_by_total else max(1, 6 // rules.cargo_size)
    return [alike[start : start + step] for start in range(0, len(alike), step)]
