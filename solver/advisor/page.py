"""page: writes the pocket advisor, as one file or as a folder to host."""

import os
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Unpack

from solver.advisor import file as advisor
from solver.advisor.data import page_data
from solver.advisor.house import (
    MOST_MOVES,
    MOST_PLAYERS,
    MOST_ROLLS,
    MOST_STAGES,
    TIE_RULES,
    TOTAL,
    House,
    has_match,
    has_places,
    move_count,
    starters,
    tie_rules,
)
from solver.advisor.site import PAGE_NAME, site_files, write_site
from solver.answers.question import question_of
from solver.answers.result import OPTIONAL, Result, citation_line
from solver.errors import QuestionError
from solver.game.goals import MeanScore, Points, Win, WinMatch
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.starters import FIXED, ROTATE, STARTERS
from solver.game.ties import TIES
from solver.game.turn_counts import stage_count
from solver.game.variants import VARIANTS
from solver.limits.refusal import past_limit
from solver.numerals import integers
from solver.options.catalog import GAME_OPTIONS, GameOptions, Option, PathArg
from solver.options.command import command
from solver.options.given import Given, Setting, read_options
from solver.options.goals import LENGTHS, read_goal_kind
from solver.options.turn_rules import read_rules
from solver.output.document import Block, Document, Record, say
from solver.output.files import check_writable, write_whole
from solver.output.folder import check_folder
from solver.output.wording import rules_in_words

_ROOM = {"dice": 12, "faces": 20, "rolls": MOST_ROLLS}  # each is a button on a phone's screen
_FINEST_UNIT = 10**6  # as in scripts/solver/numbers.js
_MOST_PRECISION = 2 * 10**13  # of a score times the square of the unit, for doubles to tell which
_NOT_ON_THE_PAGE = (
    *("target", "payout", "pot", "bust_prize", "repeats", "styles", "opponents"),
    *("scores", "to_beat", "after", "leader_used", "standings", "played"),
)
_USUAL = House()
_CHOICES = {
    "goal": "What the page plays for at first: score, win, avoid-last, pot or points.",
    "players": "The players at first (default 2, at most 10).",
    "ties": "How a tie is settled: roll (default), first, last, all or replay.",
    "leader_sets_rolls": "The others get only as many rolls as seat 1 used.",
    "prizes": "The prizes of Points Make Prizes (default 3,2,1).",
    "starter": "Who starts the next round: rotate, back, fixed, winner or admiral.",
    "scoring": "places (default), or cargo for summed cargo.",
    "first_to": "The page ends the match when a standing reaches N.",
    "rounds": "The page ends the match after N rounds.",
    "finish_round": "Whether a race on summed cargo finishes its round (by default it does).",
}


@command(
    "Write the pocket advisor: one offline page for a phone.",
    "--output advisor.html",
    "--players 4 --variant loser-drinks --output friday.html",
    "--site advisor",
    output=["cite"],
    only=[GAME_OPTIONS[name]._replace(help=help) for name, help in _CHOICES.items()],
)
def page(
    output: Annotated[PathArg | None, Option("FILE", "The HTML file to write.")] = None,
    site: Annotated[
        PathArg | None,
        Option("DIR", "A folder to write for a web host, from which phones install."),
    ] = None,
    **options: Unpack[GameOptions],
) -> "Page":
    """Write the pocket advisor, one offline page for a phone: `page("advisor.html", players=4)`."""
    given = read_options(page, {"output": output, "site": site, **options})
    _check_destination(given)
    house = read_house(given)
    house.rules.refuse_new_memory("the page")
    if not given.unlimited:
        _admit(given, house.rules)
    _admit_scores(given, house.rules)
    content, folder = advisor.write(page_data(house)), given.text("site") or None
    path = os.path.join(folder, PAGE_NAME) if folder else given.text("output")
    if folder:
        files = site_files(content)
        content = files[PAGE_NAME]
        write_site(folder, files)
    else:
        write_whole(path, content)
    words, own = house_options(house)
    own |= {"site": folder} if folder else {"output": path}
    setup = Setup(house.rules, unlimited=given.unlimited)
    question = question_of("page", given, setup, *words, **own)
    return Page(question, path, len(content), folder)


def _check_destination(given: Given) -> None:
    if "output" in given and "site" in given:
        raise given.clash("output", "site", "page writes one file or one folder. Give only one.")
    if "site" in given:
        check_folder(given.text("site"), "--site")
        return
    if "output" not in given:
        raise QuestionError(
            "page needs a file to write. Add --output advisor.html, or --site DIR for a web host."
        )
    check_writable(given.text("output"))
    if os.path.splitext(given.text("output"))[1].lower() not in ("", ".html", ".htm"):
        raise given.refusal("output", "the page is HTML. End the name in .html.")


def _admit(given: Given, rules: Rules) -> None:
    for name, most in _ROOM.items():
        if getattr(rules, name) > most:
            raise given.refusal(name, past_limit(f"{most} {name} on a phone", "Give fewer"))
    if move_count(rules) > MOST_MOVES or stage_count(rules) > MOST_STAGES:
        causes = " ".join(given.quote(name) for name in Rules._fields if name in given)
        limit = f"{MOST_MOVES:,} moves, or {MOST_STAGES} parts of a crew to hold"
        reason = past_limit(limit, "Give fewer dice, faces or rolls")
        raise QuestionError(f"{causes}: a phone would be too slow for this game, which is {reason}")


def _admit_scores(given: Given, rules: Rules) -> None:
    numerators, unit = integers(rules.scores())
    if unit > _FINEST_UNIT or max(numerators) * unit > _MOST_PRECISION:
        causes = " ".join(given.quote(name) for name in ("bonus", "cargo_score") if name in given)
        raise QuestionError(
            f"{causes}: the page computes in floating point, and these scores have too many digits "
            "for that. Give rounder numbers, or ask advise."
        )


def read_house(given: Given) -> House:
    _refuse_other_games(given)
    house = House(read_rules(given), players=given.whole("players", _USUAL.players))
    house = house._replace(prizes=_prizes(given))
    house = house._replace(goal=_goal(given, house))
    goal = house.goals[house.goal]
    if house.players > MOST_PLAYERS:
        raise given.refusal("players", f"the page seats at most {MOST_PLAYERS}. Give fewer.")
    if goal.sums_cargo and given.switch("leader_sets_rolls"):
        reason = (
            "the page cannot advise on summed cargo under this rule. Leave it out, or ask advise."
        )
        raise given.refusal("leader_sets_rolls", reason)
    if not has_match(goal):
        given.refuse_typed(f"the goal {goal.name} has no match. Leave one out.", *LENGTHS)
    if not (goal.sums_cargo and "first_to" in given):
        given.ignore("finish_round")
    finish_round = given.switch("finish_round", True)

    starter = STARTERS[given.text("starter", (ROTATE if finish_round else FIXED).name)]
    if starter not in starters(goal):
        reason = f"the page's rounds have no winner under the goal {goal.name}"
        given.refuse_typed(f"{reason}. Give rotate, back or fixed.", "starter")
    ties = TIES[given.text("ties", _USUAL.ties.name)]
    if "ties" in given and ties not in (offered := tie_rules(goal) or TIE_RULES):
        names = ", ".join(rule.name for rule in offered)
        raise given.refusal("ties", f"for this game the page has only {names}. Give one of those.")
    if "ties" in given and not has_places(goal):
        given.note("ties")  # the page keeps it for when the table chooses another goal
    return house._replace(
        ties=_USUAL.ties if goal.ante else ties,
        leader_sets_rolls=given.switch("leader_sets_rolls"),
        starter=starter,
        first_to=given.whole_or_none("first_to"),
        rounds=given.whole_or_none("rounds"),
        finish_round=finish_round,
    )


def _refuse_other_games(given: Given) -> None:
    """`read_options` has dropped what the page does not take, with a note. Most of that would have
    changed the advice."""
    for note in given.notes:
        if note.option in _NOT_ON_THE_PAGE:
            cure = "For a pot, give --goal pot." if note.option == "pot" else "Leave it out."
            reason = f"{note.quote}: the page cannot follow this option. {cure}"
            raise QuestionError(reason, options=[note.option])


def _prizes(given: Given) -> tuple[Fraction, ...]:
    """Those of Points Make Prizes. A prize for the winner alone is the page's tally of wins."""
    if not _has_own_prizes(given):
        return _USUAL.prizes
    prizes = given.numbers("prizes")
    is_whole = all(prize.denominator == 1 and 0 <= prize <= 10**9 for prize in prizes)
    if not (any(prizes) and is_whole and list(prizes) == sorted(prizes, reverse=True)):
        reason = "the page's prizes are whole numbers from 0 to a billion that do not rise by place"
        raise given.refusal("prizes", f"{reason}, as in --prizes 3,2,1.")
    return prizes


def _has_own_prizes(given: Given) -> bool:
    return "prizes" in given and given.numbers("prizes") != WinMatch().prizes


def _goal(given: Given, house: House) -> str:
    """The goal that any command would take, at a table of two unless the options say otherwise.
    A length gives the match of that goal, and for the goal score that is summed cargo."""
    table = Given(given.settings)
    table.notes = given.notes
    if given.text("goal", WinMatch.name) not in (*house.goals, WinMatch.name):
        names = ", ".join(name for name in house.goals if name != TOTAL)
        raise given.refusal("goal", f"the page's goals are {names} and match. Give one of those.")
    has_goal = any(VARIANTS[name].round_goal for name in given.names("variant"))
    if has_goal or given.any_of("goal", "prizes", "starter", *LENGTHS):
        table.settings.setdefault("players", Setting(house.players, f"--players {house.players}"))
    if house.players == 1 and not given.any_of(*LENGTHS):
        table.remove("players")
    kind = read_goal_kind(table, must_be_match=False)
    given.remove(*(name for name in given if name not in table and name != "players"))
    if kind.sums_cargo or (kind is MeanScore and given.any_of(*LENGTHS) and not house.rules.low):
        return TOTAL
    if kind is WinMatch:
        return Points.name if _has_own_prizes(given) else Win.name
    return kind.name


def house_options(house: House) -> tuple[list[str], dict[str, object]]:
    """The words and options, beyond the rules, of a command that writes the same page."""
    choices = house._asdict() | {"ties": house.ties.name, "starter": house.starter.name}
    names = (name for name in House._fields[1:] if getattr(house, name) != getattr(_USUAL, name))
    options = {name: choices[name] for name in names}
    if house.goal == TOTAL:
        options = {name: options[name] for name in options if name not in ("goal", "finish_round")}
        race = [] if house.finish_round else ["--no-finish-round"]
        if race and house.starter == ROTATE:
            race += ["--starter", ROTATE.name]
        return ["--scoring", "cargo", *race], options
    # The other options would imply another goal, and a citation leaves the usual one out.
    return (["--goal", house.goal] if options and "goal" not in options else []), options


@dataclass(frozen=True, repr=False)
class Page(Result):
    """The answer of `page`: the HTML file written, its `size` in bytes, and any `site` it is in."""

    path: str
    size: int
    site: str | None = field(default=None, metadata=OPTIONAL)

    def headline(self) -> str:
        return "A pocket advisor"

    def citation(self) -> str:
        """The page serves several goals, so this names none."""
        rules, command = rules_in_words(self.question.setup.rules), self.question.command_line()
        return citation_line(f"{self.headline()}; {rules}", command)

    def document(self) -> Document:
        record: Record = {"path": self.path, "size": self.size}
        rules = rules_in_words(self.question.setup.rules)
        how = "Open it in a browser. It needs no network."
        if self.site:
            how = (
                "Put the folder on a web host with HTTPS. Open its address on the phone, and add "
                "it to the home screen. From then on it needs no network."
            )
        blocks: list[Block] = [
            say(f"Wrote {self.site or self.path}.", tone="strong"),
            say(f"The page takes {round(self.size / 1000):,} kB; {rules}."),
            say(how, tone="quiet"),
        ]
        return Document(blocks, self, lambda: [record])
