import json
import os
import re
import shlex
import shutil
import subprocess
from fractions import Fraction

import networkx as nx
import pytest

import solver

FORMATS = ("dot", "graphml", "mermaid", "prism")
GAME = {"reroll": "one", "bonus": "1/3"}


@pytest.mark.parametrize("format", FORMATS)
def test_the_file_is_the_same_everywhere_and_its_citation_reproduces_it(scc, tmp_path, format):
    result = solver.graph(format=format, players=2, scores=[7], **GAME)
    words = shlex.split(result.citation().rpartition(": scc-solve ")[2])
    assert result.citation() in result.text
    assert scc(*words).out == scc(*words, "--cite").out == result.text
    assert scc(*words, "--cite", "--output", tmp_path / "turn").out == ""
    assert (tmp_path / "turn").read_text() == result.text


@pytest.mark.parametrize("fold", [False, True])
def test_networkx_reads_graphml_back(tmp_path, fold):
    result = solver.graph(format="graphml", fold=fold, **GAME)
    (tmp_path / "turn.graphml").write_text(result.text)
    read = nx.read_graphml(tmp_path / "turn.graphml")
    assert read.is_directed()
    assert read.graph["citation"] == result.citation()
    assert {state: Fraction(value) for state, value in read.nodes(data="value")} == dict(
        result.graph.nodes(data="value")
    )
    assert set(read.edges) == set(result.graph.edges)
    for state, to, edge in result.graph.edges(data=True):
        assert read[state][to].get("best") == edge.get("best")
        assert Fraction(read[state][to].get("chance", 0)) == edge.get("chance", 0)


@pytest.mark.slow
def test_graphviz_reads_the_dot():
    if not shutil.which("dot") and not os.environ.get("SCC_REQUIRE_ALL"):
        pytest.skip("Graphviz is not installed")
    result = solver.graph(faces=3, **GAME)
    run = subprocess.run(["dot", "-Tdot_json"], input=result.text, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    read = json.loads(run.stdout)
    names = [state["name"] for state in read["objects"]]
    marks = {(names[e["tail"]], names[e["head"]]): e.get("best") for e in read["edges"]}
    written = {None: None, True: "true", False: "false"}
    assert marks == {(a, b): written[best] for a, b, best in result.graph.edges(data="best")}


def test_mermaid_arrows_mark_the_best_moves():
    result = solver.graph(format="mermaid", **GAME)
    arrows = re.findall(r'^  (\w+) (\S+)\|"[^"]+"\| (\w+)$', result.text, re.MULTILINE)
    marks = {"-->": None, "==>": True, "-.->": False}
    assert {(a, b, marks[arrow]) for a, arrow, b in arrows} == set(result.graph.edges(data="best"))


def test_a_graph_that_mermaid_would_not_draw_gets_a_note():
    assert solver.graph(format="mermaid").notes == ()
    large = solver.graph(format="mermaid", rolls=9)
    assert "maxTextSize" in large.notes[0] and len(large.text) > 50_000


def test_a_prism_model_keeps_long_numbers_whole_and_names_exact_mode():
    model = solver.graph(format="prism", players=3, rolls=60, reroll="none").text
    assert re.search(r"\d{309}\.0", model) and "prism -exact" in model


@pytest.mark.parametrize(
    ("line", "reason"),
    [("--format prism --fold", "every state"), ("--style cautious", "best play")],
)
def test_what_a_graph_cannot_show_is_refused(scc, line, reason):
    status, out, err = scc(f"graph {line}")
    assert (status, out) == (2, "") and reason in err
