"""Seeded random questions, to set the estimates behind the size limits beside real times."""

from random import Random

import solver
from solver.check.limits import verify_size
from solver.engine.size import game_size
from solver.options.given import read_options
from solver.options.setup import read_setup

QUICKEST, SLOWEST = 0.4, 12  # estimated seconds; the others would tell little or take long


def turn(pick):
    return pick(
        {"dice": pick(12, 16, 20, 24), "rolls": pick(3, 10, 30), "reroll": pick("any", "one")},
        {"faces": pick(20, 40, 200), "dice": pick(5, 6, 7), "rolls": pick(3, 20), "reroll": "any"},
        {"dice": pick(30, 60, 150), "faces": pick(6, 30, 100), "rolls": pick(3, 30, 300)},
        {"dice": pick(8, 9, 10, 11), "rolls": pick(3, 10, 40), "reroll": "locked"},
    ) | pick({}, {}, {"bonus": 1}, {"any_order": True})


def house(pick):
    rules = {"reroll": pick("one", "any", "none", "locked")}, {"bonus": pick(1, "1/2")}
    sizes = {"rolls": pick(2, 5, 12)}, {"faces": pick(4, 8, 12)}, {"dice": pick(4, 6)}
    return pick({}, {}, *rules) | pick({}, {}, *sizes) | pick({}, {}, {"leader_sets_rolls": True})


def table(pick, *counts):
    players = pick(*counts)
    mixed = {"styles": ",".join(pick("best", "best", "score", "stop-at:8") for _ in range(players))}
    return house(pick) | {"players": players} | pick({}, {}, {}, mixed)


def ties(pick):
    repeated = {"ties": pick("turn", "replay")} | pick({}, {}, {"repeats": pick(2, 10)})
    return pick({}, {"ties": pick("first", "all")}, repeated)


def lone_round(pick):
    goal = pick("win", "avoid-last", "points", "pot")
    return table(pick, 4, 6, 8, 12, 20, 30) | {"goal": goal} | ({} if goal == "pot" else ties(pick))


def match(pick):
    length = pick({"first_to": pick(2, 3, 5, 10, 30, 100)}, {"rounds": pick(3, 5, 7, 10, 30)})
    prizes = pick({}, {}, {}, {"prizes": pick("2,1", "3,2,1")}, {"bust_prize": 0})
    starter = pick({}, {}, {"starter": pick("winner", "admiral", "fixed")})
    return table(pick, 2, 3, 4, 5, 6, 8) | length | prizes | starter | ties(pick)


def race(pick):
    length = {"scoring": "cargo", "first_to": pick(12, 21, 30, 50, 100, 200)}
    return table(pick, 2, 2, 3, 4, 6, 8) | length | pick({}, {}, {"lookahead": "turn"})


KINDS = [
    ("odds", turn),
    ("round", lone_round),
    ("match", match),
    ("match", race),
    ("verify", lone_round),
    ("verify", match),
]


def questions(count, seed):
    """Command lines, each with its estimated seconds. They take the kinds of question in turn."""
    random = Random(seed)
    for number in range(count):
        command, draw = KINDS[number % len(KINDS)]
        seconds = 0
        while not QUICKEST <= seconds <= SLOWEST:
            options = draw(lambda *choices: random.choice(choices))
            seconds = estimate(command, options)
        flags = (f"--{name.replace('_', '-')} {value}" for name, value in options.items())
        yield " ".join([command, *flags]).replace(" True", ""), seconds


def estimate(command, options):
    try:
        setup = read_setup(read_options(getattr(solver, command), options), needs_mover=False)
    except solver.QuestionError:
        return 0
    return (verify_size if command == "verify" else game_size)(setup).seconds
