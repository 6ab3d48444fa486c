"""The colours of the pictures.

Whatever differs in hue also differs in lightness, shape or text, for colour blindness and grey.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from solver.plots.backend import any_backend
from solver.plots.charts import Heat, Panel

with any_backend():
    from matplotlib import colormaps
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import LinearSegmentedColormap, ListedColormap, TwoSlopeNorm

BLUE, GREY, PALE, QUIET, INK = "#1f5f99", "#8c8c8c", "#e3e3e3", "#444444", "#222222"

_SHADES = (0, "#fff8e1"), (0.5, "#f5b25c"), (0.5, "#3878b4"), (1, "#0a2346")  # ever darker
_WORTH_A_LABEL = 0.08  # the share of a map that a step has to fill


def shading(panels: Sequence[Panel]) -> ScalarMappable:
    """One scale for all heat maps. It jumps from light to dark at 0, which counts as dark."""
    values = [tile.value for panel in panels if isinstance(panel, Heat) for tile in panel.tiles]
    least = max(map(abs, values), default=0) / 100 or 1
    norm = TwoSlopeNorm(0, min([*values, -least]), max([*values, least]))
    return ScalarMappable(norm, LinearSegmentedColormap.from_list("policy", _SHADES))


def step_colours(count: int) -> ListedColormap:
    """A colour for each step of a map. Every second is paler, so that neighbours stand apart."""
    colours = colormaps["viridis"](np.linspace(0, 1, count))
    colours[::2] = 0.4 * colours[::2] + 0.6
    return ListedColormap(colours)


def step_labels(grid: ArrayLike, steps: range) -> Iterator[tuple[int, int, int, str]]:
    """For each step that fills a large area of a map: the step, the column and the row in the
    middle of that area, and an ink that can be read there."""
    cells = np.array(grid)
    for number, step in enumerate(steps):
        rows, columns = np.nonzero(cells == step)
        if len(rows) >= _WORTH_A_LABEL * cells.size:
            at = np.argmin(np.hypot(rows - np.median(rows), columns - np.median(columns)))
            is_dark = number % 2 and number < 0.7 * len(steps)
            yield step, columns[at], rows[at], "white" if is_dark else INK
