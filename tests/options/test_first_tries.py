"""What newcomers type first: near misses, other words, and options that do not count."""

import re

import pytest

import solver
from solver.game.variants import VARIANTS
from tests.games import COMMANDS


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("odds --reroll either", "any"),
        ("odds --reroll all", "both"),
        ("odds --reroll unlocked", "any"),
        ("odds --reroll boht", "both"),
        ("odds --reroll Freeze", "locked"),
        ("odds --reroll ant-hill", None),
        ("odds --variant anchor", "dropping-anchor"),
        ("odds --variant no-dropping-anchor", None),
        ("odds --style worst", None),
        ("odds --style safe", "cautious"),
        ("round --players 2 --ties reroll", "roll"),
        ("round --players 2 --ties playoff", "turn"),
        ("round --players 2 --goal lose", "avoid-last"),
        ("match --players 2 --first-to 2 --starter loser", None),
        ("odds --scoring sum", "cargo"),
        ("advise --score 9", "--scores"),
        ("advise --scors 9", "--scores"),
        ("advise --total 9", "--cargo"),
        ("advise --points 9", None),
        ("odds --no-lwo", "--no-low"),
        ("odds --unlimted", "--unlimited"),
        ("odds --sides 8", "--faces"),
        ("advise --rolls_left 1", "--rolls-left"),
        ("advise --throw 6", "--thrown"),
        ("compare --vary sides=6,8", "faces"),
        ("advice", "advise"),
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
        ("65422", "scc-solve advise 65422"),
        ("6 5 4 2 2 -r 1", "scc-solve advise 6 5 4 2 2 -r 1"),
        ("--players 3 round", "scc-solve round --players 3"),
        ("advise 8", "--cargo 8"),
        ("advise 10", "--cargo 10"),
        ("odds 2 4 -r 1", "--cargo 2,4"),
        ("advise 66", "--cargo 6,6"),
    ],
)
def test_a_near_miss_shows_what_to_type(scc, line, meant):
    status, out, err = scc(line)
    assert (status, out) == (2, "") and meant in err


def test_words_that_ask_for_help(scc):
    assert scc("help") == scc("HELP") == scc("--help")
    assert scc("help odds") == scc("odds help") == scc("odds --help")
    assert scc("version") == scc("--version")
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


def test_rolls_beside_a_position_gets_a_note_on_rolls_left():
    assert "-r 1" in solver.advise("65411", rolls=1).notes[0]
    assert not solver.advise("65411", rolls=2, rolls_left=1).notes
    assert not solver.advise("65411", rolls=4).notes and not solver.odds(rolls=1).notes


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
    run = scc(f"{name} {NEEDS.get(name, '')} --pot 10 --reroll none --opponents score --players 2")
    assert run.status == 0
    for option in "--pot 10", "--opponents score":
        assert re.search(f"{option} has no effect .*To make it count, ", run.err)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("odds --players 2 --pot 10", "--goal pot"),
        ("odds --players 2 --prizes 2,1", "--goal points"),
        ("odds --target 9 --payout 12=1", "--goal payout"),
        ("odds --players 2 --repeats 1", "--ties turn"),
        ("odds --after 1", "--to-beat 9"),
        ("advise 65422 -r 1 --locked 2", "--reroll locked"),
    ],
)
def test_the_cure_in_a_note_makes_the_option_count(scc, line, cure):
    option = " ".join(line.split()[-2:])
    assert re.search(f"{option} has no effect.*{cure}", scc(line).err)
    cured = scc(f"{line} {cure}")
    assert cured.status == 0 and option not in cured.err


@pytest.mark.parametrize(
    ("match", "idle"),
    [
        ("--first-to 3 --styles score", "--lookahead turn"),
        ("--first-to 3 --reroll none", "--lookahead turn"),
        ("--rounds 1", "--lookahead round"),
        ("--first-to 3", "--rounds 9"),
        ("--rounds 3", "--first-to 9"),
        ("--rounds 2 --scoring cargo", "--first-to 25"),
        ("--first-to 3 --prizes 3,1", "--starter fixed"),
        ("--rounds 3", "--pot 5"),
    ],
)
def test_a_setting_that_cannot_change_a_match_gets_a_note(scc, match, idle):
    line = f"match --players 2 {match} --format json"
    run = scc(f"{line} {idle}")
    assert f"{idle} has no effect" in run.err and "add --goal" not in run.err
    assert run.json["values"] == scc(line).json["values"]


def test_the_starter_counts_where_a_round_can_have_no_winner():
    match = {"players": 2, "first_to": 1, "rounds": 2, "bust_prize": 0}
    fixed = solver.match(**match, starter="fixed")
    assert not fixed.notes and fixed.values != solver.match(**match).values


def test_an_option_of_another_command_names_one_that_takes_it():
    assert "use it with advise" in solver.table(cargo=6).notes[0]
    assert COMMANDS["advise"].uses("cargo")


def test_a_short_flag_is_no_keyword_and_no_key_of_a_file(scc, tmp_path):
    with pytest.raises(solver.QuestionError, match=r"Did you mean rolls_left\?"):
        solver.advise(cargo=9, r=1)
    (tmp_path / "house.toml").write_text("r = 1")
    assert "unknown key r" in scc("advise --cargo 9 --rules", tmp_path / "house.toml").err
    assert "-r 3:" in scc("advise --cargo 9 -r 3").err
