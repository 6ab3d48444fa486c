"""The Round options: who sits at the table, and what they have done so far."""

from fractions import Fraction

from solver.game.goals import Goal, Points, Win
from solver.game.rules import BUST, Rules
from solver.game.setup import Setup
from solver.game.styles import BEST, NICKNAMES, Style, Styles
from solver.game.ties import ROLL, TIES, TieRule
from solver.limits.refusal import admit_count
from solver.numerals import counted, exact, listed
from solver.options.given import Given
from solver.options.goals import LENGTHS, option_names


def read_ties(given: Given, kind: type[Goal]) -> TieRule:
    ties = TIES[given.text("ties", kind.tie_rules[0].name)]
    if ties not in kind.tie_rules:
        pointers = LENGTHS if kind.is_match else option_names(kind)
        source = given.any_of("goal", *pointers) or "variant"
        allowed = ", ".join(rule.name for rule in kind.tie_rules)
        raise given.clash(
            "ties", source, f"under the goal {kind.name}, --ties is one of: {allowed}."
        )
    return ROLL if kind.solo or kind.sums_cargo else ties


def read_styles(given: Given, setup: Setup) -> Styles:
    players, styles = setup.players, given.names("styles", (BEST,))
    if len(styles) not in (1, players):
        reason = f"give one style for all, or one for each of the {players} players."
        raise given.refusal("styles", reason, "players")
    if "opponents" in given:
        if len(styles) > 1:
            raise given.clash("styles", "opponents", "both set the others' styles. Give only one.")
        others = given.text("opponents")
        styles = tuple(styles[0] if seat == setup.seat else others for seat in range(players))
    rules = setup.rules
    for name in NICKNAMES.keys() & set(styles):
        if (rules.cargo_size, rules.faces, rules.low) != (2, 6, False):
            raise given.refusal(
                "styles" if name in given.names("styles") else "opponents",
                f"{name} is for two six-sided cargo dice, high wins. Use stop-at:N.",
            )
    by_seat = styles if len(styles) == players else styles * players
    return tuple(name if isinstance(name, Style) else NICKNAMES[name] for name in by_seat)


def read_scores(given: Given, setup: Setup, needs_mover: bool) -> Setup:
    """The setup with the scores so far, and the rolls that the leader used."""
    scores, players, rules = given.numbers("scores"), setup.players, setup.rules
    if len(scores) > players:
        reason = f"that is {len(scores)} scores for {players} seats. Give fewer, or more --players."
        raise given.refusal("scores", reason)
    if len(scores) == players and needs_mover:
        reason = "no seat is left to move. Give only the scores of those before you."
        raise given.refusal("scores", reason)
    if scores:
        _check_scores(given, scores, set(rules.scores()), "no turn can give")
    if not (setup.leader_sets_rolls and scores):
        given.refuse_typed("the leader has not played yet. Add the --scores so far.", "leader_used")
        return setup._replace(scores=scores)
    used = _leader_used(given, scores, rules, players)
    if used is not None:
        possible = set(rules._replace(rolls=used).scores())
        _check_scores(given, scores[1:], possible, f"no turn of {counted(used, 'roll')} can give")
    return setup._replace(scores=scores, leader_used=used)


def _leader_used(
    given: Given, scores: tuple[Fraction, ...], rules: Rules, seats: int
) -> int | None:
    used = given.whole("leader_used", rules.rolls)
    if "leader_used" not in given and scores[0] != BUST:
        if len(scores) == seats:
            return None
        reason = "say how many rolls seat 1 used, as in --leader-used 2."
        raise given.refusal("leader_sets_rolls", reason)
    if used > rules.rolls:
        raise given.refusal("leader_used", f"give a number from 1 to {rules.rolls}.")
    possible = rules.scores_with(rules.rolls - used)
    if scores[0] not in possible and not (scores[0] == BUST and used == rules.rolls):
        reason = f"a leader who used {counted(used, 'roll')} cannot have scored {exact(scores[0])}."
        raise given.clash("leader_used", "scores", f"{reason} Correct one of them.")
    return used


def _check_scores(
    given: Given, scores: tuple[Fraction, ...], possible: set[Fraction], trouble: str
) -> None:
    for score in sorted(set(scores) - possible):
        least, most = min(possible - {BUST}), max(possible)
        scale = f"A bust is 0, and other scores run from {exact(least)} to {exact(most)}."
        raise given.refusal("scores", f"{trouble} {exact(score)}. {scale}")


def expand_to_beat(
    given: Given, rules: Rules, kind: type[Goal], ties: TieRule, for_mover: bool
) -> None:
    """Work out `players` and `scores` from `--to-beat`. Earlier players with less get busts."""
    best, quote = given.numbers("to_beat"), given.quote("to_beat")
    if not best:
        raise given.refusal("to_beat", "give the best score so far, such as --to-beat 9.")
    if "scores" in given:
        raise given.clash("to_beat", "scores", "both give the earlier scores. Give only one.")
    named = len(best) + 1 + given.whole("after")
    players = _players(given, named)
    admit_count("players", players, given.unlimited)
    scores = _in_seat_order(given, rules, best, players - named)
    missing = _left_open(given, kind, ties, players - named)
    if players > named and not for_mover:
        missing = "this answer is for every seat, so it matters who holds that score"
    if missing:
        long_way = f"--players {players} --scores {listed(scores)}"
        raise given.refusal("to_beat", f"{missing}. Give the whole table, as in {long_way}.")
    if players > named and "after" not in given:
        reason = f"say how many of the {players} players come after you, from --after 0 to"
        raise given.refusal("to_beat", f"{reason} --after {players - named}.", "players")
    given.put("players", players, quote)
    given.put("scores", scores, quote)
    given.remove("after")


def _players(given: Given, named: int) -> int:
    """The size of the table, where `--to-beat` and `--after` have `named` so many players."""
    players = given.whole("players", named)
    if players >= named:
        return players
    if given.from_file("players") and not given.from_file("to_beat"):
        given.remove("players")
        return named
    reason = f"with you and those --after, that makes {named}. Give --players {named} or more."
    raise given.clash("to_beat", "players", reason)


def _in_seat_order(
    given: Given, rules: Rules, best: tuple[Fraction, ...], behind: int
) -> tuple[Fraction, ...]:
    """Scores for the seats before the mover: the `best` ones, then a bust for each player `behind`.

    If the leader cannot have made the best score in the rolls used, seat 1 gets a worse one.
    """
    used = given.whole("leader_used") if given.switch("leader_sets_rolls") else 0
    if behind and 0 < used <= rules.rolls:
        possible = rules.scores_with(rules.rolls - used)
        worst = BUST if used == rules.rolls else Fraction(min(possible, key=rules.merit))
        if best[0] not in possible and rules.merit(worst) < rules.merit(best[0]):
            return (worst, *best, *[BUST] * (behind - 1))
    return (*best, *[BUST] * behind)


def _left_open(given: Given, kind: type[Goal], ties: TieRule, behind: int) -> str | None:
    """Why `--to-beat` does not settle the answer, or None if it does.

    `behind` is how many earlier players are known only to have less than the best score.
    """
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
