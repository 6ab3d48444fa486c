"""One turn, checked by listing every throw, every position and every move. It takes no shortcut."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from solver.check.proof.claims import Fault, StatedPolicy, shown
from solver.game.rules import BUST, STOP, Keep, Position, Rules, Score, cargo_in_words
from solver.game.styles import Habit, Style
from solver.numerals import counted, integers, listed

TurnEnd = tuple[Fraction, int]  # a score, and the rolls that it leaves to the next seat
Payoffs = Sequence[int]  # by end, over some unit; the larger the better


class Throws:
    """Where each throw of a game leads, and in how many of the `roll_ways`."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._throws = rules, cache(rules.throws)
        self.roll_ways: int = rules.die_ways**rules.dice
        self._on_last_roll = cache(self._list)
        self.results = cache(self._results)

    def _results(self, in_hand: Position) -> list[tuple[Position, int]]:
        results = self._on_last_roll(in_hand.with_rolls_left(1)).items()
        return [(after.with_rolls_left(in_hand.rolls_left - 1), ways) for after, ways in results]

    def _list(self, in_hand: Position) -> Counter[Position]:
        rules, results = self.rules, Counter[Position]()
        count = rules.in_hand(in_hand)
        for dice, ways in self._throws(count):
            results[rules.throw(in_hand, dice)] += ways * rules.die_ways ** (rules.dice - count)
        return results


class ListedTurn:
    """A turn's ends, the bust first. A seat that `leads` sets the rolls of the others."""

    def __init__(self, rules: Rules, throws: Throws, leads: bool) -> None:
        self.rules, self.throws = rules, throws
        self.levels = [rules.positions(left) for left in range(rules.rolls)]
        numbers: dict[tuple[Score, int], int] = {(BUST, rules.rolls): 0}
        self.stops = {  # the number of the end that stopping gives
            at: numbers.setdefault((rules.score(at), rules.rolls - left * leads), len(numbers))
            for left, level in enumerate(self.levels)
            for at in level
        }
        self.ends = [(Fraction(score), rolls) for score, rolls in numbers]
        self.moves = {at: rules.moves(at) for level in self.levels[1:] for at in level}
        self._in_hand = {
            at: [rules.pick_up(at, keep) for keep in moves if keep is not STOP]
            for at, moves in self.moves.items()
        }
        self.rerolls = sum(map(len, self._in_hand.values()))
        self.from_start = cache(lambda policy: self.ways(policy, rules.start))
        self.check_style = cache(self._check_style)
        self._made = cache(self._legal_moves)

    def _legal_moves(self, policy: StatedPolicy) -> dict[Position, int]:
        """In each position, where the policy's move stands among the legal ones."""
        made = {}
        for at, moves in self.moves.items():
            if (keep := policy(at)) not in moves:
                raise Fault(f"{facing(at)}, the policy {does(keep)}, which is not legal")
            made[at] = moves.index(keep)
        return made

    def ways(self, policy: StatedPolicy, position: Position) -> list[int]:
        """The ways to each end, out of roll_ways ** rolls left."""
        ended, made, lying = [0] * len(self.ends), self._made(policy), Counter({position: 1})
        while lying:
            in_hand = Counter[Position]()
            for at, ways in lying.items():
                if at.cargo is None and at.rolls_left:
                    in_hand[at] += ways
                elif made.get(at):
                    in_hand[self._in_hand[at][made[at] - 1]] += ways
                else:
                    ended[self.stops.get(at, 0)] += ways * self.throws.roll_ways**at.rolls_left
            lying = Counter()
            for at, ways in in_hand.items():
                for after, more in self.throws.results(at):
                    lying[after] += ways * more
        return ended

    def move_payoffs(
        self, policy: StatedPolicy, payoffs: Payoffs
    ) -> Iterator[tuple[Position, list[int], int]]:
        """Each position with a roll left, each move's payoff there, and the policy's move.

        The policy is followed after the move. Payoffs are times roll_ways ** rolls left.
        """
        made, values = self._made(policy), {at: payoffs[self.stops[at]] for at in self.levels[0]}
        for level in self.levels[1:]:
            payoffs = [payoff * self.throws.roll_ways for payoff in payoffs]
            rerolls = {
                in_hand: sum([ways * values[to] for to, ways in self.throws.results(in_hand)])
                for in_hand in {in_hand for at in level for in_hand in self._in_hand[at]}
            }
            for at in level:
                of_moves = [payoffs[self.stops[at]], *map(rerolls.__getitem__, self._in_hand[at])]
                values[at] = of_moves[made[at]]
                yield at, of_moves, made[at]

    def check_best(self, policy: StatedPolicy, payoffs: Payoffs, unit: int, in_order: bool) -> None:
        """No other move gains anything. With `in_order`, no earlier move is as good."""
        for at, of_moves, made in self.move_payoffs(policy, payoffs):
            best = of_moves.index(max(of_moves))
            if best != made and ((gain := of_moves[best] - of_moves[made]) or in_order):
                moves, scale = self.moves[at], unit * self.throws.roll_ways**at.rolls_left
                why = f"gains {shown(Fraction(gain, scale))}" if gain else "is as good, and first"
                raise Fault(
                    f"{facing(at)}, the policy {does(moves[made])}, "
                    f"but one that {does(moves[best])} {why}"
                )

    def _check_style(self, policy: StatedPolicy, style: Style, to_beat: Score) -> None:
        if not isinstance(style, Habit):
            points, unit = integers([self.rules.sign * score for score, _ in self.ends])
            self.check_best(policy, points, unit, in_order=True)
            return
        for at in self.moves:
            made, usual = policy(at), style.move(self.rules, at, to_beat)
            if made != usual:
                raise Fault(
                    f"{facing(at)}, the policy {does(made)}, but the style {style} {does(usual)}"
                )


def facing(position: Position) -> str:
    cargo = cargo_in_words(position.cargo or (), position.locked)
    rolls = counted(position.rolls_left, "roll")
    return f"with {cargo} and {rolls} left"


def does(keep: Keep) -> str:
    if keep is STOP:
        return "stops"
    return f"keeps {listed(keep)} and re-rolls" if keep else "re-rolls all the cargo"
