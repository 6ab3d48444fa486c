"""`--pick`, and the figures that `refresh` keeps in a writer's pages."""

import re
from fractions import Fraction
from functools import wraps
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, strategies as st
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
    f"!!! tip\n    ```\n    {TABLE.format('')}\n\n    ```",
    f"```md\n!!! tip\n    ```\n    {TABLE.format('')}\n```",
    f"A `wrapped\nspan {CREW.format('')}` of code.",
    f"\\{CREW.format('old').replace('<!-- /', '&lt;!-- /')}",
    "<!-- a comment with ` in it -->",
    "A lone ` tick.",
    "<!-- about scc-solve -->",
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
        f"| a | b | c |\n| - | - | - |\n| ` | {CREW} | `odds` |",
        f"A {CREW.replace('scc-solve', 'SCC-SOLVE')}",
        f"!!! tip\n\n    A {CREW}",
        f'!!! tip "The ` key"\n    A {CREW} by `odds`',
        f"# Title\n\n\tA {CREW}",
        f"!!! tip\n    ```\n    a\n\n    ```\n    A {CREW}\n    ```\n    b\n    ```",
        f"!!! tip\n\n    - the ` key\n    - A {CREW} by `odds`",
        f"A[^1]\n\n[^1]: {CREW}",
        f"A[^1]\n\n[^1]: A ` key.\n[^2]: A {CREW} by `odds`.",
        f"A[^1]\n\n[^1]: First.\n\n    Then {CREW}.",
        "A {{/* scc-solve odds --pick crew */}}{}{{/* /scc-solve */}}",
        "A <!--scc-solve ODDS --pick crew-->{}<!--/scc-solve-->",
    ],
)
def test_a_comment_in_prose_is_found(page):
    assert refreshed(page.format("old")) == page.format("54.00%")


def test_a_figure_stays_in_the_paragraph_that_it_begins():
    html = MarkdownIt().render(refreshed(f"{CREW}\nof all turns."))
    assert "<p>54.00%<!-- /scc-solve -->\nof all turns.</p>" in html


def test_a_comment_that_splits_a_paragraph_gets_a_note(scc):
    Path("page.md").write_text(f"!!! note\n    {CREW}\n\nSome\n{CREW} of turns.")
    (splitting,) = scc("refresh page.md").err.splitlines()
    assert "line 5: " in splitting


def test_a_command_has_the_notes_and_the_refusals_of_the_command_line(scc):
    Path("page.md").write_text("A " + CREW.replace("odds", "odds --rolls 1 --reroll any"))
    for line in "refresh page.md", "refresh page.md --check":
        assert "page.md, line 1: --reroll any has no effect" in scc(line).err
    Path("page.md").write_text("A " + CREW.replace("odds", "odds --standings 1,0"))
    assert scc("refresh page.md --check").status == 2


@pytest.mark.parametrize("indent", ["    ", "\t"])
def test_a_table_in_a_box_is_written_indented_and_can_be_written_again(indent):
    text = refreshed(f"!!! tip\n\n{indent}{TABLE.format('')}\n")
    assert all(line.startswith(indent) for line in text.splitlines()[1:] if line)
    assert text.count(f"\n{indent}| ") == 8
    assert refreshed(text.replace("16.67", "20.00")) == text


def test_the_short_table_of_when_to_stop():
    text = refreshed("<!-- scc-solve table --pick thresholds -->\n<!-- /scc-solve -->\n")
    cells = re.findall("<td.*?>(.*)</td>", MarkdownIt().enable("table").render(text))
    assert cells == ["1", "7 or more", "2", "8 or more"]


def test_what_a_formatter_changes_is_up_to_date():
    text = refreshed(f"{TABLE.format('')}\n\n{CREW.format('')} of turns.\n")
    padded = text.replace(" |", "   |").replace("---", "------").replace("\n\n", "\n\n\n")
    padded = padded.replace("-->\n54", "-->\n\n54").replace("with 6", "with\n6")
    assert refreshed(padded) == padded
    assert refreshed(padded.replace("54.00", "50")) == padded


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("odds", "odds --rolls 2 --target 9 --cite"),
        ("table -p 3", "table --reroll any"),
        ("advise --cargo 6 -r 1", "advise --cargo 9 -r 1"),
        ("card -p 2", "card"),
    ],
)
def test_the_answer_under_other_options_is_replaced_unless_text_follows_it(first, then):
    old, new = (f"<!-- scc-solve {c} --><!-- /scc-solve -->" for c in (first, then))
    edited = refreshed(old).replace(first, then, 1)
    assert refreshed(edited) == refreshed(new)
    with pytest.raises(solver.QuestionError, match="would be lost"):
        refreshed(edited.replace("<!-- /", "My essay.\n\n<!-- /"))


@pytest.mark.parametrize(
    "own",
    [
        "- item",
        "- **Stop** on 7\n- or 8\n\nMy essay.\n\nIts end.",
        "**Summary**",
        "**When to stop**\n\nMy essay.",
        "| Seat | Name |\n| - | - |\n| 1 | Ann |",
        "To be fair; it is luck.",
        "# Odds",
    ],
)
def test_own_text_is_kept_whichever_answers_were_written_around_it(scc, own):
    lines = (
        "odds",
        "table --pick thresholds",
        "round -p 2",
        "card",
        "advise 65422",
        "odds --throw 1",
    )
    answers = {line: scc(f"{line} --format markdown").out for line in lines if "pick" not in line}
    for line in lines:
        for before, after in product(["", answers.get(line, "")], ["", *answers.values()]):
            page = f"<!-- scc-solve {line} -->\n{before}\n{own}\n\n{after}<!-- /scc-solve -->\n"
            with pytest.raises(solver.QuestionError, match="would be lost"):
                refreshed(page)


def test_a_page_that_is_saved_during_the_solving_is_kept(scc, monkeypatch):
    Path("other.md").write_text(CREW)
    Path("page.md").write_text(CREW)
    odds, edited = solver.odds, f"{CREW}\n\nA new paragraph."
    asked = []

    @wraps(odds)
    def odds_while_saving(**options):
        asked.append(options)
        if len(asked) == 2:
            Path("page.md").write_text(edited)
        return odds(**options)

    monkeypatch.setattr(solver, "odds", odds_while_saving)
    status, out, err = scc("refresh other.md page.md")
    assert (status, out) == (2, "") and "page.md: it was edited" in err
    assert (Path("other.md").read_text(), Path("page.md").read_text()) == (CREW, edited)


@pytest.mark.parametrize(
    "path", [r"sub\my\ r.txt", r'"sub\my r.txt"', r"'sub/my r.txt'", r"sub\\my\ r.txt"]
)
def test_a_path_is_read_and_cited_alike_on_every_system(path):
    Path("sub").mkdir()
    Path("sub/my r.txt").write_text("65424 66\n")
    Path("sub/r.toml").write_text("bonus = 1")
    text = refreshed(
        rf"<!-- scc-solve review {path} --rules sub\r.toml --cite --><!-- /scc-solve -->"
    )
    assert 'scc-solve review "sub/my r.txt" --bonus 1' in text


def test_a_page_that_release_1_2_0_refreshed_is_brought_up_to_date():
    old = (Path(__file__).parent / "page-1.2.0.md").read_text("utf-8")
    emptied = re.sub(r"(?s)(<!-- scc-solve .*?-->).*?(<!-- /scc-solve)", r"\1\2", old)
    assert refreshed(old) == refreshed(emptied)
    assert "in <!-- scc-solve odds --pick crew -->54.00%<!-- /scc-solve --> of" in refreshed(old)


COMMENTS = [
    ("<!-- scc-solve {} -->", "<!-- /scc-solve -->"),
    ("<!--SCC-SOLVE {}-->", "<!--/SCC-SOLVE-->"),
    ("{{/* scc-solve {} */}}", "{/* /scc-solve */}"),
]
FIGURES = ["odds --pick crew", "odds --pick mean --exact", "table --pick thresholds.1.stop_at"]
ANSWERS = ["odds --throw 1", "table --pick thresholds", "round -p 2 --cite"]
# `@` stands for a figure, `%` for a whole answer, and `own` for the writer's own words.
LAYOUTS = [
    "own @ own @ own",
    "own @. own\nown @",
    "- own @\n- own\n- @ own",
    "| own | own | own |\n|-|-|-|\n|@|own|@|\n| own | @ | own |",
    "> own @ own\n>\n> %",
    "!!! own\n    own @ own\n\n    %",
    "??? own\n\n\t%\n\n\town @",
    "[^own]: own @\n\n    own @",
    "1. own\n\n   %",
    "%",
    "## own\n\nown `own` own",
    "own ` own",
    "```\nown\n```",
]


def random_page(random):
    """A page, in pieces of which the odd ones are comments."""
    layout = "\n\n".join(f"own\n\n{each}" for each in random.choices(LAYOUTS, k=4))
    layout = re.sub(r"(?<!\^)own", "my words", layout)  # a lone word would pass for a placeholder
    (opening, closing), pieces = random.choice(COMMENTS), []
    first, *rest = re.split("([@%])", layout.replace("\n", random.choice(["\n", "\r\n"])))
    for sign, text in zip(rest[::2], rest[1::2]):
        command = random.choice(FIGURES if sign == "@" else ANSWERS)
        pieces += [opening.format(command), closing, text]
    return first + "".join(pieces)


def in_pieces(page):
    """By fours: the writer's text, an opening comment, an answer, a closing comment."""
    return re.split(r"(<!--.*?-->|\{/\*.*?\*/\})", page)


@pytest.mark.slow
@given(st.integers(0, 10**9).map(Random))
def test_no_stale_figure_passes_and_no_own_text_is_lost(random):
    blank = random_page(random)
    fresh = in_pieces(refreshed(blank))
    assert fresh[::4] == in_pieces(blank)[::4] and fresh[1::2] == in_pieces(blank)[1::2]
    answers = range(2, len(fresh), 4)
    if len(answers) < 2:
        return
    stale = list(fresh)
    for answer in (changed := random.sample(answers, 2)):
        at = random.choice(list(re.finditer("[0-9]", fresh[answer]))).start()
        stale[answer] = f"{fresh[answer][:at]}1{fresh[answer][at:]}"
    Path("page.md").write_bytes("".join(stale).encode())
    assert len(solver.refresh("page.md", check=True).stale) == len(changed)
    assert refreshed("".join(stale)) == "".join(fresh)

    closing = random.choice(answers[:-1]) + 1
    lost = {closing, closing + 2, *random.sample([closing - 1, closing + 3], random.randrange(3))}
    broken = "".join(piece for n, piece in enumerate(stale) if n not in lost)
    Path("page.md").write_bytes(broken.encode())
    with pytest.raises(solver.QuestionError, match="line"):
        solver.refresh("page.md")
    assert Path("page.md").read_bytes().decode() == broken


@pytest.mark.parametrize(
    ("key", "between"),
    [
        ("--pick crew", "54.00%\n- my item\n- 4.08"),
        ("--pick crew", "54.00% |\n| mean | 4.08"),
        ("--pick crew", "54.00%|4.08"),
        ("--pick crew", "54.00%\u7684\u56de\u54084.08"),
        ("--pick settings.reroll", "both or 4.08"),
        ("--pick crew", "**Summary**"),
        ("--pick crew", "\n- item\n"),
    ],
)
def test_a_figure_swallows_no_text(key, between):
    with pytest.raises(solver.QuestionError, match="would be lost"):
        refreshed(f"- <!-- scc-solve odds {key} -->{between}<!-- /scc-solve -->")


@pytest.mark.parametrize("more", [" and 4.08", " + 1. My text 4.08", " + 1\n- 4.08"])
def test_a_figure_of_several_words_swallows_no_text(more):
    text = refreshed("A <!-- scc-solve formula crew --pick holds --><!-- /scc-solve -->")
    assert refreshed(text.replace("3", "4")) == text
    with pytest.raises(solver.QuestionError, match="would be lost"):
        refreshed(text.replace("<!-- /", f"{more}<!-- /"))


def test_a_bound_that_a_formatter_unescaped_is_left_alone():
    text = refreshed(
        "In <!-- scc-solve odds --rolls 70 --pick crew --><!-- /scc-solve --> of turns"
    )
    assert r"-->\>99.99%<!--" in text
    assert refreshed(bare := text.replace("\\", "")) == bare
    assert "54.00%" in refreshed(bare.replace("70", "3"))


def test_a_heading_inside_an_answer_is_kept():
    text = refreshed("<!-- scc-solve round -p 2 --><!-- /scc-solve -->")
    with pytest.raises(solver.QuestionError, match="would be lost"):
        refreshed(text.replace("|\n\n", "|\n\n## My heading\n\n"))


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
        ("<!-- scc-solve odds --pick crew -->\n\nMy essay.<!-- /scc-solve -->", "be lost"),
        ("<!-- scc-solve table -->\nMy essay. <!-- odds -->4<!-- /scc-solve -->", "not closed"),
        ("<!-- /scc-solve -->", "nothing is open"),
        ("<!-- scc-solve odds", "has no end"),
        ("{/* scc-solve odds", "Add */}"),
        ("{/_ scc-solve odds --pick crew _/}1{/_ /scc-solve _/}", "has no end"),
        ("    <!-- scc-solve play --><!-- /scc-solve -->", "cannot stand"),
        ("<!-- scc-solver --><!-- /scc-solve -->", "cannot stand"),
        (TABLE.format("\nSee [my essay](essay.md).\n"), "would be lost"),
        ("A <!-- scc-solve table --pick thresholds --><!-- /scc-solve -->", "lines of its own"),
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


@pytest.mark.parametrize("fence", ["```", "    ~~~"])
def test_a_fence_that_is_not_closed_hides_no_figure(fence):
    with pytest.raises(solver.QuestionError, match=r"line 3: the ... of line 1 hides"):
        refreshed(f"{fence}\n\nA {CREW}\n")
