import re
from collections import Counter
from itertools import permutations
from operator import add
from random import Random

import pytest

import solver
from solver.engine.match_size import seating_count
from solver.game.standings import possible_gains
from solver.limits.progress import METER, Meter
from solver.options.given import read_options
from solver.options.positions import read_positions
from solver.options.setup import read_setup
from tests.games import slow


@pytest.mark.parametrize(
    "line",
    [
        "odds --bonus 1e999999999",
        "odds --target 1e-999999999",
        "odds --dice 1000000000",
        "odds --faces 99999999999999999999",
        "odds --rolls 100000",
        "odds --dice 60 --reroll any",
        "odds --dice 200 --faces 1000 --rolls 1000 --bonus 1/7",
        "odds --throw 100000",
        "odds --throw 200 --faces 1000",
        "odds --digits 99999999",
        "table --dice 16 --rolls 10 --reroll any",
        "advise --dice 80 --cargo 270",
        "round --players 1000000000",
        slow("round --players 200 --goal points --ties turn"),
        "round --players 3 --ties replay --repeats 1000000000",
        "advise --cargo 6 --to-beat 9 --after 99999999999",
        slow("match --players 2 --first-to 1000000000"),
        slow("match --players 2 --rounds 99999999999999999999999999"),
        "match --players 200 --first-to 2 --variant points-make-prizes",
        "match --players 8 --first-to 10",
    ],
)
def test_too_large_a_question_names_the_limit_and_the_way_past_it(scc, line):
    status, out, err = scc(line)
    assert (status, out) == (2, "")
    assert "limit" in err and "--unlimited" in err


@pytest.mark.parametrize(
    "options",
    [
        {"dice": 13, "rolls": 12, "reroll": "any", "bonus": 1},
        {"players": 20, "ties": "turn"},
        {"players": 8, "goal": "points", "ties": "replay", "reroll": "one", "bonus": 1},
        {"players": 4, "first_to": 10, "reroll": "one", "starter": "admiral", "ties": "turn"},
        {"players": 4, "first_to": 5, "ties": "replay"},
        {"players": 4, "rounds": 5, "prizes": "3,2,1", "reroll": "one"},
        {"players": 6, "best_of": 5},
        {"players": 6, "first_to": 10, "standings": "8,8,7,9,8,7"},
        {"players": 2, "first_to": 200},
    ],
)
def test_real_games_are_admitted(options):
    assert read_setup(read_options(solver.odds, options)).players == options.get("players", 1)


def test_the_refusal_says_what_would_fit():
    with pytest.raises(solver.QuestionError) as refusal:
        solver.match(players=6, first_to=10)
    most = int(re.search(r"--first-to (\d+) or --players \d would fit", str(refusal.value))[1])
    assert read_setup(read_options(solver.match, {"players": 6, "first_to": most})).first_to == most
    with pytest.raises(solver.QuestionError):
        solver.match(players=6, first_to=most + 1)


def test_one_option_lifts_the_limits(scc):
    assert (
        scc("odds --faces 1001 --dice 4 --unlimited --format json").json["settings"]["faces"]
        == 1001
    )
    assert solver.odds(bonus="1e50", unlimited=True).mean > 10**48


@pytest.mark.parametrize("more", [{}, {"ties": "all"}, {"bust_prize": 0}])
def test_a_race_is_counted_within_a_factor_of_two_whatever_its_rounds_pay(more):
    options = {"players": 4, "first_to": 10, "prizes": "3,2,1"} | more
    setup = read_setup(read_options(solver.match, options))
    gains = {order for each in possible_gains(setup) for order in permutations(each)}
    reached = new = {(0, 0, 0, 0)}
    while new:
        after = {tuple(map(add, standings, each)) for standings in new for each in gains}
        new = {standings for standings in after if max(standings) < 10} - reached
        reached = reached | new
    assert 1 / 2 < seating_count(setup) / len(reached) < 2


@pytest.mark.parametrize("more", ["", "--opponents ahead", "--lookahead turn --leader-sets-rolls"])
def test_the_last_round_of_a_race_is_never_too_large(scc, more):
    race = "--scoring cargo --players 5 --first-to 50 --standings 45,30,20,20,48 --scores 9,0,7,7"
    used = "--leader-used 3" * ("leader" in more)
    (position,) = scc(f"advise 65422 -r 1 {race} {more} {used} --format json").json["positions"]
    assert position["moves"][0]["value"] == "47/72"  # 21 throws beat a 6, and 5 draw level


def test_a_match_under_way_is_not_told_to_lose_players(scc):
    race = "--scoring cargo --players 5 --first-to 50 --standings 5,3,2,2,8"
    refusal = scc(f"advise 65422 -r 1 {race}").err
    assert "Add --lookahead" in refusal and not re.search(r"--players \d would fit", refusal)


@pytest.mark.parametrize("length", ["--rounds 1", "--first-to 6 --scores 6"])
def test_verify_counts_the_turns_of_a_last_round(scc, length):
    assert "past the limit" in scc(f"verify --scoring cargo --players 10 {length}").err
    assert scc(f"verify --scoring cargo --players 3 {length}").status == 0


def large_question(pick):
    """Options that make a game too large, with others that a smaller game may not suit."""
    players = pick(6, 8, 12)
    table = {"players": players} | pick(
        {},
        {"styles": ["best"] * (players - 1) + ["score"]},
        {"scores": [9, 0, 7, 12, 3]},
        {"lookahead": "round", "ties": "first"},
    )
    standings = pick({}, {"standings": [6, 5] + [0] * (players - 2)})
    match = pick({"first_to": pick(10, 40)}, {"best_of": 30}) | standings
    race = {"scoring": "cargo", "first_to": 100} | standings
    turn = {"reroll": "any"} | pick(
        {"dice": 60},
        {"dice": 8, "faces": 200},
        {"dice": 60, "cargo": 200},
        {"dice": 9, "faces": 200, "cargo": [1, 2, 3, 4, 5, 150]},
        {"dice": 14, "faces": 30, "weights": [1] * 29 + [2]},
        {"dice": 14, "faces": 30, "sequence": [30, 29]},
        {"dice": 22, "rolls": 900, "cargo": [6] * 19, "rolls_left": pick(1, 800)},
    )
    return pick(table | match, table | race, turn, turn | {"players": players})


def read_question(options):
    given = read_options(solver.odds, options)
    return read_positions(given, read_setup(given))


@pytest.mark.slow
def test_every_cure_that_a_refusal_names_is_accepted():
    random, tried = Random(23), Counter()
    for _ in range(80):
        options = large_question(lambda *choices: random.choice(choices))
        try:
            read_question(options)
        except solver.QuestionError as refusal:
            cures = str(refusal).partition("past the limit")[2]
            for flag, value in re.findall(r"--([a-z-]+) (\d+|turn|round)\b", cures):
                read_question(options | {flag.replace("-", "_"): value})
                tried[flag] += 1
    assert set(tried) >= {"lookahead", "first-to", "best-of", "players", "dice", "faces", "rolls"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "table --dice 30 --faces 12 --reroll any",
        "verify --players 12 --first-to 30",
        "advise --cargo 9 -r 1 --explain --dice 30 --faces 12 --reroll any",
    ],
)
def test_a_cure_is_within_the_commands_own_limit_too(scc, monkeypatch, line):
    cures = re.findall(r"(--[a-z-]+) (\d+)", scc(line).err.partition("past the limit")[2])
    assert cures

    def accept(*_, **__):
        raise solver.QuestionError("accepted")

    monkeypatch.setattr("solver.check.verify._check_answers", accept)
    for flag, value in cures:
        run = scc(re.sub(rf"{flag} \d+", f"{flag} {value}", line))
        assert run.status == 0 or "accepted" in run.err


def test_a_table_is_told_to_give_the_rolls_left_only_if_that_is_enough(scc):
    assert "Give --rolls-left" in scc("table --dice 12 --rolls 40 --reroll any").err
    assert "Ask advise" in scc("table --dice 20 --reroll any --rolls-left 1").err


def warnings(options):
    told = []
    token = METER.set(Meter(told.append))
    try:
        for _ in range(2):  # a command may read many games
            read_question(options)
    finally:
        METER.reset(token)
    return told


@pytest.mark.parametrize("unlimited", [False, True])
def test_a_long_solve_is_announced_once_with_the_lookahead_that_is_quick(unlimited):
    race = {"players": 3, "scoring": "cargo", "first_to": 50, "unlimited": unlimited}
    (warning,) = warnings(race)
    assert re.match(r"Solving this game will take about \d+ seconds", warning)
    quick = re.search(r"--lookahead (\w+) .* at once", warning)[1]
    assert warnings(race | {"lookahead": quick}) == warnings(race | {"first_to": 15}) == []
