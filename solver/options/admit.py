"""How large a question may be. One that is too large is refused before any solving."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import log2, prod

from solver.engine.size import game_size
from solver.engine.turn_size import TurnSize
from solver.errors import QuestionError
from solver.game.lookahead import LOOKAHEADS
from solver.game.rules import Cargo, Rules
from solver.game.setup import Setup
from solver.limits.progress import PATIENCE, is_watched, warn_if_long
from solver.limits.refusal import MOST, admit_count, duration, past_limit, too_large
from solver.limits.size import Size, capped, fractions, products, stored
from solver.options.catalog import dashed
from solver.options.given import Given

# The options that a refusal may offer to lower, in its order, and how far.
_LEAST = {"first_to": 1, "rounds": 1, "repeats": 1, "players": 2, "dice": 5, "faces": 6, "rolls": 3}
_AT_ONCE = 2  # seconds
_MOST_TRIED = 2000  # values of an option, in looking for one that fits
_STEPS_A_LISTED_MOVE = 40  # from its value to its line of text


class GameTooLarge(QuestionError):
    """The refusal of a game, which keeps what is needed to word it again with more cures."""

    setup: Setup
    all_seats: bool


def admit_turn(rules: Rules, unlimited: bool) -> None:
    for name in "dice", "faces", "rolls":
        admit_count(name, getattr(rules, name), unlimited)
    admit(Setup(rules, unlimited=unlimited))


def admit(setup: Setup, all_seats: bool = True) -> None:
    """Refuse a game that is too large to solve, for all seats or for the one to move."""
    admit_count("repeats", setup.repeats or 0, setup.unlimited)
    if not (setup.unlimited or _is_tiny(setup) or game_size(setup, all_seats).fits):
        plain = _game_refusal(setup, all_seats, [], dashed)
        refusal = GameTooLarge(*plain.args, options=plain.options)
        refusal.setup, refusal.all_seats = setup, all_seats
        raise refusal


def read_admitted(given: Given, read: Callable[[Given], Setup]) -> Setup:
    """The setup that `read` makes of some options. If it is too large, the refusal names smaller
    values of them. Each was tried by reading the options again, so it suits all the others."""
    typed = Given(given.settings)  # reading changes the options
    try:
        return read(given)
    except GameTooLarge as refusal:
        fitting = ((name, _largest_fitting(typed, name, read)) for name in _LEAST if name in typed)
        smaller = (f"{typed.flag(name)} {value}" for name, value in fitting if value)
        cures = list(islice(smaller, 2))
        raise _game_refusal(refusal.setup, refusal.all_seats, cures, typed.flag) from None


def warn_of_long_solve(setup: Setup, all_seats: bool) -> None:
    """Tell whoever is waiting that a game will take long, and which lookahead is quicker."""
    if not is_watched() or _is_tiny(setup):
        return
    size, cure = game_size(setup, all_seats), ""
    if size.seconds <= PATIENCE:
        return
    times = {name: each.seconds for name, each in _lookaheads(setup, all_seats)}
    if at_once := [name for name, seconds in times.items() if seconds < _AT_ONCE]:
        cure = f"--lookahead {at_once[0]} looks less far ahead, and answers at once."
    elif times and 2 * times[name := min(times, key=times.__getitem__)] < size.seconds:
        cure = f"--lookahead {name} looks less far ahead, and takes {duration(times[name])}."
    warn_if_long("Solving this game", size, cure)


def _is_tiny(setup: Setup) -> bool:
    return setup.players == 1 and setup.rounds is None and setup.rules.is_small


def _lookaheads(setup: Setup, all_seats: bool) -> Iterator[tuple[str, Size]]:
    """Each lookahead at which a match fits, the farthest first, with its size."""
    for name, lookahead in LOOKAHEADS.items() if setup.goal.is_match else ():
        if (size := game_size(setup._replace(lookahead=lookahead), all_seats)).fits:
            yield name, size


def _game_refusal(
    setup: Setup, all_seats: bool, smaller: list[str], flag: Callable[[str], str]
) -> QuestionError:
    """`smaller` are options that would fit, and `flag` spells an option as it was typed."""
    cures = []
    if fitting := next(_lookaheads(setup, all_seats), None):
        verb = "Add" if setup.lookahead.whole_match else "Use"
        cures.append(f"{verb} --lookahead {fitting[0]} to look less far ahead")
    if smaller:
        cures.append(f"{' or '.join(smaller)} would fit")
    cure = ". ".join(cures) or "Ask about a smaller game"
    return _too_large(setup, "this game", game_size(setup, all_seats), cure, flag)


def _largest_fitting(typed: Given, name: str, read: Callable[[Given], Setup]) -> int | None:
    """The largest value of one option at which the options are accepted, if there is one."""

    @cache
    def refusal(value: int) -> QuestionError | None:
        changed = Given(typed.settings)
        changed.change(name, value)
        try:
            read(changed)
        except QuestionError as error:
            return error
        return None

    def is_too_large(value: int) -> bool:
        return isinstance(refusal(value), GameTooLarge)

    values = range(_LEAST[name], min(typed.whole(name), MOST.get(name, _MOST_TRIED) + 1))
    if not values or is_too_large(values[0]):
        return None
    largest = values[bisect_left(values, True, lo=1, key=is_too_large) - 1]
    return None if refusal(largest) else largest


def most_cargoes(rules: Rules) -> int:
    """How many ways to make one total may be listed."""
    return 2_000_000 // max(rules.cargo_size, 10) ** 2


def admit_listing(setup: Setup, cargoes: Sequence[Cargo] | None, lefts: int) -> None:
    """Admit the moves of some cargoes, or of a whole table, for that many numbers of rolls left."""
    if setup.unlimited:
        return
    if cargoes and len(cargoes) > (most := most_cargoes(setup.rules)):
        reason = past_limit(f"{most:,} ways to make a total", "Give the cargo's dice")
        raise QuestionError(f"--cargo {sum(cargoes[0])}: {reason}")
    if (size := _listing_size(setup, cargoes, lefts)).fits:
        return
    if _listing_size(setup, cargoes, 1).fits:
        cure = "Give --rolls-left"
    elif cargoes is None:
        cure = "Ask advise about one cargo"
    elif len(cargoes) > 1:
        cure = "Give the cargo's dice" if lefts == 1 else "Give the cargo's dice and --rolls-left"
    else:
        cure = "Ask about a smaller game"
    raise _too_large(setup, "this table" if cargoes is None else "this advice", size, cure)


def _listing_size(setup: Setup, cargoes: Sequence[Cargo] | None, lefts: int) -> Size:
    rules, turn = setup.rules, TurnSize(setup.rules)
    if cargoes is None:
        moves = turn.listed + turn.rerolls
        card = 0 if setup.goal.solo or setup.scores else setup.players * turn.scores
        sweeps = 3 * card * (rules.rolls if setup.leader_sets_rolls else 1)
    else:
        moves = sum(_moves(rules, cargo) for cargo in cargoes)
        sweeps = min(len(cargoes), int(turn.keeps)) * lefts
    bits = turn.bits * setup.players
    listed, steps = moves * lefts, _STEPS_A_LISTED_MOVE + 2 * rules.cargo_size
    size = Size(steps=listed * steps) + fractions(listed, bits) + sweeps * turn.sweep(bits)
    return size + stored(50 * listed, bits / 4)


def admit_throw(dice: int, faces: int, unlimited: bool) -> None:
    admit_count("dice", dice, unlimited, "throw")
    admit_count("faces", faces, unlimited)
    if not unlimited:
        totals, bits = dice * faces, dice * log2(faces)
        size = products(1, totals * bits / 2, totals * bits / 2) + fractions(4 * totals, bits)
        if not (size := size + stored(30 * totals, bits)).fits:
            what = f"--throw {dice} --faces {faces}: this throw"
            raise too_large(what, size, "Throw fewer dice")


def _moves(rules: Rules, cargo: Cargo) -> float:
    if rules.reroll in ("any", "locked"):
        return capped(prod(count + 1 for count in Counter(cargo).values()))
    return 1 + (len(set(cargo)) if rules.reroll == "one" else 1)


def _too_large(
    setup: Setup, what: str, size: Size, cure: str, flag: Callable[[str], str] = dashed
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
    return too_large(f"{quotes}: {what}", size, cure, large)
