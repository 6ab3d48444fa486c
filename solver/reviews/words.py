"""The words of a record: names, labels, dates, and what could be part of a turn."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

BUST_WORD = r"bust(?:ed)?|d?nq|no (?:ship|crew|cargo|score)|nothing|none|zero|[x\xd7\u2717\u274c]"
MONTH_OR_NAME = "jan|feb|mar|apr|april|may|june?|jul|aug|august|sept?|oct|nov|dec"
_MONTH = r"january|february|march|july|october|\w+ember"
DATE = (  # or a time of day
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?T?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?\b|(?:19|20)\d\d\b"
    rf"|\d\d?(?:st|nd|rd|th)?[ -](?:{_MONTH}|{MONTH_OR_NAME})\b|(?:{_MONTH}) \d\d?(?:st|nd|rd|th)?"
    rf"|(?:{MONTH_OR_NAME}) \d\d?(?:st|nd|rd|th|,? 20\d\d)|\d\d?(?::\d\d){{1,2}}(?: ?[ap]m\b)?"
    r"|\d+(?: ?[ap]m|st|nd|rd|th)\b|(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: \d\d?$)?)"
)
SHEET_ERROR = "[A-Z/0]+[A!?]"  # after the # of `#N/A` or `#REF!`
_NUMBER = r"\d+|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b"
ROUND_NUMBER = (  # initials such as R or RD are a name, unless the number touches them
    r"(?:(round|rnd|(?-i:[Rr]d)|game|hand|match|rd?(?=\d))[ :#]*|(?:turn|leg|week)[ #]*"
    rf"|[gt](?=\d))({_NUMBER})"
)

# Labels. A figure's label names no round, and a column under `_NO_NAME` is nobody's turns.
_FIGURE = "sum|overall|standings|scores?|results?|points|wins|average|rank|best|pot|antes?|stakes?"
_TOTAL = "(?:sub)?totals?"
_NO_NAME = f"{_TOTAL}|round|rnd|game|hand|match|date|time|notes?|comments?|remarks|^players$"
_OWED = "pot|antes?|stakes?|buy.ins?|bets?|drinks|beers|handicaps?"  # figures by player, not scores
_OTHER = (
    "final|high|won|players|rounds|games|turn|(?:re)?rolls?|throws?|dice|cargo|rules|seed|target"
    f"|first to|week|night|extra|table|venue|location|{_OWED}"
)
_TIE_BREAK = "roll.?off|play.?off|tie.?break(?:er)?|sudden death|decider|replay|again"


def _finder(*words: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![^\W_])(?:{'|'.join(words)})(?![^\W\d_]|\()")


says_total = _finder(_TOTAL).search
says_tie_break = _finder(_TIE_BREAK).search
says_result = _finder("won|wins?|winner|takes|beat|lost|loses|starts").search
says_figure = _finder(_FIGURE, "won", _TOTAL).search
says_round = _finder("final|extra|round|game|hand|match|turn|night").search
is_owed = re.compile(rf"(?i)\W*(?:{_OWED})\W*").fullmatch
is_no_name = re.compile(rf"(?i).*\btotal.*|(?:{_NO_NAME})[ _]?(?:#|n[or]\.?|number|id)?").fullmatch
says_label = lru_cache(1024)(_finder(_FIGURE, _NO_NAME, _OTHER, _TIE_BREAK).search)
has_date = _finder(DATE).search
has_letter = re.compile(r"[^\W\d]").search
names_round = _finder(  # `2`, `Game 2`, `Second` or a date
    r"^#?\d+(?:[-.,/]\d+|\W|[a-z])?$|^(?:first|second|third|mon|tue|wed|thu|fri|sat)$",
    rf"{ROUND_NUMBER}|{DATE}|(?:{MONTH_OR_NAME}) \d+",
).search
_DATE_OR_MONEY = _finder(DATE, r"[$£€¥] ?[\d.,]+|[\d.,]+ ?[$£€¥]")
_PART_OF_TURN = _finder(_NUMBER, BUST_WORD, "no|[\u2680-\u2685]")


@lru_cache(1024)
def could_be_play(text: str) -> bool:
    """Whether a text has a number, a die or a word for a bust, apart from dates and money."""
    return bool(_PART_OF_TURN.search(_DATE_OR_MONEY.sub(" ", text)))


def is_figure(text: str) -> bool:
    return could_be_play(text) and not has_letter(text)


@lru_cache(1024)
def names_figure(text: str) -> bool:
    """Whether a text is what no round is called: `Ann's total`, `Final score` or `#Avg`. A
    spreadsheet's error, such as `#N/A`, may stand for anything."""
    is_label = says_figure(text) and all(map(says_label, text.split()))
    return bool(is_label or says_total(text) or re.match(rf"#(?!\s*\d|{SHEET_ERROR}$)", text))


@lru_cache(1024)
def name_key(name: str) -> str:
    """What is left of a name when letter case and spacing are ignored."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'").split())


def mentions(text: str, names: Iterable[str]) -> bool:
    text = name_key(text)
    found = (key for key in map(name_key, filter(None, names)) if key in text)
    return any(re.search(rf"(?<!\w){re.escape(key)}(?!\w)", text) for key in found)


def letters(name: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name_key(name))))


def are_alike(one: str, other: str) -> bool:
    """Whether two names may be one: Ann and Anne, or Zoë and Zoe, but not Player 1 and Player 2."""
    short, long = sorted((letters(one), letters(other)), key=len)
    if not short or (short == long and re.search(r"\d", one) and re.search(r"\d", other)):
        return False
    is_close = SequenceMatcher(None, short, long).ratio() >= 3 / 4 or sorted(short) == sorted(long)
    return is_close or long.startswith(short) or mentions(one, [other]) or mentions(other, [one])


def in_prose(names: Sequence[str]) -> str:
    """`Ann, Bob and Cy`"""
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
