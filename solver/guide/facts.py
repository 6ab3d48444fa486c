"""The exact figures behind the pages, each with its command."""

from collections.abc import Iterator

from solver.answers.phrases import rolls_left, score_name
from solver.answers.question import Question
from solver.answers.stopping import StopRules, long_words
from solver.game.setup import Setup
from solver.guide.games import GameAnswers
from solver.guide.page import Fact
from solver.numerals import counted, listed
from solver.output.wording import value_name


def game_name(setup: Setup) -> str:
    """What tells a game from the others on its page: `3 players, first to 3`."""
    if setup.goal.solo:
        return "one turn" if setup.goal.is_mean else f"one turn for a {setup.goal.name}"
    parts = [counted(setup.players, "player")]
    if setup.first_to:
        parts.append(f"first to {setup.first_to}")
    if setup.rounds:
        parts.append(f"{setup.rounds} rounds")
    return ", ".join(parts)


def game_facts(game: GameAnswers, prefix: str = "") -> Iterator[Fact]:
    """`prefix` starts each label, in place of the game's name."""
    figures = _turn_figures(game) if game.setup.goal.solo else _seat_figures(game)
    for fact in (*figures, *_stopping_rules(game)):
        yield fact._replace(about=f"{prefix or game_name(game.setup)}: {fact.about}")


def _turn_figures(game: GameAnswers) -> Iterator[Fact]:
    odds, command = game.odds, game.odds.question.command_line()
    if not game.setup.goal.is_mean:
        yield Fact(value_name(game.setup).lower(), odds.value, command)
    yield Fact("chance of a crew", odds.crew, command)
    yield Fact("mean score", odds.mean, command)
    yield Fact("mean given a crew", odds.mean / odds.crew, command)
    yield Fact("variance", odds.variance, command)
    for score, chance in odds.distribution.items():
        yield Fact(f"chance of {score_name(score)}", chance, command)
        yield Fact(f"chance of {score_name(score)} or better", odds.at_least[score], command)


def _seat_figures(game: GameAnswers) -> Iterator[Fact]:
    name = value_name(game.setup).lower()
    for now, values in (game.by_standings or {game.setup: game.seats.values}).items():
        command = Question(game.seats.question.command, now).command_line()
        where = f" at standings {listed(now.standings)}" if any(now.standings) else ""
        for seat, value in enumerate(values, 1):
            yield Fact(f"{name} in seat {seat}{where}", value, command)


def _stopping_rules(game: GameAnswers) -> Iterator[Fact]:
    yield from _stopping_rules_of_seat(game.setup, game.policy.stops)
    for entry in (game.policy.card or ())[1:]:
        yield from _stopping_rules_of_seat(entry.setup, entry.stops)


def _stopping_rules_of_seat(now: Setup, stops: StopRules) -> Iterator[Fact]:
    who = f"seat {now.seat + 1} " if now.players > 1 else ""
    if now.scores:
        who += f"after {listed(now.scores)} "
    for left, rule in stops.items():
        command = Question("table", now, {"rolls_left": left}).command_line()
        yield Fact(f"{who}with {rolls_left(left)}, stop on", long_words(now.rules, rule), command)
