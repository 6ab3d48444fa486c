"""The cargoes of a game and the re-rolls between them, numbered for the turn solver."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from math import factorial
from operator import itemgetter, mul
from typing import Protocol

from solver.engine.dice import ways_by_total
from solver.game.rules import Cargo, Rules


class Hold(Protocol):
    """Cargoes and keeps by number. Among equal re-rolls, the lower keep number is preferred."""

    cargoes: list[Cargo]
    totals: list[int]
    keeps: dict[Cargo, int]

    def number(self, cargo: Cargo) -> int:
        """The number of a cargo."""

    def first_cargoes(self, held: int) -> list[int]:
        """For each cargo, the throws that complete the crew with it."""

    def throw(self, values: Sequence[int]) -> list[int]:
        """The value of each keep, given that of each cargo, times faces ** cargo_size."""

    def best_keeps(self, kept: list[int], rising: bool) -> list[int]:
        """Each cargo's best keep. `rising` promises that a better die is never worth less."""

    def scatter(self, kept: list[int]) -> list[int]:
        """The weight of each cargo, given that of each keep, times faces ** cargo_size."""


def hold_for(rules: Rules) -> Hold:
    return Multisets(rules) if rules.reroll in ("one", "any") else Totals(rules)


class Totals:
    """Where no die can be kept, one cargo stands for all of its total."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.totals = list(rules.totals)
        self.cargoes = [next(rules.cargoes_of(total)) for total in self.totals]
        self.keeps: dict[Cargo, int] = {(): 0} if rules.reroll == "both" else {}
        self._ways = ways_by_total(rules.cargo_size, rules.faces)[rules.cargo_size :]

    def number(self, cargo: Cargo) -> int:
        return sum(cargo) - len(cargo)

    def first_cargoes(self, held: int) -> list[int]:
        missing = self.rules.sequence[held:]
        ways = ways_by_total(self.rules.dice - held, self.rules.faces, missing)
        return [ways[total + sum(missing)] for total in self.totals]

    def throw(self, values: Sequence[int]) -> list[int]:
        return [sum(map(mul, self._ways, values))]

    def best_keeps(self, kept: list[int], rising: bool) -> list[int]:
        return [0] * len(self.totals)

    def scatter(self, kept: list[int]) -> list[int]:
        return [sum(kept) * ways for ways in self._ways]


class Multisets:
    """Sets of dice, each linked to those with one die more. Dice fall one at a time.

    One numbering runs through the keeps, from the most dice to the fewest, and then the cargoes.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        size = rules.cargo_size
        faces = sorted(range(1, rules.faces + 1), reverse=not rules.low)
        fewest = size - 1 if rules.reroll == "one" else 0
        sizes = range(size - 1, fewest - 1, -1)
        keeps = [keep for n in sizes for keep in combinations_with_replacement(faces, n)]
        sets = keeps + list(combinations_with_replacement(faces, size))  # best die first
        ascending = sets if rules.low else [dice[::-1] for dice in sets]
        self.cargoes = ascending[len(keeps) :]
        self.totals = list(map(sum, self.cargoes))
        self.keeps = dict(zip(ascending, range(len(keeps)), strict=False))

        # A set's code has one digit for each face, so adding a die is an addition.
        self._die = [0] + [(size + 1) ** face for face in range(rules.faces)]
        codes = [sum(map(self._die.__getitem__, dice)) for dice in sets]
        self._numbers = numbers = dict(zip(codes, range(len(sets)), strict=True))
        dice = self._die[1:]
        self._larger = [[numbers[code + die] for die in dice] for code in codes[: len(keeps)]]
        self._read_larger = [itemgetter(*larger) for larger in self._larger]
        self._without_worst = [
            numbers.get(code - self._die[dice[-1]], number) if dice else number
            for number, (code, dice) in enumerate(zip(codes, sets, strict=True))
        ]
        powers = [rules.faces**n for n in range(size)]
        self._scale = [powers[len(keep)] for keep in keeps]

    def number(self, cargo: Cargo) -> int:
        return self._numbers[sum(self._die[face] for face in cargo)] - len(self.keeps)

    def first_cargoes(self, held: int) -> list[int]:
        missing = self.rules.sequence[held:]
        repeats = self._repeats
        for seen, face in enumerate(missing):
            extra = missing[: seen + 1].count(face)
            repeats = [r * (c.count(face) + extra) for r, c in zip(repeats, self.cargoes)]
        orders = factorial(self.rules.dice - held)
        return [orders // same for same in repeats]

    @cached_property
    def _repeats(self) -> list[int]:
        """For each cargo, the orders of its dice that look the same."""
        counts = []
        for cargo in self.cargoes:
            same, run, last = 1, 0, 0
            for face in cargo:
                run = run + 1 if face == last else 1
                same, last = same * run, face
            counts.append(same)
        return counts

    def throw(self, values: Sequence[int]) -> list[int]:
        sums = [0] * len(self.keeps) + list(values)
        for keep, read in enumerate(self._read_larger):
            sums[keep] = sum(read(sums))
        return list(map(mul, self._scale, sums))

    def best_keeps(self, kept: list[int], rising: bool) -> list[int]:
        return self._best_prefixes(kept) if rising else self._best_subsets(kept)

    def _best_prefixes(self, kept: list[int]) -> list[int]:
        """Of the keeps of one size, that of the best dice is as good as any, and is preferred."""
        best = list(range(len(kept)))
        for keep in reversed(range(len(kept))):
            fewer = best[self._without_worst[keep]]
            if kept[fewer] > kept[keep]:
                best[keep] = fewer
        return [best[keep] for keep in self._without_worst[len(kept) :]]

    def _best_subsets(self, kept: list[int]) -> list[int]:
        """Each keep, from the best down, claims the larger sets that no better one has claimed."""
        best = [-1] * len(self._numbers)
        for keep in sorted(range(len(kept)), key=kept.__getitem__, reverse=True):
            pending = [keep]
            while pending:
                dice = pending.pop()
                if best[dice] < 0:
                    best[dice] = keep
                    pending += self._larger[dice] if dice < len(kept) else ()
        return best[len(kept) :]

    def scatter(self, kept: list[int]) -> list[int]:
        weights = list(map(mul, kept, self._scale)) + [0] * len(self.cargoes)
        for keep in reversed(range(len(kept))):
            if weight := weights[keep]:
                for larger in self._larger[keep]:
                    weights[larger] += weight
        return weights[len(kept) :]
