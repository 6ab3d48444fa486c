"""The page of a named variant, or of a house game."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from solver.guide import rounds
from solver.guide.advice import advice_parts
from solver.guide.endgame import race_parts
from solver.guide.explain import GAME, aim, introduction, table_rules
from solver.guide.games import Answers, GameAnswers, Topic
from solver.guide.page import ExportPage, PagePart
from solver.guide.turns import turn_parts
from solver.output.document import Document, Heading, say


def game_page(topic: Topic, answers: Answers) -> ExportPage:
    games = [answers(setup) for setup in topic.setups]

    def parts() -> Iterator[PagePart]:
        rules = topic.setups[0].rules
        if topic.remark:
            yield say(
                f"{topic.title} is a variant of the dice game {GAME}, in which {topic.remark}."
            )
        yield introduction(rules, "") if topic.remark else introduction(rules)
        for _, same_goal in groupby(games, lambda game: game.setup.goal.name):
            yield from _section(topic, list(same_goal), answers)

    def data() -> dict[str, Document]:
        documents = {}
        for game in games:
            kind, answer = ("odds", game.odds) if game.setup.goal.solo else ("seats", game.seats)
            documents[f"{_stem(topic, game)}-policy"] = game.table.document()
            documents[f"{_stem(topic, game)}-{kind}"] = answer.document()
        return documents

    remark = topic.remark or "when to stop, what you will score, and which seat is best"
    return ExportPage(topic.name, topic.title, remark, parts, data)


def _section(topic: Topic, games: Sequence[GameAnswers], answers: Answers) -> Iterator[PagePart]:
    """`games` have one goal. The advice is for the last, which has the most players."""
    game = games[-1]
    yield Heading(f"Playing {aim(game.setup)}")
    if game.setup.goal.solo:
        yield from turn_parts(topic, _stem(topic, games[0]), games[0], answers)
        return
    yield say(table_rules(game.setup))
    yield from rounds.admiral_parts(game)
    yield from race_parts(topic, game, game.race) if game.race else advice_parts(games)
    yield from rounds.places_parts(game, answers)
    yield from rounds.ties_parts(games)
    yield from rounds.lead_parts(game)
    yield from rounds.seats_parts(topic, games)


def _stem(topic: Topic, game: GameAnswers) -> str:
    """The start of the names of a game's files."""
    setup = game.setup
    if not game.setup.goal.solo:
        return f"{topic.name}-{game.name.replace(',', '').replace(' ', '-')}"
    styled = "" if setup.style.plays_for_goal else "-in-style"
    return topic.name + ("" if setup.goal.is_mean else f"-{setup.goal.name}") + styled
