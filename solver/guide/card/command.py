"""card: what few rules should I remember, and what do they cost?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Unpack

from solver.answers.phrases import assumed, valued
from solver.answers.question import question_of
from solver.answers.result import INTERNAL, OPTIONAL, Result, cited
from solver.engine.count import game_counts
from solver.engine.solve import solve_round
from solver.game.goals import MeanScore, Points, Win, WinMatch
from solver.game.own_style import View
from solver.game.rules import Cargo
from solver.game.setup import Setup
from solver.game.starters import ROTATE, STARTERS
from solver.game.styles import BEST, Style
from solver.game.turn_counts import turn_counts
from solver.guide.card.plan import CardStyle
from solver.guide.card.words import sentences
from solver.limits.count import Limit, capped
from solver.limits.progress import track
from solver.limits.refusal import too_large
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
from solver.options.goals import read_goal, read_goal_kind
from solver.options.output import read_output
from solver.options.seating import read_ties
from solver.options.setup import read_setup
from solver.output.document import (
    Block,
    Bullet,
    Bullets,
    Cell,
    Document,
    Number,
    Paragraph,
    Record,
    Table,
    say,
)
from solver.output.files import check_writable, write_whole
from solver.output.formats import file_content
from solver.output.notation import Notation
from solver.output.wording import in_words, value_name

_FORMAT = format_choice(
    (*FORMATS, "xlsx", "pdf"),
    "text (default), json, csv, markdown, latex or xlsx; pdf or html for a card to cut out.",
)
# A card is for every turn of one round, against best play.
_UNUSED = *SO_FAR, "styles", "opponents", "lookahead", "finish_round"
CARD = Limit("a card", most=1e10)


@command(
    "What few rules should I remember, and what do they cost?",
    "--players 4",
    "--players 5 --reroll any --output card.pdf",
    format=_FORMAT,
    only=[option for option in (*ROUND, *MATCH) if option.name not in _UNUSED],
)
def card(*, output: PathArg | None = None, **options: Unpack[GameOptions]) -> "Card":
    """At most six rules that settle every move, and their exact cost: `card(players=4)`.

    An `output` that ends in .pdf or .html is the size of a bank card.
    """
    given = read_options(card, options)
    check_files_differ({**options, "output": output})
    file = read_output(command_of(card).output, {"output": output})
    if file.path is not None:
        check_writable(file.path)
        given.notes += map(Note, file.notes)
    remark = _leave_the_match(given)
    setup = read_setup(given)
    setup.rules.refuse_new_memory("card")
    result = _find_card(given, setup, remark)
    if file.path is not None:
        write_whole(file.path, file_content(result.document(), file.format))
    return result


def _leave_the_match(given: Given) -> str | None:
    """Turn the options of a match into those of one round or turn, and say what the card is for."""
    kind = read_goal_kind(given, must_be_match=False)
    if not kind.is_match:
        return None
    read_ties(given, kind)  # a tie rule that no match has is still refused
    goal, quote = read_goal(given, kind), given.quote(given.any_of("first_to", "rounds") or "goal")
    given.remove("goal", "first_to", "rounds", "scoring")
    if not isinstance(goal, WinMatch):
        given.remove("players")
        unused = "target", "ties", "repeats", "leader_sets_rolls", "starter"
        given.drop_unused("on the card for the best average", *unused, cure="ask advise")
        given.put("goal", MeanScore.name, quote)
        return "This card is for the best average, not for the whole match."
    if STARTERS[given.text("starter", ROTATE.name)].by_winner:
        given.drop_unused("on the card for one round", "starter", cure="ask advise")
    if goal == WinMatch():
        given.remove("prizes")
        given.put("goal", Win.name, quote)
    else:
        given.put("prizes", goal.prizes, quote)
        given.put("goal", Points.name, quote)
    return "This card is for one round, not for the whole match."


def _find_card(given: Given, setup: Setup, remark: str | None) -> "Card":
    from solver.engine.solved_game import SolvedGame
    from solver.guide.card.search import find_plan, first_plan

    _admit(given, setup, CardStyle(first_plan(setup)))
    solved = solve_round(setup)
    plan, best_values = find_plan(setup, solved), solved.values()
    tables = [_seated(setup, CardStyle(plan), seat) for seat in range(setup.players)]
    game = SolvedGame(tables[0])  # all the tables share its turns and tie-breaks
    values = [game.round(tables[seat]).values()[seat] for seat in track(range(setup.players))]
    sign = setup.goal.sign(setup.rules)
    costs = tuple(sign * (best - own) for best, own in zip(best_values, values, strict=True))
    return Card(
        question_of("card", given, setup),
        rules=tuple(sentences(plan)),
        costs=costs,
        cost=sum(costs, Fraction(0)) / setup.players,
        style=plan,
        best_values=best_values,
        remark=remark,
    )


def _seated(setup: Setup, style: Style, seat: int) -> Setup:
    """The table at which one seat has the style, and the others play best."""
    return setup._replace(styles=tuple(style if s == seat else BEST for s in range(setup.players)))


def _admit(given: Given, setup: Setup, style: Style) -> None:
    """Refuse a card that is too large to find and to cost, which solves the game for each seat."""
    turn, seated = turn_counts(setup.rules), _seated(setup, style, setup.players // 2)
    moves = setup.players * turn.scores * setup.rules.rolls * turn.positions
    costing = setup.players * max(count.amount for count in game_counts(seated))
    if not (setup.unlimited or (count := CARD.count(10 * capped(moves) + costing)).fits):
        names = "dice", "faces", "rolls", "reroll", "players", "ties", "repeats"
        large = [name for name in names if name in given]
        what = f"{' '.join(dict.fromkeys(map(given.quote, large)))}: this card"
        raise too_large(what, count, "Ask about fewer players, dice or rolls", large)


@dataclass(frozen=True, repr=False)
class Card(Result):
    """The answer of `card`. `costs` has what each seat gives away by following the `rules` while
    the others play best, and `cost` is their mean. `style` plays by the rules.

    For a match, the `remark` says what the card is for instead.
    """

    rules: tuple[str, ...]
    costs: tuple[Fraction, ...]
    cost: Fraction
    style: Callable[[View], Cargo] = field(metadata=INTERNAL)
    best_values: tuple[Fraction, ...] = field(metadata=INTERNAL)
    remark: str | None = field(default=None, metadata=OPTIONAL)

    def headline(self) -> str:
        return f"Cost of the card in {_value_words(self.question.setup)}: {cited(self.cost)}"

    def document(self) -> Document:
        setup = self.question.setup
        blocks: list[Block] = [Bullets([Bullet(rule, "") for rule in self.rules])]
        blocks.append(self._cost_in_words())
        if setup.players > 1:
            blocks.append(self._by_seat())
        blocks.append(assumed(setup, self.remark or ""))
        return Document(blocks, self, self._records, own_writer=self._on_paper)

    def _cost_in_words(self) -> Paragraph:
        setup = self.question.setup
        if not any(self.costs):
            return say("The card costs nothing against best play.")
        amount: list[str | Number] = [Number(abs(self.cost), bare=True)]
        if setup.goal.is_chance:
            amount = [Number(100 * abs(self.cost), bare=True, places=2), " percentage points"]
        verb = "gains" if self.cost < 0 else "costs"
        seats = ", on average over the seats" if setup.players > 1 else ""
        return say(f"The card {verb} ", *amount, f" in {_value_words(setup)}{seats}.")

    def _by_seat(self) -> Table:
        setup = self.question.setup
        rows: list[list[Cell]] = [
            [seat, *(valued(setup, value, bare=True) for value in (best, best - cost, cost))]
            for seat, (best, cost) in enumerate(zip(self.best_values, self.costs, strict=True), 1)
        ]
        caption = f"{value_name(setup)}, while the others play best"
        return Table(["Seat", "Best play", "The card", "Cost"], rows, caption)

    def _on_paper(self, format: str, notation: Notation, is_cited: bool) -> str | bytes | None:
        if format not in ("pdf", "html"):
            return None
        from solver.guide.card import printed

        citation = self.citation() if is_cited else None
        notes = [self.remark, notation.sentence(self._cost_in_words()), citation]
        game = f"{in_words(self.question.setup)}."
        face = printed.Face(self.rules, game, " ".join(note for note in notes if note))
        return printed.as_pdf(face) if format == "pdf" else printed.as_html(face)

    def _records(self) -> Iterator[Record]:
        rules = " ".join(self.rules)
        for seat, cost in enumerate(self.costs, 1):
            yield {"seat": seat, "cost": Number(cost), "rules": rules}


def _value_words(setup: Setup) -> str:
    return value_name(setup).lower()
