"""How large a question may be. One that is too large is refused before any solving."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import log2, prod

from solver.engine.count import TURN, turn_bits
from solver.engine.effort import first_quick, fits, game_counts, ways_to_solve
from solver.errors import QuestionError
from solver.game.rules import Cargo, Rules
from solver.game.setup import Setup
from solver.game.turn_counts import turn_counts
from solver.limits.count import Count, CountLimit, capped
from solver.limits.refusal import admit_count, past_limit, too_large
from solver.options.catalog import dashed

LISTING = CountLimit("a list of moves", most=3e6)


def admit_turn(rules: Rules, unlimited: bool) -> None:
    for name in "dice", "faces", "rolls":
        admit_count(name, getattr(rules, name), unlimited)
    admit(Setup(rules, unlimited=unlimited))


def admit(setup: Setup, flag: Callable[[str], str] = dashed, exact_flag: str = "") -> None:
    """Refuse a game that is too large to solve. `flag` spells an option as it was typed, and
    `exact_flag` is one that rules out floats."""
    admit_count("repeats", setup.repeats or 0, setup.unlimited)
    if setup.unlimited or (setup.players == 1 and setup.rounds is None and setup.rules.is_small):
        return
    for count in game_counts(setup):
        if not count.fits:
            raise _too_large(setup, "this game", count, _cure(setup, exact_flag), flag)


def _cure(setup: Setup, exact_flag: str) -> str:
    """Another way to solve the same match, if one fits: floats, or else what `auto` would take."""
    use = f"In place of {exact_flag}, use" if exact_flag else "Use"
    if setup.goal.sums_cargo and not setup.in_floats and fits(setup._replace(floats=True)):
        return f"{use} --floats to solve it in floating point"
    if setup.goal.is_match and fits(way := first_quick(ways_to_solve(setup, floats=False)[1:])):
        return f"{use} --lookahead {way.lookahead.name} to look less far ahead"
    return "Ask about a smaller game"


def most_cargoes(rules: Rules) -> int:
    """How many ways to make one total may be listed."""
    return 2_000_000 // max(rules.cargo_size, 10) ** 2


def admit_listing(setup: Setup, cargoes: Sequence[Cargo] | None, lefts: int) -> None:
    """Refuse too long a list of moves: those of `cargoes`, or with None of a whole table.

    `lefts` is how many different numbers of rolls left are listed.
    """
    if setup.unlimited:
        return
    rules = setup.rules
    if cargoes is None:
        moves = capped(turn_counts(rules).positions + turn_counts(rules).rerolls)
        what, cure = "this table", "Ask advise about one cargo"
    elif len(cargoes) > most_cargoes(rules):
        reason = past_limit(
            f"{most_cargoes(rules):,} ways to make a total", "Give the cargo's dice"
        )
        raise QuestionError(f"--cargo {sum(cargoes[0])}: {reason}")
    else:
        moves = sum(_moves(rules, cargo) for cargo in cargoes)
        what, cure = "this advice", "Give the cargo's dice and --rolls-left"
    if not (count := LISTING.count(moves * lefts, turn_bits(rules) * setup.players)).fits:
        raise _too_large(setup, what, count, cure)


def admit_throw(dice: int, faces: int, unlimited: bool) -> None:
    admit_count("dice", dice, unlimited, "throw")
    admit_count("faces", faces, unlimited)
    count = TURN.count(dice**3 * faces, dice * log2(faces))
    if not (count.fits or unlimited):
        raise too_large(f"--throw {dice} --faces {faces}: this throw", count, "Throw fewer dice")


def _moves(rules: Rules, cargo: Cargo) -> float:
    if rules.reroll in ("any", "locked"):
        return capped(prod(count + 1 for count in Counter(cargo).values()))
    return 1 + (len(set(cargo)) if rules.reroll == "one" else 1)


def _too_large(
    setup: Setup, what: str, count: Count, cure: str, flag: Callable[[str], str] = dashed
) -> QuestionError:
    """A refusal that begins with the options that make the game large."""
    names = "dice", "faces", "rolls", "reroll", "players", "first_to", "rounds", "ties", "repeats"
    values, usual = (
        s._asdict() | s.rules._asdict() | {"ties": s.ties.name} for s in (setup, Setup())
    )
    large = [
        name
        for name in dict.fromkeys([*names, *setup.rules.new_rules])
        if values[name] != usual[name]
    ]
    quotes = " ".join(f"{flag(name)} {values[name]}" for name in large)
    return too_large(f"{quotes}: {what}", count, cure, large)
