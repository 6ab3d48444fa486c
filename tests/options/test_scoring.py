"""--scoring and --lookahead as people type them, and what the answers say."""

import re
import shlex
from fractions import Fraction

import pytest

import solver
from solver.options.given import read_options
from solver.options.setup import read_setup

RACE = "match --scoring cargo --players 2 --first-to 21"


@pytest.mark.parametrize(
    "other",
    [
        "--prizes 3,2",
        "--bust-prize 0",
        "--low",
        "--starter winner",
        "--variant admirals-choice",
        "--variant points-make-prizes",
        "--variant loser-drinks",
        "--goal win",
        "--admiral 1",
    ],
)
def test_a_contradiction_names_both_settings(scc, other):
    run = scc(f"{RACE} {other}")
    assert (run.status, run.out) == (2, "")
    assert f"{other} contradicts --scoring cargo" in run.err


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (f"{RACE} --ties split", "--ties split contradicts"),
        (f"{RACE} --standings 21,3", "that match is over"),
        ("match --players 2 --first-to 15 --no-finish-round", "Add --scoring cargo"),
        (f"{RACE} --no-finish-round --standings 15,3 --scores 9,4", "has reached 21"),
        ("match --scoring cargo --players 2 --rounds 3 --standings 4,5", "--played 1"),
        ("match --players 2 --rounds 4 --bust-prize 0 --standings 1,0", "as in --played 1"),
        ("match --players 2 --rounds 4 --ties all --standings 1,1", "as in --played 1"),
        ("match --scoring cargo --players 2 --rounds 3 --played 3", "that match is over"),
        ("match --scoring cargo --players 1 --first-to 21", "--first-to 21: this needs opponents"),
        ("match --players 1 --rounds 3", "--scoring cargo --rounds N"),
        ("match --players 2 --first-to 3 --standings 1.5,1", "give whole numbers"),
        ("plot race --output race.png", "needs --first-to"),
        ("plot race --output race.png --first-to 9 --players 3", "contradicts plot race"),
    ],
)
def test_refusals(scc, line, reason):
    run = scc(line)
    assert run.status == 2 and reason in run.err


@pytest.mark.parametrize(
    ("line", "option"),
    [
        (RACE, "--ties replay"),
        (RACE, "--played 2"),
        ("match --scoring cargo --players 2 --rounds 2", "--no-finish-round"),
        ("match --players 2 --first-to 2 --scoring places", "--no-finish-round"),
        ("round --players 2", "--lookahead turn"),
    ],
)
def test_an_option_with_no_effect_gets_a_note(scc, line, option):
    run = scc(f"{line} {option}")
    assert run.err.startswith(f"Note: {option} has no effect") and run.out == scc(line).out


@pytest.mark.slow
def test_an_answer_says_what_is_counted(scc):
    line = "match --players 2 --first-to 50 --standings 43,38 --starter fixed"
    wins, cargo = scc(f"{line} --scoring places"), scc(f"{line} --scoring cargo")
    assert "87.12%" in wins.out and "first to 50 round wins" in wins.out
    assert "74.52%" in cargo.out and "first to 50 points of cargo" in cargo.out
    assert "most prize points in 2 rounds" in scc("match --players 3 --rounds 2 --prizes 2,1").out


@pytest.mark.parametrize(
    "command", ["match", "advise --cargo 6", "table", "odds", "verify", "compare --vary rolls=2,3"]
)
def test_an_answer_owns_up_to_its_lookahead(scc, command):
    line = f"{command} --players 2 --first-to 2"
    assert "only to the end of the round" in scc(f"{line} --lookahead round").out
    assert "only to the end" not in scc(line).out


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "first_to": 9, "finish_round": False, "lookahead": "turn"},
        {"players": 2, "rounds": 2, "standings": (Fraction(7, 2), 0), "played": 0},
        {"players": 1, "rounds": 3, "played": 1, "target": 12},
    ],
)
def test_the_citation_and_the_settings_ask_the_same_question(scc, options):
    result = solver.match(scoring="cargo", **options)
    again = scc("", *shlex.split(result.citation().partition(": scc-solve ")[2]), "--format=json")
    assert tuple(map(Fraction, again.json["values"])) == result.values and not again.err
    assert solver.match(**result.settings).values == result.values


FORMATS = [
    *({"rounds": rounds} for rounds in (3, 7)),
    *({"first_to": wins} for wins in (3, 5, 10)),
    *({"variant": "points-make-prizes", "rounds": rounds} for rounds in (3, 5)),
    *({"variant": name, "first_to": 10} for name in ("long-voyage", "admirals-choice")),
    *({"scoring": "cargo", "first_to": points} for points in (21, 50, 100)),
    *({"scoring": "cargo", "rounds": rounds} for rounds in (3, 10)),
]


@pytest.mark.parametrize("options", FORMATS, ids=str)
def test_every_real_table_is_admitted_with_the_cure_that_its_refusal_names(options):
    for players in range(2, 11):
        asked = options | {"players": players}
        try:
            read_setup(read_options(solver.advise, asked))
        except solver.QuestionError as refusal:
            cure = re.search(r"Use --(floats|lookahead (\w+))", str(refusal))
            change = {"lookahead": cure[2]} if cure[2] else {"floats": True}
            assert read_setup(read_options(solver.advise, asked | change))


def test_a_lone_players_final_totals_are_decimals_under_floats():
    match = {"players": 1, "scoring": "cargo", "rounds": 12}
    exact, floats = (solver.match(**match, floats=on).distribution for on in (False, True))
    assert floats == pytest.approx(exact, rel=1e-10) and floats != exact
    assert all(10**40 % chance.denominator == 0 for chance in floats.values())
    assert solver.match(**match, floats=True).rows()[0]["at_least"] == 1
