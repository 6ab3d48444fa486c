"""The list of commands. Each is the public function of the same name, and loads on use."""

import solver
from solver.options.command import Command, command_of

NAMES = (
    *("advise", "table", "card", "odds", "round", "match", "review", "play"),
    *("compare", "formula", "plot", "export", "page", "refresh"),
    *("verify", "simulate", "graph"),
)


def load(name: str) -> Command:
    return command_of(getattr(solver, name))
