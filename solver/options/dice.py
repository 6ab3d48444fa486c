"""Reading dice: `65422`, `6 5 4 2 2`, `6,5,4,2,2`, `6-5-4-2-2`, or a list."""

import re
from typing import NamedTuple

from solver.game.dice import Dice
from solver.options.values import Unreadable, as_fraction, as_list, spelled

_DICE = r"([0-9]+([\s,;+-]+[0-9]{1,9})*[\s,]*)?"


class _Numeral(NamedTuple):
    """A number among the dice, and the faces that it gives if each digit is a die."""

    value: int
    digits: Dice


class TypedDice:
    """Dice before the rules are known: `12` may be one die, two dice, or a cargo's total."""

    def __init__(self, value: object) -> None:
        items = [_numerals(item) for item in as_list(value)]
        self.valid = None not in items  # refused only where the dice are used
        self.numbers = tuple(numeral.value for item in items for numeral in item or ())
        self.digits = tuple(d for item in items for numeral in item or () for d in numeral.digits)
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


def _numerals(item: object) -> list[_Numeral] | None:
    if isinstance(item, str):
        if not re.fullmatch(_DICE, item.strip()):
            return None
        return [_numeral(int(word), list(map(int, word))) for word in re.findall("[0-9]+", item)]
    number = as_fraction(item)
    if number is None or number < 0 or number.denominator > 1:
        return None
    rest, digits = int(number), list[int]()
    while rest or not digits:
        rest, last = divmod(rest, 10)
        digits.insert(0, last)
    return [_numeral(int(number), digits)]


def _numeral(value: int, digits: list[int]) -> _Numeral:
    """No die shows 0, so a number with a 0 in it is one face. Its first nine digits name it."""
    if 0 in digits:
        return _Numeral(value, (value // 10 ** max(0, len(digits) - 9),))
    return _Numeral(value, tuple(digits))
