"""A page of an export, and words that pages share."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solver.game.rules import Rules
from solver.game.variants import VARIANTS
from solver.questions.export_games import Variants
from solver.report.document import Block, Document, Figure
from solver.report.plots.charts import Picture


class Plotted(NamedTuple):
    """A picture in its place on a page."""

    name: str
    picture: Picture

    @property
    def figure(self) -> Figure:
        return Figure(f"plots/{self.name}.png", f"{self.picture.title}. {self.picture.caption}")


Part = Block | Plotted


class Page(NamedTuple):
    """`parts` are for people. The formats for programs get each of `data` as a file."""

    name: str
    title: str
    remark: str
    parts: Sequence[Part]
    data: Mapping[str, Document]


def variant_title(variants: Variants, house: Rules) -> str:
    if variants == ("basic",) and house != Rules():
        return "House rules"
    return " with ".join(VARIANTS[name].title for name in variants)
