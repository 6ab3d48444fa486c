"""The second solver is itself checked: against reference figures, and on cases short enough to
work out in a line."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from tests import naive

CARGO_DUEL = {"players": 2, "scoring": "cargo"}
SMALL = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 2}
COIN = {"dice": 2, "faces": 2, "sequence": (2,), "rolls": 1}  # busts 1/4, scores 1 1/2, 2 1/4


def decimals(values):
    return ", ".join(f"{float(value):.6f}" for value in values)


def crew(**options):
    return 1 - naive.distribution(**options)[0]


def test_nothing_is_imported_from_the_solver():
    """In a new process, where importing `solver` or `cli` is an error."""
    code = (
        "import sys; sys.modules.update(solver=None, cli=None); from tests import naive;"
        "print(sum(naive.values(players=2, first_to=2)))"
    )
    root = Path(__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "1\n"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"rolls": 1}, "205/1296"),
        ({"rolls": 2}, "3589927/10077696"),
        ({}, "42314697971/78364164096"),
        ({"dice": 4, "rolls": 1}, "1/12"),
        ({"weights": (1, 1, 1, 1, 1, 2)}, "2582195017516/4747561509943"),
    ],
)
def test_reference_chances_of_a_crew(options, expected):
    assert crew(**options) == Fraction(expected)


def test_the_reference_chance_of_a_crew_in_any_order():
    assert decimals([crew(any_order=True)]) == "0.667253"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"variant": "basic"}, "160042333703/39182082048"),
        ({"variant": "shifting-cargo"}, "162734128295/39182082048"),
        ({"variant": "dropping-anchor"}, "170341113047/39182082048"),
        ({"reroll": "any"}, "169123624727/39182082048"),
        ({"reroll": "none"}, "136499708327/39182082048"),
        ({"reroll": "any", "cargo_score": {(1, 1): 13}}, "29507727577/6530347008"),
        ({"reroll": "any", "style": "keep:4"}, "168770905367/39182082048"),
        ({"payout": {9: 1, 10: 2, 11: 4, 12: 8, 0: -1}}, "15083433911/117546246144"),
        ({"players": 2}, "252987300991876730165/511745184538734624768"),
    ],
)
def test_reference_fractions(options, expected):
    assert naive.values(**options)[0] == Fraction(expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"players": 3}, "0.326292, 0.332351, 0.341358"),
        ({"players": 3, "ties": "turn", "repeats": 1}, "0.325314, 0.332241, 0.342446"),
        ({"players": 2, "styles": ("best", "score")}, "0.501663, 0.498337"),
        ({"players": 3, "ties": "first"}, "0.412660, 0.299719, 0.287621"),
        ({"players": 3, "ties": "all"}, "0.425521, 0.430238, 0.436723"),
        ({"players": 2, "styles": ("best", "ahead")}, "0.497065, 0.502935"),
        (
            {"players": 3, "goal": "points", "prizes": (2, 1), "bust_prize": -1},
            "0.319803, 0.327600, 0.337654",
        ),
        ({"players": 2, "first_to": 3}, "0.497886, 0.502114"),
        ({"players": 2, "first_to": 3, "bust_prize": 0}, "0.498819, 0.501181"),
        ({"players": 3, "first_to": 3, "starter": "admiral"}, "0.331069, 0.333027, 0.335904"),
        (CARGO_DUEL | {"first_to": 21}, "0.499922, 0.500078"),
        (CARGO_DUEL | {"first_to": 21, "lookahead": "turn"}, "0.500012, 0.499988"),
        (CARGO_DUEL | {"rounds": 3}, "0.497552, 0.502448"),
        (CARGO_DUEL | {"first_to": 22, "finish_round": False}, "0.563214, 0.436786"),
        ({"players": 1, "scoring": "cargo", "rounds": 5, "target": 30}, "0.177860"),
    ],
)
def test_reference_decimals(options, expected):
    assert decimals(naive.values(**options)) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"players": 3, "ties": "turn", "repeats": 8}, "0.325105, 0.332224, 0.342671"),
        ({"players": 2, "goal": "pot", "repeats": 14}, "0.992715, 1.007285"),
        (
            {"players": 2, "goal": "pot", "repeats": 14, "leader_sets_rolls": True},
            "1.041766, 0.958234",
        ),
    ],
)
def test_many_repeats_approach_the_figures_for_endless_ties(options, expected):
    assert decimals(naive.values(**options)) == expected


def test_endless_ties_are_refused():
    with pytest.raises(ValueError, match="repeats"):
        naive.values(players=2, ties="turn")


def test_a_kept_die_is_locked():
    free = naive.moves(reroll="any", cargo=(1, 4), rolls_left=2)
    locking = naive.moves(reroll="locked", cargo=(1, 4), rolls_left=2)
    assert list(locking) == [(1, 4), (4,), (1,), ()]
    assert (free[(1,)], locking[(1,)]) == (Fraction(31, 4), 1 + Fraction(17, 4))
    moves = naive.moves(reroll="locked", cargo=(1, 4), locked=(1,), rolls_left=1)
    assert moves == {(1, 4): 5, (1,): Fraction(9, 2)}


def test_any_dice_of_the_crew_can_be_held_in_any_order():
    assert crew(any_order=True, held=(4, 5), rolls_left=1) == 1 - Fraction(5, 6) ** 3


@pytest.mark.parametrize(
    ("options", "cargo", "left", "mean"),
    [
        ({"style": "stop-at:7/8"}, (3, 4), 1, 7),
        ({"style": "stop-at:7/8"}, (3, 4), 2, Fraction(287, 36)),
        ({"style": "stop-at:7/9", "rolls": 4}, (4, 5), 3, 9),
        ({"style": "stop-at:9/7", "rolls": 4}, (3, 4), 3, 7),
        ({"style": "stop-at:7", "cargo_score": {(1, 1): 13}}, (1, 1), 1, 13),
        ({"style": "cautious"}, (1, 4), 2, 5),
        ({"style": "reckless"}, (4, 5), 1, 7),
        ({"style": "keep:4"}, (3, 6), 1, 7),
        ({"style": "keep:4", "reroll": "one"}, (2, 3), 1, 6.5),
        ({"style": "keep:4/5", "reroll": "any"}, (4, 6), 1, 10),
        ({"style": "keep:4/5", "reroll": "any"}, (4, 6), 2, 10.25),
        ({"style": "keep:2", "reroll": "any", "low": True}, (2, 3), 1, 5.5),
        ({"style": "keep:4", "reroll": "locked", "locked": (1,)}, (1, 4), 1, 5),
        ({"style": "stop-at:7", "reroll": "locked", "locked": (1,)}, (1, 4), 1, 4.5),
        ({"style": "ahead"}, (1, 1), 2, 2),
    ],
)
def test_styles(options, cargo, left, mean):
    assert naive.values(**options, cargo=cargo, rolls_left=left) == (mean,)


@pytest.mark.parametrize(
    ("options", "to_beat"),
    [
        ({"scores": (5, 8)}, 8),
        ({"scores": (5, 8), "goal": "avoid-last"}, 5),
        ({"scores": (5, 8), "scoring": "cargo", "first_to": 7, "standings": (6, 0, 4)}, 7),
    ],
)
def test_ahead_stops_just_above_the_score_to_beat(options, to_beat):
    def stops(total):
        position = {"cargo": (total // 2, total - total // 2), "rolls_left": 1}
        return naive.distribution(players=3, style="ahead", **options, **position) == {total: 1}

    assert (stops(to_beat), stops(to_beat + 1)) == (False, True)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"ties": "split"}, (0.5, 0, 0.5, 0)),
        ({"ties": "last"}, (0, 0, 1, 0)),
        ({"ties": "lose"}, (0, 0, 0, 0)),
        ({"ties": "first", "goal": "avoid-last"}, (1, 1, 1, 0)),
        ({"ties": "last", "goal": "avoid-last"}, (1, 0, 1, 1)),
        ({"ties": "all", "goal": "avoid-last"}, (1, 1, 1, 1)),
        ({"ties": "lose", "goal": "avoid-last"}, (1, 0, 1, 0)),
        ({"ties": "split", "goal": "points"}, (3, -0.5, 3, -0.5)),
        ({"ties": "first", "goal": "points"}, (4, 1, 2, -2)),
        ({"ties": "last", "goal": "points"}, (2, -2, 4, 1)),
        ({"ties": "all", "goal": "points"}, (4, 1, 4, 1)),
        ({"ties": "all", "goal": "points", "bust_prize": -5}, (4, -5, 4, -5)),
    ],
)
def test_tie_rules(options, expected):
    table = {"players": 4, "scores": (9, 0, 9, 0), "prizes": (4, 2, 1, -2), "goal": "win"}
    assert naive.values(**table | options) == expected


def test_busts_are_no_tie_under_a_bust_prize():
    assert naive.tie(**COIN, players=2, goal="points") == Fraction(1 + 4 + 1, 16)
    assert naive.tie(**COIN, players=2, goal="points", bust_prize=0) == Fraction(4 + 1, 16)


@pytest.mark.parametrize(("starter", "first"), [("fixed", "4/5"), ("rotate", "13/17")])
def test_a_race_to_the_first_crew(starter, first):
    """v = 3/4 + v/16 with a fixed starter, and v = 3/4 + (1 - v)/16 if the start moves on."""
    race = CARGO_DUEL | {"first_to": 1, "finish_round": False, "starter": starter}
    assert naive.values(**COIN, **race)[0] == Fraction(first)


def test_a_round_with_no_winner_is_played_and_moves_the_start_on():
    match = SMALL | {"players": 2, "rounds": 2, "bust_prize": 0, "starter": "winner"}
    assert naive.values(**match, scores=(0, 0)) == naive.values(**match, played=1)[::-1]


def test_final_standings_have_the_value_as_their_mean_or_their_tail():
    alone = SMALL | {"players": 1, "scoring": "cargo", "rounds": 3, "standings": (2,), "played": 0}
    chances = naive.final_standings(**alone)
    assert (sum(total * chance for total, chance in chances.items()),) == naive.values(**alone)
    chances = naive.final_standings(**alone, target=15)
    reached = sum(chance for total, chance in chances.items() if total >= 15)
    assert (reached,) == naive.values(**alone, target=15)


@pytest.mark.parametrize("scoring", ["places", "cargo"])
def test_lookahead_in_a_match_of_one_round(scoring):
    match = SMALL | {"players": 3, "rounds": 1, "scoring": scoring, "scores": (4,)}
    assert naive.values(**match, lookahead="round") == naive.values(**match)
    styles = "score", "best", "score"
    assert naive.values(**match, lookahead="turn") == naive.values(**match, styles=styles)


@pytest.mark.slow
@pytest.mark.parametrize("lookahead", ["turn", "round"])
def test_the_admiral_sees_the_coming_round_as_a_later_one(lookahead):
    match = SMALL | {"players": 3, "first_to": 2, "starter": "admiral"}
    choices = naive.admiral_choices(2, **match, standings=(0, 1, 0), lookahead=lookahead)
    assert choices == naive.admiral_choices(2, **match, standings=(0, 1, 0), style="score")
    assert naive.values(**match, scores=(0, 4, 0), lookahead=lookahead)[1] == max(choices)
