"""The usual table advice, tested. These sayings are about the dice; others are about the table."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from solver.engine.seat_turn import MoveValues, solo_turn
from solver.engine.solve import solve_turn
from solver.engine.turn import Turn
from solver.game.crew import Crew
from solver.game.dice import without
from solver.game.numerals import exact, listed
from solver.game.progress import track
from solver.game.setup import Setup
from solver.game.styles import NICKNAMES, Style, stop_at
from solver.questions.advise import ranked_moves
from solver.questions.export_games import seated
from solver.questions.odds import throw
from solver.questions.result import Asked, Result
from solver.questions.sayings_model import (
    Case,
    Finding,
    Inapplicable,
    case,
    finding,
    needs,
    needs_choice,
)
from solver.questions.sayings_table import make_rival_start, more_risks

BIG = Fraction(3, 2)  # an advantage is big if it multiplies the chance of a crew by this


@dataclass(frozen=True, repr=False)
class Sayings(Result):
    findings: tuple[Finding, ...]

    def _headline(self) -> str:
        return "; ".join(f"{found.saying}: {found.verdict}" for found in self.findings)


def _openings(house: Setup) -> dict[str, Setup]:
    """Seat 1's style cannot change how later seats play, for they see its score."""
    tables = {f"To win, first of {players}": seated(house, players) for players in (2, 4)}
    return {"For the average score": house} | tables


def _in_style(name: str, setup: Setup, style: Style) -> Case:
    seat = solve_turn(setup)
    best, kept = seat.earned(), seat.expected(seat.turn.in_style(style).ways)
    return case(name, setup, kept == best, best=best, saying=kept, costs=best - kept)


def _needs_total(house: Setup, total: int) -> None:
    """A saying that parts the cargoes from `total` up from those below."""
    needs_choice(house)
    needs(not house.rules.low, "a low score wins here")
    needs(house.rules.scores_by_total, "a cargo does not score its total here")
    totals = house.rules.totals
    needs(total in totals[1:], f"the cargo runs from {totals[0]} to {totals[-1]}")


def four_or_less(house: Setup) -> Iterator[Case]:
    _needs_total(house, 5)
    for name, setup in _openings(house).items():
        yield _in_style(name, setup, NICKNAMES["cautious"])


def nine_is_enough(house: Setup) -> Iterator[Case]:
    """Each case shows the cargo of 9 or more with which stopping does worst."""
    _needs_total(house, 9)
    rules, tables = house.rules, _openings(house)
    if better := [score for score in rules.scores() if score > 9 + rules.bonus]:
        name = f"To win, last of 2, against {exact(better[0])}"
        tables[name] = seated(house, 2, scores=(better[0],))
    for name, setup in tables.items():
        gain, cargo, left, stop = min(_stops(MoveValues(solve_turn(setup))))
        where = str(sum(cargo)) if rules.plays_by_total else listed(cargo)
        figures = {"stop": stop, "reroll": stop - gain, "gains": gain}
        yield case(name, setup, gain >= 0, cargo=where, rolls_left=left, **figures)


def _stops(move_values: MoveValues) -> Iterator[tuple[Fraction, tuple[int, ...], int, Fraction]]:
    rules = move_values.turn.rules
    for left in range(1, rules.rolls):
        for cargo in (cargo for cargo in rules.cargoes() if sum(cargo) >= 9):
            moves = ranked_moves(move_values, rules.position(cargo, left))
            best = {move.action: move.value for move in reversed(moves)}
            yield best["stop"] - best["reroll"], cargo, left, best["stop"]


def early_ship(house: Setup) -> Iterator[Case]:
    rules, left = house.rules, house.rules.rolls - 1
    needs(left, "with one roll no ship comes late")
    stages, ship = Crew(rules), rules.sequence[:1]
    missing = {held: ways for held, ways in stages.steps[()].items() if without(ship, held)}
    missed = Fraction(sum(missing.values()), stages.roll_ways)
    late = sum(ways * stages.chance(held, left) for held, ways in missing.items())
    no_ship, whole = late / (missed * stages.roll_ways), stages.chance((), rules.rolls)
    chances = {"A ship with whatever comes along": (whole - missed * no_ship) / (1 - missed)}
    if len(rules.sequence) > 1:
        chances["A ship alone"] = stages.chance(ship, left)
    for name, crew in chances.items():
        figures = {"crew_with": crew, "crew_without": no_ship, "crew_gained": crew - no_ship}
        yield case(name, house, crew >= BIG * no_ship, **figures)


def like_two_dice(house: Setup) -> Iterator[Case]:
    rules = house.rules
    needs(rules.cargo_size == 2, f"the cargo is not two dice but {rules.cargo_size}")
    needs(rules.scores_by_total, "a cargo does not score its total here")
    plain = throw(Asked("odds", house), 2)
    first = house._replace(rules=rules._replace(reroll="none"))
    for name, setup in ("The first cargo", first), ("The final cargo", house):
        chances = _cargo_totals(setup)
        mean = sum((total * chance for total, chance in chances.items()), Fraction(0))
        gaps = (abs(chances[total] - chance) for total, chance in plain.distribution.items())
        distance = sum(gaps, Fraction(0)) / 2
        yield case(name, house, not distance, mean=mean, two_dice=plain.mean, distance=distance)


def _cargo_totals(setup: Setup) -> dict[Fraction, Fraction]:
    """The chance of each total, given a crew and without the bonus."""
    rules = setup.rules
    seat = solo_turn(Turn(rules, by_rolls=True), setup.goal)
    weights: Counter[Fraction] = Counter()
    for (score, used), weight in list(zip(seat.turn.outcomes, seat.policy.ways, strict=True))[1:]:
        weights[score - rules.bonus * (rules.rolls - (used or 0))] += weight
    return {total: Fraction(weight, weights.total()) for total, weight in weights.items()}


def bank_the_bonus(house: Setup) -> Iterator[Case]:
    """A house that has a bonus of its own keeps it."""
    needs_choice(house)
    needs(not house.rules.low, "there is no bonus where a low score wins")
    anchored = house._replace(rules=house.rules._replace(bonus=house.rules.bonus or Fraction(1)))
    for name, setup in _openings(anchored).items():
        yield _in_style(name, setup, stop_at(0))


_TESTS: dict[str, Callable[[Setup], Iterator[Case]]] = {
    "re-roll only on 4 or less": four_or_less,
    "9 or more is too good to risk": nine_is_enough,
    "an early ship is a big advantage": early_ship,
    "cargo is distributed like two dice": like_two_dice,
    "take more risks against high scores and reckless players": more_risks,
    "under Dropping Anchor, bank the bonus": bank_the_bonus,
    "make your rival start": make_rival_start,
}


def sayings(asked: Asked) -> Sayings:
    return Sayings(asked, tuple(_test(saying, asked.setup) for saying in track(list(_TESTS))))


def _test(saying: str, house: Setup) -> Finding:
    try:
        return finding(saying, tuple(_TESTS[saying](house)))
    except Inapplicable as reason:
        return Finding(saying, "does not apply", (), str(reason))
