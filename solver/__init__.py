"""Exact advice and odds for the dice game Ship, Captain, Crew.

>>> import solver
>>> solver.advise(cargo=6, rolls_left=1).positions[0].moves[0]
Move(action='reroll', keep=(), value=Fraction(7, 1), best=True)

The names in `__all__` are the public API. Every module inside the package is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from solver.errors import QuestionError
from solver.version import __version__

if TYPE_CHECKING:
    from solver.advisor.page import Page, page
    from solver.answers.advise import Advice, advise
    from solver.answers.compare import Comparison, compare
    from solver.answers.game import Game, Policy
    from solver.answers.match import AdmiralChoices, MatchValues, match
    from solver.answers.moves import Decision, Move
    from solver.answers.odds import Odds, Throw, odds
    from solver.answers.result import Result
    from solver.answers.round import RoundValues, round
    from solver.answers.state import State
    from solver.answers.stopping import Threshold
    from solver.answers.table import PolicyTable, table
    from solver.check.simulate import Simulation, simulate
    from solver.check.verify import Verification, verify
    from solver.cli.refresh import Refresh, refresh
    from solver.formulas.command import formula
    from solver.formulas.formula import Formula
    from solver.game.own_style import View
    from solver.graphs.command import graph
    from solver.graphs.graph import TurnGraph
    from solver.guide.card.command import Card, card
    from solver.guide.export import Export, export
    from solver.plots.plot import Plot, plot
    from solver.reviews.play import play
    from solver.reviews.review import Review, review

__all__ = [
    "AdmiralChoices",
    "Advice",
    "Card",
    "Comparison",
    "Decision",
    "Export",
    "Formula",
    "Game",
    "MatchValues",
    "Move",
    "Odds",
    "Page",
    "Plot",
    "Policy",
    "PolicyTable",
    "QuestionError",
    "Refresh",
    "Result",
    "Review",
    "RoundValues",
    "Simulation",
    "State",
    "Threshold",
    "Throw",
    "TurnGraph",
    "Verification",
    "View",
    "__version__",
    "advise",
    "card",
    "compare",
    "export",
    "formula",
    "graph",
    "match",
    "odds",
    "page",
    "play",
    "plot",
    "refresh",
    "review",
    "round",
    "simulate",
    "table",
    "verify",
]

# These load on first use, so that asking for advice does not wait for them.
_HOMES = {
    "advisor.page": ("Page", "page"),
    "answers.advise": ("Advice", "advise"),
    "answers.compare": ("Comparison", "compare"),
    "answers.game": ("Game", "Policy"),
    "answers.match": ("AdmiralChoices", "MatchValues", "match"),
    "answers.moves": ("Decision", "Move"),
    "answers.odds": ("Odds", "Throw", "odds"),
    "answers.result": ("Result",),
    "answers.round": ("RoundValues", "round"),
    "answers.state": ("State",),
    "answers.stopping": ("Threshold",),
    "answers.table": ("PolicyTable", "table"),
    "check.simulate": ("Simulation", "simulate"),
    "check.verify": ("Verification", "verify"),
    "cli.refresh": ("Refresh", "refresh"),
    "formulas.command": ("formula",),
    "formulas.formula": ("Formula",),
    "game.own_style": ("View",),
    "graphs.command": ("graph",),
    "graphs.graph": ("TurnGraph",),
    "guide.card.command": ("Card", "card"),
    "guide.export": ("Export", "export"),
    "plots.plot": ("Plot", "plot"),
    "reviews.play": ("play",),
    "reviews.review": ("Review", "review"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(_import_module(f"solver.{home}"), name)
        raise AttributeError(f"module 'solver' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
