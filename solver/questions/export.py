"""All that an export says, and what it did."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from solver.game.crew import Crew
from solver.game.dice import Dice
from solver.game.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.numerals import counted
from solver.game.progress import track
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.size import MOST_SECONDS
from solver.game.wording import capitalised, rules_in_words
from solver.questions.export_games import ExportedGame, entries, solve
from solver.questions.limits import admit, seconds
from solver.questions.result import Asked, Result, citation_line
from solver.questions.sayings import Sayings, sayings

TABLES = "tables"
MANIFEST = "manifest.txt"
MISSING, CHANGED, LEFT_OVER, FOREIGN = "missing", "changed", "left over", "not from an export"

_SOLVES = 3  # each game is solved for its values, its policy and its card
_MOVES_A_SECOND = 10_000  # valued, and written into a table
_MOST_ROLLS_LEFT = 6  # on the strategy card


class Almanac(NamedTuple):
    """`crew` is the chance of one by the dice set aside, then by rolls left from 1 up."""

    house: Setup
    left_out: Mapping[str, str]  # a variant, and the option that it contradicts
    games: tuple[ExportedGame, ...]
    crew: Mapping[Dice, list[Fraction]]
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
        about = capitalised(rules_in_words(self._asked.setup.rules))
        return citation_line(f"{self._headline()}. {about}", self._asked.command_line())


def admit_almanac(house: Setup, left_out: Mapping[str, str]) -> None:
    setups = [entry.setup for entry in entries(house, left_out)]
    work = (_SOLVES * seconds(setup) + _moves(setup.rules) / _MOVES_A_SECOND for setup in setups)
    if not house.unlimited and sum(work) > MOST_SECONDS:
        raise QuestionError(
            f"An export for {rules_in_words(house.rules)} is past the limit of about a minute. "
            "Give fewer --dice, --faces or --rolls, or lift the limit with --unlimited."
        )
    for setup in setups:
        admit(setup)


def _moves(rules: Rules) -> int:
    dice = rules.cargo_size
    choices = {"one": min(dice, rules.faces), "any": 1 << min(dice, 20)}.get(rules.reroll, 1)
    return rules.cargo_count * rules.rolls * (1 + choices)


def almanac(house: Setup, left_out: Mapping[str, str]) -> Almanac:
    games = tuple(map(solve, track(list(entries(house, left_out)))))
    rolls, stages = house.rules.rolls, Crew(house.rules)
    crew = {
        held: stages.chance_by_roll(held, min(rolls - bool(held), _MOST_ROLLS_LEFT))[1:]
        for held in stages.stages
    }
    return Almanac(house, left_out, games, crew, sayings(Asked("export", house)))
