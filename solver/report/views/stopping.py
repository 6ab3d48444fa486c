"""Rules for stopping, in words: for a cell of a card, for a row of a table and for a sentence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from string import ascii_lowercase

from solver.game.frozen import FrozenDict
from solver.game.rules import Cargo, Rules
from solver.numerals import counted, listed
from solver.questions.stop_rules import StopRule
from solver.questions.table import StopRules
from solver.report.views.phrases import score_name

_WORDS = {  # in a cell, under the heading "Stop on", and in a sentence
    "total": ("{n}", "a total of {n} or {more}", "stop on a total of {n} or {more}"),
    "score": (
        "score {n}",
        "a cargo that scores {n} or {more}",
        "stop if the cargo scores {n} or {more}",
    ),
    "worst-die": ("die {n}", "every die {n} or {more}", "stop when every die is {n} or {more}"),
    "needs": (
        "only {n} helps",
        "a cargo that scores {n} or {more}: nothing else helps",
        "only a cargo that scores {n} or {more} helps",
    ),
    "always": ("always stop", "any cargo", "always stop"),
    "never": ("never stop", "nothing: always re-roll", "always re-roll"),
    "wins": ("any cargo wins", "any cargo wins: all moves are equal", "any cargo wins"),
    "safe": ("any cargo is safe", "any cargo is safe: all moves are equal", "any cargo is safe"),
    "hopeless": ("nothing helps", "nothing helps: all moves are equal", "nothing helps"),
    "equal": ("all moves equal", "all moves are equal", "all moves are equal"),
    "varies": ("varies", "see the cargoes", "go by the table of moves"),
}
_MOST_SPELT = 5  # past this many rolls left, equal rules are counted and not repeated
_MOST_NAMED = 6  # cargoes that stop beside a rule; more are only said to exist

Footnotes = Mapping[tuple[Cargo, ...], str]  # a letter for each `StopRule.also`; others get a star
_STARS: Footnotes = FrozenDict()


def footnotes(cells: Iterable[StopRules]) -> Footnotes:
    named = {rule.also for stops in cells for rule in stops.values() if _is_named(rule)}
    return dict(zip(sorted(named, key=lambda also: (len(also), also)), ascii_lowercase))


def _is_named(rule: StopRule) -> bool:
    return 0 < len(rule.also) <= _MOST_NAMED


def _either(cargoes: Iterable[Cargo]) -> str:
    return " or ".join(map(listed, cargoes))


def _words(rules: Rules, rule: StopRule, form: int, addition: str) -> str:
    words = _WORDS[rule.kind][form] + addition * bool(rule.also)
    return words.format(n=score_name(Fraction(rule.limit)), more="less" if rules.low else "more")


def _others(rule: StopRule) -> str:
    return _either(rule.also) if _is_named(rule) else "some others"


def short_words(rules: Rules, rule: StopRule, notes: Footnotes = _STARS) -> str:
    """`7`, `die 4` or `nothing helps`."""
    return _words(rules, rule, 0, notes.get(rule.also, "*"))


def long_words(rules: Rules, rule: StopRule) -> str:
    """`a total of 7 or more`."""
    return _words(rules, rule, 1, f", and {_others(rule)}")


def cell(rules: Rules, stops: StopRules, notes: Footnotes = _STARS) -> str:
    """The rules from 1 roll left up: `7, 8`, or just `9` if they are all the same."""
    different = set(stops.values())
    if len(different) == 1:
        return short_words(rules, different.pop(), notes)
    return listing(rules, stops, notes)


def listing(rules: Rules, stops: StopRules, notes: Footnotes = _STARS) -> str:
    """The same with every number spelt out: `9, 9`, or for many rolls `7, 8, 9 (x4)`."""
    each = [short_words(rules, rule, notes) for rule in stops.values()]
    if len(set(each)) == 1 and not any(rule.limit for rule in stops.values()):
        return each[0]
    if len(each) > _MOST_SPELT:
        runs = [(words, len(list(run))) for words, run in groupby(each)]
        each = [words + f" (x{count})" * (count > 1) for words, count in runs]
    return ", ".join(each) or "no choice"


def clauses(rules: Rules, stops: StopRules) -> str:
    """`stop on a total of 7 or more with 1 roll left, and on a total of 8 or more with 2`."""
    parts: list[str] = []
    for rule, run in groupby(stops, stops.get):
        first, *others = run
        words = _words(rules, stops[first], 2, f" (and on {_others(stops[first])})")
        if rule and len(others) + 1 == len(stops):
            return words
        count = f"{first} to {others[-1]} rolls" if others else counted(first, "roll")
        verb = "stop " * bool(parts and parts[0].startswith("stop "))
        parts.append(f"{words.removeprefix(verb)} with {count} left")
    return f"{', '.join(parts[:-1])}, and {parts[-1]}"


def key(rules: Rules, cells: Iterable[StopRules], notes: Footnotes = _STARS) -> Iterator[str]:
    """Sentences on how to read these cells."""
    each = [tuple(stops.values()) for stops in cells]
    shown, more = [rule for stops in each for rule in stops], "less" if rules.low else "more"
    if any(rule.kind == "total" for rule in shown):
        yield f'"8" means: stop on a total of 8 or {more}.'
    if any(len(set(stops)) > 1 for stops in each):
        so_on = ", and so on" * any(len(stops) > 2 for stops in each)
        yield f"Where a cell has a list, it is for 1 roll left, then for 2{so_on}."
    yield from special_key(shown, more, notes)
    if rules.locks and shown:
        yield "This is with no die locked."


def special_key(shown: Sequence[StopRule], more: str, notes: Footnotes = _STARS) -> Iterator[str]:
    """Sentences on the cells that are not a plain number."""
    kinds = {rule.kind for rule in shown}
    if "worst-die" in kinds:
        yield f'"die 4" means: stop when every die is 4 or {more}.'
    if "score" in kinds:
        yield f'"score 8" means: stop if the cargo scores 8 or {more}, whatever its total.'
    if "needs" in kinds:
        yield f'"only 8 helps" means: stop on 8 or {more}; with a worse cargo all moves are equal.'
    if notes:
        letters = "; ".join(f"{letter}: {_either(also)}" for also, letter in notes.items())
        yield f"With a letter, stop on its cargoes too ({letters})."
    if any(rule.also and rule.also not in notes for rule in shown):
        yield "With a star, some worse cargoes stop too, depending on their dice."
    if "varies" in kinds:
        yield 'Where it "varies", no short rule fits: it depends on which dice make the cargo.'
