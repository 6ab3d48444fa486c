"""page."""

from typing import Unpack

from solver.api.keywords import PathArg, RuleOptions, shows_keywords
from solver.api.question import asked
from solver.game.errors import QuestionError
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.options.given import Given, read_options
from solver.options.turn_rules import read_rules
from solver.questions.page import Page, books
from solver.report import page as advisor
from solver.report.files import check_writable, write_whole

MOST_BYTES = 1_000_000
_ROOM = {"dice": 12, "faces": 20, "rolls": 12}  # each is a button on a phone's screen


@shows_keywords
def page(output: PathArg | None = None, **options: Unpack[RuleOptions]) -> Page:
    """Write the pocket advisor, one offline page for a phone: `page("advisor.html", rolls=4)`."""
    given = read_options("page", {"output": output, **options})
    if "output" not in given:
        raise QuestionError("page needs a file to write. Add --output advisor.html.")
    path: str = given.get("output")
    check_writable(path)
    setup = Setup(read_rules(given), unlimited=given.get("unlimited", False))
    if not setup.unlimited:
        _admit(given, setup.rules)
    if not path.lower().endswith((".html", ".htm")):
        given.notes.append(f"{given.quote('output')}: a phone needs the name to end in .html.")
    content = advisor.write(setup.rules).encode()
    write_whole(path, content)
    return Page(asked("page", given, setup, output=path), path, len(content), _values(setup.rules))


def _values(house: Rules) -> int:
    return sum(book.seat_count() * book.slots() for book in books(house))


def _admit(given: Given, house: Rules) -> None:
    for name, most in _ROOM.items():
        if getattr(house, name) > most:
            raise given.refusal(
                name,
                f"this page would not fit a phone's screen, which has room for {most} {name}. "
                "Give fewer, or lift the limit with --unlimited.",
            )
    size = advisor.least_size(house)
    if size > MOST_BYTES or (size := advisor.size(house)) > MOST_BYTES:
        raise _too_large(given, house, size)


def _too_large(given: Given, house: Rules, size: int) -> QuestionError:
    causes = [given.quote(name) for name in (*_ROOM, "sequence", "bonus") if name in given]
    whole_bonus = ", or a whole --bonus" * (house.bonus.denominator > 1)
    return QuestionError(
        f"{' '.join(causes)}: this page would not fit. Its {_values(house):,} values need at least "
        f"{size:,} bytes, past the limit of {MOST_BYTES:,}. Give fewer dice, faces or "
        f"rolls{whole_bonus}, or lift the limit with --unlimited."
    )
