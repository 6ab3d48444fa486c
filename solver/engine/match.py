"""A match, solved backwards: all the standings after a number of rounds at once."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from math import lcm
from operator import add
from typing import NamedTuple

from solver.engine.kinds import Kind, Kinds
from solver.engine.loops import Loop, run_together, settle
from solver.engine.round import Round, Stakes, Vector, dot, play_requests
from solver.game.match import Standings, Tally
from solver.game.progress import track
from solver.game.setup import rotated
from solver.game.styles import Styles

Table = tuple[Standings, Styles]  # counted from the starter, so that rotations are one state
Exit = tuple[Standings, Styles, int]  # how a round ends, and its winner if that still matters
Moment = tuple[int, Table]  # with the rounds played


class Level(NamedTuple):
    """The tables after some number of rounds."""

    tables: dict[Table, list[int]]  # the number of an exit for each podium
    exits: list[Exit]


class Worths(NamedTuple):
    """The players' chances after each exit of a level."""

    level: Level
    by_exit: list[Vector]
    unit: int

    def stakes(self, table: Table) -> Stakes:
        return list(zip(*[self.by_exit[number] for number in self.level.tables[table]]))


class Match:
    """Solves all that can follow the moments given, and keeps only what they need."""

    def __init__(
        self, kinds: Kinds, valued: Collection[Moment], entered: Collection[Moment], keep_all: bool
    ) -> None:
        self.kinds, self.setup, self.tally = kinds, kinds.setup, Tally(kinds.setup)
        self.worths: dict[int, Worths] = {}
        self._values: dict[Moment, tuple[Vector, int]] = {}
        levels = self._levels([*valued, *entered])
        values: dict[Table, Vector] = {}
        unit = lcm(*range(1, self.setup.players + 1))
        order = sorted(levels, reverse=True)
        for played in track(order, [len(levels[played].tables) for played in order]):
            level = levels.pop(played)
            by_exit = [self._after(end, played + 1, values, unit) for end in level.exits]
            worths = Worths(level, by_exit, unit)
            if keep_all or any(played == at for at, _ in entered):
                self.worths[played] = worths
            wanted = [moment for moment in valued if moment[0] == played]
            if levels or wanted:
                values, unit = (
                    self._replayed(worths) if self.setup.replays else self._played(worths)
                )
            self._values.update({m: (values[self.simplified(m)], unit) for m in wanted})

    def values(self, moment: Moment) -> tuple[Fraction, ...]:
        """Each player's chance, at the start of a round."""
        numerators, unit = self._values[moment]
        return tuple(Fraction(numerator, unit) for numerator in numerators)

    def simplified(self, moment: Moment) -> Table:
        played, (standings, styles) = moment
        return self.tally.simplified(standings, played), styles

    def _levels(self, moments: list[Moment]) -> dict[int, Level]:
        gains = [(self.tally.gains(podium), podium[0]) for podium in self.tally.podiums()]
        if self.setup.starter in ("rotate", "fixed"):
            gains = [(gain, 0) for gain, _ in gains]
        levels, tables = {}, list[Table]()
        played, last = min(at for at, _ in moments), max(at for at, _ in moments)
        while tables or played <= last:
            tables += [self.simplified(moment) for moment in moments if moment[0] == played]
            if self.setup.replays:
                tables = [stage for table in dict.fromkeys(tables) for stage in self.ring(table)]
            exits: dict[Exit, int] = {}
            numbers = {
                (standings, styles): [
                    exits.setdefault((tuple(map(add, standings, gain)), styles, winner), len(exits))
                    for gain, winner in gains
                ]
                for standings, styles in dict.fromkeys(tables)
            }
            levels[played] = Level(numbers, list(exits))
            played += 1
            tables = [table for end in exits for _, table in self._choices(end, played)]
        return levels

    def _choices(self, end: Exit, played: int) -> list[tuple[int, Table]]:
        """Who may start the next round, and the table then. There is none after the last round."""
        standings, styles, winner = end
        if self.tally.is_over(standings, played):
            return []
        standings = self.tally.simplified(standings, played)
        starters = self.tally.starters(winner)
        return [(s, (rotated(standings, s), rotated(styles, s))) for s in starters]

    def _after(self, end: Exit, played: int, values: dict[Table, Vector], unit: int) -> Vector:
        standings, _, winner = end
        options = [rotated(values[table], -s) for s, table in self._choices(end, played)]
        if options:
            return max(options, key=lambda chances: chances[winner])
        top = max(standings)
        share = unit // standings.count(top)
        return tuple(share if points == top else 0 for points in standings)

    def kind(self, styles: Styles, ties: str) -> Kind:
        return Kind(styles, ties, self.setup.repeats if ties == "turn" else None, prizes=None)

    def _rounds(self, tables: Iterable[Table], ties: str) -> list[Round]:
        styles = [styles for _, styles in tables]
        rounds = {s: self.kinds.round(self.kind(s, ties)) for s in dict.fromkeys(styles)}
        return [rounds[s] for s in styles]

    def _played(self, worths: Worths) -> tuple[dict[Table, Vector], int]:
        tables = worths.level.tables
        rounds = self._rounds(tables, "turn" if self.setup.ties == "turn" else "roll")
        # No round is played again here, so any stake in that will do.
        stakes = [[(*row, row[0]) for row in worths.stakes(table)] for table in tables]
        played = play_requests(list(zip(rounds, stakes, strict=True)))
        common = lcm(*{kind.denominator for kind in rounds})
        values = {}
        for table, kind, rows, play in zip(tables, rounds, stakes, played, strict=True):
            chances = [common // kind.denominator * n for n in kind.read(play.vector, 0)]
            others = [dot(chances, row) for row in rows[1:]]
            values[table] = (worths.unit * common - sum(others), *others)
        return values, worths.unit * common

    def ring(self, table: Table) -> list[Table]:
        """The tables through which replays lead, until they come round again."""
        shifts = range(self.setup.players if self.setup.replay_shift else 1)
        return list(dict.fromkeys((rotated(table[0], s), rotated(table[1], s)) for s in shifts))

    def loop(self, worths: Worths, ring: list[Table], ties: str) -> tuple[Loop, list[Round]]:
        """A ring's replays, and the same with no repeat left. Other ties need no rounds."""
        if ties != "replay":
            return Loop([], [worths.stakes(ring[0])], 0), []
        stakes = [worths.stakes(table) for table in ring]
        loop = Loop(
            self._rounds(ring, "replay"), stakes, self.setup.replay_shift, self.setup.unlimited
        )
        return loop, self._rounds(ring, "roll")

    def _replayed(self, worths: Worths) -> tuple[dict[Table, Vector], int]:
        rings = [ring for t in worths.level.tables if t == min(ring := self.ring(t))]
        tasks = [settle(*self.loop(worths, ring, "replay"), self.setup.repeats) for ring in rings]
        solved = [limit.values for limit in run_together(tasks)]
        common = lcm(*{denominator for _, denominator in solved})
        values: dict[Table, Vector] = {}
        for ring, (numerators, denominator) in zip(rings, solved, strict=True):
            scaled = map((common // denominator).__mul__, numerators)
            values.update(zip(ring, zip(*[scaled] * self.setup.players), strict=True))
        return values, worths.unit * common
