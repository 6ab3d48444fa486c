"""A picture that has been drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from shlex import quote

from solver.questions.compare import Comparison
from solver.questions.result import Result


@dataclass(frozen=True, repr=False)
class Plot(Result):
    """The answer of `plot`: what was drawn, and into which file."""

    kind: str
    output: str
    _shown: Result = field(compare=False)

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
        return f"{citation} --output {quote(self.output)}"
