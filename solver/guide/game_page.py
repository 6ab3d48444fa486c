"""The page of a named variant, or of a house game."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from solver.answers.question import Question
from solver.guide.endgame import Endgame
from solver.guide.facts import game_facts, game_name
from solver.guide.games import Answers, GameAnswers, Topic
from solver.guide.page import ExportPage, PagePart
from solver.guide.rounds import (
    admiral_summary,
    aim,
    plays_alike,
    round_parts,
    round_summary,
    rules_line,
)
from solver.guide.turns import turn_parts, turn_summary
from solver.output.document import Document, Heading, Line, say
from solver.output.wording import capitalised, in_words


def game_page(topic: Topic, answers: Answers, first: Topic) -> ExportPage:
    """A topic's page. A card that the export's `first` topic has is not shown again."""
    games = [answers(setup) for setup in topic.setups]
    solved = [game for game in games if not game.refusal]
    parts: list[PagePart] = []
    for section in sections(solved):
        is_first = not parts  # it stands under the page's title
        if not is_first:
            parts.append(Heading(capitalised(aim(section[-1].setup))))
        parts.append(say(summary(section, answers)))
        if is_first and topic.remark:
            parts.append(say(f"In this game, {topic.remark}."))
        parts += _evidence(topic, section, answers, first)
    parts += [say(f"{in_words(g.setup)}: no value. {g.refusal}") for g in games if g.refusal]
    facts = [fact for game in solved for fact in game_facts(game)]
    facts += [fact for game in solved if game.race for fact in Endgame(game.race).facts()]
    data = dict(answer for game in solved for answer in _data(topic.name, game))
    remark = topic.remark or "the strategy and the odds"
    return ExportPage(topic.name, topic.title, remark, parts, facts, data)


def sections(games: Sequence[GameAnswers]) -> list[list[GameAnswers]]:
    """The games in runs that have one goal: a turn, rounds at several tables, or a match."""
    runs = (list(run) for _, run in groupby(games, lambda game: game.setup.goal.name))
    return [run[:1] if run[0].setup.goal.solo else run for run in runs]


def summary(section: Sequence[GameAnswers], answers: Answers) -> str:
    game = section[-1]
    if game.setup.goal.solo:
        return turn_summary(game, answers)
    return f"{admiral_summary(game)} {round_summary(section)}".strip()


def _evidence(
    topic: Topic, section: Sequence[GameAnswers], answers: Answers, first: Topic
) -> Iterator[PagePart]:
    """What follows a section's summary: the rules, and the tables and pictures that show it."""
    setup = section[-1].setup
    yield say(f"{rules_line(section)}.", tone="quiet")
    if setup.goal.solo:
        yield from turn_parts(_stem(topic.name, section[0]), section[0], answers)
        return
    if setup.first_to and setup.prizes[0] >= setup.first_to:
        yield say(f"The first prize reaches {setup.first_to}, so this match is one round long.")
    rounds = [answers(other) for other in first.setups if not other.goal.solo]
    has_card = setup.rules.has_choices and bool(section[-1].policy.card)
    is_known = topic is not first and has_card and plays_alike(section, rounds)
    same_as = f'for winning a single round, on the page "{first.title}"' if is_known else ""
    if race := section[-1].race:
        yield from (Line(Question(command, setup).command_line()) for command in ("table", "match"))
        yield from Endgame(race).parts(topic.name)
        return
    yield from round_parts(topic.name, section, same_as)


def _stem(name: str, game: GameAnswers) -> str:
    """The start of the names of a game's files."""
    setup = game.setup
    if setup.goal.solo:
        styled = "" if setup.style.plays_for_goal else "-in-style"
        goal = "" if setup.goal.is_mean else f"-{setup.goal.name}"
        return name + goal + styled
    return f"{name}-{game_name(setup).replace(',', '').replace(' ', '-')}"


def _data(name: str, game: GameAnswers) -> Iterator[tuple[str, Document]]:
    stem = _stem(name, game)
    yield f"{stem}-policy", game.policy.document()
    if game.setup.goal.solo:
        yield f"{stem}-odds", game.odds.document()
    else:
        yield f"{stem}-seats", game.seats.document()
