"""Reading one turn of a record: its throws, or its score alone."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.game.dice import Dice, without
from solver.game.rules import BUST, STOP, Keep, Position, Rules, Score
from solver.game.state import TurnPlay, play_turn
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


_SCORE = re.compile(r"[0-9]{1,99}([./][0-9]{1,99})?")
_ENDS_IN_BUST = re.compile(r"(?i)(.*)\bbust")

Reading = tuple[Keep, Dice]  # the move before a throw, and the dice that fell


class TypedThrow(NamedTuple):
    """`kept` are the dice in brackets, or None without brackets."""

    text: str
    kept: Dice | None
    dice: Dice


def partings(text: str, faces: int) -> Iterator[list[TypedThrow]]:
    """Each way to part a turn into throws, the usual one first."""
    text = re.sub(r"\s{2,}|\t", "  ", text.translate(_SPELLINGS))
    text = _BRACKETS.sub(lambda found: f";[{','.join(re.findall('[0-9]+', found[1]))}]", text)
    for between in _BETWEEN_THROWS if faces < 10 else _BETWEEN_THROWS[:2] + _BETWEEN_THROWS[3:]:
        parts = (part.strip(" ,-") for part in re.split(f";|{between}", text))
        yield [_throw(part, faces) for part in parts if part]


def _throw(text: str, faces: int) -> TypedThrow:
    found = _THROW.fullmatch(text)
    if not found:
        raise Unreadable(
            "this is no turn. Write a name and a colon, and then the throws, a score or bust, "
            "as in Ann: 63321 5421 66"
        )
    return TypedThrow(
        text, None if found[1] is None else _dice(found[1], faces), _dice(found[2], faces)
    )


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
    """`rules` has the rolls of this seat. `needs_throws` is for a leader who sets the rolls."""
    text = unicodedata.normalize("NFKC", text.partition("#")[0]).strip().rstrip(",;.! ")
    if not text:
        raise Unreadable("the turn is missing. Give its throws, its score, or bust.")
    if text.lower() == "bust":
        return TurnPlay((), BUST, 0)
    score = rational(text) if _SCORE.fullmatch(text) else None
    if score is None or score > 10 * max(_scores(rules)):
        return _from_text(text, rules)
    if len(text) == rules.dice and (play := _or_none(text, rules)):
        if score in _scores(rules):
            raise Unreadable(
                f"{text} could be a score or a throw. Write {text}.0 for the score, "
                f"or {','.join(text)} for the throw."
            )
        return play
    return _from_score(score, rules, needs_throws)


@lru_cache(16)
def _scores(rules: Rules) -> frozenset[Score]:
    return frozenset(rules.scores())


def _from_score(score: Score, rules: Rules, needs_throws: bool) -> TurnPlay:
    if score not in _scores(rules):
        crews = _scores(rules) - {BUST}
        raise Unreadable(
            f"no turn of {counted(rules.rolls, 'roll')} can score {exact(score)}. Write bust, "
            f"a score from {exact(min(crews))} to {exact(max(crews))}, or the throws."
        )
    if needs_throws and score != BUST:
        raise Unreadable("the leader sets the rolls, so give the leader's throws.")
    return TurnPlay((), score, 0)


def _or_none(text: str, rules: Rules) -> TurnPlay | None:
    try:
        return _from_text(text, rules)
    except Unreadable:
        return None


def _from_text(text: str, rules: Rules) -> TurnPlay:
    said_bust = _ENDS_IN_BUST.fullmatch(text)
    play = _first_that_fits(said_bust[1] if said_bust else text, rules)
    if said_bust and play.score != BUST:
        raise Unreadable(f"these throws are no bust: they score {exact(play.score)}.")
    return play


def _first_that_fits(text: str, rules: Rules) -> TurnPlay:
    """If none fits, the fault is that of the first parting that begins with a whole throw."""
    faults = []
    for throws in partings(text, rules.faces):
        try:
            return _from_throws(throws, rules)
        except Unreadable as fault:
            faults.append((not throws or len(throws[0].dice) != rules.dice, fault))
    raise min(faults, key=lambda pair: pair[0])[1]


def _from_throws(throws: list[TypedThrow], rules: Rules) -> TurnPlay:
    """Play the turn by the rules. Each typed throw tells both the move before it and its dice."""
    waiting, position, dice = deque(throws), rules.start, Dice()

    def read_next() -> Keep:
        nonlocal dice
        keep, dice = _only_reading(waiting.popleft(), rules, position)
        return keep

    def choose(_: Position) -> Keep:
        return read_next() if waiting else STOP

    def throw(in_hand: Position) -> Dice:
        nonlocal position
        if in_hand.cargo is None:
            if not waiting:
                left = counted(in_hand.rolls_left, "roll")
                raise Unreadable(
                    f"there is no crew yet, with {left} left. Give every throw, or write bust."
                )
            read_next()
        position = rules.throw(in_hand, dice)
        return dice

    play = play_turn(rules, position, choose, throw)
    if waiting and position.rolls_left:
        raise _not_next(waiting[0], rules, position)
    if waiting:
        rolls = counted(rules.rolls, "roll")
        raise Unreadable(f"{waiting[0].text} is one throw too many for {rolls}.")
    return play


def _not_next(throw: TypedThrow, rules: Rules, position: Position) -> Unreadable:
    return Unreadable(f"{throw.text} cannot be the next throw. {_expected(rules, position)}")


def _only_reading(throw: TypedThrow, rules: Rules, position: Position) -> Reading:
    readings = list(_readings(throw, rules, position))
    if len(readings) == 1:
        return readings[0]
    if not readings:
        raise _not_next(throw, rules, position)
    first, second = (written_throw(*each, between_dice(rules)) for each in readings[:2])
    raise Unreadable(
        f"{throw.text} leaves open what was kept of the cargo {listed(position.cargo or ())}. "
        f"Give the kept dice in brackets and then the thrown ones, as in {first} or {second}."
    )


def _readings(throw: TypedThrow, rules: Rules, position: Position) -> Iterator[Reading]:
    keeps = [STOP] if position.cargo is None else rules.moves(position)[1:]
    for keep in keeps:
        in_hand = position if keep is STOP else rules.pick_up(position, keep)
        if (thrown := _thrown(throw, rules, position.locked, in_hand)) is not None:
            yield keep, thrown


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
    keeps = [keep for keep in rules.moves(position) if keep is not STOP]
    named = [f"[{listed(keep)}]" if keep else "no die" for keep in keeps[:4]]
    kept = " or ".join(named) + (", and so on," if len(keeps) > 4 else "")
    allowed = f"a re-roll keeps {kept} and throws the rest" if keeps else "the turn is over"
    cure = " If your table lets you keep dice, add --reroll any." if keeps == [()] else ""
    return (
        f"With the cargo {listed(position.cargo)} under --reroll {rules.reroll}, {allowed}.{cure}"
    )
