"""The rules for a cargo, compiled to numbered tables, and the plain way to build those."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from operator import mul

from solver.game.crew import Crew
from solver.game.dice import Dice
from solver.game.rules import STOP, Cargo, Keep, Position, Rules, Score

Rerolls = tuple[int, ...]  # by number

NO_REROLL = -1  # in place of a re-roll's number: the player stops


class CargoTable(ABC):
    """The positions with a cargo and the re-rolls between them, each by number.

    One numbering serves for any number of rolls left, and positions that play alike may share a
    number. Ways are out of `die_ways ** cargo_size`, as if the kept dice were thrown too.
    """

    positions: list[Position]  # one for each number, with no roll left
    keeps: list[Cargo]  # by re-roll, the dice that it leaves lying
    score_groups: Sequence[int]  # by position; those of one group always score the same
    is_steady = True  # whether every position has re-rolls or none has, the same on every roll

    @abstractmethod
    def number(self, position: Position) -> int: ...

    @abstractmethod
    def reroll_number(self, position: Position, keep: Cargo) -> int: ...

    def in_hand_number(self, in_hand: Position) -> int:
        """The number of the re-roll whose dice have been picked up."""
        return self.reroll_number(in_hand, in_hand.cargo or ())

    @abstractmethod
    def scores(self, rolls_left: int) -> Sequence[Score]:
        """What stopping scores, by score group."""

    @abstractmethod
    def first_cargoes(self, crew: Crew, held: Dice) -> list[int]:
        """By position, the ways for one roll to complete the crew with it."""

    @abstractmethod
    def reroll_values(self, values: Sequence[int]) -> list[int]:
        """By re-roll, the sum of ways times value over the positions that it can lead to."""

    @abstractmethod
    def best_rerolls(self, values: list[int], rolls_left: int, rising: bool) -> list[int]:
        """By position, the first legal re-roll of the highest value, or NO_REROLL if it has none.

        `rising` promises that a better score is never worth less.
        """

    @abstractmethod
    def ways_after(self, reroll_ways: list[int]) -> list[int]:
        """By position, the ways to reach it, given the ways to make each re-roll."""


class PlainTable(CargoTable):
    """The table as the rules state it: every position, move and throw is asked for.

    With `merge`, positions that have the same scores and the same re-rolls share a number. With
    `same_moves`, the moves with one roll left are taken to be those with more.
    """

    def __init__(self, rules: Rules, merge: bool, same_moves: bool) -> None:
        self.rules, self.positions = rules, []
        self._moves_of = rules.moves if rules.has_shortcuts else self._moves_with_memory
        self._rerolls: dict[Position, int] = {}  # by the position with its dice in hand
        self._numbers: dict[Position, int] = {}
        numbers: dict[object, int] = {}
        scores, moves, asked = [], [], 2 if same_moves else rules.rolls
        for position in rules.positions(0):
            later = [position, *map(position.with_rolls_left, range(1, rules.rolls))]
            its_scores = tuple(map(rules.score, later))
            its_moves = self._number_moves(position, later[1:asked])
            key = (its_scores, its_moves) if merge else position
            self._numbers[position] = number = numbers.setdefault(key, len(numbers))
            if number == len(self.positions):
                self.positions.append(position)
                scores.append(its_scores)
                moves.append(its_moves)
        self._scores, self._moves = list(zip(*scores)), list(zip(*moves))  # by rolls left
        self.score_groups = range(len(self.positions))
        self.keeps = [in_hand.cargo or () for in_hand in self._rerolls]
        self.is_steady = all(level == self._moves[0] and all(level) for level in self._moves)
        self.is_steady |= not self.keeps
        self._throws = {n: rules.throws(n) for n in set(map(rules.in_hand, self._rerolls))}
        self._results = [self._results_of(in_hand) for in_hand in self._rerolls]

    def _number_moves(self, position: Position, later: list[Position]) -> tuple[Rerolls, ...]:
        """The numbers of a position's re-rolls, with one roll left, with two, and so on."""
        numbered: list[Rerolls] = []
        rerolls, previous = self._rerolls, None
        for moves in map(self._moves_of, later):
            if moves != previous:
                hands = [self.rules.pick_up(position, keep) for keep in moves if keep is not None]
                numbers = tuple([rerolls.setdefault(in_hand, len(rerolls)) for in_hand in hands])
            numbered.append(numbers)
            previous = moves
        return tuple(numbered)

    def _moves_with_memory(self, position: Position) -> list[Keep]:
        """A position that cannot arise gets no re-roll, which might lead out of the table."""
        return self.rules.moves(position) if self.rules.can_arise(position) else [STOP]

    def _results_of(self, in_hand: Position) -> tuple[list[int], list[int]]:
        """The positions that a re-roll can lead to, and the ways to each."""
        rules, results = self.rules, dict[int, int]()
        count, last_roll = rules.in_hand(in_hand), in_hand.with_rolls_left(1)
        unthrown = rules.die_ways ** (rules.cargo_size - count)
        for dice, ways in self._throws[count]:
            number = self._numbers[rules.throw(last_roll, dice)]
            results[number] = results.get(number, 0) + ways * unthrown
        return list(results), list(results.values())

    def number(self, position: Position) -> int:
        return self._numbers[position.with_rolls_left(0)]

    def reroll_number(self, position: Position, keep: Cargo) -> int:
        return self._rerolls[self.rules.pick_up(position.with_rolls_left(0), keep)]

    def in_hand_number(self, in_hand: Position) -> int:
        return self._rerolls[in_hand.with_rolls_left(0)]

    def scores(self, rolls_left: int) -> Sequence[Score]:
        return self._scores[rolls_left]

    def first_cargoes(self, crew: Crew, held: Dice) -> list[int]:
        size, by_position = self.rules.cargo_size, [0] * len(self.positions)
        throws = self._throws.get(size) or self.rules.throws(size)
        # The positions begin with the cargoes as they first come, in the order of their throws.
        for number, ways in zip(self._numbers.values(), crew.first_cargoes(held, throws)):
            by_position[number] += ways
        return by_position

    def reroll_values(self, values: Sequence[int]) -> list[int]:
        value = values.__getitem__
        return [sum(map(mul, ways, map(value, numbers))) for numbers, ways in self._results]

    def best_rerolls(self, values: list[int], rolls_left: int, rising: bool) -> list[int]:
        legal, value = self._moves[min(rolls_left, len(self._moves)) - 1], values.__getitem__
        return [
            rerolls[0] if len(rerolls) == 1 else max(rerolls, key=value, default=NO_REROLL)
            for rerolls in legal
        ]

    def ways_after(self, reroll_ways: list[int]) -> list[int]:
        by_position = [0] * len(self.positions)
        for made, results in zip(reroll_ways, self._results):
            for number, ways in zip(*results) if made else ():
                by_position[number] += made * ways
        return by_position
