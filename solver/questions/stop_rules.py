"""When to stop: the shortest rule that describes best play with some number of rolls left."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from solver.engine.seat_turn import MoveValues
from solver.engine.turn import Turn
from solver.game.rules import Cargo, Rules, Score
from solver.game.setup import Setup


@dataclass(frozen=True)
class Threshold:
    """Stop when the total, or the worst die, is `stop_at` or better. None means never."""

    on: Literal["total", "worst-die"]
    stop_at: int | None


class StopRule(NamedTuple):
    """A threshold as people are told it. It also covers what no threshold can say.

    Its `kind` is one of these:
    - `total`, `worst-die`, `score`: stop when that is `limit` or better
    - `always`, `never`: stop on every cargo, or on none
    - `needs`: stop on a cargo that scores `limit` or better; no move helps a worse one
    - `wins`, `safe`, `hopeless`: all moves are equal, as every cargo is enough, or none is
    - `equal`: all moves are equal, for another reason
    - `varies`: nothing short can be said
    """

    kind: str
    limit: Score = 0
    also: tuple[Cargo, ...] = ()  # the cargoes that stop although they are worse than `limit`

    @property
    def all_equal(self) -> bool:
        return self.kind in ("wins", "safe", "hopeless", "equal")

    @property
    def is_complete(self) -> bool:
        """Whether it says of every cargo if it stops."""
        return self.kind != "varies" and not self.also


def fit_threshold(turn: Turn, gains: Sequence[int]) -> Threshold | None:
    """The shortest rule that stops where that gains, and re-rolls where it loses.

    `gains` are by the positions of the turn's table.
    """
    rules, table = turn.rules, turn.table

    def fit(
        on: Literal["total", "worst-die"],
        measure: Callable[[Cargo], int],
        scale: range,
        cargoes: Iterable[tuple[Cargo, int]],
    ) -> Threshold | None:
        worst_first = scale[:: rules.sign]
        first, fits = _first_stop([(worst_first.index(measure(c)), gain) for c, gain in cargoes])
        return Threshold(on, worst_first[first] if first < len(scale) else None) if fits else None

    unlike = zip((at.cargo or () for at in table.positions), gains, strict=True)
    totals = unlike if rules.plays_by_total else _by_cargo(turn, gains)
    return fit("total", sum, rules.totals, totals) or fit(
        "worst-die", rules.worst_die, range(1, rules.faces + 1), _by_cargo(turn, gains)
    )


def _by_cargo(turn: Turn, gains: Sequence[int]) -> Iterator[tuple[Cargo, int]]:
    rules = turn.rules
    return ((c, gains[turn.table.number(rules.position(c, 0))]) for c in rules.cargoes())


def _first_stop(steps: Sequence[tuple[int, int]]) -> tuple[int, bool]:
    """The step from which stopping never loses, and whether it never gains below that step."""
    first = max((step + 1 for step, gain in steps if gain < 0), default=0)
    return first, not any(step < first for step, gain in steps if gain > 0)


def rule_of(rules: Rules, threshold: Threshold | None) -> StopRule:
    """What a threshold says by itself."""
    if threshold is None:
        return StopRule("varies")
    if threshold.stop_at is None:
        return StopRule("never")
    if threshold == Threshold("total", rules.totals[-1 if rules.low else 0]):
        return StopRule("always")
    return StopRule(threshold.on, threshold.stop_at)


def fit_rules(setup: Setup, values: MoveValues, left: int) -> tuple[Threshold | None, StopRule]:
    """The threshold of the seat to move, with no die locked, and the rule to tell people."""
    turn, gains = values.turn, values.stopping_gains(left)
    threshold = fit_threshold(turn, gains)
    if not any(gains):
        return threshold, StopRule(_why_equal(setup, values, left))
    rule = rule_of(turn.rules, threshold) if threshold else _by_score(turn, gains)
    if rule.kind == "always" and not all(gains):
        rule = _needed(values, left, gains) or rule
    return threshold, rule


def _needed(values: MoveValues, left: int, gains: Sequence[int]) -> StopRule | None:
    """Where no re-roll ever pays, the cargoes below some score may be no better than a bust."""
    payoffs, stops = values.seat.payoffs, values.turn.stops[left]
    helps = [1 if gain or payoffs[stop] != payoffs[0] else -1 for stop, gain in zip(stops, gains)]
    rule = _by_score(values.turn, helps)
    return rule._replace(kind="needs") if -1 in helps and rule.is_complete else None


def _why_equal(setup: Setup, values: MoveValues, left: int) -> str:
    seat, goal, rules = values.seat, setup.goal, values.turn.rules
    stops = values.turn.stops[left]
    payoff, *others = {seat.payoffs[outcome] for outcome in stops}
    if others:
        return "equal"
    if goal.is_chance and seat.value(payoff) == 1:
        return "safe" if goal.last_at_stake else "wins"
    if payoff == seat.payoffs[0]:  # that of a bust
        return "hopeless"
    worst = values.turn.outcomes[min(stops)].score
    is_last = not goal.solo and not goal.last_at_stake and setup.seat == setup.players - 1
    return "wins" if is_last and rules.merit(worst) > rules.merit(setup.to_beat) else "equal"


def _by_score(turn: Turn, gains: Sequence[int]) -> StopRule:
    """A rule on what the cargo scores without its bonus, for where no threshold fits."""
    rules = turn.rules
    scored = [(c, rules.score(rules.position(c, 0)), gain) for c, gain in _by_cargo(turn, gains)]
    scale = sorted({score for _, score, _ in scored}, reverse=rules.low)
    steps = {score: step for step, score in enumerate(scale)}
    first, _ = _first_stop([(steps[score], gain) for _, score, gain in scored])
    if first == len(scale):
        return StopRule("varies")
    also = tuple(cargo for cargo, score, gain in scored if gain > 0 and steps[score] < first)
    return StopRule("total" if rules.scores_by_total else "score", scale[first], also)
