"""The figures of a review, and the game that `play` ends with one."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
from fractions import Fraction
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

import solver
from tests import naive
from tests.games import cargo_matches, house_matches, house_rounds, house_rules, solo_goals

SMALL = {"faces": 3, "cargo": 2, "crew": 1}
TINY = {"faces": 2, "cargo": 2, "crew": 1, "rolls": 2}
CLI = [sys.executable, str(Path(__file__).parents[2] / "cli.py")]
PLAYER_KEYS = ["name", "decisions", "mistakes", "cost", "luck"]
SEEDS = st.integers(0, 999)


@st.composite
def solo_games(draw, **sizes):
    return draw(house_rules(**sizes)) | (draw(solo_goals()) or {"goal": "score"})


def any_game(**sizes):
    return house_rounds(**sizes) | any_match(**sizes | {"rolls": 2}) | solo_games(**sizes)


@st.composite
def any_match(draw, **sizes):
    lookahead = draw(st.sampled_from(["match", "turn", "round"]))
    return draw(house_matches(**sizes) | cargo_matches(**sizes)) | {"lookahead": lookahead}


def random_answers(seed):
    return Random(seed).choices(["s", "r", "r1", "k 2", "r 3", "2", "h", "?", ""], k=500)


@given(any_game(**SMALL), SEEDS, st.integers(0, 40) | st.just(500))
def test_a_record_of_play_reviews_to_the_same_figures(play, path, options, seed, answers):
    played, _ = play(random_answers(seed)[:answers], seed=seed, **options)
    assert solver.review(path, **options) == played
    assert all((move.cost > 0) <= (not move.played.best) for move in played.decisions)


@given(any_game(**SMALL), SEEDS)
def test_best_play_costs_nothing(play, options, seed):
    played, printed = play(["b"] * 500, seed=seed, **options | {"styles": "best"})
    assert {(player.mistakes, player.cost) for player in played.players} == {(0, 0)}
    assert "Tutor" not in printed and "stops here" not in printed


def every_turn(state, random, text="", chance=Fraction(1)):
    """Each way in which a turn can go under some habit: its text, chance and last state."""
    if state.moves:
        yield from after(state, state.play(random.choice(state.moves)), random, text, chance)
        return
    for dice, own in state.chances().items():
        throw = f" [{''.join(map(str, state.cargo or ()))}]{''.join(map(str, dice))}"
        yield from after(state, state.throw(dice), random, text + throw, chance * own)


def after(before, state, random, text, chance):
    if (
        state.scores == before.scores
        and state.order == before.order
        and state.seat == before.seat
        and not state.over
    ):
        yield from every_turn(state, random, text, chance)
    else:
        yield text, chance, state


@settings(max_examples=15)
@given(any_game(**TINY), SEEDS)
def test_luck_has_a_mean_of_zero_however_one_plays(review, options, seed):
    turns = list(every_turn(solver.Game(**options).start(), Random(seed)))
    assert sum(chance for _, chance, _ in turns) == 1
    lucks = [review(f"A:{text}", **options).players[0].luck for text, _, _ in turns]
    mean = sum(luck * chance for luck, (_, chance, _) in zip(lucks, turns))
    assert abs(mean) <= (0 if options.get("lookahead", "match") == "match" else 1e-11)


@given(solo_games(**SMALL), SEEDS)
def test_a_lone_result_is_the_start_plus_luck_less_cost(review, options, seed):
    random, game = Random(seed), solver.Game(**options)
    text, _, end = random.choice(list(every_turn(game.start(), random)))
    (player,) = review(text, **options).players
    sign = -1 if options["low"] and options.get("goal") == "score" else 1
    assert end.payoffs[0] == solver.odds(**options).value + sign * (player.luck - player.cost)


@pytest.mark.slow
@given(house_rounds(**TINY) | house_matches(**TINY), SEEDS)
def test_the_first_round_has_the_costs_of_the_naive_solver(play, options, seed):
    played, _ = play(random_answers(seed), seed=seed, **options)
    for move in played.decisions:
        if move.line == 3:
            where = {"cargo": move.cargo, "locked": move.locked, "rolls_left": move.rolls_left}
            values = naive.moves(**where, **options)
            assert move.cost == max(values.values()) - values[move.played.keep]


def test_luck_and_cost_in_a_tie_break_are_in_prizes(review):
    text, options = "A: 9\nB: 3\nC: 9\nA: 12\nC: 65411", {"ties": "turn", "prizes": "9,1,0"}
    (move,) = review(text, goal="points", **options).decisions
    chances = solver.advise(cargo="1,1", rolls_left=2, players=2, scores=12, ties="turn")
    assert move.played.value == 1
    assert move.cost == 8 * chances.positions[0].moves[0].value


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        "--first-to 3 --styles best,ahead,score --reroll locked",
        "--rounds 3 --leader-sets-rolls --prizes 3,2,1",
        "--variant long-voyage --rolls 5",
        "--goal score --low",
        "--scoring cargo --first-to 25 --lookahead turn",
    ],
)
def test_each_mistake_has_the_command_that_shows_it(play, scc, path, options):
    words = options.replace("--low", "--low 1").replace("sets-rolls", "sets-rolls 1").split()
    keywords = {name[2:].replace("-", "_"): v for name, v in zip(words[::2], words[1::2])}
    mistakes = 0
    for seed in range(3):
        played, _ = play(["r"] * 99, seed=seed, players=3, **keywords)
        for move in (move for move in played.decisions if move.cost):
            shown = scc("", *shlex.split(move.advise_command())[1:], "--format=json").json
            values = [Fraction(each["value"]) for each in shown["positions"][0]["moves"]]
            assert values[0] == move.best[0].value and move.played.value in values
            mistakes += 1
    command = shlex.split(path.read_text().splitlines()[1])[2:]
    assert mistakes and scc("", *command).out == played.render()


def test_names_stay_text(review):
    name = "=SUM(A1)<b>&_|\\{%"
    result = review(f"{name}: 65411\nBob: 9")
    assert next(csv.DictReader(StringIO(result.render("csv"))))["player"] == f"'{name}"
    assert json.loads(result.render("json"))["players"][0]["name"] == name
    assert "<b>" not in result.render("html") and "&lt;b&gt;&amp;" in result.render("html")
    assert r"&lt;b>&amp;\_\|\\" in result.render("markdown")
    assert r"\&\_\textbar{}\textbackslash{}\{\%" in result.render("latex")


def test_the_json_keys(review):
    data = json.loads(review("65424 [4]6", reroll="locked").render("json"))
    assert list(data["players"][0]) == [*PLAYER_KEYS, "cost_per_decision", "result"]
    first = data["decisions"][0]
    keys = ["line", "player", "cargo", "locked", "rolls_left", "played", "best", "cost"]
    assert list(first) == keys and list(first["played"]) == ["action", "keep", "value", "best"]
    assert "locked" not in json.loads(review("65424").render("json"))["decisions"][0]


def test_the_tutor_names_the_best_move_and_its_cost(play):
    games = [play(["s"], goal="score", seed=seed) for seed in range(30)]
    assert all(("Tutor" in printed) == played.players[0].mistakes for played, printed in games)
    assert any("Played: stop. Best: re-roll both. Cost: " in printed for _, printed in games)


def test_the_opponents_are_all_but_you(play):
    played, _ = play([], players=3, seat=2, opponents="ahead", seed=1)
    assert played.settings["styles"] == ("ahead", "best", "ahead")


@pytest.mark.slow
def test_play_works_through_a_pipe(tmp_path, scc):
    record, options = tmp_path / "game.txt", ["--first-to", "3", "--format", "json"]
    command = [*CLI, "play", "--seed", "1", "--record", record, *options]
    run = subprocess.run(command, input="s\n" * 50, capture_output=True, text=True, check=True)
    assert json.loads(run.stdout) == scc("review", record, *options).json
    assert "Winner: " in run.stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_keeps_the_game(tmp_path):
    record = tmp_path / "game.txt"
    command = [*CLI, "play", "--seed", "1", "--first-to", "9", "--seat", "2", "--record", record]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, **pipes, preexec_fn=as_in_a_terminal) as game:
        while game.stdout.read(1) not in (b"?", b""):
            pass
        game.send_signal(signal.SIGINT)
        game.wait(60)
        out, err = game.communicate()
    assert (game.returncode, err) == (0, b"") and b"Mistakes" in out
    assert "# Unfinished turn: " in record.read_text()
    assert solver.review(record, players=2, first_to=9).players[0].name == "Solver"


def test_the_review_does_not_replace_its_record(scc, path):
    path.write_text("9\n")
    run = scc("review", path, "--output", path)
    assert run.status == 2 and "replace the record" in run.err and path.read_text() == "9\n"


def test_names_survive_a_locale_that_lacks_their_letters(path):
    path.write_bytes("Zoë: 65411\n".encode())
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run([*CLI, "review", path, "--format=csv"], capture_output=True, env=narrow)
    assert ",Zoë," in run.stdout.decode()


def test_dice_of_many_faces_are_written_with_commas(play, path):
    options = {"faces": 12, "dice": 4, "sequence": 12, "reroll": "one", "rolls": 9, "goal": "score"}
    played, _ = play(["r"] * 9, seed=1, **options)
    assert played.decisions and solver.review(path, **options) == played


def test_a_mistake_has_no_command_that_would_give_other_figures(review):
    text = "A: 9\nB: 9\n{}: 12\n{}: 65411"
    tie_break, replay = text.format("A", "B"), text.format("B", "A")
    assert "advise" not in review(tie_break, ties="turn", first_to=2).render()
    assert "advise" not in review(replay, ties="replay", first_to=2, repeats=1).render()
    assert "advise" in review(tie_break, ties="turn").render()
    assert "advise" in review(replay, ties="replay", first_to=2).render()
