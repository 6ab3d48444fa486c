"""What is played for, and by how many."""

from dataclasses import fields

from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.goals import (
    GOALS,
    Goal,
    MeanScore,
    MeanTotal,
    Payout,
    Target,
    TargetTotal,
    Win,
    WinMatch,
    WinOnCargo,
)
from solver.game.starters import ROTATE, STARTERS
from solver.game.variants import VARIANTS
from solver.options.given import Given

_NEED_PLAYERS = ("scores", "ties", "opponents")
_NEEDED = {  # the options of a goal that have no default
    "target": "say which score to reach, as in --target 9.",
    "payout": "say what the scores pay, as in --payout 9=1,10=2,bust=-1.",
}
_MOST_LIKELY_WINS = 20  # whoever asks for a longer race may well mean points of cargo
_NO_PLACES = "summed cargo adds up the scores, so a round has no"


def read_goal_kind(given: Given, must_be_match: bool) -> type[Goal]:
    length = given.any_of("first_to", "rounds")
    if must_be_match and not length:
        raise QuestionError("match needs a length. Add --first-to N or --rounds N (--best-of N).")
    kind = cargo_goal(given, length) or _kind(given, length, must_be_match)
    if kind.is_match and not length:
        raise given.refusal("goal", "a match needs a length. Add --first-to N or --rounds N.")
    for name in option_names(kind):
        if name in _NEEDED and name not in given:
            raise given.refusal("goal", _NEEDED[name])
    if "players" not in given and "to_beat" not in given:
        _check_alone(given, kind, length)
    return kind


def asks_solo_goal(given: Given) -> bool:
    """Whether the options themselves name a goal that needs no opponents."""
    if "goal" in given:
        return GOALS[given.text("goal")].solo
    return "target" in given or "payout" in given


def option_names(kind: type[Goal]) -> list[str]:
    return [field.name for field in fields(kind)]


def read_goal(given: Given, kind: type[Goal]) -> Goal:
    """The goal with its own options. `given` no longer has those of other goals."""
    players = given.whole("players", 1)
    options = {"pot": players} | {name: given.value(name) for name in given}
    if "payout" in given:
        options["payout"] = FrozenDict(given.pairs("payout"))
    if "prizes" in given:
        _check_prizes(given, kind, players)
    if kind.is_match and given.value("bust_prize"):
        raise given.refusal("bust_prize", "in a match a bust adds nothing. Give --bust-prize 0.")
    return kind(**{name: options[name] for name in option_names(kind) if name in options})


def _check_prizes(given: Given, kind: type[Goal], players: int) -> None:
    prizes = given.numbers("prizes")
    pays = any(prizes) or (prizes and given.value("bust_prize"))
    if not pays or list(prizes) != sorted(prizes, reverse=True):
        reason = "prizes start above 0 and do not rise with the place, as in --prizes 3,2,1."
    elif kind.is_match and any(prize.denominator > 1 for prize in prizes):
        reason = "the prizes of a match are whole numbers, as in 3,2,1."
    elif kind.is_match and prizes[-1] < 0:
        reason = "the prizes of a match are from 0 up. Prizes below 0 are for --goal points."
    elif prizes[-1] < 0 and len(prizes) < players:
        reason = (
            f"with a prize below 0, name all {players} places, as in --prizes 2,0,-2 for three."
        )
    else:
        return
    raise given.refusal("prizes", reason)


def _kind(given: Given, length: str | None, must_be_match: bool) -> type[Goal]:
    if "goal" in given:
        kind = GOALS[given.text("goal")]
        if length and not kind.is_match and (must_be_match or given.from_variant("goal")):
            raise given.clash("goal", length, "a match is played to win it. Give only one goal.")
        return kind
    if length:
        return WinMatch
    defaults = {VARIANTS[name].round_goal: name for name in given.names("variant")}
    defaults.pop(None, None)
    if len(defaults) > 1:
        first, second = defaults.values()
        raise QuestionError(
            f"--variant {first} contradicts --variant {second}: outside a match they have "
            "different goals. Choose one with --goal, or play a match with --first-to or --rounds."
        )
    at_table = "players" in given or "to_beat" in given
    if at_table and defaults:
        return GOALS[str(*defaults)]
    if "target" in given:
        return Target
    return Payout if "payout" in given else Win if at_table else MeanScore


def _check_alone(given: Given, kind: type[Goal], length: str | None) -> None:
    need_players = [
        name for name in _NEED_PLAYERS if name in given and not given.from_variant(name)
    ]
    if len(given.names("styles")) > 1:
        need_players.append("styles")
    if not (kind.solo or kind.sums_cargo):
        need_players.insert(0, "goal" if "goal" in given else str(length))
    if need_players:
        raise given.refusal(need_players[0], "this needs opponents. Add --players N.", "players")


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
