"""The options of one question: each checked value, where it came from, and the notes on them."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from solver.errors import QuestionError
from solver.game.variants import VARIANTS
from solver.options.catalog import ALIASES, GAME_OPTIONS, Option, dashed
from solver.options.command import command_of
from solver.options.readers import TypedDice, did_you_mean
from solver.options.rules_file import RulesFile, read_rules_file
from solver.options.values import Unreadable, check_size, flat, plain, shown, spelled
from solver.output.files import is_stream, same_file

T = TypeVar("T")

_STANDARD_INPUT = 0  # its descriptor
_RIVALS = (  # ways to say one thing: one that is typed overrides the others in a rules file
    ({"on_table"}, {"cargo"}, {"thrown", "held"}),
    ({"scores"}, {"to_beat", "after"}),
    ({"styles"}, {"opponents"}),
)


class Setting(NamedTuple):
    """An option's checked value, and how it was given."""

    value: object
    quote: str  # for messages: `--best-of 5`, or `--variant long-voyage (in house.toml)`
    flag: str = ""  # the spelling that was typed: `--best-of`
    from_file: bool = False
    from_variant: bool = False


class Note(NamedTuple):
    """A remark for standard error. One about an `option` begins with the `quote` of that."""

    reason: str
    option: str = ""
    quote: str = ""

    def __str__(self) -> str:
        return self.quote + self.reason


class Given:
    """The settings of a question, by option name. There is a getter for each type of value."""

    def __init__(self, settings: Mapping[str, Setting] | None = None) -> None:
        self.settings = dict(settings or {})
        self.notes: list[Note] = []

    def __contains__(self, name: str) -> bool:
        return name in self.settings

    def __iter__(self) -> Iterator[str]:
        return iter(list(self.settings))

    def any_of(self, *names: str) -> str | None:
        """The first of these options that is given."""
        return next((name for name in names if name in self), None)

    # Values

    def value(self, name: str) -> object:
        return self.settings[name].value if name in self else None

    def values_of(self, *names: str) -> dict[str, object]:
        """Those of these options that are given, and are not switched off."""
        return {name: self.value(name) for name in names if self.value(name)}

    def whole(self, name: str, default: int = 0) -> int:
        return self._typed(name, int, default)

    def whole_or_none(self, name: str) -> int | None:
        return self.whole(name) if name in self else None

    def switch(self, name: str, default: bool = False) -> bool:
        return self._typed(name, bool, default)

    def text(self, name: str, default: str = "") -> str:
        """A name, or a path."""
        return self._typed(name, str, default)

    def numbers(self, name: str, default: tuple[Fraction, ...] = ()) -> tuple[Fraction, ...]:
        return self._typed(name, tuple, default)

    def names(self, name: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        return self._typed(name, tuple, default)

    def pairs(self, name: str) -> tuple[tuple[Any, Fraction], ...]:
        """A table: each cargo or score with its number."""
        return self._typed(name, tuple, ())

    def dice(self, name: str) -> TypedDice:
        return self._typed(name, TypedDice, TypedDice(()))

    @property
    def unlimited(self) -> bool:
        return self.switch("unlimited")

    def _typed(self, name: str, kind: type[T], default: T) -> T:
        value = self.settings[name].value if name in self else default
        assert isinstance(value, kind), f"{name} is no {kind.__name__}"
        return value

    # Where they came from

    def quote(self, name: str) -> str:
        return self.settings[name].quote

    def flag(self, name: str) -> str:
        """An option's flag, in the spelling that was typed if it was."""
        return (name in self and self.settings[name].flag) or dashed(name)

    def from_variant(self, name: str) -> bool:
        return name in self and self.settings[name].from_variant

    def from_file(self, name: str) -> bool:
        return name in self and self.settings[name].from_file

    # Changes

    def add(self, name: str, setting: Setting) -> None:
        if self.settings.setdefault(name, setting).value != setting.value:
            raise QuestionError(
                f"{self.quote(name)} contradicts {setting.quote}. Give only one of them.",
                options=[name],
            )

    def put(self, name: str, value: object, quote: str = "") -> None:
        """Add a value that another option implies. Messages show the `quote` of that option."""
        self.add(name, Setting(value, quote or quoted(GAME_OPTIONS[name], value)))

    def change(self, name: str, value: object) -> None:
        """Give an option another value, which messages still quote as it was typed."""
        self.settings[name] = self.settings[name]._replace(value=value)

    def remove(self, *names: str) -> None:
        for name in names:
            self.settings.pop(name, None)

    def expand_variants(self, file: RulesFile | None = None) -> None:
        """Add the settings that the named variants stand for."""
        for variant in self.names("variant"):
            quote = f"--variant {variant}{_in_file(file)}"
            for name, value in VARIANTS[variant].settings.items():
                self.add(name, Setting(value, quote, from_file=file is not None, from_variant=True))

    # Refusals and notes

    def refusal(self, name: str, reason: str, *also_at_fault: str) -> QuestionError:
        return QuestionError(f"{self.quote(name)}: {reason}", options=[name, *also_at_fault])

    def clash(self, first: str, second: str, reason: str) -> QuestionError:
        message = f"{self.quote(first)} contradicts {self.quote(second)}: {reason}"
        return QuestionError(message, options=[first, second])

    def note(self, name: str, reason: str = " has no effect on this answer.") -> None:
        """Remark on an option. The `reason` follows its quote, and begins with a space or `:`."""
        typed = "variant" if self.from_variant(name) else name
        self.notes.append(Note(reason, typed, self.quote(name)))

    def ignore(self, *names: str) -> None:
        """Drop options that cannot affect the answer, with a note for each that is given."""
        for name in names:
            if name in self:
                self.note(name)
                self.remove(name)

    def refuse_typed(self, reason: str, *names: str, also_at_fault: Iterable[str] = ()) -> None:
        """Refuse options that describe another game than the one that would be answered.

        A rules file or a variant describes a table, whatever is asked, so its options are ignored.
        """
        for name in names:
            if name in self and not (self.from_file(name) or self.from_variant(name)):
                raise self.refusal(name, reason, *also_at_fault)
        self.ignore(*names)

    def notes_as_text(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(str, self.notes)))


def read_options(
    function: Callable[..., object], arguments: Mapping[str, object], refuses: Iterable[str] = ()
) -> Given:
    """The arguments of a command's function, over those of the rules file that they name.

    Options that the command does not use are ignored. It `refuses` those that ask for another
    answer than it gives, as a position does in `round`.
    """
    command = command_of(function)
    options, lifted = command.options, arguments.get("unlimited")
    check_files_differ(arguments)
    unlimited = lifted is not None and bool(read_setting(options["unlimited"], lifted, False).value)
    pairs = [pair for pair in arguments.items() if pair[0] != "rules"]
    given = _read_all(options, pairs, unlimited)
    if (file := arguments.get("rules")) is not None:
        if not isinstance(file, RulesFile):  # the command line has read it already
            path = read_setting(options["rules"], file, unlimited).value
            file = read_rules_file(str(path), unlimited)
        _add_file(given, options, file, unlimited)
    given.refuse_typed(f"{command.name} does not take this. Leave it out, or ask odds.", *refuses)
    given.ignore(*(name for name in given if not command.uses(name)))
    return given


def check_files_differ(arguments: Mapping[str, object]) -> None:
    """Refuse to write over a file that the same command reads or writes."""
    files = {"rules": "the rules file", "record": "the record", "output": "the output"}
    paths = {name: _path(arguments.get(name)) for name in files}
    for first, second in combinations(files, 2):
        kept, written = paths[first], paths[second]
        if kept and written and not is_stream(written):
            source = _STANDARD_INPUT if (first, kept) == ("record", "-") else kept
            if same_file(written, source):
                reason = f"that would replace {files[first]}. Try another."
                raise QuestionError(
                    f"{dashed(second)} {shown(written)}: {reason}", options=[second]
                )


def _path(argument: object) -> str:
    if isinstance(argument, RulesFile):
        return argument.path
    return os.fsdecode(argument) if isinstance(argument, str | os.PathLike) else ""


def _add_file(
    given: Given, options: Mapping[str, Option], file: RulesFile, unlimited: bool
) -> None:
    """Add the file's options, except those that `given` overrides."""
    pairs = [pair for pair in file.pairs if pair[0] in GAME_OPTIONS | ALIASES]
    if "variant" in given:  # which also overrides what the file's variants stand for
        pairs = [pair for pair in pairs if pair[0] != "variant"]
    typed, overridden = set(given), set(given)
    for ways in _RIVALS:
        if any(way & typed for way in ways):
            overridden.update(*(way for way in ways if not way & typed))
    for name, setting in _read_all(options, pairs, unlimited, file).settings.items():
        if name not in overridden:
            given.add(name, setting)


def _read_all(
    options: Mapping[str, Option],
    pairs: Iterable[tuple[str, object]],
    unlimited: bool,
    file: RulesFile | None = None,
) -> Given:
    given = Given()
    for key, raw in pairs:
        name = ALIASES.get(key, key)
        if name not in options:
            guess = did_you_mean(name, options)
            raise QuestionError(f"{shown(key)}: no such option. {guess}".strip())
        if raw is not None:
            given.add(name, read_setting(options[name].called(key), raw, unlimited, file))
    given.expand_variants(file)
    return given


def read_setting(
    option: Option, raw: object, unlimited: bool, file: RulesFile | None = None
) -> Setting:
    """Check a value that was typed, passed from Python, or found in a rules `file`."""
    quote = option.flag

    def refusal(reason: object) -> QuestionError:
        return QuestionError(f"{quote}{_in_file(file)}: {reason}", options=[option.name])

    try:
        if option.metavar == "LIST" and isinstance(raw, set | frozenset) and len(raw) > 1:
            raise Unreadable("the order matters, and a set has none. Give a list or a tuple.")
        typed = plain(raw) if option.takes_objects else flat(raw, not option.is_path)
        if isinstance(typed, str) and not option.is_path:
            typed = typed.strip()
        quote = _as_typed(option, typed)
        if not (unlimited or option.is_path):
            check_size(typed)
        value = option.read(typed)
    except Unreadable as reason:
        raise refusal(reason) from None
    except RecursionError:
        raise refusal("lists or tables are nested too deeply.") from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise refusal("too many digits. Give a shorter number.") from None
    if not option.metavar:
        quote = quoted(option, value)
    return Setting(value, quote + _in_file(file), option.flag, from_file=file is not None)


def quoted(option: Option, value: object) -> str:
    """An option with its checked value: `--bonus 1/2`, `--no-low`."""
    if option.metavar:
        return _as_typed(option, value)
    return dashed(option.name if value else f"no_{option.name}")


def _as_typed(option: Option, value: object) -> str:
    return f"{option.flag} {shown(spelled(value).removesuffix(','))}"


def _in_file(file: RulesFile | None) -> str:
    return f" (in {shown(file.path)})" if file else ""


def only_value(option: Option, typed: Sequence[str] | bool) -> object:
    """One value from the texts of an option, which may have been typed more than once."""
    if isinstance(typed, bool):
        return typed
    if option.gathers and len(typed) > 1:
        return tuple(typed)
    if option.repeatable:
        return (" " if option.label else ",").join(typed)
    if not option.flag.startswith("-") and len(set(typed)) > 1:
        words = ", ".join(map(shown, typed))
        raise QuestionError(f"{option.label} is given more than once ({words}). Give only one.")
    if len(typed) > 1:
        given = Given()  # which refuses two values that differ
        for text in typed:
            given.add(option.name, read_setting(option, text, unlimited=False))
    return typed[0]
