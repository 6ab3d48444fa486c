"""The figures that the commands print about one turn, set against the checked policy."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from operator import mul
from typing import NamedTuple

from solver.check.proof.claims import Fault, agree
from solver.check.proof.round import Mover
from solver.check.proof.turn import ListedTurn, TurnEnd, does, facing
from solver.game.rules import BUST, STOP, Keep, Position
from solver.numerals import counted, exact

Figures = Mapping[str, Fraction | None]  # by name


class Advised(NamedTuple):
    """A cargo's moves as they are listed: each with its value, and whether it is marked best."""

    position: Position
    moves: Sequence[tuple[Keep, Fraction, bool]]


class AdviceCheck:
    """Advice is for best play, whatever the mover's style, so it is a policy of its own."""

    def __init__(self, mover: Mover, table: Iterable[Advised]) -> None:
        first = {position: moves[0][0] for position, moves in table}
        self.mover, self.turn = mover._replace(policy=first.get), mover.turn
        policy = self.mover.policy
        self.turn.check_best(policy, mover.payoffs, abs(mover.unit), in_order=True)
        self._payoffs = {at: each for at, each, _ in self.turn.move_payoffs(policy, mover.payoffs)}
        ways = self.turn.throws.roll_ways
        self._value = cache(lambda payoff, left: Fraction(payoff, mover.unit * ways**left))

    def check(self, advised: Advised) -> None:
        """Every legal move is listed, best first, with its value."""
        at, stated = advised
        payoffs = self._payoffs.get(at) or [self.mover.payoffs[self.turn.stops[at]]]
        moves = zip(self.turn.moves.get(at, [STOP]), payoffs, strict=True)
        ranked = sorted(moves, key=lambda pair: -pair[1])
        found = [(keep, self._value(n, at.rolls_left), n == ranked[0][1]) for keep, n in ranked]
        if found == list(stated):
            return
        values = {keep: value for keep, value, _ in stated}
        for keep, value, _ in found:
            agree(f"{facing(at)}, the move that {does(keep)}", values.get(keep), value)
        raise Fault(f"{facing(at)}, the moves are wrongly ranked or marked as best")

    def check_threshold(self, left: int, on: str, stop_at: int | None) -> None:
        """Stopping is a best move at the threshold or better, and a re-roll is one elsewhere."""
        rules = self.turn.rules
        for cargo in rules.cargoes():
            measure = sum(cargo) if on == "total" else rules.worst_die(cargo)
            stops = stop_at is not None and rules.sign * (measure - stop_at) >= 0
            payoffs = self._payoffs[at := rules.position(cargo, left)]
            if max(payoffs) not in (payoffs[:1] if stops else payoffs[1:]):
                raise Fault(f"{facing(at)}, the stated threshold gives a worse move")


def value(mover: Mover, position: Position) -> Fraction:
    ways = mover.turn.ways(mover.policy, position)
    return Fraction(sum(map(mul, ways, mover.payoffs)), sum(ways) * mover.unit)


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
    at_least, running = {}, Fraction(0)
    for score in sorted(chances, key=turn.rules.merit, reverse=True):
        at_least[score] = running = running + chances[score]
    by_roll = list(_crew_by_roll(turn)) if position == turn.rules.start else []
    summary = value(mover, position), crew, mean, mean / crew if crew else None, variance
    return odds_names(summary, chances, at_least, by_roll)


def _crew_by_roll(turn: ListedTurn) -> Iterator[Fraction]:
    lacking = Counter([turn.rules.start])
    for roll in range(1, turn.rules.rolls + 1):
        before, lacking = lacking, Counter()
        for position, ways in before.items():
            for after, more in turn.throws.results(position):
                if after.cargo is None:
                    lacking[after] += ways * more
        yield 1 - Fraction(lacking.total(), turn.throws.roll_ways**roll)


def odds_names(
    summary: Sequence[Fraction | None],
    chances: Mapping[Fraction, Fraction],
    at_least: Mapping[Fraction, Fraction],
    by_roll: Sequence[Fraction],
) -> Figures:
    names = "value of the turn", "chance of a crew", "mean", "mean given a crew", "variance"
    return {
        **{f"the {name}": figure for name, figure in zip(names, summary, strict=True)},
        **{f"the chance of the score {exact(s)}": chance for s, chance in chances.items()},
        **{f"the chance of {exact(s)} or better": chance for s, chance in at_least.items()},
        **{f"the chance of a crew in {counted(n, 'roll')}": c for n, c in enumerate(by_roll, 1)},
    }


def endings(mover: Mover) -> Figures:
    values = (Fraction(payoff, mover.unit) for payoff in mover.payoffs)
    return ending_names(dict(zip(mover.turn.ends, values, strict=True)))


def ending_names(values: Mapping[TurnEnd, Fraction]) -> Figures:
    return {
        f"the value of ending on {exact(score)} with a limit of {counted(rolls, 'roll')}": value
        for (score, rolls), value in values.items()
    }


def check_figures(stated: Figures, found: Figures) -> None:
    for name in {**stated, **found}:
        agree(name, stated.get(name), found.get(name))
