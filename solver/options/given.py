"""The options of one question, read and merged, with where each came from."""

from collections.abc import Iterable, Mapping
from typing import Any

from solver.errors import QuestionError
from solver.game.variants import VARIANTS
from solver.options.catalog import ALIASES, GAME_OPTIONS, Option, dashed
from solver.options.commands import COMMANDS
from solver.options.readers import did_you_mean
from solver.options.rules_file import RulesFile, read_rules_file
from solver.options.values import Unreadable, check_size, flat, plain, shown

NO_EFFECT = " has no effect"


class Given:
    """Values by option name. `quote` says how each was given, for messages."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.notes: list[str] = []
        self._quotes: dict[str, str] = {}
        self._filed: set[str] = set()

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str, default: Any = None) -> Any:
        return self.values.get(name, default)

    def quote(self, name: str) -> str:
        return self._quotes[name]

    def from_variant(self, name: str) -> bool:
        return self.quote(name).startswith("--variant")

    def from_file(self, name: str) -> bool:
        return name in self._filed

    def put(self, name: str, value: object, quote: str) -> None:
        if name in self and self.values[name] != value:
            raise QuestionError(f"{self.quote(name)} contradicts {quote}. Give only one of them.")
        self.values[name] = value
        self._quotes.setdefault(name, quote)

    def refusal(self, name: str, reason: str) -> QuestionError:
        return QuestionError(f"{self.quote(name)}: {reason}")

    def clash(self, first: str, second: str, reason: str) -> QuestionError:
        return QuestionError(f"{self.quote(first)} contradicts {self.quote(second)}: {reason}")

    def drop_unused(self, where: str, *names: str, cure: str = "") -> None:
        """Drop options that cannot affect the answer, with a note for each."""
        for name in filter(self.values.__contains__, names):
            self.note_unused(where, name, cure=cure)
            del self.values[name]

    def note_unused(self, where: str, *names: str, cure: str = "") -> None:
        """Note options that have no effect `where`. The `cure` says how to make them count."""
        rest = f"{NO_EFFECT} {where}." + f" To make it count, {cure}." * bool(cure)
        self.notes += [self.quote(name) + rest for name in names if name in self]

    def expand_variants(self, where: str = "") -> None:
        """Add the settings that the named variants stand for."""
        for variant in self.get("variant", ()):
            for name, value in VARIANTS[variant].settings.items():
                self.put(name, value, f"--variant {variant}{where}")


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
        _add_file(given, options, file, unlimited)
    for name in [name for name in given.values if not spec.uses(name)]:
        takers = [word for word, other in COMMANDS.items() if other.uses(name)]
        given.drop_unused(f"on {command}", name, cure=f"use it with {' or '.join(takers[:2])}")
    return given


def _add_file(given: Given, options: Mapping[str, Option], file: RulesFile, lifted: bool) -> None:
    """Add the file's options, except those that `given` overrides."""
    path, pairs = shown(file.path), [p for p in file.pairs if p[0] in GAME_OPTIONS | ALIASES]
    if "variant" in given and "variant" in dict(pairs):
        pairs = [pair for pair in pairs if pair[0] != "variant"]
        given.notes.append(f"{given.quote('variant')} replaces those in {path}.")
    replaced = {other for name in given.values for other in (name, *options[name].replaces)}
    in_file = _read_all(options, pairs, lifted, f" (in {path})")
    for name, value in in_file.values.items():
        if name not in replaced:
            given.put(name, value, in_file.quote(name))
            given._filed.add(name)


def _read_all(
    options: Mapping[str, Option], pairs: Iterable[tuple[str, object]], unlimited: bool, where: str
) -> Given:
    given = Given()
    for key, raw in pairs:
        name = ALIASES.get(key, key)
        if name not in options:
            guess = did_you_mean(name, options, are_options=True).replace("-", "_")
            raise QuestionError(f"{shown(key)}: no such option. {guess}".strip())
        if raw is not None:
            given.put(name, *read_value(options[name].called(key), raw, unlimited, where))
    given.expand_variants(where)
    return given


def read_value(option: Option, raw: object, unlimited: bool, where: str = "") -> tuple[Any, str]:
    """The checked value of an option, and the words in which a message quotes it."""
    quote = _label(option) + where
    try:
        typed = plain(raw) if option.takes_objects else flat(raw, option.takes_functions)
        if isinstance(typed, str) and not option.is_path:
            typed = typed.strip()
        quote = _as_typed(option, typed) + where
        if not (unlimited or option.is_path):
            check_size(typed)
        value = option.read(typed)
    except Unreadable as reason:
        raise QuestionError(f"{quote}: {reason}") from None
    except RecursionError:
        raise QuestionError(f"{quote}: lists or tables are nested too deeply.") from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise QuestionError(f"{quote}: too many digits. Give a shorter number.") from None
    return value, quote if option.metavar else quoted(option, value) + where


def quoted(option: Option, value: object) -> str:
    """An option with its checked value: `--bonus 1/2`, `--no-low`."""
    if option.metavar:
        return _as_typed(option, value)
    return dashed(option.name if value else f"no_{option.name}")


def _as_typed(option: Option, value: object) -> str:
    return f"{_label(option)} {shown(option.spell(value).removesuffix(','))}"


def _label(option: Option) -> str:
    return option.label or dashed(option.name)


def only_value(option: Option, typed: list[str] | str | bool) -> str | bool:
    """The text of an option that may have been typed more than once."""
    if not isinstance(typed, list):
        return typed
    if option.repeatable:
        return (" " if option.label else ",").join(typed)
    given = Given()
    for text in typed if len(typed) > 1 else ():
        given.put(option.name, *read_value(option, text, unlimited=False))
    return typed[0]
