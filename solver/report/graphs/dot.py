"""DOT, for Graphviz. Shapes and line styles tell things apart, so a grey print loses nothing."""

from collections.abc import Iterable, Iterator

from solver.questions.graph import TurnGraph
from solver.report.graphs.labels import caption, edge_label, state_label

_STATES = {
    "chance": 'shape=ellipse, fillcolor="#fdf0d5"',
    "decision": 'shape=box, fillcolor="#dcebf7"',
    "end": 'shape=octagon, fillcolor="#eeeeee"',
    "stage": 'shape=ellipse, fillcolor="#fdf0d5"',
}
_EDGES = {  # by whether the edge is a best move, or None for a throw
    None: "",
    True: ', best=true, penwidth=2.5, color="#0072b2", fontcolor="#0072b2"',
    False: ", best=false, style=dashed",
}


def lines(result: TurnGraph) -> Iterator[str]:
    setup, graph = result._asked.setup, result.graph
    yield "digraph turn {"
    yield f"  // {result.citation()}"
    key = _quoted(["", *caption(setup, graph)])
    yield f"  graph [rankdir=LR, fontname=Helvetica, label={key}];"
    yield "  node [fontname=Helvetica, style=filled];"
    yield '  edge [fontname=Helvetica, fontsize=11, color="#666666"];'
    for state, facts in graph.nodes(data=True):
        label = _quoted(state_label(setup, facts))
        yield f"  {state} [label={label}, {_STATES[facts['kind']]}];"
    for state, to, facts in graph.edges(data=True):
        label = _quoted([edge_label(facts)])
        yield f"  {state} -> {to} [label={label}{_EDGES[facts.get('best')]}];"
    yield "}"


def _quoted(label: Iterable[str]) -> str:
    return '"' + r"\n".join(line.replace("\\", r"\\").replace('"', r"\"") for line in label) + '"'
