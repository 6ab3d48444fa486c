"""A match, round by round. Every list is in the seat order of the round that it is about."""

from collections import Counter
from fractions import Fraction

from .round import Round, Table, turned
from .rules import exact
from .turn import Turn, mean


class CargoRound(Round):
    """A round of summed cargo, which starts from `standings`."""

    def __init__(self, game, styles, ending, standings):
        super().__init__(game, styles, ending)
        self.standings = standings

    def over(self, scores):
        return super().over(scores) or self.game.instant_winner(self.standings, scores) is not None

    def to_beat(self, scores):
        totals = list(added(self.standings, scores))
        own = totals.pop(len(scores))
        return max([own, *totals]) - own


class Game(Table):
    """The whole game: a table, and the matches played at it."""

    def __init__(self, **options):
        super().__init__(**options)
        self.remember("fresh", "all_bust", "unless_all_bust", "after_round", "final_standings")

    def later(self, styles):
        """The styles beyond the lookahead."""
        if self.lookahead == "match":
            return styles
        return tuple("score" if style == "best" else style for style in styles)

    def match(self, standings, played, styles, repeats, scores=()):
        this = self.match_round(standings, played, styles, repeats, mover=len(scores))
        return this.values(scores)

    def match_round(self, standings, played, styles, repeats, mover=0):
        """The round in which seat `mover` is to move, and from which the lookahead counts."""
        later = self.later(styles)
        if self.lookahead == "turn":
            styles = tuple(styles[s] if s == mover else later[s] for s in range(self.players))

        def ending(scores):
            return self.match_ending(standings, played, later, repeats, scores)

        if self.scoring == "cargo":
            return CargoRound(self, styles, ending, standings)
        return Round(self, styles, ending)

    def match_ending(self, standings, played, styles, repeats, scores):
        if self.scoring == "cargo":
            winner = self.instant_winner(standings, scores)
            if winner is not None:
                return [int(seat == winner) for seat in range(self.players)]
            return self.after_round(added(standings, scores), played, styles, None)
        if self.replays(scores, repeats):
            return self.started_by(self.shift, standings, played, styles, repeats - 1)
        return mean(
            (chance, self.after_round(added(standings, prizes), played, styles, winner))
            for chance, prizes, winner in self.results(styles, scores, repeats)
        )

    def instant_winner(self, standings, scores):
        if self.finish_round or not self.first_to:
            return None
        totals = enumerate(added(standings, scores))
        return next((seat for seat, total in totals if total >= self.first_to), None)

    def after_round(self, standings, played, styles, winner):
        """`standings` include the round that has just ended, and `played` does not."""
        if played + 1 == self.rounds or (self.first_to and max(standings) >= self.first_to):
            return self.final(standings)
        played += 1 if self.rounds else 0  # in a race the number of rounds does not matter
        options = [
            self.started_by(seat, standings, played, styles, self.repeats)
            for seat in self.starters(winner)
        ]
        return options[0] if winner is None else max(options, key=lambda values: values[winner])

    def final(self, standings):
        if self.players == 1:
            return standings if self.target is None else (int(standings[0] >= exact(self.target)),)
        top = max(standings)
        return [Fraction(points == top, standings.count(top)) for points in standings]

    def starters(self, winner):
        """Who may start the next round, in the order of equal choices."""
        if winner is None or self.starter in ("rotate", "back", "fixed"):
            return [self.shift]
        if self.starter == "winner":
            return [winner]
        return [(winner + step + 1) % self.players for step in range(self.players)]

    def started_by(self, seat, standings, played, styles, repeats):
        """The values, in the present seat order, of a new round that `seat` starts."""
        values = self.fresh(turned(standings, seat), played, turned(styles, seat), repeats)
        return turned(values, -seat)

    def fresh(self, standings, played, styles, repeats):
        if not self.rounds and (self.scoring == "cargo" or self.bust_prize is not None):
            return self.race(standings, styles)
        return self.match(standings, played, styles, repeats)

    def race(self, standings, styles):
        """The values where a round in which all bust only moves the start on.

        With p for its chance, v[k] = unless_all_bust[k] + p * v[k + 1] after k such rounds.
        After one for each player the start is back, so v[players] = v[0].
        """
        p = self.all_bust()
        terms = []
        for k in range(self.players):
            seat = k * self.shift % self.players
            values = self.unless_all_bust(turned(standings, seat), turned(styles, seat))
            terms.append((p**k / (1 - p**self.players), turned(values, -seat)))
        return mean(terms)

    def all_bust(self):
        """A leader who busts has used every roll, so all the players have as many."""
        (bust,) = Turn(self, self.rolls, lambda score, used: (int(score == 0),)).value()
        return bust**self.players

    def unless_all_bust(self, standings, styles):
        """The values of a round, were it worth 0 when all bust.

        That changes no choice, as only a player with a crew has one.
        """
        this = self.match_round(standings, 0, styles, self.repeats)
        ending = this.ending
        this.ending = lambda scores: ending(scores) if any(scores) else (0,) * self.players
        return this.values()

    def final_standings(self, standings, played, styles):
        """The chance of each final standing of a player alone."""
        if played == self.rounds:
            return {standings[0]: 1}
        turn, chances = self.match_round(standings, played, styles, 0).turn(), Counter()
        for score, chance in turn.distribution().items():
            rest = self.final_standings(added(standings, [score]), played + 1, self.later(styles))
            chances.update({total: chance * share for total, share in rest.items()})
        return dict(sorted(chances.items()))


def added(standings, gains):
    """`gains` may be those of the first seats only."""
    return (*(a + b for a, b in zip(standings, gains)), *standings[len(gains) :])
