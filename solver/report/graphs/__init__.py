"""One module for each format of a graph, with a function `lines(result)`."""

from importlib import import_module

from solver.questions.graph import TurnGraph

_MERMAID_EDGES = 500  # its default `maxEdges`


def write(result: TurnGraph, format: str) -> str:
    writer = import_module(f"solver.report.graphs.{format}")
    return "".join(f"{line}\n" for line in writer.lines(result))


def mermaid_notes(edges: int) -> list[str]:
    note = (
        f"Mermaid draws at most {_MERMAID_EDGES} edges unless its maxEdges is raised, and this "
        "graph has more. For a picture, add --fold or use --format dot."
    )
    return [note] * (edges > _MERMAID_EDGES)
