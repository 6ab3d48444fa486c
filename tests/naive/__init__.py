"""The game solved the slow and obvious way, from raw ordered dice and whole lists of scores.

Nothing here comes from `solver`. Keyword options have the names of the public API, so
`naive.values(**options)` is a second opinion on `solver.round` and `solver.match`.
Ties cannot be endless: `repeats` has to be given wherever a tie is played off.
"""

from .match import Game
from .questions import admiral_choices, distribution, final_standings, moves, tie, values
from .round import turned
from .turn import Turn

__all__ = [
    "Game",
    "Turn",
    "admiral_choices",
    "distribution",
    "final_standings",
    "moves",
    "tie",
    "turned",
    "values",
]
