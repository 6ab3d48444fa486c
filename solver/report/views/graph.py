"""A graph's file, as it is. It always holds its citation, where its format allows one."""

from solver.output.document import Document, Line
from solver.questions.graph import TurnGraph


def view(graph: TurnGraph) -> Document:
    return Document([Line(graph.text.removesuffix("\n"))], graph, list, cited=True)
