"""A record of play: the turns that were played, and how one is written down."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.game.dice import Dice
from solver.game.rules import Rules
from solver.game.state import InTurn, PlayState, TurnPlay

WINNER, STARTER = "winner", "starter"  # in place of a name, on a line that is no turn


class PlayedTurn(NamedTuple):
    line: int
    start: InTurn
    play: TurnPlay

    @property
    def end(self) -> PlayState:
        return self.start.end(self.play.score, self.play.rolls_left)


class PlayRecord(NamedTuple):
    """`names` are by player. Those who have not had a turn may be missing from the end."""

    names: Sequence[str]
    turns: Sequence[PlayedTurn]
    end: PlayState


def between_dice(rules: Rules) -> str:
    """A comma, where digits side by side could be read as one die or as a score."""
    return "," if rules.faces > 9 or max(rules.scores()) >= 10 ** (rules.dice - 1) else ""


def written_throw(kept: Dice | None, thrown: Dice, between: str) -> str:
    """`[4]6`"""
    in_brackets = f"[{between.join(map(str, kept))}]" if kept else ""
    return in_brackets + between.join(map(str, thrown))
