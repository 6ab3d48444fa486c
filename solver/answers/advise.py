"""advise: what do I do now?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Unpack

from solver.answers.given_crew import working_settings
from solver.answers.moves import (
    Decision,
    Move,
    RerollEnds,
    decision,
    move_name,
    move_records,
    ranked_moves,
)
from solver.answers.phrases import assumed, cargo_names, in_rows, rolls_left, valued, whose_turn
from solver.answers.question import Question, position_settings, question_of
from solver.answers.result import Result, cited
from solver.engine.seat_turn import MoveValues, solo_turn
from solver.engine.solve import AFRESH, Solver
from solver.errors import QuestionError
from solver.game.dice import without
from solver.game.goals import MeanScore
from solver.game.lookahead import WHOLE_MATCH
from solver.game.rules import Position, Rules
from solver.game.setup import Setup
from solver.numerals import counted, listed
from solver.options.catalog import Explain, OnTable, TurnOptions
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.options.positions import read_positions
from solver.options.setup import for_best_play, read_setup
from solver.output.document import Block, Cell, Document, Number, Paragraph, Table, say
from solver.output.wording import value_name

Group = list[Decision]  # cargoes with the same advice

_WIDEST_VERDICT = 40


@command(
    "What do I do now?",
    "--cargo 6 --rolls-left 1",
    "65455 -r 2 --to-beat 11",
    "--thrown 5,3,2,2 --held 6 -r 1",
)
def advise(
    on_table: OnTable = None,
    *,
    explain: Explain = None,
    **options: Unpack[TurnOptions],
) -> "Advice":
    """Every move in a position, best first: `advise(cargo=6, rolls_left=1)`, `advise("65422")`."""
    given = read_options(advise, {"on_table": on_table, "explain": explain, **options})
    return advice_of(given, read_setup(given))


def advice_of(given: Given, setup: Setup, solver: Solver = AFRESH) -> "Advice":
    setup = for_best_play(given, setup)
    positions = read_positions(given, setup)
    if not positions:
        raise QuestionError(
            "advise needs a position. Give all the dice (advise 65422 -r 1), "
            "or --cargo 6, or --thrown 5,3,2,2 with --held 6."
        )
    own = position_settings(given, setup, positions) | working_settings(given, setup, positions)
    return advice_for(question_of("advise", given, setup, **own), positions, solver)


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """The answer of `advise`."""

    positions: tuple[Decision, ...]

    def headline(self) -> str:
        values = [position.moves[0].value for position in self.positions]
        low, high = cited(min(values)), cited(max(values))
        name = value_name(self.question.setup)
        return f"{name} with the best move: {low if low == high else f'{low} to {high}'}"

    def document(self) -> Document:
        setup = self.question.setup
        groups = _groups(setup.rules, self.positions)
        rivals = Counter(group[0].rolls_left for group in groups)
        blocks: list[Block] = [say(_verdict(setup.rules, self.positions), tone="strong")]
        if setup.lookahead.words:
            blocks.append(say(f"{setup.lookahead.words}."))
        blocks.append(_moves(setup, groups))
        with_choice = sum(len(group[0].moves) > 1 for group in groups)
        for group in groups:
            blocks += _remarks(setup, group, _which(setup.rules, group, rivals), with_choice == 1)
        blocks += _on_locking(setup.turn_rules, self.positions)
        if setup.rules.rolls == 1:
            blocks.append(say("A turn has only one roll.", hint="For the rolls left, give -r."))
        if self.positions[0].moves[0].working:
            from solver.answers.working import advice_working

            blocks += advice_working(setup, self.positions)
        is_alone = setup.players == 1 and setup.goal.is_mean
        hint = "To play for the win, add --to-beat and --after." if is_alone else ""
        blocks.append(assumed(setup._replace(lookahead=WHOLE_MATCH), whose_turn(setup), hint))
        return Document(blocks, self, lambda: move_records(self.positions))


def advice_for(
    question: Question, positions: Sequence[Position], solver: Solver = AFRESH
) -> Advice:
    values = MoveValues(solver.turn(question.setup))
    usual = None if question.setup.goal.is_mean else MoveValues(solo_turn(values.turn, MeanScore()))
    # Outcomes are sorted by score, and those of one score differ only in the rolls used.
    rises = (worse.score != better.score for worse, better in pairwise(values.turn.outcomes))
    ranks = list(accumulate(rises, initial=0))
    decisions = [_with_remarks(position, values, usual, ranks) for position in positions]
    if question.own.get("explain"):
        from solver.answers.working import Working

        decisions = list(map(Working(values.seat, values.moves).added_to, decisions))
    return Advice(question, tuple(decisions))


def _with_remarks(
    position: Position, values: MoveValues, usual: MoveValues | None, ranks: list[int]
) -> Decision:
    """A position's moves, with how its best re-roll ends and what play for score would do.

    `usual` has the values of play for the best average score, if that is not the goal. `ranks` has
    the rank of each outcome's score.
    """
    plain = decision(values, position)
    if position.cargo is None:
        return plain
    if usual:
        plain = replace(plain, for_score=_differing(plain.moves, ranked_moves(usual, position)))
    reroll = next((move for move in plain.moves if move.action == "reroll"), None)
    if reroll is None:
        return plain
    ways, now = values.ways_after(position, reroll.keep), values.turn.outcome(position)
    return replace(
        plain,
        reroll_ends=_reroll_ends(ways, ranks, now),
        reroll_ends_for_goal=_reroll_ends(ways, values.seat.payoffs, now) if usual else None,
    )


def _reroll_ends(ways: list[int], merits: list[int], now: int) -> RerollEnds:
    """How often a re-roll ends with more merit than stopping, with as much, and with less.

    `ways` and `merits` are lists by outcome, and `now` is the index of the outcome of stopping.
    """
    stop, every = merits[now], sum(ways)
    better = sum([count for count, merit in zip(ways, merits) if merit > stop])
    worse = sum([count for count, merit in zip(ways, merits) if merit < stop])
    return RerollEnds(*(Fraction(n, every) for n in (better, every - better - worse, worse)))


def _differing(moves: tuple[Move, ...], for_score: tuple[Move, ...]) -> Move | None:
    """The one of `moves` that is best for the average score, unless the advised one is too."""
    if moves[0].keep in (move.keep for move in for_score if move.best):
        return None
    return next(move for move in moves if move.keep == for_score[0].keep)


def _groups(rules: Rules, positions: tuple[Decision, ...]) -> list[Group]:
    groups: dict[object, Group] = {}
    for position in positions:
        moves = tuple((move_name(position.cargo, m), m.value) for m in position.moves)
        groups.setdefault((position.rolls_left, moves), []).append(position)
    ordered = sorted(groups.values(), key=lambda group: -group[0].rolls_left)
    # With no roll left, one row serves for every cargo.
    return [row for g in ordered for row in (in_rows(rules, g) if g[0].rolls_left else [g])]


def _verdict(rules: Rules, positions: tuple[Decision, ...]) -> str:
    live = [position for position in positions if position.rolls_left] or positions
    verdicts = {_order(rules, position) for position in live}
    if len(verdicts) == 1:
        return verdicts.pop()
    if all(
        at.cargo and without(at.cargo, at.moves[0].keep) == (rules.worst_die(at.cargo),)
        for at in live
    ):
        return f"Re-roll the {'highest' if rules.low else 'lowest'} die."
    by_rolls = {(position.rolls_left, _order(rules, position)) for position in live}
    if len(by_rolls) == len({position.rolls_left for position in live}):
        return "It depends on the rolls left."
    return "It depends on the dice."


def _order(rules: Rules, position: Decision) -> str:
    """The best move as a sentence that fits a verdict: `Re-roll both dice.`"""
    cargo, move, held = position.cargo, position.moves[0], position.held
    if cargo is None:
        if move.action == "stop":
            return "Bust: no crew, and no roll left."
        loose = counted(rules.dice - len(held), "die", "dice")
        order = f"Re-roll {loose} and hold {listed(held)}." if held else f"Re-roll all {loose}."
        return order if len(order) <= _WIDEST_VERDICT else f"Re-roll the {loose} not set aside."
    if move.action == "reroll" and not move.keep:
        every = {1: "the cargo die", 2: "both dice"}.get(len(cargo), f"all {len(cargo)} cargo dice")
        return f"Re-roll {every}."
    order = f"{move_name(cargo, move)}."
    thrown = counted(len(cargo) - len(move.keep), "die", "dice")
    return order if len(order) <= _WIDEST_VERDICT else f"Re-roll {thrown}, as below."


def _moves(setup: Setup, groups: list[Group]) -> Table:
    first = groups[0][0]
    by_rolls = groups[-1][0].rolls_left != first.rolls_left
    by_cargo = len({group[0].cargo for group in groups}) > 1
    given_crew = first.cargo is None and setup.goal.is_mean and setup.rules.low
    rows: list[list[Cell]] = []
    marked = set()
    for group in groups:
        position = group[0]
        where: list[Cell] = [position.rolls_left] if by_rolls else []
        if by_cargo:
            cargoes = [p.cargo or () for p in group]
            where.append(cargo_names(setup.rules, cargoes) if position.rolls_left else "any")
        for move in position.moves:
            value = move.value / position.crew if given_crew and position.crew else move.value
            loss = abs(position.moves[0].value - move.value)
            last = "" if move is position.moves[0] else valued(setup, loss)
            if position.crew is not None:
                last = Number(position.crew, chance=True)
            marked |= {len(rows)} if move.best else set()
            is_bust = position.crew == 0
            name = "Bust" if is_bust else move_name(position.cargo, move)
            rows.append(
                [*where, name, "" if is_bust and given_crew else valued(setup, value), last]
            )
            where = [""] * len(where)
    columns = ["Rolls left"] if by_rolls else []
    columns += ["Cargo", "Move"] if by_cargo else ["Move"]
    columns.append("Mean given a crew" if given_crew else value_name(setup))
    columns.append("Chance of a crew" if first.cargo is None else "Cost")
    if given_crew and not first.crew:  # a bust has no mean
        return Table(columns[::2], [row[::2] for row in rows])
    return Table(columns, rows, marked=marked)


def _which(rules: Rules, group: Group, rivals: Counter[int]) -> str:
    """What tells a group from the others: `1,5 and 2 rolls left`.

    `rivals` counts the groups for each number of rolls left.
    """
    position, parts = group[0], []
    if rivals[position.rolls_left] > 1:
        parts.append(cargo_names(rules, [p.cargo or () for p in group]))
    if len(rivals) > 1:
        parts.append(rolls_left(position.rolls_left))
    return " and ".join(parts)


def _remarks(setup: Setup, group: Group, which: str, is_only: bool) -> Iterator[Paragraph]:
    """Sentences on the moves of a group, which `which` names.

    How a re-roll tends to end is left out unless `is_only`: no other group has a choice.
    """
    position = group[0]

    def remark(opening: str, *rest: str | Number) -> Paragraph:
        return say(f"With {which}, {opening[0].lower()}{opening[1:]}" if which else opening, *rest)

    if sum(move.best for move in position.moves) > 1:
        yield remark("The moves that cost nothing are equally good.")
    elif is_only and (ends := position.reroll_ends_for_goal or position.reroll_ends):
        reroll = "The best re-roll" if len(position.moves) > 2 else "A re-roll"
        better, same, worse = map(_often, (ends.better, ends.same, ends.worse))
        if not position.reroll_ends_for_goal:
            rest = " of the time, the same ", same, ", worse ", worse, "."
            yield remark(f"{reroll} ends better ", better, *rest)
        elif ends.better and ends.worse:  # otherwise the costs say it all
            against_odds = ends.worse > ends.better and position.moves[0].action == "reroll"
            end = ", but it gains more than it loses." if against_odds else "."
            yield remark(f"{reroll} helps you ", better, " of the time, and hurts you ", worse, end)
    if usual := position.for_score:
        name = move_name(position.cargo, usual).lower()
        yield remark(f"For the best average score, you would {name} instead.")


def _on_locking(rules: Rules, positions: tuple[Decision, ...]) -> Iterator[Paragraph]:
    """What is locked, or is taken not to be: the advice is legal only if that is right."""
    if not rules.locks or rules.cargo_size == 1:
        return
    if locked := positions[0].locked:
        yield say(f"Locked, and not to be thrown: {listed(locked)}.")
    elif any(at.cargo and 0 < at.rolls_left < rules.rolls - 1 for at in positions):
        yield say("This is with no die locked.", hint="If you kept one before, add --locked.")


def _often(chance: Fraction) -> Number:
    return Number(chance, chance=True, bare=True, places=1)
