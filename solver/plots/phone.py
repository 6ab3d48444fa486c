"""The guide's pictures, as PNG files that can be read on a phone.

They are drawn straight into pixels. matplotlib's figures would take ten times as long, and more
than all the rest of an export.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from math import ceil
from pathlib import Path
from textwrap import fill

import numpy as np
from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from solver.plots.backend import any_backend
from solver.plots.charts import DIGEST, Dots, Heat, Map, Panel, Picture, UprightBars
from solver.plots.colours import BLUE, GREY, INK, PALE, QUIET, shading, step_colours, step_labels

with any_backend():
    from matplotlib import get_data_path

# Lengths and type sizes are in pixels, of which a phone shows two as one.
_WIDTH, _MARGIN, _LEFT, _LINE = 720, 24, 64, 36
_ROOM = _WIDTH - _LEFT - _MARGIN  # across a plot
_TYPE, _SMALLEST_TYPE = 22, 14
_CAPTION_LETTERS = 56  # in a line
_PERCENT_BANDS = range(0, 100, 10)

_Colour = str | tuple[int, ...]


def draw(picture: Picture) -> bytes:
    """Two panels are stacked. More would not fit a printed page, so they stand in pairs."""
    panels = [_panel(panel, picture) for panel in picture.panels]
    across, height = (1 if len(panels) <= 2 else 2), max(panel.height for panel in panels)
    caption = fill(picture.caption, across * _CAPTION_LETTERS, break_on_hyphens=False)
    head = 76 + 27 * len(caption.splitlines())
    size = across * _WIDTH, head + ceil(len(panels) / across) * height
    page = Image.new("RGB", size, "white")
    pen, title_size = ImageDraw.Draw(page), _fitting([picture.title], 0.85 * _ROOM, largest=30)
    pen.text((_MARGIN, 20), picture.title, INK, _font(title_size, "DejaVuSans-Bold"))
    pen.text((_MARGIN, 66), caption, QUIET, _font(21), spacing=7)
    for number, panel in enumerate(panels):
        page.paste(panel, (number % across * _WIDTH, head + number // across * height))
    file, notes = BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text(DIGEST, picture.digest())
    page.save(file, "png", pnginfo=notes, dpi=(160, 160), compress_level=3)
    return file.getvalue()


def _panel(panel: Panel, picture: Picture) -> Image.Image:
    match panel:
        case UprightBars():
            return _scores(panel)
        case Dots():
            return _seats(panel)
        case Heat():
            return _heat(panel, picture)
    assert isinstance(panel, Map), "the guide has no other kind of panel"
    return _map(panel)


def _scores(panel: UprightBars) -> Image.Image:
    """Where the figures do not all fit, those of the bust and of the tallest bar give the scale."""
    places, marks = panel.places, panel.marks
    margin = 0.5 + max(0, 6 - (places[-1] - places[0] + 1)) / 2
    xs = places[0] - margin, places[-1] + margin
    plot = _Plot(xs, (0, 1.12 * max(mark.value for mark in marks)), 300, panel.x_label)
    size = _fitting([mark.figure for mark in marks], plot.unit)
    tallest = max(marks[panel.apart :], key=lambda mark: mark.value, default=None)
    for number, (place, mark) in enumerate(zip(places, marks, strict=True)):
        is_apart = number < panel.apart
        half = max(0.4, 4 / plot.unit) if is_apart else 0.4
        plot.box(place - half, 0, place + half, mark.value, GREY if is_apart else BLUE)
        if size >= _SMALLEST_TYPE:
            plot.text(place, mark.value, mark.figure, size, anchor="md")
        elif is_apart or mark is tallest:
            plot.text(place, mark.value, mark.figure, anchor="md")
    plot.x_ticks(panel.ticks)
    return plot.image


def _seats(panel: Dots) -> Image.Image:
    """Bars that rise or hang from the average."""
    count = len(panel.marks)
    average = sum(mark.value for mark in panel.marks) / count
    ys = average - panel.reach, average + panel.reach
    plot = _Plot((-0.5, count - 0.5), ys, 260, panel.x_label)
    for x in np.linspace(-0.5, count - 0.5, 40, endpoint=False):
        plot.box(x, average, x + count / 80, average, GREY)
    size = max(_fitting([mark.figure for mark in panel.marks], plot.unit), _SMALLEST_TYPE)
    every = ceil(max(_font(size).getlength(mark.figure) for mark in panel.marks) / plot.unit)
    for place, (_, value, figure) in enumerate(panel.marks):
        plot.box(place - 0.2, average, place + 0.2, value, BLUE)
        if place % every == 0:
            plot.text(place, value, figure, size, anchor="md" if value >= average else "ma")
    plot.x_ticks((place, mark.name) for place, mark in enumerate(panel.marks))
    return plot.image


def _heat(panel: Heat, picture: Picture) -> Image.Image:
    height = min(max(150, 50 * len(panel.rows)), 420)
    plot = _grid(panel, panel.columns, panel.rows, height)
    colours = shading(picture.panels).to_rgba(np.array([t.value for t in panel.tiles]), bytes=True)
    largest = min(_TYPE, height // len(panel.rows))
    sizes = {t.text: _fitting([t.text], plot.unit, largest) for t in panel.tiles}
    edge = "white" if plot.unit > _SMALLEST_TYPE else None
    for (x, y, value, text, is_level), colour in zip(panel.tiles, colours, strict=True):
        plot.cell(x, y, PALE if is_level else tuple(colour), edge)
        if sizes[text] >= _SMALLEST_TYPE:
            plot.text(x, y, text, sizes[text], "white" if value >= 0 and not is_level else INK)
    return plot.image


def _map(panel: Map) -> Image.Image:
    """A map in steps, with its key below it. A percentage is shown in bands."""
    steps = panel.steps or _PERCENT_BANDS
    numbers = (np.array(panel.grid) - steps.start) // steps.step
    colours = step_colours(len(steps))
    rows, columns = map(range, numbers.shape)
    plot = _grid(panel, columns, rows, 340)
    for y, row in enumerate(colours(numbers.astype(int), bytes=True).tolist()):
        for x, colour in enumerate(row):
            plot.cell(x, y, tuple(colour))
    for step, x, y, ink in step_labels(panel.grid, steps) if panel.steps else ():
        plot.text(x, y, str(step), ink=ink)
    key = _Plot((-0.5, len(steps) - 0.5), (-0.5, 0.5), 24, panel.scale.replace("\n", " "))
    for number, colour in enumerate(colours(np.arange(len(steps)), bytes=True).tolist()):
        key.cell(number, 0, tuple(colour))
    names = steps if panel.steps else range(0, 101, 10)  # a band lies between two of them
    key.x_ticks((n if panel.steps else n - 0.5, str(name)) for n, name in enumerate(names))
    return Image.fromarray(np.vstack([np.array(plot.image), np.array(key.image)]))


def _grid(panel: Heat | Map, columns: range, rows: range, height: int) -> "_Plot":
    """An empty plot of cells, with both its axes named."""
    xs, ys = ((cells[0] - 0.5, cells[-1] + 0.5) for cells in (columns, rows))
    plot = _Plot(xs, ys, height, panel.x_label, panel.y_label, panel.title)
    plot.x_ticks((x, str(x)) for x in columns)
    for y in rows[:: _round_step(1.3 * _TYPE * len(rows) / height)]:
        plot.text(xs[0], y, f"{y} ", anchor="rm")
    return plot


class _Plot:
    """An image with a plot that spans `xs` and `ys`. Its methods take places on those scales."""

    def __init__(
        self,
        xs: tuple[float, float],
        ys: tuple[float, float],
        height: int,
        x_label: str,
        y_label: str = "",
        title: str = "",
    ) -> None:
        self._xs, self._ys, self._height = xs, ys, height
        self._top = 8 + _LINE * (bool(title) + bool(y_label))
        self.unit = _ROOM / (xs[1] - xs[0])  # the pixels from one x to the next
        self.image = Image.new("RGB", (_WIDTH, self._top + height + 2 * _LINE + 12), "white")
        self._pen = pen = ImageDraw.Draw(self.image)
        middle, font = _LEFT + _ROOM / 2, _font(_TYPE)
        pen.text((middle, 8), title, INK, _font(_TYPE, "DejaVuSans-Bold"), "ma")
        pen.text((_MARGIN, self._top - 8), y_label, QUIET, font, "ld")
        pen.text((middle, self._top + height + _LINE + 4), x_label, QUIET, font, "ma")

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        down = (self._ys[1] - y) / (self._ys[1] - self._ys[0])
        return round(_LEFT + (x - self._xs[0]) * self.unit), round(self._top + down * self._height)

    def box(
        self,
        left: float,
        y0: float,
        right: float,
        y1: float,
        colour: _Colour,
        edge: str | None = None,
    ) -> None:
        corners = self._pixel(left, max(y0, y1)), self._pixel(right, min(y0, y1))
        self._pen.rectangle(corners, colour, edge)

    def cell(self, x: int, y: int, colour: _Colour, edge: str | None = None) -> None:
        self.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5, colour, edge)

    def text(
        self, x: float, y: float, text: str, size: int = _TYPE, ink: str = INK, anchor: str = "mm"
    ) -> None:
        """`anchor` is Pillow's: `md` sets the text above the place, and `ma` below it."""
        self._pen.text(self._pixel(x, y), text, ink, _font(size), anchor)

    def x_ticks(self, ticks: Iterable[tuple[float, str]]) -> None:
        """As many of the names as there is room for."""
        ticks, end = list(ticks), 0.0
        for x, name in ticks[:: _round_step(1.8 * _TYPE * len(ticks) / _ROOM)]:
            (middle, foot), half = self._pixel(x, self._ys[0]), _font(_TYPE).getlength(name) / 2
            if end < middle - half and middle + half < _WIDTH:
                self._pen.text((middle, foot + 6), name, INK, _font(_TYPE), "ma")
                end = middle + half + 4


def _round_step(least: float) -> int:
    return next((step for step in (1, 2, 5) if step >= least), 10 * ceil(least / 10))


def _fitting(texts: Sequence[str], room: float, largest: int = _TYPE) -> int:
    """The type size at which the longest of some texts fits the room, with a little to spare."""
    longest = max(map(_font(_TYPE).getlength, texts))
    return max(1, min(largest, int(0.93 * room * _TYPE / longest)))


@cache
def _font(size: int, name: str = "DejaVuSans") -> ImageFont.FreeTypeFont:
    path = Path(get_data_path(), "fonts", "ttf", f"{name}.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
