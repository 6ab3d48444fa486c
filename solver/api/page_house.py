"""From the options of `page` to the game that the page opens with.

One rules file serves every command, so what the page cannot follow gets a note, not a refusal.
"""

from fractions import Fraction

from solver.game.goals import MeanScore, Points, Win, WinMatch
from solver.game.starters import STARTERS
from solver.game.variants import VARIANTS
from solver.options.given import Given
from solver.options.scoring import sums_cargo
from solver.options.turn_rules import read_rules
from solver.questions.page import MOST_PLAYERS, House

_LENGTHS = "first_to", "rounds"
_USUAL = House()


def read_house(given: Given) -> House:
    house = House(read_rules(given), players=_players(given), prizes=_prizes(given))
    house = house._replace(
        goal=_goal(given, house), starter=STARTERS[given.get("starter", _USUAL.starter.name)]
    )
    goal = house.goals[house.goal]
    on_page = f"on page under the goal {goal.name}"
    if house.players == 1 and not goal.solo:
        given.drop_unused(f"{on_page}, which needs opponents", "players")
        house = house._replace(players=_USUAL.players)
    if given.get("ties") != goal.tie_rules[0].name:
        given.drop_unused(f"{on_page}, where {goal.tie_rules[0].words}", "ties")
    if house.starter not in house.starters(goal):
        given.note_unused(on_page, "starter")
    if sums_cargo(given) != goal.solo:
        given.drop_unused(on_page, "scoring")
    if not house.has_match(goal):
        given.drop_unused(on_page, *_LENGTHS)
    return house._replace(**{name: given.get(name) for name in _LENGTHS})


def _players(given: Given) -> int:
    players: int = given.get("players", _USUAL.players)
    if players > MOST_PLAYERS:
        reason = f"the page seats at most {MOST_PLAYERS}, and opens with that many."
        given.notes.append(f"{given.quote('players')}: {reason}")
    return min(players, MOST_PLAYERS)


def _prizes(given: Given) -> tuple[Fraction, ...]:
    """Those of Points Make Prizes. A prize for the winner alone is the page's tally of wins."""
    prizes: tuple[Fraction, ...] = given.get("prizes", ())
    is_whole = all(prize.denominator == 1 and prize >= 0 for prize in prizes)
    if not (any(prizes) and is_whole and list(prizes) == sorted(prizes, reverse=True)):
        reason = "on page, whose prizes are whole numbers from 0 up that do not rise with the place"
        given.drop_unused(reason, "prizes")
    return prizes if _has_own_prizes(given) else _USUAL.prizes


def _has_own_prizes(given: Given) -> bool:
    return "prizes" in given and given.get("prizes") != WinMatch().prizes


def _goal(given: Given, house: House) -> str:
    """A match is played round by round, so its goal on the page is that of a round."""
    if given.get("goal") in house.goals:
        return str(given.get("goal"))
    if given.get("goal") != WinMatch.name:
        given.drop_unused(f"on page, whose goals are {', '.join(house.goals)}", "goal")
    of_variants = (VARIANTS[name].round_goal for name in given.get("variant", ()))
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
    return ["--goal", house.goal] * (bool(options) and "goal" not in options), options
