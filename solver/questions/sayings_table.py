"""The sayings that are about the other players."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.engine.solve import solve_turn
from solver.game.match import Standings
from solver.game.setup import Setup
from solver.game.styles import BEST, stop_at
from solver.questions.export_games import admiral_chances, match_chances, match_of, seated
from solver.questions.sayings_model import Case, case, needs, needs_choice

Choices = Mapping[Standings, list[Fraction]]  # the Admiral's chance, by the seat made to start


def modest_and_strong(house: Setup) -> tuple[int, int]:
    """The totals on which a cautious and a reckless player stop: 5 and 10, or their like."""
    totals = house.rules.totals[:: house.rules.sign]
    last = len(totals) - 1
    return totals[3 * last // 10], totals[-(-8 * last // 10)]


def more_risks(house: Setup) -> Iterator[Case]:
    needs_choice(house)
    needs(house.rules.scores_by_total, "a cargo does not score its total here")
    modest, strong = modest_and_strong(house)
    for players in 2, 4:
        usual, feared = (seated(house, players, scores=(Fraction(s),)) for s in (modest, strong))
        yield _risks(f"Second of {players}, against {strong} and not {modest}", usual, feared)
    for players in 2, 4:
        cautious, reckless = (
            seated(house, players, styles=(BEST, *[stop_at(total)] * (players - 1)))
            for total in (modest, strong)
        )
        name = f"First of {players}, against reckless and not"
        yield _risks(f"{name} cautious play", cautious, reckless)
        yield _risks(f"{name} best play", seated(house, players), reckless)


def _risks(name: str, usual: Setup, feared: Setup) -> Case:
    """`adapting` is what it gains to change one's play for the feared table."""
    before, after = solve_turn(usual), solve_turn(feared)
    unchanged = after.expected(before.policy.ways)  # the two turns have the same outcomes
    figures = {"risk_otherwise": _risk(before), "risk": _risk(after)}
    holds = figures["risk"] > figures["risk_otherwise"]
    return case(name, feared, holds, **figures, adapting=after.earned() - unchanged)


def _risk(seat: SeatTurn) -> Fraction:
    """The share of plain throws of the cargo that are better re-rolled, over all rolls left."""
    values, table, rules = MoveValues(seat), seat.turn.table, seat.turn.rules
    ways = [0] * len(table.positions)
    for cargo, count in rules.throws(rules.cargo_size):
        ways[table.number(rules.position(cargo, 0))] += count
    lefts = range(1, rules.rolls)
    thrown = sum(w for n in lefts for w, gain in zip(ways, values.stopping_gains(n)) if gain < 0)
    return Fraction(thrown, sum(ways) * len(lefts))


def make_rival_start(house: Setup) -> Iterator[Case]:
    """The rival is the other player with the most points."""
    needs_choice(house)  # without one, the order of play is of no account
    duel, three = (match_of(house, "admirals-choice", players) for players in (2, 3))
    yield _starts("With 2 players", duel, admiral_chances(match_chances(duel)), rival=1)
    choices = admiral_chances(match_chances(three))
    for rival, name in (1, "just after you"), (2, "just before you"):
        ahead = {s: chances for s, chances in choices.items() if s[rival] > s[3 - rival]}
        yield _starts(f"With 3 players and the rival {name}", three, ahead, rival)


def _starts(name: str, setup: Setup, choices: Choices, rival: int) -> Case:
    losses = [max(chances) - chances[rival] for chances in choices.values()]
    return case(
        name,
        setup,
        not any(losses),
        best_in=f"{losses.count(Fraction(0))} of {len(losses)}",
        gains_at_most=max(chances[rival] - chances[0] for chances in choices.values()),
        costs_at_most=max(losses),
    )
