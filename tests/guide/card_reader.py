"""A player who has only the printed sentences of a card, and knows the rules of the game.

Nothing here comes from `solver`. A sentence that it cannot read is an error.
"""

import re
from fractions import Fraction
from itertools import product
from math import inf
from operator import eq, ge, le

from tests.naive.rules import without

COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
LIMIT = r"(?P<limit>[-\d./]+)(?: or (?P<side>more|less))?(?: \((?P<later>[^)]*)\))?"
SO_FAR = r"the (best|worst) score so far"


def span(words):
    """`two`, `two or three`, `two to four`, `two or more`, `at most two`, as least and most."""
    numbers = [COUNTS.index(word) + 1 for word in words.split() if word in COUNTS]
    if words.startswith("at most"):
        return 0, numbers[0]
    return numbers[0], inf if "or more" in words else numbers[-1]


def limit_of(found, rolls_left):
    for step in found["later"].split(", ") if found["later"] else ():
        limit, rolls = step.split(" with ")
        least, most = span(rolls)
        if least <= rolls_left <= most:
            return None if limit == "anything" else Fraction(limit)
    return Fraction(found["limit"])


class Reader:
    """`game` is a `naive.Rules`."""

    def __init__(self, sentences, game):
        self.sentences, self.game = sentences, game
        named = set(re.findall(SO_FAR, " ".join(sentences)))
        assert named <= {"worst" if game.goal == "avoid-last" else "best"}
        assert named or not re.search("ahead|level|behind", " ".join(sentences))

    def keep(self, view):
        """The dice to keep. Just one sentence has to say whether to stop."""
        orders = []
        for sentence in self.sentences:
            found = re.fullmatch(r"If you (.*), ((?:stop|roll again).*)\.", sentence)
            if found and any(self.fits(part, view) for part in found[1].split(", or ")):
                orders.append(found[2])
            elif not sentence.startswith("If you"):
                orders.append(sentence.lower().removesuffix("."))
        (order,) = orders
        if self.stops(order, view):
            return view.cargo
        dice = re.fullmatch(r"If you do not stop, re-roll (.*)\.", self.sentences[-1])[1]
        return without(view.cargo, self.thrown(dice, view))

    def fits(self, condition, view):
        if condition == "play first" or view.seat == 1:
            return condition == "play first" and view.seat == 1
        own = self.game.merit(self.game.score(view.cargo, view.rolls_left))
        other = self.game.merit(view.to_beat)
        standing = "ahead" if own > other else "level" if own == other else "behind"
        standings = re.findall("ahead|level|behind", condition)
        least, most = 0, inf
        if "last to play" in condition:
            most = 0
        elif "others to come" in condition:
            least = 1
        elif players := re.search(r".*(?:with|have) (.*) players? to come", condition):
            least, most = span(players[1])
        else:
            assert standings or condition == "do not play first", condition
        return (standing in standings or not standings) and least <= view.after <= most

    def stops(self, order, view):
        if order in ("stop", "stop as soon as you have a crew"):
            return True
        if order in ("roll again", "use every roll"):
            return False
        game, score = self.game, self.game.score(view.cargo, view.rolls_left)
        amounts = {
            "on": [sum(view.cargo)],
            "on a cargo of": [sum(view.cargo)],
            "on a cargo worth": [game.score(view.cargo)],
            "when cargo and bonus make": [score],
            "on a score that pays": [(game.payout or {}).get(score, 0)],
            "when both cargo dice show": view.cargo,
            "when every cargo die shows": view.cargo,
            "when every unlocked cargo die shows": without(view.cargo, view.locked),
        }
        found = re.fullmatch(f"stop (?P<what>[a-z ]+) {LIMIT}", order)
        limit, amounts = limit_of(found, view.rolls_left), amounts[found["what"]]
        is_enough = {"more": ge, "less": le, None: eq}[found["side"]]
        return limit is None or all(is_enough(amount, limit) for amount in amounts)

    def thrown(self, words, view):
        free = without(view.cargo, view.locked)
        if words in ("the cargo die", "both cargo dice", "all the cargo dice"):
            return free
        found = re.fullmatch(
            r"the (?P<end>low|high)(?:er|est) (?:unlocked )?cargo die"
            rf"(?:(?:, and the other too if it is| and any other) (?P<way>below|above) {LIMIT}"
            r"(?:(?: or|, but (?:all unlocked dice|the whole cargo) if that) "
            r"leaves no way to (?P<need>.*))?)?",
            words,
        )
        worst, *others = sorted(free, reverse=found["end"] == "high")
        thrown = [worst]
        if found["way"]:
            limit, sign = limit_of(found, view.rolls_left), 1 if found["way"] == "below" else -1
            thrown += [die for die in others if sign * die < sign * limit]
        if found["need"] and not self.has_a_way(found["need"], thrown, view):
            return free
        return thrown

    def has_a_way(self, need, thrown, view):
        game, kept = self.game, without(view.cargo, thrown)
        throws = product(range(1, game.faces + 1), repeat=len(thrown))
        scores = [game.score(tuple(sorted(kept + dice)), view.rolls_left - 1) for dice in throws]
        if target := re.fullmatch(r"score (\S+) or (more|less)", need):
            sign = 1 if target[2] == "more" else -1
            return any(sign * score >= sign * Fraction(target[1]) for score in scores)
        best, to_beat = max(map(game.merit, scores)), game.merit(view.to_beat)
        verb = re.fullmatch(f"(reach|beat) {SO_FAR}", need)[1]
        return best > to_beat or (verb == "reach" and best == to_beat)
