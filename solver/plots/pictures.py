"""The pictures of a distribution, the seats, a comparison and the chances through a match."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from solver.answers import compare
from solver.answers.compare import Comparison
from solver.answers.odds import Odds
from solver.answers.phrases import rolls_left, score_name
from solver.game.setup import Setup
from solver.numerals import listed
from solver.output.wording import in_words, value_name
from solver.plots.model import Bars, Deviations, Lines, Picture, UprightBars, axis, mark, size
from solver.reviews.record import PlayRecord


def assumed(setup: Setup) -> str:
    seat = f" Seat {setup.seat + 1} is to move." if setup.players > 1 else ""
    return f"{in_words(setup)}.{seat}"


def distribution(odds: Odds, places: int = 1) -> Picture:
    """`places` are the decimal places of the percentages on the bars."""
    chances = sorted(odds.distribution.items())
    marks = tuple(mark(score_name(score), chance, True, places) for score, chance in chances)
    title, bars = "How the turn ends", UprightBars("Score", "Chance (%)", marks)
    return Picture(title + _start_in_words(odds), assumed(odds.question.setup), (bars,))


def _start_in_words(odds: Odds) -> str:
    """`, with 6 set aside and 2 rolls left`, or nothing for the odds of a whole turn."""
    own = odds.question.own
    parts = []
    if cargo := own.get("cargo"):
        parts.append(f"a cargo of {listed(cargo if isinstance(cargo, tuple) else [cargo])}")
    if isinstance(held := own.get("held"), tuple):
        parts.append(f"{listed(held) or 'nothing'} set aside")
    if isinstance(left := own.get("rolls_left"), int):
        parts.append(rolls_left(left))
    return f", with {' and '.join(parts)}" if parts else ""


def seats(
    setup: Setup, values: Sequence[Fraction], name: str, places: int | None = None
) -> Picture:
    """The value of each seat, which `name` says in words. Figures get so many decimal `places`."""
    chance = setup.goal.is_chance
    marks = tuple(mark(str(seat), value, chance, places) for seat, value in enumerate(values, 1))
    panel = Deviations("Seat", axis(name, chance), marks)
    caption = f"{in_words(setup)}. The dashed line is the average seat."
    return Picture(f"{name}, by seat", caption, (panel,))


def comparison(result: Comparison) -> Picture:
    rows, low = result.rows, compare.any_low(result.rows)
    is_chance = all(row.setup.goal.is_chance for row in rows)

    def bars(name: str, values: Iterable[Fraction], chance: bool) -> Bars:
        marks = tuple(mark(row.name, value, chance) for row, value in zip(rows, values))
        return Bars(axis(name, chance), result.vary.replace("-", " ").capitalize(), marks)

    goal, is_styled = compare.goal_name(rows), compare.any_styled(rows)
    panels = [bars(goal, (row.value for row in rows), is_chance)] if goal else []
    means = (row.mean_given_crew if low else row.mean for row in rows)
    panels.append(bars("Mean given a crew" if low else "Mean score", means, False))
    if is_styled:
        costs = (compare.loss(row, low) for row in rows)
        panels.append(bars("Cost against best play", costs, is_chance))
    if len({row.crew for row in rows}) > 1 or not is_styled:
        panels.append(bars("Chance of a crew", (row.crew for row in rows), True))
    return Picture(compare.title(result), f"{result.assumed()}.", tuple(panels))


def chances(setup: Setup, record: PlayRecord, values: Sequence[Sequence[Fraction]]) -> Picture:
    """`values` are by player, before each turn and after the last."""
    name, is_chance = value_name(setup), setup.goal.is_chance
    series = tuple(
        (player, tuple(size(value, is_chance) for value in own))
        for player, own in zip(record.names, zip(*values))
    )
    rounds = tuple(n for n, turn in enumerate(record.turns) if n and not turn.start.progress.scores)
    span = (0, 100) if is_chance else ()
    panel = Lines("Turns played", axis(name, is_chance), series, rounds, span)
    caption = f"{in_words(setup)}."
    if setup.players > 1:
        caption += " Dotted lines part the rounds."
    return Picture(f"{name}, turn by turn", caption, (panel,))
