"""What `play` says as the game goes on."""

from collections.abc import Iterable, Sequence

from solver.answers.match import AdmiralChoice
from solver.answers.moves import Move, move_name
from solver.answers.phrases import rolls_left, score_name, valued
from solver.game.dice import Dice
from solver.game.rules import Position, Score
from solver.game.setup import Setup
from solver.game.state import GameOver, InTurn, Progress
from solver.numerals import counted, exact, listed
from solver.output.document import Number, say
from solver.output.notation import Notation
from solver.output.wording import value_name
from solver.reviews.review import GradedMove, what_it_cost

_MOST_HINTS = 4


def new_round(progress: Progress, names: Sequence[str]) -> str:
    """What is at stake, where that has changed."""
    round = progress.round
    if progress.breaks:
        return f"\nTie-break: {', '.join(names[player] for player in progress.players)}."
    if round.goal.is_match:
        return f"\nStandings: {_standings(progress, names)}."
    if round.goal.ante:
        return f"\nThe pot has {counted(int(round.prizes[0]), 'ante')}."
    return ""


def new_turn(state: InTurn, name: str) -> str:
    now = state.progress.now
    facts = [f"To beat: {score_name(now.to_beat)}."] if now.to_beat and not now.goal.solo else []
    if now.leader_used:
        facts.append(f"The leader used {counted(now.leader_used or 0, 'roll')}.")
    return " ".join([f"\n{name} to throw.", *facts])


def throw(dice: Dice, after: Position) -> str:
    if after.cargo is not None:
        lying = after.in_words()
    else:
        lying = f"{listed(after.held) or 'nothing'} set aside"
    return f"  {' '.join(map(str, dice))}: {lying}, {rolls_left(after.rolls_left)}"


def move(position: Position, played: Move) -> str:
    return f"  {move_name(position.cargo, played)}"


def hint(setup: Setup, position: Position, moves: Sequence[Move]) -> str:
    named = ((move_name(position.cargo, m).lower(), valued(setup, m.value, True)) for m in moves)
    return _ranking(value_name(setup), named)


def mistake(setup: Setup, graded: GradedMove) -> str:
    unit = value_name(setup).lower()
    return Notation().sentence(
        say("Tutor: a mistake. ", *what_it_cost(setup, graded)[:-1], f" ({unit}).")
    )


def starter_hint(choices: Sequence[AdmiralChoice], names: Sequence[str]) -> str:
    named = ((names[choice.seat - 1], Number(choice.value, True, True)) for choice in choices)
    return _ranking("Your match chance, by who starts", named)


def starter_mistake(best: AdmiralChoice, chosen: AdmiralChoice, names: Sequence[str]) -> str:
    cost = Notation().number(Number(best.value - chosen.value, chance=True, bare=True))
    return f"Tutor: a mistake. Best to start: {names[best.seat - 1]}. Cost: {cost} (match chance)."


def ending(state: GameOver, names: Sequence[str]) -> str:
    progress, goal = state.progress, state.progress.round.goal
    told = f"\nFinal standings: {_standings(progress, names)}." if goal.is_match else ""
    if goal.solo or len(names) == 1 or not goal.is_chance:
        return f"{told}\nResult: {_by_name(zip(names, state.payoffs))}."
    marked = [
        name
        for name, paid in zip(names, state.payoffs)
        if (paid < 1 if goal.last_at_stake else paid)
    ]
    return (
        f"{told}\n{'Loser' if goal.last_at_stake else 'Winner'}: {', '.join(marked) or 'nobody'}."
    )


def _ranking(measure: str, named: Iterable[tuple[str, Number]]) -> str:
    first = [f"{name} {Notation().number(value)}" for name, value in named][:_MOST_HINTS]
    return f"{measure}: {', '.join(first)}."


def _standings(progress: Progress, names: Sequence[str]) -> str:
    by_player = sorted(zip(progress.players, progress.round.standings))
    return _by_name((names[player], points) for player, points in by_player)


def _by_name(amounts: Iterable[tuple[str, Score]]) -> str:
    return ", ".join(f"{name} ({exact(amount)})" for name, amount in amounts)
