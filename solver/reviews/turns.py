"""Reading one turn of a record: its throws, or its score alone."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.game.dice import Dice, without
from solver.game.rules import BUST, STOP, Keep, Position, Rules
from solver.game.state import TurnPlay
from solver.numerals import counted, exact, listed
from solver.options.readers import rational
from solver.options.values import Unreadable
from solver.reviews.record import between_dice, written_throw
from solver.reviews.words import BUST_WORD, has_date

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
_DECORATION = re.compile(r"(?i)[\ufe0e\ufe0f\u20e3\U0001f300-\U0001faff]|(?:points|pts)\b")

_BUST = re.compile(rf"(?i){BUST_WORD}|[-\u2010-\u2014\u2212]")
_LAST_BUST = re.compile(rf"(?i)(?:-> *)?[(=>\u2192 ]*(?<!\w)(?:{BUST_WORD})\)?$")
_NUMBER = r"[0-9]{1,99}(?:[./][0-9]{1,99})?"
_SAYS_SCORE = re.compile(rf"(.+)(?:=>?|->|\u2192) *({_NUMBER})")
_ENDS_IN_NUMBER = re.compile(rf"(.*[0-9\])])[\s,;/|(+\u2013\u2014-]+({_NUMBER})\)?")
_scores = lru_cache(16)(lambda rules: frozenset(rules.scores()))


class _LeftOpen(Unreadable):
    """A throw that can be read in two ways."""


class TypedThrow(NamedTuple):
    text: str
    kept: Dice | None  # the dice in brackets, if it has brackets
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
    if not (found := _THROW.fullmatch(text)):
        raise Unreadable("this is no turn. Write throws, a score or bust, and # before a remark.")
    die = "[0-9]" if faces < 10 else "[0-9]{1,9}"
    kept, dice = (tuple(sorted(map(int, re.findall(die, part or "")))) for part in found.groups())
    for face in (face for face in kept + dice if not 1 <= face <= faces):
        commas = " Put commas between the dice." if faces > 9 else ""
        raise Unreadable(f"a die of {faces} faces has no face {face}.{commas}")
    return TypedThrow(text, None if found[1] is None else kept, dice)


@lru_cache(4096)
def read_turn(text: str, rules: Rules, is_ours: bool = False) -> TurnPlay:
    """A turn of at most the rolls in `rules`. In a text that `is_ours`, no score follows throws."""
    if not (text := _plain(text)):
        raise Unreadable("the turn is missing. Give its throws, its score, or bust.")
    text = "0" if _BUST.fullmatch(text) else text
    score = rational(text) if re.fullmatch(_NUMBER, text) else None
    if score is None or score > 10 * max(_scores(rules)):  # pandas saves a throw as 65412.0
        text = text if score is None else text.removesuffix(".0")
        return _first_that_fits(text, rules) if is_ours else _from_text(text, rules)
    is_score = score in _scores(rules) and ("/" not in text or text == str(score))
    if len(text) == rules.dice and (play := turn_or_none(dice := ",".join(text), rules)):
        if is_score:
            raise Unreadable(f"{text} may be a score or a throw. Write {text}.0 or {dice}")
        return play
    if not is_score:
        crews = sorted(_scores(rules) - {BUST})
        cure = f"Write bust, a score from {exact(crews[0])} to {exact(crews[-1])}, or the throws."
        raise Unreadable(f"no turn of {counted(rules.rolls, 'roll')} can score {text}. {cure}")
    return TurnPlay((), score, 0)


def _plain(text: str) -> str:
    """A turn without its comment, and with digits for pictures of dice."""
    text = unicodedata.normalize("NFKC", _DECORATION.sub("", text.partition("#")[0]))
    text = _GLYPHS.sub(lambda dice: ",".join(str(ord(die) - 0x267F) for die in dice[0]), text)
    return text.strip().rstrip(",;.! ")


@lru_cache(4096)
def turn_or_none(text: str, rules: Rules) -> TurnPlay | None:
    try:
        return read_turn(text, rules)
    except Unreadable:
        return None


@lru_cache(4096)
def has_throws(text: str, rules: Rules) -> bool:
    """Whether a text has the dice of a whole throw, which no date or total has."""
    die = f"[1-{rules.faces}]" if rules.faces < 10 else "[0-9]+\\b"
    found = re.search(rf"(?<![0-9])(?:{die}[ ,-]*){{{rules.dice}}}(?![0-9])", _plain(text))
    if play := turn_or_none(text, rules):
        return bool(found) and rational(_plain(text)) != play.score
    return bool(found) and rules.dice > 3 and not has_date(text)


def is_turn(text: str, rules: Rules) -> bool:
    """Whether a text is a turn, or was meant as one since it has throws."""
    return bool(turn_or_none(text, rules)) or has_throws(text, rules)


def _from_text(text: str, rules: Rules) -> TurnPlay:
    """Throws, which `bust` or the score may follow."""
    if said := _SAYS_SCORE.fullmatch(_LAST_BUST.sub("= 0", text)):
        return _with_score(said[1], said[2], rules)
    said = _ENDS_IN_NUMBER.fullmatch(text)
    as_score = turn_or_none(f"{said[1]} = {said[2]}", rules) if said else None
    try:
        as_dice = _first_that_fits(text, rules)
    except Unreadable as fault:
        if as_score and not isinstance(fault, _LeftOpen):
            return as_score
        raise
    if not (said and as_score) or as_score == as_dice:
        return as_dice
    before, last = said.groups()
    if moves := len(as_score.choices):
        dice = f"[{listed(as_dice.choices[moves - 1][1] or ())}]{last}"
    elif (dice := ",".join(last)) == last or rules.faces > 9:
        return as_dice  # a crew and its one cargo die
    raise Unreadable(
        f"{last} may be the score, or dice. For the score write {before} = {last}, "
        f"and for the dice {before} {dice}"
    )


def _with_score(throws: str, score: str, rules: Rules) -> TurnPlay:
    """The crew alone, as in `654 = 9`, tells no more than the score does."""
    if re.sub("[ ,+-]", "", throws) == "".join(map(str, rules.sequence)) and rational(score):
        return read_turn(score, rules)
    play = _first_that_fits(throws, rules)
    if play.score != rational(score):
        raise Unreadable(f"these throws score {exact(play.score)}. Correct them, or what follows.")
    return play


def _first_that_fits(text: str, rules: Rules) -> TurnPlay:
    """The first way to part throws that fits, or else the fault of one that has all the dice."""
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
        raise Unreadable(f"there is no crew yet, with {left} left. Give all throws, or write bust.")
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
    if position.cargo is None:
        held, count = listed(position.held) or "nothing", rules.in_hand(position)
        return f"With {held} set aside it has {counted(count, 'die', 'dice')}, and then a space."
    keeps = [f"[{listed(keep)}]" if keep else "no die" for keep in rules.moves(position)[1:]]
    kept = " or ".join(keeps[:4]) + (", and so on" if keeps[4:] else "")
    allowed = f"a re-roll keeps {kept}" if keeps else "the turn is over"
    cure = " If your table lets you keep dice, add --reroll any." if keeps == ["no die"] else ""
    return f"With {position.in_words()} under --reroll {rules.reroll}, {allowed}.{cure}"
