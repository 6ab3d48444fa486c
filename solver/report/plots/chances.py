"""The picture of the players' chances through a recorded match."""

from collections.abc import Sequence
from fractions import Fraction

from solver.game.setup import Setup
from solver.output.wording import in_words, value_name
from solver.report.plots.charts import Lines, Picture, axis, size
from solver.reviews.record import PlayRecord


def chances(setup: Setup, record: PlayRecord, values: Sequence[Sequence[Fraction]]) -> Picture:
    """`values` are by player, before each turn and after the last."""
    name, is_chance = value_name(setup), setup.goal.is_chance
    series = tuple(
        (player, tuple(size(value, is_chance) for value in own))
        for player, own in zip(record.names, zip(*values))
    )
    rounds = tuple(n for n, turn in enumerate(record.turns) if n and not turn.start.progress.scores)
    panel = Lines("Turns played", axis(name, is_chance), series, rounds, (0, 100) * is_chance)
    caption = f"{in_words(setup)}." + " Dotted lines part the rounds." * (setup.players > 1)
    return Picture(f"{name}, turn by turn", caption, (panel,))
