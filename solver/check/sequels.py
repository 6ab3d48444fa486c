"""The rounds that can follow a round: a tie-break, a replay, or the next one of a match."""

from collections.abc import Sequence
from fractions import Fraction

from solver.game.setup import Setup, rotated


def tie_rule(now: Setup) -> str:
    """With no repeat left, a tie is rolled off."""
    return "roll" if now.repeats == 0 else now.ties


def ante(now: Setup) -> int:
    """What each player pays for a replay."""
    return int(now.goal == "pot")


def replay(now: Setup) -> Setup:
    again = started_by(now, now.replay_shift)
    pot = now.pot + ante(now) * now.players
    return again._replace(repeats=now.repeats and now.repeats - 1, pot=pot)


def tie_break(now: Setup, seats: Sequence[int]) -> Setup:
    return Setup(
        now.rules,
        "avoid-last" if now.goal == "avoid-last" else "win",
        players=len(seats),
        styles=tuple(now.styles[seat] for seat in seats),
        ties="turn",
        repeats=now.repeats and now.repeats - 1,
        leader_sets_rolls=now.leader_sets_rolls,
        unlimited=now.unlimited,
    )


def scored(now: Setup, podium: Sequence[int], repeats: int | None) -> Setup:
    """The table once a round of a match has counted. The next round has all its `repeats` again."""
    prizes = now.prize_by_place
    standings = tuple(
        points + int(prizes[podium.index(seat) if seat in podium else -1])
        for seat, points in enumerate(now.standings)
    )
    return now._replace(standings=standings, played=now.played + 1, repeats=repeats)


def started_by(table: Setup, seat: int) -> Setup:
    """A new round, with the seats counted from its starter."""
    styles, standings = rotated(table.styles, seat), rotated(table.standings, seat)
    return table._replace(styles=styles, standings=standings, scores=(), leader_used=None)


def payouts(now: Setup) -> tuple[Fraction, ...]:
    """What a round pays, from the place at stake on: under `avoid-last`, from the last place up."""
    if now.goal in ("points", "match"):
        return now.prize_by_place
    first, rest = {"win": (1, 0), "avoid-last": (0, 1), "pot": (now.pot, 0)}.get(now.goal, (0, 0))
    return (Fraction(first),) + (Fraction(rest),) * (now.players - 1)


def places(now: Setup) -> int:
    """How many places have to be told apart. All the others pay the same."""
    prizes = payouts(now)
    return max(1, sum(prize != prizes[-1] for prize in prizes)) if now.goal != "avoid-last" else 1


def nearest_first(now: Setup) -> list[Fraction]:
    """Every score, from the one that is nearest to the place at stake."""
    scores = now.rules.scores()
    return scores if now.goal == "avoid-last" else scores[::-1]
