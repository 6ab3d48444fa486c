"""The whole game that a question is about, and how far it has got."""

from collections.abc import Sequence
from fractions import Fraction
from operator import add
from typing import Any, NamedTuple, TypeVar

from solver.game.goals import Goal, MeanScore
from solver.game.lookahead import WHOLE_MATCH, Lookahead
from solver.game.rules import Rules, Score
from solver.game.starters import ROTATE, StarterRule
from solver.game.styles import BEST, SCORE, Style, Styles, TurnContext
from solver.game.ties import ROLL, TURN, TieRule

T = TypeVar("T")


class Setup(NamedTuple):
    """The checked settings of a game, and one of its rounds with the scores so far.

    Seats count from this round's starter: from 0 here, and from 1 wherever people see them.
    """

    rules: Rules = Rules()
    goal: Goal = MeanScore()
    players: int = 1
    styles: Styles = (BEST,)
    ties: TieRule = ROLL
    repeats: int | None = None
    leader_sets_rolls: bool = False
    starter: StarterRule = ROTATE
    first_to: int | None = None
    rounds: int | None = None
    standings: tuple[Any, ...] = ()  # whole numbers; under summed cargo, fractions too
    played: int = 0
    scores: tuple[Fraction, ...] = ()
    leader_used: int | None = None
    unlimited: bool = False
    finish_round: bool = True
    lookahead: Lookahead = WHOLE_MATCH
    floats: bool = False  # whether a whole match of summed cargo is solved in doubles
    auto: bool = False  # whether each later round looks as far ahead as is quick

    @property
    def seat(self) -> int:
        """The seat to move."""
        return len(self.scores)

    @property
    def style(self) -> Style:
        """The style of the seat to move."""
        return self.styles[self.seat]

    @property
    def watches_dice(self) -> bool:
        """Whether any player's style tells apart cargoes that score the same."""
        return any(style.watches_dice for style in self.styles)

    @property
    def to_beat(self) -> Fraction:
        return self.to_beat_after(self.scores)

    def to_beat_after(self, scores: Sequence[Score]) -> Fraction:
        """The score to beat for the seat that follows these scores."""
        if not self.goal.sums_cargo:
            return self.goal.to_beat(self.rules, scores)
        totals = self.totals(scores)
        return Fraction(max(totals) - totals[len(scores)])

    def context_after(self, scores: Sequence[Score]) -> TurnContext:
        """What the style of the seat that follows these scores may go by."""
        return self.context(len(scores), self.to_beat_after(scores))

    def context(self, seat: int, to_beat: Score) -> TurnContext:
        return TurnContext(to_beat, seat, self.players - seat - 1)

    def totals(self, scores: Sequence[Score]) -> tuple[Any, ...]:
        """Under summed cargo, the standings with this round's scores in them."""
        return (*map(add, self.standings, scores), *self.standings[len(scores) :])

    @property
    def turn_rules(self) -> Rules:
        """The rules for the seat to move, whose rolls the leader may have cut."""
        return self.rules._replace(rolls=self.leader_used) if self.leader_used else self.rules

    @property
    def tie_rule(self) -> TieRule:
        """How a tie in this round is settled. With no repeat left, it is rolled off."""
        return ROLL if self.repeats == 0 and self.ties.can_repeat else self.ties

    @property
    def repeats_busts(self) -> bool:
        """Whether a round in which all bust leaves a race as it was, to be played again."""
        return self.goal.is_match and self.goal.prize_for_bust is not None and self.rounds is None

    @property
    def can_play_again(self) -> bool:
        return self.tie_rule.replays or self.repeats_busts

    @property
    def prizes(self) -> tuple[Fraction, ...]:
        """What each place gets, from the place at stake on."""
        return self.goal.place_prizes(self.players)

    @property
    def other_prize(self) -> Fraction:
        """What a player gets who takes none of the `places`."""
        bust = self.goal.prize_for_bust
        return bust if bust is not None and self.goal.is_match else self.prizes[-1]

    @property
    def most_gained(self) -> int:
        """In a match for prizes, the most that a player can gain on a rival in one round."""
        return int(self.prizes[0] - self.other_prize)

    @property
    def places(self) -> int:
        """How many places the prizes tell apart. All later ones pay the same."""
        other = self.other_prize
        return max(1, sum(prize != other for prize in self.prizes))

    # Lookahead

    @property
    def in_floats(self) -> bool:
        """Whether the values are worked out in doubles, as they always are under lookahead."""
        return self.floats or not self.lookahead.whole_match

    @property
    def later_styles(self) -> Styles:
        """The styles beyond the lookahead."""
        if self.lookahead.whole_match:
            return self.styles
        return tuple([SCORE if style.plays_for_goal else style for style in self.styles])

    def simpler_game(self) -> "Setup":
        """The game that an answer is for: the lookahead counts from the seat to move.

        In the rounds that follow it, nobody plays for the goal.
        """
        if self.lookahead.whole_match or not self.lookahead.afresh:
            return self._replace(auto=False)
        pairs = enumerate(zip(self.styles, self.later_styles, strict=True))
        looks = self.lookahead.whole_round
        styles = tuple(
            [own if looks or seat == self.seat else later for seat, (own, later) in pairs]
        )
        fixed = self.lookahead._replace(afresh=False)
        return self._replace(styles=styles, lookahead=fixed, auto=False)

    @property
    def next_styles(self) -> Styles:
        """The styles in tie-breaks, replays and later rounds."""
        return self.styles if self.lookahead.afresh else self.later_styles

    # The rounds that can follow

    def started_by(self, seat: int) -> "Setup":
        """A new round at this table, with the seats counted from its starter."""
        styles, standings = rotated(self.next_styles, seat), rotated(self.standings, seat)
        return self._replace(styles=styles, standings=standings, scores=(), leader_used=None)

    def replay(self) -> "Setup":
        """This round played again after a tie."""
        goal, repeats = self.goal.replayed(self.players), self.repeats and self.repeats - 1
        return self.started_by(self.starter.shift)._replace(goal=goal, repeats=repeats)

    def tie_break(self, seats: Sequence[int]) -> "Setup":
        """The round that these tied seats play among themselves."""
        return Setup(
            self.rules,
            self.goal.tie_break,
            players=len(seats),
            styles=tuple(self.next_styles[seat] for seat in seats),
            ties=TURN,
            repeats=self.repeats and self.repeats - 1,
            leader_sets_rolls=self.leader_sets_rolls,
            unlimited=self.unlimited,
        )


def rotated(by_seat: tuple[T, ...], starter: int) -> tuple[T, ...]:
    """A list by seat, counted from another starter: `rotated((7, 8, 9), 1)` is `(8, 9, 7)`."""
    return by_seat[starter:] + by_seat[:starter]
