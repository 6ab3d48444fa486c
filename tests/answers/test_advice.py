from fractions import Fraction

import pytest
from hypothesis import example, given, strategies as st

import solver
from solver import Threshold
from tests import naive
from tests.games import listed_styles, rounds, turn_rules


def test_a_total_stands_for_each_way_to_make_it():
    positions = solver.advise(cargo=6, rolls_left=1, variant="shifting-cargo").positions
    assert [(p.cargo, p.moves[0].keep, p.moves[0].value) for p in positions] == [
        ((1, 5), (5,), Fraction(17, 2)),
        ((2, 4), (4,), Fraction(15, 2)),
        ((3, 3), (3,), Fraction(13, 2)),
    ]


def test_equal_moves_are_all_best_and_stopping_comes_first():
    moves = solver.advise(cargo="3,4", rolls_left=1).positions[0].moves
    assert [(m.action, m.best) for m in moves] == [("stop", True), ("reroll", True)]


def test_without_rolls_left_every_possible_number_is_answered():
    assert [p.rolls_left for p in solver.advise("65422").positions] == [0, 1, 2]
    assert [p.rolls_left for p in solver.advise(thrown="5322", held=6).positions] == [0, 1]


def test_before_the_crew_there_is_one_move():
    bust, rolling = solver.advise(thrown="5,3,2,2", held=6).positions
    assert (rolling.cargo, rolling.held, rolling.crew) == (None, (6, 5), Fraction(91, 216))
    assert rolling.moves[0].value == solver.odds(held="5,6", rolls_left=1).mean
    assert bust.moves == (solver.Move("stop", (), Fraction(0), True),)


def test_a_fine_cargo_is_thrown_again_against_a_better_one():
    (position,) = solver.advise("65455", rolls_left=2, to_beat=11).positions
    once = Fraction(1, 36) + Fraction(2, 36) / 2
    assert [m.value for m in position.moves] == [once + Fraction(33, 36) * once, 0]
    assert position.for_score.action == "stop"
    assert solver.advise("65411", rolls_left=2, to_beat=11).positions[0].for_score is None


@given(turn_rules(), st.data())
def test_how_a_reroll_ends(rules, data):
    rules |= {"rolls": 3, "reroll": rules["reroll"].replace("none", "both")}
    game, size = naive.Game(**rules), rules["dice"] - len(rules["sequence"])
    cargo = tuple(sorted(data.draw(st.integers(1, game.faces)) for _ in range(size)))
    (position,) = solver.advise(**rules, cargo=cargo, rolls_left=2).positions
    now = game.merit(sum(cargo) + 2 * game.bonus)

    def worth(score, used):
        then = game.merit(score)
        return game.sign * score, int(then > now), int(then == now), int(then < now)

    keep = next(move.keep for move in position.moves if move.action == "reroll")
    ends = position.reroll_ends
    assert (ends.better, ends.same, ends.worse) == naive.Turn(game, 3, worth).move(cargo, 2, keep)[
        1:
    ]


def test_the_same_score_in_more_rolls_is_the_same():
    ends = solver.advise(cargo="2,4", rolls_left=1, players=2, leader_sets_rolls=True)
    assert ends.positions[0].reroll_ends.same == Fraction(5, 36)


@pytest.mark.parametrize(
    ("options", "on", "stop_at"),
    [
        ({}, "total", [7, 8]),
        ({"low": True}, "total", [7, 6]),
        ({"variant": "shifting-cargo"}, "worst-die", [4, 5]),
        ({"reroll": "none"}, "total", [2, 2]),
        ({"to_beat": 11}, "total", [11, 11]),
        ({"target": 13}, "total", [2, 2]),
    ],
)
def test_thresholds(options, on, stop_at):
    expected = {left: Threshold(on, at) for left, at in enumerate(stop_at, 1)}
    assert solver.table(**options).thresholds == expected


@pytest.mark.parametrize("options", [{}, {"reroll": "any"}, {"players": 3}])
def test_with_no_roll_left_every_cargo_stops(options):
    assert solver.table(**options, rolls_left=0).thresholds == {0: Threshold("total", 2)}


@given(rounds(faces=4, cargo=3) | turn_rules())
def test_thresholds_follow_their_definition(options):
    table, sign = solver.table(**options), -1 if options["low"] else 1
    for left, threshold in table.thresholds.items():
        best = {
            p.cargo: {m.action for m in p.moves if m.best}
            for p in table.positions
            if p.rolls_left == left
        }
        fitting = (
            Threshold(on, at)
            for on, measure in [("total", sum), ("worst-die", max if options["low"] else min)]
            for at in [*sorted({measure(cargo) for cargo in best})[::sign], None]
            if all(
                ("stop" if at is not None and sign * (measure(c) - at) >= 0 else "reroll") in moves
                for c, moves in best.items()
            )
        )
        assert threshold == next(fitting, None)


def test_a_good_score_is_worth_what_the_round_says():
    for ending in solver.odds(players=3, ties="replay").endings[::4]:
        assert ending.value == solver.round(players=3, ties="replay", scores=ending.score).values[0]


def test_a_plain_throw():
    throw = solver.odds(throw=2)
    assert throw.mean == 7
    assert throw.distribution == {t: Fraction(6 - abs(t - 7), 36) for t in range(2, 13)}


def test_odds_of_a_total_need_the_dice_only_where_they_matter():
    assert solver.odds(cargo=6, rolls_left=1).mean == 7
    with pytest.raises(solver.QuestionError, match="--cargo 1,5"):
        solver.odds(cargo=6, rolls_left=1, reroll="one")


def test_a_bust_has_no_mean_given_a_crew():
    odds = solver.odds("11111", rolls_left=0)
    assert (odds.crew, odds.mean_given_crew, odds.distribution) == (0, None, {0: 1})


def test_a_reroll_is_judged_in_the_terms_of_the_goal(scc):
    line = "advise --cargo 10 -r 2 --to-beat 11"
    assert "of the time" not in scc(line).out  # a re-roll can only help, as the costs show
    leading = scc("advise --cargo 7 -r 1 --to-beat 6 --after 1").out
    assert "A re-roll helps you 41.7% of the time, and hurts you 41.7%." in leading
    long_shot = scc("advise --cargo 9 -r 1 --payout 9=1,12=50").out
    assert "2.8% of the time, and hurts you 86.1%, but it gains more than it loses." in long_shot
    position = scc(f"{line} --format json").json["positions"][0]
    assert position["reroll_ends_for_goal"] == {"better": "23/144", "same": "121/144", "worse": "0"}
    assert position["reroll_ends"] == {"better": "23/144", "same": "11/144", "worse": "55/72"}


def test_a_bust_has_no_mean_where_low_wins(scc):
    lines = scc("advise --thrown 1,1,1,1,1 --low").out.splitlines()
    assert ["0", "Bust", "0%"] in map(str.split, lines)
    assert "Mean" not in scc("advise --thrown 1,1,1,1,1 --low -r 0").out


def test_advice_says_which_dice_it_takes_to_be_locked(scc):
    line = "advise --cargo 1,5 --reroll locked"
    assert "This is with no die locked" in scc(f"{line} -r 1").out
    assert "no die locked" not in scc(f"{line} -r 2").out
    text = scc(f"{line} -r 1 --locked 1").out
    assert "not to be thrown: 1" in text and "the 1" not in text and "both" not in text


@given(listed_styles())
@example({"style": "stop-at:7/9", "rolls": 4})
@example({"style": "keep:6/2/4", "rolls": 6, "reroll": "any"})
def test_the_last_number_of_a_style_holds_for_all_further_rolls(options):
    chances = solver.odds(**options).distribution
    assert {score: c for score, c in chances.items() if c} == naive.distribution(**options)
