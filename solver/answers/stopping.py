"""When to stop and which dice to keep: the shortest rules that describe best play, in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple

from solver.answers.phrases import score_name
from solver.engine.seat_turn import MoveValues
from solver.engine.turn import Turn
from solver.game.rules import STOP, Cargo, Rules, Score

_WORDS = {  # under the heading "Stop on"
    "total": "{limit}",
    "score": "a cargo worth {limit}",
    "worst-die": "{dice} {limit}",
    "always": "any cargo",
    "never": "no cargo",
    "hopeless": "nothing helps",
    "varies": "it depends on the dice",
}
_AS_CLAUSES = {"on both dice": "when both dice show", "on every die": "when every die shows"}
REROLL_BUT = "re-roll, but "
_MOST_NAMED = 6  # cargoes that are exceptions to a rule; with more, it is no short rule
_COUNTS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


@dataclass(frozen=True)
class Threshold:
    """Stop when the total, or the worst die, is `stop_at` or better. None means never."""

    on: Literal["total", "worst-die"]
    stop_at: int | None


class StopRule(NamedTuple):
    """A threshold as people are told it. Its `kind` is one of these:

    - `total`, `worst-die`, `score`: stop when that is `limit` or better, and on the cargoes `also`,
      which are just their totals where no die can be kept
    - `always`, `never`: stop on every cargo, or on none
    - `hopeless`: no cargo is better than a bust
    - `varies`: nothing short can be said

    A re-roll throws the worst die and any others that are worse than `keep`. A `keep` of 0 keeps
    nothing, and None means that no such rule fits.
    """

    kind: str
    limit: Score = 0
    also: tuple[Cargo, ...] = ()
    keep: int | None = 0

    @property
    def rerolls(self) -> bool:
        """Whether any cargo is to be re-rolled."""
        return self.kind not in ("always", "hopeless")

    def stops(self, rules: Rules, cargo: Cargo) -> bool:
        if not self.limit:
            return not self.rerolls
        amount = rules.worst_die(cargo) if self.kind == "worst-die" else sum(cargo)
        measure = _worth(rules, cargo) if self.kind == "score" else amount
        return rules.sign * (measure - self.limit) >= 0 or cargo in self.also


StopRules = Mapping[int, StopRule]  # by rolls left


def fit_threshold(turn: Turn, gains: Sequence[int]) -> Threshold | None:
    """The shortest rule that stops where that gains, and re-rolls where it loses.

    `gains` has, for each position of the turn's table, what stopping gains over the best re-roll.
    """
    rules = turn.rules
    one_of_each_total = zip((at.cargo or () for at in turn.table.positions), gains, strict=True)
    cargoes = one_of_each_total if rules.plays_by_total else _by_cargo(turn, gains)
    limit, also = _limit(rules, sum, cargoes)
    if not also:
        return Threshold("total", None if limit is None else int(limit))
    limit, also = _limit(rules, rules.worst_die, _by_cargo(turn, gains))
    return None if also else Threshold("worst-die", None if limit is None else int(limit))


def _by_cargo(turn: Turn, gains: Sequence[int]) -> Iterator[tuple[Cargo, int]]:
    rules = turn.rules
    return ((c, gains[turn.table.number(rules.position(c, 0))]) for c in rules.cargoes())


def _limit(
    rules: Rules, measure: Callable[[Cargo], Score], gains: Iterable[tuple[Cargo, int]]
) -> tuple[Score | None, tuple[Cargo, ...]]:
    """The worst measure from which stopping never loses, if there is one, and the worse cargoes on
    which stopping gains all the same."""
    measured = [(rules.sign * measure(cargo), cargo, gain) for cargo, gain in gains]
    loses = max((amount for amount, _, gain in measured if gain < 0), default=None)
    safe = {amount for amount, _, _ in measured if loses is None or amount > loses}
    also = tuple(cargo for amount, cargo, gain in measured if gain > 0 and amount not in safe)
    return rules.sign * min(safe) if safe else None, also


def _worth(rules: Rules, cargo: Cargo) -> Score:
    """What a cargo scores without the bonus."""
    return rules.score(rules.position(cargo, 0))


def rule_of(rules: Rules, threshold: Threshold | None) -> StopRule:
    """A threshold as a `StopRule`, without what to keep."""
    if threshold is None:
        return StopRule("varies")
    if threshold.stop_at is None:
        return StopRule("never")
    if threshold == Threshold("total", rules.totals[-1 if rules.low else 0]):
        return StopRule("always")
    return StopRule(threshold.on, threshold.stop_at)


def fit_rules(values: MoveValues, left: int) -> tuple[Threshold | None, StopRule]:
    """The threshold of the seat to move, with no die locked, and the rule to tell people."""
    turn, rules, payoffs = values.turn, values.turn.rules, values.seat.payoffs
    gains = values.stopping_gains(left)
    threshold = fit_threshold(turn, gains)
    rule = rule_of(rules, threshold)
    if rule.kind == "always":
        # A cargo that is no better than a bust may as well be re-rolled, and players expect that.
        stops = zip(gains, turn.stops[left], strict=True)
        gains = [gain or (-1 if payoffs[outcome] == payoffs[0] else 0) for gain, outcome in stops]
        if max(gains) < 0:
            return threshold, StopRule("hopeless")
        rule = rule_of(rules, fit_threshold(turn, gains))
    if rule.kind == "varies":
        limit, also = _limit(rules, lambda cargo: _worth(rules, cargo), _by_cargo(turn, gains))
        if rules.plays_by_total:
            also = tuple(sorted({(sum(cargo),) for cargo in also}))
        if limit is not None and len(also) <= _MOST_NAMED:
            rule = StopRule("total" if rules.scores_by_total else "score", limit, also)
    if rules.reroll != "both" and rule.rerolls:
        rule = rule._replace(keep=_fit_keep(values, left, rule))
    return threshold, rule


def _fit_keep(values: MoveValues, left: int, rule: StopRule) -> int | None:
    """The `keep` that gives a best move with every cargo that the rule does not stop on."""
    rules = values.turn.rules
    best = {
        cargo: values.payoff(rules.position(cargo, left), STOP) - min(gain, 0)
        for cargo, gain in _by_cargo(values.turn, values.stopping_gains(left))
        if not rule.stops(rules, cargo)
    }

    def fits(face: int, cargo: Cargo) -> bool:
        all_but_worst = rules.best_first(cargo)[:-1] if face else ()
        kept = tuple(sorted(die for die in all_but_worst if rules.sign * (die - face) >= 0))
        return values.payoff(rules.position(cargo, left), kept) == best[cargo]

    worst_first = range(1, rules.faces + 1)[:: rules.sign]
    easiest_to_say = int(rule.limit) if rule.kind == "worst-die" else 0
    faces = worst_first[:1] if rules.reroll == "one" else (easiest_to_say, 0, *worst_first)
    return next((face for face in faces if all(fits(face, cargo) for cargo in best)), None)


# Words. Counts of rolls are spelt out, so that every figure in a rule is about the dice.


def spelt(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def or_better(rules: Rules, limits: Sequence[Score], dice: int = 0) -> str:
    """The first limit as `7 or more`, or as `12` if each is the best that so many dice can show."""
    name = score_name(Fraction(limits[0]))
    if set(limits) == {dice * (1 if rules.low else rules.faces)}:
        return name
    return f"{name} or {'less' if rules.low else 'more'}"


def with_more_rolls(first: str, by_rolls_left: Mapping[int, str]) -> str:
    """The words for the fewest rolls left, and in brackets what changes with more rolls:
    `7 or more (8 with two rolls left, 9 with three to five)`."""
    changes: list[str] = []
    for words, run in groupby(by_rolls_left, by_rolls_left.get):
        fewest, *more = map(spelt, run)
        span = f"{fewest} {'or' if len(more) == 1 else 'to'} {more[-1]}" if more else fewest
        changes.append(f"{words} with {span}{' rolls left' if len(changes) == 1 else ''}")
    return f"{first} ({', '.join(changes[1:])})" if changes[1:] else first


def in_words(rules: Rules, stops: StopRules) -> str:
    """What follows "Stop on": `both dice 4 or more (5 with two rolls left)`."""
    if not stops:
        return "no choice"
    first, limits = stops[min(stops)], [rule.limit for rule in stops.values()]
    if all(rule.limit and rule.kind == first.kind and not rule.also for rule in stops.values()):
        names = {left: score_name(Fraction(rule.limit)) for left, rule in stops.items()}
        return with_more_rolls(_rule_words(rules, first, limits), names)
    each = {left: _rule_words(rules, rule, [rule.limit]) for left, rule in stops.items()}
    return with_more_rolls(each[min(stops)], each)


def _rule_words(rules: Rules, rule: StopRule, limits: Sequence[Score]) -> str:
    limit = or_better(rules, limits, {"total": rules.cargo_size, "worst-die": 1}.get(rule.kind, 0))
    dice = "both dice" if rules.cargo_size == 2 else "every die"
    words = _WORDS[rule.kind].format(limit=limit, dice=dice)
    return f"{words}, and on {cargo_list(rule.also)}" if rule.also else words


def cargo_list(cargoes: Iterable[Cargo]) -> str:
    """`3+5 or 4+4`, which cannot be taken for a list of totals."""
    return " or ".join("+".join(map(str, cargo)) for cargo in cargoes)


def keep_words(rules: Rules, stops: StopRules) -> str | None:
    """What follows "Otherwise": `re-roll, but keep the higher die if it is 4 or more`.

    It is empty if every cargo stops, and None if one phrase cannot say it.
    """
    keeps = {left: rule.keep for left, rule in stops.items() if rule.rerolls}
    size, faces = rules.cargo_size, set(keeps.values())
    better, worse = ("low", "high") if rules.low else ("high", "low")
    free = " unlocked" if rules.locks else ""
    if not keeps:
        return ""
    if faces == {0} or size == 1:
        return "re-roll " + {1: "the cargo die", 2: "both dice"}.get(size, "the whole cargo")
    if not all(faces):
        return None
    if faces == {rules.faces if rules.low else 1}:
        return f"re-roll the {worse}{'er' if size == 2 else 'est'}{free} die"
    first = or_better(rules, [face or 0 for face in keeps.values()], dice=1)
    good = with_more_rolls(first, {left: str(face) for left, face in keeps.items()})
    if size == 2:
        return f"{REROLL_BUT}keep the {better}er die if it is {good}"
    return f"re-roll the {worse}est{free} die, and keep each other die of {good}"


def in_sentences(rules: Rules, stops: StopRules) -> str | None:
    """`stop on 7 or more (8 with two rolls left). Otherwise re-roll both dice.`, or None where
    that would not settle every move."""
    otherwise = keep_words(rules, stops)
    if otherwise is None or any(rule.kind in ("varies", "hopeless") for rule in stops.values()):
        return None
    stop = f"stop on {in_words(rules, stops)}."
    for cell, clause in _AS_CLAUSES.items():
        stop = stop.replace(cell, clause)
    return f"{stop} Otherwise {otherwise}." if otherwise else stop
