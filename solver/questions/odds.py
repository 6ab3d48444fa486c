"""How will this turn end?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

from solver.engine.seat_turn import SeatTurn
from solver.engine.solve import AFRESH, Solver
from solver.engine.turn import Turn
from solver.errors import QuestionError
from solver.game.counting import ways_by_total
from solver.game.frozen import FrozenDict
from solver.game.rules import STOP, Keep, Position
from solver.numerals import integers, listed
from solver.output.wording import value_name
from solver.questions.given_crew import GivenCrew
from solver.questions.result import OPTIONAL, Asked, Result, citation_line, cited

if TYPE_CHECKING:
    from solver.questions.stages import Stage
    from solver.questions.working import Step


@dataclass(frozen=True)
class Ending:
    """The value of ending on a score. `rolls_used` is given where it matters, for the leader."""

    score: Fraction
    rolls_used: int | None
    value: Fraction


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """The answer of `odds`. Scores run from the bust up to the best.

    `given_chance` is the chance of the condition in `given`. `working` and `stages` come with
    `explain`: the steps that add up to `value`, and the chain behind the chance of a crew.
    """

    crew: Fraction
    mean: Fraction
    mean_given_crew: Fraction | None
    variance: Fraction
    distribution: Mapping[Fraction, Fraction]
    at_least: Mapping[Fraction, Fraction]
    value: Fraction
    crew_by_roll: tuple[Fraction, ...] | None = field(default=None, metadata=OPTIONAL)
    endings: tuple[Ending, ...] | None = field(default=None, metadata=OPTIONAL)
    given_chance: Fraction | None = field(default=None, metadata=OPTIONAL)
    working: "tuple[Step, ...] | None" = field(default=None, metadata=OPTIONAL)
    stages: "tuple[Stage, ...] | None" = field(default=None, metadata=OPTIONAL)
    _move: tuple[Position, Keep] | None = field(default=None, compare=False)  # of the working

    @property
    def _given(self) -> GivenCrew | None:
        return _condition(self._asked)

    def _headline(self) -> str:
        name = value_name(self._asked.setup)
        if self._given:
            return f"{name}, among the turns that {self._given.words}: {cited(self.value)}"
        return f"{name}: {cited(self.value)}; chance of a crew: {cited(self.crew)}"


@dataclass(frozen=True, repr=False)
class Throw(Result):
    """The answer of `odds --throw`."""

    mean: Fraction
    distribution: Mapping[Fraction, Fraction]

    @property
    def settings(self) -> Mapping[str, object]:
        rules = self._asked.setup.rules
        return FrozenDict({**self._asked.own, "faces": rules.faces, "weights": rules.weights})

    def _headline(self) -> str:
        return f"Mean total: {cited(self.mean)}"

    def citation(self) -> str:
        dice, rules = self.settings["throw"], self._asked.setup.rules
        weighted = f", weighted {listed(rules.weights)}" if rules.weights else ""
        statement = f"{self._headline()}. One throw of {dice}d{rules.faces}{weighted}"
        return citation_line(statement, self._asked.command_line())


def odds(asked: Asked, positions: Sequence[Position] = (), solver: Solver = AFRESH) -> Odds:
    """From the start of the turn, or from positions that all end alike."""
    return odds_of(asked, solver.turn(asked.setup), positions)


def odds_of(asked: Asked, seat: SeatTurn, positions: Sequence[Position] = ()) -> Odds:
    turn, given = seat.turn, _condition(asked)
    start = positions[0] if positions else turn.rules.start
    if given:
        weights = given.ways(turn, seat.policy.moves, start)
    else:
        weights = _ways(seat, positions) if positions else seat.policy.ways
    total = sum(weights)
    scores, ways = _by_score(turn, weights)
    points, unit = integers(scores)
    first, second = sum(map(mul, ways, points)), sum(w * p * p for w, p in zip(ways, points))
    crew = total - weights[0]
    or_better = reversed(list(accumulate(reversed(ways))))
    result = Odds(
        asked,
        crew=Fraction(crew, total),
        mean=Fraction(first, total * unit),
        mean_given_crew=Fraction(first, crew * unit) if crew else None,
        variance=Fraction(second * total - first * first, (total * unit) ** 2),
        distribution=FrozenDict({s: Fraction(w, total) for s, w in zip(scores, ways)}),
        at_least=FrozenDict({s: Fraction(w, total) for s, w in zip(scores, or_better)}),
        value=seat.expected(weights),
        crew_by_roll=None
        if positions or given
        else tuple(turn.crew.chance_by_roll((), turn.rules.rolls)[1:]),
        endings=None if asked.setup.goal.solo else _endings(seat),
        given_chance=Fraction(total, turn.roll_ways**start.rolls_left) if given else None,
    )
    return _with_working(result, seat, start) if asked.own.get("explain") else result


def _condition(asked: Asked) -> GivenCrew | None:
    return GivenCrew(str(asked.own["given"])) if "given" in asked.own else None


def _with_working(result: Odds, seat: SeatTurn, start: Position) -> Odds:
    from solver.questions.stages import stages_from
    from solver.questions.working import Working

    turn, moves = seat.turn, seat.policy.moves
    keep = STOP if start.cargo is None else turn.move(moves, start)
    seeks_crew = start.cargo is None and start.rolls_left
    return replace(
        result,
        working=Working(seat, moves, result._given).of(start, keep),
        stages=tuple(stages_from(turn.crew, start)) if seeks_crew else None,
        _move=(start, keep),
    )


def _ways(seat: SeatTurn, positions: Sequence[Position]) -> list[int]:
    turn, moves = seat.turn, seat.policy.moves
    first, *others = positions
    ways = turn.ways(moves, first)
    if first.cargo is not None:
        unlike = {(turn.move(moves, other), turn.outcome(other)): other for other in others}
        if any(turn.ways(moves, other) != ways for other in unlike.values()):
            raise QuestionError(
                f"--cargo {sum(first.cargo)}: the odds depend on the dice that make it. "
                f"Give them, as in --cargo {listed(first.cargo)}."
            )
    return ways


def _by_score(turn: Turn, weights: list[int]) -> tuple[list[Fraction], list[int]]:
    scores: list[Fraction] = []
    ways: list[int] = []
    for (score, used), weight in zip(turn.outcomes, weights, strict=True):
        if used and scores and scores[-1] == score:
            ways[-1] += weight
        elif weight:
            scores.append(score)
            ways.append(weight)
    return scores, ways


def _endings(seat: SeatTurn) -> tuple[Ending, ...]:
    pairs = zip(seat.turn.outcomes, seat.payoffs, strict=True)
    return tuple(Ending(score, used, seat.value(payoff)) for (score, used), payoff in pairs)


def throw(asked: Asked, dice: int) -> Throw:
    ways = ways_by_total(asked.setup.rules, dice)
    throws = sum(ways)
    chances = {Fraction(total): Fraction(w, throws) for total, w in enumerate(ways) if w}
    mean = Fraction(sum(total * w for total, w in enumerate(ways)), throws)
    return Throw(asked, mean, FrozenDict(chances))
