"""`odds --given`: only the turns that get a crew, or that complete it on one roll."""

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

_MOST_RESULTS = 100_000
_MOST_STAGES = 64


class GivenCrew(NamedTuple):
    name: str  # `crew`, or `crew-on:2`

    @property
    def roll(self) -> int | None:
        """The roll that completes the crew, from 1, or None for any."""
        return int(self.name.partition(":")[2] or 0) or None

    @property
    def words(self) -> str:
        return f"complete the crew on roll {self.roll}" if self.roll else "get a crew"

    def holds(self, rules: Rules, rolls_left: int) -> bool:
        """Whether a crew counts that is completed with so many rolls left."""
        return self.roll in (None, rules.rolls - rolls_left)

    def ways(self, turn: Turn, moves: Moves, position: Position) -> list[int]:
        """`Turn.ways` from a position without a crew, less the turns that do not count."""
        arrivals = turn.arrivals(position.held, position.rolls_left)
        counted = [
            ways if self.holds(turn.rules, position.rolls_left - roll) else [0] * len(ways)
            for roll, ways in enumerate(arrivals, 1)
        ]
        return [0, *turn.follow(moves, [0] * len(turn.table.keeps), counted)[1:]]


def working_settings(
    given: Given, setup: Setup, positions: Sequence[Position]
) -> dict[str, object]:
    """The settings `given` and `explain`, where they apply. With no positions, a turn starts."""
    positions = positions or [setup.turn_rules.start]
    condition = _given_crew(given, setup.turn_rules, positions[0])
    settings = {"given": condition, "explain": _explain(given, setup, positions)}
    return {name: value for name, value in settings.items() if value}


def _given_crew(given: Given, rules: Rules, position: Position) -> str | None:
    """The condition of `--given`, unless there is none or it is sure to hold."""
    if "given" not in given:
        return None
    crew, gone = GivenCrew(given.text("given")), rules.rolls - position.rolls_left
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
    given.drop_unused("once the crew is complete", "given", cure="leave out the position")
    return None


def _explain(given: Given, setup: Setup, positions: Sequence[Position]) -> bool:
    """Whether the working is wanted. One that is too long to list is refused."""
    if not given.switch("explain") or setup.unlimited:
        return bool(given.switch("explain"))
    rules = setup.turn_rules
    counts = accumulate(count for position in positions for count in _results(setup, position))
    if positions[0].cargo is None and stage_count(rules) > _MOST_STAGES:
        limit = f"{_MOST_STAGES} stages of the crew"
    elif any(count > _MOST_RESULTS for count in counts):
        limit = f"{_MOST_RESULTS:,} results of a throw"
    else:
        return True
    reason = past_limit(limit, "Ask about a smaller game or one position")
    raise given.refusal("explain", f"this working is {reason}")


def _results(setup: Setup, position: Position) -> Iterator[int]:
    """For each move that throws dice, how many different cargoes it can give."""
    rules = setup.turn_rules
    by_total = rules.plays_by_total and not setup.watches_dice
    for keep in [()] if position.cargo is None else rules.moves(position):
        if keep is not STOP:
            thrown = rules.cargo_size - len(keep)
            yield len(rules.totals) if by_total else comb(thrown + rules.faces - 1, thrown)
