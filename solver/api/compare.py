"""compare."""

from typing import Unpack

from solver.api.keywords import GameOptions, VaryArg, shows_keywords
from solver.options.given import Given, read_options
from solver.options.vary_rows import read_compared_games
from solver.questions import compare as comparing


@shows_keywords
def compare(*, vary: VaryArg | None = None, **options: Unpack[GameOptions]) -> comparing.Comparison:
    """Games side by side: `compare()`, `compare(vary="rolls=1..5")`, `compare(styles=[...])`."""
    return comparison_of(read_options("compare", {"vary": vary, **options}))


def comparison_of(given: Given) -> comparing.Comparison:
    return comparing.compare(read_compared_games(given), tuple(dict.fromkeys(given.notes)))
