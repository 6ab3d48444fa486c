"""The working behind the chance of a crew: the stages on the way to it, as a Markov chain."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from solver.game.crew import Crew
from solver.game.dice import Dice, without
from solver.game.frozen import FrozenDict
from solver.game.rules import Position
from solver.numerals import listed

CREW = "crew"


@dataclass(frozen=True)
class Stage:
    """`next` has the chance of each stage after one roll from this one, by name. `by_roll` has the
    chance of being at this one after each roll that is left."""

    name: str
    held: Dice
    next: Mapping[str, Fraction]
    by_roll: tuple[Fraction, ...]


def stage_name(held: Dice) -> str:
    return listed(held) or "nothing"


def stages_from(crew: Crew, position: Position) -> Iterator[Stage]:
    """Every stage that a position without a crew can lead to, and last the whole crew."""
    waiting = list(crew.waiting(position.held, position.rolls_left))[1:]
    for held in (held for held in crew.stages if not without(position.held, held)):
        steps = {stage_name(to): Fraction(n, crew.roll_ways) for to, n in crew.steps[held].items()}
        steps[CREW] = 1 - sum(steps.values(), Fraction(0))
        by_roll = (Fraction(w.get(held, 0), crew.roll_ways**n) for n, w in enumerate(waiting, 1))
        yield Stage(stage_name(held), held, FrozenDict(steps), tuple(by_roll))
    whole = crew.chance_by_roll(position.held, position.rolls_left)[1:]
    yield Stage(CREW, crew.rules.sequence, FrozenDict({CREW: Fraction(1)}), tuple(whole))
