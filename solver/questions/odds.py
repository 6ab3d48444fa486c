"""How will this turn end?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from operator import mul

from solver.engine.dice import ways_by_total
from solver.engine.prospect import Prospect
from solver.engine.turn import Turn, integers
from solver.game.errors import QuestionError
from solver.game.numerals import listed
from solver.game.rules import Position
from solver.game.wording import value_name
from solver.questions.mover import prospect
from solver.questions.result import OPTIONAL, Asked, FrozenDict, Result, citation_line, cited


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
        return FrozenDict({**self._asked.own, "faces": self._asked.setup.rules.faces})

    def _headline(self) -> str:
        return f"Mean total: {cited(self.mean)}"

    def citation(self) -> str:
        dice, faces = self.settings["throw"], self.settings["faces"]
        statement = f"{self._headline()}. One throw of {dice}d{faces}"
        return citation_line(statement, self._asked.command_line())


def odds(asked: Asked, positions: Sequence[Position] = ()) -> Odds:
    """From the start of the turn, or from positions that all end alike."""
    return odds_of(asked, prospect(asked.setup), positions)


def odds_of(asked: Asked, seat: Prospect, positions: Sequence[Position] = ()) -> Odds:
    turn = seat.turn
    weights = _weights(seat, positions) if positions else seat.plan.weights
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
        crew_by_roll=None if positions else _crew_by_roll(turn),
        endings=None if asked.setup.solo else _endings(seat),
    )


def _weights(seat: Prospect, positions: Sequence[Position]) -> list[int]:
    turn, policy = seat.turn, seat.plan.policy
    first, *others = positions
    weights = turn.weights(policy, first)
    if first.cargo is not None:
        move = turn.move(policy, first.cargo, first.rolls_left)
        for other in others:
            same_move = turn.move(policy, other.cargo or (), other.rolls_left) == move
            if not same_move and turn.weights(policy, other) != weights:
                raise QuestionError(
                    f"--cargo {sum(first.cargo)}: the odds depend on the dice that make it. "
                    f"Give them, as in --cargo {listed(first.cargo)}."
                )
    return weights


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


def _crew_by_roll(turn: Turn) -> tuple[Fraction, ...]:
    lacking = enumerate(map(sum, turn.musters(0, turn.rules.rolls)))
    ways = ((turn.roll_ways**roll, without) for roll, without in lacking if roll)
    return tuple(Fraction(total - without, total) for total, without in ways)


def _endings(seat: Prospect) -> tuple[Ending, ...]:
    pairs = zip(seat.turn.outcomes, seat.worth, strict=True)
    return tuple(Ending(score, used, seat.value(worth)) for (score, used), worth in pairs)


def throw(asked: Asked, dice: int) -> Throw:
    ways = ways_by_total(dice, asked.setup.rules.faces)
    throws = sum(ways)
    chances = {Fraction(total): Fraction(w, throws) for total, w in enumerate(ways) if w}
    mean = Fraction(sum(total * w for total, w in enumerate(ways)), throws)
    return Throw(asked, mean, FrozenDict(chances))
