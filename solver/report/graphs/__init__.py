"""One module for each format of a graph, with a function `lines(result)`."""

from importlib import import_module

from solver.questions.graph import TurnGraph

_MERMAID_CHARACTERS, _MERMAID_EDGES = 50_000, 500  # its default `maxTextSize` and `maxEdges`


def write(result: TurnGraph, format: str) -> str:
    writer = import_module(f"solver.report.graphs.{format}")
    return "".join(f"{line}\n" for line in writer.lines(result))


def mermaid_notes(result: TurnGraph) -> tuple[str, ...]:
    """A note on each of Mermaid's limits that a flowchart passes."""
    sizes = [
        ("maxTextSize", _MERMAID_CHARACTERS, len(result.text), "characters"),
        ("maxEdges", _MERMAID_EDGES, result.graph.number_of_edges(), "edges"),
    ]
    return tuple(
        f"Mermaid draws at most {most:,} {unit} unless its {setting} is raised, and this graph "
        f"has {size:,}. For a picture, add --fold or use --format dot."
        for setting, most, size, unit in sizes
        if size > most
    )
