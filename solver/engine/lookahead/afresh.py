"""What the two lookahead solvers share.

A player who looks one turn ahead does so again at every turn. So each turn is the best play of its
own *simpler game* (`Setup.simpler_game`), in which only that turn is played for the match.
`AfreshRound` finds the simpler game of a question, and `OneTurnRound` is the base for solving one.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction

from solver.engine.round_states import Turns
from solver.engine.seat_turn import SeatTurn
from solver.engine.solved_round import SolvedRound
from solver.engine.turn import Turn, TurnPolicy
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.numerals import Scaled


class AfreshRound(SolvedRound):
    """A round whose lookahead counts afresh from every turn. `solve` takes a simpler game, and
    solves its round."""

    def __init__(self, now: Setup, turns: Turns, solve: Callable[[Setup], SolvedRound]) -> None:
        self._now, self._turns, self._solve = now, turns, solve

    def values(self) -> tuple[Fraction, ...]:
        return self._solve(self._now.simpler_game()).values()

    def tie(self) -> Fraction:
        return self._solve(self._now.simpler_game()).tie()

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        now = self._now
        if not now.lookahead.whole_round:
            used = rolls if now.leader_sets_rolls and scores else None
            now = now._replace(scores=tuple(map(Fraction, scores)), leader_used=used)
        return self._solve(now.simpler_game()).seat_turn(scores, rolls)

    def policy(self, scores: Sequence[Score], rolls: int | None = None) -> tuple[Turn, TurnPolicy]:
        """A fixed style needs no values, which are costly at a large table."""
        now, seat = self._now, len(scores)
        if now.styles[seat].plays_for_goal:
            return super().policy(scores, rolls)
        turn = self._turns.turn(seat, rolls or now.rules.rolls)
        return turn, turn.in_style(now.styles[seat], now.context_after(scores))


class OneTurnRound(SolvedRound):
    """A round in which nobody after the seat to move plays for the match."""

    def __init__(self, now: Setup, turns: Turns) -> None:
        self.now, self.turn = now, turns.turn(0, now.rules.rolls)
        self._seat_turns: dict[tuple[Score, ...], SeatTurn] = {}

    @abstractmethod
    def payoffs(self, scores: tuple[Score, ...]) -> Scaled:
        """What each outcome is worth to the seat that follows these scores."""

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        if (key := tuple(scores)) not in self._seat_turns:
            (payoffs, unit), style = self.payoffs(key), self.now.styles[len(key)]
            if style.plays_for_goal:
                policy = self.turn.best(payoffs)
            else:
                policy = self.turn.in_style(style, self.now.context_after(key))
            self._seat_turns[key] = SeatTurn(self.turn, payoffs, unit, Fraction(0), policy)
        return self._seat_turns[key]

    def mover_ways(self) -> dict[Fraction, int]:
        """The ways to each score of the seat to move."""
        now = self.now
        plans = now.style.plays_for_goal
        policy = self.seat_turn(now.scores).policy if plans else self.turn.in_style(now.style)
        return {score: n for (score, _), n in zip(self.turn.outcomes, policy.ways) if n}


def is_one_turn(now: Setup) -> bool:
    """Whether every seat after the one to move has a fixed style."""
    return not any(style.plays_for_goal for style in now.styles[now.seat + 1 :])


def plays_apart(setup: Setup) -> bool:
    """Whether players of fixed style score alike in every seat, whatever the others score."""
    watches = any(style.watches_scores or style.watches_seats for style in setup.styles)
    return not setup.leader_sets_rolls and not watches
