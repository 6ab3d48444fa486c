"""What `play` says as the game goes on."""

from collections.abc import Iterable, Mapping, Sequence

from solver.answers.match import AdmiralChoice
from solver.answers.moves import Move, move_name
from solver.answers.phrases import rolls_left, score_name, valued, whose_turn
from solver.game.rules import Position, Score
from solver.game.setup import Setup
from solver.game.state import GameOver, InTurn, Progress
from solver.numerals import counted, exact, listed
from solver.output.document import Number
from solver.output.notation import Notation
from solver.output.wording import value_name
from solver.reviews.record import final_payoffs
from solver.reviews.review import GradedMove, result_name

_MOST_HINTS = 4


def stakes(progress: Progress, names: Sequence[str]) -> str:
    """What a round is played for, where that changes from round to round."""
    round = progress.round
    if progress.breaks:
        return f"Tie-break: {', '.join(names[player] for player in progress.players)}."
    if round.goal.is_match:
        return f"Standings: {_by_name(names, progress.standings)}."
    if round.goal.ante:
        return f"The pot has {counted(int(round.prizes[0]), 'ante')}."
    return ""


def to_beat(state: InTurn) -> str:
    now = state.progress.now
    facts = [f"To beat: {score_name(now.to_beat)}."] if now.to_beat and not now.goal.solo else []
    if now.leader_used:
        facts.append(f"The leader used {counted(now.leader_used, 'roll')}.")
    return " ".join(facts)


def lying(position: Position) -> str:
    """`6,5 set aside, 2 rolls left`"""
    held = f"{listed(position.held) or 'nothing'} set aside"
    dice = held if position.cargo is None else position.in_words()
    return f"{dice}, {rolls_left(position.rolls_left)}"


def situation(state: InTurn, position: Position, names: Sequence[str]) -> str:
    """All that a decision depends on, for a player who has not seen the game."""
    progress, now = state.progress, state.progress.now
    facts = [stakes(progress, names)]
    if now.rounds:
        facts.append(f"This is round {now.played + 1} of {now.rounds}.")
    if now.scores and not now.goal.solo:
        scores = zip(progress.players, map(score_name, now.scores))
        facts.append(f"So far: {', '.join(f'{names[who]} ({score})' for who, score in scores)}.")
    facts += [to_beat(state), whose_turn(now)]
    return f"{' '.join(filter(None, facts))}\n  {lying(position)}".lstrip("\n")


def hint(setup: Setup, position: Position, moves: Sequence[Move]) -> str:
    named = ((move_name(position.cargo, m).lower(), valued(setup, m.value, True)) for m in moves)
    return _ranking(value_name(setup), named)


def mistake(setup: Setup, graded: GradedMove) -> str:
    cost, unit = Notation().number(valued(setup, graded.cost, True)), value_name(setup).lower()
    return f"Tutor: a mistake. {graded.in_words()}Cost: {cost} ({unit})."


def starter_hint(choices: Sequence[AdmiralChoice], names: Sequence[str]) -> str:
    named = ((names[choice.seat - 1], Number(choice.value, True, True)) for choice in choices)
    return _ranking("Your match chance, by who starts", named)


def starter_mistake(best: AdmiralChoice, chosen: AdmiralChoice, names: Sequence[str]) -> str:
    cost = Notation().number(Number(best.value - chosen.value, chance=True, bare=True))
    return f"Tutor: a mistake. Best to start: {names[best.seat - 1]}. Cost: {cost} (match chance)."


def ending(state: GameOver, names: Sequence[str]) -> str:
    progress, goal = state.progress, state.progress.round.goal
    payoffs = final_payoffs(state) or ()
    told = f"\nFinal standings: {_by_name(names, progress.standings)}." if goal.is_match else ""
    if goal.ante:
        pot = counted(int(progress.round.prizes[0]), "ante")
        return f"\nWinner: {names[payoffs.index(max(payoffs))]}, with a pot of {pot}."
    if goal.solo or len(names) == 1 or not goal.is_chance:
        return f"{told}\nResult: {_by_name(names, payoffs)}."
    loses = goal.last_at_stake
    marked = [name for name, paid in zip(names, payoffs) if (paid < 1 if loses else paid)]
    return f"{told}\n{'Loser' if loses else 'Winner'}: {', '.join(marked) or 'nobody'}."


def balance(setup: Setup, results: Mapping[str, Score], game: int, games: int) -> str:
    amounts = _by_name(results, results.values())
    return f"{result_name(setup.goal)} after game {game} of {games}: {amounts}."


def _ranking(measure: str, named: Iterable[tuple[str, Number]]) -> str:
    first = [f"{name} ({Notation().number(value)})" for name, value in named][:_MOST_HINTS]
    return f"{measure}: {', '.join(first)}."


def _by_name(names: Iterable[str], amounts: Iterable[Score]) -> str:
    return ", ".join(f"{name} ({exact(amount)})" for name, amount in zip(names, amounts))
