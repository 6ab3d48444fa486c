"""Reading --weights, --cargo-score and --payout."""

from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import solver
from solver.answers import vary
from solver.options.catalog import GAME_OPTIONS
from solver.options.given import only_value, read_options, read_setting
from solver.options.values import spelled, spelled_row

WEIGHTS, CARGO_SCORE, PAYOUT = map(GAME_OPTIONS.get, ("weights", "cargo_score", "payout"))
CARGO_SCORES = (((1, 1), 13), ((2, 6), Fraction(1, 2)))
PAYOUTS = ((0, -1), (9, 1), (Fraction(19, 2), Fraction(1, 10)))


def read(option, value):
    return read_setting(option, value, unlimited=False)[0]


@pytest.mark.parametrize("value", ["1,1/2,0.1", "1 .5 1/10", [1, Fraction(1, 2), 0.1]])
def test_weights(value):
    assert read(WEIGHTS, value) == (1, Fraction(1, 2), Fraction(1, 10))


@pytest.mark.parametrize(
    "value",
    [
        "1,1=13,6,2=1/2",
        "2+6 = 1 / 2; 1 1 = 13",
        "1-1=13 2-6=.5 1,1=13.0,",
        ["6,2=0.5", "1,1=13"],
        {(6, 2): 0.5, (1, 1): 13},
        {"6,2": "1/2", "1,1": 13},
        [([1, 1], 13), ([2, 6], 0.5)],
        only_value(CARGO_SCORE, ["1,1=13", "2,6=1/2"]),
    ],
)
def test_cargo_scores(value):
    assert read(CARGO_SCORE, value) == CARGO_SCORES


@pytest.mark.parametrize(
    "value",
    [
        "9=1,9.5=0.1,bust=-1",
        "0=-1 BUST = -1, 19/2=1/10; 9=+1",
        {9: 1, 9.5: 0.1, "bust": -1},
        {0: -1, "9": "1", Fraction(19, 2): 0.1},
    ],
)
def test_payouts(value):
    assert read(PAYOUT, value) == PAYOUTS


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        (WEIGHTS, "1,0,1", "--weights 1,0,1: 0 is not a number above 0"),
        (WEIGHTS, [1, -2], "-2 is not a number above 0"),
        (CARGO_SCORE, "1,2=13,2,1=14", "2,1 is given both 13 and 14"),
        (CARGO_SCORE, {(1, 1): 0}, "--cargo-score 1,1=0: 0 is not a number above 0"),
        (CARGO_SCORE, "0,1=3", "0,1 cannot be read"),
        (CARGO_SCORE, "1,,1=3", "1,,1 cannot be read"),
        (CARGO_SCORE, "1,1", "as in 1,1=13"),
        (CARGO_SCORE, "1,1=13,2", "as in 1,1=13"),
        (CARGO_SCORE, "1,1=2=3", "as in 1,1=13"),
        (CARGO_SCORE, 13, "as in 1,1=13"),
        (PAYOUT, "0=1,bust=-1", "bust is given both 1 and -1"),
        (PAYOUT, "9,10=1", "9,10 cannot be read"),
        (PAYOUT, {-9: 1}, "-9 cannot be read"),
        (PAYOUT, "9=lots", "lots is not an amount"),
        (PAYOUT, {9: None}, "None is not an amount"),
        (PAYOUT, {9: 10**40}, "past the limit"),
        (PAYOUT, {}, "as in 9=1,10=2,bust=-1"),
    ],
)
def test_refusals(option, value, message):
    with pytest.raises(solver.QuestionError, match=message):
        read(option, value)


@pytest.mark.parametrize(
    "text",
    [
        'cargo-score = "1,1=13, 2,6=1/2"\npayout = "9=1,9.5=0.1,bust=-1"',
        'cargo score = ["1,1=13", "2,6=1/2"]\npayout = {9 = 1, "9.5" = 0.1, bust = -1}',
        '[cargo-score]\n"1,1" = 13\n2-6 = 0.5\n[payout]\n0 = -1\n9 = 1\n"19/2" = "1/10"',
    ],
)
def test_rules_files(tmp_path, text):
    (path := tmp_path / "house.toml").write_text(text)
    read = read_options(solver.odds, {"rules": path})
    values = {name: read.value(name) for name in read}
    assert values == {"cargo_score": CARGO_SCORES, "payout": PAYOUTS}


amounts = st.fractions(-20, 20, max_denominator=6)
cargoes = st.lists(st.integers(1, 12), min_size=1, max_size=3).map(lambda d: tuple(sorted(d)))


@given(
    st.tuples(st.just(PAYOUT), st.dictionaries(amounts.map(abs), amounts, min_size=1))
    | st.tuples(st.just(CARGO_SCORE), st.dictionaries(cargoes, amounts.filter(lambda x: x > 0)))
)
def test_a_table_reads_back_from_its_settings_and_its_spelling(case):
    option, table = case
    pairs = read(option, table)
    assert pairs == tuple(sorted(table.items())) == read(option, pairs)
    assert read(option, spelled(pairs)) == pairs


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("cargo_score", "1+1=13+2+6=1/2", CARGO_SCORES),
        ("payout", "0=-1+9=1+19/2=1/10", PAYOUTS),
        ("weights", "1+1+2", (1, 1, 2)),
    ],
)
def test_vary_joins_the_parts_with_plus(name, typed, value):
    assert spelled_row(value) == typed
    for rows in f"{name}={typed},{typed}", {name: [value, typed]}:
        varied, _ = vary.typed_values(read_options(solver.compare, {"vary": rows}))
        assert [setting.value for setting in varied[name].values()] == [value]
