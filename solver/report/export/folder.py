"""The folder of an export. A manifest in it lists the files that the export may touch."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from solver.game.errors import QuestionError
from solver.game.progress import track
from solver.questions.export import CHANGED, FOREIGN, LEFT_OVER, MANIFEST, MISSING, TABLES
from solver.report.files import write_whole
from solver.report.plots.charts import Picture
from solver.report.plots.png import drawn_from

Content = str | Picture


_HEADER = "# Files written by scc-solve export, each with a digest of its text or its data."
_ENTRY = re.compile(r"([0-9a-f]{16}) ((?:plots/)?[\w-]+\.[a-z]+)")  # nothing outside the folder
_PENDING = "0" * 16


def check_folder(folder: str, check: bool) -> Path:
    """Where the tables go. A place that cannot hold them is refused before any work."""
    if not folder or "\0" in folder:
        raise QuestionError(f"export {folder!r}: give the name of a folder, as in export docs.")
    root = Path(folder, TABLES)
    for path in root.parent, root, root / "plots":
        if os.path.lexists(path) and not os.path.isdir(path):
            raise QuestionError(f"export {folder}: {path} is not a folder. Choose another.")
    if not check and not os.path.isdir(parent := root.parent.parent):
        raise QuestionError(f"export {folder}: there is no folder {parent}. Create it first.")
    return root


class Folder:
    """The files that are `wanted`, against those that are there.

    An export in another format may share the folder: only files with this `suffix`, and
    pictures if there are any, can be left over. An index never is.
    """

    def __init__(self, root: Path, wanted: Mapping[str, Content], suffix: str) -> None:
        self._root, self._wanted = root, wanted
        self._digests = {name: _digest(content) for name, content in wanted.items()}
        self._found = self._read(MANIFEST)
        lines = (self._found or b"").decode(errors="replace").splitlines()
        self._listed = {entry[2]: entry[1] for entry in map(_ENTRY.fullmatch, lines) if entry}
        kinds = (suffix, *{".png" for content in wanted.values() if isinstance(content, Picture)})
        self._dropped = [
            name
            for name in self._listed
            if name not in wanted and name.endswith(kinds) and not name.startswith("README")
        ]

    def stale(self) -> dict[str, str]:
        """What is wrong with each file that is out of date."""
        troubles = {name: self._trouble(name) for name in self._wanted}
        # A file that is no longer wanted may go, unless somebody has made it their own.
        troubles |= {name: LEFT_OVER for name in self._dropped if self._is_untouched(name)}
        troubles[MANIFEST] = self._manifest_trouble()
        return {name: trouble for name, trouble in troubles.items() if trouble}

    def update(self, stale: Mapping[str, str]) -> None:
        """Nothing is written until all is drawn, and a file is listed before it is written."""
        self._refuse_strangers(stale)
        due = [name for name in self._wanted if name in stale]
        contents = {name: _bytes(self._wanted[name]) for name in track(due)}
        if due:
            self._write(MANIFEST, _manifest(self._listed | dict.fromkeys(due, _PENDING)))
        for name, content in contents.items():
            self._write(name, content)
        for name in (name for name, trouble in stale.items() if trouble == LEFT_OVER):
            (self._root / name).unlink()
        if stale:
            self._write(MANIFEST, self._manifest())

    def _refuse_strangers(self, stale: Mapping[str, str]) -> None:
        if names := [str(self._root / name) for name in stale if stale[name] == FOREIGN]:
            raise QuestionError(
                f"export {self._root.parent}: it would overwrite {', '.join(names)}, which it did "
                "not write. Nothing was changed. Move that away, or choose another folder."
            )

    def _trouble(self, name: str) -> str | None:
        path, digest = self._root / name, self._digests[name]
        if not os.path.lexists(path):
            return MISSING
        if self._digest_found(name) == digest:
            return None
        return CHANGED if name in self._listed and self._is_ours(name) else FOREIGN

    def _is_ours(self, name: str) -> bool:
        """A listed file may have been edited or cut short, but not replaced by another."""
        data, content = self._read(name), self._wanted[name]
        if data is None or isinstance(content, Picture) or self._is_untouched(name):
            return data is not None
        text, ours = _plain_ends(data), content.encode()
        return ours.startswith(text) or ours.splitlines()[0] in text.splitlines()

    def _manifest_trouble(self) -> str | None:
        if not os.path.lexists(self._root / MANIFEST):
            return MISSING
        text = _plain_ends(self._found or b"")
        if _HEADER.encode() not in text.splitlines():
            return FOREIGN
        return None if text == self._manifest() else CHANGED

    def _is_untouched(self, name: str) -> bool:
        return self._digest_found(name) == self._listed[name]

    def _digest_found(self, name: str) -> str | None:
        data = self._read(name)
        if data is None:
            return None
        if not name.endswith(".png"):
            return sha256(_plain_ends(data)).hexdigest()[:16]
        digest = drawn_from(data)
        return self._listed.get(name) if digest == "" else digest and digest[:16]

    def _manifest(self) -> bytes:
        kept = {name: digest for name, digest in self._listed.items() if name not in self._dropped}
        return _manifest(kept | self._digests)

    def _read(self, name: str) -> bytes | None:
        return (self._root / name).read_bytes() if _is_plain(self._root / name) else None

    def _write(self, name: str, content: bytes) -> None:
        (self._root / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(self._root / name, content, "The file")


def _is_plain(path: Path) -> bool:
    """An export writes no link, so it follows none."""
    return os.path.isfile(path) and not os.path.islink(path)


def _plain_ends(text: bytes) -> bytes:
    """Git may have converted the line ends."""
    return text.replace(b"\r\n", b"\n")


def _digest(content: Content) -> str:
    digest = sha256(content.encode()).hexdigest() if isinstance(content, str) else content.digest()
    return digest[:16]


def _bytes(content: Content) -> bytes:
    if isinstance(content, str):
        return content.encode()
    from solver.report.plots.draw import draw

    return draw(content, "png")


def _manifest(digests: Mapping[str, str]) -> bytes:
    lines = [_HEADER, *(f"{digests[name]} {name}" for name in sorted(digests))]
    return "".join(f"{line}\n" for line in lines).encode()
