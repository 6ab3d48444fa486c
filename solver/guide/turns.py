"""The parts of a page that are about one turn."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from solver.answers.moves import Decision, is_level
from solver.answers.phrases import rolls_left, score_name
from solver.answers.stopping import in_sentences
from solver.answers.table import PolicyTable
from solver.game.dice import Dice, without
from solver.game.rules import BUST, Rules
from solver.game.styles import BEST
from solver.guide.games import Answers, GameAnswers
from solver.guide.page import (
    NamedPicture,
    PagePart,
    amount,
    goal_value,
    in_series,
    narrowed,
    percent,
    source,
)
from solver.numerals import listed
from solver.output.document import Cell, Heading, Table, say
from solver.output.wording import capitalised, value_name
from solver.plots import pictures
from solver.plots.policy import policy as policy_picture

_MOST_LISTED = 300  # positions, in a table of moves
_MOST_NAMED = 6  # cargoes, in one row

_Row = tuple[str, ...]  # some cargoes, and their move by rolls left


def best_play(game: GameAnswers, answers: Answers) -> GameAnswers:
    """The same turn, without a fixed style."""
    return answers(game.setup._replace(styles=(BEST,)))


def turn_parts(name: str, game: GameAnswers, answers: Answers) -> Iterator[PagePart]:
    """What to do and why, and then how a turn ends. `name` starts the names of the pictures."""
    best, setup = best_play(game, answers), game.setup
    yield say(capitalised(strategy(best.policy)))
    if setup.rules.has_choices:
        yield NamedPicture(f"{name}-policy", policy_picture(best.policy))
        yield from map(say, _reason(best.policy))
        yield from moves_tables(best.policy)
        yield source(best.policy.question)
    odds = best.odds
    text = f"You get a crew in {percent(odds.crew)} of turns, and with best play you then score "
    text += f"{amount(odds.mean / odds.crew)} on average."
    if not setup.goal.is_mean:
        text += f" The {value_name(setup).lower()} is {goal_value(setup, odds.value)}."
    elif not setup.rules.low:
        text += f" Counting a bust as 0, a turn averages {amount(odds.mean)}."
    if game is not best:
        text += f" In the style {setup.style}, which is shown below, the "
        text += f"{value_name(setup).lower()} is {goal_value(setup, game.odds.value)}."
    yield Heading("How a turn ends")
    yield say(text)
    yield NamedPicture(f"{name}-odds", pictures.distribution(game.odds, places=0))
    rows: list[list[Cell]] = [
        [score_name(s), percent(chance), "" if s == BUST else percent(game.odds.at_least[s])]
        for s, chance in game.odds.distribution.items()
    ]
    yield Table(["Score", "Chance", "That or better"], rows)
    yield source(game.odds.question)


def strategy(policy: PolicyTable) -> str:
    """When to stop and what to re-roll. It starts in the middle of a sentence."""
    rules = policy.question.setup.rules
    if not rules.has_choices:
        return "there is nothing to decide, since a cargo is never re-rolled."
    if (text := in_sentences(rules, policy.stops)) is None:
        return "follow the table of moves, since no short rule says it all."
    return f"{text} That is for a cargo with no die locked." if rules.locks else text


def _reason(policy: PolicyTable) -> Iterator[str]:
    """What a re-roll is worth, or the closest call if that depends on the dice."""
    setup = policy.question.setup
    rules, free = setup.rules, [at for at in policy.positions if not at.locked]

    def value(at: Decision, action: str) -> Fraction:
        return next(move.value for move in at.moves if move.action == action)

    if rules.plays_by_total and setup.goal.is_mean and rules.rolls <= _MOST_NAMED:
        by_left = {at.rolls_left: amount(value(at, "reroll")) for at in free}
        worth = in_series([f"{mean} with {rolls_left(left)}" for left, mean in by_left.items()])
        bonus = ", counting the bonus" if rules.bonus else ""
        yield (
            f"On average, a re-roll ends in a score of {worth}. So keep any cargo that scores as "
            f"well as that{bonus}."
        )
    elif calls := [at for at in free if not is_level(at)]:
        at = min(calls, key=lambda at: abs(value(at, "stop") - value(at, "reroll")))
        stop, reroll = (goal_value(setup, value(at, action)) for action in ("stop", "reroll"))
        yield (
            f"The closest call is a cargo of {_cargo_name(rules, at)} with "
            f"{rolls_left(at.rolls_left)}: your {value_name(setup).lower()} is {stop} if you stop, "
            f"and {reroll} if you re-roll."
        )


def moves_tables(policy: PolicyTable) -> Iterator[PagePart]:
    """The best move with each cargo that the strategy's sentence does not cover."""
    rules = policy.question.setup.rules
    if not rules.has_choices:
        return
    free = (
        [at for at in policy.positions if not at.locked]
        if in_sentences(policy.question.setup.rules, policy.stops) is None
        else []
    )
    locked = [at for at in policy.positions if at.locked]
    if len(free) + len(locked) > _MOST_LISTED:
        yield say("The table of moves is too long for this page. A command under Sources gives it.")
        return
    if free:
        lefts = sorted({at.rolls_left for at in free})
        rows = _rows(free, lambda at: _cargo_name(rules, at), lefts)
        yield from narrowed(Table(["Cargo", *map(rolls_left, lefts)], rows, "Table of moves"))
    if locked:
        yield from narrowed(_locked_table(locked), keys=2)


def _locked_table(positions: list[Decision]) -> Table:
    """Locked dice that lead to the same advice share their rows."""
    lefts = sorted({at.rolls_left for at in positions})
    by_locked: dict[Dice, list[Decision]] = {}
    for at in positions:
        by_locked.setdefault(at.locked or (), []).append(at)
    alike: dict[tuple[_Row, ...], list[Dice]] = {}
    for locked in sorted(by_locked, key=lambda dice: (len(dice), dice)):
        alike.setdefault(_rows(by_locked[locked], _not_locked, lefts), []).append(locked)
    table: list[list[Cell]] = []
    for rows, group in alike.items():
        size = len(group[0])
        is_any = len(group) == sum(len(locked) == size for locked in by_locked)
        any_dice = "any die" if size == 1 else f"any {size} dice"
        names = [any_dice] if is_any else _joined_in_rows(list(map(listed, group)))
        table += [[name, *row] for name in names for row in rows]
    columns = ["Locked", "Not locked", *map(rolls_left, lefts)]
    return Table(columns, table, "Once a die is locked")


def _not_locked(at: Decision) -> str:
    return listed(without(at.cargo or (), at.locked or ()))


def _rows(
    positions: list[Decision], name: Callable[[Decision], str], lefts: list[int]
) -> tuple[_Row, ...]:
    """Cargoes with the same advice share a row."""
    moves: dict[str, dict[int, str]] = {}
    for at in positions:
        moves.setdefault(name(at), {})[at.rolls_left] = _move_name(at)
    alike: dict[tuple[str, ...], list[str]] = {}
    for cargo, by_left in moves.items():
        alike.setdefault(tuple(by_left.get(left, "") for left in lefts), []).append(cargo)
    return tuple(
        (names, *advice) for advice, group in alike.items() for names in _joined_in_rows(group)
    )


def _joined_in_rows(names: list[str]) -> list[str]:
    return [" or ".join(names[at : at + _MOST_NAMED]) for at in range(0, len(names), _MOST_NAMED)]


def _cargo_name(rules: Rules, at: Decision) -> str:
    return str(sum(at.cargo or ())) if rules.plays_by_total else listed(at.cargo or ())


def _move_name(at: Decision) -> str:
    """The best move, named by the dice that it keeps, so that many cargoes share a row."""
    move = at.moves[0]
    if move.action == "stop":
        return "Stop or re-roll" if is_level(at) else "Stop"
    free = without(move.keep, at.locked or ())
    return f"Keep {listed(free)}" if free else "Re-roll" if at.locked else "Re-roll all"
