"""`--scoring`: the goal that summed cargo gives, and the options that it rules out."""

from solver.game.goals import Goal, MeanTotal, Target, TargetTotal, WinMatch, WinOnCargo
from solver.game.starters import ROTATE, STARTERS
from solver.options.given import Given

_MOST_LIKELY_WINS = 20  # whoever asks for a longer race may well mean points of cargo
_NO_PLACES = "summed cargo adds up the scores, so a round has no"


def sums_cargo(given: Given) -> bool:
    return given.text("scoring") == WinOnCargo().scoring


def cargo_goal(given: Given, length: str | None) -> type[Goal] | None:
    """The kind of goal, if this is a match of summed cargo. `length` is the option that ends it."""
    alone = given.whole("players", 1) == 1 and "to_beat" not in given
    if not length or not sums_cargo(given):
        if alone and "players" in given:
            reason = "a table has 2 or more. Leave it out, or add --scoring cargo --rounds N."
            raise given.refusal("players", reason)
        return None
    _check_rules(given)
    if alone and "first_to" in given:
        reason = "a race needs opponents. Add --players N, or play alone for --rounds N."
        raise given.refusal("first_to", reason, "players")
    goal = given.text("goal", WinMatch.name)
    if goal != WinMatch.name and not (alone and goal == Target.name):
        aim = "alone for the best total or a --target" if alone else "to win it"
        raise given.clash("goal", "scoring", f"a match is played {aim}. Give only one goal.")
    if not alone:
        return WinOnCargo
    given.remove("players")
    return TargetTotal if "target" in given or goal == Target.name else MeanTotal


def _check_rules(given: Given) -> None:
    for name in "prizes", "bust_prize":
        if name in given:
            raise given.clash(name, "scoring", f"{_NO_PLACES} prizes. Give only one of them.")
    if given.switch("low"):
        raise given.clash("low", "scoring", "the highest total wins. Give only one of them.")
    if STARTERS[given.text("starter", ROTATE.name)].by_winner:
        reason = f"{_NO_PLACES} winner. Use --starter rotate or --starter fixed."
        raise given.clash("starter", "scoring", reason)


def drop_unused_by_scoring(given: Given, kind: type[Goal]) -> None:
    """Drop the options that this kind of match does not use."""
    if not kind.sums_cargo:
        given.drop_unused("without --scoring cargo", "finish_round", cure="add that")
        _note_long_race(given)
        return
    if "first_to" not in given:
        given.drop_unused("outside a race", "finish_round", cure="add --first-to N")
    if "rounds" not in given:
        given.drop_unused("in a race for cargo", "played", cure="add --rounds N")
    if "players" not in given:
        given.drop_unused("without --players", "starter", cure="add --players N")
    else:
        given.drop_unused("in a match with opponents", "target", cure="leave out --players")


def _note_long_race(given: Given) -> None:
    counts_wins = WinMatch(given.numbers("prizes", WinMatch().prizes)).counts_wins
    if given.whole("first_to") > _MOST_LIKELY_WINS and counts_wins and "scoring" not in given:
        given.note("first_to", " counts round wins. For points of cargo, add --scoring cargo.")
