import csv
import shlex
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest
from hypothesis import given, strategies as st

import solver
from solver import Threshold
from solver.answers import compare as comparing


def names(result):
    return [row.name for row in result.rows]


def test_bare_compare_has_the_published_means(scc):
    means = {row["name"]: row["mean"] for row in scc("compare --format json").json["rows"]}
    assert means["basic"] == "160042333703/39182082048"
    assert means["shifting-cargo"] == "162734128295/39182082048"
    assert means["dropping-anchor"] == "170341113047/39182082048"
    assert "shifting-cargo+dropping-anchor" in means


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({"variant": "shifting-cargo"}, "basic shifting-cargo"),
        (
            {"variant": ["dropping-anchor", "shifting-cargo"]},
            "basic dropping-anchor shifting-cargo dropping-anchor+shifting-cargo",
        ),
        (
            {"variant": ["long-voyage", "points-make-prizes"], "players": 2},
            "basic long-voyage points-make-prizes",
        ),
        ({"styles": "best,cautious,reckless"}, "best cautious reckless"),
        ({"style": "stop at 8", "variant": "dropping-anchor"}, "best stop-at:8"),
        ({"low": True}, "basic shifting-cargo"),
    ],
)
def test_without_vary_what_was_named_is_compared(options, rows):
    assert names(solver.compare(**options)) == rows.split()


def test_a_variant_that_is_left_out_is_noted_and_one_that_was_asked_for_is_refused(scc):
    assert "dropping-anchor is left out" in scc("compare --low").err
    refused = scc("compare --low --variant dropping-anchor")
    assert (refused.status, refused.out) == (2, "")


def test_a_position_is_refused_since_the_rows_are_whole_turns(scc):
    status, out, err = scc("compare --cargo 6 -r 1")
    assert (status, out) == (2, "") and "--cargo 6" in err


def test_a_style_agrees_with_brute_force():
    """Three dice of three faces, a crew of one 3, and two rolls: every pair of throws."""
    throws, total, square = list(product((1, 2, 3), repeat=3)), 0, 0
    for first, second in product(throws, throws):
        if 3 in first:
            score = sum(first) - 3 if sum(first) - 3 >= 6 else sum(second[:2])
        else:
            score = sum(second) - 3 if 3 in second else 0
        total, square = total + score, square + score**2
    mean = Fraction(total, 27**2)
    best, row = solver.compare(style="stop-at:6", dice=3, faces=3, rolls=2, sequence="3").rows
    assert (row.mean, row.variance) == (mean, Fraction(square, 27**2) - mean**2)
    assert row.loses == best.mean - mean > 0
    assert row.thresholds == {1: Threshold("total", 6)}


@given(
    reroll=st.sampled_from(["both", "one", "any", "none"]),
    rolls=st.integers(1, 4),
    dice=st.integers(4, 6),
    scoring=st.sampled_from([{}, {"low": True}, {"bonus": "1/2"}, {"target": 6}]),
    enough=st.integers(0, 20),
)
def test_rows_agree_with_odds_and_table(reroll, rolls, dice, scoring, enough):
    rules = {"reroll": reroll, "rolls": rolls, "dice": dice, **scoring}
    best, *styled = solver.compare(vary=f"style=best,score,stop-at:{enough}", **rules).rows
    assert best.thresholds == solver.table(**rules).thresholds
    for row in best, *styled:
        odds = solver.odds(style=row.name, **rules)
        for name in "crew", "mean", "mean_given_crew", "variance", "value":
            assert getattr(row, name) == getattr(odds, name)
        assert row.loses == abs(best.value - row.value)


def test_at_a_table_the_style_is_the_movers_alone():
    result = solver.compare(vary="style=best,score,best+score", players=2)
    best, score, by_seat = result.rows
    assert best.value == Fraction(252987300991876730165, 511745184538734624768)
    assert score.values == solver.round(players=2, styles="score,best").values
    assert score.loses == best.value - score.value > 0
    assert round(float(by_seat.value), 6) == 0.501663
    later = solver.compare(vary="style=cautious", players=3, scores=[9], opponents="reckless")
    assert later.rows[0].settings["styles"] == ("stop-at:10", "stop-at:5", "stop-at:10")


def test_a_match_has_the_published_chances():
    (row,) = solver.compare(vary="variant=admirals-choice", players=3, first_to=3).rows
    assert [round(float(value), 6) for value in row.values] == [0.331069, 0.333027, 0.335904]


def test_settings_hold_only_what_the_rows_share():
    result = solver.compare(vary="rolls=1..2", bonus=1)
    assert "rolls" not in result.settings
    assert result.settings["bonus"] == 1
    assert [row.settings["rolls"] for row in result.rows] == [1, 2]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "--low",
        "--variant shifting-cargo --rolls 4",
        "--variant dropping-anchor --styles cautious,reckless",
        "--vary bonus=0..1:1/2 --sequence 6,6",
        "--vary prizes=1,3+2+1 --players 3 --goal points",
        "--vary style --to-beat 9 --after 1 --opponents reckless",
        "--vary variant=basic,long-voyage --variant shifting-cargo --players 2",
    ],
)
def test_the_citation_reproduces_the_rows(scc, line):
    first = scc(f"compare {line} --format json --cite").json
    words = shlex.split(first["citation"].rpartition(": scc-solve ")[2])
    assert scc("", *words, "--format", "json").json["rows"] == first["rows"]


def test_the_citation_spells_out_a_rules_file(tmp_path):
    (tmp_path / "house.toml").write_text('variant = "dropping-anchor"\nrolls = 4\n')
    result = solver.compare(vary="reroll=both,one", rules=tmp_path / "house.toml", bonus=2)
    assert result.citation().endswith("compare --bonus 2 --rolls 4 --vary reroll=both,one")


def test_text_shows_the_standard_deviation_and_the_loss(scc):
    row = next(
        line for line in scc("compare --style cautious").out.split("\n") if " 5 or more" in line
    )
    odds = solver.odds(style="cautious")
    assert f"{sqrt(odds.variance):.4f}" in row
    assert row.endswith(f"{float(solver.odds().mean - odds.mean):.4f}")


def test_under_low_figures_are_given_a_crew(scc):
    odds = solver.odds(low=True)
    chances = {score: chance / odds.crew for score, chance in odds.distribution.items() if score}
    variance = sum(c * (score - odds.mean_given_crew) ** 2 for score, c in chances.items())
    text = scc("compare --low").out
    assert f"{float(odds.mean_given_crew):.4f}" in text
    assert f"{sqrt(variance):.4f}" in text


def test_csv_has_a_line_for_each_row(scc):
    rows = list(csv.DictReader(scc("compare --vary rolls=1..3 --format csv").out.splitlines()))
    assert [row["crew"] for row in rows[:2]] == ["205/1296", "3589927/10077696"]
    assert [row["stop_at_2"] for row in rows] == ["", "", "8"]


def test_each_game_is_solved_once(monkeypatch):
    solved, solve = [], comparing.solve_round
    monkeypatch.setattr(comparing, "solve_round", lambda game: solved.append(game) or solve(game))
    solver.compare(players=2, vary="style=cautious,stop-at:5,best,reckless")
    assert len(solved) == len(set(solved)) == 3


def test_each_answer_says_whose_style_it_is(scc):
    assert "every seat in the style stop-at:5" in scc("odds --players 3 --style cautious").out
    assert "every seat in the style" in scc("compare --players 3 --style cautious").out
    assert "only the mover has the row's style" in scc("compare --players 3 --vary style").out
    assert (
        "by seat"
        in scc("compare --players 2 --vary style=best+score,score+best").out.splitlines()[-1]
    )


@pytest.mark.parametrize(
    "options",
    [
        {"payout": "9=1/2,bust=-1", "vary": "rolls=1,2"},
        {"cargo_score": "1,1=13,1,2=1/2", "weights": "1,1,1,1,1,2"},
        {"vary": "payout=9=1+bust=-1,12=3"},
        {"vary": "cargo-score=1+1=13,1+1=13+2+2=14"},
    ],
)
def test_a_citation_with_a_table_gives_the_comparison_again(scc, options):
    result = solver.compare(**options)
    command = shlex.split(result.citation().rpartition("scc-solve ")[2])
    assert scc("", *command).out == result.render()


def test_styles_are_the_rows_for_a_player_alone_in_a_match():
    alone = {"scoring": "cargo", "rounds": 3}
    rows = solver.compare(players=1, styles="best,cautious", **alone).rows
    assert [row.value for row in rows] == [
        solver.match(style=style, **alone).values[0] for style in ("best", "cautious")
    ]
