"""plot: a picture of an answer."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Unpack

from solver.answers.compare import Comparison, comparison_of
from solver.answers.odds import seat_odds, turn_odds
from solver.answers.question import position_settings, question_of, read_start
from solver.answers.result import INTERNAL, Result
from solver.answers.round import round_values
from solver.answers.solution import Solution
from solver.answers.table import policy_table, turn_table
from solver.answers.vary import Vary
from solver.engine.solve import solve_turn
from solver.errors import QuestionError
from solver.game.functions import functions_in
from solver.game.goals import WinOnCargo
from solver.limits.refusal import past_limit
from solver.options.admit import admit_listing
from solver.options.catalog import POSITION, Option, PathArg, TurnOptions
from solver.options.command import choice_argument, command
from solver.options.given import Given, read_options
from solver.options.positions import read_rolls_left
from solver.options.setup import read_setup
from solver.output.document import Document, say
from solver.output.files import check_writable, printable, write_whole
from solver.output.shell import quote
from solver.output.wording import value_name
from solver.plots import pictures
from solver.plots.model import Picture
from solver.plots.race import LONGEST_RACE, is_race_of_two, race, race_picture
from solver.reviews.reading import read_record
from solver.reviews.review import review_of, values_by_turn

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Drawn = tuple[Result, Picture]  # an answer, and its picture

_POSITION = tuple(option.name for option in POSITION)
_ONE_CARGO = "cargo", "thrown", "held"  # a picture of every cargo has that one too
_NO_POSITION = "this picture is of whole turns. For a position, ask for plot distribution."

_KIND = choice_argument(
    "kind",
    ("distribution", "policy", "seats", "race", "compare", "chances"),
    "distribution (default), policy, seats, race, compare or chances.",
)
_OUTPUT = Option("FILE", "The picture: a .png, .svg or .pdf file.")
_RECORD = Option("FILE", "For chances: the record of a match, as review reads it.")


@command(
    "Draw a picture, as PNG, SVG or PDF.",
    "--output odds.png",
    "policy --output policy.svg",
    "policy --style stop-at:8 --output style.png",
    "seats --players 4 --output seats.pdf",
    output=["cite"],
)
def plot(
    kind: Annotated[str | None, _KIND] = None,
    *,
    output: Annotated[PathArg | None, _OUTPUT] = None,
    vary: Vary = None,
    record: Annotated[PathArg | None, _RECORD] = None,
    **options: Unpack[TurnOptions],
) -> "Plot":
    """Draw the `distribution`, `policy`, `seats`, `race`, `compare`, or a record's `chances`.

    `output` is a PNG, SVG or PDF file. The result shows in a notebook, and has the `figure`.
    """
    own = {"kind": kind, "output": output, "vary": vary, "record": record}
    given = read_options(plot, own | options)
    format = _picture_format(given) if "output" in given else None
    usual = "compare" if "vary" in given else "chances" if "record" in given else "distribution"
    kind = given.text("kind", usual)
    for name, its_kind in ("record", "chances"), ("vary", "compare"):
        if kind != its_kind:
            given.refuse_typed(f"plot {kind} does not use it. Ask for plot {its_kind}.", name)
    if kind in ("seats", "compare", "chances"):
        given.refuse_typed(_NO_POSITION, *_POSITION)
    shown, picture = _KINDS[kind](given)
    if format:
        from solver.plots.draw import draw

        write_whole(given.text("output"), draw(picture, format))
    question = shown.question._replace(command="plot", words=(kind,))
    return Plot(question, kind, given.text("output") or None, shown, picture)


def _picture_format(given: Given) -> str:
    check_writable(given.text("output"))
    format: str = os.path.splitext(given.text("output"))[1][1:].lower()
    if format not in ("png", "svg", "pdf"):
        raise given.refusal("output", "end the name in .png, .svg or .pdf, to choose the format.")
    return format


def _distribution(given: Given) -> Drawn:
    setup = read_setup(given)
    positions = read_start(given, setup)
    own = position_settings(given, setup, positions)
    result = turn_odds(question_of("odds", given, setup, **own), positions)
    return result, pictures.distribution(result)


def _policy(given: Given) -> Drawn:
    given.ignore(*_ONE_CARGO)
    given.refuse_typed("the picture is for cargoes with no die locked. Ask table.", "locked")
    setup = read_setup(given)
    setup.rules.refuse_new_memory("plot policy")
    lefts = read_rolls_left(given, setup, 1)
    if not lefts:
        cause = "leader_used" if "leader_used" in given else "rolls"
        raise given.refusal(cause, "with one roll there is no policy to draw. Give 2 or more.")
    admit_listing(setup, None, len(lefts))
    question = question_of("table", given, setup, rolls_left=given.whole_or_none("rolls_left"))
    if setup.style.plays_for_goal:
        result = policy_table(question, lefts)
        return result, pictures.policy(result)
    seat = solve_turn(setup)
    return seat_odds(question, seat), pictures.style_policy(turn_table(question, lefts, seat), seat)


def _seats(given: Given) -> Drawn:
    setup = read_setup(given, needs_mover=False)
    if setup.players == 1:
        raise QuestionError("plot seats needs a table. Add --players N.")
    result = round_values(question_of("round", given, setup))
    return result, pictures.seats(setup, result.values, value_name(setup))


def _race(given: Given) -> Drawn:
    given.ignore(*_ONE_CARGO, "standings", "scores")
    reason = "plot race has best play, with every roll and no die locked. Ask table."
    given.refuse_typed(reason, "locked", "leader_used")
    if given.text("lookahead", "match") not in ("match", "auto"):
        given.refuse_typed("plot race looks to the end of the match. Leave it out.", "lookahead")
    given.remove("lookahead")
    for name, value in ("players", 2), ("scoring", WinOnCargo().scoring):
        given.put(name, value, "plot race")
    if "first_to" not in given or not is_race_of_two(setup := read_setup(given, needs_mover=False)):
        raise QuestionError("plot race needs --first-to N, and no --rounds or other --goal.")
    if not setup.rules.has_choices:
        cause = "reroll" if setup.rules.rolls > 1 else "rolls"
        raise given.refusal(cause, "no cargo can be re-rolled, so there is no threshold to draw.")
    setup.rules.refuse_new_memory("plot race")
    if given.whole("first_to") > LONGEST_RACE and not setup.unlimited:
        limit = past_limit(f"{LONGEST_RACE} points for a picture", "Draw a shorter race")
        raise given.refusal("first_to", limit)
    left = read_rolls_left(given, setup, 1)[0]
    result = race(question_of("match", given, setup, rolls_left=given.whole_or_none("rolls_left")))
    return result, race_picture(result, left)


def _comparison(given: Given) -> Drawn:
    result = comparison_of(given)
    return result, pictures.comparison(result)


def _chances(given: Given) -> Drawn:
    if "record" not in given:
        raise QuestionError("plot chances needs a record of play. Add --record FILE.")
    setup, record = read_record(given)
    if not setup.goal.is_match:
        raise QuestionError("plot chances needs a match. Add --first-to N or --rounds N.")
    if not record.turns:
        raise given.refusal("record", "it has no turn to draw. Give a record with one.")
    solution = Solution(setup)
    question = question_of("review", given, setup, record=given.text("record"))
    values = list(values_by_turn(record, solution))
    return review_of(question, record, solution), pictures.chances(setup, record, values)


_KINDS: dict[str, Callable[[Given], Drawn]] = {
    "distribution": _distribution,
    "policy": _policy,
    "seats": _seats,
    "race": _race,
    "compare": _comparison,
    "chances": _chances,
}


@dataclass(frozen=True, repr=False)
class Plot(Result):
    """The answer of `plot`: what was drawn, and into which file, if any."""

    kind: str
    output: str | None
    shown: Result = field(compare=False, metadata=INTERNAL)
    picture: Picture = field(compare=False, metadata=INTERNAL)

    @cached_property
    def figure(self) -> "Figure":
        """The picture as a matplotlib figure, to change or to save."""
        from solver.plots.draw import figure

        return figure(self.picture)

    def _repr_html_(self) -> None:
        return None

    def _repr_png_(self) -> bytes:
        from solver.plots.draw import draw

        return draw(self.picture, "png")

    @property
    def settings(self) -> Mapping[str, object]:
        return self.shown.settings

    def headline(self) -> str:
        return self.shown.headline()

    def citation(self) -> str:
        if isinstance(self.shown, Comparison):
            citation = self.shown.citation_for("plot", self.kind)
            options = (*self.shown.games.typed.values(), self.shown.games.functions)
        else:
            citation = super().citation()
            options = tuple(self.question.settings().values())
        if list(functions_in(options)):  # no command line can give a Python function
            return citation
        return f"{citation} --output {quote(self.output or f'{self.kind}.png')}"

    def document(self) -> Document:
        where = f" in {printable(self.output)}" if self.output else ""
        blocks = [say(f'Drew "{self.picture.title}"{where}.')]
        return Document(blocks, self, lambda: [{"kind": self.kind, "output": self.output}])
