"""Telling play from all else, in any layout: who plays, and which figures are no round."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from solver.game.rules import Rules, Score
from solver.options.readers import rational
from solver.reviews import words
from solver.reviews.rows import KEYWORDS, NO_HEADING, BadRow, Kind, Row
from solver.reviews.turns import has_throws, is_turn, turn_or_none

Names = dict[str, str]  # by their keys
NO_ROUND = (
    "these may be turns, or other figures. Give a round its number, give the result of a roll-off "
    "as winner: and a name, and put # before all else."
)
BY_TURN = "In a sheet with a row for each turn, head two columns player and score."
_WORKINGS = max, min, sum, lambda scores: max(scores) - min(scores)  # of a column from the others
_is_nobody = re.compile("(?i)|-|tie|draw").fullmatch  # as a winner
_is_count = re.compile(r"|#|n[or]\.?|id|turn|leg|week|round|rnd|rd|game|hand").fullmatch


def who_plays(names: Iterable[str]) -> str:
    """The words that settle a doubt about a name."""
    example = ", ".join(filter(None, names)) or "Ann, Bob"
    return f"Name all who play, and only them, on a first line such as players: {example}"


def round_from(rows: Sequence[Row], start: int) -> list[Row]:
    """The turns from a row on, until a name comes again or another kind of row ends the round."""
    turns = dict[str, Row]()
    for row in (rows[at] for at in range(start, len(rows))):
        if row.kind is not Kind.TURN or row.key in turns:
            break
        turns[row.key] = row
    return list(turns.values())


def sifted(rows: list[Row], rules: Rules) -> Iterator[Row]:
    """The rows, with all that cannot be play as remarks and asides."""
    is_settled = any(row.kind is Kind.PLAYERS for row in takewhile(lambda r: not r.turns, rows))
    players = _players(rows, is_settled, rules)
    for at, row in enumerate(rows):
        if row.kind is Kind.TURN and row.key not in players:
            rows[at] = row._replace(kind=Kind.REMARK, rest=f"{row.name}: {row.rest}")
    rows = list(_of_players(rows, players, is_settled))
    first, *_, last = [at for at, row in enumerate(rows) if row.turns] * 2 or [0, 0]
    rounds, is_closed = list[Row](), False  # closed by a total, which other figures may follow
    sums, wins = defaultdict[str, Score](int), defaultdict[str, Score](int)
    for at, row in enumerate(rows):
        if row.kind is Kind.REMARK:
            is_above = at < first and (first < last or rows[first].kind is Kind.ROUND)
            _check_remark(row, players, is_above, first < at < last, rules)
        is_round_one = row.kind is Kind.NEW_ROUND and re.fullmatch(r"\D+1\W*", row.rest)
        if is_round_one and len(rounds) == 1 and not words.names_round(rounds[0].rest):
            raise BadRow(rounds[0], NO_ROUND)
        said = {turn.key: rational(turn.rest) for turn in row.turns}
        is_sum = any(said.values()) and said in [{n: t[n] for n in said} for t in (sums, wins)]
        if not row.turns:
            yield row
        elif is_closed := not _is_round(row, len(rounds), is_sum, at == last, is_closed, rules):
            cells = row._replace(text=" ".join([row.rest, *(turn.rest for turn in row.turns)]))
            yield from (each.said(Kind.ASIDE) for each in (row.turns if row.name else [cells]))
        else:
            is_numbered = rounds and rounds[0].rest and not words.has_date(rounds[0].rest)
            lacks_number = is_numbered and row.kind is Kind.ROUND and not row.rest
            if lacks_number or words.says_tie_break(row.rest):
                yield row.said(Kind.TIE_BREAK)
            yield from [row] if row.kind is Kind.ROUND else row.turns
            rounds.append(row)
            merits = sorted(map(rules.merit, (scores := _scores(row.turns, rules)).values()))
            for name, score in scores.items():
                sums[name] += score
                wins[name] += all(rules.merit(score) > other for other in merits[:-1])


def _players(rows: Sequence[Row], is_settled: bool, rules: Rules) -> Names:
    """The names of all who play, by their keys. `is_settled` if a `players:` line comes first."""
    listed = {part.key: part.name for r in rows if r.kind is Kind.PLAYERS for part in r.parts}
    headings = {part.key: part for row in rows if row.kind is Kind.HEADER for part in row.parts}
    columns = defaultdict[str, list[Row]](list)  # in a sheet, a cell has its row's cells as parts
    for row in rows:
        cells = tuple(cell for cell in row.parts if cell.rest)
        if row.turns and not (cells and words.names_figure(cells[0].rest)):
            for turn in cells or [row]:
                columns[turn.key].append(turn._replace(parts=cells[:30]))
    rounds = max(map(len, columns.values()), default=0)

    def verdict(name: str) -> bool | None:
        if name in listed or not (name or headings):
            return True
        cells = [turn.rest for turn in columns[name]]
        are_initials = len(name) == 2 and cells and all(is_turn(text, rules) for text in cells)
        is_count = _is_count(name) and not are_initials  # as RD may be
        if headings and (name in KEYWORDS or is_count or words.is_no_name(name)):
            return False
        if any(has_throws(text, rules) for text in cells):
            return None if re.search(r"\b(?:roll|throw|try|turn)\b", name) else True  # Roll 2
        if is_settled:  # a slip in a name stays, to be refused at the table
            is_slip = any(words.are_alike(name, other) for other in listed)
            return is_slip and not (headings or words.says_label(name))
        return _is_player(name, columns, rounds, rules)

    firsts = headings or {name: column[0] for name, column in columns.items()}
    verdicts = {first: verdict(name) for name, first in firsts.items()}
    players = {first.key: first.name for first in verdicts if verdicts[first]}
    for first in verdicts:
        if verdicts[first] is None:
            raise BadRow(first, f"{first.name} may be no player. {who_plays(players.values())}")
        if not first.key and verdicts[first] and len(players) > 1:
            raise BadRow(first, "this line has no name, and others have. Write it as Ann: 9")
        if headings and (missing := [listed[name] for name in listed if name not in headings]):
            raise BadRow(first, f"{missing[0]} has no column. Spell it one way. {BY_TURN}")
    return players


def _is_player(name: str, columns: dict[str, list[Row]], rounds: int, rules: Rules) -> bool | None:
    """Whether a name without throws is a player's, or None if it may be."""
    column = columns[name]
    texts = [turn.rest for turn in column]
    turns, figures = sum(is_turn(text, rules) for text in texts), list(map(rational, texts))
    beside = {cell.key for turn in column for cell in turn.parts} - {name}
    rivals = {key for key in beside if not (words.says_label(key) or _is_count(key))}
    others = [[s for key, s in _scores(t.parts, rules).items() if key in rivals] for t in column]
    worked_out = [[work(s) if s[1:] else None for s in others] for work in _WORKINGS]
    is_worked_out = any(figures) and figures in worked_out
    if words.says_label(name):
        return False if not turns or is_worked_out or words.is_no_name(name) else None
    said = [t for t in texts if not (words.names_round(t) and words.has_letter(t))]
    if texts and not turns and not any(map(words.could_be_play, said)):
        # Words in every round may be a player's own for their turns, unless they name another.
        own = [t for t in said if words.has_letter(t) and not words.mentions(t, columns)]
        is_own = len(own) == rounds or len(columns) == 1
        return None if is_own and column[0].parts else is_own
    if not (texts[1:] and column[0].parts):
        return True
    scored = [key for key in _scores(column[0].parts, rules) if key in {name, *rivals}]
    is_worked_out &= name in scored[-1:] or turns < len(texts)
    counts = (n or 0 for n, text in zip(figures, texts) if n is not None or is_turn(text, rules))
    steps = {b - a for a, b in pairwise(counts)}
    counts_up = steps == {1} and name == column[0].parts[0].key
    if turns < len(texts) and (is_worked_out or (counts_up and 1 in figures)):
        return False
    is_regular = others[0][1:] and (counts_up or (steps == {0} and all(figures) and texts[2:]))
    return None if is_worked_out or is_regular or 2 * turns < len(texts) else True


def _scores(turns: Sequence[Row], rules: Rules) -> dict[str, Score]:
    return {turn.key: play.score for turn in turns if (play := turn_or_none(turn.rest, rules))}


def _of_players(rows: Sequence[Row], players: Names, is_settled: bool) -> Iterator[Row]:
    """The rows with the players' turns alone. Each round has those as its parts, and as its `rest`
    its label in a sheet, or else the heading above it."""
    at, seats_players = 0, not is_settled
    while at < len(rows):
        row, above, turns = rows[at], rows[max(at - 1, 0)], round_from(rows, at)
        if turns:
            is_about = words.could_be_play(above.rest) or words.mentions(above.rest, players)
            is_about &= bool(words.says_result(above.rest) or not words.says_figure(above.rest))
            has_value = above.rest.partition(":")[2].strip()  # as in `Ties: roll-off`
            is_heading = above.kind is Kind.REMARK and row.name and not (is_about or has_value)
            label = above.rest if is_heading or above.kind is Kind.NEW_ROUND else ""
            yield row._replace(rest=label, parts=tuple(turns))
        elif row.kind is Kind.HEADER:
            people = tuple(part for part in row.parts if part.key in players)
            yield from [row._replace(kind=Kind.PLAYERS, parts=people)] if seats_players else []
            others = (p for p in row.parts if p.key not in players and p.key not in KEYWORDS)
            yield from (Row(p.number, p.name, Kind.ASIDE) for p in others if not _is_count(p.key))
            seats_players = True
        else:
            yield from _cells_of(row, players) if row.kind is Kind.ROUND else [row]
        at += len(turns) or 1


def _cells_of(row: Row, players: Names) -> Iterator[Row]:
    """A sheet's round, between the rows that its columns `Starter` and `Winner` stand for."""
    turns = tuple(cell for cell in row.parts if cell.key in players and cell.rest)
    left = [c.rest for c in takewhile(lambda cell: cell.key not in players, row.parts) if c.rest]
    others = [c for c in row.parts if c.key not in players and not _is_nobody(c.rest)]
    stray = [cell.rest for cell in others if not cell.key and cell.rest not in left]
    tests = words.says_tie_break, words.names_figure, words.names_round, bool
    labels = [text for test in tests for text in left if test(text)]
    label = next(iter(labels or filter(words.names_figure, stray)), "")
    if any(map(words.could_be_play, stray)) and not words.names_figure(label):
        raise BadRow(row, NO_HEADING)
    said = [cell.said(KEYWORDS.get(cell.key, Kind.CELL), cell.rest) for cell in others]
    yield from (cell for cell in said if cell.kind is Kind.STARTER)
    yield from [row._replace(rest=label, parts=turns)] if turns else []
    if not words.names_figure(label):
        kinds = Kind.WINNER, Kind.LOSER, Kind.CELL
        yield from (c for kind in kinds for c in said if c.kind is kind and c.rest not in left)


def _check_remark(row: Row, players: Names, above: bool, among: bool, rules: Rules) -> None:
    """Refuse a remark that may be a turn. It may stand `above` several rounds, or `among` them."""
    text, is_label = row.rest, words.says_label(row.rest)
    is_title = is_label or row.name or (above and words.has_letter(text) and not text.islower())
    may_have_number = (
        (is_title and not words.mentions(text, players))
        or words.is_no_name(row.name)
        or words.says_total(re.split(r"\d", text)[0])
        or re.fullmatch(r"\d+/\d+", text)
    )
    is_bust = words.name_key(re.sub(r"\W+\w+\W*$", "", text)) in players.keys() - {""}  # Dave out
    is_name = among and "" in players and words.has_letter(text)  # above its turn
    is_odd = (is_bust or is_name) and not (is_label or words.says_result(text))
    if is_odd or has_throws(text, rules) or (words.could_be_play(text) and not may_have_number):
        raise BadRow(row, "write a turn on one line, as in Ann: 9, and begin a remark with #.")


def _is_round(
    row: Row, above: int, is_sum: bool, is_last: bool, is_closed: bool, rules: Rules
) -> bool:
    """Whether figures are turns. A row `is_sum` if it has the totals or wins of those `above`."""
    label, in_sheet = row.rest, row.kind is Kind.ROUND
    valid, is_figure = [is_turn(turn.rest, rules) for turn in row.parts], words.names_figure(label)
    is_numbered = words.names_round(label) and not (is_figure or (is_sum and label.count(" ") > 1))
    has_dice = any(has_throws(turn.rest, rules) for turn in row.parts)
    if is_numbered or has_dice or words.says_tie_break(label):
        return True
    is_inline = bool(label) and not in_sheet and row.text.strip().startswith(label)  # `Paid: Ann 5`
    if not (in_sheet or above or is_inline or words.is_owed(label) or "standings" in label.lower()):
        return True  # the label is a title
    if (is_figure or is_sum) and (not all(valid) or (is_figure and (in_sheet or is_sum))):
        return False
    if in_sheet and label and not (all(valid) if is_closed and above else any(valid)):
        return False
    may_be_total = is_sum and (label or (is_last and above > 1 and row.parts[1:]))
    is_other = label or is_closed if in_sheet else _may_head_figures(label, is_inline)
    if may_be_total or is_other:
        raise BadRow(row, f"under {label}, {NO_ROUND}" if label else NO_ROUND)
    return True


def _may_head_figures(text: str, is_inline: bool) -> bool:
    """Whether the words above some scores are neither a round's heading nor a remark."""
    is_short = len(text.split()) <= 3 and text[:1].isupper() and text[-1] not in "!.?"
    is_heading = is_inline or is_short or text.rstrip(":").isalpha()
    return bool(words.says_figure(text) or (is_heading and not words.says_round(text)))
