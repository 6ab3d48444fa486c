"""refresh: brings the figures and tables in a writer's own Markdown up to date.

It stands in `cli/` because a comment holds a command line, which only the typer app can read.
"""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import chdir
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated

from solver.answers.question import Question
from solver.answers.result import Result, citation_line
from solver.cli.app import ask, parsed
from solver.cli.commands import load
from solver.cli.comments import BadComment, Markdown, Place
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.setup import Setup
from solver.numerals import counted
from solver.options.catalog import Option, PathArg, switch
from solver.options.command import command
from solver.options.given import read_options
from solver.options.readers import canonical, did_you_mean
from solver.options.values import as_list, shown
from solver.output.document import Block, Document, Line, Table, say
from solver.output.files import check_writable, write_whole
from solver.output.formats import write
from solver.output.shell import quote_path
from solver.output.writers.markdown import escaped

_FILES = Option(
    "FILE...",
    "Markdown with comments: <!-- scc-solve odds --pick crew -->54.00%<!-- /scc-solve -->.",
    lambda paths: tuple(map(str, as_list(paths))),
    label="The file",
    gathers=True,
)
_CHECK = switch("Write nothing; name each stale figure, and exit with status 1 if there is one.")
_QUESTIONS = (
    *("advise", "table", "odds", "round", "match", "compare"),
    *("card", "formula", "review", "verify", "simulate"),
)
_NOT_IN_A_COMMENT = {"output": "writes a file", "unlimited": "lifts the limits"}


@command(
    "Bring the figures and tables in my own Markdown up to date.",
    "rules.md",
    "rules.md strategy.md --check",
    output=[],
    details="Each answer stands between two comments, and the first has its command. With --pick "
    "it is one figure. Without, it is the whole answer, as --format markdown gives it.",
)
def refresh(
    files: Annotated[PathArg | Iterable[PathArg] | None, _FILES] = None,
    *,
    check: Annotated[bool | None, _CHECK] = None,
) -> "Refresh":
    """Rewrite the answers in Markdown files. With `check`, only say which are stale."""
    given = read_options(refresh, {"files": files, "check": check})
    paths, checking = tuple(dict.fromkeys(given.names("files"))), given.switch("check")
    if not paths:
        raise QuestionError("refresh needs a Markdown file, as in scc-solve refresh rules.md.")
    pages = [_Page(path) for path in paths]
    changed = [] if checking else [page for page in pages if page.stale]
    for page in changed:
        check_writable(page.path, "refresh")
    for page in [] if checking else pages:
        if _read(page.path) != page.text:
            reason = "it was edited during the refresh, so no file is changed. Refresh again."
            raise QuestionError(f"{shown(page.path)}: {reason}")
    for page in changed:
        write_whole(page.path, page.refreshed, "refresh")
    notes = tuple(note for page in pages for note in page.notes)
    own, words = FrozenDict({"check": checking}), tuple(map(quote_path, paths))
    stale = tuple(figure for page in pages for figure in page.stale)
    figures = sum(page.figures for page in pages)
    if not figures:
        notes += ("No <!-- scc-solve ... --> comment was found outside code.",)
    return Refresh(Question("refresh", Setup(), own, notes, words), paths, checking, figures, stale)


@dataclass(frozen=True)
class StaleFigure:
    """An answer that was out of date. `was` and `now` are all that lies between its comments."""

    file: str
    line: int
    command: str
    was: str
    now: str


class _Page:
    """A Markdown file with its questions answered. Nothing is written here."""

    def __init__(self, path: str) -> None:
        self.path, self.figures = path, 0
        self.stale, self.notes = list[StaleFigure](), list[str]()
        self.text = text = _read(path)
        parts, copied = [], 0
        try:
            for place in list(Markdown(text).places()):
                parts += [text[copied : place.start], self._answer(place)]
                copied = place.start + len(place.old)
        except BadComment as bad:
            raise QuestionError(f"{shown(path)}, line {bad.line}: {bad.reason}") from None
        self.refreshed = "".join([*parts, text[copied:]]).encode(errors="surrogateescape")

    def _answer(self, place: Place) -> str:
        try:
            name, arguments = _question(place.command)
            with chdir(Path(self.path).parent):
                answer = ask(load(name), arguments)
        except QuestionError as error:
            raise BadComment(place.line, str(error)) from None
        notes, first = list(answer.notes), answer.document.blocks[0]
        if "pick" in arguments and not isinstance(first, Table):
            now = place.with_figure(escaped(str(answer.content)))
            if place.splits_paragraph:
                notes.append(
                    "a comment that begins a line starts a new paragraph on GitHub. "
                    "Join this line to the one above."
                )
        else:
            now = place.with_blocks(write(answer.document, "markdown", answer.notation))
        self.figures += 1
        self.notes += (f"{shown(self.path)}, line {place.line}: {note}" for note in notes)
        if place.old != now:
            self.stale.append(StaleFigure(self.path, place.line, place.command, place.old, now))
        return now


def _read(path: str) -> str:
    """The file as text that gives the same bytes back, whatever its encoding and line ends."""
    try:
        data = Path(path).read_bytes()
    except (OSError, ValueError) as error:
        reason = f"cannot be read ({getattr(error, 'strerror', None) or error})"
        raise QuestionError(f"{shown(path)}: {reason}. Give the path of a Markdown file.") from None
    if b"\0" in data:
        raise QuestionError(f"{shown(path)}: this is not Markdown in UTF-8. Save it as that.")
    return data.decode(errors="surrogateescape")


@cache
def _question(line: str) -> tuple[str, Mapping[str, object]]:
    """The command and the arguments of a comment, if it only asks a question."""
    line = re.sub(r"\\\\?(?=[\w.-])", "/", line)  # a Windows path means the same on every system
    try:
        name, *words = shlex.split(line) or [""]
    except ValueError:
        raise QuestionError("a quote is not closed, or the command ends in a backslash.") from None
    if (name := name.lower()) not in _QUESTIONS:
        raise QuestionError(
            f"{shown(name)} cannot stand in a comment. {did_you_mean(name, _QUESTIONS)}"
            f"The commands that can are {', '.join(_QUESTIONS)}."
        )
    arguments = parsed(name, words)
    for option, effect in _NOT_IN_A_COMMENT.items():
        if option in arguments:
            raise QuestionError(f"--{option} {effect}, which a comment may not. Leave it out.")
    if canonical(arguments.get("format", "md")) not in ("markdown", "md"):
        raise QuestionError("the answer in a comment is Markdown. Leave out --format.")
    if arguments.get("record") == "-":
        raise QuestionError("a comment cannot read standard input. Name the record's file.")
    if name == "simulate" and "seed" not in arguments:
        raise QuestionError("simulate would give other figures each time. Add --seed N.")
    return name, arguments | {"format": "text" if "pick" in arguments else "markdown"}


@dataclass(frozen=True, repr=False)
class Refresh(Result):
    """The answer of `refresh`. Of so many `figures`, the `stale` ones were out of date.

    If the files were only `checked`, they still are.
    """

    files: tuple[str, ...]
    checked: bool
    figures: int
    stale: tuple[StaleFigure, ...]

    @property
    def settings(self) -> Mapping[str, object]:
        return self.question.own

    def failed(self) -> bool:
        return self.checked and bool(self.stale)

    def headline(self) -> str:
        figures = counted(self.figures, "figure")
        if not self.stale:
            return f"{figures} up to date"
        return f"{len(self.stale):,} of {figures} {'stale' if self.checked else 'refreshed'}"

    def citation(self) -> str:
        return citation_line(self.headline(), self.question.command_line())

    def document(self) -> Document:
        blocks: list[Block] = [say(f"{self.headline()}.", tone="strong")]
        blocks += map(say, self._changes())
        if self.failed():
            command_line = self.question._replace(own={}).command_line()
            blocks += [say("To bring them up to date:"), Line(command_line)]
        return Document(blocks, self, lambda: (dict(vars(figure)) for figure in self.stale))

    def _changes(self) -> Iterator[str]:
        for figure in self.stale:
            was, now = (text.strip("> \t\r\n") for text in (figure.was, figure.now))
            is_figure = "\n" not in was + now and was != now
            change = f": {shown(was)} becomes {shown(now)}" if is_figure else ""
            yield f"{shown(figure.file)}, line {figure.line}, {figure.command}{change}"
