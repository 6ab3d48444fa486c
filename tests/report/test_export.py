"""What the exported pages say."""

import csv
import json
import re
from pathlib import Path

import pytest

import solver
from solver.engine.loops import no_limit
from solver.game.variants import VARIANTS
from solver.questions import export_games
from solver.report.plots import draw

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def undrawn(monkeypatch):
    monkeypatch.setattr(draw, "draw", lambda picture, format: b"")


def page(name, folder=DOCS):
    return (folder / "tables" / name).read_text()


def test_the_projects_own_tables_are_current(scc):
    run = scc("export --check", DOCS)
    assert run.status == 0, run.out


def test_every_variant_has_a_page_with_a_plot_and_every_link_leads_somewhere():
    for name in *VARIANTS, "shifting-cargo-dropping-anchor":
        assert f"({name}.md)" in page("README.md")
        assert f"](plots/{name}-" in page(f"{name}.md")
    links = {link for f in DOCS.glob("tables/*.md") for link in re.findall(r"]\((.+)\)", page(f))}
    assert all((DOCS / "tables" / link).is_file() for link in links)


@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("basic", "42314697971/78364164096"),
        ("basic", "252987300991876730165/511745184538734624768"),
        ("shifting-cargo", "162734128295/39182082048"),
        ("dropping-anchor", "170341113047/39182082048"),
        ("long-voyage", "| 2 | 0.9927 | 1.0073 |"),
        ("admirals-choice", "| 3 | 33.11% | 33.30% | 33.59% |"),
        ("strategy-card", "| Basic rules | 7, 8 |"),
        ("strategy-card", "| nothing | 15.8% | 35.6% | 54.0% |"),
    ],
)
def test_published_figures_are_on_their_pages(name, figure):
    assert figure in page(f"{name}.md")


@pytest.mark.parametrize("name", ["long-voyage", "loser-drinks", "points-make-prizes"])
def test_a_round_variant_is_what_its_name_gives(name):
    for players in 2, 3, 4:
        values = solver.round(variant=name, players=players).values
        assert all(f"| {value} |" in page(f"{name}.md") for value in values)


@pytest.mark.parametrize("name", ["simple-tally", "points-make-prizes", "admirals-choice"])
def test_a_match_variant_is_what_its_name_gives(scc, name):
    text = page(f"{name}.md")
    values = solver.match(variant=name, players=3, first_to=3).values
    assert all(f"| {value} |" in text for value in values)
    (command,) = re.findall("scc-solve (match .*) --exact", text)
    assert scc(f"{command} --format json").json["values"] == list(map(str, values))


def test_the_card_agrees_with_table():
    rules = solver.table(players=4, scores=[0, 5]).thresholds.values()
    row = next(line for line in page("strategy-card.md").split("\n") if line.startswith("| 5 |"))
    assert row.split(" | ")[2] == ", ".join(str(rule.stop_at) for rule in rules)
    assert len(page("strategy-card.md").splitlines()) < 60


def test_a_house_game_leaves_out_what_contradicts_it(scc, tmp_path, undrawn):
    run = scc("export --low --dice 4 --reroll none", tmp_path)
    assert "dropping-anchor is left out" in run.err
    index = page("README.md", tmp_path)
    assert "Shifting Cargo is left out, for it contradicts --reroll none" in index
    assert "scc-solve export DIR --dice 4 --reroll none --low" in index
    assert not list(tmp_path.glob("tables/*anchor*"))
    assert str(solver.odds(low=True, dice=4, reroll="none").mean) in page("basic.md", tmp_path)
    assert "Does not apply" in page("table-advice.md", tmp_path)


def test_a_game_with_no_limit_is_said_on_its_page(tmp_path, monkeypatch, undrawn):
    solved = export_games.table

    def table(asked, lefts):
        if (asked.setup.goal.name, asked.setup.players) == ("pot", 3):
            raise no_limit()
        return solved(asked, lefts)

    monkeypatch.setattr(export_games, "table", table)
    solver.export(tmp_path, dice=4)
    assert "### 3 players\n\nNo value is given. This game has no" in page(
        "long-voyage.md", tmp_path
    )
    assert "has no limit" in page("README.md", tmp_path)


def test_formats_for_programs_are_what_the_commands_write(scc, tmp_path):
    for format in "json", "csv":
        solver.export(tmp_path, format=format, dice=4)
        written = page(f"dropping-anchor-odds.{format}", tmp_path)
        assert written == scc(f"odds --dice 4 --bonus 1 --format {format}").out
    findings = json.loads(page("table-advice.json", tmp_path))["findings"]
    rows = csv.DictReader(page("table-advice.csv", tmp_path).splitlines())
    assert {(f["saying"], f["verdict"]) for f in findings} == {
        (row["saying"], row["verdict"]) for row in rows
    }
    assert not solver.export(tmp_path, format="json", dice=4, check=True).stale


@pytest.mark.parametrize(
    ("format", "index", "start"),
    [
        ("html", "index.html", "<!DOCTYPE html>"),
        ("latex", "index.tex", r"\section*"),
        ("text", "README.txt", "Ship, Captain, Crew"),
    ],
)
def test_formats_for_people(tmp_path, undrawn, format, index, start):
    result = solver.export(tmp_path, format=format, rolls=1)
    assert page(index, tmp_path).startswith(start)
    assert "205/1296" in page("basic" + Path(index).suffix, tmp_path)
    assert {tmp_path / name for name in result.files} == set(tmp_path.rglob("*.*"))


@pytest.mark.parametrize(
    ("line", "cure"),
    [("", "needs a folder"), ("no/such", "Create it first"), ("big --faces 100", "--unlimited")],
)
def test_a_refusal_writes_nothing(scc, tmp_path, monkeypatch, line, cure):
    monkeypatch.chdir(tmp_path)
    status, out, err = scc(f"export {line}")
    assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
    assert cure in err
