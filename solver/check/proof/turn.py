"""One turn, checked by listing every throw, every position and every move.

Every position comes from `Rules`, so the check follows a rule that makes positions remember more.

Chances are kept as whole numbers of ways. One roll has `roll_ways` of them, however many dice are
thrown, so whatever depends on n more rolls is a whole number over `roll_ways ** n`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import gcd

from solver.check.proof.claims import Fault, StatedPolicy, shown
from solver.game.rules import BUST, STOP, Keep, Position, Rules, Score
from solver.game.styles import Habit, Style, TurnContext
from solver.numerals import SHORT_BITS, counted, fraction, integers, listed

TurnEnd = tuple[Fraction, int]  # a score, and the rolls that the next seat may take
Reached = dict[Position, int]  # the ways to come to each position
Payoffs = Sequence[int]  # one for each of a turn's `ends`; the larger the better

_BUST_END = 0  # the index of the bust in a turn's `ends`
_REMEMBERED = 5000  # checks of a policy


class Throws:
    """Where throws lead. `results(position)` is each position that can follow, with its ways."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.roll_ways: int = rules.die_ways**rules.dice
        self._has_shortcuts = rules.has_shortcuts
        self.results = cache(self._results)
        self._throws = cache(rules.throws)

    def _results(self, position: Position) -> list[tuple[Position, int]]:
        rules, left = self.rules, position.rolls_left
        if self._has_shortcuts and left > 1:  # under the known rules, every roll is like the last
            last_roll = self.results(position.with_rolls_left(1))
            return [(after.with_rolls_left(left - 1), ways) for after, ways in last_roll]
        count, reached = rules.in_hand(position), defaultdict[Position, int](int)
        for dice, ways in self._throws(count):
            reached[rules.throw(position, dice)] += ways
        unthrown_ways = rules.die_ways ** (rules.dice - count)
        return [(after, ways * unthrown_ways) for after, ways in reached.items()]


class ListedTurn:
    """A turn, written out in full.

    - `positions[n]` are the positions that have a cargo and n rolls left.
    - `ends` are the different ways in which the turn can end, the bust first.
    - `end_of[position]` is the index of the end that stopping there gives.
    - `moves[position]` are the legal moves, STOP first, for each position with a roll left.

    With `sets_rolls`, the later seats may take only as many rolls as this turn uses.
    """

    def __init__(self, rules: Rules, throws: Throws, sets_rolls: bool) -> None:
        self.rules, self.throws = rules, throws
        self.positions = [rules.positions(left) for left in range(rules.rolls)]
        ends: dict[tuple[Score, int], int] = {(BUST, rules.rolls): _BUST_END}
        self.end_of: dict[Position, int] = {}
        for left, level in enumerate(self.positions):
            next_rolls = rules.rolls - left if sets_rolls else rules.rolls
            for at in level:
                self.end_of[at] = ends.setdefault((rules.score(at), next_rolls), len(ends))
        self.ends: list[TurnEnd] = [(Fraction(score), rolls) for score, rolls in ends]
        self.moves = {at: rules.moves(at) for level in self.positions[1:] for at in level}
        self._picked_up = {  # for each move after STOP, the position with its dice in hand
            at: [rules.pick_up(at, keep) for keep in moves if keep is not STOP]
            for at, moves in self.moves.items()
        }
        self.reroll_count = sum(map(len, self._picked_up.values()))
        self.ways = cache(self._ways)
        self.check_style = cache(self._check_style)
        self._choices = cache(self._legal_choices)
        self._passed: set[object] = set()  # policies, with the payoffs for which they are best

    def _legal_choices(self, policy: StatedPolicy) -> dict[Position, int]:
        """For each position, the index of the policy's move in `moves`. So 0 is to stop."""
        choices = {}
        for at, moves in self.moves.items():
            if (keep := policy(at)) not in moves:
                raise Fault(f"{facing(at)}, the policy {does(keep)}, which is not legal")
            choices[at] = moves.index(keep)
        return choices

    def _ways(self, policy: StatedPolicy, position: Position) -> list[int]:
        """The ways to each end under a policy, out of `roll_ways ** position.rolls_left`."""
        choices, ways_to_end = self._choices(policy), [0] * len(self.ends)
        reached = {position: 1}
        while reached:
            throwing: Reached = defaultdict(int)
            for at, ways in reached.items():
                if at.cargo is None and at.rolls_left:
                    throwing[at] += ways
                elif at.rolls_left and choices[at]:
                    throwing[self._picked_up[at][choices[at] - 1]] += ways
                else:
                    end = _BUST_END if at.cargo is None else self.end_of[at]
                    ways_to_end[end] += ways * self.throws.roll_ways**at.rolls_left
            reached = self._one_roll_later(throwing)
        return ways_to_end

    @cached_property
    def first_cargoes(self) -> list[Reached]:
        """For each roll, the positions in which that roll completes the crew."""
        by_roll, crewless = [], {self.rules.start: 1}
        for _ in range(self.rules.rolls):
            reached = self._one_roll_later(crewless)
            crewless = {at: ways for at, ways in reached.items() if at.cargo is None}
            by_roll.append({at: ways for at, ways in reached.items() if at.cargo is not None})
        return by_roll

    def _one_roll_later(self, throwing: Reached) -> Reached:
        reached: Reached = defaultdict(int)
        for at, ways in throwing.items():
            for after, throw_ways in self.throws.results(at):
                reached[after] += ways * throw_ways
        return reached

    def move_payoffs(
        self, policy: StatedPolicy, payoffs: Payoffs
    ) -> Iterator[tuple[Position, list[int], int]]:
        """Each position with a roll left, its moves' payoffs, and the index of the policy's move.

        A move's payoff is the mean payoff of making it and following the policy from then on,
        times `roll_ways ** rolls_left`.
        """
        choices = self._choices(policy)
        values = {at: payoffs[self.end_of[at]] for at in self.positions[0]}
        for level in self.positions[1:]:
            payoffs = [payoff * self.throws.roll_ways for payoff in payoffs]
            rerolls = {
                in_hand: sum([ways * values[to] for to, ways in self.throws.results(in_hand)])
                for in_hand in {in_hand for at in level for in_hand in self._picked_up[at]}
            }
            for at in level:
                by_move = [payoffs[self.end_of[at]], *map(rerolls.__getitem__, self._picked_up[at])]
                values[at] = by_move[choices[at]]
                yield at, by_move, choices[at]

    def check_best(
        self, policy: StatedPolicy, payoffs: Payoffs, unit: int, in_order: bool, slack: Score = 0
    ) -> None:
        """Check that no change of move gains more than `slack`. The payoffs are over `unit`.

        With `in_order`, the policy must also make the first of several best moves.
        """
        # The same moves are best if all the payoffs are shifted or scaled alike.
        least = min(payoffs)
        gains = [payoff - least for payoff in payoffs]
        common = gcd(*gains) if max(gains).bit_length() < SHORT_BITS and not slack else 1
        key = policy, in_order, *(gain // (common or 1) for gain in gains)
        if key in self._passed:
            return
        for at, by_move, made in self.move_payoffs(policy, payoffs):
            best = by_move.index(max(by_move))
            if best == made:
                continue
            moves, scale = self.moves[at], unit * self.throws.roll_ways**at.rolls_left
            gain = fraction(by_move[best] - by_move[made], scale)
            if gain > slack or (in_order and not gain):
                why = f"gains {shown(gain)}" if gain else "is as good, and first"
                raise Fault(
                    f"{facing(at)}, the policy {does(moves[made])}, "
                    f"but one that {does(moves[best])} {why}"
                )
        if len(self._passed) == _REMEMBERED:
            self._passed.clear()
        self._passed.add(key)

    def _check_style(self, policy: StatedPolicy, style: Style, context: TurnContext) -> None:
        """Check that a policy is a fixed style's: a habit, or else play for the best mean score."""
        if not isinstance(style, Habit):
            points, unit = integers([self.rules.sign * score for score, _ in self.ends])
            self.check_best(policy, points, unit, in_order=True)
            return
        for at in self.moves:
            made, usual = policy(at), style.move(self.rules, at, context)
            if made != usual:
                raise Fault(
                    f"{facing(at)}, the policy {does(made)}, but the style {style} {does(usual)}"
                )


def facing(position: Position) -> str:
    """A position in a message: `with cargo 2,5 and 1 roll left`."""
    return f"with {position.in_words()} and {counted(position.rolls_left, 'roll')} left"


def does(keep: Keep) -> str:
    """A move in a message: `keeps 5 and re-rolls`."""
    if keep is STOP:
        return "stops"
    return f"keeps {listed(keep)} and re-rolls" if keep else "re-rolls all the cargo"
