"""The answer of `export`, and how large an export may be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from solver.answers.result import Result, citation_line
from solver.engine.size import seconds
from solver.engine.turn_size import TurnSize
from solver.errors import QuestionError
from solver.game.setup import Setup
from solver.limits.refusal import LIFT
from solver.limits.size import MOST_SECONDS
from solver.numerals import counted
from solver.options.admit import admit, admit_listing
from solver.output.wording import capitalised, in_words, rules_in_words

TABLES = "tables"
MANIFEST = "manifest.txt"
MISSING, CHANGED, LEFT_OVER, FOREIGN = "missing", "changed", "left over", "not from an export"

_MOVES_A_SECOND = 10_000  # valued, and written into a table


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

    def _failed(self) -> bool:
        return self.checked and bool(self.stale)

    def _headline(self) -> str:
        if self._failed():
            return f"{counted(len(self.stale), 'file is', 'files are')} stale"
        return f"{counted(len(self.files), 'file')} of tables, up to date"

    def citation(self) -> str:
        setup = self._asked.setup
        about = in_words(setup) if setup.players > 1 else capitalised(rules_in_words(setup.rules))
        return citation_line(f"{self._headline()}. {about}", self._asked.command_line())


def admit_export(setups: Iterable[Setup]) -> None:
    """Refuse games that are too large, each by itself or all together."""
    work = 0.0
    for setup in dict.fromkeys(setups):
        rules, turn = setup.rules, TurnSize(setup.rules)
        if setup.unlimited:
            return
        admit(setup)
        work += seconds(setup) + (turn.listed + turn.rerolls) * rules.rolls / _MOVES_A_SECOND
        if work > MOST_SECONDS:
            raise QuestionError(
                f"An export for {rules_in_words(rules)} is past the limit of about a minute. "
                f"Give fewer --dice, --faces, --rolls or --players, or {LIFT}."
            )
        admit_listing(setup, None, rules.rolls - 1)
