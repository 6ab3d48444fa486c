"""Each shortcut gives what the plain reading gives, and the plain reading follows the rules."""

from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import solver
from solver.engine.cargo_table import PlainTable
from solver.engine.shortcuts import DieByDieTable, TotalsTable, cargo_table
from solver.engine.turn import Turn
from solver.game import rules as rules_module
from solver.game.rules import STOP, Rules
from solver.options.given import read_options
from solver.options.turn_rules import read_rules
from tests.games import house_rules

games = house_rules(faces=5, crew=3, rolls=4).map(
    lambda o: read_rules(read_options(solver.odds, o))
)


def everything(rules, by_rolls, draw_payoffs):
    """The scores, and every move, move's value and outcome's ways under best play."""
    turn = Turn(rules, by_rolls)
    best = turn.solve(draw_payoffs(len(turn.outcomes)))
    positions = [at for left in range(rules.rolls) for at in rules.positions(left)]
    values = [
        best.reroll_values[at.rolls_left][turn.move_number(at, keep)]
        for at in positions
        for keep in rules.moves(at)[1:]
    ]
    starts = [rules.start._replace(held=held) for held in rules.stages()]
    ways = [turn.ways(best.moves, at) for at in starts + positions[::7]]
    moves = [turn.move(best.moves, at) for at in positions]
    return rules.scores(), turn.outcomes, moves, values, ways


@given(games, st.booleans(), st.booleans(), st.randoms())
def test_shortcuts_equal_the_plain_reading(rules, by_rolls, rising, random):
    few_values = [random.randint(-1, 3) for _ in range(500)]  # so that equal moves are common

    def payoffs(count):
        return sorted(few_values[:count]) if rising else few_values[:count]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules_module, "_FEW_POSITIONS", 0)
        fast = everything(rules, by_rolls, payoffs)
        patch.setattr(Rules, "has_shortcuts", False)
        patch.setattr(Rules, "scores_by_total", False)
        assert isinstance(cargo_table(rules), PlainTable)
        assert everything(rules, by_rolls, payoffs) == fast


@pytest.mark.parametrize(
    ("changes", "builder"),
    [
        ({"dice": 5}, PlainTable),
        ({}, TotalsTable),
        ({"weights": (1, 1, 1, 1, 1, 2), "any_order": True, "reroll": "none"}, TotalsTable),
        ({"cargo_score": {(1,) * 5: 40}}, PlainTable),
        ({"cargo_score": {(1,) * 5: 40}, "reroll": "any"}, DieByDieTable),
        ({"reroll": "one"}, DieByDieTable),
        ({"reroll": "locked"}, PlainTable),
    ],
)
def test_which_builder_a_game_gets(changes, builder):
    assert type(cargo_table(Rules(**{"dice": 8} | changes))) is builder


def test_a_style_that_looks_at_the_dice_is_not_given_totals():
    options = {"dice": 7, "rolls": 2, "style": "keep:4"}
    assert solver.verify(**options).ok
    assert solver.verify(**options, players=2).ok


def test_the_answer_follows_a_change_to_the_score(monkeypatch):
    doubles = solver.odds(cargo_score={(face, face): 4 * face for face in range(1, 7)})
    score = Rules.score

    def doubled(rules, position):
        return score(rules, position) * (2 if len(set(position.cargo or ())) == 1 else 1)

    monkeypatch.setattr(Rules, "score", doubled)
    assert solver.odds() == doubles
    assert solver.verify(players=2).ok


def test_the_answer_follows_a_change_to_what_is_set_aside(monkeypatch):
    any_order, set_aside = solver.odds(any_order=True), Rules.set_aside
    monkeypatch.setattr(
        Rules, "set_aside", lambda _, *dice: set_aside(Rules(any_order=True), *dice)
    )
    assert solver.odds() == any_order


def test_the_answer_follows_a_change_to_the_moves(monkeypatch):
    """Here a six may not be thrown again, and the last roll is for the crew alone."""
    moves = Rules.moves

    def fewer(rules, at):
        return [STOP] if 6 in at.cargo or at.rolls_left == 1 else moves(rules, at)

    monkeypatch.setattr(Rules, "moves", fewer)
    stuck, free = (solver.advise(cargo=c, rolls_left=2).positions[0] for c in ("1,6", "1,5"))
    assert [move.value for move in stuck.moves + free.moves] == [7, Fraction(7), 6]
    assert solver.verify(players=4, first_to=2).ok
