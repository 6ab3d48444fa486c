"""A game that is solved once, and then asked about any state of play.

`Policy`, `review` and `play` all stand on this. Threads may share it: the engine fills its caches
as it is asked, so it is only entered under the lock.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from threading import RLock
from weakref import WeakValueDictionary

from solver.engine.seat_turn import SeatTurn
from solver.engine.solved_game import SolvedGame
from solver.engine.solved_round import RivalsRound, SolvedRound
from solver.game.setup import Setup
from solver.game.state import (
    GameOver,
    InTurn,
    PlayState,
    Progress,
    RollOff,
    StarterChoice,
    after_tie_break,
)
from solver.numerals import integers, weighted
from solver.questions.match import AdmiralChoice
from solver.questions.solved_turn import SolvedTurn, TieBreakTurn

PlayerValues = tuple[Fraction, ...]

_ROUNDS_KEPT, _STATES_KEPT = 512, 20_000  # what drops out is worked out again


class Solution:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.lock = setup, RLock()
        self._games = [SolvedGame(setup.started_by(0), keep_all=True)]
        self._round = lru_cache(_ROUNDS_KEPT)(self._solve_round)
        self._turn = lru_cache(_STATES_KEPT)(self._solve_turn)
        self._alike = WeakValueDictionary[object, SolvedTurn]()
        self._tie_break = lru_cache(_STATES_KEPT)(self._solve_tie_break)
        self._values = lru_cache(_STATES_KEPT)(self._weigh)
        self._between = lru_cache(_STATES_KEPT)(self._between_turns)

    # Turns

    def round(self, now: Setup) -> SolvedRound:
        """The round of a setup, solved from its start."""
        with self.lock:
            return self._round(_from_start(now))

    def seat_turn(self, now: Setup) -> SeatTurn:
        """The turn of the seat that follows a setup's scores."""
        return self.turn(now).seat

    def turn(self, now: Setup) -> SolvedTurn:
        with self.lock:
            return self._turn(now)

    def turn_in(self, state: InTurn) -> SolvedTurn:
        """The turn that is being played. Its values are for the game's goal, in a tie-break too."""
        with self.lock:
            progress = state.progress
            return self._tie_break(progress) if progress.breaks else self._turn(progress.now)

    def _solve_round(self, now: Setup) -> SolvedRound:
        for game in self._games:
            try:
                return game.round(now)
            except KeyError:  # these standings cannot follow those that it was solved from
                continue
        self._games.append(SolvedGame(now, keep_all=True))
        return self._games[-1].round(now)

    def _solve_turn(self, now: Setup) -> SolvedTurn:
        seat = self.round(now).seat_turn(now.scores, now.leader_used)
        # Many lists of scores face the mover with the same turn.
        key = now.style, seat.turn, seat.policy.number, seat.unit, seat.base, *seat.payoffs
        return self._alike.setdefault(key, SolvedTurn(seat, now.style, self.lock))

    def _solve_tie_break(self, progress: Progress) -> SolvedTurn:
        seat, state = self.seat_turn(progress.now), InTurn(progress, progress.round.rules.start)
        payoffs, unit = integers(self._values(end)[state.player] for end in _ends(state, seat))
        worth = seat._replace(payoffs=payoffs, unit=unit, base=Fraction(0))
        return TieBreakTurn(seat, progress.now.style, self.lock, worth)

    # Values

    def values(self, state: PlayState) -> PlayerValues:
        """What each player can expect at the end of the game, if all play in their styles."""
        with self.lock:
            return self._values(state)

    def starters(self, state: StarterChoice) -> list[AdmiralChoice]:
        """The Admiral's choices, best first. Their seats count from 1."""
        # Under lookahead, the coming round is already beyond it.
        table = state.progress._replace(round=state.progress.round.simpler_game())
        choosing = StarterChoice(table, state.winner)
        values = {each: self.values(choosing.play(each))[state.player] for each in state.moves}
        best = max(values.values())
        choices = [AdmiralChoice(each + 1, value, value == best) for each, value in values.items()]
        return sorted(choices, key=lambda choice: choice.value, reverse=True)

    def _weigh(self, state: PlayState) -> PlayerValues:
        if isinstance(state, GameOver):
            return tuple(map(Fraction, state.payoffs))
        if isinstance(state, StarterChoice):
            return self._values(state.play(self.starters(state)[0].seat - 1))
        if isinstance(state, RollOff):
            if shared := state.shared():
                return self._values(shared)
            return self._mean([(state.throw(each), c) for each, c in state.chances().items()])
        assert isinstance(state, InTurn)
        if state.is_fresh:
            return self._between(state.progress)
        turn = self._turn(state.progress.now)
        ways = turn.ways_in_style(state.position)
        # Under lookahead, the whole turn is valued in the simpler game that counts from it.
        simpler = state.progress._replace(round=_from_start(state.progress.now.simpler_game()))
        ends = zip(_ends(InTurn(simpler, state.position), turn.seat), ways, strict=True)
        return self._mean([(end, Fraction(count, sum(ways))) for end, count in ends if count])

    def _between_turns(self, progress: Progress) -> PlayerValues:
        by_player = dict(zip(progress.players, self._by_seat(progress.now), strict=True))
        if progress.breaks:
            loses = progress.round.goal.last_at_stake
            takes = {each: 1 - value if loses else value for each, value in by_player.items()}
            return self._mean([(after_tie_break(progress, p), c) for p, c in takes.items()])
        return tuple(by_player[player] - progress.antes for player in sorted(by_player))

    def _by_seat(self, now: Setup) -> PlayerValues:
        solved = self.round(now)
        if isinstance(solved, RivalsRound):
            return solved.values_after(now.scores, now.leader_used)
        return self._round(now).values()

    def _mean(self, chances: Sequence[tuple[PlayState, Fraction]]) -> PlayerValues:
        return weighted([(chance, self._values(state)) for state, chance in chances])


def _from_start(now: Setup) -> Setup:
    return now._replace(scores=(), leader_used=None)


def _ends(state: InTurn, seat: SeatTurn) -> Iterator[PlayState]:
    """The state after each outcome of a turn."""
    rolls = state.progress.rolls
    return (state.end(score, rolls - (used or rolls)) for score, used in seat.turn.outcomes)
