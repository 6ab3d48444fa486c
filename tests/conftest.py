import json
import os
import shutil
import subprocess
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from solver.cli import app as cli

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("SCC_EXAMPLES", "40")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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

    def run(line, *more):
        words = [*line.split(), *map(str, more)]
        only = words[0] if words and words[0] in cli.NAMES else None
        result = CliRunner().invoke(cli.build_app(only), words, catch_exceptions=False)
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
