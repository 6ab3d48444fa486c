from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import solver
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.guide import sayings
from solver.guide.games import GameAnswers
from solver.guide.page import Fact
from solver.output.document import Paragraph

FOUR, NINE, SHIP, DICE, RISKS, BANK, RIVAL = SAYINGS = tuple(sayings._TESTS)
answers = cache(GameAnswers)


def finding(saying, **rules):
    return sayings.try_saying(saying, Setup(Rules(**rules)), answers)[0]


def figures(saying, **rules):
    parts = sayings.try_saying(saying, Setup(Rules(**rules)), answers)[1]
    return {part.about: part.value for part in parts if isinstance(part, Fact)}


def text(saying):
    parts = sayings.try_saying(saying, Setup(), answers)[1]
    return " ".join(part.parts[0] for part in parts if isinstance(part, Paragraph))


def test_the_verdicts_of_the_basic_game():
    """Each saying is judged as a player means it, and all that are true have an exception."""
    for saying in SAYINGS:
        found = finding(saying)
        expected = ("false", False) if saying == DICE else ("true", True)
        assert (found.verdict, bool(found.exception)) == expected


@pytest.mark.parametrize(
    ("saying", "rules", "verdict"),
    [
        (NINE, {"rolls": 2}, "true"),
        (NINE, {"rolls": 4}, "partly true"),
        (NINE, {"reroll": "one"}, "false"),  # 3-6 should throw the 3
        (FOUR, {"bonus": Fraction(1)}, "true"),
        (FOUR, {"bonus": Fraction(4)}, "false"),
        (FOUR, {"dice": 4}, "false"),  # a single die is worth keeping at 4
    ],
    ids=str,
)
def test_a_verdict_under_house_rules_is_what_table_says(saying, rules, verdict):
    action, totals = ("reroll", range(5)) if saying == FOUR else ("stop", range(9, 13))
    held = {
        all(
            any(move.best and move.action == action for move in at.moves)
            for at in solver.table(**rules, players=players).positions
            if sum(at.cargo) in totals
        )
        for players in (None, 2, 4)
    }
    assert held == {"true": {True}, "partly true": {True, False}, "false": {False}}[verdict]
    assert finding(saying, **rules).verdict == verdict


def test_an_early_ship_is_no_big_advantage_with_many_rolls():
    late, early = solver.odds(rolls=8, rolls_left=7).crew, solver.odds(rolls=8, given="ship").crew
    assert early < late * Fraction(3, 2)
    assert finding(SHIP, rolls=8).verdict == "partly true"


@pytest.mark.parametrize(("reroll", "usual"), [("both", "stop-at:7/8"), ("one", "keep:4/5")])
def test_a_bonus_is_worth_banking_only_if_it_changes_best_play(reroll, usual):
    for bonus in Fraction(1, 100), Fraction(1):
        game = {"reroll": reroll, "bonus": bonus}
        gains = solver.odds(**game).mean > solver.odds(**game, style=usual).mean
        assert gains == (bonus == 1)
        assert finding(BANK, **game).verdict == ("true" if gains else "false")
    assert finding(BANK, reroll=reroll, bonus=Fraction(20)).exception == ""


def test_an_early_ship_against_every_first_roll():
    firsts = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=5) if 6 in dice)
    crews = sum(n * solver.odds(dice, rolls_left=2).crew for dice, n in firsts.items())
    assert figures(SHIP)["crew after a ship"] == crews / firsts.total()
    assert figures(SHIP)["crew after no ship"] == Fraction(3589927, 10077696)


def test_the_first_cargo_against_every_throw():
    totals = [sum(d) - 15 for d in product(range(1, 7), repeat=5) if {4, 5, 6} <= set(d)]
    mean = figures(DICE, rolls=1, bonus=Fraction(1))["mean of the first cargo"]
    assert mean == Fraction(sum(totals), len(totals))


def test_risk_is_the_share_of_throws_below_the_threshold():
    """Going last, 10 throws of 36 do not beat a 5, and 30 do not match a 10."""
    assert "27.8% of cargoes against a score of 5, and 83.3% against a score of 10" in text(RISKS)


def test_the_rival_against_the_admirals_choices():
    costs = []
    for own, next_player, rival in product((1, 2), range(3), range(3)):
        if rival > next_player:
            standings = own, next_player, rival
            choices = solver.match(players=3, first_to=3, standings=standings, admiral=1).choices
            costs.append(max(choice.value for choice in choices) - choices[2].value)
    assert f"cost you about {round(1000 * max(costs))} wins in 1,000 matches" in text(RIVAL)


@pytest.mark.parametrize(
    ("rules", "idle"),
    [
        ({"rolls": 1}, {FOUR, NINE, SHIP, RISKS, BANK, RIVAL}),
        ({"reroll": "none"}, {FOUR, NINE, RISKS, BANK, RIVAL}),
        ({"low": True}, {FOUR, NINE, BANK}),
        ({"dice": 4}, {NINE, DICE}),
        ({"any_order": True}, {SHIP}),
    ],
)
def test_a_saying_may_not_apply_to_a_house_game(rules, idle):
    assert {each for each in SAYINGS if finding(each, **rules).verdict == "does not apply"} == idle
