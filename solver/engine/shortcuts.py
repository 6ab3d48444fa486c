"""Faster builders of the cargo table, for large games, and the choice between the builders."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from operator import itemgetter, mul

from solver.engine.cargo_table import NO_REROLL, CargoTable, PlainTable
from solver.game.counting import ways_by_total
from solver.game.crew import Crew
from solver.game.dice import Dice, without
from solver.game.rules import Cargo, Position, Rules, Score


def builder_for(rules: Rules, watches_dice: bool = False) -> type[CargoTable]:
    """`watches_dice` is for a game with a style that tells apart cargoes of the same total."""
    if rules.is_small or not rules.has_shortcuts:
        return PlainTable
    if rules.plays_by_total and not watches_dice:
        return TotalsTable
    return DieByDieTable if rules.reroll in ("one", "any") else PlainTable


def cargo_table(rules: Rules, watches_dice: bool = False) -> CargoTable:
    builder = builder_for(rules, watches_dice)
    if builder is PlainTable:
        return PlainTable(rules, not watches_dice, rules.has_shortcuts and not rules.is_small)
    return TotalsTable(rules) if builder is TotalsTable else DieByDieTable(rules)


class TotalsTable(CargoTable):
    """Totals in place of dice. It holds under `Rules.plays_by_total`: no die can be kept, and a
    cargo scores by its total. Then one cargo stands for all those of its total."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.positions = [rules.position(next(rules.cargoes_of(n)), 0) for n in rules.totals]
        self.score_groups = range(len(self.positions))
        moves = rules.moves(self.positions[0].with_rolls_left(1))
        self.keeps = [keep for keep in moves if keep is not None]
        self._ways = ways_by_total(rules, rules.cargo_size)[rules.cargo_size :]

    def number(self, position: Position) -> int:
        return sum(position.cargo or ()) - self.rules.cargo_size

    def reroll_number(self, position: Position, keep: Cargo) -> int:
        return self.keeps.index(keep)

    def scores(self, rolls_left: int) -> Sequence[Score]:
        return [self.rules.score(at.with_rolls_left(rolls_left)) for at in self.positions]

    def first_cargoes(self, crew: Crew, held: Dice) -> list[int]:
        rules, lacking = self.rules, without(self.rules.sequence, held)
        ways = ways_by_total(rules, rules.dice - len(held), lacking)
        unthrown = rules.die_ways ** len(held)
        return [ways[total + sum(lacking)] * unthrown for total in rules.totals]

    def reroll_values(self, values: Sequence[int]) -> list[int]:
        return [sum(map(mul, self._ways, values)) for _ in self.keeps]

    def best_rerolls(self, values: list[int], rolls_left: int, rising: bool) -> list[int]:
        return [0 if self.keeps else NO_REROLL] * len(self.positions)

    def ways_after(self, reroll_ways: list[int]) -> list[int]:
        return [sum(reroll_ways) * ways for ways in self._ways]


class DieByDieTable(CargoTable):
    """Dice that fall one at a time: each handful is linked to those with one die more.

    It holds under `Rules.has_shortcuts`, where a re-roll may keep any dice of the sizes allowed and
    locks none of them. One numbering runs through the handfuls: first the keeps, in the order that
    settles equal moves, and then the cargoes.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, size = rules, rules.cargo_size
        faces = rules.best_first(tuple(range(1, rules.faces + 1)))
        sizes = rules.keep_sizes(rules.position((1,) * size, 1))[::-1]
        keeps = [keep for n in sizes for keep in combinations_with_replacement(faces, n)]
        handfuls = keeps + list(combinations_with_replacement(faces, size))  # best die first
        ascending = handfuls if rules.low else [dice[::-1] for dice in handfuls]
        self.keeps, self._cargoes = ascending[: len(keeps)], ascending[len(keeps) :]

        # A handful's code has one digit for each face, so adding a die is an addition.
        self._die = [0] + [(size + 1) ** face for face in range(rules.faces)]
        digit = self._die.__getitem__
        codes = [sum(map(digit, handful)) for handful in handfuls]
        self._numbers = numbers = dict(zip(codes, range(len(handfuls)), strict=True))
        dice = self._die[1:]
        with_each_die = [[numbers[code + die] for code in codes[: len(keeps)]] for die in dice]
        self._larger = list(zip(*with_each_die))
        self._read_larger = [itemgetter(*larger) for larger in self._larger]
        self._without_worst = [
            numbers.get(code - self._die[handful[-1]], number) if handful else number
            for number, (code, handful) in enumerate(zip(codes, handfuls, strict=True))
        ]
        powers = [rules.die_ways**n for n in range(size)]
        self._unthrown = [powers[len(keep)] for keep in keeps]
        self._group_scores()

    def _code(self, dice: Dice) -> int:
        return sum(map(self._die.__getitem__, dice))

    def _group_scores(self) -> None:
        """The bonus is the same for every cargo, so those that score alike once always do."""
        rules = self.rules
        by_total = rules.scores_by_total
        scores = list(map(sum, self._cargoes) if by_total else map(rules.score, self.positions))
        samples = dict(zip(scores, self._cargoes))
        groups = {score: group for group, score in enumerate(samples)}
        self.score_groups = [groups[score] for score in scores]
        self._samples = [rules.position(cargo, 0) for cargo in samples.values()]

    @cached_property
    def positions(self) -> list[Position]:  # type: ignore[override]
        return [self.rules.position(cargo, 0) for cargo in self._cargoes]

    def number(self, position: Position) -> int:
        return self._numbers[self._code(position.cargo or ())] - len(self.keeps)

    def reroll_number(self, position: Position, keep: Cargo) -> int:
        return self._numbers[self._code(keep)]

    def scores(self, rolls_left: int) -> Sequence[Score]:
        return [self.rules.score(at.with_rolls_left(rolls_left)) for at in self._samples]

    def first_cargoes(self, crew: Crew, held: Dice) -> list[int]:
        return crew.first_cargoes(held, self._throws)

    @cached_property
    def _throws(self) -> list[tuple[Cargo, int]]:
        if self.keeps[-1]:
            return list(zip(self._cargoes, map(self.rules.ways, self._cargoes)))
        throwing_all = [0] * (len(self.keeps) - 1) + [1]
        return list(zip(self._cargoes, self.ways_after(throwing_all)))

    def reroll_values(self, values: Sequence[int]) -> list[int]:
        sums, weights = [0] * len(self.keeps) + list(values), self.rules.weights
        for keep, read in enumerate(self._read_larger):
            sums[keep] = sum(map(mul, weights, read(sums)) if weights else read(sums))
        return list(map(mul, self._unthrown, sums))

    def best_rerolls(self, values: list[int], rolls_left: int, rising: bool) -> list[int]:
        if rising and self.rules.scores_by_total:
            return self._best_of_best_dice(values)
        return self._best_of_all(values)

    def _best_of_best_dice(self, values: list[int]) -> list[int]:
        """Where a better die is never worth less, only the best dice of each size need trying."""
        best = list(range(len(values)))
        for keep in reversed(range(len(values))):
            fewer = best[self._without_worst[keep]]
            if values[fewer] > values[keep]:
                best[keep] = fewer
        return [best[keep] for keep in self._without_worst[len(values) :]]

    def _best_of_all(self, values: list[int]) -> list[int]:
        """Each keep, from the best down, claims the larger handfuls that no better one has."""
        best = [NO_REROLL] * len(self._numbers)
        for keep in sorted(range(len(values)), key=values.__getitem__, reverse=True):
            pending = [keep]
            while pending:
                handful = pending.pop()
                if best[handful] == NO_REROLL:
                    best[handful] = keep
                    pending += self._larger[handful] if handful < len(values) else ()
        return best[len(values) :]

    def ways_after(self, reroll_ways: list[int]) -> list[int]:
        ways = list(map(mul, reroll_ways, self._unthrown)) + [0] * len(self._cargoes)
        weights = self.rules.weights
        for keep in reversed(range(len(reroll_ways))):
            made = ways[keep]
            if made and weights:
                for larger, weight in zip(self._larger[keep], weights):
                    ways[larger] += made * weight
            elif made:
                for larger in self._larger[keep]:
                    ways[larger] += made
        return ways[len(reroll_ways) :]
