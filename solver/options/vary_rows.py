"""From the options of `compare` to the game of each row."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solver.game.errors import QuestionError
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.game.variants import VARIANTS
from solver.options.catalog import dashed
from solver.options.commands import COMMANDS
from solver.options.given import Given, as_text, read_options
from solver.options.readers import shown
from solver.options.setup import read_setup
from solver.options.vary import TURN_VARIANTS, Variation, read_variation
from solver.questions.compare import Lineup, admit_rows, work

Options = dict[str, object]

_IDLE = " has no effect"


class _Row(NamedTuple):
    name: str
    setup: Setup
    notes: list[str]


def read_lineup(given: Given) -> Lineup:
    """The games to compare. Notes are added to `given`."""
    shared = _typed(given)
    variation = read_variation(given) if "vary" in given else _unasked(shared)
    by_seat = variation.name == "styles" and _at_table(shared)
    if variation.name in shared and variation.name != "variant" and not by_seat:
        del shared[variation.name]
        given.idle(f"beside --vary {variation.spelt}", variation.name)
    rows = _rows(given, variation, shared)
    given.notes += _notes(variation, rows)
    vary = variation._replace(values=tuple(row.name for row in rows)).typed()
    games = {row.name: row.setup for row in rows}
    return Lineup(variation.spelt, games, shared | {"vary": vary})


def _typed(given: Given) -> Options:
    """The options of the game, with a rules file spelt out and the variants still by name."""
    whole = tuple(
        name
        for name in given.get("variant", ())
        if all(given.get(key) == value for key, value in VARIANTS[name].settings.items())
    )
    heeded = (name for name in given.values if COMMANDS["round"].heeds(name))
    typed = {name: given.get(name) for name in heeded if not given.from_variant(name)}
    return ({"variant": whole} if whole else {}) | typed


def _at_table(options: Options) -> bool:
    return "players" in options or "to_beat" in options


def _names(options: Options, name: str) -> tuple[str, ...]:
    names = options.get(name, ())
    assert isinstance(names, tuple)
    return names


def _unasked(shared: Options) -> Variation:
    """Without --vary, the styles or variants that were named leave `shared` to become the rows."""
    styles, variants = _names(shared, "styles"), _names(shared, "variant")
    if set(styles) - {BEST} and not _at_table(shared):
        del shared["styles"]
        return Variation("styles", styles if len(styles) > 1 else (BEST, *styles))
    shared.pop("variant", None)
    named = tuple(name for name in dict.fromkeys(variants) if name != "basic")
    if not named:
        return Variation("variant", TURN_VARIANTS, offered=True)
    return Variation("variant", ("basic", *named, "+".join(named)), offered=True)


def _rows(given: Given, variation: Variation, shared: Options) -> list[_Row]:
    """A row that cannot be is refused if somebody asked for it, and else left out."""
    asked_for = () if "vary" in given else given.get("variant", ())
    rows, refusals, total = {}, {}, 0.0
    for value in dict.fromkeys(variation.values):
        try:
            row = _row(variation, value, shared)
        except QuestionError as error:
            if not variation.offered or value in asked_for:
                where = f"--vary {variation.spelt}={shown(value)}: " * ("vary" in given)
                raise QuestionError(f"{where}{error}") from None
            refusals[value] = error
            continue
        rows[row.name] = row
        if not row.setup.unlimited:
            total += work(row.setup)
            admit_rows(variation.spelt, len(rows), total)
    if not rows:
        raise next(iter(refusals.values()))
    given.notes += [f"{value} is left out. {error}" for value, error in refusals.items()]
    return list(rows.values())


def _row(variation: Variation, value: str, shared: Options) -> _Row:
    name, setting = variation.name, variation.setting(value)
    own = read_options("compare", {name: setting, "unlimited": shared.get("unlimited")}).get(name)
    if name == "variant":
        setting = ",".join((*_names(shared, name), setting))
    given = read_options("compare", shared | {name: setting})
    setup = read_setup(given)
    if name == "styles" and len(own) == 1 and setup.players > 1:
        setup = _among_the_others(setup, shared)
    return _Row(_label(own), setup, given.notes)


def _among_the_others(setup: Setup, shared: Options) -> Setup:
    """One style is the mover's alone. The others keep theirs."""
    styles = list(read_setup(read_options("compare", shared)).styles)
    styles[setup.seat] = setup.styles[setup.seat]
    return setup._replace(styles=tuple(styles))


def _label(value: object) -> str:
    """A value as `--vary` takes it."""
    return "+".join(as_text(value).replace(",", " ").split())


def _notes(variation: Variation, rows: Sequence[_Row]) -> list[str]:
    """An option that bears on one row bears on the comparison."""
    by_row: list[Mapping[str, str]] = [
        {note.partition(_IDLE)[0]: note for note in row.notes} for row in rows
    ]
    flags = f"{dashed(variation.name)} ", f"--no-{variation.spelt}"
    notes = [
        note
        for idle in by_row
        for quote, note in idle.items()
        if f"{quote} ".startswith(flags) or all(quote in other for other in by_row)
    ]
    if len({row.setup for row in rows}) == 1:
        notes.append("There is only one game here. Say what is to differ, as in --vary rolls=1..5.")
    return notes
