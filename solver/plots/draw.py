"""A picture's data becomes a file. It needs no display, and ignores the user's matplotlibrc."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from math import ceil
from textwrap import fill
from threading import RLock
from typing import Any

from solver.plots import charts
from solver.plots.backend import any_backend
from solver.plots.charts import DIGEST, Panel, Picture
from solver.plots.colours import GREY, QUIET, shading

with any_backend():
    import matplotlib.style
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from solver.plots import panels

_LOCK = RLock()
_WIDTH, _MARGIN = 8.0, 0.15  # inches
_DPI = 120
_CAPTION_LETTERS = 112  # in a line
_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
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
    digest = {DIGEST: picture.digest()} if format == "png" else {}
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


class _NotebookFigure(Figure):
    """It shows in a notebook, also where pyplot has not been loaded."""

    def _repr_png_(self) -> bytes:
        self.savefig(file := BytesIO(), format="png")
        return file.getvalue()


@own_style()
def figure(picture: Picture) -> Figure:
    """A figure for the user to change, which pyplot does not know of."""
    first, count = picture.panels[0], len(picture.panels)
    across, caption = _across(first, count), fill(picture.caption, _CAPTION_LETTERS)
    down, head = ceil(count / across), 0.55 + 0.17 * len(caption.splitlines())
    width = _WIDTH - 1.2 if picture.scale else _WIDTH  # a colour bar takes the rest
    room = width / across - 0.7, _height(first, across)
    height = head + down * (room[1] + 0.85)
    page = _NotebookFigure((_WIDTH, height))
    page.set_layout_engine("constrained", rect=(0.01, 0, 0.98, 1 - head / height), h_pad=0.08)
    left = _MARGIN / _WIDTH
    page.text(left, 1 - _MARGIN / height, picture.title, va="top", size=13, weight="bold")
    page.text(left, 1 - 0.45 / height, caption, va="top", size=9, color=QUIET)
    every = [page.add_subplot(down, across, number + 1) for number in range(count)]
    shades = shading(picture.panels)
    for number, (axes, panel) in enumerate(zip(every, picture.panels, strict=True)):
        _panel(axes, panel, shades, room)
        _label(axes, panel, leftmost=number % across == 0)
    if picture.scale:
        bar = page.colorbar(shades, ax=every, aspect=14 * down, pad=0.03)
        bar.set_label(picture.scale.replace(": ", ",\nin "), size=9)
        bar.ax.set_yscale("linear")
    return page


def _across(panel: Panel, count: int) -> int:
    """How many panels stand in one row, out of `count` of this kind."""
    if isinstance(panel, charts.Heat):
        return min(count, 2) if panel.columns == panel.rows else 1
    return 2 if count == 4 else count


def _height(panel: Panel, across: int) -> float:
    """The height of a panel in inches, where `across` of them stand in one row."""
    if isinstance(panel, charts.Heat):
        if panel.columns == panel.rows and panel.title:
            return 2.7 if across > 1 else 4.5
        return min(max(1.6, 0.33 * len(panel.rows)), 6)
    if isinstance(panel, charts.Bars):
        count = len(panel.marks)
        return max(1.2, min(0.45 * count, 2 + 0.2 * min(count, panels.MOST_BARS)))
    return 3.2 if across == 1 else 2.6


def _panel(axes: Axes, panel: Panel, shades: Any, room: tuple[float, float]) -> None:
    match panel:
        case charts.UprightBars():
            panels.columns(axes, panel, room[0])
        case charts.Bars():
            panels.bars(axes, panel)
        case charts.Dots():
            panels.dots(axes, panel, room[0])
        case charts.Curve():
            panels.curve(axes, panel)
        case charts.Lines():
            panels.lines(axes, panel)
        case charts.Chain():
            panels.chain(axes, panel)
        case charts.Heat():
            panels.heat(axes, panel, shades, room)
        case charts.Map():
            panels.draw_map(axes, panel)


def _label(axes: Axes, panel: Panel, leftmost: bool) -> None:
    """Name the axes and the panel. A row of panels shares the y label of its leftmost."""
    axes.set_xlabel(panel.x_label)
    if leftmost or isinstance(panel, charts.Curve):
        axes.set_ylabel(panel.y_label)
    elif isinstance(panel, charts.Bars):
        axes.tick_params(labelleft=False)
    if isinstance(panel, charts.Heat) and panel.title:
        axes.set_title(panel.title)
