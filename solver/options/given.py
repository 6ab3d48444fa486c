"""The options of one question, read and merged, with where each came from."""

import os
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

from solver.game.errors import QuestionError
from solver.game.numerals import exact
from solver.game.variants import VARIANTS
from solver.options.catalog import ALIASES, Option, dashed
from solver.options.commands import COMMANDS
from solver.options.readers import Unreadable, flag, nearest, shown
from solver.options.rules_file import RulesFile, read_rules_file

_ARGUMENTS = {command.argument.name for command in COMMANDS.values() if command.argument}
_PATHS = ("rules", "output", "folder")
_HUGE = re.compile(r"[0-9]{31}|[0-9.][eE][+-]?0*([4-9][0-9]|[1-9][0-9]{2})")
_LONGEST = 2000  # characters in one value
_ONE_POSITION = ("on_table", "cargo", "thrown", "held")
_OVERRIDES = {  # an option on the command line, and what else of the file's it replaces
    "to_beat": ("players", "scores"),
    "scores": ("to_beat", "after"),
    "opponents": ("styles",),
    "styles": ("opponents",),
    **dict.fromkeys(_ONE_POSITION[:2], _ONE_POSITION),
    **dict.fromkeys(_ONE_POSITION[2:], _ONE_POSITION[:2]),
}


class Given:
    """Values by option name. `quote` says how each was given, for messages."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.notes: list[str] = []
        self._quotes: dict[str, str] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str, default: Any = None) -> Any:
        return self.values.get(name, default)

    def quote(self, name: str) -> str:
        return self._quotes[name]

    def from_variant(self, name: str) -> bool:
        return self.quote(name).startswith("--variant")

    def put(self, name: str, value: object, quote: str) -> None:
        if name in self and self.values[name] != value:
            raise QuestionError(f"{self.quote(name)} contradicts {quote}. Give only one of them.")
        self.values[name] = value
        self._quotes.setdefault(name, quote)

    def refusal(self, name: str, reason: str) -> QuestionError:
        return QuestionError(f"{self.quote(name)}: {reason}")

    def clash(self, first: str, second: str, reason: str) -> QuestionError:
        return QuestionError(f"{self.quote(first)} contradicts {self.quote(second)}: {reason}")

    def idle(self, reason: str, *names: str) -> None:
        """Drop options that cannot affect the answer, with a note for each."""
        self.moot(reason, *names)
        self.values = {name: value for name, value in self.values.items() if name not in names}

    def moot(self, reason: str, *names: str) -> None:
        """The same note, for options that stay among the settings."""
        self.notes += [f"{self.quote(n)} has no effect {reason}." for n in names if n in self]

    def inherit(self, file: "Given") -> None:
        replaced = {other for name in self.values for other in _OVERRIDES.get(name, ())}
        for name, value in file.values.items():
            if name not in self and name not in replaced:
                self.put(name, value, file.quote(name))


def read_options(command: str, arguments: Mapping[str, object]) -> Given:
    """The arguments of an API function, over those of the rules file that they name."""
    spec = COMMANDS[command]
    options = spec.options
    lifted = arguments.get("unlimited")
    unlimited = lifted is not None and bool(read_value(options["unlimited"], lifted, False)[0])
    given = _read_all(options, [p for p in arguments.items() if p[0] != "rules"], unlimited, "")
    if (file := arguments.get("rules")) is not None:
        if not isinstance(file, RulesFile):  # the command line has read it already
            file = read_rules_file(read_value(options["rules"], file, unlimited)[0], unlimited)
        path, pairs = file
        if "variant" in given:
            pairs = [pair for pair in pairs if pair[0] != "variant"]
            if pairs != file.pairs:
                given.notes.append(f"{given.quote('variant')} replaces those in {shown(path)}.")
        shared = [(name, value) for name, value in pairs if name in COMMANDS["advise"].options]
        given.inherit(_read_all(options, shared, unlimited, f" (in {shown(path)})"))
    given.idle(f"on {command}", *(name for name in given.values if not spec.heeds(name)))
    return given


def _read_all(
    options: Mapping[str, Option], pairs: Iterable[tuple[str, object]], unlimited: bool, where: str
) -> Given:
    given = Given()
    for key, raw in pairs:
        name = ALIASES.get(key, key)
        if name not in options:
            hint = nearest(name, options)
            raise QuestionError(f"{shown(key)}: no such option. Did you mean {hint}?")
        if raw is not None:
            value, quote = read_value(options[name], raw, unlimited, where)
            given.put(name, value, quote)
    for variant in given.get("variant", ()):
        for name, value in VARIANTS[variant].settings.items():
            given.put(name, value, f"--variant {variant}{where}")
    return given


def read_value(option: Option, raw: object, unlimited: bool, where: str = "") -> tuple[Any, str]:
    """A value, and the option with it as a message quotes them."""
    label = dashed(option.name)
    if option.name in _ARGUMENTS:
        label = "The dice" if option.name == "on_table" else f"The {option.name}"
    try:
        text = as_text(raw)
    except Unreadable as reason:
        raise QuestionError(f"{label}{where}: {reason}") from None
    if option.name not in _PATHS:
        text = text.strip()
    quote = f"{label} {shown(text.removesuffix(','))}{where}"
    try:
        if option.name not in _PATHS and not unlimited:
            _check_length(text)
        value = option.read(text)
    except Unreadable as reason:
        hint = f" For the dice that you threw, use --thrown {shown(text)}."
        thrown = option.name == "dice" and sum(map(str.isdigit, text)) > 2 and len(text) < 30
        raise QuestionError(f"{quote}: {reason}{hint * thrown}") from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise QuestionError(f"{quote}: too many digits. Give a shorter number.") from None
    if option.read is flag:
        quote = (label if value else f"--no-{label[2:]}") + where
    return value, quote


def _check_length(text: str) -> None:
    if len(text) > _LONGEST or _HUGE.search(text):
        raise Unreadable(
            f"past the limit of 30 digits in a number, exponent 39 and {_LONGEST} characters in a "
            "value. Give a shorter one, or lift the limit with --unlimited."
        )


def as_text(raw: object) -> str:
    """A Python or TOML value as it would be typed. A list of one keeps a comma."""
    if isinstance(raw, str | os.PathLike):
        return os.fsdecode(raw)
    if isinstance(raw, bool):
        return str(raw).lower()
    if isinstance(raw, int | Fraction):
        return exact(raw)
    if isinstance(raw, Iterable) and not isinstance(raw, Mapping | bytes):
        from itertools import islice

        items = list(islice(raw, _LONGEST))
        if all(isinstance(item, str) or not isinstance(item, Iterable) for item in items):
            return ",".join(map(as_text, items)) + "," * (len(items) == 1)
    elif isinstance(raw, Real) or type(raw).__name__ == "Decimal":
        return str(raw)
    raise Unreadable(f"give text, a number or a flat list, not this {type(raw).__name__}.")


def only_value(option: Option, typed: list[str] | str | bool) -> str | bool:
    """The value of an option that may have been typed more than once."""
    if not isinstance(typed, list):
        return typed
    if option.name in ("variant", "on_table"):
        return ("," if option.name == "variant" else " ").join(typed)
    given = Given()
    for text in typed if len(typed) > 1 else ():
        given.put(option.name, *read_value(option, text, unlimited=False))
    return typed[0]
