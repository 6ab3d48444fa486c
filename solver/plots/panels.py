"""Each kind of panel, drawn on matplotlib's axes.

Whatever differs in hue also differs in lightness, shape or text, for colour blindness and grey.
"""

from collections.abc import Sequence
from itertools import cycle
from math import ceil, nan
from textwrap import fill

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from solver.plots.model import Bars, Heat, Lines, Map, Panel

BLUE, GREY, PALE, QUIET, INK = "#1f5f99", "#8c8c8c", "#e3e3e3", "#444444", "#222222"
MOST_BARS = 60  # past this, horizontal bars lose their figures and some of their names

_DASHES, _MARKERS = ("-", "--", "-.", ":"), "os^Dvx+"
_SMALLEST_TYPE = 5.5  # points
_WORTH_A_LABEL = 0.08  # the share of a map that a step has to fill
_CONTOURS = 10, 50, 90  # per cent
_SHADES = (0, "#fff8e1"), (0.5, "#f5b25c"), (0.5, "#3878b4"), (1, "#0a2346")  # ever darker
_INKS = BLUE, "#d9822b", INK, "#5fae8f", "#a4508b"


def draw_panel(axes: Axes, panel: Panel, shades: ScalarMappable, room: tuple[float, float]) -> None:
    """`room` is about the width and the height of the axes, in inches."""
    match panel:
        case Bars(of="scores"):
            _score_bars(axes, panel, room[0])
        case Bars(of="seats"):
            _seat_bars(axes, panel, room[0])
        case Bars():
            _row_bars(axes, panel)
        case Lines():
            _lines(axes, panel)
        case Heat():
            _heat(axes, panel, shades, room)
        case Map():
            _map(axes, panel)
    axes.set(xlabel=panel.x_label, ylabel=panel.y_label)


def _score_bars(axes: Axes, panel: Bars, inches: float) -> None:
    marks, left = list(panel.marks), -0.5
    ticks: dict[float, str] = {}
    if marks[0].name == "bust":
        bust, width = marks.pop(0), max(0.8, len(marks) / 25)
        left = -2 * width
        drawn = axes.bar(left + width / 2, bust.value, width, fc=PALE, ec=GREY, hatch="///")
        axes.bar_label(drawn, [bust.figure], padding=2, fontsize=9)
        ticks[left + width / 2] = bust.name
    if marks:
        names, values, figures = zip(*marks, strict=True)
        inches *= len(marks) / (len(marks) - left)
        drawn = axes.bar(range(len(marks)), values, 0.8 if len(marks) < 100 else 1, color=BLUE)
        if (points := _type_size(figures, inches)) >= _SMALLEST_TYPE:
            axes.bar_label(drawn, figures, padding=2, fontsize=points)
            axes.set_yticks([])  # the figures say it all
            axes.spines.left.set_visible(False)
        ticks |= zip(*_ticks(list(map(_short, names)), inches))
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.margins(max(0.01, 2 / len(panel.marks) - 0.3), 0.1)


def _short(name: str) -> str:
    return name if len(name) < 14 else f"{name[:5]}...{name[-5:]}"


def _row_bars(axes: Axes, panel: Bars) -> None:
    names, values, figures = zip(*panel.marks, strict=True)
    drawn = axes.barh(range(len(values)), values, height=0.65, color=BLUE)
    if len(values) <= MOST_BARS:
        axes.bar_label(drawn, figures, padding=3, fontsize=9)
    step = ceil(len(names) / MOST_BARS)
    labels = [fill(name[:60].replace("+", " + "), 20, break_on_hyphens=False) for name in names]
    axes.set_yticks(range(0, len(names), step), labels[::step])
    axes.set_ylim(len(values) - 0.4, -0.6)
    axes.margins(x=0.4)
    axes.xaxis.set_major_locator(MaxNLocator(4, prune="upper"))
    axes.grid(axis="x")


def _seat_bars(axes: Axes, panel: Bars, inches: float) -> None:
    names, values, figures = zip(*panel.marks, strict=True)
    average = sum(values) / len(values)
    axes.axhline(average, color=GREY, linestyle="--", linewidth=1)
    drawn = axes.bar(range(len(values)), [v - average for v in values], 0.4, average, color=BLUE)
    if (points := _type_size(figures, inches)) >= _SMALLEST_TYPE:
        axes.bar_label(drawn, figures, padding=2, fontsize=points)
    axes.set_xticks(*_ticks(names, inches))
    axes.set_xlim(-0.6, len(values) - 0.4)
    # There is room for the figures, and seats that are about even look it.
    reach = max(1.6 * max(abs(value - average) for value in values), abs(average) / 50) or 1
    axes.set_ylim(average - reach, average + reach)
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))


def _lines(axes: Axes, panel: Lines) -> None:
    drawn = []
    looks = zip(cycle(_INKS), cycle(_DASHES), cycle(_MARKERS))
    for (_, ys), (ink, dash, marker) in zip(panel.series, looks):
        drawn += axes.plot(ys, c=ink, ls=dash, marker=marker if len(ys) < 60 else "", ms=4)
    for x in panel.breaks if len(panel.series) > 1 else ():
        axes.axvline(x, color=GREY, linestyle=":", linewidth=0.7, zorder=0)
    names = [_drawable(name, seat) for seat, (name, _) in enumerate(panel.series, 1)]
    # A name that begins with _ would be left out of the legend, so the names are set afterwards.
    legend = axes.legend(drawn, ["name"] * len(drawn), loc=(1.02, 0.5), frameon=False)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.set_ylim(*panel.span)
    axes.grid(axis="y")


def _drawable(name: str, seat: int) -> str:
    """A player's name, cut to fit. The font lacks some scripts, and then the seat stands in."""
    font = get_font(findfont(FontProperties()))
    if not all(font.get_char_index(ord(letter)) for letter in name):
        return f"Player {seat}"
    return name if len(name) <= 20 else f"{name[:18]}..."


def shading(panels: Sequence[Panel]) -> ScalarMappable:
    """One scale for all heat maps. It jumps from light to dark at 0, which counts as dark."""
    values = [tile.value for panel in panels if isinstance(panel, Heat) for tile in panel.tiles]
    least = max(map(abs, values), default=0) / 100 or 1
    norm = TwoSlopeNorm(0, min([*values, -least]), max([*values, least]))
    return ScalarMappable(norm, LinearSegmentedColormap.from_list("policy", _SHADES))


def _heat(axes: Axes, panel: Heat, shades: ScalarMappable, inches: tuple[float, float]) -> None:
    grid = [[nan] * len(panel.columns) for _ in panel.rows]
    texts = {tile.text for tile in panel.tiles}
    tallest = 60 * inches[1] / len(grid)
    points = {text: min(_type_size([text] * len(grid[0]), inches[0]), tallest) for text in texts}
    legible = max(points.values()) >= _SMALLEST_TYPE
    for tile in panel.tiles:
        x, y = panel.columns.index(tile.column), panel.rows.index(tile.row)
        if tile.level:
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=PALE, ec="white", lw=0.6))
        else:
            grid[y][x] = tile.value
        if legible:
            ink = "white" if tile.value >= 0 and not tile.level else INK
            size = points[tile.text]
            axes.text(x, y, tile.text, ha="center", va="center", c=ink, size=size, in_layout=False)
    xs, ys = ([n - 0.5 for n in range(count + 1)] for count in (len(grid[0]), len(grid)))
    edges = "white" if legible else "face"
    axes.pcolormesh(xs, ys, grid, cmap=shades.cmap, ec=edges, lw=0.6).set_norm(shades.norm)
    axes.set_xticks(*_ticks(list(map(str, panel.columns)), inches[0]))
    step = ceil(len(grid) / (4.5 * inches[1]))
    axes.set_yticks(range(0, len(grid), step), list(map(str, panel.rows[::step])))
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    axes.set_title(panel.title)


def _type_size(texts: Sequence[str], inches: float) -> float:
    """The size at which these texts fit side by side."""
    return min(9, 72 * inches / len(texts) / (0.6 * max(map(len, texts)) + 0.3))


def _ticks(names: Sequence[str], inches: float) -> tuple[range, list[str]]:
    """As many of the names as there is room for."""
    room = 0.088 * max(map(len, names)) + 0.06
    step = ceil(len(names) * room / inches)
    return range(0, len(names), step), list(names[::step])


def _map(axes: Axes, panel: Map) -> None:
    steps, rows, columns = panel.steps, len(panel.grid), len(panel.grid[0])
    colours = colormaps["viridis"].resampled(len(steps)) if steps else colormaps["cividis"]
    low, high = (steps[0] - 0.5, steps[-1] + 0.5) if steps else (0, 100)
    image = axes.imshow(panel.grid, colours, origin="lower", aspect="auto", interpolation="none")
    image.set_clim(low, high)
    ticks = MaxNLocator(12 if steps else 5, integer=True)
    axes.figure.colorbar(image, ax=axes, ticks=ticks, pad=0.03).set_label(panel.scale, size=9)
    if steps:
        if rows > 1:
            edges = [step + 0.5 for step in steps]
            axes.contour(panel.grid, edges, colors="white", linewidths=0.4)
        for step in steps:
            ys, xs = np.nonzero(np.array(panel.grid) == step)
            if len(ys) >= _WORTH_A_LABEL * rows * columns:
                at = np.argmin(np.hypot(ys - np.median(ys), xs - np.median(xs)))  # its middle
                ink = "white" if step < low + 0.7 * len(steps) else INK
                axes.text(xs[at], ys[at], str(step), ha="center", va="center", color=ink)
    elif rows > 1:
        lines = axes.contour(panel.grid, _CONTOURS, colors=["white", "white", INK], linewidths=0.7)
        axes.clabel(lines, fmt="%d%%", fontsize=8)
    if columns > rows:
        axes.axvline(rows - 0.5, color=GREY if steps else "white", linestyle="--", linewidth=1)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axes.set_title(panel.title)
