"""What do real dice say? The policy is played many times, and set beside the exact answer."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from random import SystemRandom
from typing import Annotated, Literal, NamedTuple, Unpack

from solver.answers.match import admiral_choices, match_values
from solver.answers.odds import turn_odds
from solver.answers.phrases import assumed, whose_turn
from solver.answers.question import Question, position_settings, question_of, read_start
from solver.answers.result import Result, cited
from solver.answers.round import RoundValues, round_values
from solver.check import intervals
from solver.check.limits import admit_games, fewest_turns
from solver.check.random_play import PlayedGame, RandomPlay
from solver.check.solver_claims import claims, starts
from solver.game.frozen import FrozenDict
from solver.game.rules import BUST, Position
from solver.game.setup import Setup
from solver.limits.progress import track
from solver.numerals import counted, decimal
from solver.options.catalog import Admiral, OnTable, Option, Seed, TurnOptions
from solver.options.command import command
from solver.options.given import read_options
from solver.options.readers import whole
from solver.options.setup import read_game_and_admiral
from solver.output.document import Block, Cell, Document, Number, Table, say
from solver.output.wording import value_name

Quantity = Literal["value", "tie", "crew", "mean_given_crew"]

_USUAL_GAMES, _SEEDS = 20_000, 10**9
_GAMES = Option("N", f"The games to play (default {_USUAL_GAMES}).", whole(1))
_TURN = "This turn"
_LUCK = f"Luck does that to about 1 value in {1 / (1 - intervals.CONFIDENCE)}."
_HINT = "Try another --seed, or settle it with verify."
_NAMES = {
    "tie": "Chance of a tie",
    "crew": "Chance of a crew",
    "mean_given_crew": "Mean given a crew",
}


@command(
    "Play with random dice, and set the estimate beside the exact value.",
    "--games 100000 --seed 1",
    "--players 3 --first-to 2",
)
def simulate(
    on_table: OnTable = None,
    *,
    games: Annotated[int | None, _GAMES] = None,
    seed: Seed = None,
    admiral: Admiral = None,
    **options: Unpack[TurnOptions],
) -> "Simulation":
    """Play any question with random dice: `simulate(players=3, games=1000, seed=1).estimates`."""
    mine = {"on_table": on_table, "games": games, "seed": seed, "admiral": admiral}
    given = read_options(simulate, {**mine, **options})
    setup, seat = read_game_and_admiral(given)
    positions = read_start(given, setup)
    games = given.whole("games", _USUAL_GAMES)
    seed = given.whole("seed", SystemRandom().randrange(_SEEDS))
    admit_games(setup, games, fewest_turns(setup))
    own = position_settings(given, setup, positions) | given.values_of("admiral")
    question = question_of("simulate", given, setup, **own, games=games, seed=seed)
    return _play_games(question, positions, seat, games, seed)


class _Measure(NamedTuple):
    """A quantity to estimate, as the mean of `amount` over the games.

    A game whose amount is None is left out, as a bust is from the mean given a crew.
    """

    quantity: Quantity
    seat: int | None
    exact: Fraction
    amount: Callable[[PlayedGame], Fraction | int | None]


def _play_games(
    question: Question, positions: Sequence[Position], admiral: int | None, games: int, seed: int
) -> "Simulation":
    """Play the solver's policy with random dice, and estimate each quantity.

    `admiral` is the seat, from 0, of an Admiral who is about to choose the next starter. Each of
    the choices is played `games` times.
    """
    setup, rounds = question.setup, starts(question.setup, admiral)
    measures_by_round = _measures(question, positions, admiral)

    def watch(turns: int) -> None:
        """Ties and busts can hold a game up without end, so its length is judged as it is played.
        A few games are added, so that one long game at the start is not taken for the rule."""
        admit_games(setup, games, turns / (lengths["turns"].total() + 10))

    dice = RandomPlay(setup, claims(setup, rounds), seed, watch)
    estimates = []
    lengths = {unit: Counter[int]() for unit in ("rounds", "turns", "throws")}
    for now, measures in zip(rounds, measures_by_round, strict=True):
        samples = [Counter[Fraction | int]() for _ in measures]
        for game in track(range(games)):
            played = dice.game(now, positions[game % len(positions)] if positions else None)
            for unit, length in lengths.items():
                length[getattr(played, unit)] += 1
            for measure, sample in zip(measures, samples):
                if (amount := measure.amount(played)) is not None:
                    sample[amount] += 1
        for measure, sample in zip(measures, samples):
            if sample:
                estimates.append(_estimate(setup, measure, sample))
    by_unit = FrozenDict({unit: _length(sample) for unit, sample in lengths.items()})
    return Simulation(question, games, seed, intervals.CONFIDENCE, tuple(estimates), by_unit)


def _length(sample: Counter[int]) -> "Length":
    median, p90 = (intervals.quantile(sample, Fraction(tenths, 10)) for tenths in (5, 9))
    return Length(intervals.mean(sample), median, p90)


def _measures(
    question: Question, positions: Sequence[Position], admiral: int | None
) -> list[list[_Measure]]:
    """What to estimate, for each of the rounds from which the games start."""
    if admiral is not None:
        choices = enumerate(admiral_choices(question, admiral).choices)
        return [[_payoff_measure(seat, admiral - seat, each.value)] for seat, each in choices]
    setup = question.setup
    if positions or (setup.players == 1 and not setup.goal.is_match):
        return [_turn_measures(question, positions)]
    answer = match_values(question) if setup.goal.is_match else round_values(question)
    measures = [_payoff_measure(seat, seat, exact) for seat, exact in enumerate(answer.values)]
    if isinstance(answer, RoundValues):
        measures.append(_Measure("tie", None, answer.tie, lambda game: game.tied))
    return [measures]


def _turn_measures(question: Question, positions: Sequence[Position]) -> list[_Measure]:
    answer, seat = turn_odds(question, positions), question.setup.seat
    crew = _Measure("crew", seat + 1, answer.crew, lambda game: game.scores[seat] != BUST)
    measures = [_payoff_measure(seat, seat, answer.value), crew]
    if (mean := answer.mean_given_crew) is not None:
        measures += [_Measure("mean_given_crew", seat + 1, mean, lambda g: g.scores[seat] or None)]
    return measures


def _payoff_measure(label: int, seat: int, exact: Fraction) -> _Measure:
    """The mean payoff of `seat`, shown as that of seat `label`. Both count from 0."""
    return _Measure("value", label + 1, exact, lambda game: game.payoffs[seat])


def _is_chance(setup: Setup, quantity: Quantity) -> bool:
    return setup.goal.is_chance if quantity == "value" else quantity != "mean_given_crew"


def _estimate(setup: Setup, measure: _Measure, sample: Counter[Fraction | int]) -> "Estimate":
    quantity, seat, exact, _ = measure
    if _is_chance(setup, quantity) and sample.keys() <= {0, 1}:
        low, high = intervals.of_chance(sample[1], sample.total())
    else:
        low, high = intervals.of_mean(sample, *_extremes(setup, quantity))
    return Estimate(quantity, seat, exact, intervals.mean(sample), low, high, low <= exact <= high)


def _extremes(setup: Setup, quantity: Quantity) -> tuple[Fraction, Fraction]:
    """The least and the most that one game can give for a quantity.

    A pot that is replayed has no such bounds, so those after one replay stand in.
    """
    rules, goal = setup.rules, setup.goal
    if quantity == "mean_given_crew":
        amounts = rules.scores()[1:]
    elif goal.sums_cargo and goal.is_chance:
        amounts = [Fraction(0), Fraction(1)]
    elif goal.sums_cargo:
        most = rules.scores()[-1] * ((setup.rounds or 0) - setup.played)
        amounts = [Fraction(setup.standings[0] + gain) for gain in (0, most)]
    elif goal.solo:
        amounts = [goal.payoff(rules, score) for score in rules.scores()]
    else:
        bust = [] if goal.prize_for_bust is None else [goal.prize_for_bust]
        amounts = [*goal.replayed(setup.players).place_prizes(setup.players), *bust]
    ante = goal.ante if quantity == "value" else 0
    return min(amounts) - ante, max(amounts)


@dataclass(frozen=True)
class Estimate:
    """A quantity as the games gave it, with its confidence interval and its exact value.

    `seat` is the one whose quantity it is; with `admiral`, it is the one that is made to start.
    """

    quantity: Quantity
    seat: int | None
    exact: Fraction
    estimate: Fraction
    low: Fraction
    high: Fraction
    inside: bool


@dataclass(frozen=True)
class Length:
    """How long the games were. Half of them do not pass the `median`, and nine in ten `p90`."""

    mean: Fraction
    median: int
    p90: int


@dataclass(frozen=True, repr=False)
class Simulation(Result):
    """The answer of `simulate`. `length` has that of a game in `rounds`, `turns` and `throws`."""

    games: int
    seed: int
    confidence: Fraction
    estimates: tuple[Estimate, ...]
    length: Mapping[str, Length]

    def headline(self) -> str:
        values = [estimate for estimate in self.estimates if estimate.quantity == "value"]
        pairs = ", ".join(f"{decimal(e.estimate, 6)} for {cited(e.exact)}" for e in values)
        return f"Estimated from {counted(self.games, 'game')}: {pairs}"

    def document(self) -> Document:
        setup, level = self.question.setup, f"{self.confidence * 100}%"
        each = " for each choice" if "admiral" in self.settings else ""
        outside = [row for row, estimate in enumerate(self.estimates) if not estimate.inside]
        rows = list(map(self._row, self.estimates))
        verdict = say("Every exact value lies in its confidence interval.")
        if outside:
            names = ", ".join(str(rows[row][0]) for row in outside)
            verdict = say(f"Outside the confidence interval: {names}. {_LUCK}", hint=_HINT)
        lengths = [
            (unit.capitalize(), Number(length.mean, bare=True, places=2), length.median, length.p90)
            for unit, length in self.length.items()
        ]
        blocks: list[Block] = [
            say(f"{counted(self.games, 'game')}{each}, with seed {self.seed}.", tone="strong"),
            Table([self._subject, "Exact", "Estimate", f"{level} from", "to"], rows, "", outside),
            verdict,
            Table(["Length", "Mean", "Median", "9 in 10 within"], lengths, "How long is a game?"),
        ]
        if setup.goal.is_mean and setup.rules.low:
            blocks.append(say("An expected score counts a bust as 0."))
        blocks.append(assumed(setup, whose_turn(setup) if self._subject == _TURN else ""))
        return Document(blocks, self, lambda: map(asdict, self.estimates))

    @property
    def _subject(self) -> str:
        if any(estimate.quantity == "crew" for estimate in self.estimates):
            return _TURN
        is_choice = "admiral" in self.settings
        return "The Admiral's chance" if is_choice else value_name(self.question.setup)

    def _row(self, estimate: Estimate) -> list[Cell]:
        setup = self.question.setup
        seat = f"Seat {estimate.seat}" + (" starts" if "admiral" in self.settings else "")
        name = _NAMES.get(estimate.quantity, value_name(setup) if self._subject == _TURN else seat)
        figures = estimate.exact, estimate.estimate, estimate.low, estimate.high
        return [name, *(Number(n, _is_chance(setup, estimate.quantity), True) for n in figures)]
