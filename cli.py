"""The `scc-solve` command, from a checkout: `python cli.py advise --cargo 6 -r 1`.

The app is in the package, because an installed top-level `cli` would clash with any other.
"""

from solver.cli import main

if __name__ == "__main__":
    main()
