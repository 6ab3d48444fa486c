"""What does the turn look like as a graph of states?"""

from dataclasses import dataclass, field
from fractions import Fraction

import networkx as nx

from solver.check.graph import Choice, Solved, States, folded_graph, turn_graph
from solver.engine.prospect import Appraisal
from solver.game.errors import QuestionError
from solver.game.progress import track
from solver.game.rules import STOP, Cargo, Rules
from solver.game.setup import Setup
from solver.game.wording import rules_in_words, value_name
from solver.questions.advise import ranked_moves
from solver.questions.mover import prospect
from solver.questions.result import Asked, Result, cited

MOST_EDGES = 300_000
_BITS_AN_EDGE = 5000  # a value of this length costs about as much as the edge that leads to it


@dataclass(frozen=True, repr=False)
class TurnGraph(Result):
    """The answer of `graph`: a frozen `networkx.DiGraph`, the turn's value, and the file."""

    graph: States = field(compare=False)
    value: Fraction
    text: str = ""

    def _headline(self) -> str:
        return f"{value_name(self._asked.setup)} with best play: {cited(self.value)}"


def graph(asked: Asked, fold: bool) -> TurnGraph:
    if not fold:
        _admit(asked.setup)
    appraisal = Appraisal(prospect(asked.setup))
    seat, rules = appraisal.prospect, asked.setup.turn_rules
    value, bust = seat.expected(appraisal.weights(rules.start)), seat.value(seat.worth[0])
    if fold:
        return TurnGraph(asked, nx.freeze(folded_graph(rules, value, bust)), value)
    choices = {
        (cargo, left): _choice(appraisal, cargo, left)
        for left in track(range(rules.rolls))
        for cargo in rules.cargoes()
    }
    solved = Solved(choices, bust, by_rolls=seat.turn.outcomes[0].used is not None)
    return TurnGraph(asked, nx.freeze(turn_graph(rules, solved)), value)


def _choice(appraisal: Appraisal, cargo: Cargo, left: int) -> Choice:
    ranked = ranked_moves(appraisal, cargo, left)
    moves = {STOP if move.action == "stop" else move.keep: move for move in ranked}
    values = {keep: move.value for keep, move in moves.items()}
    return Choice(values, [keep for keep, move in moves.items() if move.best])


def edges(rules: Rules) -> int:
    """The size of a turn's graph, counted without building it."""
    cargoes, crew, later = rules.cargo_count, len(rules.sequence), rules.rolls - 1
    reroll_edges = 2 * rules.reroll_count  # one edge to the throw, and one back
    short_of_a_crew = crew + (later - 1) * crew * (crew + 1) // 2 + crew if later else 1
    return cargoes * (1 + later * crew + rules.rolls) + reroll_edges * later + short_of_a_crew


def _admit(setup: Setup) -> None:
    rules = setup.turn_rules
    lengths = setup.rounds, setup.first_to and setup.first_to * setup.players
    rounds = min(filter(None, lengths), default=1)
    bits = rules.dice * rules.rolls * rules.faces.bit_length() * setup.players * rounds
    if not setup.unlimited and edges(rules) * (1 + bits // _BITS_AN_EDGE) > MOST_EDGES:
        long = ", and their values are long" if edges(rules) <= MOST_EDGES else ""
        raise QuestionError(
            f"The graph of this turn ({rules_in_words(rules)}) is past the limit of "
            f"{MOST_EDGES:,} edges with short values: it has {_about(edges(rules))}{long}. "
            "Ask a smaller question, draw its stages with --fold, or lift the limit with "
            "--unlimited."
        )


def _about(count: int) -> str:
    return f"{count:,}" if count < 10**12 else "more than a trillion"
