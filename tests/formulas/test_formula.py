import csv
import pickle
import shlex
import sys
from io import StringIO
from xml.etree import ElementTree

import pytest
import sympy

import solver

QUESTIONS = [
    "crew --symbol faces --sequence 6,5,4",
    "crew --symbol faces --sequence 12 --faces 20",
    "crew --symbol rolls --faces 2 --sequence 2,2",
    "mean --symbol rolls --variant dropping-anchor",
    "mean --symbol faces --reroll none --low --rolls 1",
    "mean --reroll one",
    "pgf --bonus 1/3 --faces 3",
    "pgf --symbol faces --rolls 1 --sequence 4 --dice 3",
    "pgf --symbol rolls --bonus 5/2 --dice 4",
    "pgf --symbol bonus --dice 3 --faces 3 --sequence 3 --rolls 2",
]


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_citation_reproduces_the_formula(scc, question):
    answer = scc(f"formula {question} --format json --cite").json
    words = shlex.split(answer["citation"].rpartition(": scc-solve ")[2])
    again = scc(*words, "--format", "json", "--cite")
    assert (again.json, again.err) == (answer, "")
    symbols = {answer["settings"]["symbol"], "z" * question.startswith("pgf")} - {None, ""}
    assert set(map(str, sympy.sympify(answer["expression"]).free_symbols)) == symbols


def as_sympy_text(element):
    """What a reader would make of some MathML."""
    parts = [as_sympy_text(child) for child in element]
    if element.tag in ("mfrac", "msup"):
        return f"(({parts[0]}){'/' if element.tag == 'mfrac' else '**'}({parts[1]}))"
    return "".join(parts) or element.text.replace("\u2212", "-").replace("\u00b7", "*")


@pytest.mark.slow
@pytest.mark.parametrize(
    "question", [q for q in QUESTIONS if "--symbol bonus" not in q and "one" not in q.split()]
)
def test_every_format_says_the_same(scc, question):
    def printed(format):
        return scc(f"formula {question} --format {format}")

    answer, at = printed("json").json, {"faces": 13, "rolls": 4, "z": 64}
    value = sympy.sympify(answer["expression"]).subs(at)
    math = ElementTree.fromstring(printed("html").out).find(".//math")
    (row,) = csv.DictReader(StringIO(printed("csv").out))
    for text in "".join(map(as_sympy_text, math[2:])), row["expression"]:
        assert sympy.sympify(text).subs(at) == value
    assert f" = {answer['expression']}\n" in printed("text").out
    assert f" = {answer['latex']}\n```" in printed("markdown").out


def test_latex_is_mathematics(scc):
    one_roll = scc("formula crew --dice 4 --rolls 1 --format latex").out
    assert r"= \frac{24}{\mathit{faces}^{3}} - \frac{36}{\mathit{faces}^{4}}$" in one_roll
    assert r"if $\mathit{bonus} < \frac{35}{51}" in scc("formula mean --format latex").out


def test_the_pieces_of_a_mean(scc):
    answer = scc("formula mean --rolls 2 --format json").json
    assert answer["breakpoints"] == ["1", "2", "3", "4", "5"]  # 7 less each total below it
    first = {"bonus": "1", "rolls_left": 1, "total": 6, "cargo": None, "below": [], "above": None}
    assert answer["changes"][0] == first
    assert scc("formula mean --rolls 2 --format html").out.count("<math ") == 6
    assert "  if bonus < 1:" in scc("formula mean --rolls 2").out


@pytest.mark.parametrize(
    ("question", "quantity", "symbol", "holds"),
    [
        ("", "crew", "faces", "faces >= 3"),
        ("crew --faces 8", "crew", "rolls", "rolls >= 1"),
        ("--symbol bonus", "mean", "bonus", "bonus >= 0"),
        ("pgf", "pgf", None, "True"),
        ("--sequence 10,9,8", "crew", "faces", "faces >= 10"),
        ("--sequence 654", "crew", "faces", "faces >= 6"),
        ("--sequence 1,1", "crew", "faces", "faces >= 2"),
    ],
)
def test_defaults_and_where_a_formula_holds(scc, question, quantity, symbol, holds):
    answer = scc(f"formula {question} --format json").json
    settings = answer["settings"]
    assert (settings["quantity"], settings["symbol"], answer["holds"]) == (quantity, symbol, holds)


@pytest.mark.parametrize(
    "question",
    [
        "crew --symbol faces --faces 8",
        "crew --reroll any",
        "mean --bonus 2",
        "pgf --variant long-voyage",
    ],
)
def test_an_idle_option_gets_a_note(scc, question):
    *others, option, value = question.split()
    run = scc(f"formula {question}")
    assert f"{option} {value} has no effect" in run.err
    assert run.out == scc("formula", *others).out


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("mean --symbol faces", "no closed form"),
        ("mean --symbol faces --bonus 100", "no closed form"),
        ("mean --symbol rolls", "no closed form"),
        ("pgf --symbol rolls --reroll one", "no closed form"),
        ("mean --low", "--low"),
        ("mean --target 9", "does not take this"),
        ("crew --held 6 -r 2", "does not take this"),
        ("pgf --low --bonus 1", "--low contradicts --bonus 1"),
        ("crew --symbol dice", "--symbol dice"),
        ("crew --sequence 6,x", "--sequence 6,x"),
        ("crew --sequence 0", "--sequence 0"),
        ("crew --dice 3", "--dice 3"),
        ("crew --rolls 500", "--unlimited"),
        ("mean --rolls 200", "--unlimited"),
    ],
)
def test_refusals(scc, question, words):
    run = scc(f"formula {question}")
    assert (run.status, run.out) == (2, "")
    assert words in run.err


@pytest.mark.slow
def test_numbers_too_long_for_str_are_printed(scc):
    limit, question = sys.get_int_max_str_digits(), "formula crew --symbol bonus --rolls 1300"
    assert scc(question).status == 2
    for format in "text", "json", "csv", "markdown", "latex", "html":
        assert len(scc(f"{question} --unlimited --cite --format {format}").out) > 2 * 4300
    assert sys.get_int_max_str_digits() == limit


def test_a_result_is_a_plain_value():
    formula = solver.formula("mean")
    assert pickle.loads(pickle.dumps(formula)) == formula
    assert "<math" in formula._repr_html_()
