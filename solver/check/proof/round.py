"""One round, followed from its last seat back to its first under the stated policy.

The Sums of the situations that a turn can lead to give the mover's payoffs. The mover's policy is
checked against those payoffs and then played out, which gives the Sums of the mover's situation.

A replay's value can have a very long denominator. So the Sums leave it out and count the ways to a
tie, and a seat's whole payoff is `sums[seat] + ties * replay[seat]`.
"""

from collections import Counter
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from solver.check.proof.claims import Claims, Fault, StatedPolicy, StatedValues
from solver.check.proof.finishes import finishes_of
from solver.check.proof.situations import Layouts, SeatSituation, Sums
from solver.check.proof.turn import ListedTurn
from solver.game.places import tied_seats
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.numerals import fraction, gmp, integers, listed

_TIES = -1  # where Sums have the ways to a tie


class Mover(NamedTuple):
    """The turn of the seat to move, with a payoff for each of its ends.

    The larger payoff is always the better. An end's value is its payoff over `unit`, which is
    negative where the goal is a low value.
    """

    turn: ListedTurn
    policy: StatedPolicy
    payoffs: list[int]
    unit: int
    slack: Fraction


class Earned(NamedTuple):
    """What the policy earns in a round. There is no mover once everybody has played."""

    values: StatedValues
    tie: Fraction  # the chance of one
    mover: Mover | None


class RoundCheck:
    """The check of the round `now`. It adds what it has checked to `counts`.

    With `in_order`, a player must make the first of several best moves.
    """

    def __init__(
        self, now: Setup, game: Layouts, claims: Claims, in_order: bool, counts: Counter[str]
    ) -> None:
        self.now, self.game, self.in_order, self.counts = now, game, in_order, counts
        self.layout, self.strategy = game.of(now), claims.strategy(now)
        self.finishes = finishes_of(now, self.layout, game.setup.repeats, claims)
        self.slack = claims.slack
        self._passed: set[object] = set()  # policies, with the payoffs for which they are best

    def run(self) -> Earned:
        now, layout = self.now, self.layout
        sign, turn_ways = now.goal.sign(now.rules), self.game.throws.roll_ways**now.rules.rolls
        sums, replay, unit = self._at_the_finish()
        ways, mover = 1, None  # in the Sums, ties are over `ways`, and payoffs over `unit * ways`
        for seat, layer in reversed(layout.seats.items()):
            after, sums = [by_seat(sums[following]) for following, by_seat in layer.steps], {}
            worth = [sign * (end[seat] + end[_TIES] * replay[seat]) for end in after]
            for situation, row in layer.rows.items():
                turn = self.game.turn(seat, situation.rolls)
                by_end, payoffs = [after[step] for step in row], [worth[step] for step in row]
                if now.goal.solo:
                    by_end = self._with_solo_payoffs(by_end, turn, seat, unit * ways)
                    payoffs = [sign * end[seat] for end in by_end]
                policy = self.strategy(layout.scores[situation], situation.rolls)
                mover = Mover(turn, policy, payoffs, sign * unit * ways, self.slack)
                sums[situation] = self._play(mover, situation, by_end)
            ways *= turn_ways
        *by_seat, ties = layout.start.by_seat(sums[layout.start.situation])
        values = [fraction(own + ties * again, unit * ways) for own, again in zip(by_seat, replay)]
        if now.goal.solo:
            values[: now.seat] = map(self._solo_payoff, now.scores)
        return Earned(tuple(values), Fraction(ties, ways), mover)

    def _at_the_finish(self) -> tuple[dict[SeatSituation, Sums], list[int], int]:
        """The Sums of each finish, what a replay is worth to each seat, and their denominator."""
        finishes, players = self.layout.finishes, self.now.players
        tied = [bool(tied_seats(finish)) for finish in finishes.values()]
        can_replay = self.finishes.tie_rule.replays and any(tied)
        rows = [self.finishes.replay_values() if can_replay else self.finishes.zeros]
        rows += map(self.finishes.values, finishes)
        self.counts["choices"] += self.finishes.choices_checked
        amounts, unit = integers([amount for row in rows for amount in row])
        amounts = [gmp(amount, unit.bit_length()) for amount in amounts]
        replay, *payoffs = (amounts[i : i + players] for i in range(0, len(amounts), players))
        sums = {end: (*row, int(tie)) for end, row, tie in zip(finishes, payoffs, tied)}
        if self.now.goal.solo:  # no finish pays anything, but the scores' payoffs must be whole
            unit *= integers(map(self._solo_payoff, self.game.scores))[1]
        return sums, replay, unit

    def _solo_payoff(self, score: Fraction) -> Fraction:
        return self.now.goal.payoff(self.now.rules, score)

    def _with_solo_payoffs(
        self, by_end: list[Sums], turn: ListedTurn, seat: int, unit: int
    ) -> list[Sums]:
        """Under a goal such as the mean score, the mover is paid for their own score alone."""
        paid = (int(self._solo_payoff(score) * unit) for score, _ in turn.ends)
        return [(*end[:seat], own, *end[seat + 1 :]) for end, own in zip(by_end, paid, strict=True)]

    def _play(self, mover: Mover, situation: SeatSituation, by_end: list[Sums]) -> Sums:
        """Check the mover's policy, and give the Sums of playing it."""
        try:
            self._check(mover, self.layout.scores[situation])
            ways = mover.turn.ways(mover.policy, mover.turn.rules.start)
        except Fault as fault:
            raise Fault(f"{self._where(situation)}{fault}") from None
        # A turn that the leader has cut short is put over the denominator of a whole turn.
        unrolled = self.game.throws.roll_ways ** (self.now.rules.rolls - situation.rolls)
        return tuple([sum(map(mul, ways, column)) * unrolled for column in zip(*by_end)])

    def _check(self, mover: Mover, scores: tuple[Score, ...]) -> None:
        turn, policy, payoffs, unit, slack = mover
        style = self.now.styles[len(scores)]
        self.counts["turns"] += 1
        if not style.plays_for_goal:
            turn.check_style(policy, style, style.notices(self.now.context_after(scores)))
            self.counts["styled"] += len(turn.moves)
            return
        if (key := (turn, policy, *payoffs)) not in self._passed:
            turn.check_best(policy, payoffs, abs(unit), self.in_order, slack)
            self._passed.add(key)
        self.counts["decisions"] += len(turn.moves)
        self.counts["changes"] += turn.reroll_count

    def _where(self, situation: SeatSituation) -> str:
        """The start of a message: `in seat 3 after scores 9,7 and a limit of 2, `."""
        if self.now.players == 1:
            return ""
        scores = self.layout.scores[situation]
        words = f"in seat {len(scores) + 1}"
        if scores:
            words += f" after scores {listed(scores)}"
        if situation.rolls != self.now.rules.rolls:
            words += f" and a limit of {situation.rolls}"
        return f"{words}, "
