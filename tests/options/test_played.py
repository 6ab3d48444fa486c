"""--played against every way in which the rounds of a short match can go."""

from itertools import product
from operator import add

import pytest

import solver
from tests import naive

ROUNDS = 3


def standings_by_round(options):
    """The standings that each number of rounds can give, by the naive solver's prizes."""
    game, players = naive.Game(rounds=ROUNDS, **options), options["players"]
    gains = {
        prizes
        for scores in product(range(players + 1), repeat=players)
        for _, prizes, _ in game.results(game.styles, scores, 0)
    }
    reached = [{(0,) * players}]
    for _ in range(ROUNDS - 1):
        reached.append({tuple(map(add, before, gain)) for before in reached[-1] for gain in gains})
    return reached


def played(**options):
    try:
        return solver.Game(rounds=ROUNDS, **options).settings["played"]
    except solver.QuestionError as refusal:
        return "needed" if "as in --played" in str(refusal) else "refused"


@pytest.mark.parametrize("rule", [{}, {"ties": "all"}, {"bust_prize": 0}], ids=str)
@pytest.mark.parametrize(("players", "prizes"), [(2, (1,)), (2, (3, 1)), (3, (2, 1))])
def test_the_rounds_played_are_needed_just_where_the_standings_leave_them_open(
    players, prizes, rule
):
    options = {"players": players, "prizes": prizes} | rule
    reached = standings_by_round(options)
    for standings in product(range(2 * prizes[0] + 1), repeat=players):
        fitting = [count for count, each in enumerate(reached) if standings in each]
        for count in range(ROUNDS):
            expected = count if count in fitting else "refused"
            assert played(standings=standings, played=count, **options) == expected
        if any(standings):
            expected = "needed" if fitting[1:] else fitting[0] if fitting else "refused"
            assert played(standings=standings, **options) == expected
