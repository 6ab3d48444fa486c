"""What the page's scripts read: the turn as data, and the choices on offer.

`House` in scripts/solver/index.js describes each entry.
"""

import json
from fractions import Fraction

from solver.advisor.house import (
    MOST_PLAYERS,
    MOST_ROLLS,
    TIE_RULES,
    TOTAL,
    House,
    has_match,
    has_places,
    starters,
    tie_rules,
)
from solver.answers.question import Question
from solver.errors import QuestionError
from solver.game.dice import Dice, subsets, without
from solver.game.goals import Goal, MeanScore
from solver.game.rules import Position, Rules
from solver.game.setup import Setup
from solver.game.starters import FIXED, ROTATE, STARTERS
from solver.game.variants import VARIANTS
from solver.numerals import exact, listed
from solver.options.catalog import dashed
from solver.output.wording import rule_phrases
from solver.reviews.record import between_dice

Data = dict[str, object]

_CHOSEN_AT_THE_TABLE = "reroll", "bonus", "rolls", "any_order", "low"


def page_data(house: House) -> Data:
    """Plain JSON. The opening choices that are `given` differ from those of a page with no game."""
    rules, opening, usual = house.rules, _opening(house), _opening(House(house.rules))
    for choice in house.rerolls:
        _check_new_rules(choice)
    own_rules = _with_usual(rules, *_CHOSEN_AT_THE_TABLE)
    in_any_order = stages(rules._replace(any_order=True)) if house.offers_any_order else None
    return {
        "dice": rules.dice,
        "faces": rules.faces,
        "sequence": rules.sequence,
        "weights": [rules.weight(face) for face in range(1, rules.faces + 1)],
        "ownScores": _own_scores(rules),
        "stages": {"inOrder": stages(rules._replace(any_order=False)), "anyOrder": in_any_order},
        "rerolls": {choice.reroll: _reroll(choice) for choice in house.rerolls},
        "ownWords": rule_phrases(own_rules),
        "ownOptions": _options(own_rules),
        "betweenDice": between_dice(rules._replace(low=False, bonus=rules.bonus or Fraction(1))),
        "mostPlayers": MOST_PLAYERS,
        "mostRolls": max(MOST_ROLLS, rules.rolls),
        "goals": {name: _goal(rules, goal) for name, goal in house.goals.items()},
        "ties": {rule.name: rule.words for rule in TIE_RULES},
        "starters": {name: rule._asdict() for name, rule in STARTERS.items()},
        "variants": {name: variant.title for name, variant in VARIANTS.items()},
        "opening": opening,
        "given": {name: value for name, value in opening.items() if value != usual[name]},
        "storeKey": f"scc-solve evening {_compact([_options(own_rules), opening])}",
        "formerKeys": _former_keys(house),
        "firstStoreKey": _first_store_key(rules),
    }


def _with_usual(rules: Rules, *names: str) -> Rules:
    return rules._replace(**{name: getattr(Rules(), name) for name in names})


def _options(rules: Rules) -> str:
    """The options that give these rules on the command line."""
    return Question("", Setup(rules)).command_line().removeprefix("scc-solve").strip()


# The turn


def stages(rules: Rules) -> list[Dice]:
    """Everything that can be set aside, largest first. The page sets aside the first of these that
    the dice include."""
    return [rules.sequence, *sorted(rules.stages(), key=len, reverse=True)]


def _own_scores(rules: Rules) -> dict[str, str]:
    cargoes = () if rules.scores_by_total else rules.cargoes()
    scores = {cargo: rules.score(rules.position(cargo, 0)) for cargo in cargoes}
    return {listed(cargo): exact(score) for cargo, score in scores.items() if score != sum(cargo)}


def _keep_sizes(rules: Rules) -> list[list[int]]:
    """By the number of locked dice, how many of the others a re-roll may keep."""
    fresh = rules.position((1,) * rules.cargo_size, 1)
    counts = range(rules.cargo_size if rules.locks else 1)
    return [list(rules.keep_sizes(fresh._replace(locked=(1,) * count))) for count in counts]


def _reroll(rules: Rules) -> Data:
    words = ", ".join(rule_phrases(Rules(reroll=rules.reroll)))
    return {"locks": rules.locks, "keepSizes": _keep_sizes(rules), "words": words}


def _check_new_rules(rules: Rules) -> None:
    """Under a rule that the shortcuts do not know, the data may not tell all. So what the page will
    make of it is checked throw by throw and move by move."""
    if rules.has_shortcuts:
        return
    every_stage, keep_sizes = stages(rules), _keep_sizes(rules)
    weighted = Rules(faces=rules.faces, weights=rules.weights)

    def follows_throw(held: Dice, dice: Dice, ways: int) -> bool:
        first = next(stage for stage in every_stage if not without(stage, held + dice))
        return first == rules.set_aside(held, dice)[0] and ways == weighted.ways(dice)

    def follows_position(position: Position) -> bool:
        cargo, locked, left = position.cargo or (), position.locked, position.rolls_left
        free, sizes = without(cargo, locked), keep_sizes[len(locked)] if left else []
        kept = (dice for dice in subsets(free, range(len(free) + 1)) if len(dice) in sizes)
        keeps = {tuple(sorted(locked + dice)) for dice in kept}
        score = rules.score(rules.position(cargo, 0)) + rules.bonus * left
        return keeps == set(rules.moves(position)[1:]) and score == rules.score(position)

    throws = ((h, *throw) for h in rules.stages() for throw in rules.throws(rules.dice - len(h)))
    positions = (position for left in range(rules.rolls) for position in rules.positions(left))
    if not (all(follows_throw(*each) for each in throws) and all(map(follows_position, positions))):
        flags = " ".join(map(dashed, rules.new_rules))
        raise QuestionError(
            f"{flags}: the page cannot follow this rule. Leave it out, or ask advise.",
            options=rules.new_rules,
        )


# The choices


def _opening(house: House) -> Data:
    return {
        "goal": house.goal,
        "players": house.players,
        "reroll": house.rules.reroll,
        "anyOrder": house.rules.any_order,
        "low": house.rules.low,
        "rolls": house.rules.rolls,
        "bonus": exact(house.rules.bonus),
        "prizes": list(map(int, house.prizes)),
        "leaderSetsRolls": house.leader_sets_rolls,
        "ties": house.ties.name,
        "starter": house.starter.name,
        "firstTo": house.first_to,
        "rounds": house.rounds,
        "finishRound": house.finish_round,
    }


def _goal(rules: Rules, goal: Goal) -> Data:
    return {
        "valueName": goal.value_name(rules),
        "isChance": goal.is_chance,
        "solo": not has_places(goal),
        "lastAtStake": goal.last_at_stake,
        "ante": goal.ante,
        "hasMatch": has_match(goal),
        "ties": [rule.name for rule in tie_rules(goal)],
        "starters": [rule.name for rule in starters(goal)],
    }


# Where the browser keeps an evening. All local files may share one store, so each house has a key
# of its own. A change to a key, the opening choices in it included, would hide what people stored.


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _former_keys(house: House) -> list[str]:
    """Those of releases 1.1.0 and 1.2.0, in which a race that ends at once rotated by default."""
    rotating = not house.finish_round and house.starter == FIXED
    houses = [house, house._replace(starter=ROTATE)] if rotating else [house]
    return list(map(_former_key, houses))


def _former_key(house: House) -> str:
    opening = _opening(house) | {"goal": MeanScore.name if house.goal == TOTAL else house.goal}
    names = "goal", "players", "firstTo", "rounds", "reroll", "bonus", "starter"
    choices = _options(house.rules), {name: opening[name] for name in names}, listed(house.prizes)
    return f"scc-solve page {_compact(choices)}"


def _first_store_key(rules: Rules) -> str:
    """Where a page of version 1.0.0 for these rules kept its choices."""
    house = {name: getattr(rules, name) for name in ("dice", "faces", "rolls", "low", "sequence")}
    words = ", ".join(rule_phrases(_with_usual(rules, "reroll", "bonus")))
    preset = {"reroll": rules.reroll, "bonus": exact(rules.bonus)}
    return f"scc-solve {_compact([house | {'words': words}, preset])}"
