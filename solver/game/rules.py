"""The rules of one turn."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb
from typing import NamedTuple

Dice = tuple[int, ...]
Cargo = tuple[int, ...]  # faces, ascending
Keep = Cargo | None  # a move: the cargo dice that a re-roll leaves lying, or STOP

STOP = None
BUST = Fraction(0)  # no crew can score 0, because every face is at least 1
REROLLS = ("both", "one", "any", "none")


class Position(NamedTuple):
    """A moment in a turn. `cargo` is None until the crew is complete."""

    held: Dice
    cargo: Cargo | None
    rolls_left: int


class Rules(NamedTuple):
    """Everything that decides how a turn is played and scored."""

    dice: int = 5
    faces: int = 6
    rolls: int = 3
    sequence: Dice = (6, 5, 4)
    reroll: str = "both"
    bonus: Fraction = Fraction(0)
    low: bool = False

    @property
    def cargo_size(self) -> int:
        return self.dice - len(self.sequence)

    @property
    def totals(self) -> range:
        return range(self.cargo_size, self.cargo_size * self.faces + 1)

    @property
    def sign(self) -> int:
        """Multiplying a face, a total or a score by this makes the better one the larger."""
        return -1 if self.low else 1

    @property
    def start(self) -> Position:
        return Position((), None, self.rolls)

    @property
    def cargo_count(self) -> int:
        return comb(self.cargo_size + self.faces - 1, self.cargo_size)

    @property
    def keep_count(self) -> int:
        """The sets of dice that a re-roll can leave lying."""
        most = self.cargo_size - 1
        counts = {"one": comb(self.faces + most - 1, most), "any": comb(self.faces + most, most)}
        return counts.get(self.reroll, int(self.reroll == "both"))

    @property
    def reroll_count(self) -> int:
        """The re-rolls of all the cargoes together: each is a keep and a cargo that includes it."""
        size, cargoes = self.cargo_size, self.cargo_count
        if self.reroll == "any":
            return comb(size + 2 * self.faces - 1, size) - cargoes
        return {"both": cargoes, "one": self.keep_count * self.faces}.get(self.reroll, 0)

    @property
    def most_scores(self) -> int:
        """A bound on the number of `scores`, for games too large to list them."""
        totals, (bonus, unit) = len(self.totals), self.bonus.as_integer_ratio()
        return 1 + min(totals * self.rolls, totals * unit + bonus * (self.rolls - 1))

    def cargoes(self) -> Iterator[Cargo]:
        return combinations_with_replacement(range(1, self.faces + 1), self.cargo_size)

    def cargoes_of(self, total: int) -> Iterator[Cargo]:
        """Each way to make a total, in ascending order."""
        starts: list[Cargo] = [()]
        while starts:
            start = starts.pop()
            after, rest = self.cargo_size - len(start) - 1, total - sum(start)
            if after < 0:
                yield start
                continue
            least = max(start[-1] if start else 1, rest - after * self.faces)
            most = min(self.faces, rest // (after + 1))
            starts += [(*start, face) for face in range(most, least - 1, -1)]

    def set_aside(self, held: Dice, thrown: Iterable[int]) -> tuple[Dice, Cargo | None]:
        """What is held after a throw, and the cargo if that is the whole crew."""
        loose = sorted(thrown)
        for face in self.sequence[len(held) :]:
            if face not in loose:
                return held, None
            loose.remove(face)
            held += (face,)
        return held, tuple(loose)

    def moves(self, cargo: Cargo, rolls_left: int) -> list[Keep]:
        """Every legal move, in the order that settles equal ones."""
        if rolls_left == 0:
            return [STOP]
        return [STOP, *sorted(self._keeps(cargo), key=self._preference, reverse=True)]

    def _keeps(self, cargo: Cargo) -> set[Cargo]:
        if self.reroll == "one":
            return {cargo[:i] + cargo[i + 1 :] for i in range(len(cargo))}
        if self.reroll == "any":
            runs = [[(face,) * n for n in range(most + 1)] for face, most in Counter(cargo).items()]
            return {sum(parts, ()) for parts in product(*runs)} - {cargo}
        return {()} if self.reroll == "both" else set()

    def _preference(self, keep: Cargo) -> tuple[int, list[int]]:
        return len(keep), sorted((self.sign * face for face in keep), reverse=True)

    def worst_die(self, cargo: Cargo) -> int:
        return cargo[-1] if self.low else cargo[0]

    def score(self, total: int, rolls_left: int) -> Fraction:
        return total + self.bonus * rolls_left

    def scores(self) -> list[Fraction]:
        """Every score that a turn can give, from the bust up to the best."""
        unused = range(self.rolls if self.bonus else 1)
        scores = {self.score(total, left) for total in self.totals for left in unused}
        return [BUST, *sorted(scores, reverse=self.low)]

    def merit(self, score: Fraction | int) -> tuple[bool, Fraction | int]:
        """A sort key under which the better score is the larger, and a bust is worst."""
        return score != BUST, self.sign * score


def thrown_again(cargo: Cargo, keep: Cargo) -> Cargo:
    """The dice that a re-roll picks up."""
    return tuple(sorted((Counter(cargo) - Counter(keep)).elements()))
