"""`python -m solver` is the `scc-solve` command."""

from solver.cli import main

if __name__ == "__main__":
    main()
