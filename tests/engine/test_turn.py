from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

import solver
from solver.engine.turn import Turn
from solver.game.rules import Rules
from tests import naive
from tests.games import turn_rules


@pytest.mark.parametrize(
    ("options", "mean"),
    [
        ({}, 160042333703),
        ({"variant": "shifting-cargo"}, 162734128295),
        ({"variant": "dropping-anchor"}, 170341113047),
        ({"reroll": "any"}, 169123624727),
        ({"reroll": "none"}, 136499708327),
    ],
)
def test_reference_means(options, mean):
    assert solver.odds(**options).mean == Fraction(mean, 39182082048)


@pytest.mark.parametrize(
    ("options", "figure", "expected"),
    [
        ({"cargo_score": "1,1=13", "reroll": "any"}, "mean", "29507727577/6530347008"),
        ({"weights": "1,1,1,1,1,2"}, "crew", "2582195017516/4747561509943"),
        ({"style": "keep:4", "reroll": "any"}, "mean", "168770905367/39182082048"),
        ({"payout": "9=1,10=2,11=4,12=8,bust=-1"}, "value", "15083433911/117546246144"),
    ],
)
def test_reference_figures_of_house_rules(options, figure, expected):
    assert getattr(solver.odds(**options), figure) == Fraction(expected)


def test_the_reference_chance_of_a_crew_in_any_order():
    assert round(float(solver.odds(any_order=True).crew), 6) == 0.667253


def test_reference_chances_of_a_crew():
    expected = "205/1296", "3589927/10077696", "42314697971/78364164096"
    assert solver.odds().crew_by_roll == tuple(map(Fraction, expected))
    assert solver.odds(dice=4, rolls=1).crew == Fraction(1, 12)


def test_the_first_cargo_is_not_a_fair_throw():
    assert round(float(solver.odds(reroll="none").mean_given_crew), 2) == 6.45


@given(turn_rules())
def test_every_move_agrees_with_raw_dice(rules):
    game = naive.Game(**rules)
    turn = game.for_score(game.rolls)
    for position in solver.table(**rules).positions:
        cargo, left = position.cargo, position.rolls_left
        worths = {keep: turn.move(cargo, left, keep)[0] for keep in turn.moves(cargo, left)}
        ranked = sorted(worths, key=worths.get, reverse=True)
        assert [(m.keep, m.value, m.best) for m in position.moves] == [
            (cargo if k is None else k, game.sign * worths[k], worths[k] == worths[ranked[0]])
            for k in ranked
        ]


@given(turn_rules(), st.sampled_from(["best", "score", "stop-at:5"]), st.data())
def test_odds_agree_with_raw_dice(rules, style, data):
    game = naive.Game(**rules)
    held = data.draw(st.integers(0, len(game.sequence) - 1))
    left = data.draw(st.integers(0, game.rolls - 1)) if held else game.rolls
    position = {"held": game.sequence[:held], "rolls_left": left} if held else {}
    odds = solver.odds(**rules, **position, style=style)

    def worth(score, used):
        return game.sign * score, score**2, *(int(score == s) for s in odds.distribution)

    mean, square, *chances = naive.Turn(game, game.rolls, worth, 0, style).roll(held, left)
    assert (odds.mean, odds.variance) == (game.sign * mean, square - mean**2)
    assert list(odds.distribution.values()) == chances
    assert sum(chances) == 1 and all(chances)
    for score, chance in odds.at_least.items():
        better = [c for s, c in odds.distribution.items() if game.merit(s) >= game.merit(score)]
        assert chance == sum(better)


@given(turn_rules(), st.data())
def test_any_worth_of_score_and_rolls_is_played_as_by_raw_dice(rules, data):
    """Few distinct worths, in no order: full of exact ties, and with no pruning possible."""
    turn = Turn(Rules(**rules | {"bonus": Fraction(rules["bonus"])}), by_rolls=True)
    worth = [data.draw(st.integers(-1, 2)) for _ in turn.outcomes]
    by_outcome = dict(zip(turn.outcomes, worth))
    slow = naive.Turn(naive.Game(**rules), rules["rolls"], lambda *o: (by_outcome[o],))
    plan = turn.best(worth)
    for left in range(rules["rolls"]):
        for cargo in turn.rules.cargoes():
            assert turn.move(plan.moves, turn.rules.position(cargo, left)) == slow.choice(
                cargo, left
            )
    earned = Fraction(sum(w * x for w, x in zip(plan.ways, worth)), turn.denominator)
    assert (earned,) == slow.roll(0, rules["rolls"])


@given(turn_rules(faces=8, cargo=4, crew=4, rolls=4), st.integers(1, 20))
def test_an_extra_roll_never_lowers_the_chance_of_a_target(rules, target):
    chances = [solver.odds(**rules | {"rolls": n}, target=target).value for n in range(1, 5)]
    assert all(fewer <= more for fewer, more in pairwise(chances))


@given(turn_rules(faces=8, cargo=4, crew=4, rolls=4), st.none() | st.integers(1, 20))
def test_more_freedom_is_never_worse(rules, target):
    sign = -1 if rules["low"] and target is None else 1
    value = {
        reroll: sign * solver.odds(**rules | {"reroll": reroll}, target=target).value
        for reroll in ("any", "one", "both", "none")
    }
    assert value["any"] >= max(value["one"], value["both"])
    assert min(value["one"], value["both"]) >= value["none"]


@given(turn_rules(faces=8, cargo=4, crew=4, rolls=4), st.integers(0, 25))
def test_no_style_beats_best_play(rules, enough):
    best, styled = solver.odds(**rules), solver.odds(**rules, style=f"stop-at:{enough}")
    assert (styled.mean - best.mean) * (-1 if rules["low"] else 1) <= 0
    assert styled.crew == best.crew


def test_ten_dice_and_ten_rolls_match_the_one_die_problem():
    """With `any` and no bonus, each cargo die is a stopping problem of its own."""
    die = Fraction(7, 2)
    for _ in range(8):
        die = sum(max(face, die) for face in range(1, 7)) / Fraction(6)
    advice = solver.advise(dice=10, rolls=10, reroll="any", cargo=[1] * 7, rolls_left=9)
    assert advice.positions[0].moves[0].value == 7 * die
