"""Pairs of rules that a draw from all games seldom brings together, against the naive solver."""

from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import solver
from tests import naive
from tests.games import as_expected

pytestmark = pytest.mark.slow
SMALL = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 2}
LOOKAHEADS = pytest.mark.parametrize("lookahead", ["turn", "round", "match"])


def check(options):
    """Every seat's value, and the value of the moves of the seat that is to play."""
    assert solver.match(**options).values == as_expected(naive.values(**options), options)
    if options["styles"][len(options["scores"])] == "best":
        position = {"cargo": (1, 3), "rolls_left": 1}
        moves = solver.advise(**options, **position).positions[0].moves
        expected = as_expected(naive.moves(**options, **position), options)
        assert {move.keep: move.value for move in moves} == expected


@LOOKAHEADS
@given(st.sampled_from([(2,), (3,), (3, 1), (2, 2), (4, 2, 2)]), st.integers(2, 3), st.data())
def test_a_winners_prize_that_need_not_divide_the_length(lookahead, prizes, players, data):
    after_one_round = data.draw(st.permutations((*prizes, 0, 0)[:players]))
    first_to = 2 * prizes[0] + data.draw(st.integers(0, 1))
    lengths = [{"first_to": first_to}, {"rounds": 3}, {"first_to": first_to, "rounds": 3}]
    options = SMALL | data.draw(st.sampled_from(lengths)) | {"lookahead": lookahead}
    options |= {"players": players, "prizes": prizes, "styles": ("best",) * players}
    options |= {"standings": tuple(after_one_round), "played": 1}
    options["scores"] = data.draw(st.sampled_from([(), (4,), (0,)]))
    options["bust_prize"] = data.draw(st.sampled_from([None, None, 0]))
    options["starter"] = data.draw(st.sampled_from(["rotate", "back", "winner"]))
    check(options)


@LOOKAHEADS
@given(st.sampled_from(["ahead", "ahead", "stop-at:5", "keep:2"]), st.data())
def test_a_style_in_summed_cargo_where_totals_are_fractions(lookahead, style, data):
    halves = [{"bonus": Fraction(1, 2)}, {"bonus": Fraction(2, 3)}]
    halves.append({"cargo_score": {(1, 2): Fraction(9, 2)}})
    lengths = [{"first_to": 8}, {"first_to": 8, "finish_round": False}, {"rounds": 2, "played": 0}]
    options = SMALL | data.draw(st.sampled_from(halves)) | data.draw(st.sampled_from(lengths))
    options |= {"players": 2, "scoring": "cargo", "lookahead": lookahead}
    options["styles"] = data.draw(st.sampled_from([("best", style), (style, "best")]))
    options["standings"] = data.draw(st.sampled_from([(3, 6), (Fraction(11, 2), 4), (5, 5)]))
    options["scores"] = data.draw(st.sampled_from([(), (2,)]))
    check(options)
