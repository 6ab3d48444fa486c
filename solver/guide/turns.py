"""The part of a page that is about one turn."""

from collections.abc import Callable, Iterator

from solver.answers.moves import Decision, is_level
from solver.answers.odds import distribution
from solver.answers.phrases import rolls_left
from solver.answers.stopping import clauses
from solver.answers.table import PolicyTable
from solver.game.dice import Dice, without
from solver.game.rules import Rules
from solver.game.styles import BEST
from solver.guide.games import Answers, GameAnswers
from solver.guide.page import NamedPicture, PagePart, amount, goal_value, percent
from solver.numerals import listed
from solver.output.document import Cell, Heading, Line, Table, say
from solver.output.wording import capitalised, value_name
from solver.plots import pictures
from solver.plots.policy import policy as policy_picture

_MOST_LISTED = 300  # positions, in a table of moves
_MOST_NAMED = 6  # cargoes, in one row or sentence

_Row = tuple[str, ...]  # some cargoes, and their move by rolls left


def turn_summary(game: GameAnswers, answers: Answers) -> str:
    """The strategy and the odds, in two or three sentences."""
    best = answers(game.setup._replace(styles=(BEST,)))
    setup, odds, rules = best.setup, best.odds, best.setup.rules
    crew = f"You get a crew in {percent(odds.crew)} of turns, and then score "
    crew += f"{amount(odds.mean / odds.crew)} on average"
    if not setup.goal.is_mean:
        crew += f"; the {value_name(setup).lower()} is {goal_value(setup, odds.value)}"
    elif not rules.low:
        crew += f"; counting a bust as 0, a turn averages {amount(odds.mean)}"
    text = f"{capitalised(strategy(best.policy, setup.goal.in_words(rules)))} {crew}."
    if game is not best:
        value = f"{value_name(setup).lower()} is {goal_value(setup, game.odds.value)}"
        text += f" In the style {game.setup.style}, the {value}."
    return text


def strategy(policy: PolicyTable, opening: str) -> str:
    """When to stop and what to re-roll, in one sentence that starts with `opening`."""
    rules = policy.question.setup.rules
    if not rules.has_choices:
        return "there is nothing to decide, since a cargo is never re-rolled."
    stops, dice = stopping(policy), rerolled(policy)
    if not stops:
        return f"{opening}, no single number says when to stop: follow the table of moves."
    if not any(at.moves[0].action == "reroll" for at in policy.positions):
        return f"{opening}, {stops}."
    return f"{opening}, {stops}; otherwise re-roll {dice or 'as the table of moves says'}."


def stopping(policy: PolicyTable) -> str:
    """When to stop, if a few words can say it."""
    rules = policy.question.setup.rules
    if all(rule.is_complete for rule in policy.stops.values()):
        return clauses(rules, policy.stops)
    totals: dict[int, set[int]] = {left: set() for left in policy.stops}
    for at in policy.positions:
        if at.moves[0].action == "stop":
            totals[at.rolls_left].add(sum(at.cargo or ()))
    first, *others = totals.values()
    if rules.plays_by_total and 0 < len(first) <= _MOST_NAMED and all(t == first for t in others):
        return f"stop on a total of {' or '.join(map(str, sorted(first)))}"
    return ""


def rerolled(policy: PolicyTable) -> str:
    """Which dice best play throws, if a few words can say it."""
    rules = policy.question.setup.rules
    throwing = [at for at in policy.positions if at.moves[0].action == "reroll" and not at.locked]

    def worst(at: Decision) -> tuple[int, ...]:
        return without(at.cargo or (), (rules.worst_die(at.cargo or ()),))

    def good(at: Decision) -> tuple[int, ...] | None:
        rule = policy.stops[at.rolls_left]
        enough = (face for face in at.cargo or () if rules.sign * (face - rule.limit) >= 0)
        return tuple(enough) if rule.kind == "worst-die" else None

    whole = {1: "the cargo die", 2: "both cargo dice"}.get(rules.cargo_size, "the whole cargo")
    keeps = {
        whole: lambda at: (),
        f"the {'highest' if rules.low else 'lowest'} die": worst,
        "the dice that fall short": good,
    }
    for words, keep in keeps.items():
        if all(any(move.best and move.keep == keep(at) for move in at.moves) for at in throwing):
            return words
    return ""


def turn_parts(name: str, game: GameAnswers, answers: Answers) -> Iterator[PagePart]:
    policy, odds = answers(game.setup._replace(styles=(BEST,))).policy, game.odds
    if game.setup.rules.has_choices:
        yield NamedPicture(f"{name}-policy", policy_picture(policy))
        yield from moves_table(policy)
        yield Line(policy.question.command_line())
    yield Heading("How a turn ends")
    yield NamedPicture(f"{name}-odds", pictures.distribution(odds))
    yield distribution(odds)
    yield Line(odds.question.command_line())


def moves_table(policy: PolicyTable, caption: str = "Table of moves") -> Iterator[PagePart]:
    """The best move with each cargo, where the strategy's sentence does not say it all."""
    rules = policy.question.setup.rules
    if not rules.has_choices or (stopping(policy) and rerolled(policy) and not rules.locks):
        return
    if len(policy.positions) > _MOST_LISTED:
        yield say(f"The table of moves is too long for this page: {len(policy.positions):,} rows.")
        return
    free = [at for at in policy.positions if not at.locked]
    lefts = sorted({at.rolls_left for at in free})
    rows = _rows(free, lambda at: _cargo_name(rules, at), lefts)
    yield Table(["Cargo", *map(rolls_left, lefts)], list(map(list, rows)), caption)
    if locked := [at for at in policy.positions if at.locked]:
        yield _locked_table(locked)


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
