"""The strategy card: the whole game in brief."""

from collections.abc import Iterator, Sequence

from solver.answers.chart import CHART_HEADER, chart_records
from solver.answers.question import Question
from solver.game.crew import Crew
from solver.game.setup import Setup
from solver.game.styles import BEST
from solver.guide.advice import advice_parts, card_parts, find_card, first_rule
from solver.guide.explain import aim, introduction, table_rules
from solver.guide.games import Answers, GameAnswers, Topic
from solver.guide.page import ExportPage, Fact, PagePart, in_series, percent, source, spelt_out
from solver.output.document import Bullet, Bullets, Cell, Document, Heading, Table, say
from solver.output.wording import capitalised

_MOST_ROLLS_LEFT = 3  # in the table of the chances of a crew, which has to fit a phone


def strategy_page(topics: Sequence[Topic], house: Setup, answers: Answers) -> ExportPage:
    """How to play the first topic, and a line for each other topic's single turn."""
    # For each goal, the last game has the most players.
    largest = {setup.goal.name: answers(setup) for setup in topics[0].setups}
    own = sorted(largest.values(), key=lambda game: game.setup.goal.is_mean)

    def parts() -> Iterator[PagePart]:
        yield introduction(house.rules)
        for game in own:
            yield from _goal_parts(game, answers)
        turns = {t.title: answers(t.setups[0]) for t in topics[1:] if t.setups[0].goal.solo}
        if turns:
            yield say("Some variants change that rule.")
            yield Bullets([Bullet(name, first_rule(game) or "") for name, game in turns.items()])
            yield from (source(game.policy.question) for game in turns.values())
        yield from _crew_parts(house)

    def data() -> dict[str, Document]:
        policy = max((game.table for game in own), key=lambda table: bool(table.chart))
        chart = Document([], policy, lambda: chart_records(policy.chart), header=CHART_HEADER)
        return {"strategy-card": chart}

    return ExportPage("strategy-card", "Strategy card", "the few rules to remember", parts, data)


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
        name = in_series(list(map(str, held))) if held else "nothing"
        rows.append([name, *(percent(crew.chance(held, left)) for left in lefts)])
        for left in lefts:
            about = f"chance of a crew with {name} set aside and {spelt_out(left, 'roll')} left"
            asked = Question("odds", house, {"held": held or None, "rolls_left": left})
            yield Fact(about, crew.chance(held, left), asked)
    if rows:
        columns = [capitalised(f"{spelt_out(left, 'roll')} left") for left in lefts]
        yield Table(["Set aside", *columns], rows, "Your chance of a crew")
