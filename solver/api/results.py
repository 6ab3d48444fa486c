"""What the methods of a result do: `render`, `rows`, and the pictures for a notebook."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.options.commands import COMMANDS
from solver.options.output import read_output
from solver.plots.draw import draw

if TYPE_CHECKING:
    pass


def _graph_file(result: Any, arguments: Mapping[str, object]) -> str:
    from solver.report import graphs

    format = read_output(COMMANDS["graph"].own, arguments).format
    asked = result._asked._replace(own=FrozenDict({**result._asked.own, "format": format}))
    if format == "prism" and asked.own["fold"]:
        raise QuestionError("A PRISM model has every state and move. Ask for it without fold.")
    return graphs.write(replace(result, _asked=asked), format)


def graph_picture(result: Any) -> dict[str, object]:
    """What a notebook is to show, by MIME type."""
    from solver.report.graphs.picture import by_graphviz, stages

    if svg := by_graphviz(result):
        return {"image/svg+xml": svg}
    return {"image/png": draw(picture, "png")} if (picture := stages(result)) else {}
