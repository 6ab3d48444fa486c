"""The kinds of round in a game: what each one pays at its end, and the tie-breaks."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from solver.engine.board import Board, Turns
from solver.engine.loops import Loop, Values, limit, run
from solver.engine.round import Round, Vector
from solver.engine.turn import integers
from solver.game.match import Tally
from solver.game.places import Finish, Label, even, podiums, shares
from solver.game.progress import track
from solver.game.setup import Setup
from solver.game.styles import Styles

Chances = tuple[Fraction, ...]
ZERO, ONE = Fraction(0), Fraction(1)


class Kind(NamedTuple):
    """All that tells one round of a game from another, but for the stakes."""

    styles: Styles
    ties: str
    repeats: int | None = None  # of use under `ties turn` only
    prizes: Chances | None = (ONE,)  # by place; None in a match
    scores: Chances = ()
    rolls: int | None = None
    loops: bool = False  # under `ties turn`, whether a tie of everybody counts as AGAIN


class Kinds:
    """Builds each kind of round once. Under `avoid-last`, the one prize is the loss."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.turns = setup, Turns(setup)
        self.sign = -1 if setup.goal == "avoid-last" else 1
        self._boards: dict[object, Board] = {}
        self._rounds: dict[Kind, Round] = {}
        self._tiebreaks: dict[tuple[Styles, int | None], Chances] = {}

    def round(self, kind: Kind) -> Round:
        if kind not in self._rounds:
            for repeats in track(range(kind.repeats or 0)):  # upwards, to keep recursion shallow
                self.tiebreak(kind.styles, repeats)
            self._rounds[kind] = self._build(kind)
        return self._rounds[kind]

    def _build(self, kind: Kind) -> Round:
        board = self._board(kind)
        # Few of the amounts differ, so finishes of one shape share them.
        shapes = {self._shape(kind, finish): finish for finish in board.finishes}
        amounts = [self._ending(kind, finish) for finish in shapes.values()]
        numerators, unit = integers(amount for ending in amounts for amount in ending)
        vectors: dict[object, Vector] = dict(
            zip(shapes, zip(*[iter(numerators)] * len(amounts[0]), strict=True), strict=True)
        )
        endings = [vectors[self._shape(kind, finish)] for finish in board.finishes]
        return Round(board, endings, unit, kind.styles, by_podium=kind.prizes is None)

    def _shape(self, kind: Kind, finish: Finish) -> object:
        return finish if kind.prizes is None else (finish[0], *map(len, finish[1:]))

    def _board(self, kind: Kind) -> Board:
        labels: Sequence[Label]
        if kind.prizes is None:
            labels, places = range(len(kind.styles)), self.setup.places
        else:
            # Who holds a score matters only for the style that they bring to a tie-break.
            labels = kind.styles if self.setup.ties == "turn" else (None,) * len(kind.styles)
            places = max(1, sum(prize > 0 for prize in kind.prizes))
        key = labels, places, kind.scores, kind.rolls
        if key not in self._boards:
            self._boards[key] = Board(self.turns, *key)
        return self._boards[key]

    def _ending(self, kind: Kind, finish: Finish) -> list[Fraction]:
        tied = len(finish[0]) > 1
        again = tied and (kind.ties == "replay" or (kind.loops and finish[0] == kind.styles))
        amounts: Sequence[Fraction] = ()
        if kind.prizes is None:
            tally = Tally(self.setup)
            chance = {} if again else dict(podiums(finish, self._first(kind, finish), tally.places))
            amounts = [chance.get(podium, ZERO) for podium in tally.podiums()]
        elif not again:
            amounts = shares(finish, self._first(kind, finish), kind.prizes)
        unplaced = [ZERO] * (len(kind.styles) - len(amounts))
        return [*amounts, *unplaced, Fraction(again), Fraction(tied)]

    def _first(self, kind: Kind, finish: Finish) -> Chances:
        """Each leader's chance to take the place at stake."""
        leaders = finish[0]
        if len(leaders) == 1 or kind.ties == "roll":
            return even(len(leaders))
        if kind.ties == "lose":
            return (ZERO if self.sign > 0 else ONE,) * len(leaders)
        if kind.prizes is None:
            leaders = tuple(kind.styles[cast(int, seat)] for seat in leaders)
        return self.tiebreak(cast(Styles, leaders), kind.repeats)

    def tiebreak(self, styles: Styles, repeats: int | None) -> Chances:
        """The same for tied players who may play up to `repeats` rounds of their own."""
        if repeats == 0:
            return even(len(styles))
        if (styles, repeats) not in self._tiebreaks:
            numerators, denominator = self._play_off(styles, repeats)
            chances = tuple(Fraction(self.sign * n, denominator) for n in numerators)
            self._tiebreaks[styles, repeats] = chances
        return self._tiebreaks[styles, repeats]

    def _play_off(self, styles: Styles, repeats: int | None) -> Values:
        kind = Kind(styles, "turn", repeats and repeats - 1, loops=repeats is None)
        loop = Loop([self._build(kind)], [[(self.sign,)] * len(styles)], 0, self.setup.unlimited)
        if repeats is None:
            return run(limit(loop, Values([self.sign] * len(styles), len(styles)))).values
        played = loop.rounds[0].play(loop.stakes_before(loop.nothing())[0])
        return loop.earned([played], loop.nothing())
