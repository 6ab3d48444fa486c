"""A record of play: the turns of an evening, what its games paid, and how a throw is written."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.engine.effort import with_lookahead
from solver.errors import QuestionError
from solver.game.dice import Dice
from solver.game.goals import Pot
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.starters import STARTERS, StarterRule
from solver.game.state import (
    GameOver,
    InTurn,
    PlayState,
    RollOff,
    TurnPlay,
    start,
    started_by,
)
from solver.game.styles import BEST
from solver.numerals import counted, weighted
from solver.options.admit import admit
from solver.options.given import Given
from solver.options.setup import read_setup
from solver.reviews.words import name_key


class SeatedPlayers(NamedTuple):
    """A game, and the names by player. Those who have had no turn may be missing from the end."""

    setup: Setup
    names: tuple[str, ...]


class PlayedTurn(NamedTuple):
    line: int
    seating: SeatedPlayers
    start: InTurn
    play: TurnPlay

    @property
    def name(self) -> str:
        return self.seating.names[self.start.player]


class PlayRecord(NamedTuple):
    """`results` has what the finished `games` paid each person, and `played` how many of them the
    person sat through. `seating` and `pot` are those at the `end`."""

    turns: Sequence[PlayedTurn]
    results: Mapping[str, Fraction]
    played: Mapping[str, int]
    games: int
    pot: Fraction
    seating: SeatedPlayers
    end: PlayState
    starter: StarterRule | None = None  # for a score sheet, which does not say who starts

    @property
    def names(self) -> list[str]:
        """Everybody, in the order in which they came to the table."""
        return list(self.results)


def read_game(given: Given, has_games: bool) -> tuple[Setup, StarterRule]:
    """A game from the start of a round, and who starts the next if the evening `has_games`."""
    given.ignore("scores", "to_beat", "after", "leader_used")
    if given.whole("players") == 1 and "rounds" not in given:
        given.remove("players")
    for name, of_a_match in ("scoring", "cargo"), ("finish_round", False):  # in a rules file too
        if given.value(name) == of_a_match and not given.any_of("first_to", "rounds"):
            raise given.refusal(name, "a match needs a length. Add --first-to N or --rounds N.")
    starter, setup = STARTERS.get(given.text("starter")), read_setup(given, needs_mover=False)
    if has_games:  # so --starter has an effect, even outside a match
        given.notes = [note for note in given.notes if note.option != "starter"]
    return setup, starter or setup.starter


class Evening:
    """Games one after another. `table` is the game, and `players` has each name's number in it."""

    def __init__(self, setup: Setup, names: Sequence[str]) -> None:
        self.state, self.turns = start(setup), list[PlayedTurn]()
        self.has_begun = False  # whether the present game has a turn
        self._spellings, self._results = dict[str, str](), dict[str, Fraction]()
        self._games, self._played, self._round_start = 0, Counter[str](), 0  # among the turns
        self._antes, self._pot = defaultdict[str, Fraction](Fraction), Fraction(0)  # of this game
        self._sit(setup, names)

    def _sit(self, table: Setup, names: Sequence[str]) -> None:
        self.table = table
        self.names = tuple(self._spellings.setdefault(name_key(name), name) for name in names)
        self._seating = SeatedPlayers(table, self.names)
        self.players = {name_key(name): player for player, name in enumerate(names)}
        self._results |= {name: self._results.get(name, Fraction(0)) for name in self.names}

    def name(self, player: int) -> str:
        return self.names[player] if player < len(self.names) else f"player {player + 1}"

    def add(self, state: InTurn, play: TurnPlay, line: int) -> None:
        progress = state.progress
        if not progress.scores and not progress.breaks:
            self._round_start = len(self.turns)
            if progress.round.goal.ante:
                pot = progress.round.prizes[0]
                for name in self.names:
                    self._antes[name] += (pot - self._pot) / self.table.players
                self._pot = pot
        self.turns.append(PlayedTurn(line, self._seating, state, play))
        self.state, self.has_begun = state.end(play.score, play.rolls_left), True

    def next_game(self, starter: int) -> PlayState:
        """Count the game that is over, and begin another. A new match begins at nothing all."""
        self._close_game()
        self.state = started_by(self.table, starter)
        return self.state

    def _close_game(self) -> None:
        self._results, self._games = self.results(), self._games + 1
        self._played.update(self.names)
        self._antes.clear()
        self._pot, self.has_begun = Fraction(0), False
        if any(self.table.standings) or self.table.played:
            zeros = (0,) * self.table.players
            self._sit(self.table._replace(standings=zeros, played=0), self.names)
            admit(with_lookahead(self.table))

    def seat(self, names: Sequence[str]) -> None:
        """Change the players between rounds. A round that is to be replayed keeps its pot."""
        if final_payoffs(self.state) is not None:
            self._close_game()
        table = round = _seated(self.table, self.names, names)
        if self.has_begun:
            round = table._replace(repeats=self.state.progress.round.repeats)
            if table.goal.ante:
                round = round._replace(goal=Pot(int(self._pot) + len(names)))
        self._sit(table, names)
        self.state = start(round)

    def results(self) -> dict[str, Fraction]:
        """What the finished games paid each person, less their antes."""
        results = dict(self._results)
        if (payoffs := final_payoffs(self.state)) is not None:
            for name, payoff in zip(self.names, payoffs):
                results[name] += payoff + self.state.progress.antes
            for name, antes in self._antes.items():
                results[name] -= antes
        return results

    def round_winners(self, pick: Callable[..., object] = max) -> list[int]:
        """The players with the best score in the last round, or with `min` the worst. A roll-off
        may have parted them."""
        last = self.turns[self._round_start :][-len(self.names) :]
        goal, merit = self.table.goal, self.table.rules.merit
        paid = None if goal.solo or goal.is_match else final_payoffs(self.state)
        ranks = {
            turn.start.player: (paid[turn.start.player] if paid else 0, merit(turn.play.score))
            for turn in last
        }
        return [player for player, rank in ranks.items() if rank == pick(ranks.values())]

    def winners(self, pick: Callable[..., object] = max) -> list[int]:
        """The players who come first, or with `min` last, in the last round, game or evening."""
        results, sign = self.results(), self.table.goal.sign(self.table.rules)
        tallies = [
            final_payoffs(self.state) or self.state.progress.standings,
            [sign * results[name] for name in self.names],
        ]
        return self.round_winners(pick) + [
            player
            for tally in filter(any, tallies)
            for player, own in enumerate(tally)
            if own == pick(tally)
        ]

    def record(self) -> PlayRecord:
        is_over = final_payoffs(self.state) is not None
        played = self._played + Counter(self.names if is_over else ())
        games, seating = self._games + is_over, self._seating
        return PlayRecord(self.turns, self.results(), played, games, self._pot, seating, self.state)


def final_payoffs(state: PlayState) -> tuple[Fraction, ...] | None:
    """What a game pays each player, or None if turns are still to come. Roll-offs are shared."""
    if isinstance(state, GameOver):
        return tuple(map(Fraction, state.payoffs))
    if not isinstance(state, RollOff):
        return None
    if shared := state.shared():
        return final_payoffs(shared)
    endings = []
    for player, chance in state.chances().items():
        if (payoffs := final_payoffs(state.throw(player))) is None:
            return None
        endings.append((chance, payoffs))
    return weighted(endings)


def _seated(table: Setup, before: Sequence[str], names: Sequence[str]) -> Setup:
    """The game for other players. People keep their styles, and newcomers get the opponents'."""
    goal, count = table.goal, len(names)
    if (count == 1) != (table.players == 1) and not goal.solo:
        raise QuestionError(f"this game is not for {counted(count, 'player')}. Split the record.")
    if table.prizes[-1] < 0 and count != table.players:
        raise QuestionError("prizes below 0 are for one number of players. Split the record.")
    if goal == Pot(table.players):
        goal = Pot(count)
    own = dict(zip(map(name_key, before), table.styles))
    usual = table.styles[-1] if len(set(table.styles[1:])) < 2 else BEST
    styles = tuple(own.get(name_key(name), usual) for name in names)
    zeros = (0,) * count if goal.is_match else ()
    table = table._replace(goal=goal, players=count, styles=styles, standings=zeros)
    admit(with_lookahead(table))
    return table


def between_dice(rules: Rules) -> str:
    """A comma, where digits side by side could be read as one die or as a score."""
    return "," if rules.faces > 9 or max(rules.scores()) >= 10 ** (rules.dice - 1) else ""


def written_throw(kept: Dice | None, thrown: Dice, between: str) -> str:
    """`[4]6`"""
    in_brackets = f"[{between.join(map(str, kept))}]" if kept else ""
    return in_brackets + between.join(map(str, thrown))
