"""A race for cargo between two players, over both their standings: when to stop, and who wins."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil, nan
from typing import NamedTuple

from solver.answers.phrases import rolls_left
from solver.answers.question import Question
from solver.answers.result import Result
from solver.answers.round import by_seat
from solver.engine.round_states import Turns
from solver.engine.turn import Turn
from solver.game.rules import BUST, STOP
from solver.game.setup import Setup
from solver.numerals import rounded
from solver.output.wording import in_words
from solver.plots.model import Map, Picture

LONGEST_RACE = 400  # points; each pair of totals is a cell of the picture
_AXES = "Your rival's total", "Your total"
_SEATS = "You start the round", "You end the round"


class RaceCell(NamedTuple):
    """A turn that is about to begin, with the mover's `chance` to win the match.

    `stops_at` has, by rolls left from 1 up, the total from which on the mover always stops.
    """

    chance: float
    stops_at: tuple[int, ...]


Cells = Mapping[tuple[int, int], RaceCell]  # by the mover's total and the rival's


@dataclass(frozen=True, repr=False)
class Race(Result):
    """A solved race. `seats` has the cells of a round's starter, then those of the other player.

    For the other player, the rival's total includes this round's score, and may be past the line.
    """

    values: tuple[Fraction, ...]
    seats: tuple[Cells, ...] = field(compare=False)

    def headline(self) -> str:
        return by_seat(self.question.setup, self.values)


def is_race_of_two(setup: Setup) -> bool:
    return setup.goal.sums_cargo and setup.players == 2 and setup.rounds is None


def race(question: Question) -> Race:
    """Solve a race at every pair of totals, for both seats.

    Where the leader sets the rolls, seat 2 is taken to have been left every roll.
    """
    from solver.engine.summed.cargo_match import SummedMatch  # which loads numpy

    setup = question.setup
    turns = Turns(setup)
    line = setup.first_to or 0
    beyond = ceil(max(turns.scores)) if setup.finish_round else 0
    places = [(0, *pair) for pair in product(range(line), range(line))]
    places += [(1, *pair) for pair in product(range(line), range(line + beyond))]
    # Seat 2 sees its rival's score of this round in the standings, so the round has it as a bust.
    rounds = [
        setup._replace(standings=(rival, own), scores=(BUST,))
        if seat == 1
        else setup._replace(standings=(own, rival), scores=())
        for seat, own, rival in places
    ]
    states = SummedMatch(setup, turns).turns_of(rounds)
    thresholds = cache(_stops_at)
    seats: tuple[dict[tuple[int, int], RaceCell], ...] = {}, {}
    for (seat, own, rival), (values, unit, policy) in zip(places, states, strict=True):
        stops_at = thresholds(turns.turn(seat, setup.rules.rolls), policy)
        seats[seat][own, rival] = RaceCell(values[seat] / unit, stops_at)
    first = Fraction(states[0].values[0], states[0].unit)
    first = rounded(first) if setup.in_floats else first
    return Race(question, (first, 1 - first), seats)


def _stops_at(turn: Turn, policy: int) -> tuple[int, ...]:
    """The total from which on a policy always stops, by rolls left from 1 up."""
    rules, moves = turn.rules, turn.policies[policy].moves

    def threshold(left: int) -> int:
        thrown = (
            c for c in rules.cargoes() if turn.move(moves, rules.position(c, left)) is not STOP
        )
        return max(map(sum, thrown), default=rules.totals[0] - 1) + 1

    return tuple(map(threshold, range(1, rules.rolls)))


def race_picture(race: Race, left: int, both_seats: bool = True) -> Picture:
    """`left` is the number of rolls left that the thresholds are for. Without `both_seats`, only
    the player who starts the round is shown."""
    setup, panels = race.question.setup, []
    totals = setup.rules.totals
    for name, cells in zip(_SEATS, race.seats if both_seats else race.seats[:1]):
        stops = _grid(cells, lambda cell: cell.stops_at[left - 1] if cell.chance else nan)
        highest = max(totals[-1], *(cell.stops_at[left - 1] for cell in cells.values()))
        scale = f"Lowest cargo to stop on,\n{rolls_left(left)}"
        steps = range(totals[0], highest + 1)
        panels.append(Map(*_AXES, stops, f"{name}: when to stop", scale, steps))
        chances = _grid(cells, lambda cell: 100 * cell.chance)
        panels.append(Map(*_AXES, chances, f"{name}: your chance", "Match chance (%)", None))
    caption = f"{in_words(setup)}. Totals are those before your turn."
    if setup.finish_round and both_seats:
        caption += (
            " Past the dashed line your rival has finished, and in the blank corner you cannot "
            "catch up."
        )
    if not setup.rules.plays_by_total:
        caption += " Some cargoes below the threshold may stop too."
    if setup.leader_sets_rolls and both_seats:
        caption += " Your rival has left you every roll."
    return Picture("A race for cargo, by both totals", caption, tuple(panels))


def _grid(cells: Cells, value: Callable[[RaceCell], float]) -> tuple[tuple[float, ...], ...]:
    rows, columns = max(cells)
    return tuple(
        tuple(value(cells[own, rival]) for rival in range(columns + 1)) for own in range(rows + 1)
    )
