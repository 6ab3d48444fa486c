"""The chances of collecting the crew. No choice affects them.

Each has a plain reading, which passes every throw to `Rules.set_aside`, and a shortcut that counts
throws instead. The shortcut holds where a throw sets aside the largest of `Rules.stages` that its
dice allow, or the whole crew if they include it. Ways are out of `die_ways ** dice`, as if the
dice already held were thrown too.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import perm, prod

from solver.game.counting import ways_showing
from solver.game.dice import Dice, without
from solver.game.rules import Cargo, Rules

StageWays = dict[Dice, int]


class Crew:
    """`steps[held]` has the ways to each stage short of a crew, after one roll from `held`."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.stages = rules, rules.stages()
        self.roll_ways: int = rules.die_ways**rules.dice
        self._counts = rules.has_shortcuts
        read = self._counted_steps if self._counts else self._listed_steps
        self.steps = {held: read(held) for held in self.stages}

    def waiting(self, held: Dice, rolls: int) -> Iterator[StageWays]:
        """Before each roll and after the last, the ways to be at each stage short of a crew."""
        ways = {held: 1}
        yield ways
        for _ in range(rolls):
            before, ways = ways, {}
            for stage, count in before.items():
                for after, step in self.steps[stage].items():
                    ways[after] = ways.get(after, 0) + count * step
            yield ways

    def chance_by_roll(self, held: Dice, rolls: int) -> list[Fraction]:
        """The chance of a whole crew within no roll, one roll, and so on."""
        chances, every = [], 1
        for ways in self.waiting(held, rolls):
            chances.append(Fraction(every - sum(ways.values()), every))
            every *= self.roll_ways
        return chances

    def chance(self, held: Dice, rolls: int) -> Fraction:
        *_, ways = self.waiting(held, rolls)
        return 1 - Fraction(sum(ways.values()), self.roll_ways**rolls)

    def first_cargoes(self, held: Dice, throws: Sequence[tuple[Cargo, int]]) -> list[int]:
        """The ways for one roll to complete the crew with each cargo of `Rules.throws`."""
        rules = self.rules
        if not self._counts:
            listed = self._listed(held)
            return [listed[rules.sequence, cargo] for cargo, _ in throws]
        # The dice of the crew take any places among those thrown. Then each order of dice that are
        # alike has been counted, so those orders are divided out.
        lacking, unthrown = without(rules.sequence, held), rules.die_ways ** len(held)
        places = perm(rules.dice - len(held), len(lacking))
        crew_ways = places * prod(map(rules.weight, lacking)) * unthrown
        ways = [count * crew_ways for _, count in throws]
        for joined, face in enumerate(lacking, 1):
            alike = lacking[:joined].count(face)
            ways = [w // (cargo.count(face) + alike) for w, (cargo, _) in zip(ways, throws)]
        return ways

    def _listed(self, held: Dice) -> Counter[tuple[Dice, Cargo | None]]:
        rules, results = self.rules, Counter[tuple[Dice, Cargo | None]]()
        for dice, ways in rules.throws(rules.dice - len(held)):
            results[rules.set_aside(held, dice)] += ways * rules.die_ways ** len(held)
        return results

    def _listed_steps(self, held: Dice) -> StageWays:
        return {after: ways for (after, cargo), ways in self._listed(held).items() if cargo is None}

    def _counted_steps(self, held: Dice) -> StageWays:
        rules = self.rules
        unthrown, thrown = rules.die_ways ** len(held), rules.dice - len(held)
        return counted_steps(
            rules, self.stages, held, lambda dice: ways_showing(rules, thrown, dice) * unthrown
        )


def counted_steps(
    rules: Rules, stages: Sequence[Dice], held: Dice, showing: Callable[[Dice], int]
) -> StageWays:
    """Of the throws that allow a stage, those that allow no larger one end there.

    `showing` counts the throws that include some dice. A formula has it count in polynomials.
    """
    steps: StageWays = {}
    for stage in rules.sequence, *reversed(stages):
        new = without(stage, held)
        if len(held) + len(new) == len(stage):
            larger = sum([ways for more, ways in steps.items() if not without(stage, more)])
            steps[stage] = showing(new) - larger
    return {stage: steps[stage] for stage in stages if stage in steps}
