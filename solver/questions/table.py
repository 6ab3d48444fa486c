"""What do I do with every cargo?"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Literal

from solver.engine.seat_turn import MoveValues
from solver.engine.solve import AFRESH, Solver
from solver.engine.turn import Turn
from solver.game.frozen import FrozenDict
from solver.game.progress import track
from solver.game.rules import BUST, Cargo
from solver.game.setup import Setup
from solver.game.wording import value_name
from solver.questions.advise import Decision, decision
from solver.questions.result import OPTIONAL, Asked, Result, cited

if TYPE_CHECKING:
    from solver.engine.solved_round import SolvedRound


@dataclass(frozen=True)
class Threshold:
    """Stop when the total, or the worst die, is `stop_at` or better. None means never."""

    on: Literal["total", "worst-die"]
    stop_at: int | None


@dataclass(frozen=True)
class CardEntry:
    """One seat's thresholds, by rolls left, against the score that it has to beat."""

    seat: int
    to_beat: Fraction | None
    rolls: int
    thresholds: Mapping[int, Threshold | None]


@dataclass(frozen=True, repr=False)
class PolicyTable(Result):
    """The answer of `table`. `value` is that of the whole turn."""

    positions: tuple[Decision, ...]
    thresholds: Mapping[int, Threshold | None]
    value: Fraction
    card: tuple[CardEntry, ...] | None = field(default=None, metadata=OPTIONAL)

    def _headline(self) -> str:
        return f"{value_name(self._asked.setup)} with best play: {cited(self.value)}"


def table(asked: Asked, lefts: Sequence[int], solver: Solver = AFRESH) -> PolicyTable:
    setup = asked.setup
    whole_round = solver.round(setup) if has_card(setup) else None
    values = MoveValues(whole_round.seat_turn(()) if whole_round else solver.turn(setup))
    own, card, rules = thresholds(values, lefts), None, values.turn.rules
    if whole_round:
        card = (CardEntry(1, None, rules.rolls, own), *_later_seats(setup, whole_round, lefts))
    positions = [decision(values, at) for left in track(lefts) for at in rules.positions(left)]
    positions.sort(key=lambda position: bool(position.locked))
    value = values.seat.expected(values.ways(rules.start))
    return PolicyTable(asked, tuple(positions), own, value, card)


def has_card(setup: Setup) -> bool:
    """Whether the later seats are listed too, each by the score that it has to beat."""
    by_place = not (setup.goal.solo or setup.goal.sums_cargo)
    return by_place and not setup.scores and setup.lookahead.whole_round


def thresholds(values: MoveValues, lefts: Sequence[int]) -> Mapping[int, Threshold | None]:
    """Those of best play, with no die locked."""
    turn = values.turn
    return FrozenDict({left: fit_threshold(turn, values.stopping_gains(left)) for left in lefts})


def fit_threshold(turn: Turn, gains: Sequence[int]) -> Threshold | None:
    """The shortest rule that stops where that gains, and re-rolls where it loses.

    `gains` are by the positions of the turn's table.
    """
    rules, table = turn.rules, turn.table

    def fit(
        on: Literal["total", "worst-die"],
        measure: Callable[[Cargo], int],
        scale: range,
        cargoes: Iterable[tuple[Cargo, int]],
    ) -> Threshold | None:
        worst_first = scale[:: rules.sign]
        steps = [(worst_first.index(measure(cargo)), gain) for cargo, gain in cargoes]
        first = max((step + 1 for step, gain in steps if gain < 0), default=0)
        if any(step < first for step, gain in steps if gain > 0):
            return None
        return Threshold(on, worst_first[first] if first < len(scale) else None)

    def every() -> Iterator[tuple[Cargo, int]]:
        return ((cargo, gains[table.number(rules.position(cargo, 0))]) for cargo in rules.cargoes())

    unlike = zip((at.cargo or () for at in table.positions), gains, strict=True)
    by_total = fit("total", sum, rules.totals, unlike if rules.plays_by_total else every())
    return by_total or fit("worst-die", rules.worst_die, range(1, rules.faces + 1), every())


def _later_seats(setup: Setup, solved: "SolvedRound", lefts: Sequence[int]) -> Iterator[CardEntry]:
    """Seat 1 holds the score to beat, and nobody else who has played is a rival for the place."""
    outcomes = solved.seat_turn(()).turn.outcomes
    best_score = cache(lambda rules: rules.scores()[-1])
    for seat in track(range(1, setup.players)):
        for score, used in outcomes:
            rules = setup.rules._replace(rolls=used or setup.rules.rolls)
            others = best_score(rules) if setup.goal.last_at_stake else BUST
            if setup.goal.last_at_stake and rules.merit(score) > rules.merit(others) and seat > 1:
                continue  # a bonus that only the leader can get is never the worst of two scores
            move_values = MoveValues(solved.seat_turn((score, *[others] * (seat - 1)), used))
            possible = [left for left in lefts if left < rules.rolls]
            yield CardEntry(seat + 1, score, rules.rolls, thresholds(move_values, possible))
