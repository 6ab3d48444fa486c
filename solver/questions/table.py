"""What do I do with every cargo?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.engine.solve import AFRESH, Solver
from solver.game.frozen import FrozenDict
from solver.game.rules import BUST
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.output.wording import value_name
from solver.questions.advise import Decision, decision
from solver.questions.result import OPTIONAL, Asked, Result, cited
from solver.questions.stop_rules import StopRule, fit_rules, fit_threshold
from solver.questions.stop_rules import Threshold as Threshold

if TYPE_CHECKING:
    from solver.engine.solved_round import SolvedRound

StopRules = Mapping[int, StopRule]  # by rolls left


@dataclass(frozen=True)
class CardEntry:
    """One seat's thresholds, by rolls left, against the score that it has to beat."""

    seat: int
    to_beat: Fraction | None
    rolls: int
    thresholds: Mapping[int, Threshold | None]
    _stops: StopRules = field(default=FrozenDict(), repr=False, compare=False)
    _setup: Setup = field(default=Setup(), repr=False, compare=False)  # with the assumed scores


@dataclass(frozen=True, repr=False)
class PolicyTable(Result):
    """The answer of `table`. `value` is that of the whole turn.

    A later `seat` has only its `card` and `value`, since its moves depend on the earlier scores.
    """

    positions: tuple[Decision, ...]
    thresholds: Mapping[int, Threshold | None]
    value: Fraction
    card: tuple[CardEntry, ...] | None = field(default=None, metadata=OPTIONAL)
    _stops: StopRules = field(default=FrozenDict(), compare=False)

    def _headline(self) -> str:
        return f"{value_name(self._asked.setup)} with best play: {cited(self.value)}"


def table(
    asked: Asked, lefts: Sequence[int], solver: Solver = AFRESH, seat: int | None = None
) -> PolicyTable:
    """`seat`, from 1, cuts the card to that seat."""
    setup = asked.setup
    if not has_card(setup) or seat == 1:
        return turn_table(asked, lefts, solver.turn(setup))
    solved = solver.round(setup)
    if seat is None:
        return turn_table(asked, lefts, solved.seat_turn(()), solved)
    card = tuple(_later_seats(setup, solved, [seat - 1], lefts))
    return PolicyTable(asked, (), FrozenDict(), solved.values()[seat - 1], card)


def has_card(setup: Setup) -> bool:
    """Whether the later seats are listed too, each by the score that it has to beat."""
    by_place = not (setup.goal.solo or setup.goal.sums_cargo)
    return by_place and not setup.scores and setup.lookahead.whole_round


def turn_table(
    asked: Asked, lefts: Sequence[int], turn: SeatTurn, whole_round: "SolvedRound | None" = None
) -> PolicyTable:
    """The table of a solved turn. With the round that it starts, there is a card too."""
    setup, values, rules = asked.setup, MoveValues(turn), turn.turn.rules
    own, card = _entry(setup, values, lefts), None
    if whole_round:
        card = (own, *_later_seats(setup, whole_round, range(1, setup.players), lefts))
    positions = [decision(values, at) for left in track(lefts) for at in rules.positions(left)]
    positions.sort(key=lambda position: bool(position.locked))
    value = turn.expected(values.ways(rules.start))
    return PolicyTable(asked, tuple(positions), own.thresholds, value, card, own._stops)


def thresholds(values: MoveValues, lefts: Sequence[int]) -> Mapping[int, Threshold | None]:
    """Those of best play, with no die locked."""
    turn = values.turn
    return FrozenDict({left: fit_threshold(turn, values.stopping_gains(left)) for left in lefts})


def _entry(now: Setup, values: MoveValues, lefts: Sequence[int]) -> CardEntry:
    rolls = values.turn.rules.rolls
    fitted = {left: fit_rules(now, values, left) for left in lefts if left < rolls}
    limits = FrozenDict({left: threshold for left, (threshold, _) in fitted.items()})
    stops = FrozenDict({left: rule for left, (_, rule) in fitted.items()})
    return CardEntry(now.seat + 1, now.scores[0] if now.scores else None, rolls, limits, stops, now)


def _later_seats(
    setup: Setup, solved: "SolvedRound", seats: Sequence[int], lefts: Sequence[int]
) -> Iterator[CardEntry]:
    """Seat 1 holds the score to beat, and nobody else who has played is a rival for the place."""
    outcomes = solved.seat_turn(()).turn.outcomes
    best_score = cache(lambda rules: rules.scores()[-1])
    for seat in track(seats):
        for score, used in outcomes:
            rules = setup.rules._replace(rolls=used or setup.rules.rolls)
            others = best_score(rules) if setup.goal.last_at_stake else BUST
            if setup.goal.last_at_stake and rules.merit(score) > rules.merit(others) and seat > 1:
                continue  # a bonus that only the leader can get is never the worst of two scores
            now = setup._replace(scores=(score, *[others] * (seat - 1)), leader_used=used)
            yield _entry(now, MoveValues(solved.seat_turn(now.scores, used)), lefts)
