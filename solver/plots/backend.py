"""Importing matplotlib, whatever backend the environment asks for."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def any_backend() -> Iterator[None]:
    """Import matplotlib inside this block.

    Its first import fails if MPLBACKEND names a backend that is not installed, as it does in a
    command run from a notebook. Files need no backend, so the variable is applied afterwards, and
    only if it is valid, for the user's own figures.
    """
    backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
    try:
        yield
    finally:
        if backend:
            os.environ["MPLBACKEND"] = backend
    if backend:
        with suppress(ValueError):
            sys.modules["matplotlib"].rcParams["backend"] = backend
