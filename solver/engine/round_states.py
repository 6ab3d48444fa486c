"""The states of a round, seat by seat, and where each outcome of a turn leads.

The seat to move does not care about the whole list of scores so far, only about the *sheet*: the
players who can still take a place that pays, in order of place. Each has a *line*, (rank, label).
Rank 0 is the score nearest to the place at stake, which for a win is the highest. The label is as
much of the player's identity as matters: a seat, a style, or nothing.

With two paying places, seats as labels and 12 as the top score, the scores 9, 12, 7 give the sheet
((0, 1), (3, 0)). The 7 is forgotten. Many lists of scores have one sheet, and are solved once.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from solver.engine.shortcuts import cargo_table
from solver.engine.turn import Turn
from solver.game.rules import BUST, Score
from solver.game.setup import Setup
from solver.game.styles import TurnContext
from solver.numerals import whole_if_can

Label = Hashable
Sheet = tuple[tuple[int, Label], ...]  # equal ranks stand in the order of play
RoundState = tuple[int, Sheet]  # the rolls that the seat to move has, and the sheet
Transition = tuple[int, int]  # the number of the next seat's state, and the mover's line there
Transitions = tuple[int, ...]  # of one state: the number of each outcome's transition

# In place of a line, for a mover who does not get on the sheet:
OUT_OF_PLACES = -1  # too many players are ahead
UNPLACED_BUST = -2  # a bust, in a game where a bust has a prize of its own and takes no place

_REMEMBERED = 10_000  # lists of scores, which come again in every round of a match


class Turns:
    """The different turns of a game, shared by all of its rounds, and the ranks of its scores."""

    def __init__(self, setup: Setup) -> None:
        self.rules, self.leader_sets_rolls = setup.rules, setup.leader_sets_rolls
        self._table = cargo_table(self.rules, setup.watches_dice)
        self._turns: dict[tuple[int, bool], Turn] = {}
        self.scores = setup.goal.nearest_first(self.rules)
        self.rank = {whole_if_can(score): rank for rank, score in enumerate(self.scores)}
        self.denominator: int = self.rules.die_ways ** (self.rules.dice * self.rules.rolls)

    def turn(self, seat: int, rolls: int) -> Turn:
        """The turn of a seat that has `rolls`. A leader who sets the rolls has a turn of their own,
        whose outcomes also tell how many rolls were used."""
        sets_rolls = self.leader_sets_rolls and seat == 0
        key = rolls, sets_rolls
        if key not in self._turns:
            self._turns[key] = Turn(self.rules._replace(rolls=rolls), sets_rolls, self._table)
        return self._turns[key]


class TurnBlock(NamedTuple):
    """The states of one seat that have the same number of rolls, and so play the same turn. `rows`
    and `placed`, the scores on the sheet, have one entry for each state."""

    turn: Turn
    rows: list[Transitions]
    placed: list[list[Fraction]]

    def contexts(self, setup: Setup, seat: int) -> Iterator[TurnContext]:
        """For each state, what a style that watches the scores may go by."""
        for placed in self.placed:
            context = setup.context(seat, placed[0] if placed else BUST)
            yield context._replace(placed=tuple(placed))


class SeatStates(NamedTuple):
    """One seat's states, numbered block after block, and the distinct transitions out of them."""

    seat: int
    numbers: dict[RoundState, int]
    blocks: list[TurnBlock]
    transitions: list[Transition]
    turns: list[tuple[Turn, Transitions]]  # by state, its turn and where the outcomes lead


class RoundStates:
    """Every state that can follow a setup's scores. `labels` has a label for each seat.

    `finishes` are the states after the last seat, each as its groups of level players.
    """

    def __init__(self, turns: Turns, setup: Setup, labels: Sequence[Label]) -> None:
        self.turns, self.labels, self.places = turns, labels, setup.places
        self._unplaced_rank = None if setup.goal.prize_for_bust is None else turns.rank[BUST]
        self.seats: list[SeatStates] = []
        states = [self._state(setup.scores, setup.leader_used)]
        for seat in range(setup.seat, setup.players):
            states = self._add_seat(seat, states)
        self.finishes = [level_groups(sheet) for _, sheet in states]
        self.size = sum(len(seat.numbers) for seat in self.seats)
        self.number = lru_cache(_REMEMBERED)(self._number)

    def _number(self, scores: tuple[Score, ...], rolls: int | None) -> int:
        """The number of the state after some scores, among those of the seat to move."""
        seat = self.seats[len(scores) - self.seats[0].seat]
        return seat.numbers[self._state(scores, rolls)]

    def _state(self, scores: Sequence[Score], rolls: int | None) -> RoundState:
        """The state after some scores, where the leader left the others `rolls`."""
        sheet: Sheet = ()
        for score, label in zip(scores, self.labels, strict=False):
            if (rank := self.turns.rank[score]) != self._unplaced_rank:
                sheet = enter(sheet, rank, label, self.places)[0]
        return rolls or self.turns.rules.rolls, sheet

    def _add_seat(self, seat: int, states: list[RoundState]) -> list[RoundState]:
        """Add a seat's states, and give those of the next seat, sorted by their rolls."""
        reached: dict[tuple[RoundState, int], int] = {}
        blocks = [
            self._block(seat, rolls, [sheet for _, sheet in alike], reached)
            for rolls, alike in groupby(states, lambda state: state[0])
        ]
        is_last = seat == len(self.labels) - 1
        targets = [(_order_only(state) if is_last else state, line) for state, line in reached]
        following = sorted(dict.fromkeys(state for state, _ in targets), key=lambda s: s[0])
        numbers = {state: number for number, state in enumerate(following)}
        transitions = [(numbers[state], line) for state, line in targets]
        if is_last:
            blocks, transitions = _without_repeated_transitions(blocks, transitions)
        numbered = {state: number for number, state in enumerate(states)}
        turns = [(block.turn, row) for block in blocks for row in block.rows]
        self.seats.append(SeatStates(seat, numbered, blocks, transitions, turns))
        return following

    def _block(
        self, seat: int, rolls: int, sheets: list[Sheet], reached: dict[tuple[RoundState, int], int]
    ) -> TurnBlock:
        """The block of some sheets. `reached` numbers each new (next state, line) as it is met."""
        turn, label, rows = self.turns.turn(seat, rolls), self.labels[seat], []
        results = [(used or rolls, self.turns.rank[score]) for score, used in turn.outcomes]
        places, unplaced_rank = self.places, self._unplaced_rank
        for sheet in sheets:
            row = []
            for next_rolls, rank in results:
                if rank == unplaced_rank:
                    next_sheet, line = sheet, UNPLACED_BUST
                else:
                    next_sheet, line = enter(sheet, rank, label, places)
                row.append(reached.setdefault(((next_rolls, next_sheet), line), len(reached)))
            rows.append(tuple(row))
        placed = [[self.turns.scores[rank] for rank, _ in sheet] for sheet in sheets]
        return TurnBlock(turn, rows, placed)


def enter(sheet: Sheet, rank: int, label: Label, places: int) -> tuple[Sheet, int]:
    """The sheet with one more player's result, and that player's line or OUT_OF_PLACES.

    A player who is behind `places` others stays behind them, so the sheet forgets that player.
    """
    line = len(sheet)
    while line and sheet[line - 1][0] > rank:
        line -= 1
    if line >= places and sheet[line - 1][0] < rank:
        return sheet, OUT_OF_PLACES
    sheet = (*sheet[:line], (rank, label), *sheet[line:])
    if len(sheet) > places and sheet[places][0] != sheet[places - 1][0]:
        sheet = sheet[:places]
    return sheet, line


def _order_only(state: RoundState) -> RoundState:
    """A final state with its ranks renumbered 0, 1, 2...: once everybody has played, only the order
    of the players matters."""
    ranks: dict[int, int] = {}
    return 0, tuple([(ranks.setdefault(rank, len(ranks)), label) for rank, label in state[1]])


def level_groups(sheet: Sheet) -> tuple[tuple[Label, ...], ...]:
    """The labels on a sheet in order of place, with level players in one group."""
    return tuple(tuple(label for _, label in level) for _, level in groupby(sheet, lambda e: e[0]))


def _without_repeated_transitions(
    blocks: list[TurnBlock], transitions: list[Transition]
) -> tuple[list[TurnBlock], list[Transition]]:
    distinct: dict[Transition, int] = {}
    renumber = [distinct.setdefault(each, len(distinct)) for each in transitions].__getitem__
    merged = [b._replace(rows=[tuple(map(renumber, row)) for row in b.rows]) for b in blocks]
    return merged, list(distinct)
