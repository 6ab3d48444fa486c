"""How often a round is played, when ties are replayed.

That is `1 + again * later`, where `again` is the chance of a replay under best play, and `later` is
how often the replay is played in its turn. Play can differ from one replay to the next: with the
starter, the repeats that are left, and the size of the pot.
"""

from collections.abc import Sequence
from fractions import Fraction

from solver.engine.loops import Limit, Loop, run, settle, solve_cycles
from solver.engine.many_rounds import play_requests
from solver.engine.round import AGAIN, PlayedRound
from solver.engine.solved_game import SolvedGame
from solver.game.goals import Win
from solver.game.lookahead import WHOLE_MATCH
from solver.game.setup import Setup
from solver.numerals import fraction


class CountedGame(SolvedGame):
    """A solved game that can also count the replays of its setup's round.

    It notes how the replays are played while it solves them, so that none is solved twice.
    """

    def __init__(self, setup: Setup, keep_all: bool = False) -> None:
        super().__init__(setup, keep_all or bool(setup.goal.ante))
        self._noted: tuple[Loop, Limit, list[PlayedRound]] | None = None

    def rounds_after_tie(self) -> Fraction:
        """The expected number of replays, once the setup's round has ended in a tie."""
        setup = self.setup
        if not setup.tie_rule.replays or setup.goal.solo or setup.goal.sums_cargo:
            return Fraction(0)
        if not setup.lookahead.whole_match:
            return _rounds_beyond_lookahead(setup)
        if setup.goal.ante:
            return self._rounds_for_pot()
        if self._noted is None:
            self.round()
        assert self._noted
        loop, limit, replays = self._noted
        endless = play_requests(loop.requests(limit.near)) if setup.repeats is None else ()
        return _rounds(loop, replays, endless)

    def _replay_values(self, now: Setup, loop: Loop) -> Limit:
        if now != self.setup or now.goal.ante or not now.ties.replays:
            return super()._replay_values(now, loop)
        if self._noted is None:
            limit, replays = run(settle(loop, 0 if now.repeats else None)), list[PlayedRound]()
            for replay in range((now.repeats or 1) - 1, 0, -1):  # the last one is settled already
                played = play_requests(loop.requests(limit.values))
                values = loop.earned(played, limit.values)
                limit, replays = Limit(values, values), [played[replay % len(played)], *replays]
            self._noted = loop, limit, replays
        return self._noted[1]

    def _rounds_for_pot(self) -> Fraction:
        setup, pot = self.setup, self.pot(self.setup)
        first, repeats = int(setup.prizes[0]) + pot.antes, setup.repeats
        last = first + (repeats - 1) * pot.antes if repeats else pot.steady_from(first)
        requests = []
        for replay, size in enumerate(range(first, last, pot.antes), 1):
            after_tie = pot.after_tie(size, repeats and repeats - replay).values
            requests.append(pot.at(size).requests(after_tie)[replay % len(pot.loop.rounds)])
        steady = [] if repeats else pot.at(last).requests(pot.after_tie(last, None).values)
        return _rounds(pot.loop, play_requests(requests), endless=play_requests(steady))


def _rounds(
    loop: Loop, replays: Sequence[PlayedRound], endless: Sequence[PlayedRound] = ()
) -> Fraction:
    """The expected number of replays, given the first one.

    `replays` is how the first, the second and so on are played. After them, either the rounds of
    the loop are played like `endless` for ever, or there is one last replay.
    """
    length, rounds, unit = len(loop.rounds), 1, 1
    if endless:
        sources = loop.sources()
        counts, unit = solve_cycles(
            [loop.unit] * len(sources), loop.again(endless), sources, loop.unit
        )
        rounds = counts[(len(replays) + 1) % length * loop.players]
    for replay, played in reversed(list(enumerate(replays, 1))):
        unit *= loop.rounds[replay % length].denominator
        rounds = unit + played.vector[AGAIN] * rounds
    return fraction(rounds, unit)


def _rounds_beyond_lookahead(setup: Setup) -> Fraction:
    """In a replay nobody plays for the match, so it ties as often as a lone round does."""
    replay = setup.simpler_game().replay()._replace(lookahead=WHOLE_MATCH)
    game = CountedGame(replay._replace(goal=Win(), first_to=None, rounds=None, standings=()))
    return 1 + game.round().tie() * game.rounds_after_tie()
