"""What the benchmark times, and the targets. A row marked SHOWN goes on the manual's page."""

from random import Random

SHOWN, CHECKED = True, False
YARDSTICK = "--dice 10 --rolls 10 --reroll any"
ADVICE = "advise --cargo 6 --rolls-left 1"
ON_SEVEN = "advise --cargo 7 -r 1"

TURNS = [  # the options, how many times faster than icepool we have to be, and where it goes
    ("", 3, SHOWN),
    (YARDSTICK, 25, SHOWN),
    ("--dice 7 --faces 12 --rolls 6 --reroll any", 25, CHECKED),
]
LARGE_TURN = "--dice 13 --rolls 12 --reroll any --bonus 1"

_CARGO, _PRIZES = "--scoring cargo", "--variant points-make-prizes"
_STYLES = ["best", "cautious", "best", "score", "best", "reckless"]
_MATCHES = [  # the players, the other options, and the target
    (2, "--first-to 50 --scoring places", 1),
    (4, "--first-to 5", 2),
    (4, "--first-to 10", 2),
    (6, "--first-to 3", 2),
    (4, f"--rounds 5 {_PRIZES}", 10),
]
QUESTIONS = [  # the command, its target in yardsticks, and where it goes
    (f"odds {YARDSTICK}", 0.5, CHECKED),
    *(
        (f"round --players 8 --goal {goal} --ties {ties}", 1, (goal, ties) == ("win", "turn"))
        for goal in ("win", "avoid-last", "points")
        for ties in ("roll", "turn", "replay", "lose")
        if (goal, ties) != ("points", "lose")
    ),
    ("round --players 8 --goal pot", 1, CHECKED),
    ("round --players 20", 1, CHECKED),
    *(
        (f"match --players {players} {options}{more}", target, CHECKED)
        for players, options, target in _MATCHES
        for more in ("", " --variant shifting-cargo", f" --styles {','.join(_STYLES[:players])}")
    ),
    (f"match {_CARGO} --players 2 --first-to 100", 2, CHECKED),
    (f"match {_CARGO} --players 3 --first-to 21", 3, CHECKED),
    (f"match {_CARGO} --players 4 --rounds 3", 2, CHECKED),
    (f"{ADVICE} {_CARGO} --players 10 --rounds 10 --lookahead turn", 1, CHECKED),
    (f"{ADVICE} {_CARGO} --players 6 --first-to 100 --lookahead turn", 6, CHECKED),
    (f"{ADVICE} --players 10 --first-to 10 --lookahead round", 2, CHECKED),
    (f"{ADVICE} {_PRIZES} --players 6 --rounds 10 --lookahead turn", 12, CHECKED),
    (f"{ON_SEVEN} {_CARGO} -p 3 --first-to 50", 1.5, SHOWN),
    (f"{ON_SEVEN} {_CARGO} -p 4 --rounds 5", 1.5, SHOWN),
    (f"{ON_SEVEN} {_CARGO} -p 4 --first-to 21", 5, SHOWN),
    (f"{ON_SEVEN} {_CARGO} -p 3 --first-to 100", 5, SHOWN),
]
_LENGTHS = [
    *(f"{_CARGO} --first-to {points}" for points in (21, 50, 100)),
    *(f"{_CARGO} --rounds {rounds}" for rounds in (3, 10)),
    *(f"--rounds {rounds} {_PRIZES}" for rounds in (5, 10)),
    "--first-to 3 --variant long-voyage",
    "--first-to 5 --variant admirals-choice",
]
_FOR_WINS = ["--first-to 3", "--first-to 10", "--best-of 7"]
USUAL_TABLES = [
    *(f"-p {n} {length}" for n in (2, 4, 5, 6, 8) for length in _LENGTHS + _FOR_WINS),
    *(f"-p 10 {length}" for length in _FOR_WINS),
]
USUAL_TABLES.remove(f"-p 4 {_CARGO} --first-to 21")  # it has a row and a target of its own
LARGE_MATCHES = [  # each runs once
    (f"match {_CARGO} -p 4 --first-to 50", 100, SHOWN),
    (f"match {_CARGO} -p 4 --rounds 5 --format json", 12, SHOWN),
    ("match --players 5 --first-to 10", None, CHECKED),
    ("match --players 8 --first-to 3", None, CHECKED),
    ("match --players 10 --best-of 5", None, CHECKED),
    (f"match --players 4 --rounds 10 {_PRIZES}", None, CHECKED),
]

# Like the rival, this times the solve alone: after the imports, and before any printing.
FIRST_SOLVE = """
import json, sys, time
from solver import odds as solve
words = sys.argv[1:]
options = {name[2:]: value for name, value in zip(words[::2], words[1::2])}
start = time.process_time()
odds = solve(**options)
solve_s = time.process_time() - start
distribution = {str(score): str(chance) for score, chance in odds.distribution.items()}
print(json.dumps({"mean": str(odds.mean), "distribution": distribution, "solve_s": solve_s}))
"""

# The options of a game, its calls, how many a second there have to be, and if any may come twice.
POLICIES = [
    ({"variant": "shifting-cargo", "players": 4}, 100_000, 50_000, True),
    ({"players": 2, "scoring": "cargo", "first_to": 100}, 30_000, 10_000, False),
    ({"players": 6, "reroll": "any"}, 30_000, 10_000, False),
]

# Calls a second, over random hands, scores and standings. Without repeats, no two calls have the
# same scores and standings. The game is solved beforehand, and no move's value is read.
BEST_CALLS = """
import json, random, sys, time, solver
options, count, repeats = json.loads(sys.argv[1])
pick, policy, players = random.Random(1), solver.Game(**options).solve(), options["players"]
hands, tables = [f"654{a}{b}" for a in range(1, 7) for b in range(1, 7)], {}
while len(tables) < count:
    table = {"scores": tuple(pick.choices([0, *range(2, 13)], k=pick.randrange(players)))}
    if "first_to" in options:
        table["standings"] = tuple(pick.choices(range(options["first_to"]), k=players))
    tables[len(tables) if repeats else str(table)] = table
calls = [(pick.choice(hands), pick.randint(1, 2), table) for table in tables.values()]
start = time.process_time()
for hand, left, table in calls:
    policy.best(hand, rolls_left=left, **table)
print(len(calls) / (time.process_time() - start))
"""


def random_record(turns):
    """Rounds of four players who move at random."""
    from solver import Game

    pick, lines = Random(1), []
    for turn in range(turns):
        state, throws = Game(reroll="any").start(), []
        while not state.over:
            if state.moves:
                state = state.play(pick.choice(state.moves))
                continue
            (dice,) = pick.choices(list(state.chances()), list(state.chances().values()))
            throws.append(f"[{''.join(map(str, state.cargo or ()))}]{''.join(map(str, dice))}")
            state = state.throw(dice)
        lines.append(f"{'ABCD'[turn % 4]}: {' '.join(throws).replace('[]', '')}\n")
    return "".join(lines)
