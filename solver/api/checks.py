"""verify and simulate."""

from random import SystemRandom
from typing import TYPE_CHECKING, Unpack

from solver.answers.question import asked, position_settings, read_start
from solver.game.setup import Setup
from solver.options.catalog import POSITION
from solver.options.given import Given, read_options
from solver.options.keywords import DiceArg, PositionOptions, shows_keywords
from solver.options.positions import read_positions
from solver.options.setup import read_setup
from solver.options.standings import read_admiral
from solver.questions.check_limits import admit_games, admit_verify

if TYPE_CHECKING:
    from solver.questions.simulate import Simulation
    from solver.questions.verify import Verification

_POSITION = ("on_table", *(option.name for option in POSITION))
_GAMES = 20_000
_SEEDS = 10**9


@shows_keywords
def verify(
    on_table: DiceArg | None = None,
    *,
    admiral: int | None = None,
    **options: Unpack[PositionOptions],
) -> "Verification":
    """Check the answer to any question exactly: `verify(players=3, ties="turn").ok`."""
    given = read_options("verify", {"on_table": on_table, "admiral": admiral, **options})
    setup, seat = _read_game_and_admiral(given)
    positions = read_positions(given, setup) or read_start(given, setup)
    admit_verify(setup)
    from solver.questions.verify import verify

    own = position_settings(given, setup, positions) | _admiral(seat)
    return verify(asked("verify", given, setup, **own), positions, seat)


@shows_keywords
def simulate(
    on_table: DiceArg | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    admiral: int | None = None,
    **options: Unpack[PositionOptions],
) -> "Simulation":
    """Play any question with random dice: `simulate(players=3, games=1000, seed=1).estimates`."""
    from solver.questions.simulate import simulate

    mine = {"on_table": on_table, "games": games, "seed": seed, "admiral": admiral}
    given = read_options("simulate", {**mine, **options})
    setup, seat = _read_game_and_admiral(given)
    positions = read_start(given, setup)
    count, chosen = given.get("games", _GAMES), given.get("seed", SystemRandom().randrange(_SEEDS))
    admit_games(setup, count, 1 if seat is None else setup.players)
    own = position_settings(given, setup, positions) | _admiral(seat)
    question = asked("simulate", given, setup, **own, games=count, seed=chosen)
    return simulate(question, positions, seat, count, chosen)


def _read_game_and_admiral(given: Given) -> tuple[Setup, int | None]:
    """The setup, and the seat of an Admiral who is about to choose."""
    if "admiral" not in given:
        return read_setup(given, needs_mover=any(name in given for name in _POSITION)), None
    given.drop_unused("between rounds", *_POSITION, cure="leave out --admiral")
    setup = read_setup(given, needs_mover=False)
    return setup, read_admiral(given, setup)


def _admiral(seat: int | None) -> dict[str, object]:
    return {} if seat is None else {"admiral": seat + 1}
