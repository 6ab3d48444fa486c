"""Is this answer right? The solver's answers are handed to a checker that knows only the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from functools import cache, partial
from typing import Unpack

from solver.answers.advise import advice_for
from solver.answers.match import admiral_choices, grid_rounds, match_values
from solver.answers.moves import Decision
from solver.answers.odds import turn_odds
from solver.answers.phrases import assumed, rolls_left, valued, whose_turn
from solver.answers.question import Question, position_settings, question_of, read_start
from solver.answers.result import INTERNAL, OPTIONAL, Result, cited
from solver.answers.round import by_seat, round_values, seats
from solver.answers.table import policy_table
from solver.check.limits import admit_verify
from solver.check.proof import answers
from solver.check.proof.answers import AdviceCheck, Advised, Figures, odds_names
from solver.check.proof.claims import Fault, agree
from solver.check.proof.game import GameCheck
from solver.check.proof.round import Mover
from solver.check.solver_claims import claims, starts
from solver.engine.solve import Solver, solve_round, solve_turn
from solver.errors import QuestionError
from solver.game.rules import STOP, Position
from solver.numerals import counted, listed, rounded
from solver.options.catalog import Admiral, OnTable, TurnOptions
from solver.options.command import command
from solver.options.given import read_options
from solver.options.positions import read_positions
from solver.options.setup import read_game_and_admiral
from solver.output.document import Block, Cell, Document, Record, Table, say
from solver.output.wording import capitalised, value_name


@command(
    "Check an answer exactly, against the rules as scc-solve states them.",
    "--variant shifting-cargo",
    "--players 3 --ties turn",
    "--players 2 --first-to 3",
    details="It proves that the values and the moves are right for those rules, by listing "
    "every throw and every move. It reads the same rules as the solver, so it cannot tell "
    "whether they are the rules of your table.",
)
def verify(
    on_table: OnTable = None,
    *,
    admiral: Admiral = None,
    **options: Unpack[TurnOptions],
) -> "Verification":
    """Check the answer to any question exactly: `verify(players=3, ties="turn").ok`."""
    given = read_options(verify, {"on_table": on_table, "admiral": admiral, **options})
    setup, seat = read_game_and_admiral(given)
    positions = read_positions(given, setup) or read_start(given, setup)
    admit_verify(setup)
    own = position_settings(given, setup, positions) | given.values_of("admiral")
    return _check_answers(question_of("verify", given, setup, **own), positions, seat)


def _check_answers(
    question: Question, positions: Sequence[Position], admiral: int | None
) -> "Verification":
    """Prove the solver's values and moves, and then check what each command prints.

    `admiral` is the seat, from 0, of an Admiral who is about to choose the next starter.
    """
    setup, rounds = question.setup.simpler_game(), starts(question.setup, admiral)
    commands: list[str] = []
    values: tuple[Fraction, ...] = ()
    game = fault = None
    try:
        game = GameCheck(setup, claims(setup, rounds))
        admit_verify(setup, game.steady_pot)
        game.run(rounds)
        command_check = _CommandCheck(question, game, commands)
        if admiral is None:
            values = command_check.check(positions)
        else:
            values = command_check.check_choices(admiral)
    except Fault as found:
        fault = f"{capitalised(str(found))}."
    except (QuestionError, MemoryError):
        raise
    except Exception as error:  # a solver that is wrong may be so in any way
        fault = f"The solver has no usable answer for a part of this game ({error!r})."
    if setup.in_floats:
        values = tuple(map(rounded, values))
    counts = Checked(**game.counts) if game else Checked()
    tail = game.steady_pot if game and counts.loops else None
    return Verification(
        question, not fault, fault, values, counts, tuple(commands), tail, tuple(positions)
    )


class _CommandCheck:
    """Asks each command that answers the question, and checks what it would print.

    `game` holds the proved values. Each command that is asked is added to `commands`.
    """

    def __init__(self, question: Question, game: GameCheck, commands: list[str]) -> None:
        self.question, self.setup, self.game = question, game.setup, game
        self.commands = commands
        # Odds, table and advise all solve the same round.
        solved = cache(solve_round)
        self._solver = Solver(solved, partial(solve_turn, solve=solved))

    def check(self, positions: Sequence[Position]) -> tuple[Fraction, ...]:
        """Return the proved value of each position, or of each seat if no position is given."""
        values, tie, mover = self.game.earned[self.setup]
        if self.setup.goal.is_match:
            self._check_match()
        elif self.setup.players > 1:
            answer = round_values(self.question)
            self._compare("round", _seat_figures(answer.values), _seat_figures(values))
            self._agree("round", "the chance of a tie", answer.tie, tie)
        if mover is None:
            return values
        self._check_odds(mover, positions[:1])
        self._check_advice(mover, positions)
        return tuple(answers.value(mover, position) for position in positions) or values

    def check_choices(self, admiral: int) -> tuple[Fraction, ...]:
        """Return the Admiral's proved chance, by the seat that is made to start."""
        self.commands.append("match")
        rounds = enumerate(starts(self.setup, admiral))
        chances = tuple(self.game.earned[now].values[admiral - seat] for seat, now in rounds)
        choices = admiral_choices(self.question, admiral).choices
        for choice, chance in zip(choices, chances):
            name = f"the Admiral's chance if seat {choice.seat} starts"
            agree(name, choice.value, chance, self.game.claims.slack)
            if choice.best != (choice.value == max(each.value for each in choices)):
                raise Fault(f"the choice of seat {choice.seat} is wrongly marked")
            self.game.counts["figures"] += 1
        return chances

    def _agree(
        self, command: str, name: str, stated: Fraction | None, found: Fraction | None
    ) -> None:
        if command not in self.commands:
            self.commands.append(command)
        agree(f"in the answer of {command}, {name}", stated, found, self.game.claims.slack)
        self.game.counts["figures"] += 1

    def _compare(self, command: str, stated: Figures, found: Figures) -> None:
        for name in {**stated, **found}:
            self._agree(command, name, stated.get(name), found.get(name))

    def _check_match(self) -> None:
        answer, earned = match_values(self.question), self.game.earned
        values = earned[self.setup].values
        self._compare("match", _seat_figures(answer.values), _seat_figures(values))
        if answer.distribution:
            pay = self.setup.goal.final_payoffs
            paid = sum(chance * pay([total])[0] for total, chance in answer.distribution.items())
            name = "what the distribution of the total is worth"
            self._agree("match", name, Fraction(paid), values[0])
        rounds = grid_rounds(self.setup)
        for cell in answer.grid or ():
            if (now := rounds[cell.won]) in earned:
                name = "seat 1's chance at {} rounds to {}".format(*cell.won)
                self._agree("match", name, cell.value, earned[now].values[0])

    def _check_odds(self, mover: Mover, positions: Sequence[Position]) -> None:
        said = turn_odds(self.question, positions, self._solver)
        summary = said.value, said.crew, said.mean, said.mean_given_crew, said.variance
        stated = odds_names(summary, said.distribution, said.at_least, said.crew_by_roll or ())
        start = positions[0] if positions else mover.turn.rules.start
        self._compare("odds", stated, answers.odds(mover, start))
        if said.endings:
            rolls = mover.turn.rules.rolls
            values = {(end.score, end.rolls_used or rolls): end.value for end in said.endings}
            self._compare("odds", answers.ending_names(values), answers.endings(mover))

    def _check_advice(self, mover: Mover, positions: Sequence[Position]) -> None:
        rules, name = mover.turn.rules, "the value of best play"
        whole = policy_table(self.question, range(1, rules.rolls), self._solver)
        advice = AdviceCheck(mover, _advised(whole.positions))
        self._agree("table", name, whole.value, answers.value(advice.mover, rules.start))
        for left, threshold in whole.thresholds.items():
            if threshold:
                advice.check_threshold(left, threshold.on, threshold.stop_at)
                self.game.counts["figures"] += 1
        asked = advice_for(self.question, positions, self._solver).positions if positions else ()
        for decision, at in zip(asked, positions, strict=True):
            self._agree("advise", name, decision.moves[0].value, answers.value(advice.mover, at))
        for advised in _advised([*whole.positions, *asked]):
            advice.check(advised)
            self.game.counts["figures"] += len(advised.moves)


def _seat_figures(values: Sequence[Fraction]) -> Figures:
    return {f"the value of seat {seat}": value for seat, value in enumerate(values, 1)}


def _advised(decisions: Sequence[Decision]) -> Iterator[Advised]:
    """The decisions that have a cargo, in the checker's form."""
    for at in decisions:
        if at.cargo is not None:
            moves = [(STOP if m.action == "stop" else m.keep, m.value, m.best) for m in at.moves]
            yield Advised(at.position, moves)


@dataclass(frozen=True)
class Checked:
    """How much was checked. A turn is one seat's, after one list of scores, in one round."""

    rounds: int = 0
    turns: int = 0
    values: int = 0  # of the seats, as each round starts
    decisions: int = 0  # of players who play for the goal
    changes: int = 0  # the other moves in those decisions
    styled: int = 0  # decisions of players with a fixed style
    choices: int = 0  # of an Admiral
    loops: int = 0
    figures: int = 0  # that the commands print


@dataclass(frozen=True, repr=False)
class Verification(Result):
    """The answer of `verify`.

    `values` are by seat. From a position they are the mover's, by position, and with `admiral` the
    Admiral's, by starter. They are left out after a fault. `tail` is the pot from which on play
    stays the same.
    """

    ok: bool
    fault: str | None
    values: tuple[Fraction, ...]
    checked: Checked
    commands: tuple[str, ...]
    tail: int | None = field(default=None, metadata=OPTIONAL)
    positions: tuple[Position, ...] = field(default=(), metadata=INTERNAL)

    def headline(self) -> str:
        setup = self.question.setup
        if not self.ok:
            return f"Not verified. {self.fault}".removesuffix(".")
        if setup.players > 1 and not self.positions and "admiral" not in self.question.own:
            return f"Verified. {by_seat(setup, self.values)}"
        return f"Verified. {value_name(setup)}: {', '.join(map(cited, self.values))}"

    def failed(self) -> bool:
        return not self.ok

    def document(self) -> Document:
        setup = self.question.setup
        blocks: list[Block]
        if self.ok:
            how = "to 1e-10" if setup.in_floats else "exactly"
            checks = Table([f"Checked {how}", "Over"], list(_check_rows(self)))
            blocks = [say("Verified.", tone="strong"), _values_table(self), checks]
            if setup.goal.is_mean and setup.rules.low:
                blocks.append(say("An expected score counts a bust as 0."))
        else:
            verdict = say("Not verified: the solver is wrong.", tone="strong")
            blocks = [verdict, say(self.fault or "")]
        blocks.append(assumed(setup, whose_turn(setup) if self.positions else ""))
        record: Record = {"ok": self.ok, "fault": self.fault, **asdict(self.checked)}
        return Document(blocks, self, lambda: [record])


def _values_table(result: Verification) -> Table:
    setup, name = result.question.setup, value_name(result.question.setup)
    if "admiral" in result.settings:
        columns = ["Starter", "The Admiral's chance"]
        labels = [f"Seat {seat + 1}" for seat in range(setup.players)]
    elif result.positions or setup.players == 1:
        columns = ["From", name]
        labels = [_position_name(position) for position in result.positions] or ["The start"]
    else:
        return seats(setup, result.values)
    return Table(columns, [[label, valued(setup, v)] for label, v in zip(labels, result.values)])


def _position_name(position: Position) -> str:
    held = f"{listed(position.held) or 'Nothing'} held"
    dice = capitalised(position.in_words()) if position.cargo else held
    return f"{dice}, {rolls_left(position.rolls_left)}"


def _check_rows(result: Verification) -> Iterator[list[Cell]]:
    done = result.checked
    for claim, count, noun in (
        ("The policy earns the stated values", done.turns, "turn"),
        ("No change of move gains anything", done.decisions, "decision"),
        ("Styled players follow their style", done.styled, "decision"),
        ("No Admiral has a better choice", done.choices, "choice"),
        ("Every loop ends with chance 1", done.loops, "loop"),
        (f"The answers agree: {', '.join(result.commands)}", done.figures, "figure"),
    ):
        if count:
            yield [claim, counted(count, noun)]
    if result.tail is not None:
        yield ["The same play is best at every pot", f"{counted(result.tail, 'ante')} and up"]
