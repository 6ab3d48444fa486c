"""advise, table and odds: the questions about one turn."""

from typing import TYPE_CHECKING, Unpack, overload

from solver.api.keywords import DiceArg, GameOptions, PositionOptions, shows_keywords
from solver.api.question import asked, position_settings, read_start
from solver.engine.solve import AFRESH, Solver
from solver.errors import QuestionError
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.options.admit import admit_listing, admit_throw
from solver.options.given import Given, read_options
from solver.options.positions import read_positions, read_rolls_left
from solver.options.setup import for_best_play, read_setup
from solver.options.turn_rules import read_weights
from solver.options.working import working_settings
from solver.questions import advise as advising
from solver.questions import odds as reckoning

if TYPE_CHECKING:
    from solver.questions.table import PolicyTable


@shows_keywords
def advise(
    on_table: DiceArg | None = None,
    *,
    explain: bool | None = None,
    **options: Unpack[PositionOptions],
) -> advising.Advice:
    """Every move in a position, best first: `advise(cargo=6, rolls_left=1)`, `advise("65422")`."""
    given = read_options("advise", {"on_table": on_table, "explain": explain, **options})
    return advice_of(given, read_setup(given))


def advice_of(given: Given, setup: Setup, solver: Solver = AFRESH) -> advising.Advice:
    setup = for_best_play(given, setup)
    positions = read_positions(given, setup)
    if not positions:
        raise QuestionError(
            "advise needs a position. Give all the dice (advise 65422 -r 1), "
            "or --cargo 6, or --thrown 5,3,2,2 with --held 6."
        )
    own = position_settings(given, setup, positions) | working_settings(given, setup, positions)
    return advising.advise(asked("advise", given, setup, **own), positions, solver)


@shows_keywords
def table(
    *, rolls_left: int | None = None, seat: int | None = None, **options: Unpack[GameOptions]
) -> "PolicyTable":
    """Every move with every cargo, and the thresholds that sum them up."""
    given = read_options("table", {"rolls_left": rolls_left, "seat": seat, **options})
    return table_of(given, read_setup(given))


def table_of(given: Given, setup: Setup, solver: Solver = AFRESH) -> "PolicyTable":
    from solver.questions.table import table

    setup = for_best_play(given, setup)
    lefts, seat = read_rolls_left(given, setup, 1), _read_seat(given, setup)
    admit_listing(setup, None, len(lefts))
    own = {"rolls_left": given.get("rolls_left")} | ({"seat": seat} if seat else {})
    return table(asked("table", given, setup, **own), lefts, solver, seat)


def _read_seat(given: Given, setup: Setup) -> int | None:
    from solver.questions.table import has_card

    if setup.players == 1:
        given.drop_unused("without opponents", "seat", cure="play for --goal win with --players N")
    seat: int | None = given.get("seat")
    if seat and seat > setup.players:
        raise given.refusal("seat", f"give a seat from 1 to {setup.players}.")
    if seat and seat != setup.seat + 1 and not has_card(setup):
        reason = f"seat {setup.seat + 1} is to move. Give the --scores of the seats before {seat}."
        raise given.refusal("seat", reason)
    return seat


@overload
def odds(
    on_table: DiceArg | None = None,
    *,
    throw: None = None,
    given: str | None = None,
    explain: bool | None = None,
    **options: Unpack[PositionOptions],
) -> reckoning.Odds: ...
@overload
def odds(*, throw: int, **options: Unpack[PositionOptions]) -> reckoning.Throw: ...
@shows_keywords
def odds(
    on_table: DiceArg | None = None,
    *,
    throw: int | None = None,
    given: str | None = None,
    explain: bool | None = None,
    **options: Unpack[PositionOptions],
) -> reckoning.Odds | reckoning.Throw:
    """How a turn ends, from its start or from a position. With `throw`, a plain throw of dice."""
    own = {"on_table": on_table, "throw": throw, "given": given, "explain": explain}
    read = read_options("odds", own | options)
    return _throw(read) if "throw" in read else odds_of(read, read_setup(read))


def odds_of(given: Given, setup: Setup, solver: Solver = AFRESH) -> reckoning.Odds:
    positions = read_start(given, setup)
    own = position_settings(given, setup, positions) | working_settings(given, setup, positions)
    return reckoning.odds(asked("odds", given, setup, **own), positions, solver)


def _throw(given: Given) -> reckoning.Throw:
    used = "throw", "faces", "weights", "unlimited"
    others = [name for name in given.values if name not in used]
    given.drop_unused("on a plain throw", *others, cure="leave out --throw")
    dice, faces = given.get("throw"), given.get("faces", Rules().faces)
    rules = Rules(
        faces=faces, sequence=(faces, faces - 1, faces - 2), weights=read_weights(given, faces)
    )
    setup = Setup(rules, unlimited=given.get("unlimited", False))
    admit_throw(dice, faces, setup.unlimited)
    return reckoning.throw(asked("odds", given, setup, throw=dice), dice)
