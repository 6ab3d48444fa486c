"""round and match: the questions about a whole table."""

from typing import Unpack, overload

from solver.api.keywords import GameOptions, shows_keywords
from solver.api.question import asked
from solver.errors import QuestionError
from solver.options.given import read_options
from solver.options.setup import read_setup
from solver.options.standings import read_admiral
from solver.questions.match import AdmiralChoices, MatchValues, admiral_choices, match_values
from solver.questions.round import RoundValues, round_values


@shows_keywords
def round(**options: Unpack[GameOptions]) -> RoundValues:
    """Each seat's value, and the chance of a tie: `round(players=3, scores=[9])`."""
    given = read_options("round", options)
    setup = read_setup(given, needs_mover=False)
    if setup.players == 1:
        raise QuestionError("round needs a table. Add --players N.")
    return round_values(asked("round", given, setup))


@overload
def match(*, admiral: None = None, **options: Unpack[GameOptions]) -> MatchValues: ...
@overload
def match(*, admiral: int, **options: Unpack[GameOptions]) -> AdmiralChoices: ...
@shows_keywords
def match(
    *, admiral: int | None = None, **options: Unpack[GameOptions]
) -> MatchValues | AdmiralChoices:
    """Each player's chance: `match(players=2, first_to=3)`. With `admiral`, that seat's choices."""
    given = read_options("match", {"admiral": admiral, **options})
    setup = read_setup(given, needs_mover=False, must_be_match=True)
    if "admiral" in given:
        seat = read_admiral(given, setup)
        return admiral_choices(asked("match", given, setup, admiral=seat + 1), seat)
    return match_values(asked("match", given, setup))
