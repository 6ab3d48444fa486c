"""`page`: writes the pocket advisor."""

from typing import Unpack

from solver.answers.question import asked
from solver.api.page_house import house_options, read_house
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.options.given import Given, read_options
from solver.options.keywords import GameOptions, PathArg, shows_keywords
from solver.output.files import check_writable, write_whole
from solver.output.wording import rules_in_words
from solver.questions.page import House, Page
from solver.report import page as advisor
from solver.report.page.contents import MOST_MOVES, Contents, move_count

MOST_BYTES = 1_000_000
_ROOM = {"dice": 12, "faces": 20, "rolls": 12}  # each is a button on a phone's screen
_CURE = "Give fewer dice, faces or rolls, or lift the limit with --unlimited."


@shows_keywords
def page(output: PathArg | None = None, **options: Unpack[GameOptions]) -> Page:
    """Write the pocket advisor, one offline page for a phone: `page("advisor.html", players=4)`."""
    given = read_options("page", {"output": output, **options})
    path, house = _read_path(given), read_house(given)
    setup = Setup(house.rules, unlimited=given.get("unlimited", False))
    if not setup.unlimited:
        _admit(given, house.rules)
    contents = Contents(house, MOST_BYTES - len(advisor.write("")), setup.unlimited)
    file = advisor.write(contents.archive.text())
    if len(file) > MOST_BYTES and not setup.unlimited:
        reason = f"Its rules alone take {len(file):,} bytes, past the limit of {MOST_BYTES:,}."
        raise _too_large(given, reason)
    _note_missing_advice(given, house, contents)
    write_whole(path, file)
    words, own = house_options(house)
    question = asked("page", given, setup, *words, output=path, **own)
    return Page(question, path, len(file), contents.values, _most_players(house, contents))


def _read_path(given: Given) -> str:
    if "output" not in given:
        raise QuestionError("page needs a file to write. Add --output advisor.html.")
    path: str = given.get("output")
    check_writable(path)
    if not path.lower().endswith((".html", ".htm")):
        given.notes.append(f"{given.quote('output')}: a phone needs the name to end in .html.")
    return path


def _admit(given: Given, rules: Rules) -> None:
    for name, most in _ROOM.items():
        if getattr(rules, name) > most:
            raise given.refusal(
                name,
                f"this page would not fit a phone's screen, which has room for {most} {name}. "
                "Give fewer, or lift the limit with --unlimited.",
            )
    if (moves := move_count(rules)) > MOST_MOVES:
        raise _too_large(given, f"It has {moves:,} moves, past the limit of {MOST_MOVES:,}.")


def _too_large(given: Given, reason: str) -> QuestionError:
    causes = [given.quote(name) for name in Rules._fields if name in given]
    return QuestionError(f"{' '.join(causes)}: this page would not fit. {reason} {_CURE}")


def _note_missing_advice(given: Given, house: House, contents: Contents) -> None:
    is_held = contents.most_players(house.rules, house.goal) >= house.players
    if not is_held and not house.goals[house.goal].solo:
        given.notes.append(
            f"The page could not hold advice for the goal {house.goal} with {house.players} "
            "players. It keeps their scores, and says what its advice plays for instead."
        )


def _most_players(house: House, contents: Contents) -> FrozenDict[str, FrozenDict[str, int]]:
    goals = [name for name, goal in house.goals.items() if not goal.solo]
    return FrozenDict(
        (rules_in_words(rules), FrozenDict((g, contents.most_players(rules, g)) for g in goals))
        for rules in contents.choices
    )
