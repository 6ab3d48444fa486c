"""The game that a page opens with, and the choices that it offers."""

from fractions import Fraction
from typing import NamedTuple

from solver.game.goals import AvoidLast, Goal, MeanScore, Points, Pot, Win, WinOnCargo
from solver.game.rules import REROLLS, Rules
from solver.game.starters import ROTATE, STARTERS, StarterRule
from solver.game.ties import ALL, FIRST, LAST, REPLAY, ROLL, TieRule
from solver.game.turn_counts import stage_count, turn_counts

TOTAL = "total"  # on the page, summed cargo is a goal of its own
TIE_RULES = ROLL, FIRST, LAST, ALL, REPLAY
MOST_PLAYERS, MOST_ROLLS = 10, 12
MOST_MOVES = 100_000  # that the page lists for the house's own rules
MOST_STAGES = 256  # of a crew in any order


class House(NamedTuple):
    """The game that a page is written for. The page opens with these choices."""

    rules: Rules = Rules()
    goal: str = MeanScore.name
    players: int = 2
    prizes: tuple[Fraction, ...] = Points().prizes
    ties: TieRule = ROLL
    leader_sets_rolls: bool = False
    starter: StarterRule = ROTATE
    first_to: int | None = None
    rounds: int | None = None
    finish_round: bool = True

    @property
    def rerolls(self) -> list[Rules]:
        """The house's rules under each re-roll rule on offer. One is left out if it has too many
        moves, or if with a single cargo die it is the same game as another."""
        own = self.rules
        names: tuple[str, ...] = REROLLS
        if own.cargo_size == 1:
            names = ("both" if own.reroll == "none" else own.reroll, "none")
        every = [own._replace(reroll=name) for name in names]
        return [rules for rules in every if rules == own or move_count(rules) <= MOST_MOVES / 5]

    @property
    def offers_any_order(self) -> bool:
        in_any_order = self.rules._replace(any_order=True)
        return self.rules.any_order or stage_count(in_any_order) <= MOST_STAGES

    @property
    def goals(self) -> dict[str, Goal]:
        by_place = Win(), AvoidLast(), Pot(self.players), Points(self.prizes)
        return {MeanScore.name: MeanScore(), TOTAL: WinOnCargo()} | {g.name: g for g in by_place}


def has_places(goal: Goal) -> bool:
    return not (goal.solo or goal.sums_cargo)


def has_match(goal: Goal) -> bool:
    """Whether rounds with this goal can add up to a match."""
    return not (goal.solo or goal.last_at_stake or goal.ante)


def tie_rules(goal: Goal) -> list[TieRule]:
    return [rule for rule in TIE_RULES if has_places(goal) and rule in goal.tie_rules]


def starters(goal: Goal) -> list[StarterRule]:
    """A winner can only decide the start where every round has one."""
    has_winner = has_places(goal) and has_match(goal)
    return [rule for rule in STARTERS.values() if has_winner or not rule.by_winner]


def moves_in_a_roll(rules: Rules) -> int:
    """The moves that the page lists for one number of rolls left, stopping included."""
    if rules.plays_by_total:
        return len(rules.totals) * (1 if rules.reroll == "none" else 2)
    counts = turn_counts(rules._replace(rolls=max(rules.rolls, 2)))
    return counts.positions + counts.rerolls


def move_count(rules: Rules) -> int:
    """The moves of a whole turn. On the last roll, the only one is to stop."""
    return moves_in_a_roll(rules) * max(rules.rolls - 1, 1)
