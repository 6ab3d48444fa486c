"""Which pages an export has: one for each named variant, or one for the game that was asked for."""

from collections.abc import Iterator
from copy import deepcopy

from solver.answers.question import Question
from solver.answers.table import table as table_command
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.starters import ROTATE, STARTERS
from solver.game.variants import VARIANTS
from solver.guide.games import HOUSE_RULES, Topic
from solver.options.catalog import MATCH, ROUND, SO_FAR
from solver.options.given import Given, read_options
from solver.options.goals import asks_solo_goal, sums_cargo
from solver.options.setup import read_setup

_Games = list[dict[str, object]]  # the options of each game on a page
_ROUNDS: _Games = [{"players": players} for players in (2, 3, 4)]
_MATCH: _Games = [{"players": 3, "first_to": 3}]
_CARGO_RACE = {"scoring": "cargo", "players": 2, "first_to": 50}
_NAMED: dict[tuple[str, ...], _Games] = {
    ("basic",): [{}, *_ROUNDS],
    ("shifting-cargo",): [{}, {"players": 4}],
    ("dropping-anchor",): [{}, {"players": 4}],
    ("shifting-cargo", "dropping-anchor"): [{}],
    ("long-voyage",): _ROUNDS,
    ("loser-drinks",): _ROUNDS,
    ("points-make-prizes",): _ROUNDS,
    ("simple-tally",): _MATCH,
    ("admirals-choice",): _MATCH,
}
# The options that pick a game on a page, and do not make it one of house rules.
_NOT_RULES = {"goal", "target", "payout", "players", "styles", "first_to", "rounds", "unlimited"}


def read_topics(given: Given, house: Setup, for_programs: bool) -> list[Topic]:
    """The topics, with the game that was asked for first. `house` is a turn under its rules.

    Files `for_programs` also cover each named variant as it is played under the house rules.
    """
    given.refuse_typed("export covers each game from its start. Ask table.", *SO_FAR)
    asked = any(option.name in given for option in (*ROUND, *MATCH))
    setups = _asked_setups(given) if asked else []
    if setups and setups != [house]:
        return [_own_topic(tuple(dict.fromkeys([*setups, house])))]
    named = {topic.name: topic for topic in _named_topics(house)}
    if not house.rules.changes:
        cargo_race = read_setup(read_options(table_command, _CARGO_RACE))
        return [*named.values(), _cargo_topic((cargo_race,))]
    rounds = (_setup(("basic",), options, house) for options in _ROUNDS)
    own = _own_topic((house, *rounds))
    others = [topic for topic in named.values() if for_programs and topic.name != own.name]
    return [own, *others]


def _asked_setups(given: Given) -> list[Setup]:
    """The game that was asked for, at the usual tables if it needs players and none were given."""
    of_match = STARTERS[given.text("starter", ROTATE.name)].by_winner
    of_match |= "simple-tally" in given.names("variant")
    if of_match and not given.any_of("first_to", "rounds", "goal"):
        given.put("first_to", 3)
    counts = _usual_players(given)
    tables = [deepcopy(given) for _ in counts[1:]]
    for table, players in zip([given, *tables], counts):
        table.put("players", players)
    return [read_setup(table) for table in (given, *tables)]


def _usual_players(given: Given) -> list[int]:
    """The sizes of table to export. It is empty if --players is given, or for a solo game."""
    if "players" in given:
        return []
    if len(given.names("styles")) > 1:
        return [len(given.names("styles"))]
    if "first_to" in given or "rounds" in given:
        if not sums_cargo(given):
            return [3]
        return [2] if "first_to" in given else []
    of_tables = {option.name for option in ROUND if option.name in given} - {"styles"}
    if asks_solo_goal(given) or not of_tables:
        return []
    return [4] if "styles" in given or "opponents" in given else [2, 3, 4]


def _own_topic(setups: tuple[Setup, ...]) -> Topic:
    """The topic of a game that was asked for.

    It is named after the variants that it includes, unless it has other house rules.
    """
    names = _variants_in(setups[0])
    covered = {setting for name in names for setting in VARIANTS[name].settings}
    unusual = Question("export", setups[0]).unusual_options().keys() - _NOT_RULES
    if setups[0].goal.sums_cargo and unusual <= {"starter", *(option.name for option in MATCH)}:
        return _cargo_topic(setups)
    if unusual <= covered:
        return _topic(tuple(names) or ("basic",), setups)
    return Topic(HOUSE_RULES, "House rules", "", setups)


def _cargo_topic(setups: tuple[Setup, ...]) -> Topic:
    return Topic("summed-cargo", "Summed cargo", "the scores of every round are added up", setups)


def _variants_in(setup: Setup) -> list[str]:
    own = Question("export", setup).settings().items()
    names = [name for name, v in VARIANTS.items() if v.settings and v.settings.items() <= own]
    # Every match for round wins is a Simple Tally, so that name is used only where no other fits.
    return [name for name in names if name != "simple-tally" or len(names) == 1]


def _named_topics(house: Setup) -> Iterator[Topic]:
    """The named variants that the house rules neither contradict nor turn into another."""
    for names, games in _NAMED.items():
        settings = {k: v for name in names for k, v in VARIANTS[name].settings.items()}
        if settings.keys() <= set(Rules._fields):
            included = _variants_in(house)
            kept = {setting for name in included for setting in VARIANTS[name].settings}
            clash = (house.rules.changes - kept) & settings.keys()
            if clash or set(included) - set(names) or (house.rules.low and "bonus" in settings):
                continue
        yield _topic(names, tuple(_setup(names, options, house) for options in games))


def _setup(variants: tuple[str, ...], options: dict[str, object], house: Setup) -> Setup:
    """A named game, played under the house rules."""
    setup = read_setup(read_options(table_command, {"variant": variants, **options}))
    rules = house.rules._replace(**{n: getattr(setup.rules, n) for n in setup.rules.changes})
    return setup._replace(rules=rules, unlimited=house.unlimited)


def _topic(variants: tuple[str, ...], setups: tuple[Setup, ...]) -> Topic:
    title = " with ".join(VARIANTS[name].title for name in variants)
    remark = ", and ".join(VARIANTS[name].meaning for name in variants if VARIANTS[name].settings)
    return Topic("-".join(variants), title, remark, setups)
