"""How well did we play, and who was lucky?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from solver.answers.moves import Move
from solver.answers.question import Asked
from solver.answers.result import OPTIONAL, Result, cited
from solver.answers.solution import PlayerValues, Solution
from solver.game.frozen import FrozenDict
from solver.game.record import PlayedTurn, PlayRecord
from solver.game.rules import Keep, Position
from solver.game.setup import Setup
from solver.game.state import InTurn
from solver.limits.progress import track
from solver.numerals import counted


@dataclass(frozen=True)
class GradedMove:
    """A cargo on which there was a choice. `cost` is the value that the move gave away."""

    line: int
    player: str
    cargo: tuple[int, ...]
    locked: tuple[int, ...] | None = field(metadata=OPTIONAL)
    rolls_left: int
    played: Move
    best: tuple[Move, ...]
    cost: Fraction
    _now: Setup = field(repr=False, compare=False)

    def _advise_command(self) -> str:
        where = {"cargo": self.cargo, "locked": self.locked or None, "rolls_left": self.rolls_left}
        return Asked("advise", self._now, FrozenDict(where)).command_line()


@dataclass(frozen=True)
class PlayerReview:
    """`luck` is how much better the player's own throws left them than they stood before each."""

    name: str
    decisions: int
    mistakes: int
    cost: Fraction
    luck: Fraction


@dataclass(frozen=True, repr=False)
class Review(Result):
    """The answer of `review`, and of `play`. Costs and luck are in the goal's own unit."""

    players: tuple[PlayerReview, ...]
    decisions: tuple[GradedMove, ...]

    def _headline(self) -> str:
        verdicts = (
            f"{player.name}: {counted(player.mistakes, 'mistake')}, cost {cited(player.cost)}, "
            f"luck {cited(player.luck)}"
            for player in self.players
        )
        return "; ".join(verdicts) or "No turn was played"


def review(asked: Asked, record: PlayRecord, solution: Solution) -> Review:
    decisions = list[GradedMove]()
    graded = [list[GradedMove]() for _ in record.names]
    luck = [Fraction(0) for _ in record.names]
    for turn in track(record.turns):
        player, name = turn.start.player, record.names[turn.start.player]
        moves = [grade(solution, turn.start, turn.line, name, *each) for each in turn.play.choices]
        decisions += moves
        graded[player] += moves
        luck[player] += _luck(solution, turn, moves)
    return Review(asked, tuple(map(_summed, record.names, graded, luck)), tuple(decisions))


def grade(
    solution: Solution, start: InTurn, line: int, name: str, position: Position, keep: Keep
) -> GradedMove:
    turn, now = solution.turn_in(start), start.progress.now
    played, best = turn.move(position, keep), tuple(m for m in turn.moves(position) if m.best)
    # In a tie-break of three or more, a worse move for it may do no harm in the match.
    given_away = now.goal.sign(now.rules) * (best[0].value - played.value)
    cost = Fraction(0) if played.best else max(given_away, Fraction(0))
    locked = position.locked if now.rules.locks else None
    cargo, left = position.cargo or (), position.rolls_left
    return GradedMove(line, name, cargo, locked, left, played, best, cost, now)


def _luck(solution: Solution, played: PlayedTurn, moves: Sequence[GradedMove]) -> Fraction:
    """In a turn only throws and moves change the value. So luck is all that the moves did not."""
    turn, setup = solution.turn_in(played.start), solution.setup
    change = turn.end_value(played.play.score, played.play.rolls_left) - turn.start_value
    by_moves = sum(move.played.value - move.best[0].value for move in moves)
    return setup.goal.sign(setup.rules) * (change - by_moves)


def _summed(name: str, moves: Sequence[GradedMove], luck: Fraction) -> PlayerReview:
    costs = [move.cost for move in moves if move.cost]
    return PlayerReview(name, len(moves), len(costs), sum(costs, Fraction(0)), luck)


def values_by_turn(record: PlayRecord, solution: Solution) -> Iterator[PlayerValues]:
    """Each player's value before each turn, and at the end of the record."""
    for state in track([*(turn.start for turn in record.turns), record.end]):
        yield solution.values(state)
