"""What does the pocket advisor hold? All of this is known before anything is solved."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from solver.game.goals import AvoidLast, Goal, MeanScore, Win
from solver.game.rules import REROLLS, STOP, Cargo, Position, Rules
from solver.game.turn_counts import keep_count
from solver.game.wording import rules_in_words
from solver.questions.result import Result, citation_line

GOALS = (MeanScore(), Win(), AvoidLast())
MOST_PLAYERS = 6


@dataclass(frozen=True, repr=False)
class Page(Result):
    """The answer of `page`: the file written, its `size` in bytes, and the values that it holds."""

    path: str
    size: int
    values: int

    def _headline(self) -> str:
        return f"A pocket advisor of {self.values:,} values"

    def citation(self) -> str:
        """The page serves several goals, so this names none."""
        rules, command = rules_in_words(self._asked.setup.rules), self._asked.command_line()
        return citation_line(f"{self._headline()}; {rules}", command)


class PageSeat(NamedTuple):
    """All that matters of a table under `ties roll`, whatever its size.

    `mark` is the best score so far, or the worst under `avoid-last`, and `holders` have it.
    """

    after: int = 0
    holders: int = 0
    mark: Fraction = Fraction(0)

    @property
    def players(self) -> int:
        """The smallest table with this seat."""
        return self.holders + 1 + self.after

    @property
    def scores(self) -> tuple[Fraction, ...]:
        return (self.mark,) * self.holders


_FIRST = [PageSeat(after) for after in range(1, MOST_PLAYERS)]
_LATER = [(after, n) for n in range(1, MOST_PLAYERS) for after in range(MOST_PLAYERS - n)]


class Book(NamedTuple):
    """One goal under one choice of rules. Each of its seats has a value in each slot.

    The slots are the scores, then the positions short of a crew, then the keeps by rolls left.
    """

    rules: Rules
    goal: Goal

    def seats(self) -> list[PageSeat]:
        if self.goal.solo:
            return [PageSeat()]
        later = [PageSeat(*place, mark) for place in _LATER for mark in scores(self.rules)]
        return [*_FIRST, *later]

    def seat_count(self) -> int:
        return 1 if self.goal.solo else len(_FIRST) + len(_LATER) * len(scores(self.rules))

    def slots(self) -> int:
        kept = keep_count(self.rules) * len(lefts(self.rules))
        return len(scores(self.rules)) + len(crewless(self.rules)) + kept


@lru_cache(maxsize=8)
def scores(rules: Rules) -> tuple[Fraction, ...]:
    """Sizing a page asks for these again and again, and a refusal has to be quick."""
    return tuple(rules.scores())


def rerolls(house: Rules) -> tuple[str, ...]:
    """The re-roll rules on offer. Those that make the same game are offered once."""
    if house.rolls == 1:
        return (house.reroll,)
    if house.cargo_size == 1:
        return "both" if house.reroll == "none" else house.reroll, "none"
    return tuple(rule for rule in REROLLS if rule != "locked" or house.locks)


def bonuses(house: Rules) -> tuple[Fraction, ...]:
    """Dropping Anchor off and on. The house's own bonus takes the place of the usual one."""
    if house.low or house.rolls == 1:
        return (house.bonus,)
    return Fraction(0), house.bonus or Fraction(1)


def games(house: Rules) -> list[Rules]:
    return [house._replace(reroll=r, bonus=b) for r in rerolls(house) for b in bonuses(house)]


def books(house: Rules) -> list[Book]:
    return [Book(rules, goal) for rules in games(house) for goal in GOALS]


def lefts(rules: Rules) -> range:
    """The rolls that can be left when there is a choice."""
    return range(1, rules.rolls)


def crewless(rules: Rules) -> list[Position]:
    """The start, and every later position that lacks a crew but is not yet a bust."""
    helds = rules.stages()
    return [rules.start, *(Position(held, None, left) for left in lefts(rules) for held in helds)]


def cargo_keeps(rules: Rules) -> dict[Cargo, list[Cargo]]:
    """Each cargo's re-rolls, in the order that settles equal ones."""
    cargoes = rules.cargoes() if rules.rolls > 1 else ()
    return {
        c: [keep for keep in rules.moves(rules.position(c, 1)) if keep is not STOP] for c in cargoes
    }


def keeps(rules: Rules) -> dict[Cargo, Cargo]:
    """Every set of dice that a re-roll can leave lying, and one cargo that allows it."""
    return {keep: cargo for cargo, kept in cargo_keeps(rules).items() for keep in kept}
