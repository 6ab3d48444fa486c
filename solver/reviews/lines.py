"""A record with a turn on each line becomes rows."""

import re
from collections.abc import Iterator, Sequence

from solver.game.rules import Rules
from solver.reviews import words
from solver.reviews.rows import KEYWORDS, BadRow, Kind, Row, with_keyword
from solver.reviews.turns import is_turn, turn_or_none
from solver.reviews.words import says_label

# What may stand before a name: `[20:15]`, `Round 2:`, `1.` or a bullet.
_STAMP = re.compile(
    rf"(?i)[\[(=* ]*(?:{words.DATE}|{words.ROUND_NUMBER}"
    r"|\d+/\d+(?=,? (?:[^\d(]|\d+:))"  # a short date
    r"|#?\d+[.)](?!\d)|#?\d+(?=[\s,;:]+[^\W\d].*[\d:]))"  # the number of the line
    r"(?![^\W\d])(?:[.,;:)\]=*\s]|[-\u2013](?=\s*\S))*"  # the signs after any of those
    r"|[-*•>] +(?=\S)"
)
_WITH_COLON = re.compile(r"((?:[^:#]|#(?=\d))*):(?!(?<=\d:)\d\d\b)(.*)")  # `Player #1: 9 # good`
_WITHOUT_COLON = re.compile(  # `Mike - 9`, `Dave 10`, `Player 2,X`, `Jo rolled a 9`
    r"(?i)((?:player|team) ?\d+|[^\W\d][^\d:#,;]{0,40}?)"
    r"(?: (?:got|had|went|made|scored|rolled|threw)(?: an?)?)?"
    rf"(?:\s*[-\u2013\u2014=,;]\s*|\s+)((?:[\[(]*[\d\u2680-\u2685]|(?:{words.BUST_WORD}|-)\W*$).*)"
)
_BETWEEN_TURNS = re.compile(
    rf"(?i)(?:[,;|/] *|(?<=\d) +)(?:and )?(?!(?:{words.BUST_WORD})\b)(?=[^\W\d])"
)
_TIME = re.compile(r"(?i)\d:\d|[ap]m\b")
_WINS_ROLL_OFF = re.compile(r"(?i)(.+?) (?:won|wins) (?:the |on |a )*roll.?off\W*")


def our_rows(lines: Sequence[Row]) -> list[Row]:
    """The rows of a record that `play` or the page wrote, whose names stay as they are."""
    parted = [line.text.partition(": ") for line in lines]
    rows = [line._replace(name=name, rest=rest) for line, (name, _, rest) in zip(lines, parted)]
    names = {row.key for row in rows}
    return [with_keyword(row, names) for row in rows]


def line_rows(lines: Sequence[Row], rules: Rules) -> Iterator[Row]:
    """Each line as headings, a remark, or names with what follows them."""
    whole = [_with_colon(line, line.text) for line in lines]
    names = {row.key for row in whole}
    listed = {part.key for row in whole for part in with_keyword(row, names).parts}
    numbered = {row.key for row in whole if re.match(r"(?i)[#r]?\d+ ", row.name)}
    turns = (row for row in whole if row.name and turn_or_none(row.rest, rules))
    first = next((row.number for row in turns if not says_label(row.name)), 0)
    numbers = dict[str, str]()  # of the present round, game and match
    for line, row in zip(lines, whole):
        text, is_name = line.text.strip(), row.key in listed or numbered == {row.key}  # `50 Cent`
        while not (is_name or turn_or_none(text, rules)) and (stamp := _STAMP.match(text)):
            text, word, number = text[stamp.end() :], (stamp[1] or "").lower(), stamp[2]
            if word and numbers.get(word) != number:
                numbers[word] = number
                yield line.said(Kind.NEW_MATCH if word == "match" else Kind.NEW_ROUND, stamp[0])
        if text or not words.names_round(line.text) or words.has_date(line.text):
            yield from (with_keyword(row, names) for row in _parts(line, text, first, rules))
        if not text and words.has_date(line.text) and not _TIME.search(line.text):
            yield line.said(Kind.NEW_ROUND, line.text)


def _with_colon(line: Row, text: str) -> Row:
    found = _WITH_COLON.fullmatch(text.replace("\uff1a", ":"))
    if found and not found[1].strip():
        raise BadRow(line, "the name is missing before the colon.")
    return line.named(*found.groups()) if found else line.named("", text)


def _with_name(line: Row, text: str) -> Row:
    """Without a colon, a name is one word or has capitals, and a number or a bust follows it."""
    found = _WITHOUT_COLON.fullmatch(text.strip())
    is_name = found and not any(map(str.islower, found[1].split()[1:]))
    return line.named(*found.groups()) if found and is_name else _with_colon(line, text)


def _parts(line: Row, text: str, first: int, rules: Rules) -> list[Row]:
    """What one line says. It may have several turns, as in `Final: Ann 9, Bob 7`. Above the `first`
    turn with a colon, a line such as `Table 2` or `12/3` is a title."""
    row = _with_colon(line, text)
    if row.key in KEYWORDS or turn_or_none(row.rest, rules):
        return [row]
    for heading, body in ("", text), (row.name, row.rest):
        turns = [_with_name(line, part) for part in _BETWEEN_TURNS.split(body.partition(" #")[0])]
        are_turns = all(t.name and _is_meant(t, rules) and not says_label(t.name) for t in turns)
        if turns[1:] and are_turns and len({turn.name.islower() for turn in turns}) == 1:
            above = [Row(line.number, heading, Kind.REMARK, rest=heading)] if heading else []
            return [*above, *turns]
    turn = row if row.name else _with_name(line, text)
    is_title = line.number < first and (says_label(turn.name) or re.fullmatch(r"\d+/\d+", text))
    if row.name or (_is_meant(turn, rules) and not is_title):
        return [turn]
    won = _WINS_ROLL_OFF.fullmatch(text)
    return [line.said(Kind.WINNER, won[1]) if won else line.said(Kind.REMARK, text.split(" #")[0])]


def _is_meant(turn: Row, rules: Rules) -> bool:
    """Whether a turn has been written, even if with a slip."""
    return words.is_figure(turn.rest) or is_turn(turn.rest, rules)
