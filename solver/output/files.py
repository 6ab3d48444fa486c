"""Files are written whole or not at all: a draft is written beside the file, and then renamed.

Every failure is a QuestionError that names the option which gave the path.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solver.errors import QuestionError

DRAFTS = ".scc-solve-*.tmp"  # the names of drafts, as a glob


def check_writable(path: str, option: str = "--output") -> None:
    """Refuse, before any work is done, a path that cannot be written."""
    if not path or "\0" in path:
        raise QuestionError(f"{option} {path!r}: give the name of a file.")
    if os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise QuestionError(f"{option} {path}: that is a folder. Give the name of a file.")
    folder = os.path.dirname(path) or "."
    if not os.path.isdir(folder):
        raise QuestionError(f"{option} {path}: there is no folder {folder}. Create it first.")
    with _refusing(path, option):
        with suppress(FileNotFoundError):
            os.stat(path)  # fails on a name that is too long, or a circle of links
            if not os.access(path, os.W_OK):
                raise PermissionError("the file is read-only")
        if not _is_stream(path):
            with _draft(Path(os.path.realpath(path))) as draft:
                draft.write_bytes(b"?")  # permissions do not tell of a full or read-only disk


def write_whole(path: str | Path, content: str | bytes, option: str = "--output") -> None:
    """Write a file. A link is followed, and a device or a pipe is written to directly."""
    check_writable(str(path), option)
    data = content.encode() if isinstance(content, str) else content
    with _refusing(path, option):
        if _is_stream(path):
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)


def _is_stream(path: str | Path) -> bool:
    """Whether it is a device or a pipe."""
    return os.path.exists(path) and not os.path.isfile(path)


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
def _refusing(path: str | Path, option: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = f"cannot be written ({error.strerror or error})"
        raise QuestionError(f"{option} {path}: {reason}. Try another.") from None
