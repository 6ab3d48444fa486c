"""match: what is each player's chance, and whom should the Admiral make start?"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, product
from typing import Unpack, cast, overload

from solver.answers.phrases import assumed, chance_records, chances_table, valued
from solver.answers.question import Question, question_of
from solver.answers.result import OPTIONAL, Result, cited
from solver.answers.round import by_seat, seat_records, seats, total_cell
from solver.engine.effort import slowness
from solver.engine.floats import close_as_equal
from solver.engine.solved_game import SolvedGame
from solver.game.frozen import FrozenDict
from solver.game.match import is_over
from solver.game.setup import Setup
from solver.game.standings import possible_gains
from solver.limits.progress import track
from solver.numerals import rounded, whole_if_can
from solver.options.catalog import IN_TURN, Admiral, GameOptions
from solver.options.command import command
from solver.options.given import read_options
from solver.options.setup import read_setup
from solver.options.standings import read_admiral
from solver.output.document import Block, Cell, Document, Number, Table, say
from solver.output.wording import value_name

_GRID_SIDE = 10


@overload
def match(*, admiral: None = None, **options: Unpack[GameOptions]) -> "MatchValues": ...
@overload
def match(*, admiral: int, **options: Unpack[GameOptions]) -> "AdmiralChoices": ...
@command(
    "What is each player's chance in the match?",
    "--players 2 --best-of 5",
    "--players 3 --first-to 3 --standings 2,1,0 --admiral 1",
)
def match(
    *, admiral: Admiral = None, **options: Unpack[GameOptions]
) -> "MatchValues | AdmiralChoices":
    """Each player's chance: `match(players=2, first_to=3)`. With `admiral`, that seat's choices."""
    given = read_options(match, {"admiral": admiral, **options}, refuses=IN_TURN)
    setup = read_setup(given, needs_mover=False, must_be_match=True)
    if "admiral" in given:
        seat = read_admiral(given, setup)
        return admiral_choices(question_of("match", given, setup, admiral=seat + 1), seat)
    return match_values(question_of("match", given, setup))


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

    def headline(self) -> str:
        return by_seat(self.question.setup, self.values)

    def document(self) -> Document:
        if self.distribution:
            return _alone(self, self.distribution)
        setup = self.question.setup
        blocks: list[Block] = [seats(setup, self.values)]
        if self.grid:
            blocks.append(_grid(self.grid))
        return Document([*blocks, assumed(setup)], self, lambda: seat_records(self.values))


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

    def headline(self) -> str:
        values = ", ".join(cited(choice.value) for choice in self.choices)
        return f"The Admiral's chance, by the seat that starts: {values}"

    def document(self) -> Document:
        setup, admiral = self.question.setup, cast(int, self.settings["admiral"])
        ranked = sorted(
            self.choices, key=lambda c: (-c.value, (c.seat - admiral - 1) % setup.players)
        )
        best = ranked[0]
        rows: list[list[Cell]] = [
            [
                f"Seat {choice.seat}" + (" (you)" if choice.seat == admiral else ""),
                setup.standings[choice.seat - 1],
                Number(choice.value, chance=True),
                "" if choice is best else Number(best.value - choice.value, chance=True),
            ]
            for choice in ranked
        ]
        is_own = best.seat == admiral
        verdict = "Start the round yourself." if is_own else f"Make seat {best.seat} start."
        marked = range(sum(choice.best for choice in ranked))
        table = Table(["Starter", "Standing", "Your match chance", "Cost"], rows, marked=marked)
        blocks: list[Block] = [say(verdict, tone="strong"), table, assumed(setup)]
        return Document(
            blocks, self, lambda: (vars(c) | {"value": Number(c.value)} for c in self.choices)
        )


def match_values(question: Question) -> MatchValues:
    setup = question.setup
    if setup.players == 1:
        game = SolvedGame(setup, keep_all=True)
        return MatchValues(question, game.round().values(), distribution=_final_totals(game))
    cells = grid_rounds(setup)
    values, *others = SolvedGame(setup).values([setup, *cells.values()])
    grid = tuple(GridCell(won, chances[0]) for won, chances in zip(cells, others, strict=True))
    return MatchValues(question, values, grid or None)


def _final_totals(game: SolvedGame) -> Mapping[Fraction, Fraction]:
    """The chance of each final total of a player alone."""
    now, ways = game.setup.simpler_game(), {game.setup.standings[0]: 1}
    for played in track(range(now.played, now.rounds or 0)):
        before, ways = ways, defaultdict(int)
        for total, count in before.items():
            turn, policy = game.round(now._replace(standings=(total,), played=played)).policy(())
            for (score, _), more in zip(turn.outcomes, policy.ways, strict=True):
                ways[total + whole_if_can(score)] += count * more
        ways, now = {total: count for total, count in ways.items() if count}, now.started_by(0)
    every = sum(ways.values())
    shown = rounded if game.setup.in_floats else Fraction
    return FrozenDict({Fraction(n): shown(Fraction(ways[n], every)) for n in sorted(ways)})


def grid_rounds(setup: Setup) -> dict[tuple[int, int], Setup]:
    """The rounds in the grid of a two-player match, by how many rounds each player has won.

    The grid covers the whole match if that is quick to solve, and otherwise the rest of it. A long
    match is sampled at even steps.
    """
    if setup.players != 2 or setup.prizes[0] == setup.prizes[1] or not setup.lookahead.whole_match:
        return {}
    win, lose = map(int, setup.prizes)
    if len(possible_gains(setup)) > 1 and (lose or setup.rounds):
        return {}  # the rounds won do not tell the standings or the rounds played
    whole = setup._replace(standings=(0, 0), played=0)
    start = whole if slowness(whole) <= 1 else setup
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


def admiral_choices(question: Question, admiral: int) -> AdmiralChoices:
    """The chance of the Admiral, whose seat counts from 0, with each player as the next starter."""
    setup = question.setup
    starts = [setup.simpler_game().started_by(seat) for seat in range(setup.players)]
    values = [each[admiral - seat] for seat, each in enumerate(SolvedGame(setup).values(starts))]
    if setup.in_floats:
        values = list(close_as_equal(values))
    choices = (
        AdmiralChoice(seat, value, value == max(values)) for seat, value in enumerate(values, 1)
    )
    return AdmiralChoices(question, tuple(choices))


def _alone(result: MatchValues, chances: Mapping[Fraction, Fraction]) -> Document:
    """The answer for one player, who has the `chances` of each final total."""
    setup = result.question.setup
    at_least = dict(zip(reversed(list(chances)), accumulate(reversed(list(chances.values())))))
    if setup.in_floats:  # rounded chances need not add up to 1
        whole = max(at_least.values())
        at_least = {total: rounded(chance / whole) for total, chance in at_least.items()}
    value = say(f"{value_name(setup)}: ", valued(setup, result.values[0]), tone="strong")
    table = chances_table(chances, at_least, ("Final total", "Or more"), total_cell)
    blocks: list[Block] = [value, table, assumed(setup)]
    return Document(blocks, result, lambda: chance_records(chances, at_least, "total"))


def _grid(grid: tuple[GridCell, ...]) -> Table:
    cells = {cell.won: Number(cell.value, chance=True, bare=True, places=1) for cell in grid}
    own, other = (sorted(set(side)) for side in zip(*cells, strict=True))
    rows: list[list[Cell]] = [[a, *(cells.get((a, b), "") for b in other)] for a in own]
    caption = "Seat 1's chance as it starts a round, by rounds won: its own down, seat 2's across"
    return Table(["Won", *map(str, other)], rows, caption)
