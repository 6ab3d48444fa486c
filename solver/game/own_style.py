"""A style that is a user's function."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from operator import index
from typing import Any

from solver.errors import QuestionError
from solver.game.dice import Dice
from solver.game.functions import NamedFunction, raised, short
from solver.game.rules import STOP, Keep, Position, Rules
from solver.game.styles import Habit, TurnContext
from solver.numerals import counted, exact, whole_if_can


@dataclass(frozen=True)
class View:
    """What a style of your own is shown. It returns one of `moves`, which are the dice to keep.

    Keeping the whole cargo is stopping. `to_beat` is 0 for a bust, and for nobody to beat.
    `seat` counts from 1, and `after` is the number of players still to come. In a tie-break, both
    count only the tied players.
    """

    cargo: tuple[int, ...]
    locked: tuple[int, ...]
    rolls_left: int
    to_beat: Fraction | int
    moves: tuple[tuple[int, ...], ...]
    seat: int = 1
    after: int = 0


class OwnStyle(NamedFunction, Habit):
    watches_scores = watches_dice = watches_seats = True

    def move(self, rules: Rules, position: Position, context: TurnContext) -> Keep:
        moves = moves_as_dice(rules, position)
        if len(moves) == 1 or not rules.can_arise(position):
            return STOP  # there is no choice, or no play leads here
        view = View(
            cargo=moves[0],
            locked=position.locked,
            rolls_left=position.rolls_left,
            to_beat=whole_if_can(context.to_beat),
            moves=moves,
            seat=context.seat + 1,
            after=context.after,
        )
        try:
            answer = self.function(view)
            kept = as_dice(getattr(answer, "keep", answer), rules.dice)
        except Exception as error:
            raise self._refusal(position, context, f"raised {raised(error)}.") from error
        if kept not in moves:
            legal = ", ".join(map(str, moves))
            raise self._refusal(
                position, context, f"returned {short(answer)}. Return the dice to keep: {legal}."
            )
        return STOP if kept == view.cargo else kept

    def _refusal(self, position: Position, context: TurnContext, what: str) -> QuestionError:
        players = context.seat + 1 + context.after
        seat = f" in seat {context.seat + 1} of {players}" if players > 1 else ""
        return QuestionError(
            f"With {position.in_words()}, {counted(position.rolls_left, 'roll')} left and "
            f"{exact(context.to_beat)} to beat{seat}, the style {self} {what}"
        )


def moves_as_dice(rules: Rules, position: Position) -> tuple[Dice, ...]:
    """The legal moves as users see them, with the whole cargo for stopping."""
    return tuple([position.cargo or () if keep is STOP else keep for keep in rules.moves(position)])


def as_dice(value: object, most: int) -> Dice | None:
    """Whole numbers in ascending order, or None if the value is no list of them."""
    items: list[Any] = list(islice(value, most + 1)) if isinstance(value, Iterable) else [None]
    try:
        return None if bool in map(type, items) else tuple(sorted(map(index, items)))
    except TypeError:
        return None
