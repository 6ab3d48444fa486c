"""The figures that the commands print about one turn, worked out again from the checked policy.

Figures are compared by name, such as `the chance of a crew`. So one that is missing or extra is a
fault too, and the message can say which.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from solver.check.proof.claims import Fault, agree
from solver.check.proof.round import Mover
from solver.check.proof.turn import ListedTurn, TurnEnd, does, facing
from solver.game.rules import BUST, STOP, Keep, Position
from solver.numerals import counted, exact, fraction

Figures = Mapping[str, Fraction | None]  # by name


class Advised(NamedTuple):
    """A cargo's moves as they are listed: each with its value, and whether it is marked best."""

    position: Position
    moves: Sequence[tuple[Keep, Fraction, bool]]


class AdviceCheck:
    """The check of a table of advice. Making one checks that the first moves are best play.

    Advice is for best play whatever the mover's style, so `self.mover` follows the table's policy.
    """

    def __init__(self, mover: Mover, table: Iterable[Advised]) -> None:
        first_moves = {advised.position: advised.moves[0][0] for advised in table}
        turn, policy = mover.turn, first_moves.get
        self.mover, self.turn = mover._replace(policy=policy), turn
        turn.check_best(policy, mover.payoffs, abs(mover.unit), True, mover.slack)
        self._payoffs = {at: by_move for at, by_move, _ in turn.move_payoffs(policy, mover.payoffs)}
        self._first_cargoes = {at for reached in turn.first_cargoes for at in reached}
        ways = turn.throws.roll_ways
        self._value = cache(lambda payoff, left: fraction(payoff, mover.unit * ways**left))

    def check(self, advised: Advised) -> None:
        """Check that every legal move is listed, best first, with its value."""
        at, stated = advised
        if at.rolls_left:
            moves = list(zip(self.turn.moves[at], self._payoffs[at], strict=True))
        else:
            moves = [(STOP, self.mover.payoffs[self.turn.end_of[at]])]
        moves.sort(key=lambda move: -move[1])
        _, most = moves[0]
        found = [
            (keep, self._value(payoff, at.rolls_left), payoff == most) for keep, payoff in moves
        ]
        if found == list(stated):
            return
        values = {keep: value for keep, value, _ in stated}
        slack = self.mover.slack
        for keep, value, _ in found:
            agree(f"{facing(at)}, the move that {does(keep)}", values.get(keep), value, slack)
        if not (slack and len(stated) == len(found) and is_ranked([move[1:] for move in stated])):
            raise Fault(f"{facing(at)}, the moves are wrongly ranked or marked as best")

    def check_threshold(self, left: int, on: str, stop_at: int | None) -> None:
        """Check a rule such as "with 2 rolls left, stop on a total of 8 or better".

        It is `on` the total or the worst die, and speaks of a cargo that has just come with the
        crew. Stopping must be a best move at `stop_at` or better, and a re-roll must be elsewhere.
        """
        rules = self.turn.rules
        for at in self.turn.positions[left]:
            if at.cargo is None or at not in self._first_cargoes:
                continue
            measure = sum(at.cargo) if on == "total" else rules.worst_die(at.cargo)
            stops = stop_at is not None and rules.sign * (measure - stop_at) >= 0
            stop, *rerolls = payoffs = self._payoffs[at]
            loss = max(payoffs) - max([stop] if stops else rerolls, default=stop - 1)
            if loss and abs(self._value(loss, left)) > self.mover.slack:
                raise Fault(f"{facing(at)}, the stated threshold gives a worse move")


def is_ranked(moves: Sequence[tuple[Fraction, bool]]) -> bool:
    """Whether some values fall, and just those that equal the first are marked as best."""
    values = [value for value, _ in moves]
    marks = [value == values[0] for value in values]
    return values == sorted(values, reverse=True) and marks == [best for _, best in moves]


def value(mover: Mover, position: Position) -> Fraction:
    """What the mover's policy earns from a position."""
    ways = mover.turn.ways(mover.policy, position)
    return fraction(sum(map(mul, ways, mover.payoffs)), sum(ways) * mover.unit)


def odds(mover: Mover, position: Position) -> Figures:
    """How the turn ends from a position, under the names of `odds_names`."""
    turn, chances = mover.turn, dict[Fraction, Fraction]()
    ways = turn.ways(mover.policy, position)
    total = turn.throws.roll_ways**position.rolls_left
    for (score, _), count in zip(turn.ends, ways, strict=True):
        if count:
            chances[score] = chances.get(score, 0) + Fraction(count, total)
    crew = 1 - chances.get(BUST, Fraction(0))
    mean = sum((score * chance for score, chance in chances.items()), Fraction(0))
    variance = sum(((score - mean) ** 2 * chance for score, chance in chances.items()), Fraction(0))
    best_first = sorted(chances, key=turn.rules.merit, reverse=True)
    at_least = dict(zip(best_first, accumulate(chances[score] for score in best_first)))
    by_roll = _crew_by_roll(turn) if position == turn.rules.start else []
    summary = value(mover, position), crew, mean, mean / crew if crew else None, variance
    return odds_names(summary, chances, at_least, by_roll)


def _crew_by_roll(turn: ListedTurn) -> list[Fraction]:
    """The chance of a crew within one roll, within two rolls, and so on."""
    rolls, ways = enumerate(turn.first_cargoes, 1), turn.throws.roll_ways
    return list(accumulate(Fraction(sum(reached.values()), ways**n) for n, reached in rolls))


def odds_names(
    summary: Sequence[Fraction | None],
    chances: Mapping[Fraction, Fraction],
    at_least: Mapping[Fraction, Fraction],
    by_roll: Sequence[Fraction],
) -> Figures:
    """The figures of `odds` by name. `summary` is in the order of `names` below."""
    names = "value of the turn", "chance of a crew", "mean", "mean given a crew", "variance"
    return {
        **{f"the {name}": figure for name, figure in zip(names, summary, strict=True)},
        **{f"the chance of the score {exact(s)}": chance for s, chance in chances.items()},
        **{f"the chance of {exact(s)} or better": chance for s, chance in at_least.items()},
        **{f"the chance of a crew in {counted(n, 'roll')}": c for n, c in enumerate(by_roll, 1)},
    }


def endings(mover: Mover) -> Figures:
    """What each end of the turn is worth to the mover, under the names of `ending_names`."""
    values = (fraction(payoff, mover.unit) for payoff in mover.payoffs)
    return ending_names(dict(zip(mover.turn.ends, values, strict=True)))


def ending_names(values: Mapping[TurnEnd, Fraction]) -> Figures:
    return {
        f"the value of ending on {exact(score)} with a limit of {counted(rolls, 'roll')}": value
        for (score, rolls), value in values.items()
    }
