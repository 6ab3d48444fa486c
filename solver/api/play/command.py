"""The options of `play`, and the record and the review that it ends with."""

import os
from random import Random, SystemRandom
from shlex import quote
from typing import Unpack

from solver.answers.question import asked
from solver.answers.solution import Solution
from solver.api.play.practice import Practice
from solver.api.play.prompts import tell
from solver.game.setup import Setup
from solver.options.given import Given, read_options
from solver.options.goals import asks_solo_goal
from solver.options.keywords import GameOptions, PathArg, shows_keywords
from solver.options.record.table import read_whole_game
from solver.output.files import check_writable, write_whole
from solver.output.wording import in_words
from solver.questions.review import Review, review

_SEEDS = 10**9


@shows_keywords
def play(
    *,
    seat: int | None = None,
    seed: int | None = None,
    record: PathArg | None = None,
    **options: Unpack[GameOptions],
) -> Review:
    """Play a round or a match by typing your moves. The result is its review."""
    given = read_options("play", {"seat": seat, "seed": seed, "record": record, **options})
    setup, you = _read_table(given)
    path, chosen = given.get("record"), given.get("seed", SystemRandom().randrange(_SEEDS))
    if path is not None:
        check_writable(path, "--record")
    question = asked("review", given, setup, quote(path or "RECORD"))
    heading = [f"# Played with seed {chosen}. To review it:", f"# {question.command_line()}"]
    solution = Solution(setup)
    solution.turn(setup)  # a game that cannot be solved is refused before it begins
    practice = Practice(solution, you, Random(chosen), [" ".join(h.split()) for h in heading])
    tell(f"{in_words(setup)}. The seed is {chosen}.")
    _play_and_keep(practice, path)
    return review(question, practice.record, solution)


def _play_and_keep(practice: Practice, path: str | None) -> None:
    """A file is written after every turn, in case the terminal is closed. A pipe, only once."""

    def keep() -> None:
        if path is not None:
            write_whole(path, practice.text, "--record")

    try:
        while practice.step():
            if path is not None and (os.path.isfile(path) or not os.path.exists(path)):
                keep()
    except (EOFError, KeyboardInterrupt):
        tell("\nThe game stops here.")
    finally:
        keep()
    tell("")


def _read_table(given: Given) -> tuple[Setup, int]:
    """The game, and your seat in it, from 0. There is an opponent unless the goal needs none."""
    if not asks_solo_goal(given) and "players" not in given:
        given.put("players", 2, "--players 2")
    you, players = given.get("seat", 1) - 1, given.get("players", 1)
    if you >= players:
        raise given.refusal("seat", f"give a seat from 1 to {players}, or more --players.")
    setup = read_whole_game(given, "play")
    styles = list(setup.styles)
    if "opponents" in given:  # they are all but you, and not all but seat 1
        styles[0], styles[you] = styles[you], styles[0]
    return setup._replace(styles=tuple(styles)), you
