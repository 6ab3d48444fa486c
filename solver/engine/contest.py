"""The way in for every goal with opponents: from a setup to its solved round."""

from collections.abc import Collection
from fractions import Fraction
from functools import cached_property

from solver.engine.kinds import Kind, Kinds
from solver.engine.loops import Limit, Loop, run, settle, step
from solver.engine.match import Match, Moment
from solver.engine.pot import Pot
from solver.engine.round import Round, Stakes
from solver.engine.solution import Solution
from solver.game.setup import Setup, rotated
from solver.game.styles import Styles


class Contest:
    """A game with opponents. With `keep_all`, every later round can be asked about."""

    def __init__(self, setup: Setup, keep_all: bool = False) -> None:
        self.setup, self.kinds, self._keep_all = setup, Kinds(setup), keep_all
        self._pots: dict[Styles, Pot] = {}
        self._replays: dict[Moment, list[Limit]] = {}  # by the repeats left

    def round(self, now: Setup | None = None) -> Solution:
        """The round of the setup, or one that can follow it.

        A later round differs in its scores, styles, standings, pot or repeats left. A tie-break is
        a round of its own players for the goal `win` or `avoid-last`.
        """
        now = now or self.setup
        ties = "roll" if now.repeats == 0 and now.ties != "lose" else now.ties
        if now.goal == "match":
            worths = self._match.worths[now.played]
            table = self._match.simplified(moment(now))
            loop, last = self._match.loop(worths, self._match.ring(table), ties)
            prizes, unit, base = None, worths.unit, Fraction(0)
        else:
            prizes, base = _prizes(now)
            loop, last = self._loop(now, prizes, ties)
            unit = 1
        if now.goal == "pot":
            loop = loop._replace(stakes=[[(now.pot,)] * now.players] * len(loop.stakes))
        following = Limit(loop.nothing(), loop.nothing())
        if ties == "replay":
            following = self._after_tie(now, loop, last)
        repeats = now.repeats if ties == "turn" else None
        kind = Kind(now.styles, ties, repeats, prizes, now.scores, now.leader_used)
        stakes, near = (loop.stakes_before(values)[0] for values in following)
        unit *= following.values.denominator
        return Solution(self.kinds.round(kind), stakes, near, unit, base)

    def match(self, valued: Collection[Moment]) -> Match:
        """The match, solved for the values of these moments too."""
        entered = [moment(self.setup)] if self.setup.scores else []
        self._match = Match(self.kinds, valued, entered, self._keep_all)
        return self._match

    @cached_property
    def _match(self) -> Match:
        return Match(self.kinds, (), [moment(self.setup)], self._keep_all)

    def pot(self, now: Setup) -> Pot:
        if now.styles not in self._pots:
            loop, last = self._loop(now, (Fraction(1),), "replay")
            self._pots[now.styles] = Pot(loop, last, self._keep_all)
        return self._pots[now.styles]

    def _after_tie(self, now: Setup, loop: Loop, last: list[Round]) -> Limit:
        if now.goal == "pot":
            return self.pot(now).after_tie(now.pot, now.repeats)
        left = now.repeats and now.repeats - 1
        if not self._keep_all:
            return run(settle(loop, last, left))
        # Every replay may be asked about, so each is solved once, from the one after it.
        if moment(now) not in self._replays:
            self._replays[moment(now)] = [run(settle(loop, last, None if left is None else 0))]
        solved = self._replays[moment(now)]
        while len(solved) <= (left or 0):
            values = run(step(loop, solved[-1].values))
            solved.append(Limit(values, values))
        return solved[left or 0]

    def _loop(
        self, now: Setup, prizes: tuple[Fraction, ...], ties: str
    ) -> tuple[Loop, list[Round]]:
        """A lone round's replays, and the same with no repeat left. Other ties need no rounds."""
        shifts = range(now.players if now.replay_shift and ties == "replay" else 1)
        ring = list(dict.fromkeys(rotated(now.styles, shift) for shift in shifts))
        again, last = (
            [
                self.kinds.round(Kind(styles, rule, None, prizes))
                for styles in ring
                if ties == "replay"
            ]
            for rule in ("replay", "roll")
        )
        stakes: list[Stakes] = [[(self.kinds.sign,)] * now.players] * len(ring)
        return Loop(again, stakes, now.replay_shift, now.unlimited), last


def moment(setup: Setup) -> Moment:
    return setup.played, (setup.standings, setup.styles)


def _prizes(setup: Setup) -> tuple[tuple[Fraction, ...], Fraction]:
    """What the places are worth beyond what everybody gets, and what everybody gets."""
    if setup.goal != "points":
        return (Fraction(1),), Fraction(setup.goal == "avoid-last")
    prizes = setup.prize_by_place
    return tuple(prize - prizes[-1] for prize in prizes), prizes[-1]
