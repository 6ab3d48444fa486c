"""The game solved the slow and obvious way, from raw ordered dice and whole lists of scores.

Nothing here comes from `solver`. Keyword options have the names of the public API.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product


class Game:
    def __init__(self, **options):
        self.dice, self.faces, self.rolls, self.sequence = 5, 6, 3, (6, 5, 4)
        self.reroll, self.bonus, self.low = "both", 0, False
        self.players, self.goal, self.ties, self.repeats = 1, "win", "roll", 0
        self.styles, self.prizes, self.starter = None, None, "rotate"
        self.leader_sets_rolls, self.first_to, self.rounds = False, None, None
        assert set(options) <= set(vars(self))
        vars(self).update(options)
        self.styles = tuple(self.styles or ["best"] * self.players)
        self.sign = -1 if self.low else 1
        for name in "throws", "tiebreak", "match", "for_score":
            setattr(self, name, cache(getattr(self, name)))

    def throws(self, count):
        every = Counter(tuple(sorted(t)) for t in product(range(1, self.faces + 1), repeat=count))
        return [(dice, Fraction(ways, self.faces**count)) for dice, ways in every.items()]

    def keeps(self, cargo):
        size = len(cargo)
        sizes = {"both": [0], "one": [size - 1], "any": range(size), "none": []}[self.reroll]
        kept = {keep for n in sizes for keep in combinations(cargo, n)}
        return sorted(kept, key=lambda k: (-len(k), sorted(-self.sign * die for die in k)))

    def merit(self, score):
        return (score != 0, self.sign * score)

    def for_score(self, rolls):
        return Turn(self, rolls, lambda score, used: (self.sign * score,))

    def round(self, styles, ending, scores=(), rolls=None):
        """The vector of values, where `ending` gives that of a whole list of scores."""
        if len(scores) == len(styles):
            return ending(scores)
        seat, rolls = len(scores), rolls or self.rolls
        leads = self.leader_sets_rolls and seat == 0
        after = cache(lambda score, limit: self.round(styles, ending, (*scores, score), limit))

        def worth(score, used):
            return after(score, used if leads else rolls)

        return Turn(self, rolls, worth, seat, styles[seat]).roll(0, rolls)

    def at_stake(self, scores):
        top = (min if self.goal == "avoid-last" else max)(scores, key=self.merit)
        return [seat for seat, score in enumerate(scores) if score == top]

    def firsts(self, styles, scores, repeats):
        """Each seat's chance to take the place at stake."""
        tied = self.at_stake(scores)
        chances = [Fraction(1, len(tied))] * len(tied)
        if len(tied) > 1 and self.ties == "lose":
            chances = [int(self.goal == "avoid-last")] * len(tied)
        elif len(tied) > 1 and self.ties == "turn" and repeats:
            chances = self.tiebreak(tuple(styles[seat] for seat in tied), repeats - 1)
        return [dict(zip(tied, chances)).get(seat, 0) for seat in range(len(scores))]

    def tiebreak(self, styles, repeats):
        sign = -1 if self.goal == "avoid-last" else 1
        values = self.round(styles, lambda s: [sign * c for c in self.firsts(styles, s, repeats)])
        return [sign * value for value in values]

    def orders(self, styles, scores, repeats):
        """Every order of the places, with its chance."""
        ranked = sorted(scores, key=self.merit, reverse=True)
        fits = [o for o in permutations(range(len(scores))) if [scores[s] for s in o] == ranked]
        firsts, led = self.firsts(styles, scores, repeats), Counter(order[0] for order in fits)
        return [(firsts[order[0]] / led[order[0]], order) for order in fits]

    def gains(self, order):
        prizes = [*(self.prizes or [1]), *[0] * len(order)]
        return [prizes[order.index(seat)] for seat in range(len(order))]

    def lone(self, scores=(), rolls=None, pot=None, styles=None, repeats=None):
        """The values of a round outside a match."""
        styles, repeats = styles or self.styles, self.repeats if repeats is None else repeats
        shift, pot = int(self.starter != "fixed"), self.players if pot is None else pot

        @cache
        def replay():
            values = self.lone((), None, pot + self.players, turned(styles, shift), repeats - 1)
            return [value - (self.goal == "pot") for value in turned(values, -shift)]

        def ending(scores):
            if self.ties == "replay" and repeats and len(self.at_stake(scores)) > 1:
                return replay()
            if self.goal == "points":
                return mean((c, self.gains(o)) for c, o in self.orders(styles, scores, repeats))
            firsts = self.firsts(styles, scores, repeats)
            if self.goal == "avoid-last":
                return [1 - chance for chance in firsts]
            return [chance * (pot if self.goal == "pot" else 1) for chance in firsts]

        return tuple(self.round(styles, ending, scores, rolls))

    def match(self, standings, played, styles, repeats, scores=()):
        shift = int(self.starter != "fixed")

        @cache
        def after(order):
            new = tuple(a + b for a, b in zip(standings, self.gains(order)))
            if played + 1 == self.rounds or (self.first_to and max(new) >= self.first_to):
                return [Fraction(points == max(new), new.count(max(new))) for points in new]
            winner, seats = order[0], len(order)
            starts = {"rotate": [1], "fixed": [0], "winner": [winner]}.get(
                self.starter, [(winner + step + 1) % seats for step in range(seats)]
            )
            options = [
                turned(self.match(turned(new, s), played + 1, turned(styles, s), self.repeats), -s)
                for s in starts
            ]
            return max(options, key=lambda values: values[winner])

        def ending(scores):
            if self.ties == "replay" and repeats and len(self.at_stake(scores)) > 1:
                table = turned(standings, shift), played, turned(styles, shift)
                return turned(self.match(*table, repeats - 1), -shift)
            return mean((c, after(order)) for c, order in self.orders(styles, scores, repeats))

        return tuple(self.round(styles, ending, scores))


class Turn:
    """`worth(score, rolls used)` is a vector, of which the player wants entry `seat` large."""

    def __init__(self, game, rolls, worth, seat=0, style="best"):
        self.game, self.rolls, self.worth, self.seat, self.style = game, rolls, worth, seat, style
        self.roll, self.reroll, self.choice = (
            cache(self.roll),
            cache(self.reroll),
            cache(self.choice),
        )

    def roll(self, held, left):
        if left == 0:
            return self.worth(0, self.rolls)
        throws = self.game.throws(self.game.dice - held)
        return mean((chance, self.thrown(held, dice, left - 1)) for dice, chance in throws)

    def thrown(self, held, dice, left):
        loose, sequence = list(dice), self.game.sequence
        while held < len(sequence) and sequence[held] in loose:
            loose.remove(sequence[held])
            held += 1
        return self.cargo(tuple(loose), left) if held == len(sequence) else self.roll(held, left)

    def cargo(self, cargo, left):
        return self.move(cargo, left, self.choice(cargo, left))

    def move(self, cargo, left, keep):
        if keep is None:
            return self.worth(sum(cargo) + self.game.bonus * left, self.rolls - left)
        return self.reroll(keep, len(cargo) - len(keep), left)

    def reroll(self, keep, count, left):
        throws = self.game.throws(count)
        return mean((c, self.cargo(tuple(sorted(keep + dice)), left - 1)) for dice, c in throws)

    def moves(self, cargo, left):
        return [None, *(self.game.keeps(cargo) if left else [])]

    def choice(self, cargo, left):
        game, moves = self.game, self.moves(cargo, left)
        if self.style == "best":
            return max(moves, key=lambda keep: self.move(cargo, left, keep)[self.seat])
        if self.style == "score":
            return game.for_score(self.rolls).choice(cargo, left)
        if len(moves) == 1 or game.sign * (sum(cargo) - int(self.style.split(":")[1])) >= 0:
            return None
        return moves[1] if game.reroll == "one" else ()


def mean(weighted):
    chances, vectors = zip(*weighted)
    return tuple(sum(c * x for c, x in zip(chances, column)) for column in zip(*vectors))


def turned(by_seat, starter):
    return tuple(by_seat[starter:]) + tuple(by_seat[:starter])
