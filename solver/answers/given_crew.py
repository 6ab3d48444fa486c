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

_MOST_RESULTS = 100_000
_MOST_STAGES = 64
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
    condition = _given_crew(given, setup.turn_rules, positions[0])
    if limit := _limit_passed(given, setup, positions):
        reason = past_limit(limit, "Ask about a smaller game or one position")
        raise given.refusal("explain", f"this working is {reason}")
    settings = {"given": condition, "explain": given.switch("explain")}
    return {name: value for name, value in settings.items() if value}


def _given_crew(given: Given, rules: Rules, position: Position) -> str | None:
    """The condition of `--given`, unless there is none or it is sure to hold."""
    if "given" not in given:
        return None
    crew, gone = GivenCrew(given.text("given")), rules.rolls - position.rolls_left
    if not crew.has_crew:
        if gone:
            _check_past_ship(given, position)
        return None if gone else crew.name
    if position.cargo is None:
        if not position.rolls_left:
            raise given.refusal("given", "this turn is a bust already. Give more --rolls-left.")
        possible = range(gone + 1, rules.rolls + 1)
    else:
        possible = range(1, gone if position.memory else gone + 1)
    if crew.roll and crew.roll not in possible:
        rolls = f"{possible[0]} to {possible[-1]}" if possible[1:] else possible[0]
        reason = f"this turn can complete its crew only on roll {rolls}."
        raise given.refusal("given", f"{reason} Correct the number, or give --given crew.")
    if position.cargo is None:
        return crew.name
    given.ignore("given")
    return None


def _check_past_ship(given: Given, position: Position) -> None:
    """Once the first roll is over, `--given ship` is either false or of no effect."""
    if not position.held:
        raise given.refusal(
            "given",
            "nothing is held here, so the first roll set no die aside. "
            "Ask about a whole turn, or leave out --given.",
        )
    given.ignore("given")


def _limit_passed(given: Given, setup: Setup, positions: Sequence[Position]) -> str:
    """The limit, in words, that the working of `--explain` would pass, if there is one."""
    if not given.switch("explain") or setup.unlimited:
        return ""
    if positions[0].cargo is None and stage_count(setup.turn_rules) > _MOST_STAGES:
        return f"{_MOST_STAGES} stages of the crew"
    counts = accumulate(count for position in positions for count in _results(setup, position))
    too_many = any(count > _MOST_RESULTS for count in counts)
    return f"{_MOST_RESULTS:,} results of a throw" if too_many else ""


def _results(setup: Setup, position: Position) -> Iterator[int]:
    """For each move that throws dice, how many different cargoes it can give."""
    rules = setup.turn_rules
    by_total = rules.plays_by_total and not setup.watches_dice
    for keep in [()] if position.cargo is None else rules.moves(position):
        if keep is not STOP:
            thrown = rules.cargo_size - len(keep)
            yield len(rules.totals) if by_total else comb(thrown + rules.faces - 1, thrown)
