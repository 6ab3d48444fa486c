"""Files that must not be lost, names from any language, and what people type first."""

import os
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from rich.cells import cell_len

import solver
from solver.output import formats
from solver.output.document import Document, Heading, Line, Table, say

NAMES = ["Иван", "李小龙", "Bąk", "José", "🎲", "Þór & Zoë"]
HOUSE, RECORD = 'reroll = "any"\n', "Ann: 65411 23\nBob: 9\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text(HOUSE)
    Path("friday.txt").write_text(RECORD)


@pytest.mark.parametrize(
    "line",
    [
        "odds --rules house.toml --output house.toml",
        "odds --rules house.toml --output ./house.toml",
        "play --rules house.toml --record house.toml",
        "page --rules house.toml --output house.toml",
        "review friday.txt --output friday.txt",
        "review friday.txt --output Other-name.txt",  # as Friday.txt is, where case is ignored
        "play --record new.txt --output new.txt",
    ],
)
def test_no_command_writes_over_a_file_that_it_uses(scc, line):
    os.link("friday.txt", "Other-name.txt")
    status, out, err = scc(line)
    assert (status, out) == (2, "") and "would replace" in err
    assert (Path("house.toml").read_text(), Path("friday.txt").read_text()) == (HOUSE, RECORD)


def test_python_and_the_variable_keep_the_rules_file_too(scc, monkeypatch):
    with pytest.raises(solver.QuestionError, match="would replace the rules file"):
        solver.play(rules=Path("house.toml"), record="house.toml")
    monkeypatch.setenv("SCC_SOLVE_RULES", "house.toml")
    assert "would replace the rules file" in scc("odds --output house.toml").err


def test_a_file_that_another_program_holds_is_refused_before_solving(scc, monkeypatch):
    def as_on_windows(source, target):
        raise PermissionError(13, "The file is being used by another process")

    monkeypatch.setattr(os, "rename", as_on_windows)
    status, out, err = scc("odds --output friday.txt")
    assert (status, out) == (2, "") and "another process" in err


def test_the_variable_names_a_rules_file_and_the_answer_says_so(scc, monkeypatch):
    basic, house = scc("odds --format json").json, scc("odds --reroll any --format json").json
    monkeypatch.setenv("SCC_SOLVE_RULES", "house.toml")
    as_json = scc("odds --format json")
    assert as_json.json == house and "SCC_SOLVE_RULES" in as_json.err
    assert "from house.toml, which SCC_SOLVE_RULES names" in scc("advise --cargo 6 -r 1").out
    assert scc("odds --reroll both --format json").json == basic
    Path("empty.toml").write_text("")
    assert scc("odds --rules empty.toml --format json").json == basic
    assert str(solver.odds().mean) == basic["mean"]
    monkeypatch.setenv("SCC_SOLVE_RULES", "gone.toml")
    assert "SCC_SOLVE_RULES names this file" in scc("odds").err


def test_p_is_players(scc):
    assert scc("round -p 3") == scc("round --players 3")
    assert "-p 0: give a whole number" in scc("round -p 0").err


@pytest.mark.parametrize("name", ["sequence", "weights", "scores", "prizes", "standings"])
def test_a_set_is_refused_where_the_order_matters(name):
    with pytest.raises(solver.QuestionError, match="a set has none"):
        solver.Game(**{name: {6, 5, 4}})


def test_a_set_will_do_where_the_order_does_not_matter():
    assert solver.advise(cargo={2, 5}, variant={"basic", "shifting-cargo"}).positions[0].cargo == (
        2,
        5,
    )


def test_text_ends_with_the_rule_and_a_page_begins_with_it(scc):
    line = "table --players 3 --reroll locked"
    assert "When seat 1 stops" in "\n".join(scc(line).out.splitlines()[-8:])
    assert scc(f"{line} --format markdown").out.startswith("**When seat 1 stops")


def names_document():
    table = Table(["Player", "Mistakes"], [[name, 1] for name in NAMES], " ".join(NAMES))
    return Document([Heading(NAMES[0]), table, say(*NAMES), Line(NAMES[1])], None, list)


def test_columns_line_up_under_wide_letters():
    rows = [
        line for line in formats.write(names_document(), "text").splitlines() if line.endswith("1")
    ]
    assert len(rows) == len(NAMES) and len(set(map(cell_len, rows))) == 1


def test_html_reads_the_same_in_any_encoding():
    page = formats.write(names_document(), "html")
    assert page.isascii() and "Jos&#233;" in page


def test_pdflatex_sets_any_name(pdflatex):
    letters = [chr(code) for code in (*range(0xA1, 0x250), *range(0x2010, 0x2030))]
    every = Document([say(" ".join(letters))], None, list)
    body = "\n".join(formats.write(each, "latex") for each in (names_document(), every))
    assert all(name in body for name in ("Ivan", "Иван", "José"))
    source = Path("names.tex").absolute()
    source.write_text(
        rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", "utf-8"
    )
    pdflatex(source)


def test_a_cited_file_whose_name_begins_with_a_dash_can_be_reviewed(scc):
    Path("-x.txt").write_text(RECORD)
    first = solver.review("-x.txt")
    words = shlex.split(first.question.command_line())[1:]
    assert scc("", *words).out == first.render()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "tex", "xlsx"])
def test_a_file_name_that_is_not_utf8_can_be_cited(scc, suffix):
    name = os.fsdecode(b"caf\xe9.txt")
    Path(name).write_text(RECORD)
    assert scc(f"review --cite --output out.{suffix}", name).status == 0
    assert suffix == "xlsx" or "caf" in Path(f"out.{suffix}").read_text(encoding="utf-8")


@pytest.mark.slow
def test_formulas_in_threads_leave_the_limit_on_digits_alone():
    formula, limit = solver.formula("mean"), sys.get_int_max_str_digits()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert len(set(threads.map(lambda _: formula.render("latex"), range(16)))) == 1
    finally:
        sys.setswitchinterval(interval)
    assert sys.get_int_max_str_digits() == limit
