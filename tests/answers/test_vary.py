from fractions import Fraction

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
        ("--vary rolls=1..99999999999999", "--unlimited"),
        ("--vary first-to=1..200 --players 3", "--unlimited"),
    ],
)
def test_refusals_quote_the_option_and_give_a_cure(scc, line, cure):
    status, out, err = scc(f"compare {line}")
    assert (status, out) == (2, "")
    assert "--vary" in err
    assert cure in err


def test_only_an_option_that_bears_on_no_row_gets_a_note(scc):
    assert scc("compare --players 2 --vary ties=roll,turn --repeats 1").err == ""
    assert "--repeats 1 has no effect" in scc("compare --players 2 --repeats 1").err
    assert "--rolls 4 has no effect" in scc("compare --vary rolls=1,2 --rolls 4").err
    assert "only one game" in scc("compare --vary pot=2,3").err
