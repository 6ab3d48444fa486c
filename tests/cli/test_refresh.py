"""`--pick`, and the figures that `refresh` keeps in a writer's pages."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import solver

CREW = "<!-- scc-solve odds --pick crew -->{}<!-- /scc-solve -->"
TABLE = "<!-- scc-solve odds --throw 1 -->{}<!-- /scc-solve -->"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("odds --pick crew", "54.00%"),
        ("odds --pick crew --exact", "42314697971/78364164096"),
        ("odds --pick mean", "4.0846"),
        ("odds --pick Mean --digits 2", "4.08"),
        ("odds --pick value", "4.0846"),
        ("odds --pick crew-by-roll.1 --exact", "205/1296"),
        ("odds --pick distribution.bust", "46.00%"),
        ("odds --throw 2 --pick distribution.12", "2.78%"),
        ("round -p 2 --pick values.1", "49.44%"),
        ("round -p 2 --goal pot --pick values.2", "1.0073"),
        ("table --pick thresholds.2.stop_at", "8"),
        ("advise --cargo 2,4 -r 1 --pick positions.1.moves.1.action", "reroll"),
        ("advise --cargo 2,4 -r 1 --pick positions.1.cargo", "2,4"),
        ("compare -p 2 --vary goal=win,pot --pick rows.1.value", "49.44%"),
        ("compare -p 2 --vary goal=win,pot --pick rows.2.value", "0.9927"),
        ("simulate --games 9 --seed 1 --pick estimates.2.exact", "54.00%"),
        ("verify --pick ok", "true"),
        ("odds --pick settings.rolls", "3"),
    ],
)
def test_one_figure_is_shown_as_text_shows_it(scc, line, figure):
    assert scc(line) == (0, f"{figure}\n", "")


def leaves(value, key=""):
    if not isinstance(value, dict | list):
        yield key[1:], value
        return
    for name, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
        yield from leaves(item, f"{key}.{name}")


@pytest.mark.parametrize("line", ["odds -p 2 --rolls 2 --bonus 1/2", "round -p 3 --goal pot"])
def test_every_number_in_json_can_be_picked(scc, line):
    numbers = {
        k: v
        for k, v in leaves(scc(f"{line} --format json").json)
        if re.fullmatch(r"-?[0-9/]+", str(v))
    }
    assert len(numbers) > 10
    for key in list(numbers)[:: len(numbers) // 20 + 1]:
        assert Fraction(scc(f"{line} --exact --pick {key}").out) == Fraction(numbers[key])


@pytest.mark.parametrize(
    ("key", "cure"),
    [
        ("crwe", "Did you mean crew?"),
        ("crew_by_roll.0", "has: 1, 2, 3"),
        ("crew_by_roll.-1", "has: 1, 2, 3"),
        ("distribution", "Try distribution.0"),
        ("crew.1", "nothing inside"),
    ],
)
def test_a_key_that_is_no_figure_is_refused(scc, key, cure):
    status, out, err = scc(f"odds --pick {key}")
    assert (status, out) == (2, "") and cure in err


def refreshed(text):
    Path("page.md").write_bytes(text.encode(errors="surrogateescape"))
    solver.refresh("page.md")
    assert not solver.refresh("page.md", check=True).stale
    return Path("page.md").read_bytes().decode(errors="surrogateescape")


IDLE = [
    "Caf\udce9  \t",
    f"Write `{CREW.format('')}` for that.",
    f"``{CREW.format('`')}``",
    f"```md\n{CREW.format('old')}\n```",
    f"- item\n\n  ~~~\n  {TABLE.format('')}\n  ~~~",
    "# Title\n\n    <!-- scc-solve play -->",
    "<!-- a comment with ` in it -->",
    "A lone ` tick.",
    "<!-- scc-solver -->",
]


@given(st.lists(st.sampled_from([*IDLE, None])), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_only_the_figures_change(blocks, line_end, has_mark):
    def page(figure):
        text = "\n\n".join(block or f"Of turns, {CREW.format(figure)} count." for block in blocks)
        return ("\ufeff" if has_mark else "") + text.replace("\n", line_end)

    assert refreshed(page("old")) == page("54.00%")


@pytest.mark.parametrize("margin", ["", "- ", "> ", "1. "])
def test_a_comment_that_begins_a_line_leaves_its_markdown_working(margin):
    html = MarkdownIt().render(refreshed(f"{margin}{CREW.format('')} of *all* turns.\n"))
    assert re.search(r"54\.00%<!-- /scc-solve --> of <em>all</em> turns.(</p>|</li>)", html)


@pytest.mark.parametrize("margin", ["", "- ", "> "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_whole_answer_is_its_markdown(scc, margin, line_end):
    text = refreshed(f"Odds:{line_end * 2}{margin}{TABLE.format('')}{line_end}")
    assert "\n" not in text.replace(line_end, "")
    assert MarkdownIt().enable("table").render(text).count("<tr>") == 7
    assert margin or scc("odds --throw 1 --format markdown").out in text.replace(line_end, "\n")


@pytest.mark.parametrize(
    "page",
    [
        f"- press the ` key\n- crew {CREW}\n- use `odds`",
        f"| a |\n| - |\n| ` |\n| {CREW} |\n| `odds` |",
        "> A <!-- scc-solve odds\n> --pick crew -->{}<!-- /scc-solve -->",
        "A <!--- scc-solve odds --pick crew --->{}<!--- /scc-solve --->",
        "A <!--scc-solve ODDS --pick crew-->{}<!--/scc-solve-->",
    ],
)
def test_a_comment_in_prose_is_found(page):
    assert refreshed(page.format("old")) == page.format("54.00%")


def test_a_figure_stays_in_the_paragraph_that_it_begins():
    html = MarkdownIt().render(refreshed(f"{CREW}\nof all turns."))
    assert "<p>54.00%<!-- /scc-solve -->\nof all turns.</p>" in html


def test_a_comment_that_is_left_alone_or_splits_a_paragraph_gets_a_note(scc):
    Path("page.md").write_text(f"!!! note\n\n    Crew {CREW}\n\nSome\n{CREW} of turns.")
    indented, splitting = scc("refresh page.md").err.splitlines()
    assert "line 3: this comment is indented" in indented and "line 6: " in splitting


def test_a_bound_is_no_tag():
    text = refreshed("<!-- scc-solve odds --throw 9 --pick distribution.9 --><!-- /scc-solve -->")
    assert "-->&lt;0.01%<!--" in text


def test_check_names_each_stale_figure_and_writes_nothing(scc):
    text = f"A {CREW.format('54.00%')}\n\nB {CREW.format('50%')}\n"
    Path("page.md").write_text(text)
    status, out, _ = scc("refresh page.md --check")
    assert status == 1 and "page.md, line 3" in out and "line 1" not in out
    assert Path("page.md").read_text() == text
    assert scc("refresh page.md").status == scc("refresh page.md --check").status == 0


def test_paths_count_from_the_page_and_the_variable_is_not_read(scc, monkeypatch):
    Path("site").mkdir()
    Path("site/house.toml").write_text('rolls = 1\nformat = "json"\n')
    monkeypatch.setenv("SCC_SOLVE_RULES", str(Path("site/house.toml").absolute()))
    own = "<!-- scc-solve odds --rules house.toml --pick crew --exact -->{}<!-- /scc-solve -->"
    Path("site/page.md").write_text(f"A {own} {CREW}".format("", ""))
    assert scc("refresh site/page.md").status == 0
    assert Path("site/page.md").read_text() == f"A {own} {CREW}".format("205/1296", "54.00%")


@pytest.mark.parametrize(
    ("comment", "reason"),
    [
        ("<!-- scc-solve odds --pick crew -->", "not closed"),
        (f"<!-- scc-solve odds --pick crew --> {CREW}", "not closed"),
        ("<!-- scc-solve odds --pick crew -->\n\nMy essay.<!-- /scc-solve -->", "not closed"),
        ("<!-- scc-solve table -->\nMy essay. <!-- odds -->4<!-- /scc-solve -->", "not closed"),
        ("<!-- /scc-solve -->", "nothing is open"),
        ("<!-- scc-solve odds", "has no end"),
        (f"Look: {TABLE}", "lines of its own"),
        *(
            (f"<!-- scc-solve {line} --><!-- /scc-solve -->", reason)
            for line, reason in {
                "": "cannot stand",
                "export docs": "cannot stand",
                "refresh good.md": "cannot stand",
                "odds --output x.md": "writes a file",
                "odds --output=x.md": "writes a file",
                "odds --unlimited": "lifts the limits",
                "odds --help": "no such option",
                "odds --rolls": "requires an argument",
                "odds --pick crew;touch": "no key crew;touch",
                "odds --pick 'crew": "quote",
                "odds --format json": "is Markdown",
                "review -": "standard input",
                "simulate": "--seed",
                "odds --rolls 0": "--rolls 0",
            }.items()
        ),
    ],
)
def test_a_bad_comment_is_refused_with_its_line_and_no_file_changes(scc, comment, reason):
    Path("good.md").write_text(CREW)
    Path("bad.md").write_text(f"A {CREW}\n\n{comment}\n")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    status, out, err = scc("refresh good.md bad.md")
    assert (status, out) == (2, "") and "bad.md, line 3: " in err
    assert reason in err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
