"""Game and Policy: for people who ask many questions of one game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar, Unpack, overload

from solver.answers.advise import Advice, advice_of, advise
from solver.answers.match import AdmiralChoice, match
from solver.answers.moves import Move
from solver.answers.odds import Odds, odds, odds_of
from solver.answers.question import Question, question_of
from solver.answers.result import Result
from solver.answers.round import round
from solver.answers.solution import PlannedTurn, Solution
from solver.answers.state import State
from solver.answers.table import PolicyTable, table, table_of
from solver.engine.effort import with_lookahead
from solver.engine.solve import Solver
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.functions import NamedFunction, short
from solver.game.match import is_over, round_is_over
from solver.game.rules import Position
from solver.game.setup import Setup
from solver.game.state import InTurn, PlayState, StarterChoice, start
from solver.game.styles import NUMBERED_STYLES, Style
from solver.numerals import listed, whole_if_can
from solver.options.admit import admit
from solver.options.catalog import (
    ALIASES,
    GAME_OPTIONS,
    IN_MATCH,
    IN_ROUND,
    IN_TURN,
    SO_FAR,
    DiceArg,
    GameOptions,
    TurnOptions,
)
from solver.options.command import shows_keywords
from solver.options.given import Given, Setting, read_options
from solver.options.positions import read_positions
from solver.options.setup import read_setup
from solver.options.standings import read_standings
from solver.options.values import Unreadable, flat

R = TypeVar("R", bound=Result)

_REMEMBERED = 20_000  # spellings of a position, and of the scores and standings
_WHERE = (*IN_TURN, *SO_FAR)  # the keywords of a Policy; all others belong to the Game
_WHOLE = frozenset({int})


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """The rules, goal and players of a game: `Game(variant="shifting-cargo", players=4)`.

    Games are equal if their rules are, however those were spelt.
    """

    __module__ = "solver"

    setup: Setup  # in one spelling, so that equal games are equal
    question: Question = field(compare=False)
    given: Given = field(compare=False)

    @shows_keywords()
    def __init__(self, **options: Unpack[GameOptions]) -> None:
        given = read_options(round, options)
        setup = read_setup(given, needs_mover=False)
        question = question_of("round", given, setup)
        styles = given.settings.get("styles", Setting((), f"--styles {listed(setup.styles)}"))
        # The setup spells these out.
        given.remove("variant", "goal", "to_beat", "after", "opponents", "styles")
        given.put("goal", setup.goal.name)
        given.add("styles", styles._replace(value=setup.styles))
        vars(self).update(setup=_in_one_spelling(setup), question=question, given=given)

    @property
    def settings(self) -> Mapping[str, object]:
        """All that is assumed, as keywords that give this game again."""
        return FrozenDict(self.question.settings())

    @property
    def notes(self) -> tuple[str, ...]:
        """Remarks on options that cannot affect the game."""
        return self.question.notes

    def start(self) -> State:
        """The state before the first throw."""
        return State(self.setup, start(self.question.setup))

    def solve(self) -> "Policy":
        """Solve the whole game, once."""
        return Policy(self)

    def __repr__(self) -> str:
        options = self.question.unusual_options().items()
        return f"Game({', '.join(f'{name}={_literal(value)}' for name, value in options)})"


def _in_one_spelling(setup: Setup) -> Setup:
    """The setup without the differences that do not change the game, such as a prize of 0."""
    own = dict(vars(setup.goal))
    if "prizes" in own:
        own["prizes"] = setup.prizes
    if "payout" in own:
        paid = ((score, own["payout"].get(score)) for score in setup.rules.scores())
        own["payout"] = FrozenDict({score: amount for score, amount in paid if amount})
    styles = tuple(_shortest(style, setup.rules.rolls) for style in setup.styles)
    goal, played = type(setup.goal)(**own), setup.played if setup.rounds else 0
    return setup._replace(goal=goal, styles=styles, played=played, unlimited=False)


def _shortest(style: Style, rolls: int) -> Style:
    """`keep:4/4` is `keep:4`, and a number for more rolls than can be left is never used."""
    if not isinstance(style, tuple(NUMBERED_STYLES.values())):
        return style
    name, _, numbers = style.partition(":")
    limits = numbers.split("/")[: max(rolls - 1, 1)]
    while len(limits) > 1 and limits[-1] == limits[-2]:
        limits.pop()
    return type(style)(f"{name}:{'/'.join(limits)}")


def _literal(value: object) -> str:
    """A setting as one would write it in a call."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, NamedFunction):
        return str(value)
    if isinstance(value, Fraction) and value.denominator == 1:
        return str(value)
    if isinstance(value, Fraction | Mapping):
        return repr(listed(value if isinstance(value, Mapping) else [value]))
    return repr(value)


class Policy:
    """A solved game, from `Game.solve()`. Threads may share it.

    Its methods take a `State`, or the position, scores and standings as the functions do.
    """

    __module__ = "solver"

    def __init__(self, game: Game) -> None:
        whole = game.question.setup.started_by(0)
        admit(with_lookahead(whole))
        self._game, self._solution = game, Solution(whole)
        self._solution.turn(whole)
        self._scores = frozenset(map(whole_if_can, whole.rules.scores()))
        self._plan = lru_cache(_REMEMBERED, typed=True)(self._read_plan)
        self._positions = lru_cache(_REMEMBERED, typed=True)(self._read_positions)

    @property
    def game(self) -> Game:
        return self._game

    @overload
    def best(self, on_table: State) -> Any: ...
    @overload
    def best(self, on_table: DiceArg | None = None, **where: Unpack[TurnOptions]) -> Move: ...
    @shows_keywords(_WHERE)
    def best(
        self, on_table: State | DiceArg | None = None, **where: Unpack[TurnOptions]
    ) -> Move | AdmiralChoice:
        """The best move: `best("65424", rolls_left=1, scores=(9, 0))`, or `best(state)`."""
        if isinstance(on_table, State):
            return self._best_in(on_table, where)
        in_turn, at_table = {"on_table": _hashable(on_table)}, dict[str, object]()
        for name, value in where.items():
            (in_turn if name in IN_TURN else at_table)[name] = _hashable(value)
        plan = self._plan(**at_table)
        positions = self._positions(plan.now.leader_used, **in_turn)
        if len(positions) == 1:
            return self._solution.best(plan, positions[0])
        return self._best_of_all(plan, positions)

    def values(self, state: State | None = None) -> tuple[Fraction, ...]:
        """What each seat can expect from a state on, or from the start of the game."""
        return self._solution.values(self._own(self._game.start() if state is None else state))

    @shows_keywords(_WHERE)
    def advise(
        self,
        on_table: State | DiceArg | None = None,
        *,
        explain: bool | None = None,
        **where: Unpack[TurnOptions],
    ) -> Advice:
        """What `solver.advise` gives for this game."""
        return self._ask(advise, advice_of, on_table, where, explain=explain)

    @shows_keywords(_WHERE)
    def odds(
        self,
        on_table: State | DiceArg | None = None,
        *,
        given: str | None = None,
        explain: bool | None = None,
        **where: Unpack[TurnOptions],
    ) -> Odds:
        """What `solver.odds` gives for this game."""
        return self._ask(odds, odds_of, on_table, where, given=given, explain=explain)

    @shows_keywords(_WHERE)
    def table(self, state: State | None = None, **where: Unpack[TurnOptions]) -> PolicyTable:
        """What `solver.table` gives for this game."""
        return self._ask(table, table_of, state, where)

    def __repr__(self) -> str:
        return f"<Policy of {self._game!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Policy, (self._game,)

    def _own(self, state: State, where: Iterable[str] = ()) -> PlayState:
        if not isinstance(state, State):
            raise QuestionError(f"{short(state)} is no State. Begin with game.start().")
        if state.setup != self._game.setup:
            raise QuestionError(f"{state!r} is of another game than {self._game!r}.")
        if where:
            raise QuestionError(f"A state gives the whole position. Leave out {', '.join(where)}.")
        return state.now

    def _best_in(self, state: State, where: Iterable[str]) -> Move | AdmiralChoice:
        now = self._own(state, where)
        if isinstance(now, StarterChoice):
            return self._solution.starters(now)[0]
        if isinstance(now, InTurn) and not now.in_hand:
            if now.progress.breaks:
                return self._solution.turn_in(now).moves(now.position)[0]
            return self._solution.best(self._solution.plan(now.progress.now), now.position)
        raise QuestionError(f"In {state!r} there is no move to make.")

    def _ask(
        self,
        command: Callable[..., object],
        answer: Callable[[Given, Setup, Solver], R],
        first: object,
        where: Mapping[str, object],
        **own: object,
    ) -> R:
        if isinstance(first, State):
            now = self._own(first, where)
            if not isinstance(now, InTurn) or (now.in_hand and now.position.cargo is not None):
                raise QuestionError(f"In {first!r} there is no position to {command.__name__}.")
            at = {} if command is table or now.is_fresh else now.position.as_options()
            memory = at.pop("memory", None)
            given = self._given(command, at | own)
            if memory:
                given.put("memory", memory, "The state")
            setup = _as_if_typed(now.progress.now)
        else:
            given = self._given(command, {"on_table": first, **where, **own})
            setup = read_setup(given)
        setup = with_lookahead(setup)
        with self._solution.lock:
            result = answer(given, setup, Solver(self._solution.round, self._solution.seat_turn))
        if setup.goal.is_match and setup.repeats != self._game.setup.repeats:
            reason = "no option says how many repeats a replay has used"
            return replace(result, question=result.question._replace(no_command=reason))
        return result

    def _read_plan(self, **at_table: object) -> PlannedTurn:
        now = self._plain_round(at_table)
        return self._solution.plan(now or read_setup(self._given(advise, at_table)))

    def _plain_round(self, at_table: Mapping[str, Any]) -> Setup | None:
        """A quick reading of the usual call, which has whole scores and, in a race for cargo, whole
        standings. None if it is anything else or may be illegal: then all the options are read."""
        game = self._game.question.setup
        if game.goal.solo or game.leader_sets_rolls or game.scores or any(game.standings):
            return None
        is_race = game.goal.sums_cargo and game.rounds is None
        plain = {"scores", "standings"} if is_race else {"scores"}
        if not (plain.issuperset(at_table) and all(map(_are_whole, at_table.values()))):
            return None
        now = game._replace(**at_table)
        if not self._scores.issuperset(now.scores) or now.seat >= now.players:
            return None
        if not is_race:
            return now
        fits = len(now.standings) == now.players and min(now.standings) >= 0
        goes_on = fits and not (is_over(now, now.standings, 0) or round_is_over(now, now.scores))
        return now if goes_on else None

    def _read_positions(self, rolls: int | None, /, **in_turn: object) -> list[Position]:
        setup = self._solution.setup._replace(leader_used=rolls)
        positions = read_positions(read_options(advise, in_turn), setup)
        if len({position.rolls_left for position in positions}) != 1:
            raise QuestionError(
                'best needs the dice and the rolls left, as in best("65424", rolls_left=1).'
            )
        return positions

    def _best_of_all(self, plan: PlannedTurn, positions: list[Position]) -> Move:
        """The move for a total, if it does not depend on the dice that make it."""
        moves = [self._solution.best(plan, position) for position in positions]
        play_alike = len(set(map(plan.turn.table.number, positions))) == 1
        is_one_move = len({move.kept for move in moves}) == 1
        if not (is_one_move and (play_alike or len({move.value for move in moves}) == 1)):
            cargo = positions[0].cargo or ()
            raise QuestionError(
                f"cargo={sum(cargo)}: the best move depends on the dice that make it. "
                f"Give them, as in cargo={cargo}."
            )
        return moves[0]

    def _given(self, command: Callable[..., object], where: Mapping[str, object]) -> Given:
        """The game's options, with the position, scores and standings of `where` laid over them.

        New scores or standings also take away what went with the old ones, such as `played`.
        """
        for name in where:
            if ALIASES.get(name, name) in GAME_OPTIONS.keys() - _WHERE:
                raise QuestionError(f"{name} is a setting of the game. Give it to Game().")
        if "throw" in where:
            raise QuestionError("A plain throw needs no game. Ask solver.odds(throw=...).")
        given = read_options(command, where)
        if self._game.setup.players == 1:
            given.refuse_typed("this game has no opponents. Give Game() its players.", "to_beat")
        moved = set(given)
        moved.update(IN_ROUND if moved & {"scores", "to_beat"} else ())
        moved.update(IN_MATCH if "standings" in moved else ())
        for name, setting in self._game.given.settings.items():
            if name not in moved or name not in SO_FAR:
                given.add(name, setting._replace(from_file=False))
        return given


def _as_if_typed(now: Setup) -> Setup:
    """The round of a State, as the options would give it.

    Whole standings are `int`s, and a race has the rounds played, which a State does not count.
    """
    now = now._replace(standings=tuple(map(whole_if_can, now.standings)))
    if now.rounds is not None or not now.standings:
        return now
    return read_standings(read_options(match, {"standings": now.standings}), now)


def _are_whole(value: object) -> bool:
    return type(value) is tuple and _WHOLE.issuperset(map(type, value))


def _hashable(value: object) -> Any:
    """An argument as a key for a cache: any list becomes a tuple."""
    if value is None or type(value) in (str, int) or _are_whole(value):
        return value
    try:
        return flat(value)
    except Unreadable as reason:
        raise QuestionError(f"{short(value)}: {reason}") from None
