"""Exact advice and odds for the dice game Ship, Captain, Crew.

>>> import solver
>>> solver.advise(cargo=6, rolls_left=1).positions[0].moves[0]
Move(action='reroll', keep=(), value=Fraction(7, 1), best=True)

The names in `__all__` are the public API. Every module inside the package is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from solver.api.play import advise, match, odds, round, table
from solver.game.errors import QuestionError
from solver.game.version import __version__
from solver.questions.advise import Advice, Decision, Move
from solver.questions.odds import Odds, Throw
from solver.questions.result import Result

if TYPE_CHECKING:
    from solver.questions.match import AdmiralChoices, MatchValues
    from solver.questions.round import RoundValues
    from solver.questions.table import PolicyTable, Threshold

__all__ = [
    "AdmiralChoices",
    "Advice",
    "Decision",
    "MatchValues",
    "Move",
    "Odds",
    "PolicyTable",
    "QuestionError",
    "Result",
    "RoundValues",
    "Threshold",
    "Throw",
    "__version__",
    "advise",
    "match",
    "odds",
    "round",
    "table",
]

# These load on first use, so that asking for advice does not wait for them.
_HOMES = {
    "api.checks": ("simulate", "verify"),
    "api.citing": ("compare", "export", "plot"),
    "api.formula": ("formula",),
    "api.graph": ("graph",),
    "api.page": ("page",),
    "questions.match": ("AdmiralChoices", "MatchValues"),
    "questions.round": ("RoundValues",),
    "questions.table": ("PolicyTable", "Threshold"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(_import_module(f"solver.{home}"), name)
        raise AttributeError(f"module 'solver' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
