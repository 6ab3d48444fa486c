"""A score sheet: a column for each player, a row for each round, and a turn in each cell."""

import csv
import re
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from solver.game.rules import Rules
from solver.options.readers import rational
from solver.reviews.lines import (
    KEYWORDS,
    Kind,
    RecordLine,
    is_comment,
    is_fact,
    named,
    seated,
    with_keyword,
    with_name,
)
from solver.reviews.names import name_key
from solver.reviews.record import LOSER, STARTER, WINNER
from solver.reviews.turns import has_throws, turn_or_none

_ROUND_TITLES = ("", "#", "no", "no.", "nr", "nr.", "rd", "rnd", "round", "game", "hand", "turn")
_ROUND_NUMBER = re.compile(r"(?i)(?:round|rnd|rd|r|game|hand|#)? ?([0-9]{1,9})(?:[.,]0+|[.):])?")
_HASH_CELL = re.compile(r"#\S*$")
_MOST_TITLES = 20


class _Row(NamedTuple):
    line: RecordLine
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def sheet_lines(lines: Sequence[RecordLine], rules: Rules) -> list[RecordLine] | None:
    """A sheet's header as a `players:` line, and then its rows. None if the lines are no sheet."""
    for line in (with_name(line, line.text) for line in lines if not is_comment(line)):
        is_name = line.name and not is_fact(line.name) and not re.search("[0-9]$|[,;]", line.name)
        if is_name and turn_or_none(line.rest, rules):
            return None
    found = []
    for delimiter in "\t;,":
        rows = [row for line in lines if (row := _cells(line, delimiter)).filled]
        if (top := _header(rows, rules)) is not None:
            found.append((rows, top))
    if not found:
        return None
    rows, top = max(found, key=lambda each: each[0][each[1]].line.number)
    titles = [_other_line(row, ()) for row in rows[:top] if not _is_remark(row)]
    tables = [[rows[top]]]
    for row in rows[top + 1 :]:
        header = tables[-1][0].cells
        if not _is_header(row, rules) or len(set(row.filled) & set(header)) < 2:
            tables[-1].append(row)
        elif row.cells != header:  # other people have sat down
            tables.append([row])
    first, *rest = (line for table in tables for line in _read_table(table, seated(titles), rules))
    return [first, *titles, *rest]


def _cells(line: RecordLine, delimiter: str) -> _Row:
    cells = next(csv.reader([line.text], delimiter=delimiter, skipinitialspace=True))
    return _Row(line, [cell.strip() for cell in cells])


def _header(rows: Sequence[_Row], rules: Rules) -> int | None:
    """Which row has the names: the widest row of words above the first row with turns."""
    headers = []
    for at, row in enumerate(rows[:_MOST_TITLES]):
        if _is_header(row, rules):
            headers.append((len(row.filled), at))
        elif headers and _is_round(row) and any(turn_or_none(cell, rules) for cell in row.cells):
            # Below a title with a comma in it, a lone player's record has one turn in each line.
            return max(headers)[1] if any(len(row.cells) > 1 for row in rows[at:]) else None
    return None


def _is_header(row: _Row, rules: Rules) -> bool:
    has_words = len(row.filled) > 1 and re.search(r"[^\W\d]", row.line.text)
    return bool(has_words) and _is_round(row) and not any(turn_or_none(c, rules) for c in row.cells)


def _keyword(row: _Row) -> bool:
    label, colon, _ = row.filled[0].partition(":")
    return bool(colon) and name_key(label) in KEYWORDS


def _other_line(row: _Row, names: Sequence[str]) -> RecordLine:
    """A row that is no round. A spreadsheet may have spread `players: Ann, Bob` over its cells."""
    line = with_name(row.line, ", ".join(row.filled).replace(":, ", ": "))
    line = with_keyword(line, names)
    return line.aside() if line.kind is Kind.TURN else line


def _read_table(table: Sequence[_Row], people: set[str], rules: Rules) -> list[RecordLine]:
    """A header and the rows below it. `people` are the keys of names that are sure to be names."""
    header, *below = table
    rows = [row for row in below if _is_round(row)]
    label = _label_column(header, rows, rules)
    totals = {row.line.number for row in _totals(rows, label, rules)}
    rounds = [row for row in rows if row.line.number not in totals]
    players, lines = dict[int, RecordLine](), list[RecordLine]()
    for column, title in enumerate(header.cells):
        if column == label or not title or name_key(title) in (WINNER, LOSER, STARTER):
            continue
        cells = [row.cell(column) for row in rounds]
        player = named(header.line, title.rstrip(":"), cells[0] if cells else "")
        if not is_fact(title) or player.key in people or any(has_throws(c, rules) for c in cells):
            players[column] = player
        else:
            lines.append(player.aside()._replace(text=title))
    names = [player.key for player in players.values()]
    if faults := [player for player in players.values() if player.kind is Kind.FAULT]:
        return faults
    if len(set(names)) < len(names) or not names:
        return [header.line.faulty("give each player one column, under a name of their own.")]
    lines.insert(0, header.line._replace(kind=Kind.PLAYERS, parts=(*players.values(),)))
    for row in below:
        if row.line.number in totals:
            lines.append(row.line.aside())
        elif _keyword(row):
            lines.append(_other_line(row, names))
        elif _is_round(row):
            lines += _round(row, header, label, players)
    return lines


def _is_remark(row: _Row) -> bool:
    """A first cell such as `#`, `#2` or `#N/A` does not make its row a comment."""
    return is_comment(row.line) and not (_HASH_CELL.match(row.cells[0]) and any(row.cells[1:]))


def _is_round(row: _Row) -> bool:
    return not (_is_remark(row) or _keyword(row))


def _label_column(header: _Row, rows: Sequence[_Row], rules: Rules) -> int | None:
    """The first column that is in use, if it numbers the rounds."""
    column = min(next(at for at, cell in enumerate(row.cells) if cell) for row in [header, *rows])
    found = [_ROUND_NUMBER.fullmatch(row.cell(column)) for row in rows]
    numbers = [int(each[1]) for each in found if each]
    fewest = 3 if turn_or_none("1", rules) else 1  # where 1 is a score, it may be a player's
    counts_up = len(numbers) >= fewest and numbers == list(range(1, len(numbers) + 1))
    is_titled = name_key(header.cell(column)) in _ROUND_TITLES
    return column if counts_up or (is_titled and numbers) else None


def _totals(rows: Sequence[_Row], label: int | None, rules: Rules) -> list[_Row]:
    """The rows that sum up: those with a label such as `Total`, and those below the last numbered
    round. Where rounds have no numbers, a last row that adds up the others is one."""
    totals = [row for row in rows if _sums_up(row)]
    rounds = [row for row in rows if not _sums_up(row)]
    if label is None:
        columns = zip_longest(*(row.cells for row in rounds), fillvalue="")
        adds_up = len(rounds) > 2 and all(_adds_up(cells, rules) for cells in columns)
        return totals or (rounds[-1:] if adds_up else [])

    def may_be_total(row: _Row) -> bool:
        is_numbered = _ROUND_NUMBER.fullmatch(row.cell(label))
        return not is_numbered and not any(has_throws(cell, rules) for cell in row.cells)

    last = list(takewhile(may_be_total, reversed(rounds)))
    earlier = {row.cell(label) for row in rounds[: len(rounds) - len(last)]}  # such as `Tie-break`
    return totals + [row for row in last if row.cell(label) not in earlier]


def _sums_up(row: _Row) -> bool:
    return is_fact(row.filled[0].partition(":")[0])


def _adds_up(cells: Sequence[str], rules: Rules) -> bool:
    """Whether the last cell of a column is the sum of the scores above it, or is empty."""
    plays = [turn_or_none(cell, rules) for cell in cells[:-1]]
    return not any(cells) or rational(cells[-1]) == sum(play.score for play in plays if play)


def _round(
    row: _Row, header: _Row, label: int | None, players: dict[int, RecordLine]
) -> list[RecordLine]:
    """A row, between the lines that its columns `Starter`, `Winner` and `Loser` stand for."""
    filled = {column: cell for column, cell in enumerate(row.cells) if cell and column != label}
    if any(not header.cell(column) for column in filled):
        reason = "a cell has no name above it. Name its column, or put spaces between the throws."
        return [row.line.faulty(reason)]
    turns = tuple(
        row.line._replace(name=players[column].name, rest=cell, is_cell=True)
        for column, cell in filled.items()
        if column in players
    )
    said = {name_key(header.cells[column]): cell for column, cell in filled.items() if cell != "-"}
    lines = [
        row.line._replace(kind=Kind.STARTER, rest=said.get(STARTER, "")),
        row.line._replace(kind=Kind.ROW, parts=turns),
        row.line._replace(kind=Kind.WINNER, rest=said.get(WINNER, "")),
        row.line._replace(kind=Kind.LOSER, rest=said.get(LOSER, "")),
    ]
    return [line for line in lines if line.rest or line.parts]
