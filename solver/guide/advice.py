"""What a page tells a player to do.

That is best play, where two sentences and a chart of totals can say it. Otherwise it is the card.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from solver.answers.chart import chart_blocks, goes_by_totals
from solver.answers.question import Question
from solver.answers.stopping import in_sentences, spelt
from solver.errors import QuestionError
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.guide.card.command import Card, card
from solver.guide.games import GameAnswers
from solver.guide.page import Fact, PagePart, goal_gap, source
from solver.output.document import Bullet, Bullets, say
from solver.output.wording import capitalised

# The largest chart. It has a row for each total, a column for each later player, and in each cell
# a number for each roll left.
_MOST_TOTALS, _MOST_PLAYERS, _MOST_ROLLS = 25, 6, 4


def advice_parts(games: Sequence[GameAnswers]) -> Iterator[PagePart]:
    """How to play the last of `games`. The others are the same game at smaller tables."""
    game, setup = games[-1], games[-1].setup
    if not setup.rules.has_choices:
        yield say("There is nothing to decide, since a cargo is never re-rolled.")
        return
    rule = first_rule(game)
    if rule and setup.goal.solo:
        yield say(capitalised(rule))
    elif rule and _has_usable_chart(game):
        yield from _chart_parts(games, rule)
    elif found := find_card(setup):
        yield from card_parts(setup, found)
        return
    else:
        rest = "No short rule covers every case, but the solver gives any position's best move."
        yield say(f"On the very first turn, {rule} {rest}" if rule else rest)
    yield source(game.policy.question)


def first_rule(game: GameAnswers) -> str | None:
    """Best play on the game's first turn, as `stop on ...`, if two sentences settle every move."""
    rules = game.setup.rules
    rule = None if rules.locks else in_sentences(rules, game.policy.stops)
    return f"{rule} Go by the dice, without the bonus." if rule and rules.bonus else rule


def _has_usable_chart(game: GameAnswers) -> bool:
    """Whether one short table of totals settles every later move.

    A match's chart holds for one round only, and with a bonus a player would have to do sums.
    """
    setup, rules = game.setup, game.setup.rules
    is_plain = rules.plays_by_total and rules.scores_by_total and not rules.bonus
    is_small = len(rules.totals) <= _MOST_TOTALS and rules.rolls <= _MOST_ROLLS
    if setup.goal.is_match or setup.players > _MOST_PLAYERS or not (is_plain and is_small):
        return False
    return bool(game.table.chart) and goes_by_totals(rules, game.table.chart)


def _chart_parts(games: Sequence[GameAnswers], first_players_rule: str) -> Iterator[PagePart]:
    setup, chart = games[-1].setup, games[-1].table.chart
    table = f"{spelt(setup.players)} players"
    if len(games) > 1 and all(_rules(game) <= _rules(games[-1]) for game in games):
        table = f"{spelt(games[0].setup.players)} to {table}"
        yield from (source(game.policy.question) for game in games[:-1])
    pot = ", before any tie has raised the pot" if setup.goal.ante else ""
    yield say(f"This is best play for {table}{pot}. If you go first, {first_players_rule}")
    if setup.goal.last_at_stake:
        so_far, why = "worst", "You only have to get past one player, so a poor cargo may do"
    else:
        so_far, why = "best", "You lose nothing by re-rolling a cargo that is already beaten"
    column = ", and the players still to come" if setup.players > 2 else ""
    yield say(f"If you go later, look up the {so_far} score so far{column}. {why}.")
    columns = {
        f"{capitalised(spelt(after))} to come" if after else "You are last": [
            entry for entry in chart if entry.seat == setup.players - after
        ]
        for after in reversed(range(setup.players - 1))
    }
    yield from chart_blocks(setup, columns)


def _rules(game: GameAnswers) -> set[object]:
    """Every rule of the chart. A later seat is known by how many players come after it."""
    return {
        (at.to_beat, at.seat > 1 and game.setup.players - at.seat, at.rolls, *at.stops.items())
        for at in game.table.chart
    }


def find_card(setup: Setup) -> Card | None:
    """The card for a game, if it has one. A card is for use against best play."""
    if not setup.rules.has_choices or set(setup.styles) != {BEST}:
        return None
    options: dict[str, Any] = Question("card", setup).unusual_options()
    try:
        return card(**options)
    except QuestionError:
        return None


def card_parts(setup: Setup, found: Card) -> Iterator[PagePart]:
    table = f"With {spelt(setup.players)} players, these" if setup.players > 1 else "These"
    yield say(f"{table} rules settle every move.")
    yield Bullets([Bullet(rule, "") for rule in found.rules])
    if not setup.goal.is_match and found.cost and found.cost > 0:
        yield say(f"Compared with perfect play, they cost you {goal_gap(setup, found.cost)}.")
        yield Fact("average cost of the card", found.cost, found.question)
    yield source(found.question)
