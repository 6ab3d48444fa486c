"""How large a check may be."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from solver.check.sizes import simulation_size, turn_steps, verification_size
from solver.engine.size import game_size
from solver.errors import QuestionError
from solver.game.setup import Setup
from solver.limits.refusal import LIFT
from solver.limits.size import MOST_SECONDS, Size

if TYPE_CHECKING:
    from solver.check.sizes import RoundsAhead


_SOLVES = 4  # each command whose answer is checked solves the game anew


def verify_size(setup: Setup) -> Size:
    """Under lookahead, every later round is valued on its own."""
    rounds = rounds_ahead(setup)
    solves = _SOLVES + (0 if setup.lookahead.whole_match else rounds.different)
    return verification_size(setup, rounds) + solves * game_size(setup)


def simulate_size(setup: Setup, games: int) -> Size:
    return simulation_size(setup, games, rounds_ahead(setup)) + 2 * game_size(setup)


def admit_verify(setup: Setup) -> None:
    if not setup.unlimited and not verify_size(setup).fits:
        raise QuestionError(
            "verify visits every cargo in every situation of every round, and here that is past "
            f"its limit of about a minute. Use {_smaller(setup)}, try simulate, or {LIFT}."
        )


def admit_tail(setup: Setup, steady_pot: int | None) -> None:
    """How long play changes with the pot is only known once the pot is solved."""
    replays = 0 if steady_pot is None else (steady_pot - int(setup.prizes[0])) // setup.players
    if (
        replays > 1
        and not setup.unlimited
        and not verify_size(setup._replace(repeats=replays)).fits
    ):
        raise QuestionError(
            f"Best play changes up to a pot of {steady_pot:,} antes, which takes verify past its "
            f"limit of about a minute. Add --repeats 20, or {LIFT}."
        )


def admit_games(setup: Setup, games: int, tables: int) -> None:
    """`tables` is the number of starts from which the games are played."""
    if not setup.unlimited and not simulate_size(setup, games * tables).fits:
        fewer = (n for n in (10**6, 10**5, 10**4, 1000, 100, 10) if n < games)
        fits = next((n for n in fewer if simulate_size(setup, n * tables).fits), None)
        raise _too_long(games, f"--games {fits}" if fits else _smaller(setup))


def turn_budget(setup: Setup, games: int) -> Callable[[int], None]:
    """Stops games that turn out far longer than was foreseen, for ties have no upper bound."""
    most = 3 * MOST_SECONDS / Size(steps=turn_steps(setup)).seconds

    def spend(turns: int) -> None:
        if turns > most and not setup.unlimited:
            raise _too_long(games, "fewer --games or --repeats 10")

    return spend


def _too_long(games: int, cure: str) -> QuestionError:
    return QuestionError(
        f"--games {games}: these would pass the limit of about a minute. Use {cure}, or {LIFT}."
    )


def _smaller(setup: Setup) -> str:
    if setup.goal.is_match:
        return "a shorter match or fewer --players"
    fewer = ["--players"] * (setup.players > 1) + ["--repeats"] * bool(setup.repeats)
    return f"fewer {', '.join([*fewer, '--dice'])} or --rolls"


def rounds_ahead(setup: Setup) -> "RoundsAhead":
    from solver.check.sizes import RoundsAhead
    from solver.engine.match_size import seating_count
    from solver.engine.summed.size import round_counts
    from solver.game.standings import rounds_to_go

    if not setup.goal.is_match:
        return RoundsAhead()
    if setup.goal.sums_cargo:
        return RoundsAhead(*round_counts(setup))
    return RoundsAhead(seating_count(setup), rounds_to_go(setup))
