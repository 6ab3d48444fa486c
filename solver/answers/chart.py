"""The chart of a round: when each later seat stops, by the score that it has to beat."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from solver.answers.phrases import before_memory, rolls_left, score_name
from solver.answers.result import INTERNAL
from solver.answers.stopping import StopRules, Threshold, cargo_list, in_words, keep_words
from solver.game.frozen import FrozenDict
from solver.game.goals import ONE, ZERO
from solver.game.rules import BUST, Rules
from solver.game.setup import Setup
from solver.numerals import counted
from solver.output.document import Block, Cell, Record, Table, say

_MEANINGS = {"match it": "stop on that score or better", "beat it": "stop only on a better score"}
_ASK = "For the moves after any scores, give --scores."


@dataclass(frozen=True)
class ChartEntry:
    """One seat's thresholds, by rolls left, against the score that it has to beat."""

    seat: int
    to_beat: Fraction | None
    rolls: int
    thresholds: Mapping[int, Threshold | None]
    stops: StopRules = field(default=FrozenDict(), repr=False, compare=False, metadata=INTERNAL)
    # The round, with the earlier scores that the chart assumes.
    setup: Setup = field(default=Setup(), repr=False, compare=False, metadata=INTERNAL)


Columns = Mapping[str, Sequence[ChartEntry]]  # the entries of one seat under each heading


def has_chart(setup: Setup) -> bool:
    """Whether the score to beat settles each later seat's move, but for how many are level on it.

    After two or more players, prizes by place make their other scores matter. In a match it matters
    who holds the score, and so it does in a tie-break among players of different styles.
    """
    goal = setup.goal
    if goal.solo or goal.sums_cargo or setup.scores or not setup.lookahead.whole_round:
        return False
    holder_matters = goal.is_match or (setup.tie_rule.plays_off and len(set(setup.styles)) > 1)
    return setup.players == 2 or (setup.places == 1 and not holder_matters)


def goes_by_totals(rules: Rules, entries: Iterable[ChartEntry]) -> bool:
    """Whether a total to stop on settles every move, so that all the seats fit in one table."""
    shown = [rule for entry in entries for rule in entry.stops.values()]
    return rules.plays_by_total and not any(rule.also or rule.kind == "varies" for rule in shown)


def chart_blocks(setup: Setup, columns: Columns) -> Iterator[Block]:
    """The chart, and the sentences on how to read it."""
    rules = setup.rules
    entries = [entry for column in columns.values() for entry in column if entry.stops]
    if not entries:
        return
    if any(r.kind == "varies" or r.keep is None for e in entries for r in e.stops.values()):
        yield say("No chart can give the later seats' moves: they depend on the dice.", hint=_ASK)
        return
    by_totals, tables = goes_by_totals(rules, entries), list[Table]()
    for rolls in sorted({entry.rolls for entry in entries}, reverse=True):
        seats = {name: [e for e in column if e.rolls == rolls] for name, column in columns.items()}
        leader = f", if the leader used {counted(rolls, 'roll')}" if setup.leader_sets_rolls else ""
        tables += (_all_seats if by_totals else _seat_by_seat)(setup, seats, leader)
    yield from tables
    cells = {str(cell) for table in tables for row in table.rows for cell in row[1:]}
    words = list(_key_to_totals(rules, entries, cells)) if by_totals else []
    words += (f'"{name.capitalize()}" means {m}.' for name, m in _MEANINGS.items() if name in cells)
    if rules.bonus:
        words.append("The scores so far include their bonus, and the cargoes to stop on do not.")
    if rules.remembers:
        words.append(f"The chart is for a cargo {before_memory(rules)}.")
    if any(entry.seat > 2 for entry in entries) and 0 < setup.ties.share((ONE, ZERO))[-1] < 1:
        words.append("If two or more players are tied on the score so far, a move can differ.")
    yield say(" ".join(words), hint=_ASK)


def _key_to_totals(rules: Rules, entries: Sequence[ChartEntry], cells: set[str]) -> Iterator[str]:
    yield f"A number is the {'highest' if rules.low else 'lowest'} total to stop on."
    if any(", " in cell for cell in cells):
        yield "Those in brackets are for two rolls left, three, and so on. The last holds for more."
    elif any("(" in cell for cell in cells):
        more = " or more" if rules.rolls > 3 else ""
        yield f"With two{more} rolls left, use the one in brackets."
    if otherwise := max(keep_words(rules, entry.stops) or "" for entry in entries):
        yield f"When you do not stop, {otherwise}."


def _all_seats(setup: Setup, seats: Columns, leader: str) -> Iterator[Table]:
    """One table, with a column for each seat."""
    columns = [{e.to_beat or BUST: _totals(setup.rules, e) for e in own} for own in seats.values()]
    scores = sorted({score for column in columns for score in column}, key=setup.rules.merit)
    rows = {score: [column.get(score, "") for column in columns] for score in scores}
    lefts = list(next(entry for own in seats.values() for entry in own).stops)
    when = f", with {rolls_left(lefts[0])}" if len(lefts) == 1 else ""
    yield _table(setup, list(seats), rows, f"When to stop{when}{leader}")


def _totals(rules: Rules, entry: ChartEntry) -> str:
    """The totals to stop on, from one roll left up, for as long as they change: `8 (9)`."""
    each = [str(r.limit) if r.limit else in_words(rules, {0: r}) for r in entry.stops.values()]
    while len(each) > 1 and each[-1] == each[-2]:
        each.pop()
    if len(each) > 1:
        return f"{each[0]} ({', '.join(each[1:])})"
    limit = entry.stops[min(entry.stops)].limit
    if not (limit and entry.to_beat) or rules.bonus:
        return each[0]
    return {entry.to_beat: "match it", entry.to_beat + rules.sign: "beat it"}.get(
        Fraction(limit), each[0]
    )


def _seat_by_seat(setup: Setup, seats: Columns, leader: str) -> Iterator[Table]:
    """A table for each seat and each number of rolls left, which names the dice to keep."""
    rules = setup.rules

    def cells(entry: ChartEntry, left: int) -> list[str]:
        rule = entry.stops[left]
        stop = in_words(rules, {left: rule._replace(also=())})
        return [stop, cargo_list(rule.also), keep_words(rules, {left: rule}) or ""]

    for name, entries in seats.items():
        for left in entries[0].stops if entries else ():
            rows = {entry.to_beat or BUST: cells(entry, left) for entry in entries}
            caption = f"{name}{leader}, {rolls_left(left)}"
            yield _table(setup, ["Stop on", "And on", "Otherwise"], rows, caption)


def _table(
    setup: Setup, headings: list[str], rows: Mapping[Fraction, list[str]], caption: str
) -> Table:
    """A table by score, without empty columns, in which equal neighbouring rows are one."""
    shown = [n for n in range(len(headings)) if any(cells[n] for cells in rows.values())]
    merged: list[list[Cell]] = []
    for cells, (*scores,) in groupby(rows, rows.__getitem__):
        first, *others = map(score_name, scores if BUST in scores else sorted(scores))
        merged.append([f"{first} to {others[-1]}" if others else first, *(cells[n] for n in shown)])
    so_far = "Worst so far" if setup.goal.last_at_stake else "Best so far"
    return Table([so_far, *(headings[n] for n in shown)], merged, caption)


def chart_records(entries: Sequence[ChartEntry]) -> Iterator[Record]:
    for entry in entries:
        for left, threshold in entry.thresholds.items():
            yield {
                "seat": entry.seat,
                "to_beat": entry.to_beat,
                "rolls_left": left,
                "on": threshold.on if threshold else None,
                "stop_at": threshold.stop_at if threshold else None,
                "rolls": entry.rolls,
                "in_words": in_words(entry.setup.rules, {left: entry.stops[left]}),
            }


CHART_HEADER: Record = {"seat": None, "to_beat": Fraction(0)}
CHART_HEADER |= dict.fromkeys(("rolls_left", "on", "stop_at", "rolls", "in_words"))
