"""How many of everything a turn has, counted without listing it."""

from math import comb, prod

from solver.game.rules import Rules


def stage_count(rules: Rules) -> int:
    """The length of `Rules.stages`."""
    crew = rules.sequence
    return prod(crew.count(face) + 1 for face in set(crew)) - 1 if rules.any_order else len(crew)


def keep_count(rules: Rules) -> int:
    """The handfuls that a re-roll can leave lying."""
    sizes = rules.keep_sizes(rules.position((), 1))
    return sum(_handfuls(rules, size) for size in sizes)


def position_count(rules: Rules) -> int:
    """The positions with a cargo, for one number of rolls left."""
    size = rules.cargo_size
    return sum(_handfuls(rules, n) * _handfuls(rules, size - n) for n in _locked_sizes(rules))


def reroll_count(rules: Rules) -> int:
    """The re-rolls of all those positions: each has locked, kept and thrown dice."""
    size = rules.cargo_size
    return sum(
        _handfuls(rules, locked) * _handfuls(rules, kept) * _handfuls(rules, size - locked - kept)
        for locked in _locked_sizes(rules)
        for kept in rules.keep_sizes(rules.position((), 1)._replace(locked=(1,) * locked))
    )


def most_scores(rules: Rules) -> int:
    """A bound on the number of `Rules.scores`."""
    totals, (bonus, unit) = len(rules.totals), rules.bonus.as_integer_ratio()
    own = len(rules.cargo_score or ()) * (rules.rolls if bonus else 1)
    return 1 + own + min(totals * rules.rolls, totals * unit + bonus * (rules.rolls - 1))


def _locked_sizes(rules: Rules) -> range:
    return range(rules.cargo_size if rules.locks else 1)


def _handfuls(rules: Rules, size: int) -> int:
    return comb(size + rules.faces - 1, size)
