"""Reading one turn of a record: its throws, or its score alone."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from solver.game.dice import Dice, without
from solver.game.record import TurnPlay, between_dice, written_throw
from solver.game.rules import BUST, STOP, Keep, Position, Rules, Score
from solver.numerals import counted, exact, listed
from solver.options.readers import rational
from solver.options.record.throws import TypedThrow, partings
from solver.options.values import Unreadable

_SCORE = re.compile(r"[0-9]{1,99}([./][0-9]{1,99})?")
_ENDS_IN_BUST = re.compile(r"(?i)(.*)\bbust")

Reading = tuple[Keep, Position]  # the move before a throw, and the position after it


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
    position, choices = rules.start, list[tuple[Position, Keep]]()
    for throw in throws:
        if not position.rolls_left:
            raise Unreadable(
                f"{throw.text} is one throw too many for {counted(rules.rolls, 'roll')}."
            )
        keep, after = _only_reading(throw, rules, position)
        if position.cargo is not None:
            choices.append((position, keep))
        position = after
    if position.cargo is None and position.rolls_left:
        left = counted(position.rolls_left, "roll")
        raise Unreadable(
            f"there is no crew yet, with {left} left. Give every throw, or write bust."
        )
    if position.cargo is not None and rules.moves(position) != [STOP]:
        choices.append((position, STOP))
    return TurnPlay(tuple(choices), rules.score(position), position.rolls_left)


def _only_reading(throw: TypedThrow, rules: Rules, position: Position) -> Reading:
    readings = list(_readings(throw, rules, position))
    if len(readings) == 1:
        return readings[0]
    if not readings:
        raise Unreadable(f"{throw.text} cannot be the next throw. {_expected(rules, position)}")
    first, second = (_in_full(rules, reading) for reading in readings[:2])
    raise Unreadable(
        f"{throw.text} leaves open what was kept of the cargo {listed(position.cargo or ())}. "
        f"Give the kept dice in brackets and then the thrown ones, as in {first} or {second}."
    )


def _readings(throw: TypedThrow, rules: Rules, position: Position) -> Iterator[Reading]:
    keeps = [STOP] if position.cargo is None else rules.moves(position)[1:]
    for keep in keeps:
        in_hand = position if keep is STOP else rules.pick_up(position, keep)
        if (thrown := _thrown(throw, rules, position.locked, in_hand)) is not None:
            yield keep, rules.throw(in_hand, thrown)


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


def _in_full(rules: Rules, reading: Reading) -> str:
    keep, after = reading
    return written_throw(keep, without(after.cargo or (), keep or ()), between_dice(rules))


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
    kept = " or ".join(named) + ", and so on," * (len(keeps) > 4)
    allowed = f"a re-roll keeps {kept} and throws the rest" if keeps else "the turn is over"
    cure = " If your table lets you keep dice, add --reroll any." * (keeps == [()])
    return (
        f"With the cargo {listed(position.cargo)} under --reroll {rules.reroll}, {allowed}.{cure}"
    )
