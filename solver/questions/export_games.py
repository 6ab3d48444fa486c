"""The games that an export covers, and their answers."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from solver.engine.solved_game import SolvedGame
from solver.game.errors import QuestionError
from solver.game.goals import GOALS, Goal, Win, WinMatch
from solver.game.match import Standings
from solver.game.rules import Rules
from solver.game.setup import Setup, rotated
from solver.game.standings import can_reach
from solver.game.starters import ROTATE, STARTERS
from solver.game.styles import BEST
from solver.game.ties import ROLL, TIES
from solver.game.variants import VARIANTS
from solver.questions.match import MatchValues
from solver.questions.odds import Odds, odds
from solver.questions.result import Asked
from solver.questions.round import RoundValues, round_values
from solver.questions.table import PolicyTable, table

ROUND_PLAYERS = (2, 3, 4)
MATCH_PLAYERS, FIRST_TO = 3, 3

Variants = tuple[str, ...]

_TURNS = (
    ("basic",),
    ("shifting-cargo",),
    ("dropping-anchor",),
    ("shifting-cargo", "dropping-anchor"),
)
_ROUNDS = "basic", "long-voyage", "loser-drinks", "points-make-prizes"
_MATCHES = "simple-tally", "points-make-prizes", "admirals-choice"


class ExportEntry(NamedTuple):
    """A game to solve. `variants` are the names under which it is filed."""

    variants: Variants
    setup: Setup


class ExportedGame(NamedTuple):
    """An entry with its answers, or with the reason why it has none.

    `chances` are those of a match at the start of a round, by the standings from the starter on.
    """

    variants: Variants
    setup: Setup
    policy: PolicyTable | None = None
    odds: Odds | None = None
    seats: RoundValues | MatchValues | None = None
    chances: Mapping[Standings, tuple[Fraction, ...]] | None = None
    refusal: str = ""


def seated(house: Setup, players: int, **changes: Any) -> Setup:
    """The house's turn, at a table where all play to win the round."""
    table = house._replace(goal=Win(), players=players, styles=(BEST,) * players)
    return table._replace(**changes)


def _under(variant: str, table: Setup, kind: type[Goal]) -> Setup:
    """The table with a variant's settings, which may name another kind of goal."""
    settings: dict[str, Any] = {"pot": table.players, **VARIANTS[variant].settings}
    kind = GOALS[settings.get("goal", kind.name)]
    return table._replace(
        goal=kind(**{own.name: settings[own.name] for own in fields(kind) if own.name in settings}),
        ties=TIES[settings.get("ties", ROLL.name)],
        starter=STARTERS[settings.get("starter", ROTATE.name)],
    )


def match_of(house: Setup, variant: str, players: int = MATCH_PLAYERS) -> Setup:
    table = seated(house, players, first_to=FIRST_TO, standings=(0,) * players)
    return _under(variant, table, WinMatch)


def contradicted(rules: Rules, variant: str) -> str | None:
    """The house rule that a variant contradicts. A rule at its default gives way."""
    for name, value in VARIANTS[variant].settings.items():
        if name in Rules._fields and getattr(rules, name) not in (value, getattr(Rules(), name)):
            return name
        if name == "bonus" and rules.low:
            return "low"
    return None


def entries(house: Setup, left_out: Collection[str]) -> Iterator[ExportEntry]:
    for variants in _TURNS:
        if not set(variants) & set(left_out):
            settings: dict[str, Any] = {
                k: v for n in variants for k, v in VARIANTS[n].settings.items()
            }
            yield ExportEntry(variants, house._replace(rules=house.rules._replace(**settings)))
    for name, players in product(_ROUNDS, ROUND_PLAYERS):
        kind = GOALS[VARIANTS[name].round_goal or Win.name]
        yield ExportEntry((name,), _under(name, seated(house, players), kind))
    for name in _MATCHES:
        yield ExportEntry((name,), match_of(house, name))


def solve(entry: ExportEntry) -> ExportedGame:
    """A game that has no value, such as one with no limit, does not hold up the others."""
    setup = entry.setup
    try:
        game = ExportedGame(*entry, table(Asked("table", setup), range(1, setup.rules.rolls)))
        if setup.goal.solo:
            return game._replace(odds=odds(Asked("odds", setup)))
        if not setup.goal.is_match:
            return game._replace(seats=round_values(Asked("round", setup)))
        chances = match_chances(setup)
        seats = MatchValues(Asked("match", setup), chances[setup.standings])
        return game._replace(seats=seats, chances=chances)
    except QuestionError as error:
        return ExportedGame(*entry, refusal=str(error))


def match_chances(setup: Setup) -> dict[Standings, tuple[Fraction, ...]]:
    every = sorted(product(range(FIRST_TO), repeat=setup.players), key=lambda s: (sum(s), s[::-1]))
    rounds = [setup._replace(standings=s, played=sum(s) // int(sum(setup.prizes))) for s in every]
    reachable = [now for now in rounds if can_reach(setup, now.standings, now.played)]
    match = SolvedGame(setup).match(reachable)
    return {now.standings: match.values(now) for now in reachable}


def admiral_chances(
    chances: Mapping[Standings, tuple[Fraction, ...]],
) -> dict[Standings, list[Fraction]]:
    """Where seat 1 has just won a round, its chance by the seat that it makes start."""
    return {
        standings: [chances[rotated(standings, seat)][-seat] for seat in range(len(standings))]
        for standings in chances
        if standings[0]
    }
