"""compare: how do variants, styles, or the values of some options differ?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import chain, zip_longest
from math import isqrt
from typing import Any, Unpack

from solver.answers import stopping
from solver.answers.odds import seat_odds
from solver.answers.phrases import valued
from solver.answers.question import NO_COMMAND, Question, command_line
from solver.answers.result import INTERNAL, OPTIONAL, Result, citation_line, cited
from solver.answers.stopping import StopRule, StopRules, Threshold
from solver.answers.vary import ComparedGames, Vary, read_compared_games
from solver.engine.cargo_table import NO_REROLL
from solver.engine.seat_turn import MoveValues, SeatTurn, solo_turn
from solver.engine.solve import solve_round, solve_turn
from solver.game.frozen import FrozenDict
from solver.game.goals import MeanScore, Target
from solver.game.setup import Setup
from solver.game.styles import BEST, Habit
from solver.limits.progress import track
from solver.numerals import decimal, listed
from solver.options.admit import admit
from solver.options.catalog import IN_TURN, GameOptions
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.output.document import Block, Cell, Document, Number, Record, say, table_of_columns
from solver.output.shell import quote
from solver.output.wording import phrases, sentence, value_name

_PLACES = 4
_MIXED = "Value"  # the heading of values that are of different goals
_HINT = "To compare something else, add --vary, as in --vary rolls=1..5."


@command(
    "How do variants, styles, or the values of some options differ?",
    "",
    "--variant shifting-cargo --variant dropping-anchor",
    "--styles best,cautious,reckless",
    "--vary rolls=1..5",
    "--players 3 --vary ties=roll,turn --vary leader-sets-rolls",
)
def compare(*, vary: Vary = None, **options: Unpack[GameOptions]) -> "Comparison":
    """Games side by side: `compare()`, `compare(vary="rolls=1..5")`, `compare(styles=[...])`.

    A list of such texts, or a mapping with several keys, gives every combination.
    """
    return comparison_of(read_options(compare, {"vary": vary, **options}, refuses=IN_TURN))


@dataclass(frozen=True)
class ComparedRow:
    """The turn of the seat to move, in one game and in that seat's style.

    `value` is the goal's. `loses` is how much better it would be with best play in that seat.
    With opponents, `gap` is the best of the seats' `values` less the worst.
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
    setup: Setup = field(repr=False, compare=False, metadata=INTERNAL)
    stops: StopRules = field(repr=False, compare=False, metadata=INTERNAL)
    gap: Fraction | None = field(default=None, metadata=OPTIONAL)


class ComparedRows(tuple[ComparedRow, ...]):
    """`Comparison.rows` is a tuple, and can be called like the `rows()` of every other result."""

    result: Result

    def __call__(self) -> list[dict[str, Any]]:
        return Result.rows(self.result)


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """The answer of `compare`. `vary` names the options that differ between the rows."""

    vary: str
    rows: ComparedRows = field()  # with no default, though the base has a method of this name
    games: ComparedGames = field(compare=False, metadata=INTERNAL)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", ComparedRows(self.rows))
        self.rows.result = self

    @property
    def settings(self) -> Mapping[str, object]:
        """What all the rows share. Each row has its own settings in full."""
        first, *others = (row.settings.items() for row in self.rows)
        shared = {name: value for name, value in first if all((name, value) in o for o in others)}
        vary = tuple(self._vary_texts())
        return FrozenDict(shared | {"vary": vary if len(vary) > 1 else vary[0]})

    @property
    def in_floats(self) -> bool:
        return any(row.setup.in_floats for row in self.rows)

    def _vary_texts(self) -> Iterator[str]:
        """The text of each --vary that asks for just these rows: `rolls=2,3`."""
        for option, labels in _labels(self).items():
            yield f"{option}={','.join(dict.fromkeys(labels))}"

    def headline(self) -> str:
        names = " or ".join(dict.fromkeys(value_name(row.setup) for row in self.rows))
        values = ", ".join(
            f"{row.name}: {decimal(row.value, 6) if self.in_floats else cited(row.value)}"
            for row in self.rows
        )
        floats = ", in floating point" if self.in_floats else ""
        return f"{names.capitalize()} by {self.vary}; {values}{floats}"

    def citation(self) -> str:
        return self.citation_for("compare")

    def citation_for(self, *words: str) -> str:
        line = command_line(words, {**self.games.typed, "functions": self.games.functions or None})
        if not line.startswith(NO_COMMAND):
            line += "".join(f" --vary {quote(text)}" for text in self._vary_texts())
        return citation_line(f"{self.headline()}. {self.assumed()}", line)

    def assumed(self) -> str:
        """The goal and the rules in words, without what differs between the rows."""
        setups, whose = [row.setup for row in self.rows], []
        if styles := _labels(self).get("style"):
            others = {s for at in setups for seat, s in enumerate(at.styles) if seat != at.seat}
            if others and "+" in "".join(styles):
                whose = ["each row has its styles by seat"]
            elif others:
                whose = [f"only the mover has the row's style, against {listed(sorted(others))}"]
            setups = [setup._replace(styles=(BEST,) * setup.players) for setup in setups]
        first, *rest = map(phrases, setups)
        parts = [[c for c in part if all(c in chain(*other) for other in rest)] for part in first]
        parts[0] = parts[0] or ["each for its own goal"]
        parts[-2] += whose
        if len({setup.rules for setup in setups}) > 1:
            parts[-1].append("otherwise basic rules")
        looks = dict.fromkeys(setup.lookahead.words for setup in setups)
        some = " (in some rows)" if len(looks) > 1 else ""
        return ". ".join([sentence(parts), *(words + some for words in looks if words)])

    def document(self) -> Document:
        blocks: list[Block] = [table_of_columns(_columns(self), title(self))]
        key = "Crew is the chance of a crew. Spread is the score's standard deviation"
        key += ", given a crew." if any_low(self.rows) else "."
        if any(row.setup.rules.remembers for row in self.rows):
            key += " Stops on is for a cargo before any re-roll."
        if any_styled(self.rows):
            key += " Cost is what the style gives up against best play in that seat."
        if any(row.gap is not None for row in self.rows):
            blocks.append(table_of_columns(_by_seat(self), f"{goal_name(self.rows)}, by seat"))
            key += " Gap is the best seat's value less the worst's."
        hint = _HINT if self.vary == "variant" else ""
        blocks += [say(key), say(f"{self.assumed()}.", tone="quiet", hint=hint)]
        return Document(blocks, self, lambda: _records(self))


def comparison_of(given: Given) -> Comparison:
    compared = read_compared_games(given)
    rows, solved = [], cache(_row)  # rows may be one game, and rows of styles share best play
    bests = {setup: _with_best(setup) for setup in compared.games.values()}
    for labels, setup in track(list(compared.games.items())):
        row, best = solved(setup), solved(bests[setup])
        name = " ".join(map("=".join, zip(compared.options, labels)) if labels[1:] else labels)
        loses = (best.value - row.value) * setup.goal.sign(setup.rules)
        rows.append(replace(row, name=name, loses=loses))
    question = Question("compare", rows[0].setup, notes=given.notes_as_text())
    return Comparison(question, ", ".join(compared.options), ComparedRows(rows), compared)


def _with_best(setup: Setup) -> Setup:
    """A game in which the seat to move plays best, and the others keep their styles."""
    styles = (BEST if seat == setup.seat else each for seat, each in enumerate(setup.styles))
    admit(best := setup._replace(styles=tuple(styles)))
    return best


def _row(setup: Setup) -> ComparedRow:
    """A game's row, without its name and what its style costs."""
    if setup.goal.solo:
        seat, values = solve_turn(setup), None
    else:
        solved = solve_round(setup)
        seat, values = solved.seat_turn(setup.scores, setup.leader_used), solved.values()
    odds = seat_odds(Question("compare", setup), seat)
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
        gap=max(values) - min(values) if values and len(values) > 1 else None,
        settings=odds.settings,
        setup=setup,
        stops=FrozenDict({n: rule for n, (_, rule) in fitted.items() if setup.rules.has_choices}),
    )


def _fitted(setup: Setup, seat: SeatTurn) -> dict[int, tuple[Threshold | None, StopRule]]:
    """By rolls left, when the seat stops in its own style."""
    lefts, style = range(1, setup.turn_rules.rolls), setup.style
    if isinstance(style, Habit):
        gains = ([1 if move == NO_REROLL else -1 for move in seat.policy.moves[n]] for n in lefts)
        limits = zip(lefts, (stopping.fit_threshold(seat.turn, each) for each in gains))
        return {left: (limit, stopping.rule_of(setup.rules, limit)) for left, limit in limits}
    values = MoveValues(seat if style.plays_for_goal else solo_turn(seat.turn, MeanScore()))
    return {left: stopping.fit_rules(values, left) for left in lefts}


def _labels(result: Comparison) -> dict[str, tuple[str, ...]]:
    """For each option that varies, its value in each row."""
    return dict(zip(result.games.options, zip(*result.games.games), strict=True))


def title(result: Comparison) -> str:
    seats = {row.setup.seat + 1 for row in result.rows if row.setup.players > 1}
    whose = "One turn" if not seats else "The next turn" if seats != {1} else "Seat 1's turn"
    return f"{whose}, by {' and '.join(result.games.options)}"


def any_low(rows: Sequence[ComparedRow]) -> bool:
    """Whether figures are shown given a crew: under `low`, a bust as 0 would flatter a mean."""
    return any(row.setup.rules.low for row in rows)


def any_styled(rows: Sequence[ComparedRow]) -> bool:
    return any(not row.setup.style.plays_for_goal for row in rows)


def goal_name(rows: Sequence[ComparedRow]) -> str | None:
    """A heading for the rows' values, such as `Chance to win`. None if they are mean scores."""
    if all(row.setup.goal.is_mean for row in rows):
        return None
    names = {value_name(row.setup) for row in rows}
    if len(names) > 1 and all(isinstance(row.setup.goal, Target) for row in rows):
        return "Chance of the target"
    return _MIXED if len(names) > 1 else names.pop()


def loss(row: ComparedRow, given_crew: bool) -> Fraction:
    return row.loses / row.crew if given_crew and row.setup.goal.is_mean else row.loses


def _label_columns(result: Comparison) -> dict[str, Sequence[Cell]]:
    return {name.replace("-", " ").capitalize(): each for name, each in _labels(result).items()}


def _columns(result: Comparison) -> dict[str, Sequence[Cell]]:
    rows, low, columns = result.rows, any_low(result.rows), _label_columns(result)
    if (goal := goal_name(rows)) == _MIXED:
        columns["Measure"] = [value_name(row.setup) for row in rows]
    if goal:
        columns[goal] = [valued(row.setup, row.value, bare=True) for row in rows]
    columns["Crew"] = [Number(row.crew, chance=True, bare=True) for row in rows]
    means = [row.mean_given_crew if low else row.mean for row in rows]
    columns["Mean given a crew" if low else "Mean"] = [Number(mean, bare=True) for mean in means]
    columns["Spread"] = [_spread(row, low) for row in rows]
    columns["Stops on"] = [stopping.in_words(row.setup.rules, row.stops) for row in rows]
    if any_styled(rows):
        columns["Cost"] = [valued(row.setup, loss(row, low), bare=True) for row in rows]
    return columns


def _spread(row: ComparedRow, given_crew: bool) -> str:
    """The standard deviation is text, for it has no fraction to show."""
    variance = row.variance
    if given_crew:
        variance = (variance + row.mean**2) / row.crew - row.mean_given_crew**2
    scale = 10 ** (_PLACES + 1)
    return decimal(Fraction(isqrt(int(variance * scale**2)), scale), _PLACES)


def _by_seat(result: Comparison) -> dict[str, Sequence[Cell]]:
    """Columns for each seat's value, and for the gap."""
    rows, columns = result.rows, _label_columns(result)
    by_seat = zip_longest(*(row.values or () for row in rows))
    figures = {f"Seat {seat}": values for seat, values in enumerate(by_seat, 1)}
    for name, values in (figures | {"Gap": tuple(row.gap for row in rows)}).items():
        pairs = zip(rows, values, strict=True)
        columns[name] = ["" if v is None else valued(row.setup, v, bare=True) for row, v in pairs]
    return columns


def _records(result: Comparison) -> Iterator[Record]:
    exact = "crew", "mean", "mean_given_crew", "variance", "value", "loses"
    options = result.games.options
    for row, labels in zip(result.rows, result.games.games, strict=True):
        record: Record = {"name": row.name}
        if len(options) > 1:
            record |= {f"vary_{o}".replace("-", "_"): label for o, label in zip(options, labels)}
        record["goal"] = row.setup.goal.name
        record |= {name: Number(getattr(row, name)) for name in exact}
        if row.gap is not None:
            record["gap"] = Number(row.gap)
        for left, rule in row.thresholds.items():
            record[f"on_{left}"] = rule.on if rule else None
            record[f"stop_at_{left}"] = rule.stop_at if rule else None
        yield record | {f"seat_{n}": Number(value) for n, value in enumerate(row.values or (), 1)}
