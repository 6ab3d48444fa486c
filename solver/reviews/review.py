"""review: how well did we play, and who was lucky?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from shlex import quote
from typing import Annotated, Unpack

from solver.answers.moves import Move, move_name, spaced
from solver.answers.phrases import assumed, rolls_left, valued
from solver.answers.question import Question, question_of
from solver.answers.result import INTERNAL, OPTIONAL, Result, cited
from solver.answers.solution import PlayerValues, Solution
from solver.engine.lookahead.size import uses_totals
from solver.engine.size import game_size
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.rules import Keep, Position
from solver.game.setup import Setup
from solver.game.state import InTurn
from solver.limits.progress import track
from solver.limits.refusal import A_MINUTE, duration, past_limit
from solver.limits.size import MOST_SECONDS
from solver.numerals import counted
from solver.options.catalog import GameOptions, Option, PathArg
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.output.document import Block, Cell, Document, Heading, Line, Number, Record, Table, say
from solver.output.wording import value_name
from solver.reviews.lines import read_lines
from solver.reviews.record import PlayedTurn, PlayRecord
from solver.reviews.table import read_record

_SAMPLES = 12  # counting every turn of a long record would delay the refusal


_MOST_MISTAKES = 5


_RECORD = Option(
    "FILE",
    "A record of play, with a turn on each line: Ann: 63321 5421 66. - is standard input.",
    label="The record",
)


@command(
    "Play",
    "How well did we play, and who was lucky?",
    "friday.txt",
    "friday.txt --reroll any --first-to 3",
    "friday.txt --output moves.csv",
)
def review(
    record: Annotated[PathArg | None, _RECORD] = None, **options: Unpack[GameOptions]
) -> "Review":
    """Grade a record of play, and tell skill from luck: `review("friday.txt", reroll="any")`."""
    given = read_options(review, {"record": record, **options})
    if "record" not in given:
        raise QuestionError("review needs a record of play. Name its file: review friday.txt")
    setup, played = record_of(given)
    question = question_of("review", given, setup, quote(given.text("record")))
    return review_of(question, played, Solution(setup))


def record_of(given: Given, all_seats: bool = False) -> tuple[Setup, PlayRecord]:
    """Read the record and its game. `all_seats` is for a caller that will value every seat."""
    setup, record = read_record(given, read_lines(given.text("record"), given.unlimited))
    if not (setup.lookahead.whole_match or setup.unlimited):
        admit_afresh(setup, record, all_seats)
    return setup, record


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
    now: Setup = field(repr=False, compare=False, metadata=INTERNAL)
    position: Position = field(repr=False, compare=False, metadata=INTERNAL)

    def advise_command(self) -> str:
        return Question("advise", self.now, FrozenDict(self.position.as_options())).command_line()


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

    def headline(self) -> str:
        verdicts = (
            f"{player.name}: {counted(player.mistakes, 'mistake')}, cost {cited(player.cost)}, "
            f"luck {cited(player.luck)}"
            for player in self.players
        )
        return "; ".join(verdicts) or "No turn was played"

    def document(self) -> Document:
        setup = self.question.setup
        mistakes = sorted((m for m in self.decisions if m.cost), key=lambda move: -move.cost)
        blocks = list(_verdicts(self) if self.players else [say("No turn was played.")])
        if mistakes:
            blocks.append(Heading("The costliest mistakes"))
        for move in mistakes[:_MOST_MISTAKES]:
            where = f"Line {move.line}, {move.player}, with {position_name(move)}. "
            blocks += [say(where, *what_it_cost(setup, move)), Line(move.advise_command())]
            blocks += map(say, _other_figures(setup, move.now))
        if more := len(mistakes[_MOST_MISTAKES:]):
            rest = f"{counted(more, 'more mistake')} cost no more than these."
            blocks.append(say(rest, hint="For every decision, add --format csv."))
        blocks.append(assumed(setup))
        return Document(blocks, self, lambda: map(_record, self.decisions), header=_HEADER)


def review_of(question: Question, record: PlayRecord, solution: Solution) -> Review:
    decisions = list[GradedMove]()
    graded = [list[GradedMove]() for _ in record.names]
    luck = [Fraction(0) for _ in record.names]
    for turn in track(record.turns):
        player, name = turn.start.player, record.names[turn.start.player]
        moves = [grade(solution, turn.start, turn.line, name, *each) for each in turn.play.choices]
        decisions += moves
        graded[player] += moves
        luck[player] += _luck(solution, turn, moves)
    return Review(question, tuple(map(_summed, record.names, graded, luck)), tuple(decisions))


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
    return GradedMove(line, name, cargo, locked, left, played, best, cost, now, position)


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


def admit_afresh(setup: Setup, record: PlayRecord, all_seats: bool) -> None:
    """Refuse a record that is too long to review under lookahead, which solves each turn anew."""
    starts = (turn.start.progress for turn in record.turns if not turn.start.progress.breaks)
    games = list(dict.fromkeys(p.round if setup.lookahead.whole_round else p.now for p in starts))
    sample = games[:: len(games) // _SAMPLES + 1]
    each = sum(_own_seconds(now, all_seats) for now in sample) / max(len(sample), 1)
    if (seconds := each * len(games)) > MOST_SECONDS:
        unit = "round" if setup.lookahead.whole_round else "turn"
        reason = past_limit(A_MINUTE, "Review a part of the match from its --standings")
        raise QuestionError(
            f"--lookahead {setup.lookahead.name}: each {unit} is solved afresh, so this record's "
            f"{counted(len(games), unit)} would take {duration(seconds)}, {reason}"
        )


def _own_seconds(now: Setup, all_seats: bool) -> float:
    """The work that one turn shares with no other. Only `Totals` redoes the later rounds."""
    if not (now.goal.sums_cargo and uses_totals(now)):
        now = now._replace(first_to=None, rounds=now.played + 1)
    return game_size(now, all_seats).seconds


_HEADER: Record = dict.fromkeys(("line", "player", "cargo", "rolls_left", "played", "keep"))
_HEADER |= {"best": None, "best_keep": None, "cost": Number(Fraction(0))}


def _verdicts(review: Review) -> Iterator[Block]:
    setup = review.question.setup
    rows: list[list[Cell]] = [
        [p.name, p.decisions, p.mistakes, valued(setup, p.cost, True), valued(setup, p.luck, True)]
        for p in review.players
    ]
    yield Table(["Player", "Decisions", "Mistakes", "Cost", "Luck"], rows)
    unit = f"Cost and luck are changes in the {value_name(setup).lower()}, summed over the turns."
    past_one = any(max(p.cost, abs(p.luck)) > 1 for p in review.players) and setup.goal.is_chance
    yield say(unit + (" 100% is worth as much as one whole game." if past_one else ""))
    if setup.goal.is_mean and setup.rules.low:
        yield say("An expected score counts a bust as 0, so here a bust counts as good luck.")


def _other_figures(game: Setup, now: Setup) -> Iterator[str]:
    """A warning where the cited `advise` command cannot give the figures of the whole game."""
    if type(now.goal) is not type(game.goal):
        yield "That command values the tie-break alone. The cost above is for the whole game."
    elif game.goal.is_match and now.repeats != game.repeats:
        yield (
            "That command allows later rounds only the repeats that this replay has left, "
            "so its figures can differ from the cost above."
        )


def position_name(move: GradedMove) -> str:
    return f"{move.position.in_words()} and {rolls_left(move.rolls_left)}"


def what_it_cost(setup: Setup, move: GradedMove) -> list[str | Number]:
    played = move_name(move.cargo, move.played).lower()
    best = " or ".join(move_name(move.cargo, each).lower() for each in move.best[:3])
    return [f"Played: {played}. Best: {best}. Cost: ", valued(setup, move.cost, bare=True), "."]


def _record(move: GradedMove) -> Record:
    return {
        "line": move.line,
        "player": move.player,
        "cargo": spaced(move.cargo),
        **({} if move.locked is None else {"locked": spaced(move.locked)}),
        "rolls_left": move.rolls_left,
        "played": move.played.action,
        "keep": spaced(move.played.keep),
        "best": move.best[0].action,
        "best_keep": spaced(move.best[0].keep),
        "cost": Number(move.cost),
    }
