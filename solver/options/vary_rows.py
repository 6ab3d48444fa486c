"""From the options of `compare` to the game of each row."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from solver.engine.size import seconds
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.functions import functions_in
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.game.variants import VARIANTS
from solver.options.catalog import GAME_OPTIONS, dashed
from solver.options.commands import COMMANDS
from solver.options.given import NO_EFFECT, Given, quoted
from solver.options.setup import read_setup
from solver.options.values import shown, spelled
from solver.options.vary import (
    TURN_VARIANTS,
    RowValue,
    Variation,
    read_variation,
    variation_of,
    vary_name,
)
from solver.questions.compare import ComparedGames, admit_rows, with_best

SharedOptions = dict[str, Any]  # the checked values that hold in every row


class _RowGame(NamedTuple):
    setup: Setup
    notes: list[str]
    value: object


def read_compared_games(given: Given) -> ComparedGames:
    """The games to compare. Notes are added to `given`."""
    shared = _shared_options(given)
    variation = read_variation(given) if "vary" in given else _default_variation(shared)
    name = variation.name
    if name in shared and name != "variant" and not (name == "styles" and _at_table(shared)):
        del shared[name]
        given.drop_unused(f"beside --vary {vary_name(name)}", name, cure="put it in that list")
    rows = _rows(given, variation, shared)
    given.notes += _notes(name, list(rows.values()))
    games = {label: row.setup for label, row in rows.items()}
    tables = {n: FrozenDict(value) for n, value in shared.items() if _is_table(n, value)}
    typed = shared | tables | {"vary": f"{vary_name(name)}={','.join(rows)}"}
    functions = functions_in(tuple(row.value for row in rows.values()))
    return ComparedGames(vary_name(name), games, typed, tuple(functions))


def _is_table(name: str, value: object) -> bool:
    """Whether a value is the pairs of a table, such as a payout."""
    return GAME_OPTIONS[name].takes_objects and isinstance(value, tuple)


def _shared_options(given: Given) -> SharedOptions:
    """The options of the game. A variant stays by name unless one of its settings is overridden."""
    variants = tuple(
        name
        for name in given.get("variant", ())
        if all(given.get(key) == value for key, value in VARIANTS[name].settings.items())
    )
    used = (name for name in given.values if COMMANDS["round"].uses(name))
    options = {name: given.get(name) for name in used if not given.from_variant(name)}
    return ({"variant": variants} if variants else {}) | options


def _at_table(shared: SharedOptions) -> bool:
    return bool(shared.get("players", 1) > 1) or "to_beat" in shared


def _default_variation(shared: SharedOptions) -> Variation:
    """Without --vary, the styles or variants that were named leave `shared` to become the rows."""
    styles = shared.get("styles", ())
    if any(style != BEST for style in styles) and not _at_table(shared):
        del shared["styles"]
        return variation_of("styles", zip(styles if len(styles) > 1 else (BEST, *styles)))
    named = tuple(name for name in dict.fromkeys(shared.pop("variant", ())) if name != "basic")
    variants = [("basic",), *zip(named), named] if named else TURN_VARIANTS
    return variation_of("variant", variants, optional=True)


def _rows(given: Given, variation: Variation, shared: SharedOptions) -> dict[str, _RowGame]:
    """The games by label. A row that cannot be is refused if it was asked for, else left out."""
    asked_for, name = () if "vary" in given else given.get("variant", ()), vary_name(variation.name)
    quotes = {option: given.quote(option) for option in shared if option in given}
    rows, refusals, work = dict[str, _RowGame](), {}, dict[Setup, float]()
    for row in variation.rows:
        try:
            game = _row_game(variation.name, row, shared, quotes)
        except QuestionError as error:
            if not variation.optional or row.typed in asked_for:
                where = f"--vary {name}={shown(row.typed)}: " * ("vary" in given)
                raise QuestionError(f"{where}{error}") from None
            refusals[row.typed] = error
            continue
        label = "+".join(spelled(row.value).replace(",", " ").split())
        if label in rows and rows[label].setup != game.setup:  # two functions of one name
            label += f"#{len(rows) + 1}"
        if rows.setdefault(label, game) is game and not game.setup.unlimited:
            # A style is solved with best play too, for what it costs.
            work |= {s: seconds(s) for s in {game.setup, with_best(game.setup)} - work.keys()}
            admit_rows(name, len(rows), sum(work.values()))
    if not rows:
        raise next(iter(refusals.values()))
    given.notes += [f"{typed} is left out. {error}" for typed, error in refusals.items()]
    return rows


def _row_game(name: str, row: RowValue, shared: SharedOptions, quotes: dict[str, str]) -> _RowGame:
    value = (*shared.get(name, ()), *row.value) if name == "variant" else row.value
    given = _as_given(shared | {name: value}, quotes | {name: row.quote})
    setup = read_setup(given)
    if name == "styles" and len(value) == 1 and setup.players > 1:
        # One style is the mover's alone. The others keep theirs.
        styles = list(read_setup(_as_given(shared, quotes)).styles)
        styles[setup.seat] = setup.style
        setup = setup._replace(styles=tuple(styles))
    return _RowGame(setup, given.notes, value)


def _as_given(values: SharedOptions, quotes: Mapping[str, str]) -> Given:
    given = Given()
    for name, value in values.items():
        given.put(name, value, quotes.get(name) or quoted(GAME_OPTIONS[name], value))
    given.expand_variants()
    return given


def _notes(name: str, rows: Sequence[_RowGame]) -> list[str]:
    """The notes that hold for every row, and those about the option that varies."""
    by_row: list[Mapping[str, str]] = [
        {note.partition(NO_EFFECT)[0]: note for note in row.notes} for row in rows
    ]
    flags = tuple(f"{flag} " for flag in (dashed(name), *GAME_OPTIONS[name].also))
    flags += (f"--no-{vary_name(name)}",)
    notes = [
        note
        for row_notes in by_row
        for quote, note in row_notes.items()
        if f"{quote} ".startswith(flags) or all(quote in other for other in by_row)
    ]
    if len({row.setup for row in rows}) == 1:
        notes.append("There is only one game here. Say what is to differ, as in --vary rolls=1..5.")
    return notes
