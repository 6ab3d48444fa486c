"""A graph's file, as it is. It always holds its citation, where its format allows one."""

from solver.questions.graph import TurnGraph
from solver.report.document import Document, Line


def view(graph: TurnGraph) -> Document:
    return Document([Line(graph.text.removesuffix("\n"))], graph, list, cited=True)
