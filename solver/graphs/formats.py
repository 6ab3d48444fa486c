"""A graph as DOT, GraphML or Mermaid."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import networkx as nx

from solver.game.setup import Setup
from solver.graphs.labels import Facts, caption, edge_label, state_label, state_name
from solver.graphs.prism import prism_lines
from solver.graphs.states import StateGraph
from solver.numerals import exact, listed
from solver.output.notation import Notation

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
_SHAPES = {"chance": "([{}])", "decision": "[{}]", "end": "[[{}]]", "stage": "([{}])"}
_ARROWS = {None: "-->", True: "==>", False: "-.->"}  # a throw, a best move, a worse move
_ESCAPES = str.maketrans({char: f"#{ord(char)};" for char in '"#&<>'})


def dot_lines(setup: Setup, graph: StateGraph, citation: str) -> Iterator[str]:
    """Shapes and line styles tell things apart, so a grey print loses nothing."""
    yield "digraph turn {"
    yield f"  // {citation}"
    key = _dot_label(["", *caption(setup, graph)])
    yield f"  graph [rankdir=LR, fontname=Helvetica, label={key}];"
    yield "  node [fontname=Helvetica, style=filled];"
    yield '  edge [fontname=Helvetica, fontsize=11, color="#666666"];'
    for state, facts in graph.nodes(data=True):
        label = _dot_label(state_label(setup, facts))
        yield f"  {state} [label={label}, {_STATES[facts['kind']]}];"
    for state, to, facts in graph.edges(data=True):
        label = _dot_label([edge_label(facts)])
        yield f"  {state} -> {to} [label={label}{_EDGES[facts.get('best')]}];"
    yield "}"


def _dot_label(label: Iterable[str]) -> str:
    return '"' + r"\n".join(line.replace("\\", r"\\").replace('"', r"\"") for line in label) + '"'


def graphml_lines(setup: Setup, graph: StateGraph, citation: str) -> Iterator[str]:
    """GraphML has no fractions, so an exact number is text, and a chance has a `weight` too."""
    in_full = Notation(in_floats=setup.in_floats).in_full
    # The citation is data, because an XML comment cannot hold the "--" of an option.
    plain = StateGraph(**graph.graph, citation=citation)
    for state, facts in graph.nodes(data=True):
        shown = _plain(facts) | {"value": in_full(facts["value"])}
        plain.add_node(state, label=", ".join(state_name(setup, facts)), **shown)
    for state, to, facts in graph.edges(data=True):
        weight = {"weight": float(facts["chance"])} if "chance" in facts else {}
        plain.add_edge(state, to, label=edge_label(facts), **_plain(facts), **weight)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield from nx.generate_graphml(plain)


def _plain(facts: Facts) -> dict[str, object]:
    """The facts in the types that GraphML has."""
    fractions = {name: exact(fact) for name, fact in facts.items() if isinstance(fact, Fraction)}
    dice = {name: listed(fact) for name, fact in facts.items() if isinstance(fact, tuple)}
    return {**facts, **fractions, **dice}


def mermaid_lines(setup: Setup, graph: StateGraph, citation: str) -> Iterator[str]:
    yield "flowchart LR"
    yield f"  %% {citation}"
    yield f"  %% {caption(setup, graph)[-1]}"
    for state, facts in graph.nodes(data=True):
        yield f"  {state}{_SHAPES[facts['kind']].format(_mermaid_label(state_label(setup, facts)))}"
    for state, to, facts in graph.edges(data=True):
        yield f"  {state} {_ARROWS[facts.get('best')]}|{_mermaid_label([edge_label(facts)])}| {to}"


def _mermaid_label(label: Iterable[str]) -> str:
    return '"' + "<br>".join(line.translate(_ESCAPES) for line in label) + '"'


WRITERS = {
    "dot": dot_lines,
    "graphml": graphml_lines,
    "mermaid": mermaid_lines,
    "prism": prism_lines,
}
