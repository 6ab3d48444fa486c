"""The sayings about the other players."""

from collections.abc import Iterator
from fractions import Fraction

from solver.engine.seat_turn import MoveValues, SeatTurn
from solver.game.goals import WinMatch
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.starters import ADMIRAL
from solver.game.styles import BEST, stop_at
from solver.questions.export_games import Answers, GameAnswers, seated
from solver.questions.sayings.findings import Case, command, needs_choice, needs_totals


def modest_and_strong(rules: Rules) -> tuple[int, int]:
    """The totals on which cautious and reckless players stop: 5 and 10, or their like."""
    totals = rules.totals[:: rules.sign]
    last = len(totals) - 1
    return totals[3 * last // 10], totals[-(-8 * last // 10)]


def more_risks(house: Setup, answers: Answers) -> Iterator[Case]:
    needs_choice(house)
    needs_totals(house)
    modest, strong = modest_and_strong(house.rules)
    for players in 2, 4:
        usual, feared = (seated(house, players, scores=(Fraction(s),)) for s in (modest, strong))
        name = f"Going second of {players}, against {strong} instead of {modest}"
        yield _risks(name, answers(usual), answers(feared))
    for players in 2, 4:
        cautious, reckless = (
            answers(seated(house, players, styles=(BEST, *[stop_at(total)] * (players - 1))))
            for total in (modest, strong)
        )
        name = f"Going first of {players}, against reckless instead of"
        yield _risks(f"{name} cautious players", cautious, reckless)
        yield _risks(f"{name} perfect players", answers(seated(house, players)), reckless)


def _risks(name: str, usual: GameAnswers, feared: GameAnswers) -> Case:
    """`adapting` is what it gains to change one's play for the feared table."""
    before, after = usual.turn, feared.turn
    best, unchanged = after.earned(), after.expected(before.policy.ways)  # the same outcomes
    figures = {"risk_otherwise": _risk(before), "risk": _risk(after), "adapting": best - unchanged}
    holds, commands = figures["risk"] > figures["risk_otherwise"], command("table", feared.setup)
    return Case(name, holds, "risk", figures | {"best": best}, {"best": commands}, feared.setup)


def _risk(seat: SeatTurn) -> Fraction:
    """The share of plain throws of the cargo that are better re-rolled, over all rolls left."""
    values, table, rules = MoveValues(seat), seat.turn.table, seat.turn.rules
    ways = [0] * len(table.positions)
    for cargo, count in rules.throws(rules.cargo_size):
        ways[table.number(rules.position(cargo, 0))] += count
    lefts = range(1, rules.rolls)
    thrown = sum(w for n in lefts for w, gain in zip(ways, values.stopping_gains(n)) if gain < 0)
    return Fraction(thrown, sum(ways) * len(lefts))


def admirals_match(house: Setup, players: int) -> Setup:
    table = seated(house, players, first_to=3, standings=(0,) * players)
    return table._replace(goal=WinMatch(), starter=ADMIRAL)


def make_rival_start(house: Setup, answers: Answers) -> Iterator[Case]:
    """The rival is the other player with the most points."""
    needs_choice(house)  # without one, the order of play is of no account
    yield _starts("With 2 players", answers(admirals_match(house, 2)), 1)
    for rival, where in (1, "just after you"), (2, "just before you"):
        name = f"With 3 players and the rival {where}"
        yield _starts(name, answers(admirals_match(house, 3)), rival)


def _starts(name: str, game: GameAnswers, rival: int) -> Case:
    choices = {
        standings: chances
        for standings, chances in game.admiral_chances().items()
        if standings[1:].count(standings[rival]) == 1 and standings[rival] == max(standings[1:])
    }
    losses = {standings: max(chances) - chances[rival] for standings, chances in choices.items()}
    gains = {standings: chances[rival] - chances[0] for standings, chances in choices.items()}
    worst = max(choices, key=lambda standings: (losses[standings], gains[standings]))
    now = game.setup._replace(standings=worst, played=sum(worst))
    figures: dict[str, Fraction | str] = {
        "best_in": f"{sum(not loss for loss in losses.values())} of {len(losses)}",
        "gains_at_most": max(gains.values()),
        "costs_at_most": losses[worst],
        "saying": choices[worst][rival],
    }
    commands = {"saying": command("match", now, admiral=1)}
    return Case(name, not losses[worst], "starter", figures, commands, game.setup)
