"""How do variants, styles, or the values of one option differ?"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from solver.engine.contest import Contest
from solver.engine.prospect import Appraisal, Prospect
from solver.game.errors import QuestionError
from solver.game.progress import track
from solver.game.setup import Setup
from solver.game.styles import BEST, SCORE, STOP_AT
from solver.game.wording import capitalised, in_words, value_name
from solver.questions.limits import BUDGET, seconds
from solver.questions.mover import prospect, solo_prospect
from solver.questions.odds import odds_of
from solver.questions.result import (
    OPTIONAL,
    Asked,
    FrozenDict,
    Result,
    citation_line,
    cited,
    command_line,
)
from solver.questions.table import Threshold, thresholds


class Lineup(NamedTuple):
    """The games to compare, by name. `typed` are the options that ask for just these."""

    option: str
    games: Mapping[str, Setup]
    typed: Mapping[str, object]

    def command_line(self, *words: str) -> str:
        return command_line(words, self.typed)


@dataclass(frozen=True)
class Row:
    """The turn of the seat to move, in one game and in that seat's style.

    `value` is the goal's. `loses` is how much better it would be with best play in that seat.
    """

    name: str
    crew: Fraction
    mean: Fraction
    mean_given_crew: Fraction
    variance: Fraction
    thresholds: Mapping[int, Threshold | None]
    value: Fraction
    loses: Fraction
    values: tuple[Fraction, ...] | None = field(metadata=OPTIONAL)
    settings: Mapping[str, object]
    _setup: Setup = field(repr=False, compare=False)


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """The answer of `compare`. `vary` names the option that differs between the rows."""

    vary: str
    rows: tuple[Row, ...]
    _lineup: Lineup = field(compare=False)

    @property
    def settings(self) -> Mapping[str, object]:
        """What all the rows share. Each row has its own settings in full."""
        first, *others = (row.settings.items() for row in self.rows)
        shared = {name: value for name, value in first if all((name, value) in o for o in others)}
        return FrozenDict(shared | {"vary": self._lineup.typed["vary"]})

    def _headline(self) -> str:
        names = " or ".join(dict.fromkeys(value_name(row._setup) for row in self.rows))
        values = ", ".join(f"{row.name}: {cited(row.value)}" for row in self.rows)
        return f"{names.capitalize()} by {self.vary}; {values}"

    def citation(self) -> str:
        return self._citation("compare")

    def _citation(self, *words: str) -> str:
        command = self._lineup.command_line(*words)
        return citation_line(f"{self._headline()}. {self._assumed()}", command)

    def _assumed(self) -> str:
        """The goal and the rules in words, without what differs between the rows."""
        setups = [with_best(r._setup) if self.vary == "style" else r._setup for r in self.rows]
        first, *others = map(_clauses, setups)
        parts = [[c for c in part if all(c in chain(*o) for o in others)] for part in first]
        parts[0] = parts[0] or ["each for its own goal"]
        if len({setup.rules for setup in setups}) > 1:
            parts[-1].append("otherwise basic rules")
        sentence = "; ".join(", ".join(part) for part in parts if part)
        return capitalised(sentence)


def _clauses(setup: Setup) -> list[list[str]]:
    sentence = in_words(setup)
    return [part.split(", ") for part in (sentence[0].lower() + sentence[1:]).split("; ")]


def work(setup: Setup) -> float:
    """The seconds that a row takes. A style is solved with best play too, for what it loses."""
    return sum(map(seconds, {setup, with_best(setup)}))


def admit_rows(option: str, rows: int, total_work: float) -> None:
    if total_work > BUDGET.seconds:
        raise QuestionError(
            f"--vary {option}: by row {rows} these games are past the limit of about a minute of "
            "solving. Compare fewer or smaller ones, or lift the limit with --unlimited."
        )


def with_best(setup: Setup) -> Setup:
    """The same table, with best play in the seat to move."""
    styles = (BEST if seat == setup.seat else style for seat, style in enumerate(setup.styles))
    return setup._replace(styles=tuple(styles))


def compare(lineup: Lineup, notes: tuple[str, ...] = ()) -> Comparison:
    rows, best = [], dict[Setup, Fraction]()
    for name, setup in track(list(lineup.games.items())):
        try:
            rows.append(_row(name, setup, best))
        except QuestionError as error:
            raise QuestionError(f"--vary {lineup.option}={name}: {error}") from None
    asked = Asked("compare", rows[0]._setup, notes=notes)
    return Comparison(asked, lineup.option, tuple(rows), lineup)


def _row(name: str, setup: Setup, best: dict[Setup, Fraction]) -> Row:
    """`best` remembers the values of best play, which rows of styles share."""
    seat, values = _solve(setup)
    odds = odds_of(Asked("compare", setup), seat)
    value, ideal = odds.value, with_best(setup)
    if ideal not in best:
        best[ideal] = value if ideal == setup else prospect(ideal).earned()
    return Row(
        name,
        crew=odds.crew,
        mean=odds.mean,
        mean_given_crew=odds.mean / odds.crew,
        variance=odds.variance,
        thresholds=_thresholds(setup, seat),
        value=value,
        loses=(best[ideal] - value) * (setup.rules.sign if setup.goal == "score" else 1),
        values=values,
        settings=odds.settings,
        _setup=setup,
    )


def _solve(setup: Setup) -> tuple[Prospect, tuple[Fraction, ...] | None]:
    if setup.solo:
        return prospect(setup), None
    solution = Contest(setup).round()
    return solution.prospect(setup.scores, setup.leader_used), solution.values()


def _thresholds(setup: Setup, seat: Prospect) -> Mapping[int, Threshold | None]:
    """Those of the seat's own style."""
    rules, style = setup.turn_rules, setup.styles[setup.seat]
    lefts = range(1, rules.rolls)
    if style == SCORE:
        seat = solo_prospect(Setup(rules), seat.turn)
    if style in (BEST, SCORE) or rules.reroll == "none":
        return thresholds(Appraisal(seat), lefts)
    enough = rules.sign * int(style.removeprefix(STOP_AT))
    stops = (total for total in rules.totals[:: rules.sign] if rules.sign * total >= enough)
    return FrozenDict(dict.fromkeys(lefts, Threshold("total", next(stops, None))))
