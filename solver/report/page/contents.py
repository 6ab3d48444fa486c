"""Fills the page's room with advice: table by table, from the most wanted on."""

from math import inf

from solver.game.errors import QuestionError
from solver.game.goals import MeanScore
from solver.game.numerals import integers
from solver.game.progress import track
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.turn_counts import position_count, reroll_count
from solver.questions.page import House, first_tables, wanted_tables
from solver.questions.page_values import Columns, goes_by_total, row_count, solve_table
from solver.report.page.data import house_entry, rules_entry, table_entry
from solver.report.page.packing import Archive

MOST_MOVES = 100_000  # that the page lists for one choice of rules
_BYTES_PER_VALUE = 0.7  # tables seldom take less, so one that has less room than this is not solved


def move_count(rules: Rules) -> int:
    """About how many moves the page has to list under these rules."""
    if goes_by_total(rules):
        return 2 * len(rules.totals) * rules.rolls
    return position_count(rules) * rules.rolls + reroll_count(rules) * (rules.rolls - 1)


class Contents:
    """The data of a page, in at most `room` bytes unless its rules alone take more.

    With `unlimited`, the `first_tables` go in whatever their size.
    """

    def __init__(self, house: House, room: int, unlimited: bool) -> None:
        self.house, self.archive, self.values = house, Archive(), 0
        self.choices = _rule_choices(house, inf if unlimited else MOST_MOVES)
        self._columns = {rules: Columns(rules) for rules in self.choices}
        self._most_players: dict[tuple[Rules, str], int] = {}
        _, unit = integers(score for each in self._columns.values() for score in each.scores)
        self.archive.add([house_entry(house, self.choices, unit)])
        for rules, columns in self._columns.items():
            self.archive.add([rules_entry(columns, unit)])
            self._add(Setup(rules, MeanScore()), inf)
        forced = first_tables(house, self.choices) if unlimited else []
        for table in track(wanted_tables(house, self.choices)):
            if table.players == max(1, self.most_players(table.rules, table.goal.name)) + 1:
                self._add(table, inf if table in forced else room)

    def most_players(self, rules: Rules, goal: str) -> int:
        return self._most_players.get((rules, goal), 0)

    def _add(self, table: Setup, room: float) -> None:
        columns = self._columns[table.rules]
        values = row_count(table, len(columns.scores)) * len(columns)
        if self.archive.size + values * _BYTES_PER_VALUE > room:
            return
        try:
            solved = solve_table(table, columns)
        except QuestionError:  # the replays have no limit, so there is no advice to give
            return
        if self.archive.add(
            [table_entry(now, columns, rows) for now, rows in solved.items()], room
        ):
            self.values += sum(map(len, solved.values())) * len(columns)
            self._most_players[table.rules, table.goal.name] = table.players


def _rule_choices(house: House, most_moves: float) -> list[Rules]:
    """The house's rules, and those other re-roll rules whose moves are few enough to list."""
    return [
        rules
        for rules in house.rule_choices
        if rules.reroll == house.rules.reroll or move_count(rules) <= most_moves / 5
    ]
