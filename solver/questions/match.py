"""What is each player's chance in the match, and whom should the Admiral make start?"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from solver.engine.contest import Contest, moment
from solver.engine.match import Moment
from solver.game.match import Tally
from solver.game.setup import Setup, rotated
from solver.questions.limits import seconds
from solver.questions.result import OPTIONAL, Asked, Result, cited
from solver.questions.round import by_seat

_GRID_SIDE = 10


@dataclass(frozen=True)
class Equity:
    """Seat 1's chance in a two-player match, with seat 1 to start, by the rounds each has won."""

    won: tuple[int, int]
    value: Fraction


@dataclass(frozen=True, repr=False)
class MatchValues(Result):
    """The answer of `match`."""

    values: tuple[Fraction, ...]
    grid: tuple[Equity, ...] | None = field(default=None, metadata=OPTIONAL)

    def _headline(self) -> str:
        return by_seat(self._asked.setup, self.values)


@dataclass(frozen=True)
class Choice:
    """The Admiral's chance in the match if the player in `seat` starts the next round."""

    seat: int
    value: Fraction
    best: bool


@dataclass(frozen=True, repr=False)
class AdmiralChoices(Result):
    """The answer of `match --admiral`."""

    choices: tuple[Choice, ...]

    def _headline(self) -> str:
        values = ", ".join(cited(choice.value) for choice in self.choices)
        return f"The Admiral's chance, by the seat that starts: {values}"


def match_values(asked: Asked) -> MatchValues:
    setup, contest = asked.setup, Contest(asked.setup)
    cells = _grid(setup) if setup.players == 2 else {}
    match = contest.match([*cells.values(), *([] if setup.scores else [moment(setup)])])
    values = contest.round().values() if setup.scores else match.values(moment(setup))
    grid = tuple(Equity(won, match.values(cell)[0]) for won, cell in cells.items())
    return MatchValues(asked, values, grid or None)


def _grid(setup: Setup) -> dict[tuple[int, int], Moment]:
    """Evenly spread standings: of the whole match if that is quick, else of the rest of it."""
    tally = Tally(setup)
    win, lose = tally.prizes
    if win == lose:
        return {}
    whole = setup._replace(standings=(0, 0), played=0)
    start = whole if seconds(whole) < 0.5 else setup
    first, second = ((points - lose * start.played) // (win - lose) for points in start.standings)
    ends = [setup.rounds, setup.first_to and -(-setup.first_to // win)]
    end = min(rounds for rounds in ends if rounds)
    cells: dict[tuple[int, int], Moment] = {}
    for a, b in product(_spread(first, end), _spread(second, end)):
        standings = a * win + b * lose, b * win + a * lose
        if not tally.is_over(standings, a + b):
            cells[a, b] = a + b, (standings, setup.styles)
    return cells


def _spread(start: int, end: int) -> range:
    return range(start, end, max(1, -((start - end) // _GRID_SIDE)))


def admiral_choices(asked: Asked, admiral: int) -> AdmiralChoices:
    """`admiral` counts from 0."""
    setup = asked.setup
    starts = [
        (setup.played, (rotated(setup.standings, seat), rotated(setup.styles, seat)))
        for seat in range(setup.players)
    ]
    match = Contest(setup).match(starts)
    values = [match.values(start)[admiral - seat] for seat, start in enumerate(starts)]
    choices = (Choice(seat, value, value == max(values)) for seat, value in enumerate(values, 1))
    return AdmiralChoices(asked, tuple(choices))
