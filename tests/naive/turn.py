"""One turn, played in a style or for the best of any worth."""

from fractions import Fraction
from functools import cache
from math import lcm
from types import SimpleNamespace

from .rules import without

NAMED_STYLES = {"cautious": "stop-at:5", "reckless": "stop-at:10"}


class Turn:
    """`worth(score, rolls used)` is a vector, of which the player wants entry `seat` large.

    A move is the ascending tuple of the dice kept, or None to stop. `left` is the rolls left.
    """

    def __init__(self, game, rolls, worth, seat=0, style="best", to_beat=0, after=0):
        self.game, self.rolls, self.worth, self.seat = game, rolls, worth, seat
        self.style, self.to_beat = NAMED_STYLES.get(style, style), to_beat
        self.after = after
        for name in "seek_crew", "reroll", "choice":
            setattr(self, name, cache(getattr(self, name)))

    def roll(self, held, left):
        """The value before the crew is complete. `held` is the dice set aside, or their number."""
        sequence = self.game.sequence
        lacking = sequence[held:] if isinstance(held, int) else without(sequence, held)
        return self.seek_crew(lacking, left)

    def seek_crew(self, lacking, left):
        if left == 0:
            return self.worth(0, self.rolls)
        return mean(
            (chance, self.seek_crew(missing, left - 1) if missing else self.cargo(cargo, left - 1))
            for (missing, cargo), chance in self.game.crew_throws(lacking)
        )

    def cargo(self, cargo, left, locked=()):
        return self.move(cargo, left, self.choice(cargo, left, locked))

    def move(self, cargo, left, keep):
        if keep is None:
            return self.worth(self.game.score(cargo, left), self.rolls - left)
        return self.reroll(keep, len(cargo) - len(keep), left)

    def reroll(self, keep, count, left):
        locked = keep if self.game.reroll == "locked" else ()
        return mean(
            (chance, self.cargo(tuple(sorted(keep + dice)), left - 1, locked))
            for dice, chance in self.game.throws(count)
        )

    def moves(self, cargo, left, locked=()):
        return [None, *(self.game.keeps(cargo, locked) if left else [])]

    def choice(self, cargo, left, locked=()):
        moves = self.moves(cargo, left, locked)
        if len(moves) == 1:
            return None
        if self.style == "best":
            return max(moves, key=lambda keep: self.move(cargo, left, keep)[self.seat])
        if self.style == "score":
            return self.game.for_score(self.rolls).choice(cargo, left, locked)
        if callable(self.style):
            return self.own_choice(cargo, left, locked)
        return self.styled_choice(cargo, left, locked)

    def own_choice(self, cargo, left, locked):
        view = SimpleNamespace(cargo=cargo, locked=locked, rolls_left=left, to_beat=self.to_beat)
        view.moves = (cargo, *self.game.keeps(cargo, locked))
        view.seat, view.after = self.seat + 1, self.after
        keep = self.style(view)
        return None if keep == cargo else keep

    def styled_choice(self, cargo, left, locked):
        unwanted = self.unwanted(cargo, left, without(cargo, locked))
        if not unwanted:
            return None
        if self.game.reroll == "one":
            return without(cargo, [max(cargo) if self.game.low else min(cargo)])
        return () if self.game.reroll == "both" else without(cargo, unwanted)

    def unwanted(self, cargo, left, free):
        """Those of the `free` dice that the style would throw if it could throw any."""
        game = self.game
        if self.style == "ahead":
            return () if game.merit(game.score(cargo, left)) > game.merit(self.to_beat) else free
        name, numbers = self.style.split(":")
        enough = game.sign * int(numbers.split("/")[:left][-1])
        return {
            "keep": [die for die in free if game.sign * die < enough],
            "stop-at": free if game.sign * game.score(cargo) < enough else (),
        }[name]

    def value(self, held=(), cargo=None, locked=(), rolls_left=None):
        """The value of any position: by default, the start of the turn."""
        left = self.rolls if rolls_left is None else rolls_left
        if cargo is None:
            return self.roll(held, left)
        return self.cargo(tuple(sorted(cargo)), left, tuple(sorted(locked)))

    def distribution(self, **position):
        """The chance of each score, with the moves that this turn chooses."""
        scores = sorted({score for score, _ in self.game.endings(self.rolls)})
        follower = Turn(self.game, self.rolls, lambda score, _: [int(score == s) for s in scores])
        follower.choice = self.choice
        return {s: chance for s, chance in zip(scores, follower.value(**position)) if chance}


def mean(weighted):
    """The sum of chance times vector, over (chance, vector) pairs."""
    chances, vectors = zip(*weighted)
    return tuple(dot(chances, column) for column in zip(*vectors))


def dot(chances, numbers):
    """The sum of the products. Reducing it once is several times faster than adding Fractions."""
    terms = [
        (chance.numerator * x.numerator, chance.denominator * x.denominator)
        for chance, x in zip(chances, numbers)
    ]
    common = lcm(*(bottom for _, bottom in terms))
    return Fraction(sum(top * (common // bottom) for top, bottom in terms), common)
