"""When to stop and which dice to keep: the shortest rules that describe best play, in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby, islice
from typing import Literal, NamedTuple

from solver.answers.moves import ranked_moves
from solver.answers.phrases import score_name
from solver.engine.seat_turn import MoveValues
from solver.engine.turn import Turn
from solver.game.frozen import FrozenDict
from solver.game.rules import STOP, Cargo, Position, Rules, Score
from solver.game.setup import Setup
from solver.numerals import counted, listed

_WORDS = {  # in a cell, under the heading "Stop on", and in a sentence
    "total": ("{n}", "a total of {n} or {more}", "stop on a total of {n} or {more}"),
    "score": (
        "score {n}",
        "a cargo that scores {n} or {more}",
        "stop if the cargo scores {n} or {more}",
    ),
    "worst-die": ("die {n}", "every die {n} or {more}", "stop when every die is {n} or {more}"),
    "needs": (
        "only {n} helps",
        "a cargo that scores {n} or {more}: nothing else helps",
        "only a cargo that scores {n} or {more} helps",
    ),
    "always": ("always stop", "any cargo", "always stop"),
    "never": ("never stop", "nothing: always re-roll", "always re-roll"),
    "wins": ("any cargo wins", "any cargo wins: all moves are equal", "any cargo wins"),
    "safe": ("any cargo is safe", "any cargo is safe: all moves are equal", "any cargo is safe"),
    "hopeless": ("nothing helps", "nothing helps: all moves are equal", "nothing helps"),
    "equal": ("all moves equal", "all moves are equal", "all moves are equal"),
    "varies": ("varies", "see the cargoes", "go by the table of moves"),
}
_MOST_SPELT = 5  # past this many rolls left, equal rules are counted and not repeated
_MOST_NAMED = 12  # cargoes that are exceptions to a rule; more are only said to exist


@dataclass(frozen=True)
class Threshold:
    """Stop when the total, or the worst die, is `stop_at` or better. None means never."""

    on: Literal["total", "worst-die"]
    stop_at: int | None


class KeepRule(NamedTuple):
    """What a re-roll keeps: each die that is `face` or better, but never the worst die.

    With no `face` it keeps nothing. `instead` has the cargoes that are exceptions, each with the
    dice to keep.
    """

    face: int | None = None
    instead: tuple[tuple[Cargo, Cargo], ...] = ()

    def kept(self, rules: Rules, cargo: Cargo) -> Cargo:
        """The dice that the rule keeps, without its exceptions."""
        if self.face is None:
            return ()
        all_but_worst = rules.best_first(cargo)[:-1]
        return tuple(sorted(die for die in all_but_worst if rules.sign * (die - self.face) >= 0))


@dataclass(frozen=True)
class StopRule:
    """A threshold as people are told it. It also covers what no threshold can say.

    Its `kind` is one of these:
    - `total`, `worst-die`, `score`: stop when that is `limit` or better
    - `always`, `never`: stop on every cargo, or on none
    - `needs`: stop on a cargo that scores `limit` or better; no move helps a worse one
    - `wins`, `safe`, `hopeless`: all moves are equal, as every cargo is enough, or none is
    - `equal`: all moves are equal, for another reason
    - `varies`: nothing short can be said

    `keep` is what to keep of the cargoes that do not stop, or None if no short rule says that.
    Rules that stop on the same cargoes are equal, whatever they keep.
    """

    kind: str
    limit: Score = 0
    also: tuple[Cargo, ...] = ()  # the cargoes that stop although they are worse than `limit`
    keep: KeepRule | None = field(default=KeepRule(), compare=False)

    @property
    def all_equal(self) -> bool:
        return self.kind in ("wins", "safe", "hopeless", "equal")

    @property
    def is_complete(self) -> bool:
        """Whether it says of every cargo if it stops."""
        return self.kind != "varies" and not self.also

    @property
    def can_be_said(self) -> bool:
        """Whether its words, with the cargoes that they name, say of every cargo if it stops."""
        return self.kind != "varies" and len(self.also) <= _MOST_NAMED

    @property
    def rerolls(self) -> bool:
        """Whether any cargo is to be re-rolled."""
        return not (self.all_equal or self.kind in ("always", "needs"))

    def rerolls_cargo(self, rules: Rules, cargo: Cargo) -> bool:
        if self.kind in ("never", "varies") or not self.rerolls:
            return self.rerolls
        measure: Score = rules.worst_die(cargo) if self.kind == "worst-die" else sum(cargo)
        if self.kind == "score":
            measure = rules.score(rules.position(cargo, 0))
        return rules.sign * (measure - self.limit) < 0 and cargo not in self.also


def fit_threshold(turn: Turn, gains: Sequence[int]) -> Threshold | None:
    """The shortest rule that stops where that gains, and re-rolls where it loses.

    `gains` has, for each position of the turn's table, what stopping gains over the best re-roll.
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
    """The lowest step of a scale from which stopping never loses, and whether that is the whole
    rule: below it, stopping never gains. `steps` has each cargo's step and its gain by stopping."""
    first = max((step + 1 for step, gain in steps if gain < 0), default=0)
    return first, not any(step < first for step, gain in steps if gain > 0)


def rule_of(rules: Rules, threshold: Threshold | None) -> StopRule:
    """A threshold as a `StopRule`, without what to keep."""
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
    if turn.rules.reroll == "both" or not rule.rerolls:
        return threshold, rule
    return threshold, replace(rule, keep=_fit_keep(values, left, rule, gains))


def _fit_keep(
    values: MoveValues, left: int, rule: StopRule, gains: Sequence[int]
) -> KeepRule | None:
    """The rule on what to keep that has the fewest exceptions, if they are few enough to name."""
    rules = values.turn.rules
    best_payoffs = {}
    for cargo, gain in _by_cargo(values.turn, gains):
        if gain <= 0 and rule.rerolls_cargo(rules, cargo):
            position = rules.position(cargo, left)
            best_payoffs[position] = values.payoff(position, STOP) - gain

    def exceptions(keep: KeepRule) -> Iterator[Position]:
        for position, best in best_payoffs.items():
            dice = keep.kept(rules, position.cargo or ())
            if len(dice) not in rules.keep_sizes(position) or values.payoff(position, dice) < best:
                yield position

    worst_first = range(1, rules.faces + 1)[:: rules.sign]
    # Of rules that fit equally well, the first is the easiest to say.
    faces = [worst_first[0]] if rules.reroll == "one" else [None, *worst_first]
    if rule.kind == "worst-die" and rules.reroll != "one":
        faces.insert(0, int(rule.limit))
    misfits = {face: list(islice(exceptions(KeepRule(face)), _MOST_NAMED + 1)) for face in faces}
    face = min(misfits, key=lambda face: len(misfits[face]))
    if len(misfits[face]) > _MOST_NAMED:
        return None
    instead = []
    for position in misfits[face]:
        best = next(move for move in ranked_moves(values, position) if move.action == "reroll")
        instead.append((position.cargo or (), best.keep))
    return KeepRule(face, tuple(instead))


def _needed(values: MoveValues, left: int, gains: Sequence[int]) -> StopRule | None:
    """The rule `needs`, if no re-roll pays and the lower cargoes are no better than a bust."""
    payoffs, stops = values.seat.payoffs, values.turn.stops[left]
    helps = [1 if gain or payoffs[stop] != payoffs[0] else -1 for stop, gain in zip(stops, gains)]
    rule = _by_score(values.turn, helps)
    return replace(rule, kind="needs") if -1 in helps and rule.is_complete else None


def _why_equal(setup: Setup, values: MoveValues, left: int) -> str:
    """The `kind` of rule for a turn in which stopping and re-rolling are always equally good."""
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


StopRules = Mapping[int, StopRule]  # by rolls left


def thresholds(values: MoveValues, lefts: Sequence[int]) -> Mapping[int, Threshold | None]:
    """The thresholds of best play by rolls left, for cargoes as they come with the crew."""
    turn = values.turn
    return FrozenDict({left: fit_threshold(turn, values.stopping_gains(left)) for left in lefts})


dice_name = listed


def _words(rules: Rules, rule: StopRule, form: int, addition: str) -> str:
    """A rule in one `form` of `_WORDS`. The `addition` follows if worse cargoes stop too."""
    words = _WORDS[rule.kind][form] + (addition if rule.also else "")
    return words.format(n=score_name(Fraction(rule.limit)), more="less" if rules.low else "more")


def _others(rule: StopRule) -> str:
    return " or ".join(map(listed, rule.also)) if rule.can_be_said else "some others"


def short_words(rules: Rules, rule: StopRule) -> str:
    """`7`, `die 4` or `nothing helps`."""
    return _words(rules, rule, 0, "*")


def long_words(rules: Rules, rule: StopRule) -> str:
    """`a total of 7 or more`."""
    return _words(rules, rule, 1, f", and {_others(rule)}")


def chart_words(rules: Rules, rule: StopRule) -> str:
    """`10 or more, or 4,4 or 4,5`: a cell that needs no key, under the heading "Stop on"."""
    if rule.kind == "varies":
        return "it depends on the dice"
    if rule.all_equal:
        return short_words(rules, rule)
    words = long_words(rules, replace(rule, also=()))
    if rule.kind == "total":
        words = f"{rule.limit} or {'less' if rules.low else 'more'}"
    return f"{words}, or {_others(rule)}" if rule.also else words


def keep_words(rules: Rules, keep: KeepRule | None) -> str:
    """`keep the higher die if it is 4 or more`: what to do with a cargo that does not stop."""
    if keep is None:
        return "keep the dice that the advice for your cargo names"
    size, more = rules.cargo_size, "less" if rules.low else "more"
    better, worse = ("low", "high") if rules.low else ("high", "low")
    if keep.face is None or size == 1:
        words = "re-roll " + {1: "the cargo die", 2: "both dice"}.get(size, "the whole cargo")
    elif keep.face == (rules.faces if rules.low else 1):
        words = f"re-roll the {worse}{'er' if size == 2 else 'est'} die"
    elif size == 2:
        words = f"keep the {better}er die if it is {keep.face} or {more}"
    else:
        words = f"keep each die of {keep.face} or {more}, but not the {worse}est"
    cargoes: dict[Cargo, list[str]] = {}
    for cargo, kept in keep.instead:
        cargoes.setdefault(kept, []).append(listed(cargo))
    for kept, names in cargoes.items():
        words += f"; with {' or '.join(names)} keep {listed(kept) or 'nothing'}"
    return words


def otherwise(rules: Rules, rule: StopRule) -> str:
    """A cell under the heading "Otherwise". It is empty if no cargo is to be re-rolled."""
    return keep_words(rules, rule.keep) if rule.rerolls else ""


def listing(rules: Rules, stops: StopRules) -> str:
    """The rule for each number of rolls left: `9, 9`, or for many rolls `7, 8, 9 (x4)`."""
    each = [short_words(rules, rule) for rule in stops.values()]
    if len(set(each)) == 1 and not any(rule.limit for rule in stops.values()):
        return each[0]
    if len(each) > _MOST_SPELT:
        runs = [(words, len(list(run))) for words, run in groupby(each)]
        each = [words + (f" (x{count})" if count > 1 else "") for words, count in runs]
    return ", ".join(each) or "no choice"


def clauses(rules: Rules, stops: StopRules) -> str:
    """`stop on a total of 7 or more with 1 roll left, and on a total of 8 or more with 2`."""
    parts: list[str] = []
    for rule, run in groupby(stops, stops.get):
        first, *others = run
        words = _words(rules, stops[first], 2, f" (and on {_others(stops[first])})")
        if rule and len(others) + 1 == len(stops):
            return words
        count = f"{first} to {others[-1]} rolls" if others else counted(first, "roll")
        verb = "stop " if parts and parts[0].startswith("stop ") else ""
        parts.append(f"{words.removeprefix(verb)} with {count} left")
    return f"{', '.join(parts[:-1])}, and {parts[-1]}"


def special_key(shown: Sequence[StopRule], more: str) -> Iterator[str]:
    """Sentences on the cells that are not a plain number."""
    kinds = {rule.kind for rule in shown}
    if "worst-die" in kinds:
        yield f'"die 4" means: stop when every die is 4 or {more}.'
    if "score" in kinds:
        yield f'"score 8" means: stop if the cargo scores 8 or {more}, whatever its total.'
    if "needs" in kinds:
        yield f'"only 8 helps" means: stop on 8 or {more}; with a worse cargo all moves are equal.'
    if any(rule.also for rule in shown):
        yield "With a star, some worse cargoes stop too, depending on their dice."
    if "varies" in kinds:
        yield 'Where it "varies", no short rule fits: it depends on which dice make the cargo.'
