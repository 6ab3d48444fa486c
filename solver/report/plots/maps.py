"""A panel that shows a quantity over two totals. Its colours get darker as the quantity falls."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from solver.report.plots.charts import Map
from solver.report.plots.panels import INK

_CONTOURS = 10, 50, 90  # per cent
_WORTH_A_LABEL = 0.08  # the share of a panel that a step has to fill


def draw_map(axes: Axes, panel: Map) -> None:
    steps, rows, columns = panel.steps, len(panel.grid), len(panel.grid[0])
    colours = colormaps["viridis"].resampled(len(steps)) if steps else colormaps["cividis"]
    low, high = (steps[0] - 0.5, steps[-1] + 0.5) if steps else (0, 100)
    image = axes.imshow(
        panel.grid,
        colours,
        vmin=low,
        vmax=high,
        origin="lower",
        aspect="auto",
        interpolation="none",
    )
    ticks = MaxNLocator(12 if steps else 5, integer=True)
    axes.figure.colorbar(image, ax=axes, ticks=ticks, pad=0.03).set_label(panel.scale, size=9)
    if steps:
        _label_steps(axes, panel, steps)
    elif rows > 1:
        lines = axes.contour(panel.grid, _CONTOURS, colors=["white", "white", INK], linewidths=0.7)
        axes.clabel(lines, fmt="%d%%", fontsize=8)
    if columns > rows:
        axes.axvline(rows - 0.5, color="white", linestyle="--", linewidth=1)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axes.set_title(panel.title)


def _label_steps(axes: Axes, panel: Map, steps: range) -> None:
    """Neighbouring steps look alike, so the large areas carry their number."""
    grid = np.array(panel.grid)
    for step in steps:
        rows, columns = np.nonzero(grid == step)
        if len(rows) >= _WORTH_A_LABEL * grid.size:
            at = np.argmin(np.hypot(rows - np.median(rows), columns - np.median(columns)))
            ink = "white" if steps.index(step) < 0.7 * len(steps) else INK
            axes.text(columns[at], rows[at], str(step), ha="center", va="center", color=ink)
