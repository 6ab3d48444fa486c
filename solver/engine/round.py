"""One round, solved backwards from the last seat.

Each state gets a *vector*: what the round is expected to bring from there on. Its entries, or
*columns*, depend on the game.

    In a match       the chance of each result of the round, such as "seat 2 gains a point"
    In a lone round  each player's expected prize, less the prize for taking no place

The columns AGAIN and TIED end every vector. A seat's *stakes* say what one unit of each column is
worth to it: in a match, its chance to win the match after each result. Vector times stakes is the
seat's *payoff*. The seat plays its turn for the payoffs of the states that its outcomes lead to,
and the vector of its own state is the mean of their vectors.

In a lone round a state does not know which seat holds which score. So its vector lists the players
who have finished in order of place, and then the others by seat.

The states come from `round_states`. A *transition* is one way for a turn to lead to a state of the
next seat, and a state's *row* has the transition for each outcome of its turn.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from operator import mul
from typing import NamedTuple

from solver.engine.round_states import (
    OUT_OF_PLACES,
    UNPLACED_BUST,
    RoundStates,
    SeatStates,
    TurnBlock,
)
from solver.engine.turn import Turn, TurnPolicy
from solver.game.rules import BUST, Score
from solver.game.setup import Setup
from solver.limits.progress import track

Vector = tuple[int, ...]
Stakes = Sequence[Sequence[int]]  # by seat, the worth of each of its `staked_columns`
Signature = tuple[bytes, ...]  # by seat, the number of the policy in each state, as 32-bit integers

AGAIN = -2  # the column for the chance that the round is played again
TIED = -1  # the column for the chance that the place at stake is tied


class SeatStakes(NamedTuple):
    """What each result of a round is worth to one seat.

    `direct` is for the columns that end the round. A replay is worth `again / denominator`, which
    is kept as a fraction, since scaling the rest to its denominator is costly in a long match.
    """

    direct: Sequence[int]
    again: int
    denominator: int

    def whole(self) -> list[int]:
        """The stakes as one list of integers over `denominator`, with the replay last."""
        return [*(stake * self.denominator for stake in self.direct), self.again]


class PlayedRound(NamedTuple):
    """The vector at the start of a round, and its moves: two plays of a round have equal
    signatures just if all their moves are equal."""

    vector: Vector
    signature: Signature


class SolvedSeat(NamedTuple):
    after: list[Vector]  # by transition
    policies: list[TurnPolicy]  # by state
    vectors: list[Vector]  # by state


class PlainRound:
    """A round that can be solved for any stakes, in plain Python.

    `endings` has the vector of each finish. `bust` is the prize of a bust that takes no place in a
    lone round, less the prize of other players who take none. Both are over `unit`.
    """

    def __init__(
        self, setup: Setup, states: RoundStates, endings: list[Vector], bust: int, unit: int
    ) -> None:
        self.setup, self.states, self.in_match = setup, states, setup.goal.is_match
        self.endings, self.bust, self.unit = endings, bust, unit
        self.denominator = self.denominator_from(setup.seat)

    def denominator_from(self, seat: int) -> int:
        """The denominator of the vectors of a seat's states."""
        return int(self.unit * self.states.turns.denominator ** (self.setup.players - seat))

    def staked_columns(self, vector: Vector, seat: int) -> Vector:
        """The entries of a vector that a seat's stakes apply to. The last of them is AGAIN."""
        return vector[:TIED] if self.in_match else (vector[seat], vector[AGAIN])

    def payoff(self, vector: Vector, seat: int, stakes: Sequence[int]) -> int:
        return dot(self.staked_columns(vector, seat), stakes)

    def before_turn(self, seat: int, line: int, vector: Vector) -> Vector:
        """The vector of a state after a seat's turn, in the order that it has before the turn.

        After the turn the mover is among the finished players, at the index `line`. Before it they
        are the first of the others, so their entry moves. If seat 2 takes the lead, (seat 2,
        seat 1, seat 3) becomes (seat 1, seat 2, seat 3).
        """
        if self.in_match or line == OUT_OF_PLACES:  # the last finished entry is the mover's
            return vector
        finished, still_to_play = list(vector[: seat + 1]), vector[seat + 1 :]
        if line == UNPLACED_BUST:
            own = finished.pop() + self._bust_prize(seat + 1)
        else:
            own = finished.pop(line)
        return (*finished, own, *still_to_play)

    def in_seat_order(self, vector: Vector, scores: Sequence[Score]) -> Vector:
        """The vector of the state after some scores, with every player's entry at their seat.

        After the scores 7, 9 it lists (seat 2, seat 1, seat 3), and this gives seats 1, 2, 3.
        """
        if self.in_match:
            return vector
        rank, by_seat = self.states.turns.rank, list(vector)
        in_order_of_place = sorted(range(len(scores)), key=lambda seat: rank[scores[seat]])
        for seat, prize in zip(in_order_of_place, vector):
            by_seat[seat] = prize
            if scores[seat] == BUST:
                by_seat[seat] += self._bust_prize(len(scores))
        return tuple(by_seat)

    def _bust_prize(self, seat: int) -> int:
        """`bust`, over the denominator of a seat's vectors. A state forgets who has bust, so a
        finished player's entry lacks this prize."""
        return self.bust * self.denominator_from(seat) // self.unit

    def mix(
        self, turn: Turn, policy: TurnPolicy, row: Iterable[int], after: Sequence[Vector]
    ) -> Vector:
        """The vector of a state: the mean of the vectors `after` the transitions in its `row`,
        weighted by the policy's ways to each outcome."""
        ways: dict[int, int] = {}
        for transition, count in zip(row, policy.ways, strict=True):
            ways[transition] = ways.get(transition, 0) + count
        # A turn that the leader has cut short is put over the denominator of a whole turn.
        scale = self.states.turns.denominator // turn.denominator
        scaled = [count * scale for count in ways.values()]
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
        """Solve the round, and keep only its first vector and its signature."""
        first, by_seat = self.endings[0], list[bytes]()
        for solved in self._backwards(stakes):
            first = solved.vectors[0]
            by_seat.insert(0, array("i", [policy.number for policy in solved.policies]).tobytes())
        return PlayedRound(first, tuple(by_seat))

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
        after = [self.before_turn(seat, line, following[to]) for to, line in states.transitions]
        payoffs = [self.payoff(vector, seat, stakes) for vector in after]
        solved = SolvedSeat(after, [], [])
        for block in states.blocks:
            policies = self.fixed_policies(seat, block) or _best_policies(block, payoffs)
            for row, policy in zip(block.rows, policies, strict=True):
                solved.policies.append(policy)
                solved.vectors.append(self.mix(block.turn, policy, row, after))
        return solved

    def fixed_policies(self, seat: int, block: TurnBlock) -> list[TurnPolicy]:
        """The policy in each state of a block, or [] for a seat that plays for the goal."""
        style = self.setup.styles[seat]
        if style.plays_for_goal:
            return []
        if style.watches_scores:
            return [block.turn.in_style(style, each) for each in block.contexts(self.setup, seat)]
        return [block.turn.in_style(style, self.setup.context(seat, BUST))] * len(block.rows)


def _best_policies(block: TurnBlock, payoffs: list[int]) -> list[TurnPolicy]:
    """The best policy in each state of a block, given the payoff of each transition.

    States that face the same payoffs share one solved turn. A payoff can be very long, so it is
    known here by the first transition that has it.
    """
    first_with: dict[int, int] = {}
    stand_in = [first_with.setdefault(payoff, number) for number, payoff in enumerate(payoffs)]
    faced = [tuple([stand_in[transition] for transition in row]) for row in block.rows]
    best = {row: block.turn.best([payoffs[i] for i in row]) for row in dict.fromkeys(faced)}
    return [best[row] for row in faced]


def dot(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(mul, left, right))
