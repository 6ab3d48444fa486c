"""What is each player's chance in the match, and whom should the Admiral make start?"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from solver.engine.size import seconds
from solver.engine.solved_game import SolvedGame
from solver.game.frozen import FrozenDict
from solver.game.match import is_over
from solver.game.setup import Setup
from solver.game.standings import possible_gains
from solver.limits.progress import track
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
    """The answer of `match`. A player alone also gets the `distribution` of the final total."""

    values: tuple[Fraction, ...]
    grid: tuple[GridCell, ...] | None = field(default=None, metadata=OPTIONAL)
    distribution: Mapping[Fraction, Fraction] | None = field(default=None, metadata=OPTIONAL)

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
    setup = asked.setup
    if setup.players == 1:
        game = SolvedGame(setup, keep_all=True)
        return MatchValues(asked, game.round().values(), distribution=_final_totals(game))
    cells = grid_rounds(setup)
    values, *others = SolvedGame(setup).values([setup, *cells.values()])
    grid = tuple(GridCell(won, chances[0]) for won, chances in zip(cells, others, strict=True))
    return MatchValues(asked, values, grid or None)


def _final_totals(game: SolvedGame) -> Mapping[Fraction, Fraction]:
    """The chance of each final total of a player alone."""
    now, ways = game.setup.simpler_game(), {game.setup.standings[0]: 1}
    for played in track(range(now.played, now.rounds or 0)):
        before, ways = ways, defaultdict(int)
        for total, count in before.items():
            turn, policy = game.round(now._replace(standings=(total,), played=played)).policy(())
            for (score, _), more in zip(turn.outcomes, policy.ways, strict=True):
                ways[total + score] += count * more
        ways, now = {total: count for total, count in ways.items() if count}, now.started_by(0)
    every = sum(ways.values())
    return FrozenDict({total: Fraction(ways[total], every) for total in sorted(ways)})


def grid_rounds(setup: Setup) -> dict[tuple[int, int], Setup]:
    """Evenly spread standings, by the rounds that each of two players has won: of the whole match
    if that is quick, else of the rest of it."""
    if setup.players != 2 or setup.prizes[0] == setup.prizes[1] or not setup.lookahead.whole_match:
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
    starts = [setup.simpler_game().started_by(seat) for seat in range(setup.players)]
    values = [each[admiral - seat] for seat, each in enumerate(SolvedGame(setup).values(starts))]
    choices = (
        AdmiralChoice(seat, value, value == max(values)) for seat, value in enumerate(values, 1)
    )
    return AdmiralChoices(asked, tuple(choices))
