import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

import solver
from tests.games import COMMANDS

SAME_POSITION = [
    "65422",
    "6 5 4 2 2",
    "6,5,4,2,2",
    "6-5-4-2-2",
    "2,6,2,4,5",
    "654 22",
    "--cargo 2,2",
    "--cargo 2+2",
    "--thrown 2,4,2 --held 5,6",
    "--thrown 22 --held 654",
    "--thrown 65422",
]


@pytest.mark.parametrize("typed", SAME_POSITION)
def test_ways_to_type_a_position(scc, typed):
    (position,) = scc(f"advise {typed} -r 1 --format json").json["positions"]
    assert (position["cargo"], position["rolls_left"]) == ([2, 2], 1)


def test_totals_and_dice():
    def cargoes(cargo, **options):
        return [p.cargo for p in solver.advise(cargo=cargo, rolls_left=1, **options).positions]

    assert cargoes("11") == [(5, 6)] and cargoes(12) == [(6, 6)] and cargoes("2 4") == [(2, 4)]
    assert cargoes("11,12", faces=12) == [(11, 12)] and cargoes(3, dice=4) == [(3,)]
    assert solver.advise("12 11 10 1 12", faces=12).positions[0].cargo == (1, 12)
    assert solver.advise(held=12, faces=12).positions[0].held == (12,)


@pytest.mark.parametrize(
    "name", ["Shifting Cargo", "SHIFTING_CARGO", " shifting-cargo ", "shifting\u2013\uff43argo"]
)
def test_names_are_forgiving(name):
    assert solver.odds(variant=name).settings["reroll"] == "one"


def test_other_names_are_forgiving(scc):
    settings = scc("round --players 2 --goal AVOID_LAST --format JSON --styles", "Stop At:8").json
    assert settings["settings"]["styles"] == ["stop-at:8"] * 2
    assert (
        solver.match(players=2, first_to=1, variant="Admiral's Choice").settings["starter"]
        == "admiral"
    )


@pytest.mark.parametrize("bonus", ["0.1", "1/10", " 1 / 10", ".1", "1e-1", 0.1, Fraction(1, 10)])
def test_numbers_are_exact(bonus):
    assert solver.odds(bonus=bonus).settings["bonus"] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("options", "goal"),
    [
        ({}, "score"),
        ({"target": 9, "players": 2}, "target"),
        ({"players": 2}, "win"),
        ({"players": 2, "prizes": 1}, "win"),
        ({"players": 2, "prizes": 2}, "points"),
        ({"players": 2, "best_of": 1, "variant": "long-voyage,points-make-prizes"}, "match"),
        ({"players": 2, "variant": "long-voyage"}, "pot"),
        ({"players": 2, "variant": "long-voyage", "goal": "win"}, "win"),
        ({"players": 2, "variant": "long-voyage,loser-drinks"}, "avoid-last"),
        ({"players": 2, "variant": "points-make-prizes"}, "points"),
        ({"variant": "long-voyage"}, "score"),
    ],
)
def test_the_default_goal(options, goal):
    assert solver.odds(**options).settings["goal"] == goal


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("advise", "--cargo"),
        ("advise 6542", "6542|4 dice|5"),
        ("advise 65427", "65427|no face 7"),
        ("advise 65x22", "65x22|whole numbers"),
        ("advise --cargo 66", "--cargo 66|6,6"),
        ("advise --cargo 16", "--cargo 16|1,6"),
        ("advise --cargo 2,5 --locked 5 --reroll locked -r 2", "--locked 5|only a re-roll"),
        ("advise --cargo 1", "--cargo 1|2 to 12"),
        ("advise --cargo 1,2,3", "--cargo 1,2,3|3 dice"),
        ("advise --cargo 0,6", "no face 0"),
        ("advise --dice 65422", "--dice 65422|--thrown"),
        ("advise --dice 6,5,4,2,2", "--thrown 6,5,4,2,2"),
        ("advise --thrown 5,3,2,2 --held 5", "--held 5|6,5,4"),
        ("advise --thrown 5,3,2 --held 6", "--thrown 5,3,2|4"),
        ("advise --held 654", "--thrown"),
        ("advise 65422 --cargo 4", "65422|--cargo 4"),
        ("advise --cargo 4 --held 6", "--held 6|--cargo 4"),
        ("advise --cargo 6 -r 3", "-r 3|at most 2"),
        ("advise --cargo 6 -r -1", "-r -1"),
        ("odds --cargo 2,4", "--rolls-left"),
        ("odds --variant shifting-carg", "Did you mean shifting-cargo"),
        ("odds --variant shifting-cargo --reroll any", "--reroll any|--variant shifting-cargo"),
        ("odds --reroll one --reroll any", "--reroll one|--reroll any"),
        ("odds --low --variant dropping-anchor", "--low|dropping-anchor"),
        ("odds --bonus -1", "--bonus -1"),
        ("odds --bonus 1/0", "--bonus 1/0"),
        ("odds --bonus nan", "--bonus nan"),
        ("odds --dice 3", "--dice 3|cargo"),
        ("odds --faces 2", "--faces 2|--sequence"),
        ("odds --sequence 7,6", "--sequence 7,6|no face 7"),
        ("odds --goal target", "--target"),
        ("odds --style cautios", "Did you mean cautious"),
        ("odds --style cautious --dice 6", "cautious|stop-at"),
        ("odds --format yaml", "--format yaml"),
        ("odds --output nowhere/odds.txt", "--output nowhere/odds.txt|folder"),
        ("odds --rules nowhere.toml", "--rules nowhere.toml"),
        ("odds --scores 7", "--scores 7|--players"),
        ("odds --ties turn", "--ties turn|--players"),
        ("odds --styles best,score", "best,score|--players"),
        ("odds --variant loser-drinks", "loser-drinks|--players"),
        ("round", "--players"),
        ("round --players 2 --cargo 12", "--cargo 12|odds"),
        ("match --players 2 --rounds 3 --held 6", "--held 6|odds"),
        ("round --players 1", "--players 1"),
        ("round --players 2 --scores 1", "--scores 1|no turn"),
        ("round --players 2 --scores 7,7,7", "--scores 7,7,7"),
        ("round --players 3 --scores 7,,7", "missing"),
        ("table --players 2 --scores 7,7", "no seat"),
        ("round --players 3 --styles best,score", "best,score|3 players"),
        ("round --players 3 --scores 7 --leader-sets-rolls", "--leader-used"),
        ("round --players 3 --scores 0 --leader-sets-rolls --leader-used 2", "--leader-used 2"),
        ("round --players 3 --scores 7,14 --leader-sets-rolls --leader-used 2 --bonus 1", "14"),
        ("round --players 2 --goal pot --ties turn", "--ties turn|--goal pot"),
        ("round --players 2 --goal points --ties lose", "--ties lose"),
        ("round --players 2 --goal points --prizes 1,2", "--prizes 1,2"),
        ("round --players 2 --variant long-voyage,points-make-prizes", "long-voyage|points-make"),
        ("odds --to-beat 9 --ties replay --after 2", "--to-beat 9|--players 4 --scores 9"),
        ("odds --to-beat 9 --variant loser-drinks", "--players 2 --scores 9"),
        ("odds --to-beat 13", "--to-beat 13"),
        ("match --players 2", "--first-to"),
        ("match --first-to 3", "--players"),
        ("match --players 2 --first-to 3 --ties lose", "--ties lose|--first-to 3"),
        ("match --players 2 --first-to 3 --variant loser-drinks", "loser-drinks|--first-to 3"),
        ("match --players 2 --first-to 3 --prizes 1.5", "--prizes 1.5|whole"),
        ("match --players 2 --first-to 3 --standings 1", "--standings 1"),
        ("match --players 2 --first-to 3 --standings 3,1", "over"),
        ("match --players 2 --rounds 3 --standings 2,1", "over"),
        ("match --players 3 --rounds 3 --prizes 3,2,1 --standings 2,2,2", "reach"),
        ("match --players 2 --rounds 5 --standings 2,1 --played 2", "--played 2|3 rounds"),
        ("match --players 2 --first-to 3 --standings 1,0 --admiral 2", "--admiral 2"),
        ("match -p 3 --first-to 9 --prizes 3,2,1 --standings 3,4,5 --admiral 1", "just won"),
        ("match --players 2 --first-to 3 --standings 1,0 --admiral 3", "--admiral 3"),
        ("match --players 2 --first-to 3 --standings 1,0 --admiral 1 --starter fixed", "fixed"),
    ],
)
def test_a_bad_question_is_refused(scc, line, words):
    status, out, err = scc(line)
    assert (status, out) == (2, "")
    assert [word for word in words.split("|") if word not in err] == []


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        ("odds", "--variant admirals-choice"),
        ("odds", "--leader-sets-rolls"),
        ("odds --goal score", "--target 9"),
        ("odds --goal score", "--players 3"),
        ("odds", "--digits 3"),
        ("table", "--cargo 6"),
        ("advise 65422", "--style reckless"),
        ("round --players 2", "--repeats 3"),
        ("round --players 2", "--starter fixed"),
        ("round --players 2 --goal win", "--prizes 2,1"),
    ],
)
def test_an_idle_option_gets_a_note_and_changes_nothing(scc, line, idle):
    plain, noted = scc(f"{line} --format json"), scc(f"{line} {idle} --format json")
    assert noted.json == plain.json and not plain.err
    assert idle.split()[-1] in noted.err and "no effect" in noted.err


@pytest.mark.parametrize(
    ("line", "moot"),
    [
        ("round --players 2 --rolls 1", "--bonus 1"),
        ("round --players 2 --rolls 1", "--leader-sets-rolls"),
        ("round --players 2 --reroll none", "--styles cautious"),
        ("round --players 2 --scores 7", "--opponents cautious"),
        ("round --players 2 --ties replay --repeats 0", "--starter fixed"),
        ("match --players 2 --first-to 1", "--starter winner"),
        ("round --players 2 --scores 7,8", "--opponents cautious"),
        ("match --players 2 --first-to 3 --prizes 3,1", "--starter fixed"),
        ("match --players 2 --first-to 2 --prizes 3,1", "--starter fixed"),
    ],
)
def test_a_moot_option_gets_a_note(scc, line, moot):
    plain, noted = scc(f"{line} --format json"), scc(f"{line} {moot} --format json")
    assert noted.json["values"] == plain.json["values"] and not plain.err
    assert f"{moot} has no effect" in noted.err


def test_the_opponents_count_while_one_is_still_to_play():
    table = {"players": 3, "scores": 7}
    habit = solver.round(**table, opponents="cautious")
    assert not habit.notes and habit.values != solver.round(**table).values


def test_only_a_picked_table_has_a_format(scc):
    table = scc("table --pick thresholds --format markdown")
    assert "| 1 | 7 or more |" in table.out and not table.err
    figure = scc("odds --pick crew --format latex")
    assert figure.out == "54.00%\n" and "--format latex has no effect" in figure.err


def test_the_output_does_not_replace_the_rules_file(scc, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("players = 2\n")
    assert "would replace the rules file" in scc("odds --rules", house, "--output", house).err
    assert house.read_text() == "players = 2\n"


def test_the_output_does_not_replace_a_record_on_standard_input(tmp_path):
    record = tmp_path / "friday.txt"
    record.write_text("Ann: 9\nBob: 7\n")
    line = [sys.executable, "-m", "solver", "review", "-", "--output", record]
    with record.open() as source:
        done = subprocess.run(line, stdin=source, capture_output=True, text=True)
    assert done.returncode == 2 and "would replace the record" in done.stderr
    assert record.read_text() == "Ann: 9\nBob: 7\n"


TYPED = ["0", "1", "2", "3", "7", "-1", "1/2", "2,1", "1,0,0", "6,5", "65422", "", ",", "x", "\0"]
TYPED += ["win", "pot", "turn", "replay", "any", "admiral", "score", "long-voyage", "\u0663", "1e9"]
TYPED += [True, 2.5, float("inf"), [], [[1]], {"a": 1}, b"6", object(), 10**5000]


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(["advise", "table", "odds", "round", "match"]), st.data())
def test_any_arguments_give_an_answer_or_the_one_exception(command, data):
    names = st.sampled_from(sorted(COMMANDS[command].options.keys() - {"unlimited"}))
    base = {"advise": {"cargo": 6}, "round": {"players": 3}, "match": {"players": 2, "rounds": 2}}
    value = st.integers(0, len(TYPED) - 1)
    picks = data.draw(st.dictionaries(names, value, min_size=1, max_size=3))
    options = base.get(command, {}) | {name: TYPED[index] for name, index in picks.items()}
    try:
        assert getattr(solver, command)(**options)._repr_html_().startswith("<div")
    except solver.QuestionError as refusal:
        assert 10 < len(str(refusal)) < 500
