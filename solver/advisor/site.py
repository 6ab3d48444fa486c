"""The pocket advisor as a folder for a static host, from which a phone installs it."""

import json
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from solver.output import folder as folders

PAGE_NAME = "index.html"
_WORKER = "worker.js"
_AS_THEY_ARE = "icon-192.png", "icon-512.png", "manifest.json"
_OLD_MANIFEST = "scc-solve-site.json"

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
    version = folders.digest(b"".join(site.values()))
    worker = worker.replace("{version}", version).replace("{names}", " ".join(site))
    return site | {_WORKER: worker.encode()}


def write_site(folder: str, site: dict[str, bytes]) -> None:
    """Write the files, unless one would replace a file that is not as an earlier site left it."""
    _Site(Path(folder), site, "--site").update()


class _Site(folders.Folder):
    command = "page"

    def listed(self) -> folders.Digests:
        """Release 1.2.0 kept the digests in a JSON file, which is left over once it is read."""
        text = self.text(_OLD_MANIFEST)
        with suppress(ValueError, TypeError, KeyError):
            digests = json.loads(text)
            names = "icon-192.png", "icon-512.png", "manifest.json", "index.html", "worker.js"
            old = {name: set(filter(None, digests[name])) for name in names}
            return old | {_OLD_MANIFEST: {folders.digest(text)}} | super().listed()
        return super().listed()
