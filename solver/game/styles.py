"""Styles of play. A style is its name, such as `stop-at:7/8`, and knows its own moves."""

from functools import cached_property
from typing import NamedTuple

from solver.game.dice import without
from solver.game.rules import BUST, STOP, Keep, Position, Rules, Score


class TurnContext(NamedTuple):
    """What a style may go by, apart from its own dice."""

    to_beat: Score = BUST
    seat: int = 0
    after: int = 0  # the players still to come in this round or tie-break
    placed: tuple[Score, ...] = ()  # the earlier scores that can take a place, where a card asks


ALONE = TurnContext()


class Style(str):
    """A way to play a turn. `best` and `score` are found by solving; the others are a `Habit`."""

    plays_for_goal = False
    watches_scores = False  # whether its moves depend on the score to beat
    watches_dice = False  # whether they can differ between cargoes that score the same
    watches_seats = False  # whether they depend on its seat, or on the players still to come

    def notices(self, context: TurnContext) -> TurnContext:
        """The context without what this style ignores, so that alike turns are played once."""
        to_beat = context.to_beat if self.watches_scores else BUST
        if self.watches_seats:
            return TurnContext(to_beat, context.seat, context.after)
        return TurnContext(to_beat)


class _ForGoal(Style):
    plays_for_goal = True


class Habit(Style):
    """A style that follows a rule of thumb."""

    def move(self, rules: Rules, position: Position, context: TurnContext) -> Keep:
        raise NotImplementedError


class _WithLimits(Habit):
    """A habit whose name ends in a number for one roll left, for two, and so on: `keep:4/5`."""

    @cached_property
    def _limits(self) -> list[int]:
        return [int(limit) for limit in self.partition(":")[2].split("/")]

    def is_enough(self, rules: Rules, position: Position, amount: Score) -> bool:
        limit = self._limits[min(position.rolls_left, len(self._limits)) - 1]
        return rules.sign * amount >= rules.sign * limit


class StopAt(_WithLimits):
    """Stops on a cargo whose score, without the bonus, is good enough."""

    def move(self, rules: Rules, position: Position, context: TurnContext) -> Keep:
        if self.is_enough(rules, position, rules.score(position.with_rolls_left(0))):
            return STOP
        return _keeping(0, rules, position)


class KeepAtLeast(_WithLimits):
    """Keeps the dice that are good enough, and throws the others."""

    watches_dice = True

    def move(self, rules: Rules, position: Position, context: TurnContext) -> Keep:
        free = without(position.cargo or (), position.locked)
        good = sum(self.is_enough(rules, position, face) for face in free)
        return STOP if good == len(free) else _keeping(good, rules, position)


class Ahead(Habit):
    """Stops on a score that is better than the score to beat."""

    watches_scores = True

    def move(self, rules: Rules, position: Position, context: TurnContext) -> Keep:
        if rules.merit(rules.score(position)) > rules.merit(context.to_beat):
            return STOP
        return _keeping(0, rules, position)


def _keeping(count: int, rules: Rules, position: Position) -> Keep:
    """The re-roll that keeps the best `count` free dice, or as near to that as the rules allow."""
    sizes = rules.keep_sizes(position)
    if not sizes:
        return STOP
    free = rules.best_first(without(position.cargo or (), position.locked))
    return tuple(sorted(position.locked + free[: max(sizes[0], min(count, sizes[-1]))]))


Styles = tuple[Style, ...]  # by seat

BEST, SCORE = _ForGoal("best"), Style("score")
NAMED_STYLES: dict[str, Style] = {style: style for style in (BEST, SCORE, Ahead("ahead"))}
NUMBERED_STYLES: dict[str, type[Habit]] = {"stop-at": StopAt, "keep": KeepAtLeast}
NICKNAMES = {"cautious": StopAt("stop-at:5"), "reckless": StopAt("stop-at:10")}


def stop_at(limit: int) -> Style:
    return StopAt(f"stop-at:{limit}")
