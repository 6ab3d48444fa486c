"""`Policy.best` looks its move up, and has to give just what `advise` does."""

import copy
import dataclasses
import pickle
from random import Random

import pytest

import solver
from solver.engine.summed import cargo_match

SMALL = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 2, "reroll": "any"}
RACE = SMALL | {"players": 2, "scoring": "cargo", "first_to": 9}


def outcome(ask, **options):
    try:
        return ask(**options)
    except solver.QuestionError as error:
        return str(error)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        RACE,
        RACE | {"finish_round": False, "styles": ("best", "best")},
        RACE | {"lookahead": "turn"},
        SMALL | {"players": 3},
        SMALL | {"players": 3, "ties": "replay"},
        SMALL | {"players": 2, "first_to": 3},
    ],
)
def test_it_gives_the_first_move_of_advise_or_the_same_refusal(game):
    random, policy = Random(5), solver.Game(**game).solve()
    answered = 0
    for _ in range(60):
        where = {"cargo": tuple(random.choices((1, 2, 3), k=2)), "rolls_left": random.randrange(2)}
        where["scores"] = tuple(random.choices(range(7), k=random.choice([0, 1, 1, 2]))) or None
        if "first_to" in game:
            points = range(-1, game["first_to"] + 1)
            where["standings"] = tuple(random.choices(points, k=random.choice([2, 2, 2, 2, 3])))
        where = {name: value for name, value in where.items() if value is not None}
        advice = outcome(solver.advise, **game, **where)
        is_refused = isinstance(advice, str)
        assert outcome(policy.best, **where) == (
            advice if is_refused else advice.positions[0].moves[0]
        )
        answered += not is_refused
    assert answered >= 5


def test_its_move_is_like_any_other():
    policy, where = solver.Game(**RACE).solve(), {"cargo": (1, 3), "rolls_left": 1}
    usual = solver.advise(**RACE, **where).positions[0].moves[0]
    copies = copy.copy, copy.deepcopy, dataclasses.replace, lambda m: pickle.loads(pickle.dumps(m))
    for use in (*copies, repr, hash, type, dataclasses.asdict):
        assert use(policy.best(**where)) == use(usual)


def test_a_race_is_solved_once_for_all_whole_standings(monkeypatch):
    policy = solver.Game(**RACE).solve()
    monkeypatch.setattr(cargo_match, "ExactStates", None)
    for standings in (1, 0), (0, 1), (1, 1), (8, 1):
        assert policy.best(cargo=(1, 3), rolls_left=1, standings=standings, scores=(0,)).value > 0
