import re
from itertools import permutations
from operator import add

import pytest

import solver
from solver.engine.match_size import seating_count
from solver.game.standings import possible_gains
from solver.options.given import read_options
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
