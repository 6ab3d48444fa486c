"""Doing what a refusal says gets past it. tests/limits has the refusals of large games."""

import re

import pytest
from hypothesis import example, given, settings, strategies as st

import solver

GAMES = [
    {},
    {"players": 3},
    {"players": 2, "first_to": 2},
    {"players": 2, "rounds": 2, "scoring": "cargo"},
    {"players": 2, "scores": 9, "leader_sets_rolls": True},
    {"to_beat": 9, "goal": "pot"},
    {"to_beat": 9, "goal": "avoid-last"},
]
SLIPS = {
    "cargo": [66, "2,5"],
    "held": ["5", "6,4"],
    "locked": [5],
    "goal": ["target", "payout", "match", "win"],
    "ties": ["turn"],
    "prizes": ["1,2", "2,-1", "3/2,1"],
    "bust_prize": [1],
    "standings": ["5,3", "1/2,0"],
    "faces": [2],
    "dice": [3],
    "cargo_score": ["1=13"],
    "starter": ["winner"],
    "first_to": [9],
    "bonus": ["x"],
}
slips = st.lists(
    st.sampled_from([(k, v) for k, values in SLIPS.items() for v in values]), min_size=1, max_size=2
)
OPTION = r"--([a-z-]+) (N\b|[0-9][0-9a-z,=/-]*|cargo|rotate)"
CURE = re.compile(rf"(?:[Aa]dd|Use|Give|write|as in|such as) ({OPTION}(?: {OPTION})*)")


def refusal(options):
    try:
        solver.odds(**{"rolls_left": 1} | options)
    except solver.QuestionError as error:
        return str(error)
    return ""


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(GAMES), slips)
@example({}, [("cargo", 66)])
def test_the_option_that_a_refusal_asks_for_ends_it(game, wrong):
    options = game | dict(wrong)
    message = refusal(options)
    for cure in CURE.finditer(message):
        named = re.findall(OPTION, cure[1])
        changes = {
            flag.replace("-", "_"): "2" if value == "N" else value.rstrip(",")
            for flag, value in named
        }
        if "whole table" in message:  # which takes the place of the short way
            changes["to_beat"] = None
        assert refusal(options | changes) != message


def test_the_cures_are_recognised():
    assert CURE.search(refusal({"cargo": 66}))[1] == "--cargo 6,6"
    assert CURE.search(refusal({"goal": "win"}))[1] == "--players N"
