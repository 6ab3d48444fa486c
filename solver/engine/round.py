"""One round, solved backwards from the last seat.

Each state gets a vector of expected amounts. It depends on how people play, but not on what the
amounts are worth: a seat's *stakes* say that, column by column, and turn a vector into a payoff.

In a match, the amounts are the chances of the round's possible results, and the stakes are the
seat's chances in the match after each. In a lone round they are the players' prizes: first of those
who have played, in the order of the score sheet, and then of the seats to come. The columns AGAIN
and TIED end every vector.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from operator import mul
from typing import NamedTuple

from solver.engine.round_states import RoundStates, SeatStates, TurnBlock
from solver.engine.turn import Turn, TurnPolicy
from solver.game.setup import Setup
from solver.limits.progress import track

Vector = tuple[int, ...]
Stakes = Sequence[Sequence[int]]  # by seat, the worth of each column that the seat reads

AGAIN = -2  # the column for the chance that the round is played again
TIED = -1  # the column for the chance that the place at stake is tied


class SeatStakes(NamedTuple):
    """A seat's stakes, where that in AGAIN is a fraction: `again / denominator`."""

    direct: Sequence[int]
    again: int
    denominator: int

    def whole(self) -> list[int]:
        """All of them, times the denominator. In a long match that is worth putting off."""
        return [*(stake * self.denominator for stake in self.direct), self.again]


class PlayedRound(NamedTuple):
    """A round's first vector. Two plays have the same signature if all their policies are equal."""

    vector: Vector
    signature: bytes


class SolvedSeat(NamedTuple):
    after: list[Vector]  # by transition
    policies: list[TurnPolicy]  # by state
    vectors: list[Vector]  # by state


class PlainRound:
    """`endings` has the vector of each finish, and `bust` is the prize of a bust that takes no
    place in a lone round. Both are over `unit`."""

    def __init__(
        self, setup: Setup, states: RoundStates, endings: list[Vector], bust: int, unit: int
    ) -> None:
        self.setup, self.states, self.in_match = setup, states, setup.goal.is_match
        self.endings, self.bust, self.unit = endings, bust, unit
        self.denominator = self.denominator_from(setup.seat)

    def denominator_from(self, seat: int) -> int:
        """The denominator of the vectors of a seat's states."""
        return int(self.unit * self.states.turns.denominator ** (self.setup.players - seat))

    def read(self, vector: Vector, seat: int) -> Vector:
        """The columns in which a seat has a stake. The last of them is AGAIN."""
        return vector[:TIED] if self.in_match else (vector[seat], vector[AGAIN])

    def payoff(self, vector: Vector, seat: int, stakes: Sequence[int]) -> int:
        return dot(self.read(vector, seat), stakes)

    def seen_from(self, seat: int, line: int, vector: Vector) -> Vector:
        """A vector of the next seat, with the mover's prize moved from its line to its seat."""
        if self.in_match or line == seat:
            return vector
        if line > seat:
            prize = self.bust * self.denominator_from(seat + 1) // self.unit
            return (*vector[:seat], prize, *vector[seat + 1 :])
        return (*vector[:line], *vector[line + 1 : seat + 1], vector[line], *vector[seat + 1 :])

    def mix(
        self, turn: Turn, policy: TurnPolicy, row: Iterable[int], after: Sequence[Vector]
    ) -> Vector:
        """The vector of a state: those after its transitions, weighted by the policy's ways."""
        ways: dict[int, int] = {}
        for transition, count in zip(row, policy.ways, strict=True):
            ways[transition] = ways.get(transition, 0) + count
        unrolled = self.states.turns.denominator // turn.denominator
        scaled = [count * unrolled for count in ways.values()]
        vector, previous, amount = [], None, 0
        for column in zip(*[after[transition] for transition in ways], strict=True):
            if column != previous:  # level players, and those out of the places, fare alike
                previous, amount = column, sum(map(mul, scaled, column))
            vector.append(amount)
        return tuple(vector)

    def solve(self, stakes: Stakes) -> list[SolvedSeat]:
        """Every state's policy and vector, by seat."""
        return list(self._backwards(stakes))[::-1]

    def play(self, stakes: Stakes) -> PlayedRound:
        first, numbers = self.endings[0], array("i")
        for solved in self._backwards(stakes):
            first = solved.vectors[0]
            numbers[:0] = array("i", [policy.number for policy in solved.policies])
        return PlayedRound(first, numbers.tobytes())

    def _backwards(self, stakes: Stakes) -> Iterator[SolvedSeat]:
        vectors, seats = self.endings, self.states.seats[::-1]
        for states in track(seats, [len(states.numbers) for states in seats]):
            solved = self._solve_seat(states, vectors, stakes[states.seat])
            vectors = solved.vectors
            yield solved

    def _solve_seat(
        self, states: SeatStates, following: list[Vector], stakes: Sequence[int]
    ) -> SolvedSeat:
        seat = states.seat
        after = [self.seen_from(seat, line, following[to]) for to, line in states.transitions]
        payoffs = [self.payoff(vector, seat, stakes) for vector in after]
        solved = SolvedSeat(after, [], [])
        for block in states.blocks:
            policies = self.fixed_policies(seat, block) or _best_policies(block, payoffs)
            for row, policy in zip(block.rows, policies, strict=True):
                solved.policies.append(policy)
                solved.vectors.append(self.mix(block.turn, policy, row, after))
        return solved

    def fixed_policies(self, seat: int, block: TurnBlock) -> list[TurnPolicy]:
        """By state, the policy of a seat that has a fixed style. Other seats have none."""
        style = self.setup.styles[seat]
        if style.plays_for_goal:
            return []
        if style.watches_scores:
            return [block.turn.in_style(style, to_beat) for to_beat in block.to_beat]
        return [block.turn.in_style(style)] * len(block.rows)


def _best_policies(block: TurnBlock, payoffs: list[int]) -> list[TurnPolicy]:
    """States that face the same payoffs share one solved turn."""
    alike: dict[int, int] = {}
    first = [alike.setdefault(payoff, transition) for transition, payoff in enumerate(payoffs)]
    faced = [tuple([first[transition] for transition in row]) for row in block.rows]
    best = {row: block.turn.best([payoffs[i] for i in row]) for row in dict.fromkeys(faced)}
    return [best[row] for row in faced]


def dot(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(mul, left, right))
