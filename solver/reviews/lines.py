"""A record's file becomes lines, each of a kind: a turn, a heading, a title and so on."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import dropwhile
from typing import NamedTuple

from solver.errors import QuestionError
from solver.game.rules import Rules
from solver.limits.refusal import past_limit
from solver.options.rules_file import as_text
from solver.options.values import shown
from solver.reviews.names import name_key
from solver.reviews.record import LOSER, PLAYERS, STARTER, WINNER
from solver.reviews.turns import BUST_WORD, has_throws, turn_or_none

MOST_BYTES, MOST_LINES, MOST_CHARACTERS = 1_000_000, 20_000, 2000

# Marks that phones and editors add, and that nobody sees: of direction, byte order or line breaks.
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BLANK = re.compile(r"\s*(?:```\w*\s*)?")  # or the fence of a block that was copied from a chat
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f]")
_NAMELESS_TURN = re.compile(rf"(?i)(?:[\W0-9]|{BUST_WORD})*+")
_DICE_OR_BUST = re.compile(rf"(?i)[0-9\u2680-\u2685]|(?<!\S)(?:{BUST_WORD}|-)\W*$")
_WORD_OR_DATE = re.compile(r"[^\W\d]|[0-9]{4}[-/.][0-9]|[-/.][0-9]{4}\b")

# What may stand before a name: `1.`, `R1`, `Round 2:`, `[20:15]` or a bullet.
_BEFORE_NAME = re.compile(
    r"(?i)(?:(?P<round>(?:round|rnd|rd|r) ?#?[0-9]+)|(?:game|g|hand|turn|t|[\[(])? ?[0-9]|[-*•])"
    r"(?:(?<=:[0-9]{2})\s?[ap]m\b|[-0-9.,:/)\]\s\u2013])*+"
    r"(?<=[-.:)\]\s\u2013])(?=[^:#]+(?:#[0-9]+ *)?:)"
)
_BEFORE_TURN = re.compile(r"(?i)(?:(?:round|game|hand|turn) ?[0-9]+[.:)\s]|[0-9]+[.)]\s)\s*")
_HEADING = re.compile(
    r"(?i)\W*(?:(round|rnd|game|hand|match)\W*(?:[0-9]+|one|two|three|four|five)\b(\D*)|r[0-9]+\W*)"
)
_RULED_LINE = re.compile(r"[-=_*~.,;\s\u2014\u2500]{2,}")
_CLOCK = re.compile(r"[^:]*[0-9]:[0-9]{2}")

# Words that label a fact about the night, where a name would stand. Some head a list of totals, and
# some may come with every round.
_TOTALS = {
    *("total", "totals", "sum", "final", "overall", "score", "scores", "result", "results"),
    *("standings", "tally"),
}
_EACH_ROUND = _TOTALS | {
    *("players", "round", "game", "match", "pot", "ante", "antes", "stake", "stakes", "bet"),
    *("date", "time", "wins", "points", "note", "notes", "comment", "comments", "remarks"),
}
_FACTS = _EACH_ROUND | {
    *("week", "year", "place", "venue", "location", "table", "host", "title", "event"),
    *("rounds", "games", "matches", "rules", "variant", "rolls", "seed", "target", "goal"),
    *("first to", "best of", "buy in", "number of players", "average", "mean", "rank"),
}


class Kind(Enum):
    TURN = auto()
    ROW = auto()  # of a score sheet: a round, with its turns as `parts`
    PLAYERS = auto()  # with a part for each name
    WINNER = auto()
    LOSER = auto()
    STARTER = auto()
    ROUND = auto()  # a heading
    MATCH = auto()  # a heading
    ASIDE = auto()  # a title, a date or a total, which is passed over
    FAULT = auto()  # with the reason as `rest`


KEYWORDS = {PLAYERS: Kind.PLAYERS, WINNER: Kind.WINNER, LOSER: Kind.LOSER, STARTER: Kind.STARTER}


class RecordLine(NamedTuple):
    """`name` is what stands before the colon, if there is one, and `rest` what follows it."""

    number: int
    text: str
    kind: Kind = Kind.TURN
    name: str = ""
    rest: str = ""
    parts: "tuple[RecordLine, ...]" = ()
    is_cell: bool = False  # of a score sheet, whose `name` is that of its column

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def turns(self) -> "Sequence[RecordLine]":
        if self.kind is Kind.ROW:
            return self.parts
        return [self] if self.kind is Kind.TURN else []

    def faulty(self, reason: str) -> "RecordLine":
        return self._replace(kind=Kind.FAULT, rest=reason)

    def aside(self) -> "RecordLine":
        return self._replace(kind=Kind.ASIDE)

    def cited(self) -> str:
        """`line 3, "Ann: 9"`"""
        text = self.text.strip()
        text = text if len(text) <= 100 else f"{text[:60]}...{text[-30:]}"
        quoted = f'"{text}"' if text.isprintable() else repr(text)
        return f"line {self.number}, {quoted}"


def is_fact(label: str) -> bool:
    """Whether a label such as `Date` or `Ann's total` is unlikely to be a name."""
    phrase = name_key(label).rstrip(":").replace("-", " ")
    words = phrase.split()
    return bool(words) and (phrase in _FACTS or _FACTS.issuperset(words) or "total" in words)


def read_file(path: str, unlimited: bool) -> tuple[list[RecordLine], tuple[str, ...]]:
    """The lines that are not blank, and any note on the encoding. `-` is standard input."""

    def refusal(reason: str) -> QuestionError:
        return QuestionError(f"{shown(path)}: {reason}")

    size = -1 if unlimited else MOST_BYTES + 1
    try:
        if path == "-" and sys.stdin:
            data = sys.stdin.buffer.read(size)
        else:
            with open(path, "rb") as file:
                data = file.read(size)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise refusal(f"cannot be read ({reason}). Give the path of a record.") from None
    if len(data) > MOST_BYTES and not unlimited:
        raise refusal(past_limit(f"{MOST_BYTES:,} bytes", "Split it"))
    try:
        whole, notes = as_text(data.removesuffix(b"\x1a"), path)  # the end of a DOS file
    except UnicodeError:
        raise refusal("this is not text. Save it as plain text, or a sheet as CSV.") from None
    texts = re.split("[\n\u2028\u2029]", _UNSEEN.sub("", whole))
    lines = [RecordLine(n, text) for n, text in enumerate(texts, 1) if not _BLANK.fullmatch(text)]
    if not lines:
        raise refusal("the file is empty. Write a turn on each line: Ann: 63321 5421 66")
    counted = [line for line in lines if not is_comment(line)]
    if len(counted) > MOST_LINES and not unlimited:
        raise refusal(past_limit(f"{MOST_LINES:,} turns", "Split it"))
    for line in counted:
        if len(line.text.strip()) > MOST_CHARACTERS and not unlimited:
            reason = past_limit(f"{MOST_CHARACTERS:,} characters", "Cut it")
            raise QuestionError(f"{shown(path)}, {line.cited()}: {reason}")
    return lines, notes


def is_comment(line: RecordLine) -> bool:
    return line.text.lstrip().startswith("#")


def with_name(line: RecordLine, text: str) -> RecordLine:
    """Part a text at its colon. A `#` starts a comment, except in a name: `Player #1: 9 # good`."""
    text = text.strip().replace("\uff1a", ":")
    before = text.partition("#")[0]
    if ":" not in text or (":" not in before and _NAMELESS_TURN.fullmatch(before)):
        return line._replace(rest=before.strip())
    name, _, rest = text.partition(":")
    if not name.strip():
        return line.faulty("the name is missing before the colon.")
    return named(line, name, rest)


def named(line: RecordLine, name: str, rest: str = "") -> RecordLine:
    if _CONTROL.search(name):
        return line.faulty("a name cannot have control characters. Save the record as plain text.")
    return line._replace(name=" ".join(name.split()), rest=rest.strip())


def with_keyword(line: RecordLine, names: Collection[str]) -> RecordLine:
    """The line as `players:`, `winner:` or `starter:`, if it is one. `names` are keys of names that
    have turns, and so stay whole in `players: Ann and Bob` or `players: Ann Bob`."""
    kind = KEYWORDS.get(line.key, line.kind)
    if kind is Kind.LOSER and name_key(line.rest.partition(" #")[0]) not in names:
        return line  # a player may have this name
    if kind is not Kind.PLAYERS:
        return line._replace(kind=kind)
    listed = line.rest if name_key(line.rest) in names else re.split(r"\s#(?![0-9])", line.rest)[0]
    if not re.search(r"[^\W\d]|,", listed):
        return line  # `Players: 3` names nobody
    people = [listed]
    for between in r"[,;\t]", r"(?:^| )(?:and|&) |\.$":
        people = [
            part.strip()
            for whole in people
            for part in ([whole] if name_key(whole) in names else re.split(between, whole))
        ]
    if len(people) == 1 and name_key(listed) not in names:
        people = listed.split()
    parts = tuple(named(line, person) for person in people if person)
    if len({part.key for part in parts}) < len(parts) or not parts:
        return line.faulty("name each player once, with commas between the names.")
    return line._replace(kind=kind, parts=parts)


def turn_lines(texts: Sequence[RecordLine], rules: Rules) -> Iterator[RecordLine]:
    """The lines of a record with a turn on each line, each with its kind."""
    lines = list(_unnumbered([line for line in texts if not is_comment(line)], rules))
    names = {line.key for line in lines if line.kind is Kind.TURN}
    lines = [with_keyword(line, names) for line in lines]
    facts = _fact_labels(lines, rules)
    body = _below_titles([t for t in lines if t.kind is Kind.TURN and t.key not in facts], rules)
    turns = set(body) - set(_totals(lines[lines.index(body[0]) :] if body else []))
    has_names = any(turn.name for turn in turns)
    for line in lines:
        if line.kind is not Kind.TURN or (line in turns and bool(line.name) == has_names):
            yield line
        elif (
            line in turns and _DICE_OR_BUST.search(line.rest) and not is_fact(line.rest.split()[0])
        ):
            yield line.faulty(
                "this line has no name, and others have. Begin a turn with a name and a colon, as "
                "in Ann: 9, and a comment with #."
            )
        else:
            yield line.aside()


def _fact_labels(lines: Sequence[RecordLine], rules: Rules) -> set[str]:
    """The keys of labels such as `Date` that are nobody's name. Such a label is a name after all if
    a `players:` line has it, if it has throws, or if it has several scores where a fact has one."""
    labelled = [line for line in lines if is_fact(line.name)]
    scores = Counter(line.key for line in labelled if turn_or_none(line.rest, rules))
    names = {key for key in scores if scores[key] > 1 and _EACH_ROUND.isdisjoint(key.split())}
    names |= {line.key for line in labelled if has_throws(line.rest, rules)}
    return {line.key for line in labelled} - names - seated(lines)


def seated(lines: Iterable[RecordLine]) -> set[str]:
    """The keys of the names on `players:` lines."""
    return {part.key for line in lines for part in line.parts}


def _unnumbered(lines: Sequence[RecordLine], rules: Rules) -> Iterator[RecordLine]:
    """The lines without their numbers. A new round number in `R2 Ann: 9` gives a heading too."""
    whole = [with_name(line, line.text) for line in lines]
    labels = {line.key for line in whole}
    players = seated(with_keyword(line, labels) for line in whole)
    numbers = [_BEFORE_NAME.match(line.text.strip()) for line in lines]
    numbered = {line.key for line, number in zip(whole, numbers) if number}
    round = None
    for plain, line, number in zip(lines, whole, numbers):
        text = line.text.strip()
        if number and line.key not in players:
            short = with_name(plain, text[number.end() :])
            if len(numbered) > 1 or short.key in labels or _CLOCK.match(text):  # not `50 Cent`
                line = short
                if number["round"] not in (None, round):
                    round = number["round"]
                    yield plain._replace(kind=Kind.ROUND)
            yield line
        elif (number := _BEFORE_TURN.match(text)) and turn_or_none(text[number.end() :], rules):
            yield line if line.key in players else plain._replace(rest=text[number.end() :])
        elif (heading := _HEADING.fullmatch(text)) and not _says_bust(heading[2] or ""):
            is_match = (heading[1] or "").lower() == "match"
            yield plain._replace(kind=Kind.MATCH if is_match else Kind.ROUND)
        elif not _RULED_LINE.fullmatch(text) or turn_or_none(text, rules):
            yield line


def _says_bust(text: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{BUST_WORD})\b", text))


def _below_titles(lines: list[RecordLine], rules: Rules) -> list[RecordLine]:
    """The lines from the first turn on. A slip in that turn must not make it a title."""
    names = Counter(line.key for line in lines if line.name)
    clocks = sum(bool(_CLOCK.match(line.text)) for line in lines)

    def is_title(line: RecordLine) -> bool:
        if line.name:
            is_prose = re.match(r"[^\W\d]+,? +\w", line.rest) and not _says_bust(line.rest)
            is_time = clocks == 1 and _CLOCK.fullmatch(line.text.strip())
            return bool(is_prose or is_time) and names[line.key] == 1
        if not names and not _WORD_OR_DATE.search(line.rest):
            return False
        words = line.rest.split()  # the colon may be missing, as in `Ann 9`
        ends = [(name_key(" ".join(words[:n])), " ".join(words[n:])) for n in range(4)]
        return not any(
            has_throws(end, rules) or (start in (names or [""]) and turn_or_none(end, rules))
            for start, end in ends
        )

    return list(dropwhile(is_title, lines)) or lines


def _totals(lines: Sequence[RecordLine]) -> Iterator[RecordLine]:
    """Each heading such as `Final scores`, and below it one figure for each player."""
    listed: set[str] | None = None  # who has had a figure, while the list goes on
    for line in lines:
        words = name_key(line.text).rstrip(":").split()
        is_about_totals = re.fullmatch(r"(?i)\W*totals\b\D*", line.text)
        if is_about_totals or _TOTALS.issuperset(words):
            listed = set()
            yield line
        elif listed is not None and line.kind is Kind.TURN and line.key not in {"", *listed}:
            listed.add(line.key)
            yield line
        else:
            listed = None
