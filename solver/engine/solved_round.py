"""A solved round: its values, and the turn after any scores that can come up in it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from solver.engine.many_rounds import Round
from solver.engine.round import TIED, SeatStakes, SolvedSeat, Vector
from solver.engine.round_states import Row, Turns
from solver.engine.seat_turn import SeatTurn, solo_turn
from solver.engine.turn import Turn, TurnPolicy
from solver.game.rules import BUST, Score
from solver.game.setup import Setup


class SolvedRound(ABC):
    @abstractmethod
    def values(self) -> tuple[Fraction, ...]:
        """Each seat's value, after the scores from which the round was solved."""

    @abstractmethod
    def tie(self) -> Fraction:
        """The chance that this round ends with the place at stake tied."""

    @abstractmethod
    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        """The turn of the seat that follows these scores, where the leader left it `rolls`."""

    def policy(self, scores: Sequence[Score], rolls: int | None = None) -> tuple[Turn, TurnPolicy]:
        """How that turn is played. Some rounds know this without the values."""
        seat = self.seat_turn(scores, rolls)
        return seat.turn, seat.policy


class RivalsRound(SolvedRound):
    """A round in which the players' values depend on each other.

    A value is `base` plus a payoff from the `stakes`, over `unit`. The moves are those that are
    best for the `near` stakes, which differ only in the limit of a loop.
    """

    def __init__(
        self,
        round: Round,
        stakes: Sequence[SeatStakes],
        near: Sequence[SeatStakes],
        unit: int,
        base: Fraction,
    ) -> None:
        self._round, self._stakes, self._near = round, [row.whole() for row in stakes], near
        self._unit, self._base, self._setup = unit, base, round.setup

    def values(self) -> tuple[Fraction, ...]:
        return self._valued(self._first, self._setup.scores)

    def values_after(self, scores: Sequence[Score], rolls: int | None) -> tuple[Fraction, ...]:
        """Each seat's value after later scores too, while a seat is left to move."""
        later, state = self._state(scores, rolls)
        return self._valued(self._solved[later].vectors[state], scores)

    def _valued(self, vector: Vector, scores: Sequence[Score]) -> tuple[Fraction, ...]:
        round, unit = self._round, self._unit * self._round.denominator_from(len(scores))
        vector = vector if round.in_match else self._by_seat(vector, scores)
        payoffs = (round.payoff(vector, seat, row) for seat, row in enumerate(self._stakes))
        return tuple(self._base + Fraction(payoff, unit) for payoff in payoffs)

    def _by_seat(self, vector: Vector, scores: Sequence[Score]) -> Vector:
        """The prizes of those who have played, taken from the order of the score sheet."""
        round = self._round
        lines = sorted(range(len(scores)), key=lambda seat: round.states.turns.rank[scores[seat]])
        bust = round.bust * round.denominator_from(len(scores)) // round.unit
        played = (vector[lines.index(s)] + bust * (score == BUST) for s, score in enumerate(scores))
        return (*played, *vector[len(scores) :])

    def tie(self) -> Fraction:
        return Fraction(self._first[TIED], self._round.denominator)

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        round, seat = self._round, len(scores)
        later, state = self._state(scores, rolls)
        solved, (turn, row) = self._solved[later], self._rows[later][state]
        payoffs = [round.payoff(solved.after[i], seat, self._stakes[seat]) for i in row]
        unit = self._unit * round.denominator_from(seat + 1)
        return SeatTurn(turn, payoffs, unit, self._base, solved.policies[state])

    def _state(self, scores: Sequence[Score], rolls: int | None) -> tuple[int, int]:
        """The seat after these scores, counted from the first one solved, and its state."""
        states, later = self._round.states, len(scores) - self._setup.seat
        return later, states.seats[later].numbers[states.state(scores, rolls)]

    @cached_property
    def _first(self) -> Vector:
        if "_solved" in vars(self) and self._solved:
            return self._solved[0].vectors[0]
        return self._round.play_all([self._near])[0].vector

    @cached_property
    def _solved(self) -> list[SolvedSeat]:
        return self._round.solve([row.whole() for row in self._near])

    @cached_property
    def _rows(self) -> list[list[tuple[Turn, Row]]]:
        seats = self._round.states.seats
        return [
            [(block.turn, row) for block in seat.blocks for row in block.rows] for seat in seats
        ]


class SoloRound(SolvedRound):
    """A round for a goal that ignores the other players. A leader may still cut their rolls, and a
    style may still watch their scores."""

    def __init__(self, setup: Setup, turns: Turns) -> None:
        self._setup, self._turns = setup, turns
        self._seat_turns: dict[object, SeatTurn] = {}

    def values(self) -> tuple[Fraction, ...]:
        return self._followed[0]

    def tie(self) -> Fraction:
        return self._followed[1]

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        to_beat = self._setup.goal.to_beat(self._setup.rules, scores)
        return self._seat_turn(len(scores), rolls or self._setup.rules.rolls, to_beat)

    def _seat_turn(self, seat: int, rolls: int, to_beat: Fraction) -> SeatTurn:
        turn, style = self._turns.turn(seat, rolls), self._setup.styles[seat]
        key = turn, style, style.watches_scores and to_beat
        if key not in self._seat_turns:
            self._seat_turns[key] = solo_turn(turn, self._setup.goal, style, to_beat)
        return self._seat_turns[key]

    @cached_property
    def _followed(self) -> tuple[tuple[Fraction, ...], Fraction]:
        """Follow the chance of each state: the rolls, the best rank, and whether it is shared."""
        setup, rank = self._setup, self._turns.rank
        top = min((rank[score] for score in setup.scores), default=len(rank))
        shared = sum(rank[score] == top for score in setup.scores) > 1
        states = {(setup.turn_rules.rolls, top, shared): Fraction(1)}
        values = [setup.goal.payoff(setup.rules, score) for score in setup.scores]
        for seat in range(setup.seat, setup.players):
            before, states, value = states, {}, Fraction(0)
            for (rolls, top, shared), chance in before.items():
                own = self._seat_turn(seat, rolls, [*self._turns.scores, BUST][top])
                value += chance * own.earned()
                for (score, used), ways in zip(own.turn.outcomes, own.policy.ways, strict=True):
                    level = rank[score] == top or (shared and rank[score] > top)
                    state = used or rolls, min(top, rank[score]), level
                    states[state] = states.get(state, 0) + chance * ways / own.turn.denominator
            values.append(value)
        return tuple(values), sum((c for (*_, tied), c in states.items() if tied), Fraction(0))
