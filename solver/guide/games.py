"""The games of an export. Each is solved once, however many pages draw on it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from solver.answers.chart import has_chart
from solver.answers.match import MatchValues
from solver.answers.moves import Decision
from solver.answers.odds import Odds, seat_odds
from solver.answers.question import Question
from solver.answers.round import RoundValues, round_values
from solver.answers.table import PolicyTable, turn_table
from solver.engine.replays import CountedGame
from solver.engine.seat_turn import SeatTurn
from solver.engine.solve import solve_turn
from solver.engine.solved_round import SolvedRound
from solver.game.goals import Win
from solver.game.match import Standings
from solver.game.setup import Setup, rotated
from solver.game.standings import can_reach
from solver.game.styles import BEST
from solver.guide.page import NamedPicture
from solver.numerals import counted
from solver.output.wording import capitalised, rules_in_words
from solver.plots.model import Picture
from solver.plots.race import LONGEST_RACE, Race, is_race_of_two, race

HOUSE_RULES = "house-rules"  # the name of a page that no variant fits
_MOST_STANDINGS = 100  # a longer match is valued only at its start


class Topic(NamedTuple):
    """What one page is about. `name` is the stem of its files, and `remark` sums up its rules."""

    name: str
    title: str
    remark: str
    setups: tuple[Setup, ...]

    def stem(self, game: "GameAnswers") -> str:
        """The start of the names of a game's files."""
        goal = game.setup.goal
        if not goal.solo:
            return f"{self.name}-{game.name.replace(',', '').replace(' ', '-')}"
        styled = "" if game.setup.style.plays_for_goal else "-in-style"
        return self.name + ("" if goal.is_mean else f"-{goal.name}") + styled

    def picture(self, name: str, picture: Picture, caption: str) -> NamedPicture:
        """A picture for this page. It fits a phone, and names its game wherever it is copied to."""
        if self.name == HOUSE_RULES:
            leader = ", but the leader sets the rolls" * self.setups[-1].leader_sets_rolls
            caption += f" {capitalised(rules_in_words(self.setups[0].rules))}{leader}."
        title = f"{self.title}: {picture.title.lower()}"
        return NamedPicture(name, Picture(title, caption, picture.panels, narrow=True))


class GameAnswers:
    """What `table`, `odds`, `round` and `match` say about a game. Each is worked out on demand."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    @property
    def name(self) -> str:
        """What tells the game from the others on its page: `3 players, first to 3`."""
        setup = self.setup
        if setup.goal.solo:
            return "one turn" if setup.goal.is_mean else f"one turn for a {setup.goal.name}"
        first_to = f", first to {setup.first_to}" if setup.first_to else ""
        rounds = f", {setup.rounds} rounds" if setup.rounds else ""
        return counted(setup.players, "player") + first_to + rounds

    @cached_property
    def turn(self) -> SeatTurn:
        """The turn of the seat to move."""
        setup = self.setup
        return solve_turn(setup) if setup.goal.solo else self._round.seat_turn(setup.scores)

    @cached_property
    def policy(self) -> PolicyTable:
        """The moves of the seat to move."""
        return turn_table(
            Question("table", self.setup), range(1, self.setup.rules.rolls), self.turn
        )

    @cached_property
    def table(self) -> PolicyTable:
        """All that `table` says. Its chart of the later seats takes far longer than `policy`."""
        if not has_chart(self.setup):
            return self.policy
        return turn_table(self.policy.question, list(self.policy.stops), self.turn, self._round)

    @cached_property
    def odds(self) -> Odds:
        return seat_odds(Question("odds", self.setup), self.turn)

    @cached_property
    def seats(self) -> RoundValues | MatchValues:
        if self.setup.goal.is_match:
            return MatchValues(Question("match", self.setup), self._round.values())
        return round_values(Question("round", self.setup), self._game)

    @cached_property
    def race(self) -> Race | None:
        """In a race for cargo between two who both play their best, the play at all standings."""
        setup = self.setup
        plays_best = setup.lookahead.whole_match and all(s.plays_for_goal for s in setup.styles)
        if not (is_race_of_two(setup) and plays_best and setup.rules.has_choices):
            return None
        return race(Question("match", setup)) if (setup.first_to or 0) <= LONGEST_RACE else None

    @cached_property
    def by_standings(self) -> Mapping[Setup, tuple[Fraction, ...]]:
        """In a short race, the players' chances at the start of each round that can come up."""
        rounds = _rounds_of_short_race(self.setup)
        return dict(zip(rounds, self._game.values(rounds))) if rounds else {}

    def admiral_chances(self) -> dict[Standings, list[Fraction]]:
        """Where seat 1 has just won a round, its chance by the seat that it makes start."""
        chances = {now.standings: values for now, values in self.by_standings.items()}
        return {
            standings: [chances[rotated(standings, seat)][-seat] for seat in range(len(standings))]
            for standings in chances
            if standings[0] >= self.setup.prizes[0]
        }

    @cached_property
    def _game(self) -> CountedGame:
        return CountedGame(self.setup, keep_all=bool(_rounds_of_short_race(self.setup)))

    @cached_property
    def _round(self) -> SolvedRound:
        """Where all the standings are wanted, the start is solved along with them."""
        _ = self.by_standings
        return self._game.round()


Answers = Callable[[Setup], GameAnswers]  # `GameAnswers` behind a cache


def _rounds_of_short_race(setup: Setup) -> list[Setup]:
    if not setup.first_to or setup.rounds or len(set(setup.styles)) > 1:
        return []
    if setup.goal.sums_cargo or not setup.lookahead.whole_match:
        return []
    if setup.first_to**setup.players > _MOST_STANDINGS:
        return []
    every = sorted(product(range(setup.first_to), repeat=setup.players), key=sum)
    rounds = [setup._replace(standings=s, played=sum(s) // int(sum(setup.prizes))) for s in every]
    return [now for now in rounds if can_reach(setup, now.standings, now.played)]


def seated(house: Setup, players: int, **changes: Any) -> Setup:
    """The house's turn, at a table where all play to win the round."""
    table = house._replace(goal=Win(), players=players, styles=(BEST,) * players)
    return table._replace(**changes)


def stop_and_reroll(at: Decision) -> tuple[Fraction, Fraction]:
    """The value of stopping, and that of the best re-roll."""
    values = at.best_by_action()
    return values["stop"], values["reroll"]
