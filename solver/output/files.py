"""Files are written whole or not at all: a draft is written beside the file, and then renamed.

Every failure is a QuestionError that names the option which gave the path.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solver.errors import QuestionError

DRAFTS = ".scc-solve-*.tmp"  # the names of drafts, as a glob
_DESCRIPTOR = re.compile(r"/(dev|proc/\w+)/fd/")


def check_writable(path: str, option: str = "--output") -> None:
    """Refuse, before any work is done, a path that cannot be written."""
    if not path or "\0" in path:
        raise QuestionError(f"{option} {path!r}: give the name of a file.")
    if os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise QuestionError(f"{option} {path}: that is a folder. Give the name of a file.")
    folder = os.path.dirname(path) or "."
    if not os.path.isdir(folder):
        raise QuestionError(f"{option} {path}: there is no folder {folder}. Create it first.")
    with refusing(path, option):
        with suppress(FileNotFoundError):
            os.stat(path)  # fails on a name that is too long, or a circle of links
            if not os.access(path, os.W_OK):
                raise PermissionError("the file is read-only")
        if not is_stream(path):
            target = Path(os.path.realpath(path))
            with suppress(FileNotFoundError):
                os.rename(target, target)  # which Windows refuses while a program holds it open
            with _draft(target) as draft:
                draft.write_bytes(b"?")  # permissions do not tell of a full or read-only disk


def write_whole(path: str | Path, content: str | bytes, option: str = "--output") -> None:
    """Write a file in UTF-8. A link is followed, and a stream is added to."""
    check_writable(str(path), option)
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    with refusing(path, option):
        if not is_stream(path):
            _replace(Path(os.path.realpath(path)), data)
            return
        if sys.stdout:
            sys.stdout.flush()  # so that what was printed comes first
        descriptor = _standard_output_at(path)
        with open(descriptor or path, "ab", closefd=not descriptor) as stream:
            stream.write(data)


def is_stream(path: str | Path) -> bool:
    """Whether a path is a device, a pipe, or a file that the shell has opened for this command,
    as /dev/stdout is after `>>log`. A stream cannot be replaced or written twice."""
    if not os.path.isfile(path):
        return os.path.exists(path)
    return bool(_standard_output_at(path) or _DESCRIPTOR.match(os.path.abspath(path)))


def _standard_output_at(path: str | Path) -> int | None:
    """The descriptor of standard output or standard error, if that goes to this path."""
    return next((descriptor for descriptor in (1, 2) if same_file(path, descriptor)), None)


def same_file(path: str | Path, other: str | Path | int) -> bool:
    """Whether two paths name one file, or will once it exists. `other` may be a descriptor."""
    try:
        return os.path.samefile(path, other)
    except (OSError, ValueError):
        if isinstance(other, int) or "\0" in f"{path}{other}":
            return False
        return os.path.normcase(os.path.realpath(path)) == os.path.normcase(os.path.realpath(other))


def printable(path: str) -> str:
    """A path for a message, with escapes if it has characters that a terminal would act on."""
    return path if path.isprintable() else ascii(path)


def _replace(target: Path, data: bytes) -> None:
    with _draft(target) as draft:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """An empty file beside the target, removed afterwards unless it has been renamed."""
    draft = target.with_name(DRAFTS.replace("*", os.urandom(6).hex()))
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def refusing(path: str | Path, option: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = f"cannot be written ({error.strerror or error})"
        raise QuestionError(f"{option} {path}: {reason}. Try another.") from None
