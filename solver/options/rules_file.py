"""Rules files: TOML whose keys are option names."""

from typing import NamedTuple

from solver.errors import QuestionError
from solver.limits.refusal import past_limit
from solver.options.catalog import ALIASES, GAME_OPTIONS, OUTPUT
from solver.options.readers import canonical, did_you_mean
from solver.options.values import shown

_LARGEST = 65_536  # bytes
_MOST_DOTS = 3000  # tomllib's time and memory grow with the square of the dots in a key
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32"),
)
_OPTIONS = GAME_OPTIONS | {option.name: option for option in OUTPUT}


class RulesFile(NamedTuple):
    """A file's options by their Python names. Their values are still to be read."""

    path: str
    pairs: list[tuple[str, object]]


def read_rules_file(path: str, unlimited: bool) -> RulesFile:
    def refusal(reason: str) -> QuestionError:
        return QuestionError(f"--rules {shown(path)}: {reason}")

    try:
        with open(path, "rb") as file:
            data = file.read(None if unlimited else _LARGEST + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise refusal(f"cannot be read ({reason}). Give the path of a TOML file.") from None
    if (len(data) > _LARGEST or data.count(b".") > _MOST_DOTS) and not unlimited:
        raise refusal(past_limit(f"{_LARGEST:,} bytes and {_MOST_DOTS:,} dots", "Shorten it"))
    try:
        table = _parsed(decoded(data))
    except (ValueError, RecursionError) as error:
        raise refusal(f'not TOML: {error}. Write lines such as reroll = "one".') from None
    pairs = []
    for key, value in table.items():
        name = canonical(key).replace("-", "_")
        option = _OPTIONS.get(ALIASES.get(name, name))
        if isinstance(value, dict) and not (option and option.takes_objects):
            raise refusal(f"[{shown(key)}] is a section. Put every key at the top level.")
        if option and not option.in_files:
            raise refusal(f"{shown(key)} cannot be set in a file. Give it on the command line.")
        if not option:
            keys = (canonical(option.name) for option in _OPTIONS.values() if option.in_files)
            guess = did_you_mean(name, keys)
            raise refusal(f"unknown key {shown(key)}. {guess}Keys are the names of options.")
        pairs.append((name, value))
    return RulesFile(path, pairs)


def _parsed(text: str) -> dict[str, object]:
    """Decimals stay text, so that 0.1 is one tenth."""
    import tomllib

    lines = "\n".join(map(_with_bare_key, text.split("\n")))
    return tomllib.loads(lines, parse_float=lambda decimal: decimal.replace("_", ""))


def decoded(data: bytes) -> str:
    """A file's text, with plain line ends and spaces."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise UnicodeError("it is not text")
    text = data.decode(found["encoding"])
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def _with_bare_key(line: str) -> str:
    """TOML takes no space in a bare key, but names do: `first to = 3`."""
    key, equals, value = line.partition("=")
    words = key.split()
    if equals and all(word.replace("-", "").replace("_", "").isalpha() for word in words):
        return f"{'-'.join(words).ljust(len(key))}={value}"
    return line
