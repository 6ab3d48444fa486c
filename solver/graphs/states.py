"""A turn as a graph of states. The rules give its shape and chances; a solver gives the values.

A node's `kind` is `chance` (dice are about to fall), `decision` (a cargo lies on the table) or
`end`. An edge is a throw, with its `chance`, or a move, with `action` and `best`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

import networkx as nx

from solver.answers.moves import ranked_moves
from solver.engine.seat_turn import MoveValues
from solver.game.crew import Crew
from solver.game.dice import Dice
from solver.game.rules import BUST, Position, Rules
from solver.limits.progress import track
from solver.numerals import exact

if TYPE_CHECKING:
    StateGraph = nx.DiGraph[str]
else:
    StateGraph = nx.DiGraph

_TITLES = ("nothing", "ship", "captain")


def stage_name(rules: Rules, held: Dice) -> str:
    """Under any-order a stage is named by its dice, and otherwise by how many it has."""
    if held == rules.sequence:
        return "crew"
    if held and rules.any_order:
        return "_".join(["held", *map(str, held)])
    return _TITLES[len(held)] if len(held) < len(_TITLES) else f"held{len(held)}"


def turn_graph(values: MoveValues) -> StateGraph:
    """Every state that a turn can reach, from its start down to its ends."""
    rules, builder = values.turn.rules, _Builder(values)
    for left in track(range(rules.rolls)):
        for position in rules.positions(left):
            builder.decision(position)
        for held in builder.crew.stages if left + 1 < rules.rolls else [()]:
            builder.roll(held, left + 1)
    return _in_order_of_play(builder.graph, builder.waiting((), rules.rolls))


def folded_graph(rules: Rules, value: Fraction, bust: Fraction) -> StateGraph:
    """The stages, linked by the chances of one roll, for a turn that is worth `value` in all.

    A stage has the chance that the turn `ends` there, and the `value` of a turn that does.
    """
    crew, graph = Crew(rules), StateGraph(start=stage_name(rules, ()))
    for held, ends in endings(rules).items():
        ending = bust + (value - bust) / ends if held == rules.sequence else bust
        graph.add_node(stage_name(rules, held), kind="stage", held=held, ends=ends, value=ending)
    for held in *crew.stages, rules.sequence:
        steps = crew.steps.get(held, {})
        for after, chance in _with_crew(rules, steps, crew.roll_ways).items():
            graph.add_edge(stage_name(rules, held), stage_name(rules, after), chance=chance)
    return graph


def endings(rules: Rules) -> dict[Dice, Fraction]:
    """The chance that a turn ends at each stage."""
    crew = Crew(rules)
    *_, last = crew.waiting((), rules.rolls)
    return _with_crew(rules, last, crew.roll_ways**rules.rolls)


def _with_crew(rules: Rules, ways: Mapping[Dice, int], every: int) -> dict[Dice, Fraction]:
    """The chance of each stage, and of the whole crew, which has all the other ways."""
    whole = {rules.sequence: Fraction(every - sum(ways.values()), every)}
    return {held: Fraction(count, every) for held, count in ways.items()} | whole


class _Builder:
    """Adds the states from the last roll back, so that each finds those that it leads to."""

    def __init__(self, values: MoveValues) -> None:
        self.rules, self.crew, self.graph = values.turn.rules, values.turn.crew, StateGraph()
        self._values, self._throws = values, cache(self.rules.throws)
        bust = values.seat.value(values.seat.payoffs[0])
        self.graph.add_node("bust", kind="end", score=BUST, value=bust)

    def waiting(self, held: Dice, left: int) -> str:
        return f"{stage_name(self.rules, held)}_r{left}" if left else "bust"

    def roll(self, held: Dice, left: int) -> None:
        """A roll for the crew."""
        ways, throws = Counter[str](), self._throws(self.rules.cargo_size)
        for after, count in self.crew.steps[held].items():
            ways[self.waiting(after, left - 1)] += count
        for (cargo, _), count in zip(throws, self.crew.first_cargoes(held, throws)):
            ways[_name("cargo", self.rules.position(cargo, left - 1))] += count
        leads = [(to, Fraction(count, self.crew.roll_ways)) for to, count in ways.items()]
        value = sum(chance * self.graph.nodes[to]["value"] for to, chance in leads)
        self._throw(self.waiting(held, left), leads, held=held, rolls_left=left, value=value)

    def decision(self, position: Position) -> None:
        state, moves = _name("cargo", position), ranked_moves(self._values, position)
        facts = {"cargo": position.cargo, **position.memory, "rolls_left": position.rolls_left}
        self.graph.add_node(state, kind="decision", **facts, value=moves[0].value)
        order = self.rules.moves(position)  # which tells a reader of the file nothing of best play
        for move in sorted(moves, key=lambda move: order.index(move.kept)):
            if move.action == "stop":
                to = self._end(position, move.value)
            else:
                to = self._reroll(self.rules.pick_up(position, move.keep), move.value)
            played = move is moves[0]
            self.graph.add_edge(state, to, action=move.action, best=move.best, played=played)

    def _reroll(self, in_hand: Position, value: Fraction) -> str:
        unlocked = in_hand._replace(locked=())  # the locked dice are the kept ones
        rules, state = self.rules, _name("keep", unlocked)
        if state not in self.graph:
            count = rules.in_hand(in_hand)
            leads = (
                (_name("cargo", rules.throw(in_hand, dice)), Fraction(ways, rules.die_ways**count))
                for dice, ways in self._throws(count)
            )
            facts = {"keep": in_hand.cargo, **unlocked.memory, "rolls_left": in_hand.rolls_left}
            self._throw(state, leads, **facts, value=value)
        return state

    def _end(self, position: Position, value: Fraction) -> str:
        score, used = self._values.turn.outcomes[self._values.turn.outcome(position)]
        state = "score_" + exact(score).replace("/", "over") + (f"_in{used}" if used else "")
        rolls = {"rolls_used": used} if used else {}
        self.graph.add_node(state, kind="end", score=score, **rolls, value=value)
        return state

    def _throw(self, state: str, leads: Iterable[tuple[str, Fraction]], **facts: object) -> None:
        self.graph.add_node(state, kind="chance", **facts)
        self.graph.add_edges_from((state, to, {"chance": chance}) for to, chance in leads)


def _name(kind: str, position: Position) -> str:
    """A state's identifier, which tells every position apart: `cargo_2_5_locked_5_r1`."""
    parts = [kind, *(position.cargo or ())]
    for name, value in position.memory.items():
        parts += [name, *value] if isinstance(value, tuple) else [name, value]
    return "_".join(map(str, [*parts, f"r{position.rolls_left}"])).replace("/", "over")


def _in_order_of_play(graph: StateGraph, start: str) -> StateGraph:
    """A copy of a graph, with its states listed so that every edge points forward."""

    def moment(state: str) -> tuple[int, bool, Fraction]:
        facts = graph.nodes[state]
        return -facts.get("rolls_left", -1), facts["kind"] == "chance", facts.get("score", BUST)

    ordered = StateGraph(start=start)
    ordered.add_nodes_from((state, graph.nodes[state]) for state in sorted(graph, key=moment))
    ordered.add_edges_from(graph.edges(data=True))
    return ordered
