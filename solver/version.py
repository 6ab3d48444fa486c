"""The version of scc-solve, which citations quote."""

__version__ = "2.0.0"
