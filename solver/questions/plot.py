"""A picture that has been drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from shlex import quote
from typing import TYPE_CHECKING, Any

from solver.answers.compare import Comparison
from solver.answers.question import NO_COMMAND
from solver.answers.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Plot(Result):
    """The answer of `plot`: what was drawn, and into which file, if any."""

    kind: str
    output: str | None
    _shown: Result = field(compare=False)
    _picture: Any = field(default=None, compare=False)

    @cached_property
    def figure(self) -> "Figure":
        """The picture as a matplotlib figure, to change or to save."""
        from solver.api.results import figure

        return figure(self._picture)

    def __getstate__(self) -> dict[str, object]:
        """The figure can be drawn again."""
        return {name: value for name, value in vars(self).items() if name != "figure"}

    def _repr_html_(self) -> None:
        return None

    def _repr_png_(self) -> bytes:
        from solver.api.results import png

        return png(self._picture)

    @property
    def settings(self) -> Mapping[str, object]:
        return self._shown.settings

    def _headline(self) -> str:
        return self._shown._headline()

    def citation(self) -> str:
        if isinstance(self._shown, Comparison):
            citation = self._shown._citation("plot", self.kind)
        else:
            citation = super().citation()
        if NO_COMMAND in citation:
            return citation
        return f"{citation} --output {quote(self.output or f'{self.kind}.png')}"
