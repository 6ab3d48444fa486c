"""How do variants, styles, or the values of one option differ?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from solver.engine.cargo_table import NO_REROLL
from solver.engine.seat_turn import MoveValues, SeatTurn, solo_turn
from solver.engine.solve import solve_round, solve_turn
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.goals import MeanScore
from solver.game.setup import Setup
from solver.game.styles import BEST, Habit
from solver.limits.progress import track
from solver.limits.size import MOST_SECONDS
from solver.numerals import listed
from solver.output.wording import phrases, sentence, value_name
from solver.questions.odds import odds_of
from solver.questions.result import (
    OPTIONAL,
    Asked,
    Result,
    citation_line,
    cited,
    command_line,
)
from solver.questions.stop_rules import StopRule, Threshold, fit_rules, fit_threshold, rule_of
from solver.questions.table import StopRules


class ComparedGames(NamedTuple):
    """The games to compare, by name. `typed` are the options that ask for just these."""

    option: str
    games: Mapping[str, Setup]
    typed: Mapping[str, object]
    functions: tuple[str, ...] = ()  # the users' functions among the values that vary

    def command_line(self, *words: str) -> str:
        return command_line(words, {**self.typed, "functions": self.functions or None})


@dataclass(frozen=True)
class ComparedRow:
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
    _stops: StopRules = field(repr=False, compare=False)


class ComparedRows(tuple[ComparedRow, ...]):
    """`Comparison.rows` is a tuple, and can be called like the `rows()` of every other result."""

    result: Result

    def __call__(self) -> list[dict[str, Any]]:
        return Result.rows(self.result)


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """The answer of `compare`. `vary` names the option that differs between the rows."""

    vary: str
    rows: ComparedRows = field()  # with no default, though the base has a method of this name
    _games: ComparedGames = field(compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", ComparedRows(self.rows))
        self.rows.result = self

    @property
    def settings(self) -> Mapping[str, object]:
        """What all the rows share. Each row has its own settings in full."""
        first, *others = (row.settings.items() for row in self.rows)
        shared = {name: value for name, value in first if all((name, value) in o for o in others)}
        return FrozenDict(shared | {"vary": self._games.typed["vary"]})

    def _headline(self) -> str:
        names = " or ".join(dict.fromkeys(value_name(row._setup) for row in self.rows))
        values = ", ".join(f"{row.name}: {cited(row.value)}" for row in self.rows)
        return f"{names.capitalize()} by {self.vary}; {values}"

    def citation(self) -> str:
        return self._citation("compare")

    def _citation(self, *words: str) -> str:
        command = self._games.command_line(*words)
        return citation_line(f"{self._headline()}. {self._assumed()}", command)

    def _assumed(self) -> str:
        """The goal and the rules in words, without what differs between the rows."""
        setups = [row._setup for row in self.rows]
        if self.vary == "style":
            setups = [setup._replace(styles=(BEST,) * setup.players) for setup in setups]
        first, *others = map(phrases, setups)
        parts = [[c for c in part if all(c in chain(*o) for o in others)] for part in first]
        parts[0] = parts[0] or ["each for its own goal"]
        parts[-2] += self._whose_style()
        if len({setup.rules for setup in setups}) > 1:
            parts[-1].append("otherwise basic rules")
        looks = dict.fromkeys(setup.lookahead.words for setup in setups)
        return ". ".join(filter(None, [sentence(parts), *(looks if len(looks) == 1 else ())]))

    def _whose_style(self) -> list[str]:
        """Which seats the style of a row belongs to."""
        setup = self.rows[0]._setup
        if self.vary != "style" or setup.players == 1:
            return []
        if len({with_best(row._setup).styles for row in self.rows}) > 1:
            return ["each row has its styles by seat"]
        others = setup.styles[: setup.seat] + setup.styles[setup.seat + 1 :]
        styles = listed(others if len(set(others)) > 1 else others[:1])
        return [f"only seat {setup.seat + 1} has the row's style, against {styles}"]


def admit_rows(option: str, rows: int, total_work: float) -> None:
    if total_work > MOST_SECONDS:
        raise QuestionError(
            f"--vary {option}: by row {rows} these games are past the limit of about a minute of "
            "solving. Compare fewer or smaller ones, or lift the limit with --unlimited."
        )


def with_best(setup: Setup) -> Setup:
    """The same table, with best play in the seat to move."""
    styles = (BEST if seat == setup.seat else style for seat, style in enumerate(setup.styles))
    return setup._replace(styles=tuple(styles))


def compare(compared: ComparedGames, notes: tuple[str, ...] = ()) -> Comparison:
    rows, solved = [], cache(_row)  # rows may be one game, and rows of styles share best play
    for name, setup in track(list(compared.games.items())):
        try:
            row, best = solved(setup), solved(with_best(setup))
        except QuestionError as error:
            raise QuestionError(f"--vary {compared.option}={name}: {error}") from None
        loses = (best.value - row.value) * setup.goal.sign(setup.rules)
        rows.append(replace(row, name=name, loses=loses))
    asked = Asked("compare", rows[0]._setup, notes=notes)
    return Comparison(asked, compared.option, ComparedRows(rows), compared)


def _row(setup: Setup) -> ComparedRow:
    """A game's row, without its name and what its style costs."""
    seat, values = _solve(setup)
    odds = odds_of(Asked("compare", setup), seat)
    fitted = _fitted(setup, seat)
    return ComparedRow(
        name="",
        crew=odds.crew,
        mean=odds.mean,
        mean_given_crew=odds.mean / odds.crew,
        variance=odds.variance,
        thresholds=FrozenDict({left: threshold for left, (threshold, _) in fitted.items()}),
        value=odds.value,
        loses=Fraction(0),
        values=values,
        settings=odds.settings,
        _setup=setup,
        _stops=FrozenDict({left: rule for left, (_, rule) in fitted.items()}),
    )


def _solve(setup: Setup) -> tuple[SeatTurn, tuple[Fraction, ...] | None]:
    if setup.goal.solo:
        return solve_turn(setup), None
    solved = solve_round(setup)
    return solved.seat_turn(setup.scores, setup.leader_used), solved.values()


def _fitted(setup: Setup, seat: SeatTurn) -> dict[int, tuple[Threshold | None, StopRule]]:
    """By rolls left, when the seat stops in its own style."""
    lefts, style = range(1, setup.turn_rules.rolls), setup.style
    if isinstance(style, Habit):
        gains = ([1 if move == NO_REROLL else -1 for move in seat.policy.moves[n]] for n in lefts)
        limits = (fit_threshold(seat.turn, each) for each in gains)
        return {left: (limit, rule_of(setup.rules, limit)) for left, limit in zip(lefts, limits)}
    values = MoveValues(seat if style.plays_for_goal else solo_turn(seat.turn, MeanScore()))
    return {left: fit_rules(setup, values, left) for left in lefts}
