"""Exact advice and odds for the dice game Ship, Captain, Crew.

>>> import solver
>>> solver.advise(cargo=6, rolls_left=1).positions[0].moves[0]
Move(action='reroll', keep=(), value=Fraction(7, 1), best=True)

The names in `__all__` are the public API. Every module inside the package is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from solver.errors import QuestionError as QuestionError
from solver.version import __version__ as __version__

if TYPE_CHECKING:
    from solver.advisor.page import Page as Page, page as page
    from solver.answers.advise import Advice as Advice, advise as advise
    from solver.answers.compare import Comparison as Comparison, compare as compare
    from solver.answers.game import Game as Game, Policy as Policy
    from solver.answers.match import (
        AdmiralChoices as AdmiralChoices,
        MatchValues as MatchValues,
        match as match,
    )
    from solver.answers.moves import Decision as Decision, Move as Move
    from solver.answers.odds import Odds as Odds, Throw as Throw, odds as odds
    from solver.answers.result import Result as Result
    from solver.answers.round import RoundValues as RoundValues, round as round
    from solver.answers.state import State as State
    from solver.answers.stopping import Threshold as Threshold
    from solver.answers.table import PolicyTable as PolicyTable, table as table
    from solver.check.simulate import Simulation as Simulation, simulate as simulate
    from solver.check.verify import Verification as Verification, verify as verify
    from solver.cli.refresh import Refresh as Refresh, refresh as refresh
    from solver.formulas.command import formula as formula
    from solver.formulas.formula import Formula as Formula
    from solver.game.own_style import View as View
    from solver.graphs.command import graph as graph
    from solver.graphs.graph import TurnGraph as TurnGraph
    from solver.guide.card.command import Card as Card, card as card
    from solver.guide.export import Export as Export, export as export
    from solver.plots.plot import Plot as Plot, plot as plot
    from solver.reviews.play import play as play
    from solver.reviews.review import Review as Review, review as review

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
    __all__ = sorted(["QuestionError", "__version__", *sum(_HOMES.values(), ())])

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(_import_module(f"solver.{home}"), name)
        raise AttributeError(f"module 'solver' has no attribute {name!r}")
