"""Estimates from random games, beside the exact values."""

from collections.abc import Iterator

from solver.answers.phrases import assumed, whose_turn
from solver.numerals import counted
from solver.output.document import Block, Cell, Document, Number, Record, Table, say
from solver.output.wording import value_name
from solver.questions.simulate import Estimate, Simulation, is_chance

_HINT = "Try another --seed, or settle it with verify."
_NAMES = {
    "tie": "Chance of a tie",
    "crew": "Chance of a crew",
    "mean_given_crew": "Mean given a crew",
}


def view(result: Simulation) -> Document:
    setup, level = result._asked.setup, f"{result.confidence * 100}%"
    of_turn = any(estimate.quantity == "crew" for estimate in result.estimates)
    subject = "The Admiral's chance" if "admiral" in result.settings else value_name(setup)
    columns = ["This turn" if of_turn else subject, "Exact", "Estimate", f"{level} from", "to"]
    rows = [[_name(result, e, of_turn), *_figures(result, e)] for e in result.estimates]
    outside = [row for row, estimate in enumerate(result.estimates) if not estimate.inside]
    each = " for each choice" * ("admiral" in result.settings)
    blocks: list[Block] = [
        say(f"{counted(result.games, 'game')}{each}, with seed {result.seed}.", tone="strong"),
        Table(columns, rows, marked=outside),
        say(_verdict(result, [str(rows[row][0]) for row in outside]), hint=_HINT * bool(outside)),
    ]
    if setup.goal.is_mean and setup.rules.low:
        blocks.append(say("An expected score counts a bust as 0."))
    blocks.append(assumed(setup, whose_turn(setup) if of_turn else ""))
    return Document(blocks, result, lambda: _records(result))


def _name(result: Simulation, estimate: Estimate, of_turn: bool) -> str:
    if estimate.quantity != "value":
        return _NAMES[estimate.quantity]
    if of_turn:
        return value_name(result._asked.setup)
    return f"Seat {estimate.seat}" + " starts" * ("admiral" in result.settings)


def _figures(result: Simulation, estimate: Estimate) -> list[Cell]:
    chance = is_chance(result._asked.setup, estimate.quantity)
    figures = estimate.exact, estimate.estimate, estimate.low, estimate.high
    return [Number(figure, chance, bare=True) for figure in figures]


def _verdict(result: Simulation, outside: list[str]) -> str:
    if not outside:
        return "Every exact value lies in its confidence interval."
    return (
        f"Outside the confidence interval: {', '.join(outside)}. Luck does that to about 1 value "
        f"in {1 / (1 - result.confidence)}."
    )


def _records(result: Simulation) -> Iterator[Record]:
    for e in result.estimates:
        figures = {"exact": e.exact, "estimate": e.estimate, "low": e.low, "high": e.high}
        numbers = {name: Number(figure) for name, figure in figures.items()}
        yield {"quantity": e.quantity, "seat": e.seat, **numbers, "inside": e.inside}
