"""graph."""

from dataclasses import replace
from typing import Unpack

from solver.answers.question import asked
from solver.options.given import read_options
from solver.options.keywords import GameOptions, shows_keywords
from solver.options.setup import for_best_play, read_setup
from solver.questions import graph as graphing
from solver.report import graphs


@shows_keywords
def graph(
    *, format: str | None = None, fold: bool | None = None, **options: Unpack[GameOptions]
) -> graphing.TurnGraph:
    """The turn of the seat to move, as a networkx graph and as a file: `graph(format="prism")`."""
    given = read_options("graph", {"format": format, "fold": fold, **options})
    setup = for_best_play(given, read_setup(given))
    format = given.get("format", "dot")
    if format == "prism" and given.get("fold"):
        given.drop_unused(
            "on a PRISM model, which has every state and move", "fold", cure="use --format dot"
        )
    fold = given.get("fold", False)
    result = graphing.graph(asked("graph", given, setup, format=format, fold=fold), fold)
    result = replace(result, text=graphs.write(result, format))
    notes = result.notes + (graphs.mermaid_notes(result) if format == "mermaid" else ())
    return replace(result, _asked=result._asked._replace(notes=notes))
