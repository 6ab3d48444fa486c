"""What is each seat worth?"""

from dataclasses import dataclass
from fractions import Fraction

from solver.engine.board import Turns
from solver.engine.contest import Contest
from solver.game.setup import Setup
from solver.game.wording import value_name
from solver.questions.mover import solo_prospect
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
    setup = asked.setup
    if setup.solo:
        return RoundValues(asked, *_without_rivalry(setup))
    solution = Contest(setup).round()
    return RoundValues(asked, solution.values(), solution.tie())


def _without_rivalry(setup: Setup) -> tuple[tuple[Fraction, ...], Fraction]:
    """The values and the chance of a tie for first place where nobody minds the others."""
    turns = Turns(setup)
    top = min((turns.rank[score] for score in setup.scores), default=len(turns.rank))
    shared = sum(turns.rank[score] == top for score in setup.scores) > 1
    reach = {(setup.turn_rules.rolls, top, shared): Fraction(1)}
    values = [setup.solo_worth(score) for score in setup.scores]
    for seat in range(setup.seat, setup.players):
        plays = {
            rolls: solo_prospect(setup, turns.turn(seat, rolls), setup.styles[seat])
            for rolls in {rolls for rolls, _, _ in reach}
        }
        means = {rolls: play.earned() for rolls, play in plays.items()}
        values.append(sum((chance * means[at[0]] for at, chance in reach.items()), Fraction(0)))
        before, reach = reach, {}
        for (rolls, top, shared), chance in before.items():
            turn, weights = plays[rolls].turn, plays[rolls].plan.weights
            for (score, used), weight in zip(turn.outcomes, weights, strict=True):
                rank = turns.rank[score]
                state = used or rolls, min(top, rank), rank == top or (shared and rank > top)
                reach[state] = reach.get(state, 0) + chance * weight / turn.denominator
    return tuple(values), sum((chance for at, chance in reach.items() if at[2]), Fraction(0))
