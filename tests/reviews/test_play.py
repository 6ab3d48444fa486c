"""Several games running, drills, the screen, and the file that `play` keeps."""

import io
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import Mock, call, patch

import pytest

import solver
from solver import QuestionError
from solver.answers.solution import Solution
from solver.limits.progress import METER
from solver.output.files import write_whole
from solver.reviews.drill import deal

CLI = [sys.executable, str(Path(__file__).parents[2] / "cli.py")]
posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's files and pipes")


@pytest.fixture
def typed(monkeypatch):
    return lambda *answers: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(answers)))


def test_a_seed_gives_the_dice_of_earlier_releases(play, path):
    play([], seed=7, players=3)
    assert path.read_text().splitlines()[2:] == [
        "You: 44211 43311 53111",
        "Solver 2: 64432 6621 5211",
        "Solver 3: 44432 53211 54322",
        "winner: Solver 3",
    ]


@pytest.mark.parametrize(
    "options", [{"goal": "pot"}, {"goal": "avoid-last"}, {"first_to": 2, "starter": "admiral"}]
)
def test_games_running_review_to_the_same_figures(play, path, options):
    played, printed = play(["r", "s"] * 99, seed=2, games=12, players=3, **options)
    again = solver.review(path, **options)
    assert again == played and not again.notes
    balance = ", ".join(f"{player.name} ({player.result})" for player in played.players)
    assert f" after game 12 of 12: {balance}." in printed
    paid = {"pot": 0, "avoid-last": 24}.get(options.get("goal"), 12)
    assert sum(player.result for player in played.players) == paid


def test_a_reroll_is_not_written_as_if_it_were_the_score(play, path):
    throws = [(6, 6, 5, 5, 4), (1, 1)]
    with patch("solver.reviews.play.throw_dice", side_effect=throws):
        played, _ = play(["r", "s"], goal="score")
    again = solver.review(path)
    assert path.read_text().endswith("You: 66554 []11\n") and again == played and not again.notes


def test_notes_come_before_the_first_throw(typed, capsys, monkeypatch):
    typed()
    monkeypatch.setattr("sys.stderr", sys.stdout)
    solver.play(repeats=5, seed=1)
    assert capsys.readouterr().out.startswith("Note: --repeats 5 ")


@pytest.mark.parametrize("length", [{"games": 3}, {"rounds": 3}])
def test_the_start_moves_back(play, path, length):
    played, _ = play(["b"] * 99, seed=3, players=3, starter="back", **length)
    turns = [line for line in path.read_text().splitlines()[2:] if not line.startswith("winner")]
    assert [line.partition(":")[0] for line in turns[::3]] == ["You", "Solver 3", "Solver 2"]
    assert (
        solver.review(path, starter="back", rounds=length.get("rounds")).players == played.players
    )


def test_a_drill_deals_the_seats_of_a_start_that_moves_back():
    setup = solver.match(players=3, rounds=2, starter="back").question.setup
    dealt = deal(Solution(setup), 0, False, 20, Random(1))
    assert {state.progress.players for state, _ in dealt} == {(0, 1, 2), (2, 0, 1)}


@pytest.mark.slow
def test_a_game_under_auto_is_reviewed_by_its_own_command(play, path, scc):
    options = {"players": 5, "scoring": "cargo", "first_to": 25, "lookahead": "auto"}
    played, _ = play(["r"] * 99, seed=2, **options)
    command = shlex.split(path.read_text().splitlines()[1])[2:]
    assert "auto" in command and scc("", *command).out == played.render()
    assert played.settings["lookahead"] != "match"
    assert all(len(str(player.cost_per_decision)) < 40 for player in played.players)


def test_a_drill_and_a_review_show_their_progress(typed, review):
    typed()
    meter = Mock(total=None, done=0)
    token = METER.set(meter)
    solver.play(drill=7, seed=1, goal="score")
    review("9\n8\n7")
    METER.reset(token)
    assert call(7 + 50) in meter.start.mock_calls and call(3) in meter.start.mock_calls


def test_a_review_without_a_record_cites_no_line(typed):
    typed(*"r" * 99)
    text = solver.play(games=9, seed=1).render()
    assert "You, with cargo" in text and "Line " not in text


def test_a_drill_costs_what_advise_says(typed, capsys):
    typed(*"r" * 12)
    result = solver.play(drill=12, players=3, seed=1)
    for move in result.decisions:
        where = {"cargo": move.cargo, "rolls_left": move.rolls_left}
        (position,) = solver.advise(players=3, scores=move.now.scores or None, **where).positions
        values = {each.action: each.value for each in position.moves}
        assert values["stop"] != values["reroll"]
        assert move.cost == max(values.values()) - values["reroll"]
    (you,) = result.players
    assert you.decisions == 12 and capsys.readouterr().out.count("Tutor") == you.mistakes > 0
    assert result.render().startswith(f"You got {12 - you.mistakes} of 12 decisions right.")
    assert {len(move.now.scores) for move in result.decisions} == {0, 1, 2}


@pytest.mark.slow
def test_a_drill_deals_decisions_as_often_as_they_come_up():
    """Playing for score, a first cargo below 8 is re-rolled, and a total of 7 with one roll left
    is no real choice. Cargoes that come with the crew are close to two fair dice."""
    first, second, _ = solver.odds().crew_by_roll
    late = (second - first + first * 21 / 36) * 5 / 6
    setup = solver.odds().question.setup
    dealt = deal(Solution(setup), 0, True, 3000, Random(1))
    lefts = Counter(position.rolls_left for _, position in dealt)
    assert lefts[2] / 3000 == pytest.approx(float(first / (first + late)), abs=0.03)


@pytest.mark.parametrize("options", [{}, {"reroll": "any"}])
def test_the_prompt_asks_which_dice_only_where_some_can_be_kept(typed, capsys, options):
    typed("q")
    solver.play(drill=1, seed=1, goal="score", **options)
    assert ("which dice" in capsys.readouterr().out) == bool(options)


@pytest.mark.parametrize(
    "goal, ending",
    [("win", "Winner: You."), ("avoid-last", "Loser: Solver."), ("points", "Result: You (3)")],
)
def test_a_game_ends_with_its_result(play, goal, ending):
    with patch("solver.reviews.play.throw_dice", side_effect=[(6, 6, 6, 5, 4), *[(1,) * 5] * 3]):
        assert ending in play(["s"], goal=goal)[1]


def test_in_a_drill_the_admiral_chooses_well():
    solution = Solution(solver.match(players=2, first_to=2, starter="admiral").question.setup)
    for state, _ in deal(solution, 0, False, 30, Random(1)):
        standings = state.progress.round.standings
        assert standings != (1, 0)  # the winner of the first round makes the other start


def test_a_drill_needs_a_game_with_decisions():
    with pytest.raises(QuestionError, match="no cargo can be re-rolled"):
        solver.play(drill=5, reroll="none")


def test_an_earlier_record_is_kept_beside_the_new_one(typed, tmp_path, capsys):
    friday = tmp_path / "friday.txt"
    friday.write_bytes(b"Zo\xeb: 9\r\n")
    for seed in 1, 2:
        typed("q")
        solver.play(record=friday, seed=seed)
    assert (tmp_path / "friday.1.txt").read_bytes() == b"Zo\xeb: 9\r\n"
    assert "seed 1" in (tmp_path / "friday.2.txt").read_text() and "seed 2" in friday.read_text()
    assert "friday.1.txt" in capsys.readouterr().err


@pytest.mark.parametrize("failures", [3, 999])
def test_a_record_that_cannot_be_written_does_not_end_the_game(play, path, capsys, failures):
    expected, _ = play(["s"] * 99, seed=1, games=4)
    text, tries = path.read_text(), iter(range(999))

    def held_open(*arguments):
        if next(tries) < failures:
            raise QuestionError("--record night.txt: cannot be written (in use). Try another.")
        write_whole(*arguments)

    with patch("solver.reviews.play.write_whole", held_open):
        assert play(["s"] * 99, seed=1, games=4)[0] == expected
    notes = capsys.readouterr().err
    assert text in (path.read_text() if failures == 3 else notes)


@pytest.mark.slow
@posix_only
def test_a_record_on_standard_output_is_written_once(tmp_path):
    with (tmp_path / "g.txt").open("w") as file:
        command = [*CLI, "play", "--seed", "1", "--games", "2", "--record", "/dev/stdout"]
        run = subprocess.run(command, input=b"s\n" * 9, stdout=file, stderr=subprocess.PIPE)
    text = (tmp_path / "g.txt").read_text()
    assert text.startswith("# Played") and text.count("# Played") == 1 and "Mistakes" in text
    assert os.listdir(tmp_path) == ["g.txt"] and b"Your turn" in run.stderr


@pytest.mark.slow
@posix_only
def test_a_file_name_that_is_not_utf8(tmp_path):
    name = os.fsencode(tmp_path) + b"/caf\xe9.txt"
    for words in ["play", "--record", name], ["play", "--record", name], ["review", name]:
        run = subprocess.run([*CLI, *words, "--cite"], input=b"s\ns\n", capture_output=True)
        assert run.returncode == 0 and b"caf\\udce9.txt" in run.stdout


@pytest.mark.slow
@posix_only
def test_a_closed_pipe_ends_the_game_quietly(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*CLI, "play"], input=b"", stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (0, b"")


def test_only_a_terminal_gets_dice_and_colour(typed, monkeypatch):
    def screen(is_terminal):
        output = io.TextIOWrapper(io.BytesIO(), "utf-8")
        output.isatty = lambda: is_terminal
        typed("q")
        with patch("sys.stdout", output):
            solver.play(drill=1, seed=1, goal="score")
            solver.play(seed=1)
        return output.buffer.getvalue().decode()

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    plain, drawn = screen(False), screen(True)
    cargo = re.search(r"cargo ([1-6]),([1-6])", plain).groups()
    assert plain.isascii() and "\x1b" not in plain and "[h]int or [q]uit" in plain
    pips = drawn.partition("[s]top")[0].count("\u25cf")
    assert pips == sum(map(int, cargo)) and "\x1b[" in drawn and "⚅" in drawn
