"""A graph as a picture for a notebook: by Graphviz where that is installed, else by matplotlib."""

import subprocess

from solver.graphs.formats import write
from solver.graphs.labels import SolvedGraph, caption, state_label
from solver.graphs.states import StateGraph, folded_graph
from solver.output.document import Number
from solver.output.notation import Notation
from solver.plots.charts import Chain, Picture

_MOST_EDGES, _MOST_STAGES = 1500, 8
_PATIENCE = 30  # seconds


def by_graphviz(result: SolvedGraph) -> str | None:
    """An SVG of the whole graph, unless it is too large or Graphviz is missing."""
    if result.graph.number_of_edges() > _MOST_EDGES:
        return None
    source = write(result, "dot").encode()
    try:
        drawn = subprocess.run(
            ["dot", "-Tsvg"], input=source, capture_output=True, timeout=_PATIENCE, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return drawn.stdout.decode()


def stages(result: SolvedGraph) -> Picture | None:
    """The graph folded to its stages, if those fit in a row."""
    setup, graph = result.question.setup, _folded(result)
    if len(graph) > _MOST_STAGES:
        return None
    places, shown = {name: place for place, name in enumerate(graph)}, Notation().number
    boxes = tuple("\n".join(state_label(setup, graph.nodes[name])) for name in graph)
    arrows = tuple(
        (places[start], places[end], shown(Number(edge["chance"], True, bare=True, places=1)))
        for start, end, edge in graph.edges(data=True)
    )
    panel = Chain("", "", boxes, arrows)
    return Picture("The stages of a turn", " ".join(caption(setup, graph)), (panel,))


def _folded(result: SolvedGraph) -> StateGraph:
    if result.question.own["fold"]:
        return result.graph
    bust = next(at["value"] for _, at in result.graph.nodes(data=True) if at.get("score") == 0)
    return folded_graph(result.question.setup.turn_rules, result.value, bust)
