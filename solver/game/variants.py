"""The named variants. Each is short for some options."""

from fractions import Fraction
from typing import NamedTuple


class Variant(NamedTuple):
    title: str
    settings: dict[str, object]
    round_goal: str | None = None  # the default goal with players and no match


VARIANTS = {
    "basic": Variant("Basic rules", {}),
    "shifting-cargo": Variant("Shifting Cargo", {"reroll": "one"}),
    "dropping-anchor": Variant("Dropping Anchor", {"bonus": Fraction(1)}),
    "long-voyage": Variant("Long Voyage", {"ties": "replay"}, "pot"),
    "admirals-choice": Variant("Admiral's Choice", {"starter": "admiral"}),
    "loser-drinks": Variant("Loser Drinks", {"goal": "avoid-last"}),
    "simple-tally": Variant("Simple Tally", {"prizes": (Fraction(1),)}),
    "points-make-prizes": Variant(
        "Points Make Prizes", {"prizes": (Fraction(3), Fraction(2), Fraction(1))}, "points"
    ),
}
