"""What is played for, and by how many."""

from solver.game.errors import QuestionError
from solver.game.numerals import listed
from solver.game.setup import SOLO_GOALS
from solver.game.variants import VARIANTS
from solver.options.given import Given

_LENGTHS = ("first_to", "rounds")
_NEED_PLAYERS = ("scores", "ties", "opponents")


def read_goal(given: Given, must_be_match: bool) -> str:
    """The goal, with the short way (`--to-beat`) spelt out in `given`."""
    length = next((name for name in _LENGTHS if name in given), None)
    if must_be_match and not length:
        raise QuestionError("match needs a length. Add --first-to N or --rounds N (--best-of N).")
    goal = _goal(given, length, must_be_match)
    if goal == "match" and not length:
        raise given.refusal("goal", "a match needs a length. Add --first-to N or --rounds N.")
    if goal == "target" and "target" not in given:
        raise given.refusal("goal", "say which score to reach, as in --target 9.")
    if "to_beat" in given:
        _expand_to_beat(given, goal)
    given.drop_unused("without --to-beat", "after")
    if "players" not in given:
        _check_alone(given, goal, length)
    return goal


def _goal(given: Given, length: str | None, must_be_match: bool) -> str:
    if "goal" in given:
        goal: str = given.get("goal")
        if length and goal != "match" and (must_be_match or given.from_variant("goal")):
            raise given.clash("goal", length, "a match is played to win it. Give only one goal.")
        return goal
    if length:
        return "match"
    defaults = {VARIANTS[name].round_goal: name for name in given.get("variant", ())}
    defaults.pop(None, None)
    if len(defaults) > 1:
        first, second = defaults.values()
        raise QuestionError(
            f"--variant {first} contradicts --variant {second}: outside a match they have "
            "different goals. Choose one with --goal, or play a match with --first-to or --rounds."
        )
    at_table = "players" in given or "to_beat" in given
    if at_table and defaults:
        return str(*defaults)
    return "target" if "target" in given else "win" if at_table else "score"


def _expand_to_beat(given: Given, goal: str) -> None:
    scores = given.get("to_beat")
    if not scores:
        raise given.refusal("to_beat", "give the best score so far, such as --to-beat 9.")
    players = len(scores) + 1 + given.get("after", 0)
    long_way = f"--players {players} --scores {listed(scores)}"
    if goal != "win" or given.get("ties", "roll") != "roll":
        other = f"the goal {goal}" if goal != "win" else given.quote("ties")
        reason = f"this is short for goal win under ties roll. With {other}, write {long_way}."
        raise given.refusal("to_beat", reason + " Or leave that goal out." * (goal in SOLO_GOALS))
    if "scores" in given or given.get("players", players) != players:
        raise given.clash(
            "to_beat",
            "scores" if "scores" in given else "players",
            f"the first is short for {long_way}. "
            "Give --to-beat with --after, or --players with --scores.",
        )
    given.put("players", players, given.quote("to_beat"))
    given.put("scores", scores, given.quote("to_beat"))
    given.values.pop("after", None)


def _check_alone(given: Given, goal: str, length: str | None) -> None:
    need_players = [
        name for name in _NEED_PLAYERS if name in given and not given.from_variant(name)
    ]
    need_players += ["styles"] * (len(given.get("styles", ())) > 1)
    if goal not in SOLO_GOALS:
        need_players.insert(0, "goal" if "goal" in given else str(length))
    if need_players:
        raise given.refusal(need_players[0], "this needs opponents. Add --players N.")
