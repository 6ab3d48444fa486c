from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import solver
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.guide.games import GameAnswers
from solver.guide.sayings import sayings

FOUR, NINE, SHIP, DICE, RISKS, BANK, RIVAL, STRICT = range(8)


@cache
def findings(**rules):
    return sayings(Setup(Rules(**rules)), cache(GameAnswers)).findings


def figures(saying, **rules):
    return [case.figures for case in findings(**rules)[saying].cases]


def test_the_verdicts_of_the_basic_game():
    """Each saying is judged as a player means it, and all that are true have an exception."""
    assert [f.verdict for f in findings()] == [*["true"] * 3, "false", *["true"] * 3, "false"]
    for finding in (finding for finding in findings() if finding.verdict == "true"):
        assert {case.aside for case in finding.cases if not case.holds} == {True}


def test_a_habit_costs_what_the_style_loses():
    alone, duel, _ = figures(STRICT)
    assert alone["costs"] == solver.odds().mean - solver.odds(style="cautious").mean
    assert duel["saying"] == solver.round(players=2, styles="cautious,best").values[0]
    assert figures(BANK)[0]["saying"] == solver.odds(bonus=1, reroll="none").mean
    assert figures(BANK, bonus=Fraction(2))[0]["best"] == solver.odds(bonus=2).mean


@pytest.mark.parametrize(("reroll", "usual"), [("both", "stop-at:7/8"), ("one", "keep:4/5")])
def test_stopping_sooner_for_a_bonus_is_tried_under_any_reroll_rule(reroll, usual):
    assert findings(reroll=reroll)[BANK].verdict == "true"
    unchanged = solver.odds(reroll=reroll, bonus=1, style=usual).mean
    assert figures(BANK, reroll=reroll)[-1]["saying"] == unchanged


def test_four_or_less_is_worth_a_re_roll_unless_it_wins_already():
    assert [case.holds for case in findings()[FOUR].cases] == [True, True, True, False]
    assert (figures(FOUR)[0]["stop"], figures(FOUR)[0]["reroll"]) == (4, 7)
    assert figures(FOUR)[-1]["costs"] == Fraction(1, 36) + Fraction(2, 36) / 2  # a 2, or a tie


def test_nine_against_a_re_roll():
    assert figures(NINE)[0]["reroll"] == Fraction(287, 36)
    behind = solver.advise(cargo="4,5", rolls_left=2, to_beat=10).positions[0].moves[0]
    assert (figures(NINE)[-1]["stop"], figures(NINE)[-1]["reroll"]) == (0, behind.value)


def test_an_early_ship_against_every_first_roll():
    firsts = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=5) if 6 in dice)
    crews = sum(n * solver.odds(dice, rolls_left=2).crew for dice, n in firsts.items())
    assert figures(SHIP)[0]["crew_with"] == crews / firsts.total()
    assert figures(SHIP)[0]["crew_without"] == Fraction(3589927, 10077696)


def test_the_first_cargo_against_every_throw():
    totals = Counter(sum(d) - 15 for d in product(range(1, 7), repeat=5) if {4, 5, 6} <= set(d))
    gaps = (Fraction(totals[t], totals.total()) - Fraction(6 - abs(t - 7), 36) for t in totals)
    assert figures(DICE, rolls=1)[0]["distance"] == sum(map(abs, gaps)) / 2
    assert figures(DICE, bonus=Fraction(1))[0] == figures(DICE)[0]


def test_risk_is_the_share_of_throws_below_the_threshold():
    last_seat = figures(RISKS)[0]
    assert (last_seat["risk_otherwise"], last_seat["risk"]) == (Fraction(10, 36), Fraction(30, 36))
    assert all(case["adapting"] >= 0 for case in figures(RISKS))


def test_the_rival_against_the_admirals_choices():
    costs = []
    for own, next_player, rival in product((1, 2), range(3), range(3)):
        if rival > next_player:
            standings = own, next_player, rival
            choices = solver.match(players=3, first_to=3, standings=standings, admiral=1).choices
            costs.append(max(choice.value for choice in choices) - choices[2].value)
    assert figures(RIVAL)[2]["costs_at_most"] == max(costs)


@pytest.mark.parametrize(
    ("rules", "idle"),
    [
        ({"rolls": 1}, {FOUR, STRICT, NINE, SHIP, RISKS, BANK, RIVAL}),
        ({"reroll": "none"}, {FOUR, STRICT, NINE, RISKS, BANK, RIVAL}),
        ({"low": True}, {FOUR, STRICT, NINE, BANK}),
        ({"dice": 4}, {NINE, DICE}),
    ],
)
def test_a_saying_may_not_apply_to_a_house_game(rules, idle):
    found = findings(**rules)
    assert {n for n, finding in enumerate(found) if finding.verdict == "does not apply"} == idle
    assert all(bool(finding.reason) != bool(finding.cases) for finding in found)


def test_a_house_game_can_make_a_saying_true():
    assert findings(bonus=Fraction(20))[BANK].cases[0].holds
    assert findings(rolls=2, bonus=Fraction(2))[STRICT].cases[0].holds
    assert not findings(rolls=7)[NINE].cases[0].holds
