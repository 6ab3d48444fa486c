"""A turn as a graph of states. The rules give its shape and chances; a solver gives the values.

A node's `kind` is `chance` (dice are about to fall), `decision` (a cargo lies on the table) or
`end`. An edge is a throw, with its `chance`, or a move, with `action` and `best`.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import networkx as nx

from solver.check.graph_chances import first_cargoes, rerolls, stages
from solver.game.numerals import exact
from solver.game.progress import track
from solver.game.rules import BUST, STOP, Cargo, Keep, Rules

if TYPE_CHECKING:
    States = nx.DiGraph[str]
else:
    States = nx.DiGraph

_TITLES = ("nothing", "ship", "captain")


class Choice(NamedTuple):
    """A solver's word on a cargo: each move's value, and the best moves, the played one first."""

    values: Mapping[Keep, Fraction]
    best: Sequence[Keep]


class Solved(NamedTuple):
    """A solved turn. `by_rolls` is for a leader, to whom the rolls used matter as well."""

    choices: Mapping[tuple[Cargo, int], Choice]  # by cargo and rolls left
    bust: Fraction
    by_rolls: bool = False


def stage_name(rules: Rules, held: int) -> str:
    if held == len(rules.sequence):
        return "crew"
    return _TITLES[held] if held < len(_TITLES) else f"held{held}"


def turn_graph(rules: Rules, solved: Solved) -> States:
    """Every state that a turn can reach, from its start down to its ends."""
    builder = _Builder(rules, solved)
    for left in track(range(rules.rolls)):
        for cargo in rules.cargoes():
            builder.decision(cargo, left)
        for held in range(1 if left + 1 == rules.rolls else len(rules.sequence)):
            builder.roll(held, left + 1)
    return _in_order_of_play(builder.graph, builder.waiting(0, rules.rolls))


def folded_graph(rules: Rules, value: Fraction, bust: Fraction) -> States:
    """The stages, linked by the chances of one roll, for a turn that is worth `value` in all.

    A stage has the chance that the turn `ends` there, and the `value` of a turn that does.
    """
    crew = len(rules.sequence)
    steps = [stages(rules, held) for held in range(crew + 1)]
    graph = States(start=stage_name(rules, 0))
    for held, ends in enumerate(_last_stages(rules, steps)):
        name, worth = (
            stage_name(rules, held),
            bust + (value - bust) / ends if held == crew else bust,
        )
        graph.add_node(name, kind="stage", held=rules.sequence[:held], ends=ends, value=worth)
    for held, step in enumerate(steps):
        for got, chance in step.items():
            graph.add_edge(stage_name(rules, held), stage_name(rules, got), chance=chance)
    return graph


def _last_stages(rules: Rules, steps: Sequence[Mapping[int, Fraction]]) -> list[Fraction]:
    throws, every = rules.faces**rules.dice, range(len(steps))
    ways = [[int(step.get(got, 0) * throws) for step in steps] for got in every]
    weights = [int(held == 0) for held in every]
    for _ in range(rules.rolls):
        weights = [sum(w * n for w, n in zip(weights, into)) for into in ways]
    return [Fraction(weight, throws**rules.rolls) for weight in weights]


class _Builder:
    """Adds the states from the last roll back, so that each finds those that it leads to."""

    def __init__(self, rules: Rules, solved: Solved) -> None:
        self.rules, self.solved, self.graph = rules, solved, States()
        self._stages = cache(lambda held: stages(rules, held))
        self._first_cargoes = cache(lambda held: list(first_cargoes(rules, held)))
        self._rerolls = cache(lambda keep: list(rerolls(rules, keep)))
        self.graph.add_node("bust", kind="end", score=BUST, value=solved.bust)

    def waiting(self, held: int, left: int) -> str:
        return f"{stage_name(self.rules, held)}_r{left}" if left else "bust"

    def roll(self, held: int, left: int) -> None:
        """A roll for the crew."""
        leads: dict[str, Fraction] = {}
        for got, chance in self._stages(held).items():
            if got < len(self.rules.sequence):
                state = self.waiting(got, left - 1)
                leads[state] = leads.get(state, 0) + chance
        leads |= {_name("cargo", cargo, left - 1): c for cargo, c in self._first_cargoes(held)}
        value = sum(chance * self.graph.nodes[to]["value"] for to, chance in leads.items())
        dice = self.rules.sequence[:held]
        self._throw(
            self.waiting(held, left), leads.items(), held=dice, rolls_left=left, value=value
        )

    def decision(self, cargo: Cargo, left: int) -> None:
        state, (values, best) = _name("cargo", cargo, left), self.solved.choices[cargo, left]
        self.graph.add_node(
            state, kind="decision", cargo=cargo, rolls_left=left, value=values[best[0]]
        )
        for keep in self.rules.moves(cargo, left):
            if keep is STOP:
                action, to = "stop", self._end(cargo, left, values[keep])
            else:
                action, to = "reroll", self._reroll(keep, left, values[keep])
            self.graph.add_edge(state, to, action=action, best=keep in best, played=keep == best[0])

    def _reroll(self, keep: Cargo, left: int, value: Fraction) -> str:
        state = _name("keep", keep, left)
        if state not in self.graph:
            leads = ((_name("cargo", cargo, left - 1), c) for cargo, c in self._rerolls(keep))
            self._throw(state, leads, keep=keep, rolls_left=left, value=value)
        return state

    def _end(self, cargo: Cargo, left: int, value: Fraction) -> str:
        score, used = self.rules.score(sum(cargo), left), self.rules.rolls - left
        state = "score_" + exact(score).replace("/", "over") + f"_in{used}" * self.solved.by_rolls
        rolls = {"rolls_used": used} if self.solved.by_rolls else {}
        self.graph.add_node(state, kind="end", score=score, **rolls, value=value)
        return state

    def _throw(self, state: str, leads: Iterable[tuple[str, Fraction]], **facts: object) -> None:
        self.graph.add_node(state, kind="chance", **facts)
        self.graph.add_edges_from((state, to, {"chance": chance}) for to, chance in leads)


def _name(kind: str, dice: Cargo, left: int) -> str:
    return "_".join([kind, *map(str, dice), f"r{left}"])


def _in_order_of_play(graph: States, start: str) -> States:
    """The same graph with its states listed so that every edge points forward."""

    def moment(state: str) -> tuple[int, bool, Fraction]:
        facts = graph.nodes[state]
        return -facts.get("rolls_left", -1), facts["kind"] == "chance", facts.get("score", BUST)

    ordered = States(start=start)
    ordered.add_nodes_from((state, graph.nodes[state]) for state in sorted(graph, key=moment))
    ordered.add_edges_from(graph.edges(data=True))
    return ordered
