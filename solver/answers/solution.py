"""A game that is solved once, and then asked about any state of play.

`Policy`, `review` and `play` all stand on this. Threads may share it: the engine fills its caches
as it is asked, so it is only entered under the lock.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from threading import RLock
from typing import NamedTuple
from weakref import WeakValueDictionary

from solver.answers.match import AdmiralChoice
from solver.answers.moves import Move, best_move, decision
from solver.engine.effort import with_lookahead
from solver.engine.floats import close_as_equal
from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.engine.solved_game import SolvedGame
from solver.engine.solved_round import RivalsRound, SolvedRound
from solver.engine.turn import Outcome, Turn, TurnPolicy
from solver.game.rules import STOP, Keep, Position, Score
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
from solver.game.styles import Style
from solver.numerals import integers, rounded, weighted

PlayerValues = tuple[Fraction, ...]

_ROUNDS_KEPT, _TURNS_KEPT, _STATES_KEPT = 512, 2000, 20_000  # what drops out is worked out again


class SolvedTurn:
    """One seat's turn with its moves ranked. Values are for best play in the rest of the turn,
    whatever the seat's style."""

    def __init__(self, seat: SeatTurn, style: Style, lock: RLock) -> None:
        self.seat, self._plays_best, self._lock = seat, style.plays_for_goal, lock
        self._worth = seat  # what each outcome is worth for the game's goal
        self._moves: dict[Position, tuple[Move, ...]] = {}

    def moves(self, position: Position) -> tuple[Move, ...]:
        """Every move, best first."""
        if position not in self._moves:
            with self._lock:
                self._moves[position] = self._ranked(position)
        return self._moves[position]

    def move(self, position: Position, keep: Keep) -> Move:
        kept = position.cargo if keep is STOP else keep
        return next(move for move in self.moves(position) if move.keep == kept)

    def in_style(self, position: Position) -> Keep:
        """The move that the seat makes, in its own style."""
        return self.seat.turn.move(self.seat.policy.moves, position)

    def ways_in_style(self, position: Position) -> list[int]:
        """The ways to each outcome from a position, in the seat's own style. The dice of a re-roll
        may be in hand already."""
        return self.seat.turn.ways(self.seat.policy.moves, position)

    @cached_property
    def start_value(self) -> Fraction:
        return self._worth.expected(self._values.ways(self.seat.turn.rules.start))

    def end_value(self, score: Score, rolls_left: int) -> Fraction:
        """What it is worth to end the turn on a score, with so many rolls unused."""
        turn = self.seat.turn
        counts_rolls = turn.outcomes[0].used is not None
        used = turn.rules.rolls - rolls_left if counts_rolls else None
        outcome = turn.outcomes.index(Outcome(Fraction(score), used))
        return self._worth.value(self._worth.payoffs[outcome])

    @cached_property
    def _values(self) -> MoveValues:
        return MoveValues(self.seat)

    def _ranked(self, position: Position) -> tuple[Move, ...]:
        moves = decision(self._values, position).moves
        if len(moves) < 2 or not moves[1].best or not self._plays_best:
            return moves
        # Under endless ties, only one of the equal moves may earn the value, so it goes first.
        played = self.in_style(position)
        return tuple(sorted(moves, key=lambda move: move.kept != played))


class TieBreakTurn(SolvedTurn):
    """A turn in a tie-break. Its moves are ranked by the chance to win the tie-break, and their
    values are for the whole game, from the payoffs of `worth`."""

    def __init__(self, seat: SeatTurn, style: Style, lock: RLock, worth: SeatTurn) -> None:
        super().__init__(seat, style, lock)
        self._worth = worth

    def _ranked(self, position: Position) -> tuple[Move, ...]:
        ranked = super()._ranked(position)
        return tuple(replace(move, value=self._value(position, move)) for move in ranked)

    def _value(self, position: Position, move: Move) -> Fraction:
        if position.cargo is None:
            return self._worth.expected(self._values.ways(position))
        return self._worth.expected(self._values.ways_after(position, move.kept))


class PlannedTurn(NamedTuple):
    """How the seat to move plays its turn in the round `now`, which is known without any values."""

    now: Setup
    turn: Turn
    policy: TurnPolicy


class Solution:
    """Solves rounds, turns and values when they are first asked for, and remembers them."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.lock = setup, RLock()
        self._games = [SolvedGame(with_lookahead(setup.started_by(0)), keep_all=True)]
        self._round = lru_cache(_ROUNDS_KEPT)(self._solve_round)
        self._turn = lru_cache(_TURNS_KEPT)(self._solve_turn)
        self._shared_turns = WeakValueDictionary[object, SolvedTurn]()
        self._tie_break = lru_cache(_STATES_KEPT)(self._solve_tie_break)
        self._values = lru_cache(_STATES_KEPT)(self._state_values)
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

    def plan(self, now: Setup) -> PlannedTurn:
        with self.lock:
            solved = self._round(_from_start(now))
            return PlannedTurn(now, *solved.policy(now.scores, now.leader_used))

    def best(self, plan: PlannedTurn, position: Position) -> Move:
        """The first of the `moves` of a turn. Where the plan is best play, it is looked up."""
        now, turn, policy = plan
        if position.cargo is None or not now.style.plays_for_goal:
            return self.turn(now).moves(position)[0]
        keep = turn.move(policy.moves, position)
        return best_move(position, keep, lambda: self.turn(now).move(position, keep).value)

    def _solve_round(self, now: Setup) -> SolvedRound:
        """Standings that cannot follow any game solved so far start a new one."""
        now = with_lookahead(now)._replace(auto=False)
        alike = (game for game in self._games if _way(game.setup) == _way(now))
        game = next((game for game in alike if game.covers(now)), None)
        if game is None:
            game = SolvedGame(now, keep_all=True)
            self._games.append(game)
        return game.round(now)

    def _solve_turn(self, now: Setup) -> SolvedTurn:
        seat = self.round(now).seat_turn(now.scores, now.leader_used)
        # Many lists of scores face the mover with the same turn.
        key = now.style, seat.turn, seat.policy.number, seat.unit, seat.base, *seat.payoffs
        return self._shared_turns.setdefault(key, SolvedTurn(seat, now.style, self.lock))

    def _solve_tie_break(self, progress: Progress) -> SolvedTurn:
        """The tie-break's turn, with each outcome valued by the state of the game that follows."""
        seat, state = self.seat_turn(progress.now), InTurn(progress, progress.round.rules.start)
        payoffs, unit = integers(self._values(end)[state.player] for end in _ends(state, seat))
        worth = seat._replace(payoffs=payoffs, unit=unit, base=Fraction(0))
        worth = worth._replace(in_floats=self.setup.in_floats)
        return TieBreakTurn(seat, progress.now.style, self.lock, worth)

    # Values

    def values(self, state: PlayState) -> PlayerValues:
        """What each player can expect at the end of the game, if all play in their styles."""
        with self.lock:
            return self._values(state)

    def starters(self, state: StarterChoice) -> list[AdmiralChoice]:
        """The Admiral's choices, best first. Their seats count from 1."""
        # The coming round lies beyond any lookahead, so it is valued in the simpler game.
        table = state.progress._replace(round=with_lookahead(state.progress.round).simpler_game())
        choosing = StarterChoice(table, state.winner)
        values = {each: self.values(choosing.play(each))[state.player] for each in state.moves}
        if self.setup.in_floats:
            values = dict(zip(values, close_as_equal(list(values.values())), strict=True))
        best = max(values.values())
        choices = [AdmiralChoice(each + 1, value, value == best) for each, value in values.items()]
        return sorted(choices, key=lambda choice: choice.value, reverse=True)

    def _state_values(self, state: PlayState) -> PlayerValues:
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
        now = with_lookahead(state.progress.now).simpler_game()
        simpler = state.progress._replace(round=_from_start(now))
        ends = zip(_ends(InTurn(simpler, state.position), turn.seat), ways, strict=True)
        return self._mean([(end, Fraction(count, sum(ways))) for end, count in ends if count])

    def _between_turns(self, progress: Progress) -> PlayerValues:
        """Each player's value before the first throw of a turn."""
        by_player = dict(zip(progress.players, self._seat_values(progress.now), strict=True))
        if progress.breaks:
            loses = progress.round.goal.last_at_stake
            takes = {each: 1 - value if loses else value for each, value in by_player.items()}
            return self._mean([(after_tie_break(progress, p), c) for p, c in takes.items()])
        return tuple(by_player[player] - progress.antes for player in sorted(by_player))

    def _seat_values(self, now: Setup) -> PlayerValues:
        solved = self.round(now)
        if isinstance(solved, RivalsRound):
            return solved.values_after(now.scores, now.leader_used)
        return self._round(now).values()

    def _mean(self, chances: Sequence[tuple[PlayState, Fraction]]) -> PlayerValues:
        means = weighted([(chance, self._values(state)) for state, chance in chances])
        return tuple(map(rounded, means)) if self.setup.in_floats else means


def _way(now: Setup) -> tuple[bool, bool]:
    """Which solver a round needs. One game of lookahead answers for both `round` and `turn`."""
    return now.lookahead.whole_match, now.in_floats


def _from_start(now: Setup) -> Setup:
    return now._replace(scores=(), leader_used=None)


def _ends(state: InTurn, seat: SeatTurn) -> Iterator[PlayState]:
    """The state after each outcome of a turn."""
    rolls = state.progress.rolls
    return (state.end(score, rolls - (used or rolls)) for score, used in seat.turn.outcomes)
