import csv
import io
import re
from fractions import Fraction
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
import sympy
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

import solver
from solver.output import formats
from solver.output.document import Document, Math, Number, Table, say

LONG_MATCH = "match --players 2 --first-to 12"
QUESTIONS = [
    "advise --cargo 6 --variant shifting-cargo",
    "advise 63211 --low",
    "advise 65455 -r 2 --to-beat 11 --reroll any",
    "table --players 3 --variant shifting-cargo",
    "table --rolls 1",
    "table --reroll none --dice 6",
    "odds --players 3 --leader-sets-rolls --bonus 1/3",
    "odds --throw 3",
    "round --players 3 --scores 9 --goal pot --opponents cautious",
    LONG_MATCH,
    "match --players 3 --first-to 3 --standings 2,1,0 --admiral 1",
]
LINES = [pytest.param(q, marks=pytest.mark.slow) if q == LONG_MATCH else q for q in QUESTIONS]
NASTY = '=1+1 <b>&"x" | *a* [b](c) \\input{d} $e$ 50% #_~^'


_PRINTED = {}


@pytest.fixture
def printed(scc):
    """The output of a command line that must succeed. Each line is run once for all the tests."""

    def output(line):
        if line not in _PRINTED:
            run = scc(line)
            assert run.status == 0 and run.out, run.err
            _PRINTED[line] = run.out
        return _PRINTED[line]

    return output


@pytest.mark.parametrize("line", LINES)
def test_every_format_holds_the_same_tables(scc, printed, line):
    page = ElementTree.fromstring(printed(f"{line} --format html"))
    markdown = MarkdownIt().enable("table").render(printed(f"{line} --format markdown"))

    def cells(root):
        return ["".join(cell.itertext()) for cell in root.iter() if cell.tag in ("th", "td")]

    assert cells(page) == cells(ElementTree.fromstring(f"<div>{markdown}</div>"))
    text = " ".join(printed(line).split())
    assert [cell for cell in cells(page) if cell not in text] == []
    assert "".join(page[-1].itertext()) in text
    rows = list(csv.reader(io.StringIO(printed(f"{line} --format csv"))))
    assert len({len(row) for row in rows}) == 1
    assert {"schema", "settings"} < scc(f"{line} --format json").json.keys()


@pytest.mark.parametrize("line", LINES)
def test_forty_columns_lose_no_figure(scc, printed, monkeypatch, line):
    wide = printed(line)
    monkeypatch.setenv("COLUMNS", "40")
    narrow = scc(line).out
    assert max(map(len, narrow.splitlines())) <= 40
    assert {w for w in wide.split() if "%" in w} <= set(narrow.split())


def nasty_document():
    blocks = [say(NASTY), Table([NASTY], [[NASTY]], NASTY)]
    return Document(
        blocks, solver.odds(), lambda: [{"name": NASTY, "value": Number(Fraction(-1, 2))}]
    )


WIDE = [
    "compare --players 4",
    "compare --players 9 --vary style=best,cautious --exact",
    "match --players 3 --first-to 3 --exact",
    "match --players 2 --first-to 2 --rolls 400 --exact",
    "odds --players 3 --bonus 1/3 --digits 200",
    "table --players 4 --rolls 7 --variant shifting-cargo --exact",
    "formula mean --symbol bonus",
    "formula pgf --rolls 12",
    "formula crew --symbol faces",
    "formula crew --symbol rolls --dice 12",
    "verify --players 2",
    "simulate --games 50 --seed 1",
]


@pytest.mark.slow
def test_latex_needs_no_package_and_stays_on_the_page(scc, tmp_path, pdflatex):
    lines = [*QUESTIONS, *(f"{line} --exact" for line in QUESTIONS), *WIDE]
    parts = [scc(f"{line} --format latex --cite").out for line in lines]
    assert all(parts)
    body = "\n".join([*parts, formats.write(nasty_document(), "latex")])
    source = f"\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}"
    (tmp_path / "all.tex").write_text(source)
    assert pdflatex(tmp_path / "all.tex") == []


def test_latex_loses_no_digit_of_a_long_fraction(scc):
    latex = scc("match --players 3 --first-to 3 --exact --format tex").out
    values = solver.match(players=3, first_to=3).values
    assert all(str(value) in latex.replace(r"\allowbreak{}", "") for value in values)


@pytest.mark.parametrize("line", [*LINES, "compare", "compare --vary rolls=1..2"])
def test_formats_for_publishing_name_no_option(printed, line):
    for format in "markdown", "html", "latex":
        page = printed(f"{line} --format {format}")
        assert len(page.split()) > 10
        assert not re.search(r"-(\{\})?-[a-z]", page)


def test_only_text_has_hints_about_options(printed):
    assert "--to-beat" in printed("advise --cargo 6")
    document = Document([say("Stop.", hint="Try --to-beat.")], None, list)
    assert formats.write(document, "text") == "Stop. Try --to-beat.\n"
    for format in "markdown", "html", "latex":
        page = formats.write(document, format)
        assert "Stop." in page and "Try" not in page


def test_a_markdown_formula_is_in_a_math_fence(scc):
    tokens = MarkdownIt().parse(scc("formula crew --symbol faces --format md").out)
    (fence,) = (token for token in tokens if token.type == "fence")
    assert fence.info == "math" and solver.formula("crew", symbol="faces").latex in fence.content


def test_the_variables_of_an_equation_are_set_as_mathematics():
    document = Document([Math("mean score", sympy.Integer(7), ["z", "faces"])], None, list)
    assert formats.write(document, "text") == "mean score(z, faces) = 7\n"
    assert "<mtext>mean score(z, faces)</mtext>" in formats.write(document, "html")
    for format in "markdown", "latex":
        assert r"\mathrm{mean\ score}(z, \mathit{faces}) = 7" in formats.write(document, format)


def test_a_score_has_a_decimal_twin_beside_it(scc):
    lines = scc("odds --bonus 1/2 --format csv --digits 1").out.splitlines()
    assert lines[0] == "score,score_decimal,chance,chance_decimal,at_least,at_least_decimal"
    assert any(line.startswith("15/2,7.5,") for line in lines)


def test_a_csv_with_no_rows_has_its_header(scc):
    header = scc("table --format csv").out.splitlines(keepends=True)[0]
    assert scc("table --rolls 1 --format csv").out == header


@pytest.mark.parametrize("line", [*LINES, "compare --vary bonus=1/2,7/2"])
def test_a_workbook_has_the_table_of_the_csv(scc, printed, tmp_path, line):
    assert scc(f"{line} --output", tmp_path / "t.xlsx") == (0, "", "")
    cells = list(load_workbook(tmp_path / "t.xlsx").active.values)
    rows = list(csv.reader(io.StringIO(printed(f"{line} --format csv"))))
    for row, typed in zip(rows, cells, strict=True):
        for name, text, cell in zip(rows[0], row, typed, strict=True):
            if name.endswith("_decimal") and text not in ("", name):
                assert cell == pytest.approx(float(text), abs=1e-9)
            else:
                assert ("" if cell is None else str(cell).lower()) == text.lower()


def test_a_workbook_needs_a_file_and_runs_no_text(scc):
    assert "Add --output" in scc("odds --format xlsx").err
    sheet = load_workbook(io.BytesIO(formats.file_content(nasty_document(), "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [
        (NASTY, "s"),
        ("-1/2", "s"),
        (-0.5, "n"),
    ]


def test_a_workbook_holds_any_text_and_no_date():
    texts = ["#N/A", "a\x01b", "_x0041_", "caf\udce9", "7/2"]
    document = Document([], None, lambda: [{"name": text} for text in texts])
    file = io.BytesIO(formats.file_content(document, "xlsx"))
    _, *cells = load_workbook(file).active["A"]
    assert [(unescape(cell.value), cell.data_type) for cell in cells] == [(t, "s") for t in texts]
    assert {part.date_time[0] for part in ZipFile(file).infolist()} == {1980}
    assert load_workbook(file).properties.modified.year == 2000


def test_text_stays_text():
    document = nasty_document()
    markdown = MarkdownIt().enable("table").render(formats.write(document, "markdown"))
    for page in formats.write(document, "html"), f"<div>{markdown}</div>":
        assert "".join(ElementTree.fromstring(page).itertext()).count(NASTY) == 4
    rows = list(csv.reader(io.StringIO(formats.write(document, "csv"))))
    assert rows[1] == [f"'{NASTY}", "-1/2", "-0.5000000000"]
    assert "\\input" not in formats.write(document, "latex")


def test_the_json_of_advice(scc):
    (position,) = scc("advise --cargo 2,4 -r 1 --format json").json["positions"]
    assert position["moves"] == [
        {"action": "reroll", "keep": [], "value": "7", "best": True},
        {"action": "stop", "keep": [2, 4], "value": "6", "best": False},
    ]


def test_the_json_keys(scc):
    assert scc("table --format json").json["thresholds"] == {
        "1": {"on": "total", "stop_at": 7},
        "2": {"on": "total", "stop_at": 8},
    }
    odds = scc("odds --format json").json
    assert odds.keys() >= {"crew", "mean", "mean_given_crew", "variance", "crew_by_roll"}
    assert odds["at_least"]["0"] == "1" and Fraction(odds["distribution"]["0"]) < Fraction(1, 2)
    assert "crew_by_roll" not in scc("odds --held 6 -r 2 --format json").json
    choices = scc(f"{QUESTIONS[-1]} --format json").json["choices"]
    assert [(c["seat"], c["best"]) for c in choices] == [(1, False), (2, True), (3, False)]


@pytest.mark.slow
def test_very_long_fractions_are_whole(scc):
    line = "match --players 2 --first-to 2 --rolls 400"
    value = scc(f"{line} --format json").json["values"][0]
    assert len(value) > 2 * 4300 and value in scc(f"{line} --exact").out
    assert value not in scc(line).out


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("--cargo 6 -r 1", "Re-roll both dice."),
        ("--cargo 9 -r 1", "Stop."),
        ("--cargo 7", "It depends on the rolls left."),
        ("--cargo 6 -r 1 --reroll one", "Re-roll the lowest die."),
        ("--cargo 8 -r 1 --reroll one", "It depends on the dice."),
        ("--cargo 1,2,6 -r 1 --reroll any --dice 6", "Re-roll 1,2."),
        ("65322 -r 1", "Re-roll 3 dice and hold 6,5."),
        ("54421 -r 0", "Bust: no crew, and no roll left."),
    ],
)
def test_the_verdict_comes_first(scc, line, verdict):
    assert scc(f"advise {line}").out.splitlines()[0] == verdict


def test_a_table_with_no_threshold_shows_the_grid(scc):
    line = "table --variant shifting-cargo --to-beat 9 --after 1"
    assert None in scc(f"{line} --format json").json["thresholds"].values()
    assert "or the die to re-roll" in scc(line).out
