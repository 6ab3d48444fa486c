"""All that an export says, and what it did."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import NamedTuple

from solver.game.errors import QuestionError
from solver.game.numerals import counted
from solver.game.progress import track
from solver.game.rules import Position
from solver.game.setup import Setup
from solver.game.version import __version__
from solver.game.wording import rules_in_words
from solver.questions.export_games import Entry, Game, entries, solve
from solver.questions.limits import admit, seconds
from solver.questions.result import Asked, FrozenDict, Result
from solver.questions.sayings import Sayings, crew_chance, sayings

_MOST_SECONDS = 60
_SOLVES = 4  # each game is solved for its values, its policy and its card, and the sayings add some
_MOST_ROLLS_LEFT = 6  # on the card
_MOST_MOVES = 20_000  # in one policy table; an export has some twenty


class Almanac(NamedTuple):
    """`crew` is the chance of one by the dice set aside, then by rolls left from 1 up."""

    house: Setup
    left_out: Mapping[str, str]  # a variant, and the option that it contradicts
    games: tuple[Game, ...]
    crew: tuple[tuple[Fraction, ...], ...]
    sayings: Sayings


@dataclass(frozen=True, repr=False)
class Export(Result):
    """The answer of `export`. Files are named from `folder` down.

    `stale` are those that were out of date: missing, changed or no longer part of the export.
    A check leaves them so.
    """

    folder: str
    checked: bool
    files: tuple[str, ...]
    stale: Mapping[str, str]

    @property
    def settings(self) -> Mapping[str, object]:
        return FrozenDict({**self._asked.setup.rules._asdict(), **self._asked.own})

    def _failed(self) -> bool:
        return self.checked and bool(self.stale)

    def _headline(self) -> str:
        if self._failed():
            return f"{counted(len(self.stale), 'file is', 'files are')} stale"
        return f"{counted(len(self.files), 'file')} of tables, up to date"

    def citation(self) -> str:
        rules = rules_in_words(self._asked.setup.rules)
        words = f"{rules[0].upper()}{rules[1:]}"
        return f"{self._headline()}. {words}. scc-solve {__version__}: {self._asked.command_line()}"


def admit_almanac(house: Setup, left_out: Mapping[str, str]) -> None:
    games = list(entries(house, left_out))
    if house.unlimited:
        return
    if max(map(_moves, games)) > _MOST_MOVES:
        raise _too_large(house, f"{_MOST_MOVES:,} moves in one table")
    if _SOLVES * sum(seconds(game.setup) for game in games) > _MOST_SECONDS:
        raise _too_large(house, f"about {_MOST_SECONDS} seconds of solving")
    for game in games:
        admit(game.setup)


def _moves(entry: Entry) -> int:
    rules = entry.setup.rules
    dice = rules.cargo_size
    choices = {"one": min(dice, rules.faces), "any": 1 << min(dice, 20)}.get(rules.reroll, 1)
    return comb(dice + rules.faces - 1, dice) * rules.rolls * (1 + choices)


def _too_large(house: Setup, limit: str) -> QuestionError:
    return QuestionError(
        f"An export for {rules_in_words(house.rules)} is past the limit of {limit}. "
        "Give fewer --dice, --faces or --rolls, or lift the limit with --unlimited."
    )


def almanac(house: Setup, left_out: Mapping[str, str]) -> Almanac:
    rules = house.rules
    games = tuple(map(solve, track(list(entries(house, left_out)))))
    crew = tuple(
        tuple(
            crew_chance(house, Position(rules.sequence[:held], None, left))
            for left in range(1, rules.rolls + (not held))[:_MOST_ROLLS_LEFT]
        )
        for held in range(len(rules.sequence))
    )
    return Almanac(house, left_out, games, crew, sayings(Asked("export", house)))
