"""Every option, declared once. The command line, rules files and the Python API all read this."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from solver.game.rules import REROLLS
from solver.game.setup import GOALS, STARTERS, TIES
from solver.game.variants import VARIANTS
from solver.options.readers import flag, names, number, one_of, score, several, style, whole

FORMATS = ("text", "json", "csv", "markdown", "latex", "html")
ALIASES = {"style": "styles", "best_of": "rounds"}


class Option(NamedTuple):
    """`name` is the Python keyword. An option with no `metavar` is a flag."""

    name: str
    metavar: str
    help: str
    read: Callable[[str], object] = str
    also: tuple[str, ...] = ()  # other spellings
    choices: tuple[str, ...] = ()  # for shell completion
    negatable: bool = False


def choice(name: str, choices: Iterable[str], help: str, metavar: str = "NAME") -> Option:
    known = tuple(choices)
    return Option(name, metavar, help, one_of(known), choices=known)


def switch(name: str, help: str, negatable: bool = False) -> Option:
    return Option(name, "", help, flag, negatable=negatable)


def dashed(name: str) -> str:
    return "--" + name.replace("_", "-")


RULES = (
    Option(
        "variant",
        "NAME",
        f"A named variant; repeat to combine: {', '.join(VARIANTS)}.",
        names(one_of(VARIANTS)),
        choices=tuple(VARIANTS),
    ),
    choice(
        "reroll", REROLLS, "The cargo dice that a re-roll throws: both (default), one, any, none."
    ),
    Option("bonus", "X", "Points for each unused roll: 1, 1/3, 0.25 (default 0).", number),
    Option("dice", "N", "The number of dice (default 5).", whole(2)),
    Option("faces", "N", "The faces of a die (default 6).", whole(2)),
    Option("rolls", "N", "The rolls in a turn (default 3).", whole(1)),
    Option("sequence", "DICE", "The crew, in order (default: the top three faces, 6,5,4)."),
    switch("low", "A lower score is better.", negatable=True),
    Option("rules", "FILE", "A TOML file of options. The command line overrides it."),
    switch("unlimited", "Lift the size limits."),
)
ROLLS_LEFT = Option("rolls_left", "N", "Rolls left after this throw.", whole(0), also=("-r",))
POSITION = (
    Option("cargo", "DICE", "The cargo: a total (6) or its dice (2,4)."),
    Option("thrown", "DICE", "The dice just thrown."),
    Option("held", "DICE", "The dice set aside before that throw."),
    ROLLS_LEFT,
)
ROUND = (
    choice("goal", GOALS, f"What to play for: {', '.join(GOALS)}."),
    Option("target", "X", "Play for this score or better.", number),
    Option("players", "N", "The number of players.", whole(2)),
    Option("scores", "LIST", "The scores so far, in order; 0 is a bust.", several(score)),
    Option("to_beat", "X", "Play to beat this score; 9,9 if two hold it.", several(score)),
    Option("after", "N", "With --to-beat: the players after you (default 0).", whole(0)),
    choice("ties", TIES, "How a tie is settled: roll (default), turn, replay, lose."),
    Option("repeats", "N", "At most this many tie-break rounds or replays.", whole(0)),
    switch("leader_sets_rolls", "The others get only the rolls that seat 1 used.", negatable=True),
    Option("leader_used", "N", "The rolls that seat 1 used.", whole(1)),
    Option("prizes", "LIST", "The prizes by place, such as 3,2,1.", several(number)),
    Option("pot", "N", "The antes in the pot (default: one for each player).", whole(0)),
    Option(
        "styles",
        "LIST",
        "By seat, or one for all: best, score, stop-at:N, cautious, reckless.",
        names(style),
        also=("--style",),
    ),
    Option("opponents", "STYLE", "The style of all but the seat to move.", style),
    choice(
        "starter", STARTERS, "Who starts the next round: rotate (default), fixed, winner, admiral."
    ),
)
MATCH = (
    Option("first_to", "N", "The match ends when a standing reaches N.", whole(1)),
    Option("rounds", "N", "The match ends after N rounds.", whole(1), also=("--best-of",)),
    Option("standings", "LIST", "The standings, in this round's seat order.", several(whole(0))),
    Option("played", "N", "The rounds played (worked out from the standings).", whole(0)),
)
OUTPUT = (
    choice("format", FORMATS, "text (default), json, csv, markdown, latex or html."),
    Option("output", "FILE", "Write to this file."),
    Option("digits", "N", "Decimal places.", whole(0)),
    switch("exact", "Show fractions, however long."),
    switch("cite", "Add a citation line."),
)
GAME = {"Rules": RULES, "Position": POSITION, "Round": ROUND, "Match": MATCH}
