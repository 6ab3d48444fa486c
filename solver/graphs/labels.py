"""What states and edges are called. Labels are made of numbers and fixed words only."""

from collections.abc import Mapping
from typing import Any

from solver.answers.phrases import rolls_left, score_name, valued
from solver.game.rules import MEMORY, memory_in_words
from solver.game.setup import Setup
from solver.graphs.states import StateGraph, stage_name
from solver.numerals import counted, exact, listed
from solver.output.document import Number
from solver.output.notation import Notation
from solver.output.wording import in_words, value_name

Facts = Mapping[str, Any]


def state_name(setup: Setup, facts: Facts) -> list[str]:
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


def state_label(setup: Setup, facts: Facts) -> list[str]:
    """A state's name and value, for a picture."""
    number, lines = Notation().number, state_name(setup, facts)
    if "ends" in facts:
        lines.append(f"{number(Number(facts['ends'], chance=True, bare=True))} end here")
    return [*lines, f"value {number(valued(setup, facts['value'], bare=True))}"]


def edge_label(facts: Facts) -> str:
    if "chance" in facts:
        return exact(facts["chance"])
    return "stop" if facts["action"] == "stop" else "re-roll"


def caption(setup: Setup, graph: StateGraph) -> list[str]:
    """The rules, and how to read the picture."""
    value = f"Value: {value_name(setup).lower()}"
    if graph.nodes[graph.graph["start"]]["kind"] == "stage":
        key = f"Arrows: the chances of one roll. {value}, for a turn that ends there."
    else:
        key = f"Thick arrows are best moves, dashed ones are worse. {value}."
    return [f"{in_words(setup)}.", key]
