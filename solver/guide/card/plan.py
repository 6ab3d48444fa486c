"""A card as data. Its moves are read from it here, and its sentences in `words`.

A card is a list of cases, such as "you play first", of which the first that fits says when to stop.
One rule for the whole card says which dice to keep in a re-roll.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from solver.game.dice import without
from solver.game.goals import ONE, ZERO, Target
from solver.game.own_style import View
from solver.game.rules import BUST, STOP, Cargo, Keep, Position, Score
from solver.game.setup import Setup
from solver.game.styles import Habit, TurnContext

Limits = tuple[Score, ...]  # for one roll left, for two, and so on. The last holds for more.
StopMeasure = Literal["cargo", "pay", "die", "neighbours"]

BEHIND, LEVEL, AHEAD = -1, 0, 1  # how the score of stopping now compares with the score to beat
FEW = 10  # players to come. At a larger table, the first seats have to be bolder.


class WhenToStop(NamedTuple):
    """Stop if the measure `on` reaches its limit: what the cargo is worth without the bonus, what
    the score pays, the worst die that is not locked, or the sum of the two neighbouring scores
    less the best die, if that can be kept."""

    on: StopMeasure | Literal["always", "never"]
    limits: Limits = ()


ALWAYS, NEVER = WhenToStop("always"), WhenToStop("never")


class Spot(NamedTuple):
    """All that a card asks about the table, for the score of stopping now."""

    standing: int | None  # None for the first to play
    after: int  # the players still to come
    is_out: bool = False  # of the places that pay, whatever those players do
    neighbours: Score = 0  # the sum of the scores just above and below, if it is level with none


class Case(NamedTuple):
    """One sentence of a card."""

    name: str  # one of those in `Plan.fits`, or "otherwise"
    stop: WhenToStop = NEVER


class WhatToKeep(NamedTuple):
    """A re-roll throws the worst die and keeps the others that reach the limit, as far as the rules
    allow. A limit of 0 keeps none.

    With `needs`, each kept die is at least `half` the score to beat, or they can `reach` it.
    """

    limits: Limits = (0,)
    needs: Literal["half", "reach"] | None = None


@dataclass(frozen=True, repr=False)
class Plan:
    """A card for one `round`, which may be part of a `match`. Called with a `View`, it is a style
    like any user's function."""

    round: Setup = field(hash=False)
    match: Setup | None = field(hash=False)
    cases: tuple[Case, ...]
    keep: WhatToKeep

    __name__ = "card"  # what answers call the style

    def __call__(self, view: View) -> Cargo:
        position = Position(self.round.rules.sequence, view.cargo, view.rolls_left, view.locked)
        context = TurnContext(view.to_beat, view.seat - 1, view.after, placed=(view.to_beat,))
        keep = self.move(position, context)
        return view.cargo if keep is STOP else keep

    def __repr__(self) -> str:
        return "<style card>"

    def move(self, position: Position, context: TurnContext) -> Keep:
        if not self.round.rules.keep_sizes(position):
            return STOP
        spot = self.spot(self.round.rules.score(position), context)
        rule = next(case.stop for case in self.cases if self.fits(case, spot))
        stops = rule == ALWAYS
        if rule.limits:
            amount = self.measure(rule.on, position)
            amount += spot.neighbours if rule.on == "neighbours" else 0
            stops = self.sign(rule.on) * (amount - limit(rule.limits, position.rolls_left)) >= 0
        return STOP if stops else self.kept(self.keep, position, context.to_beat)

    # Where the player stands

    @cached_property
    def level_counts_as(self) -> int:
        """BEHIND or AHEAD where the tie rule always goes against or for the later player."""
        return {ZERO: BEHIND, ONE: AHEAD}.get(self.round.ties.share((ONE, ZERO))[-1], LEVEL)

    @cached_property
    def settled(self) -> int:
        """The standing that the players to come cannot change."""
        return AHEAD if self.round.goal.last_at_stake else BEHIND

    @cached_property
    def places(self) -> int:
        """How many earlier players can put a player out of the places that pay."""
        return max(1, min(self.round.places, self.round.players - 1))

    @cached_property
    def bust_counts_as(self) -> Score:
        """As a neighbouring score: 0, or under `low` its mirror image among the totals."""
        rules = self.round.rules
        return rules.totals[0] + rules.totals[-1] if rules.low else BUST

    @cached_property
    def minds_earlier_ties(self) -> bool:
        """Whether two earlier players can force a replay, so that joining them changes nothing."""
        return self.round.tie_rule.replays and self.round.players > 2

    def spot(self, score: Score, context: TurnContext) -> Spot:
        if not context.seat:
            return Spot(None, context.after)
        merit, placed = self.round.rules.merit, context.placed
        own, rival = merit(score), merit(context.to_beat)
        standing = (own > rival) - (own < rival) or self.level_counts_as
        if standing == LEVEL and self.minds_earlier_ties and placed.count(score) > 1:
            standing = self.settled
        if self.places == 1:
            is_out = standing == BEHIND and (self.settled == BEHIND or not context.after)
            return Spot(standing, context.after, is_out)
        above = [other for other in placed if merit(other) > own]
        below = (*placed[len(above) :], BUST)[0] or self.bust_counts_as
        neighbours = above[-1] + below if above and below != score else 0
        return Spot(standing, context.after, len(above) >= self.places, neighbours)

    def fits(self, case: Case, spot: Spot) -> bool:
        match case.name:
            case "lost":
                return spot.is_out
            case "won":
                return spot.standing == AHEAD and (self.settled == AHEAD or not spot.after)
            case "between":
                return bool(spot.neighbours) and not spot.after
            case "behind":
                return spot.standing == BEHIND and spot.after > 0
            case "first":
                return spot.standing is None
            case "level":
                return spot.standing == LEVEL
            case "last but one":
                return spot.standing == -self.settled and spot.after == 1
            case "few to come":
                return spot.after <= FEW
        return True

    # The dice

    def sign(self, on: str) -> int:
        """Multiplying a measure by this makes the better one the larger."""
        return 1 if on == "pay" else self.round.rules.sign

    def measure(self, on: str, position: Position) -> Score:
        rules = self.round.rules
        if on == "die":
            return rules.worst_die(without(position.cargo or (), position.locked))
        if on == "neighbours":
            return -rules.best_first(position.cargo or ())[0] if any(keep_sizes(self.round)) else 0
        if on == "pay":
            return self.round.goal.payoff(rules, Fraction(rules.score(position)))
        return rules.score(position.with_rolls_left(0))

    def kept(self, rule: WhatToKeep, position: Position, to_beat: Score) -> Cargo:
        """The dice that a re-roll leaves lying."""
        rules, worst_face = self.round.rules, limit(rule.limits, position.rolls_left)
        free = rules.best_first(without(position.cargo or (), position.locked))
        fewest, *more = rules.keep_sizes(position)
        for count in reversed(more if worst_face else ()):
            keep = tuple(sorted(position.locked + free[:count]))
            is_good = rules.sign * (free[count - 1] - worst_face) >= 0
            if is_good and (not rule.needs or self._is_enough(rule, position, keep, to_beat)):
                return keep
        return tuple(sorted(position.locked + free[:fewest]))

    def _is_enough(self, rule: WhatToKeep, position: Position, keep: Cargo, to_beat: Score) -> bool:
        rules, goal = self.round.rules, self.round.goal
        if rule.needs == "half":
            return rules.merit(2 * keep[0]) >= rules.merit(to_beat)
        best_throw = (1 if rules.low else rules.faces,) * (rules.cargo_size - len(keep))
        best = rules.merit(rules.score(rules.throw(rules.pick_up(position, keep), best_throw)))
        aim = rules.merit(goal.target if isinstance(goal, Target) else to_beat)
        return best > aim or (best == aim and self.level_counts_as != BEHIND)


def limit(limits: Limits, rolls_left: int) -> Score:
    return limits[min(rolls_left, len(limits)) - 1]


def keep_sizes(setup: Setup) -> range:
    """How many dice of a cargo that has just come a re-roll may leave lying."""
    rules = setup.rules
    return rules.keep_sizes(rules.position(next(rules.cargoes()), rules.rolls - 1))


class CardStyle(Habit):
    """A plan as the engine takes it. Unlike a user's function, it sees every score that can take a
    place, and can say what it ignores, so a game of many dice is still solved by totals."""

    plan: Plan

    def __new__(cls, plan: Plan) -> "CardStyle":
        style = super().__new__(cls, plan.__name__)
        style.plan = plan
        style.watches_scores = style.watches_seats = plan.round.players > 1
        style.watches_dice = any(keep_sizes(plan.round))
        return style

    def notices(self, context: TurnContext) -> TurnContext:
        return context._replace(placed=context.placed[: self.plan.places + 1])

    def move(self, rules: object, position: Position, context: TurnContext) -> Keep:
        return self.plan.move(position, context)
