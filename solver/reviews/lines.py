"""A record's file becomes lines, each with a name and what follows it."""

import re
import sys
import unicodedata
from typing import NamedTuple

from solver.errors import QuestionError
from solver.limits.refusal import past_limit
from solver.options.rules_file import decoded
from solver.options.values import shown

MOST_BYTES, MOST_LINES, MOST_CHARACTERS = 1_000_000, 20_000, 2000

# Marks that phones and editors add, and that nobody sees: of direction, byte order or line breaks.
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|\x1a\\Z")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f]")
_NAMELESS_TURN = re.compile(r"(?i)(?:[\W0-9]|bust)*")


class RecordLine(NamedTuple):
    """`name` is None on a line without one."""

    path: str
    number: int
    text: str
    name: str | None = None
    rest: str = ""

    def refusal(self, reason: str) -> QuestionError:
        text = self.text if len(self.text) <= 100 else f"{self.text[:60]}...{self.text[-30:]}"
        quoted = f'"{text}"' if text.isprintable() else repr(text)
        return QuestionError(f"{shown(self.path)}, line {self.number}, {quoted}: {reason}")


def name_key(name: str) -> str:
    """What is left of a name when letter case and spacing are ignored."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'").split())


def read_lines(path: str, unlimited: bool) -> list[RecordLine]:
    """The lines that are neither blank nor comments. The path `-` is standard input."""
    texts = re.split("[\n\u2028\u2029]", _UNSEEN.sub("", _read(path, unlimited)))
    numbered = [
        RecordLine(path, n, text.strip()) for n, text in enumerate(texts, 1) if text.strip()
    ]
    if not numbered:
        raise _refusal(path, "the file is empty. Write a turn on each line: Ann: 63321 5421 66")
    lines = [line for line in numbered if not line.text.startswith("#")]
    if len(lines) > MOST_LINES and not unlimited:
        raise _refusal(path, past_limit(f"{MOST_LINES:,} turns", "Split it"))
    lines = [_with_parts(line, unlimited) for line in lines]
    if 0 < len(nameless := [line for line in lines if line.name is None]) < len(lines):
        raise nameless[0].refusal(
            "this line has no name, and others have. Begin a turn with a name and a colon, as in "
            "Ann: 9, and a comment with #."
        )
    return lines


def _read(path: str, unlimited: bool) -> str:
    size = -1 if unlimited else MOST_BYTES + 1
    try:
        if path == "-" and sys.stdin:
            data = sys.stdin.buffer.read(size)
        else:
            with open(path, "rb") as file:
                data = file.read(size)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise _refusal(path, f"cannot be read ({reason}). Give the path of a record.") from None
    if len(data) > MOST_BYTES and not unlimited:
        raise _refusal(path, past_limit(f"{MOST_BYTES:,} bytes", "Split it"))
    try:
        return decoded(data)
    except UnicodeError:
        raise _refusal(path, "this is not text. Save the record as plain text.") from None


def _with_parts(line: RecordLine, unlimited: bool) -> RecordLine:
    """A `#` starts a comment, except inside a name: `Player #1: 9 # at last`."""
    if len(line.text) > MOST_CHARACTERS and not unlimited:
        raise line.refusal(past_limit(f"{MOST_CHARACTERS:,} characters", "Cut it"))
    text = line.text.replace("\uff1a", ":")
    before = text.partition("#")[0]
    if ":" not in text or (":" not in before and _NAMELESS_TURN.fullmatch(before)):
        return line._replace(rest=before.strip())
    name, _, rest = text.partition(":")
    if not name.strip():
        raise line.refusal("the name is missing before the colon.")
    if _CONTROL.search(name):
        raise line.refusal("a name cannot have control characters. Save the record as plain text.")
    return line._replace(name=" ".join(name.split()), rest=rest.strip())


def _refusal(path: str, reason: str) -> QuestionError:
    return QuestionError(f"{shown(path)}: {reason}")
