"""A match in which one player wins each round, always with the same chances. It has a formula.

Say that players A and B have a and b ways to win a round. The ways for r rounds to give them i and
j wins are r! * (a**i / i!) * (b**j / j!). So each player gets a polynomial, or *series*, with
ways**k / k! as the coefficient of y**k. In the product of the series, r! times the coefficient of
y**r is the ways for r rounds. Cutting a rival's series short leaves out the cases in which that
rival wins too often. Rounds that nobody wins count as the wins of one more player.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import zip_longest
from math import factorial, prod
from operator import mul

from solver.engine.lookahead.totals import finite_sum
from solver.game.match import Standings, share_unit
from solver.game.setup import Setup
from solver.game.standings import rounds_to_go
from solver.numerals import fraction, gmp, integers

Player = tuple[int, int]  # the standing, and the ways to win a round


def has_one_winner(setup: Setup) -> bool:
    """Whether just one player gains anything in a round, if anybody does."""
    return not any(setup.prizes[1:]) and setup.ties.rolls_off


class Wins:
    """`gains` has the chance of each seat's gains in one round."""

    def __init__(self, setup: Setup, gains: Mapping[Standings, Fraction]) -> None:
        self._setup, self._prize = setup, int(setup.prizes[0])
        chances = [sum(c for gain, c in gains.items() if gain[s]) for s in range(setup.players)]
        # In a race, a round that nobody wins changes nothing.
        total = sum(chances) if setup.rounds is None else Fraction(1)
        self._ways, self._all = integers([Fraction(chance) / total for chance in chances])
        self._chance = cache(self._chance_of)

    def values(self, tables: Sequence[Standings], played: int) -> list[tuple[Fraction, ...]]:
        """Every seat's chance, for each of some standings of a match that is not over."""
        return [self._chances(list(zip(standings, self._ways)), played) for standings in tables]

    def _chances(self, players: list[Player], played: int) -> tuple[Fraction, ...]:
        rivals = (tuple(sorted(players[:s] + players[s + 1 :])) for s in range(len(players)))
        return tuple(self._chance(own, others, played) for own, others in zip(players, rivals))

    def _chance_of(self, own: Player, rivals: tuple[Player, ...], played: int) -> Fraction:
        """One player's chance: to reach `first_to` first, or else to lead when the rounds run
        out."""
        setup, standings = self._setup, tuple(points for points, _ in (own, *rivals))
        left = None if setup.rounds is None else setup.rounds - played
        if left and left > rounds_to_go(setup._replace(standings=standings, played=played)):
            left = None  # the race is sure to end sooner
        chance = Fraction(0) if setup.first_to is None else self._gets_there(own, rivals, left)
        return chance if left is None else chance + self._leads_at_end(own, rivals, left)

    def _needs(self, player: Player, points: int) -> int:
        """The wins that take a player to so many points or more."""
        return -((player[0] - points) // self._prize)

    def _gets_there(self, own: Player, rivals: Sequence[Player], left: int | None) -> Fraction:
        """The chance to be the first to reach `first_to`, within the rounds `left` if that is set.

        The player wins the last round. Before it come their other wins, in any order with the
        rounds that they lost, of which no rival has won enough to get there.
        """
        line = self._setup.first_to or 0
        needed = [self._needs(player, line) for player in (own, *rivals)]
        wins, room = needed[0], sum(needed) - len(needed) + 1 if left is None else left
        if wins > room:
            return Fraction(0)
        length = room - wins + 1  # the rivals win fewer rounds than this
        series = [_series(ways, min(most, length)) for (_, ways), most in zip(rivals, needed[1:])]
        series.append(_series(self._all - sum(self._ways), length))
        others = reduce(lambda a, b: _polynomial_product(a, b, length), series)
        terms = [count * factorial(wins - 1 + lost) for lost, count in enumerate(others)]
        unit = prod(factorial(len(each) - 1) for each in series) * factorial(wins - 1)
        ways = own[1] ** wins * finite_sum(terms, 1, self._all)
        return fraction(ways, unit * self._all ** (wins + len(terms) - 1))

    def _leads_at_end(self, own: Player, rivals: Sequence[Player], left: int) -> Fraction:
        """The chance to win after the last round, with nobody having reached `first_to`."""
        line, chance = self._setup.first_to, Fraction(0)
        for wins in range(left + 1):
            points = own[0] + wins * self._prize
            if points >= max(rivals)[0] and (line is None or points < line):
                orders = Fraction(factorial(left), factorial(wins))
                chance += orders * own[1] ** wins * self._stay_behind(rivals, points, left - wins)
        return Fraction(chance, self._all**left)

    def _stay_behind(self, rivals: Sequence[Player], points: int, rounds: int) -> Fraction:
        """The ways, over `rounds`!, for so many rounds to be won by rivals or by nobody, with no
        rival passing `points`. Where k rivals draw level, the ways count 1 / (k + 1)."""
        idle = _series(self._all - sum(self._ways), rounds + 1)
        by_level, unit = [idle], factorial(len(idle) - 1)  # by the number of level rivals
        for rival in rivals:
            most, odd = divmod(points - rival[0], self._prize)
            series = _series(rival[1], min(most, rounds) + 1)
            can_draw = not odd and most <= rounds
            behind, level = (series[:-1], [0] * most + series[-1:]) if can_draw else (series, [])
            stay = [_polynomial_product(each, behind, rounds + 1) for each in by_level]
            join = [_polynomial_product(each, level, rounds + 1) for each in by_level]
            # A rival who draws level moves the ways up by one level rival.
            by_level = list(map(_polynomial_sum, [*stay, []], [[], *join])) if can_draw else stay
            unit *= factorial(len(series) - 1)
        share = share_unit(len(rivals) + 1)
        ways = (sum(each[rounds:]) * (share // sharers) for sharers, each in enumerate(by_level, 1))
        return fraction(sum(ways), unit * share)


def _series(ways: int, length: int) -> list[int]:
    """ways**k / k! for k below `length`, times the largest of those factorials."""
    length = length if ways else 1
    ways = gmp(ways, length * (ways * length).bit_length())
    return [ways**k * (factorial(length - 1) // factorial(k)) for k in range(length)]


def _polynomial_sum(left: Sequence[int], right: Sequence[int]) -> list[int]:
    return [a + b for a, b in zip_longest(left, right, fillvalue=0)]


def _polynomial_product(left: Sequence[int], right: Sequence[int], length: int) -> list[int]:
    """The first `length` coefficients of the product."""
    backwards, product = right[::-1], []
    for power in range(min(length, len(left) + len(right) - 1)):
        rising = left[max(0, power + 1 - len(right)) : power + 1]
        falling = backwards[max(0, len(right) - 1 - power) :]
        product.append(sum(map(mul, rising, falling)))
    return product
