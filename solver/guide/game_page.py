"""The page of a named variant, or of a house game, and the exact figures behind it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from solver.answers import stopping
from solver.answers.phrases import rolls_left, score_name
from solver.answers.question import Question
from solver.answers.round import RoundValues
from solver.game.setup import Setup
from solver.guide import rounds, turns
from solver.guide.endgame import Endgame
from solver.guide.explain import GAME, aim, introduction
from solver.guide.games import Answers, GameAnswers, Topic
from solver.guide.page import ExportPage, Fact, PagePart
from solver.numerals import counted, listed
from solver.output.document import Document, Heading, say
from solver.output.wording import in_words, value_name


def game_page(topic: Topic, answers: Answers) -> ExportPage:
    games = [answers(setup) for setup in topic.setups]
    solved = [game for game in games if not game.refusal]

    def parts() -> Iterator[PagePart]:
        rules = topic.setups[0].rules
        if topic.remark:
            yield say(f"{topic.title} is a variant of the dice game {GAME}: {topic.remark}.")
        yield introduction(rules, "") if topic.remark else introduction(rules)
        for section in sections(solved):
            if section[0].setup.goal.solo:
                yield Heading(f"Playing {aim(section[0].setup)}")
                yield from turns.turn_parts(_stem(topic.name, section[0]), section[0], answers)
            else:
                yield from rounds.advice_parts(section)
                yield from _odds_parts(topic.name, section)
        for game in (game for game in games if game.refusal):
            yield say(f"One game has no value ({in_words(game.setup)}). {game.refusal}")

    def facts() -> Iterator[Fact]:
        yield from (fact for game in solved for fact in game_facts(game))
        yield from (fact for game in solved if game.race for fact in Endgame(game.race).facts())

    def data() -> dict[str, Document]:
        return dict(answer for game in solved for answer in _data(topic.name, game))

    remark = topic.remark or "how to play, what to do and the odds"
    return ExportPage(topic.name, topic.title, remark, parts, facts, data)


def sections(games: Sequence[GameAnswers]) -> list[list[GameAnswers]]:
    """The games in runs that have one goal: a turn, rounds at several tables, or a match."""
    runs = (list(run) for _, run in groupby(games, lambda game: game.setup.goal.name))
    return [run[:1] if run[0].setup.goal.solo else run for run in runs]


def _odds_parts(name: str, section: Sequence[GameAnswers]) -> Iterator[PagePart]:
    game, setup = section[-1], section[-1].setup
    if game.race:
        yield from Endgame(game.race).parts(name)
    yield from rounds.ties_parts(section)
    picture = f"{name}-{'match' if setup.goal.is_match else 'seats'}"
    yield from rounds.seats_parts(section, None if game.race else picture)
    yield from rounds.lead_parts(game)


def _stem(name: str, game: GameAnswers) -> str:
    """The start of the names of a game's files."""
    setup = game.setup
    if setup.goal.solo:
        styled = "" if setup.style.plays_for_goal else "-in-style"
        goal = "" if setup.goal.is_mean else f"-{setup.goal.name}"
        return name + goal + styled
    return f"{name}-{_game_name(setup).replace(',', '').replace(' ', '-')}"


def _data(name: str, game: GameAnswers) -> Iterator[tuple[str, Document]]:
    stem = _stem(name, game)
    yield f"{stem}-policy", game.policy.document()
    if game.setup.goal.solo:
        yield f"{stem}-odds", game.odds.document()
    else:
        yield f"{stem}-seats", game.seats.document()


def _game_name(setup: Setup) -> str:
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
        yield fact._replace(about=f"{prefix or _game_name(game.setup)}: {fact.about}")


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
    if isinstance(seats := game.seats, RoundValues) and game.setup.ties.replays:
        figures = {"chance of a tie": seats.tie, "expected rounds": seats.expected_rounds}
        figures |= {"expected pot": seats.expected_pot}
        figures |= {f"net gain in seat {seat}": net for seat, net in enumerate(seats.net or (), 1)}
        command = seats.question.command_line()
        yield from (Fact(about, n, command) for about, n in figures.items() if n is not None)


def _stopping_rules(game: GameAnswers) -> Iterator[Fact]:
    later = [(entry.setup, entry.stops) for entry in (game.policy.card or ())[1:]]
    for now, stops in (game.setup, game.policy.stops), *later:
        who = f"seat {now.seat + 1} " if now.players > 1 else ""
        if now.scores:
            who += f"after {listed(now.scores)} "
        command = Question("table", now).command_line()
        for left, rule in stops.items():
            words = stopping.in_words(now.rules, {left: rule})
            yield Fact(f"{who}with {rolls_left(left)}, stop on", words, command)
