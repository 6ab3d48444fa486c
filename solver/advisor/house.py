"""Which games the pocket advisor offers, and which of them matter most when room is short.

The page has advice table by table. A table is a `Setup`: rules, a goal and a number of players.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from solver.game.goals import AvoidLast, Goal, MeanScore, Points, Pot, Win
from solver.game.rules import REROLLS, Rules
from solver.game.setup import Setup
from solver.game.starters import ROTATE, STARTERS, StarterRule
from solver.game.styles import BEST

MOST_PLAYERS = 10
_USUAL_PLAYERS = 6  # tables up to this size come before larger ones
_FEW_PLAYERS = 4  # for the pot and for prizes, whose larger tables take much more room


class House(NamedTuple):
    """The game that a page is written for. The page opens with these choices."""

    rules: Rules = Rules()
    goal: str = MeanScore.name
    players: int = 2
    prizes: tuple[Fraction, ...] = Points().prizes
    starter: StarterRule = ROTATE
    first_to: int | None = None
    rounds: int | None = None

    @property
    def rerolls(self) -> tuple[str, ...]:
        """The re-roll rules on offer. Those that make the same game are offered once."""
        rules = self.rules
        if rules.rolls == 1:
            return (rules.reroll,)
        if rules.cargo_size == 1:
            return "both" if rules.reroll == "none" else rules.reroll, "none"
        return tuple(name for name in REROLLS if rules.locks or not Rules(reroll=name).locks)

    @property
    def bonuses(self) -> tuple[Fraction, ...]:
        """Dropping Anchor off and on. The house's own bonus takes the place of the usual one."""
        if self.rules.low or self.rules.rolls == 1:
            return (self.rules.bonus,)
        return Fraction(0), self.rules.bonus or Fraction(1)

    @property
    def rule_choices(self) -> list[Rules]:
        """Each re-roll rule with each bonus, from the house's own on."""
        every = [self.rules._replace(reroll=r, bonus=b) for r in self.rerolls for b in self.bonuses]
        return list(dict.fromkeys([self.rules, *every]))

    @property
    def goals(self) -> dict[str, Goal]:
        goals = MeanScore(), Win(), AvoidLast(), Pot(self.players), Points(self.prizes)
        return {goal.name: goal for goal in goals}

    def has_match(self, goal: Goal) -> bool:
        """Whether rounds with this goal can add up to a match, by places or by summed scores."""
        return not (goal.last_at_stake or goal.ante or (goal.solo and self.rules.low))

    def starters(self, goal: Goal) -> list[StarterRule]:
        """The pot's values depend on who starts a replay, so its starter rule is fixed."""
        if goal.ante:
            return [ROTATE if self.starter.by_winner else self.starter]
        has_winner = not (goal.solo or goal.last_at_stake)
        return [rule for rule in STARTERS.values() if has_winner or not rule.by_winner]

    def table(self, rules: Rules, goal: Goal, players: int) -> Setup:
        goal, starter = Pot(players) if goal.ante else goal, self.starters(goal)[0]
        return Setup(rules, goal, players, (BEST,) * players, goal.tie_rules[0], starter=starter)

    def tables(self, choices: list[Rules], goals: list[Goal], most: int) -> Iterator[Setup]:
        """The tables of up to `most` players, smallest first."""
        for players in range(2, most + 1):
            for rules in choices:
                yield from (self.table(rules, goal, players) for goal in goals if not goal.solo)


def first_tables(house: House, choices: list[Rules]) -> list[Setup]:
    """The tables that matter most: the house's own, then winning and losing at the usual ones."""
    own = house.tables([house.rules], [house.goals[house.goal]], house.players)
    return [*own, *house.tables(choices, [Win(), AvoidLast()], _USUAL_PLAYERS)]


def wanted_tables(house: House, choices: list[Rules]) -> list[Setup]:
    """Every table with opponents, from the most wanted on. None comes before a smaller one of the
    same rules and goal."""
    goal, pot, points = (house.goals[name] for name in (house.goal, Pot.name, Points.name))
    tables = [
        *first_tables(house, choices),
        *house.tables([house.rules], [Win(), AvoidLast(), pot], MOST_PLAYERS),
        *house.tables([house.rules], [points], _FEW_PLAYERS),
        *house.tables(choices, [Win(), AvoidLast()], MOST_PLAYERS),
        *house.tables(choices, [pot], _FEW_PLAYERS),
        *house.tables(choices, [points], _FEW_PLAYERS - 1),
        *house.tables(choices, [pot, goal], MOST_PLAYERS),
    ]
    return list(dict.fromkeys(tables))


def with_replays(table: Setup) -> list[Setup]:
    """A table, and for a pot the same table after each of the first ties. A small table takes
    little room, so it gets more of them."""
    rounds = [table]
    for _ in range(max(2, 7 - table.players) if table.goal.ante else 0):
        rounds.append(rounds[-1].replay())
    return rounds
