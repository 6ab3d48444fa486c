"""review."""

from shlex import quote
from typing import Unpack

from solver.answers.question import asked
from solver.answers.solution import Solution
from solver.errors import QuestionError
from solver.game.record import PlayRecord
from solver.game.setup import Setup
from solver.options.given import Given, read_options
from solver.options.keywords import GameOptions, PathArg, shows_keywords
from solver.options.record.lines import read_lines
from solver.options.record.table import read_record
from solver.questions import review as reviewing


@shows_keywords
def review(record: PathArg | None = None, **options: Unpack[GameOptions]) -> reviewing.Review:
    """Grade a record of play, and tell skill from luck: `review("friday.txt", reroll="any")`."""
    given = read_options("review", {"record": record, **options})
    if "record" not in given:
        raise QuestionError("review needs a record of play. Name its file: review friday.txt")
    setup, played = record_of(given)
    question = asked("review", given, setup, quote(given.get("record")))
    return reviewing.review(question, played, Solution(setup))


def record_of(given: Given, all_seats: bool = False) -> tuple[Setup, PlayRecord]:
    """With `all_seats`, every player's value will be asked for at each turn."""
    setup, record = read_record(
        given, read_lines(given.get("record"), given.get("unlimited", False))
    )
    if not (setup.lookahead.whole_match or setup.unlimited):
        from solver.questions.review_size import admit_afresh

        admit_afresh(setup, record, all_seats)
    return setup, record
