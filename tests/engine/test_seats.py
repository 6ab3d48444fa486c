"""A user's style that goes by its seat and by the players still to come, in every solver."""

import random

import pytest
from hypothesis import given, strategies as st

import solver
from tests import naive
from tests.games import (
    as_expected,
    cargo_matches,
    house_matches,
    house_rounds,
    house_tables,
    solo_goals,
)

TINY = {"faces": 2, "cargo": 2, "crew": 1, "rolls": 2}
SMALL = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 2}


def by_seat(view):
    """Every seat of every size of table has moves of its own."""
    return view.moves[(sum(view.cargo) // view.seat + view.after) % len(view.moves)]


def bolder_early(view):
    return view.cargo if sum(view.cargo) > 3 + view.after else view.moves[-1]


@st.composite
def with_own_styles(draw, games):
    options = draw(games)
    own = st.sampled_from([by_seat, by_seat, bolder_early, "best"])
    styles = draw(st.permutations([by_seat, *[draw(own) for _ in range(options["players"] - 1)]]))
    reroll = "any" if options["reroll"] == "none" else options["reroll"]
    return options | {"styles": tuple(styles), "rolls": 2, "reroll": reroll}


@pytest.mark.slow
@given(with_own_styles(house_rounds(**TINY)))
def test_rounds_with_tie_breaks_and_replays(options):
    assert solver.round(**options).values == naive.values(**options)
    assert solver.verify(**options).ok


@pytest.mark.slow
@given(with_own_styles(house_tables(**TINY)), solo_goals())
def test_goals_that_ignore_the_others(options, goal):
    options |= goal | {"goal": next(iter(goal), "score")}
    values = naive.values(**options)
    assert solver.round(**options).values == values
    assert solver.odds(**options).value == values[0]


@pytest.mark.slow
@given(
    with_own_styles(house_matches(**TINY) | cargo_matches(**TINY)),
    st.sampled_from(["match", "round", "turn"]),
)
def test_matches_under_every_lookahead(options, lookahead):
    options |= {"lookahead": lookahead}
    assert solver.match(**options).values == as_expected(naive.values(**options), options)
    assert solver.verify(**options).ok


def test_a_view_counts_only_the_tied_players_in_a_tie_break():
    seen = set()

    def style(view):
        seen.add((view.seat, view.after))
        return view.cargo

    solver.round(players=3, styles=style, ties="turn", **SMALL)
    assert seen == {(1, 2), (2, 1), (3, 0), (1, 1), (2, 0)}


@pytest.mark.parametrize(
    "table", [{"ties": "turn", "repeats": 1}, {"scoring": "cargo", "rounds": 1}]
)
def test_a_policy_has_the_values_of_the_later_seats(table):
    options = SMALL | table | {"players": 3, "styles": ("best", by_seat, by_seat)}
    game, dice = solver.Game(**options), random.Random(1)
    policy, state = game.solve(), game.start()
    assert policy.values(state) == naive.values(**options)
    while state.seat == 1:
        throws = list(state.chances())
        state = state.play(policy.best(state)) if state.moves else state.throw(dice.choice(throws))
    assert policy.values(state) == naive.values(**options, scores=state.scores)


def test_a_bad_answer_names_the_seat():
    with pytest.raises(solver.QuestionError, match="in seat 2 of 3"):
        solver.round(players=3, styles=lambda view: None if view.seat == 2 else view.cargo)
