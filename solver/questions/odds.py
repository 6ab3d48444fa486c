"""How will this turn end?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from operator import mul

from solver.engine.seat_turn import SeatTurn
from solver.engine.solve import AFRESH, Solver
from solver.engine.turn import Turn
from solver.game.counting import ways_by_total
from solver.game.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.numerals import integers, listed
from solver.game.rules import Position
from solver.game.wording import value_name
from solver.questions.result import OPTIONAL, Asked, Result, citation_line, cited


@dataclass(frozen=True)
class Ending:
    """The value of ending on a score. `rolls_used` is given where it matters, for the leader."""

    score: Fraction
    rolls_used: int | None
    value: Fraction


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """The answer of `odds`. Scores run from the bust up to the best."""

    crew: Fraction
    mean: Fraction
    mean_given_crew: Fraction | None
    variance: Fraction
    distribution: Mapping[Fraction, Fraction]
    at_least: Mapping[Fraction, Fraction]
    value: Fraction
    crew_by_roll: tuple[Fraction, ...] | None = field(default=None, metadata=OPTIONAL)
    endings: tuple[Ending, ...] | None = field(default=None, metadata=OPTIONAL)

    def _headline(self) -> str:
        name = value_name(self._asked.setup)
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
    turn = seat.turn
    weights = _ways(seat, positions) if positions else seat.policy.ways
    total = sum(weights)
    scores, ways = _by_score(turn, weights)
    points, unit = integers(scores)
    first, second = sum(map(mul, ways, points)), sum(w * p * p for w, p in zip(ways, points))
    crew = total - weights[0]
    or_better = reversed(list(accumulate(reversed(ways))))
    return Odds(
        asked,
        crew=Fraction(crew, total),
        mean=Fraction(first, total * unit),
        mean_given_crew=Fraction(first, crew * unit) if crew else None,
        variance=Fraction(second * total - first * first, (total * unit) ** 2),
        distribution=FrozenDict({s: Fraction(w, total) for s, w in zip(scores, ways)}),
        at_least=FrozenDict({s: Fraction(w, total) for s, w in zip(scores, or_better)}),
        value=seat.expected(weights),
        crew_by_roll=None
        if positions
        else tuple(turn.crew.chance_by_roll((), turn.rules.rolls)[1:]),
        endings=None if asked.setup.goal.solo else _endings(seat),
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
