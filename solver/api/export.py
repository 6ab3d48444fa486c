"""export."""

from functools import cache
from shlex import quote
from typing import Unpack

from solver.answers.question import Asked, asked
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.goals import Win
from solver.game.setup import Setup
from solver.options.export_topics import read_topics
from solver.options.given import Given, read_options
from solver.options.keywords import GameOptions, PathArg, shows_keywords
from solver.options.turn_rules import read_rules
from solver.questions.export import MANIFEST, TABLES, Export, admit_export
from solver.questions.export_games import GameAnswers, Topic
from solver.questions.sayings.of_rivals import admirals_match
from solver.report.export.files import PAGE_FORMATS, files, pages
from solver.report.export.folder import check_folder, synchronise


@shows_keywords
def export(
    folder: PathArg | None = None,
    *,
    check: bool | None = None,
    format: str | None = None,
    **options: Unpack[GameOptions],
) -> Export:
    """Write pages of strategy and odds in `folder`/tables. With `check`, only say what is stale."""
    given = read_options("export", {"folder": folder, "check": check, "format": format, **options})
    if "folder" not in given:
        raise QuestionError("export needs a folder, as in scc-solve export docs.")
    place, checking = given.get("folder"), given.get("check", False)
    root, format = check_folder(place, checking), given.get("format", "markdown")
    house = Setup(read_rules(given), unlimited=given.get("unlimited", False))
    topics = read_topics(given, house, for_programs=format not in PAGE_FORMATS)
    admit_export([*(s for topic in topics for s in topic.setups), admirals_match(house, 3)])
    own = {"format": None if format == "markdown" else format}
    command = _question(given, topics[0], "DIR", **own).command_line()
    try:
        wanted = files(pages(topics, house, cache(GameAnswers)), format, command)
        stale = synchronise(root, wanted, checking)
    except OSError as error:
        reason = f"{error.filename} cannot be used ({error.strerror})"
        raise QuestionError(f"export {place}: {reason}. Choose another folder.") from None
    except OverflowError:
        raise QuestionError("These scores are too large to draw. Ask for smaller ones.") from None
    word = quote(f"./{place}" if place.startswith("-") else place)
    question = _question(given, topics[0], word, **own, check=checking)
    names = tuple(f"{TABLES}/{name}" for name in (*wanted, MANIFEST))
    troubles = FrozenDict({f"{TABLES}/{name}": trouble for name, trouble in stale.items()})
    return Export(question, place, checking, names, troubles)


def _question(given: Given, topic: Topic, folder: str, **own: object) -> Asked:
    """A game that is exported for several sizes of table has no number of players."""
    first, *others = topic.setups
    if not others or first.players == 1 or others[0].players == 1:
        return asked("export", given, first, folder, **own)
    goal = ("--goal", Win.name) * (first.goal == Win())  # the default only where players are given
    return asked("export", given, first, folder, *goal, players=None, styles=None, **own)
