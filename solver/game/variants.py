"""The named variants. Each is short for some options."""

from fractions import Fraction
from typing import NamedTuple


class Variant(NamedTuple):
    title: str
    meaning: str  # a clause, which help and the guide make a sentence of
    settings: dict[str, object]
    round_goal: str | None = None  # the default goal with players and no match


VARIANTS = {
    "basic": Variant("Basic rules", "the usual rules", {}),
    "shifting-cargo": Variant(
        "Shifting Cargo", "a re-roll throws exactly one cargo die", {"reroll": "one"}
    ),
    "dropping-anchor": Variant(
        "Dropping Anchor", "each unused roll is worth a point", {"bonus": Fraction(1)}
    ),
    "long-voyage": Variant(
        "Long Voyage",
        "a round with a tie for first place is played again",
        {"ties": "replay"},
        "pot",
    ),
    "admirals-choice": Variant(
        "Admiral's Choice",
        "the winner of a round chooses who starts the next",
        {"starter": "admiral"},
    ),
    "loser-drinks": Variant(
        "Loser Drinks", "all that matters is not to come last", {"goal": "avoid-last"}
    ),
    "simple-tally": Variant(
        "Simple Tally", "the winner of a round gets a point", {"prizes": (Fraction(1),)}
    ),
    "points-make-prizes": Variant(
        "Points Make Prizes",
        "the first three places get 3, 2 and 1 points",
        {"prizes": (Fraction(3), Fraction(2), Fraction(1))},
        "points",
    ),
}
