"""The pocket advisor: its HTML, styles, scripts and data, put together as one file."""

from importlib.resources import files
from string import Template

from solver.version import __version__

_STYLES = ("theme", "controls", "advice", "dock", "card", "layout", "paper")
_SCRIPTS = (  # they share one scope, and main.js starts the page
    *("archive", "rules", "lookup", "words"),  # what Python wrote
    *("turn", "round", "choices", "evening", "changes", "actions", "history"),  # the state
    *("draw", "board", "settings", "advice", "tray", "dock"),  # the views
    *("results", "record", "scoresheet", "charts", "card", "paper"),
    *("keyboard", "main"),
)


def write(data: str) -> bytes:
    """The file, around the text of an `Archive`."""
    page = Template(_source("page.html")).substitute(
        version=__version__,
        styles="\n".join(_source(f"styles/{name}.css") for name in _STYLES),
        data=data,
        scripts="\n".join(_source(f"scripts/{name}.js") for name in _SCRIPTS),
    )
    return page.encode()


def _source(name: str) -> str:
    return files("solver.advisor").joinpath(name).read_text(encoding="utf-8")
