"""The chart of a round: when each later seat stops, by the score that it has to beat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from solver.answers import stopping
from solver.answers.phrases import rolls_left, score_name
from solver.answers.result import INTERNAL
from solver.answers.stopping import StopRule, StopRules
from solver.answers.stopping import Threshold as Threshold
from solver.game.frozen import FrozenDict
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.numerals import counted
from solver.output.document import Block, Cell, Record, Table, say

_RELATIVE = {0: "match it", 1: "beat it"}  # by how much better than the score to beat one stops


@dataclass(frozen=True)
class CardEntry:
    """One seat's thresholds, by rolls left, against the score that it has to beat."""

    seat: int
    to_beat: Fraction | None
    rolls: int
    thresholds: Mapping[int, Threshold | None]
    stops: StopRules = field(default=FrozenDict(), repr=False, compare=False, metadata=INTERNAL)
    setup: Setup = field(
        default=Setup(), repr=False, compare=False, metadata=INTERNAL
    )  # with the assumed scores


CardRow = tuple[Fraction, list[CardEntry | None]]  # a score to beat, and each column's entry


def card_blocks(setup: Setup, columns: Mapping[str, Sequence[CardEntry]]) -> Iterator[Block]:
    """`columns` has the entries of one seat under each heading."""
    entries = [entry for column in columns.values() for entry in column if entry.stops]
    if not entries:
        return
    notes = stopping.footnotes(entry.stops for entry in entries)
    most_first = sorted({entry.rolls for entry in entries}, reverse=True)
    tables = [_table(setup, columns, rolls, notes) for rolls in most_first]
    yield from tables
    words = list(stopping.key(setup.rules, (entry.stops for entry in entries), notes))
    cells = {cell for table in tables for row in table.rows for cell in row}
    if _RELATIVE[0] in cells:
        words.append('"Match it" means: stop on that score or better.')
    if _RELATIVE[1] in cells:
        words.append('"Beat it" means: stop only on a better score.')
    if any(entry.seat > 2 for entry in entries):
        others = "the best score there is" if setup.goal.last_at_stake else "bust"
        words.append(
            f"The card assumes that seat 1 has that score, and "
            f"that any others before you have {others}."
        )
    yield say(" ".join(words), hint="For every cargo, and for any earlier scores, give --scores.")


def _table(
    setup: Setup, columns: Mapping[str, Sequence[CardEntry]], rolls: int, notes: stopping.Footnotes
) -> Table:
    by_score = [{e.to_beat: e for e in column if e.rolls == rolls} for column in columns.values()]
    scores = (score for score in max(by_score, key=len) if score is not None)
    rows = [(score, [column.get(score) for column in by_score]) for score in scores]
    lefts = list(next(entry for entry in rows[0][1] if entry).stops)
    caption = "When to stop" + (f", with {rolls_left(lefts[0])}" if len(lefts) == 1 else "")
    if setup.leader_sets_rolls:
        caption += f", if the leader used {counted(rolls, 'roll')}"
    first = "Worst so far" if setup.goal.last_at_stake else "Best so far"
    return Table([first, *columns], list(_merged(setup.rules, rows, notes)), caption)


def _merged(
    rules: Rules, rows: Sequence[CardRow], notes: stopping.Footnotes
) -> Iterator[list[Cell]]:
    """Neighbouring rows become one if they say the same, outright or in terms of their scores."""

    def outright(row: CardRow) -> list[str]:
        return [stopping.cell(rules, entry.stops, notes) if entry else "" for entry in row[1]]

    for relative, neighbours in groupby(rows, lambda row: _relative(rules, row)):
        run = list(neighbours)
        merged = [(relative, run)] if relative and len(run) > 1 else groupby(run, outright)
        for cells, alike in merged:
            first, *others = (score_name(score) for score, _ in alike)
            yield [f"{first} to {others[-1]}" if others else first, *cells]


def _relative(rules: Rules, row: CardRow) -> list[str] | None:
    """The row's cells in terms of its score, if they can all be put so."""
    score, entries = row
    if not score or rules.bonus or not rules.scores_by_total:
        return None
    wordings = {StopRule("total", score + rules.sign * n): words for n, words in _RELATIVE.items()}
    cells = [{wordings.get(rule, "") for rule in e.stops.values()} if e else {""} for e in entries]
    return [min(cell) for cell in cells] if all(len(c) == 1 and min(c) for c in cells) else None


def card_records(entries: Sequence[CardEntry]) -> Iterator[Record]:
    for entry in entries:
        for left, threshold in entry.thresholds.items():
            yield {
                "seat": entry.seat,
                "to_beat": entry.to_beat,
                "rolls_left": left,
                "on": threshold.on if threshold else None,
                "stop_at": threshold.stop_at if threshold else None,
                "rolls": entry.rolls,
                "in_words": stopping.long_words(entry.setup.rules, entry.stops[left]),
            }


CARD_HEADER: Record = {"seat": None, "to_beat": Fraction(0)}
CARD_HEADER |= dict.fromkeys(("rolls_left", "on", "stop_at", "rolls", "in_words"))
