"""What each seat gets when a round finishes, with later rounds taken at their stated values."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from solver.check.proof.claims import Claims, Fault, StatedValues, shown
from solver.check.proof.situations import Layout, ScoresSoFar
from solver.game.match import RoundResult, after_round, is_over, round_result
from solver.game.places import Chances, expected_prizes, roll_offs, tied_seats
from solver.game.setup import Setup, rotated


class Finishes:
    """The end of the round `now`, in a game that allows each round `repeats`."""

    def __init__(self, now: Setup, layout: Layout, repeats: int | None, claims: Claims) -> None:
        self.now, self.layout, self.claims, self.rule = now, layout, claims, now.tie_rule
        self.nothing = (Fraction(0),) * now.players
        self.choices = 0  # of an Admiral, checked so far
        self._repeats = repeats
        self._result = cache(lambda finish: round_result(now, finish))
        self._after = cache(self._after_result)

    def next_rounds(self) -> Iterator[Setup]:
        """Every round that can come next."""
        now, results = self.now, dict[RoundResult, None]()
        for finish in self.layout.finishes.values():
            tied = tied_seats(finish)
            if tied and self.rule.replays:
                yield now.replay()
                continue
            if tied and self.rule.plays_off:
                yield now.tie_break(tied)
            if now.goal.is_match:
                results |= {self._result(settled): None for settled, _ in roll_offs(now, finish)}
        for result in results:
            table = after_round(now, result, self._repeats)
            if not is_over(table, table.standings, table.played):
                yield from map(table.started_by, now.starter.seats(result.winner, now.players))

    def after_replay(self) -> StatedValues:
        """What a replay is worth to each seat."""
        values = rotated(self.claims.values(self.now.replay()), -self.now.starter.shift)
        return tuple(value - self.now.goal.ante for value in values)

    def values(self, end: ScoresSoFar) -> StatedValues:
        """Each seat's value, without what it gets from a replay."""
        now, tied = self.now, tied_seats(finish := self.layout.finishes[end])
        if tied and self.rule.replays:
            return self.nothing
        play_off = self._play_off(tied) if tied and self.rule.plays_off else ()
        if not now.goal.is_match:
            prizes, bust = expected_prizes(now, finish, play_off), now.goal.prize_for_bust
            return tuple(prizes.get(seat, bust or Fraction(0)) for seat in range(now.players))
        weighted = [
            [chance * value for value in self._after(self._result(settled))]
            for settled, chance in roll_offs(now, finish, play_off)
        ]
        return tuple(sum(column[1:], column[0]) for column in zip(*weighted, strict=True))

    def _play_off(self, tied: tuple[int, ...]) -> Chances:
        """Each tied seat's chance to take the place at stake."""
        tie_break = self.now.tie_break(tied)
        at_stake, other = tie_break.prizes[0], tie_break.other_prize
        return [(value - other) / (at_stake - other) for value in self.claims.values(tie_break)]

    def _after_result(self, result: RoundResult) -> StatedValues:
        table, winner = after_round(self.now, result, self._repeats), result.winner
        if is_over(table, table.standings, table.played):
            return tuple(table.goal.final_payoffs(table.standings))
        starters = table.starter.seats(winner, table.players)
        options = {s: rotated(self.claims.values(table.started_by(s)), -s) for s in starters}
        if winner is None or not table.starter.winner_chooses:
            return options[starters[0]]
        self.choices += 1
        chosen = self.claims.starter(table, winner)
        check_choice(winner, chosen, {seat: values[winner] for seat, values in options.items()})
        return options[chosen]


def check_choice(admiral: int, chosen: int, chances: dict[int, Fraction]) -> None:
    """`chances` are the Admiral's, by starter, in the order that settles equal choices."""
    best = max(chances, key=chances.__getitem__)
    if chosen != best:
        gain = chances[best] - chances[chosen]
        why = f"gains {shown(gain)}" if gain else "is as good, and first"
        raise Fault(
            f"after winning, seat {admiral + 1} makes seat {chosen + 1} start, "
            f"but choosing seat {best + 1} {why}"
        )
