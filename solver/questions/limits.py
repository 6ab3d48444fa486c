"""How large a question may be. One that is too large is refused before any solving."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import inf, log2, prod

from solver.engine.cost import US, Cost, TurnSize, capped, product, reduction, round_cost
from solver.game.errors import QuestionError
from solver.game.numerals import digits
from solver.game.rules import Cargo, Rules
from solver.game.setup import Setup
from solver.game.sizes import position_count, reroll_count
from solver.game.standings import rounds_to_go

MOST = {"dice": 200, "faces": 1000, "rolls": 1000, "players": 200, "repeats": 5000}
MOST_ROUNDS = 2000  # still to play in a match
BUDGET = Cost(seconds=60, memory=2e9)

_LIFT = "lift the limit with --unlimited"


def seconds(setup: Setup) -> float:
    """About how long the setup takes to solve."""
    return _cost(setup).seconds


def admit_count(name: str, count: int, unlimited: bool, option: str = "") -> None:
    if count > MOST[name] and not unlimited:
        raise QuestionError(
            f"--{option or name} {digits(count)}: past the limit of {MOST[name]} {name}. "
            f"Give fewer, or {_LIFT}."
        )


def admit_turn(rules: Rules, unlimited: bool) -> None:
    for name in "dice", "faces", "rolls":
        admit_count(name, getattr(rules, name), unlimited)
    if not rules.is_small:
        admit(Setup(rules, unlimited=unlimited))


def admit(setup: Setup) -> None:
    admit_count("repeats", setup.repeats or 0, setup.unlimited)
    if not setup.unlimited and not _fits(cost := _cost(setup)):
        cures = list(_cures(setup))
        advice = f"{' or '.join(cures)} would fit" if cures else "Ask about a smaller game"
        raise _too_large(f"{_sizes(setup)}: this game", cost, advice)


def most_cargoes(rules: Rules) -> int:
    """How many ways to make one total may be listed."""
    return 2_000_000 // max(rules.cargo_size, 10) ** 2


def admit_listing(setup: Setup, cargoes: Sequence[Cargo] | None, lefts: int) -> None:
    """Admit the moves of some cargoes, or of a whole table, for that many numbers of rolls left."""
    if setup.unlimited:
        return
    rules, turn = setup.rules, TurnSize(setup.rules)
    if cargoes is None:
        every = position_count(rules) + reroll_count(rules)
        each = 1 + (min(rules.cargo_size, rules.faces) if rules.reroll == "one" else 1)
        moves = capped(every) if rules.reroll in ("any", "locked") else turn.all_cargoes * each
        card = 0 if setup.goal.solo or setup.scores else setup.players * turn.scores
        sweeps = 3 * card * (rules.rolls if setup.leader_sets_rolls else 1)
        what, advice = "this table", "Ask advise about one cargo, or give --rolls-left"
    else:
        moves = sum(_moves(rules, cargo) for cargo in cargoes)
        sweeps = min(len(cargoes), int(turn.keeps)) * lefts
        what, advice = "this advice", "Give the cargo's dice and --rolls-left"
        if len(cargoes) > most_cargoes(rules):
            raise QuestionError(
                f"--cargo {sum(cargoes[0])}: past the limit of {most_cargoes(rules):,} ways to "
                f"make a total. Give the cargo's dice, or {_LIFT}."
            )
    bits = turn.bits * setup.players
    listing = moves * lefts * ((60 + 2 * rules.cargo_size) * US + reduction(bits))
    cost = Cost(listing + sweeps * turn.sweep(bits), moves * lefts * (2500 + 2 * bits))
    if not _fits(cost):
        raise _too_large(f"{_sizes(setup)}: {what}", cost, advice)


def admit_throw(dice: int, faces: int, unlimited: bool) -> None:
    admit_count("dice", dice, unlimited, "throw")
    admit_count("faces", faces, unlimited)
    if not unlimited:
        totals, bits = dice * faces, dice * log2(faces)
        listing = totals * (100 * US + 4 * reduction(bits))
        cost = Cost(product(totals * bits / 2, totals * bits / 2) + listing, totals * 4 * bits)
        if not _fits(cost):
            raise _too_large(
                f"--throw {dice} --faces {faces}: this throw", cost, "Throw fewer dice"
            )


def _moves(rules: Rules, cargo: Cargo) -> float:
    if rules.reroll in ("any", "locked"):
        return capped(prod(count + 1 for count in Counter(cargo).values()))
    return 1 + (len(set(cargo)) if rules.reroll == "one" else 1)


def _cost(setup: Setup) -> Cost:
    size = TurnSize(setup.rules)
    turn = size.cost()
    if setup.players == 1 or not _fits(turn):
        return turn
    if setup.leader_sets_rolls:  # one kind of turn for each number of rolls
        turn = Cost(*(part * (1 + setup.rules.rolls / 3) for part in turn))
    if setup.goal.solo:
        sums = setup.players * setup.rules.rolls * size.scores**2
        return turn.plus(Cost(sums * 4 * reduction(size.bits * setup.players / 2)))
    if not setup.goal.is_match:
        return turn.plus(round_cost(setup))
    from solver.engine.match_cost import match_cost

    return turn.plus(match_cost(setup)) if rounds_to_go(setup) <= MOST_ROUNDS else Cost(inf)


def _fits(cost: Cost) -> bool:
    return cost.seconds <= BUDGET.seconds and cost.memory <= BUDGET.memory


def _too_large(what: str, cost: Cost, advice: str) -> QuestionError:
    if cost.seconds > 1e4:
        need = "hours or more"
    elif cost.seconds > BUDGET.seconds:
        need = f"about {max(2, round(cost.seconds / 60))} minutes"
    else:
        need = f"about {cost.memory / 1e9:.1f} GB"
    return QuestionError(
        f"{what} would take {need}, past the limit of about a minute and 2 GB. "
        f"{advice}; or {_LIFT}."
    )


def _sizes(setup: Setup) -> str:
    """The options that make the game large."""
    names = "dice", "faces", "rolls", "reroll", "players", "first_to", "rounds", "ties", "repeats"
    values, usual = (
        s._asdict() | s.rules._asdict() | {"ties": s.ties.name} for s in (setup, Setup())
    )
    return " ".join(f"--{n.replace('_', '-')} {values[n]}" for n in names if values[n] != usual[n])


def _cures(setup: Setup) -> Iterator[str]:
    """Changes of one option that would make the game fit."""
    rules = setup.rules

    def at_table(players: int) -> Setup:
        fresh = setup._replace(players=players, scores=(), played=0)
        return fresh._replace(styles=setup.styles[:players], standings=(0,) * players)

    def with_rules(name: str) -> Callable[[int], Setup]:
        return lambda value: setup._replace(rules=rules._replace(**{name: value}))  # type: ignore[arg-type]

    lead = max(setup.standings, default=0)
    knobs: list[tuple[str, int, int | None, Callable[[int], Setup]]] = [
        ("first-to", lead + 1, setup.first_to, lambda n: setup._replace(first_to=n)),
        ("rounds", setup.played + 1, setup.rounds, lambda n: setup._replace(rounds=n)),
        ("repeats", 1, setup.repeats, lambda n: setup._replace(repeats=n)),
        ("players", 2, setup.players, at_table),
        ("dice", max(len(rules.sequence) + 1, Rules().dice), rules.dice, with_rules("dice")),
        ("faces", Rules().faces, rules.faces, with_rules("faces")),
        ("rolls", Rules().rolls, rules.rolls, with_rules("rolls")),
    ]
    found = 0
    for name, least, now, change in knobs:
        values = range(least, min(now or 0, least + MOST_ROUNDS))
        if values and found < 2 and _fits(_cost(change(least))):
            found += 1
            fitting = bisect_left(values, True, key=lambda n: not _fits(_cost(change(n))))
            yield f"--{name} {values[fitting - 1]}"
