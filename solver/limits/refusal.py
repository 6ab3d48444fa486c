"""The refusal of a question that is too large."""

from solver.errors import QuestionError
from solver.limits.size import MOST_SECONDS, Size
from solver.numerals import digits

MOST = {"dice": 200, "faces": 1000, "rolls": 1000, "players": 200, "repeats": 5000}
LIFT = "lift the limit with --unlimited"


def admit_count(name: str, count: int, unlimited: bool, option: str = "") -> None:
    if count > MOST[name] and not unlimited:
        raise QuestionError(
            f"--{option or name} {digits(count)}: past the limit of {MOST[name]} {name}. "
            f"Give fewer, or {LIFT}."
        )


def too_large(what: str, size: Size, advice: str) -> QuestionError:
    if size.seconds > 1e4:
        need = "hours or more"
    elif size.seconds > MOST_SECONDS:
        need = f"about {max(2, round(size.seconds / 60))} minutes"
    else:
        need = f"about {size.bytes / 1e9:.1f} GB"
    return QuestionError(
        f"{what} would take {need}, past the limit of about a minute and 2 GB. {advice}; or {LIFT}."
    )
