"""A review: the verdict for each player, and then the costliest mistakes."""

from collections.abc import Iterator
from fractions import Fraction

from solver.answers.moves import move_name, spaced
from solver.answers.phrases import assumed, rolls_left, valued
from solver.game.rules import cargo_in_words
from solver.game.setup import Setup
from solver.numerals import counted
from solver.output.document import Block, Cell, Document, Heading, Line, Number, Record, Table, say
from solver.output.wording import value_name
from solver.questions.review import GradedMove, Review

_MOST_MISTAKES = 5
_HEADER: Record = dict.fromkeys(("line", "player", "cargo", "rolls_left", "played", "keep"))
_HEADER |= {"best": None, "best_keep": None, "cost": Number(Fraction(0))}


def view(review: Review) -> Document:
    setup = review._asked.setup
    mistakes = sorted((m for m in review.decisions if m.cost), key=lambda move: -move.cost)
    blocks = list(_verdicts(review) if review.players else [say("No turn was played.")])
    blocks += [Heading("The costliest mistakes")] * bool(mistakes)
    for move in mistakes[:_MOST_MISTAKES]:
        where = f"Line {move.line}, {move.player}, with {position_name(move)}. "
        blocks += [say(where, *what_it_cost(setup, move)), Line(move._advise_command())]
        blocks += map(say, _other_figures(setup, move._now))
    if more := len(mistakes[_MOST_MISTAKES:]):
        rest = f"{counted(more, 'more mistake')} cost no more than these."
        blocks.append(say(rest, hint="For every decision, add --format csv."))
    blocks.append(assumed(setup))
    return Document(blocks, review, lambda: map(_record, review.decisions), header=_HEADER)


def _verdicts(review: Review) -> Iterator[Block]:
    setup = review._asked.setup
    rows: list[list[Cell]] = [
        [p.name, p.decisions, p.mistakes, valued(setup, p.cost, True), valued(setup, p.luck, True)]
        for p in review.players
    ]
    yield Table(["Player", "Decisions", "Mistakes", "Cost", "Luck"], rows)
    unit = f"Cost and luck are changes in the {value_name(setup).lower()}, summed over the turns."
    past_one = any(max(p.cost, abs(p.luck)) > 1 for p in review.players) and setup.goal.is_chance
    yield say(unit + " 100% is worth as much as one whole game." * past_one)
    if setup.goal.is_mean and setup.rules.low:
        yield say("An expected score counts a bust as 0, so here a bust counts as good luck.")


def _other_figures(game: Setup, now: Setup) -> Iterator[str]:
    """Where no option of `advise` can say how far the game has got, what its answer is for."""
    if type(now.goal) is not type(game.goal):
        yield "That command values the tie-break alone. The cost above is for the whole game."
    elif game.goal.is_match and now.repeats != game.repeats:
        yield (
            "That command allows later rounds only the repeats that this replay has left, "
            "so its figures can differ from the cost above."
        )


def position_name(move: GradedMove) -> str:
    return f"{cargo_in_words(move.cargo, move.locked)} and {rolls_left(move.rolls_left)}"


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
