"""play: a game against the solver, with a tutor, written down as a record."""

import os
import sys
from contextlib import redirect_stdout, suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random, SystemRandom
from typing import Annotated, Unpack

from solver.answers.moves import move_name
from solver.answers.question import Question, question_of
from solver.answers.solution import Solution
from solver.errors import QuestionError
from solver.game.dice import Dice
from solver.game.lookahead import AUTO
from solver.game.rules import Keep, Position
from solver.game.setup import Setup
from solver.game.state import GameOver, InTurn, RollOff, StarterChoice, play_turn
from solver.limits.refusal import past_limit
from solver.numerals import exact
from solver.options.catalog import GameOptions, Option, PathArg, Seed
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.options.goals import asks_solo_goal
from solver.options.readers import whole
from solver.options.values import shown
from solver.output.files import check_writable, is_stream, same_file, write_whole
from solver.output.shell import quote_path
from solver.output.wording import in_words
from solver.reviews import commentary
from solver.reviews.drill import YOU, deal, graded_move, run_drill, throw_dice
from solver.reviews.prompts import ask_starter, note, small_dice, tell, tell_heading
from solver.reviews.record import Evening, PlayRecord, between_dice, read_game, written_throw
from solver.reviews.review import Review, review_of
from solver.reviews.turns import turn_or_none

_SEEDS, _LONGEST_DRILL = 10**9, 10_000

_GAMES = Option("N", "Play N games running, with the balance (default 1).", whole(1))
_DRILL = Option("N", "Deal N decisions, in place of a game.", whole(1))
_SEAT = Option("N", "Your seat in the first round (default 1).", whole(1))
_RECORD = Option("FILE", "Keep the game in this file, for review.")


@command(
    "Practise against the solver, with a tutor.",
    "--games 5",
    "--drill 20",
    "--players 3 --first-to 2 --opponents ahead",
    "--seed 7 --record game.txt",
    is_interactive=True,
)
def play(
    *,
    games: Annotated[int | None, _GAMES] = None,
    drill: Annotated[int | None, _DRILL] = None,
    seat: Annotated[int | None, _SEAT] = None,
    seed: Seed = None,
    record: Annotated[PathArg | None, _RECORD] = None,
    **options: Unpack[GameOptions],
) -> Review:
    """Play rounds or matches, or a drill, by typing your moves. The result is their review."""
    own = {"games": games, "drill": drill, "seat": seat, "seed": seed, "record": record}
    given = read_options(play, own | options)
    setup, you = _read_table(given)
    chosen = given.whole("seed", SystemRandom().randrange(_SEEDS))
    solution = Solution(setup)
    if "drill" in given:
        return _drill(given, solution, you, chosen)
    path = given.text("record") if "record" in given else None
    if path is not None:
        check_writable(path, "--record")
    question = question_of("review", given, setup, quote_path(path or "RECORD"))
    again = question._replace(own={"lookahead": AUTO}) if setup.auto else question
    heading = [f"# Played with seed {chosen}. To review it:", f"# {again.command_line()}"]
    solution.turn(setup)  # a game that cannot be solved is refused before it begins
    lines = [" ".join(line.split()) for line in heading]
    practice = Practice(solution, you, given.whole("games", 1), Random(chosen), lines)
    if path is not None:
        _keep_earlier_record(path)
    with redirect_stdout(sys.stderr if path and same_file(path, 1) else sys.stdout):
        _introduce(question, chosen)
        _play_and_keep(practice, path)
    return review_of(question, practice.record, solution, has_file=path is not None)


def _drill(given: Given, solution: Solution, you: int, seed: int) -> Review:
    setup, length = solution.setup, given.whole("drill")
    given.ignore("games", "record")
    if not setup.rules.has_choices:
        reason = "no cargo can be re-rolled, so there is no decision. Change --reroll or --rolls."
        raise given.refusal("drill", reason)
    if length > _LONGEST_DRILL and not given.unlimited:
        raise given.refusal("drill", past_limit(f"{_LONGEST_DRILL:,} decisions", "Ask for fewer"))
    dealt = deal(solution, you, "seat" not in given, length, Random(seed))
    own = {"drill": length, "seat": given.whole_or_none("seat"), "seed": seed}
    question = question_of("play", given, setup, **own)
    _introduce(question, seed)
    return run_drill(question, solution, dealt, _names(setup.players, you))


def _introduce(question: Question, seed: int) -> None:
    for remark in question.notes:
        note(remark)
    tell(f"{in_words(question.setup)}. The seed is {seed}.")


def _keep_earlier_record(path: str) -> None:
    """Copy what `friday.txt` holds to `friday.1.txt`, or to the next number that is free."""
    if not os.path.isfile(path) or is_stream(path) or not os.path.getsize(path):
        return
    stem, suffix = os.path.splitext(path)
    copy = next(name for n in count(1) if not os.path.lexists(name := f"{stem}.{n}{suffix}"))
    try:
        earlier = Path(path).read_bytes()
    except OSError as error:
        reason = f"what it holds cannot be kept ({error.strerror}). Try another."
        raise QuestionError(f"--record {shown(path)}: {reason}") from None
    write_whole(copy, earlier, "--record")
    note(f"what {shown(path)} held is now in {shown(copy)}.")


def _play_and_keep(practice: "Practice", path: str | None) -> None:
    """A file is written after every turn, in case the terminal is closed. A stream, only once."""
    try:
        while practice.step():
            if path is not None and not is_stream(path):
                with suppress(QuestionError):  # another program may have it open just now
                    write_whole(path, practice.text, "--record")
    except (EOFError, KeyboardInterrupt):
        tell("\nThe game stops here.")
    finally:
        try:
            if path is not None:
                write_whole(path, practice.text, "--record")
        except QuestionError as fault:
            note(f"{fault} Here is the record:\n{practice.text}")
    tell("")


def _read_table(given: Given) -> tuple[Setup, int]:
    """The game, and your seat in it, from 0. There is an opponent unless the goal needs none."""
    if not asks_solo_goal(given) and "players" not in given:
        given.put("players", 2)
    you, players = given.whole("seat", 1) - 1, given.whole("players", 1)
    if you >= players:
        raise given.refusal("seat", f"give a seat from 1 to {players}, or more --players.")
    setup, starter = read_game(given, has_games=given.whole("games") > 1 and players > 1)
    setup = setup if starter.by_winner else setup._replace(starter=starter)
    styles = list(setup.styles)
    if "opponents" in given:  # they are all but you, and not all but seat 1
        styles[0], styles[you] = styles[you], styles[0]
    return setup._replace(styles=tuple(styles)), you


def _names(players: int, you: int) -> list[str]:
    others = ["Solver"] * 2 if players == 2 else [f"Solver {n + 1}" for n in range(players)]
    return [YOU if player == you else name for player, name in enumerate(others)]


class Practice:
    """`you` is the player at the keyboard. `lines` are those that the record begins with."""

    def __init__(
        self, solution: Solution, you: int, games: int, random: Random, lines: list[str]
    ) -> None:
        self.solution, self.you, self.random, self.lines = solution, you, random, lines
        self.setup, self.rules = solution.setup, solution.setup.rules
        self.names = _names(self.setup.players, you)
        self.evening = Evening(self.setup, self.names)
        self._game, self._games = 1, games
        self._throws = list[str]()  # of the turn that is being played
        self._between = between_dice(self.rules)

    @property
    def record(self) -> PlayRecord:
        record = self.evening.record()
        names = self.names[: len(record.turns)]
        return record._replace(results={name: record.results[name] for name in names})

    @property
    def text(self) -> str:
        unfinished = [f"# Unfinished turn: {' '.join(self._throws)}"] if self._throws else []
        return "".join(f"{line}\n" for line in self.lines + unfinished)

    def step(self) -> bool:
        """Play the next turn, roll-off or choice. The result is whether the game goes on."""
        state = self.evening.state
        if isinstance(state, InTurn):
            self._turn(state)
        elif isinstance(state, RollOff):
            self._roll_off(state)
        elif isinstance(state, StarterChoice):
            self._choose_starter(state)
        elif isinstance(state, GameOver):
            return self._end_game(state)
        return True

    def _end_game(self, state: GameOver) -> bool:
        tell(commentary.ending(state, self.names), "bold")
        if self._games > 1:
            tell(commentary.balance(self.setup, self.evening.results(), self._game, self._games))
        if self._game == self._games:
            return False
        self.evening.next_game(self._game * self.setup.starter.shift % self.setup.players)
        self._game += 1
        return True

    def _turn(self, state: InTurn) -> None:
        name, is_yours = self.names[state.player], state.player == self.you
        if not state.progress.scores and (stakes := commentary.stakes(state.progress, self.names)):
            tell(f"\n{stakes}")
        style, facts = "" if is_yours else "dim", commentary.to_beat(state)
        if is_yours:
            tell_heading("Your turn", facts)
        else:
            tell(f"\n{name} to throw. {facts}".rstrip(), style)
        choose = partial(self._your_move if is_yours else self._their_move, state)
        play = play_turn(self.rules, state.position, choose, partial(self._throw, style))
        if not turn_or_none(" ".join(self._throws), self.rules):
            self._throws[-1] = f"[]{self._throws[-1]}"  # which no score can be taken for
        self.lines.append(f"{name}: {' '.join(self._throws)}")
        self.evening.add(state, play, len(self.lines))
        self._throws = []
        tell(f"  Score: {exact(play.score)}" if play.score else "  Bust", style or "bold")

    def _throw(self, style: str, position: Position) -> Dice:
        dice = throw_dice(self.random, self.rules, position)
        self._throws.append(written_throw(position.cargo, dice, self._between))
        lying = commentary.lying(self.rules.throw(position, dice))
        tell(f"  {small_dice(dice, self.rules)}: {lying}", style)
        return dice

    def _your_move(self, state: InTurn, position: Position) -> Keep:
        return graded_move(self.solution, state, position, len(self.lines) + 1).played.kept

    def _their_move(self, state: InTurn, position: Position) -> Keep:
        turn = self.solution.turn_in(state)
        keep = turn.in_style(position)
        tell(f"  {move_name(position.cargo, turn.move(position, keep))}", "dim")
        return keep

    def _roll_off(self, state: RollOff) -> None:
        level = list(state.chances())
        (player,) = self.random.choices(level)
        loses = state.progress.round.goal.last_at_stake
        among = ", ".join(self.names[each] for each in level)
        tell(f"\nRoll-off: {among}. {'Loser' if loses else 'Winner'}: {self.names[player]}.")
        self.lines.append(f"{'loser' if loses else 'winner'}: {self.names[player]}")
        self.evening.state = state.throw(player)

    def _choose_starter(self, state: StarterChoice) -> None:
        choices = self.solution.starters(state)
        player = choices[0].seat - 1
        if state.player == self.you:
            hint = commentary.starter_hint(choices, self.names)
            player = ask_starter(self.names, self.you, player, hint)
            if not (chosen := next(each for each in choices if each.seat == player + 1)).best:
                tell(commentary.starter_mistake(choices[0], chosen, self.names), "bold red")
        tell(f"\nAdmiral: {self.names[state.player]}. Chosen to start: {self.names[player]}.")
        self.lines.append(f"starter: {self.names[player]}")
        self.evening.state = state.play(player)
