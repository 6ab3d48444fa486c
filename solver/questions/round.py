"""What is each seat worth?"""

from dataclasses import dataclass
from fractions import Fraction

from solver.engine.solve import solve_round
from solver.game.setup import Setup
from solver.output.wording import value_name
from solver.questions.result import Asked, Result, cited


@dataclass(frozen=True, repr=False)
class RoundValues(Result):
    """The answer of `round`. `tie` is the chance that the place at stake is tied."""

    values: tuple[Fraction, ...]
    tie: Fraction

    def _headline(self) -> str:
        return by_seat(self._asked.setup, self.values)


def by_seat(setup: Setup, values: tuple[Fraction, ...]) -> str:
    return f"{value_name(setup)} by seat: {', '.join(map(cited, values))}"


def round_values(asked: Asked) -> RoundValues:
    solved = solve_round(asked.setup)
    return RoundValues(asked, solved.values(), solved.tie())
