"""A record's file becomes lines, each of a kind: a turn, a heading, a title and so on."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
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

# What may stand before a name: `1.`, `R1`, `Round 2:`, `[20:15]` or a bullet.
_BEFORE_NAME = re.compile(
    r"(?i)(?:(?P<round>(?:round|rnd|rd|r) ?#?[0-9]+)|(?:game|g|hand|turn|t|[\[(])? ?[0-9]|[-*•])"
    r"[-0-9.,:/)\]\s\u2013]*+(?<=[-.:)\]\s\u2013])(?=[^:#]+(?:#[0-9]+ *)?:)"
)
_BEFORE_TURN = re.compile(r"(?i)(?:(?:round|game|hand|turn) ?[0-9]+[.:)\s]|[0-9]+[.)]\s)\s*")
_HEADING = re.compile(
    r"(?i)\W*(?:(round|rnd|game|hand|match)\W*(?:[0-9]+|one|two|three|four|five)\b(\D*)|r[0-9]+\W*)"
)
_RULED_LINE = re.compile(r"[-=_*~.,;\s\u2014\u2500]{2,}")
_CLOCK = re.compile(r"[^:]*[0-9]:[0-9]{2}")

# Words that label a fact about the night, where a name would stand.
_TOTALS = {"total", "totals", "sum", "final", "score", "scores", "result", "results", "standings"}
_EACH_ROUND = _TOTALS | {
    *("players", "round", "game", "match", "pot", "ante", "antes", "stake", "stakes", "bet"),
    *("date", "time", "wins", "points", "note", "notes", "comment", "comments", "remarks"),
}
_FACTS = _EACH_ROUND | {
    *("week", "year", "place", "venue", "location", "table", "host", "title", "event"),
    *("rounds", "games", "matches", "rules", "variant", "rolls", "seed", "target", "goal"),
    *("first to", "best of", "buy in", "number of players", "average"),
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

    def faulty(self, reason: str) -> "RecordLine":
        return self._replace(kind=Kind.FAULT, rest=reason)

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
    if not re.search(r"[^\W\d]", listed) and not re.search(",", listed):
        return line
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


def turn_lines(lines: Sequence[RecordLine], rules: Rules) -> list[RecordLine]:
    """The lines of a record with a turn on each line, each with its kind."""
    parted = list(_unnumbered([line for line in lines if not is_comment(line)], rules))
    names = {line.key for line in parted if line.kind is Kind.TURN}
    parted = [with_keyword(line, names) for line in parted]
    seated = {part.key for line in parted for part in line.parts}
    facts = {key for key in names - seated if is_fact(key)} - _with_turns(parted, rules)
    parted = [line._replace(kind=Kind.ASIDE) if _is_turn(line, facts) else line for line in parted]
    titles = _count_titles(parted, rules)
    body = _without_totals(parted[titles:])
    has_names = any(line.name and line.kind is Kind.TURN for line in body)
    return [
        *(line._replace(kind=Kind.ASIDE) if _is_turn(line) else line for line in parted[:titles]),
        *(_nameless(line) if has_names and _is_turn(line, [""]) else line for line in body),
    ]


def _with_turns(lines: Sequence[RecordLine], rules: Rules) -> set[str]:
    """The labels that are names after all: they have throws, or scores where a fact comes once."""
    labelled = [line for line in lines if is_fact(line.name)]
    scores = Counter(line.key for line in labelled if turn_or_none(line.rest, rules))
    again = {key for key in scores if scores[key] > 1 and _EACH_ROUND.isdisjoint(key.split())}
    return again | {line.key for line in labelled if has_throws(line.rest, rules)}


def _is_turn(line: RecordLine, keys: Collection[str] | None = None) -> bool:
    return line.kind is Kind.TURN and (keys is None or line.key in keys)


def _unnumbered(lines: Sequence[RecordLine], rules: Rules) -> Iterator[RecordLine]:
    """The lines without their numbers. A new round number in `R2 Ann: 9` gives a heading too."""
    whole = [with_name(line, line.text) for line in lines]
    labels = {line.key for line in whole}
    seated = {part.key for line in whole for part in with_keyword(line, labels).parts}
    numbers = [_BEFORE_NAME.match(line.text.strip()) for line in lines]
    numbered = {line.key for line, number in zip(whole, numbers) if number}
    round = None
    for plain, line, number in zip(lines, whole, numbers):
        text = line.text.strip()
        if number and line.key not in seated:
            short = with_name(plain, text[number.end() :])
            if len(numbered) > 1 or short.key in labels or _CLOCK.match(text):  # not `50 Cent`
                line = short
                if number["round"] not in (None, round):
                    round = number["round"]
                    yield plain._replace(kind=Kind.ROUND)
            yield line
        elif (number := _BEFORE_TURN.match(text)) and turn_or_none(text[number.end() :], rules):
            yield line if line.key in seated else plain._replace(rest=text[number.end() :])
        elif (heading := _HEADING.fullmatch(text)) and not _says_bust(heading[2] or ""):
            is_match = (heading[1] or "").lower() == "match"
            yield plain._replace(kind=Kind.MATCH if is_match else Kind.ROUND)
        elif not _RULED_LINE.fullmatch(text) or turn_or_none(text, rules):
            yield line


def _says_bust(text: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{BUST_WORD})\b", text))


def _count_titles(lines: Sequence[RecordLine], rules: Rules) -> int:
    """How many lines stand above the first turn. A slip in that turn must not make it a title."""
    turns = [line for line in lines if line.kind is Kind.TURN]
    names = Counter(line.key for line in turns if line.name)
    clocks = sum(bool(_CLOCK.match(line.text)) for line in turns)

    def is_title(line: RecordLine) -> bool:
        if line.name:
            is_prose = re.match(r"[^\W\d]+,? +\w", line.rest) and not _says_bust(line.rest)
            is_time = clocks == 1 and _CLOCK.fullmatch(line.text.strip())
            return bool(is_prose or is_time) and names[line.key] == 1
        if not re.search(r"[^\W\d]|[0-9]{4}[-/.][0-9]|[-/.][0-9]{4}\b", line.rest):
            return False
        words = line.rest.split()
        ends = [(name_key(" ".join(words[:n])), " ".join(words[n:])) for n in range(4)]
        return not any(
            has_throws(end, rules) or ((not start or start in names) and turn_or_none(end, rules))
            for start, end in ends
        )

    first = next((line for line in turns if not is_title(line)), None)
    return lines.index(first) if first else 0


def _without_totals(lines: Sequence[RecordLine]) -> list[RecordLine]:
    """Pass over each player's figure below a line such as `Totals`."""
    told, listed = list[RecordLine](), None
    for line in lines:
        words = name_key(line.text).rstrip(":").split()
        if _TOTALS.issuperset(words) and not _is_turn(line, [line.key] if line.name else []):
            line, listed = line._replace(kind=Kind.ASIDE), set[str]()
        elif listed is not None and _is_turn(line) and line.key not in listed and line.name:
            line = line._replace(kind=Kind.ASIDE)
            listed.add(line.key)
        else:
            listed = None
        told.append(line)
    return told


def _nameless(line: RecordLine) -> RecordLine:
    """A line without a name, where others have one, is a remark unless it may hold a turn."""
    if not _DICE_OR_BUST.search(line.rest) or is_fact(line.rest.split()[0]):
        return line._replace(kind=Kind.ASIDE)
    return line.faulty(
        "this line has no name, and others have. Begin a turn with a name and a colon, as in "
        "Ann: 9, and a comment with #."
    )
