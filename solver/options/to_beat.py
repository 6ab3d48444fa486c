"""`--to-beat` and `--after`: the short way to give the players and their scores."""

from fractions import Fraction

from solver.game.goals import Goal, Points, Win
from solver.game.rules import BUST, Rules
from solver.game.ties import TieRule
from solver.limits.refusal import admit_count
from solver.numerals import counted, listed
from solver.options.given import Given


def expand_to_beat(given: Given, rules: Rules, kind: type[Goal], ties: TieRule) -> None:
    """Put `players` and `scores` in their place. Earlier players who have less count as busts."""
    best, quote = given.numbers("to_beat"), given.quote("to_beat")
    if not best:
        raise given.refusal("to_beat", "give the best score so far, such as --to-beat 9.")
    if "scores" in given:
        raise given.clash("to_beat", "scores", "both give the earlier scores. Give only one.")
    named = len(best) + 1 + given.whole("after")
    players = _players(given, named)
    admit_count("players", players, given.unlimited)
    scores = _in_seat_order(given, rules, best, players - named)
    if missing := _left_open(given, kind, ties, players - named):
        long_way = f"--players {players} --scores {listed(scores)}"
        raise given.refusal("to_beat", f"{missing}. Give the whole table, as in {long_way}.")
    given.put("players", players, quote)
    given.put("scores", scores, quote)
    given.remove("after")


def _players(given: Given, named: int) -> int:
    players = given.whole("players", named)
    if players >= named:
        return players
    if given.from_file("players") and not given.from_file("to_beat"):
        given.remove("players")
        return named
    after = (
        f" and the {counted(given.whole('after'), 'player')} --after" if "after" in given else ""
    )
    reason = f"with you{after}, that makes {named} players. Give --players {named} or more."
    raise given.clash("to_beat", "players", reason)


def _in_seat_order(
    given: Given, rules: Rules, best: tuple[Fraction, ...], behind: int
) -> tuple[Fraction, ...]:
    """The best scores come first, unless the rolls that the leader used cannot give them."""
    used = given.whole("leader_used") if given.switch("leader_sets_rolls") else 0
    if behind and 0 < used <= rules.rolls:
        possible = rules.scores_with(rules.rolls - used)
        worst = BUST if used == rules.rolls else Fraction(min(possible, key=rules.merit))
        if best[0] not in possible and rules.merit(worst) < rules.merit(best[0]):
            return (worst, *best, *[BUST] * (behind - 1))
    return (*best, *[BUST] * behind)


def _left_open(given: Given, kind: type[Goal], ties: TieRule, behind: int) -> str | None:
    """What else the answer depends on, where `behind` earlier players are known to have less."""
    if kind.solo or ("players" in given and not behind):
        return None
    repeats = given.whole_or_none("repeats") != 0
    if "players" not in given and (kind.ante or (ties.replays and repeats)):
        return "everybody plays again after a tie, so the number of --players matters"
    pays_one = kind is Points and not any(given.numbers("prizes", Points().prizes)[1:])
    if not (kind is Win or kind.ante or (pays_one and "bust_prize" not in given)):
        return f"under the goal {kind.name}, it matters what each earlier player has"
    earlier = given.names("styles")[: len(given.numbers("to_beat")) + behind]
    if behind and ties.plays_off and repeats and len(set(earlier)) > 1:
        return "the earlier players have different styles, so it matters who holds that score"
    return None
