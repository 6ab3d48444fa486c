import os
import shutil
import subprocess

import pytest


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
