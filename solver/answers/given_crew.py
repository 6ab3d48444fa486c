"""The options `--given` and `--explain`.

`odds --given` counts only the turns that get a crew, complete it on one roll, or start with a ship.
The sums of `--explain` are in `working`, which `advise` loads only when they are wanted.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb
from typing import NamedTuple

from solver.engine.recurrence import Moves
from solver.engine.turn import Turn
from solver.game.rules import STOP, Position, Rules
from solver.game.setup import Setup
from solver.game.turn_counts import stage_count
from solver.limits.refusal import past_limit
from solver.options.given import Given
from solver.options.readers import canonical
from solver.options.values import Unreadable

_MOST_RESULTS = 200_000
_CONDITION = r"ship|crew(?:-?on(?:-roll)?-?[:=]?-?0*([1-9][0-9]*))?"


def read_condition(value: object) -> str:
    """`ship`, `crew`, or `crew-on:2`."""
    if found := re.fullmatch(_CONDITION, canonical(value)):
        return f"crew-on:{int(found[1])}" if found[1] else found[0]
    raise Unreadable(
        "give ship, crew, or the roll that completes the crew, from 1 up, as in crew-on:2."
    )


class GivenCrew(NamedTuple):
    """Which turns count under `--given`."""

    name: str  # as `read_condition` gives it

    @property
    def has_crew(self) -> bool:
        """Whether every turn that counts gets a crew. One that starts with a ship can bust."""
        return self.name != "ship"

    @property
    def roll(self) -> int | None:
        """The roll that completes the crew, from 1, or None for any."""
        return int(self.name.partition(":")[2] or 0) or None

    @property
    def words(self) -> str:
        if not self.has_crew:
            return "set a die aside on the first roll"
        return f"complete the crew on roll {self.roll}" if self.roll else "get a crew"

    def holds(self, rules: Rules, rolls_left: int) -> bool:
        """Whether a crew counts that is completed with so many rolls left."""
        return self.roll in (None, rules.rolls - rolls_left)

    def ways(self, turn: Turn, moves: Moves, position: Position) -> list[int]:
        """`Turn.ways` from a position without a crew, less the turns that do not count."""
        if not self.has_crew:
            return _ways_with_ship(turn, moves, position)
        arrivals = turn.arrivals(position.held, position.rolls_left)
        counted = [
            ways if self.holds(turn.rules, position.rolls_left - roll) else [0] * len(ways)
            for roll, ways in enumerate(arrivals, 1)
        ]
        return [0, *turn.follow(moves, [0] * len(turn.table.keeps), counted)[1:]]


def _ways_with_ship(turn: Turn, moves: Moves, position: Position) -> list[int]:
    """`Turn.ways` from before or just after the first roll, if that roll sets a die aside."""
    ways = turn.ways(moves, position)
    if position != turn.rules.start:
        return ways if position.held else [0] * len(ways)
    misses = turn.crew.steps[()].get((), 0)
    after_miss = turn.ways(moves, position.with_rolls_left(position.rolls_left - 1))
    return [every - misses * missed for every, missed in zip(ways, after_miss, strict=True)]


def working_settings(
    given: Given, setup: Setup, positions: Sequence[Position]
) -> dict[str, object]:
    """The settings `given` and `explain`, where they apply. With no positions, a turn starts."""
    positions = positions or [setup.turn_rules.start]
    if "given" in given:
        _check_condition(given, setup.turn_rules, positions[0])
    if given.switch("explain") and not setup.unlimited:
        counts = accumulate(count for at in positions for count in _results(setup, at))
        if any(count > _MOST_RESULTS for count in counts):
            limit = f"{_MOST_RESULTS:,} results of a throw"
            raise given.refusal("explain", past_limit(limit, "Ask about a smaller game"))
    return given.values_of("given", "explain")


def _check_condition(given: Given, rules: Rules, position: Position) -> None:
    """Refuse a condition that cannot hold at a position, and drop one that is settled there."""
    crew, gone = GivenCrew(given.text("given")), rules.rolls - position.rolls_left
    if not crew.has_crew:
        is_settled, is_possible = gone > 0, bool(position.held) or not gone
    else:
        is_settled = position.cargo is not None
        last = gone - 1 if position.memory else gone  # a locked die shows that there was a re-roll
        rolls = range(1, last + 1) if is_settled else range(gone + 1, rules.rolls + 1)
        is_possible = crew.roll in rolls if crew.roll else bool(rolls)
    if not is_possible:
        reason = f"from this position, no turn is among those that {crew.words}."
        raise given.refusal("given", f"{reason} Correct one of the two.")
    if is_settled:
        given.ignore("given")


def _results(setup: Setup, position: Position) -> Iterator[int]:
    """For each move that throws dice, how many different results the working has to go through."""
    rules = setup.turn_rules
    by_total = rules.plays_by_total and not setup.watches_dice
    if position.cargo is None:
        yield stage_count(rules) ** 2
    for keep in [()] if position.cargo is None else rules.moves(position):
        if keep is not STOP:
            thrown = rules.cargo_size - len(keep)
            yield len(rules.totals) if by_total else comb(thrown + rules.faces - 1, thrown)
