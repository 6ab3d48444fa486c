"""What is each player's chance in the match, and whom should the Admiral make start?"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from solver.engine.solved_game import SolvedGame
from solver.game.match import is_over
from solver.game.setup import Setup
from solver.game.standings import possible_gains
from solver.questions.limits import seconds
from solver.questions.result import OPTIONAL, Asked, Result, cited
from solver.questions.round import by_seat

_GRID_SIDE = 10


@dataclass(frozen=True)
class GridCell:
    """Seat 1's chance in a two-player match, with seat 1 to start, by the rounds each has won."""

    won: tuple[int, int]
    value: Fraction


@dataclass(frozen=True, repr=False)
class MatchValues(Result):
    """The answer of `match`."""

    values: tuple[Fraction, ...]
    grid: tuple[GridCell, ...] | None = field(default=None, metadata=OPTIONAL)

    def _headline(self) -> str:
        return by_seat(self._asked.setup, self.values)


@dataclass(frozen=True)
class AdmiralChoice:
    """The Admiral's chance in the match if the player in `seat` starts the next round."""

    seat: int
    value: Fraction
    best: bool


@dataclass(frozen=True, repr=False)
class AdmiralChoices(Result):
    """The answer of `match --admiral`."""

    choices: tuple[AdmiralChoice, ...]

    def _headline(self) -> str:
        values = ", ".join(cited(choice.value) for choice in self.choices)
        return f"The Admiral's chance, by the seat that starts: {values}"


def match_values(asked: Asked) -> MatchValues:
    setup, game = asked.setup, SolvedGame(asked.setup)
    cells = grid_rounds(setup)
    match = game.match([*cells.values(), *([] if setup.scores else [setup])])
    values = game.round().values() if setup.scores else match.values(setup)
    grid = tuple(GridCell(won, match.values(now)[0]) for won, now in cells.items())
    return MatchValues(asked, values, grid or None)


def grid_rounds(setup: Setup) -> dict[tuple[int, int], Setup]:
    """Evenly spread standings, by the rounds that each of two players has won: of the whole match
    if that is quick, else of the rest of it."""
    if setup.players != 2 or setup.prizes[0] == setup.prizes[1]:
        return {}
    win, lose = map(int, setup.prizes)
    if len(possible_gains(setup)) > 1 and (lose or setup.rounds):
        return {}  # the rounds won do not tell the standings or the rounds played
    whole = setup._replace(standings=(0, 0), played=0)
    start = whole if seconds(whole) < 0.5 else setup
    first, second = ((points - lose * start.played) // (win - lose) for points in start.standings)
    ends = [setup.rounds, setup.first_to and -(-setup.first_to // win)]
    end = min(rounds for rounds in ends if rounds)
    cells: dict[tuple[int, int], Setup] = {}
    for a, b in product(_spread(first, end), _spread(second, end)):
        standings = a * win + b * lose, b * win + a * lose
        if not is_over(setup, standings, a + b):
            played = setup.played if setup.rounds is None else a + b  # as in `after_round`
            cells[a, b] = setup.started_by(0)._replace(standings=standings, played=played)
    return cells


def _spread(start: int, end: int) -> range:
    return range(start, end, max(1, -((start - end) // _GRID_SIDE)))


def admiral_choices(asked: Asked, admiral: int) -> AdmiralChoices:
    """`admiral` counts from 0."""
    setup = asked.setup
    starts = [setup.started_by(seat) for seat in range(setup.players)]
    match = SolvedGame(setup).match(starts)
    values = [match.values(start)[admiral - seat] for seat, start in enumerate(starts)]
    choices = (
        AdmiralChoice(seat, value, value == max(values)) for seat, value in enumerate(values, 1)
    )
    return AdmiralChoices(asked, tuple(choices))
