"""The pocket advisor: its HTML, styles, scripts and data, put together as one file."""

import json
from importlib.resources import files
from string import Template

from solver.game.progress import track
from solver.game.rules import Rules
from solver.game.version import __version__
from solver.questions.page import Book, books
from solver.report.page.data import house_data, packed, packed_length

_STYLES = ("theme", "controls", "advice", "card", "paper")
_SCRIPTS = (  # in order: they share one scope, and main.js starts the page
    *("lookup", "words", "draw", "choices", "settings"),
    *("position", "advice", "card", "paper", "main"),
)


def write(house: Rules) -> str:
    shelf = books(house)
    return _assemble(house, {book: packed(book) for book in track(shelf, _lengths(house))})


def least_size(house: Rules) -> int:
    """The bytes of the values alone. This is quick even where `size` is not."""
    return sum(_lengths(house))


def size(house: Rules) -> int:
    """The exact size of the page in bytes, with nothing solved."""
    return len(_assemble(house, dict.fromkeys(books(house), "")).encode()) + least_size(house)


def _lengths(house: Rules) -> list[int]:
    return [packed_length(book) for book in books(house)]


def _assemble(house: Rules, texts: dict[Book, str]) -> str:
    data = json.dumps(house_data(house, texts), separators=(",", ":"))
    return Template(_source("page.html")).substitute(
        version=__version__,
        styles="\n".join(_source(f"{name}.css") for name in _STYLES),
        data=data.replace("<", "\\u003c"),  # so that no text can end the script element
        scripts="\n".join(_source(f"{name}.js") for name in _SCRIPTS),
    )


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
