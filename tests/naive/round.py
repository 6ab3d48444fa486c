"""A round, over whole lists of scores. Seats count from 0."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

from .rules import Rules, exact
from .turn import Turn, mean


class Round:
    """`ending(scores)` is the vector of values once the round is over."""

    def __init__(self, game, styles, ending):
        self.game, self.styles, self.ending = game, styles, ending

    def over(self, scores):
        return len(scores) == len(self.styles)

    def to_beat(self, scores):
        return self.game.deciding_score(scores) if scores else 0

    def values(self, scores=(), rolls=None):
        return tuple(self.ending(scores) if self.over(scores) else self.turn(scores, rolls).value())

    def turn(self, scores=(), rolls=None):
        """The turn of the next seat, which has `rolls` rolls."""
        game, seat, rolls = self.game, len(scores), rolls or self.game.rolls
        leads = game.leader_sets_rolls and seat == 0
        after = cache(lambda score, limit: self.values((*scores, score), limit))
        # Valued before the turn is played, to keep the stack of a long match short.
        worth = {(s, used): after(s, used if leads else rolls) for s, used in game.endings(rolls)}
        player = seat, self.styles[seat], self.to_beat(scores), len(self.styles) - seat - 1
        return Turn(game, rolls, lambda score, used: worth[score, used], *player)


class Table(Rules):
    """The rules, with what they say about places, ties and a round outside a match."""

    def __init__(self, **options):
        super().__init__(**options)
        self.shift = {"fixed": 0, "back": -1}.get(self.starter, 1) % self.players
        self.remember("for_score", "tiebreak", "results", "replayed")

    def for_score(self, rolls):
        return Turn(self, rolls, lambda score, used: (self.sign * score,))

    def round(self, styles, ending, scores=()):
        return Round(self, styles, ending).values(scores)

    def deciding_score(self, scores):
        return (min if self.goal == "avoid-last" else max)(scores, key=self.merit)

    def at_stake(self, scores):
        """The seats in first place, or under avoid-last in last place."""
        deciding = self.deciding_score(scores)
        return [seat for seat, score in enumerate(scores) if score == deciding]

    def no_winner(self, scores):
        return self.bust_prize is not None and not any(scores)

    def tied(self, scores):
        return len(self.at_stake(scores)) > 1 and not self.no_winner(scores)

    def replays(self, scores, repeats):
        return self.ties == "replay" and repeats > 0 and self.tied(scores)

    def firsts(self, styles, scores, repeats):
        """Each seat's chance to take the place at stake."""
        tied = self.at_stake(scores)
        chances = self.settle(tuple(styles[seat] for seat in tied), repeats)
        return [dict(zip(tied, chances)).get(seat, 0) for seat in range(len(scores))]

    def settle(self, styles, repeats):
        """The same, among level players of these styles."""
        count, for_last = len(styles), self.goal == "avoid-last"
        if count == 1:
            return [1]
        if self.ties in ("lose", "all"):
            return [int((self.ties == "lose") == for_last)] * count
        if self.ties in ("first", "last"):
            best_first = range(count) if self.ties == "first" else range(count)[::-1]
            return [int(seat == best_first[-1 if for_last else 0]) for seat in range(count)]
        if self.ties == "turn" and repeats:
            return self.tiebreak(styles, repeats - 1)
        return [Fraction(1, count)] * count

    def tiebreak(self, styles, repeats):
        sign = -1 if self.goal == "avoid-last" else 1
        values = self.round(styles, lambda s: [sign * c for c in self.firsts(styles, s, repeats)])
        return [sign * value for value in values]

    def orders(self, styles, scores, repeats):
        """Every order of the seats from first place to last, with its chance."""
        ranked = sorted(scores, key=self.merit, reverse=True)
        fits = [o for o in permutations(range(len(scores))) if [scores[s] for s in o] == ranked]
        if self.ties in ("first", "all", "last"):
            return [(1, max(fits) if self.ties == "last" else min(fits))]
        firsts, led = self.firsts(styles, scores, repeats), Counter(order[0] for order in fits)
        return [(Fraction(firsts[order[0]], led[order[0]]), order) for order in fits]

    def prize(self, place):
        return exact(self.prizes[place]) if place < len(self.prizes) else 0

    def gains(self, order):
        return [self.prize(order.index(seat)) for seat in range(len(order))]

    def awards(self, scores, order):
        """The prizes by seat, with shared places and the prize for a bust."""
        gains = self.gains(order)
        if self.ties == "all":
            ranked = [scores[seat] for seat in order]
            gains = [self.prize(ranked.index(score)) for score in scores]
        if self.bust_prize is not None:
            bust = exact(self.bust_prize)
            gains = [gain if score else bust for gain, score in zip(gains, scores)]
        return tuple(gains)

    def results(self, styles, scores, repeats):
        """Every (chance, prizes by seat, winner or None) that these scores can lead to."""
        if self.no_winner(scores):
            return [(1, (exact(self.bust_prize),) * len(scores), None)]
        orders = self.orders(styles, scores, repeats)
        return [(chance, self.awards(scores, order), order[0]) for chance, order in orders]

    def solo_worth(self, score):
        """Under `low` the goal `score` has minus the score, so that more is always better."""
        if self.goal == "target":
            return int(score != 0 and self.sign * score >= self.sign * exact(self.target))
        if self.goal == "payout":
            return exact(self.payout.get(score, 0))
        return self.sign * score

    def lone_ending(self, styles, repeats, pot, scores):
        if self.goal in ("score", "target", "payout"):
            return [self.solo_worth(score) for score in scores]
        if self.replays(scores, repeats):
            return self.replayed(styles, repeats, pot)
        if self.goal == "points":
            return mean((c, prizes) for c, prizes, _ in self.results(styles, scores, repeats))
        firsts = self.firsts(styles, scores, repeats)
        if self.goal == "avoid-last":
            return [1 - chance for chance in firsts]
        return [chance * (pot if self.goal == "pot" else 1) for chance in firsts]

    def replayed(self, styles, repeats, pot):
        again = self.lone_round(turned(styles, self.shift), repeats - 1, pot + self.players)
        ante = int(self.goal == "pot")
        return [value - ante for value in turned(again.values(), -self.shift)]

    def lone_round(self, styles, repeats, pot=None):
        """A round outside a match."""
        pot = self.players if pot is None else exact(pot)
        return Round(self, styles, lambda scores: self.lone_ending(styles, repeats, pot, scores))

    def lone(self, scores=()):
        return self.lone_round(self.styles, self.repeats).values(scores)


def turned(by_seat, starter):
    """A list by seat, as it is seen once `starter` has become the first seat."""
    return tuple(by_seat[starter:]) + tuple(by_seat[:starter])
