"""Rounds that are played again after a tie, solved exactly.

Under fixed play each value is `a + t * x`, where t is the chance of a tie and x is the same
player's value in the next round. So the values lie on cycles, and a cycle is one linear equation.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache
from math import lcm, prod
from time import thread_time
from typing import NamedTuple, TypeVar

from solver.engine.many_rounds import Request, Round, play_requests
from solver.engine.round import AGAIN, PlayedRound, SeatStakes, Stakes
from solver.errors import QuestionError
from solver.limits.size import MOST_SECONDS

T = TypeVar("T")
# A task yields the rounds that it needs played, so that many tasks can have theirs played together.
Task = Generator[list[Request], list[PlayedRound], T]

_MOST_REPEATS = 2000
_CURE = "Allow a fixed number of tie-breaks or replays, such as --repeats 10."


class LoopValues(NamedTuple):
    """One numerator for each round of a loop and each seat, round after round."""

    numerators: list[int]
    denominator: int


class Limit(NamedTuple):
    """The values of a loop. Moves can be equal at the limit and differ on the way to it, so
    `near` are values from the way there: best play for them is the play that earns the limit."""

    values: LoopValues
    near: LoopValues


class Loop(NamedTuple):
    """A ring of rounds, each followed by the next when it is played again.

    Each time the start moves on `shift` seats, until the table is as it was.
    """

    rounds: list[Round]
    last: list[Round]  # the same rounds with no replay left
    stakes: list[Stakes]  # by round, without the stake in AGAIN
    shift: int
    unlimited: bool = False

    @property
    def players(self) -> int:
        return len(self.stakes[0])

    @property
    def unit(self) -> int:
        """The denominator of `direct` and `again`."""
        return lcm(*{round.denominator for round in self.rounds})

    def sources(self) -> list[int]:
        """For each round and seat, where the same player is after a tie."""
        rounds, n = len(self.stakes), self.players
        return [
            (i + 1) % rounds * n + (s - self.shift) % n for i in range(rounds) for s in range(n)
        ]

    def stakes_before(self, following: LoopValues) -> list[list[SeatStakes]]:
        """Each round's whole stakes, given the values that follow when it is played again."""
        again, denominator = map(following.numerators.__getitem__, self.sources()), following[1]
        return [[SeatStakes(row, next(again), denominator) for row in each] for each in self.stakes]

    def requests(self, following: LoopValues) -> list[Request]:
        return list(zip(self.rounds, self.stakes_before(following), strict=True))

    def direct(self, played: Sequence[PlayedRound]) -> list[int]:
        """What each round and seat earns without a further round."""
        unit = self.unit
        return [
            round.payoff(play.vector, seat, row) * (unit // round.denominator)
            for round, stakes, play in zip(self.rounds, self.stakes, played, strict=True)
            for seat, row in enumerate(stakes)
        ]

    def again(self, played: Sequence[PlayedRound]) -> list[int]:
        """For each round and seat, the ways to play again."""
        unit = self.unit
        ways = (p.vector[AGAIN] * (unit // r.denominator) for r, p in zip(self.rounds, played))
        return [count for count in ways for _ in range(self.players)]

    def earned(
        self, played: Sequence[PlayedRound], following: LoopValues, direct: list[int] | None = None
    ) -> LoopValues:
        later, unit = following
        terms = zip(direct or self.direct(played), self.again(played), self.sources(), strict=True)
        numerators = [direct * unit + again * later[source] for direct, again, source in terms]
        return LoopValues(numerators, unit * self.unit)

    def forever(self, played: Sequence[PlayedRound]) -> LoopValues:
        """The values if everybody always plays like this."""
        return solve_cycles(self.direct(played), self.again(played), self.sources(), self.unit)

    def nothing(self) -> LoopValues:
        return LoopValues([0] * len(self.stakes) * self.players, 1)


def step(loop: Loop, following: LoopValues) -> Task[LoopValues]:
    """The values with one more repeat allowed."""
    played = yield loop.requests(following)
    return loop.earned(played, following)


def settle(loop: Loop, repeats: int | None) -> Task[Limit]:
    """The values of a loop in which so many replays are allowed."""
    if not loop.last:
        # Only a round in which all bust is played again, and nobody who has a choice is bust.
        values = loop.forever((yield loop.requests(loop.nothing())))
        return Limit(values, values)
    values = yield from step(loop._replace(rounds=loop.last), loop.nothing())
    if repeats is None:
        return (yield from limit(loop, values))
    for _ in range(repeats):
        values = yield from step(loop, values)
    return Limit(values, values)


def limit(loop: Loop, values: LoopValues) -> Task[Limit]:
    """The limit, as the repeats grow, of the sequence that starts with `values`.

    Policy iteration is not enough: the sequence can circle for ever round an equilibrium that it
    finds. So the sequence is followed until its play falls into a pattern that provably lasts.
    That work cannot be counted ahead, so it is timed as it runs.
    """
    history: list[tuple[PlayedRound, ...]] = []
    direct = cache(loop.direct)  # the same play comes again and again
    next_proof, deadline = 2, thread_time() + MOST_SECONDS * 3 / 4  # the last repeat is the longest
    while loop.unlimited or (len(history) < _MOST_REPEATS and thread_time() < deadline):
        played = tuple((yield loop.requests(values)))
        values = loop.earned(played, values, direct(played))
        history.append(played)
        for period in _periods(history) if len(history) >= next_proof else ():
            next_proof = len(history) * 7 // 6 + 1
            if proved := (yield from _prove(loop, history[-period:], values, direct)):
                return proved
    raise QuestionError(
        f"Under endless ties, best play is still changing after {len(history):,} repeats, which is "
        f"the limit of the search. {_CURE} Or search on with --unlimited."
    )


def no_limit() -> QuestionError:
    return QuestionError(
        "This game has no limit under endless ties: best play keeps alternating as the repeats "
        f"grow. {_CURE}"
    )


def signatures(played: Sequence[PlayedRound]) -> list[bytes]:
    return [play.signature for play in played]


def _periods(history: list[tuple[PlayedRound, ...]]) -> Iterator[int]:
    """The lengths of the patterns with which the history ends twice over, but not multiples."""
    found: list[int] = []
    for period in range(1, len(history) // 2 + 1):
        if all(period % shorter for shorter in found) and all(
            history[-back] == history[-back - period] for back in range(1, period + 1)
        ):
            found.append(period)
            yield period


def _prove(
    loop: Loop,
    pattern: list[tuple[PlayedRound, ...]],
    values: LoopValues,
    direct_of: Callable[[tuple[PlayedRound, ...]], list[int]],
) -> Task[Limit | None]:
    """The limit, if the pattern of play goes on for ever from `values`.

    While it goes on, each value's distance from its fixed point moves round a cycle and shrinks,
    keeping its sign. Given later play, a seat's moves are compared by linear functions of that one
    value. So play that is chosen at both ends of the range of distances is chosen throughout it.
    """
    size, period, unit = len(values.numerators), len(pattern), loop.unit
    sources = [(j - 1) % period * size + source for j in range(period) for source in loop.sources()]
    direct = [amount for played in pattern for amount in direct_of(played)]
    again = [chance for played in pattern for chance in loop.again(played)]
    fixed = solve_cycles(direct, again, sources, unit)

    # At this scale a step of 1 breaks an exact tie between moves, and overturns nothing else.
    scale = fixed.denominator * 2 * unit
    centre = [numerator * 2 * unit for numerator in fixed.numerators]
    lowest, highest, now = centre[:], centre[:], (period - 1) * size
    for cycle in _cycles(sources):
        gaps = [
            values.numerators[i - now] * scale - centre[i] * values.denominator
            for i in cycle
            if i >= now
        ]
        below, above = min(gaps) // values.denominator, -(-max(gaps) // values.denominator)
        for i in cycle:
            lowest[i] += 1 if min(gaps) > 0 else below
            highest[i] += -1 if max(gaps) < 0 else above

    def phase(numerators: list[int], j: int) -> list[int]:
        return numerators[j % period * size :][:size]

    for corner in lowest, highest:
        for j, played in enumerate(pattern):
            chosen = yield loop.requests(LoopValues(phase(corner, j - 1), scale))
            if signatures(chosen) != signatures(played):
                return None
    if fixed.numerators != phase(fixed.numerators, 0) * period:
        raise no_limit()
    exact = LoopValues(phase(fixed.numerators, 0), fixed.denominator)
    return Limit(exact, LoopValues(phase(lowest, 0), scale))


def solve_cycles(direct: list[int], again: list[int], sources: list[int], unit: int) -> LoopValues:
    """Solve x[i] = (direct[i] + again[i] * x[sources[i]]) / unit.

    Whatever the play, one player can get a crew while all the others bust, and the reverse. So no
    tie is certain, and every cycle has one solution.
    """
    cycles = list(_cycles(sources))
    escapes = [unit ** len(cycle) - prod(again[i] for i in cycle) for cycle in cycles]
    denominator = lcm(*escapes)
    numerators = [0] * len(direct)
    for cycle, escape in zip(cycles, escapes, strict=True):
        lap, power = 0, 1
        for i in reversed(cycle):
            lap, power = direct[i] * power + again[i] * lap, power * unit
        numerators[cycle[0]] = lap * (denominator // escape)
        for i in reversed(cycle[1:]):
            numerators[i] = (direct[i] * denominator + again[i] * numerators[sources[i]]) // unit
    return LoopValues(numerators, denominator)


def _cycles(sources: list[int]) -> Iterator[list[int]]:
    seen: set[int] = set()
    for start in range(len(sources)):
        if start not in seen:
            cycle = [start]
            while sources[cycle[-1]] != start:
                cycle.append(sources[cycle[-1]])
            seen.update(cycle)
            yield cycle


def run(task: Task[T]) -> T:
    return run_together([task])[0]


def run_together(tasks: Sequence[Task[T]]) -> list[T]:
    """Run tasks side by side, so that the rounds they ask for are played in bulk."""
    results: dict[int, T] = {}
    answers: dict[int, list[PlayedRound] | None] = dict.fromkeys(range(len(tasks)))
    while answers:
        asked = {}
        for i, answer in answers.items():
            try:
                asked[i] = next(tasks[i]) if answer is None else tasks[i].send(answer)
            except StopIteration as done:
                results[i] = done.value
        played = iter(play_requests([r for requests in asked.values() for r in requests]))
        answers = {i: [next(played) for _ in requests] for i, requests in asked.items()}
    return [results[i] for i in range(len(tasks))]
