"""A card as data. Its moves are read from it here, and its sentences in `words`.

A player with a cargo is in one *spot*: first to play, or behind, level or ahead with so many
players to come. Each *case* of a card has some spots, and says when to stop in them. One rule for
the whole card says which dice to re-roll.
"""

from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Literal, NamedTuple

from solver.game.dice import Dice, without
from solver.game.goals import Goal, Target
from solver.game.own_style import View
from solver.game.rules import STOP, Cargo, Keep, Position, Rules, Score
from solver.game.styles import Habit, TurnContext

Limits = tuple[Score, ...]  # for one roll left, for two, and so on. The last holds for more.
StopMeasure = Literal["cargo", "score", "pay", "die"]


class Standing(IntEnum):
    """How the score of stopping now compares with the score to beat."""

    BEHIND = -1
    LEVEL = 0
    AHEAD = 1
    FIRST = 2  # there is no score to beat yet


class Spot(NamedTuple):
    standing: Standing
    after: int = 0  # the players still to come. The first to play has one spot, whatever it is.


FIRST = Spot(Standing.FIRST)


class WhenToStop(NamedTuple):
    """Stop if the measure `on` reaches its limit: the cargo's score without the bonus, the score
    with it, what the score pays, or the worst die that is not locked."""

    on: StopMeasure | Literal["always", "never"]
    limits: Limits = ()


ALWAYS, NEVER = WhenToStop("always"), WhenToStop("never")


class WhatToReroll(NamedTuple):
    """Which of the dice that are not locked to re-roll: `all`, the `worst`, or the worst and any
    others that fall `short` of the limit. With `keeps_low`, the high dice are the bad ones.

    With `needs`, all are re-rolled if the kept dice rule that standing out.
    """

    dice: Literal["all", "worst", "short"]
    keeps_low: bool = False
    limits: Limits = ()
    needs: Standing | None = None


class CardCase(NamedTuple):
    spots: frozenset[Spot]
    stop: WhenToStop


@dataclass(frozen=True, repr=False)
class Plan:
    """A card for one game. Called with a `View`, it is a style like any user's function."""

    rules: Rules
    goal: Goal
    players: int
    cases: tuple[CardCase, ...]
    reroll: WhatToReroll

    __name__ = "card"  # what answers call the style

    def __call__(self, view: View) -> Cargo:
        position = Position(self.rules.sequence, view.cargo, view.rolls_left, view.locked)
        keep = self.move(position, TurnContext(view.to_beat, view.seat - 1, view.after))
        return view.cargo if keep is STOP else keep

    def __repr__(self) -> str:
        return "<style card>"

    def move(self, position: Position, context: TurnContext) -> Keep:
        if not self.rules.keep_sizes(position):
            return STOP
        spot = self._spot(position, context)
        if self.stops(next(case.stop for case in self.cases if spot in case.spots), position):
            return STOP
        keep, needs = self.kept(self.reroll, position), self.reroll.needs
        if needs is None:
            return keep
        best = self.best_score(position, keep)
        is_possible = self._standing(best, self.aim(context.to_beat)) >= needs
        return keep if is_possible else position.locked

    def _spot(self, position: Position, context: TurnContext) -> Spot:
        if context.seat == 0 or self.players == 1:
            return FIRST
        standing = self._standing(self.rules.score(position), context.to_beat)
        return Spot(standing, min(context.after, self.players - 2))

    def _standing(self, score: Score, to_beat: Score) -> Standing:
        own, other = self.rules.merit(score), self.rules.merit(to_beat)
        return Standing((own > other) - (own < other))

    def aim(self, to_beat: Score) -> Score:
        """The score that the kept dice are measured against."""
        return self.goal.target if isinstance(self.goal, Target) else to_beat

    def stops(self, rule: WhenToStop, position: Position) -> bool:
        if rule.on == "always" or rule.on == "never":
            return rule == ALWAYS
        sign = 1 if rule.on == "pay" else self.rules.sign
        return sign * self.measure(rule.on, position) >= sign * _limit(rule.limits, position)

    def measure(self, on: StopMeasure, position: Position) -> Score:
        if on == "die":
            return self.rules.worst_die(_free(position))
        score = self.rules.score(position.with_rolls_left(0) if on == "cargo" else position)
        return self.goal.payoff(self.rules, Fraction(score)) if on == "pay" else score

    def kept(self, rule: WhatToReroll, position: Position) -> Cargo:
        """The dice that a re-roll leaves lying, before `needs` is looked at."""
        if rule.dice == "all":
            return position.locked
        sign, free = -1 if rule.keeps_low else 1, _free(position)
        kept = free[:-1] if rule.keeps_low else free[1:]
        if rule.dice == "short":
            limit = _limit(rule.limits, position)
            kept = tuple([face for face in kept if sign * face >= sign * limit])
        return tuple(sorted(position.locked + kept))

    def best_score(self, position: Position, keep: Cargo) -> Score:
        """The best score that a re-roll can give, in a game whose cargoes score their total."""
        rules = self.rules
        thrown = (1 if rules.low else rules.faces,) * (rules.cargo_size - len(keep))
        return rules.score(rules.throw(rules.pick_up(position, keep), thrown))


def _free(position: Position) -> Dice:
    return without(position.cargo or (), position.locked)


def _limit(limits: Limits, position: Position) -> Score:
    return limits[min(position.rolls_left, len(limits)) - 1]


def can_keep(rules: Rules) -> range:
    """How many dice of a cargo that has just come a re-roll may leave lying."""
    return rules.keep_sizes(rules.position(next(rules.cargoes()), rules.rolls - 1))


class CardStyle(Habit):
    """A plan as the engine takes it. Unlike a user's function, it can say what it ignores, so a
    game of many dice is still solved by totals."""

    plan: Plan

    def __new__(cls, plan: Plan) -> "CardStyle":
        style = super().__new__(cls, plan.__name__)
        style.plan = plan
        style.watches_scores = style.watches_seats = plan.players > 1
        style.watches_dice = any(can_keep(plan.rules))
        return style

    def move(self, rules: Rules, position: Position, context: TurnContext) -> Keep:
        return self.plan.move(position, context)
