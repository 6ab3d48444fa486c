"""One round, solved backwards from the last seat.

Each state gets a vector of expected amounts, which depends on how people play but not on what the
amounts are worth. A seat's stakes turn a vector into that seat's worth. In a match the amounts are
the chances of the podiums. In a lone round they are the players' prizes: first those who have
played, in the order of the sheet, and then the seats to come. Two columns end every vector.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from solver.engine.board import Board, Layer, Row
from solver.engine.cost import MOST_SCREENED, TurnSize
from solver.engine.turn import Plan, Turn
from solver.game.progress import track
from solver.game.styles import BEST, Styles

if TYPE_CHECKING:
    from solver.engine.batch import Batch

Vector = tuple[int, ...]
Stakes = Sequence[Sequence[int]]  # by seat, the worth of each column that the seat reads

AGAIN = -2  # the column for the chance that the round is played again
TIED = -1  # the column for the chance that the place at stake is tied

_WORTH_NUMPY = 3000  # solving this many states takes about as long as importing numpy


class Played(NamedTuple):
    """A round's first vector. Two plays have the same signature if all their plans are the same."""

    vector: Vector
    signature: bytes


class Solved(NamedTuple):
    """One seat's part of a solution."""

    landed: list[Vector]  # by landing
    plans: list[Plan]  # by state
    vectors: list[Vector]  # by state


class Round:
    """A board, the vectors in which it ends (over `unit`), and the styles of its players."""

    def __init__(
        self, board: Board, endings: list[Vector], unit: int, styles: Styles, by_podium: bool
    ) -> None:
        self.board, self.endings, self.unit = board, endings, unit
        self.styles, self.by_podium = styles, by_podium
        self.denominator: int = unit * board.turns.denominator ** len(board.layers)
        self._plays = 0
        self._batch: Batch | None = None

    def read(self, vector: Vector, seat: int) -> Vector:
        """The columns in which a seat has a stake. The last of them is AGAIN."""
        return vector[:TIED] if self.by_podium else (vector[seat], vector[AGAIN])

    def worth(self, vector: Vector, seat: int, stakes: Sequence[int]) -> int:
        return dot(self.read(vector, seat), stakes)

    def land(self, vector: Vector, seat: int, line: int) -> Vector:
        """A vector of the next seat, with the mover's prize taken off the sheet again."""
        if self.by_podium or line == seat:
            return vector
        return (*vector[:line], *vector[line + 1 : seat + 1], vector[line], *vector[seat + 1 :])

    def mix(self, turn: Turn, plan: Plan, row: Iterable[int], landed: Sequence[Vector]) -> Vector:
        """The vector of a state: those of its landings, weighted by the plan."""
        weights: dict[int, int] = {}
        for landing, weight in zip(row, plan.weights, strict=True):
            weights[landing] = weights.get(landing, 0) + weight
        unrolled = self.board.turns.denominator // turn.denominator
        scaled = [weight * unrolled for weight in weights.values()]
        vector, previous, amount = [], None, 0
        for column in zip(*[landed[landing] for landing in weights], strict=True):
            if column != previous:  # level players, and those out of the places, fare alike
                previous, amount = column, sum(map(mul, scaled, column))
            vector.append(amount)
        return tuple(vector)

    def solve(self, stakes: Stakes) -> list[Solved]:
        """Every state's plan and vector, by layer."""
        return list(self._backwards(stakes))[::-1]

    def _backwards(self, stakes: Stakes) -> Iterator[Solved]:
        vectors, layers = self.endings, self.board.layers[::-1]
        for layer in track(layers, [len(layer.numbers) for layer in layers]):
            solved = self._solve_seat(layer, vectors, stakes[layer.seat])
            vectors = solved.vectors
            yield solved

    def _solve_seat(self, layer: Layer, following: list[Vector], stakes: Sequence[int]) -> Solved:
        seat = layer.seat
        landed = [self.land(following[state], seat, line) for state, line in layer.landings]
        worths = [self.worth(vector, seat, stakes) for vector in landed]
        solved = Solved(landed, [], [])
        for turn, rows in layer.blocks:
            for row, plan in zip(rows, self._plans(seat, turn, rows, worths), strict=True):
                solved.plans.append(plan)
                solved.vectors.append(self.mix(turn, plan, row, landed))
        return solved

    def _plans(self, seat: int, turn: Turn, rows: list[Row], worths: list[int]) -> list[Plan]:
        if self.styles[seat] != BEST:
            return [turn.habit(self.styles[seat])] * len(rows)
        # States that face the same worths share one solved turn.
        alike: dict[int, int] = {}
        first = [alike.setdefault(worth, landing) for landing, worth in enumerate(worths)]
        faced = [tuple([first[landing] for landing in row]) for row in rows]
        best = {row: turn.best([worths[i] for i in row]) for row in dict.fromkeys(faced)}
        return [best[row] for row in faced]

    def play(self, stakes: Stakes) -> Played:
        first, numbers = self.endings[0], array("i")
        for solved in self._backwards(stakes):
            first = solved.vectors[0]
            numbers[:0] = array("i", [plan.number for plan in solved.plans])
        return Played(first, numbers.tobytes())

    def play_all(self, many: Sequence[Stakes]) -> list[Played]:
        """The same as `play` for each, in bulk once there is enough work to pay for that."""
        self._plays += len(many)
        if self._batch is None and self._pays_in_bulk():
            from solver.engine.batch import Batch

            self._batch = Batch(self)
        return self._batch.play(many) if self._batch else [self.play(stakes) for stakes in many]

    def _pays_in_bulk(self) -> bool:
        enough = self._plays > 1 and self._plays * self.board.size >= _WORTH_NUMPY
        return enough and TurnSize(self.board.turns.rules).screened <= MOST_SCREENED


Request = tuple[Round, Stakes]


def play_requests(requests: Sequence[Request]) -> list[Played]:
    """Play many rounds, those of the same kind together."""
    kinds: dict[Round, list[Stakes]] = {}
    for kind, stakes in requests:
        kinds.setdefault(kind, []).append(stakes)
    answers = {kind: iter(kind.play_all(many)) for kind, many in kinds.items()}
    return [next(answers[kind]) for kind, _ in requests]


def dot(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(mul, left, right))
