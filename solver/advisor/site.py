"""The pocket advisor as a folder for a static host, from which a phone installs it."""

import json
import os
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from solver.errors import QuestionError
from solver.output.files import check_writable, write_whole

PAGE_NAME = "index.html"
_WORKER = "worker.js"
_AS_THEY_ARE = "icon-192.png", "icon-512.png", "manifest.json"
_WRITTEN = "scc-solve-site.json"  # the checksum of each file, which tells them from people's own

# The single file may load nothing at all. This one may load the files beside it.
_ALLOWED = "manifest-src 'self'; worker-src 'self'; img-src 'self' "
_LINKS = """<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">
"""


def site_files(page: bytes) -> dict[str, bytes]:
    """Each file by name. The worker names a checksum of the others, so that a browser sees a new
    version when any of them changes."""
    html = page.decode().replace("img-src ", _ALLOWED, 1).replace("</head>", f"{_LINKS}</head>", 1)
    sources = files("solver.advisor") / "site_files"
    site = {name: (sources / name).read_bytes() for name in _AS_THEY_ARE}
    site[PAGE_NAME] = html.encode()
    worker = (sources / _WORKER).read_text(encoding="utf-8")
    version = _checksum(b"".join(site.values()))
    worker = worker.replace("{version}", version).replace("{names}", " ".join(site))
    return site | {_WORKER: worker.encode()}


def check_folder(folder: str) -> None:
    """Refuse, before any work is done, a folder that cannot be made."""
    if not folder or "\0" in folder:
        raise QuestionError(f"--site {folder!r}: give the name of a folder.")
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise QuestionError(f"--site {folder}: that is a file. Give the name of a folder.")


def write_site(folder: str, site: dict[str, bytes]) -> None:
    """Write the files, unless one would replace a file that is not as an earlier site left it."""
    root, written = Path(folder), _written(folder)
    checksums = {name: [_checksum(content)] for name, content in site.items()}
    try:
        present = {n: _checksum((root / n).read_bytes()) for n in site if os.path.lexists(root / n)}
        for name, checksum in present.items():
            if checksum not in [*written.get(name, ()), *checksums[name]]:
                raise _not_ours(folder, name)
        root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = f"cannot be written ({error.strerror or error})"
        raise QuestionError(f"--site {folder}: {reason}. Try another.") from None
    for name in site:
        check_writable(str(root / name), "--site")
    # Until all are written the list has both versions, so an interrupted run can be redone.
    both = {name: [*checksums[name], present.get(name)] for name in site}
    steps = [(_WRITTEN, _as_json(both)), *site.items(), (_WRITTEN, _as_json(checksums))]
    for name, content in steps:
        write_whole(root / name, content, "--site")


def _written(folder: str) -> dict[str, list[str]]:
    """By name, the checksums of what an earlier site wrote in the folder."""
    path = Path(folder, _WRITTEN)
    if not os.path.lexists(path):
        return {}
    try:
        listing = json.loads(path.read_bytes())
    except (OSError, ValueError):
        raise _not_ours(folder, _WRITTEN) from None
    is_listing = isinstance(listing, dict) and PAGE_NAME in listing
    if not (is_listing and all(isinstance(each, list) for each in listing.values())):
        raise _not_ours(folder, _WRITTEN)
    return dict(listing)


def _not_ours(folder: str, name: str) -> QuestionError:
    return QuestionError(
        f"--site {folder}: its {name} was not written by --site, or has been changed since. "
        "Nothing was written. Move that file away, or give another folder."
    )


def _checksum(content: bytes) -> str:
    """The same for a text file whose line ends a checkout on Windows has changed."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _as_json(data: object) -> bytes:
    return f"{json.dumps(data, indent=2)}\n".encode()
