"""A Markov decision process in the PRISM language, which Storm reads too.

It has every legal move and the value of each end, and nothing of the solver's own play.
"""

import sys
from collections.abc import Iterator, Mapping
from fractions import Fraction

from solver.game.setup import Setup
from solver.graphs.labels import state_name
from solver.graphs.states import StateGraph
from solver.numerals import digits, exact
from solver.output.notation import Notation
from solver.output.wording import value_name

_LARGEST_INT = 2**31 - 1


def prism_lines(setup: Setup, graph: StateGraph, citation: str) -> Iterator[str]:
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
    chances = (edge["chance"] for *_, edge in graph.edges(data=True) if "chance" in edge)
    if any(map(_overflows, [*chances, *(value + lift for value in ends.values())])):
        yield "// Use exact mode (prism -exact, storm --exact): this model has numbers of"
        yield "// 309 digits or more, which overflow floating point."
    yield from ("", "module turn", f"  s : [0..{done}] init {numbers[graph.graph['start']]};")
    for state, facts in graph.nodes(data=True):
        yield from ("", f"  // {', '.join(state_name(setup, facts))}")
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


def _overflows(value: Fraction) -> bool:
    return max(value.as_integer_ratio()) > sys.float_info.max


def _number(value: Fraction) -> str:
    """An integer literal has 32 bits. A decimal one has any length, and exact mode keeps it all."""
    above, below = value.as_integer_ratio()
    if max(above, below) <= _LARGEST_INT:
        return exact(value)
    return f"{digits(above)}.0/{digits(below)}.0"
