from fractions import Fraction
from itertools import product

import pytest

import solver


@pytest.mark.parametrize(
    ("vary", "rows"),
    [
        ("rolls=1..3", "1 2 3"),
        ("ROLLS = 3..2, 5,", "3 2 5"),
        ("bonus=0,1/2,0.5,1", "0 1/2 1"),
        ("bonus=0..1:0.4", "0 2/5 4/5"),
        ("bonus=0.5..2.5", "1/2 3/2 5/2"),
        ("style=stop-at:7..8", "stop-at:7 stop-at:8"),
        ("variant=Shifting Cargo+dropping_anchor,basic", "shifting-cargo+dropping-anchor basic"),
        ("sequence=6+5+4,6+6", "6+5+4 6+6"),
        ("reroll", "both one any none locked"),
        ("low", "false true"),
        ({"rolls": range(1, 3)}, "1 2"),
        ({"bonus": [0, Fraction(1, 3)]}, "0 1/3"),
        ({"sequence": [(6, 5), (6,)]}, "6+5 6"),
    ],
)
def test_ways_to_write_the_rows(vary, rows):
    assert [row.name for row in solver.compare(vary=vary).rows] == rows.split()


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("--vary rolls", "rolls=1..5"),
        ("--vary rols=1,2", "Did you mean rolls?"),
        ("--vary format=json", "not an option that can vary"),
        ("--vary rolls=", "missing"),
        ("--vary rolls=1,,2", "missing"),
        ("--vary rolls=1..", "1..5"),
        ("--vary rolls=0..2", "from 1 up"),
        ("--vary bonus=0..1:0", "step above 0"),
        ("--vary bonus=0..1/0", "number from 0 up"),
        ("--vary variant=basic,shifty", "shifting-cargo"),
        ("--vary bonus=0,1 --variant dropping-anchor", "contradicts"),
        ("--vary ties=roll,turn", "--players"),
        ("--vary pot=2,3", "--players"),
        ("--vary rolls=1,2 --rolls 4", "Add it to --vary rolls"),
        ("--vary first-to=3,50 --players 2", "--scoring"),
        ("--vary rolls=1,2 --vary ROLLS=3", "one list"),
        ("--vary rolls=1..20 --vary bonus=0..20", "200 rows"),
        ("--vary rolls=1,2 --vary dice=3,5", "--vary rolls=1 --vary dice=3"),
        ("--vary rolls=1..99999999999999", "--unlimited"),
        ("--vary rounds=2,1900 --players 9", "--unlimited"),
    ],
)
def test_refusals_quote_the_option_and_give_a_cure(scc, line, cure):
    status, out, err = scc(f"compare {line}")
    assert (status, out) == (2, "")
    assert "--vary" in err
    assert cure in err


def test_only_an_option_that_bears_on_no_row_gets_a_note(scc):
    assert scc("compare --players 2 --vary ties=roll,turn --repeats 1").err == ""
    assert scc("compare --vary rolls=1,2 --rolls 2") == scc("compare --vary rolls=1,2")
    assert "--repeats 1 has no effect" in scc("compare --players 2 --repeats 1").err
    assert "--repeats 2 has no effect" in scc("compare --players 2 --vary repeats=1,2").err


def test_vary_overrides_a_rules_file_and_the_citation_has_only_what_counts(scc, tmp_path):
    (tmp_path / "house.toml").write_text('rolls = 4\nties = "turn"\nbonus = 1')
    result = solver.compare(vary="rolls=1,2", rules=tmp_path / "house.toml")
    assert result.citation().endswith(": scc-solve compare --bonus 1 --vary rolls=1,2")
    assert [row.mean for row in result.rows] == [solver.odds(rolls=n, bonus=1).mean for n in (1, 2)]


def test_a_row_in_floats_marks_the_comparison(scc):
    line = "compare -p 2 --first-to 9 --scoring cargo --vary floats --cite --format json"
    answer = scc(line).json
    exact, rounded = (row["value"] for row in answer["rows"])
    assert "/" in exact and abs(Fraction(rounded) - Fraction(exact)) < 1e-10
    assert "in floating point" in answer["citation"]


@pytest.mark.parametrize(
    "vary", [["rolls=1,2", "ties=roll,first"], {"rolls": [1, 2], "ties": ["roll", "first"]}]
)
def test_a_grid_has_the_game_of_every_combination(vary):
    rows = solver.compare(vary=vary, players=3).rows
    for row, (rolls, ties) in zip(rows, product((1, 2), ("roll", "first")), strict=True):
        values = solver.round(players=3, rolls=rolls, ties=ties).values
        assert (row.name, row.values) == (f"rolls={rolls} ties={ties}", values)
        assert row.gap == max(values) - min(values)


@pytest.mark.parametrize(
    "line",
    [
        "--players 2 --vary ties=roll,turn --vary leader-sets-rolls",
        "--players 2 --vary goal=win,pot --vary ties=roll,replay",
        "--vary variant=basic,dropping-anchor --vary bonus=0,1",
        "--vary players=2,3 --vary style=best,cautious --rolls 2",
    ],
)
def test_the_citation_of_a_grid_gives_the_same_grid(scc, line):
    answer = scc(f"compare {line} --format json --cite").json
    again = answer["citation"].split(": scc-solve ")[-1]
    assert scc(again, "--format", "json", "--cite").json == answer
    assert len(answer["settings"]["vary"]) == 2


def test_a_combination_that_cannot_be_is_left_out_with_a_note():
    result = solver.compare(players=2, vary=["goal=win,pot", "ties=roll,replay"])
    assert len(result.rows) == 3
    (note,) = result.notes
    assert note.startswith("--vary goal=pot --vary ties=roll is left out")
    assert not solver.compare(players=2, vary=["ties=roll,turn", "repeats=1,2"]).notes


def test_the_leaders_rolls_count_only_in_the_row_with_that_rule():
    table = {"players": 3, "scores": [9]}
    free, bound = solver.compare(vary="leader-sets-rolls", leader_used=2, **table).rows
    assert free.values == solver.round(**table).values
    assert bound.values == solver.round(leader_sets_rolls=True, leader_used=2, **table).values


def test_a_style_in_a_grid_is_the_movers_alone():
    result = solver.compare(vary=["players=2,3", "style=cautious"], rolls=2)
    values = solver.round(players=3, styles="cautious,best,best", rolls=2).values
    assert result.rows[1].values == values
    assert "only the mover has the row's style, against best" in result.render()


def test_the_rows_have_the_seats_of_the_largest_table():
    rows = solver.compare(vary="players=2,3", rolls=2).rows()
    assert rows[0]["seat_3"] is None and rows[0]["gap"] == rows[0]["seat_2"] - rows[0]["seat_1"]
    assert rows[1]["seat_3_decimal"] == float(rows[1]["seat_3"])
    assert solver.compare(vary="rolls=2").rows[0].gap is None
