"""Reading one turn of a record: its throws, or its score alone."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.game.dice import Dice, without
from solver.game.rules import BUST, STOP, Keep, Position, Rules, Score
from solver.game.state import TurnPlay
from solver.numerals import counted, exact, listed
from solver.options.readers import rational
from solver.options.values import Unreadable
from solver.reviews.record import between_dice, written_throw

# A space parts the throws. People also put spaces between dice, and commas between throws, so
# where spaces give no turn, these other ways are tried in order.
_BETWEEN_THROWS = (
    r"(?<=[0-9]) +(?=[0-9])",  # 63321 5421, or 6,3,3,2,1 5,4,2,1
    r", +| +- +",  # 6 3 3 2 1, 5 4 2 1
    r"(?<=[0-9]{2})[ ,-]+|[ ,-]+(?=[0-9]{2})",  # 63321-5421
    r"  ",  # 6 3 3 2 1  5 4 2 1
    r";",  # 6 3 3 2 1 / 5 4 2 1, or one throw
)
_SPELLINGS = str.maketrans("()/|+\u2010\u2011\u2012\u2013\u2014\u2212", "[];;,------")
_THROW = re.compile(r"(?:\[([0-9 ,-]*)\])?([0-9 ,-]*)")
_BRACKETS = re.compile(r"\[([0-9 ,-]*)\][ ,-]*")
_LISTS = re.compile(r"\[?(?:[ ,;]*\[[0-9 ,-]+\])+ *\]?")  # [6, 4, 3, 3, 1] [5, 4, 2, 1]
_GLYPHS = re.compile("[\u2680-\u2685]+")
_EMOJI_MARKS = re.compile("[\ufe0e\ufe0f\u20e3]")

BUST_WORD = r"bust(?:ed)?|d?nq|no crew|[x\xd7\u2717\u274c]"
_BUST = re.compile(rf"(?i){BUST_WORD}|[-\u2010-\u2014\u2212]")
_ENDS_IN_BUST = re.compile(rf"(?i)(.+)(?<!\w)(?:{BUST_WORD})\)?")
_NUMBER = r"[0-9]{1,99}(?:[./][0-9]{1,99})?"
_SCORE = re.compile(_NUMBER)
_SAYS_SCORE = re.compile(rf"(.+)(?:=>?|->|\u2192) *({_NUMBER})")
_ENDS_IN_NUMBER = re.compile(rf"(.*[0-9\])])[\s,;/|(\u2013\u2014-]+({_NUMBER})\)?")


class _LeftOpen(Unreadable):
    """A throw that can be read in two ways."""


class TypedThrow(NamedTuple):
    """`kept` are the dice in brackets, or None without brackets."""

    text: str
    kept: Dice | None
    dice: Dice


def _partings(text: str, faces: int) -> Iterator[list[TypedThrow]]:
    """Each way to part a turn into throws, the usual one first."""
    text = re.sub(r"\s{2,}|\t", "  ", text.translate(_SPELLINGS))
    if _LISTS.fullmatch(text):
        text = ";".join(",".join(dice.split()) for dice in re.findall(r"\[([^][]+)\]", text))
    text = _BRACKETS.sub(lambda found: f";[{','.join(re.findall('[0-9]+', found[1]))}]", text)
    for between in _BETWEEN_THROWS if faces < 10 else _BETWEEN_THROWS[:2] + _BETWEEN_THROWS[3:]:
        parts = (part.strip(" ,-") for part in re.split(f";|{between}", text))
        yield [_throw(part, faces) for part in parts if part]


def _throw(text: str, faces: int) -> TypedThrow:
    found = _THROW.fullmatch(text)
    if not found:
        raise Unreadable(
            "this is no turn. Write the throws, a score or bust after a name and a colon, as in "
            "Ann: 63321 5421 66, or in that player's column of a sheet. Begin a remark with #."
        )
    kept = None if found[1] is None else _dice(found[1], faces)
    return TypedThrow(text, kept, _dice(found[2], faces))


def _dice(text: str, faces: int) -> Dice:
    numerals = re.findall("[0-9]" if faces < 10 else "[0-9]+", text)
    for numeral in numerals:
        if len(numeral) > len(str(faces)) or not 1 <= int(numeral) <= faces:
            commas = " Put commas between the dice." if faces > 9 else ""
            raise Unreadable(
                f"a die has no face {numeral[:20]}. The faces are 1 to {faces}.{commas}"
            )
    return tuple(sorted(map(int, numerals)))


def read_turn(text: str, rules: Rules, needs_throws: bool) -> TurnPlay:
    """A turn from its text. `rules` has the rolls that this seat may take.

    `needs_throws` refuses a score alone, which does not tell how many rolls a leader used.
    """
    text = _plain(text)
    if not text:
        raise Unreadable("the turn is missing. Give its throws, its score, or bust.")
    if _BUST.fullmatch(text):
        return TurnPlay((), BUST, 0)
    score = rational(text) if _SCORE.fullmatch(text) else None
    if score is None:
        return _from_text(text, rules)
    if score > 10 * max(_scores(rules)):
        return _from_text(text.removesuffix(".0"), rules)  # as pandas saves a column of numbers
    if len(text) == rules.dice and (play := _or_none(text, rules)):
        if score in _scores(rules):
            raise Unreadable(
                f"{text} could be a score or a throw. Write {text}.0 for the score, "
                f"or {','.join(text)} for the throw."
            )
        return play
    if score not in _scores(rules):
        crews = _scores(rules) - {BUST}
        raise Unreadable(
            f"no turn of {counted(rules.rolls, 'roll')} can score {exact(score)}. Write bust, "
            f"a score from {exact(min(crews))} to {exact(max(crews))}, or the throws."
        )
    if needs_throws and score != BUST:
        raise Unreadable("the leader sets the rolls, so give the leader's throws.")
    return TurnPlay((), score, 0)


def _plain(text: str) -> str:
    """A turn without its comment, and with digits for any pictures of dice."""
    text = unicodedata.normalize("NFKC", _EMOJI_MARKS.sub("", text.partition("#")[0]))
    text = _GLYPHS.sub(lambda dice: ",".join(str(ord(die) - 0x267F) for die in dice[0]), text)
    return text.strip().rstrip(",;.! ")


@lru_cache(4096)
def turn_or_none(text: str, rules: Rules) -> TurnPlay | None:
    try:
        return read_turn(text, rules, needs_throws=False)
    except Unreadable:
        return None


def has_throws(text: str, rules: Rules) -> bool:
    """Whether a text is a turn with its dice, which no date or total is likely to be."""
    return _or_none(_plain(text), rules) is not None


def score_doubt(text: str, rules: Rules) -> str:
    """A note on a turn whose last throw may be its score, as in `65466 12`, or else no words."""
    text = _plain(text)
    if not (found := _ENDS_IN_NUMBER.fullmatch(text)):
        return ""
    before, last = found.groups()
    as_score, as_read = _or_none(f"{before} = {last}", rules), _or_none(text, rules)
    if not (as_read and as_score and as_score.choices) or as_read == as_score:
        return ""
    position, keep = as_read.choices[len(as_score.choices) - 1]
    dice = last if keep or rules.faces > 9 else ",".join(last)
    throw = dice if "," in dice else f"[{listed(keep or ())}]{dice}"
    return (
        f"{last} was read as a re-roll of the cargo {listed(position.cargo or ())}, but it may be "
        f"the score. For the score write {before} = {last}, and for the re-roll {before} {throw}"
    )


@lru_cache(16)
def _scores(rules: Rules) -> frozenset[Score]:
    return frozenset(rules.scores())


def _or_none(text: str, rules: Rules) -> TurnPlay | None:
    try:
        return _from_text(text, rules)
    except Unreadable:
        return None


def _from_text(text: str, rules: Rules) -> TurnPlay:
    """Throws, which `bust` or the score may follow. A last number is a throw if it can be one."""
    if said := _ENDS_IN_BUST.fullmatch(text):
        play = _first_that_fits(said[1].rstrip(" (=>\u2192"), rules)
        if play.score != BUST:
            raise Unreadable(f"these throws are no bust: they score {exact(play.score)}.")
        return play
    if said := _SAYS_SCORE.fullmatch(text):
        play = _first_that_fits(said[1], rules)
        if play.score != rational(said[2]):
            raise Unreadable(f"these throws score {exact(play.score)}. Correct them, or the score.")
        return play
    try:
        return _first_that_fits(text, rules)
    except Unreadable as fault:
        said = None if isinstance(fault, _LeftOpen) else _ENDS_IN_NUMBER.fullmatch(text)
        if said and (scored := _or_none(f"{said[1]} = {said[2]}", rules)):
            return scored
        raise


def _first_that_fits(text: str, rules: Rules) -> TurnPlay:
    """The turn from the first way of parting the text into throws that the rules allow.

    If no way does, the fault is that of the first way that begins with all the dice.
    """
    faults = []
    for throws in _partings(text, rules.faces):
        try:
            return _from_throws(throws, rules)
        except Unreadable as fault:
            faults.append((not throws or len(throws[0].dice) != rules.dice, fault))
    raise min(faults, key=lambda pair: pair[0])[1]


def _from_throws(throws: list[TypedThrow], rules: Rules) -> TurnPlay:
    """Play the turn by the rules. Each typed throw tells both the move before it and its dice."""
    position, choices = rules.start, []
    for throw in throws:
        if not position.rolls_left:
            rolls = counted(rules.rolls, "roll")
            raise Unreadable(f"{throw.text} is one throw too many for {rolls}.")
        keep, dice = _only_reading(throw, rules, position)
        if keep is not None:
            choices.append((position, keep))
            position = rules.pick_up(position, keep)
        position = rules.throw(position, dice)
    if position.cargo is None and position.rolls_left:
        left = counted(position.rolls_left, "roll")
        raise Unreadable(
            f"there is no crew yet, with {left} left. Give every throw, or write bust."
        )
    last = [(position, STOP)] if rules.keep_sizes(position) else []
    return TurnPlay((*choices, *last), rules.score(position), position.rolls_left)


def _only_reading(throw: TypedThrow, rules: Rules, position: Position) -> tuple[Keep, Dice]:
    """The cargo dice that were kept (None before there is a cargo), and the dice that fell."""
    readings = []
    for keep in [None] if position.cargo is None else rules.moves(position)[1:]:
        in_hand = position if keep is None else rules.pick_up(position, keep)
        if (thrown := _thrown(throw, rules, position.locked, in_hand)) is not None:
            readings.append((keep, thrown))
    if len(readings) == 1:
        return readings[0]
    if not readings:
        raise Unreadable(f"{throw.text} cannot be the next throw. {_expected(rules, position)}")
    first, second = (written_throw(*each, between_dice(rules)) for each in readings[:2])
    raise _LeftOpen(
        f"{throw.text} leaves open what was kept of the cargo {listed(position.cargo or ())}. "
        f"Give the kept dice in brackets and then the thrown ones, as in {first} or {second}."
    )


def _thrown(throw: TypedThrow, rules: Rules, locked: Dice, in_hand: Position) -> Dice | None:
    """The dice that fell, if a throw can have been made from this position."""
    kept = in_hand.cargo or ()
    lying = tuple(sorted(in_hand.held + kept))
    if len(throw.dice) == rules.in_hand(in_hand):
        # Brackets may take in the crew, and may leave out the dice that were locked before.
        return throw.dice if throw.kept in (None, kept, lying, without(kept, locked)) else None
    on_table = throw.dice + (throw.kept or ())
    if len(on_table) == rules.dice and throw.kept in (None, kept) and not without(lying, on_table):
        return without(on_table, lying)
    return None


def _expected(rules: Rules, position: Position) -> str:
    if position == rules.start:
        return f"The first has all {rules.dice} dice, and a space parts it from the next."
    if position.cargo is None:
        count = counted(rules.in_hand(position), "die", "dice")
        if not position.held:
            return f"Nothing is set aside yet, so {count} are thrown."
        return f"With {listed(position.held)} set aside, give the other {count}, or all of them."
    keeps = rules.moves(position)[1:]
    named = [f"[{listed(keep)}]" if keep else "no die" for keep in keeps[:4]]
    kept = " or ".join(named) + (", and so on," if len(keeps) > 4 else "")
    allowed = f"a re-roll keeps {kept} and throws the rest" if keeps else "the turn is over"
    cure = " If your table lets you keep dice, add --reroll any." if keeps == [()] else ""
    return (
        f"With the cargo {listed(position.cargo)} under --reroll {rules.reroll}, {allowed}.{cure}"
    )
