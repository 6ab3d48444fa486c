"""A picture's data becomes a file. It needs no display, and ignores the user's matplotlibrc."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from math import ceil
from textwrap import fill
from threading import RLock
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from solver.output.folder import DATA_DIGEST
from solver.plots import model, panels
from solver.plots.model import Panel, Picture

_LOCK = RLock()
_WIDE, _NARROW, _MARGIN = 8.0, 4.0, 0.15  # inches
_DPI = 180
_LETTERS_AN_INCH = 14  # in a caption
_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": panels.GREY,
    "axes.formatter.useoffset": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "axes.titley": 1.0,  # which saves measuring what a title might run into
    "grid.color": "#e6e6e6",
    "pdf.fonttype": 42,
    "svg.hashsalt": "scc-solve",
    "text.hinting": "none",
    "text.parse_math": False,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
}
_UNDATED: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "svg": {"Creator": None, "Date": None},
    "pdf": {"Creator": None, "Producer": None, "CreationDate": None},
}


def draw(picture: Picture, format: str) -> bytes:
    digest = {DATA_DIGEST: picture.digest()} if format == "png" else {}
    return saved(figure(picture), format, {"Title": picture.title, **digest})


def saved(page: Figure, format: str, metadata: dict[str, str]) -> bytes:
    """A figure as a file with no date or version in it, so that its bytes are always the same."""
    file = BytesIO()
    with own_style():
        page.savefig(file, format=format, dpi=_DPI, metadata=_UNDATED[format] | metadata)
    return file.getvalue()


@contextmanager
def own_style() -> Iterator[None]:
    """matplotlib's settings are global, so only one thread at a time may swap them."""
    with _LOCK, matplotlib.style.context(["default", _STYLE]):
        yield


@own_style()
def figure(picture: Picture) -> Figure:
    """A figure for the user to change, which pyplot does not know of."""
    first, count = picture.panels[0], len(picture.panels)
    width = _NARROW if picture.narrow else _WIDE
    across = 1 if picture.narrow else _across(first, count)
    title = fill(picture.title, int(0.65 * _LETTERS_AN_INCH * width))
    caption = fill(picture.caption, int(_LETTERS_AN_INCH * width), break_on_hyphens=False)
    top = _MARGIN + 0.08 + 0.2 * len(title.splitlines())  # of the caption
    down, head = ceil(count / across), top + 0.05 + 0.16 * len(caption.splitlines())
    panel_width = (width - 1.2 if picture.scale else width) / across - 0.6  # less any colour bar
    room = panel_width, _height(first, panel_width)
    height = head + down * (room[1] + 0.75)
    page = Figure((width, height))
    page.set_layout_engine("constrained", rect=(0.01, 0, 0.98, 1 - head / height), h_pad=0.08)
    left = _MARGIN / width
    page.text(left, 1 - _MARGIN / height, title, va="top", size=12, weight="bold")
    page.text(left, 1 - top / height, caption, va="top", size=9, color=panels.QUIET)
    every = [page.add_subplot(down, across, number + 1) for number in range(count)]
    shades = panels.shading(picture.panels)
    for number, (axes, panel) in enumerate(zip(every, picture.panels, strict=True)):
        panels.draw_panel(axes, panel, shades, room)
        if number % across:  # a row of panels shares the y label of its leftmost
            axes.set_ylabel("")
            axes.tick_params(labelleft=not isinstance(panel, model.Bars))
    if picture.scale:
        bar = page.colorbar(shades, ax=every, aspect=14 * down, pad=0.03)
        bar.set_label(picture.scale.replace(": ", ",\nin "), size=9)
        bar.ax.set_yscale("linear")
    return page


def _across(panel: Panel, count: int) -> int:
    """How many panels stand in one row, out of `count` of this kind."""
    if isinstance(panel, model.Heat):
        return min(count, 2) if panel.columns == panel.rows else 1
    return 2 if count == 4 else count


def _height(panel: Panel, width: float) -> float:
    """The height of a panel of this width, in inches."""
    if isinstance(panel, model.Heat):
        return min(max(0.8, 0.33 * len(panel.rows)), 6)
    if isinstance(panel, model.Bars) and panel.of == "rows":
        count = len(panel.marks)
        return max(1.2, min(0.45 * count, 2 + 0.2 * min(count, panels.MOST_BARS)))
    return 2.6 if isinstance(panel, model.Map) else min(3.2, max(1.8, width / 2))
