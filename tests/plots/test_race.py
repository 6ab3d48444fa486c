"""The picture of a race, and summed cargo and lookahead in the state of play."""

import random
from fractions import Fraction

import pytest

import solver
from solver.answers.question import Question
from solver.options.given import read_options
from solver.options.setup import read_setup
from solver.plots.race import race

RACE = {"scoring": "cargo", "players": 2, "first_to": 15}


@pytest.mark.parametrize("rules", [{}, {"starter": "fixed", "bonus": 1}])
def test_a_cell_of_the_race_is_what_table_says(rules):
    cells = race(Question("match", read_setup(read_options(solver.match, RACE | rules)))).seats
    for seat, own, rival, where in [
        (0, 9, 4, {"standings": (9, 4)}),
        (1, 3, 12, {"standings": (5, 3), "scores": [7]}),
        (1, 13, 20, {"standings": (11, 13), "scores": [9]}),
    ]:
        table, cell = solver.table(**RACE, **rules, **where), cells[seat][own, rival]
        assert cell.chance == float(table.value)
        for left, stops_at in enumerate(cell.stops_at, 1):
            moves = [at for at in table.positions if at.rolls_left == left]
            stops = {sum(at.cargo) for at in moves if at.moves[0].action == "stop"}
            assert stops == set(range(stops_at, 13))


@pytest.mark.slow
@pytest.mark.parametrize("more", ["--first-to 12", "--first-to 1 --no-finish-round --reroll any"])
def test_the_race_is_drawn(scc, tmp_path, more):
    run = scc(f"plot race {more} --output", tmp_path / "race.svg")
    assert run.status == 0 and "Your rival's total" in (tmp_path / "race.svg").read_text()


@pytest.mark.parametrize(
    "options",
    [
        RACE,
        RACE | {"finish_round": False, "players": 3, "first_to": 12},
        RACE | {"lookahead": "turn", "players": 3},
        RACE | {"lookahead": "round", "rounds": 3, "leader_sets_rolls": True},
        {"scoring": "cargo", "rounds": 3, "target": 14},
        {"players": 3, "first_to": 2, "lookahead": "turn"},
        {"players": 3, "rounds": 2, "lookahead": "round", "ties": "first"},
    ],
    ids=str,
)
def test_a_policy_answers_afresh_at_every_turn_of_a_game(options):
    game, dice = solver.Game(**options), random.Random(3)
    policy, state = game.solve(), game.start()
    while not state.over:
        if state.moves:
            advice = policy.advise(state)
            assert advice.positions == solver.advise(**advice.settings).positions
            state = state.play(policy.best(state))
        else:
            chances = state.chances()
            state = state.throw(*dice.choices(list(chances), list(chances.values())))
    assert set(policy.values(state)) <= {0, 1}


@pytest.mark.parametrize("lookahead", ["match", "turn", "round"])
def test_a_policy_takes_any_head_start(lookahead):
    options, where = RACE | {"lookahead": lookahead}, {"standings": (Fraction(10, 3), 1)}
    asked = solver.Game(**options).solve().odds(**where)
    assert asked.value == solver.odds(**options, **where).value
