"""The states of a round, seat by seat, and where each outcome of a turn leads."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.engine.holds import hold_for
from solver.engine.turn import Turn
from solver.game.places import Finish, Label, Sheet, enter, finish
from solver.game.setup import Setup

State = tuple[int, Sheet]  # the rolls that the seat to move has, and the sheet
Landing = tuple[int, int]  # a state of the next seat, and the mover's line on its sheet
Row = tuple[int, ...]  # a landing for each outcome


class Block(NamedTuple):
    """The states of one seat that play the same kind of turn."""

    turn: Turn
    rows: list[Row]


class Layer(NamedTuple):
    """One seat's states, numbered block after block."""

    seat: int
    numbers: dict[State, int]
    blocks: list[Block]
    landings: list[Landing]


class Turns:
    """The kinds of turn in a game, shared by all of its rounds."""

    def __init__(self, setup: Setup) -> None:
        self.rules, self.leader_sets_rolls = setup.rules, setup.leader_sets_rolls
        self._hold = hold_for(self.rules)
        self._turns: dict[tuple[int, bool], Turn] = {}
        scores = self.rules.scores()
        # Rank 0 is nearest to the place at stake.
        nearest_first = scores if setup.goal == "avoid-last" else reversed(scores)
        self.rank = {score: rank for rank, score in enumerate(nearest_first)}
        self.denominator: int = self.rules.faces ** (self.rules.dice * self.rules.rolls)

    def turn(self, seat: int, rolls: int) -> Turn:
        key = rolls, self.leader_sets_rolls and seat == 0
        if key not in self._turns:
            self._turns[key] = Turn(self.rules._replace(rolls=rolls), key[1], self._hold)
        return self._turns[key]


class Board:
    """Every state that can follow some scores.

    A state keeps the scores that are still in the first `places`, and of their holders only the
    labels. Where all labels are alike, it does not know who holds what.
    """

    def __init__(
        self,
        turns: Turns,
        labels: Sequence[Label],
        places: int,
        scores: Sequence[Fraction] = (),
        rolls: int | None = None,
    ) -> None:
        self.turns, self.labels, self.places = turns, labels, places
        self.scores = scores
        self.layers: list[Layer] = []
        states = [self.state(scores, rolls)]
        for seat in range(len(scores), len(labels)):
            layer, states = self._layer(seat, states)
            self.layers.append(layer)
        self.finishes: list[Finish] = [finish(sheet) for _, sheet in states]
        self.size = sum(len(layer.numbers) for layer in self.layers)

    def state(self, scores: Sequence[Fraction], rolls: int | None) -> State:
        sheet: Sheet = ()
        for score, label in zip(scores, self.labels, strict=False):
            sheet = enter(sheet, self.turns.rank[score], label, self.places)[0]
        return rolls or self.turns.rules.rolls, sheet

    def _layer(self, seat: int, states: list[State]) -> tuple[Layer, list[State]]:
        """A seat's layer, and the states of the next seat, sorted by their rolls."""
        label, last = self.labels[seat], seat == len(self.labels) - 1
        reached: dict[tuple[State, int | None], int] = {}
        blocks = []
        for rolls in dict.fromkeys(rolls for rolls, _ in states):
            turn = self.turns.turn(seat, rolls)
            results = [(o.used or rolls, self.turns.rank[o.score]) for o in turn.outcomes]
            rows = []
            for sheet in (sheet for limit, sheet in states if limit == rolls):
                row = []
                for limit, rank in results:
                    entered, line = enter(sheet, rank, label, self.places)
                    row.append(reached.setdefault(((limit, entered), line), len(reached)))
                rows.append(tuple(row))
            blocks.append(Block(turn, rows))
        targets = [(_bare(state) if last else state, line) for state, line in reached]
        following = sorted(dict.fromkeys(state for state, _ in targets), key=lambda s: s[0])
        numbers = {state: number for number, state in enumerate(following)}
        landings = [(numbers[state], seat if line is None else line) for state, line in targets]
        if last:
            blocks, landings = _merged(blocks, landings)
        return Layer(seat, {s: n for n, s in enumerate(states)}, blocks, landings), following


def _bare(state: State) -> State:
    """A final state with all but the order of the players taken out."""
    ranks: dict[int, int] = {}
    return 0, tuple([(ranks.setdefault(rank, len(ranks)), label) for rank, label in state[1]])


def _merged(blocks: list[Block], landings: list[Landing]) -> tuple[list[Block], list[Landing]]:
    distinct: dict[Landing, int] = {}
    renumber = [distinct.setdefault(landing, len(distinct)) for landing in landings].__getitem__
    merged = [Block(turn, [tuple(map(renumber, row)) for row in rows]) for turn, rows in blocks]
    return merged, list(distinct)
