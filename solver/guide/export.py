"""export: writes the guide to a folder."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated, Unpack

from solver.answers.question import Question, question_of
from solver.answers.result import Result, citation_line
from solver.engine.size import seconds
from solver.engine.turn_size import TurnSize
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.goals import Win
from solver.game.setup import Setup
from solver.guide.files import PAGE_FORMATS, files
from solver.guide.folder import LEFT_OVER, MANIFEST, TABLES, check_folder, synchronise
from solver.guide.games import Topic
from solver.guide.sayings import admirals_match
from solver.guide.topics import read_topics
from solver.limits.refusal import A_MINUTE, past_limit
from solver.limits.size import MOST_SECONDS
from solver.numerals import counted
from solver.options.admit import admit, admit_listing
from solver.options.catalog import FORMATS, GameOptions, Option, PathArg, format_choice, switch
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.options.turn_rules import read_rules
from solver.output.document import Block, Cell, Document, Line, Record, Table, say
from solver.output.shell import quote_path
from solver.output.wording import capitalised, in_words, rules_in_words

_MOVES_A_SECOND = 10_000  # valued, and written into a table
_SIZES = "rolls", "faces", "dice", "players", "first_to", "rounds", "repeats"

_FOLDER = Option("DIR", "The tables go in DIR/tables.", label="The folder")
_CHECK = switch("Write nothing; exit with status 1 if a file is stale.")
_FORMAT = format_choice(
    (*FORMATS, "xlsx"), "markdown (default), html, latex, text, json, csv or xlsx."
)


@command(
    "Write pages of strategy and odds to a folder.",
    "docs",
    "docs --check",
    "house --rolls 4 --players 5 --format html",
    output=["cite"],
)
def export(
    folder: Annotated[PathArg | None, _FOLDER] = None,
    *,
    check: Annotated[bool | None, _CHECK] = None,
    format: Annotated[str | None, _FORMAT] = None,
    **options: Unpack[GameOptions],
) -> "Export":
    """Write pages of strategy and odds in `folder`/tables. With `check`, only say what is stale."""
    given = read_options(export, {"folder": folder, "check": check, "format": format, **options})
    if "folder" not in given:
        raise QuestionError("export needs a folder, as in scc-solve export docs.")
    place, checking = given.text("folder"), given.switch("check")
    root, format = check_folder(place, checking), given.text("format", "markdown")
    asked = deepcopy(given)
    house, topics = _read_games(given, format)
    if not _fits(house, topics):
        raise _too_large(asked, format)
    own = {"format": None if format == "markdown" else format}
    command = _question(given, topics[0], "DIR", **own).command_line()
    try:
        wanted = files(topics, house, format, command)
        stale = synchronise(root, wanted, checking)
    except OSError as error:
        reason = f"{error.filename} cannot be used ({error.strerror})"
        raise QuestionError(f"export {place}: {reason}. Choose another folder.") from None
    except OverflowError:
        raise QuestionError("These scores are too large to draw. Ask for smaller ones.") from None
    question = _question(given, topics[0], quote_path(place), **own, check=checking)
    names = tuple(f"{TABLES}/{name}" for name in (*wanted, MANIFEST))
    troubles = FrozenDict({f"{TABLES}/{name}": trouble for name, trouble in stale.items()})
    return Export(question, place, checking, names, troubles)


def _read_games(given: Given, format: str) -> tuple[Setup, list[Topic]]:
    """One turn under the house rules, and the topics."""
    house = Setup(read_rules(given), unlimited=given.unlimited)
    house.rules.refuse_new_memory("export")
    return house, read_topics(given, house, for_programs=format not in PAGE_FORMATS)


def _fits(house: Setup, topics: Sequence[Topic]) -> bool:
    """Whether the games are within the limits, each by itself and all together."""
    if house.unlimited:
        return True
    work = 0.0
    setups = [*(setup for topic in topics for setup in topic.setups), admirals_match(house, 3)]
    for setup in dict.fromkeys(setups):
        rules, turn = setup.rules, TurnSize(setup.rules)
        try:
            admit(setup)
            admit_listing(setup, None, rules.rolls - 1)
        except QuestionError:
            return False
        work += 2 * seconds(setup)  # charts and sayings take about as long again as solving
        work += (turn.listed + turn.rerolls) * rules.rolls / _MOVES_A_SECOND
    return work <= MOST_SECONDS


def _too_large(given: Given, format: str) -> QuestionError:
    """The refusal names only options that were given, and a value that has been tried.

    An export has games of its own, such as the match in which a saying is tested, so the refusal
    of any one game would name the wrong options.
    """
    large = [name for name in _SIZES if name in given]
    cure = next(_cures(given, large, format), "Ask about a smaller game")
    quotes = " ".join(dict.fromkeys(map(given.quote, large))) or "export"
    return QuestionError(f"{quotes}: this export is {past_limit(A_MINUTE, cure)}", options=large)


def _cures(given: Given, names: Sequence[str], format: str) -> Iterator[str]:
    """Halve each option in turn, and name the values at which the export fits."""
    for name in names:
        value = given.whole(name)
        while value := value // 2:
            smaller = deepcopy(given)
            smaller.change(name, value)
            with suppress(QuestionError):
                if _fits(*_read_games(smaller, format)):
                    yield f"Try {given.flag(name)} {value}"


def _question(given: Given, topic: Topic, folder: str, **own: object) -> Question:
    """The question that exports a topic. It leaves out --players if the topic has several sizes
    of table."""
    first, *others = topic.setups
    if not others or first.players == 1 or others[0].players == 1:
        return question_of("export", given, first, folder, **own)
    # To win is the default goal only where --players is given, so here it has to be named.
    goal = ("--goal", Win.name) if first.goal == Win() else ()
    return question_of("export", given, first, folder, *goal, players=None, styles=None, **own)


@dataclass(frozen=True, repr=False)
class Export(Result):
    """The answer of `export`. Files are named from `folder` down.

    `stale` are those that were out of date: missing, changed or no longer part of the export.
    A check leaves them so.
    """

    folder: str
    checked: bool
    files: tuple[str, ...]
    stale: Mapping[str, str]

    def failed(self) -> bool:
        return self.checked and bool(self.stale)

    def headline(self) -> str:
        if self.failed():
            return f"{counted(len(self.stale), 'file is', 'files are')} stale"
        return f"{counted(len(self.files), 'file')} of tables, up to date"

    def citation(self) -> str:
        setup = self.question.setup
        about = in_words(setup) if setup.players > 1 else capitalised(rules_in_words(setup.rules))
        return citation_line(f"{self.headline()}. {about}", self.question.command_line())

    def document(self) -> Document:
        def records() -> Iterator[Record]:
            names = dict.fromkeys([*self.files, *self.stale])
            return ({"file": name, "stale": self.stale.get(name)} for name in names)

        return Document(list(_blocks(self)), self, records)


def _blocks(export: Export) -> Iterator[Block]:
    root, files = _printable(export.folder, TABLES), counted(len(export.files), "file")
    if not export.stale:
        yield say(f"All {files} in {root} are up to date.")
    elif export.checked:
        rows: list[list[Cell]] = [
            [_printable(export.folder, n), t] for n, t in export.stale.items()
        ]
        yield say(f"{export.headline()}.", tone="strong")
        yield Table(["File", "Trouble"], rows)
        yield say("To bring them up to date:")
        yield Line(
            export.question._replace(own={**export.question.own, "check": None}).command_line()
        )
    else:
        removed = list(export.stale.values()).count(LEFT_OVER)
        written = len(export.stale.keys() | {f"{TABLES}/{MANIFEST}"}) - removed
        done = f"Wrote {files}" if written == len(export.files) else f"Updated {written} of {files}"
        gone = f", and removed {removed} left over" if removed else ""
        yield say(f"{done} in {root}{gone}. Start at {_printable(export.folder, export.files[0])}.")


def _printable(folder: str, name: str) -> str:
    path = os.path.join(folder, name)
    return path if path.isprintable() else ascii(path)
