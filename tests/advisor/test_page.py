"""What can be checked of `page` without a browser."""

import re
import shlex
from fractions import Fraction

import pytest
from hypothesis import given

import solver
from solver.advisor import data
from solver.advisor.house import House
from solver.advisor.page import read_house
from solver.game.dice import without
from solver.game.rules import Rules
from solver.game.starters import FIXED
from solver.game.ties import FIRST, REPLAY
from solver.options.given import read_options
from tests.games import house_rules


def house_of(**options):
    return read_house(read_options(solver.page, options))


def test_the_basic_page_is_one_small_file(tmp_path):
    page = solver.page(tmp_path / "advisor.html")
    text = (tmp_path / "advisor.html").read_text("utf-8")
    assert (page.notes, len(text.encode())) == ((), page.size)
    assert page.size <= 255_000
    assert re.findall(r"""(?:src=|href=|url\(|@import )["']?(\w*)""", text) == ["data"]


@given(house_rules())
def test_a_throw_sets_aside_the_first_stage_that_the_dice_include(options):
    rules = house_of(**options).rules
    stages = data.stages(rules)
    for held in rules.stages():
        for dice, _ in rules.throws(rules.dice - len(held)):
            first = next(stage for stage in stages if not without(stage, held + dice))
            assert first == rules.set_aside(held, dice)[0]


@pytest.mark.parametrize(
    ("options", "opening"),
    [
        ({}, {}),
        ({"players": 4}, {"goal": "win", "players": 4}),
        ({"players": 4, "variant": "loser-drinks"}, {"goal": "avoid-last", "players": 4}),
        ({"variant": "long-voyage"}, {"goal": "pot"}),
        ({"variant": "long-voyage", "first_to": 3}, {"goal": "win", "ties": REPLAY, "first_to": 3}),
        ({"variant": "simple-tally"}, {"goal": "win"}),
        ({"variant": "points-make-prizes", "first_to": 9}, {"goal": "points", "first_to": 9}),
        ({"prizes": "2,1", "best_of": 5}, {"goal": "points", "prizes": (2, 1), "rounds": 5}),
        ({"goal": "match", "first_to": 3}, {"goal": "win", "first_to": 3}),
        ({"goal": "score", "rounds": 5}, {"goal": "total", "rounds": 5}),
        (
            {"scoring": "cargo", "first_to": 50, "finish_round": False},
            {"goal": "total", "first_to": 50, "finish_round": False, "starter": FIXED},
        ),
        (
            {"players": 3, "ties": "first", "leader_sets_rolls": True},
            {"goal": "win", "players": 3, "ties": FIRST, "leader_sets_rolls": True},
        ),
    ],
)
def test_the_options_choose_the_game_that_it_opens_with(options, opening):
    given = read_options(solver.page, options)
    assert (read_house(given), given.notes) == (House(**opening), [])


def test_the_rules_that_a_table_can_change_open_as_given():
    house = house_of(reroll="locked", any_order=True, low=True, rolls=4, dice=6)
    page = data.page_data(house)
    wanted = {"reroll": "locked", "anyOrder": True, "low": True, "rolls": 4}
    assert wanted.items() <= page["opening"].items()
    assert (page["ownOptions"], page["ownWords"]) == ("--dice 6", ["6 dice"])


def test_a_house_finds_the_evening_where_earlier_releases_stored_it():
    page = data.page_data(house_of(scoring="cargo", first_to=50, players=3, reroll="any"))
    assert page["formerKeys"] == [
        'scc-solve page ["--reroll any",{"goal":"score","players":3,"firstTo":50,"rounds":null,'
        '"reroll":"any","bonus":"0","starter":"rotate"},"3,2,1"]'
    ]
    assert page["firstStoreKey"] == (
        'scc-solve [{"dice":5,"faces":6,"rolls":3,"low":false,"sequence":[6,5,4],"words":""},'
        '{"reroll":"any","bonus":"0"}]'
    )


@pytest.mark.parametrize(
    "options",
    [
        "--payout 3=1",
        "--target 4",
        "--goal payout",
        "--styles ahead",
        "--ties turn",
        "--ties roll --goal pot",
        "--bust-prize 0 --prizes 2,1",
        "--standings 1,0 --first-to 3",
        "--first-to 50",
        "--leader-sets-rolls --scoring cargo --rounds 3",
        "--players 11",
        "--goal win --players 1",
        "--prizes 1/2",
        "--pot 7 --goal pot",
        "--first-to 3 --variant loser-drinks",
        "--starter winner --goal avoid-last",
        "--scoring cargo --goal win",
        "--scoring cargo --low",
        "--no-finish-round",
    ],
)
def test_what_the_page_cannot_follow_is_refused(scc, tmp_path, options):
    run = scc(f"page {options} --output", tmp_path / "advisor.html")
    assert (run.status, list(tmp_path.iterdir())) == (2, [])
    assert re.match(r"--\S+( [^-]\S*)?", options)[0] in " ".join(run.err.split())


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--players 3 --goal score",
        "--variant admirals-choice --prizes 2,1 --rounds 3",
        "--players 4 --ties last --leader-sets-rolls",
        "--scoring cargo --first-to 50 --no-finish-round",
        "--scoring cargo --first-to 50 --no-finish-round --starter rotate",
        "--variant long-voyage",
    ],
)
def test_the_citation_writes_the_same_page(scc, tmp_path, options):
    path = tmp_path / "my <page>.html"
    run = scc(f"page --variant shifting-cargo {options} --cite --output", path)
    content = path.read_bytes()
    path.unlink()
    assert scc("page", *shlex.split(run.out.split(": scc-solve page")[1])).status == 0
    assert path.read_bytes() == content


def test_a_rules_file_that_the_page_cannot_follow_is_refused_too(tmp_path):
    (tmp_path / "house.toml").write_text('players = 3\nstyles = "cautious"')
    with pytest.raises(solver.QuestionError, match=r"--styles cautious \(in .*cannot follow"):
        solver.page(tmp_path / "a.html", rules=tmp_path / "house.toml")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--dice 10 --reroll any --rolls 5", "past the limit of 100,000 moves"),
        ("--dice 13 --rolls 1", "limit of 12 dice"),
        ("--faces 21 --dice 4 --rolls 1", "limit of 20 faces"),
        ("--rolls 13", "limit of 12 rolls"),
    ],
)
def test_a_page_past_a_limit_is_refused_unless_that_is_lifted(scc, tmp_path, options, reason):
    run = scc(f"page {options} --output", tmp_path / "big.html")
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    message = " ".join(run.err.split())
    assert all(part in message for part in (reason, "--unlimited", " ".join(options.split()[:2])))
    assert scc(f"page {options} --unlimited --output", tmp_path / "big.html").status == 0


def test_scores_that_doubles_cannot_tell_apart_are_refused(tmp_path):
    with pytest.raises(solver.QuestionError, match=r"--bonus.*floating point"):
        solver.page(tmp_path / "a.html", bonus=Fraction(1, 10**20))


def test_a_new_rule_is_followed_if_the_data_tells_it_and_else_refused_by_name(monkeypatch):
    monkeypatch.setattr(Rules, "new_rules", ["doubles"])
    house, score, moves = House(Rules(dice=4, faces=3, sequence=(3, 2))), Rules.score, Rules.moves

    def is_double(position):
        return len(set(position.cargo or ())) == 1

    monkeypatch.setattr(Rules, "score", lambda rules, at: score(rules, at) * (1 + is_double(at)))
    assert data.page_data(house)["ownScores"] == {"1,1": "4", "2,2": "8", "3,3": "12"}
    monkeypatch.setattr(Rules, "moves", lambda r, at: [None] if is_double(at) else moves(r, at))
    with pytest.raises(solver.QuestionError, match="--doubles: the page cannot follow"):
        data.page_data(house)


def test_it_needs_a_file_that_can_be_written(scc, tmp_path):
    assert "--output advisor.html" in " ".join(scc("page").err.split())
    with pytest.raises(solver.QuestionError, match="there is no folder"):
        solver.page(tmp_path / "missing" / "advisor.html")
    assert "End the name in .html" in scc("page --output", tmp_path / "a.pdf").err
