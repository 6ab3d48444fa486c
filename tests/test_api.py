import dataclasses
import doctest
import pickle
import re
import shlex
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given

import solver
from solver.options.catalog import ALIASES, GAME_OPTIONS, TurnOptions
from tests.games import matches, rounds


def test_every_public_name_exists():
    assert all(getattr(solver, name) for name in solver.__all__)
    assert files("solver").joinpath("py.typed").is_file()
    assert doctest.testmod(solver) == (0, 2)


def test_every_keyword_is_an_option_or_its_other_name():
    assert TurnOptions.__optional_keys__ == GAME_OPTIONS.keys() | ALIASES.keys() - {"-r", "-p"}


def test_results_are_frozen_values():
    odds = solver.odds()
    with pytest.raises(dataclasses.FrozenInstanceError):
        odds.mean = 0
    with pytest.raises(TypeError):
        odds.distribution[7] = 0
    assert {odds} == {pickle.loads(pickle.dumps(odds)), solver.odds(variant="basic")}


@pytest.mark.slow
def test_results_show_in_a_notebook_however_long():
    result = solver.match(players=2, first_to=2, rolls=400)
    assert "<table>" in result._repr_html_() and len(repr(result)) < 200


def test_the_exception_has_the_message_of_the_command_line(scc):
    with pytest.raises(solver.QuestionError) as refusal:
        solver.advise(cargo=66)
    assert scc("advise --cargo 66").err == f"Error: {refusal.value}\n"
    with pytest.raises(solver.QuestionError, match="Did you mean rolls_left"):
        solver.advise(cargo=6, roll_left=1)


@pytest.mark.parametrize(
    "line",
    [
        "advise 65422 --to-beat 9,9 --after 1 --variant dropping-anchor",
        "advise --thrown 5,3,2,2 --held 6",
        "advise 11111 --faces 8 --target 9 --low",
        "advise --cargo 6 -r 0 --sequence 1,1 --dice 4",
        "table -r 1 --players 3 --variant long-voyage --pot 9 --starter fixed",
        "odds -r 2 --style reckless",
        "odds -r 1 --goal score --players 2 --scores 7 --leader-sets-rolls --leader-used 2",
        "odds --throw 3 --faces 2",
        "round --players 3 --goal score --opponents score",
        "match --players 3 --rounds 3 --standings 3,1,2 --prizes 3,2,1 --admiral 1",
    ],
)
def test_a_citation_reproduces_its_result(scc, line):
    answer = scc(f"{line} --cite --format json").json
    command = answer["citation"].partition(f"scc-solve {solver.__version__}: scc-solve ")[2]
    again = scc(shlex.split(command)[0], *shlex.split(command)[1:], "--cite", "--format=json")
    assert again.json == answer and not again.err


@given(rounds() | matches(rolls=2))
def test_the_settings_ask_the_same_question(options):
    result = solver.round(**options)
    assert solver.round(**result.settings) == result


def test_no_type_name_is_defined_twice():
    sources = (path.read_text("utf-8") for path in Path(solver.__file__).parent.rglob("*.py"))
    pattern = r"^(?:class |(?=\w+ =))([A-Z][a-z]\w*)"
    names = Counter(name for source in sources for name in re.findall(pattern, source, re.M))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
