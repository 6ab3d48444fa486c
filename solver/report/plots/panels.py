"""Each kind of panel, drawn on its axes.

Whatever differs in hue also differs in lightness, shape or text, for colour blindness and grey.
"""

from collections.abc import Sequence
from math import ceil, nan

from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from solver.report.plots.charts import Bars, Columns, Curve, Dots, Heat

BLUE, GREY, INK = "#1f5f99", "#8c8c8c", "#222222"
MOST_BARS = 60  # past this, level bars lose their figures and some of their names

_SHADES = (0, "#fff8e1"), (0.5, "#f5b25c"), (0.5, "#3878b4"), (1, "#0a2346")  # ever darker
_SMALLEST_TYPE = 5.5  # points


def columns(axes: Axes, panel: Columns, inches: float) -> None:
    _, values, figures = zip(*panel.marks, strict=True)
    places, apart = panel.places, panel.apart
    span = places[-1] - places[0] + 1
    broad = max(0.8, span / 30)
    axes.bar(places[:apart], values[:apart], broad, color="#dddddd", edgecolor=GREY, hatch="///")
    if len(values) < 150:
        axes.bar(places[apart:], values[apart:], color=BLUE)
    else:
        axes.vlines(places[apart:], 0, values[apart:], BLUE, linewidth=max(0.5, 60 * inches / span))
    points = _type_size(figures, inches * len(figures) / span)
    for place, value, figure in zip(places, values, figures, strict=True):
        if points >= _SMALLEST_TYPE or place in places[:apart]:
            _beside(axes, figure, (place, value), (0, 3), points if points >= _SMALLEST_TYPE else 9)
    axes.set_xticks([at for at, _ in panel.ticks], [_short(name) for _, name in panel.ticks])
    margin = broad + max(0, 6 - span) / 2
    axes.set_xlim(places[0] - margin, places[-1] + margin)
    axes.set_ylim(0, 1.08 * max(values))
    axes.grid(axis="y")


def _short(name: str) -> str:
    return name if len(name) < 14 else f"{name[:5]}...{name[-5:]}"


def bars(axes: Axes, panel: Bars) -> None:
    names, values, figures = zip(*panel.marks, strict=True)
    drawn = axes.barh(range(len(values)), values, height=0.65, color=BLUE)
    if len(values) <= MOST_BARS:
        axes.bar_label(drawn, figures, padding=3, fontsize=9)
    step = ceil(len(names) / MOST_BARS)
    axes.set_yticks(range(0, len(names), step), [_broken(name) for name in names[::step]])
    axes.set_ylim(len(values) - 0.4, -0.6)
    axes.margins(x=0.4)
    axes.xaxis.set_major_locator(MaxNLocator(4, prune="upper"))
    axes.grid(axis="x")


def _broken(name: str) -> str:
    return name.replace("+", " +\n", 1)[:60] if len(name) > 20 else name


def dots(axes: Axes, panel: Dots, inches: float) -> None:
    names, values, figures = zip(*panel.marks, strict=True)
    places, average = range(len(values)), sum(values) / len(values)
    axes.axhline(average, color=GREY, linestyle="--", linewidth=1)
    axes.vlines(places, average, values, color=BLUE, linewidth=2)
    axes.plot(places, values, "o", color=BLUE, markersize=8 if len(values) < 30 else 4)
    if (points := _type_size(figures, inches)) >= _SMALLEST_TYPE:
        for place, value, figure in zip(places, values, figures, strict=True):
            _beside(axes, figure, (place, value), (0, 8 if value >= average else -15), points)
    axes.set_xticks(*_ticks(names, inches))
    axes.set_xlim(-0.6, len(values) - 0.4)
    axes.set_ylim(average - panel.reach, average + panel.reach)
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.grid(axis="y")


def curve(axes: Axes, panel: Curve) -> None:
    axes.plot(panel.xs, panel.ys, color=BLUE, marker="o" if len(panel.xs) < 40 else "")
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.grid()


def shading(panels: Sequence[Heat]) -> ScalarMappable:
    """One scale for all panels. It jumps from light to dark at 0, which counts as dark."""
    values = [tile.value for panel in panels for tile in panel.tiles]
    least = max(map(abs, values)) / 100 or 1
    norm = TwoSlopeNorm(0, min(*values, -least), max(*values, least))
    return ScalarMappable(norm, LinearSegmentedColormap.from_list("policy", _SHADES))


def heat(axes: Axes, panel: Heat, shades: ScalarMappable, inches: tuple[float, float]) -> None:
    grid = [[nan] * len(panel.columns) for _ in panel.rows]
    points = _type_size([max((t.text for t in panel.tiles), key=len)] * len(grid[0]), inches[0])
    points = min(points, 60 * inches[1] / len(grid))
    legible = points >= _SMALLEST_TYPE
    for tile in panel.tiles:
        x, y = panel.columns.index(tile.column), panel.rows.index(tile.row)
        if tile.level:
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc="#e3e3e3", ec="white", lw=0.6))
        else:
            grid[y][x] = tile.value
        if legible:
            ink = "white" if tile.value >= 0 and not tile.level else INK
            axes.text(x, y, tile.text, ha="center", va="center", color=ink, fontsize=points)
    xs, ys = ([n - 0.5 for n in range(count + 1)] for count in (len(grid[0]), len(grid)))
    edges = "white" if legible else "face"
    axes.pcolormesh(xs, ys, grid, cmap=shades.cmap, ec=edges, lw=0.6).set_norm(shades.norm)
    axes.set_xticks(*_ticks(list(map(str, panel.columns)), inches[0]))
    step = ceil(len(grid) / (4.5 * inches[1]))
    axes.set_yticks(range(0, len(grid), step), list(map(str, panel.rows[::step])))
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def _type_size(texts: Sequence[str], inches: float) -> float:
    """The size at which these texts fit side by side."""
    return min(9, 72 * inches / len(texts) / (0.62 * max(map(len, texts)) + 0.4))


def _ticks(names: Sequence[str], inches: float) -> tuple[range, list[str]]:
    """As many of the names as there is room for."""
    room = 0.088 * max(map(len, names)) + 0.06
    step = ceil(len(names) * room / inches)
    return range(0, len(names), step), list(names[::step])


def _beside(
    axes: Axes, text: str, point: tuple[int, float], offset: tuple[int, int], points: float
) -> None:
    axes.annotate(text, point, offset, textcoords="offset points", ha="center", fontsize=points)
