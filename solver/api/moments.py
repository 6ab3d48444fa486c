"""The moment of a game that a `Policy` is asked about, as the options of a question."""

from collections.abc import Mapping
from typing import Any

from solver.errors import QuestionError
from solver.game.functions import short
from solver.game.setup import Setup
from solver.game.state import InTurn
from solver.numerals import whole_if_can
from solver.options.catalog import ALIASES, GAME_OPTIONS, POSITION
from solver.options.given import Given, read_options
from solver.options.standings import read_standings
from solver.options.values import Unreadable, flat

IN_TURN = frozenset({"on_table", *(option.name for option in POSITION)})
_IN_ROUND = frozenset({"scores", "to_beat", "after", "leader_used"})
_IN_MATCH = frozenset({"standings", "played"})
_WHOLE = frozenset({int})
_OF_THE_GAME = GAME_OPTIONS.keys() - IN_TURN - _IN_ROUND - _IN_MATCH


def with_game(game: Given, command: str, where: Mapping[str, object]) -> Given:
    """A game's options, with those that say how far it has got in place of its own.

    New scores or standings also take away what went with the old ones, such as the rounds played.
    """
    for name in where:
        if ALIASES.get(name, name) in _OF_THE_GAME:
            raise QuestionError(f"{name} is a setting of the game. Give it to Game().")
    if "throw" in where:
        raise QuestionError("A plain throw needs no game. Ask solver.odds(throw=...).")
    given = read_options(command, where)
    moved = set(given.values)
    moved |= _IN_ROUND if moved & {"scores", "to_beat"} else set()
    moved |= _IN_MATCH if "standings" in moved else set()
    for name in game.values.keys() - (moved & (_IN_ROUND | _IN_MATCH)):
        given.put(name, game.get(name), game.quote(name))
    return given


def as_options(state: InTurn) -> dict[str, object]:
    held, cargo, left, locked = state.position
    dice = {"held": held} if cargo is None else {"cargo": cargo, "locked": locked or None}
    return {} if state.is_fresh else {**dice, "rolls_left": left}


def as_if_typed(now: Setup) -> Setup:
    """A round with the settings that an answer names: a race, too, has its rounds played."""
    now = now._replace(standings=tuple(map(whole_if_can, now.standings)))
    if now.rounds is not None or not now.standings:
        return now
    return read_standings(read_options("match", {"standings": now.standings}), now)


def hashable(value: object) -> Any:
    """A value that can be remembered. Any list becomes a tuple."""
    if value is None or type(value) in (str, int):
        return value
    if type(value) is tuple and _WHOLE.issuperset(map(type, value)):
        return value
    try:
        return flat(value)
    except Unreadable as reason:
        raise QuestionError(f"{short(value)}: {reason}") from None
