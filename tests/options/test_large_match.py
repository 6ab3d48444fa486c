"""The defaults of --floats and --lookahead follow the format, and an answer in floats says so."""

import csv
import re
import shlex
from fractions import Fraction
from io import StringIO

import pytest

import solver
from solver.cli.app import ask, parsed
from solver.cli.commands import load

RACE = "--scoring cargo -p 3 --first-to 30"  # slow in fractions, and quick in floats
SHORT = "--scoring cargo -p 2 --first-to 12"
CROWD = "-p 8 --first-to 10"  # too large to solve whole
DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")


class Settled(Exception):
    pass


@pytest.fixture
def way(monkeypatch):
    """The lookahead and whether it is in floats, for a command line that is not solved."""

    def stop(setup, *_):
        raise Settled(setup.lookahead.name, setup.in_floats)

    def of(line):
        name, *words = line.split()
        with monkeypatch.context() as patch, pytest.raises(Settled) as settled:
            patch.setattr("solver.options.setup.admit", stop)
            ask(load(name), parsed(name, words))
        return settled.value.args

    return of


@pytest.mark.parametrize("more", ["", "--format md", "--format html", "--pick values.1"])
def test_people_get_floats_only_where_fractions_are_slow(way, more):
    assert way(f"match {RACE} {more}") == ("match", True)
    assert way(f"match {SHORT} {more}") == ("match", False)


@pytest.mark.parametrize(
    "more", ["--format json", "--format csv", "--exact", "--cite", "--digits 9", "--no-floats"]
)
def test_programs_and_citations_get_the_whole_match_in_fractions(way, more):
    assert way(f"advise --cargo 7 {RACE} {more}") == ("match", False)
    assert way(f"advise --cargo 7 {CROWD} {more}") == ("match", False)


def test_only_advice_in_text_looks_less_far_by_itself(way):
    assert way(f"advise --cargo 7 {CROWD}") == way(f"table {CROWD}") == ("round", True)
    for line in "match", "odds", "verify", "table --format md", "table --pick value":
        assert way(f"{line} {CROWD}") == ("match", False)
    assert way(f"verify {RACE}") == ("match", False)
    assert way(f"match {CROWD} --lookahead auto --format json") == ("round", True)


def test_auto_takes_the_whole_match_near_its_end(way):
    assert way(f"table {CROWD} --standings 9,8,9,8,9,9,8,7") == ("match", False)
    race = "table --scoring cargo -p 4 --first-to 100"
    assert way(race)[0] != "match"
    assert way(f"{race} --standings 90,85,88,93")[0] == "match"


def test_a_rules_file_comes_before_the_defaults(way, tmp_path):
    (file := tmp_path / "house.toml").write_text('lookahead = "turn"')
    assert way(f"table {SHORT} --rules {file}") == ("turn", True)
    file.write_text("floats = false")
    assert way(f"table {RACE} --rules {file}") == ("match", False)


@pytest.mark.parametrize(
    "more", ["--floats --exact", "--lookahead turn --exact", "--lookahead round --no-floats"]
)
def test_floats_have_no_exact_fraction(scc, more):
    run = scc(f"match {SHORT} {more}")
    assert (run.status, run.out) == (2, "")
    assert all(word in run.err for word in more.split())


def test_python_cannot_render_floats_as_exact():
    result = solver.match(players=2, scoring="cargo", first_to=12, floats=True)
    with pytest.raises(solver.QuestionError, match="--exact"):
        result.render(exact=True)
    assert all(type(value) is Fraction for value in result.values)


def test_the_line_under_the_verdict_says_how_far_it_looks(scc):
    _, says, *_ = scc(f"advise --cargo 7 -r 1 {CROWD}").out.split("\n\n")
    assert says.startswith("This looks ahead only to the end of the round")
    assert "looks ahead" not in scc(f"advise --cargo 7 -r 1 {SHORT}").out


def values_in(data, key=""):
    """Every value under the goal in some JSON."""
    if isinstance(data, dict):
        return [value for name, item in data.items() for value in values_in(item, name)]
    if isinstance(data, list):
        return [value for item in data for value in values_in(item, key)]
    keys = "value", "values", "cost", "cost_per_decision", "luck", "loses", "gap", "exact"
    return [data] if key in keys and isinstance(data, str) else []


@pytest.mark.parametrize("game", [f"{SHORT} --floats", "-p 2 --first-to 2 --lookahead turn"])
@pytest.mark.parametrize(
    "command",
    [
        "advise --cargo 7",
        "advise 65321 -r 1",
        "advise --cargo 7 -r 2 --explain",
        "table",
        "odds",
        "odds --given crew",
        "round",
        "match",
        "verify",
        "compare --styles best,score",
        "review {record}",
    ],
)
def test_json_has_decimals_that_agree_with_the_fractions(scc, tmp_path, command, game):
    (record := tmp_path / "game.txt").write_text("Ann: 65412 34\nBob: 65466 12 11\n")
    line = f"{command.format(record=record)} {game} --format json"
    answer = scc(line).json
    found = values_in(answer)
    assert found and all(map(DECIMAL.fullmatch, found))
    assert all(row["settings"]["floats"] for row in answer.get("rows", [answer]))
    if "--floats" in game:
        exact = values_in(scc(line.replace("--floats", "")).json)
        assert list(map(Fraction, found)) == pytest.approx(list(map(Fraction, exact)), abs=1e-10)


def test_no_format_shows_a_float_as_a_fraction(scc):
    line = "match --scoring cargo -p 2 --rounds 1 --scores 7,7 --floats"
    assert "1/2" in scc(line.replace("--floats", "")).out
    for format in "text", "md", "html", "latex", "csv", "json":
        assert "1/2" not in scc(f"{line} --format {format} --cite").out
    rows = csv.DictReader(StringIO(scc(f"{line} --format csv").out))
    assert [row["value"] for row in rows] == ["0.5", "0.5"]


@pytest.mark.parametrize("game", [f"{SHORT} --floats", f"{SHORT} --lookahead turn"])
def test_a_citation_owns_up_to_floats_and_reproduces_them(scc, game):
    answer = scc(f"match {game} --cite --format json").json
    assert "in floating point" in answer["citation"]
    words = shlex.split(answer["citation"].rpartition(": scc-solve ")[2])
    assert scc(*words, "--cite", "--format=json").json == answer


@pytest.mark.parametrize("command", ["advise --cargo 7", "table", "match"])
def test_text_in_floats_is_the_text_in_fractions(scc, command):
    line = f"{command} --scoring cargo -p 3 --first-to 14 --standings 3,0,8"
    assert scc(f"{line} --floats").out == scc(f"{line} --no-floats").out


@pytest.mark.slow
def test_a_policy_under_auto_gives_the_advice_of_the_command_all_through_a_match():
    game = {"players": 6, "first_to": 8, "lookahead": "auto"}
    policy = solver.Game(**game).solve()
    for standings, lookahead in ((1, 0, 0, 2, 0, 0), "round"), ((7, 6, 7, 5, 6, 7), "match"):
        where = {"rolls_left": 1, "standings": standings, "scores": (6,)}
        advice = solver.advise("65434", **game, **where)
        assert advice.settings["lookahead"] == lookahead
        assert policy.best("65434", **where) == advice.positions[0].moves[0]
        same = policy.advise("65434", **where)
        assert (same.positions, same.settings) == (advice.positions, advice.settings)
