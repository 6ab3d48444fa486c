"""The strategy card: the whole game in brief."""

from collections.abc import Iterator, Sequence

from solver.answers.question import Question
from solver.game.crew import Crew
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.guide.advice import advice_parts, card_parts, find_card, first_rule
from solver.guide.explain import aim, introduction, table_rules
from solver.guide.games import Answers, GameAnswers, Topic
from solver.guide.page import ExportPage, Fact, PagePart, percent, source, spelt_out
from solver.output.document import Bullet, Bullets, Cell, Heading, Table, say
from solver.output.wording import capitalised
from solver.reviews.words import in_prose

_MOST_ROLLS_LEFT = 3  # in the table of the chances of a crew, which has to fit a phone


def strategy_page(topics: Sequence[Topic], house: Setup, answers: Answers) -> ExportPage:
    """How to play the first topic, and a line for each other topic's single turn."""
    # For each goal, the last game has the most players.
    largest = {setup.goal.name: answers(setup) for setup in topics[0].setups}
    own = sorted(largest.values(), key=lambda game: game.setup.goal.is_mean)
    parts = [introduction(house.rules), *(p for game in own for p in _goal_parts(game, answers))]
    turns = {t.title: answers(t.setups[0]) for t in topics[1:] if t.setups[0].goal.solo}
    if turns:
        parts.append(say("Some variants change that rule."))
        parts.append(Bullets([Bullet(name, first_rule(g) or "") for name, g in turns.items()]))
        parts += (source(game.policy.question) for game in turns.values())
    parts += _crew_parts(house)
    return ExportPage("strategy-card", "Strategy card", "the few rules to remember", parts)


def _goal_parts(game: GameAnswers, answers: Answers) -> Iterator[PagePart]:
    setup = game.setup
    yield Heading(f"Playing {aim(setup)}")
    if setup.goal.solo:
        yield from advice_parts([answers(setup._replace(styles=(BEST,)))])
        return
    yield say(table_rules(setup))
    card = find_card(setup)
    yield from card_parts(setup, card) if card else advice_parts([game])


def _crew_parts(house: Setup) -> Iterator[PagePart]:
    crew, rolls, question = Crew(house.rules), house.rules.rolls, Question("odds", house)
    lefts, start = range(1, min(rolls - 1, _MOST_ROLLS_LEFT) + 1), crew.chance((), rolls)
    text = f"Until you have a crew there is nothing to decide. You get one in {percent(start)} of "
    yield Heading("Will you get a crew?")
    yield say(text + ("turns, and every die that you set aside helps." if lefts else "turns."))
    yield source(question)
    yield Fact("chance of a crew", start, question)
    rows: list[list[Cell]] = []
    for held in crew.stages if lefts else ():
        name = in_prose(list(map(str, held))) if held else "nothing"
        rows.append([name, *(percent(crew.chance(held, left)) for left in lefts)])
        for left in lefts:
            about = f"chance of a crew with {name} set aside and {spelt_out(left, 'roll')} left"
            asked = Question("odds", house, {"held": held or None, "rolls_left": left})
            yield Fact(about, crew.chance(held, left), asked)
    if rows:
        columns = [capitalised(f"{spelt_out(left, 'roll')} left") for left in lefts]
        yield Table(["Set aside", *columns], rows, "Your chance of a crew")
