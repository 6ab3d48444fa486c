"""The chance of each result of one round, among players of fixed style whose seats do not matter.

Players of one style who have yet to play are then alike. So the sheet labels a finished player by
seat and a later one only by style, which keeps the sheets few. At the end, each chance is shared
evenly among the ways to put seats in place of the styles: a win by "a cautious player" is a win by
each cautious seat equally often.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, product
from typing import NamedTuple

from solver.engine.lookahead.afresh import plays_apart
from solver.engine.round_states import Label, Sheet, Turns, enter, level_groups
from solver.game.match import RoundResult, round_result
from solver.game.places import Finish, roll_offs
from solver.game.rules import BUST, Score
from solver.game.setup import Setup
from solver.game.styles import Style

Groups = tuple[tuple[Label, ...], ...]  # a finish, with a seat or a style for each player


def ignores_seats(setup: Setup) -> bool:
    """Whether the seating has no bearing on a round beyond the lookahead."""
    even_play_offs = not setup.ties.plays_off or len(set(setup.later_styles)) == 1
    return plays_apart(setup) and even_play_offs and not setup.ties.by_seat


class RoundChances(NamedTuple):
    """The chance of each result, and of a tie for first place. Where a tie is replayed, it gives
    no result."""

    results: dict[RoundResult, Fraction]
    tie: Fraction


class FixedRound:
    def __init__(self, now: Setup, turns: Turns) -> None:
        self._now, self._turns, self._styles = now, turns, now.later_styles
        self._unplaced_rank = None if now.goal.prize_for_bust is None else turns.rank[BUST]
        self._turn = turns.turn(0, now.rules.rolls)
        self._result = cache(lambda finish: round_result(now, finish))
        self._settled = cache(self._settle)

    def chances(self, scores: Sequence[Score]) -> RoundChances:
        """The chances once some seats have played with these scores."""
        first, replays = len(scores), self._now.tie_rule.replays
        orders, tie = defaultdict[Groups, Fraction](Fraction), Fraction(0)
        for groups, chance in self._finishes(scores).items():
            tied = bool(groups) and len(groups[0]) > 1
            if tied:
                tie += chance
            if not (tied and replays):
                for order, share in self._settled(groups, first).items():
                    orders[order] += chance * share
        results = defaultdict[RoundResult, Fraction](Fraction)
        for order, chance in orders.items():
            finishes = list(self._seated(order, first))
            share = chance / len(finishes)
            for finish in finishes:
                results[self._result(finish)] += share
        return RoundChances(results, tie)

    def _finishes(self, scores: Sequence[Score]) -> dict[Groups, Fraction]:
        """The chance of each finish after these scores, before ties are settled."""
        sheets, rank = Counter[Sheet]([()]), self._turns.rank
        for seat, score in enumerate(scores):
            sheets = self._after(sheets, seat, [(rank[score], 1)])
        ranks = [rank[score] for score, _ in self._turn.outcomes]
        for style in sorted(self._styles[len(scores) :]):
            sheets = self._after(sheets, style, list(zip(ranks, self._turn.in_style(style).ways)))
        finishes, every = Counter[Groups](), sheets.total()
        for sheet, ways in sheets.items():
            finishes[level_groups(sheet)] += ways
        return {groups: Fraction(ways, every) for groups, ways in finishes.items()}

    def _after(
        self, sheets: Counter[Sheet], label: Label, ranks: list[tuple[int, int]]
    ) -> Counter[Sheet]:
        """The ways to each sheet after one more turn. `ranks` has that turn's (rank, ways)."""
        after, places = Counter[Sheet](), self._now.places
        for (sheet, ways), (rank, more) in product(sheets.items(), ranks):
            if more:
                entered = (
                    sheet if rank == self._unplaced_rank else enter(sheet, rank, label, places)[0]
                )
                after[entered] += ways * more
        return after

    def _settle(self, groups: Groups, first: int) -> dict[Groups, Fraction]:
        """The chance of each order after the roll-offs of a finish. Seats from `first` on are known
        only by style, so any seats of the right styles can stand in for them."""
        orders = defaultdict[Groups, Fraction](Fraction)
        for finish, chance in roll_offs(self._now, next(self._seated(groups, first))):
            labels = ([s if s < first else self._styles[s] for s in level] for level in finish)
            orders[tuple(map(tuple, labels))] += chance
        return orders

    def _seated(self, groups: Groups, first: int) -> Iterator[Finish]:
        """Each way to put seats, from `first` on, in place of the styles."""
        return self._filled(groups, frozenset(range(first, self._now.players)))

    def _filled(self, groups: Groups, free: frozenset[int]) -> Iterator[Finish]:
        """Each way to put `free` seats in place of the styles, one group after another."""
        if not groups:
            yield ()
            return
        known = [label for label in groups[0] if isinstance(label, int)]
        wanted = Counter(label for label in groups[0] if isinstance(label, Style))
        choices = (
            combinations([seat for seat in sorted(free) if self._styles[seat] == style], count)
            for style, count in wanted.items()
        )
        for chosen in product(*choices):
            level = tuple(sorted(chain(known, *chosen)))
            yield from ((level, *rest) for rest in self._filled(groups[1:], free - set(level)))


def later_round_gains(setup: Setup, turns: Turns) -> dict[tuple[int, ...], Fraction]:
    """The chance of each seat's gains in a later round, once any replays are over."""
    chances = FixedRound(setup._replace(repeats=0), turns).chances(())
    results = chances.results
    if setup.tie_rule.replays:
        untied, tie = FixedRound(setup, turns).chances(())
        # Either some round before the replays run out is untied, or the last one is rolled off.
        run_out = Fraction(0) if setup.repeats is None else tie**setup.repeats
        sooner = (1 - run_out) / (1 - tie)
        results = {r: untied.get(r, 0) * sooner + chance * run_out for r, chance in results.items()}
    gains = defaultdict[tuple[int, ...], Fraction](Fraction)
    for result, chance in results.items():
        gains[result.gains] += chance
    return gains
