"""A policy: its thresholds, the card for a round, and every cargo's moves."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from solver.game.dice import without
from solver.game.numerals import counted, listed
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.wording import value_name
from solver.questions.advise import Decision
from solver.questions.table import CardEntry, PolicyTable, Threshold
from solver.report.document import Block, Cell, Document, Table, say
from solver.report.views.phrases import (
    MOVE_HEADER,
    assumed,
    cargo_names,
    in_rows,
    move_name,
    move_records,
    rolls_left,
    score_name,
    valued,
    whose_turn,
)


def view(policy: PolicyTable) -> Document:
    setup = policy._asked.setup
    blocks: list[Block] = [summary(policy)]
    if not policy.thresholds:
        blocks = [say("With one roll there is nothing to decide.", tone="strong")]
    elif policy.card:
        blocks += card(setup, policy.card)
    by_lock = sorted(policy.positions, key=_table_key)
    for (*_, left, locked), same in groupby(by_lock, _table_key):
        positions, seat = list(same), " for seat 1" if policy.card else ""
        when = rolls_left(left) + f", {listed(locked)} locked" * bool(locked)
        if not locked and policy.thresholds[left] is None and setup.rules.cargo_size == 2:
            blocks.append(_grid(setup.rules, positions, f"Best move{seat}, {when}"))
        blocks.append(_values(setup, positions, f"{value_name(setup)}{seat}, {when}"))
    blocks.append(assumed(setup, "" if policy.card else whose_turn(setup)))
    return Document(blocks, policy, lambda: move_records(policy.positions), header=MOVE_HEADER)


def _table_key(position: Decision) -> tuple[bool, int, tuple[int, ...]]:
    return bool(position.locked), position.rolls_left, position.locked or ()


def summary(policy: PolicyTable) -> Table:
    rules = policy._asked.setup.rules
    rows: list[list[Cell]] = [[n, stop_rule(rules, rule)] for n, rule in policy.thresholds.items()]
    caption = "When seat 1 stops" if policy.card else "When to stop"
    caption += ", with no die locked" * rules.locks
    return Table(["Rolls left", "Stop on"], rows, caption)


def stop_rule(rules: Rules, threshold: Threshold | None) -> str:
    """`a total of 7 or more`."""
    if threshold is None:
        return "see the cargoes"
    if threshold.stop_at is None:
        return "nothing: always re-roll"
    if _is_always(rules, threshold):
        return "any cargo"
    side = "less" if rules.low else "more"
    if threshold.on == "total":
        return f"a total of {threshold.stop_at} or {side}"
    return f"every die {threshold.stop_at} or {side}"


def short_rule(rules: Rules, threshold: Threshold | None) -> str:
    """`7`, `die 4`, `any`, `never` or `varies`."""
    if threshold is None:
        return "varies"
    if threshold.stop_at is None:
        return "never"
    if _is_always(rules, threshold):
        return "any"
    return str(threshold.stop_at) if threshold.on == "total" else f"die {threshold.stop_at}"


def _is_always(rules: Rules, threshold: Threshold) -> bool:
    return threshold == Threshold("total", rules.totals[-1 if rules.low else 0])


def card(setup: Setup, entries: Sequence[CardEntry]) -> Iterator[Block]:
    """For each later seat, score to beat and rolls left, the worst cargo to stop on."""
    rules, seats, last = setup.rules, range(2, setup.players + 1), setup.goal.last_at_stake
    cells = {
        (entry.rolls, left, entry.to_beat, entry.seat): short_rule(rules, threshold)
        for entry in entries
        for left, threshold in entry.thresholds.items()
        if entry.seat > 1
    }
    for rolls, left in sorted({key[:2] for key in cells}, key=lambda key: (-key[0], key[1])):
        scores = (e.to_beat for e in entries if e.seat == 2 and e.rolls == rolls)
        rows = [
            [score_name(score), *(cells.get((rolls, left, score, seat), "") for seat in seats)]
            for score in scores
            if score is not None
        ]
        leader = f", if the leader used {counted(rolls, 'roll')}" * setup.leader_sets_rolls
        columns = ["Worst so far" if last else "Best so far", *(f"Seat {n}" for n in seats)]
        yield Table(columns, rows, f"The worst cargo to stop on, {rolls_left(left)}{leader}")
    if setup.players > 2 and cells:
        others = "have the best score there is" if last else "have bust"
        yield say(
            f"The card assumes that seat 1 holds that score and that any others before you "
            f"{others}.",
            hint="For any other table, give --scores.",
        )
    if any(cell.startswith("die") for cell in cells.values()):
        yield say(f'"die 4" means: stop when every die is 4 or {"less" if rules.low else "more"}.')
    if "varies" in cells.values():
        yield say('Where it "varies", no threshold fits.', hint="Give --scores to see each cargo.")


def _grid(rules: Rules, positions: list[Decision], caption: str) -> Table:
    moves = {position.cargo: position.moves[0] for position in positions}
    faces = range(1, rules.faces + 1)

    def cell(first: int, second: int) -> str:
        cargo = min(first, second), max(first, second)
        thrown = without(cargo, moves[cargo].keep)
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
        name = move_name(cargo, best) + " or re-roll" * (values["stop"] == values.get("reroll"))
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
