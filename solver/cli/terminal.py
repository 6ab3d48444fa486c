"""The terminal: where an answer goes, and its colour and encoding."""

import errno
import io
import os
import sys
from typing import TextIO

from solver.errors import QuestionError
from solver.output.document import Document
from solver.output.files import write_whole
from solver.output.notation import Notation
from solver.output.writers.text import Screen, lines, screen_width, write


def deliver(
    document: Document, notation: Notation, content: str | bytes | None, path: str | None
) -> None:
    """Write an answer to its file, or print it. Without `content`, it is laid out for the screen.

    No answer is lost: if its file cannot be written it is printed, and if standard output cannot
    be written it goes to standard error. Then the failure is raised.
    """
    if path is None:
        _print(document, notation, content)
        return
    try:
        write_whole(path, content or "")
    except QuestionError as error:
        _print(document, notation, content)
        raise QuestionError(f"{error} The answer has been printed instead.") from None


def _print(document: Document, notation: Notation, content: str | bytes | None) -> None:
    try:
        if isinstance(content, str):
            _reconfigure(encoding="utf-8")  # as in a file, whatever the locale
            sys.stdout.write(content)
        else:
            show(document, notation)
        sys.stdout.flush()
    except OSError as error:
        drop(sys.stdout)
        if is_closed_pipe(error):  # the reader has all that it wants
            return
        remark(content if isinstance(content, str) else write(document, notation))
        reason = f"standard output cannot be written ({error.strerror})"
        raise QuestionError(f"{reason}, so the answer is here, on standard error.") from None


def _reconfigure(encoding: str | None = None) -> None:
    """Let standard output show a letter that its encoding lacks as `?`."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=encoding, errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to a closed pipe an invalid argument."""
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def drop(stream: TextIO) -> None:
    """Send what is still to be flushed nowhere, so that Python ends quietly."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def guard_streams() -> None:
    """A closed standard stream must not cost the answer."""
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    _reconfigure()


def show(document: Document, notation: Notation) -> None:
    """Print text. Only a terminal gets styles, and only a known width wraps it."""
    unicode = (sys.stdout.encoding or "").lower().replace("-", "").startswith("utf")
    styled = lines(document, notation, Screen(screen_width(), unicode))
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        sys.stdout.write("".join(f"{text}\n" for text, _ in styled))
        return
    from rich.console import Console
    from rich.text import Text

    text = Text("\n").join(Text(*line) for line in styled)
    text.highlight_regex("[\u2588-\u258f]+", "cyan")
    Console(highlight=False).print(text, soft_wrap=True)


def remark(message: str) -> None:
    """Print a note or an error, on standard error. If that fails, the answer still comes."""
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        drop(sys.stderr)
