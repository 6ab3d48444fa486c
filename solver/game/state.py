"""The state of play: a game stepped through one throw or one move at a time.

A state is one of four kinds. `start` gives the first, and `throw` and `play` give the next.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from solver.game.dice import Dice
from solver.game.frozen import FrozenDict
from solver.game.match import (
    RoundResult,
    after_round,
    is_over,
    leaders,
    round_is_over,
    round_result,
    summed_result,
)
from solver.game.places import (
    Finish,
    expected_prizes,
    finish_of,
    next_roll_off,
    put_ahead,
    tied_seats,
)
from solver.game.rules import STOP, Keep, Position, Rules, Score
from solver.game.setup import Setup, rotated


class Progress(NamedTuple):
    """The round being played and its scores so far. Players are numbered by first-round seat."""

    round: Setup  # as it began
    players: tuple[int, ...]  # the player in each seat of this round
    scores: tuple[Score, ...]
    rolls: int  # that the next seat has
    repeats: int | None  # that each round of the game begins with
    antes: int = 0  # that each player has paid for replays
    breaks: "tuple[Progress, Finish] | None" = None  # the round whose tie this one settles

    @property
    def now(self) -> Setup:
        """The round as it stands, as a question about the seat to move would give it."""
        used = self.rolls if self.round.leader_sets_rolls and self.scores else None
        return self.round._replace(scores=tuple(map(Fraction, self.scores)), leader_used=used)

    @property
    def standings(self) -> tuple[Any, ...]:
        """The standings of a match by player, in a tie-break too. Outside one there are none."""
        counts = self.breaks[0] if self.breaks else self
        return tuple(points for _, points in sorted(zip(counts.players, counts.round.standings)))

    def in_round(self, round: Setup, players: tuple[int, ...]) -> "Progress":
        return self._replace(round=round, players=players, scores=(), rolls=round.rules.rolls)


@dataclass(frozen=True, slots=True)
class PlayState:
    """Either a player has `moves`, or the dice have `chances`, or the game is `over`."""

    progress: Progress

    @property
    def over(self) -> bool:
        return False

    @property
    def player(self) -> int | None:
        """Whose turn or choice it is."""
        return None

    @property
    def moves(self) -> list[Any]:
        return []

    def chances(self) -> dict[Any, Fraction]:
        return {}


@dataclass(frozen=True, slots=True)
class InTurn(PlayState):
    """A player's turn. Its chance outcomes are throws, and its moves are the dice to keep."""

    position: Position

    @property
    def player(self) -> int:
        return self.progress.players[len(self.progress.scores)]

    @property
    def in_hand(self) -> int:
        return self.progress.round.rules.in_hand(self.position)

    @property
    def is_fresh(self) -> bool:
        """Whether the turn's first throw is still to come."""
        return self.position.rolls_left == self.progress.rolls

    @property
    def moves(self) -> list[Keep]:
        return [] if self.in_hand else self.progress.round.rules.moves(self.position)

    def chances(self) -> dict[Dice, Fraction]:
        return throw_chances(self.progress.round.rules, self.in_hand)

    def throw(self, dice: Dice) -> PlayState:
        return _at(self.progress, self.progress.round.rules.throw(self.position, dice))

    def play(self, keep: Keep) -> PlayState:
        rules = self.progress.round.rules
        if keep is STOP:
            return self.end(rules.score(self.position), self.position.rolls_left)
        return InTurn(self.progress, rules.pick_up(self.position, keep))

    def end(self, score: Score, rolls_left: int) -> PlayState:
        """The state after this turn has ended on a score, with some rolls unused."""
        progress, rolls = self.progress, self.progress.rolls
        if progress.round.leader_sets_rolls and not progress.scores:
            rolls -= rolls_left
        return _next_turn(progress._replace(scores=(*progress.scores, score), rolls=rolls))


@dataclass(frozen=True, slots=True)
class RollOff(PlayState):
    """Level `seats` roll for a place of the `finish`, or with no finish for the match.

    Its chance outcomes are players: the one who takes the place.
    """

    seats: tuple[int, ...]
    finish: Finish | None

    def chances(self) -> dict[int, Fraction]:
        players = (self.progress.players[seat] for seat in self.seats)
        return dict.fromkeys(players, Fraction(1, len(self.seats)))

    def throw(self, player: int) -> PlayState:
        seat, seats = self.progress.players.index(player), range(len(self.progress.players))
        if self.finish is None:
            return _game_over(self.progress, [int(each == seat) for each in seats])
        return _settle(self.progress, put_ahead(self.finish, seat))

    def shared(self) -> PlayState | None:
        """The end of the game with the prizes shared, if no more than prizes depend on this."""
        if self.finish is None or self.progress.breaks or self.progress.round.goal.is_match:
            return None
        return _pay(self.progress, self.finish)


@dataclass(frozen=True, slots=True)
class StarterChoice(PlayState):
    """The winner of a round chooses who starts the next. Its moves are players."""

    winner: int  # a seat

    @property
    def player(self) -> int:
        return self.progress.players[self.winner]

    @property
    def moves(self) -> list[int]:
        table, players = self.progress.round, self.progress.players
        return [players[seat] for seat in table.starter.seats(self.winner, table.players)]

    def play(self, player: int) -> PlayState:
        return _next_round(self.progress, self.progress.players.index(player))


@dataclass(frozen=True, slots=True)
class GameOver(PlayState):
    payoffs: tuple[Score, ...]  # by player

    @property
    def over(self) -> bool:
        return True


def start(setup: Setup, position: Position | None = None) -> PlayState:
    """The game from a setup's scores on. The seat to move may be at some position of its turn."""
    players = tuple(range(setup.players))
    progress = Progress(setup, players, setup.scores, setup.turn_rules.rolls, setup.repeats)
    return _next_turn(progress) if position is None else _at(progress, position)


def started_by(setup: Setup, player: int) -> PlayState:
    """A new game at the same table, in which every player keeps their number."""
    players = rotated(tuple(range(setup.players)), player)
    return _next_turn(start(setup).progress.in_round(setup.started_by(player), players))


@lru_cache(64)
def throw_chances(rules: Rules, count: int) -> dict[Dice, Fraction]:
    throws = rules.throws(count) if count else []
    return FrozenDict({dice: Fraction(ways, rules.die_ways**count) for dice, ways in throws})


class TurnPlay(NamedTuple):
    """The move in each position with a choice, and how the turn ended."""

    choices: tuple[tuple[Position, Keep], ...]
    score: Score
    rolls_left: int


def play_turn(
    rules: Rules,
    position: Position,
    choose: Callable[[Position], Keep],
    throw: Callable[[Position], Dice],
) -> TurnPlay:
    """Play a turn out from a position.

    `choose` gives the move where there is a choice, and `throw` says how the dice in hand fall.
    """
    choices = []
    while position.rolls_left:
        if position.cargo is not None:
            if not rules.keep_sizes(position):
                break
            keep = choose(position)
            choices.append((position, keep))
            if keep is STOP:
                break
            position = rules.pick_up(position, keep)
        position = rules.throw(position, throw(position))
    return TurnPlay(tuple(choices), rules.score(position), position.rolls_left)


def after_tie_break(progress: Progress, player: int) -> PlayState:
    """The state once a player has taken the place that a tie-break is about."""
    assert progress.breaks
    tied_round, finish = progress.breaks
    return _settle(tied_round, put_ahead(finish, tied_round.players.index(player)))


def _at(progress: Progress, position: Position) -> PlayState:
    """A turn in which nothing is left to throw or to choose ends by itself."""
    rules, state = progress.round.rules, InTurn(progress, position)
    if position.rolls_left and (position.cargo is None or rules.moves(position) != [STOP]):
        return state
    return state.end(rules.score(position), position.rolls_left)


def _next_turn(progress: Progress) -> PlayState:
    if not round_is_over(progress.round, progress.scores):
        return InTurn(progress, Position((), None, progress.rolls))
    return _end_round(progress)


def _end_round(progress: Progress) -> PlayState:
    round, players = progress.round, progress.players
    if round.goal.solo:
        payoffs = (round.goal.payoff(round.rules, Fraction(score)) for score in progress.scores)
        return _game_over(progress, list(payoffs))
    if round.goal.sums_cargo:
        return _count_round(progress, summed_result(round, progress.scores))
    finish = finish_of(round, progress.scores)
    tied = tied_seats(finish)
    if tied and round.tie_rule.replays:
        paid = progress._replace(antes=progress.antes + round.goal.ante)
        return _next_turn(paid.in_round(round.replay(), rotated(players, round.starter.shift)))
    if tied and round.tie_rule.plays_off:
        waiting = progress._replace(breaks=progress.breaks or (progress, finish))
        return _next_turn(waiting.in_round(round.tie_break(tied), tuple(players[s] for s in tied)))
    return _settle(progress, finish)


def _settle(progress: Progress, finish: Finish) -> PlayState:
    """Roll off for each place that needs it, and then pay the prizes."""
    round = progress.round
    if level := next_roll_off(round, finish):
        return RollOff(progress, level, finish)
    if progress.breaks:
        return after_tie_break(progress, progress.players[finish[0][0]])
    if round.goal.is_match:
        return _count_round(progress, round_result(round, finish[: round.places]))
    return _pay(progress, finish)


def _pay(progress: Progress, finish: Finish) -> PlayState:
    round = progress.round
    prizes = expected_prizes(round, finish)
    payoffs = [prizes.get(seat, round.goal.prize_for_bust or 0) for seat in range(round.players)]
    return _game_over(progress, [payoff - progress.antes for payoff in payoffs])


def _count_round(progress: Progress, result: RoundResult) -> PlayState:
    table = after_round(progress.round, result, progress.repeats)
    progress = progress._replace(round=table)
    if is_over(table, table.standings, table.played):
        top = leaders(table.standings)
        if len(top) > 1:
            return RollOff(progress, top, None)
        return _game_over(progress, table.goal.final_payoffs(table.standings))
    if table.starter.winner_chooses and result.winner is not None:
        return StarterChoice(progress, result.winner)
    return _next_round(progress, *table.starter.seats(result.winner, table.players))


def _next_round(progress: Progress, starter: int) -> PlayState:
    round, players = progress.round.started_by(starter), rotated(progress.players, starter)
    return _next_turn(progress.in_round(round, players))


def _game_over(progress: Progress, by_seat: list[Any]) -> PlayState:
    return GameOver(progress, rotated(tuple(by_seat), progress.players.index(0)))
