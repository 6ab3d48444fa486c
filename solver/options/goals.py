"""What is played for, and by how many."""

from dataclasses import fields
from typing import Any

from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.goals import (
    GOALS,
    Goal,
    MeanScore,
    MeanTotal,
    Payout,
    Points,
    Pot,
    Target,
    TargetTotal,
    Win,
    WinMatch,
    WinOnCargo,
)
from solver.game.rules import Rules
from solver.game.starters import ROTATE, STARTERS
from solver.game.variants import VARIANTS
from solver.options.given import Given

LENGTHS = ("first_to", "rounds")
_OF_A_MATCH = ("standings", "played", "scoring")
_NEEDED = {  # the options of a goal that have no default
    "target": "say which score to reach, as in --target 9.",
    "payout": "say what the scores pay, as in --payout 9=1,10=2,bust=-1.",
}
MOST_LIKELY_WINS = 20  # whoever asks for a longer race may well mean points of cargo
_NO_PLACES = "summed cargo adds up the scores, so a round has no"
_NO_OPPONENTS = "this needs opponents. Add --players N."
_NO_LENGTH = "a match needs a length. Add --first-to N or --rounds N."


def read_goal_kind(given: Given, must_be_match: bool) -> type[Goal]:
    """The goal that the options name or point to. If they leave it in doubt, they are refused."""
    if must_be_match and not given.any_of(*LENGTHS):
        raise QuestionError("match needs a length. Add --first-to N or --rounds N (--best-of N).")
    if not _has_opponents(given):
        _check_alone(given, must_be_match)
    if not given.any_of(*LENGTHS):
        ends_at_once = [] if given.switch("finish_round", True) else ["finish_round"]
        given.refuse_typed(_NO_LENGTH, *_OF_A_MATCH, *ends_at_once)
    kind = _chosen_goal(given, must_be_match)
    for name in option_names(kind):
        if name in _NEEDED and name not in given:
            raise given.refusal("goal", _NEEDED[name])
    return _match_goal(given) if kind.is_match else kind


def _has_opponents(given: Given) -> bool:
    return given.whole("players", 1) > 1 or "to_beat" in given


def _is_match_alone(given: Given) -> bool:
    for_rounds = sums_cargo(given) and "rounds" in given and "first_to" not in given
    return for_rounds and not _has_opponents(given)


def _check_alone(given: Given, must_be_match: bool) -> None:
    """Refuse the options that need opponents."""
    length, needing = given.any_of(*LENGTHS), ["scores", "ties", "opponents", "pot"]
    if not _is_match_alone(given):
        if "players" in given and not (sums_cargo(given) and length):
            reason = "a table has 2 or more. Leave it out, or add --scoring cargo --rounds N."
            raise given.refusal("players", reason)
        if length and (must_be_match or "players" in given):
            raise given.refusal(length, _NO_OPPONENTS, "players")
        if not GOALS[given.text("goal", MeanScore.name)].solo:
            if not given.from_file("goal"):
                raise given.refusal("goal", _NO_OPPONENTS, "players")
            needing.append("goal")
        needing += [*LENGTHS, *_OF_A_MATCH, "prizes"] if length else ["prizes"]
    if len(given.names("styles")) > 1:
        needing.append("styles")
    given.refuse_typed(_NO_OPPONENTS, *needing, also_at_fault=["players"])


def _chosen_goal(given: Given, must_be_match: bool) -> type[Goal]:
    """The command line overrides a rules file, and `--goal` settles what that leaves open."""
    pointed = _pointed_goals(given)
    named = pointed.get("goal")
    typed = {
        name: kind
        for name, kind in pointed.items()
        if not given.from_file(name) or (must_be_match and kind.is_match)
    }
    sources = {kind: name for name, kind in (typed or pointed).items()}
    if named and (named in sources or given.from_variant("goal")):
        _check_may_leave_match(given, named, must_be_match)
    if named not in sources:
        given.ignore("goal")
    elif named and not given.from_variant("goal"):
        return named
    if len(sources) > 1:
        (one, first), (other, second), *_ = sources.items()
        cure = f"Leave one out, or add --goal {one.name} or --goal {other.name}."
        raise given.clash(first, second, f"they are for different goals. {cure}")
    return next(iter(sources), Win if _has_opponents(given) else MeanScore)


def _pointed_goals(given: Given) -> dict[str, type[Goal]]:
    """The goal that each of the given options points to."""
    pointed: dict[str, type[Goal]] = {"target": Target, "payout": Payout, "pot": Pot}
    pointed["goal"] = GOALS[given.text("goal", Win.name)]
    variants = {VARIANTS[name].round_goal for name in given.names("variant")}
    if given.any_of(*LENGTHS):
        pointed |= dict.fromkeys((*_OF_A_MATCH, *LENGTHS), WinMatch)
    elif _has_opponents(given):
        by_place = given.numbers("prizes") != WinMatch().prizes or "bust_prize" in given
        if by_place and not (given.from_variant("prizes") and "goal" in given):
            pointed["prizes"] = Points
        if Pot.name in variants and "goal" not in given:
            pointed["ties" if given.from_variant("ties") else "variant"] = Pot
    if _is_match_alone(given):  # whose target is for the total
        pointed = {name: WinMatch if kind is Target else kind for name, kind in pointed.items()}
    pointed = {name: kind for name, kind in pointed.items() if name in given}
    if "to_beat" in given and "goal" not in given and all(kind.solo for kind in pointed.values()):
        pointed["to_beat"] = Win
    return pointed


def _check_may_leave_match(given: Given, named: type[Goal], must_be_match: bool) -> None:
    """`--goal` can ask about one round or turn of a match, except where that may be a slip."""
    length, reason = given.any_of(*LENGTHS), "a match has its own goal. Give only one."
    if not length or named.is_match:
        return
    if sums_cargo(given) and (given.from_file("goal") or not given.from_file("scoring")):
        raise given.clash("goal", "scoring", reason)
    if must_be_match or given.from_variant("goal"):
        raise given.clash("goal", length, reason)


def _match_goal(given: Given) -> type[Goal]:
    if not given.any_of(*LENGTHS):
        raise given.refusal("goal", _NO_LENGTH)
    if given.whole("first_to") > MOST_LIKELY_WINS and not given.any_of("scoring", "prizes"):
        raise given.refusal(
            "first_to",
            "say what is counted. Add --scoring cargo for the sum of each player's scores, "
            "or --scoring places for round wins.",
        )
    if not (given.switch("finish_round", True) or given.any_of("scoring", "prizes")):
        given.refuse_typed("this is for summed cargo. Add --scoring cargo.", "finish_round")
    if not sums_cargo(given):
        return WinMatch
    _check_summed_cargo(given)
    if _has_opponents(given):
        return WinOnCargo
    given.remove("players")
    if given.text("goal") == Target.name and "target" not in given:
        raise given.refusal("goal", _NEEDED["target"])
    return TargetTotal if "target" in given else MeanTotal


def asks_solo_goal(given: Given) -> bool:
    """Whether the options themselves name a goal that needs no opponents."""
    if "goal" in given:
        return GOALS[given.text("goal")].solo
    return "target" in given or "payout" in given


def option_names(kind: type[Goal]) -> list[str]:
    return [field.name for field in fields(kind)]


def read_goal(given: Given, kind: type[Goal], rules: Rules) -> Goal:
    """The goal with its own options. `given` no longer has those of other goals."""
    players = given.whole("players", 1)
    options: dict[str, Any] = {"pot": players} | {name: given.value(name) for name in given}
    if "payout" in given:
        options["payout"] = FrozenDict(given.pairs("payout"))
    if "prizes" in given:
        _check_prizes(given, kind, players)
    may_be_race = kind is Target and players > 1 and "goal" not in given and not rules.low
    if may_be_race and options["target"] > rules.scores()[-1]:
        cure = "For a race, give --first-to N --scoring cargo. For one turn, add --goal target."
        raise given.refusal("target", f"no turn scores so much. {cure}")
    if kind.is_match and given.value("bust_prize"):
        raise given.refusal("bust_prize", "in a match a bust adds nothing. Give --bust-prize 0.")
    return kind(**{name: options[name] for name in option_names(kind) if name in options})


def _check_prizes(given: Given, kind: type[Goal], players: int) -> None:
    prizes = given.numbers("prizes")
    pays = any(prizes) or (prizes and given.value("bust_prize"))
    if not pays or list(prizes) != sorted(prizes, reverse=True):
        reason = "prizes start above 0 and do not rise with the place, as in --prizes 3,2,1."
    elif kind.is_match and any(prize.denominator > 1 or prize < 0 for prize in prizes):
        reason = "the prizes of a match are whole numbers from 0 up, as in --prizes 3,2,1."
    elif prizes[-1] < 0 and len(prizes) < players:
        reason = (
            f"with a prize below 0, name all {players} places, as in --prizes 2,0,-2 for three."
        )
    else:
        return
    raise given.refusal("prizes", reason)


def sums_cargo(given: Given) -> bool:
    return given.text("scoring") == WinOnCargo().scoring


def _check_summed_cargo(given: Given) -> None:
    for name in "prizes", "bust_prize":
        if name in given:
            raise given.clash(name, "scoring", f"{_NO_PLACES} prizes. Give only one of them.")
    if given.switch("low"):
        raise given.clash("low", "scoring", "the highest total wins. Give only one of them.")
    if STARTERS[given.text("starter", ROTATE.name)].by_winner:
        reason = f"{_NO_PLACES} winner. Use --starter rotate, back or fixed."
        raise given.clash("starter", "scoring", reason)
