"""The exact values behind the pocket advisor."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from solver.engine.recurrence import Moves
from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.engine.solve import solve_round, solve_turn
from solver.engine.solved_round import SolvedRound
from solver.game.crew import Crew
from solver.game.rules import Position, Rules
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.questions.page import MOST_PLAYERS, Book, crewless, keeps, lefts
from solver.questions.table import Threshold, thresholds


class Entry(NamedTuple):
    """One seat's part of a book."""

    values: list[Fraction]  # by slot
    thresholds: Mapping[int, Threshold | None]


def entries(book: Book) -> Iterator[Entry]:
    """The entry of each of the book's seats."""
    rules = book.rules
    positions = crewless(rules)
    rerolls = [(cargo, n, keep) for n in lefts(rules) for keep, cargo in keeps(rules).items()]
    endings: dict[Moves, list[list[int]]] = {}  # many seats play alike
    for seat in _seat_turns(book):
        move_values = MoveValues(seat)
        if move_values.moves not in endings:
            endings[move_values.moves] = [move_values.ways(position) for position in positions]
        values = [seat.value(worth) for worth in seat.payoffs]
        values += [_expected(book, seat, weights) for weights in endings[move_values.moves]]
        values += [
            move_values.value(move_values.payoff(rules.position(c, n), keep), n)
            for c, n, keep in rerolls
        ]
        yield Entry(values, thresholds(move_values, lefts(rules)))


def _seat_turns(book: Book) -> Iterator[SeatTurn]:
    if book.goal.solo:
        yield solve_turn(Setup(book.rules, book.goal))
        return
    tables = {players: _table(book, players) for players in range(2, MOST_PLAYERS + 1)}
    for seat in book.seats():
        yield tables[seat.players].seat_turn(seat.scores)


def _table(book: Book, players: int) -> SolvedRound:
    return solve_round(Setup(book.rules, book.goal, players=players, styles=(BEST,) * players))


def _expected(book: Book, seat: SeatTurn, weights: list[int]) -> Fraction:
    """Under `low`, counting a bust as 0 would flatter it, so the mean is that given a crew."""
    given_crew = book.goal.is_mean and book.rules.low
    return seat.expected([0, *weights[1:]] if given_crew else weights)


def crew_chances(rules: Rules) -> dict[Position, Fraction]:
    """The chance of a crew from each position short of one."""
    crew = Crew(rules)
    return {p: crew.chance(p.held, p.rolls_left) for p in crewless(rules)}
