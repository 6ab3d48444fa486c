"""graph: its options. The rest of this folder loads networkx, so it is imported on use."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Unpack

from solver.answers.question import question_of
from solver.graphs import GraphFormat
from solver.options.catalog import GameOptions, switch
from solver.options.command import command
from solver.options.given import read_options
from solver.options.setup import for_best_play, read_setup

if TYPE_CHECKING:
    from solver.graphs.graph import TurnGraph


_FOLD = switch("Fold the graph to its stages: nothing, ship, captain, crew.")


@command(
    "Write the turn as a graph of states.",
    "--format dot --fold",
    "--format graphml --output turn.graphml",
    "--format prism",
    output=["output", "cite"],
)
def graph(
    *,
    format: GraphFormat = None,
    fold: Annotated[bool | None, _FOLD] = None,
    **options: Unpack[GameOptions],
) -> "TurnGraph":
    """The turn of the seat to move, as a networkx graph and as a file: `graph(format="prism")`."""
    from solver.graphs.graph import mermaid_notes, solved_graph

    given = read_options(graph, {"format": format, "fold": fold, **options})
    setup = read_setup(given)
    if setup.players == 1 and not setup.style.plays_for_goal:
        given.refuse_typed("a graph shows best play. Leave it out, or ask odds.", "styles")
        setup = for_best_play(given, setup)
    format = given.text("format", "dot")
    fold = given.switch("fold")
    result = solved_graph(question_of("graph", given, setup, format=format, fold=fold), fold)
    result = replace(result, text=result.render(format))
    notes = result.notes + (mermaid_notes(result) if format == "mermaid" else ())
    return replace(result, question=result.question._replace(notes=notes))
