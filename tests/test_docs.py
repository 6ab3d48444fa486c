"""The examples in the README and the manual give the output that they show."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from solver.limits.count import CountLimit
from solver.limits.refusal import MOST, short
from solver.options.catalog import GAME_OPTIONS, dashed
from tests.games import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW_PAGES = {"advisor.md", "citing.md", "matches.md", "proofs.md", "python.md"}
MODULES = "engine.count engine.summed.count engine.lookahead.count options.admit check.limits"
MODULES += " guide.export guide.card.command"
LIMITS = [
    each
    for module in MODULES.split()
    for each in vars(import_module(f"solver.{module}")).values()
    if isinstance(each, CountLimit)
]


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def pages_with(language):
    pages = [
        pytest.param(page, id=page.name, marks=pytest.mark.slow if page.name in SLOW_PAGES else ())
        for page in PAGES
        if blocks(page, language)
    ]
    return pytest.mark.parametrize("page", pages)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("console")
def test_commands(page, scc):
    """A line `...` stands for any lines, and `cat` shows a file that later commands may read."""
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        program, *words = shlex.split(command)
        if program == "cat":
            Path(*words).write_text(shown)
            continue
        assert program == "scc-solve"
        run = scc("", *words)
        lines = [r"(.*\n)*" if s == "..." else re.escape(s) + "\n" for s in shown.splitlines()]
        assert re.fullmatch("".join(lines), run.err + run.out), f"{command}\n{run.err}{run.out}"


@pages_with("pycon")
def test_python(page):
    source = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried and not failed


def test_links_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", read(page)):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles
                ]


def flags(command):
    """Every spelling of every option that a command takes."""
    for option in (*GAME_OPTIONS.values(), *command.own, *command.output):
        yield dashed(option.name)
        yield from option.also
        if option.negatable:
            yield dashed(f"no_{option.name}")


def test_the_manual_has_every_command_option_and_limit():
    manual = read(ROOT / "docs/commands.md")
    options = [flag for command in COMMANDS.values() for flag in flags(command)]
    limits = [f"{most:,} {name}" for name, most in MOST.items()]
    limits += [f"| {short(limit.most)} |" for limit in LIMITS]
    named = re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", manual)))
    assert {*COMMANDS, *options} - set(named) == set()
    assert [limit for limit in limits if limit not in manual] == []


def test_ci_ends_with_the_test_commands_of_the_readme():
    commands = [
        line for line in "".join(blocks(ROOT / "README.md", "sh")).splitlines() if "pytest" in line
    ]
    quick, slow = read(ROOT / ".ci/run").splitlines()[-2:]
    assert commands == [quick, slow]
    assert quick.endswith("pytest -n auto") and slow.endswith("pytest -n auto -m slow")
