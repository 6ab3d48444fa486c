"""Every situation that a seat can face in a round, whether or not best play leads to it.

A situation is the earlier seats' scores, and the rolls that the seat to move may take. Scores are
written as ranks. Rank 0 is the score nearest to the place at stake: the best score in a game for
first place, and the bust in a game to avoid last place.

There are too many lists of ranks to visit, so those that must play alike share one situation. With
one place at stake, and 11 as the farthest rank:

1. A player who can no longer take a place gets the farthest rank: (5, 2, 7) becomes (11, 2, 11).
2. Once all have played, only the order matters: (11, 2, 11) becomes (1, 0, 1).
3. Where it cannot matter who holds which score, the ranks are sorted: (1, 0, 1) becomes (0, 1, 1).

Under summed cargo every point counts, so nothing is shared, and a layout covers a single turn.
"""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from solver.check.proof.turn import ListedTurn, Throws
from solver.game.match import round_is_over
from solver.game.places import Finish, finish_of
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.numerals import whole_if_can

Ranks = tuple[int, ...]  # one for each seat that has played
# What play from a situation gives, summed over the ways in which the dice can fall: a payoff for
# each seat, and then one more entry, the ways in which the round is tied.
Sums = tuple[int, ...]


class SeatSituation(NamedTuple):
    rolls: int  # that the seat to move may take
    ranks: Ranks


class SituationStep(NamedTuple):
    """Where some scores lead. If their ranks were sorted, `by_seat` undoes that in the Sums."""

    situation: SeatSituation
    by_seat: Callable[[Sums], Sums]


class SeatLayer(NamedTuple):
    """The distinct steps out of a seat's situations. For each situation, `rows` has the index of
    the step that each end of the turn takes."""

    steps: list[SituationStep]
    rows: dict[SeatSituation, list[int]]


def is_anonymous(now: Setup) -> bool:
    """Whether it cannot matter which of the earlier seats holds which score.

    It does matter in a match, and where players of different styles can meet in a tie-break.
    """
    return not now.goal.is_match and (not now.tie_rule.plays_off or len(set(now.styles)) == 1)


class Layouts:
    """The turns of one game and the layouts of its rounds, each made once."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.throws = Throws(setup.rules)
        self.scores = setup.goal.nearest_first(setup.rules)  # by rank
        self.rank = {score: rank for rank, score in enumerate(self.scores)}
        self._turns = cache(self._new_turn)
        self._layouts: dict[object, Layout] = {}

    def turn(self, seat: int, rolls: int) -> ListedTurn:
        return self._turns(rolls, self.setup.leader_sets_rolls and seat == 0)

    def _new_turn(self, rolls: int, sets_rolls: bool) -> ListedTurn:
        return ListedTurn(self.setup.rules._replace(rolls=rolls), self.throws, sets_rolls)

    def of(self, now: Setup) -> "Layout":
        """The layout of a round. Rounds that differ only in what they pay have the same one."""
        shape = now.players, now.places, now.goal.prize_for_bust, is_anonymous(now)
        progress = now.scores, now.leader_used, round_is_over(now, now.scores)
        if (key := (shape, progress)) not in self._layouts:
            kind = OneTurnLayout if now.goal.sums_cargo else Layout
            self._layouts[key] = kind(self, now)
        return self._layouts[key]


class Layout:
    """The situations of the round `now`, and how one leads to another.

    - `start` is the step to the situation of the seat to move.
    - `seats[seat]` has that seat's situations, and where its turn leads from each.
    - `finishes[situation]` says who takes which place, for each situation after the last turn.
    - `scores[situation]` is one list of real scores that comes to that situation.
    """

    def __init__(self, game: Layouts, now: Setup) -> None:
        self._game = game
        self._players, self._places, self._anonymous = now.players, now.places, is_anonymous(now)
        # The farthest rank that can take a place. A bust with a prize of its own lies beyond it.
        self._farthest = len(game.scores) - (1 if now.goal.prize_for_bust is None else 2)
        self._shared_step = cache(self._sorted_step)

        self.start = self._step(now.turn_rules.rolls, tuple(game.rank[s] for s in now.scores))
        self.scores: dict[SeatSituation, tuple[Score, ...]] = {self.start.situation: now.scores}
        self.seats: dict[int, SeatLayer] = {}
        situations = [self.start.situation]
        for seat in self._seats_to_play(now):
            steps: dict[SituationStep, int] = {}
            rows = {
                at: [steps.setdefault(step, len(steps)) for step in self._steps_from(seat, at)]
                for at in situations
            }
            self.seats[seat] = SeatLayer(list(steps), rows)
            situations = list({step.situation: None for step in steps})
        self.finishes = {situation: self._finish(now, situation) for situation in situations}

    def _seats_to_play(self, now: Setup) -> range:
        return range(now.seat, now.players)

    def _finish(self, now: Setup, situation: SeatSituation) -> Finish:
        return finish_of(now, [self._game.scores[rank] for rank in situation.ranks])

    def _steps_from(self, seat: int, situation: SeatSituation) -> list[SituationStep]:
        steps = []
        for score, next_rolls in self._game.turn(seat, situation.rolls).ends:
            step = self._step(next_rolls, (*situation.ranks, self._game.rank[score]))
            steps.append(step)
            if step.situation not in self.scores:
                self.scores[step.situation] = (*self.scores[situation], whole_if_can(score))
        return steps

    def _step(self, rolls: int, ranks: Ranks) -> SituationStep:
        """The step to the situation that stands for these ranks. See the top of this file."""
        ranks = self._with_losers_farthest(ranks)
        if len(ranks) == self._players:
            return self._shared_step(0, self._order_only(ranks))
        return self._shared_step(rolls, ranks)

    def _with_losers_farthest(self, ranks: Ranks) -> Ranks:
        """With two places at stake, (5, 2, 7, 5) becomes (5, 2, farthest, 5)."""
        if len(ranks) <= self._places:
            return ranks
        last_placed = sorted(ranks)[self._places - 1]
        return tuple([rank if rank <= last_placed else max(rank, self._farthest) for rank in ranks])

    def _order_only(self, ranks: Ranks) -> Ranks:
        """(5, 2, 7, 5) becomes (1, 0, 2, 1). A bust with a prize of its own stays a bust."""
        different = sorted(set(ranks))
        return tuple([rank if rank > self._farthest else different.index(rank) for rank in ranks])

    def _sorted_step(self, rolls: int, ranks: Ranks) -> SituationStep:
        """The ranks (5, 7, 2) are filed as (2, 5, 7), so the first seat's sum is the second one.

        The sums of the seats still to play, and the count of ties, stay where they are.
        """
        played = range(len(ranks))
        order = sorted(played, key=ranks.__getitem__) if self._anonymous else list(played)
        situation = SeatSituation(rolls, tuple([ranks[seat] for seat in order]))
        unmoved = range(len(ranks), self._players + 1)
        return SituationStep(situation, itemgetter(*map(order.index, played), *unmoved))


class OneTurnLayout(Layout):
    """The next turn of a round of summed cargo, if there is one. Nobody takes a place."""

    def _seats_to_play(self, now: Setup) -> range:
        return range(0) if round_is_over(now, now.scores) else range(now.seat, now.seat + 1)

    def _finish(self, now: Setup, situation: SeatSituation) -> Finish:
        return ()

    def _step(self, rolls: int, ranks: Ranks) -> SituationStep:
        return SituationStep(SeatSituation(rolls, ranks), by_seat=tuple)
