"""The caps that all commands share, and the words in which too large a question is refused."""

from collections.abc import Iterable

from solver.errors import QuestionError
from solver.limits.count import Count
from solver.numerals import digits

MOST = {"dice": 200, "faces": 1000, "rolls": 1000, "players": 200, "repeats": 5000}


def past_limit(limit: str, cure: str) -> str:
    """The end of a refusal: `past the limit of 200 dice. Give fewer, or lift the limit ...`"""
    return f"past the limit of {limit}. {cure}, or lift the limit with --unlimited."


def too_large(what: str, count: Count, cure: str, options: Iterable[str] = ()) -> QuestionError:
    """The refusal of work that has been counted. `what` is its subject: `--dice 60: this game`."""
    limit = f"{short(count.limit.most)} for {count.limit.work}"
    message = f"{what} is too large: its count is {past_limit(limit, cure)}"
    return QuestionError(message, options=options)


def short(count: float) -> str:
    """A count to one digit: `3e9`."""
    return f"{count:.0e}".replace("e+0", "e").replace("e+", "e")


def admit_count(name: str, count: int, unlimited: bool, option: str = "") -> None:
    """Refuse more dice, players and so on than `MOST`. `option` is where they were given."""
    if count > MOST[name] and not unlimited:
        reason = past_limit(f"{MOST[name]} {name}", "Give fewer")
        raise QuestionError(
            f"--{option or name} {digits(count)}: {reason}", options=[option or name]
        )
