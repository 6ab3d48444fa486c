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
    name: str = ""  # the Python keyword, which `declared` takes from the signature
    also: tuple[str, ...] = ()  # other spellings
    choices: tuple[str, ...] = ()  # for shell completion
    label: str = ""  # what messages call an argument, which has no flag
    negatable: bool = False
    repeatable: bool = False  # typed twice, its texts are joined into one list
    gathers: bool = False  # typed twice, its reader gets a tuple of both texts
    takes_objects: bool = False  # its reader also gets mappings and nested lists
    in_files: bool = True  # a rules file may set it

    @property
    def is_path(self) -> bool:
        return self.metavar in ("FILE", "FILE...", "DIR")

    @property
    def is_list(self) -> bool:
        return self.metavar == "LIST" or self.repeatable

    @property
    def flag(self) -> str:
        """What messages call the option: `--first-to`, or `The record` for an argument."""
        return self.label or dashed(self.name)

    def called(self, name: str) -> "Option":
        """The option under the spelling that was typed, so that messages quote that one."""
        return self if name == self.name else self._replace(label=dashed(name))


def choice(choices: Iterable[str], help: str) -> Option:
    """One of some names. The `help` lists them where it has `{}`."""
    known = tuple(choices)
    return Option("NAME", help.replace("{}", ", ".join(known)), one_of(known), choices=known)


def format_choice(formats: Iterable[str], help: str) -> Option:
    """A format goes by its file suffix too: `md` is `markdown`."""
    option = choice(formats, help)
    return option._replace(
        read=lambda name: option.read(FORMAT_SUFFIXES.get(canonical(name), name))
    )


def count(least: int, help: str, *also: str) -> Option:
    return Option("N", help, whole(least), also=also)


def some_dice(help: str) -> Option:
    return Option("DICE", help, TypedDice)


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
    faces: Annotated[int | None, count(2, "The faces of a die (default 6).")]
    rolls: Annotated[int | None, count(1, "The rolls in a turn (default 3).")]
    sequence: Annotated[
        DiceArg | None,
        Option("LIST", "The crew, in order (default: the top three faces, 6,5,4).", TypedDice),
    ]
    any_order: Annotated[
        bool | None, switch("The crew may be set aside in any order.", negatable=True)
    ]
    weights: Annotated[
        NumbersArg | None,
        Option("LIST", "A weight for each face from 1 up, as in 1,1,1,1,1,2.", several(positive)),
    ]
    cargo_score: Annotated[
        NamesArg | TableArg | None,
        Option(
            "DICE=X",
            "A cargo's own score, as in 1,1=13; repeat for more.",
            cargo_scores,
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


RollsLeft = Annotated[int | None, count(0, "Rolls left after this throw.", "-r")]


class PositionOptions(TypedDict, total=False):
    cargo: Annotated[DiceArg | None, some_dice("The cargo: a total (6) or its dice (2,4).")]
    thrown: Annotated[DiceArg | None, some_dice("The dice just thrown.")]
    held: Annotated[DiceArg | None, some_dice("The dice set aside before that throw.")]
    locked: Annotated[DiceArg | None, some_dice("Under --reroll locked: the cargo's locked dice.")]
    rolls_left: RollsLeft


class RoundOptions(TypedDict, total=False):
    goal: Annotated[str | None, choice(GOALS, "What to play for: {}.")]
    target: Annotated[NumberArg | None, Option("X", "Play for this score or better.", number)]
    payout: Annotated[
        str | TableArg | None,
        Option(
            "LIST",
            "Play for what the scores pay, as in 9=1,10=2,bust=-1. Others pay 0.",
            payouts,
            takes_objects=True,
        ),
    ]
    players: Annotated[int | None, count(1, "The number of players.", "-p")]
    scores: Annotated[
        NumbersArg | None,
        Option("LIST", "The scores so far, in order; 0 is a bust.", several(score)),
    ]
    to_beat: Annotated[
        NumbersArg | None,
        Option("LIST", "Play to beat this score; 9,9 if two hold it.", several(score)),
    ]
    after: Annotated[int | None, count(0, "With --to-beat: the players after you.")]
    ties: Annotated[str | None, choice(TIES, "How a tie is settled: {}. The default is roll.")]
    repeats: Annotated[int | None, count(0, "At most this many tie-break rounds or replays.")]
    leader_sets_rolls: Annotated[
        bool | None, switch("The others get only the rolls that seat 1 used.", negatable=True)
    ]
    leader_used: Annotated[int | None, count(1, "The rolls that seat 1 used.")]
    prizes: Annotated[
        NumbersArg | None, Option("LIST", "The prizes by place, such as 3,2,1.", several(amount))
    ]
    bust_prize: Annotated[
        NumberArg | None, Option("X", "A bust takes no place, and gets this prize.", amount)
    ]
    pot: Annotated[int | None, count(0, "The antes in the pot (default: one for each player).")]
    styles: Annotated[
        StylesArg | None,
        Option(
            "LIST",
            "By seat, or one for all: best, score, stop-at:N, keep:N, ahead, cautious, reckless. "
            "stop-at:7/8 has a number for one roll left, for two, and so on.",
            names(style),
            also=("--style",),
        ),
    ]
    style: StylesArg | None  # another name for `styles`
    opponents: Annotated[
        StyleArg | None, Option("STYLE", "The style of all but the seat to move.", style)
    ]
    starter: Annotated[
        str | None,
        choice(
            STARTERS,
            "Who starts next: {}. Default: rotate; fixed under --no-finish-round.",
        ),
    ]


class MatchOptions(TypedDict, total=False):
    first_to: Annotated[int | None, count(1, "The match ends when a standing reaches N.")]
    rounds: Annotated[int | None, count(1, "The match ends after N rounds.", "--best-of")]
    best_of: int | None  # another name for `rounds`
    standings: Annotated[
        NumbersArg | None,
        Option("LIST", "The standings, in this round's seat order.", several(number)),
    ]
    played: Annotated[int | None, count(0, "The rounds played, where the standings do not tell.")]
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
    format: Annotated[str, format_choice((*FORMATS, "xlsx"), "{}. The default is text.")]
    output: Annotated[
        str, Option("FILE", "Write to this file. Its suffix sets the format.", in_files=False)
    ]
    digits: Annotated[int, count(0, "Decimal places.")]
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
    ),
]
Explain = Annotated[bool | None, switch("Show the working, as sums to check with a pencil.")]
Admiral = Annotated[
    int | None, Option("SEAT", "Rank the choices of this seat, which has just won.", whole(1))
]
Seed = Annotated[int | None, count(0, "The seed of the dice (default: a new one, shown).")]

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
IN_ROUND, IN_MATCH = ("scores", "to_beat", "after", "leader_used"), ("standings", "played")
SO_FAR = (*IN_ROUND, *IN_MATCH)  # these say how far a game has got, and are no rules of it
