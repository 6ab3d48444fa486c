"""What newcomers type first: near misses, and options that do not count."""

import re

import pytest

import solver
from solver.game.variants import VARIANTS


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("odds --reroll boht", "both"),
        ("odds --reroll all", None),
        ("odds --reroll ant-hill", None),
        ("odds --variant anchor", "dropping-anchor"),
        ("odds --style worst", None),
        ("round --players 2 --ties reroll", "roll"),
        ("match --players 2 --first-to 2 --starter bakc", "back"),
        ("match --players 2 --first-to 2 --starter loser", None),
        ("advise --score 9", "--scores"),
        ("advise --scors 9", "--scores"),
        ("odds --no-lwo", "--no-low"),
        ("odds --unlimted", "--unlimited"),
        ("advise --rolls_left 1", "--rolls-left"),
        ("advise --throw 6", "--thrown"),
        ("compare --vary face=6,8", "faces"),
        ("advice", "advise"),
        ("help refres", "refresh"),
        ("frobnicate", None),
    ],
)
def test_a_wrong_name_gets_the_one_that_was_meant_or_no_guess(scc, line, guess):
    status, out, err = scc(line)
    assert (status, out) == (2, "")
    assert re.findall(r"Did you mean (\S+)\?", err) == ([guess] if guess else [])


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("65422", "a command comes first"),
        ("--players 3 round", "a command comes first"),
        ("advise 8", "with --cargo"),
        ("odds 2 4 -r 1", "with --cargo"),
        ("review a.txt b.txt", "The record is given more than once (a.txt, b.txt). Give only one."),
    ],
)
def test_a_near_miss_shows_what_to_type(scc, line, meant):
    status, out, err = scc(line)
    assert (status, out) == (2, "") and meant in err


def test_words_that_ask_for_help(scc):
    assert scc("help") == scc("HELP") == scc("help --help") == scc("--help")
    assert scc("help odds") == scc("odds --help")
    assert scc("rules").status == 0 and "captain" in scc("rules").out
    assert all(name in scc("variants").out for name in VARIANTS)


@pytest.mark.parametrize(
    ("line", "quote"),
    [
        ("match --players 2 --best-of 0", "--best-of 0:"),
        ("match --best-of 3", "--best-of 3:"),
        ("match --players 2 --best-of 3 --rounds 5", "--best-of 3"),
        ("match --players 9 --best-of 99", "--best-of 99"),
        ("compare --best-of 3", "--best-of 3:"),
        ("compare --players 2 --vary best-of=0", "--vary best-of=0:"),
        ("odds --style x", "--style x:"),
        ("table -r 3", " -r 3:"),
        ("table --rolls-left 3", "--rolls-left 3:"),
    ],
)
def test_an_error_quotes_the_option_as_it_was_typed(scc, line, quote):
    assert quote in scc(line).err


NEEDS = {
    "advise": "65422",
    "round": "--players 2",
    "match": "--players 2 --first-to 1",
    "plot": "--output odds.svg",
    "simulate": "--games 10",
}


@pytest.mark.parametrize("name", ["table", "odds", "compare", "verify", "graph", *NEEDS])
def test_every_command_notes_an_option_without_effect(scc, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = scc(f"{name} {NEEDS.get(name, '')} --repeats 2 --reroll none --opponents score -p 2")
    assert run.status == 0
    for option in "--repeats 2", "--opponents score":
        assert run.err.count(f"Note: {option} has no effect on this answer.") == 1


def test_the_starter_counts_where_a_round_can_have_no_winner():
    match = {"players": 2, "first_to": 1, "rounds": 2, "bust_prize": 0}
    fixed = solver.match(**match, starter="fixed")
    assert not fixed.notes and fixed.values != solver.match(**match).values


def test_a_short_flag_is_no_keyword_and_no_key_of_a_file(scc, tmp_path):
    with pytest.raises(solver.QuestionError, match="r: no such option"):
        solver.advise(cargo=9, r=1)
    (tmp_path / "house.toml").write_text("r = 1")
    assert "unknown key r" in scc("advise --cargo 9 --rules", tmp_path / "house.toml").err
    assert "-r 3:" in scc("advise --cargo 9 -r 3").err
