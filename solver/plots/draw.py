"""A picture's data becomes a file. It needs no display, and ignores the user's matplotlibrc."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from math import ceil
from textwrap import fill
from threading import RLock
from typing import Any

from solver.plots.backend import any_backend
from solver.plots.charts import (
    Bars,
    Chain,
    Curve,
    Dots,
    Heat,
    Lines,
    Map,
    Panel,
    Picture,
    UprightBars,
)
from solver.plots.png import DIGEST

with any_backend():
    import matplotlib.style
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from solver.plots import panels

_LOCK = RLock()
_WIDTH, _NARROW_WIDTH = 8.0, 4.5  # inches
_DPI, _NARROW_DPI = 120, 160
_MARGIN = 0.15
_LETTERS_AN_INCH = 14  # of the caption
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
    metadata = _UNDATED[format] | {"Title": picture.title}
    if format == "png":
        metadata[DIGEST] = picture.digest()
    file = BytesIO()
    with _own_style():
        page = _figure(picture)
        # Left to itself, savefig would draw everything twice, the first time for the layout.
        if layout := page.get_layout_engine():
            layout.execute(page)
            page.set_layout_engine(None)
        dpi = _NARROW_DPI if picture.narrow else _DPI
        page.savefig(file, format=format, dpi=dpi, metadata=metadata)
    return file.getvalue()


def figure(picture: Picture) -> Figure:
    """A figure for the user to change, which pyplot does not know of."""
    with _own_style():
        return _figure(picture)


@contextmanager
def _own_style() -> Iterator[None]:
    """matplotlib's settings are global, so only one thread at a time may swap them."""
    with _LOCK, matplotlib.style.context(["default", _STYLE]):
        yield


class _NotebookFigure(Figure):
    """It shows in a notebook, also where pyplot has not been loaded."""

    def _repr_png_(self) -> bytes:
        self.savefig(file := BytesIO(), format="png")
        return file.getvalue()


def _figure(picture: Picture) -> Figure:
    first, count = picture.panels[0], len(picture.panels)
    full_width = _NARROW_WIDTH if picture.narrow else _WIDTH
    across = 1 if picture.narrow else _across(first, count)
    down, caption = ceil(count / across), fill(picture.caption, int(_LETTERS_AN_INCH * full_width))
    head = 0.55 + 0.17 * len(caption.splitlines())
    width = full_width - 1.2 if picture.scale else full_width  # a colour bar takes the rest
    room = width / across - 0.7, _height(first, across)
    if picture.narrow:
        room = width - 1, min(room[1], 0.45 * width)
    height = head + down * (room[1] + 0.85)
    page = _NotebookFigure((full_width, height))
    if picture.narrow:  # one column, whose margins are known: measuring them is slow
        right = 0.55 if isinstance(first, Map) else _MARGIN
        across_page = {"left": 0.7 / full_width, "right": 1 - right / full_width}
        down_page = {"bottom": 0.55 / height, "top": 1 - (head + 0.3) / height}
        page.subplots_adjust(**across_page, **down_page, hspace=0.85 / room[1])
    else:
        page.set_layout_engine("constrained", rect=(0.01, 0, 0.98, 1 - head / height), h_pad=0.08)
    left = _MARGIN / full_width
    page.text(left, 1 - _MARGIN / height, picture.title, va="top", size=13, weight="bold")
    page.text(left, 1 - 0.45 / height, caption, va="top", size=9, color="#444444")
    every = [page.add_subplot(down, across, number + 1) for number in range(count)]
    heats = [panel for panel in picture.panels if isinstance(panel, Heat)]
    shades = panels.shading(heats) if heats else None
    for number, (axes, panel) in enumerate(zip(every, picture.panels, strict=True)):
        _panel(axes, panel, shades, room)
        _label(axes, panel, leftmost=number % across == 0)
    if shades and picture.scale:
        bar = page.colorbar(shades, ax=every, aspect=14 * down, pad=0.03)
        bar.set_label(picture.scale.replace(": ", ",\nin "), size=9)
        bar.ax.set_yscale("linear")
    return page


def _across(panel: Panel, count: int) -> int:
    """How many panels stand in one row, out of `count` of this kind."""
    if isinstance(panel, Heat):
        return min(count, 2) if panel.columns == panel.rows else 1
    return 2 if count == 4 else count


def _height(panel: Panel, across: int) -> float:
    """The height of a panel in inches, where `across` of them stand in one row."""
    if isinstance(panel, Heat):
        if panel.columns == panel.rows and panel.title:
            return 2.7 if across > 1 else 4.5
        return min(max(1.6, 0.33 * len(panel.rows)), 6)
    if isinstance(panel, Bars):
        count = len(panel.marks)
        return max(1.2, min(0.45 * count, 2 + 0.2 * min(count, panels.MOST_BARS)))
    return 3.2 if across == 1 else 2.6


def _panel(axes: Axes, panel: Panel, shades: Any, room: tuple[float, float]) -> None:
    match panel:
        case UprightBars():
            panels.columns(axes, panel, room[0])
        case Bars():
            panels.bars(axes, panel)
        case Dots():
            panels.dots(axes, panel, room[0])
        case Curve():
            panels.curve(axes, panel)
        case Lines():
            panels.lines(axes, panel)
        case Chain():
            panels.chain(axes, panel)
        case Heat():
            panels.heat(axes, panel, shades, room)
        case Map():
            panels.draw_map(axes, panel)


def _label(axes: Axes, panel: Panel, leftmost: bool) -> None:
    """Name the axes and the panel. A row of panels shares the y label of its leftmost."""
    axes.set_xlabel(panel.x_label)
    if leftmost or isinstance(panel, Curve):
        axes.set_ylabel(panel.y_label)
    elif isinstance(panel, Bars):
        axes.tick_params(labelleft=False)
    if isinstance(panel, Heat) and panel.title:
        axes.set_title(panel.title)
