"""The games that `compare` sets side by side: reading `--vary`, and the game of each row."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Annotated, NamedTuple

from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.functions import functions_in
from solver.game.setup import Setup
from solver.game.styles import BEST, NICKNAMES
from solver.game.variants import VARIANTS
from solver.limits.refusal import past_limit
from solver.numerals import exact
from solver.options.catalog import ALIASES, GAME_OPTIONS, MATCH, ROUND, RULES, Option
from solver.options.given import Given, Note, Setting, read_setting
from solver.options.readers import canonical, did_you_mean, number
from solver.options.setup import read_setup
from solver.options.values import Unreadable, as_list, flat, shown, spelled, spelled_row

MOST_ROWS = 200
_TURN_VARIANTS = "basic", "shifting-cargo", "dropping-anchor", "shifting-cargo+dropping-anchor"
_OPTIONS = {option.name: option for option in (*RULES, *ROUND, *MATCH) if option.in_files}

Labels = tuple[str, ...]  # a row's value of each option that varies, as --vary spells it
Values = dict[str, Setting]  # the values of one option that varies, by their labels
Named = set[tuple[str, str]]  # each option and label that was asked for by name

Vary = Annotated[
    str | Sequence[str] | Mapping[str, Iterable[object]] | None,
    Option(
        "OPTION=LIST",
        "What differs between the rows: any option of the game and its values, as in rolls=1..5, "
        "bonus=0..2:1/2 or style=best,cautious. + joins the parts of one value: prizes=1,3+2+1. "
        "Repeat it for every combination.",
        lambda vary: vary if isinstance(vary, dict) else flat(vary),  # read by `typed_values`
        takes_objects=True,
        gathers=True,
    ),
]


class ComparedGames(NamedTuple):
    """The games to compare. `options` are those that vary, and `typed` those that all share."""

    options: tuple[str, ...]
    games: Mapping[Labels, Setup]
    typed: Mapping[str, object]
    functions: tuple[str, ...]  # the users' functions among the values that vary


def read_compared_games(given: Given) -> ComparedGames:
    """The game of every combination of values. Notes are added to `given`.

    A combination that cannot be played is left out with a note, unless it is the only one with a
    value that was asked for by name.
    """
    shared = _shared_options(given)
    varied, named = typed_values(given) if "vary" in given else _usual_values(shared)
    if prod(map(len, varied.values())) > MOST_ROWS and not given.unlimited:
        raise given.refusal("vary", past_limit(f"{MOST_ROWS} rows", "Give fewer"))
    _remove_varied(shared, varied)
    games, rows, refused = dict[Labels, Setup](), list[Given](), dict[Labels, QuestionError]()
    for labels in product(*varied.values()):
        own = {name: varied[name][label] for name, label in zip(varied, labels)}
        try:
            games[labels] = _game(shared, own, row := Given())
            rows.append(row)
        except QuestionError as error:
            refused[labels] = error
    played = {pair for labels in games for pair in zip(varied, labels)}
    for labels, reason in refused.items():
        where = " ".join(f"--vary {_spelt(n)}={shown(v)}" for n, v in zip(varied, labels))
        if not games or (named - played).intersection(zip(varied, labels)):
            raise QuestionError(f"{where}: {reason}") if "vary" in given else reason
        given.notes.append(Note(f"{where} is left out. {reason}"))
    given.notes += [note for row in rows for note in row.notes if _always_holds(note, rows)]
    # A citation leaves out an option that no row uses, such as a rules file's --ties for a turn.
    noted = {note.option for note in given.notes}
    used = (name for name in shared if name not in noted or any(name in row for row in rows))
    typed = {name: _as_typed(shared, name) for name in used if not shared.from_variant(name)}
    values = tuple(setting.value for each in varied.values() for setting in each.values())
    return ComparedGames(tuple(map(_spelt, varied)), games, typed, tuple(functions_in(values)))


def _shared_options(given: Given) -> Given:
    """The options of the game. A variant that another option overrides is no longer named."""
    shared = Given({n: s for n, s in given.settings.items() if n in (*_OPTIONS, "unlimited")})
    if "variant" in shared:
        values = [(name, given.value(name)) for name in given]
        kept = (
            name
            for name in given.names("variant")
            if all(setting in values for setting in VARIANTS[name].settings.items())
        )
        shared.change("variant", tuple(kept))
    return shared


def _remove_varied(shared: Given, varied: Mapping[str, Values]) -> None:
    """Variants add up, and at a table --styles is left for the seats that are not to move."""
    at_table = {"players", "to_beat"} & {*shared, *varied}
    for name, values in varied.items():
        if name == "variant" or (name == "styles" and at_table) or shared.from_variant(name):
            continue
        if shared.value(name) not in (setting.value for setting in values.values()):
            shared.refuse_typed(f"no row has it. Add it to --vary {_spelt(name)}.", name)
        shared.remove(name)


def _as_typed(given: Given, name: str) -> object:
    """An option's value for a citation, which takes a table such as a payout as a mapping."""
    value = given.value(name)
    is_table = GAME_OPTIONS[name].takes_objects and isinstance(value, tuple)
    return None if value == () else FrozenDict(given.pairs(name)) if is_table else value


def _game(shared: Given, own: Mapping[str, Setting], row: Given) -> Setup:
    """The game of one row, whose options and notes are left in `row`."""
    row.settings = {**shared.settings, **own}
    if "variant" in own:
        row.change("variant", (*shared.names("variant"), *row.names("variant")))
    if "leader_sets_rolls" in own and not row.switch("leader_sets_rolls"):
        row.remove("leader_used")  # that is for the rows with the rule
    row.expand_variants()
    others = {name: each for name, each in row.settings.items() if name != "styles"}
    setup = read_setup(row)
    if "styles" in own and len(as_list(own["styles"].value)) == 1 and setup.players > 1:
        styles = list(read_setup(Given(shared.settings | others)).styles)
        styles[setup.seat] = setup.style  # one style is the mover's alone
        return setup._replace(styles=tuple(styles))
    return setup


def _always_holds(note: Note, rows: Iterable[Given]) -> bool:
    """Whether a note on an option's value is made in every row that has this value."""
    return not any(
        note.quote in (setting.quote for setting in row.settings.values())
        and note.quote not in (other.quote for other in row.notes)
        for row in rows
    )


def _spelt(name: str) -> str:
    """An option's name as --vary spells it."""
    return "style" if name == "styles" else name.replace("_", "-")


def _usual_values(shared: Given) -> tuple[dict[str, Values], Named]:
    """Without --vary, the styles or variants that were named leave `shared` to become the rows."""
    styles, variants = shared.names("styles"), shared.names("variant")
    if set(styles) - {BEST} and shared.whole("players", 1) == 1 and "to_beat" not in shared:
        shared.remove("styles")
        values = _read_values(_OPTIONS["styles"], styles if styles[1:] else (BEST, *styles))
        return {"styles": values}, {("styles", label) for label in values}
    shared.remove("variant", *filter(shared.from_variant, shared))
    named = [name for name in variants if name != "basic"]
    rows = ["basic", *named, "+".join(named)] if named else _TURN_VARIANTS
    return {"variant": _read_values(_OPTIONS["variant"], rows)}, {("variant", n) for n in named}


def typed_values(given: Given) -> tuple[dict[str, Values], Named]:
    """The values of each --vary, or of each key of a mapping."""
    varied, named, vary = dict[str, Values](), Named(), given.value("vary")
    texts = (spelled(text).partition("=") for text in as_list(vary))
    pairs = ((key, listing if equals else None) for key, equals, listing in texts)
    for key, listing in (vary or {"": ()}).items() if isinstance(vary, dict) else pairs:
        try:
            option = _option(str(key))
            if option.name in varied:
                raise Unreadable("it comes twice. Put its values in one list.")
            rows = _every_value(option) if listing is None else _written_out(listing)
            values = _read_values(option, rows, given.unlimited)
        except Unreadable as reason:
            raise QuestionError(f"--vary {shown(str(key).strip())}: {reason}") from None
        varied[option.name] = values
        named |= {(option.name, label) for label in values if listing is not None}
    if not varied:
        raise given.refusal("vary", "give an option and its values, as in rolls=1..5.")
    return varied, named


def _option(key: str) -> Option:
    name = canonical(key).replace("-", "_")
    if ALIASES.get(name, name) not in _OPTIONS:
        guess = did_you_mean(name, map(canonical, _OPTIONS))
        cure = "Write an option and its values, as in --vary rolls=1..5."
        raise Unreadable(f"this is not an option that can vary. {guess}{cure}")
    return _OPTIONS[ALIASES.get(name, name)].called(name)


def _every_value(option: Option) -> Iterable[object]:
    """The values of an option that was named without any."""
    usual = {"styles": (BEST, *NICKNAMES), "variant": (*_TURN_VARIANTS, *VARIANTS)}
    if values := usual.get(option.name) or (option.choices if option.metavar else (False, True)):
        return values
    raise Unreadable("give its values too, as in --vary rolls=1..5 or --vary bonus=0,1/2,1.")


def _written_out(listing: object) -> Iterator[object]:
    """The values of a list, with its ranges: `1..5`, `0..2:1/2` in halves, or `stop-at:5..10`."""
    if isinstance(listing, str):
        listing = tuple(map(str.strip, listing.strip().removesuffix(",").split(",")))
    for item in as_list(listing) or [""]:
        if item in ("", ()):
            raise Unreadable("a value is missing. Write a list, as in --vary bonus=0,1/2,1.")
        if not (isinstance(item, str) and ".." in item):
            yield item
            continue
        found = re.fullmatch(r"([^0-9.]*)([0-9/.]+?) *\.\. *([0-9][0-9/.]*)(?: *: *(.+))?", item)
        step = number(found[4] or 1) if found else Fraction(0)
        if not (found and step):
            raise Unreadable("write a range as 1..5, or with a step above 0 as 0..2:1/2.")
        first, last = number(found[2]), number(found[3])
        for n in range(abs(last - first) // step + 1):
            yield found[1] + exact(first + n * (step if first <= last else -step))


def _read_values(option: Option, rows: Iterable[object], unlimited: bool = False) -> Values:
    values: Values = {}
    for count, row in enumerate(rows, 1):
        if count > MOST_ROWS and not unlimited:
            raise Unreadable(past_limit(f"{MOST_ROWS} rows", "Give fewer"))
        parts = row.replace("+", ",") if type(row) is str and option.is_list else row
        try:
            setting = read_setting(option, parts, unlimited)
        except QuestionError as error:
            where = f"--vary {option.flag[2:]}={shown(spelled_row(row))}"
            raise QuestionError(f"{where}: {error}") from None
        label = "+".join(spelled(setting.value).replace(",", " ").split())
        if values.get(label, setting).value != setting.value:  # two functions of one name
            label += f"#{count}"
        values[label] = setting
    return values
