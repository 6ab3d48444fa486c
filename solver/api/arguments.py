"""The types of the keyword arguments. Each is an option of the command line, with `_` for `-`."""

from collections.abc import Sequence
from fractions import Fraction
from os import PathLike
from typing import TypedDict

Number = int | Fraction | float | str
Numbers = Number | Sequence[Number]
Dice = int | str | Sequence[int]
Names = str | Sequence[str]
Path = str | PathLike[str]


class RuleOptions(TypedDict, total=False):
    variant: Names | None
    reroll: str | None
    bonus: Number | None
    dice: int | None
    faces: int | None
    rolls: int | None
    sequence: Dice | None
    low: bool | None
    rules: Path | None
    unlimited: bool | None


class GameOptions(RuleOptions, total=False):
    goal: str | None
    target: Number | None
    players: int | None
    scores: Numbers | None
    to_beat: Numbers | None
    after: int | None
    ties: str | None
    repeats: int | None
    leader_sets_rolls: bool | None
    leader_used: int | None
    prizes: Numbers | None
    pot: int | None
    styles: Names | None
    style: Names | None
    opponents: str | None
    starter: str | None
    first_to: int | None
    rounds: int | None
    best_of: int | None
    standings: str | Sequence[int] | None
    played: int | None


class PositionOptions(GameOptions, total=False):
    cargo: Dice | None
    thrown: Dice | None
    held: Dice | None
    rolls_left: int | None
