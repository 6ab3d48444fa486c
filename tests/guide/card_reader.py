"""A player who has only the printed sentences of a card, and knows the rules of the game.

Nothing here comes from `solver`. A sentence that it cannot read is an error.
"""

import re
from fractions import Fraction
from functools import cache
from itertools import product

from tests.naive.rules import without

COUNTS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
LIMIT = r"(?P<limit>[-\d./]+)(?: or (?P<side>more|less))?(?: \((?P<later>[^)]*)\))?"


def count(word):
    return int(word) if word.isdigit() else COUNTS.index(word)


def reaches(amount, words, left):
    """Whether an amount is as good as `8 or more (9 with two rolls left)`."""
    found = re.fullmatch(LIMIT, words)
    limit = found["limit"]
    for step in found["later"].split(", ") if found["later"] else ():
        other, rolls = step.removesuffix(" rolls left").split(" with ")
        if count(rolls.split()[0]) <= left <= count(rolls.split()[-1]):
            limit = other
    if limit == "anything":
        return True
    gap = amount - Fraction(limit)
    return {"more": gap >= 0, "less": gap <= 0, None: gap == 0}[found["side"]]


class Seat:
    """A turn at the table. `worth(score, rolls left)` is what ending on a score is worth to it."""

    def __init__(self, game, scores, after, worth=None):
        self.game, self.scores, self.after, self.worth = game, scores, after, worth
        self.ends, self.reroll_ends = cache(self.ends), cache(self.reroll_ends)

    def stopping(self, cargo, left):
        return self.worth(self.game.score(cargo, left), left)

    def results(self, keep, size):
        return [tuple(sorted(keep + dice)) for dice, _ in self.game.throws(size - len(keep))]

    def ends(self, cargo, locked, left):
        """The worth of every end that some play can reach."""
        keeps = self.game.keeps(cargo, locked) if left else []
        later = (self.reroll_ends(keep, len(cargo), left) for keep in keeps)
        return {self.stopping(cargo, left)}.union(*later)

    def reroll_ends(self, keep, size, left):
        locked = keep if self.game.reroll == "locked" else ()
        return set().union(*(self.ends(c, locked, left - 1) for c in self.results(keep, size)))

    def is_free(self, cargo, keep, left):
        """Whether a re-roll can lead to a better end, and need not lead to a worse one."""
        at_once = [self.stopping(each, left - 1) for each in self.results(keep, len(cargo))]
        best = max(self.reroll_ends(keep, len(cargo), left))
        return min(at_once) >= self.stopping(cargo, left) < best


class Reader:
    def __init__(self, sentences, seat):
        self.sentences, self.seat, self.game = sentences, seat, seat.game
        self.is_worst = "worst score so far" in " ".join(sentences)
        nearest = min if self.is_worst else max
        self.rival = nearest(seat.scores, key=self.game.merit, default=None)

    def keep(self, cargo, locked, left):
        """The dice to keep. The first sentence that fits says whether to stop."""
        self.cargo, self.locked, self.left = cargo, locked, left
        self.score, self.free = self.game.score(cargo, left), without(cargo, locked)
        stops = next(order for order in map(self.order, self.sentences) if order is not None)
        return cargo if stops else tuple(sorted(locked + self.kept()))

    def order(self, sentence):
        """True to stop, False to roll again, and None if the sentence does not fit."""
        seat, now = self.seat, (self.cargo, self.left)
        if "nothing to" in sentence:
            keeps = self.game.keeps(self.cargo, self.locked)
            ends = {end for k in keeps for end in seat.reroll_ends(k, len(self.cargo), self.left)}
            if "nothing to gain" in sentence and max(ends) <= seat.stopping(*now):
                return True
            is_free = any(seat.is_free(self.cargo, keep, self.left) for keep in keeps)
            return False if "nothing to lose" in sentence and is_free else None
        if sentence.startswith("Stop"):
            return self.stops(sentence.lower().removesuffix("."))
        if sentence == "Roll again.":
            return False
        condition, action = re.fullmatch(r"(.*?), ((?:stop|roll again).*)\.", sentence).groups()
        condition = re.sub("^(If|Otherwise, if) ", "", condition)
        return self.stops(action) if self.fits(condition) else None

    def fits(self, condition):
        seat, merit = self.seat, self.game.merit
        if condition == "In all other cases":
            return True
        if found := re.fullmatch(r"at most (\w+) players are still to come", condition):
            return seat.after <= count(found[1])
        if condition == "you play first" or not seat.scores:
            return condition == "you play first" and not seat.scores
        ahead_of_me = sum(merit(other) > merit(self.score) for other in seat.scores)
        if found := re.fullmatch(r"(\w+) or more scores beat yours", condition):
            return ahead_of_me >= count(found[1])
        if found := re.fullmatch(r"you play last, strictly between .* is (\d+)\)", condition):
            self.bust = int(found[1])
            is_between = self.score not in seat.scores and 0 < ahead_of_me < len(seat.scores)
            return is_between and not seat.after
        if condition.startswith("you play last and"):
            return not seat.after and self.fits(condition.replace("play last and ", ""))
        gap = (merit(self.score) > merit(self.rival)) - (merit(self.score) < merit(self.rival))
        level = seat.scores.count(self.score) if gap == 0 else 0
        condition = re.sub(r"( of)? the \w+ score so far( \(count both bonuses\))?", "", condition)
        return {
            "you are behind": gap < 0,
            "you are ahead": gap > 0,
            "you beat every score": gap > 0,
            "you no score beats yours": gap >= 0,
            "you are behind everybody": gap < 0,
            "you are behind nobody": gap >= 0,
            "you are ahead of nobody": gap <= 0,
            "you are behind, or share it": gap <= 0,
            "you are ahead, or share it": gap >= 0,
            "you are behind, or share it with two or more players": gap < 0 or level > 1,
            "you are ahead, or share it with two or more players": gap > 0 or level > 1,
            "you are ahead with one player to come": gap > 0 and seat.after == 1,
            "you are behind everybody with one player to come": gap < 0 and seat.after == 1,
            "you share": level > 0,
            "you share with one player": level == 1,
            "you do not play last and a score beats yours": gap < 0 and seat.after > 0,
        }[condition]

    def stops(self, action):
        if action in ("stop", "stop as soon as you have a crew", "roll again"):
            return action != "roll again"
        game = self.game
        if found := re.fullmatch(
            r"stop only if (?:they|the two around yours) add up to (.*)", action
        ):
            table = sorted([*self.seat.scores, self.score], key=game.merit)
            mine, limit = table.index(self.score), found[1]
            if by_die := re.fullmatch(
                r"at (least|most) (.*) more than your (high|low)e\w+ die", limit
            ):
                die = (max if by_die[3] == "high" else min)(self.cargo)
                limit = (
                    f"{Fraction(by_die[2]) + die} or {'more' if by_die[1] == 'least' else 'less'}"
                )
            return reaches((table[mine - 1] or self.bust) + table[mine + 1], limit, self.left)
        amounts = {
            "on": [sum(self.cargo)],
            "on a cargo of": [sum(self.cargo)],
            "on a cargo worth": [game.score(self.cargo)],
            "on a score that pays": [(game.payout or {}).get(self.score, 0)],
            "if both dice are": self.cargo,
            "if every die is": self.cargo,
            "if every unlocked die is": self.free,
        }
        what, limit = re.fullmatch(r"stop ([a-z ]+) ([-\d].*)", action).groups()
        return all(reaches(amount, limit, self.left) for amount in amounts[what])

    def kept(self):
        """The unlocked dice that a re-roll keeps."""
        text = " ".join(self.sentences)
        words = re.search(r"(?:If you do not stop|When you r[a-z -]*), (.*?)\.", text)[1]
        if words in ("re-roll the cargo die", "re-roll both dice", "re-roll the whole cargo"):
            return ()
        found = re.fullmatch(
            r"re-roll the (?P<worst>low|high)(?:er|est)(?: unlocked)? die"
            r"(?:, and keep each other die of (?P<each>.*))?"
            r"|keep the (?P<best>low|high)er die if it is (?P<one>.*)",
            words,
        )
        best_first = sorted(self.free, reverse=found["worst"] == "low" or found["best"] == "high")
        limit = found["each"] or found["one"]
        kept = [die for die in best_first[:-1] if not limit or reaches(die, limit, self.left)]
        if never := re.search(r"But never keep (?:a die|dice) (.*?)\.( |$)", text):
            while kept and self.is_ruled_out(never[1], tuple(kept)):
                kept.pop()
        return tuple(kept)

    def is_ruled_out(self, words, kept):
        game, size, left = self.game, len(self.cargo), self.left - 1
        rival = self.rival
        if found := re.match(r"(below|above) half the ", words):
            side = 1 if found[1] == "above" else -1
            return bool(rival) and side * (2 * kept[0] - rival) > 0
        results = self.seat.results(self.locked + kept, size)
        need = words.removeprefix("with which you cannot ")
        if need == "win the match":
            return not any(self.seat.stopping(cargo, left) for cargo in results)
        if need.startswith("score "):
            return not any(reaches(game.score(c, left), need[6:], left) for c in results)
        best = max(game.merit(game.score(cargo, left)) for cargo in results)
        verb = re.match(r"(match|beat) the ", need)[1]
        rival = game.merit(rival or 0)
        return best < rival or (verb == "beat" and best == rival)


def positions(game, rolls):
    """Every cargo with a choice in a turn of so many rolls, as (cargo, locked, rolls left)."""
    size = game.dice - len(game.sequence)
    for (cargo, _), left in product(game.throws(size), range(1, rolls)):
        can_be_locked = game.reroll == "locked" and left < rolls - 1
        for locked in game.keeps(cargo) if can_be_locked else [()]:
            if game.keeps(cargo, locked):
                yield cargo, locked, left


def blunder(seat, keep, cargo, locked, left):
    """How a move throws the game away, if it does."""
    now, keeps = seat.stopping(cargo, left), seat.game.keeps(cargo, locked)
    if keep == cargo:
        is_free = any(seat.is_free(cargo, other, left) for other in keeps)
        return "stops with nothing to lose" if is_free else None
    ends = {other: seat.reroll_ends(other, len(cargo), left) for other in keeps}
    if max(ends[keep]) <= now > min(ends[keep]):
        return "re-rolls with nothing to gain"
    worst = min(now, *map(min, ends.values()))
    if max(ends[keep]) == worst < max(map(max, ends.values())):
        return "keeps dice that leave no chance"
    return None
