"""What does the turn look like as a graph of states?"""

import subprocess
from dataclasses import dataclass, field, replace
from fractions import Fraction

import networkx as nx

from solver.answers.question import Question
from solver.answers.result import Result, cited
from solver.engine.seat_turn import MoveValues
from solver.engine.solve import solve_turn
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.turn_counts import stage_count, turn_counts
from solver.graphs import GraphFormat, states
from solver.graphs.formats import WRITERS
from solver.graphs.states import StateGraph, folded_graph, turn_graph
from solver.limits.refusal import past_limit
from solver.numerals import rounded
from solver.options.catalog import FORMATS, declared
from solver.options.output import read_output
from solver.options.readers import canonical
from solver.output.document import Document, Line
from solver.output.wording import in_words, rules_in_words, value_name
from solver.plots.model import Bars, Picture, mark

MOST_EDGES = 300_000
_DRAWN_EDGES = 1500  # the most that a notebook is shown
_PATIENCE = 30  # seconds, for Graphviz


@dataclass(frozen=True, repr=False)
class TurnGraph(Result):
    """The answer of `graph`: a frozen `networkx.DiGraph`, the turn's value, and the file."""

    graph: StateGraph = field(compare=False)
    value: Fraction
    text: str = ""

    def headline(self) -> str:
        return f"{value_name(self.question.setup)} with best play: {cited(self.value)}"

    def _repr_html_(self) -> None:
        return None

    def _repr_mimebundle_(
        self, include: object = None, exclude: object = None
    ) -> dict[str, object]:
        """What a notebook is to show, by MIME type."""
        if svg := _by_graphviz(self):
            return {"image/svg+xml": svg}
        from solver.plots.draw import draw

        return {"image/png": draw(_stages(self.question.setup), "png")}

    def render(
        self,
        format: str = "text",
        *,
        digits: int | None = None,
        exact: bool = False,
        cite: bool = False,
    ) -> str:
        """What the command writes. A graph also has the formats dot, graphml, mermaid and prism."""
        if canonical(format) in FORMATS:
            return super().render(format, digits=digits, exact=exact, cite=cite)
        format = read_output(declared({"format": GraphFormat}), {"format": format}).format
        question = self.question._replace(own=FrozenDict({**self.question.own, "format": format}))
        if format == "prism" and question.own["fold"]:
            raise QuestionError("A PRISM model has every state and move. Leave out --fold.")
        citation = replace(self, question=question).citation()
        lines = WRITERS[format](question.setup, self.graph, citation)
        return "".join(f"{line}\n" for line in lines)

    def document(self) -> Document:
        return Document([Line(self.text.removesuffix("\n"))], self, list, cited=True)


def _by_graphviz(result: TurnGraph) -> str | None:
    """An SVG of the whole graph, unless it is too large or Graphviz is missing."""
    if result.graph.number_of_edges() > _DRAWN_EDGES:
        return None
    source = result.render("dot").encode()
    try:
        drawn = subprocess.run(
            ["dot", "-Tsvg"], input=source, capture_output=True, timeout=_PATIENCE, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return drawn.stdout.decode()


def _stages(setup: Setup) -> Picture:
    rules = setup.turn_rules
    marks = (mark(states.stage_name(rules, at), n, True) for at, n in states.endings(rules).items())
    bars = Bars("rows", "Chance that the turn ends there (%)", "Stage", tuple(marks))
    return Picture("The stages of a turn", f"{in_words(setup)}.", (bars,))


def solved_graph(question: Question, fold: bool) -> TurnGraph:
    rules = question.setup.turn_rules
    if not (fold or question.setup.unlimited) and edges(rules) > MOST_EDGES:
        reason = past_limit(f"{MOST_EDGES:,} edges", "Draw its stages with --fold")
        raise QuestionError(f"The graph of this turn ({rules_in_words(rules)}) is {reason}")
    values = MoveValues(seat := solve_turn(question.setup))
    value, bust = seat.expected(values.ways(rules.start)), seat.value(seat.payoffs[0])
    graph = folded_graph(rules, value, bust) if fold else turn_graph(values)
    for facts in graph.nodes.values() if question.setup.in_floats else ():
        facts["value"] = rounded(facts["value"])
    return TurnGraph(question, nx.freeze(graph), value)


def edges(rules: Rules) -> int:
    """At least how many edges a turn's graph has. With each roll, every stage leads to every
    cargo, every cargo can stop, and every re-roll has an edge in and an edge out."""
    rerolls = turn_counts(rules._replace(reroll="any") if rules.locks else rules).rerolls
    each_roll = (stage_count(rules) + 1) * rules.cargo_count + 2 * rerolls
    return 2 * rules.cargo_count + (rules.rolls - 1) * each_roll


def mermaid_notes(result: TurnGraph) -> tuple[str, ...]:
    if len(result.text) <= 50_000 and result.graph.number_of_edges() <= 500:
        return ()
    return (
        "Mermaid draws at most 50,000 characters (maxTextSize) and 500 edges (maxEdges), unless "
        "those are raised. For a picture, add --fold or use --format dot.",
    )
