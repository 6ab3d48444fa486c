"""The exact values behind the pocket advisor.

A table has a row for each situation in which a seat can start its turn. A row has a column for
stopping on each score, for each re-roll, and for each position that is short of a crew.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, lcm
from operator import mul
from typing import NamedTuple

from solver.advisor.house import MOST_PLAYERS, with_replays
from solver.engine.recurrence import Moves
from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.engine.solved_game import SolvedGame
from solver.game.rules import BUST, STOP, Cargo, Position, Rules
from solver.game.setup import Setup

_TIE = 2  # where a tie is replayed, it makes no difference how many more than two share it


class Columns:
    """The columns of every row under some rules, and the positions that they serve."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.scores = rules, rules.scores()
        self.positions = [at for left in range(rules.rolls) for at in _positions(rules, left)]
        self.rerolls: dict[
            Position, tuple[Position, Cargo]
        ] = {  # by the position with dice in hand
            rules.pick_up(position, keep): (position, keep)
            for position in self.positions
            for keep in rules.moves(position)
            if keep is not STOP
        }
        later = (Position(held, None, n) for n in range(1, rules.rolls) for held in rules.stages())
        self.short_of_crew = [rules.start, *later]

    def __len__(self) -> int:
        return len(self.scores) + len(self.rerolls) + len(self.short_of_crew)


def goes_by_total(rules: Rules) -> bool:
    """Whether one cargo can stand for all those of its total."""
    return rules.plays_by_total or (rules.scores_by_total and not rules.has_choices)


def _positions(rules: Rules, left: int) -> list[Position]:
    if goes_by_total(rules):
        return [rules.position(next(rules.cargoes_of(total)), left) for total in rules.totals]
    return rules.positions(left)


class Situation(NamedTuple):
    """All that a seat has to know: how many come after it, and the scores that are in the places.

    `rivals` are indexes into `Rules.scores`, from the place at stake on. Any other earlier player
    can be left out of the table, unless a tie brings everybody back for a replay.
    """

    after: int = 0
    rivals: tuple[int, ...] = ()


def places_at_stake(table: Setup) -> int:
    """How many places the prizes tell apart at the largest table."""
    return table._replace(players=MOST_PLAYERS).places


def situations(table: Setup, scores: int) -> Iterator[Situation]:
    """Those that no smaller table has."""
    ranks = range(scores) if table.goal.last_at_stake else range(scores)[::-1]
    for seat in range(table.players):
        after, places = table.players - seat - 1, min(seat, places_at_stake(table))
        for top in combinations_with_replacement(ranks, places):
            if table.ties.replays and seat > 1:
                yield Situation(after, top * _TIE)
                if any(top):  # a bust cannot lead alone
                    yield Situation(after, top)
            else:
                yield Situation(after, top + top[-1:] * (seat - places))


def row_count(table: Setup, scores: int) -> int:
    """About how many rows a table has, with those of its replays."""
    places = (min(seat, places_at_stake(table)) for seat in range(table.players))
    rows = sum(comb(scores + count - 1, count) for count in places)
    return rows * len(with_replays(table)) * (_TIE if table.ties.replays else 1)


class ValueRow(NamedTuple):
    """The values of a row, by column, over one `denominator`."""

    numerators: list[int]
    denominator: int


def solve_table(table: Setup, columns: Columns) -> dict[Setup, dict[Situation, ValueRow]]:
    """The rows of a table, and of its replays."""
    game, endings = SolvedGame(table, keep_all=True), dict[Moves, list[list[int]]]()
    solved = {}
    for now in with_replays(table):
        round = game.round(now)
        solved[now] = {
            each: _row(now, columns, round.seat_turn(_scores(now, each, columns.scores)), endings)
            for each in situations(now, len(columns.scores))
        }
    return solved


def _scores(table: Setup, situation: Situation, scores: Sequence[Fraction]) -> list[Fraction]:
    """Earlier scores that give the situation."""
    others = table.players - 1 - situation.after - len(situation.rivals)
    return [scores[rank] for rank in situation.rivals] + [BUST] * others


def _row(
    table: Setup, columns: Columns, seat: SeatTurn, endings: dict[Moves, list[list[int]]]
) -> ValueRow:
    """`endings` caches the ways to each score by policy, since many seats play alike."""
    values = MoveValues(seat)
    if values.moves not in endings:
        endings[values.moves] = [_ways(table, values, at) for at in columns.short_of_crew]
    payoffs = [(payoff, 1) for payoff in seat.payoffs]
    payoffs += [
        (values.payoff(position, keep), seat.turn.reroll_ways**position.rolls_left)
        for position, keep in columns.rerolls.values()
    ]
    payoffs += [(sum(map(mul, ways, seat.payoffs)), sum(ways)) for ways in endings[values.moves]]
    return _over_one_denominator(seat, payoffs)


def _ways(table: Setup, values: MoveValues, position: Position) -> list[int]:
    """Under `low`, counting a bust as 0 would flatter it, so the mean is that given a crew."""
    ways = values.ways(position)
    return [0, *ways[1:]] if table.goal.is_mean and table.rules.low else ways


def _over_one_denominator(seat: SeatTurn, payoffs: list[tuple[int, int]]) -> ValueRow:
    """`SeatTurn.value` of each payoff and its ways. Reducing so many fractions would be slow."""
    every = lcm(seat.base.denominator, *{ways for _, ways in payoffs})
    sign, denominator = (1 if seat.unit > 0 else -1), abs(seat.unit) * every
    base = seat.base.numerator * denominator // seat.base.denominator
    return ValueRow(
        [base + payoff * (sign * every // ways) for payoff, ways in payoffs], denominator
    )
