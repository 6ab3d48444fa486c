"""Players' names: when two are the same, and when one may be a slip for the other."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations

_ALIKE = 0.75  # one letter in four may differ


@lru_cache(1024)
def name_key(name: str) -> str:
    """What is left of a name when letter case and spacing are ignored."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'").split())


def are_alike(one: str, other: str) -> bool:
    """Whether two names may be one: Ann and Anne, or Zoë and Zoe, but not Player 1 and Player 2."""
    if all(re.search("[0-9]", name) for name in (one, other)):
        return _letters(one) == _letters(other) and _digits(one) == _digits(other)
    short, long = sorted((_letters(one), _letters(other)), key=len)
    is_close = SequenceMatcher(None, short, long).ratio() >= _ALIKE
    return bool(short) and (is_close or long.startswith(short) or sorted(short) == sorted(long))


def alike_pairs(names: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs of names that may be one person's. Where several names are numbered, as in Ann 1,
    Bob 1 and Ann 2, the numbers may count rounds, so Ann 1 and Ann 2 are such a pair too."""
    several = len({_letters(name) for name in names if _digits(name)}) > 1
    return [
        (one, other)
        for one, other in combinations(names, 2)
        if are_alike(one, other) or (several and _letters(one) == _letters(other))
    ]


def _letters(name: str) -> str:
    without_ordinals = re.sub(r"[0-9](?:st|nd|rd|th)\b", "", name_key(name))
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", without_ordinals)))


def _digits(name: str) -> list[str]:
    return re.findall("[0-9]+", name)


def in_prose(names: Sequence[str]) -> str:
    """`Ann, Bob and Cy`"""
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
