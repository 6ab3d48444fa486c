"""The Match options."""

from solver.game.match import Tally
from solver.game.numerals import counted, listed
from solver.game.setup import Setup
from solver.options.given import Given


def read_standings(given: Given, setup: Setup) -> Setup:
    """The setup with the standings and the rounds played. Every round pays out all its prizes."""
    tally = Tally(setup)
    standings = given.get("standings", (0,) * setup.players)
    if len(standings) != setup.players:
        raise given.refusal("standings", f"give one for each of the {setup.players} players.")
    played, remainder = divmod(sum(standings), sum(tally.prizes))
    if remainder:
        raise _unreachable(given, tally)
    if tally.is_over(standings, played):
        reason = "that match is over. Give earlier standings, or a longer match."
        raise given.refusal("standings", reason)
    if given.get("played", played) != played:
        raise given.refusal(
            "played",
            f"the standings {listed(standings)} take {counted(played, 'round')}. "
            "Correct --standings, or leave --played out.",
        )
    return setup._replace(standings=standings, played=played)


def check_reachable(given: Given, setup: Setup) -> None:
    if not Tally(setup).can_reach(setup.standings):
        raise _unreachable(given, Tally(setup))


def _unreachable(given: Given, tally: Tally) -> Exception:
    reason = f"no match with prizes {listed(tally.prizes)} can reach them."
    return given.refusal("standings", f"{reason} Check them and --prizes.")


def read_admiral(given: Given, setup: Setup) -> int:
    """The seat, from 0, of the Admiral who is about to choose."""
    seat: int = given.get("admiral") - 1
    if seat >= setup.players:
        raise given.refusal("admiral", f"give a seat from 1 to {setup.players}.")
    tally = Tally(setup)
    before = (
        tuple(points - gain for points, gain in zip(setup.standings, tally.gains(podium)))
        for podium in tally.podiums()
        if podium[0] == seat
    )
    if not any(min(standings) >= 0 and tally.can_reach(standings) for standings in before):
        raise given.refusal(
            "admiral",
            f"with standings {listed(setup.standings)} that seat cannot have just won a round. "
            "Give --standings that include the round.",
        )
    return seat
