"""A closed form, where it holds, and the changes of policy behind its pieces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import sympy

from solver.answers.moves import Move, move_name
from solver.formulas.in_bonus import PolicyChange
from solver.game.rules import STOP, Keep, Rules
from solver.numerals import listed
from solver.output.document import Block, Cell, Document, Math, Number, Record, Table, say
from solver.output.equations import Expr, as_latex, as_text, pieces
from solver.output.wording import capitalised
from solver.questions.formula import TITLES, Formula


def view(formula: Formula) -> Document:
    wanted = formula._wanted
    blocks: list[Block] = [say(TITLES[wanted.quantity], tone="strong")]
    blocks.append(Math(wanted.name, formula.expression))
    if formula.mean_given_crew is not None:
        blocks.append(Math(f"mean given a crew({wanted.symbol})", formula.mean_given_crew))
    if formula.changes:
        blocks.append(_changes(wanted.rules, formula.changes))
    rules = wanted.rules_in_words()
    blocks += map(say, _remarks(formula))
    blocks.append(say(f"{capitalised(rules)}.", tone="quiet"))
    return Document(blocks, _for_json(formula), lambda: _records(formula))


def _remarks(formula: Formula) -> Iterator[str]:
    quantity, symbol, _, _ = wanted = formula._wanted
    if symbol:
        values = "bonus" if symbol == "bonus" else f"whole number of {symbol}"
        gaps = [" = ".join(map(as_text, gap.args)) for gap in formula.holds.atoms(sympy.Ne)]
        but = f", but is 0/0 where {' or '.join(sorted(gaps))}" if gaps else ""
        yield f"It holds for every {values} from {wanted.least} up{but}."
    if formula.changes:
        yield "The first case that fits applies. At each point of change both moves are best."
    elif formula.changes is not None:
        yield "No re-roll ever gains anything, so the policy never changes."
    if quantity == "pgf":
        yield "The coefficient of z to the power s is the chance of the score s. A bust scores 0."
    elif quantity == "mean":
        yield "The mean counts a bust as 0."


def _changes(rules: Rules, changes: Sequence[PolicyChange]) -> Table:
    def move(change: PolicyChange, keep: Keep) -> str:
        cargo = change.cargo or next(rules.cargoes_of(change.total))
        action = Move("stop" if keep is STOP else "reroll", keep or (), change.bonus, True)
        return move_name(cargo, action)

    rows: list[list[Cell]] = [
        [
            Number(change.bonus),
            change.rolls_left,
            _cargo_name(change),
            move(change, change.below),
            move(change, change.above),
        ]
        for change in changes
    ]
    columns = ["Bonus", "Rolls left", "Cargo", "Below it", "Above it"]
    return Table(columns, rows, "Where the best move changes")


def _cargo_name(change: PolicyChange) -> Cell:
    locked = f" with the {listed(change.locked)} locked" if change.locked else ""
    return listed(change.cargo) + locked if change.cargo else change.total


def _for_json(formula: Formula) -> Formula:
    """With its expressions as text, which `str` alone would refuse for very long numbers."""
    given_crew = formula.mean_given_crew
    return replace(
        formula,
        expression=as_text(formula.expression),
        mean_given_crew=None if given_crew is None else as_text(given_crew),
    )


def _records(formula: Formula) -> Iterator[Record]:
    """A row for each piece. The first whose `condition` is true applies."""
    for value, test in pieces(formula.expression):
        fields = {"expression": _inert(value), "condition": as_text(test)}
        yield {**fields, "holds": as_text(formula.holds), "latex": f"${as_latex(value)}$"}


def _inert(expression: Expr) -> str:
    """A spreadsheet would run text that starts with a minus."""
    text = as_text(expression)
    return f"({text})" if text.startswith("-") else text
