"""What do I do with every cargo?"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Literal

from solver.engine.prospect import Appraisal
from solver.game.progress import track
from solver.game.rules import BUST, Cargo
from solver.game.setup import Setup
from solver.game.wording import value_name
from solver.questions.advise import Decision, ranked_moves
from solver.questions.mover import prospect
from solver.questions.result import OPTIONAL, Asked, FrozenDict, Result, cited

if TYPE_CHECKING:
    from solver.engine.solution import Solution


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


def table(asked: Asked, lefts: Sequence[int]) -> PolicyTable:
    setup, solution = asked.setup, None
    if not (setup.solo or setup.scores):
        from solver.engine.contest import Contest

        solution = Contest(setup).round()
    appraisal = Appraisal(solution.prospect(()) if solution else prospect(setup))
    own = thresholds(appraisal, lefts)
    card = None
    if solution:
        card = (CardEntry(1, None, setup.rules.rolls, own), *_later_seats(setup, solution, lefts))
    rules = appraisal.turn.rules
    positions = tuple(
        Decision(cargo, rules.sequence, left, ranked_moves(appraisal, cargo, left))
        for left in track(lefts)
        for cargo in rules.cargoes()
    )
    value = appraisal.prospect.expected(appraisal.weights(rules.start))
    return PolicyTable(asked, positions, own, value, card)


def thresholds(appraisal: Appraisal, lefts: Sequence[int]) -> Mapping[int, Threshold | None]:
    return FrozenDict({left: _threshold(appraisal, left) for left in lefts})


def _threshold(appraisal: Appraisal, left: int) -> Threshold | None:
    rules, hold, leanings = appraisal.turn.rules, appraisal.turn.hold, appraisal.leanings(left)

    def fit(
        on: Literal["total", "worst-die"],
        measure: Callable[[Cargo], int],
        scale: range,
        cargoes: Iterator[tuple[Cargo, int]],
    ) -> Threshold | None:
        worst_first = scale[:: rules.sign]
        steps = [(worst_first.index(measure(cargo)), leaning) for cargo, leaning in cargoes]
        first = max((step + 1 for step, leaning in steps if leaning < 0), default=0)
        if any(step < first for step, leaning in steps if leaning > 0):
            return None
        return Threshold(on, worst_first[first] if first < len(scale) else None)

    every = ((cargo, leanings[hold.number(cargo)]) for cargo in rules.cargoes())
    by_total = fit("total", sum, rules.totals, zip(hold.cargoes, leanings, strict=True))
    return by_total or fit("worst-die", rules.worst_die, range(1, rules.faces + 1), every)


def _later_seats(setup: Setup, solution: "Solution", lefts: Sequence[int]) -> Iterator[CardEntry]:
    """Seat 1 holds the score to beat, and nobody else who has played is a rival for the place."""
    outcomes = solution.prospect(()).turn.outcomes
    best_score = cache(lambda rules: rules.scores()[-1])
    for seat in track(range(1, setup.players)):
        for score, used in outcomes:
            rules = setup.rules._replace(rolls=used or setup.rules.rolls)
            others = best_score(rules) if setup.goal == "avoid-last" else BUST
            if setup.goal == "avoid-last" and rules.merit(score) > rules.merit(others) and seat > 1:
                continue  # a bonus that only the leader can get is never the worst of two scores
            appraisal = Appraisal(solution.prospect((score, *[others] * (seat - 1)), used))
            possible = [left for left in lefts if left < rules.rolls]
            yield CardEntry(seat + 1, score, rules.rolls, thresholds(appraisal, possible))
