"""The whole game that a question is about, and how far it has got."""

from fractions import Fraction
from typing import NamedTuple, TypeVar

from solver.game.rules import Rules
from solver.game.styles import BEST, Styles

T = TypeVar("T")

SOLO_GOALS = ("score", "target")
GOALS = (*SOLO_GOALS, "win", "avoid-last", "points", "pot", "match")
TIES = ("roll", "turn", "replay", "lose")
STARTERS = ("rotate", "fixed", "winner", "admiral")


class Setup(NamedTuple):
    """Checked settings. Seats count from 0 here, and from 1 wherever people see them."""

    rules: Rules = Rules()
    goal: str = "score"
    target: Fraction | None = None
    players: int = 1
    styles: Styles = (BEST,)
    ties: str = "roll"
    repeats: int | None = None
    leader_sets_rolls: bool = False
    prizes: tuple[Fraction, ...] = (Fraction(1),)
    pot: int = 0
    starter: str = "rotate"
    first_to: int | None = None
    rounds: int | None = None
    standings: tuple[int, ...] = ()
    played: int = 0
    scores: tuple[Fraction, ...] = ()
    leader_used: int | None = None
    unlimited: bool = False

    @property
    def solo(self) -> bool:
        """Whether the goal ignores the other players."""
        return self.goal in SOLO_GOALS

    @property
    def seat(self) -> int:
        """The seat to move."""
        return len(self.scores)

    @property
    def turn_rules(self) -> Rules:
        """The rules for the seat to move, whose rolls the leader may have cut."""
        return self.rules._replace(rolls=self.leader_used) if self.leader_used else self.rules

    @property
    def prize_by_place(self) -> tuple[Fraction, ...]:
        return (self.prizes + (Fraction(0),) * self.players)[: self.players]

    @property
    def places(self) -> int:
        """How many places the prizes tell apart. All later ones pay the same."""
        prizes = self.prize_by_place
        return max(1, sum(prize > prizes[-1] for prize in prizes))

    @property
    def replays(self) -> bool:
        """Whether a tie has the round played again."""
        return self.ties == "replay" and self.repeats != 0

    @property
    def replay_shift(self) -> int:
        """How many seats the start moves on when a round is replayed."""
        return 0 if self.starter == "fixed" else 1

    def solo_worth(self, score: Fraction) -> Fraction:
        """What a score is worth under the goal `score` or `target`."""
        if self.target is None:
            return score
        return Fraction(score != 0 and self.rules.sign * (score - self.target) >= 0)


def rotated(by_seat: tuple[T, ...], starter: int) -> tuple[T, ...]:
    """The same table, counted from another starter."""
    return by_seat[starter:] + by_seat[:starter]
