"""The games that an export covers, and their answers."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from solver.engine.contest import Contest
from solver.game.errors import QuestionError
from solver.game.match import Standings, Tally
from solver.game.rules import Rules
from solver.game.setup import Setup, rotated
from solver.game.styles import BEST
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


class Entry(NamedTuple):
    """A game to solve. `variants` are the names under which it is filed."""

    variants: Variants
    setup: Setup


class Game(NamedTuple):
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


def seated(house: Setup, players: int, goal: str = "win", **settings: Any) -> Setup:
    """The house's turn, at a table where all play best."""
    standings = (0,) * players * (goal == "match")
    table = house._replace(goal=goal, players=players, pot=players, standings=standings)
    return table._replace(**{"styles": (BEST,) * players, **settings})


def match_of(house: Setup, variant: str, players: int = MATCH_PLAYERS) -> Setup:
    return seated(house, players, "match", first_to=FIRST_TO, **VARIANTS[variant].settings)


def contradicted(rules: Rules, variant: str) -> str | None:
    """The house rule that a variant contradicts. A rule at its default gives way."""
    for name, value in VARIANTS[variant].settings.items():
        if name in Rules._fields and getattr(rules, name) not in (value, getattr(Rules(), name)):
            return name
        if name == "bonus" and rules.low:
            return "low"
    return None


def entries(house: Setup, left_out: Collection[str]) -> Iterator[Entry]:
    for variants in _TURNS:
        if not set(variants) & set(left_out):
            settings: dict[str, Any] = {
                k: v for n in variants for k, v in VARIANTS[n].settings.items()
            }
            yield Entry(variants, house._replace(rules=house.rules._replace(**settings)))
    for name, players in product(_ROUNDS, ROUND_PLAYERS):
        settings = {"goal": VARIANTS[name].round_goal or "win", **VARIANTS[name].settings}
        yield Entry((name,), seated(house, players, **settings))
    for name in _MATCHES:
        yield Entry((name,), match_of(house, name))


def solve(entry: Entry) -> Game:
    """A game that has no value, such as one with no limit, does not hold up the others."""
    setup = entry.setup
    try:
        game = Game(*entry, table(Asked("table", setup), range(1, setup.rules.rolls)))
        if setup.solo:
            return game._replace(odds=odds(Asked("odds", setup)))
        if setup.goal != "match":
            return game._replace(seats=round_values(Asked("round", setup)))
        chances = match_chances(setup)
        seats = MatchValues(Asked("match", setup), chances[setup.standings])
        return game._replace(seats=seats, chances=chances)
    except QuestionError as error:
        return Game(*entry, refusal=str(error))


def match_chances(setup: Setup) -> dict[Standings, tuple[Fraction, ...]]:
    tally = Tally(setup)
    reachable = filter(tally.can_reach, product(range(FIRST_TO), repeat=setup.players))
    moments = {
        standings: (sum(standings) // sum(tally.prizes), (standings, setup.styles))
        for standings in sorted(reachable, key=lambda s: (sum(s), s[::-1]))
    }
    match = Contest(setup).match(moments.values())
    return {standings: match.values(moment) for standings, moment in moments.items()}


def admiral_chances(
    chances: Mapping[Standings, tuple[Fraction, ...]],
) -> dict[Standings, list[Fraction]]:
    """Where seat 1 has just won a round, its chance by the seat that it makes start."""
    return {
        standings: [chances[rotated(standings, seat)][-seat] for seat in range(len(standings))]
        for standings in chances
        if standings[0]
    }
