"""A card's sentences: when to stop in each case, and which dice to re-roll.

Counts of rolls and players are spelt out, so that every figure on a card is about the dice.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from solver.answers.phrases import score_name
from solver.game.goals import Target
from solver.game.rules import Rules, Score
from solver.guide.card.plan import ALWAYS, FIRST, CardCase, Plan, Standing, WhenToStop
from solver.guide.page import spelt
from solver.output.wording import capitalised

_STANDINGS = {  # each word, and what joins it to the score to beat
    Standing.BEHIND: ("behind", ""),
    Standing.LEVEL: ("level", " with"),
    Standing.AHEAD: ("ahead", " of"),
}


def sentences(plan: Plan) -> list[str]:
    if not plan.rules.has_choices:
        return ["Stop as soon as you have a crew."]
    if len(plan.cases) > 1:
        written = _cases(plan)
    elif (rule := plan.cases[0].stop).limits:
        written = [f"{capitalised(_stop(plan.rules, rule))}."]
    else:
        written = ["Stop as soon as you have a crew." if rule == ALWAYS else "Use every roll."]
    if all(case.stop == ALWAYS for case in plan.cases):
        return written
    return [*written, f"If you do not stop, re-roll {_dice(plan)}."]


def _cases(plan: Plan) -> list[str]:
    """Cases with the same action share a sentence. The first to compare scores says with what."""
    by_action: dict[str, list[CardCase]] = {}
    for case in sorted(plan.cases, key=_reading_order):
        by_action.setdefault(_stop(plan.rules, case.stop), []).append(case)
    written, has_compared = [], False
    for action, cases in by_action.items():
        conditions = ["play first"] if any(FIRST in case.spots for case in cases) else []
        for spots in filter(None, (case.spots - {FIRST} for case in cases)):
            standings = sorted({spot.standing for spot in spots})
            afters = [spot.after for spot in spots]
            standing = ""
            if len(standings) < len(_STANDINGS):
                standing = _standing(plan, standings, in_full=not has_compared)
                has_compared = True
            conditions.append(_condition(standing, min(afters), max(afters), plan.players - 2))
        written.append(f"If you {', or '.join(conditions)}, {action}.")
    return written


def _reading_order(case: CardCase) -> tuple[bool, tuple[int, int]]:
    return case.spots != {FIRST}, min(case.spots)


def _standing(plan: Plan, standings: Sequence[Standing], in_full: bool) -> str:
    """`level or ahead`, or in full `level with or ahead of the best score so far`."""
    words = [_STANDINGS[standing] for standing in standings]
    if not in_full:
        return " or ".join(word for word, _ in words)
    bonus = " (bonus included)" if plan.rules.bonus else ""
    return f"{' or '.join(map(''.join, words))} {_score_to_beat(plan)}{bonus}"


def _score_to_beat(plan: Plan) -> str:
    return f"the {'worst' if plan.goal.last_at_stake else 'best'} score so far"


def _condition(standing: str, fewest: int, most: int, top: int) -> str:
    """What follows "If you", with `fewest` to `most` players to come. `top` is the most that a
    player can have who is not the first."""
    if (fewest, most) == (0, top):
        return f"are {standing}" if standing else "do not play first"
    if most == 0:
        return f"are last to play and {standing}" if standing else "are last to play"
    if (fewest, most) == (1, top):
        others = "others"
    elif fewest == 0:
        others = f"at most {_span(most, most, 'player')}"
    else:
        others = _span(fewest, None if most == top else most, "player")
    if standing:
        return f"are {standing} with {others} to come"
    return f"are not first and have {others} to come"


def _span(least: int, most: int | None, noun: str) -> str:
    """`one roll`, `two or three rolls`, `two to four rolls`, or with no end `two or more rolls`."""
    if most is None:
        return f"{spelt(least)} or more {noun}s"
    if least == most:
        return f"one {noun}" if most == 1 else f"{spelt(most)} {noun}s"
    return f"{spelt(least)} {'or' if most == least + 1 else 'to'} {spelt(most)} {noun}s"


def _stop(rules: Rules, rule: WhenToStop) -> str:
    if not rule.limits:
        return "stop" if rule == ALWAYS else "roll again"
    side = " or less" if rules.low and rule.on != "pay" else " or more"
    names = list(map(_figure, rule.limits))
    if rule.on == "cargo" and rules.scores_by_total:
        worst, best = (rules.totals[:: rules.sign][end] for end in (0, -1))
        if set(rule.limits) == {best}:
            side = ""
        if rule.limits[0] != worst:
            names = ["anything" if limit == worst else _figure(limit) for limit in rule.limits]
    enough = f"{names[0]}{side}{_later_limits(rules, names)}"
    if rule.on == "pay":
        return f"stop on a score that pays {enough}"
    if rule.on == "score":
        return f"stop when cargo and bonus make {enough}"
    if rule.on == "die":
        return f"stop when {_every_die(rules)} {enough}"
    if rules.cargo_score:
        return f"stop on a cargo worth {enough}"
    return f"stop on a cargo of {enough}" if rules.bonus else f"stop on {enough}"


def _every_die(rules: Rules) -> str:
    if rules.locks:
        return "every unlocked cargo die shows"
    return "both cargo dice show" if rules.cargo_size == 2 else "every cargo die shows"


def _later_limits(rules: Rules, limits: Sequence[str]) -> str:
    """The limits that differ from the one for the last roll: ` (9 with two rolls left)`."""
    steps = []
    for limit, run in groupby(enumerate(limits, 1), lambda pair: pair[1]):
        lefts = [left for left, _ in run]
        has_no_end = lefts[-1] == len(limits) and lefts[0] < rules.rolls - 1
        rolls = _span(lefts[0], None if has_no_end else lefts[-1], "roll")
        steps.append((limit, rolls))
    if len(steps) == 1:
        return ""
    (limit_name, rolls), *more = steps[1:]
    later = [f"{name} with {span.removesuffix(' rolls')}" for name, span in more]
    return f" ({', '.join([f'{limit_name} with {rolls} left', *later])})"


def _figure(limit: Score) -> str:
    return score_name(Fraction(limit)) if limit else "0"


def _dice(plan: Plan) -> str:
    """What follows "re-roll"."""
    rules, rule = plan.rules, plan.reroll
    if rule.dice == "all":
        few = {1: "the cargo die", 2: "both cargo dice"}
        return few.get(rules.cargo_size, "all the cargo dice")
    is_pair = rules.cargo_size == 2 and not rules.locks
    end = ("high" if rule.keeps_low else "low") + ("er" if is_pair else "est")
    worst = f"the {end} {'unlocked ' if rules.locks else ''}cargo die"
    if rule.dice == "worst":
        return worst
    side = "above" if rule.keeps_low else "below"
    names = list(map(_figure, rule.limits))
    short = f"{side} {names[0]}{_later_limits(rules, names)}"
    if is_pair:
        hopeless = "" if rule.needs is None else f" or leaves no way to {_need(plan)}"
        return f"{worst}, and the other too if it is {short}{hopeless}"
    every = "all unlocked dice" if rules.locks else "the whole cargo"
    hopeless = "" if rule.needs is None else f", but {every} if that leaves no way to {_need(plan)}"
    return f"{worst} and any other {short}{hopeless}"


def _need(plan: Plan) -> str:
    if isinstance(plan.goal, Target):
        return f"score {_figure(plan.goal.target)} or {'less' if plan.rules.low else 'more'}"
    return f"{'reach' if plan.reroll.needs == Standing.LEVEL else 'beat'} {_score_to_beat(plan)}"
