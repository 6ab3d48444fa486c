"""The exact values behind the pocket advisor."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from solver.engine.contest import Contest
from solver.engine.prospect import Appraisal, Prospect
from solver.engine.solution import Solution
from solver.engine.turn import Policy, Turn
from solver.game.rules import Position, Rules
from solver.game.setup import SOLO_GOALS, Setup
from solver.game.styles import BEST
from solver.questions.mover import prospect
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
    endings: dict[Policy, list[list[int]]] = {}  # many seats play alike
    for seat in _prospects(book):
        appraisal = Appraisal(seat)
        if appraisal.policy not in endings:
            endings[appraisal.policy] = [appraisal.weights(position) for position in positions]
        values = [seat.value(worth) for worth in seat.worth]
        values += [_expected(book, seat, weights) for weights in endings[appraisal.policy]]
        values += [appraisal.value(appraisal.worth(c, n, keep), n) for c, n, keep in rerolls]
        yield Entry(values, thresholds(appraisal, lefts(rules)))


def _prospects(book: Book) -> Iterator[Prospect]:
    if book.goal in SOLO_GOALS:
        yield prospect(Setup(book.rules, book.goal))
        return
    tables = {players: _table(book, players) for players in range(2, MOST_PLAYERS + 1)}
    for seat in book.seats():
        yield tables[seat.players].prospect(seat.scores)


def _table(book: Book, players: int) -> Solution:
    return Contest(Setup(book.rules, book.goal, players=players, styles=(BEST,) * players)).round()


def _expected(book: Book, seat: Prospect, weights: list[int]) -> Fraction:
    """Under `low`, counting a bust as 0 would flatter it, so the mean is that given a crew."""
    given_crew = book.goal == "score" and book.rules.low
    return seat.expected([0, *weights[1:]] if given_crew else weights)


def crew_chances(rules: Rules) -> dict[Position, Fraction]:
    """The chance of a crew from each position short of one."""
    turn = Turn(rules._replace(reroll="none"))
    return {p: turn.crew_chance(len(p.held), p.rolls_left) for p in crewless(rules)}
