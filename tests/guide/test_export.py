"""What the exported pages say."""

import csv
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import solver
from solver.engine.replays import CountedGame
from solver.game.variants import VARIANTS

DOCS = Path(__file__).parents[2] / "docs"
PAGES = sorted(path.stem for path in DOCS.glob("tables/*.md") if path.stem != "README")


def page(name, folder=DOCS):
    return (folder / "tables" / name).read_text(encoding="utf-8")


def facts(name, folder=DOCS):
    return list(csv.DictReader(page(f"{name}-exact.csv", folder).splitlines()))


def test_the_projects_own_tables_are_current_and_no_game_is_solved_twice(scc, monkeypatch):
    solved, start = Counter(), CountedGame.__init__

    def counted(game, setup, *more, **keywords):
        solved[setup] += 1
        start(game, setup, *more, **keywords)

    monkeypatch.setattr(CountedGame, "__init__", counted)
    run = scc("export --check", DOCS)
    assert run.status == 0, run.out
    assert set(solved.values()) == {1}


def test_every_variant_has_a_page_and_every_link_leads_somewhere():
    for name in *VARIANTS, "shifting-cargo-dropping-anchor":
        assert f"({name}.md)" in page("README.md")
    links = {link for f in DOCS.glob("tables/*.md") for link in re.findall(r"]\((.+?)\)", page(f))}
    assert all((DOCS / "tables" / link).is_file() for link in links)


@pytest.mark.parametrize("name", PAGES)
def test_a_picture_names_its_variant_and_none_shows_seats_that_are_about_even(name):
    text = page(f"{name}.md")
    title = text.splitlines()[0].removeprefix("# ")
    assert all(alt.startswith(f"{title}: ") for alt in re.findall(r"!\[(.*?)]", text))
    assert not ("Hardly at all" in text and "-seats.png" in text)


def test_no_chart_is_given_where_the_best_score_does_not_settle_the_move():
    for name in "points-make-prizes", "simple-tally", "admirals-choice":
        assert "| Best so far" not in page(f"{name}.md")
    card = solver.card(players=4, variant="points-make-prizes")
    assert all(rule in page("points-make-prizes.md") for rule in card.rules)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_explains_the_game_in_sentences_and_keeps_its_commands_for_its_foot(name):
    text, sources = page(f"{name}.md").split("\n## Sources\n")
    opening = text.partition("\n## ")[0]
    assert "Ship, Captain, Crew" in opening and "you bust and score nothing" in opening
    assert "scc-solve" not in text and sources.count("```") == 2
    paragraphs = [block for block in text.split("\n\n") if block[0] not in "#|!-*"]
    assert all(re.fullmatch(r'"?[A-Z].*\.\n?', paragraph) for paragraph in paragraphs)
    assert not re.search(
        r"\d{12}|\\|and the like|[Pp]artly|continued|nothing (else )?helps|\d,\d or|\.\d{4}", text
    )
    assert max(row.count("|") for row in text.splitlines()) <= 5  # four columns fit a phone


@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("basic-exact.csv", "42314697971/78364164096"),
        ("basic-exact.csv", "252987300991876730165/511745184538734624768"),
        ("shifting-cargo-exact.csv", "162734128295/39182082048"),
        ("dropping-anchor-exact.csv", "170341113047/39182082048"),
        ("basic.md", "Stop on 7 or more (8 with two rolls left)"),
        ("shifting-cargo.md", "Otherwise re-roll the lower die"),
        ("shifting-cargo.md", "## Playing to win the round"),
        ("dropping-anchor.md", "## Playing to win the round"),
        ("long-voyage.md", "| 2 | 0.73 |"),  # 100 times what seat 2 of 2 has above 1 ante
        ("long-voyage.md", "lasts 1.17 rounds, and its winner takes 4.66 antes"),
        ("admirals-choice.md", "| 0 and 0 | 33.1% | 54.2% |"),
        ("admirals-choice.md", "make the player after you start"),
        ("basic.md", "| bust | 8 (9) | 8 (9) | any cargo |"),
        ("strategy-card.md", "| nothing | 15.8% | 35.6% |"),
        ("table-advice.md", "a crew 66.3% of the time. If it has none, your chance is 35.6%"),
        ("table-advice.md", "scc-solve odds --given ship"),
    ],
)
def test_published_figures_are_on_their_pages(name, figure):
    assert figure in page(name)


def test_the_strategy_page_opens_with_the_cards_rules_and_their_cost():
    card, first_section = solver.card(players=4), page("strategy-card.md").split("\n## ")[1]
    assert all(rule in first_section for rule in card.rules)
    wins, rounds = re.search(
        r"cost you about (\d+) wins in ([\d,]+) rounds", first_section
    ).groups()
    assert int(wins) == round(int(rounds.replace(",", "")) * card.cost)


def assert_cited(scc, rows):
    """Each command prints its value."""
    for row in rows:
        _, *words = shlex.split(row["command"])
        assert row["version"] == solver.__version__
        assert f'"{row["value"]}"' in scc("", *words, "--format", "json").out, row


@pytest.mark.slow
def test_the_commands_at_the_foot_of_a_page_run_with_no_note_and_no_shortcut(
    scc, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    text = "".join(page(f"{name}.md") for name in PAGES)
    for line in set(re.findall(r"^scc-solve (.*)", text, re.MULTILINE)):
        status, out, err = scc("", *shlex.split(line))
        assert (status, err, "looks ahead" in out) == (0, "", False), line


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGES)
def test_a_cited_command_gives_its_value(scc, name):
    rows = facts(name)
    assert_cited(scc, rows if name == "table-advice" else rows[:: 1 + len(rows) // 12])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "name", "words"),
    [
        ("--variant shifting-cargo", "shifting-cargo", "re-roll the lower die"),
        ("--bonus 1 --reroll one", "shifting-cargo-dropping-anchor", "3 or more"),
        ("--players 5", "basic", "With five players"),
        ("--variant loser-drinks", "loser-drinks", "not to come last"),
        ("--variant long-voyage --players 3", "long-voyage", "for the pot"),
        ("--variant admirals-choice", "admirals-choice", "When you win a round"),
        ("--goal win", "basic", "to win the round"),
        ("--best-of 3 --players 2", "simple-tally", "to win the match"),
        ("--target 13", "basic", "chance of 13 or more is 0%"),
        ("--payout 9=1,10=2,12=8,bust=-1", "basic", "The closest call"),
        ("--reroll locked", "house-rules", "rules settle every move"),
        ("--any-order", "house-rules", "a crew in 66.7%"),
        ("--weights 1,1,1,1,1,2", "house-rules", "a crew in 54.4%"),
        ("--cargo-score 1,1=13", "house-rules", "8 or more"),
        ("--cargo-score 1,1=13 --reroll any", "house-rules", "cargo 1,1 scores 13"),
        ("--reroll any --style keep:4", "house-rules", "In the style keep:4"),
        ("--opponents ahead --leader-sets-rolls", "house-rules", "best, ahead, ahead and ahead"),
        ("--style stop-at:7/8 --players 2 --low", "house-rules", "or less"),
        ("--scoring cargo --rounds 3 --players 1", "summed-cargo", "expected total is 12.25"),
        (
            "--scoring cargo --first-to 9 --no-finish-round",
            "summed-cargo",
            "at once",
        ),
        ("--first-to 5 --players 3 --lookahead turn", "house-rules", "to win the match"),
        ("--rolls 1", "house-rules", "nothing to decide"),
    ],
)
def test_a_game_that_is_asked_for_gets_its_own_page(scc, tmp_path, options, name, words):
    assert scc(f"export --format text {options}", tmp_path)[::2] == (0, "")
    stems = {path.stem for path in tmp_path.glob("tables/*.txt")}
    assert stems == {name, "README", "manifest", "strategy-card", "table-advice"}
    assert words in page(f"{name}.txt", tmp_path)
    assert_cited(scc, facts(name, tmp_path)[::40])
    _, *again = shlex.split(page("README.txt", tmp_path).splitlines()[-1])
    assert scc("", *(tmp_path if word == "DIR" else word for word in again), "--check").status == 0


@pytest.mark.slow
@settings(max_examples=settings.default.max_examples // 4)
@given(
    rules=st.fixed_dictionaries(
        {"faces": st.sampled_from([3, 4]), "rolls": st.integers(1, 3)},
        optional={
            "dice": st.integers(4, 6),
            "reroll": st.sampled_from(["one", "any", "locked", "none"]),
            "any_order": st.just(True),
            "sequence": st.sampled_from(["3", "3,3", "1,2,3"]),
        },
    ),
    scoring=st.sampled_from([{}, {"low": True}, {"bonus": "1/2"}, {"bonus": 9}]),
    game=st.sampled_from(
        [
            {},
            {"target": 4},
            {"payout": "3=5,4=-1"},
            {"style": "keep:2"},
            {"goal": "avoid-last", "leader_sets_rolls": True},
            {"goal": "points", "bust_prize": -1, "ties": "first"},
            {"players": 3, "opponents": "ahead"},
            {"first_to": 2, "starter": "admiral", "ties": "all"},
            {"first_to": 3, "players": 2, "prizes": "2,1", "bust_prize": 0, "starter": "admiral"},
        ]
    ),
    format=st.sampled_from(["text", "csv"]),
)
def test_any_game_is_exported_whole(tmp_path_factory, rules, scoring, game, format):
    folder = tmp_path_factory.mktemp("export")
    try:
        result = solver.export(folder, format=format, **rules, **scoring, **game)
    except solver.QuestionError as refusal:
        assert "no limit" in str(refusal) and not any(folder.iterdir())
        return
    assert {folder / name for name in result.files} == set(folder.rglob("*.*"))
    assert not any("None" in page(Path(name).name, folder) for name in result.files)


@pytest.mark.slow
def test_the_advice_of_a_failed_check_can_be_followed(scc, tmp_path):
    status, out, _ = scc("export --check --format text --variant loser-drinks", tmp_path)
    assert (status, scc("", *shlex.split(out.splitlines()[-1])[1:]).status) == (1, 0)
    assert scc("export --check --format text --variant loser-drinks", tmp_path).status == 0


@pytest.mark.slow
def test_a_game_with_no_limit_is_refused(tmp_path):
    with pytest.raises(solver.QuestionError, match="no limit"):
        solver.export(tmp_path, players=5, dice=4, goal="avoid-last", ties="replay")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_formats_for_programs_are_what_the_commands_write(scc, tmp_path):
    for format in "json", "csv":
        solver.export(tmp_path, format=format, dice=4)
        written = page(f"dropping-anchor-odds.{format}", tmp_path)
        assert written == scc(f"odds --dice 4 --bonus 1 --format {format}").out
    assert not solver.export(tmp_path, format="json", dice=4, check=True).stale


@pytest.mark.slow
def test_no_file_is_named_after_a_variant_that_it_is_not(tmp_path):
    names = " ".join(solver.export(tmp_path, format="xlsx", variant="shifting-cargo").files)
    assert "/shifting-cargo-dropping-anchor-odds.xlsx" in names
    assert "/dropping-anchor" not in names and "/basic" not in names
    assert not solver.export(tmp_path, format="xlsx", reroll="one", check=True).stale


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "index", "start"),
    [("html", "index.html", "<!DOCTYPE html>"), ("txt", "README.txt", "Ship, Captain, Crew")],
)
def test_formats_for_people(tmp_path, format, index, start):
    result = solver.export(tmp_path, format=format, rolls=1)
    assert page(index, tmp_path).startswith(start)
    assert "205/1296" in page("house-rules-exact.csv", tmp_path)
    assert {tmp_path / name for name in result.files} == set(tmp_path.rglob("*.*"))


@pytest.mark.slow
@pytest.mark.parametrize("game", [{}, {"reroll": "locked", "rolls": 5, "players": 6}])
def test_the_latex_compiles_and_stays_on_the_page(tmp_path, pdflatex, game):
    solver.export(tmp_path, format="latex", **game)
    inputs = re.findall(r"input{\./(.*)}", page("all-pages.tex", tmp_path))
    assert {*inputs, "all-pages"} == {path.stem for path in tmp_path.glob("tables/*.tex")}
    assert "graphicx" in page(f"{inputs[-1]}.tex", tmp_path).splitlines()[0]
    main = tmp_path / "tables/all-pages.tex"
    assert pdflatex(main) == []
    main.write_text(re.sub(".*geometry.*", "", main.read_text()))  # the narrow page of an article
    assert pdflatex(main) == []


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("", "needs a folder"),
        ("no/such", "Create it first"),
        ("out --players 3 --scores 7", "from its start"),
        ("out --first-to 3 --standings 1,0,0", "from its start"),
        ("out --scoring cargo", "--first-to"),
        ("out --first-to 50", "--scoring"),
        ("big --faces 300", "--unlimited"),
        ("long --players 9 --first-to 20", "--unlimited"),
    ],
)
def test_a_refusal_writes_nothing(scc, tmp_path, monkeypatch, line, cure):
    monkeypatch.chdir(tmp_path)
    status, out, err = scc(f"export {line}")
    assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
    assert cure in err


@pytest.mark.parametrize(
    "line", ["--rolls 600", "--dice 20 --reroll any", "--faces 300 --players 2"]
)
def test_too_large_an_export_blames_only_what_was_given(scc, tmp_path, line):
    status, _, err = scc(f"export {line}", tmp_path)
    assert status == 2 and set(re.findall(r"--[a-z-]+", err)) <= {*line.split(), "--unlimited"}
