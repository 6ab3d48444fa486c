"""Rounds that are played again after a tie, solved exactly.

A *loop* is a round, its replay, the replay of that and so on, until the players sit as they did at
first. If the start moves among three players of different styles, that is three rounds. The
*values* of a loop are one number for each seat of its first round, then of its second, and so on.

Under fixed play each value is `direct + again * x`, where `direct` is earned without a replay,
`again` is the chance of one, and x is the same player's value in the replay. Going from each value
to its x leads round in a *cycle*, which is one linear equation. Best play depends on x, so `settle`
allows one more repeat at a time, and `limit` finds where that leads.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache
from math import lcm, prod
from typing import NamedTuple, TypeVar

from solver.engine.many_rounds import Request, Round, play_requests
from solver.engine.round import AGAIN, PlayedRound, SeatStakes, Signature, Stakes
from solver.errors import QuestionError
from solver.limits.refusal import past_limit
from solver.numerals import Scaled, gmp

T = TypeVar("T")
# A task yields the rounds that it needs played, so that many tasks can have theirs played together.
Task = Generator[list[Request], list[PlayedRound], T]

_MOST_REPEATS = 2000
_MOST_WORK = 3e10  # the repeats, times the bits in all the values after them
_CURE = "Allow a fixed number of tie-breaks or replays, such as --repeats 10"


class Limit(NamedTuple):
    """The values of a loop, and slightly different ones, `near`, for which to choose the moves.

    Under endless ties, two moves can be equal at the limit although one is better at every number
    of repeats on the way. Best play for the `near` values takes that one, and so earns the limit.
    With a fixed number of repeats the two fields are equal.
    """

    values: Scaled
    near: Scaled


class Loop(NamedTuple):
    """The rounds of a loop with their stakes. Each replay moves the start on by `shift` seats.

    `unlimited` lifts the limits on the search for best play under endless ties.
    """

    rounds: list[Round]
    last: list[Round]  # each of the `rounds` as it is played when no replay is left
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
        """For each of the loop's values, the index of the same player's value in the replay."""
        rounds, n = len(self.stakes), self.players
        return [
            (i + 1) % rounds * n + (s - self.shift) % n for i in range(rounds) for s in range(n)
        ]

    def stakes_before(self, following: Scaled) -> list[list[SeatStakes]]:
        """By round and seat, the stakes when a replay has the `following` values."""
        again = (following.numerators[source] for source in self.sources())
        return [
            [SeatStakes(direct, next(again), following.denominator) for direct in by_seat]
            for by_seat in self.stakes
        ]

    def requests(self, following: Scaled) -> list[Request]:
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
        self, played: Sequence[PlayedRound], following: Scaled, direct: list[int] | None = None
    ) -> Scaled:
        """The values of rounds that are `played` so, when a replay has the `following` values. A
        caller who knows `self.direct(played)` may pass it."""
        later, unit = following
        terms = zip(direct or self.direct(played), self.again(played), self.sources(), strict=True)
        numerators = [direct * unit + again * later[source] for direct, again, source in terms]
        return Scaled(numerators, gmp(unit * self.unit))

    def forever(self, played: Sequence[PlayedRound]) -> Scaled:
        """The values if every replay, without end, is `played` in the same way."""
        return solve_cycles(self.direct(played), self.again(played), self.sources(), self.unit)

    def zeros(self) -> Scaled:
        return Scaled([0] * len(self.stakes) * self.players, 1)


def step(loop: Loop, following: Scaled) -> Task[Scaled]:
    """The values under best play, given the `following` values of a replay."""
    played = yield loop.requests(following)
    return loop.earned(played, following)


def settle(loop: Loop, repeats: int | None) -> Task[Limit]:
    """The values of a loop with up to `repeats` replays, or with None their limit."""
    if not loop.last:
        # Ties are not replayed, only rounds in which all bust. A player who has a choice has a
        # crew, so no move depends on what a replay is worth, and one play finds them all.
        values = loop.forever((yield loop.requests(loop.zeros())))
        return Limit(values, values)
    values = yield from step(loop._replace(rounds=loop.last), loop.zeros())
    if repeats is None:
        return (yield from limit(loop, values))
    for _ in range(repeats):
        values = yield from step(loop, values)
    return Limit(values, values)


def limit(loop: Loop, values: Scaled) -> Task[Limit]:
    """The limit, as the repeats grow, of the sequence that starts with `values`.

    Policy iteration is not enough: the sequence can circle for ever round an equilibrium that it
    finds. So the sequence is followed until its play falls into a pattern that provably lasts.
    That work cannot be counted ahead, so it is counted as it runs.
    """
    history: list[tuple[PlayedRound, ...]] = []
    direct = cache(loop.direct)  # the same play comes again and again
    next_proof, work = 2, 0
    while loop.unlimited or (len(history) < _MOST_REPEATS and work < _MOST_WORK):
        played = tuple((yield loop.requests(values)))
        values = loop.earned(played, values, direct(played))
        history.append(played)
        work = len(history) * len(values.numerators) * values.denominator.bit_length()
        for period in _periods(history) if len(history) >= next_proof else ():
            next_proof = len(history) * 7 // 6 + 1
            if proved := (yield from _prove(loop, history[-period:], values, direct)):
                return proved
    reason = past_limit("the search", _CURE)
    raise QuestionError(
        f"Under endless ties, best play is still changing after {len(history):,} repeats, {reason}"
    )


def signatures(played: Sequence[PlayedRound]) -> list[Signature]:
    return [play.signature for play in played]


def _periods(history: list[tuple[PlayedRound, ...]]) -> Iterator[int]:
    """Each n for which the last n plays repeat the n before, except multiples of a shorter one."""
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
    values: Scaled,
    direct_of: Callable[[tuple[PlayedRound, ...]], list[int]],
) -> Task[Limit | None]:
    """The limit, if best play repeats the `pattern` for ever from `values` on, and else None.

    If the pattern lasts, the values tend to a fixed point. Each repeat hands a value's distance
    from that point on to the next value of its cycle, smaller and with the same sign. So the
    distances now give a range that each value never leaves. A seat's moves are compared by linear
    functions of its own value in the replay, so a move that is best at both ends of that range is
    best throughout.
    """
    # The pattern is one larger loop, with a copy of the values for each of its steps, or phases.
    size, period, unit = len(values.numerators), len(pattern), loop.unit
    sources = [(j - 1) % period * size + source for j in range(period) for source in loop.sources()]
    direct = [amount for played in pattern for amount in direct_of(played)]
    again = [chance for played in pattern for chance in loop.again(played)]
    fixed = solve_cycles(direct, again, sources, unit)

    # The range in which each value stays. A value that nears the fixed point from one side never
    # gets there, so its range ends 1 / scale short of it. That is enough to tell apart two moves
    # that are equal at the fixed point, and too little to change any other choice.
    scale = fixed.denominator * 2 * unit
    fixed_point = [numerator * 2 * unit for numerator in fixed.numerators]
    lowest, highest = fixed_point[:], fixed_point[:]
    last_phase = (period - 1) * size  # the copy that `values` stand for
    for cycle in _cycles(sources):
        gaps = [
            values.numerators[i - last_phase] * scale - fixed_point[i] * values.denominator
            for i in cycle
            if i >= last_phase
        ]
        below, above = min(gaps) // values.denominator, -(-max(gaps) // values.denominator)
        for i in cycle:
            lowest[i] += 1 if min(gaps) > 0 else below
            highest[i] += -1 if max(gaps) < 0 else above

    def phase(numerators: list[int], j: int) -> list[int]:
        start = j % period * size
        return numerators[start : start + size]

    for end_of_range in lowest, highest:
        for j, played in enumerate(pattern):
            chosen = yield loop.requests(Scaled(phase(end_of_range, j - 1), scale))
            if signatures(chosen) != signatures(played):
                return None
    if any(phase(fixed.numerators, j) != phase(fixed.numerators, 0) for j in range(1, period)):
        raise QuestionError(
            "This game has no limit under endless ties: best play keeps alternating as the repeats "
            f"grow. {_CURE}."
        )
    exact = Scaled(phase(fixed.numerators, 0), fixed.denominator)
    return Limit(exact, Scaled(phase(lowest, 0), scale))


def solve_cycles(direct: list[int], again: list[int], sources: list[int], unit: int) -> Scaled:
    """Solve x[i] = (direct[i] + again[i] * x[sources[i]]) / unit.

    Whatever the play, one player can get a crew while all the others bust, and the reverse. So no
    tie is certain, and every cycle has one solution.
    """
    cycles = list(_cycles(sources))
    # By cycle, the ways not to tie in all of its rounds.
    decided = [unit ** len(cycle) - prod(again[i] for i in cycle) for cycle in cycles]
    denominator = gmp(lcm(*decided))
    numerators = [0] * len(direct)
    for cycle, ways in zip(cycles, decided, strict=True):
        once_round, power = 0, 1  # what is earned in going round the cycle once
        for i in reversed(cycle):
            once_round, power = direct[i] * power + again[i] * once_round, power * unit
        numerators[cycle[0]] = once_round * (denominator // ways)
        for i in reversed(cycle[1:]):
            numerators[i] = (direct[i] * denominator + again[i] * numerators[sources[i]]) // unit
    return Scaled(numerators, denominator)


def _cycles(sources: list[int]) -> Iterator[list[int]]:
    """The cycles of a permutation: [1, 0, 2] has [0, 1] and [2]."""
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
