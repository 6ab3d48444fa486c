"""A graph as DOT, GraphML, Mermaid or a PRISM model."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import networkx as nx

from solver.answers.phrases import rolls_left, score_name, valued
from solver.game.rules import MEMORY, memory_in_words
from solver.game.setup import Setup
from solver.graphs.states import StateGraph, stage_name
from solver.numerals import counted, digits, exact, listed
from solver.output.document import Number
from solver.output.notation import Notation
from solver.output.wording import in_words, value_name

Facts = Mapping[str, Any]  # the attributes of a node or an edge

_LARGEST_INT = 2**31 - 1  # in PRISM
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
    key = _dot_label(["", *_caption(setup, graph)])
    yield f"  graph [rankdir=LR, fontname=Helvetica, label={key}];"
    yield "  node [fontname=Helvetica, style=filled];"
    yield '  edge [fontname=Helvetica, fontsize=11, color="#666666"];'
    for state, facts in graph.nodes(data=True):
        label = _dot_label(_state_label(setup, facts))
        yield f"  {state} [label={label}, {_STATES[facts['kind']]}];"
    for state, to, facts in graph.edges(data=True):
        label = _dot_label([_edge_label(facts)])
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
        plain.add_node(state, label=", ".join(_state_name(setup, facts)), **shown)
    for state, to, facts in graph.edges(data=True):
        weight = {"weight": float(facts["chance"])} if "chance" in facts else {}
        plain.add_edge(state, to, label=_edge_label(facts), **_plain(facts), **weight)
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
    yield f"  %% {_caption(setup, graph)[-1]}"
    for state, facts in graph.nodes(data=True):
        label = _mermaid_label(_state_label(setup, facts))
        yield f"  {state}{_SHAPES[facts['kind']].format(label)}"
    for state, to, facts in graph.edges(data=True):
        yield f"  {state} {_ARROWS[facts.get('best')]}|{_mermaid_label([_edge_label(facts)])}| {to}"


def _mermaid_label(label: Iterable[str]) -> str:
    return '"' + "<br>".join(line.translate(_ESCAPES) for line in label) + '"'


def prism_lines(setup: Setup, graph: StateGraph, citation: str) -> Iterator[str]:
    """A Markov decision process, which Storm reads too. It has every legal move and the value of
    each end, and nothing of the solver's own play."""
    numbers, done = {state: number for number, state in enumerate(graph)}, len(graph)
    ends = {numbers[s]: f["value"] for s, f in graph.nodes(data=True) if f["kind"] == "end"}
    lift = max(Fraction(0), -min(ends.values()))  # PRISM takes no negative reward
    aim = "min" if setup.goal.sign(setup.rules) < 0 else "max"
    yield "mdp"
    yield f"// {citation}"
    yield f'// Property: R{{"value"}}{aim}=? [F "done"]'
    result = graph.nodes[graph.graph["start"]]["value"] + lift
    yield f"// Result: {Notation(in_floats=setup.in_floats).in_full(result)}"
    yield f"// Reward: {value_name(setup).lower()}" + (f", plus {exact(lift)}" if lift else "")
    yield "// Numbers of over 308 digits need exact mode: prism -exact, or storm --exact."
    yield from ("", "module turn", f"  s : [0..{done}] init {numbers[graph.graph['start']]};")
    for state, facts in graph.nodes(data=True):
        yield from ("", f"  // {', '.join(_state_name(setup, facts))}")
        for action, update in _commands(graph, state, numbers):
            yield f"  [{action}] s={numbers[state]} -> {update};"
    yield from ("", f"  [rest] s={done} -> true;", "endmodule", "")
    yield f'label "done" = s={done};'
    yield f'label "bust" = s={numbers["bust"]};'
    yield from ("", 'rewards "value"')
    yield from (f"  s={end} : {_number(value + lift)};" for end, value in ends.items())
    yield "endrewards"


def _commands(
    graph: StateGraph, state: str, numbers: Mapping[str, int]
) -> Iterator[tuple[str, str]]:
    kind, edges = graph.nodes[state]["kind"], graph[state].items()
    if kind == "end":
        yield "finish", f"(s'={len(graph)})"
    elif kind == "chance":
        yield "roll", " + ".join(f"{_number(e['chance'])}:(s'={numbers[to]})" for to, e in edges)
    else:
        for to, edge in edges:
            keep = graph.nodes[to].get("keep")
            action = "_".join(["keep", *map(str, keep)]) if keep else edge["action"]
            yield action, f"(s'={numbers[to]})"


def _number(value: Fraction) -> str:
    """An integer literal has 32 bits. A decimal one has any length, and exact mode keeps it all."""
    above, below = value.as_integer_ratio()
    if max(above, below) <= _LARGEST_INT:
        return exact(value)
    return f"{digits(above)}.0/{digits(below)}.0"


WRITERS = {
    "dot": dot_lines,
    "graphml": graphml_lines,
    "mermaid": mermaid_lines,
    "prism": prism_lines,
}


# Labels, which are made of numbers and fixed words only


def _state_name(setup: Setup, facts: Facts) -> list[str]:
    """A state in a few words, line by line."""
    if facts["kind"] == "end":
        score = f"score {score_name(facts['score'])}" if facts["score"] else "bust"
        used = facts.get("rolls_used")
        return [score, f"in {counted(used, 'roll')}"] if used else [score]
    if "cargo" in facts:
        what = f"cargo {listed(facts['cargo'])}"
        what += f" with the {listed(facts['locked'])} locked" if "locked" in facts else ""
    elif "keep" in facts:
        what = f"re-roll, keeping {listed(facts['keep'])}" if facts["keep"] else "re-roll the cargo"
    else:
        held = facts["held"]
        stage = stage_name(setup.rules, held).rstrip("0123456789_")
        what = f"{stage} {listed(held)}".strip()
    if memory := {name: facts[name] for name in MEMORY if name in facts and name != "locked"}:
        what += f" ({memory_in_words(memory)})"
    return [what, rolls_left(facts["rolls_left"])] if "rolls_left" in facts else [what]


def _state_label(setup: Setup, facts: Facts) -> list[str]:
    """A state's name and value, for a picture."""
    number, lines = Notation().number, _state_name(setup, facts)
    if "ends" in facts:
        lines.append(f"{number(Number(facts['ends'], chance=True, bare=True))} end here")
    return [*lines, f"value {number(valued(setup, facts['value'], bare=True))}"]


def _edge_label(facts: Facts) -> str:
    if "chance" in facts:
        return exact(facts["chance"])
    return "stop" if facts["action"] == "stop" else "re-roll"


def _caption(setup: Setup, graph: StateGraph) -> list[str]:
    """The rules, and how to read the picture."""
    value = f"Value: {value_name(setup).lower()}"
    if graph.nodes[graph.graph["start"]]["kind"] == "stage":
        key = f"Arrows: the chances of one roll. {value}, for a turn that ends there."
    else:
        key = f"Thick arrows are best moves, dashed ones are worse. {value}."
    return [f"{in_words(setup)}.", key]
