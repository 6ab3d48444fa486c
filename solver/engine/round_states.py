"""The states of a round, seat by seat, and where each outcome of a turn leads."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from solver.engine.shortcuts import cargo_table
from solver.engine.turn import Turn
from solver.game.rules import BUST, Score
from solver.game.setup import Setup

Label = Hashable  # as much of a player's identity as still matters: a seat, a style, or nothing
# The score sheet has a line (rank, label) for each player who is still in the places. Rank 0 is the
# score nearest to the place at stake. It comes first, and equal ranks stand in the order of play.
Sheet = tuple[tuple[int, Label], ...]
RoundState = tuple[int, Sheet]  # with the rolls that the seat to move has
Transition = tuple[int, int]  # the next seat's state, and the mover's line on its sheet
Row = tuple[int, ...]  # by outcome, the number of a transition


class Turns:
    """The different turns of a game, shared by all of its rounds, and the ranks of its scores."""

    def __init__(self, setup: Setup) -> None:
        self.rules, self.leader_sets_rolls = setup.rules, setup.leader_sets_rolls
        self._table = cargo_table(self.rules, setup.watches_dice)
        self._turns: dict[tuple[int, bool], Turn] = {}
        self.scores = setup.goal.nearest_first(self.rules)
        self.rank: dict[Score, int] = {score: rank for rank, score in enumerate(self.scores)}
        self.denominator: int = self.rules.die_ways ** (self.rules.dice * self.rules.rolls)

    def turn(self, seat: int, rolls: int) -> Turn:
        key = rolls, self.leader_sets_rolls and seat == 0
        if key not in self._turns:
            self._turns[key] = Turn(self.rules._replace(rolls=rolls), key[1], self._table)
        return self._turns[key]


class TurnBlock(NamedTuple):
    """The states of one seat that have the same number of rolls."""

    turn: Turn
    rows: list[Row]
    to_beat: list[Fraction]


class SeatStates(NamedTuple):
    """One seat's states, numbered block after block."""

    seat: int
    numbers: dict[RoundState, int]
    blocks: list[TurnBlock]
    transitions: list[Transition]


class RoundStates:
    """Every state that can follow a setup's scores, with a label for each seat.

    A mover who is out of the places gets the line `seat`, the first one past any sheet. A bust
    that takes no place gets the line `seat + 1`.
    """

    def __init__(self, turns: Turns, setup: Setup, labels: Sequence[Label]) -> None:
        self.turns, self.labels, self.places = turns, labels, setup.places
        self._no_place = None if setup.goal.prize_for_bust is None else turns.rank[BUST]
        self.seats: list[SeatStates] = []
        states = [self.state(setup.scores, setup.leader_used)]
        for seat in range(setup.seat, setup.players):
            states = self._add_seat(seat, states)
        self.finishes = [level_groups(sheet) for _, sheet in states]
        self.size = sum(len(seat.numbers) for seat in self.seats)

    def state(self, scores: Sequence[Score], rolls: int | None) -> RoundState:
        sheet: Sheet = ()
        for score, label in zip(scores, self.labels, strict=False):
            if (rank := self.turns.rank[score]) != self._no_place:
                sheet = enter(sheet, rank, label, self.places)[0]
        return rolls or self.turns.rules.rolls, sheet

    def _add_seat(self, seat: int, states: list[RoundState]) -> list[RoundState]:
        """Add a seat's states, and give those of the next seat, sorted by their rolls."""
        reached: dict[tuple[RoundState, int | None], int] = {}
        blocks = [
            self._block(seat, rolls, [sheet for _, sheet in alike], reached)
            for rolls, alike in groupby(states, lambda state: state[0])
        ]
        is_last = seat == len(self.labels) - 1
        targets = [(_order_only(state) if is_last else state, line) for state, line in reached]
        following = sorted(dict.fromkeys(state for state, _ in targets), key=lambda s: s[0])
        numbers = {state: number for number, state in enumerate(following)}
        transitions = [(numbers[state], seat if line is None else line) for state, line in targets]
        if is_last:
            blocks, transitions = _merged(blocks, transitions)
        numbered = {state: number for number, state in enumerate(states)}
        self.seats.append(SeatStates(seat, numbered, blocks, transitions))
        return following

    def _block(
        self,
        seat: int,
        rolls: int,
        sheets: list[Sheet],
        reached: dict[tuple[RoundState, int | None], int],
    ) -> TurnBlock:
        turn, label, rows = self.turns.turn(seat, rolls), self.labels[seat], []
        results = [(used or rolls, self.turns.rank[score]) for score, used in turn.outcomes]
        places, no_place = self.places, self._no_place
        for sheet in sheets:
            row = []
            for limit, rank in results:
                to, line = (
                    (sheet, seat + 1) if rank == no_place else enter(sheet, rank, label, places)
                )
                row.append(reached.setdefault(((limit, to), line), len(reached)))
            rows.append(tuple(row))
        return TurnBlock(turn, rows, [self.turns.scores[s[0][0]] if s else BUST for s in sheets])


def enter(sheet: Sheet, rank: int, label: Label, places: int) -> tuple[Sheet, int | None]:
    """The sheet with one more result, and that result's line, or None if it is out of the places.

    A player who is behind `places` others stays behind them, so the sheet forgets that player.
    """
    line = len(sheet)
    while line and sheet[line - 1][0] > rank:
        line -= 1
    if line >= places and sheet[line - 1][0] < rank:
        return sheet, None
    sheet = (*sheet[:line], (rank, label), *sheet[line:])
    if len(sheet) > places and sheet[places][0] != sheet[places - 1][0]:
        sheet = sheet[:places]
    return sheet, line


def _order_only(state: RoundState) -> RoundState:
    """Once everybody has played, only the order of the players matters."""
    ranks: dict[int, int] = {}
    return 0, tuple([(ranks.setdefault(rank, len(ranks)), label) for rank, label in state[1]])


def level_groups(sheet: Sheet) -> tuple[tuple[Label, ...], ...]:
    """The labels of level players, in order of place."""
    return tuple(tuple(label for _, label in level) for _, level in groupby(sheet, lambda e: e[0]))


def _merged(
    blocks: list[TurnBlock], transitions: list[Transition]
) -> tuple[list[TurnBlock], list[Transition]]:
    distinct: dict[Transition, int] = {}
    renumber = [distinct.setdefault(each, len(distinct)) for each in transitions].__getitem__
    merged = [b._replace(rows=[tuple(map(renumber, row)) for row in b.rows]) for b in blocks]
    return merged, list(distinct)
