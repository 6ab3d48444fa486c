"""The version of scc-solve, which citations quote."""

__version__ = "1.2.0"
