"""One round, followed from its last seat back to its first under the stated policy."""

from collections import Counter
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from solver.check.claims import Claims, Fault, Policy, Values
from solver.check.finishes import Finishes, leaders
from solver.check.situations import Layouts, Outlook, Situation, Step
from solver.check.turn import Turn, over_one_unit
from solver.game.numerals import listed
from solver.game.setup import Setup
from solver.game.styles import BEST


class Mover(NamedTuple):
    """The turn of the seat to move. An ending's value is `worth / unit`; more worth is better."""

    turn: Turn
    policy: Policy
    worth: list[int]
    unit: int


class Earned(NamedTuple):
    """What the policy earns in a round. There is no mover once everybody has played."""

    values: Values
    tie: Fraction
    mover: Mover | None


class RoundCheck:
    """`in_order` asks that of equal moves the first is made. `counts` tallies what is checked."""

    def __init__(
        self, now: Setup, game: Layouts, claims: Claims, in_order: bool, counts: Counter[str]
    ) -> None:
        self.now, self.game, self.in_order, self.counts = now, game, in_order, counts
        self.layout, self.strategy = game.of(now), claims.strategy(now)
        self.finishes = Finishes(now, game.setup.repeats, claims)
        self.sign = now.rules.sign if now.goal == "score" else 1
        self.turn_ways: int = game.dice.roll_ways**now.rules.rolls
        self._passed: set[tuple[Turn, Policy, tuple[int, ...]]] = set()

    def run(self) -> Earned:
        """Outlooks hold takings over `unit * ways`, and ties over `ways`."""
        outlooks, replayed, unit = self._at_the_finish()
        ways, mover = 1, None
        for seat, layer in reversed(self.layout.seats.items()):
            following, outlooks = outlooks, {}
            for situation, steps in layer.items():
                turn = self.game.turn(seat, situation[0])
                after = self._after(turn, seat, steps, following, unit * ways)
                worth = [self.sign * (to[seat] + to[-1] * replayed[seat]) for to in after]
                policy = self.strategy(self.layout.scores[situation], situation[0])
                mover = Mover(turn, policy, worth, self.sign * unit * ways)
                outlooks[situation] = self._play(mover, situation, after)
            ways *= self.turn_ways
        start, read = self.layout.start
        *takings, ties = read(outlooks[start])
        values = [Fraction(own + ties * more, unit * ways) for own, more in zip(takings, replayed)]
        if self.now.solo:
            values[: self.now.seat] = map(self.now.solo_worth, self.now.scores)
        return Earned(tuple(values), Fraction(ties, ways), mover)

    def _at_the_finish(self) -> tuple[dict[Situation, Outlook], list[int], int]:
        """The outlook of each finish, what a replay is worth to each seat, and their unit."""
        finishes, players = self.layout.finishes, self.now.players
        tied = [len(leaders(finish)) > 1 for finish in finishes]
        replays = self.finishes.rule == "replay" and any(tied)
        rows = [self.finishes.after_replay() if replays else self.finishes.nothing]
        rows += map(self.finishes.takings, finishes)
        self.counts["choices"] += self.finishes.choices
        amounts, unit = over_one_unit([amount for row in rows for amount in row])
        replayed, *takings = (amounts[i : i + players] for i in range(0, len(amounts), players))
        outlooks = {(0, f): (*row, int(tie)) for f, row, tie in zip(finishes, takings, tied)}
        return (
            outlooks,
            replayed,
            unit * self.now.rules.bonus.denominator if self.now.solo else unit,
        )

    def _after(
        self,
        turn: Turn,
        seat: int,
        steps: list[Step],
        following: dict[Situation, Outlook],
        unit: int,
    ) -> list[Outlook]:
        """The outlook after each ending. Under a solo goal, the mover is paid on the spot."""
        after = [read(following[situation]) for situation, read in steps]
        if not self.now.solo:
            return after
        paid = (int(self.now.solo_worth(score) * unit) for score, _ in turn.endings)
        return [(*to[:seat], own, *to[seat + 1 :]) for to, own in zip(after, paid, strict=True)]

    def _play(self, mover: Mover, situation: Situation, after: list[Outlook]) -> Outlook:
        rolls, ranks = situation
        try:
            self._check(mover, self.now.styles[len(ranks)])
            ways = mover.turn.from_start(mover.policy)
        except Fault as fault:
            scores = f" after scores {listed(self.layout.scores[situation])}" * bool(ranks)
            limit = f" and a limit of {rolls}" * (rolls != self.now.rules.rolls)
            seat = f"in seat {len(ranks) + 1}{scores}{limit}, " * (self.now.players > 1)
            raise Fault(f"{seat}{fault}") from None
        unrolled = self.game.dice.roll_ways ** (self.now.rules.rolls - rolls)
        return tuple([sum(map(mul, ways, column)) * unrolled for column in zip(*after)])

    def _check(self, mover: Mover, style: str) -> None:
        turn, policy, worth, unit = mover
        self.counts["turns"] += 1
        if style != BEST:
            turn.check_style(policy, style)
            self.counts["styled"] += turn.decisions
            return
        if (turn, policy, tuple(worth)) not in self._passed:
            turn.check_best(policy, worth, abs(unit), self.in_order)
            self._passed.add((turn, policy, tuple(worth)))
        self.counts["decisions"] += turn.decisions
        self.counts["changes"] += turn.moves - turn.decisions
