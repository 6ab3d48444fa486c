"""The page that tests the usual table advice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.answers.phrases import rolls_left
from solver.answers.question import Question
from solver.guide.page import ExportPage, Fact, goal_gap, goal_value, percent
from solver.guide.sayings import BIG, STRICT_READING, Case, Finding, Sayings, modest_and_strong
from solver.output.document import (
    Block,
    Bullet,
    Bullets,
    Document,
    Heading,
    Line,
    Number,
    Record,
    Table,
    say,
)
from solver.output.wording import capitalised, rules_in_words, value_name

_MEANINGS = (  # in the order of the findings
    "A cargo of 4 or less is worth throwing again. The saying is silent on better cargoes. Each "
    "case shows the cargo on which a re-roll does worst.",
    "Stop on any cargo of 9 or more. Each case shows the cargo on which stopping does worst.",
    "A ship on the first roll makes a crew much more likely. Here that is taken to mean at least "
    f"{float(BIG)} times as likely as after a first roll with no ship.",
    "The cargo's total has the odds of a plain throw of two dice. The first cargo is what lies "
    "there as the crew is completed, and the final cargo follows play for the best average.",
    "To win the round, re-roll more cargoes when the score to beat is high, or when the players "
    "after you are reckless. Here reckless players stop on {strong}, and cautious on {modest}.",
    "Where each unused roll earns a bonus, take it and do not re-roll. That can mean always "
    "stopping at once, or only stopping sooner than you would with no bonus.",
    "Under Admiral's Choice, the winner of a round should make the strongest opponent start the "
    "next. It was tried at every standing of a match to 3 wins at which one opponent is strongest.",
)
_SENTENCES = {  # by a case's method
    "move": "On a cargo of {cargo} with {rolls_left}, your {measure} is {stop} if you stop and "
    "{reroll} if you re-roll.",
    "habit": "Your {measure} is {saying}, against {best} with best play.",
    "sooner": "It gains {costs} over playing as if there were no bonus.",
    "ship": "The chance of a crew is {crew_with}, against {crew_without} with no ship.",
    "dice": "It averages {mean}, against {two_dice} for two plain dice.",
    "risk": "The share of cargoes that you should re-roll goes from {risk_otherwise} to {risk}. "
    "Changing your play is worth {adapting}.",
    "starter": "It is the best choice at {best_in} standings, and gains up to {gains_at_most} over "
    "starting yourself.",
}
_COUNTS = "none", "one", "two", "three", "four", "five", "six", "seven"
_CHANCES = "crew_with", "crew_without", "risk", "risk_otherwise"
_GAPS = "costs", "adapting", "gains_at_most", "costs_at_most"


def sayings_page(sayings: Sayings) -> ExportPage:
    house = sayings.question.setup
    findings = [found for found in sayings.findings if found.saying != STRICT_READING]
    overview = [[_quoted(f), capitalised(f.verdict), _where_it_fails(f)] for f in findings]
    blocks: list[Block] = [
        say(_summary(findings)),
        Table(["Saying", "Verdict", "Where it fails"], overview),
        say(
            f"{capitalised(rules_in_words(house.rules))}. A saying is true if it holds in every "
            "case that was tried, and false if it holds in none.",
            tone="quiet",
        ),
    ]
    modest, strong = modest_and_strong(house.rules)
    meanings = (meaning.format(modest=modest, strong=strong) for meaning in _MEANINGS)
    for found, meaning in zip(findings, meanings, strict=True):
        blocks += [Heading(_quoted(found)), *_section(found, meaning)]
        if found is findings[0]:
            blocks += map(_strict_reading, sayings.findings[-1].cases[:1])
    derived = Question("export", house, {"format": "json"}, words=("DIR",)).command_line()
    facts = [
        Fact(f"{found.saying}: {case.name}: {name}", figure, case.commands.get(name, derived))
        for found in sayings.findings
        for case in found.cases
        for name, figure in case.figures.items()
    ]
    name, data = "table-advice", Document([], sayings, lambda: _records(sayings))
    remark = "seven sayings, true or not"
    return ExportPage(name, "Table advice, tested", remark, blocks, facts, {name: data})


def _quoted(found: Finding) -> str:
    return f'"{capitalised(found.saying)}"'


def _summary(findings: Sequence[Finding]) -> str:
    count = Counter(found.verdict for found in findings)
    verdicts = {"true": "always true", "partly true": "true only at times", "false": "false"}
    tally = [f"{_COUNTS[count[v]]} proved {words}" for v, words in verdicts.items() if count[v]]
    text = f"Of seven common sayings, {' and '.join(tally) or 'none applies to this game'}."
    costs = [(f, case) for f in findings for case in f.cases if case.setup.goal.is_chance]
    if any(_cost(case) for _, case in costs):
        found, case = max(costs, key=lambda pair: _cost(pair[1]))
        text += f" The costliest is {_quoted(found)}: {case.name.lower()}, it takes "
        text += f"{goal_gap(case.setup, _cost(case))} off your {value_name(case.setup).lower()}."
    return text


def _cost(case: Case) -> Fraction:
    """What following the saying costs, where it fails and that can be measured."""
    cost = case.figures.get("costs", case.figures.get("costs_at_most", 0))
    return Fraction(0 if case.holds else cost)


def _where_it_fails(found: Finding) -> str:
    failed = [case.name for case in found.cases if not case.holds]
    if failed and len(failed) == len(found.cases):
        return "In every case tried"
    if len(failed) > 1:
        return f"{failed[0]}, and the like"
    return failed[0] if failed else ""


def _section(found: Finding, meaning: str) -> Iterator[Block]:
    if not found.cases:
        yield say(f"This does not apply: {found.reason}.")
        return
    yield say(meaning)
    yield say(f"{capitalised(found.verdict)}.", tone="strong")
    cases = sorted(found.cases, key=lambda case: not case.holds)
    yield Bullets([Bullet(case.name, _sentence(case)) for case in cases])
    ends = cases[0], cases[-1]
    if commands := dict.fromkeys(line for case in ends for line in case.commands.values()):
        yield Line("\n".join(commands))


def _sentence(case: Case) -> str:
    setup = case.setup
    text = _SENTENCES[case.method].format(
        measure=value_name(setup).lower(), **_rounded_figures(case)
    )
    if case.method == "risk" and not case.figures["adapting"]:
        text = "There is nothing to gain by changing your play."
    if cost := _cost(case):
        up_to = "up to " if "costs_at_most" in case.figures else ""
        text += f" The saying costs {up_to}{goal_gap(setup, cost)}."
    return f"{'true' if case.holds else 'false'}. {text}"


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


def _strict_reading(case: Case) -> Block:
    cost = goal_gap(case.setup, _cost(case))
    return say(f"The saying does not tell you to stop on every 5 or more. That habit costs {cost}.")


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
