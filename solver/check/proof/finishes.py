"""What each seat gets when a round finishes, and which rounds can come next.

A finish may lead to a tie-break, a replay or the next round of a match. Here those are taken at the
values that the solver states for them. `game` checks each of them in its turn.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from solver.check.proof.claims import Claims, Fault, StatedValues, shown
from solver.check.proof.situations import Layout, SeatSituation
from solver.game.match import (
    RoundResult,
    after_round,
    is_over,
    round_is_over,
    round_result,
    summed_result,
)
from solver.game.places import Chances, expected_prizes, roll_offs, tied_seats
from solver.game.rules import BUST
from solver.game.setup import Setup, rotated


def finishes_of(now: Setup, layout: Layout, repeats: int | None, claims: Claims) -> "Finishes":
    return (SummedFinishes if now.goal.sums_cargo else Finishes)(now, layout, repeats, claims)


class Finishes:
    """The finishes of the round `now`. Each new round of a match has `repeats` for its ties."""

    def __init__(self, now: Setup, layout: Layout, repeats: int | None, claims: Claims) -> None:
        self.now, self.layout, self.claims, self.tie_rule = now, layout, claims, now.tie_rule
        self.zeros = (Fraction(0),) * now.players
        self.choices_checked = 0  # an Admiral's choices of starter
        self._repeats = repeats
        self._result = cache(lambda finish: round_result(now, finish))
        self._match_values = cache(self._values_after)

    def next_rounds(self) -> Iterator[Setup]:
        """Every round that can come next."""
        now, results = self.now, dict[RoundResult, None]()
        for finish in self.layout.finishes.values():
            tied = tied_seats(finish)
            if tied and self.tie_rule.replays:
                yield now.replay()
                continue
            if tied and self.tie_rule.plays_off:
                yield now.tie_break(tied)
            if now.goal.is_match:
                results |= {self._result(settled): None for settled, _ in roll_offs(now, finish)}
        for result in results:
            table = after_round(now, result, self._repeats)
            if not _match_is_over(table):
                yield from map(table.started_by, now.starter.seats(result.winner, now.players))

    def replay_values(self) -> StatedValues:
        """What a replay is worth to each seat, after paying any ante for it."""
        values = rotated(self.claims.values(self.now.replay()), -self.now.starter.shift)
        return tuple(value - self.now.goal.ante for value in values)

    def values(self, end: SeatSituation) -> StatedValues:
        """What a finish is worth to each seat. A tie that is replayed counts as 0 here."""
        now, finish = self.now, self.layout.finishes[end]
        tied = tied_seats(finish)
        if tied and self.tie_rule.replays:
            return self.zeros
        tie_break = self._tie_break_chances(tied) if tied and self.tie_rule.plays_off else ()
        if not now.goal.is_match:
            prizes, bust = expected_prizes(now, finish, tie_break), now.goal.prize_for_bust
            return tuple(prizes.get(seat, bust or Fraction(0)) for seat in range(now.players))
        weighted = [
            [chance * value for value in self._match_values(self._result(settled))]
            for settled, chance in roll_offs(now, finish, tie_break)
        ]
        return tuple(sum(column[1:], column[0]) for column in zip(*weighted, strict=True))

    def _tie_break_chances(self, tied: tuple[int, ...]) -> Chances:
        """Each tied seat's chance to take the place at stake."""
        tie_break = self.now.tie_break(tied)
        at_stake, other = tie_break.prizes[0], tie_break.other_prize
        return [(value - other) / (at_stake - other) for value in self.claims.values(tie_break)]

    def _values_after(self, result: RoundResult) -> StatedValues:
        """What the match is worth to each seat once this round has had a result."""
        table, winner = after_round(self.now, result, self._repeats), result.winner
        if _match_is_over(table):
            return tuple(table.goal.final_payoffs(table.standings))
        starters = table.starter.seats(winner, table.players)
        by_starter = {s: rotated(self.claims.values(table.started_by(s)), -s) for s in starters}
        if winner is None or not table.starter.winner_chooses:
            return by_starter[starters[0]]
        self.choices_checked += 1
        chosen = self.claims.starter(table, winner)
        chances = {seat: values[winner] for seat, values in by_starter.items()}
        _check_choice(winner, chosen, chances, self.claims.slack)
        return by_starter[chosen]


class SummedFinishes(Finishes):
    """The ends of a single turn: a match of summed cargo is checked one turn at a time.

    Only the totals matter to what follows. So if seat 1 is on 20 and scores 9, the next turn is
    written as a round in which seat 1 began on 29 and has bust. Many turns then coincide.
    """

    def next_rounds(self) -> Iterator[Setup]:
        following = map(self._following, self.layout.finishes)
        return (table for table, _ in following if table.scores or not _match_is_over(table))

    def values(self, end: SeatSituation) -> StatedValues:
        table, starter = self._following(end)
        if table.scores or not _match_is_over(table):
            return rotated(self.claims.values(table), -starter)
        return rotated(tuple(table.goal.final_payoffs(table.standings)), -starter)

    def _following(self, end: SeatSituation) -> tuple[Setup, int]:
        """The table after the turn, and the present seat of the player who starts its round."""
        now, scores = self.now, self.layout.scores[end]
        if round_is_over(now, scores):
            table = after_round(now, summed_result(now, scores), None)
            return table.started_by(now.starter.shift), now.starter.shift
        used = end.rolls if now.leader_sets_rolls else None
        busts = (BUST,) * len(scores)
        return now._replace(standings=now.totals(scores), scores=busts, leader_used=used), 0


def _match_is_over(table: Setup) -> bool:
    return is_over(table, table.standings, table.played)


def _check_choice(admiral: int, chosen: int, chances: dict[int, Fraction], slack: Fraction) -> None:
    """Check that the Admiral chose the starter who gives them the best chance.

    `chances` are the Admiral's, by starter, in the order that settles equal choices.
    """
    best = max(chances, key=chances.__getitem__)
    gain = chances[best] - chances[chosen]
    if gain > slack or (chosen != best and not gain):
        why = f"gains {shown(gain)}" if gain else "is as good, and first"
        raise Fault(
            f"after winning, seat {admiral + 1} makes seat {chosen + 1} start, "
            f"but choosing seat {best + 1} {why}"
        )
