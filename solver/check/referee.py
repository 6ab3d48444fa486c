"""Whole games, played with random dice by the rules of the table."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from solver.check.claims import Claims, Policy
from solver.check.sequels import (
    ante,
    nearest_first,
    payouts,
    places,
    replay,
    scored,
    started_by,
    tie_break,
    tie_rule,
)
from solver.game.match import Tally
from solver.game.rules import BUST, STOP, Position
from solver.game.setup import Setup, rotated

Ranks = tuple[int, ...]  # by seat; rank 0 is nearest to the place at stake

_REMEMBERED = 1024  # policies in each round


class Played(NamedTuple):
    """A game: each seat's takings, and the scores of its first round and whether that was tied."""

    takings: Sequence[Fraction | int]
    scores: Sequence[Fraction]
    tied: bool


class Referee:
    """Throws the dice, asks the policy for each move, and keeps the score.

    `watch` is told before each round how many turns have been played.
    """

    def __init__(
        self, setup: Setup, claims: Claims, seed: int, watch: Callable[[int], None]
    ) -> None:
        self.setup, self.rules, self.claims = setup, setup.rules, claims
        self._turns, self._watch = 0, watch
        self._random = Random(seed).random  # the one method whose stream Python promises to keep
        self._scores = nearest_first(setup)
        self._rank = {score: rank for rank, score in enumerate(self._scores)}
        self._stopped = cache(lambda total, left: self._rank[self.rules.score(total, left)])
        self._bust = self._rank[BUST]
        self._tally, self._places = Tally(setup), places(setup)
        self._policies = cache(self._policies_of)
        self._next = cache(self._next_round)

    def game(self, now: Setup, position: Position | None = None) -> Played:
        """Play on from a round, whose mover may be at some position, to the end of the game."""
        ranks = self._round(now, position)
        scores = [self._scores[rank] for rank in ranks]
        takings = [*map(now.solo_worth, scores)] if now.solo else self._play_out(now, ranks)
        return Played(takings, scores, ranks.count(min(ranks)) > 1)

    def _play_out(self, now: Setup, ranks: Ranks) -> Sequence[Fraction | int]:
        moved = paid = 0  # how far the start has moved round the table, and the antes paid
        while True:
            if tie_rule(now) == "replay" and ranks.count(min(ranks)) > 1:
                moved, paid, now = moved + now.replay_shift, paid + ante(now), replay(now)
            elif now.goal != "match":
                takings = [prize - paid for prize in self._prizes(now, ranks)]
                break
            else:
                now, starter = self._next(now, tuple(self._places_taken(now, ranks)))
                if starter is None:
                    winner = self._roll_off(_lowest([-points for points in now.standings]))
                    takings = [Fraction(seat == winner) for seat in range(now.players)]
                    break
                moved += starter
            ranks = self._round(now)
        return rotated(tuple(takings), -moved % now.players)

    def _next_round(self, now: Setup, podium: tuple[int, ...]) -> tuple[Setup, int | None]:
        """The next round of a match and its starter, or the final table and None."""
        table = scored(now, podium, self.setup.repeats)
        if self._tally.is_over(table.standings, table.played):
            return table, None
        if table.starter == "admiral":
            starter = self.claims.starter(table, podium[0])
        else:
            starter = self._tally.starters(podium[0])[0]
        return started_by(table, starter), starter

    def _prizes(self, now: Setup, ranks: Ranks) -> list[Fraction]:
        prizes, tied = payouts(now), _lowest(ranks)
        if now.ties == "lose" and len(tied) > 1:
            taken = dict.fromkeys(tied, Fraction(0))
        else:
            taken = dict(zip(self._places_taken(now, ranks), prizes, strict=False))
        return [taken.get(seat, prizes[-1]) for seat in range(now.players)]

    def _places_taken(self, now: Setup, ranks: Ranks) -> list[int]:
        """The seats in the places that matter. Only the first is decided by the tie rule."""
        podium = [self._decide(now, _lowest(ranks))]
        while len(podium) < self._places:
            waiting = [seat for seat in range(now.players) if seat not in podium]
            level = _lowest([ranks[seat] for seat in waiting])
            podium.append(self._roll_off([waiting[i] for i in level]))
        return podium

    def _decide(self, now: Setup, tied: list[int]) -> int:
        within = tied  # the same players, by their seats in the latest round
        while len(tied) > 1 and tie_rule(now) == "turn":
            now = tie_break(now, within)
            within = _lowest(self._round(now))
            tied = [tied[seat] for seat in within]
        return self._roll_off(tied)

    def _roll_off(self, tied: list[int]) -> int:
        """One roll each, and the highest total takes it."""
        while len(tied) > 1:
            totals = [-sum(self._throw(self.rules.dice)) for _ in tied]
            tied = [tied[i] for i in _lowest(totals)]
        return tied[0]

    def _round(self, now: Setup, position: Position | None = None) -> Ranks:
        self._watch(self._turns)
        self._turns += now.players
        policies, rolls = self._policies(now), now.leader_used or self.rules.rolls
        ranks = tuple([self._rank[score] for score in now.scores])
        for seat in range(now.seat, now.players):
            rank, unused = self._turn(policies(ranks, rolls), position or Position((), None, rolls))
            ranks, position = (*ranks, rank), None
            if seat == 0 and now.leader_sets_rolls:
                rolls -= unused
        return ranks

    def _policies_of(self, now: Setup) -> Callable[[Ranks, int], Policy]:
        strategy = self.claims.strategy(now)

        @lru_cache(_REMEMBERED)
        def policy(ranks: Ranks, rolls: int) -> Policy:
            return strategy(tuple([self._scores[rank] for rank in ranks]), rolls)

        return policy

    def _turn(self, policy: Policy, position: Position) -> tuple[int, int]:
        """The rank of the score, and the rolls left unused."""
        rules, (held, cargo, left) = self.rules, position
        while cargo is None and left:
            held, cargo = rules.set_aside(held, self._throw(rules.dice - len(held)))
            left -= 1
        if cargo is None:
            return self._bust, 0
        while left and (keep := policy(cargo, left)) is not STOP:
            cargo = tuple(sorted([*keep, *self._throw(len(cargo) - len(keep))]))
            left -= 1
        return self._stopped(sum(cargo), left), left

    def _throw(self, dice: int) -> list[int]:
        random, faces = self._random, self.rules.faces
        return [int(random() * faces) + 1 for _ in range(dice)]


def _lowest(ranks: Sequence[int]) -> list[int]:
    """The places in the list that hold its lowest number."""
    lowest = min(ranks)
    return [i for i, rank in enumerate(ranks) if rank == lowest]
