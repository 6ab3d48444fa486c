"""One turn, checked by listing every throw, every cargo and every move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, lcm, prod

from solver.check.claims import Fault, Policy, shown
from solver.game.numerals import counted, listed
from solver.game.rules import BUST, STOP, Cargo, Dice, Keep, Position, Rules
from solver.game.styles import SCORE, habit

Ending = tuple[Fraction, int]  # a score, and the rolls that it leaves to the next seat
Worth = Sequence[int]  # by ending, over some unit; the larger the better


def throws(dice: int, faces: int) -> Iterator[tuple[Dice, int]]:
    """Each way that some dice can lie, and in how many orders they fall so."""
    orders = factorial(dice)
    for lying in combinations_with_replacement(range(1, faces + 1), dice):
        yield lying, orders // prod(factorial(lying.count(face)) for face in set(lying))


class Throws:
    """Where each throw of a game leads, and in how many ways."""

    def __init__(self, rules: Rules) -> None:
        faces, size = rules.faces, rules.cargo_size
        self.roll_ways: int = faces**rules.dice
        self.reroll_ways: int = faces**size
        self.moves = {cargo: rules.moves(cargo, 1) for cargo in rules.cargoes()}
        self.rolls: dict[Dice, Counter[tuple[Dice, Cargo | None]]] = {}
        for count in range(len(rules.sequence)):
            held = rules.sequence[:count]
            self.rolls[held] = Counter()
            for lying, ways in throws(rules.dice - count, faces):
                self.rolls[held][rules.set_aside(held, lying)] += ways * faces**count
        of = cache(lambda dice: list(throws(dice, faces)))
        keeps = {keep for moves in self.moves.values() for keep in moves if keep is not STOP}
        self.rerolls = {
            keep: [
                (tuple(sorted(keep + lying)), ways * faces ** len(keep))
                for lying, ways in of(size - len(keep))
            ]
            for keep in keeps
        }


class Turn:
    """A turn's endings, the bust first. A seat that `leads` sets the rolls of the others."""

    def __init__(self, rules: Rules, dice: Throws, leads: bool) -> None:
        self.rules, self.dice = rules, dice
        numbers: dict[Ending, int] = {(BUST, rules.rolls): 0}
        self._stops = {
            (total, left): numbers.setdefault(
                (rules.score(total, left), rules.rolls - left * leads), len(numbers)
            )
            for left in range(rules.rolls)
            for total in rules.totals
        }
        self.endings = list(numbers)
        self.decisions = len(dice.moves) * (rules.rolls - 1)
        self.moves = sum(map(len, dice.moves.values())) * (rules.rolls - 1)
        self.from_start = cache(lambda policy: self.ways(policy, rules.start))
        self.check_style = cache(self._check_style)

    def stop(self, cargo: Cargo, left: int) -> int:
        """The number of the ending that stopping gives."""
        return self._stops[sum(cargo), left]

    def ways(self, policy: Policy, position: Position) -> list[int]:
        """The ways to each ending, out of roll_ways ** rolls left."""
        ended = [0] * len(self.endings)
        lying = Counter({(position.held, position.cargo): 1})
        idle_dice = self.dice.roll_ways // self.dice.reroll_ways
        for left in range(position.rolls_left, -1, -1):
            before, lying, kept = lying, Counter(), Counter[Cargo]()
            for (held, cargo), ways in before.items():
                if cargo is None and left:
                    lying.update({at: ways * n for at, n in self.dice.rolls[held].items()})
                elif cargo is None:
                    ended[0] += ways
                elif left and (keep := self._legal(policy, cargo, left)) is not STOP:
                    kept[keep] += ways * idle_dice
                else:
                    ended[self.stop(cargo, left)] += ways * self.dice.roll_ways**left
            for keep, ways in kept.items():
                for cargo, n in self.dice.rerolls[keep]:
                    lying[self.rules.sequence, cargo] += ways * n
        return ended

    def _legal(self, policy: Policy, cargo: Cargo, left: int) -> Keep:
        keep = policy(cargo, left)
        if keep not in self.dice.moves[cargo]:
            raise Fault(f"{facing(cargo, left)}, the policy {does(keep)}, which is not legal")
        return keep

    def appraise(self, policy: Policy, worth: Worth) -> Iterator[tuple[Cargo, int, list[int], int]]:
        """Every cargo and number of rolls left, each move's worth there, and the policy's move.

        The policy is followed after the move. Worths are times reroll_ways ** rolls left.
        """
        values = {cargo: worth[self.stop(cargo, 0)] for cargo in self.dice.moves}
        for left in range(1, self.rules.rolls):
            worth = [amount * self.dice.reroll_ways for amount in worth]
            of_move: dict[Keep, int] = {
                keep: sum([ways * values[cargo] for cargo, ways in landings])
                for keep, landings in self.dice.rerolls.items()
            }
            for cargo, moves in self.dice.moves.items():
                of_move[STOP] = worth[self.stop(cargo, left)]
                made = self._legal(policy, cargo, left)
                values[cargo] = of_move[made]
                yield cargo, left, [of_move[move] for move in moves], moves.index(made)

    def check_best(self, policy: Policy, worth: Worth, unit: int, in_order: bool) -> None:
        """No other move gains anything. With `in_order`, no earlier move is as good."""
        for cargo, left, worths, made in self.appraise(policy, worth):
            best = worths.index(max(worths))
            if best != made and ((gain := worths[best] - worths[made]) or in_order):
                moves, scale = self.dice.moves[cargo], unit * self.dice.reroll_ways**left
                why = f"gains {shown(Fraction(gain, scale))}" if gain else "is as good, and first"
                raise Fault(
                    f"{facing(cargo, left)}, the policy {does(moves[made])}, "
                    f"but one that {does(moves[best])} {why}"
                )

    def _check_style(self, policy: Policy, style: str) -> None:
        if style == SCORE:
            points, unit = over_one_unit([self.rules.sign * score for score, _ in self.endings])
            self.check_best(policy, points, unit, in_order=True)
            return
        for left in range(1, self.rules.rolls):
            for cargo in self.dice.moves:
                made, usual = policy(cargo, left), habit(self.rules, style, cargo)
                if made != usual:
                    raise Fault(
                        f"{facing(cargo, left)}, the policy {does(made)}, "
                        f"but the style {style} {does(usual)}"
                    )


def over_one_unit(amounts: Sequence[Fraction]) -> tuple[list[int], int]:
    unit = lcm(*{amount.denominator for amount in amounts})
    return [amount.numerator * (unit // amount.denominator) for amount in amounts], unit


def facing(cargo: Cargo, left: int) -> str:
    return f"with cargo {listed(cargo)} and {counted(left, 'roll')} left"


def does(keep: Keep) -> str:
    if keep is STOP:
        return "stops"
    return f"keeps {listed(keep)} and re-rolls" if keep else "re-rolls all the cargo"
