"""The part of a page that is about the end of a race for cargo between two players.

Every sentence is read off the solved race, and is left out where the rules make it untrue.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, takewhile

from solver.answers.question import Question
from solver.guide.page import Fact, NamedPicture, PagePart, narrowed, source
from solver.output.document import Cell, Heading, Table, say
from solver.plots.race import Race, race_picture


class Endgame:
    """When to stop near the end of a race, with one roll left.

    A player's need is the number of points between their total and the finishing line.
    """

    def __init__(self, race: Race) -> None:
        self._race = race
        self.setup = race.question.setup
        self._line = self.setup.first_to or 0
        self._totals = totals = self.setup.rules.totals
        self._needs = range(totals[0], min(totals[-1], self._line) + 1)
        step = len(totals) // 2 + 1  # the rival is close, a turn away, or further off
        self._rival_needs = range(totals[0], min(totals[-1] + 2, self._line) + 1, step)

    def _stops_at(self, seat: int, need: int, rival_need: int) -> int:
        return self._race.seats[seat][self._line - need, self._line - rival_need].stops_at[0]

    def parts(self, name: str) -> Iterator[PagePart]:
        yield say("Later in the race, the best move depends on both players' totals.")
        yield NamedPicture(f"{name}-race", race_picture(self._race, 1, both_seats=False))
        yield source(Question("plot", self.setup, {"output": "race.png"}, words=("race",)))
        if not self._needs:
            return
        yield Heading("The endgame")
        yield say(
            "Near the finish, what matters is how many points you and your rival still need. "
            "This advice is for a cargo with 1 roll left."
        )
        rules = self.setup.rules
        # The sentences take a cargo's total to be its score, and the rival to have every roll.
        is_plain = rules.plays_by_total and not rules.bonus and not self.setup.leader_sets_rolls
        if is_plain:
            yield from map(say, chain(self._ending(), self._catching_up(), self._starting()))
        columns = [f"Rival needs {need}" for need in self._rival_needs]
        rows = [list(map(str, self._row(need))) for need in self._needs]
        caption = "The lowest cargo to stop on, if you start the round"
        yield from narrowed(Table(["You need", *columns], rows, caption))

    def _row(self, need: int) -> list[Cell]:
        stops = (self._stops_at(0, need, rival) for rival in self._rival_needs)
        return [need, *(total if total in self._totals else "never" for total in stops)]

    def facts(self) -> Iterator[Fact]:
        for need in self._needs:
            for rival, total in zip(self._rival_needs, self._row(need)[1:], strict=True):
                now = self.setup._replace(standings=(self._line - need, self._line - rival))
                about = f"needing {need} against {rival}, with 1 roll left, stop on"
                command = Question("table", now, {"rolls_left": 1}).command_line()
                rule = f"a total of {total} or more" if isinstance(total, int) else "never"
                yield Fact(about, rule, command)

    # In words

    def _goes_for_line(self, seat: int, rival_needs: Iterable[int]) -> int:
        """The largest need up to which the seat stops on just the totals that meet it, or 0."""
        rivals = list(rival_needs)
        return _up_to(self._needs, lambda n: {self._stops_at(seat, n, r) for r in rivals} == {n})

    def _ending(self) -> Iterator[str]:
        if most := self._goes_for_line(1, range(1, self._line + 1)):
            yield (
                f"If you end the round, your rival has not finished, and you need {most} or less, "
                "stop on any cargo that gets you there, and re-roll any other."
            )

    def _catching_up(self) -> Iterator[str]:
        if not self.setup.finish_round:
            return
        by_gap = {gap: self._stops_at(1, gap, 0) for gap in self._needs}
        beat = _up_to(self._needs, lambda gap: by_gap[gap] == gap + 1)
        rest = [gap for gap in self._needs if gap > beat]
        if beat and rest and all(by_gap[gap] == gap for gap in rest):
            yield (
                f"If your rival has finished and leads by {beat} or less, re-roll anything that "
                f"does not put you ahead. From a lead of {beat + 1} on, settle for drawing level."
            )

    def _starting(self) -> Iterator[str]:
        reach, near = self._totals[-1], self._needs[0]
        if most := self._goes_for_line(0, range(reach + 1, self._line + 1)):
            yield (
                f"If you start the round, your rival needs more than {reach}, and you need {most} "
                "or less, stop on any cargo that gets you there."
            )
        wanted = self._stops_at(0, near, near)
        if wanted > near and wanted in self._totals:
            yield (
                "If you start the round and your rival is close too, getting there is not enough, "
                f"because your rival has a turn to come: when you both need {near}, re-roll "
                f"anything below {wanted}."
            )


def _up_to(numbers: range, holds: Callable[[int], bool]) -> int:
    """The last of `numbers` before the first for which `holds` is false, or else 0."""
    return max(takewhile(holds, numbers), default=0)
