"""How a round moves the standings of a match, and when the match is over."""

from collections.abc import Sequence
from operator import add
from typing import Any, NamedTuple

from solver.game.places import Finish, expected_prizes
from solver.game.rules import Score
from solver.game.setup import Setup

Standings = tuple[int, ...]  # by seat


class RoundResult(NamedTuple):
    """All that a round leaves to the rest of a match.

    `winner` is None where there is none, or where the next starter does not depend on it.
    """

    gains: tuple[Any, ...]  # the prizes, or under summed cargo the scores
    winner: int | None


def round_result(setup: Setup, finish: Finish) -> RoundResult:
    """The result of a round in which no roll-off is left."""
    prizes, other = expected_prizes(setup, finish), setup.other_prize
    gains = tuple([int(prizes.get(seat, other)) for seat in range(setup.players)])
    has_winner = finish and setup.starter.by_winner
    return RoundResult(gains, finish[0][setup.ties.winner] if has_winner else None)


def summed_result(setup: Setup, scores: Sequence[Score]) -> RoundResult:
    """The result of a round of summed cargo. Seats that got no turn gain nothing."""
    return RoundResult((*scores, *[0] * (setup.players - len(scores))), None)


def round_is_over(setup: Setup, scores: Sequence[Score]) -> bool:
    """Whether all have played, or a race that does not finish the round has been won."""
    if setup.finish_round or setup.first_to is None:
        return len(scores) == setup.players
    return len(scores) == setup.players or max(setup.totals(scores)) >= setup.first_to


def after_round(setup: Setup, result: RoundResult, repeats: int | None) -> Setup:
    """The table once a round has counted. The next round has all its `repeats` again."""
    standings = tuple(map(add, setup.standings, result.gains))
    # Only a match of so many rounds has to count them. Without that, equal standings are one game.
    played = setup.played + (setup.rounds is not None)
    return setup._replace(standings=standings, played=played, repeats=repeats)


def is_over(setup: Setup, standings: Standings, played: int) -> bool:
    if setup.first_to is not None and max(standings) >= setup.first_to:
        return True
    return setup.rounds is not None and played >= setup.rounds


def leaders(standings: Standings) -> tuple[int, ...]:
    """The seats with the highest standing. At the end of a match they have equal chances."""
    top = max(standings)
    return tuple([seat for seat, points in enumerate(standings) if points == top])
