from collections import Counter
from fractions import Fraction
from itertools import product

import networkx as nx
import pytest
from hypothesis import given, strategies as st

import solver
from solver.game.rules import REROLLS, Rules
from solver.graphs.graph import edges


@st.composite
def games(draw):
    faces = draw(st.integers(2, 4))
    sequence = tuple(draw(st.lists(st.integers(1, faces), min_size=1, max_size=4)))
    low = draw(st.booleans())
    return Rules(
        dice=len(sequence) + draw(st.integers(1, 2 if len(sequence) > 2 else 3)),
        faces=faces,
        rolls=draw(st.integers(1, 4)),
        sequence=sequence,
        reroll=draw(st.sampled_from(REROLLS)),
        bonus=Fraction(0) if low else draw(st.sampled_from([0, Fraction(1, 2), 1])),
        low=low,
    )


def assert_solved(result, sign=1):
    """Values and marks are those of backward induction on the graph itself."""
    graph, nodes = result.graph, result.graph.nodes
    for state, facts in nodes(data=True):
        leads = graph[state]
        if facts["kind"] == "chance":
            assert sum(edge["chance"] for edge in leads.values()) == 1
            assert facts["value"] == sum(
                e["chance"] * nodes[to]["value"] for to, e in leads.items()
            )
        elif facts["kind"] == "decision":
            assert sign * facts["value"] == max(sign * nodes[to]["value"] for to in leads)
            assert all(
                e["best"] == (nodes[to]["value"] == facts["value"]) for to, e in leads.items()
            )
            assert sum(edge["played"] and edge["best"] for edge in leads.values()) == 1
        else:
            assert not leads
    start = graph.graph["start"]
    assert nodes[start]["value"] == result.value
    assert nx.descendants(graph, start) | {start} == set(graph)


def played_out(graph):
    """The chance of each score when the moves marked `played` are played."""
    reach, scores = Counter({graph.graph["start"]: Fraction(1)}), Counter()
    for state, facts in graph.nodes(data=True):  # they are listed in order of play
        for to, edge in graph[state].items():
            reach[to] += reach[state] * edge.get("chance", edge.get("played"))
        if facts["kind"] == "end":
            scores[facts["score"]] += reach[state]
    return +scores


@given(games())
def test_the_graph_is_the_solved_turn(rules):
    result = solver.graph(**rules._asdict())
    assert_solved(result, rules.sign)
    assert played_out(result.graph) == solver.odds(**rules._asdict()).distribution
    assert 1 <= result.graph.number_of_edges() / edges(rules) <= 5


@given(games())
def test_chances_are_those_of_listing_every_throw(rules):
    rules = rules._replace(rolls=2)
    graph, stages = (solver.graph(fold=fold, **rules._asdict()).graph for fold in (False, True))
    names, faces = list(stages), range(1, rules.faces + 1)
    for held in range(len(rules.sequence)):
        throws = list(product(faces, repeat=rules.dice - held))
        falls = Counter(rules.set_aside(rules.sequence[:held], throw) for throw in throws)
        cargoes = {cargo: Fraction(n, len(throws)) for (_, cargo), n in falls.items() if cargo}
        leads = graph[f"{names[held]}_r1"].items()
        assert {graph.nodes[to]["cargo"]: e["chance"] for to, e in leads if to != "bust"} == cargoes
        steps = Counter(names[len(got)] for got, _ in falls.elements())
        assert {to: e["chance"] * len(throws) for to, e in stages[names[held]].items()} == steps


@pytest.mark.parametrize(
    "options",
    [
        {"target": 9, "reroll": "any"},
        {"target": 5, "low": True, "reroll": "one"},
        {"players": 3, "scores": [9], "ties": "turn"},
        {"players": 3, "goal": "avoid-last", "low": True},
        {"players": 3, "goal": "points", "styles": "best,cautious,score"},
        {"players": 2, "goal": "pot", "leader_sets_rolls": True},
        {"players": 2, "scores": [8], "leader_sets_rolls": True, "leader_used": 2, "bonus": 1},
        {"players": 2, "first_to": 2, "standings": [0, 1]},
    ],
    ids=str,
)
def test_every_goal(options):
    result, odds = solver.graph(**options), solver.odds(**options)
    assert_solved(result)
    assert (result.value, played_out(result.graph)) == (odds.value, odds.distribution)
    stages = solver.graph(fold=True, **options).graph.nodes.values()
    assert sum(stage["ends"] * stage["value"] for stage in stages) == odds.value


def test_the_fold_has_the_published_figures():
    graph = solver.graph(fold=True).graph
    assert list(graph) == ["nothing", "ship", "captain", "crew"]
    assert graph["nothing"]["crew"]["chance"] == Fraction(205, 1296)
    assert graph.nodes["crew"]["ends"] == Fraction(42314697971, 78364164096)


def test_equal_moves_are_both_best_and_stopping_is_played():
    moves = solver.graph().graph["cargo_3_4_r1"]
    assert moves["score_7"] == {"action": "stop", "best": True, "played": True}
    assert moves["keep_r1"] == {"action": "reroll", "best": True, "played": False}


def test_a_result_cannot_be_changed():
    with pytest.raises(nx.NetworkXError):
        solver.graph().graph.remove_node("bust")


@pytest.mark.parametrize("options", ["--dice 12 --reroll any", "--faces 250"])
def test_a_large_graph_is_refused_but_folds(scc, options):
    run = scc(f"graph {options}")
    assert (run.status, run.out) == (2, "")
    assert "--unlimited" in run.err
    assert "captain -> crew" in scc(f"graph --fold {options}").out
