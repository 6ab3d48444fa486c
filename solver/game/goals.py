"""What a player plays for. Each goal knows what it pays, and its own wording.

A goal's fields are the options that belong to it, under the same names.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from solver.game.rules import BUST, Rules, Score
from solver.game.ties import LOSE, REPLAY, SPLIT, TIES, TieRule
from solver.numerals import counted, exact, listed

ZERO, ONE = Fraction(0), Fraction(1)
SCORINGS = ("places", "cargo")


@dataclass(frozen=True)
class Goal:
    name: ClassVar[str]
    value_words: ClassVar[str]  # what the value of a position is: "Chance to win"
    aim_words: ClassVar[str]  # what is played for: "to win the round"
    tie_rules: ClassVar[tuple[TieRule, ...]] = tuple(TIES.values())  # the default first

    solo: ClassVar[bool] = False  # whether it ignores the other players
    is_implied: ClassVar[bool] = False  # whether its own options choose it, without --goal
    is_chance: ClassVar[bool] = True
    is_mean: ClassVar[bool] = False  # whether its value is the expected score
    is_match: ClassVar[bool] = False
    sums_cargo: ClassVar[bool] = False  # whether a match adds up the scores, and has no places
    last_at_stake: ClassVar[bool] = False  # whether ties are about the last place, not the first
    ante: ClassVar[int] = 0  # what each player pays for a replay

    def value_name(self, rules: Rules) -> str:
        return self.value_words

    def in_words(self, rules: Rules) -> str:
        return self.aim_words

    def sign(self, rules: Rules) -> int:
        """Multiplying a value by this makes the better one the larger."""
        return 1

    def payoff(self, rules: Rules, score: Fraction) -> Fraction:
        """What a player gets for the score itself, whatever the others have."""
        return ZERO

    def place_prizes(self, players: int) -> tuple[Fraction, ...]:
        """What each place gets, from the place at stake on."""
        return (ZERO,) * players

    @property
    def prize_for_bust(self) -> Fraction | None:
        """What a bust gets instead of a place. None means that it takes a place."""
        return None

    @property
    def tie_break(self) -> "Goal":
        """What tied players play a round of their own for."""
        return Win()

    @property
    def scoring(self) -> str:
        return SCORINGS[self.sums_cargo]

    @property
    def counts_wins(self) -> bool:
        """Whether a round pays 1 to its winner, and nothing to the others."""
        return self.place_prizes(2) == (ONE, ZERO)

    def final_payoffs(self, standings: Sequence[Score]) -> list[Fraction]:
        """What each seat gets at the end of a match. Equal highest standings share the win."""
        top = max(standings)
        return [Fraction(points == top, standings.count(top)) for points in standings]

    def replayed(self, players: int) -> "Goal":
        """The goal of the round that is played again after a tie."""
        return self

    def nearest_first(self, rules: Rules) -> list[Fraction]:
        """Every score, from the one that is nearest to the place at stake."""
        return rules.scores()[:: 1 if self.last_at_stake else -1]

    def to_beat(self, rules: Rules, scores: Sequence[Score]) -> Fraction:
        """The earlier score that is nearest to the place at stake, or a bust if there is none."""
        nearest = min if self.last_at_stake else max
        return Fraction(nearest(scores, key=rules.merit, default=BUST))


class MeanScore(Goal):
    name, value_words = "score", "Expected score"
    solo, is_chance, is_mean = True, False, True

    def in_words(self, rules: Rules) -> str:
        return f"for the {'lowest' if rules.low else 'best'} average score"

    def sign(self, rules: Rules) -> int:
        return rules.sign

    def payoff(self, rules: Rules, score: Fraction) -> Fraction:
        return score


@dataclass(frozen=True)
class Target(Goal):
    name, solo, is_implied = "target", True, True
    target: Fraction

    def value_name(self, rules: Rules) -> str:
        return f"Chance of {self._or_better(rules)}"

    def in_words(self, rules: Rules) -> str:
        return f"for a score of {self._or_better(rules)}"

    def _or_better(self, rules: Rules) -> str:
        return f"{exact(self.target)} or {'less' if rules.low else 'more'}"

    def payoff(self, rules: Rules, score: Fraction) -> Fraction:
        return Fraction(score != BUST and rules.sign * (score - self.target) >= 0)


@dataclass(frozen=True)
class Payout(Goal):
    name, value_words = "payout", "Expected payout"
    solo, is_implied, is_chance = True, True, False
    payout: Mapping[Fraction, Fraction]  # by score

    def in_words(self, rules: Rules) -> str:
        pays = (f"{exact(pay)} on {exact(s) if s else 'a bust'}" for s, pay in self.payout.items())
        return f"for a payout of {', '.join(pays) or 0}"

    def payoff(self, rules: Rules, score: Fraction) -> Fraction:
        return self.payout.get(score, ZERO)


class Win(Goal):
    name, value_words, aim_words = "win", "Chance to win", "to win the round"

    def place_prizes(self, players: int) -> tuple[Fraction, ...]:
        return (ONE,) + (ZERO,) * (players - 1)


class AvoidLast(Goal):
    name, value_words, aim_words = "avoid-last", "Chance not to lose", "not to come last"
    last_at_stake = True

    def place_prizes(self, players: int) -> tuple[Fraction, ...]:
        return (ZERO,) + (ONE,) * (players - 1)

    @property
    def tie_break(self) -> Goal:
        return self


@dataclass(frozen=True)
class Pot(Goal):
    name, value_words = "pot", "Expected antes"
    tie_rules, is_chance, ante = (REPLAY,), False, 1
    pot: int

    def in_words(self, rules: Rules) -> str:
        return f"for a pot of {counted(self.pot, 'ante')}"

    def place_prizes(self, players: int) -> tuple[Fraction, ...]:
        return (Fraction(self.pot),) + (ZERO,) * (players - 1)

    def replayed(self, players: int) -> Goal:
        return Pot(self.pot + players)


@dataclass(frozen=True)
class _ByPlace(Goal):
    prizes: tuple[Fraction, ...] = (ONE,)
    bust_prize: Fraction | None = None

    def place_prizes(self, players: int) -> tuple[Fraction, ...]:
        return (self.prizes + (ZERO,) * players)[:players]

    @property
    def prize_for_bust(self) -> Fraction | None:
        return self.bust_prize

    def bust_words(self) -> str:
        if self.bust_prize is None:
            return ""
        return f"a bust takes no place and gets {exact(self.bust_prize)}"


@dataclass(frozen=True)
class Points(_ByPlace):
    name, value_words, is_chance = "points", "Expected prize", False
    tie_rules = tuple(rule for rule in TIES.values() if rule != LOSE)
    prizes: tuple[Fraction, ...] = (Fraction(3), Fraction(2), ONE)

    def in_words(self, rules: Rules) -> str:
        return ", ".join(filter(None, [f"for prizes {listed(self.prizes)}", self.bust_words()]))


class WinMatch(_ByPlace):
    name, value_words, aim_words = "match", "Match chance", "to win the match"
    tie_rules = tuple(rule for rule in TIES.values() if rule not in (LOSE, SPLIT))
    is_match = is_implied = True


class WinOnCargo(Goal):
    """The goal `match` under `--scoring cargo`."""

    name, value_words, aim_words = WinMatch.name, WinMatch.value_words, WinMatch.aim_words
    tie_rules = WinMatch.tie_rules
    is_match = is_implied = sums_cargo = True


class MeanTotal(WinOnCargo):
    """Summed cargo for one player alone, who plays for the best average total."""

    value_words, aim_words, is_chance = "Expected total", "for the best average total", False

    def final_payoffs(self, standings: Sequence[Score]) -> list[Fraction]:
        return [Fraction(points) for points in standings]


@dataclass(frozen=True)
class TargetTotal(WinOnCargo):
    """Summed cargo for one player alone, who plays to reach a target."""

    target: Fraction

    def value_name(self, rules: Rules) -> str:
        return f"Chance of a total of {exact(self.target)} or more"

    def in_words(self, rules: Rules) -> str:
        return f"for a total of {exact(self.target)} or more"

    def final_payoffs(self, standings: Sequence[Score]) -> list[Fraction]:
        return [Fraction(points >= self.target) for points in standings]


GOALS: dict[str, type[Goal]] = {
    goal.name: goal for goal in (MeanScore, Target, Payout, Win, AvoidLast, Points, Pot, WinMatch)
}
