"""The games that `compare` sets side by side: reading `--vary`, and the game of each row."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, product
from math import prod
from typing import Annotated, NamedTuple

from solver.answers.question import command_line
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.functions import functions_in
from solver.game.setup import Setup
from solver.game.styles import BEST, NICKNAMES
from solver.game.variants import VARIANTS
from solver.limits.refusal import past_limit
from solver.numerals import exact
from solver.options.catalog import ALIASES, GAME_OPTIONS, MATCH, ROUND, RULES, Option
from solver.options.given import Given, Note, Setting, quoted, read_setting
from solver.options.readers import canonical, did_you_mean, number
from solver.options.setup import read_setup
from solver.options.values import Unreadable, as_list, flat, shown, spelled, spelled_row
from solver.output.shell import quote

MOST_ROWS = 200
TURN_VARIANTS = (
    ("basic",),
    ("shifting-cargo",),
    ("dropping-anchor",),
    ("shifting-cargo", "dropping-anchor"),
)

Labels = tuple[str, ...]  # a row's value of each option that varies, as --vary spells it

_OPTIONS = {option.name: option for option in (*RULES, *ROUND, *MATCH) if option.in_files}
_RANGE = r"([^0-9.]*)([0-9/.]+?)\s*\.\.\s*([0-9][0-9/.]*)(?:\s*:\s*(.+))?"


def _spelled_vary(vary: object) -> str:
    if not isinstance(vary, dict):
        return " ".join(map(spelled, as_list(vary)))
    return " ".join(
        f"{name}={rows if isinstance(rows, str) else ','.join(map(spelled_row, as_list(rows)))}"
        for name, rows in vary.items()
    )


Vary = Annotated[
    str | Sequence[str] | Mapping[str, Iterable[object]] | None,
    Option(
        "OPTION=LIST",
        "What differs between the rows: any option of the game and its values, as in rolls=1..5, "
        "bonus=0..2:1/2 or style=best,cautious. + joins the parts of one value: prizes=1,3+2+1. "
        "Repeat it for every combination.",
        lambda vary: vary if isinstance(vary, dict) else flat(vary),  # read by `read_variations`
        _spelled_vary,
        takes_objects=True,
        gathers=True,
    ),
]


class RowValue(NamedTuple):
    """The setting of the option that varies, in one row. `typed` is how --vary spells it."""

    setting: Setting
    typed: str


class Variation(NamedTuple):
    """An option and its value in each row. `optional` rows are left out where they cannot be."""

    name: str
    rows: Sequence[RowValue]
    optional: bool = False


def vary_name(name: str) -> str:
    """An option's name as --vary spells it."""
    return "style" if name == "styles" else name.replace("_", "-")


def variation_of(name: str, values: Iterable[object], optional: bool = False) -> Variation:
    """A variation over values that are checked already."""
    rows = [
        RowValue(Setting(value, quoted(_OPTIONS[name], value)), spelled_row(value))
        for value in values
    ]
    return Variation(name, rows, optional)


def read_variations(given: Given) -> list[Variation]:
    """One variation for each --vary, or for each key of a mapping."""
    variations = [_read_variation(given, *pair) for pair in _names_and_values(given.value("vary"))]
    names = [variation.name for variation in variations]
    if not names:
        raise QuestionError("--vary: give an option, as in {'rolls': [1, 2, 3]}.")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise given.refusal("vary", f"{vary_name(twice)} comes twice. Put its values in one list.")
    if prod(len(variation.rows) for variation in variations) > MOST_ROWS and not given.unlimited:
        raise given.refusal("vary", past_limit(f"{MOST_ROWS} rows", "Give fewer"))
    return variations


def _read_variation(given: Given, key: str, listing: object) -> Variation:
    unlimited = given.unlimited
    try:
        option = _option(key)
        if listing is None:
            return variation_of(option.name, _every_value(option), optional=True)
        rows = tuple(islice(_rows(listing), None if unlimited else MOST_ROWS + 1))
    except Unreadable as reason:
        raise given.refusal("vary", str(reason)) from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise given.refusal("vary", "too many digits. Give shorter numbers.") from None
    return Variation(option.name, [_read_row(option, row, unlimited) for row in rows])


def _names_and_values(vary: object) -> list[tuple[str, object]]:
    """Each option's name and its values, or None where it was named without any."""
    if isinstance(vary, dict):
        return [(str(key), () if values is None else values) for key, values in vary.items()]
    texts = dict.fromkeys(spelled(text).strip() for text in as_list(vary))
    parts = (text.partition("=") for text in texts)
    return [(key, listing if equals else None) for key, equals, listing in parts]


def _option(key: str) -> Option:
    name = canonical(key).replace("-", "_")
    name = "variant" if name == "variants" else name
    if ALIASES.get(name, name) not in _OPTIONS:
        guess = did_you_mean(name, map(canonical, _OPTIONS), are_options=True)
        raise Unreadable(
            f"{shown(key)} is not an option that can vary. {guess}"
            "Write an option and its values, as in --vary rolls=1..5."
        )
    return _OPTIONS[ALIASES.get(name, name)].called(name)


def _every_value(option: Option) -> Iterable[object]:
    """The values of an option that was named without any."""
    if option.name == "styles":
        return map(option.read, (BEST, *NICKNAMES))
    if option.name == "variant":
        return dict.fromkeys([*TURN_VARIANTS, *map(option.read, option.choices)])
    if not option.metavar:
        return False, True
    if not option.choices:
        raise Unreadable("give its values too, as in --vary rolls=1..5 or --vary bonus=0,1/2,1.")
    return map(option.read, option.choices)


def _rows(listing: object) -> Iterator[object]:
    """Each row's value, still to be read, with ranges written out."""
    if isinstance(listing, str):
        listing = tuple(listing.strip().removesuffix(",").split(","))
    for item in as_list(listing) or [""]:
        row = item.strip().removesuffix(",") if isinstance(item, str) else item
        if isinstance(row, str | tuple) and not row:
            raise Unreadable("a value is missing. Write a list, as in --vary bonus=0,1/2,1.")
        yield from _range(row) if isinstance(row, str) and ".." in row else [row]


def _read_row(option: Option, row: object, unlimited: bool) -> RowValue:
    where, typed = f"--vary {option.label[2:] or vary_name(option.name)}", spelled_row(row)
    try:
        row = row if option.takes_objects else flat(row, option.takes_functions)
        if isinstance(row, str) and option.is_list:
            row = row.replace("+", ",")
        elif isinstance(row, tuple) and len(row) == 1 and not option.is_list:
            (row,) = row
        return RowValue(read_setting(option, row, unlimited), typed)
    except Unreadable as reason:
        raise QuestionError(f"{where}: {reason}") from None
    except QuestionError as error:
        raise QuestionError(f"{where}={shown(typed)}: {error}") from None


def _range(item: str) -> Iterator[object]:
    """`1..5`, `0..2:1/2` in steps of a half, or `stop-at:5..10`."""
    found = re.fullmatch(_RANGE, item)
    if not found:
        raise Unreadable("write a range as 1..5, or with a step as 0..2:1/2.")
    first, last = number(found[2]), number(found[3])
    step = number(found[4]) if found[4] else Fraction(1)
    if not step:
        raise Unreadable("give a step above 0, as in 0..2:1/2.")
    way = step if first <= last else -step
    numbers = (first + n * way for n in range(abs(last - first) // step + 1))
    return (found[1] + exact(each) if found[1] else each for each in numbers)


class ComparedGames(NamedTuple):
    """The games to compare, and the `options` that vary, as --vary spells them.

    `typed` are the options that all the games share, and `vary` has the text of each --vary that
    asks for just these games.
    """

    options: tuple[str, ...]
    games: Mapping[Labels, Setup]
    typed: Mapping[str, object]
    vary: tuple[str, ...]
    functions: tuple[str, ...] = ()  # the users' functions among the values that vary

    def command_line(self, *words: str) -> str:
        line = command_line(words, {**self.typed, "functions": self.functions or None})
        if self.functions or any(functions_in(tuple(self.typed.values()))):
            return line  # it says that there is no command
        return " ".join([line, *(f"--vary {quote(text)}" for text in self.vary)])

    def name(self, labels: Labels) -> str:
        """A row's name: `3`, or in a grid `rolls=3 ties=turn`."""
        if len(labels) == 1:
            return labels[0]
        return " ".join(map("=".join, zip(self.options, labels, strict=True)))


def as_vary(options: Iterable[str], values: Iterable[str]) -> str:
    """One row for a message: `--vary rolls=3 --vary ties=turn`."""
    pairs = zip(options, values, strict=True)
    return " ".join(f"--vary {vary_name(name)}={shown(value)}" for name, value in pairs)


def with_best(setup: Setup) -> Setup:
    """A setup in which the seat to move plays best, and the others keep their styles."""
    styles = (BEST if seat == setup.seat else style for seat, style in enumerate(setup.styles))
    return setup._replace(styles=tuple(styles))


class _RowGame(NamedTuple):
    setup: Setup
    notes: list[Note]
    values: tuple[object, ...]  # of the options that vary


def read_compared_games(given: Given) -> ComparedGames:
    """The games to compare. Notes are added to `given`."""
    shared = _shared_options(given)
    variations = read_variations(given) if "vary" in given else [_default_variation(shared)]
    names = [variation.name for variation in variations]
    at_table = _at_table(shared) or "players" in names or "to_beat" in names
    for name in names:
        if name in shared and name != "variant" and not (name == "styles" and at_table):
            shared.remove(name)
            given.ignore(name)
    rows = _row_games(given, variations, shared)
    given.notes += _notes(names, rows)
    options = tuple(map(vary_name, names))
    listings = (",".join(dict.fromkeys(column)) for column in zip(*rows))
    return ComparedGames(
        options,
        games={labels: row.setup for labels, row in rows.items()},
        typed={each: _as_typed(shared, each) for each in shared},
        vary=tuple(map("=".join, zip(options, listings, strict=True))),
        functions=tuple(functions_in(tuple(row.values for row in rows.values()))),
    )


def _as_typed(given: Given, name: str) -> object:
    """An option's value for a citation, which takes a table such as a payout as a mapping."""
    value = given.value(name)
    is_table = GAME_OPTIONS[name].takes_objects and isinstance(value, tuple)
    return FrozenDict(given.pairs(name)) if is_table else value


def _shared_options(given: Given) -> Given:
    """The options that hold in every row. A variant stays by name unless a setting overrides it."""
    shared = Given()
    variants = tuple(
        name
        for name in given.names("variant")
        if all(given.value(key) == value for key, value in VARIANTS[name].settings.items())
    )
    if variants:
        shared.add("variant", given.settings["variant"]._replace(value=variants))
    for name, setting in given.settings.items():
        of_the_game = name in _OPTIONS or name == "unlimited"
        if of_the_game and name != "variant" and not setting.from_variant:
            shared.add(name, setting)
    return shared


def _at_table(shared: Given) -> bool:
    return shared.whole("players", 1) > 1 or "to_beat" in shared


def _default_variation(shared: Given) -> Variation:
    """Without --vary, the styles or variants that were named leave `shared` to become the rows."""
    styles = shared.names("styles")
    if any(style != BEST for style in styles) and not _at_table(shared):
        shared.remove("styles")
        return variation_of("styles", zip(styles if len(styles) > 1 else (BEST, *styles)))
    named = tuple(name for name in dict.fromkeys(shared.names("variant")) if name != "basic")
    shared.remove("variant")
    variants = [("basic",), *zip(named), named] if named else TURN_VARIANTS
    return variation_of("variant", variants, optional=True)


def _row_games(
    given: Given, variations: Sequence[Variation], shared: Given
) -> dict[Labels, _RowGame]:
    """The game of every combination of values. One that cannot be is left out, with a note."""
    names = [variation.name for variation in variations]
    rows = dict[Labels, _RowGame]()
    possible, refusals = list[Labels](), dict[Labels, QuestionError]()  # by the values as typed
    for values in product(*(variation.rows for variation in variations)):
        typed = tuple(value.typed for value in values)
        try:
            game = _row_game({name: value.setting for name, value in zip(names, values)}, shared)
        except QuestionError as error:
            refusals[typed] = error
            continue
        possible.append(typed)
        labels = tuple("+".join(spelled(value).replace(",", " ").split()) for value in game.values)
        if labels in rows and rows[labels].setup != game.setup:  # two functions of one name
            labels = (*labels[:-1], f"{labels[-1]}#{len(rows) + 1}")
        rows.setdefault(labels, game)
    _refuse_lost_values(given, variations, possible, refusals)
    if not rows:
        raise next(iter(refusals.values()))
    for typed, refusal in refusals.items():
        row = as_vary(names, typed) if len(typed) > 1 else typed[0]
        given.notes.append(Note(f"{row} is left out. {refusal}"))
    return rows


def _refuse_lost_values(
    given: Given,
    variations: Sequence[Variation],
    possible: Sequence[Labels],
    refusals: Mapping[Labels, QuestionError],
) -> None:
    """Refuse a value that was asked for by name, and is in none of the `possible` rows."""
    named_variants = () if "vary" in given else given.names("variant")
    for typed, error in refusals.items():
        for index, (variation, value) in enumerate(zip(variations, typed, strict=True)):
            asked_for = not variation.optional or value in named_variants
            if asked_for and all(row[index] != value for row in possible):
                names = (each.name for each in variations)
                where = f"{as_vary(names, typed)}: " if "vary" in given else ""
                raise QuestionError(f"{where}{error}")


def _row_game(varied: Mapping[str, Setting], shared: Given) -> _RowGame:
    own = dict(varied)
    if variant := own.get("variant"):
        own["variant"] = variant._replace(value=(*shared.names("variant"), *as_list(variant.value)))
    given = _with_variants(shared.settings | own)
    setup, style = read_setup(given), own.pop("styles", None)
    if style and len(as_list(style.value)) == 1 and setup.players > 1:
        # One style is the mover's alone. The others keep theirs.
        styles = list(read_setup(_with_variants(shared.settings | own)).styles)
        styles[setup.seat] = setup.style
        setup = setup._replace(styles=tuple(styles))
    return _RowGame(setup, given.notes, tuple(setting.value for setting in varied.values()))


def _with_variants(settings: Mapping[str, Setting]) -> Given:
    given = Given(settings)
    given.expand_variants()
    return given


def _notes(names: Sequence[str], rows: Mapping[Labels, _RowGame]) -> list[Note]:
    """The notes on options that get one in every row. For an option that varies, that is every row
    with the same value of it."""
    quotes = {labels: {note.quote for note in row.notes} for labels, row in rows.items()}

    def holds_throughout(note: Note, labels: Labels) -> bool:
        if note.option not in names:
            return all(note.quote in each for each in quotes.values())
        index = names.index(note.option)
        return all(note.quote in quotes[other] for other in rows if other[index] == labels[index])

    notes = [n for labels, row in rows.items() for n in row.notes if holds_throughout(n, labels)]
    if len({row.setup for row in rows.values()}) == 1:
        cure = "Say what is to differ, as in --vary rolls=1..5."
        notes.append(Note(f"There is only one game here. {cure}"))
    return notes
