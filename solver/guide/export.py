"""export: writes the guide to a folder."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Unpack

from solver.answers.question import Question, question_of
from solver.answers.result import Result, citation_line
from solver.engine.count import turn_bits
from solver.engine.effort import fits
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.goals import Win
from solver.game.setup import Setup
from solver.game.turn_counts import turn_counts
from solver.guide.files import FACTS, PAGE_FORMATS, files
from solver.guide.games import Topic
from solver.guide.sayings import admirals_match
from solver.guide.topics import read_topics
from solver.limits.count import CountLimit
from solver.numerals import counted
from solver.options.catalog import FORMATS, GameOptions, Option, PathArg, format_choice, switch
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.options.turn_rules import read_rules
from solver.output.document import Block, Document, Line, Record, Table, say
from solver.output.files import check_writable, printable
from solver.output.folder import LEFT_OVER, MANIFEST, Folder, check_folder
from solver.output.shell import quote_path
from solver.output.wording import capitalised, in_words, rules_in_words

TABLES = "tables"
_MOVES = CountLimit("an export", most=2e5)  # of one turn, which are valued in some twenty games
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
    root, format = _tables_folder(place, checking), given.text("format", "markdown")
    sizes = {name: given.quote(name) for name in _SIZES if name in given}
    house = Setup(read_rules(given), unlimited=given.unlimited)
    house.rules.refuse_new_memory("export")
    topics = read_topics(given, house, for_programs=format not in PAGE_FORMATS)
    _admit(house, topics, sizes)
    own = {"format": None if format == "markdown" else format}
    command = _question(given, topics[0], "DIR", **own).command_line()
    tables = Tables(root, files(topics, house, format, command), "export")
    stale = tables.stale() if checking else tables.update()
    question = _question(given, topics[0], quote_path(place), **own, check=checking)
    names = tuple(f"{TABLES}/{name}" for name in (*tables.wanted, MANIFEST))
    troubles = FrozenDict({f"{TABLES}/{name}": trouble for name, trouble in stale.items()})
    return Export(question, place, checking, names, troubles)


def _tables_folder(place: str, checking: bool) -> Path:
    """Where the tables go. A place that cannot hold them is refused before any work."""
    root = Path(place, TABLES)
    for folder in place, root, root / "plots":
        check_folder(str(folder), "export")
    if not checking and not os.path.isdir(root):
        check_writable(str(root if os.path.isdir(place) else root.parent), "export")
    return root


class Tables(Folder):
    """Exports in several formats can share a folder, and each undoes edits to its own files."""

    command = "export"

    def stays(self, name: str) -> bool:
        return _format_of(name) not in set(map(_format_of, self.wanted))

    def may_undo_edit(self, name: str) -> bool:
        """A text that has lost its title, and was not just cut short, is the user's own."""
        content, text = self.wanted[name], self.text(name)
        if not isinstance(content, str):
            return True
        title = next(line for line in content.splitlines() if line and not line.startswith("%"))
        return title in text.splitlines() or content.startswith(text)


def _format_of(name: str) -> str:
    """What tells a file from those of other formats. Mostly, that is its suffix."""
    if name.startswith("README-"):  # the index of a format for programs, which is in Markdown
        return name
    return FACTS if name.endswith(FACTS) else Path(name).suffix


def _admit(house: Setup, topics: Sequence[Topic], sizes: Mapping[str, str]) -> None:
    """Refuse too large an export. It has games of its own, such as the match in which a saying is
    tried, so the refusal quotes only the `sizes` that were given."""
    rules, turn = house.rules, turn_counts(house.rules)
    moves = _MOVES.count((turn.positions + turn.rerolls) * rules.rolls, turn_bits(rules))
    games = *(setup for topic in topics for setup in topic.setups), admirals_match(house, 3)
    if not (house.unlimited or (moves.fits and all(map(fits, games)))):
        raise QuestionError(
            f"{' '.join(sizes.values()) or 'export'}: this export is too large. Ask about a "
            "smaller game, or lift the limit with --unlimited.",
            options=list(sizes),
        )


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
        names = dict.fromkeys([*self.files, *self.stale])
        records: list[Record] = [{"file": name, "stale": self.stale.get(name)} for name in names]
        return Document(self._blocks(), self, lambda: records)

    def _blocks(self) -> list[Block]:
        root, files = self._path(TABLES), counted(len(self.files), "file")
        if not self.stale:
            return [say(f"All {files} in {root} are up to date.")]
        if self.checked:
            again = self.question._replace(own={**self.question.own, "check": None})
            table = Table(["File", "Trouble"], [(self._path(n), t) for n, t in self.stale.items()])
            verdict = say(f"{self.headline()}.", tone="strong")
            return [verdict, table, say("To bring them up to date:"), Line(again.command_line())]
        removed = list(self.stale.values()).count(LEFT_OVER)
        written = len(self.stale.keys() | {f"{TABLES}/{MANIFEST}"}) - removed
        done = f"Wrote {files}" if written == len(self.files) else f"Updated {written} of {files}"
        gone = f", and removed {removed} left over" if removed else ""
        return [say(f"{done} in {root}{gone}. Start at {self._path(self.files[0])}.")]

    def _path(self, name: str) -> str:
        return printable(os.path.join(self.folder, name))
