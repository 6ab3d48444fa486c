"""The chart of a round: what each later seat does, by the score that it has to beat."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from solver.answers import stopping
from solver.answers.phrases import before_memory, rolls_left, score_name
from solver.answers.result import INTERNAL
from solver.answers.stopping import StopRule, StopRules, Threshold
from solver.game.frozen import FrozenDict
from solver.game.rules import BUST, Rules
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
    # The round, with the earlier scores that the chart assumes.
    setup: Setup = field(default=Setup(), repr=False, compare=False, metadata=INTERNAL)


Columns = Mapping[str, Sequence[CardEntry]]  # the entries of one seat under each heading


class _Row(NamedTuple):
    """The advice against one score to beat. `relative` is the same advice in terms of that score,
    such as "beat it", where it can be put so."""

    score: Fraction
    cells: list[str]
    relative: list[str] | None


def card_blocks(setup: Setup, columns: Columns) -> Iterator[Block]:
    """The chart, and the sentences on how to read it.

    Where totals settle every move it is one table. Otherwise each seat has tables of its own.
    """
    entries = [entry for column in columns.values() for entry in column if entry.stops]
    if not entries:
        return
    rules = setup.rules
    shown = [rule for entry in entries for rule in entry.stops.values()]
    keeps = {stopping.keep_words(rules, rule.keep) for rule in shown if rule.rerolls}
    is_brief = rules.plays_by_total and all(rule.is_complete for rule in shown)
    tables: list[Table] = []
    for rolls in sorted({entry.rolls for entry in entries}, reverse=True):
        seats = {name: [e for e in column if e.rolls == rolls] for name, column in columns.items()}
        leader = ""
        if setup.leader_sets_rolls:
            leader = f", if the leader used {counted(rolls, 'roll')}"
        if is_brief:
            tables.append(_all_seats(setup, seats, leader))
            continue
        for name, own in seats.items():
            tables += _one_seat(setup, own, name + leader, names_keeps=len(keeps) > 1)
    yield from tables
    words = list(_brief_key(rules, entries)) if is_brief else []
    if rules.bonus:
        words.append("The scores so far include their bonus, and the cargoes to stop on do not.")
    cells = {cell for table in tables for row in table.rows for cell in row}
    if _RELATIVE[0] in cells:
        words.append('"Match it" means: stop on that score or better.')
    if _RELATIVE[1] in cells:
        words.append('"Beat it" means: stop only on a better score.')
    if len(keeps) == 1:
        words.append(f"When you do not stop, {keeps.pop()}.")
    if rules.remembers:
        words.append(f"The chart is for a cargo {before_memory(rules)}.")
    if any(entry.seat > 2 for entry in entries):
        others = "the best score there is" if setup.goal.last_at_stake else "bust"
        words.append(
            "The chart assumes that the first player has the score in the left column, and "
            f"that any others before you have {others}."
        )
    yield say(" ".join(words), hint="For every cargo, and for any earlier scores, give --scores.")


def _brief_key(rules: Rules, entries: Sequence[CardEntry]) -> Iterator[str]:
    shown = [rule for entry in entries for rule in entry.stops.values()]
    if any(rule.limit for rule in shown):
        yield f"A number is the {'highest' if rules.low else 'lowest'} total to stop on."
    lists = [entry.stops for entry in entries if len(set(entry.stops.values())) > 1]
    if any(len(stops) > 2 for stops in lists):
        yield "Where a cell has a list, it is for 1 roll left, then for 2, and so on."
    elif lists:
        yield "Where a cell has two, the first is for 1 roll left and the second for 2."


def _all_seats(setup: Setup, seats: Columns, leader: str) -> Table:
    """One column for each seat, whose cells list the totals to stop on."""
    rules = setup.rules
    by_score = [{entry.to_beat or BUST: entry for entry in own} for own in seats.values()]
    rows = []
    for score in max(by_score, key=len):
        stops = [column[score].stops if score in column else {} for column in by_score]
        cells = [_brief_cell(rules, each) if each else "" for each in stops]
        rows.append(_Row(score, cells, _relative(rules, score, [s.values() for s in stops])))
    lefts = list(next(entry for own in seats.values() for entry in own).stops)
    when = f", with {rolls_left(lefts[0])}" if len(lefts) == 1 else ""
    return _table(setup, list(seats), rows, f"When to stop{when}{leader}")


def _brief_cell(rules: Rules, stops: StopRules) -> str:
    """The totals to stop on from 1 roll left up: `7, 8`, or just `9` if they are all the same.

    Words such as "nothing helps" are kept only if they hold for every number of rolls left. In a
    list they become a total, which is right too, since all moves are then equal.
    """
    first, *others = stops.values()
    if not first.limit and all(rule == first for rule in others):
        return stopping.short_words(rules, first)
    worst_first = rules.totals[:: rules.sign]

    def as_total(rule: StopRule) -> StopRule:
        unnamed = worst_first[-1 if rule.kind == "hopeless" else 0]
        return rule if rule.kind == "never" else StopRule("total", rule.limit or unnamed)

    totals = {left: as_total(rule) for left, rule in stops.items()}
    if len(different := set(totals.values())) == 1:
        return stopping.short_words(rules, different.pop())
    return stopping.listing(rules, totals)


def _one_seat(
    setup: Setup, entries: Sequence[CardEntry], name: str, names_keeps: bool
) -> Iterator[Table]:
    """A seat's moves in words. If the rows name the dice to keep, each number of rolls left has a
    table. If not, it has a column."""
    rules = setup.rules
    lefts = list(entries[0].stops) if entries else []

    def row(entry: CardEntry, shown: list[int]) -> _Row:
        score, stops = entry.to_beat or BUST, [entry.stops[left] for left in shown]
        cells = [stopping.chart_words(rules, rule) for rule in stops]
        relative = _relative(rules, score, [[rule] for rule in stops])
        keep = [stopping.otherwise(rules, stops[0])] if names_keeps else []
        return _Row(score, cells + keep, relative + keep if relative else None)

    if names_keeps:
        for left in lefts:
            rows = [row(entry, [left]) for entry in entries]
            yield _table(setup, ["Stop on", "Otherwise"], rows, f"{name}, {rolls_left(left)}")
    elif lefts:
        rows = [row(entry, lefts) for entry in entries]
        yield _table(setup, list(map(rolls_left, lefts)), rows, f"{name}: what to stop on")


def _table(setup: Setup, columns: list[str], rows: Sequence[_Row], caption: str) -> Table:
    """A table in which neighbouring rows are merged if their `cells` or `relative` are equal."""
    merged: list[list[Cell]] = []
    while rows:
        row, cells = rows[0], rows[0].cells
        count = _run_length([each.cells for each in rows])
        if row.relative and (longer := _run_length([each.relative for each in rows])) > count:
            cells, count = row.relative, longer
        first, last = score_name(row.score), score_name(rows[count - 1].score)
        merged.append([f"{first} to {last}" if count > 1 else first, *cells])
        rows = rows[count:]
    so_far = "Worst so far" if setup.goal.last_at_stake else "Best so far"
    return Table([so_far, *columns], merged, caption)


def _run_length(items: Sequence[object]) -> int:
    """How many items at the start are equal."""
    return next((count for count, item in enumerate(items) if item != items[0]), len(items))


def _relative(rules: Rules, score: Fraction, cells: list[Iterable[StopRule]]) -> list[str] | None:
    """A row's cells as "match it" or "beat it", if each of them means that for the `score`."""
    if not score or rules.bonus or not rules.scores_by_total:
        return None
    wordings = {StopRule("total", score + rules.sign * n): words for n, words in _RELATIVE.items()}
    found = [{wordings.get(rule, "") for rule in cell} for cell in cells]
    return [min(c) for c in found] if all(len(c) == 1 and min(c) for c in found) else None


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
