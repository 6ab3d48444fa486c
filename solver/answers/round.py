"""round: what is each seat worth?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Unpack

from solver.answers.phrases import assumed, score_name, valued
from solver.answers.question import Question, question_of
from solver.answers.result import OPTIONAL, Result, cited
from solver.engine.replays import CountedGame
from solver.errors import QuestionError
from solver.game.rules import Score
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.options.catalog import IN_TURN, GameOptions
from solver.options.command import command
from solver.options.given import read_options
from solver.options.setup import read_setup
from solver.output.document import (
    Block,
    Cell,
    Document,
    Number,
    Record,
    Table,
    say,
    table_of_columns,
)
from solver.output.wording import value_name


@command(
    "What is each seat worth?",
    "--players 4",
    "--players 3 --scores 9 --ties turn",
    "--players 5 --variant loser-drinks",
)
def round(**options: Unpack[GameOptions]) -> "RoundValues":
    """Each seat's value, and the chance of a tie: `round(players=3, scores=[9])`."""
    given = read_options(round, options, refuses=IN_TURN)
    setup = read_setup(given, needs_mover=False)
    if setup.players == 1:
        raise QuestionError("round needs a table. Add --players N.")
    return round_values(question_of("round", given, setup))


@dataclass(frozen=True, repr=False)
class RoundValues(Result):
    """The answer of `round`. `tie` is the chance that the place at stake is tied.

    `expected_rounds` counts this round and its replays. For the pot, `expected_pot` is the antes
    that the winner takes, and `net` is each value less an equal share of the pot on the table.
    """

    values: tuple[Fraction, ...]
    tie: Fraction
    expected_rounds: Fraction | None = field(default=None, metadata=OPTIONAL)
    expected_pot: Fraction | None = field(default=None, metadata=OPTIONAL)
    net: tuple[Fraction, ...] | None = field(default=None, metadata=OPTIONAL)

    def headline(self) -> str:
        return by_seat(self.question.setup, self.values)

    def document(self) -> Document:
        setup = self.question.setup
        place = "last" if setup.goal.last_at_stake else "first"
        blocks: list[Block] = [seats(setup, self.values, self.net)]
        if not setup.goal.sums_cargo:
            chance = Number(self.tie, chance=True)
            blocks.append(say(f"The chance of a tie for {place} place is ", chance, "."))
        if self.expected_rounds and self.expected_rounds > 1:
            times = Number(self.expected_rounds)
            blocks.append(say("With replays, the round is played ", times, " times on average."))
        if self.expected_pot:
            net = (
                "Expected antes are those won, less those still to be paid. Net also takes off "
                "each seat's share of the pot on the table, which is "
            )
            blocks.append(say("The winner takes ", Number(self.expected_pot), " antes on average."))
            blocks.append(say(net, Number(setup.prizes[0] / setup.players), "."))
        if setup.goal.is_mean and setup.rules.low:
            hint = "For the mean given a crew, ask odds."
            blocks.append(say("These means count a bust as 0.", hint=hint))
        blocks.append(assumed(setup))
        return Document(blocks, self, self._records)

    def _records(self) -> Iterator[Record]:
        figures = {name: getattr(self, name) for name in ("tie", "expected_rounds", "expected_pot")}
        for seat, record in enumerate(seat_records(self.values)):
            figures["net"] = self.net[seat] if self.net else None
            yield record | {name: Number(n) for name, n in figures.items() if n is not None}


def by_seat(setup: Setup, values: tuple[Fraction, ...]) -> str:
    return f"{value_name(setup)} by seat: {', '.join(map(cited, values))}"


def round_values(question: Question, game: CountedGame | None = None) -> RoundValues:
    """The whole answer of `round`. A `game` of the question's setup is not solved again."""
    setup = question.setup
    game = game or CountedGame(setup)
    solved = game.round()
    values, tie = solved.values(), solved.tie()
    replays = tie * game.rounds_after_tie() if tie else tie
    if not setup.goal.ante:
        return RoundValues(question, values, tie, 1 + replays)
    pot = setup.prizes[0]
    net = tuple(value - pot / setup.players for value in values)
    return RoundValues(question, values, tie, 1 + replays, pot + replays * setup.players, net)


def seats(setup: Setup, values: Sequence[Fraction], net: Sequence[Fraction] | None = None) -> Table:
    """A table of each seat's value, with its style, standing and score where it has those."""
    columns: dict[str, Sequence[Cell]] = {"Seat": range(1, setup.players + 1)}
    if set(setup.styles) != {BEST}:
        columns["Style"] = setup.styles
    if any(setup.standings):
        columns["Standing"] = list(map(total_cell, setup.standings))
    if setup.scores:
        columns["Score"] = [*map(score_name, setup.scores), *[""] * (setup.players - setup.seat)]
    columns[value_name(setup)] = [valued(setup, value) for value in values]
    if net:
        columns["Net"] = list(map(Number, net))
    return table_of_columns(columns)


def total_cell(total: Score) -> Cell:
    return int(total) if total.denominator == 1 else score_name(Fraction(total))


def seat_records(values: Sequence[Fraction]) -> Iterator[Record]:
    return ({"seat": seat, "value": Number(value)} for seat, value in enumerate(values, 1))
