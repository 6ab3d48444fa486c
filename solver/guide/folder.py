"""The folder of an export. A manifest in it lists the files that the export may touch."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock

from solver.errors import QuestionError
from solver.limits.progress import track
from solver.output.files import DRAFTS, check_writable, write_whole
from solver.plots.charts import DIGEST, Picture

Content = str | bytes | Picture
Digests = dict[str, set[str]]  # by file; one that is being replaced has its old and its new digest

FACTS = "-exact.csv"  # ends the name of the data file beside a page

_HEADER = "# Files written by scc-solve export, each with a digest of its text or its data."
_ENTRY = re.compile(r"([0-9a-f]{16}) ((?:plots/)?[\w-]+\.[a-z]+)")  # nothing outside the folder

TABLES = "tables"
MANIFEST = "manifest.txt"
MISSING, CHANGED, LEFT_OVER, FOREIGN = "missing", "changed", "left over", "not from an export"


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
    if not check and not os.path.isdir(root):
        check_writable(str(root if os.path.isdir(root.parent) else root.parent), "export")
    return root


def synchronise(root: Path, wanted: Mapping[str, Content], check: bool) -> dict[str, str]:
    """Bring the folder up to date, unless this is a `check`. The result says what was stale."""
    if not check:
        root.mkdir(parents=True, exist_ok=True)
    with FileLock(_lock_path(root)):  # exports take turns, and a killed one frees its lock
        folder = _Folder(root, wanted)
        stale = folder.stale()
        if stale and not check:
            folder.update(stale)
    return stale


def _lock_path(root: Path) -> Path:
    """A lock file may stay behind, so it lies among the temporary files, under a name that
    belongs to this user and this folder."""
    user_and_folder = os.path.expanduser("~"), os.path.normcase(os.path.realpath(root))
    return Path(gettempdir(), f"scc-solve-{_digest(ascii(user_and_folder))}.lock")


class _Folder:
    """The files that are `wanted`, against those that are there.

    Exports in other formats may share the folder, so only files of a wanted kind can be left over.
    """

    def __init__(self, root: Path, wanted: Mapping[str, Content]) -> None:
        self._root, self.wanted = root, wanted
        self._digests = {name: {_digest(content)} for name, content in wanted.items()}
        self._listed: Digests = {}
        self._found = _plain_ends(self._read(MANIFEST) or b"").decode(errors="replace")
        for entry in filter(None, map(_ENTRY.fullmatch, self._found.splitlines())):
            self._listed.setdefault(entry[2], set()).add(entry[1])
        kinds, others = set(map(_kind, wanted)), [n for n in self._listed if n not in wanted]
        self._dropped = [name for name in others if _kind(name) in kinds]
        self._kept = {
            name: self._listed[name] & self._digests_found(name) or self._listed[name]
            for name in others
            if _kind(name) not in kinds and os.path.lexists(root / name)
        }

    def stale(self) -> dict[str, str]:
        """What is wrong with each file that is out of date."""
        troubles = {name: self._trouble(name) for name in self.wanted}
        # A file that is no longer wanted may go, unless somebody has made it their own.
        troubles |= {name: LEFT_OVER for name in self._dropped if self._is_untouched(name)}
        drafts = [*self._root.glob(DRAFTS), *self._root.glob(f"plots/{DRAFTS}")]
        troubles |= {draft.relative_to(self._root).as_posix(): LEFT_OVER for draft in drafts}
        troubles[MANIFEST] = self._manifest_trouble()
        return {name: trouble for name, trouble in troubles.items() if trouble}

    def update(self, stale: Mapping[str, str]) -> None:
        """Nothing is written until all is drawn, and a file is listed before it is written."""
        if names := [str(self._root / name) for name in stale if stale[name] == FOREIGN]:
            raise QuestionError(
                f"export {self._root.parent}: it would overwrite {', '.join(names)}, which it did "
                "not write. Nothing was changed. Move that away, or choose another folder."
            )
        due = [name for name in self.wanted if name in stale]
        contents = {name: _bytes(self.wanted[name]) for name in track(due)}
        both = {name: self._listed.get(name, set()) | self._digests[name] for name in due}
        self._write(MANIFEST, _manifest(self._listed | both))
        for name, content in contents.items():
            self._write(name, content)
        for name in (name for name, trouble in stale.items() if trouble == LEFT_OVER):
            (self._root / name).unlink(missing_ok=True)
        self._write(MANIFEST, _manifest(self._kept | self._digests))

    def _trouble(self, name: str) -> str | None:
        if not os.path.lexists(self._root / name):
            return MISSING
        if self._digests_found(name) == self._digests[name]:
            return None
        return CHANGED if name in self._listed and self._is_ours(name) else FOREIGN

    def _is_ours(self, name: str) -> bool:
        """Whether a listed file is still the export's: edited or cut short, but not replaced."""
        data, content = self._read(name), self.wanted[name]
        if data is None or not isinstance(content, str) or self._is_untouched(name):
            return data is not None
        text = _plain_ends(data).decode(errors="replace")
        title = next(line for line in content.splitlines() if line and not line.startswith("%"))
        return content.startswith(text) or title in text.splitlines()

    def _manifest_trouble(self) -> str | None:
        if not os.path.lexists(self._root / MANIFEST):
            return MISSING
        if _HEADER not in self._found.splitlines():
            return FOREIGN
        return None if self._found == _manifest(self._kept | self._digests) else CHANGED

    def _is_untouched(self, name: str) -> bool:
        return bool(self._digests_found(name) & self._listed[name])

    def _digests_found(self, name: str) -> set[str]:
        """A picture that has lost its digest to an optimiser is taken to be as listed."""
        data = self._read(name)
        if data is None or not name.endswith(".png"):
            return set() if data is None else {_digest(data)}
        digest = drawn_from(data)
        return self._listed.get(name, set()) if digest == "" else {(digest or "")[:16]}

    def _read(self, name: str) -> bytes | None:
        """An export writes no link, so it follows none."""
        path = self._root / name
        return path.read_bytes() if os.path.isfile(path) and not os.path.islink(path) else None

    def _write(self, name: str, content: str | bytes) -> None:
        (self._root / name).parent.mkdir(exist_ok=True)
        write_whole(self._root / name, content, "The file")


def _kind(name: str) -> str:
    """What tells one format's files from another's: mostly the suffix.

    The data files beside pages are one kind, and each index for programs is its own kind.
    """
    if name.startswith("README-"):
        return name
    return FACTS if name.endswith(FACTS) else Path(name).suffix


def _plain_ends(text: bytes) -> bytes:
    """The text with Unix line ends, since Git may have converted them."""
    return text.replace(b"\r\n", b"\n")


def _digest(content: Content) -> str:
    if isinstance(content, Picture):
        return content.digest()[:16]
    return sha256(_plain_ends(_bytes(content))).hexdigest()[:16]


def _bytes(content: Content) -> bytes:
    if not isinstance(content, Picture):
        return content.encode() if isinstance(content, str) else content
    from solver.plots.phone import draw

    return draw(content)


def drawn_from(png: bytes) -> str | None:
    """The digest in a picture: empty if an optimiser took it out, None if the file is broken."""
    from PIL import Image

    try:
        image = Image.open(BytesIO(png), formats=["PNG"])
        image.verify()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None
    return str(image.info.get(DIGEST, ""))


def _manifest(digests: Digests) -> str:
    entries = (f"{digest} {name}" for name in sorted(digests) for digest in sorted(digests[name]))
    return "".join(f"{line}\n" for line in (_HEADER, *entries))
