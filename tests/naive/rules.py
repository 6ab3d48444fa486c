"""The options of a game, and what they say about dice and scores."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import prod


class Rules:
    def __init__(self, **options):
        self.dice, self.faces, self.rolls, self.weights = 5, 6, 3, None
        self.sequence, self.any_order, self.reroll = None, False, "both"
        self.cargo_score, self.bonus, self.low = None, 0, False
        self.goal, self.target, self.payout = None, None, None
        self.players, self.styles, self.leader_sets_rolls = 1, "best", False
        self.ties, self.repeats, self.prizes, self.bust_prize = "roll", None, None, None
        self.first_to, self.rounds, self.starter = None, None, None
        self.scoring, self.finish_round, self.lookahead = "places", True, "match"
        if unknown := set(options) - set(vars(self)):
            raise TypeError(f"Unknown options: {sorted(unknown)}")
        vars(self).update({name: value for name, value in options.items() if value is not None})
        self.fill_in_turn()
        self.fill_in_table()
        self.remember("throws", "crew_throws", "keeps", "endings")

    def remember(self, *methods):
        for name in methods:
            setattr(self, name, cache(getattr(self, name)))

    def fill_in_turn(self):
        self.sequence = tuple(self.sequence or (self.faces, self.faces - 1, self.faces - 2))
        self.weights = [exact(weight) for weight in self.weights or [1] * self.faces]
        self.cargo_score = {dice: exact(x) for dice, x in (self.cargo_score or {}).items()}
        self.bonus = exact(self.bonus)
        self.sign = -1 if self.low else 1

    def fill_in_table(self):
        self.goal = self.goal or self.default_goal()
        ends_at_once = self.scoring == "cargo" and self.first_to and not self.finish_round
        self.starter = self.starter or ("fixed" if ends_at_once else "rotate")
        styles = [self.styles] if isinstance(self.styles, str) else self.styles
        self.styles = tuple(styles) * (self.players if len(styles) == 1 else 1)
        self.prizes = self.prizes or ((3, 2, 1) if self.goal == "points" else (1,))
        if self.goal not in ("points", "match"):
            self.bust_prize = None
        if self.goal == "pot":
            self.ties = "replay"
        if self.goal in ("score", "target", "payout") or self.scoring == "cargo":
            self.ties = "roll"
        if self.repeats is None and self.ties in ("turn", "replay"):
            raise ValueError("Endless ties are not solved here: give `repeats`.")
        self.repeats = self.repeats or 0

    def default_goal(self):
        if self.first_to or self.rounds:
            return "match"
        if self.target is not None:
            return "target"
        if self.payout is not None:
            return "payout"
        if self.players == 1:
            return "score"
        return "win" if self.prizes in (None, (1,)) and self.bust_prize is None else "points"

    def throws(self, count):
        """Each sorted throw of `count` dice with its chance, from every ordered throw."""
        ways = Counter()
        for dice in product(range(1, self.faces + 1), repeat=count):
            ways[tuple(sorted(dice))] += prod(self.weights[die - 1] for die in dice)
        return [(dice, Fraction(n, sum(self.weights) ** count)) for dice, n in ways.items()]

    def set_aside(self, lacking, dice):
        """What the crew still lacks after a throw, and the cargo if it lacks nothing."""
        missing, loose = [], list(dice)
        for face in lacking:
            if face in loose and (self.any_order or not missing):
                loose.remove(face)
            else:
                missing.append(face)
        return tuple(missing), None if missing else tuple(loose)

    def crew_throws(self, lacking):
        """The chance of each result of `set_aside`."""
        chances = Counter()
        for dice, chance in self.throws(self.dice - len(self.sequence) + len(lacking)):
            chances[self.set_aside(lacking, dice)] += chance
        return list(chances.items())

    def keeps(self, cargo, locked=()):
        """The dice that a re-roll may keep, locked ones included, in the order of equal moves."""
        size = len(cargo)
        sizes = {"both": [0], "one": [size - 1], "none": []}.get(self.reroll, range(size))
        kept = {keep for n in sizes for keep in combinations(cargo, n)}
        legal = [keep for keep in kept if Counter(locked) <= Counter(keep)]
        return sorted(legal, key=lambda k: (-len(k), sorted(-self.sign * die for die in k)))

    def score(self, cargo, left=0):
        return self.cargo_score.get(cargo, sum(cargo)) + self.bonus * left

    def endings(self, rolls):
        """Every (score, rolls used) of a turn of `rolls` rolls."""
        size = self.dice - len(self.sequence)
        cargoes = combinations_with_replacement(range(1, self.faces + 1), size)
        stops = {(self.score(c, left), rolls - left) for c in cargoes for left in range(rolls)}
        return [(0, rolls), *sorted(stops)]

    def merit(self, score):
        """A key that sorts scores from worst to best."""
        return (score != 0, self.sign * score)


def exact(number):
    return number if isinstance(number, int) else Fraction(str(number))


def without(dice, taken):
    """`dice` in their order, less one die for each in `taken`."""
    rest = list(dice)
    for die in taken:
        rest.remove(die)
    return tuple(rest)
