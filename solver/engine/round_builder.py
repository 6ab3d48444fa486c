"""Builds the rounds of a game: their states, and the vector of each way in which they can finish.

A *finish* is the players in order of place, with level players in one group. Its vector says what
it pays once ties are settled. Where tied players play a round of their own, a *play-off*, that
smaller round is built and solved here too.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import accumulate
from math import lcm
from typing import cast

from solver.engine.loops import Loop, limit, run, step
from solver.engine.many_rounds import Round
from solver.engine.round import Stakes
from solver.engine.round_states import Label, RoundStates, Turns
from solver.game.goals import ZERO, Win
from solver.game.match import RoundResult, round_result
from solver.game.places import Chances, Finish, expected_prizes, roll_offs
from solver.game.setup import Setup
from solver.game.styles import Styles
from solver.game.ties import ROLL
from solver.limits.progress import track
from solver.numerals import Scaled, fraction, integers

LabelledFinish = tuple[tuple[Label, ...], ...]  # a finish, with labels in place of seats


class RoundBuilder:
    """Rounds that differ only in their stakes are built once, and share their states."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.turns = setup, Turns(setup)
        self._states: dict[object, RoundStates] = {}
        self._rounds: dict[Setup, Round] = {}
        self._play_offs: dict[tuple[Styles, int | None], Chances] = {}
        self._result = cache(partial(round_result, setup))

    def round(self, now: Setup) -> Round:
        """The round of a setup. The standings and the size of a pot only change the stakes, so
        setups that differ in no more than these get the same round."""
        key = now._replace(
            goal=Win() if now.goal.ante else now.goal,
            ties=now.tie_rule,
            repeats=now.repeats if now.tie_rule.plays_off else None,
            standings=(),
            played=0,
        )
        if key not in self._rounds:
            self._rounds[key] = self._build(key)
        return self._rounds[key]

    def loop(self, cycle: Sequence[Setup], stakes: list[Stakes]) -> Loop:
        """The loop of a `cycle` of rounds, in which each is the replay of the one before."""
        rounds = [self.round(now) for now in cycle]
        last = [self.round(now._replace(ties=ROLL)) for now in cycle if now.ties.replays]
        return Loop(rounds, last, stakes, self.setup.starter.shift, self.setup.unlimited)

    @cached_property
    def results(self) -> dict[RoundResult, int]:
        """Each result that a round of the match can have, and its column in the vectors."""
        setup = self.setup.started_by(0)
        finishes = cast(list[Finish], self._states_of(setup).finishes)
        settled = {end: None for finish in finishes for end, _ in roll_offs(setup, finish)}
        ends = (end for end in settled if end or not setup.repeats_busts)
        results = dict.fromkeys(self._result(end) for end in ends)
        return {result: column for column, result in enumerate(results)}

    def _states_of(self, now: Setup) -> RoundStates:
        labels: Sequence[Label] = range(now.players)
        if not now.goal.is_match:
            # Who holds a score matters only for the style that they bring to a tie-break.
            labels = now.styles if self.setup.ties.plays_off else (None,) * now.players
        key = labels, now.places, now.goal.prize_for_bust, now.scores, now.leader_used
        if key not in self._states:
            self._states[key] = RoundStates(self.turns, now, labels)
        return self._states[key]

    def _build(self, now: Setup, endless_play_off: bool = False) -> Round:
        """In an `endless_play_off`, a tie of all the players counts as playing the round again."""
        states = self._states_of(now)
        shapes = [_shape(now, groups) for groups in states.finishes]
        examples = dict(zip(shapes, states.finishes))  # one finish of each shape
        endings = {
            shape: integers(self._ending(now, groups, endless_play_off))
            for shape, groups in examples.items()
        }
        bust = now.goal.prize_for_bust
        bust_gain = ZERO if bust is None else bust - now.other_prize
        unit = lcm(bust_gain.denominator, *{ending.denominator for ending in endings.values()})
        vectors = {shape: tuple(ending.over(unit)) for shape, ending in endings.items()}
        return Round(now, states, [vectors[shape] for shape in shapes], int(bust_gain * unit), unit)

    def _ending(self, now: Setup, groups: LabelledFinish, endless_play_off: bool) -> list[Fraction]:
        """The vector of a finish."""
        tied = bool(groups) and len(groups[0]) > 1
        again = (tied and now.ties.replays) or (not groups and now.repeats_busts)
        again = again or (endless_play_off and len(groups[0]) == now.players)
        amounts = [ZERO] * (len(self.results) if now.goal.is_match else now.players)
        if not again:
            play_off = self.play_off_chances(now, groups[0]) if tied and now.ties.plays_off else ()
            if now.goal.is_match:
                for finish, chance in roll_offs(now, cast(Finish, groups), play_off):
                    amounts[self.results[self._result(finish)]] += chance
            else:
                other = now.other_prize
                for line, prize in expected_prizes(now, _by_line(groups), play_off).items():
                    amounts[line] = prize - other
        return [*amounts, Fraction(again), Fraction(tied)]

    def play_off_chances(self, now: Setup, leaders: tuple[Label, ...]) -> Chances:
        """The chances in the play-off among the players who are tied for the place at stake."""
        if now.goal.is_match:
            leaders = tuple(now.next_styles[cast(int, seat)] for seat in leaders)
        styles = cast(Styles, leaders)
        if (styles, now.repeats) not in self._play_offs:
            for repeats in track(range(now.repeats or 0)):  # upwards, to keep recursion shallow
                self._play_off(styles, repeats)
        return self._play_off(styles, now.repeats)

    def _play_off(self, styles: Styles, repeats: int | None) -> Chances:
        """Each tied player's chance to take the place at stake, in up to `repeats` rounds."""
        if repeats == 0:
            return [Fraction(1, len(styles))] * len(styles)
        if (styles, repeats) not in self._play_offs:
            tied = self.setup._replace(styles=styles, repeats=repeats)
            self._play_offs[styles, repeats] = self._solve_play_off(
                tied.tie_break(range(len(styles)))
            )
        return self._play_offs[styles, repeats]

    def _solve_play_off(self, tie_break: Setup) -> Chances:
        endless, players = tie_break.repeats is None, tie_break.players
        round = self._build(tie_break, endless_play_off=endless)
        loop = Loop([round], [], [[(1,)] * players], 0, self.setup.unlimited)
        at_stake = int(tie_break.prizes[0] - tie_break.other_prize)  # -1 for the last place
        if endless:
            values = run(limit(loop, Scaled([at_stake] * players, players))).values
        else:
            values = run(step(loop, loop.zeros()))
        return [fraction(at_stake * n, values.denominator) for n in values.numerators]


def replay_starters(setup: Setup) -> list[int]:
    """The seats that start a round and its replays, until the first one starts again. With three
    players that is [0, 1, 2] if the start moves on, and [0, 2, 1] if it moves back."""
    shift, players = setup.starter.shift, setup.players
    return [replay * shift % players for replay in range(players if shift else 1)]


def _shape(now: Setup, groups: LabelledFinish) -> object:
    """As much of a finish as decides its vector. In a lone round that is the labels of the leaders,
    who may play off, and the size of each later group."""
    return groups if now.goal.is_match else (*groups[:1], *map(len, groups[1:]))


def _by_line(groups: LabelledFinish) -> Finish:
    """The finish with each player's line on the score sheet in place of the seat."""
    ends = accumulate(map(len, groups))
    return tuple(tuple(range(end - len(level), end)) for level, end in zip(groups, ends))
