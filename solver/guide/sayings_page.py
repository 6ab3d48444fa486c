"""The page that tests the usual table advice."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from solver.answers.phrases import rolls_left
from solver.answers.question import Question
from solver.guide.explain import introduction
from solver.guide.page import ExportPage, Fact, goal_gap, goal_value, percent
from solver.guide.sayings import BIG, Case, Finding, Sayings, modest_and_strong
from solver.output.document import Block, Document, Heading, Line, Number, Record, Table, say
from solver.output.wording import capitalised, value_name


class _Wording(NamedTuple):
    """`meaning` says how a saying was understood, and `evidence` reports a case. If it is true and
    an aside fails, `but` follows the verdict, and `exception` reports that aside."""

    meaning: str
    evidence: str
    but: str = ""
    exception: str = ""


_MOVE = (
    "{name}, with a cargo of {cargo} and {rolls_left}, your {measure} is {stop} if you stop and "
    "{reroll} if you re-roll."
)
_WORDINGS = (  # in the order of the findings
    _Wording(
        "The idea is that a cargo this poor is always worth throwing again.",
        _MOVE,
        "unless you are last to play and already ahead",
        f"The exception is a cargo that is good enough as it is. {_MOVE}",
    ),
    _Wording(
        "The idea is that a re-roll is more likely to spoil such a cargo than to improve it.",
        _MOVE,
        "unless you have a higher score to beat",
        f"The exception is a cargo that is already beaten. {_MOVE}",
    ),
    _Wording(
        f"Call an advantage big if it makes a crew at least {float(BIG)} times as likely.",
        "After a first roll with a ship you get a crew in {crew_with} of turns, against "
        "{crew_without} after one without.",
        "though less so if the ship comes alone",
        "A ship with no captain leads to a crew in {crew_with} of turns.",
    ),
    _Wording(
        "The first cargo is what is left over once the crew has been picked out of the dice. The "
        "final cargo is what you end with, after any re-rolls for the best average.",
        "{name} averages {mean}, against {two_dice} for two plain dice.",
    ),
    _Wording(
        "Taking more risks means re-rolling more cargoes. Here a reckless player stops only on "
        "{strong} or better, and a cautious one on {modest}.",
        "{name}, you should re-roll {risk} of cargoes rather than {risk_otherwise}.",
        "but only of high scores",
        "Reckless players are no sure reason to gamble. {name}, you should re-roll {risk} of "
        "cargoes rather than {risk_otherwise}.",
    ),
    _Wording(
        "In this variant each unused roll earns a bonus, so the idea is to stop sooner than you "
        "otherwise would.",
        "Doing so gains {costs} over playing as if there were no bonus.",
        "but a poor cargo is still worth a re-roll",
        "If you always stop at once, your {measure} is {saying}, against {best} with best play.",
    ),
    _Wording(
        "Under Admiral's Choice, the winner of a round names the next starter. Your rival is the "
        "opponent with the most wins, here in a match to 3.",
        "{name}, the saying gives the best choice at {best_in} possible standings, and gains up "
        "to {gains_at_most} over starting yourself.",
        "unless your rival sits just before you",
        "{name}, following it costs up to {costs_at_most}, compared with the best choice.",
    ),
)
_STRICT_READING = (
    "The saying does not mean that you should stop on every 5 or more. That habit costs {costs}."
)
_CHANCES = "crew_with", "crew_without", "risk", "risk_otherwise"
_GAPS = "costs", "adapting", "gains_at_most", "costs_at_most"


def sayings_page(sayings: Sayings) -> ExportPage:
    derived = Question("export", sayings.question.setup, {"format": "json"}, words=("DIR",))

    def facts() -> Iterator[Fact]:
        for found in sayings.findings:
            for case in found.cases:
                for name, figure in case.figures.items():
                    command = case.commands.get(name) or derived.command_line()
                    yield Fact(f"{found.saying}: {case.name}: {name}", figure, command)

    name, data = "table-advice", Document([], sayings, lambda: _records(sayings))
    title, remark = "Table advice, tested", "seven sayings, true or false"
    return ExportPage(name, title, remark, lambda: _parts(sayings), facts, lambda: {name: data})


def _parts(sayings: Sayings) -> Iterator[Block]:
    rules = sayings.question.setup.rules
    *findings, strict_reading = sayings.findings
    pairs = list(zip(findings, _WORDINGS, strict=True))
    yield introduction(rules)
    yield say("Here are seven pieces of advice that you may hear at the table, put to the test.")
    yield Table(["Saying", "Verdict"], [[_quoted(f), _verdict(f, words)] for f, words in pairs])
    modest, strong = modest_and_strong(rules)
    for found, wording in pairs:
        yield Heading(_quoted(found))
        if not found.cases:
            yield say(f"This does not apply, because {found.reason}.")
            continue
        yield say(f"{_verdict(found, wording)}.", tone="strong")
        usual = [case for case in found.cases if not case.aside]
        other = next((case for case in usual if case.holds != usual[0].holds), usual[-1])
        shown = [usual[0]] if other is usual[0] else [usual[0], other]
        evidence = " ".join(_sentence(wording.evidence, case) for case in shown)
        yield say(f"{wording.meaning.format(modest=modest, strong=strong)} {evidence}")
        if exception := _exception(found):
            yield say(_sentence(wording.exception, exception))
            shown.append(exception)
        if found is findings[0] and not (habit := strict_reading.cases[0]).holds:
            yield say(_sentence(_STRICT_READING, habit))
            shown.append(habit)
        yield from (Line(command) for case in shown for command in case.commands.values())


def _quoted(found: Finding) -> str:
    return f'"{capitalised(found.saying)}"'


def _exception(found: Finding) -> Case | None:
    failed = (case for case in found.cases if not case.holds)
    return next(failed, None) if found.verdict == "true" else None


def _verdict(found: Finding, wording: _Wording) -> str:
    return capitalised(f"{found.verdict}, {wording.but}" if _exception(found) else found.verdict)


def _sentence(template: str, case: Case) -> str:
    measure = value_name(case.setup).lower()
    return template.format(name=case.name, measure=measure, **_rounded_figures(case))


def _rounded_figures(case: Case) -> dict[str, object]:
    """The figures, rounded for a sentence."""
    shown: dict[str, object] = dict(case.figures)
    for name, figure in case.figures.items():
        if isinstance(figure, int):
            shown[name] = rolls_left(figure)
        elif isinstance(figure, Fraction) and name in _CHANCES:
            shown[name] = percent(figure)
        elif isinstance(figure, Fraction):
            shown[name] = (goal_gap if name in _GAPS else goal_value)(case.setup, figure)
    return shown


def _records(sayings: Sayings) -> Iterator[Record]:
    for found in sayings.findings:
        verdict: Record = {"saying": found.saying, "verdict": found.verdict}
        if not found.cases:
            yield verdict | {"case": found.reason}
        for case in found.cases:
            about: Record = {"case": case.name, "holds": case.holds}
            for name, figure in case.figures.items():
                value = Number(figure) if isinstance(figure, Fraction) else figure
                yield verdict | about | {"figure": name, "value": value}
