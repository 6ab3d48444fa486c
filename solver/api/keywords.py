"""The types of the keyword arguments. Each is an option of the command line, with `_` for `-`."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Any, TypedDict

NumberArg = int | Fraction | float | Decimal | str
NumbersArg = NumberArg | Sequence[NumberArg]
DiceArg = int | str | Sequence[int]
NamesArg = str | Sequence[str]
PathArg = str | PathLike[str]
VaryArg = str | Mapping[str, Iterable[object]]


class RuleOptions(TypedDict, total=False):
    variant: NamesArg | None
    reroll: str | None
    bonus: NumberArg | None
    dice: int | None
    faces: int | None
    rolls: int | None
    sequence: DiceArg | None
    any_order: bool | None
    weights: NumbersArg | None
    cargo_score: NamesArg | Mapping[Any, NumberArg] | None
    low: bool | None
    rules: PathArg | None
    unlimited: bool | None


class GameOptions(RuleOptions, total=False):
    goal: str | None
    target: NumberArg | None
    payout: str | Mapping[Any, NumberArg] | None
    players: int | None
    scores: NumbersArg | None
    to_beat: NumbersArg | None
    after: int | None
    ties: str | None
    repeats: int | None
    leader_sets_rolls: bool | None
    leader_used: int | None
    prizes: NumbersArg | None
    bust_prize: NumberArg | None
    pot: int | None
    styles: NamesArg | None
    style: NamesArg | None
    opponents: str | None
    starter: str | None
    first_to: int | None
    rounds: int | None
    best_of: int | None
    standings: str | Sequence[int] | None
    played: int | None


class PositionOptions(GameOptions, total=False):
    cargo: DiceArg | None
    thrown: DiceArg | None
    held: DiceArg | None
    locked: DiceArg | None
    rolls_left: int | None
