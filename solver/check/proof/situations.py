"""Every situation that a seat can face in a round, whether or not best play leads to it.

A situation is a list of earlier scores. Two things keep their number down. A player who is out of
the places counts as having the score farthest from them. And where it cannot matter who holds which
score, the scores are sorted. Under summed cargo every score counts, so a layout has only one turn.
"""

from collections.abc import Callable
from functools import cache
from operator import itemgetter

from solver.check.proof.turn import ListedTurn, Throws
from solver.game.match import round_is_over
from solver.game.places import Finish, finish_of
from solver.game.setup import Setup

Ranks = tuple[int, ...]  # by seat; rank 0 is nearest to the place at stake
ScoresSoFar = tuple[int, Ranks]  # with the rolls of the seat to move, or 0 when all have played
SeatSums = tuple[int, ...]  # each seat's payoff, and then the ways to a tie
NextScores = tuple[
    ScoresSoFar, Callable[[SeatSums], SeatSums]
]  # with how to read that situation's sums by seat


def is_anonymous(now: Setup) -> bool:
    """Who holds a score matters in a match, and where different styles can meet in a tie-break."""
    return not now.goal.is_match and (not now.tie_rule.plays_off or len(set(now.styles)) == 1)


class Layouts:
    """The turns of one game and the layouts of its rounds, each made once."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.throws, self.scores = (
            setup,
            Throws(setup.rules),
            setup.goal.nearest_first(setup.rules),
        )
        self.rank = {score: rank for rank, score in enumerate(self.scores)}
        self._turn = cache(
            lambda n, leads: ListedTurn(setup.rules._replace(rolls=n), self.throws, leads)
        )
        self._layouts: dict[object, Layout] = {}

    def turn(self, seat: int, rolls: int) -> ListedTurn:
        return self._turn(rolls, self.setup.leader_sets_rolls and seat == 0)

    def of(self, now: Setup) -> "Layout":
        key: tuple[object, ...] = (
            now.players,
            now.places,
            now.goal.prize_for_bust,
            is_anonymous(now),
        )
        key += now.scores, now.leader_used, round_is_over(now, now.scores)
        if key not in self._layouts:
            self._layouts[key] = (TurnLayout if now.goal.sums_cargo else Layout)(self, now)
        return self._layouts[key]


class Layout:
    """For each seat still to play, its situations, and where each ending of its turn leads."""

    def __init__(self, game: Layouts, now: Setup) -> None:
        self._game, self._players = game, now.players
        self._places, self._anonymous = now.places, is_anonymous(now)
        # The farthest rank that takes a place. A bust may lie beyond it.
        self._farthest = len(game.scores) - 1 - (now.goal.prize_for_bust is not None)
        self._steps: dict[tuple[ScoresSoFar, tuple[int, ...]], NextScores] = {}
        self.start = self._step(now.turn_rules.rolls, tuple(game.rank[s] for s in now.scores))
        self.seats: dict[int, dict[ScoresSoFar, list[NextScores]]] = {}
        self.scores = {self.start[0]: now.scores}  # one real way to come to each situation
        facing = [self.start[0]]
        for seat in self._seats(now):
            self.seats[seat] = {situation: self._leave(seat, situation) for situation in facing}
            facing = list({to: None for steps in self.seats[seat].values() for to, _ in steps})
        self.finishes = {end: self._finish(now, end[1]) for end in facing}

    def _seats(self, now: Setup) -> range:
        return range(now.seat, now.players)

    def _finish(self, now: Setup, ranks: Ranks) -> Finish:
        return finish_of(now, [self._game.scores[rank] for rank in ranks])

    def _leave(self, seat: int, situation: ScoresSoFar) -> list[NextScores]:
        (rolls, ranks), steps = situation, []
        for score, left in self._game.turn(seat, rolls).ends:
            steps.append(step := self._step(left, (*ranks, self._game.rank[score])))
            if step[0] not in self.scores:
                self.scores[step[0]] = (*self.scores[situation], score)
        return steps

    def _step(self, rolls: int, ranks: Ranks) -> NextScores:
        farthest = self._farthest
        if len(ranks) > self._places:
            cut = sorted(ranks)[self._places - 1]
            ranks = tuple([rank if rank <= cut else max(rank, farthest) for rank in ranks])
        if len(ranks) == self._players:  # all that is left of the scores is their order
            order_of = sorted(set(ranks)).index
            rolls, ranks = 0, tuple([r if r > farthest else order_of(r) for r in ranks])
        seats = range(len(ranks))
        order = tuple(sorted(seats, key=ranks.__getitem__) if self._anonymous else seats)
        key = (rolls, tuple([ranks[seat] for seat in order])), order
        if key not in self._steps:
            back = sorted(seats, key=order.__getitem__)
            self._steps[key] = key[0], itemgetter(*back, *range(len(ranks), self._players + 1))
        return self._steps[key]


class TurnLayout(Layout):
    """The next turn of a round of summed cargo, if there is one. It has no places."""

    def _seats(self, now: Setup) -> range:
        return range(0) if round_is_over(now, now.scores) else range(now.seat, now.seat + 1)

    def _finish(self, now: Setup, ranks: Ranks) -> Finish:
        return ()

    def _step(self, rolls: int, ranks: Ranks) -> NextScores:
        return (rolls, ranks), tuple
