"""A policy: its thresholds, the card for a round, and every cargo's moves."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from solver.game.dice import without
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.numerals import listed
from solver.output.document import Block, Cell, Document, Table, say
from solver.output.wording import value_name
from solver.questions.advise import Decision
from solver.questions.table import PolicyTable
from solver.report.views import stopping
from solver.report.views.card import CARD_HEADER, card_blocks, card_records
from solver.report.views.phrases import (
    MOVE_HEADER,
    assumed,
    cargo_names,
    in_rows,
    is_level,
    move_name,
    move_records,
    rolls_left,
    valued,
    whose_turn,
)


def view(policy: PolicyTable) -> Document:
    setup, card = policy._asked.setup, policy.card or ()
    blocks: list[Block] = [_summary(policy)] if policy.thresholds else []
    later = groupby((entry for entry in card if entry.seat > 1), lambda entry: entry.seat)
    blocks += card_blocks(setup, {f"Seat {seat}": list(entries) for seat, entries in later})
    blocks = blocks or [say("With one roll there is nothing to decide.", tone="strong")]
    blocks += [*_cargo_tables(policy), assumed(setup, "" if card else whose_turn(setup))]
    if card and card[0].seat > 1:
        return Document(blocks, policy, lambda: card_records(card), header=CARD_HEADER)
    return Document(blocks, policy, lambda: move_records(policy.positions), header=MOVE_HEADER)


def _summary(policy: PolicyTable) -> Table:
    rules = policy._asked.setup.rules
    rows: list[list[Cell]] = [
        [left, stopping.long_words(rules, rule)] for left, rule in policy._stops.items()
    ]
    caption = "When seat 1 stops" if policy.card else "When to stop"
    caption += ", with no die locked" * rules.locks
    return Table(["Rolls left", "Stop on"], rows, caption)


def _cargo_tables(policy: PolicyTable) -> Iterator[Table]:
    setup, seat = policy._asked.setup, " for seat 1" if policy.card else ""
    for (*_, left, locked), same in groupby(sorted(policy.positions, key=_table_key), _table_key):
        positions, when = list(same), rolls_left(left) + f", {listed(locked)} locked" * bool(locked)
        if not locked and policy.thresholds[left] is None and setup.rules.cargo_size == 2:
            yield _grid(setup.rules, positions, f"Best move{seat}, {when}")
        yield _values(setup, positions, f"{value_name(setup)}{seat}, {when}")


def _table_key(position: Decision) -> tuple[bool, int, tuple[int, ...]]:
    return bool(position.locked), position.rolls_left, position.locked or ()


def _grid(rules: Rules, positions: list[Decision], caption: str) -> Table:
    by_cargo = {position.cargo: position for position in positions}
    faces = range(1, rules.faces + 1)

    def cell(first: int, second: int) -> str:
        cargo = min(first, second), max(first, second)
        if is_level(by_cargo[cargo]):
            return "either"
        thrown = without(cargo, by_cargo[cargo].moves[0].keep)
        return "stop" if not thrown else "both" if len(thrown) == 2 else str(thrown[0])

    rows: list[list[Cell]] = [[a, *(cell(a, b) for b in faces)] for a in faces]
    return Table(["Cargo", *map(str, faces)], rows, f"{caption}: stop, or the die to re-roll")


def _values(setup: Setup, positions: list[Decision], caption: str) -> Table:
    """Cargoes of one total with the same advice and values share a row."""
    groups: dict[tuple[int, tuple[Cell, ...]], list[tuple[int, ...]]] = {}
    rerolls = len(positions[0].moves) > 1
    for position in positions:
        cargo, best = position.cargo or (), position.moves[0]
        values: dict[str, Fraction] = {move.action: move.value for move in reversed(position.moves)}
        name = move_name(cargo, best) + " or re-roll" * is_level(position)
        cells = [valued(setup, values[action]) for action in ("stop", "reroll")[: 1 + rerolls]]
        groups.setdefault((sum(cargo), (name, *cells)), []).append(cargo)
    by_total = setup.rules.plays_by_total
    rows = [
        [total if by_total else cargo_names(setup.rules, cargoes), *cells]
        for (total, cells), alike in sorted(groups.items(), key=lambda group: group[0][0])
        for cargoes in in_rows(setup.rules, alike)
    ]
    columns = ["Cargo", "Best move", "Stop", "Re-roll" if by_total else "Best re-roll"]
    return Table(columns[: 3 + rerolls], rows, caption)
