"""export."""

from shlex import quote
from typing import Unpack

from solver.api.keywords import PathArg, RuleOptions, shows_keywords
from solver.api.question import asked
from solver.game.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.variants import VARIANTS
from solver.options.catalog import GAME_OPTIONS
from solver.options.given import Given, quoted, read_options
from solver.options.turn_rules import read_rules
from solver.questions.export import MANIFEST, TABLES, Export, admit_almanac, almanac
from solver.questions.export_games import contradicted
from solver.questions.result import Asked
from solver.report.export.files import files, suffix
from solver.report.export.folder import Folder, check_folder


@shows_keywords
def export(
    folder: PathArg | None = None,
    *,
    check: bool | None = None,
    format: str | None = None,
    **options: Unpack[RuleOptions],
) -> Export:
    """Write every variant's tables under `folder`/tables. With `check`, only say what is stale."""
    given = read_options("export", {"folder": folder, "check": check, "format": format, **options})
    if "folder" not in given:
        raise QuestionError("export needs a folder, as in scc-solve export docs.")
    place, checking = given.get("folder"), given.get("check", False)
    root = check_folder(place, checking)
    house = Setup(read_rules(given), unlimited=given.get("unlimited", False))
    left_out = _left_out(given, house.rules)
    admit_almanac(house, left_out)
    format = given.get("format", "markdown")
    own = {"format": None if format == "markdown" else format}
    command = Asked("export", house, own, words=("DIR",)).command_line()
    try:
        wanted = files(almanac(house, left_out), format, command)
        tables = Folder(root, wanted, suffix(format))
        stale = tables.stale()
        if not checking:
            tables.update(stale)
    except OSError as error:
        reason = f"{error.filename} cannot be used ({error.strerror})"
        raise QuestionError(f"export {place}: {reason}. Choose another folder.") from None
    except OverflowError:
        raise QuestionError("These scores are too large to draw. Ask for smaller ones.") from None
    word = quote(f"./{place}" if place.startswith("-") else place)
    question = asked("export", given, house, word, **own, check=checking)
    names = tuple(f"{TABLES}/{name}" for name in (*wanted, MANIFEST))
    troubles = FrozenDict({f"{TABLES}/{name}": trouble for name, trouble in stale.items()})
    return Export(question, place, checking, names, troubles)


def _left_out(given: Given, rules: Rules) -> dict[str, str]:
    """Each variant that contradicts a house rule, with that rule. Each gets a note."""
    clashes = {variant: contradicted(rules, variant) for variant in VARIANTS}
    left_out = {}
    for variant, name in clashes.items():
        if name:
            left_out[variant] = quoted(GAME_OPTIONS[name], given.get(name))
            given.notes.append(f"{variant} is left out, for it contradicts {given.quote(name)}.")
    return left_out
