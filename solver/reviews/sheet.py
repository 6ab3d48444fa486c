"""A score sheet becomes rows. It has a row for each round, for each player or for each turn.

In a grid, each row has its cells as `parts`, and each cell has its text as `rest`.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from solver.game.rules import Rules
from solver.reviews import words
from solver.reviews.lines import line_rows
from solver.reviews.rows import KEYWORDS, NO_HEADING, BadRow, Kind, Row, with_keyword
from solver.reviews.turns import is_turn

_SAMPLE = 100  # lines, from which the layout is told
_is_player = re.compile(r"(?i)(?:player|name|who)(?:[ _]name)?").fullmatch
_is_score = re.compile(r"(?i)score|cargo|points").fullmatch
_is_throws = re.compile(r"(?i)throws|dice|(?:roll|throw)[ _]?\d").fullmatch


def sheet_rows(lines: Sequence[Row], rules: Rules) -> list[Row] | None:
    """The rows of a score sheet, or None if the lines are no sheet.

    The delimiter is the one that finds turns on the most lines, and on more than are one turn.
    """
    rows = list(line_rows(sample := lines[:_SAMPLE], rules))
    turns = {row for row in rows if row.turns and is_turn(row.rest, rules)}
    with_colon = {turn.number for turn in turns if turn.name and f"{turn.name}:" in turn.text}
    named = {turn.number for turn in turns if turn.name}
    unread = {row.number for row in {*rows} - turns if row.kind in (Kind.TURN, Kind.REMARK)}
    most, best = 0, None
    for delimiter in "\t|;, ":
        grid = [row for row in _grid(sample, delimiter) if row.number not in with_colon]
        if (top := _top(grid, delimiter, rules)) is not None:
            found = sum(_has_turn(row, rules) for row in grid[top:])
            found += delimiter != " " and _is_header(grid, top, rules)
            if found > max(most, len(sample) - len(unread) if delimiter == " " else len(named)):
                most, best = found, (delimiter, grid[top].number)
    if best is None:
        return None
    grid = _grid(lines, best[0])
    for cell in (cell for row in grid for cell in row.parts if not is_turn(cell.rest, rules)):
        below = re.split(f"[\n{best[0]}]", cell.rest.partition("\n")[2])
        if below[1:] and any(is_turn(text, rules) for text in below):
            raise BadRow(cell, "a quote takes in the rows below it. Close it on this line.")
    titles = [_other_row(row) for row in grid if row.number < best[1]]
    listed = {part.key for row in titles for part in row.parts}
    return [*titles, *_in_layout(grid[len(titles) :], listed, rules)]


def _grid(lines: Sequence[Row], delimiter: str) -> list[Row]:
    texts = (f"{line.text.strip() if delimiter == ' ' else line.text}\n" for line in lines)
    reader, grid, at = csv.reader(texts, delimiter=delimiter, skipinitialspace=True), [], 0
    try:
        for cells in reader:
            line, at = lines[at], reader.line_num
            parts = (line.named("", cell.replace("\n", " \n")) for cell in cells)
            grid.append(line._replace(parts=tuple(parts)))
    except csv.Error:
        raise BadRow(lines[at], "a cell is too long. Cut it, or close its quotes.") from None
    return [row for row in grid if _filled(row)]


def _cell(row: Row, column: int) -> str:
    return row.parts[column].rest if column < len(row.parts) else ""


def _filled(row: Row) -> list[str]:
    return [cell.rest for cell in row.parts if cell.rest]


def _is_keyword(row: Row) -> bool:
    label, colon, _ = "".join(_filled(row)[:1]).partition(":")
    return bool(colon) and words.name_key(label) in KEYWORDS


def _other_row(row: Row) -> Row:
    """A row that is no round. A spreadsheet may have spread `players: Ann, Bob` over its cells."""
    label, _, rest = (text := ", ".join(_filled(row))).partition(":")
    said = with_keyword(row.named(label, rest.strip(", ")))
    return said if _is_keyword(row) and not said.turns else row.said(Kind.REMARK, text)


def _has_turn(row: Row, rules: Rules) -> bool:
    has_cells = len(row.parts) > 1 and not _is_keyword(row)
    return has_cells and any(is_turn(text, rules) for text in _filled(row))


def _is_name(text: str, rules: Rules) -> bool:
    is_other = words.names_round(text) or is_turn(text, rules) or re.search(r":.|^\W*\d", text)
    return bool(words.has_letter(text) and not is_other)


def _is_header(grid: Sequence[Row], at: int, rules: Rules) -> bool:
    """Whether a row has words and no turn, or numbers the rounds beside a column of names."""
    row, below = grid[at], grid[at + 1 : at + 2]
    if any(map(_is_player, _filled(row))) and _filled(row)[1:]:
        return True
    if not _has_turn(row, rules):
        is_words = words.has_letter(row.text) and not any(map(words.is_figure, _filled(row)[1:]))
        return bool(is_words and _filled(row)[1:]) and not _is_keyword(row)
    counts = (_cell(row, 1), _cell(row, 2)) == ("1", "2")
    return counts and any(_is_name(_cell(each, 0), rules) for each in below)


def _top(grid: Sequence[Row], delimiter: str, rules: Rules) -> int | None:
    """Where the sheet begins: at the header above its first turns, or at a name with its turns."""
    header = None
    for at, row in enumerate(grid):
        lead, *rest = _filled(row)
        is_setting = words.says_label(lead) and not (rest[1:] or words.names_round(lead))  # Stake,5
        if _is_header(grid, at, rules):  # below one as wide, it may be a row of slips
            is_rival = header is not None and len(_filled(grid[header])) == len(rest) + 1
            header = header if is_rival and any(t.islower() or t.isdigit() for t in rest) else at
        elif _has_turn(row, rules) and not is_setting:
            break
    else:
        return None
    plays = [row for row in grid[at:] if _has_turn(row, rules)]
    is_named = _is_name(lead, rules) and not lead[-1].isdigit()  # not `Ann 9, 7, 12`
    if header is not None and len(_filled(grid[header])) >= len(rest):
        at = header
    elif not (plays[1:] and rest[1:] and is_named and all(map(words.could_be_play, rest))):
        return None
    # Spaces also part words and throws, so only rows of one width are cells.
    widths = {len(row.parts) for row in (grid[at], plays[0], *plays[:-1])}
    return None if delimiter == " " and len(widths) > 1 else at


def _in_layout(grid: list[Row], listed: set[str], rules: Rules) -> Iterator[Row]:
    if not _is_header(grid, 0, rules):
        scores = " ".join(text for row in grid for text in _filled(row)[1:])
        if not re.search(r"[7-9]|1\d", scores) or "6 5 4" in scores:
            cure = "For scores, write rows such as Ann,5,4 under a line Player,1,2"
            raise BadRow(grid[0], f"these may be dice. {cure}")
        grid.insert(0, grid[0]._replace(parts=()))
    headings = [cell.rest for cell in grid[0].parts]
    first = next(row for row in grid[1:] if _has_turn(row, rules))
    titled = [at for at, text in enumerate(headings) if _is_player(text)]
    names = [*titled, *(at for at, cell in enumerate(first.parts) if cell.rest)][0]
    has_rounds = not headings or any(map(words.names_round, headings[names + 1 :]))
    is_by_name = (titled or has_rounds) and listed.isdisjoint(map(words.name_key, headings))
    if is_by_name and not has_rounds and any(_is_score(h) or _is_throws(h) for h in headings):
        return _turn_by_turn(grid, names)
    if is_by_name and _is_name(_cell(first, names), rules):  # each row becomes a column
        header, *rows = (row.parts[names:] for row in grid if not _is_keyword(row))
        columns = zip_longest((blank := first.named(""), *header[1:]), *rows, fillvalue=blank)
        turned = (cells[0]._replace(parts=cells) for cells in columns)
        grid = [*filter(_filled, turned), *filter(_is_keyword, grid)]
    return _round_by_round(grid, rules)


def _match_starts(grid: Sequence[Row]) -> set[Row]:
    """The rows at which a column of matches changes. Games are matches if rounds count too."""
    headings = [words.name_key(cell.rest)[:5].strip(" _#") for cell in grid[0].parts]
    names = {"match", "game"} if "round" in headings else {"match"}
    columns = (at for at, text in enumerate(headings) if text in names)
    cells = [(_cell(r, at), r) for at in columns for r in grid if words.names_round(_cell(r, at))]
    return {row for (before, _), (number, row) in pairwise(cells) if number != before}


def _score_columns(grid: Sequence[Row], others: Sequence[int]) -> list[int]:
    """The column of the scores, if there is one. `others` are the columns that nothing reads."""
    names = [words.name_key(cell.rest) for cell in grid[0].parts]
    scores = [at for at, name in enumerate(names) if name in ("score", "cargo")]
    differ = any(len({_cell(row, at) for at in scores}) > 1 for row in grid[1:])
    if differ or (others and scores and "score" not in names):  # such as a bonus, or a bust
        raise BadRow(grid[0], "say which column has each turn's score: head just that one score.")
    return (scores or [at for at, name in enumerate(names) if _is_score(name)])[:1]


def _turn_by_turn(grid: Sequence[Row], player: int) -> Iterator[Row]:
    """A round begins wherever its number, its day or its table changes."""
    headings = list(enumerate(words.name_key(cell.rest) for cell in grid[0].parts))
    throws = [at for at, text in headings if _is_throws(text)]
    counts = [at for at, text in headings if re.match("round|game|hand|match|rn?d|leg", text)]
    counts = [at for at in counts if words.names_round(_cell(grid[1], at))]
    places = [at for at, text in headings if text in ("date", "day", "week", "table")]
    results = [at for at, text in headings if words.says_result(text)]
    known = {player, *throws, *counts, *places, *results}
    others = [at for at, text in headings if not (at in known or _is_score(text))]
    scores = _score_columns(grid, [at for at in others if not words.is_no_name(headings[at][1])])
    names = [_cell(row, player) for row in grid]
    figures = [at for at, _ in headings[player + 1 :] if words.is_figure(_cell(grid[1], at))]
    if not (counts or throws) and figures[1:] and len(set(names)) == len(names):
        reason = "this may be one round, or totals. Number a column for each round: Player,1,2"
        raise BadRow(grid[0], reason)
    yield from (Row(grid[0].number, _cell(grid[0], at), Kind.ASIDE) for at in others)
    before, match_starts = dict[int, str](), _match_starts(grid)
    for row in (row for row in grid if row.text != grid[0].text):
        if _is_keyword(row) or words.names_figure(_filled(row)[0]) or not _filled(row)[1:]:
            yield _other_row(row)
            continue
        if any(words.could_be_play(cell.rest) for cell in row.parts[len(headings) :]):
            raise BadRow(row, NO_HEADING)
        yield from [row.said(Kind.NEW_MATCH)] if row in match_starts else []
        now = {at: re.sub(r"[ T]\d+:\d.*", "", _cell(row, at)) for at in (*places, *counts)}
        if changed := {at: text for at, text in now.items() if text not in ("", before.get(at))}:
            is_round = all(words.names_round(changed[at]) for at in changed if at in counts)
            number = next(filter(words.names_round, reversed(now.values())), "")
            yield row.said(Kind.NEW_ROUND if is_round else Kind.TIE_BREAK, number)
            before |= changed
        dice = " / ".join(filter(None, (_cell(row, at) for at in throws)))
        turn = filter(None, [dice, *(_cell(row, at) for at in scores)])
        yield row.named(_cell(row, player), " = ".join(turn))
        yield from (row.said(Kind.CELL, "roll-off") for _ in results[:1])  # its result is not read


def _round_by_round(grid: Sequence[Row], rules: Rules) -> Iterator[Row]:
    """Each cell gets the name above it. A second header names other players."""
    header, match_starts = grid[0], _match_starts(grid)
    for row in grid:
        (lead, *rest), known = _filled(row), _filled(header)
        is_like = (lead == known[0] or len({lead, *rest} & {*known}) > 1) and rest
        is_header = is_like and _is_header([row], 0, rules) and not words.names_round(lead)
        is_remark = not rest and (words.says_label(lead) or not words.could_be_play(lead))
        if row is header or (is_header and [lead, *rest] != known):
            header, names = row, (cell.named(cell.rest.rstrip(":")) for cell in row.parts)
            yield row._replace(kind=Kind.HEADER, parts=tuple(names))
        elif _is_keyword(row) or (is_remark and not is_turn(lead, rules)):
            yield _other_row(row)
        elif not is_header:
            yield from [row.said(Kind.NEW_MATCH)] if row in match_starts else []
            names = (c.named(_cell(header, n).rstrip(":"), c.rest) for n, c in enumerate(row.parts))
            yield row._replace(kind=Kind.ROUND, parts=tuple(names))
