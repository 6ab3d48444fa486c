import gc
import json
import os
import shutil
import subprocess
from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from typer.main import get_command
from typer.testing import CliRunner

from solver.cli import app as cli

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("SCC_EXAMPLES", "20")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # as the command does: solving makes many tuples and no cycles

TOOL_FIXTURES = {"need", "pdflatex", "storm"}  # `need` is behind every browser
SLOW_LEFT_OUT = pytest.StashKey[int]()

build_app, command_of_app = cache(cli.build_app), cache(get_command)


def pytest_itemcollected(item):
    """A test that needs a browser or a tool is slow, whether or not it says so."""
    if TOOL_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.slow)


def pytest_deselected(items):
    for item in items:
        if item.get_closest_marker("slow"):
            item.config.stash[SLOW_LEFT_OUT] = item.config.stash.get(SLOW_LEFT_OUT, 0) + 1


def pytest_testnodedown(node):
    """Under `-n` only the workers collect tests, and each leaves out the same ones."""
    if hasattr(node, "workeroutput"):  # a worker that crashed has none
        node.config.stash[SLOW_LEFT_OUT] = node.workeroutput.get("slow_left_out", 0)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_sessionfinish(session):
    """End the run with a line on the slow tests that it left out."""
    config = session.config
    count = config.stash.get(SLOW_LEFT_OUT, 0)
    is_worker = hasattr(config, "workeroutput")
    if is_worker:
        config.workeroutput["slow_left_out"] = count
    yield
    if count and not is_worker and config.option.markexpr == "not slow":
        config.get_terminal_writer().line(
            f"Slow tests left out: {count}. To run them: .venv/bin/pytest -n auto -m slow"
        )


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def scc(monkeypatch):
    """Runs a command line in this process: `scc("advise --cargo 6").out`."""
    monkeypatch.delenv("COLUMNS", raising=False)
    monkeypatch.delenv("SCC_SOLVE_RULES", raising=False)
    # The runner would declare every option afresh for each line, which takes longer than advice.
    monkeypatch.setattr("typer.testing._get_command", command_of_app)

    def run(line, *more):
        words = [*line.split(), *map(str, more)]
        only = words[0] if words and words[0] in cli.NAMES else None
        result = CliRunner().invoke(build_app(only), words, catch_exceptions=False)
        return Run(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def pdflatex():
    """Compiles a file, and gives TeX's complaints about what runs off the page."""
    if not (shutil.which("pdflatex") or os.environ.get("SCC_REQUIRE_ALL")):
        pytest.skip("needs pdflatex")

    def compile(file):
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", file.name]
        done = subprocess.run(command, cwd=file.parent, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-800:]
        return [line for line in done.stdout.splitlines() if "Overfull" in line]

    return compile
