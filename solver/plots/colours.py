"""The colours of the pictures.

Whatever differs in hue also differs in lightness, shape or text, for colour blindness and grey.
"""

from collections.abc import Sequence

from solver.plots.backend import any_backend
from solver.plots.model import Heat, Panel

with any_backend():
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm

BLUE, GREY, PALE, QUIET, INK = "#1f5f99", "#8c8c8c", "#e3e3e3", "#444444", "#222222"

_SHADES = (0, "#fff8e1"), (0.5, "#f5b25c"), (0.5, "#3878b4"), (1, "#0a2346")  # ever darker


def shading(panels: Sequence[Panel]) -> ScalarMappable:
    """One scale for all heat maps. It jumps from light to dark at 0, which counts as dark."""
    values = [tile.value for panel in panels if isinstance(panel, Heat) for tile in panel.tiles]
    least = max(map(abs, values), default=0) / 100 or 1
    norm = TwoSlopeNorm(0, min([*values, -least]), max([*values, least]))
    return ScalarMappable(norm, LinearSegmentedColormap.from_list("policy", _SHADES))
