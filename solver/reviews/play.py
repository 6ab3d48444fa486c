"""play: a game against the solver, with a tutor, written down as a record."""

import os
from functools import partial
from random import Random, SystemRandom
from shlex import quote
from typing import Annotated, Unpack

from solver.answers.question import question_of
from solver.answers.solution import Solution
from solver.game.dice import Dice
from solver.game.rules import Keep, Position
from solver.game.setup import Setup
from solver.game.state import GameOver, InTurn, RollOff, StarterChoice, play_turn
from solver.numerals import exact
from solver.options.catalog import GameOptions, Option, PathArg, Seed
from solver.options.command import command
from solver.options.given import Given, read_options
from solver.options.goals import asks_solo_goal
from solver.options.readers import whole
from solver.output.files import check_writable, write_whole
from solver.output.wording import in_words
from solver.reviews import commentary
from solver.reviews.prompts import ask_move, ask_starter, tell
from solver.reviews.reading import read_whole_game
from solver.reviews.record import (
    STARTER,
    WINNER,
    Evening,
    PlayRecord,
    between_dice,
    written_throw,
)
from solver.reviews.review import Review, grade, review_of

_SEEDS = 10**9


_SEAT = Option("N", "Your seat in the first round (default 1).", whole(1))
_RECORD = Option("FILE", "Keep the game in this file, for review.")


@command(
    "Play",
    "Practise against the solver, with a tutor.",
    "",
    "--players 3 --first-to 2 --opponents ahead",
    "--seed 7 --record game.txt",
    is_interactive=True,
)
def play(
    *,
    seat: Annotated[int | None, _SEAT] = None,
    seed: Seed = None,
    record: Annotated[PathArg | None, _RECORD] = None,
    **options: Unpack[GameOptions],
) -> Review:
    """Play a round or a match by typing your moves. The result is its review."""
    given = read_options(play, {"seat": seat, "seed": seed, "record": record, **options})
    setup, you = _read_table(given)
    path = given.text("record") if "record" in given else None
    chosen = given.whole("seed", SystemRandom().randrange(_SEEDS))
    if path is not None:
        check_writable(path, "--record")
    question = question_of("review", given, setup, quote(path or "RECORD"))
    heading = [f"# Played with seed {chosen}. To review it:", f"# {question.command_line()}"]
    solution = Solution(setup)
    solution.turn(setup)  # a game that cannot be solved is refused before it begins
    practice = Practice(solution, you, Random(chosen), [" ".join(h.split()) for h in heading])
    tell(f"{in_words(setup)}. The seed is {chosen}.")
    _play_and_keep(practice, path)
    return review_of(question, practice.record, solution, has_file=path is not None)


def _play_and_keep(practice: "Practice", path: str | None) -> None:
    """A file is written after every turn, in case the terminal is closed. A pipe, only once."""

    def keep() -> None:
        if path is not None:
            write_whole(path, practice.text, "--record")

    try:
        while practice.step():
            if path is not None and (os.path.isfile(path) or not os.path.exists(path)):
                keep()
    except (EOFError, KeyboardInterrupt):
        tell("\nThe game stops here.")
    finally:
        keep()
    tell("")


def _read_table(given: Given) -> tuple[Setup, int]:
    """The game, and your seat in it, from 0. There is an opponent unless the goal needs none."""
    if not asks_solo_goal(given) and "players" not in given:
        given.put("players", 2)
    you, players = given.whole("seat", 1) - 1, given.whole("players", 1)
    if you >= players:
        raise given.refusal("seat", f"give a seat from 1 to {players}, or more --players.")
    setup = read_whole_game(given, "play")
    styles = list(setup.styles)
    if "opponents" in given:  # they are all but you, and not all but seat 1
        styles[0], styles[you] = styles[you], styles[0]
    return setup._replace(styles=tuple(styles)), you


class Practice:
    """`you` is the player at the keyboard. `lines` are those that the record begins with."""

    def __init__(self, solution: Solution, you: int, random: Random, lines: list[str]) -> None:
        self.solution, self.you, self.random, self.lines = solution, you, random, lines
        self.setup, self.rules = solution.setup, solution.setup.rules
        self.names = [self._name(player) for player in range(self.setup.players)]
        self.evening = Evening(self.setup, self.names)
        self._throws = list[str]()  # of the turn that is being played
        self._between = between_dice(self.rules)

    def _name(self, player: int) -> str:
        if player == self.you:
            return "You"
        return "Solver" if self.setup.players == 2 else f"Solver {player + 1}"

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
            tell(commentary.ending(state, self.names))
        return not state.over

    def _turn(self, state: InTurn) -> None:
        name = self.names[state.player]
        if not state.progress.scores:
            tell(commentary.new_round(state.progress, self.names))
        tell(commentary.new_turn(state, name))
        play = play_turn(self.rules, state.position, partial(self._move, state), self._throw)
        self.evening.add(state, play, len(self.lines) + 1)
        self.lines.append(f"{name}: {' '.join(self._throws)}")
        self._throws = []
        tell(f"  Score: {exact(play.score)}" if play.score else "  Bust")

    def _throw(self, position: Position) -> Dice:
        faces, count = range(1, self.rules.faces + 1), self.rules.in_hand(position)
        dice = tuple(sorted(self.random.choices(faces, self.rules.weights, k=count), reverse=True))
        self._throws.append(written_throw(position.cargo, dice, self._between))
        tell(commentary.throw(dice, self.rules.throw(position, dice)))
        return dice

    def _move(self, state: InTurn, position: Position) -> Keep:
        turn = self.solution.turn_in(state)
        if state.player != self.you:
            keep = turn.in_style(position)
            tell(commentary.move(position, turn.move(position, keep)))
            return keep
        moves = turn.moves(position)
        hint = commentary.hint(self.setup, position, moves)
        keep = ask_move(self.rules, position, moves[0].kept, hint)
        if (graded := grade(self.solution, state, position, keep, "You", 0, "")).cost:
            tell(commentary.mistake(self.setup, graded))
        return keep

    def _roll_off(self, state: RollOff) -> None:
        level = list(state.chances())
        (player,) = self.random.choices(level)
        loses = state.progress.round.goal.last_at_stake
        among = ", ".join(self.names[each] for each in level)
        tell(f"\nRoll-off: {among}. {'Loser' if loses else 'Winner'}: {self.names[player]}.")
        self.lines.append(f"{'# loser' if loses else WINNER}: {self.names[player]}")
        self.evening.state = state.throw(player)

    def _choose_starter(self, state: StarterChoice) -> None:
        choices = self.solution.starters(state)
        player = choices[0].seat - 1
        if state.player == self.you:
            hint = commentary.starter_hint(choices, self.names)
            player = ask_starter(self.names, self.you, player, hint)
            if not (chosen := next(each for each in choices if each.seat == player + 1)).best:
                tell(commentary.starter_mistake(choices[0], chosen, self.names))
        tell(f"\nAdmiral: {self.names[state.player]}. Chosen to start: {self.names[player]}.")
        self.lines.append(f"{STARTER}: {self.names[player]}")
        self.evening.state = state.play(player)
