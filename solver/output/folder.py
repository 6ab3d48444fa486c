"""A folder that a command writes, and that may hold the user's own files too.

Its manifest lists each file that the command wrote, with a digest. A file that is not listed is
never replaced, and a file that no longer has its digest is never removed.
"""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from solver.errors import QuestionError
from solver.limits.progress import track
from solver.output.files import DRAFTS, check_writable, refusing, write_whole

MANIFEST = "manifest.txt"
MISSING, CHANGED, LEFT_OVER, FOREIGN = "missing", "changed", "left over", "not from scc-solve"
DATA_DIGEST = "scc-solve data"  # the key under which a PNG file has the digest of a `Drawing`

_HEADER = "# Files written by scc-solve {}, each with a digest of its text or its data."
_ENTRY = re.compile(r"([0-9a-f]{16}) ((?:plots/)?[\w-]+\.[a-z]+)")  # nothing outside the folder
_DATA_DIGEST = re.compile(rf"{DATA_DIGEST}\0([0-9a-f]{{16}})".encode())
_PNG_END = b"IEND\xaeB`\x82"
_LOCK = DRAFTS.replace("*", "lock")  # named as a draft, so that it is cleared away like one
_LOCK_SECONDS = 2


class Drawing(NamedTuple):
    """A PNG file. Its pixels differ between machines, so it is known by a digest of its data."""

    digest: str
    draw: Callable[[], bytes]


Content = str | bytes | Drawing
Digests = dict[str, set[str]]  # by the name of the file


def digest(content: Content) -> str:
    """Line ends do not count, since Git may have converted them."""
    if isinstance(content, Drawing):
        return content.digest[:16]
    data = content.encode() if isinstance(content, str) else content
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def check_folder(folder: str, option: str) -> None:
    """Refuse, before any work is done, a name that cannot be a folder's."""
    if not folder or "\0" in folder:
        raise QuestionError(f"{option} {folder!r}: give the name of a folder.")
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise QuestionError(f"{option} {folder}: that is a file. Give the name of a folder.")


class Folder:
    """The files that are `wanted` in `root`, by name. `option` begins each refusal."""

    command = ""  # which the manifest names, so that no other command takes the files for its own

    def __init__(self, root: Path, wanted: Mapping[str, Content], option: str) -> None:
        self.root, self.wanted, self._option = root, wanted, option
        self._header = _HEADER.format(self.command)

    def may_undo_edit(self, name: str) -> bool:
        """Whether to replace a listed file that has been edited."""
        return False

    def stays(self, name: str) -> bool:
        """Whether to keep a listed file that is not wanted."""
        return False

    def listed(self) -> Digests:
        listed: Digests = {}
        for entry in filter(None, map(_ENTRY.fullmatch, self.text(MANIFEST).splitlines())):
            listed.setdefault(entry[2], set()).add(entry[1])
        return listed

    def stale(self) -> dict[str, str]:
        """What is wrong with each file that is out of date."""
        with refusing(self.root, self._option):
            listed = self.listed()
            troubles = {name: self._trouble(name, listed.get(name, set())) for name in self.wanted}
            for name, digests in listed.items():
                if not (name in self.wanted or self.stays(name)) and self._found(name) in digests:
                    troubles[name] = LEFT_OVER
            for draft in *self.root.glob(DRAFTS), *self.root.glob(f"plots/{DRAFTS}"):
                troubles[draft.relative_to(self.root).as_posix()] = LEFT_OVER
            troubles[MANIFEST] = self._manifest_trouble()
        return {name: trouble for name, trouble in troubles.items() if trouble}

    def update(self) -> dict[str, str]:
        """Bring the folder up to date, and say what was stale."""
        from filelock import FileLock, Timeout

        if not (stale := self._refuse_foreign(self.stale())):
            return stale
        # Drawing is slow, so it is done before other commands are locked out.
        ready = {name: self._content(name) for name in track(list(stale)) if name in self.wanted}
        with refusing(self.root, self._option):
            self.root.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(self.root / _LOCK).acquire(_LOCK_SECONDS)
            except Timeout:
                reason = "another scc-solve is writing there. Try again when it has finished."
                raise QuestionError(f"{self._option} {self.root}: {reason}") from None
            with lock:
                try:
                    return self._write(ready)
                finally:
                    with suppress(OSError):  # Windows refuses, and there filelock removes it
                        os.remove(self.root / _LOCK)

    def text(self, name: str) -> str:
        return (self._read(name) or b"").decode(errors="replace").replace("\r\n", "\n")

    def _write(self, ready: Mapping[str, str | bytes]) -> dict[str, str]:
        stale = self._refuse_foreign(self.stale())  # the folder may have changed meanwhile
        stale.pop(_LOCK, None)
        due, listed = [name for name in self.wanted if name in stale], self.listed()
        for name in due:
            (self.root / name).parent.mkdir(exist_ok=True)
            check_writable(str(self.root / name), self._option)
            listed.setdefault(name, set()).add(digest(self.wanted[name]))
        # Until all is written, the manifest has both the old and the new digest of each file. So
        # if this run is killed, the next one still knows every file for its own.
        write_whole(self.root / MANIFEST, self._manifest(listed), self._option)
        for name in due:
            write_whole(self.root / name, ready.get(name) or self._content(name), self._option)
        for name in stale:
            if stale[name] == LEFT_OVER:
                (self.root / name).unlink(missing_ok=True)
        write_whole(self.root / MANIFEST, self._final_manifest(), self._option)
        return stale

    def _refuse_foreign(self, stale: dict[str, str]) -> dict[str, str]:
        if names := [name for name in stale if stale[name] == FOREIGN]:
            others = f" The same goes for {', '.join(names[1:])}." if names[1:] else ""
            raise QuestionError(
                f"{self._option} {self.root}: its {names[0]} was not written by {self._option}, or "
                f"has been changed since.{others} Nothing was written. Move what is yours away, or "
                "give another folder."
            )
        return stale

    def _trouble(self, name: str, listed: set[str]) -> str | None:
        if not os.path.lexists(self.root / name):
            return MISSING
        found, wanted = self._found(name), self.wanted[name]
        if found == digest(wanted):
            return None
        if found is None or not listed:
            return FOREIGN
        data = self._read(name) or b""
        # An optimiser takes the digest out of a picture, and then the manifest speaks for it.
        if listed == {digest(wanted)} and isinstance(wanted, Drawing) and _is_bare_png(data):
            return None
        return CHANGED if found in listed or self.may_undo_edit(name) else FOREIGN

    def _manifest_trouble(self) -> str | None:
        if not os.path.lexists(self.root / MANIFEST):
            return MISSING
        if self._header not in self.text(MANIFEST).splitlines():
            return FOREIGN
        return None if self.text(MANIFEST) == self._final_manifest() else CHANGED

    def _final_manifest(self) -> str:
        others = {
            name: digests
            for name, digests in self.listed().items()
            if self.stays(name) and os.path.lexists(self.root / name)
        }
        return self._manifest(others | {name: {digest(c)} for name, c in self.wanted.items()})

    def _manifest(self, digests: Digests) -> str:
        entries = (f"{each} {name}" for name in sorted(digests) for each in sorted(digests[name]))
        return "".join(f"{line}\n" for line in (self._header, *entries))

    def _found(self, name: str) -> str | None:
        """The digest of the file that is there."""
        if (data := self._read(name)) is None:
            return None
        drawn_from = data.endswith(_PNG_END) and _DATA_DIGEST.search(data)
        return drawn_from[1].decode() if drawn_from else digest(data)

    def _read(self, name: str) -> bytes | None:
        """None for all but a plain file. No command writes a link, so a link is the user's own."""
        path = self.root / name
        return path.read_bytes() if os.path.isfile(path) and not os.path.islink(path) else None

    def _content(self, name: str) -> str | bytes:
        content = self.wanted[name]
        return content.draw() if isinstance(content, Drawing) else content


def _is_bare_png(data: bytes) -> bool:
    return data.endswith(_PNG_END) and not _DATA_DIGEST.search(data)
