"""Who starts the next round. Seats are counted from the starter of the round just played."""

from typing import NamedTuple


class StarterRule(NamedTuple):
    name: str
    words: str
    shift: int = 1  # how many seats the start moves on, unless a winner decides it
    by_winner: bool = False
    winner_chooses: bool = False

    def seats(self, winner: int | None, players: int) -> list[int]:
        """The seats that may start, in the order that settles equal choices."""
        if winner is None or not self.by_winner:
            return [self.shift % players]
        if self.winner_chooses:
            return [(winner + step) % players for step in range(1, players + 1)]
        return [winner]


ROTATE = StarterRule("rotate", "the start rotates")
BACK = StarterRule("back", "the start moves back", shift=-1)
FIXED = StarterRule("fixed", "seat 1 always starts", shift=0)
WINNER = StarterRule("winner", "the winner starts", by_winner=True)
ADMIRAL = StarterRule("admiral", "Admiral's Choice", by_winner=True, winner_chooses=True)

STARTERS = {rule.name: rule for rule in (ROTATE, BACK, FIXED, WINNER, ADMIRAL)}
