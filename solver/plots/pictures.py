"""The pictures of a distribution, the seats, a comparison and the chances through a match."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, lcm

from solver.answers.compare import (
    Comparison,
    any_low,
    any_styled,
    goal_name,
    loss,
    option_name,
    title,
)
from solver.answers.odds import Odds
from solver.answers.phrases import rolls_left, score_name, valued
from solver.game.rules import BUST
from solver.game.setup import Setup
from solver.numerals import listed
from solver.output.document import Number
from solver.output.notation import Notation
from solver.output.wording import in_words, value_name
from solver.plots.model import (
    Bars,
    Curve,
    Deviations,
    Lines,
    Panel,
    Picture,
    UprightBars,
    axis,
    mark,
    size,
)
from solver.reviews.record import PlayRecord

_FEWEST_FOR_A_CURVE = 7
_WIDEST = 600  # places for bars
_MOST_TICKS = 20

Measure = tuple[str, list[Fraction], bool]  # its name, its values, and whether they are chances


def assumed(setup: Setup) -> str:
    seat = f" Seat {setup.seat + 1} is to move." if setup.players > 1 else ""
    return f"{in_words(setup)}.{seat}"


def distribution(odds: Odds, places: int = 1) -> Picture:
    """`places` are the decimal places of the percentages on the bars."""
    setup, shown = odds.question.setup, Notation().number
    facts = f"Chance of a crew {shown(Number(odds.crew, chance=True, bare=True))}"
    if not setup.rules.low:
        facts += f"; mean score {shown(Number(odds.mean, bare=True))}"
    elif odds.mean_given_crew is not None:
        facts += f"; mean given a crew {shown(Number(odds.mean_given_crew, bare=True))}"
    if not setup.goal.is_mean:
        facts += f"; {value_name(setup).lower()} {shown(valued(setup, odds.value, bare=True))}"
    title = f"How the turn ends{_start_in_words(odds)}"
    return Picture(title, f"{assumed(setup)} {facts}.", (_score_bars(odds, places),))


def _score_bars(odds: Odds, decimals: int) -> UprightBars:
    chances = dict(sorted(odds.distribution.items()))
    marks = tuple(mark(score_name(s), c, chance=True, places=decimals) for s, c in chances.items())
    places, ticks = _places_and_ticks([score for score in chances if score != BUST])
    if BUST in chances:
        aside = -1 - max(places, default=0) // 12
        places, ticks = (aside, *places), ((aside, "bust"), *ticks)
    return UprightBars("Score", "Chance (%)", marks, places, ticks, apart=int(BUST in chances))


def _places_and_ticks(
    scores: list[Fraction],
) -> tuple[tuple[int, ...], tuple[tuple[float, str], ...]]:
    """Where each score's bar stands, and the ticks of the axis.

    Scores lie to scale, unless that would make the bars too thin to see.
    """
    unit = lcm(*(score.denominator for score in scores))
    if len(scores) < 2 or (scores[-1] - scores[0]) * unit > max(_WIDEST, 2 * len(scores)):
        named = list(enumerate(map(score_name, scores)))
        return tuple(range(len(scores))), tuple(named[:: 1 + len(scores) // 6])
    least, span = scores[0], scores[-1] - scores[0]
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(stride for stride in strides if span <= _MOST_TICKS * stride)
    wholes = range(ceil(least / stride) * stride, int(scores[-1]) + 1, stride)
    ticks = tuple((float((whole - least) * unit), str(whole)) for whole in wholes)
    return tuple(int((score - least) * unit) for score in scores), ticks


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
    average, chance = Fraction(sum(values), len(values)), setup.goal.is_chance
    # There is room for the figures, and seats that are about even look it.
    gap = max(abs(value - average) for value in values)
    reach = max(gap * Fraction(8, 5), abs(average) / 50, Fraction(1, 2000))
    marks = tuple(mark(str(seat), value, chance, places) for seat, value in enumerate(values, 1))
    panel = Deviations("Seat", axis(name, chance), marks, size(reach, chance))
    caption = f"{in_words(setup)}. The dashed line is the average seat."
    return Picture(f"{name}, by seat", caption, (panel,))


def comparison(result: Comparison) -> Picture:
    panels = tuple(_panel(result, measure) for measure in _measures(result))
    return Picture(title(result), f"{result.assumed()}.", panels)


def _measures(result: Comparison) -> Iterator[Measure]:
    rows, low = result.rows, any_low(result.rows)
    chance = all(row.setup.goal.is_chance for row in rows)
    if goal := goal_name(rows):
        yield "Value of its own goal" if goal == "Value" else goal, [r.value for r in rows], chance
    if low:
        yield "Mean given a crew", [row.mean_given_crew for row in rows], False
    else:
        yield "Mean score", [row.mean for row in rows], False
    if any_styled(rows):
        yield "Cost against best play", [loss(row, low) for row in rows], chance
    if len({row.crew for row in rows}) > 1 or not any_styled(rows):
        yield "Chance of a crew", [row.crew for row in rows], True


def _panel(result: Comparison, measure: Measure) -> Panel:
    name, values, chance = measure
    names, label = [row.name for row in result.rows], axis(name, chance)
    if len(names) >= _FEWEST_FOR_A_CURVE and all(n.replace("/", "").isdigit() for n in names):
        points = sorted(zip(map(Fraction, names), values, strict=True))
        xs, ys = tuple(float(x) for x, _ in points), tuple(size(y, chance) for _, y in points)
        return Curve(option_name(result), label, xs, ys)
    marks = tuple(mark(n, value, chance) for n, value in zip(names, values, strict=True))
    return Bars(label, option_name(result), marks)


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
