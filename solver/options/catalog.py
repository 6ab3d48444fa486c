"""The options that commands share. Each is declared once, with its type, its reader and its help.

A group of options is a TypedDict, so Python's signatures are the declaration. The command line,
its help and rules files read the `Option` beside each type.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Annotated, Any, NamedTuple, TypedDict

from solver.game.goals import GOALS, SCORINGS
from solver.game.lookahead import AUTO, LOOKAHEADS
from solver.game.rules import REROLLS
from solver.game.starters import STARTERS
from solver.game.ties import TIES
from solver.game.variants import VARIANTS
from solver.options.readers import (
    Reader,
    TypedDice,
    amount,
    canonical,
    cargo_scores,
    dice_count,
    flag,
    names,
    number,
    one_of,
    payouts,
    positive,
    score,
    several,
    style,
    whole,
)
from solver.options.values import spelled

# What a Python caller may pass
NumberArg = int | Fraction | float | Decimal | str
NumbersArg = NumberArg | Sequence[NumberArg]
DiceArg = int | str | Sequence[int]
NamesArg = str | Sequence[str]
StyleArg = str | Callable[..., Iterable[int]]
StylesArg = StyleArg | Sequence[StyleArg]
TableArg = Mapping[Any, NumberArg] | Callable[..., NumberArg]
PathArg = str | PathLike[str]

FORMATS = ("text", "json", "csv", "markdown", "latex", "html")
FORMAT_SUFFIXES = {"md": "markdown", "tex": "latex", "txt": "text", "htm": "html"}
FORMAT_SUFFIXES |= {"gv": "dot", "mmd": "mermaid", "nm": "prism"}


class Option(NamedTuple):
    """How an option is read and explained. One with no `metavar` is a switch."""

    metavar: str
    help: str
    read: Reader[object] = spelled  # a path needs no reading
    spell: Callable[[object], str] = spelled  # how a message quotes a value
    name: str = ""  # the Python keyword, which `declared` takes from the signature
    also: tuple[str, ...] = ()  # other spellings
    choices: tuple[str, ...] = ()  # for shell completion
    label: str = ""  # what messages call an argument, which has no flag
    negatable: bool = False
    is_list: bool = False  # in --vary, + joins its parts
    is_ordered: bool = False  # the order of its parts matters
    repeatable: bool = False  # typed twice, its texts are joined into one list
    gathers: bool = False  # typed twice, its reader gets a tuple of both texts
    takes_objects: bool = False  # its reader also gets mappings, nested lists and functions
    takes_functions: bool = False  # its reader also gets functions, alone or in a flat list
    in_files: bool = True  # a rules file may set it
    replaces: tuple[str, ...] = ()  # the other options of a rules file that it overrides
    so_far: bool = False  # it says how far a round or match has got, and is no rule of the game

    @property
    def is_path(self) -> bool:
        return self.metavar in ("FILE", "FILE...", "DIR")

    @property
    def flag(self) -> str:
        """What messages call the option: `--first-to`, or `The record` for an argument."""
        return self.label or dashed(self.name)

    def called(self, name: str) -> "Option":
        """The option under the spelling that was typed, so that messages quote that one."""
        return self if name == self.name else self._replace(label=dashed(name))


def choice(choices: Iterable[str], help: str) -> Option:
    known = tuple(choices)
    return Option("NAME", help, one_of(known), choices=known)


def format_choice(formats: Iterable[str], help: str) -> Option:
    """A format goes by its file suffix too: `md` is `markdown`."""
    option = choice(formats, help)
    return option._replace(
        read=lambda name: option.read(FORMAT_SUFFIXES.get(canonical(name), name))
    )


def in_order(read: Reader[object], help: str, **more: Any) -> Option:
    """A list whose order matters, such as the scores. `more` are other fields of the `Option`."""
    return Option("LIST", help, read, is_list=True, is_ordered=True, **more)


def switch(help: str, negatable: bool = False) -> Option:
    return Option("", help, flag, negatable=negatable)


def declared(annotations: Mapping[str, Any]) -> tuple[Option, ...]:
    """The `Option` in each `Annotated` type of a signature or a TypedDict, named by its keyword."""
    annotated = {name: kind for name, kind in annotations.items() if hasattr(kind, "__metadata__")}
    return tuple(kind.__metadata__[0]._replace(name=name) for name, kind in annotated.items())


def dashed(name: str) -> str:
    return name if name.startswith("-") else "--" + name.replace("_", "-")


def keyword(flag: str) -> str:
    """`best_of`. A short flag stays `-r`, so that it is no Python keyword or rules-file key."""
    return flag[2:].replace("-", "_") if flag.startswith("--") else flag


class RuleOptions(TypedDict, total=False):
    variant: Annotated[
        NamesArg | None,
        Option(
            "NAME",
            f"A named variant; repeat to combine: {', '.join(VARIANTS)}.",
            names(one_of(tuple(VARIANTS))),
            choices=tuple(VARIANTS),
            is_list=True,
            repeatable=True,
        ),
    ]
    reroll: Annotated[
        str | None,
        choice(
            REROLLS,
            "The cargo dice that a re-roll throws: both (default), one, any, none, or locked: any, "
            "but a die that is kept stays locked.",
        ),
    ]
    bonus: Annotated[
        NumberArg | None,
        Option("X", "Points for each unused roll: 1, 1/3, 0.25 (default 0).", number),
    ]
    dice: Annotated[int | None, Option("N", "The number of dice (default 5).", dice_count)]
    faces: Annotated[int | None, Option("N", "The faces of a die (default 6).", whole(2))]
    rolls: Annotated[int | None, Option("N", "The rolls in a turn (default 3).", whole(1))]
    sequence: Annotated[
        DiceArg | None,
        Option(
            "DICE",
            "The crew, in order (default: the top three faces, 6,5,4).",
            TypedDice,
            is_list=True,
            is_ordered=True,
        ),
    ]
    any_order: Annotated[
        bool | None, switch("The crew may be set aside in any order.", negatable=True)
    ]
    weights: Annotated[
        NumbersArg | None,
        in_order(
            several(positive), "Load the dice: a weight for each face from 1 up, as in 1,1,1,1,1,2."
        ),
    ]
    cargo_score: Annotated[
        NamesArg | TableArg | None,
        Option(
            "DICE=X",
            "A cargo's own score, as in 1,1=13; repeat for more.",
            cargo_scores,
            is_list=True,
            repeatable=True,
            takes_objects=True,
        ),
    ]
    low: Annotated[bool | None, switch("A lower score is better.", negatable=True)]
    rules: Annotated[
        PathArg | None,
        Option(
            "FILE", "A TOML file of options, or else SCC_SOLVE_RULES names one.", in_files=False
        ),
    ]
    unlimited: Annotated[bool | None, Option("", "Lift the size limits.", flag, in_files=False)]


RollsLeft = Annotated[
    int | None, Option("N", "Rolls left after this throw.", whole(0), also=("-r",))
]


class PositionOptions(TypedDict, total=False):
    cargo: Annotated[
        DiceArg | None,
        Option(
            "DICE",
            "The cargo: a total (6) or its dice (2,4).",
            TypedDice,
            replaces=("thrown", "held"),
        ),
    ]
    thrown: Annotated[
        DiceArg | None, Option("DICE", "The dice just thrown.", TypedDice, replaces=("cargo",))
    ]
    held: Annotated[
        DiceArg | None,
        Option("DICE", "The dice set aside before that throw.", TypedDice, replaces=("cargo",)),
    ]
    locked: Annotated[
        DiceArg | None, Option("DICE", "Under --reroll locked: the cargo's locked dice.", TypedDice)
    ]
    rolls_left: RollsLeft


class RoundOptions(TypedDict, total=False):
    goal: Annotated[str | None, choice(GOALS, f"What to play for: {', '.join(GOALS)}.")]
    target: Annotated[NumberArg | None, Option("X", "Play for this score or better.", number)]
    payout: Annotated[
        str | TableArg | None,
        Option(
            "LIST",
            "Play for what the scores pay, as in 9=1,10=2,bust=-1. Others pay 0.",
            payouts,
            is_list=True,
            takes_objects=True,
        ),
    ]
    players: Annotated[int | None, Option("N", "The number of players.", whole(1), also=("-p",))]
    scores: Annotated[
        NumbersArg | None,
        in_order(
            several(score),
            "The scores so far, in order; 0 is a bust.",
            replaces=("to_beat", "after"),
            so_far=True,
        ),
    ]
    to_beat: Annotated[
        NumbersArg | None,
        Option(
            "X",
            "Play to beat this score; 9,9 if two hold it.",
            several(score),
            is_list=True,
            replaces=("scores",),
            so_far=True,
        ),
    ]
    after: Annotated[
        int | None,
        Option(
            "N",
            "With --to-beat: the players after you (0 without --players).",
            whole(0),
            so_far=True,
        ),
    ]
    ties: Annotated[
        str | None,
        choice(
            TIES,
            "How a tie is settled: roll (default), turn, replay, lose, split, first, last, all.",
        ),
    ]
    repeats: Annotated[
        int | None, Option("N", "At most this many tie-break rounds or replays.", whole(0))
    ]
    leader_sets_rolls: Annotated[
        bool | None, switch("The others get only the rolls that seat 1 used.", negatable=True)
    ]
    leader_used: Annotated[
        int | None, Option("N", "The rolls that seat 1 used.", whole(1), so_far=True)
    ]
    prizes: Annotated[
        NumbersArg | None, in_order(several(amount), "The prizes by place, such as 3,2,1.")
    ]
    bust_prize: Annotated[
        NumberArg | None, Option("X", "A bust takes no place, and gets this prize.", amount)
    ]
    pot: Annotated[
        int | None, Option("N", "The antes in the pot (default: one for each player).", whole(0))
    ]
    styles: Annotated[
        StylesArg | None,
        in_order(
            names(style),
            "By seat, or one for all: best, score, stop-at:N, keep:N, ahead, cautious, reckless. "
            "stop-at:7/8 has a number for one roll left, for two, and so on.",
            also=("--style",),
            takes_functions=True,
            replaces=("opponents",),
        ),
    ]
    style: StylesArg | None  # another name for `styles`
    opponents: Annotated[
        StyleArg | None,
        Option(
            "STYLE",
            "The style of all but the seat to move.",
            style,
            takes_functions=True,
            replaces=("styles",),
        ),
    ]
    starter: Annotated[
        str | None,
        choice(
            STARTERS,
            "Who starts next: rotate (default), back, fixed (default under "
            "--no-finish-round), winner, admiral.",
        ),
    ]


class MatchOptions(TypedDict, total=False):
    first_to: Annotated[
        int | None, Option("N", "The match ends when a standing reaches N.", whole(1))
    ]
    rounds: Annotated[
        int | None, Option("N", "The match ends after N rounds.", whole(1), also=("--best-of",))
    ]
    best_of: int | None  # another name for `rounds`
    standings: Annotated[
        NumbersArg | None,
        in_order(several(number), "The standings, in this round's seat order.", so_far=True),
    ]
    played: Annotated[
        int | None,
        Option("N", "The rounds played, where the standings do not tell.", whole(0), so_far=True),
    ]
    scoring: Annotated[
        str | None,
        choice(
            SCORINGS,
            "What the standings count: places (default) for round wins or --prizes, or cargo for "
            "the sum of each player's scores.",
        ),
    ]
    finish_round: Annotated[
        bool | None,
        switch(
            "Under --scoring cargo: finish the round in which --first-to is reached (default).",
            negatable=True,
        ),
    ]
    lookahead: Annotated[
        str | None,
        choice(
            [*LOOKAHEADS, AUTO],
            "How far players plan: match, round, turn, or auto (the default for advice in text): "
            "as far as is quick.",
        ),
    ]
    floats: Annotated[
        bool | None,
        switch(
            "Solve summed cargo in floating point, as text does where fractions are slow.", True
        ),
    ]


class OutputOptions(TypedDict, total=False):
    format: Annotated[
        str,
        format_choice(
            (*FORMATS, "xlsx"),
            "text (default), json, csv, markdown, latex, html, or xlsx for a spreadsheet.",
        ),
    ]
    output: Annotated[
        str, Option("FILE", "Write to this file. Its suffix sets the format.", in_files=False)
    ]
    digits: Annotated[int, Option("N", "Decimal places.", whole(0))]
    exact: Annotated[bool, switch("Show fractions, however long.")]
    pick: Annotated[
        str,
        Option(
            "KEY",
            "One figure alone, by its JSON key: crew, distribution.12, values.1.",
            in_files=False,
        ),
    ]
    cite: Annotated[bool, switch("Add a citation line.")]


class GameOptions(RuleOptions, RoundOptions, MatchOptions):
    """The keywords of a question about a whole table."""


class TurnOptions(RuleOptions, PositionOptions, RoundOptions, MatchOptions):
    """The keywords of a question that may give a position."""


# Options of several commands that are in no group
OnTable = Annotated[
    DiceArg | None,
    Option(
        "DICE",
        "All the dice on the table: 65422 or 6 5 4 2 2.",
        TypedDice,
        label="The dice",
        repeatable=True,
        replaces=("cargo", "thrown", "held"),
    ),
]
Explain = Annotated[bool | None, switch("Show the working, as sums to check with a pencil.")]
Admiral = Annotated[
    int | None, Option("SEAT", "Rank the choices of this seat, which has just won.", whole(1))
]
Seed = Annotated[
    int | None, Option("N", "The seed of the dice (default: a new one, shown).", whole(0))
]

RULES = declared(RuleOptions.__annotations__)
POSITION = declared(PositionOptions.__annotations__)
ROUND = declared(RoundOptions.__annotations__)
MATCH = declared(MatchOptions.__annotations__)
OUTPUT = declared(OutputOptions.__annotations__)
(ON_TABLE,) = declared({"on_table": OnTable})

GAME = {"Rules": RULES, "Position": POSITION, "Round": ROUND, "Match": MATCH}
GAME_OPTIONS = {option.name: option for group in GAME.values() for option in group}
ALIASES = {
    keyword(spelling): option.name for option in GAME_OPTIONS.values() for spelling in option.also
}
IN_TURN = tuple(option.name for option in (ON_TABLE, *POSITION))  # these give a position
SO_FAR = tuple(option.name for option in GAME_OPTIONS.values() if option.so_far)
