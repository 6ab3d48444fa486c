"""page: writes the pocket advisor.

One rules file serves every command, so what the page cannot follow gets a note, not a refusal.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Unpack

from solver.advisor import file as advisor
from solver.advisor.contents import MOST_MOVES, Contents, move_count
from solver.advisor.house import MOST_PLAYERS, House
from solver.answers.question import question_of
from solver.answers.result import Result, citation_line
from solver.errors import QuestionError
from solver.game.frozen import FrozenDict
from solver.game.goals import MeanScore, Points, Win, WinMatch
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.starters import STARTERS
from solver.game.variants import VARIANTS
from solver.options.catalog import GAME_OPTIONS, GameOptions, Option, PathArg
from solver.options.command import command
from solver.options.given import Given, Note, read_options
from solver.options.goals import sums_cargo
from solver.options.turn_rules import read_rules
from solver.output.document import Block, Cell, Document, Record, Table, say
from solver.output.files import check_writable, write_whole
from solver.output.wording import capitalised, rules_in_words

MOST_BYTES = 1_000_000
_ROOM = {"dice": 12, "faces": 20, "rolls": 12}  # each is a button on a phone's screen
_CURE = "Give fewer dice, faces or rolls, or lift the limit with --unlimited."


_LENGTHS = "first_to", "rounds"
_USUAL = House()


_CHOICES = {
    "goal": "What the page plays for at first: score, win, avoid-last, pot or points.",
    "players": "The players at first (default 2, at most 10).",
    "ties": "The page has only roll, and replay for the pot.",
    "prizes": "The prizes of Points Make Prizes (default 3,2,1).",
    "starter": "Who starts the next round: rotate (default), fixed, winner, admiral.",
    "scoring": "places (default), or cargo for running totals.",
    "first_to": "The page ends the match when a standing reaches N.",
    "rounds": "The page ends the match after N rounds.",
}


@command(
    "Cite",
    "Write the pocket advisor: one offline page for a phone.",
    "--output advisor.html",
    "--players 4 --variant loser-drinks --output friday.html",
    output=["cite"],
    only=[GAME_OPTIONS[name]._replace(help=help) for name, help in _CHOICES.items()],
)
def page(
    output: Annotated[PathArg | None, Option("FILE", "The HTML file to write.")] = None,
    **options: Unpack[GameOptions],
) -> "Page":
    """Write the pocket advisor, one offline page for a phone: `page("advisor.html", players=4)`."""
    given = read_options(page, {"output": output, **options})
    path, house = _read_path(given), read_house(given)
    house.rules.refuse_new_memory("the page")
    setup = Setup(house.rules, unlimited=given.unlimited)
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
    question = question_of("page", given, setup, *words, output=path, **own)
    return Page(question, path, len(file), contents.values, _most_players(house, contents))


def _read_path(given: Given) -> str:
    if "output" not in given:
        raise QuestionError("page needs a file to write. Add --output advisor.html.")
    path = given.text("output")
    check_writable(path)
    if not path.lower().endswith((".html", ".htm")):
        given.note("output", ": a phone needs the name to end in .html.")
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
            Note(
                f"The page could not hold advice for the goal {house.goal} with {house.players} "
                "players. It keeps their scores, and says what its advice plays for instead."
            )
        )


def _most_players(house: House, contents: Contents) -> FrozenDict[str, FrozenDict[str, int]]:
    goals = [name for name, goal in house.goals.items() if not goal.solo]
    return FrozenDict(
        (rules_in_words(rules), FrozenDict((g, contents.most_players(rules, g)) for g in goals))
        for rules in contents.choices
    )


def read_house(given: Given) -> House:
    house = House(read_rules(given), players=_players(given), prizes=_prizes(given))
    house = house._replace(
        goal=_goal(given, house), starter=STARTERS[given.text("starter", _USUAL.starter.name)]
    )
    goal = house.goals[house.goal]
    on_page = f"on page under the goal {goal.name}"
    if house.players == 1 and not goal.solo:
        given.drop_unused(f"{on_page}, which needs opponents", "players")
        house = house._replace(players=_USUAL.players)
    if given.text("ties") != goal.tie_rules[0].name:
        given.drop_unused(f"{on_page}, where {goal.tie_rules[0].words}", "ties")
    if house.starter not in house.starters(goal):
        given.note_unused(on_page, "starter")
    if sums_cargo(given) != goal.solo:
        given.drop_unused(on_page, "scoring")
    if not house.has_match(goal):
        given.drop_unused(on_page, *_LENGTHS)
    return house._replace(
        first_to=given.whole_or_none("first_to"), rounds=given.whole_or_none("rounds")
    )


def _players(given: Given) -> int:
    players = given.whole("players", _USUAL.players)
    if players > MOST_PLAYERS:
        reason = f"the page seats at most {MOST_PLAYERS}, and opens with that many."
        given.note("players", f": {reason}")
    return min(players, MOST_PLAYERS)


def _prizes(given: Given) -> tuple[Fraction, ...]:
    """Those of Points Make Prizes. A prize for the winner alone is the page's tally of wins."""
    prizes = given.numbers("prizes")
    is_whole = all(prize.denominator == 1 and prize >= 0 for prize in prizes)
    if not (any(prizes) and is_whole and list(prizes) == sorted(prizes, reverse=True)):
        reason = "on page, whose prizes are whole numbers from 0 up that do not rise with the place"
        given.drop_unused(reason, "prizes")
    return prizes if _has_own_prizes(given) else _USUAL.prizes


def _has_own_prizes(given: Given) -> bool:
    return "prizes" in given and given.numbers("prizes") != WinMatch().prizes


def _goal(given: Given, house: House) -> str:
    """A match is played round by round, so its goal on the page is that of a round."""
    if given.text("goal") in house.goals:
        return str(given.text("goal"))
    if given.text("goal") != WinMatch.name:
        given.drop_unused(f"on page, whose goals are {', '.join(house.goals)}", "goal")
    of_variants = (VARIANTS[name].round_goal for name in given.names("variant"))
    if not any(name in given for name in _LENGTHS) and (
        goal := next(filter(None, of_variants), "")
    ):
        return goal
    if sums_cargo(given):
        return MeanScore.name
    if _has_own_prizes(given):
        return Points.name
    is_table = any(name in given for name in ("goal", "players", "prizes", "starter", *_LENGTHS))
    return Win.name if is_table and house.players > 1 else MeanScore.name


def house_options(house: House) -> tuple[list[str], dict[str, object]]:
    """The words and options, beyond the rules, of a command that writes the same page."""
    names = (name for name in House._fields[1:] if getattr(house, name) != getattr(_USUAL, name))
    options = {name: getattr(house, name) for name in names}
    if "starter" in options:
        options["starter"] = house.starter.name
    # The other options would imply another goal, and a citation leaves the usual one out.
    return (["--goal", house.goal] if bool(options) and "goal" not in options else []), options


@dataclass(frozen=True, repr=False)
class Page(Result):
    """The answer of `page`: the file written, its `size` in bytes, and the values that it holds.

    `most_players` has the largest table with advice, by rules and then by goal; 0 if there is none.
    """

    path: str
    size: int
    values: int
    most_players: Mapping[str, Mapping[str, int]]

    def headline(self) -> str:
        return f"A pocket advisor of {self.values:,} values"

    def citation(self) -> str:
        """The page serves several goals, so this names none."""
        rules, command = rules_in_words(self.question.setup.rules), self.question.command_line()
        return citation_line(f"{self.headline()}; {rules}", command)

    def document(self) -> Document:
        record: Record = {"path": self.path, "size": self.size, "values": self.values}
        rules = rules_in_words(self.question.setup.rules)
        blocks: list[Block] = [
            say(f"Wrote {self.path}.", tone="strong"),
            say(f"It holds {self.values:,} values in {round(self.size / 1000):,} kB; {rules}."),
            _players_table(self),
            say("For more players it keeps the score, and advises for a simpler goal."),
            say("The rules, --goal and --players that you give get their room first."),
            say("Open it in a browser. It needs no network.", tone="quiet"),
        ]
        return Document(blocks, self, lambda: [record])


def _players_table(page: Page) -> Table:
    goals = next(iter(page.most_players.values()))
    rows: list[list[Cell]] = [
        [capitalised(rules), *by_goal.values()] for rules, by_goal in page.most_players.items()
    ]
    return Table(["Rules", *goals], rows, "The most players with advice, by goal")
