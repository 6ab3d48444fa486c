"""The rows that every layout of a record becomes, and the file that they come from."""

import io
import re
import sys
import warnings
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from solver.errors import QuestionError
from solver.limits.refusal import past_limit
from solver.options.rules_file import decoded
from solver.options.values import shown
from solver.reviews.words import SHEET_ERROR, could_be_play, name_key

MOST_BYTES, MOST_LINES, MOST_CHARACTERS = 1_000_000, 20_000, 2000
NO_HEADING = "a cell has no name above it. Name it, or put spaces between throws."

# Marks that phones and editors add, and that nobody sees: of direction, byte order or line breaks.
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BLANK = re.compile(r"\s*(?:```\w*\s*)?|[\s|:+]*[-=_*~\u2014\u2500]{3}\W*")  # or a ruled line
# Control characters, or what other alphabets become when they are read as Windows-1252.
_GARBLED = re.compile(r"[\0-\x1f\x7f-\x9f\u02c6\u02dc\u2020\u2030]|[\xa1-\xff]{4}")
# A cell such as `#`, `#2` or `#N/A` begins no comment, and nor does a turn such as `#2 Ann 9`.
_COMMENT = re.compile(rf"[\s,;]*#(?!(?:\d*|{SHEET_ERROR})[,;\t].*\w|\d+[ :].*[\dX])")
# The first line of a record that `play` or the page wrote, and any other line of it.
_OUR_HEADING = re.compile(r"# (?:Played with seed \d+\. To|scc-solve review evening[-\d]*\.txt)")
_OUR_LINE = re.compile(r"(?:players|winner|loser|starter): .+|[^:#]+: (?:bust|[][\d,./ ]+)")


class Kind(Enum):
    TURN = auto()
    PLAYERS = auto()  # with a part for each name
    HEADER = auto()  # of a score sheet, with a part for each column
    ROUND = auto()  # of a score sheet, with a part for each cell
    WINNER = auto()
    LOSER = auto()
    STARTER = auto()
    NEW_ROUND = auto()  # a heading
    NEW_MATCH = auto()  # a heading
    TIE_BREAK = auto()  # a heading, of a replay too
    REMARK = auto()  # words that are passed over, unless they may tell of play
    CELL = auto()  # of a column that is passed over, but may tell who won a roll-off
    ASIDE = auto()  # a title, a total or a column that is passed over


KEYWORDS = {k.name.lower(): k for k in (Kind.PLAYERS, Kind.WINNER, Kind.LOSER, Kind.STARTER)}


class Row(NamedTuple):
    """One thing that a record says, and the `number` and `text` of its line.

    `name` is what stands before the colon or above the cell, and `rest` is the turn or the words.
    """

    number: int
    text: str
    kind: Kind = Kind.TURN
    name: str = ""
    rest: str = ""
    parts: "tuple[Row, ...]" = ()

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def turns(self) -> "Sequence[Row]":
        return (self.parts or [self]) if self.kind in (Kind.TURN, Kind.ROUND) else ()

    def said(self, kind: Kind, rest: str = "") -> "Row":
        return Row(self.number, self.text, kind, rest=rest)

    def named(self, name: str, rest: str = "") -> "Row":
        name = re.sub(r"(?i) \((?:starts|starter|first)\)$", "", " ".join(name.split()))
        if _GARBLED.search(name):
            raise BadRow(self, "a name is garbled, or has control characters. Save it as UTF-8.")
        return Row(self.number, self.text, Kind.TURN, name, rest.strip())

    def cited(self) -> str:
        """`line 3, "Ann: 9"`"""
        text = self.text.strip().replace("\t", " ")
        text = text if len(text) <= 100 else f"{text[:60]}...{text[-30:]}"
        quoted = f'"{text}"' if text.isprintable() else repr(text)
        return f"line {self.number}, {quoted}"


class BadRow(Exception):
    """A row that cannot be read, or that has two readings."""

    def __init__(self, row: Row, reason: str) -> None:
        super().__init__(f"{row.cited()}: {reason}")


def with_keyword(row: Row, names: Collection[str] = ()) -> Row:
    """A row such as `players:` or `winner:` with its kind, and any other as it is.

    `names` are the keys of names that have turns. They stay whole in `players: Ann and Bob`.
    """
    kind = KEYWORDS.get(row.key, row.kind)
    people = [row.rest if name_key(row.rest) in names else re.split(r"\s#(?!\d)", row.rest)[0]]
    is_known = name_key(people[0].strip()) in names
    if kind is Kind.LOSER and not is_known and could_be_play(row.rest):
        return row  # a player may have this name
    if kind is not Kind.PLAYERS or not re.search(r"[^\W\d]|,", people[0]):
        return row if kind is Kind.PLAYERS else row._replace(kind=kind)  # `Players: 3` names nobody
    for between in r"[,;\t]", r"(?:^| )(?:and|&) |\.$":
        splits = ([one] if name_key(one) in names else re.split(between, one) for one in people)
        people = [part.strip() for parts in splits for part in parts]
    people = people if people[1:] or is_known else people[0].split()
    return row._replace(kind=kind, parts=tuple(row.named(person) for person in people if person))


def read_file(path: str, unlimited: bool) -> tuple[list[Row], bool]:
    """The lines that are neither blank nor comments, and whether `play` or the page wrote them."""

    def refusal(reason: str) -> QuestionError:
        return QuestionError(f"{shown(path)}: {reason}")

    is_piped = path == "-" and sys.stdin
    try:
        with nullcontext(sys.stdin.buffer) if is_piped else open(path, "rb") as file:
            data = file.read(-1 if unlimited else MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise refusal(f"cannot be read ({reason}). Give the path of a record.") from None
    if len(data) > MOST_BYTES and not unlimited:
        raise refusal(past_limit(f"{MOST_BYTES:,} bytes", "Split it"))
    try:
        is_zip = data.startswith(b"PK\x03\x04")
        text = _workbook_text(data) if is_zip else decoded(data.removesuffix(b"\x1a"))
    except ValueError as error:
        raise refusal(f"{error}. Save it as UTF-8 text, or one sheet as CSV or xlsx.") from None
    if not text.strip():
        raise refusal("the file is empty. Write a turn on each line: Ann: 63321 5421 66")
    texts = enumerate(re.split("[\n\u2028\u2029]", re.sub(" {3,}", "  ", _UNSEEN.sub("", text))), 1)
    lines = [Row(n, t) for n, t in texts if not (_BLANK.fullmatch(t) or _COMMENT.match(t))]
    if len(lines) > MOST_LINES and not unlimited:
        raise refusal(past_limit(f"{MOST_LINES:,} turns", "Split it"))
    for line in lines:
        if len(line.text.strip()) > MOST_CHARACTERS and not unlimited:
            raise BadRow(line, past_limit(f"{MOST_CHARACTERS:,} characters", "Cut it"))
    return lines, bool(_OUR_HEADING.match(text)) and all(_OUR_LINE.fullmatch(n.text) for n in lines)


def _workbook_text(data: bytes) -> str:
    """The one sheet of a workbook, with a line for each row and tabs between its cells."""
    import openpyxl

    def text(cell: Any, typed: Any) -> str:
        """A formula that no program has worked out stands as typed, unless it sums up a range."""
        is_due = cell.value is None and cell.data_type == "n" and ":" not in str(typed.value)
        value = typed.value if is_due else cell.value
        return re.sub(r'[\t\r\n"]', "  ", "" if value is None else str(value))

    load, sheets = partial(openpyxl.load_workbook, read_only=True), []
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styles
            for pair in zip(load(io.BytesIO(data), data_only=True), load(io.BytesIO(data))):
                for sheet in pair:
                    sheet.reset_dimensions()  # some programs state too few rows
                sheets.append("\n".join("\t".join(map(text, *rows)) for rows in zip(*pair)))
    except Exception:  # a damaged file can raise anything in zipfile, the XML parser or openpyxl
        raise ValueError("it is no workbook in the xlsx format") from None
    if len(filled := [sheet for sheet in sheets if could_be_play(sheet)]) != 1:
        raise ValueError(f"the workbook has {len(filled)} sheets with figures, not 1")
    return filled[0]
