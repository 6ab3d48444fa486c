"""Fills the page's room with advice: table by table, from the most wanted on."""

from contextlib import suppress
from math import inf

from solver.advisor.data import house_entry, rules_entry, table_entry
from solver.advisor.house import House, first_tables, wanted_tables
from solver.advisor.packing import Archive
from solver.advisor.values import Columns, goes_by_total, row_count, solve_table
from solver.engine.size import seconds
from solver.errors import QuestionError
from solver.game.goals import MeanScore
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.turn_counts import turn_counts
from solver.limits.progress import track
from solver.limits.size import MOST_SECONDS
from solver.numerals import integers

MOST_MOVES = 100_000  # that the page lists for one choice of rules
_USUAL_SECONDS = 10  # of solving, after which only the `first_tables` are added
_BYTES_PER_VALUE = 0.7  # tables seldom take less, so one that has less room than this is not solved


def move_count(rules: Rules) -> int:
    """About how many moves the page has to list under these rules."""
    if goes_by_total(rules):
        return 2 * len(rules.totals) * rules.rolls
    return turn_counts(rules).positions * rules.rolls + turn_counts(rules).rerolls * (
        rules.rolls - 1
    )


class Contents:
    """The data of a page, in at most `room` bytes unless its rules alone take more.

    With `unlimited`, the `first_tables` go in whatever their size.
    """

    def __init__(self, house: House, room: int, unlimited: bool) -> None:
        self.archive, self.values = Archive(), 0
        self.choices = _rule_choices(house, inf if unlimited else MOST_MOVES)
        self._columns = {rules: Columns(rules) for rules in self.choices}
        self._most_players: dict[tuple[Rules, str], int] = {}
        self._seconds = 0.0
        self._add_rules(house)
        first = first_tables(house, self.choices)
        first_limits = (inf, inf) if unlimited else (room, MOST_SECONDS)
        for table in track(wanted_tables(house, self.choices)):
            if table.players == max(1, self.most_players(table.rules, table.goal.name)) + 1:
                self._add(table, *(first_limits if table in first else (room, _USUAL_SECONDS)))

    def most_players(self, rules: Rules, goal: str) -> int:
        return self._most_players.get((rules, goal), 0)

    def _add_rules(self, house: House) -> None:
        """Every choice of rules has advice for the best average, to fall back on."""
        _, unit = integers(score for each in self._columns.values() for score in each.scores)
        self.archive.add([house_entry(house, self.choices, unit)])
        for rules, columns in self._columns.items():
            self.archive.add([rules_entry(columns, unit)])
            self._add(Setup(rules, MeanScore()), inf, inf)

    def _add(self, table: Setup, room: float, most_seconds: float) -> None:
        """The seconds are estimates, so that a page does not depend on the computer's speed."""
        columns, spent = self._columns[table.rules], self._seconds + seconds(table)
        least_size = row_count(table, len(columns.scores)) * len(columns) * _BYTES_PER_VALUE
        if self.archive.size + least_size > room or spent > most_seconds:
            return
        self._seconds = spent
        with suppress(QuestionError):  # the replays have no limit, so there is no advice to give
            solved = solve_table(table, columns)
            if self.archive.add((table_entry(now, columns, solved[now]) for now in solved), room):
                self.values += sum(map(len, solved.values())) * len(columns)
                self._most_players[table.rules, table.goal.name] = table.players


def _rule_choices(house: House, most_moves: float) -> list[Rules]:
    """The house's rules, and those other re-roll rules whose moves are few enough to list."""
    return [
        rules
        for rules in house.rule_choices
        if rules.reroll == house.rules.reroll or move_count(rules) <= most_moves / 5
    ]
