"""A solved round, as the questions see it: each seat's value, and the turn after any scores.

`SolvedRound` is what every solver hands back. Here are the two usual kinds: players who compete for
places, and players whose goal ignores the others.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from solver.engine.many_rounds import Round
from solver.engine.round import TIED, PlayedRound, SeatStakes, SolvedSeat, Vector
from solver.engine.round_states import Turns
from solver.engine.seat_turn import SeatTurn, solo_turn
from solver.engine.turn import Turn, TurnPolicy
from solver.game.rules import BUST, Score
from solver.game.setup import Setup
from solver.numerals import fraction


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
        """The turn of the seat that follows these scores, and how it is played. Some rounds can
        tell this without working out any values."""
        seat = self.seat_turn(scores, rolls)
        return seat.turn, seat.policy


class RivalsRound(SolvedRound):
    """A round in which the players compete for places. It is solved when first asked about.

    A seat's value is `base + payoff / unit`, with the payoff from its `stakes`. Its moves are
    chosen for the `choosing_stakes`, which are the same except under endless ties (see `Limit`).
    """

    def __init__(
        self,
        round: Round,
        stakes: Sequence[SeatStakes],
        choosing_stakes: Sequence[SeatStakes],
        unit: int,
        base: Fraction,
    ) -> None:
        self._round, self._setup = round, round.setup
        self._stakes = [row.whole() for row in stakes]
        self._choosing_stakes = choosing_stakes
        self._unit, self._base = unit, base
        self._seats: list[SolvedSeat] = []  # every state, once a later one has been asked about

    def values(self) -> tuple[Fraction, ...]:
        return self._seat_values(self._first_vector, self._setup.scores)

    def values_after(self, scores: Sequence[Score], rolls: int | None) -> tuple[Fraction, ...]:
        """Each seat's value after any scores that leave a seat to move."""
        index, state = self._locate(scores, rolls)
        return self._seat_values(self._solved_seat(index).vectors[state], scores)

    def tie(self) -> Fraction:
        return fraction(self._first_vector[TIED], self._round.denominator)

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        round, seat = self._round, len(scores)
        index, state = self._locate(scores, rolls)
        solved, (turn, row) = self._solved_seat(index), round.states.seats[index].turns[state]
        payoffs = [int(round.payoff(solved.after[i], seat, self._stakes[seat])) for i in row]
        unit = int(self._unit * round.denominator_from(seat + 1))
        return SeatTurn(turn, payoffs, unit, self._base, solved.policies[state])

    def policy(self, scores: Sequence[Score], rolls: int | None = None) -> tuple[Turn, TurnPolicy]:
        index, state = self._locate(scores, rolls)
        turn, _ = self._round.states.seats[index].turns[state]
        if self._seats:
            return turn, self._seats[index].policies[state]
        return turn, turn.policies[memoryview(self._played.signature[index]).cast("i")[state]]

    def _seat_values(self, vector: Vector, scores: Sequence[Score]) -> tuple[Fraction, ...]:
        """Each seat's value, from the vector of the state after these scores."""
        round = self._round
        unit = self._unit * round.denominator_from(len(scores))
        vector = round.in_seat_order(vector, scores)
        payoffs = (round.payoff(vector, seat, row) for seat, row in enumerate(self._stakes))
        return tuple(self._base + fraction(payoff, unit) for payoff in payoffs)

    def _locate(self, scores: Sequence[Score], rolls: int | None) -> tuple[int, int]:
        """The index of the seat to move among the solved seats, and the number of its state."""
        return len(scores) - self._setup.seat, self._round.states.number(tuple(scores), rolls)

    def _solved_seat(self, index: int) -> SolvedSeat:
        if not self._seats:
            self._seats = self._round.solve([row.whole() for row in self._choosing_stakes])
        return self._seats[index]

    @property
    def _first_vector(self) -> Vector:
        return self._seats[0].vectors[0] if self._seats else self._played.vector

    @cached_property
    def _played(self) -> PlayedRound:
        """The round's first vector and its moves: less work than every state's vector."""
        return self._round.play_all([self._choosing_stakes])[0]


class SoloRound(SolvedRound):
    """A round for a goal that ignores the other players. A leader may still cut their rolls, and a
    style may still watch their scores."""

    def __init__(self, setup: Setup, turns: Turns) -> None:
        self._setup, self._turns = setup, turns
        self._seat_turns: dict[object, SeatTurn] = {}

    def values(self) -> tuple[Fraction, ...]:
        return self._values_and_tie[0]

    def tie(self) -> Fraction:
        return self._values_and_tie[1]

    def seat_turn(self, scores: Sequence[Score], rolls: int | None = None) -> SeatTurn:
        to_beat = self._setup.goal.to_beat(self._setup.rules, scores)
        return self._seat_turn(len(scores), rolls or self._setup.rules.rolls, to_beat)

    def _seat_turn(self, seat: int, rolls: int, to_beat: Fraction) -> SeatTurn:
        turn, style = self._turns.turn(seat, rolls), self._setup.styles[seat]
        context = style.notices(self._setup.context(seat, to_beat))
        key = turn, style, context
        if key not in self._seat_turns:
            self._seat_turns[key] = solo_turn(turn, self._setup.goal, style, context)
        return self._seat_turns[key]

    @cached_property
    def _values_and_tie(self) -> tuple[tuple[Fraction, ...], Fraction]:
        """Each seat's value, and the chance of a tie, by carrying chances forward from seat to
        seat.

        A state is the rolls that the next seat has, the best rank so far, and whether that is
        shared.
        """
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
