"""The strategy card: the whole game in brief."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from solver.answers.chart import CHART_HEADER, chart_records
from solver.answers.phrases import rolls_left
from solver.answers.question import Question
from solver.errors import QuestionError
from solver.game.crew import Crew
from solver.game.dice import Dice
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.guide.card.command import Card
from solver.guide.card.command import card as card_command
from solver.guide.explain import aim, introduction, table_rules
from solver.guide.game_page import game_facts, sections
from solver.guide.games import Answers, GameAnswers, Topic
from solver.guide.page import (
    ExportPage,
    Fact,
    PagePart,
    amount,
    goal_gap,
    in_series,
    narrowed,
    percent,
    source,
)
from solver.guide.rounds import advice_parts
from solver.guide.turns import best_play, moves_tables, strategy
from solver.numerals import listed
from solver.output.document import Bullet, Bullets, Cell, Document, Heading, Table, say
from solver.output.wording import capitalised, value_name

_MOST_ROLLS_LEFT = 6  # in the table of the chances of a crew


def strategy_page(topics: Sequence[Topic], house: Setup, answers: Answers) -> ExportPage:
    """How to play the first topic, and a line for each other topic's single turn."""
    own = sections([game for game in map(answers, topics[0].setups) if not game.refusal])
    own.sort(key=lambda section: section[0].setup.goal.is_mean)
    others = {t.title: answers(t.setups[0]) for t in topics[1:] if t.setups[0].goal.solo}
    find_card = cache(lambda: _card(own[0][-1].setup))

    def parts() -> Iterator[PagePart]:
        yield introduction(house.rules)
        if card := find_card():
            yield from _card_parts(own[0][-1].setup, card)
        for section in own:
            if section[0].setup.goal.solo:
                yield from _turn_parts(best_play(section[0], answers))
            else:
                yield from advice_parts(section, after_card=bool(card) and section is own[0])
        if others:
            yield Heading("Variants")
            yield say("A variant changes when to stop. These rules give the best average score.")
            yield Bullets([Bullet(name, strategy(game.policy)) for name, game in others.items()])
            yield from (source(game.policy.question) for game in others.values())
        yield from _crew_parts(house)

    def facts() -> Iterator[Fact]:
        yield from (fact for section in own for game in section for fact in game_facts(game))
        yield from (fact for title, game in others.items() for fact in game_facts(game, title))
        yield from _crew_facts(house)
        if (card := find_card()) and card.cost is not None:
            yield Fact("cost of the rules to remember", card.cost, card.question.command_line())

    policy = max((section[-1].policy for section in own), key=lambda table: bool(table.card))
    data = Document([], policy, lambda: chart_records(policy.card or ()), header=CHART_HEADER)
    name, remark = "strategy-card", "the few rules to remember, and a chart for every case"
    return ExportPage(name, "Strategy card", remark, parts, facts, lambda: {name: data})


def _card(setup: Setup) -> Card | None:
    """The few rules to remember against best play, unless they would take too long to find."""
    if setup.goal.solo or not setup.rules.has_choices or set(setup.styles) != {BEST}:
        return None
    options: dict[str, Any] = Question("card", setup).unusual_options()
    try:
        return card_command(**options)
    except QuestionError:
        return None


def _card_parts(game: Setup, card: Card) -> Iterator[PagePart]:
    setup = card.question.setup  # for a match, that is one round or one turn
    table = f"With {setup.players} players, these" if setup.players > 1 else "These"
    yield Heading("The rules to remember")
    yield say(f"{table_rules(game)} {table} rules settle every move.")
    yield Bullets([Bullet(rule, "") for rule in card.rules])
    cost = "cost you nothing"
    if card.cost:
        size = abs(card.cost)
        cost = f"{'lower' if card.cost > 0 else 'raise'} your {value_name(setup).lower()} by "
        cost += goal_gap(setup, size) if setup.goal.is_chance else amount(size, 4)
        cost += ", on average over the seats" if setup.players > 1 else ""
    yield say(f"Compared with best play, they {cost}.")
    yield source(card.question)


def _turn_parts(game: GameAnswers) -> Iterator[PagePart]:
    yield Heading(f"Playing {aim(game.setup)}")
    yield say(capitalised(strategy(game.policy)))
    yield from moves_tables(game.policy)
    yield source(game.policy.question)


def _crew_cases(house: Setup) -> dict[Dice, range]:
    """What can be set aside, with the rolls that can then be left."""
    rules = house.rules
    stages = Crew(rules).stages if rules.rolls > 1 else [()]
    most = {held: rules.rolls - 1 if held else rules.rolls for held in stages}
    return {held: range(1, min(most[held], _MOST_ROLLS_LEFT) + 1) for held in stages}


def _held_name(held: Dice) -> str:
    return in_series(list(map(str, held))) if held else "nothing"


def _crew_parts(house: Setup) -> Iterator[PagePart]:
    crew, cases = Crew(house.rules), _crew_cases(house)
    lefts = [left for left in cases[()] if left < house.rules.rolls]
    rows: list[list[Cell]] = [
        [_held_name(held), *(percent(crew.chance(held, n)) for n in lefts)] for held in cases
    ]
    yield Heading("The chance of a crew")
    start = percent(crew.chance((), house.rules.rolls))
    text = f"Until you have a crew there is nothing to decide. You get one in {start} of turns."
    yield say(f"{text} The table shows how that changes as the turn goes on." if lefts else text)
    yield from narrowed(Table(["Set aside", *map(rolls_left, lefts)], rows))
    yield source(Question("odds", house))


def _crew_facts(house: Setup) -> Iterator[Fact]:
    crew = Crew(house.rules)
    for held, lefts in _crew_cases(house).items():
        for left in lefts:
            where = {"held": held or None, "rolls_left": left if left < house.rules.rolls else None}
            about = f"chance of a crew with {listed(held) or 'nothing'} set aside and "
            command = Question("odds", house, where).command_line()
            yield Fact(about + rolls_left(left), crew.chance(held, left), command)
