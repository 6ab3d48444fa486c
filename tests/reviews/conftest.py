import io
from contextlib import redirect_stdout
from unittest.mock import patch

import pytest

import solver


@pytest.fixture(scope="session")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("record") / "night.txt"


@pytest.fixture(scope="session")
def review(path):
    """Reviews a record that is given as text or bytes."""

    def review(text, **options):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return solver.review(path, **options)

    return review


@pytest.fixture(scope="session")
def play(path):
    """Plays with these answers, and gives the review and all that was printed."""

    def play(answers, **options):
        path.unlink(missing_ok=True)
        typed = io.StringIO("".join(f"{answer}\n" for answer in answers))
        with patch("sys.stdin", typed), redirect_stdout(io.StringIO()) as printed:
            return solver.play(record=path, **options), printed.getvalue()

    return play
