"""A card's sentences: when to stop in each case, which dice to keep, and what ends a match."""

from solver.answers.phrases import amount_name
from solver.answers.stopping import (
    REROLL_BUT,
    StopRule,
    keep_words,
    or_better,
    spelt,
    with_more_rolls,
)
from solver.game.goals import MeanTotal, Target
from solver.game.setup import Setup
from solver.game.ties import ALL
from solver.guide.card.plan import (
    AHEAD,
    ALWAYS,
    BEHIND,
    FEW,
    Case,
    Plan,
    WhenToStop,
    keep_sizes,
    limit,
)
from solver.output.wording import capitalised

# The rules for the end of a match. The first two kinds lead the card, and overrule the rest of it.
_FOR_CARGO = (
    "If you have nothing to gain, as when stopping is sure to win the match, stop.",
    "If you have nothing to lose, as when stopping is sure to lose the match, roll again.",
)
_FOR_PRIZES = (
    "Near the end, put the match before the round: roll again if you have nothing to lose, and "
    "stop if you have nothing to gain.",
)
_FOR_WINS = ("Play the round that can end the match in the same way.",)


def _match_rules(match: Setup | None) -> tuple[str, ...]:
    """The rules that keep a card for one round, or for one turn, from throwing the match away.

    Where a round has one winner and nothing else pays, the best play for the round is sound. That
    fails if a player can sway who else wins it: by cutting their rolls, or by avoiding a replay.
    """
    if match is None or isinstance(match.goal, MeanTotal):
        return ()
    if match.goal.sums_cargo:
        return _FOR_CARGO
    can_sway = match.players > 2 and (match.leader_sets_rolls or match.ties.replays)
    return _FOR_PRIZES if match.places > 1 or match.ties == ALL or can_sway else _FOR_WINS


def sentences(plan: Plan) -> list[str]:
    if not plan.round.rules.has_choices or (plan.cases[0].stop == ALWAYS and _is_alone(plan)):
        return ["Stop as soon as you have a crew."]
    written, ending = [], _match_rules(plan.match)
    for case in plan.cases:
        condition, action = _condition(plan, case), _action(plan, case.stop)
        written.append(f"{condition}, {action}." if condition else f"{capitalised(action)}.")
    written += _dice(plan)
    return [*written, *ending] if ending == _FOR_WINS else [*ending, *written]


def _is_alone(plan: Plan) -> bool:
    """Whether one rule for stopping is all that the card has."""
    return len(plan.cases) == 1 and not _match_rules(plan.match)


def _condition(plan: Plan, case: Case) -> str:
    """Prizes go by scores, since "ahead" and "behind" could be said of the standings too."""
    unless_out = "Otherwise, if" if plan.round.players > plan.places + 1 else "If"
    unsettled = "ahead" if plan.settled == BEHIND else "behind everybody"
    match case.name:
        case "lost" if plan.places > 1:
            return f"If {spelt(plan.places)} or more scores beat yours"
        case "won" if plan.places > 1:
            best = "no score beats yours" if plan.level_counts_as == AHEAD else "beat every score"
            return f"If you play last and {best}"
        case "lost" | "won" if (case.name == "won") == (plan.settled == AHEAD):
            return _settled(plan)
        case "lost" | "won" if plan.level_counts_as == -plan.settled:
            nobody = "behind nobody" if case.name == "won" else "ahead of nobody"
            return f"If you play last and are {nobody}"
        case "lost" | "won":
            return f"If you play last and are {unsettled}"
        case "between":
            bust = amount_name(plan.bust_counts_as)
            return f"{unless_out} you play last, strictly between two scores (a bust is {bust})"
        case "behind":
            return f"{unless_out} you do not play last and a score beats yours"
        case "first":
            return "If you play first"
        case "level":
            return f"If you share {_to_beat(plan)}{' with one player' * plan.minds_earlier_ties}"
        case "last but one":
            return f"If you are {unsettled} with one player to come"
        case "few to come":
            return f"Otherwise, if at most {spelt(FEW)} players are still to come"
    return "" if _is_alone(plan) else "In all other cases"


def _settled(plan: Plan) -> str:
    """The condition of being out, or safe from last place, whatever the players to come do."""
    bonus = " (count both bonuses)" if plan.round.rules.bonus else ""
    condition = f"If you are {'ahead of' if plan.settled == AHEAD else 'behind'} {_to_beat(plan)}"
    if plan.minds_earlier_ties:
        return f"{condition}{bonus}, or share it with two or more players"
    return f"{condition}{bonus}{', or share it' * (plan.level_counts_as == plan.settled)}"


def _to_beat(plan: Plan) -> str:
    return f"the {'worst' if plan.round.goal.last_at_stake else 'best'} score so far"


def _action(plan: Plan, rule: WhenToStop) -> str:
    if not rule.limits:
        return "stop" if rule == ALWAYS else "roll again"
    rules = plan.round.rules
    limits = {left: limit(rule.limits, left) for left in range(1, rules.rolls)}
    names = {left: amount_name(amount) for left, amount in limits.items()}
    first = f"{names[1]} or {'more' if plan.sign(rule.on) > 0 else 'less'}"
    if rule.on == "die":
        first = or_better(rules, list(limits.values()), dice=1)
    elif rule.on == "cargo" and rules.scores_by_total:
        first = or_better(rules, list(limits.values()), rules.cargo_size)
        worst = rules.totals[-1 if rules.low else 0]
        names |= {left: "anything" for left, amount in limits.items() if amount == worst}
    enough = with_more_rolls(first, names)
    if rule.on == "neighbours":
        which = "they" if plan.round.players == 3 else "the two around yours"
        if any(keep_sizes(plan.round)):
            side, best = ("most", "low") if rules.low else ("least", "high")
            best += "er" if rules.cargo_size == 2 else "est"
            enough = f"at {side} {names[1]} more than your {best} die"
        return f"stop only if {which} add up to {enough}"
    if rule.on == "pay":
        return f"stop on a score that pays {enough}"
    if rule.on == "die":
        dice = "both dice are" if rules.cargo_size == 2 else "every die is"
        return f"stop if {'every unlocked die is' if rules.locks else dice} {enough}"
    if rules.cargo_score:
        return f"stop on a cargo worth {enough}"
    return f"stop on a cargo of {enough}" if rules.bonus else f"stop on {enough}"


def _dice(plan: Plan) -> list[str]:
    """The sentences on which dice to keep."""
    rules, goal, rule = plan.round.rules, plan.round.goal, plan.keep
    lefts = range(1, rules.rolls)
    keeps = {left: StopRule("never", keep=int(limit(rule.limits, left))) for left in lefts}
    words = keep_words(rules, keeps) or ""
    lead = "If you do not stop"
    if words.startswith(REROLL_BUT):
        words = words.removeprefix(REROLL_BUT)
        lead = "When you re-roll with nothing locked" if rules.locks else "When you roll again"
    never = f"But never keep {'a die' if rules.cargo_size == 2 else 'dice'}"
    if rule.needs == "half":
        never += f" {'above' if rules.low else 'below'} half {_to_beat(plan)}."
    elif rule.needs and isinstance(goal, Target):
        never += f" with which you cannot score {or_better(rules, [goal.target])}."
    elif rule.needs:
        verb = "beat" if plan.level_counts_as == BEHIND else "match"
        never += f" with which you cannot {verb} {_to_beat(plan)}."
    elif _match_rules(plan.match) == _FOR_CARGO and len(keep_sizes(plan.round)) > 1:
        never += " with which you cannot win the match."
    else:
        return [f"{lead}, {words}."]
    return [f"{lead}, {words}.", never]
