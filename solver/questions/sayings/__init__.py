"""The usual table advice, tested."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from solver.answers.question import Asked
from solver.answers.result import Result
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.questions.export_games import Answers
from solver.questions.sayings import of_dice, of_rivals
from solver.questions.sayings.findings import Case, Finding, Inapplicable

STRICT_READING = "re-roll only on 4 or less"  # no saying, but a common misreading of the first

_TESTS: dict[str, Callable[[Setup, Answers], Iterator[Case]]] = {
    "re-roll on 4 or less": of_dice.four_or_less,
    "9 or more is too good to risk": of_dice.nine_or_more,
    "an early ship is a big advantage": of_dice.early_ship,
    "cargo is distributed like two dice": of_dice.like_two_dice,
    "take more risks against high scores and reckless players": of_rivals.more_risks,
    "under Dropping Anchor, bank the bonus": of_dice.bank_the_bonus,
    "make your rival start": of_rivals.make_rival_start,
    STRICT_READING: of_dice.only_four_or_less,
}


@dataclass(frozen=True, repr=False)
class Sayings(Result):
    findings: tuple[Finding, ...]

    def _headline(self) -> str:
        return "; ".join(f"{found.saying}: {found.verdict}" for found in self.findings)


def sayings(house: Setup, answers: Answers) -> Sayings:
    """`house` is one player's turn under the house rules."""
    findings = (_test(saying, house, answers) for saying in track(list(_TESTS)))
    return Sayings(Asked("export", house), tuple(findings))


def _test(saying: str, house: Setup, answers: Answers) -> Finding:
    try:
        cases = tuple(_TESTS[saying](house, answers))
    except Inapplicable as reason:
        return Finding(saying, "does not apply", (), str(reason))
    held = [case.holds for case in cases]
    return Finding(saying, "true" if all(held) else "partly true" if any(held) else "false", cases)
