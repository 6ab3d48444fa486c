"""The Match options."""

from fractions import Fraction
from itertools import islice
from operator import sub
from typing import Any

from solver.game.match import Standings, is_over, round_is_over
from solver.game.setup import Setup
from solver.game.standings import arrangements, can_reach, possible_gains, rounds_that_fit
from solver.numerals import counted, listed, whole_if_can
from solver.options.given import Given


def read_standings(given: Given, setup: Setup) -> Setup:
    """The setup with the standings and the rounds played."""
    typed = given.numbers("standings", (Fraction(0),) * setup.players)
    standings: tuple[Any, ...] = tuple(map(whole_if_can, typed))
    if len(standings) != setup.players:
        reason = f"give one for each of the {setup.players} players."
        raise given.refusal("standings", reason, "players")
    if setup.goal.sums_cargo:
        return _with_totals(given, setup._replace(standings=standings))
    if any(points.denominator > 1 for points in standings):
        reason = "give whole numbers. For standings that add up scores, add --scoring cargo."
        raise given.refusal("standings", reason)
    if not any(standings) and not given.whole("played"):
        return setup._replace(standings=standings)
    return setup._replace(standings=standings, played=_played(given, setup, standings))


def _with_totals(given: Given, setup: Setup) -> Setup:
    """Add the rounds played to a match of summed cargo, where the standings do not tell them."""
    if is_over(setup, setup.standings, 0):
        raise _over(given, "standings")
    if is_over(setup, setup.standings, given.whole("played")):
        raise _over(given, "played")
    if any(setup.standings) and (setup.rounds or 0) > 1 and "played" not in given:
        example = "--played 1, or --played 0 for a head start"
        raise given.refusal("standings", f"say how many rounds have been played, as in {example}.")
    return setup._replace(played=given.whole("played"))


def check_race_goes_on(given: Given, setup: Setup, needs_mover: bool) -> None:
    """Refuse scores that follow the winning one, in a race that does not finish the round."""
    if setup.scores and round_is_over(setup, setup.scores if needs_mover else setup.scores[:-1]):
        reason = f"a player has reached {setup.first_to}, so the match is over. Give fewer scores."
        raise given.clash("scores", "finish_round", reason)


def _played(given: Given, setup: Setup, standings: Standings) -> int:
    """The rounds played for places. In a race, the fewest that fit will do."""
    if is_over(setup, standings, 0):
        raise _over(given, "standings")
    played = given.whole_or_none("played")
    if played is not None and can_reach(setup, standings, played):
        fitting = [played]
    else:
        fitting = _reachable(setup, standings, 1 if setup.rounds is None else 2)
    if not fitting:
        reason = f"no match with prizes {listed(setup.prizes)} can reach them."
        raise given.refusal("standings", f"{reason} Check them and --prizes.")
    if played not in (None, fitting[0]):
        reason = (
            f"the standings {listed(standings)} fit {counted(fitting[0], 'round')}, not {played}."
        )
        raise given.refusal("played", f"{reason} Correct --standings or --played.")
    if is_over(setup, standings, fitting[0]):
        raise _over(given, "standings" if played is None else "played")
    if len(fitting) > 1 and not is_over(setup, standings, fitting[1]):
        reason = "rounds can pay different sums, so say how many have been played"
        raise given.refusal("standings", f"{reason}, as in --played {fitting[0]}.")
    return fitting[0]


def _reachable(setup: Setup, standings: Standings, most: int) -> list[int]:
    """The first few numbers of rounds that can give the standings."""
    fitting = (n for n in rounds_that_fit(setup, standings) if can_reach(setup, standings, n))
    return list(islice(fitting, most))


def _over(given: Given, name: str) -> Exception:
    return given.refusal(name, "that match is over. Give earlier standings, or a longer match.")


def read_admiral(given: Given, setup: Setup) -> int:
    """The seat, from 0, of the Admiral who is about to choose."""
    seat = given.whole("admiral") - 1
    if seat >= setup.players:
        raise given.refusal("admiral", f"give a seat from 1 to {setup.players}.")
    before = (
        tuple(map(sub, setup.standings, gains))
        for pattern in possible_gains(setup)
        for gains in arrangements(pattern)
        if gains[seat] == setup.prizes[0]
    )
    if not any(min(standings) >= 0 and _reachable(setup, standings, 1) for standings in before):
        raise given.refusal(
            "admiral",
            f"with standings {listed(setup.standings)} that seat cannot have just won a round. "
            "Give --standings that include the round.",
        )
    return seat
