"""odds: how will this turn end?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, compress
from operator import mul
from typing import Annotated, Unpack, overload

from solver.answers.given_crew import GivenCrew, read_condition, working_settings
from solver.answers.moves import Step, step_record
from solver.answers.phrases import (
    assumed,
    chance_records,
    chances_table,
    score_name,
    valued,
    whose_turn,
)
from solver.answers.question import Question, position_settings, question_of, read_start
from solver.answers.result import INTERNAL, OPTIONAL, Result, citation_line, cited
from solver.answers.working import Stage, Working, odds_working, stages_from
from solver.engine.seat_turn import SeatTurn
from solver.engine.solve import AFRESH, Solver
from solver.engine.turn import Turn
from solver.errors import QuestionError
from solver.game.counting import ways_by_total
from solver.game.frozen import FrozenDict
from solver.game.goals import Payout
from solver.game.rules import STOP, Keep, Position, Rules
from solver.game.setup import Setup
from solver.numerals import counted, digits, integers, listed
from solver.options.admit import admit_throw
from solver.options.catalog import DiceArg, Explain, OnTable, Option, TurnOptions
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.options.readers import whole
from solver.options.setup import read_setup
from solver.options.turn_rules import read_weights
from solver.output.document import Bar, Block, Cell, Document, Number, Record, Table, say
from solver.output.wording import value_name

_THROW = Option("N", "The totals of a plain throw of N dice.", whole(1))
_GIVEN = Option(
    "EVENT",
    "Only the turns that get a crew (crew), complete it on one roll (crew-on:2), or set a die "
    "aside on the first roll (ship).",
    read_condition,
)


@overload
def odds(
    on_table: DiceArg | None = None,
    *,
    throw: None = None,
    given: str | None = None,
    explain: bool | None = None,
    **options: Unpack[TurnOptions],
) -> "Odds": ...
@overload
def odds(*, throw: int, **options: Unpack[TurnOptions]) -> "Throw": ...
@command(
    "How will this turn end?",
    "--held 6 -r 2",
    "--style cautious --exact",
    "--players 4",
    "--given crew",
    "--throw 2",
)
def odds(
    on_table: OnTable = None,
    *,
    throw: Annotated[int | None, _THROW] = None,
    given: Annotated[str | None, _GIVEN] = None,
    explain: Explain = None,
    **options: Unpack[TurnOptions],
) -> "Odds | Throw":
    """How a turn ends, from its start or from a position. With `throw`, a plain throw of dice."""
    own = {"on_table": on_table, "throw": throw, "given": given, "explain": explain}
    read = read_options(odds, own | options)
    if "throw" in read:
        return _plain_throw(read)
    return odds_of(read, read_setup(read))


def odds_of(given: Given, setup: Setup, solver: Solver = AFRESH) -> "Odds":
    positions = read_start(given, setup)
    own = position_settings(given, setup, positions) | working_settings(given, setup, positions)
    return turn_odds(question_of("odds", given, setup, **own), positions, solver)


def _plain_throw(given: Given) -> "Throw":
    others = (name for name in given if name not in ("throw", "faces", "weights", "unlimited"))
    given.refuse_typed("this is about a turn, and --throw is not. Leave one of them out.", *others)
    dice, faces = given.whole("throw"), given.whole("faces", Rules().faces)
    rules = Rules(faces=faces, sequence=(faces, faces - 1, faces - 2))
    setup = Setup(rules._replace(weights=read_weights(given, faces)), unlimited=given.unlimited)
    admit_throw(dice, faces, setup.unlimited)
    return throw_odds(question_of("odds", given, setup, throw=dice), dice)


@dataclass(frozen=True)
class Ending:
    """The value of ending on a score. `rolls_used` is given where it matters, for the leader."""

    score: Fraction
    rolls_used: int | None
    value: Fraction


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """The answer of `odds`. Scores run from the bust up to the best.

    `given_chance` is the chance of the condition in `given`. `working` and `stages` come with
    `explain`: the steps that add up to `value`, and the chain behind the chance of a crew.
    `variance` is that of the score. Under goal `payout`, `value_variance` is that of the payout.
    """

    crew: Fraction
    mean: Fraction
    mean_given_crew: Fraction | None
    variance: Fraction
    distribution: Mapping[Fraction, Fraction]
    at_least: Mapping[Fraction, Fraction]
    value: Fraction
    crew_by_roll: tuple[Fraction, ...] | None = field(default=None, metadata=OPTIONAL)
    endings: tuple[Ending, ...] | None = field(default=None, metadata=OPTIONAL)
    given_chance: Fraction | None = field(default=None, metadata=OPTIONAL)
    working: tuple[Step, ...] | None = field(default=None, metadata=OPTIONAL)
    stages: tuple[Stage, ...] | None = field(default=None, metadata=OPTIONAL)
    # The move that the working is for.
    move: tuple[Position, Keep] | None = field(default=None, compare=False, metadata=INTERNAL)
    value_variance: Fraction | None = field(default=None, metadata=OPTIONAL)

    @property
    def given(self) -> GivenCrew | None:
        return _condition(self.question)

    def headline(self) -> str:
        name = value_name(self.question.setup)
        if self.given:
            return f"{name}, among the turns that {self.given.words}: {cited(self.value)}"
        return f"{name}: {cited(self.value)}; chance of a crew: {cited(self.crew)}"

    def document(self) -> Document:
        setup, blocks = self.question.setup, list[Block]()
        if self.given and self.given_chance:
            share, words = Number(self.given_chance, chance=True), self.given.words
            blocks.append(say("Among the ", share, f" of turns that {words}:", tone="strong"))
        blocks += [
            _summary(self),
            chances_table(self.distribution, self.at_least, ("Score", "Or better"), _score),
        ]
        if self.crew_by_roll:
            rows = [(n, Number(crew, chance=True)) for n, crew in enumerate(self.crew_by_roll, 1)]
            blocks.append(Table(["By roll", "Chance of a crew"], rows))
        if self.endings:
            blocks.append(_endings_table(setup, self.endings))
        if self.move and self.working:
            blocks += odds_working(setup, *self.move, self.working, self.stages, bool(self.given))
        blocks.append(assumed(setup, whose_turn(setup)))
        return Document(blocks, self, lambda: _records(self))


@dataclass(frozen=True, repr=False)
class Throw(Result):
    """The answer of `odds --throw`."""

    mean: Fraction
    distribution: Mapping[Fraction, Fraction]

    @property
    def settings(self) -> Mapping[str, object]:
        rules = self.question.setup.rules
        return FrozenDict({**self.question.own, "faces": rules.faces, "weights": rules.weights})

    def headline(self) -> str:
        return f"Mean total: {cited(self.mean)}"

    def _in_words(self) -> str:
        rules, dice = self.question.setup.rules, int(min(self.distribution))
        weighted = f" weighted {listed(rules.weights)}" if rules.weights else ""
        return f"One throw of {counted(dice, 'die', 'dice')} with {rules.faces} faces{weighted}"

    def citation(self) -> str:
        return citation_line(f"{self.headline()}. {self._in_words()}", self.question.command_line())

    def document(self) -> Document:
        totals, chances = list(map(int, self.distribution)), self.distribution.values()
        throws, tallest = self.question.setup.rules.die_ways ** totals[0], max(chances)
        ways = (f"{digits(int(chance * throws))}/{digits(throws)}" for chance in chances)
        percents = (Number(chance, chance=True, bare=True) for chance in chances)
        rows = list(zip(totals, ways, percents, (Bar(chance / tallest) for chance in chances)))
        mean = say(f"{self._in_words()}. The mean is ", Number(self.mean), ".")
        pairs = self.distribution.items()
        records: list[Record] = [{"total": total, "chance": Number(c)} for total, c in pairs]
        return Document([Table(["Total", "Ways", "Chance", ""], rows), mean], self, lambda: records)


def turn_odds(
    question: Question, positions: Sequence[Position] = (), solver: Solver = AFRESH
) -> Odds:
    """Solve a turn and give its odds: from its start, or from positions that all end alike."""
    return seat_odds(question, solver.turn(question.setup), positions)


def seat_odds(question: Question, seat: SeatTurn, positions: Sequence[Position] = ()) -> Odds:
    turn, given = seat.turn, _condition(question)
    start = positions[0] if positions else turn.rules.start
    if given:
        weights = given.ways(turn, seat.policy.moves, start)
    else:
        weights = _ways(seat, positions) if positions else seat.policy.ways
    total = sum(weights)
    scores, ways = _by_score(turn, weights)
    mean, variance = _mean_and_variance(scores, ways)
    goal = question.setup.goal
    paid = [goal.payoff(turn.rules, score) for score in scores] if isinstance(goal, Payout) else []
    crew, whole = total - weights[0], not (positions or given)
    or_better = reversed(list(accumulate(reversed(ways))))
    endings = (Ending(*end, seat.value(payoff)) for end, payoff in zip(turn.outcomes, seat.payoffs))
    result = Odds(
        question,
        crew=Fraction(crew, total),
        mean=mean,
        mean_given_crew=mean / Fraction(crew, total) if crew else None,
        variance=variance,
        value_variance=_mean_and_variance(paid, ways)[1] if paid else None,
        distribution=FrozenDict({s: Fraction(w, total) for s, w in zip(scores, ways)}),
        at_least=FrozenDict({s: Fraction(w, total) for s, w in zip(scores, or_better)}),
        value=seat.expected(weights),
        crew_by_roll=tuple(turn.crew.chance_by_roll((), turn.rules.rolls)[1:]) if whole else None,
        endings=None if goal.solo else tuple(endings),
        given_chance=Fraction(total, turn.roll_ways**start.rolls_left) if given else None,
    )
    if not question.own.get("explain"):
        return result
    keep = STOP if start.cargo is None else turn.move(seat.policy.moves, start)
    seeks_crew = start.cargo is None and start.rolls_left
    stages = tuple(stages_from(turn.crew, start)) if seeks_crew else None
    steps = Working(seat, seat.policy.moves, given).of(start, keep)
    return replace(result, working=steps, stages=stages, move=(start, keep))


def _mean_and_variance(amounts: list[Fraction], ways: list[int]) -> tuple[Fraction, Fraction]:
    (points, unit), total = integers(amounts), sum(ways)
    first, second = sum(map(mul, ways, points)), sum(w * p * p for w, p in zip(ways, points))
    variance = Fraction(second * total - first * first, (total * unit) ** 2)
    return Fraction(first, total * unit), variance


def _condition(question: Question) -> GivenCrew | None:
    return GivenCrew(str(question.own["given"])) if "given" in question.own else None


def _ways(seat: SeatTurn, positions: Sequence[Position]) -> list[int]:
    """The ways to each outcome from some cargoes of one total, which all have to end alike."""
    turn, moves = seat.turn, seat.policy.moves
    first, *others = positions
    ways = turn.ways(moves, first)
    if first.cargo is not None:
        unlike = {(turn.move(moves, other), turn.outcome(other)): other for other in others}
        if any(turn.ways(moves, other) != ways for other in unlike.values()):
            raise QuestionError(
                f"--cargo {sum(first.cargo)}: the odds depend on the dice that make it. "
                f"Give them, as in --cargo {listed(first.cargo)}."
            )
    return ways


def _by_score(turn: Turn, weights: list[int]) -> tuple[list[Fraction], list[int]]:
    """The scores that can come up, and the ways to each, however many rolls it took."""
    ways = Counter[Fraction]()
    for outcome, weight in compress(zip(turn.outcomes, weights, strict=True), weights):
        ways[outcome.score] += weight
    return list(ways), list(ways.values())


def throw_odds(question: Question, dice: int) -> Throw:
    ways = ways_by_total(question.setup.rules, dice)
    throws = sum(ways)
    chances = {Fraction(total): Fraction(w, throws) for total, w in enumerate(ways) if w}
    mean = Fraction(sum(total * w for total, w in enumerate(ways)), throws)
    return Throw(question, mean, FrozenDict(chances))


def _summary(odds: Odds) -> Table:
    setup = odds.question.setup
    can_bust = not (odds.given and odds.given.has_crew)
    rows: list[list[Cell]] = [["Chance of a crew", Number(odds.crew, True)]] if can_bust else []
    # Under `low`, counting a bust as 0 would flatter it.
    has_mean = not (setup.rules.low and can_bust)
    if not setup.goal.is_mean:
        rows.insert(0, [value_name(setup), valued(setup, odds.value)])
    if has_mean:
        rows.append(["Mean score", Number(odds.mean)])
    if odds.mean_given_crew is not None and can_bust:
        rows.append(["Mean given a crew", Number(odds.mean_given_crew)])
    if odds.value_variance is not None:
        rows.insert(1, ["Variance of the payout", Number(odds.value_variance)])
    if has_mean:
        name = "Variance" if odds.value_variance is None else "Variance of the score"
        rows.append([name, Number(odds.variance)])
    return Table(["This turn", "Value"], rows)


def _score(score: Fraction) -> Cell:
    return int(score) if score and score.denominator == 1 else score_name(score)


def _endings_table(setup: Setup, endings: tuple[Ending, ...]) -> Table:
    used = sorted({ending.rolls_used or 0 for ending in endings})
    values = {(e.score, e.rolls_used or 0): valued(setup, e.value) for e in endings}
    rows: list[list[Cell]] = [
        [_score(score), *(values.get((score, n), "") for n in used)]
        for score in dict.fromkeys(ending.score for ending in endings)
    ]
    columns = [f"In {counted(n, 'roll')}" if n else value_name(setup) for n in used]
    caption = "What is a good score?" + (f" {value_name(setup)}:" if any(used) else "")
    return Table(["Ending on", *columns], rows, caption)


def _records(odds: Odds) -> Iterator[Record]:
    """The distribution, and then any working. The column `part` tells the two apart."""
    yield from chance_records(odds.distribution, odds.at_least, "score")
    yield from ({"part": "value"} | step_record(step) for step in odds.working or ())
