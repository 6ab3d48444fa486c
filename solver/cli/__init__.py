"""The command line: the typer app, help, the terminal, and `refresh`."""

import sys


def main() -> None:
    """The `scc-solve` command. Ctrl-C ends it quietly, even while it is still loading."""
    try:
        from solver.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
