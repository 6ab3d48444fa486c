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
    from solver.api.checks import simulate, verify
    from solver.api.compare import compare
    from solver.api.export import export
    from solver.api.formula import formula
    from solver.api.game import Game, Policy
    from solver.api.graph import graph
    from solver.api.page import page
    from solver.api.play.command import play
    from solver.api.plot import plot
    from solver.api.review import review
    from solver.api.round_and_match import match, round
    from solver.api.state import State
    from solver.api.turn import advise, odds, table
    from solver.game.own_style import View
    from solver.questions.advise import Advice, Decision, Move
    from solver.questions.compare import Comparison
    from solver.questions.export import Export
    from solver.questions.formula import Formula
    from solver.questions.graph import TurnGraph
    from solver.questions.match import AdmiralChoices, MatchValues
    from solver.questions.odds import Odds, Throw
    from solver.questions.page import Page
    from solver.questions.plot import Plot
    from solver.questions.result import Result
    from solver.questions.review import Review
    from solver.questions.round import RoundValues
    from solver.questions.simulate import Simulation
    from solver.questions.table import PolicyTable, Threshold
    from solver.questions.verify import Verification

__all__ = [
    "AdmiralChoices",
    "Advice",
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
    "compare",
    "export",
    "formula",
    "graph",
    "match",
    "odds",
    "page",
    "play",
    "plot",
    "review",
    "round",
    "simulate",
    "table",
    "verify",
]

# These load on first use, so that asking for advice does not wait for them.
_HOMES = {
    "api.checks": ("simulate", "verify"),
    "api.compare": ("compare",),
    "api.export": ("export",),
    "api.formula": ("formula",),
    "api.game": ("Game", "Policy"),
    "api.graph": ("graph",),
    "api.page": ("page",),
    "api.play.command": ("play",),
    "api.plot": ("plot",),
    "api.review": ("review",),
    "api.round_and_match": ("match", "round"),
    "api.state": ("State",),
    "api.turn": ("advise", "odds", "table"),
    "game.own_style": ("View",),
    "questions.advise": ("Advice", "Decision", "Move"),
    "questions.compare": ("Comparison",),
    "questions.export": ("Export",),
    "questions.formula": ("Formula",),
    "questions.graph": ("TurnGraph",),
    "questions.match": ("AdmiralChoices", "MatchValues"),
    "questions.odds": ("Odds", "Throw"),
    "questions.page": ("Page",),
    "questions.plot": ("Plot",),
    "questions.result": ("Result",),
    "questions.review": ("Review",),
    "questions.round": ("RoundValues",),
    "questions.simulate": ("Simulation",),
    "questions.table": ("PolicyTable", "Threshold"),
    "questions.verify": ("Verification",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(_import_module(f"solver.{home}"), name)
        raise AttributeError(f"module 'solver' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
