"""What the page's scripts read. rules.js and lookup.js are the other end.

There is an entry for the house, for each choice of rules, and for each table.
"""

from fractions import Fraction
from itertools import chain

from solver.advisor.house import MOST_PLAYERS, House
from solver.advisor.packing import (
    HALF_STEPS,
    PLACES,
    as_json,
    byte_planes,
    entry,
    halves_and_ranks,
    rank_count,
)
from solver.advisor.values import Columns, Situation, ValueRow, goes_by_total, places_at_stake
from solver.answers.phrases import score_name
from solver.answers.question import Question
from solver.errors import QuestionError
from solver.game.crew import Crew
from solver.game.dice import Dice, without
from solver.game.goals import Goal, Points
from solver.game.rules import STOP, Position, Rules
from solver.game.setup import Setup
from solver.game.starters import STARTERS
from solver.game.variants import VARIANTS
from solver.numerals import exact, listed
from solver.output.document import Number
from solver.output.notation import Notation
from solver.output.wording import rule_phrases, rules_in_words
from solver.reviews.record import between_dice

Data = dict[str, object]


def _rules_name(rules: Rules) -> str:
    return f"{rules.reroll} {exact(rules.bonus)}"


# The house


def house_entry(house: House, choices: list[Rules], unit: int) -> bytes:
    """`choices` are the rules on offer. Every score is a whole number over `unit`."""
    rules, opening, usual = house.rules, _opening(house), _opening(House(house.rules))
    data = {
        **{name: getattr(rules, name) for name in ("dice", "faces", "rolls", "low", "sequence")},
        "stages": stages(rules),
        "betweenDice": max(map(between_dice, choices)),
        "mostPlayers": MOST_PLAYERS,
        "rerolls": [name for name in house.rerolls if name in {each.reroll for each in choices}],
        "bonuses": list(map(exact, house.bonuses)),
        "goals": {name: _goal(house, goal) for name, goal in house.goals.items()},
        "starters": {name: rule._asdict() for name, rule in STARTERS.items()},
        "variants": {name: variant.title for name, variant in VARIANTS.items()},
        "opening": opening,
        "given": {name: value for name, value in opening.items() if value != usual[name]},
        "storeKey": _store_key(house),
        "firstStoreKey": _first_store_key(rules),
        "unit": exact(unit),
        "decimals": PLACES,
    }
    return entry("house", data)


def stages(rules: Rules) -> list[Dice]:
    """Everything that can be set aside, largest first. The page sets aside the first of these that
    the dice include. Rules that may not work that way are checked throw by throw."""
    every = [rules.sequence, *sorted(rules.stages(), key=len, reverse=True)]
    for held in [] if rules.has_shortcuts else rules.stages():
        for dice, _ in rules.throws(rules.dice - len(held)):
            first = next(stage for stage in every if not without(stage, held + dice))
            if first != rules.set_aside(held, dice)[0]:
                raise QuestionError(
                    "page cannot follow how these rules set dice aside. Use advise."
                )
    return every


def _opening(house: House) -> Data:
    return {
        "goal": house.goal,
        "players": house.players,
        "firstTo": house.first_to,
        "rounds": house.rounds,
        "reroll": house.rules.reroll,
        "bonus": exact(house.rules.bonus),
        "starter": house.starter.name,
    }


def _own_rules(rules: Rules) -> list[str]:
    """The house's rules that cannot be changed on the page, in words."""
    return rule_phrases(rules._replace(reroll=Rules().reroll, bonus=Rules().bonus))


def _options(setup: Setup) -> str:
    """The options that give these rules on the command line."""
    return Question("", setup).command_line().removeprefix("scc-solve").strip()


def _store_key(house: House) -> str:
    """All local files may share one store, so each house game keeps to a key of its own."""
    choices = _options(Setup(house.rules)), _opening(house), listed(house.prizes)
    return f"scc-solve page {as_json(choices)}"


def _first_store_key(rules: Rules) -> str:
    """Where a page of version 1.0.0 for these rules kept its choices."""
    house = {name: getattr(rules, name) for name in ("dice", "faces", "rolls", "low", "sequence")}
    preset = {"reroll": rules.reroll, "bonus": exact(rules.bonus)}
    return f"scc-solve {as_json([house | {'words': ', '.join(_own_rules(rules))}, preset])}"


def _goal(house: House, goal: Goal) -> Data:
    table = house.table(house.rules, goal, MOST_PLAYERS)
    return {
        "valueName": goal.value_name(house.rules),
        "aim": goal.in_words(house.rules),
        "isChance": goal.is_chance,
        "solo": goal.solo,
        "lastAtStake": goal.last_at_stake,
        "ante": goal.ante,
        "places": places_at_stake(table),
        "prizes": list(map(exact, goal.prizes)) if isinstance(goal, Points) else None,
        "hasMatch": house.has_match(goal),
        "starters": [rule.name for rule in house.starters(goal)],
    }


# A choice of rules


def rules_entry(columns: Columns, unit: int) -> bytes:
    """What stopping scores and what may be kept in every position, and the column of each move."""
    rules = columns.rules
    order = [*columns.scores, *columns.rerolls, *columns.short_of_crew]
    numbers = {each: number for number, each in enumerate(order)}
    data = {
        "words": rules_in_words(rules),
        "options": _options(Setup(rules)),
        "scores": list(map(score_name, columns.scores)),
        "amounts": [exact(score * unit) for score in columns.scores],
        "byTotal": goes_by_total(rules),
        "cargoes": {_name(rules, at): _moves(rules, at, numbers) for at in columns.positions},
        "shortOfCrew": {
            _name(rules, at): {"column": numbers[at], "crew": _crew_chance(rules, at)}
            for at in columns.short_of_crew
        },
        "columns": len(columns),
        "ranks": rank_count(len(columns)),
        "one": HALF_STEPS * rank_count(len(columns)),
    }
    return entry(_rules_name(rules), data)


def _name(rules: Rules, position: Position) -> str:
    """The cargo or else the dice held, those locked, and the rolls left: `2,4|4|1`."""
    dice = position.held if position.cargo is None else position.cargo
    if position.cargo is not None and goes_by_total(rules):
        dice = (sum(dice),)
    return f"{listed(dice)}|{listed(position.locked)}|{position.rolls_left}"


def _moves(rules: Rules, position: Position, numbers: dict[object, int]) -> Data:
    """The column of a score is also its index among the scores."""
    in_hand = [rules.pick_up(position, keep) for keep in rules.moves(position) if keep is not STOP]
    rerolls = [{"keep": at.cargo, "locked": at.locked, "column": numbers[at]} for at in in_hand]
    return {"stop": numbers[Fraction(rules.score(position))], "rerolls": rerolls}


def _crew_chance(rules: Rules, position: Position) -> str:
    chance = Crew(rules).chance(position.held, position.rolls_left)
    return Notation().number(Number(chance, chance=True, bare=True))


# A table


def table_entry(table: Setup, columns: Columns, rows: dict[Situation, ValueRow]) -> bytes:
    """Its name ends with the antes in the pot, or with 0. Its body has the codes, row by row."""
    rerolls = slice(len(columns.scores), len(columns.scores) + len(columns.rerolls))
    parts = [halves_and_ranks(row, rerolls) for row in rows.values()]
    halves, ranks = (list(chain(*part)) for part in zip(*parts))
    least, pot = min(0, *halves), table.prizes[0] * table.goal.ante
    planes = byte_planes([each - least for each in halves])
    situations = [f"{each.after}:{listed(each.rivals)}" for each in rows]
    return entry(
        f"{_rules_name(table.rules)} {table.goal.name} {table.players} {pot}",
        {"situations": situations, "least": exact(least), "ranksFrom": len(planes)},
        planes + byte_planes(ranks),
    )
