"""What every result can do: render, give rows, pickle, and show in a notebook."""

import csv
import inspect
import pickle
import pydoc
import shutil
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from io import StringIO

import matplotlib
import pytest

import solver
from solver.options.catalog import FORMATS
from tests.games import COMMANDS

PNG = b"\x89PNG"
MATCH = "Ann: 63321 5421 66\n_Bob$: 65424\n_Bob$: 9\nAnn: bust\nAnn: 11\n_Bob$: 4\n"
QUESTIONS = {
    "advise --cargo 6": lambda: solver.advise(cargo=6),
    "table --players 2": lambda: solver.table(players=2),
    "odds": solver.odds,
    "odds --throw 2": lambda: solver.odds(throw=2),
    "round --players 3": lambda: solver.round(players=3),
    "match --players 2 --first-to 9": lambda: solver.match(players=2, first_to=9),
    "compare": solver.compare,
    "formula crew --symbol rolls": lambda: solver.formula("crew", symbol="rolls"),
    "verify": solver.verify,
    "simulate --games 9 --seed 1": lambda: solver.simulate(games=9, seed=1),
    "review match.txt": lambda: solver.review("match.txt"),
}


@pytest.fixture(autouse=True)
def beside_a_record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "match.txt").write_text(MATCH)


@pytest.mark.parametrize("line", QUESTIONS)
def test_a_result_renders_as_its_command_writes_also_after_pickling(scc, line):
    result = pickle.loads(pickle.dumps(QUESTIONS[line]()))
    for format in FORMATS:
        written = scc(f"{line} --format {format} --digits 3 --exact --cite").out
        assert result.render(format, digits=3, exact=True, cite=True) == written
    assert result.render() == scc(line).out and len(repr(result)) < 200
    table = list(csv.DictReader(StringIO(result.render("csv"))))
    assert [list(row) for row in result.rows()] == [list(row) for row in table]


def test_rows_have_fractions_and_floats():
    row = solver.round(players=2).rows()[0]
    assert row["value"] == Fraction(252987300991876730165, 511745184538734624768)
    assert row["value_decimal"] == float(row["value"])


def test_the_rows_of_a_comparison_are_still_a_tuple():
    rows = solver.compare(vary="rolls=1,2").rows
    assert isinstance(rows, tuple) and [row.name for row in rows] == ["1", "2"]


@pytest.mark.parametrize(
    "arguments, message",
    [(["pdf"], "no such name"), (["xlsx"], "gives text"), ([3], "no such name")],
)
def test_a_wrong_format_is_refused(arguments, message):
    with pytest.raises(solver.QuestionError, match=message):
        solver.odds().render(*arguments)


def test_a_graph_renders_in_its_own_formats():
    graph = pickle.loads(pickle.dumps(solver.graph(fold=True)))
    assert graph.render() == graph.render("dot") == graph.text
    assert graph.render("mermaid") == solver.graph(fold=True, format="mermaid").text


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_every_keyword_with_its_type(name):
    function, command = getattr(solver, name), COMMANDS[name]
    used = {option for option in command.options if command.uses(option)}
    assert used <= inspect.signature(function).parameters.keys()
    if command.uses("reroll"):
        assert "reroll: str | None" in pydoc.render_doc(function)
        assert "reroll: The cargo dice" in function.__doc__


@pytest.mark.slow
def test_a_plot_shows_in_a_notebook_and_gives_its_figure(tmp_path):
    plot = solver.plot()
    assert plot._repr_png_().startswith(PNG) and plot._repr_html_() is None
    assert plot.figure is plot.figure and plot.figure.axes[0].get_xlabel() == "Score"
    assert pickle.loads(pickle.dumps(plot))._repr_png_() == plot._repr_png_()
    assert [file.name for file in tmp_path.iterdir()] == ["match.txt"]


def test_the_chances_of_a_match_run_from_its_start_to_its_winner():
    axes = solver.plot(record="match.txt", first_to=2).figure.axes[0]
    ann = axes.lines[0].get_ydata()
    assert ann[0] == float(100 * solver.match(players=2, first_to=2).values[0])
    assert ann[3] == float(
        100 * solver.match(players=2, first_to=2, standings="0,1", scores=9).values[1]
    )
    assert (len(ann), ann[-1]) == (7, 100)
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["Ann", "_Bob$"]


@pytest.mark.slow
def test_threads_draw_the_same_bytes_and_leave_the_settings_alone(tmp_path):
    def drawn(number):
        solver.plot("seats", players=2, output=f"{number}.svg")
        return (tmp_path / f"{number}.svg").read_bytes()

    usual = drawn("alone")
    with matplotlib.rc_context({"font.size": 20}), ThreadPoolExecutor(4) as pool:
        before = matplotlib.rcParams.copy()
        assert set(pool.map(drawn, range(4))) == {usual}
        assert dict.items(matplotlib.rcParams) == dict.items(before)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_a_graph_for_a_notebook():
    assert "captain" in solver.graph(fold=True)._repr_mimebundle_()["image/svg+xml"]


def test_without_graphviz_a_notebook_gets_the_stages(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    whole, folded = (solver.graph(fold=fold)._repr_mimebundle_() for fold in (False, True))
    assert whole == folded and whole["image/png"].startswith(PNG)
