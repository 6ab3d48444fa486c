"""What was checked, or the fault that was found."""

from collections.abc import Iterator
from dataclasses import asdict

from solver.answers.phrases import assumed, rolls_left, valued, whose_turn
from solver.answers.round import seats
from solver.game.rules import Position
from solver.numerals import counted, listed
from solver.output.document import Block, Cell, Document, Record, Table, say
from solver.output.wording import value_name
from solver.questions.verify import Verification


def view(result: Verification) -> Document:
    setup = result._asked.setup
    blocks: list[Block]
    if result.ok:
        checks = Table(["Checked exactly", "Over"], list(_checks(result)))
        blocks = [say("Verified.", tone="strong"), _values(result), checks]
        if setup.goal.is_mean and setup.rules.low:
            blocks.append(say("An expected score counts a bust as 0."))
    else:
        blocks = [say("Not verified: the solver is wrong.", tone="strong"), say(result.fault or "")]
    blocks.append(assumed(setup, whose_turn(setup) if result._positions else ""))
    record: Record = {"ok": result.ok, "fault": result.fault, **asdict(result.checked)}
    return Document(blocks, result, lambda: [record])


def _values(result: Verification) -> Table:
    setup, name = result._asked.setup, value_name(result._asked.setup)
    if "admiral" in result.settings:
        columns = ["Starter", "The Admiral's chance"]
        labels = [f"Seat {seat + 1}" for seat in range(setup.players)]
    elif result._positions or setup.players == 1:
        columns, labels = ["From", name], [*map(_position, result._positions)] or ["The start"]
    else:
        return seats(setup, result.values)
    return Table(columns, [[label, valued(setup, v)] for label, v in zip(labels, result.values)])


def _position(position: Position) -> str:
    held, cargo, left, locked = position
    dice = f"Cargo {listed(cargo)}" if cargo else f"{listed(held) or 'Nothing'} held"
    dice += f" with {listed(locked)} locked" if locked else ""
    return f"{dice}, {rolls_left(left)}"


def _checks(result: Verification) -> Iterator[list[Cell]]:
    done, setup = result.checked, result._asked.setup
    rounds = f" in {counted(done.rounds, 'round')}" * (setup.players > 1)
    yield ["The policy earns the stated values", counted(done.turns, "turn") + rounds]
    if done.decisions:
        changes = f"{counted(done.changes, 'change')} in {counted(done.decisions, 'decision')}"
        yield ["No change of move gains anything", changes]
    if done.styled:
        yield ["Styled players follow their style", counted(done.styled, "decision")]
    if done.choices:
        yield ["No Admiral has a better choice", counted(done.choices, "choice")]
    if done.loops:
        yield ["Every loop ends with chance 1", counted(done.loops, "loop")]
    if result.tail is not None:
        yield ["The same play is best at every pot", f"{counted(result.tail, 'ante')} and up"]
    commands = ", ".join(result.commands)
    yield [f"The answers agree: {commands}", counted(done.figures, "figure")]
