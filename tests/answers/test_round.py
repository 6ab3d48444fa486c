"""How often a round is played, and what the pot comes to."""

from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import solver
from tests import games
from tests.games import slow
from tests.naive.questions import Question
from tests.naive.round import turned

SMALL = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 2}
MIXED = SMALL | {"players": 3, "styles": ("best", "stop-at:4", "best")}


def naive_rounds(**options):
    """The second solver's count. Each ending gets one more value: the rounds that follow it."""
    asked = Question(**options)
    game, shift = asked.game, asked.game.shift

    def counted(round, styles, standings, repeats, pot):
        ending = round.ending

        def replay():
            seated, table = turned(styles, shift), turned(standings, shift)
            if game.goal == "match":
                seated = game.later(seated)
                again = game.match_round(table, asked.played, seated, repeats - 1)
            else:
                again = game.lone_round(seated, repeats - 1, pot + game.players)
            return 1 + counted(again, seated, table, repeats - 1, pot + game.players).values()[-1]

        later = replay() if repeats and game.ties == "replay" else 0
        round.ending = lambda scores: (*ending(scores), later * game.replays(scores, repeats))
        return round

    pot = options.get("pot") or game.players
    counted(asked.round, game.styles, asked.standings, game.repeats, pot)
    return 1 + asked.values()[-1]


@pytest.mark.slow
@given(games.house_rounds(), st.sampled_from([3, 2, 1, 0]), st.sampled_from([(), (0,)]))
def test_the_rounds_agree_with_the_second_solver(game, repeats, scores):
    game |= {"scores": scores or None}
    if game.get("bust_prize") is None:
        game |= {"ties": "replay", "repeats": repeats}
    assert solver.round(**game).expected_rounds == naive_rounds(**game)


@pytest.mark.parametrize(
    "options",
    [
        {"goal": "pot", "pot": 7},
        {"goal": "pot", "starter": "back"},
        {"goal": "pot", "leader_sets_rolls": True, "scores": (4,), "leader_used": 1},
        {"goal": "avoid-last", "starter": "fixed"},
        slow({"first_to": 2, "standings": (1, 0, 1)}),
        slow({"first_to": 2, "standings": (1, 0, 1), "lookahead": "round"}),
        slow({"first_to": 2, "standings": (1, 0, 1), "lookahead": "turn"}),
    ],
)
def test_chosen_games_agree_with_the_second_solver(options):
    game = MIXED | {"ties": "replay", "repeats": 3} | options
    rounds = solver.round(**game).expected_rounds
    assert rounds > 1 and rounds == games.as_expected(naive_rounds(**game), game)


@pytest.mark.parametrize(
    "game",
    [
        {"players": 2, "goal": "pot", "leader_sets_rolls": True},
        MIXED | {"goal": "pot"},
        slow({"players": 3, "goal": "pot", "leader_sets_rolls": True}),  # play settles late
        slow({"players": 3, "goal": "pot", "styles": ("best", "best", "reckless"), "pot": 1}),
        MIXED | {"ties": "replay", "scores": (4,)},
        MIXED | {"ties": "replay", "goal": "points", "starter": "fixed"},
        slow(MIXED | {"ties": "replay", "first_to": 2, "standings": (1, 0, 1)}),
    ],
)
def test_endless_replays_are_the_limit_of_many(game):
    endless, many = solver.round(**game), solver.round(**game, repeats=60)
    assert 0 < abs(endless.expected_rounds - many.expected_rounds) < Fraction(1, 10**18)


@pytest.mark.parametrize("ties", ["roll", "turn", "split", "first", "last", "all", "lose"])
def test_a_round_that_is_not_replayed_is_played_once(ties):
    result = solver.round(players=2, ties=ties, **SMALL)
    assert (result.expected_rounds, result.expected_pot, result.net) == (1, None, None)
    assert "replays" not in result.render()


def test_the_pot_and_each_seats_net():
    result = solver.round(players=3, goal="pot", pot=6, repeats=1, **SMALL)
    assert result.expected_pot == 6 * (1 - result.tie) + 9 * result.tie
    assert result.net == tuple(value - 2 for value in result.values) and sum(result.net) == 0
    assert "Net" in result.render()
    assert result.render("csv").startswith("seat,value,value_decimal,tie,tie_decimal,expected_r")
