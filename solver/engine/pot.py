"""The pot that grows after every tie: each player adds an ante, and the round is played again.

Sizes are counted in antes. Under fixed play a value is `slope * pot + offset`, and so is the
difference between two moves. Play that is best both for an endless pot and at one size is therefore
best at every larger size. From that size on the values have a formula, and below it they are found
one replay at a time.
"""

from bisect import bisect_left
from functools import cached_property

from solver.engine.loops import (
    Limit,
    Loop,
    run,
    settle,
    signatures,
    solve_cycles,
    step,
)
from solver.engine.many_rounds import play_requests
from solver.engine.round import PlayedRound
from solver.errors import QuestionError
from solver.limits.progress import track
from solver.limits.refusal import past_limit
from solver.numerals import Scaled

_MOST_REPLAYS = 2000  # before play stops changing; each one lengthens every number


class SolvedPot:
    """The values of a round, by the size of its pot. `loop` is the game for a pot of one ante. With
    `keep_all`, the values of every size on the way are kept."""

    def __init__(self, loop: Loop, keep_all: bool) -> None:
        self.loop, self._keep_all = loop, keep_all
        self.antes = loop.players
        self._known: dict[int, Scaled] = {}  # by size; in one game, that fixes the repeats left

    def at(self, pot: int) -> Loop:
        """The loop for a pot of so many antes."""
        return self.loop._replace(stakes=[[(pot,)] * self.antes] * len(self.loop.stakes))

    def after_tie(self, pot: int, repeats: int | None) -> Limit:
        """What a tie is worth: an ante paid, and a round for the larger pot."""
        pot += self.antes
        values = self._endless(pot) if repeats is None else self._finite(pot, repeats - 1)
        paid = values.minus(1)
        return Limit(paid, paid)

    def _finite(self, pot: int, repeats: int) -> Scaled:
        largest = pot + repeats * self.antes
        if largest not in self._known:
            last = self.at(largest)._replace(rounds=self.loop.last)
            self._known[largest] = run(step(last, self.loop.zeros()))
        return self._step_down(pot, largest)

    def _endless(self, pot: int) -> Scaled:
        if pot in self._known:
            return self._known[pot]
        largest = self.steady_from(pot)
        self._known[largest] = self._values_under(self._endless_play, largest)
        return self._step_down(pot, largest)

    def _step_down(self, pot: int, largest: int) -> Scaled:
        """The values for `pot`, worked out one replay at a time from the nearest larger pot whose
        values are known. Those of `largest` are."""
        nearest = next(size for size in range(pot, largest + 1, self.antes) if size in self._known)
        values = self._known[nearest]
        for size in track(range(nearest - self.antes, pot - 1, -self.antes)):
            values = run(step(self.at(size), values.minus(1)))
            if self._keep_all:
                self._known[size] = values
        return values

    def steady_from(self, pot: int) -> int:
        """The first size, of those that `pot` can grow to, at which play is that of an endless pot.
        The search doubles the number of replays until play has settled, and then bisects."""

        def has_settled(replays: int) -> bool:
            chosen = self._best_reply(self._endless_play, pot + replays * self.antes)
            return signatures(chosen) == signatures(self._endless_play)

        beyond = 1
        while not has_settled(beyond - 1):
            if beyond > _MOST_REPLAYS and not self.loop.unlimited:
                reached = pot + beyond * self.antes
                reason = past_limit(f"{_MOST_REPLAYS:,} replays", "Add --repeats 20")
                raise QuestionError(
                    f"Best play is still changing at a pot of {reached:,} antes, {reason}"
                )
            beyond *= 2
        return pot + self.antes * bisect_left(range(beyond - 1), True, beyond // 2, key=has_settled)

    @cached_property
    def _endless_play(self) -> list[PlayedRound]:
        """Best play for an endless pot: that for the win, with equal moves settled by the antes."""
        played = play_requests(self.loop.requests(run(settle(self.loop, None)).near))
        seen = []
        while signatures(played) not in seen:
            seen.append(signatures(played))
            # At this size, any difference in slope outweighs every difference in offset.
            offsets = self._values_under(played, self.antes).minus(1).numerators
            played = self._best_reply(played, self.loop.unit * max(map(abs, offsets)) + 1)
        if signatures(played) != seen[-1]:
            raise QuestionError(
                "No limit was found for an endless pot: moves that are equally good for the win "
                "keep changing places. Allow a fixed number of replays, such as --repeats 10."
            )
        return played

    def _best_reply(self, played: list[PlayedRound], pot: int) -> list[PlayedRound]:
        """Best play for this pot, if all the replays are played like `played`."""
        replay = self._values_under(played, pot + self.antes).minus(1)
        return play_requests(self.at(pot).requests(replay))

    def _values_under(self, played: list[PlayedRound], pot: int) -> Scaled:
        """The values if every round from this pot on is played like `played`."""
        slopes, unit = self.loop.forever(played)
        again, sources = self.loop.again(played), self.loop.sources()
        growth = [t * (self.antes * slopes[source] - unit) for t, source in zip(again, sources)]
        offsets, finer = solve_cycles(growth, again, sources, self.loop.unit)
        return Scaled([s * pot * finer + o for s, o in zip(slopes, offsets)], unit * finer)
