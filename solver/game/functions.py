"""Users' functions among the settings of a game."""

import reprlib
from collections.abc import Callable, Iterator
from typing import Any, Self


class NamedFunction(str):
    """A function's name, for settings and labels. Two are equal if they hold the same function."""

    function: Callable[[Any], object]

    def __new__(cls, function: Callable[[Any], object], name: str = "") -> Self:
        named = super().__new__(cls, name or function_name(function))
        named.function = function
        return named

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NamedFunction) and self.function == other.function

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    # The match solver sorts seatings, so functions of one name need an order too.
    def __lt__(self, other: str) -> bool:
        return _place(self) < _place(other)

    def __gt__(self, other: str) -> bool:
        return _place(self) > _place(other)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A result has to pickle, and to load anywhere, even if its function does not."""
        import pickle

        try:
            return _unpickled, (type(self), pickle.dumps(self.function), str(self))
        except Exception:
            return _unpickled, (type(self), b"", str(self))


def _place(name: str) -> tuple[str, int]:
    return str(name), id(getattr(name, "function", None))


def _unpickled(kind: type[NamedFunction], function: bytes, name: str) -> NamedFunction:
    import pickle

    def lost(argument: object) -> object:
        raise LookupError("the function was lost in pickling; define it at the top of a module")

    try:
        return kind(pickle.loads(function), name)
    except Exception:
        return kind(lost, name)


def function_name(function: object) -> str:
    named = getattr(function, "func", function)  # that of a functools.partial
    return str(getattr(named, "__name__", type(named).__name__)).strip("<>")


def functions_in(setting: object) -> Iterator[NamedFunction]:
    if isinstance(setting, NamedFunction):
        yield setting
    for item in setting if isinstance(setting, tuple) else ():
        yield from functions_in(item)


def raised(error: Exception) -> str:
    return f"{type(error).__name__} ({error})" if str(error) else type(error).__name__


def short(value: object) -> str:
    """Any Python value, for a message."""
    return reprlib.repr(value)
