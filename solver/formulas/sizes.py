"""Whether a formula is too large, told before deriving it.

There are three limits: the digits of its numbers, its terms, and the seconds of work.
"""

from math import comb

from solver.engine.turn_size import TurnSize
from solver.game.rules import Rules
from solver.game.turn_counts import stage_count
from solver.limits.size import MOST_SECONDS
from solver.numerals import integers

# `sympify` reads back no number of more than 4,300 digits, and is slow on a longer sum.
MOST_DIGITS = 4000
MOST_TERMS = 1000


def excess(rules: Rules, quantity: str, symbol: str | None) -> str | None:
    """The limit that a formula is past, such as `1,000 terms`, or None."""
    if _bits(rules, quantity, symbol) * 31 > MOST_DIGITS * 100:  # a bit is under 0.31 digits
        return f"{MOST_DIGITS:,} digits in a number"
    if _terms(rules, quantity, symbol) > MOST_TERMS:
        return f"{MOST_TERMS:,} terms"
    if _seconds(rules, quantity, symbol) > MOST_SECONDS:
        return f"about {MOST_SECONDS} seconds of work"
    return None


def _bits(rules: Rules, quantity: str, symbol: str | None) -> int:
    """A bound on the length of the formula's numbers."""
    scores = [rules.bonus, *(rules.cargo_score or {}).values()]
    points = max(n.numerator for n in scores).bit_length() + integers(scores)[1].bit_length()
    if symbol == "faces":  # each die thrown at most multiplies the sum of the coefficients by this
        return rules.dice * rules.rolls * (2 * len(rules.sequence) + 1).bit_length() + points
    throws = 2 * _ratios(rules) + 2 if symbol == "rolls" else rules.rolls
    return int(rules.die_ways**rules.dice).bit_length() * throws + points


def _ratios(rules: Rules) -> int:
    """How many different chances of staying at a stage there can be."""
    are_alike = not rules.weights and len(set(rules.sequence)) == len(rules.sequence)
    return len(rules.sequence) if are_alike else stage_count(rules)


def _scores(rules: Rules) -> int:
    """A bound on how many different scores the cargoes have."""
    return len(rules.totals) + len(rules.cargo_score or ())


def _terms(rules: Rules, quantity: str, symbol: str | None) -> int:
    """A bound on the terms of the formula, or of one piece if it is in pieces."""
    crew = len(rules.sequence)
    bonuses = rules.rolls if rules.bonus or symbol == "bonus" else 1  # that one cargo can earn
    if symbol == "faces":
        powers, cargoes = rules.dice * rules.rolls, comb(rules.cargo_size + crew, crew)
        if quantity != "pgf":
            return powers
        return powers + stage_count(rules) * (powers * (bonuses + 1) // 2 + cargoes)
    if quantity != "pgf":
        return crew
    return _scores(rules) * (_ratios(rules) if symbol == "rolls" else bonuses) + crew


def _seconds(rules: Rules, quantity: str, symbol: str | None) -> float:
    """The work beyond one solve of the turn. The constants are measured, and on the safe side."""
    stages = stage_count(rules)
    if symbol == "faces":  # each pair of stages has a polynomial, to be found and multiplied
        return 0.3e-6 * (stages * rules.dice) ** 2 * (rules.rolls**2 + len(rules.sequence))
    if symbol == "rolls":  # each stage is summed into each other one, and into each score
        scores = 0 if quantity == "crew" else _scores(rules)
        return 5e-6 * stages * (stages + scores) * _ratios(rules)
    return _seconds_in_pieces(rules, quantity) if symbol == "bonus" and quantity != "crew" else 0


def _seconds_in_pieces(rules: Rules, quantity: str) -> float:
    """Each piece takes two solves of the turn, and a look at every position for what changes."""
    size, rolls = TurnSize(rules), rules.rolls
    ends = _scores(rules) * rolls
    positions = len(rules.totals) if rules.plays_by_total else size.listed
    by_keeps = rules.faces * rolls if rules.reroll == "one" else ends * (1 + rules.cargo_size // 3)
    pieces: float = by_keeps if size.keeps > 1 else ends
    if rules.cargo_score or rules.weights:  # fewer cargoes then change their move together
        pieces = max(pieces, min(positions, size.keeps * _scores(rules)) * rolls / 2)
    solve = 3 * size.sweep(size.bits).seconds + 5e-6 * ends * (1 + rolls / 50)
    write = 1e-3 * ends if quantity == "pgf" else 0
    return (pieces if rules.has_choices else 1) * (2 * solve + write + 3e-6 * positions * rolls)
