"""The page that tests the usual table advice."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from solver.game.numerals import exact
from solver.game.setup import Setup
from solver.game.wording import capitalised, rules_in_words
from solver.questions.export_games import FIRST_TO
from solver.questions.sayings import BIG, Sayings
from solver.questions.sayings_model import Case, Finding
from solver.questions.sayings_table import modest_and_strong
from solver.report.document import Block, Cell, Document, Heading, Number, Record, Table, say
from solver.report.export.page import Page
from solver.report.notation import Notation


class Telling(NamedTuple):
    """How a saying was tested, and the gist of one case, with its figures in braces."""

    method: str
    gist: str


_TELLINGS = {
    "re-roll only on 4 or less": Telling(
        "A player who stops on every cargo of 5 or more is set against best play.",
        "{case}, the saying costs {costs}.",
    ),
    "9 or more is too good to risk": Telling(
        "Each row has the cargo of 9 or more with which stopping does worst against a re-roll.",
        "{case}, stopping on {cargo} is worth {stop}, and a re-roll {reroll}.",
    ),
    "an early ship is a big advantage": Telling(
        "A first roll with a ship is set against one without. The advantage counts as big if it "
        "makes a crew at least {big} times as likely.",
        "{case} takes the chance of a crew from {crew_without} to {crew_with}.",
    ),
    "cargo is distributed like two dice": Telling(
        "The cargo's total, given a crew, is set against a plain throw. The first cargo is what "
        "lies there as the crew is completed; the final one follows play for the best average. "
        "The distance is the share of the chance that would have to move to make the two alike.",
        "{case} averages {mean}, against {two_dice} for two dice.",
    ),
    "take more risks against high scores and reckless players": Telling(
        "Play is for the win. Risk is the share of plain throws of the cargo that are better "
        "re-rolled, averaged over the rolls left. Cautious players stop on {modest}, and reckless "
        "ones on {strong}. The last figure is what changing your play gains.",
        "{case}, the share of cargoes to re-roll goes from {risk_otherwise} to {risk}, and "
        "adapting gains {adapting}.",
    ),
    "under Dropping Anchor, bank the bonus": Telling(
        "A player who always stops as soon as the crew is complete is set against best play, with "
        "a bonus of {bonus} for each unused roll.",
        "{case}, always banking costs {costs}.",
    ),
    "make your rival start": Telling(
        "You have just won a round of Admiral's Choice, first to {first_to}, and your rival is "
        "the other player with the most points. Every such standing is tried. The gain is over "
        "starting yourself, and the cost is against the best choice.",
        "{case}, it is best at {best_in} standings. It gains at most {gains_at_most}, and costs "
        "at most {costs_at_most}.",
    ),
}
_COLUMNS = {
    "best": "Best play",
    "saying": "The saying",
    "reroll": "Re-roll",
    "gains": "Stopping gains",
    "crew_with": "Crew with it",
    "crew_without": "Crew without",
    "crew_gained": "Gains",
    "adapting": "Adapting gains",
    "best_in": "Best at",
}
_CHANCES = ("crew_with", "crew_without", "crew_gained", "distance", "risk", "risk_otherwise")


def sayings_page(sayings: Sayings) -> Page:
    house, findings = sayings._asked.setup, sayings.findings
    overview = [[_quoted(found), found.verdict.capitalize()] for found in findings]
    blocks: list[Block] = [
        say(
            f"For {rules_in_words(house.rules)}. A saying is true if it holds in every case "
            "below, and false if it holds in none. A plain number is in points of score. "
            "A percentage is a chance, or a difference of two."
        ),
        Table(["Saying", "Verdict"], overview),
    ]
    blocks += [block for found in findings for block in _section(house, found)]
    data = {"table-advice": Document([], sayings, lambda: _records(sayings))}
    return Page("table-advice", "Table advice, tested", "seven sayings, true or not", blocks, data)


def _quoted(found: Finding) -> str:
    return f'"{capitalised(found.saying)}"'


def _section(house: Setup, found: Finding) -> Iterator[Block]:
    yield Heading(_quoted(found))
    if not found.cases:
        yield say(f"Does not apply: {found.reason}.", tone="strong")
        return
    telling, (modest, strong) = _TELLINGS[found.saying], modest_and_strong(house)
    yield say(f"{found.verdict.capitalize()}.", tone="strong")
    yield say(_gist(found))
    facts = {"big": float(BIG), "bonus": exact(house.rules.bonus or 1), "first_to": FIRST_TO}
    yield say(telling.method.format(modest=modest, strong=strong, **facts))
    names = [_COLUMNS.get(k, k.replace("_", " ").capitalize()) for k in found.cases[0].figures]
    rows = [[c.name, *_cells(c).values(), "yes" if c.holds else "no"] for c in found.cases]
    yield Table(["Case", *names, "Holds"], rows)


def _gist(found: Finding) -> str:
    """The first case in which the saying holds, and the first in which it fails."""
    firsts = {case.holds: case for case in reversed(found.cases)}
    sentences = (_sentence(found, firsts[holds]) for holds in sorted(firsts, reverse=True))
    return " ".join(sentences)


def _sentence(found: Finding, case: Case) -> str:
    figures = {name: Notation().cell(cell) for name, cell in _cells(case).items()}
    return _TELLINGS[found.saying].gist.format(case=case.name, **figures)


def _cells(case: Case) -> dict[str, Cell]:
    return {
        name: Number(figure, name in _CHANCES or case._setup.goal.is_chance, bare=True)
        if isinstance(figure, Fraction)
        else figure
        for name, figure in case.figures.items()
    }


def _records(sayings: Sayings) -> Iterator[Record]:
    for found in sayings.findings:
        verdict: Record = {"saying": found.saying, "verdict": found.verdict}
        if not found.cases:
            yield verdict | {"case": found.reason}
        for case in found.cases:
            for name, figure in case.figures.items():
                value = Number(figure) if isinstance(figure, Fraction) else figure
                yield verdict | {
                    "case": case.name,
                    "holds": case.holds,
                    "figure": name,
                    "value": value,
                }
