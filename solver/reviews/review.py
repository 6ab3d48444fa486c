"""review: how well did we play, and who was lucky?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Annotated, Unpack

from solver.answers.moves import Move, move_name, spaced
from solver.answers.phrases import amount_name, assumed, rolls_left, score_name
from solver.answers.question import Question, question_of
from solver.answers.result import INTERNAL, OPTIONAL, Result
from solver.answers.solution import PlayerValues, Solution
from solver.engine.effort import with_lookahead
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.goals import Goal
from solver.game.lookahead import LOOKAHEADS
from solver.game.rules import Keep, Position
from solver.game.setup import Setup
from solver.game.state import InTurn, PlayState
from solver.limits.progress import track
from solver.numerals import counted, rounded
from solver.options.catalog import GameOptions, Option, PathArg
from solver.options.command import command
from solver.options.given import read_options
from solver.output.document import Block, Cell, Document, Heading, Line, Number, Record, Table, say
from solver.output.shell import quote_path
from solver.reviews.reading import read_record
from solver.reviews.record import PlayedTurn, PlayRecord, SeatedPlayers, final_payoffs
from solver.reviews.words import in_prose

_MOST_MISTAKES = 5

_RECORD = Option(
    "FILE",
    "A record of play, with a turn on each line: Ann: 63321 5421 66. - is standard input.",
    label="The record",
)


@command(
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
    setup, played = read_record(given)
    starter = played.starter or setup.starter
    own = {} if starter == setup.starter else {"starter": starter.name}
    question = question_of("review", given, setup, quote_path(given.text("record")), **own)
    return review_of(question, played, Solution(setup))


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

    def in_words(self) -> str:
        played = move_name(self.cargo, self.played).lower()
        best = " or ".join(move_name(self.cargo, each).lower() for each in self.best[:3])
        return f"Played: {played}. Best: {best}. "

    def advise_command(self) -> str:
        return Question("advise", self.now, FrozenDict(self.position.as_options())).command_line()


@dataclass(frozen=True)
class PlayerReview:
    """`luck` is how much better the player's own throws left them than they stood before each.

    `result` is what the finished games paid. `cost_per_decision` is None without a decision.
    """

    name: str
    decisions: int
    mistakes: int
    cost: Fraction
    luck: Fraction
    cost_per_decision: Fraction | None = None
    result: Fraction = Fraction(0)


@dataclass(frozen=True, repr=False)
class Review(Result):
    """The answer of `review`, and of `play`. Costs and luck are in the goal's own unit."""

    players: tuple[PlayerReview, ...]
    decisions: tuple[GradedMove, ...]
    verdict: str = field(default="", compare=False, metadata=INTERNAL)  # who won
    order: str = field(default="", compare=False, metadata=INTERNAL)  # who started, in a sheet
    has_file: bool = field(default=False, compare=False, metadata=INTERNAL)  # with lines to cite
    is_drill: bool = field(default=False, compare=False, metadata=INTERNAL)  # no luck, no result

    def headline(self) -> str:
        return self.verdict.rstrip(".")

    def document(self) -> Document:
        setup = self.question.setup
        mistakes = sorted((m for m in self.decisions if m.cost), key=lambda move: -move.cost)
        blocks: list[Block] = [say(self.verdict, tone="strong")]
        if self.players:
            blocks += _skill_and_luck(self)
        if mistakes:
            blocks.append(Heading("The costliest mistakes"))
        for move in mistakes[:_MOST_MISTAKES]:
            line, left = f"Line {move.line}, " if self.has_file else "", rolls_left(move.rolls_left)
            where = f"{line}{move.player}, with {move.position.in_words()} and {left}. "
            cost = "Cost: ", Number(move.cost, bare=True), f" {_unit(setup.goal)}."
            blocks.append(say(where, move.in_words(), *cost))
            # `advise` values a tie-break alone, and gives later rounds only the repeats left now.
            has_repeats = not setup.goal.is_match or move.now.repeats == setup.repeats
            if has_repeats and type(move.now.goal) is type(setup.goal):
                blocks.append(Line(move.advise_command()))
        if more := len(mistakes[_MOST_MISTAKES:]):
            rest = f"{counted(more, 'more mistake')} cost no more than these."
            blocks.append(say(rest, hint="For every decision, add --format csv."))
        hint = "For another rule, give --starter." if self.order else ""
        blocks.append(assumed(setup, self.order, hint))
        return Document(blocks, self, lambda: map(_record, self.decisions), header=_HEADER)


def review_of(
    question: Question, record: PlayRecord, solution: Solution, has_file: bool = True
) -> Review:
    solved, decisions = _solutions(solution), list[GradedMove]()
    luck = dict.fromkeys(record.names, Fraction(0))
    for turn in track(record.turns):
        game = solved(turn.seating.setup)
        moves = [grade(game, turn.start, *each, turn.name, turn.line) for each in turn.play.choices]
        decisions += moves
        luck[turn.name] += _luck(game, turn, moves)
    setup = _least_far(question.setup, [turn.start for turn in record.turns])
    players = (summed(setup, n, decisions, luck[n], record.results[n]) for n in record.names)
    order = f"{record.turns[0].name} started, and {record.starter.words}." if record.starter else ""
    answered = question._replace(setup=setup)
    return Review(answered, tuple(players), tuple(decisions), verdict(record), order, has_file)


def _least_far(setup: Setup, turns: Sequence[InTurn]) -> Setup:
    """Under `auto` each round has its own lookahead, and the answer names the shortest."""
    rounds = {turn.progress.round for turn in turns if setup.auto and not turn.progress.breaks}
    ways = [setup, *map(with_lookahead, rounds)]
    shortest = max((way.lookahead for way in ways), key=list(LOOKAHEADS.values()).index)
    floats = shortest.whole_match and any(way.floats for way in ways)
    return setup._replace(lookahead=shortest, floats=floats) if rounds else setup


def _solutions(first: Solution) -> Callable[[Setup], Solution]:
    """The game is solved again for each new table of players."""
    return cache(lambda setup: first if setup == first.setup else Solution(setup))


def grade(
    solution: Solution, start: InTurn, position: Position, keep: Keep, name: str, line: int
) -> GradedMove:
    """The move `keep` of the player `name`, in the turn that began at `start`."""
    turn, now = solution.turn_in(start), with_lookahead(start.progress.now)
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


def summed(
    setup: Setup, name: str, decisions: Sequence[GradedMove], luck: Fraction, result: Fraction
) -> PlayerReview:
    costs = [move.cost for move in decisions if move.player == name]
    kept = rounded if setup.in_floats else Fraction
    cost, mistakes = sum(costs, Fraction(0)), sum(map(bool, costs))
    each = kept(cost / len(costs)) if costs else None
    return PlayerReview(name, len(costs), mistakes, kept(cost), kept(luck), each, result)


def values_by_turn(record: PlayRecord, solution: Solution) -> Iterator[PlayerValues]:
    """Each person's value before each turn, and at the end. Away from the table it is 0.

    Between two games, it is what the first one paid.
    """
    solved, turns = _solutions(solution), record.turns
    moments: list[tuple[SeatedPlayers, PlayState]] = [(turn.seating, turn.start) for turn in turns]
    moments.append((record.seating, record.end))
    for number, turn in enumerate(turns[:-1], 1):
        end = turn.start.end(turn.play.score, turn.play.rolls_left)
        if final_payoffs(end) is not None:
            moments[number] = turn.seating, end
    for seating, state in track(moments):
        values = dict(zip(seating.names, solved(seating.setup).values(state)))
        yield tuple(values.get(name, Fraction(0)) for name in record.names)


# The columns of CSV, for a review without a decision.
_HEADER: Record = dict.fromkeys(("line", "player", "cargo", "rolls_left", "played", "keep"))
_HEADER |= {"best": None, "best_keep": None, "cost": Number(Fraction(0))}


def verdict(record: PlayRecord) -> str:
    """Who won the evening, or who is up and who is down."""
    setup, results = record.seating.setup, record.results
    goal, sign = setup.goal, setup.goal.sign(setup.rules)
    if not record.turns:
        return "No turn was played."
    one, many = _game_names(goal)
    games = counted(record.games, one, many)
    ranked = sorted(results, key=lambda name: -sign * results[name])
    top = results[ranked[0]]
    leaders = in_prose([name for name in ranked if results[name] == top])
    each = " each" if list(results.values()).count(top) > 1 else ""
    if not record.games:
        told = f"No {one} was finished."
    elif goal.ante:
        balances = ", ".join(f"{name} {_balance(results[name])}" for name in ranked)
        told = f"Antes after {games}: {balances}."
    elif goal.last_at_stake:
        told = f"{_most_lost(record)} of {games}."
    elif goal.is_chance and not top:
        told = f"Nobody won in {games}."
    elif goal.is_chance and record.games == top == 1:
        told = f"{leaders} won the {one}."
    elif goal.is_chance:
        told = f"{leaders} won {score_name(top)}{each} of {games}."
    elif len(ranked) == 1:
        told = f"{result_name(goal)} after {games}: {amount_name(top)}."
    else:
        told = f"{leaders} came first, with {amount_name(top)}{each} after {games}."
    return f"{told} {_unfinished(record)}".strip()


def _game_names(goal: Goal) -> tuple[str, str]:
    if goal.is_match:
        return "match", "matches"
    return ("pot", "pots") if goal.ante else ("round", "rounds")


def result_name(goal: Goal) -> str:
    if goal.is_chance:
        return f"{_game_names(goal)[1].capitalize()} {'not lost' if goal.last_at_stake else 'won'}"
    return "Antes" if goal.ante else "Total"


def _balance(antes: Fraction) -> str:
    return f"{'up' if antes > 0 else 'down'} {amount_name(abs(antes))}" if antes else "even"


def _most_lost(record: PlayRecord) -> str:
    """`Bob lost 3`. People may have been at the table for only some of the rounds."""
    lost = {name: record.played[name] - result for name, result in record.results.items()}
    most = max(lost.values())
    losers = [name for name in lost if lost[name] == most]
    if not most:
        return "Nobody lost any"
    return f"{in_prose(losers)} lost {amount_name(most)}{' each' if losers[1:] else ''}"


def _unfinished(record: PlayRecord) -> str:
    """The standings of a match, or the pot, that the record leaves open."""
    state, names = record.end, record.seating.names
    if final_payoffs(state) is not None:
        return ""
    if any(points := state.progress.standings):
        listed = ", ".join(f"{name} {amount_name(own)}" for name, own in zip(names, points))
        return f"The unfinished match stands at {listed}."
    if record.pot:
        return f"A pot of {counted(int(record.pot), 'ante')} is still open, and is not counted."
    return "The last round is unfinished." if record.games and state.progress.scores else ""


def _unit(goal: Goal) -> str:
    """What the result is counted in."""
    if goal.is_chance:
        return _game_names(goal)[1]
    return "antes" if goal.ante else "points"


def _skill_and_luck(review: Review) -> Iterator[Block]:
    goal, rows = review.question.setup.goal, list[list[Cell]]()
    for player in review.players:
        figures = player.cost, player.cost_per_decision
        costs = ("" if cost is None else Number(cost, bare=True) for cost in figures)
        luck = Number(player.luck, bare=True, places=2, signed=True)
        result = Number(player.result, bare=True)
        rows.append([player.name, result, player.decisions, player.mistakes, *costs, luck])
    columns = ["Player", result_name(goal), "Decisions", "Mistakes", "Cost", "Per decision", "Luck"]
    cost = f"Cost is in {_unit(goal)}: what the moves gave away."
    if review.is_drill:
        yield from (Table(columns[2:-1], [row[2:-1] for row in rows]), say(cost))
        return
    yield Table(columns, rows)
    yield say(f"{cost} Luck is in {_unit(goal)} too: what a player's own throws brought.")
    if goal.is_mean and review.question.setup.rules.low:
        yield say("An expected score counts a bust as 0, so here a bust counts as good luck.")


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
