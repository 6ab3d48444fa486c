"""What can be checked of the pocket advisor without a browser."""

import re
import shlex
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.game.rules import REROLLS, Rules
from solver.game.turn_counts import keep_count
from solver.questions import page
from solver.questions.page_values import entries
from solver.report import page as advisor
from solver.report.page import data

SMALL = "--dice 3 --faces 3 --sequence 3 --rolls 2"


@st.composite
def small_games(draw):
    faces, low = draw(st.integers(2, 4)), draw(st.booleans())
    sequence = tuple(draw(st.lists(st.integers(1, faces), min_size=1, max_size=2)))
    dice, rolls = len(sequence) + draw(st.integers(1, 2)), draw(st.integers(1, 3))
    bonus = Fraction(0 if low else draw(st.sampled_from(["0", "1", "2/3"])))
    return Rules(dice, faces, rolls, sequence, draw(st.sampled_from(REROLLS[:4])), bonus, low)


def test_the_basic_page_is_one_small_file_that_refers_to_no_other(scc, tmp_path):
    path = tmp_path / "advisor.html"
    run = scc("page --output", path)
    assert (run.status, run.err) == (0, "")
    assert path.stat().st_size == advisor.size(Rules()) <= 1_000_000
    addresses = re.findall(r"""(?:src=|href=|url\(|@import )["']?(\w*)""", path.read_text("utf-8"))
    assert addresses == ["data"]


@settings(max_examples=6)
@given(small_games())
def test_the_size_is_known_to_the_byte_before_solving(rules):
    assert advisor.least_size(rules) < advisor.size(rules) == len(advisor.write(rules).encode())


@given(small_games(), st.integers(0, 3))
def test_keeps_are_counted_as_they_are_listed(rules, more_dice):
    rules = rules._replace(dice=rules.dice + more_dice, rolls=2)
    assert keep_count(rules) == len(page.keeps(rules))


@settings(max_examples=15)
@given(small_games(), st.sampled_from(page.GOALS[1:]), st.data())
def test_a_seat_stands_for_every_table_that_shares_it(rules, goal, choices):
    players = choices.draw(st.integers(2, 6))
    scores = choices.draw(st.lists(st.sampled_from(rules.scores()), max_size=players - 1))
    mark = (max if goal.name == "win" else min)(scores, key=rules.merit, default=Fraction(0))
    book, seat = page.Book(rules, goal), (players - len(scores) - 1, scores.count(mark), mark)
    values, thresholds = dict(zip(book.seats(), entries(book), strict=True))[seat]
    table = solver.table(**rules._asdict(), goal=goal.name, players=players, scores=scores or None)
    assert len(values) == book.slots()
    assert (values[len(rules.scores())], thresholds) == (table.value, table.thresholds)
    assert {move.value for position in table.positions for move in position.moves} <= set(values)


def test_the_citation_writes_the_same_page(scc, tmp_path):
    path = tmp_path / "my <page>.html"
    result = solver.page(path, dice=3, faces=3, sequence=[3], rolls=2, variant="shifting-cargo")
    content = path.read_bytes()
    assert (result.path, result.size, result.notes) == (str(path), len(content), ())
    path.unlink()
    assert scc("page", *shlex.split(result.citation().split(": scc-solve page")[1])).status == 0
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "house",
    [
        Rules(rolls=6),
        Rules(dice=6),
        Rules(bonus=Fraction(1, 3)),
        Rules(faces=10, sequence=(10, 9, 8)),
    ],
)
def test_likely_house_games_fit(house):
    assert advisor.size(house) <= 1_000_000


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--dice 7", "past the limit of 1,000,000"),
        ("--rolls 5 --bonus 1/7", "a whole --bonus"),
        ("--dice 13 --rolls 1", "room for 12 dice"),
        ("--faces 21 --dice 4 --rolls 1", "room for 20 faces"),
        ("--rolls 13", "room for 12 rolls"),
    ],
)
def test_a_page_that_would_not_fit_is_refused_unsolved(scc, tmp_path, monkeypatch, options, reason):
    monkeypatch.setattr(data, "entries", None)
    run = scc(f"page {options} --output", tmp_path / "big.html")
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    message = " ".join(run.err.split())
    assert all(part in message for part in (reason, "--unlimited", " ".join(options.split()[:2])))


def test_unlimited_lifts_the_limit(scc, tmp_path, monkeypatch):
    monkeypatch.setattr("solver.api.page.MOST_BYTES", 30_000)
    assert scc(f"page {SMALL} --output", tmp_path / "a.html").status == 2
    assert scc(f"page {SMALL} --unlimited --output", tmp_path / "a.html").status == 0


def test_it_needs_a_file_that_can_be_written(scc, tmp_path):
    assert "--output advisor.html" in " ".join(scc("page").err.split())
    with pytest.raises(solver.QuestionError, match="there is no folder"):
        solver.page(tmp_path / "missing" / "advisor.html")


def test_what_cannot_help_gets_a_note(scc, tmp_path):
    run = scc(f"page {SMALL} --players 3 --output", tmp_path / "advisor.txt")
    notes = " ".join(run.err.split())
    assert run.status == 0
    assert "--players 3 has no effect on page" in notes
    assert "end in .html" in notes
