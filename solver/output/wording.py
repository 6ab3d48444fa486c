"""The settings of a game in words."""

from collections.abc import Iterable

from solver.game.goals import Goal, WinMatch
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.standings import standings_tell_played
from solver.game.styles import BEST
from solver.game.variants import VARIANTS
from solver.numerals import counted, exact, listed

_REROLLS = {
    "one": VARIANTS["shifting-cargo"].title,
    "any": "re-roll any cargo dice",
    "locked": "kept dice are locked",
    "none": "no cargo re-rolls",
}
_MOST_CARGO_SCORES = 6  # more of them are counted, and not listed


def rule_phrases(rules: Rules) -> list[str]:
    """What differs from the basic rules: `["Shifting Cargo", "4 rolls"]`."""
    basic, top = Rules(), tuple(range(rules.faces, rules.faces - 3, -1))
    anchor = VARIANTS["dropping-anchor"].title
    return _present(
        _REROLLS.get(rules.reroll),
        rules.bonus
        and (anchor if rules.bonus == 1 else f"bonus {exact(rules.bonus)} per roll saved"),
        rules.dice != basic.dice and f"{rules.dice} dice",
        rules.faces != basic.faces and f"{rules.faces} faces",
        rules.weights and f"dice weighted {listed(rules.weights)}",
        rules.rolls != basic.rolls and counted(rules.rolls, "roll"),
        rules.sequence != top and "crew " + "-".join(map(str, rules.sequence)),
        rules.any_order and "the crew in any order",
        *_cargo_score_phrases(rules),
        rules.low and "low score wins",
    )


def _cargo_score_phrases(rules: Rules) -> list[str]:
    scores = rules.cargo_score or {}
    if len(scores) > _MOST_CARGO_SCORES:
        return [f"{len(scores):,} cargoes with scores of their own"]
    return [f"cargo {listed(cargo)} scores {exact(score)}" for cargo, score in scores.items()]


def rules_in_words(rules: Rules) -> str:
    return ", ".join(rule_phrases(rules)) or "basic rules"


def _goal_phrases(setup: Setup) -> list[list[str]]:
    goal = [setup.goal.in_words(setup.rules)]
    if setup.players > 1 or setup.styles[0].plays_for_goal:
        return [goal]
    return [[f"in the style {setup.styles[0]}"], [] if setup.goal.is_mean else goal]


def _match_phrases(setup: Setup) -> list[str]:
    goal = setup.goal
    if not goal.is_match:
        return []
    by_place = goal if isinstance(goal, WinMatch) else WinMatch()
    names_played = setup.rounds and not standings_tell_played(setup)
    return _present(
        length_in_words(setup),
        not setup.finish_round and "the first to get there wins at once",
        by_place.prizes != WinMatch().prizes and f"prizes {listed(by_place.prizes)}",
        by_place.bust_words(),
        setup.players > 1 and setup.starter.words,
        any(setup.standings) and f"standings {listed(setup.standings)}",
        names_played and f"{counted(setup.played, 'round')} played",
    )


def _styles_phrase(setup: Setup) -> str:
    if len(set(setup.styles)) == 1:
        return f"every seat in the style {setup.styles[0]}"
    return f"styles by seat {listed(setup.styles)}"


def length_in_words(setup: Setup) -> str:
    """How long a match is, and what it counts: `first to 50 points of cargo`."""
    one, many = _counted_in(setup.goal)
    rounds = counted(setup.rounds or 0, "round")
    if setup.first_to is None:
        return (
            f"most {many} in {rounds}" if setup.players > 1 else f"the cargo of {rounds}, added up"
        )
    race = f"first to {counted(setup.first_to, one, many)}"
    return race if setup.rounds is None else f"{race}, at most {rounds}"


def _counted_in(goal: Goal) -> tuple[str, str]:
    if goal.sums_cargo:
        return "point of cargo", "points of cargo"
    return ("round win", "round wins") if goal.counts_wins else ("prize point", "prize points")


def _table_phrases(setup: Setup) -> list[str]:
    if setup.players == 1:
        return []
    names_starter = setup.ties.replays and not setup.goal.is_match and setup.starter.shift != 1
    return _present(
        f"{setup.players} players",
        setup.scores and f"scores so far {listed(setup.scores)}",
        set(setup.styles) != {BEST} and _styles_phrase(setup),
        not (setup.goal.solo or setup.goal.sums_cargo) and setup.ties.words,
        setup.repeats is not None and f"at most {counted(setup.repeats, 'repeat')}",
        names_starter and setup.starter.words,
        setup.leader_sets_rolls and "the leader sets the rolls",
        setup.leader_used and f"the leader used {setup.leader_used}",
    )


def phrases(setup: Setup) -> list[list[str]]:
    """The whole game in phrases, grouped by topic: the goal first, and the turn's rules last."""
    rules = rule_phrases(setup.rules) or ["basic rules"]
    return [*_goal_phrases(setup), _match_phrases(setup), _table_phrases(setup), rules]


def sentence(topics: Iterable[list[str]]) -> str:
    """Phrases as one sentence, without its full stop."""
    return capitalised("; ".join(", ".join(topic) for topic in topics if topic))


def in_words(setup: Setup) -> str:
    return ". ".join(_present(sentence(phrases(setup)), setup.lookahead.words))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves names inside the text alone."""
    return text[0].upper() + text[1:]


def value_name(setup: Setup) -> str:
    """What the value of a position is under the goal: `Chance to win`."""
    return setup.goal.value_name(setup.rules)


def _present(*phrases: object) -> list[str]:
    return [str(phrase) for phrase in phrases if phrase]
