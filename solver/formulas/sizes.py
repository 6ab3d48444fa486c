"""How large a formula would be, told before deriving it."""

from math import comb

from solver.formulas.in_bonus import never_pays
from solver.game.rules import Rules

# `sympify` reads back no number of more than 4,300 digits, and is slow on a longer sum.
MOST_DIGITS = 4000
MOST_TERMS = 1000
MOST_SECONDS = 60


def excess(rules: Rules, quantity: str, symbol: str | None) -> str | None:
    """The limit that a formula is past, if any."""
    if _bits(rules, quantity, symbol) * 31 > MOST_DIGITS * 100:
        return f"{MOST_DIGITS:,} digits in a number"
    if _terms(rules, quantity, symbol) > MOST_TERMS:
        return f"{MOST_TERMS:,} terms"
    if _seconds(rules, quantity, symbol) > MOST_SECONDS:
        return f"about {MOST_SECONDS} seconds of work"
    return None


def _bits(rules: Rules, quantity: str, symbol: str | None) -> int:
    """A bound on the length of its numbers."""
    crew, bonus = len(rules.sequence), sum(n.bit_length() for n in rules.bonus.as_integer_ratio())
    if symbol == "faces":  # each die thrown at most multiplies the sum of the coefficients by this
        return rules.dice * rules.rolls * (2 * crew + 1).bit_length() + bonus
    throws = 2 * crew + 2 if symbol == "rolls" else rules.rolls
    return int(rules.faces**rules.dice).bit_length() * throws + bonus


def _terms(rules: Rules, quantity: str, symbol: str | None) -> int:
    """A bound on its terms, or on those of one piece."""
    crew, scored = len(rules.sequence), quantity == "pgf"
    lefts = rules.rolls if rules.bonus or symbol == "bonus" else 1
    if symbol == "faces":
        powers, cargoes = rules.dice * rules.rolls, comb(rules.cargo_size + crew, crew)
        return powers + scored * crew * (powers * (lefts + 1) // 2 + cargoes)
    return scored * len(rules.totals) * (crew if symbol == "rolls" else lefts) + crew


def _seconds(rules: Rules, quantity: str, symbol: str | None) -> float:
    """Beyond one solve of the turn. The constants are measured, and on the safe side."""
    crew = len(rules.sequence)
    if symbol == "faces":  # each pair of stages has a polynomial, to be found and multiplied
        return 0.3e-6 * (crew * rules.dice) ** 2 * (rules.rolls**2 + crew)
    return _seconds_in_pieces(rules, quantity) if symbol == "bonus" and quantity != "crew" else 0


def _seconds_in_pieces(rules: Rules, quantity: str) -> float:
    """Each piece takes two solves of the turn."""
    size, faces, rolls = rules.cargo_size, rules.faces, rules.rolls
    ends = len(rules.totals) * rolls
    cargoes = rules.cargo_count if rules.reroll in ("one", "any") else 0
    pieces = {"one": faces * rolls, "any": ends * (1 + size // 3)}.get(rules.reroll, ends)
    solve = 20e-6 * ends * (1 + rolls / 50) + 0.6e-6 * cargoes * faces * (rolls + 4)
    write = 1e-3 * ends if quantity == "pgf" else 0
    return (pieces if never_pays(rules) else 1) * (2 * solve + write) + 2e-4 * cargoes * rolls
