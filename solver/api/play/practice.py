"""A game against the solver, stepped through the state of play, told and written down."""

from random import Random

from solver.answers.solution import Solution
from solver.api.play.prompts import ask_move, ask_starter, tell
from solver.game.record import (
    STARTER,
    WINNER,
    PlayedTurn,
    PlayRecord,
    TurnPlay,
    between_dice,
    written_throw,
)
from solver.game.rules import STOP, Keep, Position
from solver.game.state import GameOver, InTurn, RollOff, StarterChoice, start
from solver.numerals import exact
from solver.questions.review import grade
from solver.report import commentary


class Practice:
    """`you` is the player at the keyboard. `lines` are those that the record begins with."""

    def __init__(self, solution: Solution, you: int, random: Random, lines: list[str]) -> None:
        self.solution, self.you, self.random, self.lines = solution, you, random, lines
        self.setup, self.rules = solution.setup, solution.setup.rules
        self.names = [self._name(player) for player in range(self.setup.players)]
        self.state, self.turns = start(self.setup), list[PlayedTurn]()
        self._throws = list[str]()  # of the turn that is being played
        self._between = between_dice(self.rules)

    def _name(self, player: int) -> str:
        if player == self.you:
            return "You"
        return "Solver" if self.setup.players == 2 else f"Solver {player + 1}"

    @property
    def record(self) -> PlayRecord:
        return PlayRecord(self.names[: len(self.turns)], self.turns, self.state)

    @property
    def text(self) -> str:
        unfinished = [f"# Unfinished turn: {' '.join(self._throws)}"] * bool(self._throws)
        return "".join(f"{line}\n" for line in self.lines + unfinished)

    def step(self) -> bool:
        """Play the next turn, roll-off or choice. The result is whether the game goes on."""
        state = self.state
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
        rules, position, name = self.rules, state.position, self.names[state.player]
        if not state.progress.scores:
            tell(commentary.new_round(state.progress, self.names))
        tell(commentary.new_turn(state, name))
        choices = list[tuple[Position, Keep]]()
        while position.rolls_left:
            if position.cargo is not None:
                if rules.moves(position) == [STOP]:
                    break
                keep = self._move(state, position)
                choices.append((position, keep))
                if keep is STOP:
                    break
                position = rules.pick_up(position, keep)
            position = self._throw(position)
        play = TurnPlay(tuple(choices), rules.score(position), position.rolls_left)
        self.turns.append(PlayedTurn(len(self.lines) + 1, state, play))
        self.lines.append(f"{name}: {' '.join(self._throws)}")
        self.state, self._throws = self.turns[-1].end, []
        tell(f"  Score: {exact(play.score)}" if play.score else "  Bust")

    def _throw(self, position: Position) -> Position:
        faces, count = range(1, self.rules.faces + 1), self.rules.in_hand(position)
        dice = tuple(sorted(self.random.choices(faces, self.rules.weights, k=count), reverse=True))
        self._throws.append(written_throw(position.cargo, dice, self._between))
        after = self.rules.throw(position, dice)
        tell(commentary.throw(dice, after))
        return after

    def _move(self, state: InTurn, position: Position) -> Keep:
        turn = self.solution.turn_in(state)
        if state.player != self.you:
            keep = turn.in_style(position)
            tell(commentary.move(position, turn.move(position, keep)))
            return keep
        moves = turn.moves(position)
        hint = commentary.hint(self.setup, position, moves)
        keep = ask_move(self.rules, position, moves[0]._keep, hint)
        if (graded := grade(self.solution, state, 0, "You", position, keep)).cost:
            tell(commentary.mistake(self.setup, graded))
        return keep

    def _roll_off(self, state: RollOff) -> None:
        level = list(state.chances())
        (player,) = self.random.choices(level)
        loses = state.progress.round.goal.last_at_stake
        among = ", ".join(self.names[each] for each in level)
        tell(f"\nRoll-off: {among}. {'Loser' if loses else 'Winner'}: {self.names[player]}.")
        self.lines.append(f"{'# loser' if loses else WINNER}: {self.names[player]}")
        self.state = state.throw(player)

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
        self.state = state.play(player)
