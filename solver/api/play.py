"""advise, table, odds, round and match."""

from typing import TYPE_CHECKING, Unpack, overload

from solver.api.arguments import Dice, GameOptions, PositionOptions
from solver.api.asking import asked, position_settings, read_start
from solver.game.errors import QuestionError
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.options.given import Given, read_options
from solver.options.moot import note_moot
from solver.options.setup import for_best_play, read_setup
from solver.options.standings import read_admiral
from solver.options.typed_dice import read_positions, read_rolls_left
from solver.questions import advise as advising
from solver.questions import odds as reckoning
from solver.questions.limits import admit_listing, admit_throw

if TYPE_CHECKING:
    from solver.questions.match import AdmiralChoices, MatchValues
    from solver.questions.round import RoundValues
    from solver.questions.table import PolicyTable


def advise(on_table: Dice | None = None, **options: Unpack[PositionOptions]) -> advising.Advice:
    """Every move in a position, best first: `advise(cargo=6, rolls_left=1)`, `advise("65422")`."""
    given = read_options("advise", {"on_table": on_table, **options})
    setup = for_best_play(given, _read_game(given))
    positions = read_positions(given, setup)
    if not positions:
        raise QuestionError(
            "advise needs a position. Give all the dice (advise 65422 -r 1), "
            "or --cargo 6, or --thrown 5,3,2,2 with --held 6."
        )
    own = position_settings(given, setup, positions)
    return advising.advise(asked("advise", given, setup, **own), positions)


def table(*, rolls_left: int | None = None, **options: Unpack[GameOptions]) -> "PolicyTable":
    """Every move with every cargo, and the thresholds that sum them up."""
    from solver.questions.table import table

    given = read_options("table", {"rolls_left": rolls_left, **options})
    setup = for_best_play(given, _read_game(given))
    lefts = read_rolls_left(given, setup, 1)
    admit_listing(setup, None, len(lefts))
    return table(asked("table", given, setup, rolls_left=given.get("rolls_left")), lefts)


@overload
def odds(
    on_table: Dice | None = None, *, throw: None = None, **options: Unpack[PositionOptions]
) -> reckoning.Odds: ...
@overload
def odds(*, throw: int, **options: Unpack[PositionOptions]) -> reckoning.Throw: ...
def odds(
    on_table: Dice | None = None, *, throw: int | None = None, **options: Unpack[PositionOptions]
) -> reckoning.Odds | reckoning.Throw:
    """How a turn ends, from its start or from a position. With `throw`, a plain throw of dice."""
    given = read_options("odds", {"on_table": on_table, "throw": throw, **options})
    if "throw" in given:
        return _throw(given)
    setup = _read_game(given)
    positions = read_start(given, setup)
    own = position_settings(given, setup, positions)
    return reckoning.odds(asked("odds", given, setup, **own), positions)


def _read_game(given: Given, needs_mover: bool = True, must_be_match: bool = False) -> Setup:
    setup = read_setup(given, needs_mover, must_be_match)
    note_moot(given, setup)
    return setup


def _throw(given: Given) -> reckoning.Throw:
    heeded = "throw", "faces", "unlimited"
    given.idle("on a plain throw", *(name for name in given.values if name not in heeded))
    dice, faces = given.get("throw"), given.get("faces", Rules().faces)
    rules = Rules(faces=faces, sequence=(faces, faces - 1, faces - 2))
    setup = Setup(rules, unlimited=given.get("unlimited", False))
    admit_throw(dice, faces, setup.unlimited)
    return reckoning.throw(asked("odds", given, setup, throw=dice), dice)


def round(**options: Unpack[GameOptions]) -> "RoundValues":
    """Each seat's value, and the chance of a tie: `round(players=3, scores=[9])`."""
    from solver.questions.round import round_values

    given = read_options("round", options)
    setup = _read_game(given, needs_mover=False)
    if setup.players == 1:
        raise QuestionError("round needs a table. Add --players N.")
    return round_values(asked("round", given, setup))


@overload
def match(*, admiral: None = None, **options: Unpack[GameOptions]) -> "MatchValues": ...
@overload
def match(*, admiral: int, **options: Unpack[GameOptions]) -> "AdmiralChoices": ...
def match(
    *, admiral: int | None = None, **options: Unpack[GameOptions]
) -> "MatchValues | AdmiralChoices":
    """Each player's chance: `match(players=2, first_to=3)`. With `admiral`, that seat's choices."""
    from solver.questions.match import admiral_choices, match_values

    given = read_options("match", {"admiral": admiral, **options})
    setup = _read_game(given, needs_mover=False, must_be_match=True)
    if "admiral" in given:
        seat = read_admiral(given, setup)
        return admiral_choices(asked("match", given, setup, admiral=seat + 1), seat)
    return match_values(asked("match", given, setup))
