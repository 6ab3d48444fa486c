"""A round of a match for prizes by place, under lookahead.

Its states are those of `round_states`. Where seats do not matter, the later players of one fixed
style are alike, so the sheet labels them only by style, which keeps the sheets few. A win by "a
cautious player" is then a win by each of those seats equally often.

A later round is played the same way whatever the standings are. So the chances of its endings are
worked out once, and `Wins` or `SolvedStandings` gives the match from them.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import count
from operator import add
from typing import Any

import numpy as np

from solver.engine.bulk.float_filter import Array
from solver.engine.lookahead.count import ignores_seats, seats_ahead, uses_wins
from solver.engine.lookahead.standings import RoundEnding, SolvedStandings
from solver.engine.lookahead.this_round import RoundLayout, StateBlock, ThisRound
from solver.engine.lookahead.wins import Wins
from solver.engine.round_builder import LabelledFinish, RoundBuilder, replay_starters
from solver.engine.round_states import Label, RoundStates, SeatStates
from solver.game.match import Standings, is_over, round_result
from solver.game.places import Finish, roll_offs, tied_seats
from solver.game.setup import Setup, rotated
from solver.game.starters import FIXED
from solver.game.styles import Style, Styles

EndingChances = dict[RoundEnding, float]
SeatLabels = tuple[Label, ...]  # by seat
Scores = tuple[Fraction, ...]

_LAYOUTS_KEPT = 64


class PlacesLookahead:
    """Works out the later rounds in the type of `one`, which is the number 1."""

    def __init__(self, builder: RoundBuilder, one: Any) -> None:
        self._builder, self._ignores_seats = builder, ignores_seats(builder.setup)
        starter = FIXED if self._ignores_seats else builder.setup.starter
        self._setup = builder.setup._replace(starter=starter, scores=(), leader_used=None)
        self._layout = lru_cache(_LAYOUTS_KEPT)(self._lay_out)
        self._states = lru_cache(_LAYOUTS_KEPT)(self._states_of)
        self._ending, self._alike = cache(self._ending_of), cache(_alike_endings)
        self._endings, self._later_round = cache(self._endings_of), cache(self._play_later_round)
        self._wins = Wins(self._setup, one)
        later_round = partial(self._later_round, repeats=self._setup.repeats)
        self._standings = SolvedStandings(self._setup, later_round, one)

    def solve(self, now: Setup) -> ThisRound:
        """Solve the round of a simpler game."""
        named = now.seat + seats_ahead(now)
        layout, finishes = self._layout(now._replace(standings=(), played=0), named)
        if not all(finishes):
            repeats = now.repeats - 1 if now.repeats and now.ties.replays else now.repeats
            again = self._later_round(now.later_styles, repeats, first=1)
            finishes = [each or again for each in finishes]
        endings = list(dict.fromkeys(ending for each in finishes for ending in each))
        number, after = dict(zip(endings, count())), self._after(now, endings)
        values = [list(each.values()) @ after[[number[end] for end in each]] for each in finishes]
        return ThisRound(layout, np.array(values))

    def _after(self, now: Setup, endings: list[RoundEnding]) -> Array:
        """By ending of a round, each seat's chance in the match."""
        if not uses_wins(now):
            return self._standings.after(now, endings)
        per_round = [0.0] * (now.players + 1)  # the last is for a round that nobody wins
        for ending, chance in self._later_round(now.later_styles, self._setup.repeats).items():
            per_round[ending.gains.index(max(ending.gains)) if any(ending.gains) else -1] += chance
        values, played = [], now.played + 1
        for standings in (tuple(map(add, now.standings, ending.gains)) for ending in endings):
            if is_over(now, standings, played):
                values.append(list(map(float, now.goal.final_payoffs(standings))))
            else:
                values.append(self._wins.chances(standings, played, per_round[:-1], per_round[-1]))
        return np.array(values)

    def _play_later_round(
        self, styles: Styles, repeats: int | None, first: int = 0
    ) -> EndingChances:
        """The chance of each ending among fixed styles, once any replays are over. The start has
        moved on `first` times. Endless replays come round again, so one cycle of them will do."""
        setup, starters = self._setup, replay_starters(self._setup)
        runs_out = setup.ties.replays and repeats is not None
        chances, reached = defaultdict[RoundEnding, float](float), 1.0
        for replay in range((repeats or 0) + 1 if runs_out else len(starters)):
            starter = starters[(first + replay) % len(starters)]
            # A round's states and endings depend only on whether any replay is left.
            left = int(replay != repeats) if runs_out else repeats
            now = setup._replace(styles=rotated(styles, starter), repeats=left, standings=())
            layout, finishes = self._layout(now, 0)
            played = ThisRound(layout, np.zeros((len(finishes), 1)))
            by_finish, reached = played.last_states(now) * reached, 0.0
            for endings, chance in zip(finishes, by_finish.tolist()):
                reached += 0 if endings else chance
                for ending, share in endings.items():
                    chances[_counted_back(ending, starter)] += chance * share
            if not reached:
                break
        every = sum(chances.values())
        return {ending: chance / every for ending, chance in chances.items() if chance}

    def _lay_out(self, now: Setup, named: int) -> tuple[RoundLayout, list[EndingChances]]:
        """A round's states, and the endings of each finish. One that is played again has none.
        The seats before `named` have to be told apart."""
        named = named if self._ignores_seats else now.players
        labels = (*range(named), *now.styles[named:])
        styles = (*now.styles[:named], *sorted(now.styles[named:]))  # their order does not matter
        states = self._states((*range(named), *styles[named:]), now.scores, now.leader_used)
        seats = [list(_blocks(now, each, styles[each.seat])) for each in states.seats]
        tied = [at for at, groups in enumerate(states.finishes) if groups and len(groups[0]) > 1]
        # The styles have a say in the endings only through a tie-break.
        in_tie_break = now.later_styles if now.ties.plays_off else self._setup.later_styles
        table = self._setup._replace(styles=in_tie_break, repeats=now.repeats)
        finishes = [self._endings(table, labels, groups) for groups in states.finishes]
        return RoundLayout(now, named, seats, states.number, tied), finishes

    def _states_of(
        self, labels: SeatLabels, scores: Scores, leader_used: int | None
    ) -> RoundStates:
        now = self._setup._replace(scores=scores, leader_used=leader_used)
        return RoundStates(self._builder.turns, now, labels)

    def _endings_of(self, now: Setup, labels: SeatLabels, groups: LabelledFinish) -> EndingChances:
        """The chance of each ending after a finish, or nothing if it is played again."""
        free = defaultdict[Label, list[int]](list)
        for seat, label in enumerate(labels):
            free[label].append(seat)
        # Any seats with the right labels can stand in for the players.
        finish: Finish = tuple(tuple([free[label].pop(0) for label in level]) for level in groups)
        tied = tied_seats(finish)
        if (tied and now.tie_rule.replays) or (not finish and now.repeats_busts):
            return {}
        plays_off = tied and now.tie_rule.plays_off and not self._ignores_seats
        play_off = self._builder.play_off_chances(now, tied) if plays_off else ()
        chances = defaultdict[RoundEnding, float](float)
        for order, chance in roll_offs(now, finish, play_off):
            chances[self._ending(labels, order)] += float(chance)
        alike = ((self._alike(labels, ending), chance) for ending, chance in chances.items())
        return {ending: chance / len(endings) for endings, chance in alike for ending in endings}

    def _ending_of(self, labels: SeatLabels, order: Finish) -> RoundEnding:
        """The ending of a settled finish, with the gains sorted among the seats of each label."""
        gains, winner = round_result(self._setup, order)
        ranked = {
            own: sorted(g for g, each in zip(gains, labels) if each == own) for own in {*labels}
        }
        starters = tuple(self._setup.starter.seats(winner, len(labels)))
        return RoundEnding(tuple([ranked[label].pop() for label in labels]), winner or 0, starters)


def _blocks(now: Setup, states: SeatStates, style: Style) -> Iterator[StateBlock]:
    targets = np.array([state for state, _ in states.transitions])
    for each in states.blocks:
        yield StateBlock(
            each.turn, style, targets[each.rows], partial(each.contexts, now, states.seat)
        )


def _alike_endings(labels: SeatLabels, ending: RoundEnding) -> list[RoundEnding]:
    """Every ending in which the seats of each label share the same gains among them."""
    found = [ending.gains]
    for seat in range(len(labels)):
        others = [other for other in range(seat, len(labels)) if labels[other] == labels[seat]]
        # The seat takes, in turn, each different gain that it or a later seat of its label has.
        choices = ((gains, {gains[other]: other for other in others}) for gains in found)
        found = [_swapped(gains, seat, other) for gains, at in choices for other in at.values()]
    return [ending._replace(gains=gains) for gains in found]


def _swapped(gains: Standings, seat: int, other: int) -> Standings:
    swapped = list(gains)
    swapped[seat], swapped[other] = gains[other], gains[seat]
    return tuple(swapped)


def _counted_back(ending: RoundEnding, starter: int) -> RoundEnding:
    """The ending of a replay that the seat `starter` starts, by the seats of the first round."""
    winner, *starters = [
        (s + starter) % len(ending.gains) for s in (ending.winner, *ending.starters)
    ]
    return RoundEnding(rotated(ending.gains, -starter), winner, tuple(starters))
