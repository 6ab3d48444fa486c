"""The settings of a game in words."""

from solver.game.numerals import counted, exact, listed
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.game.variants import VARIANTS

_REROLLS = {
    "one": VARIANTS["shifting-cargo"].title,
    "any": "re-roll any cargo dice",
    "none": "no cargo re-rolls",
}
_GOALS = {
    "win": "to win the round",
    "avoid-last": "not to come last",
    "match": "to win the match",
}
_TIES = {
    "roll": "ties go to a roll-off",
    "turn": "tied players play a round of their own",
    "replay": "ties are replayed",
    "lose": "tied players lose",
}
_STARTERS = {
    "rotate": "the start rotates",
    "fixed": "seat 1 always starts",
    "winner": "the winner starts",
    "admiral": VARIANTS["admirals-choice"].title,
}


def rules_in_words(rules: Rules) -> str:
    """What differs from the basic rules: `Shifting Cargo, 4 rolls`."""
    basic, top = Rules(), tuple(range(rules.faces, rules.faces - 3, -1))
    anchor = VARIANTS["dropping-anchor"].title
    parts = [
        _REROLLS.get(rules.reroll),
        rules.bonus
        and (anchor if rules.bonus == 1 else f"bonus {exact(rules.bonus)} per roll saved"),
        rules.dice != basic.dice and f"{rules.dice} dice",
        rules.faces != basic.faces and f"{rules.faces} faces",
        rules.rolls != basic.rolls and counted(rules.rolls, "roll"),
        rules.sequence != top and "crew " + "-".join(map(str, rules.sequence)),
        rules.low and "low score wins",
    ]
    return ", ".join(str(part) for part in parts if part) or "basic rules"


def goal_in_words(setup: Setup) -> str:
    """What is played for: `to win the round`."""
    if setup.target is not None:
        return f"for a score of {exact(setup.target)} or {'less' if setup.rules.low else 'more'}"
    if setup.goal == "score":
        return f"for the {'lowest' if setup.rules.low else 'best'} average score"
    if setup.goal == "points":
        return f"for prizes {listed(setup.prizes)}"
    if setup.goal == "pot":
        return f"for a pot of {counted(setup.pot, 'ante')}"
    return _GOALS[setup.goal]


def _match_in_words(setup: Setup) -> str:
    parts = [
        setup.first_to and f"first to {setup.first_to}",
        setup.rounds and ("at most " if setup.first_to else "") + counted(setup.rounds, "round"),
        setup.prizes != Setup().prizes and f"prizes {listed(setup.prizes)}",
        _STARTERS[setup.starter],
        any(setup.standings) and f"standings {listed(setup.standings)}",
    ]
    return ", ".join(str(part) for part in parts if part)


def _table_in_words(setup: Setup) -> str:
    fixed = setup.goal != "match" and setup.ties == "replay" and not setup.replay_shift
    parts = [
        f"{setup.players} players",
        setup.scores and f"scores so far {listed(setup.scores)}",
        set(setup.styles) != {BEST} and f"styles {listed(setup.styles)}",
        not setup.solo and _TIES[setup.ties],
        setup.repeats is not None and f"at most {counted(setup.repeats, 'repeat')}",
        fixed and _STARTERS["fixed"],
        setup.leader_sets_rolls and "the leader sets the rolls",
        setup.leader_used and f"the leader used {setup.leader_used}",
    ]
    return ", ".join(str(part) for part in parts if part)


def in_words(setup: Setup) -> str:
    """The goal and all the rules, as one sentence without its full stop."""
    goal, styled = goal_in_words(setup), setup.players == 1 and setup.styles[0] != BEST
    parts = [
        f"in the style {setup.styles[0]}" if styled else goal,
        styled and setup.target is not None and goal,
        setup.goal == "match" and _match_in_words(setup),
        setup.players > 1 and _table_in_words(setup),
        rules_in_words(setup.rules),
    ]
    sentence = "; ".join(str(part) for part in parts if part)
    return capitalised(sentence)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves names inside the text alone."""
    return text[0].upper() + text[1:]


def value_name(setup: Setup) -> str:
    """What the value of a position is under the goal."""
    if setup.target is not None:
        return f"Chance of {exact(setup.target)} or {'less' if setup.rules.low else 'more'}"
    return {
        "score": "Expected score",
        "win": "Chance to win",
        "avoid-last": "Chance not to lose",
        "points": "Expected prize",
        "pot": "Expected antes",
        "match": "Match chance",
    }[setup.goal]


def value_is_chance(setup: Setup) -> bool:
    return setup.goal not in ("score", "points", "pot")
