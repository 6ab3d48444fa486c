"""Files are written whole or not at all."""

import os
from pathlib import Path

from solver.game.errors import QuestionError


def check_writable(path: str, option: str = "--output") -> None:
    """Refuse, before any work is done, a path that cannot be written."""
    if not path or "\0" in path:
        raise QuestionError(f"{option} {path!r}: give the name of a file.")
    if os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise QuestionError(f"{option} {path}: that is a folder. Give the name of a file.")
    folder = os.path.dirname(path) or "."
    if not os.path.isdir(folder):
        raise QuestionError(f"{option} {path}: there is no folder {folder}. Create it first.")


def write_whole(path: str | Path, content: str | bytes, option: str = "--output") -> None:
    check_writable(str(path), option)
    data = content.encode() if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        reason = error.strerror or error
        raise QuestionError(
            f"{option} {path}: cannot be written ({reason}). Try another."
        ) from None


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    draft = target.with_name(f".scc-solve-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
