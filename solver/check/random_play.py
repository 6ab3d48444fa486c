"""Whole games, played with random dice and the solver's moves.

`game.state` runs each game, and only the moves come from the solver. So the results test the
solver's values without sharing any of its arithmetic.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from solver.check.proof.claims import Claims, Strategy
from solver.game.dice import Dice
from solver.game.places import finish_of, tied_seats
from solver.game.rules import Keep, Position, Score
from solver.game.setup import Setup
from solver.game.state import GameOver, InTurn, PlayState, RollOff, StarterChoice, play_turn, start

_POLICIES_KEPT = 1024  # for each round
_ROUNDS_KEPT = 20_000


class PlayedGame(NamedTuple):
    """Each player's payoff, and the scores of the first round and whether that was tied.

    `rounds` counts the first round, replays and later rounds. A tie-break round adds only to the
    `turns` and `throws`, and a roll-off to neither.
    """

    payoffs: Sequence[Score]
    scores: Sequence[Score]
    tied: bool
    rounds: int
    turns: int
    throws: int


class RandomPlay:
    """Plays games one after another, with one stream of dice.

    Now and then `watch` is called with the number of turns played so far. It may raise.
    """

    def __init__(
        self, setup: Setup, claims: Claims, seed: int, watch: Callable[[int], None]
    ) -> None:
        self.rules, self.claims = setup.rules, claims
        self._turns, self._throws, self._watch = 0, 0, watch
        self._random = Random(seed).random  # the one method whose stream Python promises to keep
        weights = setup.rules.weights or [1] * setup.rules.faces
        # The faces share the range from 0 to 1 by weight. This is where each one's part ends.
        self._face_ends = [ways / setup.rules.die_ways for ways in accumulate(weights)]
        self._strategy = lru_cache(_ROUNDS_KEPT)(self._remembered_strategy)

    def game(self, now: Setup, position: Position | None = None) -> PlayedGame:
        """Play on from a round, whose mover may be at some position, to the end of the game."""
        state, scores = start(now, position), list[Score](now.scores)
        rounds, turns_before, throws_before = 1, self._turns, self._throws
        if position and not (isinstance(state, InTurn) and state.position == position):
            scores.append(now.rules.score(position))  # nothing was left to play in that turn
        while not isinstance(state, GameOver):
            if isinstance(state, InTurn):
                if scores and not state.progress.scores and not state.progress.breaks:
                    rounds += 1
                state, score = self._turn(state)
                if len(scores) < now.players:  # still in the first round
                    scores.append(score)
            elif isinstance(state, RollOff):
                state = state.throw(self._roll_off(list(state.chances())))
            elif isinstance(state, StarterChoice):
                seat = self.claims.starter(state.progress.round, state.winner)
                state = state.play(state.progress.players[seat])
        tied = bool(tied_seats(finish_of(now, scores)))
        turns, throws = self._turns - turns_before, self._throws - throws_before
        return PlayedGame(state.payoffs, scores, tied, rounds, turns, throws)

    def _turn(self, state: InTurn) -> tuple[PlayState, Score]:
        """Play out the mover's turn. Returns the state after it, and its score."""
        self._turns += 1
        if not self._turns % 1000:
            self._watch(self._turns)
        progress = state.progress

        def choose(position: Position) -> Keep:
            return self._strategy(progress.round)(progress.scores, progress.rolls)(position)

        play = play_turn(self.rules, state.position, choose, self._throw_in_hand)
        return state.end(play.score, play.rolls_left), play.score

    def _throw_in_hand(self, position: Position) -> Dice:
        self._throws += 1
        return self._throw(self.rules.in_hand(position))

    def _remembered_strategy(self, now: Setup) -> Strategy:
        return lru_cache(_POLICIES_KEPT)(self.claims.strategy(now))

    def _roll_off(self, tied: list[int]) -> int:
        """The winner of a roll-off: one roll each, until one total is the highest."""
        while len(tied) > 1:
            totals = [sum(self._throw(self.rules.dice)) for _ in tied]
            tied = [player for player, total in zip(tied, totals) if total == max(totals)]
        return tied[0]

    def _throw(self, count: int) -> Dice:
        random, ends = self._random, self._face_ends
        return tuple([bisect_right(ends, random()) + 1 for _ in range(count)])
