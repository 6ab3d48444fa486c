"""The list of commands. Each is the public function of the same name, and loads on use."""

import solver
from solver.options.command import Command, command_of

PANELS = {  # the headings of `scc-solve --help`
    "Play": ("advise", "table", "card", "page", "play", "review"),
    "Work out the odds": ("odds", "round", "match", "compare", "formula"),
    "Publish": ("plot", "graph", "export", "refresh"),
    "Check": ("verify", "simulate"),
}
NAMES = tuple(name for names in PANELS.values() for name in names)


def load(name: str) -> Command:
    return command_of(getattr(solver, name))
