"""How large a question may be. One that is too large is refused before any solving."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import log2, prod
from typing import Literal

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
from solver.options.given import Given, Setting

_Trial = Literal["fits", "too large", "refused"]  # how a question ends, with one option changed

# The options that a refusal may offer to lower, in its order, and how far.
_LEAST = {"first_to": 1, "rounds": 1, "repeats": 1, "players": 2, "dice": 5, "faces": 6, "rolls": 3}
_AT_ONCE = 2  # seconds
_MOST_TRIED = 2000  # values of an option, in looking for one that fits
_STEPS_A_LISTED_MOVE = 40  # from its value to its line of text


class GameTooLarge(QuestionError):
    """The refusal of a game that is too large. `read_admitted` words it again, with more cures."""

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
        plain = _game_refusal(setup, all_seats, [n for n, _ in _lookaheads(setup, all_seats)])
        refusal = GameTooLarge(*plain.args, options=plain.options)
        refusal.setup, refusal.all_seats = setup, all_seats
        raise refusal


def read_admitted(
    given: Given, read: Callable[[Given], Setup], fits: Callable[[Given, Setup], bool]
) -> Setup:
    """The setup that `read` makes of some options, or a refusal whose cures all work.

    Each cure is tried by reading the options again with that change. `fits` reads the rest of the
    command's options, and says whether they are within the command's own limits.
    """
    typed = Given(given.settings)  # reading changes the options

    @cache
    def trial(name: str, value: object) -> _Trial:
        changed = Given(typed.settings | {name: Setting(value, dashed(name))})
        try:
            return "fits" if fits(changed, read(changed)) else "too large"
        except QuestionError as error:
            return "too large" if isinstance(error, GameTooLarge) else "refused"

    try:
        return read(given)
    except GameTooLarge as refusal:
        setup, all_seats = refusal.setup, refusal.all_seats
    looks = [
        name for name, _ in _lookaheads(setup, all_seats) if trial("lookahead", name) == "fits"
    ]
    largest = ((n, _largest_fitting(n, typed.whole(n), trial)) for n in _LEAST if n in typed)
    smaller = (f"{typed.flag(name)} {value}" for name, value in largest if value)
    raise _game_refusal(setup, all_seats, looks, list(islice(smaller, 2)), typed.flag)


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
    setup: Setup,
    all_seats: bool,
    lookaheads: Sequence[str],
    smaller: Sequence[str] = (),
    flag: Callable[[str], str] = dashed,
) -> QuestionError:
    """The `lookaheads` and `smaller` options would fit. `flag` spells an option as it was typed."""
    cures = []
    if lookaheads:
        verb = "Add" if setup.lookahead.whole_match else "Use"
        cures.append(f"{verb} --lookahead {lookaheads[0]} to look less far ahead")
    if smaller:
        cures.append(f"{' or '.join(smaller)} would fit")
    cure = ". ".join(cures) or "Ask about a smaller game"
    return _too_large(setup, "this game", game_size(setup, all_seats), cure, flag)


def _largest_fitting(name: str, typed: int, trial: Callable[[str, int], _Trial]) -> int | None:
    """The largest value of an option, below the `typed` one, at which the question is accepted."""
    values = range(_LEAST[name], min(typed, MOST.get(name, _MOST_TRIED) + 1))
    if not values or trial(name, values[0]) == "too large":
        return None
    past = bisect_left(values, True, lo=1, key=lambda value: trial(name, value) == "too large")
    return values[past - 1] if trial(name, values[past - 1]) == "fits" else None


def most_cargoes(rules: Rules) -> int:
    """How many ways to make one total may be listed."""
    return 2_000_000 // max(rules.cargo_size, 10) ** 2


def admit_listing(setup: Setup, cargoes: Sequence[Cargo] | None, lefts: int) -> None:
    """Refuse too long a list of moves: those of `cargoes`, or with None of a whole table.

    `lefts` is how many different numbers of rolls left are listed.
    """
    if setup.unlimited:
        return
    if cargoes and len(cargoes) > (most := most_cargoes(setup.rules)):
        reason = past_limit(f"{most:,} ways to make a total", "Give the cargo's dice")
        raise QuestionError(f"--cargo {sum(cargoes[0])}: {reason}")
    if (size := listing_size(setup, cargoes, lefts)).fits:
        return
    if listing_size(setup, cargoes, 1).fits:
        cure = "Give --rolls-left"
    elif cargoes is None:
        cure = "Ask advise about one cargo"
    elif len(cargoes) > 1:
        cure = "Give the cargo's dice" if lefts == 1 else "Give the cargo's dice and --rolls-left"
    else:
        cure = "Ask about a smaller game"
    raise _too_large(setup, "this table" if cargoes is None else "this advice", size, cure)


def listing_size(setup: Setup, cargoes: Sequence[Cargo] | None, lefts: int) -> Size:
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
