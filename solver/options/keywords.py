"""The types of the keyword arguments. Each is an option of the command line, with `_` for `-`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from inspect import Parameter, cleandoc, signature
from os import PathLike
from typing import Any, TypedDict, TypeVar, get_args

from solver.options.catalog import GAME_OPTIONS

F = TypeVar("F", bound=Callable[..., object])

NumberArg = int | Fraction | float | Decimal | str
NumbersArg = NumberArg | Sequence[NumberArg]
DiceArg = int | str | Sequence[int]
NamesArg = str | Sequence[str]
StyleArg = str | Callable[..., Iterable[int]]
StylesArg = StyleArg | Sequence[StyleArg]
TableArg = Mapping[Any, NumberArg] | Callable[..., NumberArg]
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
    cargo_score: NamesArg | TableArg | None
    low: bool | None
    rules: PathArg | None
    unlimited: bool | None


class _SoFarOptions(TypedDict, total=False):
    scores: NumbersArg | None
    to_beat: NumbersArg | None
    after: int | None
    leader_used: int | None
    standings: NumbersArg | None
    played: int | None


class GameOptions(RuleOptions, _SoFarOptions, total=False):
    goal: str | None
    target: NumberArg | None
    payout: str | TableArg | None
    players: int | None
    ties: str | None
    repeats: int | None
    leader_sets_rolls: bool | None
    prizes: NumbersArg | None
    bust_prize: NumberArg | None
    pot: int | None
    styles: StylesArg | None
    style: StylesArg | None
    opponents: StyleArg | None
    starter: str | None
    first_to: int | None
    rounds: int | None
    best_of: int | None
    scoring: str | None
    finish_round: bool | None
    lookahead: str | None


class MomentOptions(_SoFarOptions, total=False):
    cargo: DiceArg | None
    thrown: DiceArg | None
    held: DiceArg | None
    locked: DiceArg | None
    rolls_left: int | None


class PositionOptions(GameOptions, MomentOptions, total=False):
    pass


def shows_keywords(function: F) -> F:
    """Spell out a function's `**options` in its signature and docstring, for `help()`."""
    *named, rest = (declared := signature(function)).parameters.values()
    keywords, meanings = _spelt_out(get_args(rest.annotation)[0])
    function.__signature__ = declared.replace(parameters=[*named, *keywords])  # type: ignore[attr-defined]
    function.__doc__ = f"{cleandoc(function.__doc__ or '')}\n\nThe game's keywords:\n{meanings}"
    return function


@cache
def _spelt_out(options: type) -> tuple[list[Parameter], str]:
    """The keywords of a TypedDict, and a line on each."""
    kinds = options.__annotations__
    keywords = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in kinds.items()
    ]
    lines = (f"  {name}: {each.help}" for name, each in GAME_OPTIONS.items() if name in kinds)
    return keywords, "\n".join(lines)
