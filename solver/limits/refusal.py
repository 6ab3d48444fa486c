"""The caps that all commands share, and the words in which too large a question is refused."""

from collections.abc import Iterable

from solver.errors import QuestionError
from solver.limits.size import MOST_SECONDS, Size
from solver.numerals import digits

MOST = {"dice": 200, "faces": 1000, "rolls": 1000, "players": 200, "repeats": 5000}
A_MINUTE = "about a minute"  # MOST_SECONDS, in words
A_MINUTE_AND_MEMORY = f"{A_MINUTE} and 2 GB"

_LIFT = "lift the limit with --unlimited"


def past_limit(limit: str, cure: str) -> str:
    """The end of a refusal: `past the limit of 200 dice. Give fewer, or lift the limit ...`"""
    return f"past the limit of {limit}. {cure}, or {_LIFT}."


def too_large(what: str, size: Size, cure: str, options: Iterable[str] = ()) -> QuestionError:
    """The refusal of work that has been counted, which can say how long it would take."""
    need = f"about {size.bytes / 1e9:.1f} GB"
    if size.seconds > MOST_SECONDS:
        need = duration(size.seconds)
    return QuestionError(
        f"{what} would take {need}, past the limit of {A_MINUTE_AND_MEMORY}. {cure}; or {_LIFT}.",
        options=options,
    )


def duration(seconds: float) -> str:
    """A time, as roughly as it is known."""
    if seconds <= MOST_SECONDS:
        return f"about {max(1, round(seconds / 5)) * 5} seconds"
    return "hours or more" if seconds > 1e4 else f"about {max(2, round(seconds / 60))} minutes"


def admit_count(name: str, count: int, unlimited: bool, option: str = "") -> None:
    """Refuse more dice, players and so on than `MOST`. `option` is where they were given."""
    if count > MOST[name] and not unlimited:
        reason = past_limit(f"{MOST[name]} {name}", "Give fewer")
        raise QuestionError(
            f"--{option or name} {digits(count)}: {reason}", options=[option or name]
        )
