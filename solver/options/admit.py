"""How large a question may be. One that is too large is refused before any solving."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import log2, prod

from solver.engine.size import game_size
from solver.engine.turn_size import TurnSize
from solver.errors import QuestionError
from solver.game.lookahead import LOOKAHEADS
from solver.game.rules import Cargo, Rules
from solver.game.setup import Setup
from solver.limits.refusal import admit_count, past_limit, too_large
from solver.limits.size import Size, capped, fractions, products, stored
from solver.options.catalog import dashed

_MOST_TRIED = 2000  # values of an option, in looking for one that fits
_STEPS_A_LISTED_MOVE = 40  # from its value to its line of text


def admit_turn(rules: Rules, unlimited: bool) -> None:
    for name in "dice", "faces", "rolls":
        admit_count(name, getattr(rules, name), unlimited)
    admit(Setup(rules, unlimited=unlimited))


def admit(setup: Setup, all_seats: bool = True, flag: Callable[[str], str] = dashed) -> None:
    """Refuse a game that is too large to solve. `flag` spells an option as it was typed."""
    admit_count("repeats", setup.repeats or 0, setup.unlimited)
    is_tiny = setup.players == 1 and setup.rounds is None and setup.rules.is_small
    if setup.unlimited or is_tiny or (size := game_size(setup, all_seats)).fits:
        return
    cures = []
    if lookahead := _fitting_lookahead(setup, all_seats):
        cures.append(f"Add --lookahead {lookahead} to look less far ahead")
    if smaller := [f"{flag(name)} {value}" for name, value in _smaller_games(setup)]:
        cures.append(f"{' or '.join(smaller)} would fit")
    raise _too_large(setup, "this game", size, ". ".join(cures) or "Ask about a smaller game", flag)


def _fitting_lookahead(setup: Setup, all_seats: bool) -> str | None:
    """The farthest lookahead that makes a match fit."""
    for name, lookahead in LOOKAHEADS.items() if setup.goal.is_match else ():
        if game_size(setup._replace(lookahead=lookahead), all_seats).fits:
            return name
    return None


def most_cargoes(rules: Rules) -> int:
    """How many ways to make one total may be listed."""
    return 2_000_000 // max(rules.cargo_size, 10) ** 2


def admit_listing(setup: Setup, cargoes: Sequence[Cargo] | None, lefts: int) -> None:
    """Admit the moves of some cargoes, or of a whole table, for that many numbers of rolls left."""
    if setup.unlimited:
        return
    rules, turn = setup.rules, TurnSize(setup.rules)
    if cargoes is None:
        moves = turn.listed + turn.rerolls
        card = 0 if setup.goal.solo or setup.scores else setup.players * turn.scores
        sweeps = 3 * card * (rules.rolls if setup.leader_sets_rolls else 1)
        what, advice = "this table", "Ask advise about one cargo, or give --rolls-left"
    else:
        moves = sum(_moves(rules, cargo) for cargo in cargoes)
        sweeps = min(len(cargoes), int(turn.keeps)) * lefts
        what, advice = "this advice", "Give the cargo's dice and --rolls-left"
        if len(cargoes) > most_cargoes(rules):
            limit = f"{most_cargoes(rules):,} ways to make a total"
            reason = past_limit(limit, "Give the cargo's dice")
            raise QuestionError(f"--cargo {sum(cargoes[0])}: {reason}")
    bits = turn.bits * setup.players
    listed, steps = moves * lefts, _STEPS_A_LISTED_MOVE + 2 * rules.cargo_size
    size = Size(steps=listed * steps) + fractions(listed, bits) + sweeps * turn.sweep(bits)
    if not (size := size + stored(50 * listed, bits / 4)).fits:
        raise _too_large(setup, what, size, advice)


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


def _smaller_games(setup: Setup) -> Iterator[tuple[str, int]]:
    """Up to two options, each with the largest value at which the game would fit."""
    rules = setup.rules

    def at_table(players: int) -> Setup:
        styles, standings = setup.styles[:players], setup.standings[:players]
        return setup._replace(players=players, styles=styles, standings=standings)

    def with_rules(name: str) -> Callable[[int], Setup]:
        return lambda value: setup._replace(rules=rules._replace(**{name: value}))  # type: ignore[arg-type]

    totals = setup.totals(setup.scores) if setup.goal.sums_cargo else setup.standings
    lead = int(max(totals, default=0))
    is_under_way = setup.scores or any(setup.standings)  # then the players are who they are
    options: list[tuple[str, int, int | None, Callable[[int], Setup]]] = [
        ("first_to", lead + 1, setup.first_to, lambda n: setup._replace(first_to=n)),
        ("rounds", setup.played + 1, setup.rounds, lambda n: setup._replace(rounds=n)),
        ("repeats", 1, setup.repeats, lambda n: setup._replace(repeats=n)),
        ("players", 2, None if is_under_way else setup.players, at_table),
        ("dice", max(len(rules.sequence) + 1, Rules().dice), rules.dice, with_rules("dice")),
        ("faces", Rules().faces, rules.faces, with_rules("faces")),
        ("rolls", Rules().rolls, rules.rolls, with_rules("rolls")),
    ]
    found = 0
    for name, least, now, change in options:
        values = range(least, min(now or 0, least + _MOST_TRIED))
        if values and found < 2 and game_size(change(least)).fits:
            found += 1
            fitting = bisect_left(values, True, key=lambda n: not game_size(change(n)).fits)
            yield name, values[fitting - 1]
