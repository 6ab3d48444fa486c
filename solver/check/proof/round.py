"""One round, followed from its last seat back to its first under the stated policy."""

from collections import Counter
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from solver.check.proof.claims import Claims, Fault, StatedPolicy, StatedValues
from solver.check.proof.situations import Layouts, NextScores, ScoresSoFar, SeatSums
from solver.check.proof.summed import finishes_of
from solver.check.proof.turn import ListedTurn
from solver.game.places import tied_seats
from solver.game.rules import BUST
from solver.game.setup import Setup
from solver.game.styles import Style
from solver.numerals import integers, listed


class Mover(NamedTuple):
    """The turn of the seat to move. An end's value is its payoff over `unit`; more is better."""

    turn: ListedTurn
    policy: StatedPolicy
    payoffs: list[int]
    unit: int


class Earned(NamedTuple):
    """What the policy earns in a round. There is no mover once everybody has played."""

    values: StatedValues
    tie: Fraction
    mover: Mover | None


class RoundCheck:
    """`in_order` asks that of equal moves the first is made. `counts` tallies what is checked."""

    def __init__(
        self, now: Setup, game: Layouts, claims: Claims, in_order: bool, counts: Counter[str]
    ) -> None:
        self.now, self.game, self.in_order, self.counts = now, game, in_order, counts
        self.layout, self.strategy = game.of(now), claims.strategy(now)
        self.finishes = finishes_of(now, self.layout, game.setup.repeats, claims)
        self.sign = now.goal.sign(now.rules)
        self.turn_ways: int = game.throws.roll_ways**now.rules.rolls
        self._passed: set[tuple[ListedTurn, StatedPolicy, tuple[int, ...]]] = set()

    def run(self) -> Earned:
        """The sums hold payoffs over `unit * ways`, and ties over `ways`."""
        sums, replayed, unit = self._at_the_finish()
        ways, mover = 1, None
        for seat, layer in reversed(self.layout.seats.items()):
            following, sums = sums, {}
            for situation, steps in layer.items():
                turn = self.game.turn(seat, situation[0])
                after = self._after(turn, seat, steps, following, unit * ways)
                payoffs = [self.sign * (to[seat] + to[-1] * replayed[seat]) for to in after]
                policy = self.strategy(self.layout.scores[situation], situation[0])
                mover = Mover(turn, policy, payoffs, self.sign * unit * ways)
                sums[situation] = self._play(mover, situation, after)
            ways *= self.turn_ways
        start, read = self.layout.start
        *own_sums, ties = read(sums[start])
        values = [Fraction(own + ties * more, unit * ways) for own, more in zip(own_sums, replayed)]
        if self.now.goal.solo:
            values[: self.now.seat] = map(self._payoff, self.now.scores)
        return Earned(tuple(values), Fraction(ties, ways), mover)

    def _at_the_finish(self) -> tuple[dict[ScoresSoFar, SeatSums], list[int], int]:
        """The sums of each finish, what a replay is worth to each seat, and their unit."""
        finishes, players = self.layout.finishes, self.now.players
        tied = [bool(tied_seats(finish)) for finish in finishes.values()]
        replays = self.finishes.rule.replays and any(tied)
        rows = [self.finishes.after_replay() if replays else self.finishes.nothing]
        rows += map(self.finishes.values, finishes)
        self.counts["choices"] += self.finishes.choices
        amounts, unit = integers([amount for row in rows for amount in row])
        replayed, *payoffs = (amounts[i : i + players] for i in range(0, len(amounts), players))
        sums = {end: (*row, int(tie)) for end, row, tie in zip(finishes, payoffs, tied)}
        if self.now.goal.solo:
            unit *= integers(map(self._payoff, self.game.scores))[1]
        return sums, replayed, unit

    def _payoff(self, score: Fraction) -> Fraction:
        return self.now.goal.payoff(self.now.rules, score)

    def _after(
        self,
        turn: ListedTurn,
        seat: int,
        steps: list[NextScores],
        following: dict[ScoresSoFar, SeatSums],
        unit: int,
    ) -> list[SeatSums]:
        """The sums after each end of the turn. Under a solo goal, the mover is paid on the spot."""
        after = [read(following[situation]) for situation, read in steps]
        if not self.now.goal.solo:
            return after
        paid = (int(self._payoff(score) * unit) for score, _ in turn.ends)
        return [(*to[:seat], own, *to[seat + 1 :]) for to, own in zip(after, paid, strict=True)]

    def _play(self, mover: Mover, situation: ScoresSoFar, after: list[SeatSums]) -> SeatSums:
        rolls, ranks = situation
        try:
            self._check(mover, self.now.styles[len(ranks)], self.layout.scores[situation])
            ways = mover.turn.from_start(mover.policy)
        except Fault as fault:
            scores = f" after scores {listed(self.layout.scores[situation])}" * bool(ranks)
            limit = f" and a limit of {rolls}" * (rolls != self.now.rules.rolls)
            seat = f"in seat {len(ranks) + 1}{scores}{limit}, " * (self.now.players > 1)
            raise Fault(f"{seat}{fault}") from None
        unrolled = self.game.throws.roll_ways ** (self.now.rules.rolls - rolls)
        return tuple([sum(map(mul, ways, column)) * unrolled for column in zip(*after)])

    def _check(self, mover: Mover, style: Style, scores: tuple[Fraction, ...]) -> None:
        turn, policy, payoffs, unit = mover
        self.counts["turns"] += 1
        if not style.plays_for_goal:
            to_beat = self.now.to_beat_after(scores) if style.watches_scores else BUST
            turn.check_style(policy, style, to_beat)
            self.counts["styled"] += len(turn.moves)
            return
        if (turn, policy, tuple(payoffs)) not in self._passed:
            turn.check_best(policy, payoffs, abs(unit), self.in_order)
            self._passed.add((turn, policy, tuple(payoffs)))
        self.counts["decisions"] += len(turn.moves)
        self.counts["changes"] += turn.rerolls
