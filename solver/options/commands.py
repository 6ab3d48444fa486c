"""Every command: what it answers, and the options that it takes."""

from typing import NamedTuple

from solver.options.catalog import (
    FORMATS,
    GAME,
    GAME_OPTIONS,
    OUTPUT,
    ROLLS_LEFT,
    Option,
    choice,
    format_choice,
    switch,
)
from solver.options.dice import TypedDice
from solver.options.readers import crew_condition, whole
from solver.options.values import as_list, flat, spelled, spelled_row


def _argument(name: str, choices: tuple[str, ...], help: str) -> Option:
    return choice(name, choices, help)._replace(metavar=name.upper(), label=f"The {name}")


def _spelled_vary(vary: object) -> str:
    if not isinstance(vary, dict):
        return spelled(vary)
    return " ".join(
        f"{name}={rows if isinstance(rows, str) else ','.join(map(spelled_row, as_list(rows)))}"
        for name, rows in vary.items()
    )


_FORMAT, _FILE, _DIGITS, _EXACT, _CITE = OUTPUT
_DICE = Option(
    "on_table",
    "DICE",
    "All the dice on the table: 65422 or 6 5 4 2 2.",
    TypedDice,
    label="The dice",
    repeatable=True,
    replaces=("cargo", "thrown", "held"),
)
_EXPLAIN = switch("explain", "Show the working, as sums to check with a pencil.")
_GIVEN = Option(
    "given",
    "EVENT",
    "Only the turns that get a crew (crew), or complete it on one roll (crew-on:2).",
    crew_condition,
)
_ADMIRAL = Option("admiral", "SEAT", "Rank the choices of this seat, which has just won.", whole(1))
_SEED = Option("seed", "N", "The seed of the dice (default: a new one, shown).", whole(0))
_VARY = Option(
    "vary",
    "OPTION=LIST",
    "What differs between the rows: any option of the game and its values, as in rolls=1..5, "
    "bonus=0..2:1/2 or style=best,cautious. + joins the parts of one value: prizes=1,3+2+1.",
    lambda vary: vary if isinstance(vary, dict) else flat(vary),  # read by `read_variation`
    _spelled_vary,
    takes_objects=True,
)
_PAGE_CHOICES = tuple(
    GAME_OPTIONS[name]._replace(help=help)
    for name, help in {
        "goal": "What the page plays for at first: score, win, avoid-last, pot or points.",
        "players": "The players at first (default 2, at most 10).",
        "ties": "The page has only roll, and replay for the pot.",
        "prizes": "The prizes of Points Make Prizes (default 3,2,1).",
        "starter": "Who starts the next round: rotate (default), fixed, winner, admiral.",
        "scoring": "places (default), or cargo for running totals.",
        "first_to": "The page ends the match when a standing reaches N.",
        "rounds": "The page ends the match after N rounds.",
    }.items()
)
_TURN = ("Rules", "Position", "Round", "Match")
_TABLE = ("Rules", "Round", "Match")


class Command(NamedTuple):
    """`groups` are the groups of options that bear on it. The others are taken with a note.

    `own` options go to the function of the same name in the Python API. `output` options are for
    the command line alone.
    """

    panel: str
    summary: str
    examples: tuple[str, ...]
    groups: tuple[str, ...]
    own: tuple[Option, ...] = ()
    argument: Option | None = None
    output: tuple[Option, ...] = OUTPUT
    is_interactive: bool = False
    details: str = ""  # follow the summary in its own help

    @property
    def options(self) -> dict[str, Option]:
        """Every option that its function takes."""
        return GAME_OPTIONS | {o.name: o for o in (self.argument or _DICE, *self.own)}

    def uses(self, name: str) -> bool:
        """Whether an option can affect this command's answer."""
        options = [o for group in self.groups for o in GAME[group]] + [*self.own, self.argument]
        return any(option and option.name == name for option in options)


COMMANDS = {
    "advise": Command(
        "Play",
        "What do I do now?",
        ("--cargo 6 --rolls-left 1", "65455 -r 2 --to-beat 11", "--thrown 5,3,2,2 --held 6 -r 1"),
        _TURN,
        (_EXPLAIN,),
        _DICE,
    ),
    "table": Command(
        "Play",
        "What do I do with every cargo?",
        ("--variant shifting-cargo", "--players 4 --seat 4", "--output policy.md"),
        _TABLE,
        (ROLLS_LEFT, Option("seat", "N", "Show only this seat of the round.", whole(1))),
    ),
    "odds": Command(
        "Play",
        "How will this turn end?",
        ("--held 6 -r 2", "--style cautious --exact", "--players 4", "--given crew", "--throw 2"),
        _TURN,
        (
            Option("throw", "N", "The totals of a plain throw of N dice.", whole(1)),
            _GIVEN,
            _EXPLAIN,
        ),
        _DICE,
    ),
    "round": Command(
        "Play",
        "What is each seat worth?",
        ("--players 4", "--players 3 --scores 9 --ties turn", "--players 5 --variant loser-drinks"),
        _TABLE,
    ),
    "match": Command(
        "Play",
        "What is each player's chance in the match?",
        ("--players 2 --best-of 5", "--players 3 --first-to 3 --standings 2,1,0 --admiral 1"),
        _TABLE,
        (_ADMIRAL,),
    ),
    "review": Command(
        "Play",
        "How well did we play, and who was lucky?",
        ("friday.txt", "friday.txt --reroll any --first-to 3", "friday.txt --output moves.csv"),
        _TABLE,
        argument=Option(
            "record",
            "FILE",
            "A record of play, with a turn on each line: Ann: 63321 5421 66. - is standard input.",
            label="The record",
        ),
    ),
    "play": Command(
        "Play",
        "Practise against the solver, with a tutor.",
        ("", "--players 3 --first-to 2 --opponents ahead", "--seed 7 --record game.txt"),
        _TABLE,
        (
            Option("seat", "N", "Your seat in the first round (default 1).", whole(1)),
            _SEED,
            Option("record", "FILE", "Keep the game in this file, for review."),
        ),
        is_interactive=True,
    ),
    "compare": Command(
        "Cite",
        "How do variants, styles, or the values of one option differ?",
        (
            "",
            "--variant shifting-cargo --variant dropping-anchor",
            "--styles best,cautious,reckless",
            "--vary rolls=1..5",
            "--players 3 --vary ties=roll,turn",
        ),
        _TABLE,
        (_VARY,),
    ),
    "formula": Command(
        "Cite",
        "What is the closed form?",
        ("crew --symbol faces", "crew --symbol rolls", "mean --symbol bonus", "pgf"),
        ("Rules",),
        (choice("symbol", ("faces", "rolls", "bonus"), "The variable: faces, rolls or bonus."),),
        _argument(
            "quantity",
            ("crew", "mean", "pgf"),
            "crew, mean, or pgf for the score's generating function.",
        ),
    ),
    "plot": Command(
        "Cite",
        "Draw a picture, as PNG, SVG or PDF.",
        ("--output odds.png", "policy --output policy.svg", "seats --players 4 --output seats.pdf"),
        _TURN,
        (
            Option("output", "FILE", "The picture: a .png, .svg or .pdf file."),
            _VARY,
            Option("record", "FILE", "For chances: the record of a match, as review reads it."),
        ),
        _argument(
            "kind",
            ("distribution", "policy", "seats", "race", "compare", "chances"),
            "distribution (default), policy, seats, race, compare or chances.",
        ),
        (_CITE,),
    ),
    "export": Command(
        "Cite",
        "Write pages of strategy and odds to a folder.",
        ("docs", "docs --check", "house --rolls 4 --players 5 --format html"),
        _TABLE,
        (
            switch("check", "Write nothing; exit with status 1 if a file is stale."),
            format_choice(
                (*FORMATS, "xlsx"), "markdown (default), html, latex, text, json, csv or xlsx."
            ),
        ),
        Option("folder", "DIR", "The tables go in DIR/tables.", label="The folder"),
        (_CITE,),
    ),
    "page": Command(
        "Cite",
        "Write the pocket advisor: one offline page for a phone.",
        ("--output advisor.html", "--players 4 --variant loser-drinks --output friday.html"),
        ("Rules",),
        (Option("output", "FILE", "The HTML file to write."), *_PAGE_CHOICES),
        output=(_CITE,),
    ),
    "verify": Command(
        "Check",
        "Check an answer exactly, against the rules as scc-solve states them.",
        ("--variant shifting-cargo", "--players 3 --ties turn", "--players 2 --first-to 3"),
        _TURN,
        (_ADMIRAL,),
        _DICE,
        details="It proves that the values and the moves are right for those rules, by listing "
        "every throw and every move. It reads the same rules as the solver, so it cannot tell "
        "whether they are the rules of your table.",
    ),
    "simulate": Command(
        "Check",
        "Play with random dice, and set the estimate beside the exact value.",
        ("--games 100000 --seed 1", "--players 3 --first-to 2"),
        _TURN,
        (
            Option("games", "N", "The games to play (default 20000).", whole(1)),
            _SEED,
            _ADMIRAL,
        ),
        _DICE,
    ),
    "graph": Command(
        "Check",
        "Write the turn as a graph of states.",
        ("--format dot --fold", "--format graphml --output turn.graphml", "--format prism"),
        _TABLE,
        (
            format_choice(
                ("dot", "graphml", "mermaid", "prism"),
                "dot (default), graphml, mermaid or prism.",
            ),
            switch("fold", "Fold the graph to its stages: nothing, ship, captain, crew."),
        ),
        output=(_FILE, _CITE),
    ),
}
