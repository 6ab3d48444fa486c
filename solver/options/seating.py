"""The Round options: who sits at the table, and what they have done so far."""

from fractions import Fraction

from solver.game.goals import Goal
from solver.game.rules import BUST, Rules
from solver.game.setup import Setup
from solver.game.styles import BEST, NICKNAMES, Style, Styles
from solver.game.ties import ROLL, TIES, TieRule
from solver.numerals import counted, exact
from solver.options.given import Given


def read_ties(given: Given, kind: type[Goal]) -> TieRule:
    ties = TIES[given.text("ties", kind.tie_rules[0].name)]
    if ties not in kind.tie_rules:
        source = given.any_of("goal", "first_to", "rounds") or "variant"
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
        given.drop_unused("before the leader has played", "leader_used", cure="add --scores")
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
    for score in scores:
        if score not in possible:
            crews = possible - {BUST}
            near = min(crews, key=lambda other: (abs(other - score), other))
            raise given.refusal(
                "scores",
                f"{trouble} {exact(score)}. A bust is 0, and other scores run from "
                f"{exact(min(crews))} to {exact(max(crews))}; the nearest is {exact(near)}.",
            )
