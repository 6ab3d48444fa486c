"""A Mermaid flowchart."""

from collections.abc import Iterable, Iterator

from solver.questions.graph import TurnGraph
from solver.report.graphs.labels import caption, edge_label, state_label

_SHAPES = {"chance": "([{}])", "decision": "[{}]", "end": "[[{}]]", "stage": "([{}])"}
_ARROWS = {None: "-->", True: "==>", False: "-.->"}  # a throw, a best move, a worse move
_ESCAPES = str.maketrans({char: f"#{ord(char)};" for char in '"#&<>'})


def lines(result: TurnGraph) -> Iterator[str]:
    setup, graph = result._asked.setup, result.graph
    yield "flowchart LR"
    yield f"  %% {result.citation()}"
    yield f"  %% {caption(setup, graph)[-1]}"
    for state, facts in graph.nodes(data=True):
        yield f"  {state}{_SHAPES[facts['kind']].format(_quoted(state_label(setup, facts)))}"
    for state, to, facts in graph.edges(data=True):
        yield f"  {state} {_ARROWS[facts.get('best')]}|{_quoted([edge_label(facts)])}| {to}"


def _quoted(label: Iterable[str]) -> str:
    return '"' + "<br>".join(line.translate(_ESCAPES) for line in label) + '"'
