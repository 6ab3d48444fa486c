"""GraphML. It has no fractions, so an exact number is text, and a chance has a `weight` too."""

from collections.abc import Iterator
from fractions import Fraction

import networkx as nx

from solver.check.graph import StateGraph
from solver.numerals import exact, listed
from solver.questions.graph import TurnGraph
from solver.report.graphs.labels import Facts, edge_label, state_name


def lines(result: TurnGraph) -> Iterator[str]:
    setup, graph = result._asked.setup, result.graph
    # The citation is data, because an XML comment cannot hold the "--" of an option.
    plain = StateGraph(**graph.graph, citation=result.citation())
    for state, facts in graph.nodes(data=True):
        plain.add_node(state, label=", ".join(state_name(setup, facts)), **_plain(facts))
    for state, to, facts in graph.edges(data=True):
        weight = {"weight": float(facts["chance"])} if "chance" in facts else {}
        plain.add_edge(state, to, label=edge_label(facts), **_plain(facts), **weight)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield from nx.generate_graphml(plain)


def _plain(facts: Facts) -> dict[str, object]:
    return {name: _written(value) for name, value in facts.items()}


def _written(value: object) -> object:
    if isinstance(value, Fraction):
        return exact(value)
    return listed(value) if isinstance(value, tuple) else value
