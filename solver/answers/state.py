"""State: a game in play, for people who step through it themselves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Any

from solver.answers.match import AdmiralChoice
from solver.answers.moves import Move
from solver.errors import QuestionError
from solver.game.dice import Dice
from solver.game.frozen import FrozenDict
from solver.game.functions import short
from solver.game.own_style import as_dice, moves_as_dice
from solver.game.rules import STOP, Position
from solver.game.setup import Setup
from solver.game.state import GameOver, InTurn, PlayState, RollOff, StarterChoice
from solver.numerals import counted, listed
from solver.options.catalog import DiceArg
from solver.options.readers import TypedDice
from solver.options.values import Unreadable, flat

_MOST_THROWS = 1_000_000
_NO_TURN = Position((), None, 0)


@dataclass(frozen=True, repr=False)
class State:
    """A moment in a game, from `Game.start()`. `throw` and `play` return new states.

    Either the `seat` has `moves`, or the dice have `chances()`, or the game is `over`. Seats count
    from 1, and a player keeps the seat of the first round, whoever starts the later ones.
    """

    __module__ = "solver"

    setup: Setup  # of the whole game
    now: PlayState

    @property
    def over(self) -> bool:
        return self.now.over

    @property
    def seat(self) -> int | None:
        """Whose turn or choice it is. None in a roll-off and at the end."""
        return None if self.now.player is None else self.now.player + 1

    @property
    def moves(self) -> tuple[Any, ...]:
        """The dice that may be kept, the whole cargo first; or the seats that an Admiral may make
        start. There are none while dice are to be thrown."""
        now = self.now
        if isinstance(now, InTurn):
            return () if now.in_hand else moves_as_dice(self.setup.rules, now.position)
        return tuple(player + 1 for player in now.moves)

    def chances(self) -> Mapping[Any, Fraction]:
        """Each sorted throw with its chance; in a roll-off, each seat that can take the place."""
        now = self.now
        if isinstance(now, InTurn):
            _admit_throws(now.progress.round, now.in_hand)
            return now.chances()
        return FrozenDict({player + 1: chance for player, chance in now.chances().items()})

    def throw(self, dice: DiceArg) -> "State":
        """The state after these dice have fallen, or after this seat has taken a roll-off."""
        now = self.now
        if isinstance(now, RollOff):
            return State(self.setup, now.throw(self._player("throw", dice, self.chances())))
        if not (isinstance(now, InTurn) and now.in_hand):
            raise self._refusal("throw", dice, "no dice are to be thrown.")
        thrown = self._dice("throw", dice)
        if len(thrown) != now.in_hand:
            count = counted(now.in_hand, "die", "dice")
            raise self._refusal("throw", dice, f"give the {count} just thrown.")
        return State(self.setup, now.throw(thrown))

    def play(self, move: DiceArg | Move | AdmiralChoice) -> "State":
        """The state after one of `moves`, or after a move that a `Policy` has given."""
        now, moves = self.now, self.moves
        if isinstance(now, StarterChoice):
            seat = move.seat if isinstance(move, AdmiralChoice) else move
            return State(self.setup, now.play(self._player("play", seat, moves)))
        if not (isinstance(now, InTurn) and moves):
            raise self._refusal("play", move, "there is no move to make.")
        kept = move.keep if isinstance(move, Move) else self._dice("play", move)
        if kept not in moves:
            raise self._refusal("play", kept, f"keep one of {', '.join(map(str, moves))}.")
        return State(self.setup, now.play(STOP if kept == moves[0] else kept))

    # What is on the table

    @property
    def held(self) -> tuple[int, ...]:
        """The dice of the crew that are set aside."""
        return self._position.held

    @property
    def cargo(self) -> tuple[int, ...] | None:
        """The cargo dice on the table: during a re-roll, the kept ones. None without a crew."""
        return self._position.cargo

    @property
    def locked(self) -> tuple[int, ...]:
        return self._position.locked

    @property
    def rolls_left(self) -> int:
        return self._position.rolls_left

    @property
    def order(self) -> tuple[int, ...]:
        """The seats that play this round or tie-break, from its starter on."""
        return tuple(player + 1 for player in self.now.progress.players)

    @property
    def scores(self) -> tuple[Fraction, ...]:
        """This round's scores so far, in the order of play. A bust is 0."""
        return tuple(map(Fraction, self.now.progress.scores))

    @property
    def standings(self) -> tuple[Any, ...]:
        """By seat, in a match."""
        return self.now.progress.standings

    @property
    def payoffs(self) -> tuple[Fraction, ...] | None:
        """By seat, what the game has paid under its goal. None until it is over."""
        return tuple(map(Fraction, self.now.payoffs)) if isinstance(self.now, GameOver) else None

    def __repr__(self) -> str:
        facts = [self._next_step(), self.scores and f"scores {listed(self.scores)}"]
        facts.append(self.standings and f"standings {listed(self.standings)}")
        return f"<State: {'; '.join(fact for fact in facts if fact)}>"

    @property
    def _position(self) -> Position:
        return self.now.position if isinstance(self.now, InTurn) else _NO_TURN

    def _next_step(self) -> str:
        now, left = self.now, f"{counted(self.rolls_left, 'roll')} left"
        if isinstance(now, InTurn) and now.in_hand:
            lying = listed(self.held + (self.cargo or ()))
            dice = counted(now.in_hand, "die", "dice") + (lying and f" beside {lying}")
            return f"seat {self.seat} throws {dice}, {left}"
        if isinstance(now, InTurn):
            cargo = now.position.in_words()
            return f"seat {self.seat} has {cargo}, {left}"
        if isinstance(now, RollOff):
            return f"seats {listed(list(self.chances()))} roll off"
        if isinstance(now, StarterChoice):
            return f"seat {self.seat} chooses who starts"
        return f"over, with payoffs {listed(self.payoffs or ())}"

    def _dice(self, method: str, typed: object) -> Dice:
        rules = self.setup.rules
        dice = as_dice(typed, rules.dice) if isinstance(typed, tuple | list) else None
        if dice is not None and all(1 <= face <= rules.faces for face in dice):
            return dice
        try:
            return tuple(sorted(TypedDice(flat(typed)).on(rules.faces)))
        except Unreadable as reason:
            raise self._refusal(method, typed, str(reason)) from None

    def _player(self, method: str, seat: object, seats: Iterable[int]) -> int:
        found = as_dice([seat], 1)
        if not found or found[0] not in seats:
            raise self._refusal(method, seat, f"give one of the seats {listed(sorted(seats))}.")
        return found[0] - 1

    def _refusal(self, method: str, argument: object, reason: str) -> QuestionError:
        return QuestionError(f"{method}({short(argument)}) in {self!r}: {reason}")


def _admit_throws(setup: Setup, dice: int) -> None:
    if comb(dice + setup.rules.faces - 1, dice) > _MOST_THROWS and not setup.unlimited:
        raise QuestionError(
            f"chances(): {dice} dice are past the limit of {_MOST_THROWS:,} different throws. "
            "Give throw() dice of your own, or lift the limit with Game(unlimited=True)."
        )
