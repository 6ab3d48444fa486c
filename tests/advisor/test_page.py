"""What can be checked of the pocket advisor without a browser."""

import re
import shlex
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.advisor import contents, data
from solver.advisor.house import House
from solver.advisor.page import read_house
from solver.advisor.values import Columns, situations, solve_table
from solver.game.dice import without
from solver.options.given import read_options
from tests.games import house_rules

SMALL = "--dice 3 --faces 3 --sequence 3 --rolls 2"
HOUSE_RULES = house_rules().map(
    lambda options: read_house(read_options(solver.page, options)).rules
)


@pytest.fixture
def small_pages(monkeypatch):
    """A page with less room is quicker to write."""
    monkeypatch.setattr("solver.advisor.page.MOST_BYTES", 110_000)


@pytest.mark.slow
def test_the_basic_page_is_one_file_with_advice_for_ten_players(tmp_path):
    page = solver.page(tmp_path / "advisor.html")
    text = (tmp_path / "advisor.html").read_text("utf-8")
    assert (page.notes, len(text.encode())) == ((), page.size)
    assert page.size <= 1_000_000
    assert re.findall(r"""(?:src=|href=|url\(|@import )["']?(\w*)""", text) == ["data"]
    assert page.most_players["basic rules"] == {"win": 10, "avoid-last": 10, "pot": 10, "points": 4}
    assert len(page.most_players) == 8
    for most in page.most_players.values():
        assert (most["win"], most["avoid-last"], min(most["pot"], 4)) == (10, 10, 4)


@pytest.mark.slow
def test_the_page_for_the_largest_game_of_version_1_0_0_offers_no_less(tmp_path):
    page = solver.page(tmp_path / "advisor.html", bonus="1/3")
    assert page.size <= 1_000_000
    assert all(min(most["win"], most["avoid-last"]) >= 6 for most in page.most_players.values())


@given(HOUSE_RULES)
def test_a_throw_sets_aside_the_first_stage_that_the_dice_include(rules):
    stages = data.stages(rules)
    for held in rules.stages():
        for dice, _ in rules.throws(rules.dice - len(held)):
            first = next(stage for stage in stages if not without(stage, held + dice))
            assert first == rules.set_aside(held, dice)[0]


@pytest.mark.slow
@settings(max_examples=25)
@given(HOUSE_RULES, st.sampled_from(["win", "avoid-last", "points"]), st.data())
def test_a_row_stands_for_every_table_with_its_situation(rules, name, choices):
    house, every = House(rules), rules.scores()
    goal, places = house.goals[name], 3 if name == "points" else 1
    players = choices.draw(st.integers(2, 5))
    ranks = choices.draw(st.lists(st.integers(0, len(every) - 1), max_size=players - 1))
    nearest = sorted(ranks, reverse=not goal.last_at_stake)
    rivals = tuple(rank for rank in nearest if rank in nearest[:places])
    after, columns = players - len(ranks) - 1, Columns(rules)
    table = house.table(rules, goal, len(rivals) + 1 + after)
    row = solve_table(table, columns)[table][after, rivals]
    values = [Fraction(numerator, row.denominator) for numerator in row.numerators]
    scores = [every[rank] for rank in ranks] or None
    truth = solver.table(**rules._asdict(), goal=name, players=players, scores=scores)
    assert (len(values), values[-len(columns.short_of_crew)]) == (len(columns), truth.value)
    assert {move.value for position in truth.positions for move in position.moves} <= set(values)


def test_the_pot_has_a_row_for_each_way_that_the_lead_can_stand():
    house = House()
    table = house.table(house.rules, house.goals["pot"], 5)
    every = (ranks for seat in range(5) for ranks in product(range(3), repeat=seat))
    leads = {(4 - len(ranks), tuple(r for r in ranks if r == max(ranks))[:2]) for ranks in every}
    assert sorted(situations(table, 3)) == sorted(leads)


@pytest.mark.parametrize(
    ("options", "opening"),
    [
        ({}, {}),
        ({"players": 4}, {"goal": "win", "players": 4}),
        ({"players": 4, "variant": "loser-drinks"}, {"goal": "avoid-last", "players": 4}),
        ({"variant": "long-voyage"}, {"goal": "pot"}),
        ({"variant": "simple-tally"}, {"goal": "win"}),
        ({"variant": "points-make-prizes", "first_to": 9}, {"goal": "points", "first_to": 9}),
        ({"prizes": "2,1", "best_of": 5}, {"goal": "points", "prizes": (2, 1), "rounds": 5}),
        ({"goal": "match", "first_to": 3}, {"goal": "win", "first_to": 3}),
        ({"scoring": "cargo", "first_to": 50, "players": 3}, {"first_to": 50, "players": 3}),
    ],
)
def test_the_options_choose_the_game_that_it_opens_with(options, opening):
    given = read_options(solver.page, options)
    assert (read_house(given), given.notes) == (House(**opening), [])


@pytest.mark.parametrize(
    "options",
    [
        "--payout 3=1",
        "--target 4",
        "--goal payout",
        "--styles ahead",
        "--ties turn",
        "--ties roll --goal pot",
        "--variant long-voyage --first-to 3",
        "--leader-sets-rolls",
        "--players 11",
        "--players 1 --goal win",
        "--prizes 1/2",
        "--pot 7 --goal pot",
        "--first-to 3 --variant loser-drinks",
        "--starter winner --goal avoid-last",
        "--scoring cargo --goal win",
        "--no-finish-round",
    ],
)
def test_what_the_page_cannot_follow_gets_a_note(scc, tmp_path, monkeypatch, options):
    monkeypatch.setattr(contents, "wanted_tables", lambda *_: [])
    run = scc(f"page {SMALL} {options} --output", tmp_path / "advisor.html")
    assert run.status == 0
    assert " ".join(options.split()[:2]) in " ".join(run.err.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    ["", "--players 3 --goal score", "--variant admirals-choice --prizes 2,1 --rounds 3"],
)
def test_the_citation_writes_the_same_page(scc, tmp_path, small_pages, options):
    path = tmp_path / "my <page>.html"
    run = scc(f"page {SMALL} --variant shifting-cargo {options} --cite --output", path)
    content = path.read_bytes()
    path.unlink()
    assert scc("page", *shlex.split(run.out.split(": scc-solve page")[1])).status == 0
    assert path.read_bytes() == content


@pytest.mark.slow
def test_a_large_game_gets_less_advice_and_is_told_so(scc, tmp_path, small_pages):
    run = scc("page --dice 6 --players 9 --output", tmp_path / "advisor.html")
    assert "could not hold advice for the goal win with 9 players" in " ".join(run.err.split())
    assert re.search(r"^ +6 dice +[2-8] +\d +0 +0$", run.out, re.MULTILINE)
    assert (tmp_path / "advisor.html").stat().st_size <= 110_000


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--dice 10 --reroll any --rolls 5", "moves, past the limit of 100,000"),
        ("--dice 13 --rolls 1", "room for 12 dice"),
        ("--faces 21 --dice 4 --rolls 1", "room for 20 faces"),
        ("--rolls 13", "room for 12 rolls"),
    ],
)
def test_a_page_that_would_not_fit_is_refused_unsolved(scc, tmp_path, monkeypatch, options, reason):
    monkeypatch.setattr(contents, "solve_table", None)
    run = scc(f"page {options} --output", tmp_path / "big.html")
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    message = " ".join(run.err.split())
    assert all(part in message for part in (reason, "--unlimited", " ".join(options.split()[:2])))


@pytest.mark.slow
def test_unlimited_lifts_the_limit(scc, tmp_path, monkeypatch):
    monkeypatch.setattr("solver.advisor.page.MOST_BYTES", 30_000)
    assert scc(f"page {SMALL} --output", tmp_path / "a.html").status == 2
    run = scc(f"page {SMALL} --unlimited --players 8 --output", tmp_path / "a.html")
    assert (run.status, run.err) == (0, "")
    assert re.search(r" 8 +6 +0 +0$", run.out, re.MULTILINE)


def test_it_needs_a_file_that_can_be_written(scc, tmp_path, small_pages):
    assert "--output advisor.html" in " ".join(scc("page").err.split())
    with pytest.raises(solver.QuestionError, match="there is no folder"):
        solver.page(tmp_path / "missing" / "advisor.html")
    assert "end in .html" in " ".join(scc(f"page {SMALL} --output", tmp_path / "a.txt").err.split())
