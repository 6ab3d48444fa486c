"""Reading one value. A reader takes text or a Python value, and may raise Unreadable."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import TypeVar

from solver.game.dice import Dice
from solver.game.functions import NamedFunction
from solver.game.rules import BUST, Cargo
from solver.game.styles import NAMED_STYLES, NICKNAMES, NUMBERED_STYLES
from solver.options.values import Unreadable, as_fraction, as_list, shown, spelled

T = TypeVar("T")
K = TypeVar("K", Cargo, Fraction)

# `re` compiles each pattern on its first use, so a question pays only for those that it needs.
_WHOLE = r"[+-]?[0-9]+(\.0*)?"
_NUMBER = r"[+-]?([0-9]+/0*[1-9][0-9]*|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)"
_LIMITS = r"-?[:=]?-?([0-9]+(?:-?/-?[0-9]+)*)"  # after the name of a style
_DICE = r"([0-9]{1,4000}([\s,;+-]+[0-9]{1,9})*[\s,]*)?"  # `int` reads 4,300 digits at most
# An entry ends after its one number, so a comma can part both dice and entries: 1,1=13,2,2=14.
_ENTRY = r"([^=]+)=\s*([^=\s,;/]+(?:\s*/\s*[0-9]+)?)(?:\s*[,;]\s*|\s+|$)"
_CLOSE = 0.7  # how alike two names are after a slip of a letter or two
_FLAGS: dict[object, bool] = {
    **dict.fromkeys(("true", "yes", "on", "1", 1), True),
    **dict.fromkeys(("false", "no", "off", "0", 0), False),
}

Reader = Callable[[object], T]


def canonical(name: object) -> str:
    """A name in lower case, with `-` between its words and no apostrophes. Only text has one."""
    text = name.lower().replace("'", "").replace("\u2019", "") if isinstance(name, str) else ""
    if not text.isascii():  # phones and word processors give wide letters and long dashes
        from unicodedata import normalize

        text = re.sub("[\u2010-\u2015]", "-", normalize("NFKC", text))
    return "-".join(text.replace("_", " ").replace("-", " ").split())


def did_you_mean(wrong: object, known: Iterable[str], prefix: str = "") -> str:
    """`Did you mean both? `, or nothing where no name is near. It is spelt as in `known`."""
    from difflib import get_close_matches

    word, spellings = canonical(spelled(wrong)), {name.replace("_", "-"): name for name in known}
    names = [name for name in spellings if name.startswith(word) or word in name.split("-")]
    if len(names) != 1:
        names = get_close_matches(word[:80], spellings, n=1, cutoff=_CLOSE)
    return f"Did you mean {prefix}{spellings[names[0]]}? " if names else ""


def one_of(choices: tuple[str, ...]) -> Reader[str]:
    def read(value: object) -> str:
        if (name := canonical(value)) not in choices:
            guess = did_you_mean(value, choices)
            raise Unreadable(f"no such name. {guess}The choices are {', '.join(choices)}.")
        return name

    return read


def rational(value: object) -> Fraction | None:
    """A number of either sign, or None if the value is no number."""
    if not isinstance(value, str):
        return as_fraction(value)
    text = "/".join(part.strip() for part in value.split("/"))
    return Fraction(text) if re.fullmatch(_NUMBER, text) else None


def whole(least: int) -> Reader[int]:
    def read(value: object) -> int:
        found: int | Fraction | None = as_fraction(value)
        if isinstance(value, str) and re.fullmatch(_WHOLE, value):
            found = int(value.partition(".")[0])
        if found is None or found.denominator > 1 or found < least:
            raise Unreadable(f"give a whole number from {least} up.")
        return int(found)

    return read


def dice_count(value: object) -> int:
    """The number of dice. People also type the dice that they threw here: `65422`, `6,5,4`."""
    text = spelled(value)
    if re.fullmatch(r"[1-6]{4,9}|[0-9]+([ ,-]+[0-9]+){2,}", text):
        hint = f"For the dice that you threw, use --thrown {shown(text)}."
        raise Unreadable(f"this is the number of dice. {hint}")
    return whole(2)(value)


def number(value: object) -> Fraction:
    if (found := rational(value)) is None or found < 0:
        raise Unreadable("give a number from 0 up, such as 1, 1/3 or 0.25.")
    return found


def positive(value: object) -> Fraction:
    if (found := rational(value)) is None or found <= 0:
        raise Unreadable(f"{shown(spelled(value))} is not a number above 0, such as 2 or 1/3.")
    return found


def amount(value: object) -> Fraction:
    if (found := rational(value)) is None:
        raise Unreadable(f"{shown(spelled(value))} is not an amount, such as 2, -1 or 1/3.")
    return found


def score(value: object) -> Fraction:
    return BUST if canonical(value) == "bust" else number(value)


def flag(value: object) -> bool:
    key = value if isinstance(value, bool) else canonical(value) or as_fraction(value)
    if key not in _FLAGS:
        raise Unreadable("give true or false.")
    return _FLAGS[key]


def several(read: Reader[T], between: str = r"\s*[,;]\s*|\s+") -> Reader[tuple[T, ...]]:
    """A list, a single value, or text with `between` between its values."""

    def parts(item: object) -> Iterable[object]:
        if not isinstance(item, str):
            return [item]
        return re.split(between, item.strip().removesuffix(","))

    def read_all(value: object) -> tuple[T, ...]:
        items = [] if value == "" else [part for item in as_list(value) for part in parts(item)]
        if "" in items and between != ",":
            raise Unreadable("a value is missing between the commas.")
        return tuple(map(read, items))

    return read_all


def names(read: Reader[T]) -> Reader[tuple[T, ...]]:
    """Names may hold spaces, so only commas part them."""
    return several(read, between=",")


def style(value: object) -> str:
    """A Style, or a nickname, which only some dice have."""
    if callable(value):
        from solver.game.own_style import OwnStyle

        return OwnStyle(value)
    name = canonical(value)
    if name in NAMED_STYLES or name in NICKNAMES:
        return NAMED_STYLES.get(name, name)
    for prefix, kind in NUMBERED_STYLES.items():
        if found := re.fullmatch(prefix.replace("-", "-?") + _LIMITS, name):
            limits = (str(int(limit.strip("-"))) for limit in found[1].split("/"))
            return kind(f"{prefix}:{'/'.join(limits)}")
    choices = (*NAMED_STYLES, *NICKNAMES, *(f"{prefix}:N" for prefix in NUMBERED_STYLES))
    raise Unreadable(
        f"no such style. {did_you_mean(value, choices)}"
        f"The choices are {', '.join(choices)}, where N is a whole number, as in stop-at:8, or "
        "one for each number of rolls left, as in keep:4/5."
    )


class TypedDice:
    """Dice before the rules are known: `12` may be one die, two dice, or a cargo's total."""

    def __init__(self, value: object) -> None:
        texts = [_as_text(item) for item in as_list(value)]
        self.valid = all(re.fullmatch(_DICE, text) for text in texts)  # refused only where used
        words = re.findall("[0-9]+", " ".join(texts)) if self.valid else []
        self.numbers = tuple(map(int, words))
        self.digits = tuple(face for word in words for face in _faces_by_digit(word))
        alone = value.isdigit() if isinstance(value, str) else not isinstance(value, tuple)
        self.total = self.numbers[0] if alone and self.valid else None
        self.typed = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TypedDice) and self.typed == other.typed

    def __str__(self) -> str:
        return spelled(self.typed)

    def on(self, faces: int) -> Dice:
        """The dice, where a die has this many faces."""
        if not self.valid:
            raise Unreadable("give the faces as whole numbers, such as 6,5,4.")
        by_digit = faces < 10 or (len(self.numbers) == 1 and self.numbers[0] > faces)
        dice = self.digits if by_digit else self.numbers
        for face in dice:
            if not 1 <= face <= faces:
                raise Unreadable(f"a die has no face {spelled(face)}. The faces are 1 to {faces}.")
        return dice


def _as_text(item: object) -> str:
    """A die given as any kind of number, such as 6.0, is spelt as it would be typed."""
    number = as_fraction(item)
    return spelled(item if number is None else number).strip()


def _faces_by_digit(word: str) -> Dice:
    """`654` is three dice. No die shows 0, so `10` is one. A long one is cut short for messages."""
    return (int(word[:9]),) if "0" in word else tuple(map(int, word))


def cargo_scores(value: object) -> object:
    if callable(value):
        return NamedFunction(value)
    return _table(value, _cargo, positive, "a cargo's dice and its score, as in 1,1=13")


def payouts(value: object) -> object:
    if callable(value):
        return NamedFunction(value)
    form = "scores and what they pay, as in 9=1,10=2,bust=-1"
    if table := _table(value, score, amount, form):
        return table
    raise Unreadable(f"give {form}.")


def _table(
    value: object, read_key: Reader[K], read_number: Reader[Fraction], form: str
) -> tuple[tuple[K, Fraction], ...]:
    table: dict[K, Fraction] = {}
    for typed_key, typed_number in _entries(value, form):
        try:
            key = read_key(typed_key)
        except Unreadable:
            raise Unreadable(f"{shown(spelled(typed_key))} cannot be read. Give {form}.") from None
        number = read_number(typed_number)
        if table.setdefault(key, number) != number:
            both = f"{spelled(table[key])} and {spelled(number)}"
            raise Unreadable(f"{shown(spelled(typed_key))} is given both {both}. Keep only one.")
    return tuple(sorted(table.items()))


def _entries(value: object, form: str) -> Iterator[tuple[object, ...]]:
    for item in value.items() if isinstance(value, dict) else as_list(value):
        while isinstance(item, str) and (found := re.match(_ENTRY, item)):
            yield found[1].strip(), found[2]
            item = item[found.end() :]
        if isinstance(item, tuple) and len(item) == 2:
            yield item
        elif item != "":
            raise Unreadable(f"give {form}.")


def _cargo(value: object) -> Cargo:
    return tuple(sorted(several(whole(1), between=r"\s*[,+-]\s*|\s+")(value)))
