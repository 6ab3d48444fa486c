"""What the methods of a result do: `render`, `rows`, and the pictures for a notebook."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, Any

from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.options.catalog import FORMATS, OUTPUT
from solver.options.commands import COMMANDS
from solver.options.output import read_output
from solver.options.readers import canonical
from solver.output.columns import Field, Rounded, flat_table
from solver.output.formats import write
from solver.output.notation import Notation
from solver.questions.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from solver.report.plots.charts import Picture


def render(result: Result, arguments: Mapping[str, object]) -> str:
    arguments = {"unlimited": result._asked.setup.unlimited, **arguments}
    if result._asked.command == "graph" and canonical(arguments["format"]) not in FORMATS:
        return _graph_file(result, arguments)
    if canonical(arguments["format"]) == "xlsx":
        raise QuestionError("render gives text, and a workbook is none. Use csv, or rows().")
    output = read_output(OUTPUT, arguments)
    document = result.document().with_citation() if output.cite else result.document()
    return write(document, output.format, Notation(output.digits, output.exact))


def _graph_file(result: Any, arguments: Mapping[str, object]) -> str:
    from solver.report import graphs

    format = read_output(COMMANDS["graph"].own, arguments).format
    asked = result._asked._replace(own=FrozenDict({**result._asked.own, "format": format}))
    if format == "prism" and asked.own["fold"]:
        raise QuestionError("A PRISM model has every state and move. Ask for it without fold.")
    return graphs.write(replace(result, _asked=asked), format)


def rows(result: Result) -> list[dict[str, Any]]:
    names, table = flat_table(result.document())
    return [dict(zip(names, map(_cell, row), strict=True)) for row in table]


def _cell(field: Field) -> object:
    return _as_float(field.value) if isinstance(field, Rounded) else field


def _as_float(value: Fraction) -> float:
    try:
        return float(value)
    except OverflowError:
        return inf if value > 0 else -inf


def figure(picture: "Picture") -> "Figure":
    from solver.report.plots import draw

    return draw.figure(picture)


def png(picture: "Picture") -> bytes:
    from solver.report.plots.draw import draw

    return draw(picture, "png")


def graph_picture(result: Any) -> dict[str, object]:
    """What a notebook is to show, by MIME type."""
    from solver.report.graphs.picture import by_graphviz, stages

    if svg := by_graphviz(result):
        return {"image/svg+xml": svg}
    return {"image/png": png(picture)} if (picture := stages(result)) else {}
