"""card: what few rules should I remember, and what do they cost?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Unpack

from solver.answers.phrases import assumed, valued
from solver.answers.question import question_of
from solver.answers.result import INTERNAL, Result, citation_line, cited
from solver.engine.count import choice_values, round_count, round_states
from solver.engine.solve import solve_round
from solver.errors import QuestionError
from solver.game.goals import Points, WinMatch
from solver.game.own_style import View
from solver.game.rules import Cargo
from solver.game.setup import Setup
from solver.game.starters import ROTATE
from solver.game.styles import BEST
from solver.guide.card.plan import CardStyle, Plan
from solver.guide.card.words import sentences
from solver.limits.count import CountLimit
from solver.limits.progress import track
from solver.limits.refusal import too_large
from solver.options.admit import admit
from solver.options.catalog import (
    FORMATS,
    MATCH,
    ROUND,
    SO_FAR,
    GameOptions,
    PathArg,
    format_choice,
)
from solver.options.command import command, command_of
from solver.options.given import Given, Note, check_files_differ, read_options
from solver.options.output import read_output
from solver.options.setup import read_setup
from solver.output.document import Block, Bullet, Bullets, Document, Number, Record, Table, say
from solver.output.files import check_writable, write_whole
from solver.output.formats import file_content
from solver.output.notation import Notation
from solver.output.wording import in_words, value_name

_FORMAT = format_choice(
    (*FORMATS, "xlsx", "pdf"),
    "text (default), json, csv, markdown, latex or xlsx; pdf or html for a card to cut out.",
)
_NOT_FOR_A_CARD = *SO_FAR, "styles", "opponents"  # it is for every position, against best play
CARD = CountLimit("a card", most=4e9)


@command(
    "What few rules should I remember, and what do they cost?",
    "--players 4",
    "--players 5 --reroll any --output card.pdf",
    format=_FORMAT,
    only=[o for o in (*ROUND, *MATCH) if o.name not in (*_NOT_FOR_A_CARD, "lookahead", "floats")],
)
def card(*, output: PathArg | None = None, **options: Unpack[GameOptions]) -> "Card":
    """At most six rules that settle every move, and their exact cost: `card(players=4)`.

    An `output` that ends in .pdf or .html is the size of a bank card.
    """
    given = read_options(card, options, refuses=_NOT_FOR_A_CARD)
    check_files_differ({**options, "output": output})
    file = read_output(command_of(card).output, {"output": output})
    if file.path is not None:
        check_writable(file.path)
        given.notes += map(Note, file.notes)
    setup = read_setup(given, solves=False)
    setup.rules.refuse_new_memory("card")
    result = _find_card(given, setup)
    if file.path is not None:
        write_whole(file.path, file_content(result.document(), file.format))
    return result


def _one_round(setup: Setup) -> Setup:
    """The game that a card is found for. Of a match, that is a round, or a turn for its average."""
    goal = setup.goal
    if goal.sums_cargo:
        return Setup(setup.rules, unlimited=setup.unlimited)
    if not isinstance(goal, WinMatch):
        return setup
    starter = ROTATE if setup.starter.by_winner else setup.starter
    lone = setup._replace(first_to=None, rounds=None, standings=(), starter=starter)
    return lone._replace(goal=Points(goal.prizes, goal.bust_prize))


def _find_card(given: Given, setup: Setup) -> "Card":
    from solver.guide.card.search import find_plan

    round = _one_round(setup)
    _admit(given, round)
    solved = solve_round(round)
    plan = find_plan(round, setup if setup.goal.is_match else None, solved)
    if plan is None:
        raise QuestionError(
            f"{_quotes(given)}: no six plain rules were found that never throw this game away. "
            "Use advise for one position, or table for a whole turn, with the --scores so far.",
            options=list(given),
        )
    best = () if plan.match else solved.values()
    costs = None if plan.match else _costs(plan, best)
    return Card(
        question_of("card", given, setup),
        rules=tuple(sentences(plan)),
        costs=costs,
        cost=sum(costs, Fraction(0)) / len(costs) if costs else None,
        style=plan,
        best_values=best,
    )


def _admit(given: Given, round: Setup) -> None:
    """The search tries many plans on every move, and then each seat's cost needs a solve."""
    admit(round, given.flag)
    moves = round_states(round, by_name=False) * choice_values(round.rules)
    solves = round.players * round_count(round).amount if round.players > 1 else 0
    if not (round.unlimited or (count := CARD.count(100 * moves + solves)).fits):
        cure = "Ask about fewer players, dice or rolls"
        raise too_large(f"{_quotes(given)}: this card", count, cure, given)


def _quotes(given: Given) -> str:
    return " ".join(dict.fromkeys(map(given.quote, given)))


def _costs(plan: Plan, best_values: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
    """What each seat gives away by following the plan, while the others play best."""
    from solver.engine.solved_game import SolvedGame

    round, style, seats = plan.round, CardStyle(plan), range(plan.round.players)
    tables = [round._replace(styles=tuple(style if s == n else BEST for s in seats)) for n in seats]
    game, sign = SolvedGame(tables[0]), round.goal.sign(round.rules)  # they share their tie-breaks
    return tuple(sign * (best_values[n] - game.round(tables[n]).values()[n]) for n in track(seats))


@dataclass(frozen=True, repr=False)
class Card(Result):
    """The answer of `card`. `costs` has what each seat gives away by following the `rules` while
    the others play best, and `cost` is their mean. For a match, both are None.

    `style` plays by the rules, as far as a `View` shows what they ask about.
    """

    rules: tuple[str, ...]
    costs: tuple[Fraction, ...] | None
    cost: Fraction | None
    style: Callable[[View], Cargo] = field(metadata=INTERNAL)
    best_values: tuple[Fraction, ...] = field(metadata=INTERNAL)

    def headline(self) -> str:
        if self.cost is None:
            return f"A card of {len(self.rules)} rules"
        return f"Cost of the card in {value_name(self.question.setup).lower()}: {cited(self.cost)}"

    def document(self) -> Document:
        rules = Bullets([Bullet(rule, "") for rule in self.rules])
        blocks = [rules, *self._cost_blocks(), assumed(self.question.setup)]
        return Document(blocks, self, self._records, own_writer=self._on_paper)

    def _cost_blocks(self) -> Iterator[Block]:
        setup, costs, cost = self.question.setup, self.costs, self.cost
        if costs is None or cost is None:
            return
        if not any(costs):
            yield say("The card costs nothing against best play.")
            return
        per_100 = Number(100 * abs(cost), bare=True, places=2)
        verb, measure = "gains" if cost < 0 else "costs", value_name(setup)
        seats = ", on average over the seats" if setup.players > 1 else ""
        if setup.goal.is_chance:
            unit = f"percentage points in {measure.lower()}"
        else:
            games = "turns" if setup.goal.solo else "rounds"
            unit = f"{'antes' if setup.goal.ante else 'points'} in 100 {games}"
        yield say(f"The card {verb} ", per_100, f" {unit}{seats}.")
        if setup.players > 1:
            rows: list[list[int | Number]] = [
                [seat, *(valued(setup, value, bare=True) for value in (best, best - lost, lost))]
                for seat, (best, lost) in enumerate(zip(self.best_values, costs, strict=True), 1)
            ]
            caption = f"{measure}, while the others play best"
            yield Table(["Seat", "Best play", "The card", "Cost"], rows, caption)
        if min(costs) < 0:
            yield say(
                "A seat can gain because the others know that it follows the card, and change "
                "their own play. If they played as before, no card could beat best play."
            )

    def _on_paper(self, format: str, notation: Notation, is_cited: bool) -> str | bytes | None:
        if format not in ("pdf", "html"):
            return None
        from solver.guide.card import printed

        game = in_words(self.question.setup)
        note = citation_line(game, self.question.command_line()) if is_cited else f"{game}."
        return (printed.as_pdf if format == "pdf" else printed.as_html)(self.rules, note)

    def _records(self) -> Iterator[Record]:
        rules = " ".join(self.rules)
        for seat in range(self.question.setup.players):
            cost = Number(self.costs[seat]) if self.costs else None
            yield {"seat": seat + 1, "cost": cost, "rules": rules}
