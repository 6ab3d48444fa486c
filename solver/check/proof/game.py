"""A whole game, checked one round at a time.

Each round is checked with the rounds after it taken at their stated values. Where rounds form a
loop that ends with chance 1, those equations have one solution, so the stated values are what the
policy earns. And if no single change of move gains anything, neither does any run of changes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING

from solver.check.proof.claims import Claims, Fault, StatedValues, agree
from solver.check.proof.finishes import finishes_of
from solver.check.proof.round import Earned, RoundCheck
from solver.check.proof.situations import Layouts
from solver.game.goals import Goal, Pot, Win
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.output.wording import in_words

if TYPE_CHECKING:
    import networkx as nx


class GameCheck:
    """The check of a game. `run` raises a Fault at the first false claim.

    `counts` says how much has been checked, and `earned` what the policy earns in each round.
    """

    def __init__(self, setup: Setup, claims: Claims) -> None:
        self.setup, self.claims, self.layouts = setup, claims, Layouts(setup)
        self.counts = Counter[str]()
        self.earned: dict[Setup, Earned] = {}
        self.steady_pot = claims.steady_pot() if setup.goal.ante and setup.repeats is None else None
        # Of several best moves, the first must be made. Endless replays without an ante are exempt:
        # their policy is that of a great many replays, where two such moves may still differ.
        self.in_order = not setup.ties.replays or setup.repeats is not None or bool(setup.goal.ante)

    def run(self, starts: Sequence[Setup]) -> None:
        """Check every round that can follow, the last ones first: a fault shows where it arises."""
        import networkx as nx

        rounds: nx.DiGraph[Setup] = nx.DiGraph()
        self._add_rounds(rounds, starts)
        groups = nx.condensation(rounds)  # rounds that can lead to each other form one group
        for group in track(list(nx.topological_sort(groups))[::-1]):
            members = sorted(groups.nodes[group]["members"], key=lambda n: (n.standings, n.styles))
            for now in members:
                with self._naming(now):
                    self._check_and_record(now, keep_mover=now in starts)
            if rounds.subgraph(members).number_of_edges():
                check_loop_ends([self.earned[now].tie for now in members])
                self.counts["loops"] += 1

    def _add_rounds(self, rounds: "nx.DiGraph[Setup]", starts: Sequence[Setup]) -> None:
        """Add which round can follow which. The steady pot stands for every larger pot too."""
        rounds.add_nodes_from(starts)
        waiting = list(rounds)
        while waiting:
            now = waiting.pop()
            finishes = finishes_of(now, self.layouts.of(now), self.setup.repeats, self.claims)
            for following in dict.fromkeys(finishes.next_rounds()):
                if self.steady_pot is not None:
                    pot = min(int(following.prizes[0]), self.steady_pot)
                    following = following._replace(goal=Pot(pot))
                if following not in rounds:
                    waiting.append(following)
                rounds.add_edge(now, following)

    def _check_and_record(self, now: Setup, keep_mover: bool) -> None:
        earned = self._check_round(now, self.claims, self.in_order)
        self.earned[now] = earned if keep_mover else earned._replace(mover=None)
        if self.steady_pot is not None and now.goal == Pot(self.steady_pot):
            try:
                for_one_ante = now._replace(goal=Win())
                self._check_round(for_one_ante, self._per_ante(now.goal), in_order=False)
            except Fault as fault:
                raise Fault(f"as the pot grows without end, and for each ante, {fault}") from None

    def _check_round(self, now: Setup, claims: Claims, in_order: bool) -> Earned:
        """Check a round's policy, and that it earns the stated values."""
        earned = RoundCheck(now, self.layouts, claims, in_order, self.counts).run()
        for seat, pair in enumerate(zip(claims.values(now), earned.values, strict=True), 1):
            agree(
                f"the value of seat {seat}" if now.players > 1 else "the value", *pair, claims.slack
            )
        if now == self.setup or not now.scores:  # a later turn of summed cargo is no new round
            self.counts["rounds"] += 1
        self.counts["values"] += now.players
        return earned

    def _per_ante(self, pot: Goal) -> Claims:
        """Claims with the play at the steady pot, whose values are what one more ante adds.

        Under fixed play every value, and every gain from a change of move, is linear in the pot.
        So what holds at the steady pot, and for these slopes, holds at every larger pot.
        """

        def slopes(now: Setup) -> StatedValues:
            at = now.started_by(0)._replace(goal=pot)
            here = self.claims.values(at)
            beyond = self.claims.values(at._replace(goal=pot.replayed(at.players)))
            return tuple((more - less) / at.players for less, more in zip(here, beyond))

        return self.claims._replace(
            values=slopes, strategy=lambda now: self.claims.strategy(now._replace(goal=pot))
        )

    @contextmanager
    def _naming(self, now: Setup) -> Iterator[None]:
        """Add the round to a Fault's message, unless it is the round that was asked about."""
        try:
            yield
        except Fault as fault:
            later = "" if now == self.setup else f". The round: {in_words(now)}"
            raise Fault(f"{fault}{later}") from None


def check_loop_ends(ties: Sequence[Fraction]) -> None:
    """Check that a loop of rounds ends, from the chance of a tie in each of them.

    It ends unless all of its rounds are sure to tie. The only other way round a loop is a round in
    which all bust, and a crew is always possible.
    """
    if min(ties) == 1:
        raise Fault("a loop never ends: each of its rounds is certain to be tied")
