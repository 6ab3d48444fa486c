"""Too large a question is refused by its count, and long work is watched."""

import re
import time
from fractions import Fraction
from itertools import permutations
from operator import add
from random import Random

import pytest

import solver
from solver.cli import watch
from solver.engine.count import standings_count
from solver.game.standings import possible_gains
from solver.options.given import read_options
from solver.options.setup import read_setup


def read(**options):
    return read_setup(read_options(solver.odds, options))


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
        "round --players 200 --goal points --ties turn",
        "round --players 3 --ties replay --repeats 1000000000",
        "advise --cargo 6 --to-beat 9 --after 99999999999",
        "match --players 2 --first-to 1000000000 --scoring places",
        "match --players 2 --rounds 99999999999999999999999999",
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
        {"players": 2, "first_to": 200, "scoring": "places"},
        # Each of these is at the edge of what its solver has to take.
        {"bonus": 1, "rolls": 50, "dice": 200},
        {"players": 32, "ties": "turn", "goal": "avoid-last"},
        {"players": 3, "ties": "all", "rounds": 102, "dice": 6, "rolls": 5, "opponents": "keep:4"},
        {"players": 13, "bust_prize": 0, "prizes": 2, "rounds": 3},
        {"players": 2, "scoring": "cargo", "first_to": 678},
        {"players": 10, "scoring": "cargo", "first_to": 2},
        {"players": 4, "scoring": "cargo", "first_to": 50, "floats": True},
        {"players": 120, "rounds": 5, "lookahead": "round", "opponents": "stop-at:8"},
    ],
)
def test_real_games_are_admitted(options):
    assert read(**options).players == options.get("players", 1)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("match -p 4 --scoring cargo --first-to 50 --format json", "Use --floats"),
        ("match -p 4 --scoring cargo --first-to 50 --exact", "In place of --exact, use --floats"),
        ("match -p 8 --scoring cargo --first-to 50", "Use --lookahead"),
        ("match -p 8 --first-to 10", "Use --lookahead round"),
        ("odds --dice 60 --reroll any", "Ask about a smaller game"),
    ],
)
def test_the_refusal_names_the_large_options_and_the_best_way_that_fits(scc, line, cure):
    refusal = scc(line).err
    assert cure in refusal
    assert " ".join(line.split()[1:3]) in refusal


def test_one_option_lifts_the_limits(scc):
    assert (
        scc("odds --faces 1001 --dice 4 --unlimited --format json").json["settings"]["faces"]
        == 1001
    )
    assert solver.odds(bonus="1e50", unlimited=True).mean > 10**48


@pytest.mark.parametrize("more", [{}, {"ties": "all"}, {"bust_prize": 0}])
def test_a_race_is_counted_within_a_factor_of_four_whatever_its_rounds_pay(more):
    setup = read(players=4, first_to=10, prizes="3,2,1", **more)
    gains = {order for each in possible_gains(setup) for order in permutations(each)}
    reached = new = {(0, 0, 0, 0)}
    while new:
        after = {tuple(map(add, standings, each)) for standings in new for each in gains}
        new = {standings for standings in after if max(standings) < 10} - reached
        reached = reached | new
    assert 1 / 4 < standings_count(setup) / len(reached) < 4


@pytest.mark.parametrize("more", ["", "--opponents ahead", "--lookahead turn --leader-sets-rolls"])
def test_the_last_round_of_a_race_is_never_too_large(scc, more):
    race = "--scoring cargo --players 5 --first-to 50 --standings 45,30,20,20,48 --scores 9,0,7,7"
    used = "--leader-used 3" * ("leader" in more)
    (position,) = scc(f"advise 65422 -r 1 {race} {more} {used} --format json").json["positions"]
    # 21 throws beat a 6, and 5 draw level
    assert float(Fraction(position["moves"][0]["value"])) == pytest.approx(47 / 72, abs=1e-12)


@pytest.mark.parametrize("length", ["--rounds 1", "--first-to 6 --scores 6"])
def test_verify_counts_the_turns_of_a_last_round(scc, length):
    assert "past the limit" in scc(f"verify --scoring cargo --players 10 {length}").err
    assert scc(f"verify --scoring cargo --players 3 {length}").status == 0


def large_question(pick):
    players = pick(6, 8, 12, 200)
    table = {"players": players} | pick({}, {"opponents": "score"}, {"scores": [9, 0, 7, 12, 3]})
    match = pick({"first_to": pick(10, 40, 10**29)}, {"best_of": 30}) | {"scoring": "places"}
    race = pick({"first_to": pick(30, 100, 10**29)}, {"rounds": 12}) | {"scoring": "cargo"}
    return table | pick(match | pick({}, {"ties": "first"}, {"prizes": "3,2,1"}), race)


def test_every_cure_that_a_refusal_names_is_accepted():
    random, tried = Random(23), set()
    for _ in range(60):
        options = large_question(lambda *choices: random.choice(choices))
        try:
            read(**options)
        except solver.QuestionError as refusal:
            assert "past the limit" in str(refusal)
            for cure in re.findall(r"Use --lookahead (\w+)", str(refusal)):
                assert read(**options, lookahead=cure).lookahead.name == cure
                tried.add(cure)
    assert tried == {"round", "turn"}


def test_the_time_left_follows_from_the_share_done():
    assert (
        watch.progress_line(0.25, 10) == "Solving [#####               ] 25%, about 31 seconds left"
    )
    assert watch.progress_line(0.1, 20).endswith("10%, about 3 minutes left")


def test_work_that_needs_too_much_memory_is_ended_unless_the_limit_is_lifted(monkeypatch):
    monkeypatch.setattr(watch, "MOST_BYTES", 1e6)
    monkeypatch.setattr(watch, "_SILENT_FOR", 0)
    monkeypatch.setattr(watch, "_TICK", 0.01)
    refused = pytest.raises(solver.QuestionError, match=r"memory went past the limit of 0\.001 GB")
    with refused, watch.watching(is_interactive=False, unlimited=False):
        for _ in range(3000):
            time.sleep(0.01)
    with watch.watching(is_interactive=False, unlimited=True):
        time.sleep(0.1)
