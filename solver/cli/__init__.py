"""The command line: the typer app, help, and the terminal."""

from solver.cli.app import main

__all__ = ["main"]
