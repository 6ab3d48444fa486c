"""Every option, declared once. The command line, rules files and the Python API all read this."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from solver.game.goals import GOALS, SCORINGS
from solver.game.lookahead import LOOKAHEADS
from solver.game.rules import REROLLS
from solver.game.starters import STARTERS
from solver.game.ties import TIES
from solver.game.variants import VARIANTS
from solver.options.dice import TypedDice
from solver.options.readers import (
    Reader,
    amount,
    canonical,
    dice_count,
    flag,
    names,
    number,
    one_of,
    positive,
    score,
    several,
    style,
    whole,
)
from solver.options.score_tables import cargo_scores, payouts
from solver.options.values import spelled

FORMATS = ("text", "json", "csv", "markdown", "latex", "html")
FORMAT_SUFFIXES = {"md": "markdown", "tex": "latex", "txt": "text", "htm": "html"}
FORMAT_SUFFIXES |= {"gv": "dot", "mmd": "mermaid", "nm": "prism"}


class Option(NamedTuple):
    """`name` is the Python keyword. An option with no `metavar` is a flag."""

    name: str
    metavar: str
    help: str
    read: Reader[object] = spelled  # a path needs no reading
    spell: Callable[[object], str] = spelled  # how a message quotes a value
    also: tuple[str, ...] = ()  # other spellings
    choices: tuple[str, ...] = ()  # for shell completion
    label: str = ""  # what messages call an argument, which has no flag
    negatable: bool = False
    is_list: bool = False  # in --vary, + joins its parts
    repeatable: bool = False  # typed twice, it means both values
    takes_objects: bool = False  # its reader also gets mappings, nested lists and functions
    takes_functions: bool = False  # its reader also gets functions, alone or in a flat list
    in_files: bool = True  # a rules file may set it
    replaces: tuple[str, ...] = ()  # the other options of a rules file that it overrides

    @property
    def is_path(self) -> bool:
        return self.metavar in ("FILE", "DIR")

    def called(self, name: str) -> "Option":
        """The option under the spelling that was typed, so that messages quote that one."""
        return self if name == self.name else self._replace(label=dashed(name))


def choice(name: str, choices: Iterable[str], help: str) -> Option:
    known = tuple(choices)
    return Option(name, "NAME", help, one_of(known), choices=known)


def format_choice(formats: Iterable[str], help: str) -> Option:
    """A format goes by its file suffix too: `md` is `markdown`."""
    option = choice("format", formats, help)
    return option._replace(
        read=lambda name: option.read(FORMAT_SUFFIXES.get(canonical(name), name))
    )


def switch(name: str, help: str, negatable: bool = False) -> Option:
    return Option(name, "", help, flag, negatable=negatable)


def dashed(name: str) -> str:
    return name if name.startswith("-") else "--" + name.replace("_", "-")


def keyword(flag: str) -> str:
    """`best_of`. A short flag stays `-r`, so that it is no Python keyword or rules-file key."""
    return flag[2:].replace("-", "_") if flag.startswith("--") else flag


RULES = (
    Option(
        "variant",
        "NAME",
        f"A named variant; repeat to combine: {', '.join(VARIANTS)}.",
        names(one_of(tuple(VARIANTS))),
        choices=tuple(VARIANTS),
        is_list=True,
        repeatable=True,
    ),
    choice(
        "reroll",
        REROLLS,
        "The cargo dice that a re-roll throws: both (default), one, any, none, or locked: any, "
        "but a die that is kept stays locked.",
    ),
    Option("bonus", "X", "Points for each unused roll: 1, 1/3, 0.25 (default 0).", number),
    Option("dice", "N", "The number of dice (default 5).", dice_count),
    Option("faces", "N", "The faces of a die (default 6).", whole(2)),
    Option("rolls", "N", "The rolls in a turn (default 3).", whole(1)),
    Option(
        "sequence",
        "DICE",
        "The crew, in order (default: the top three faces, 6,5,4).",
        TypedDice,
        is_list=True,
    ),
    switch("any_order", "The crew may be set aside in any order.", negatable=True),
    Option(
        "weights",
        "LIST",
        "Load the dice: a weight for each face from 1 up, as in 1,1,1,1,1,2.",
        several(positive),
        is_list=True,
    ),
    Option(
        "cargo_score",
        "DICE=X",
        "A cargo's own score, as in 1,1=13; repeat for more.",
        cargo_scores,
        is_list=True,
        repeatable=True,
        takes_objects=True,
    ),
    switch("low", "A lower score is better.", negatable=True),
    Option(
        "rules", "FILE", "A TOML file of options. The command line overrides it.", in_files=False
    ),
    Option("unlimited", "", "Lift the size limits.", flag, in_files=False),
)
ROLLS_LEFT = Option("rolls_left", "N", "Rolls left after this throw.", whole(0), also=("-r",))
POSITION = (
    Option(
        "cargo",
        "DICE",
        "The cargo: a total (6) or its dice (2,4).",
        TypedDice,
        replaces=("thrown", "held"),
    ),
    Option("thrown", "DICE", "The dice just thrown.", TypedDice, replaces=("cargo",)),
    Option("held", "DICE", "The dice set aside before that throw.", TypedDice, replaces=("cargo",)),
    Option("locked", "DICE", "Under --reroll locked: the cargo's locked dice.", TypedDice),
    ROLLS_LEFT,
)
ROUND = (
    choice("goal", GOALS, f"What to play for: {', '.join(GOALS)}."),
    Option("target", "X", "Play for this score or better.", number),
    Option(
        "payout",
        "LIST",
        "Play for what the scores pay, as in 9=1,10=2,bust=-1. Others pay 0.",
        payouts,
        is_list=True,
        takes_objects=True,
    ),
    Option("players", "N", "The number of players.", whole(1)),
    Option(
        "scores",
        "LIST",
        "The scores so far, in order; 0 is a bust.",
        several(score),
        is_list=True,
        replaces=("to_beat", "after"),
    ),
    Option(
        "to_beat",
        "X",
        "Play to beat this score; 9,9 if two hold it.",
        several(score),
        is_list=True,
        replaces=("scores",),
    ),
    Option("after", "N", "With --to-beat: the players after you (default 0).", whole(0)),
    choice(
        "ties",
        TIES,
        "How a tie is settled: roll (default), turn, replay, lose, split, first, last, all.",
    ),
    Option("repeats", "N", "At most this many tie-break rounds or replays.", whole(0)),
    switch("leader_sets_rolls", "The others get only the rolls that seat 1 used.", negatable=True),
    Option("leader_used", "N", "The rolls that seat 1 used.", whole(1)),
    Option("prizes", "LIST", "The prizes by place, such as 3,2,1.", several(amount), is_list=True),
    Option("bust_prize", "X", "A bust takes no place, and gets this prize.", amount),
    Option("pot", "N", "The antes in the pot (default: one for each player).", whole(0)),
    Option(
        "styles",
        "LIST",
        "By seat, or one for all: best, score, stop-at:N, keep:N, ahead, cautious, reckless. "
        "stop-at:7/8 has a number for one roll left, for two, and so on.",
        names(style),
        is_list=True,
        also=("--style",),
        takes_functions=True,
        replaces=("opponents",),
    ),
    Option(
        "opponents",
        "STYLE",
        "The style of all but the seat to move.",
        style,
        takes_functions=True,
        replaces=("styles",),
    ),
    choice(
        "starter", STARTERS, "Who starts the next round: rotate (default), fixed, winner, admiral."
    ),
)
MATCH = (
    Option("first_to", "N", "The match ends when a standing reaches N.", whole(1)),
    Option("rounds", "N", "The match ends after N rounds.", whole(1), also=("--best-of",)),
    Option(
        "standings",
        "LIST",
        "The standings, in this round's seat order.",
        several(number),
        is_list=True,
    ),
    Option("played", "N", "The rounds played, where the standings do not tell.", whole(0)),
    choice(
        "scoring",
        SCORINGS,
        "What the standings count: places (default) for round wins or --prizes, or cargo for "
        "the sum of each player's scores.",
    ),
    switch(
        "finish_round",
        "Under --scoring cargo: finish the round in which --first-to is reached (default).",
        negatable=True,
    ),
    choice(
        "lookahead",
        LOOKAHEADS,
        "For large tables, how far players play for the match: match (default), round or turn. "
        "After that they play for score.",
    ),
)
OUTPUT = (
    format_choice(
        (*FORMATS, "xlsx"),
        "text (default), json, csv, markdown, latex, html, or xlsx for a spreadsheet.",
    ),
    Option("output", "FILE", "Write to this file. Its suffix sets the format.", in_files=False),
    Option("digits", "N", "Decimal places.", whole(0)),
    switch("exact", "Show fractions, however long."),
    switch("cite", "Add a citation line."),
)
GAME = {"Rules": RULES, "Position": POSITION, "Round": ROUND, "Match": MATCH}
GAME_OPTIONS = {option.name: option for group in GAME.values() for option in group}
ALIASES = {
    keyword(spelling): option.name for option in GAME_OPTIONS.values() for spelling in option.also
}
