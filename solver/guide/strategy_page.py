"""The strategy card: the whole game in brief."""

from collections.abc import Iterator, Sequence

from solver.answers import stopping
from solver.answers.chart import CARD_HEADER, card_records
from solver.answers.phrases import rolls_left
from solver.answers.question import Question
from solver.game.crew import Crew
from solver.game.setup import Setup
from solver.guide.facts import game_facts
from solver.guide.game_page import sections, summary
from solver.guide.games import Answers, GameAnswers, Topic
from solver.guide.page import ExportPage, Fact, PagePart
from solver.guide.rounds import aim, card, rules_line
from solver.guide.turns import moves_table, rerolled
from solver.numerals import listed
from solver.output.document import Block, Cell, Document, Heading, Line, Number, Table, say
from solver.output.wording import capitalised

_MOST_ROLLS_LEFT = 6  # in the table of the chances of a crew


def card_page(topics: Sequence[Topic], house: Setup, answers: Answers) -> ExportPage:
    """The card: how to play the first topic, and a row for each other topic's single turn."""
    own = sections([game for game in map(answers, topics[0].setups) if not game.refusal])
    others = {t.title: answers(t.setups[0]) for t in topics[1:] if t.setups[0].goal.solo}
    parts: list[PagePart] = []
    for section in own:
        if parts:  # the first section stands under the page's title
            parts.append(Heading(capitalised(aim(section[0].setup))))
        parts += [say(summary(section, answers)), *_play(section)]
    facts = [fact for section in own for game in section for fact in game_facts(game)]
    if others:
        parts += _variants_table(others)
        facts += [fact for title, game in others.items() for fact in game_facts(game, title)]
    crew, crew_facts = _crew_chances(house)
    policy = max((section[-1].policy for section in own), key=lambda table: bool(table.card))
    parts += [Heading("The chance of a crew"), crew]
    data = Document([], policy, lambda: card_records(policy.card or ()), header=CARD_HEADER)
    name, remark = "strategy-card", "when to stop, in brief"
    return ExportPage(name, "Strategy card", remark, parts, facts + crew_facts, {name: data})


def _play(section: Sequence[GameAnswers]) -> Iterator[PagePart]:
    game = section[-1]
    yield from moves_table(game.policy) if game.setup.goal.solo else card(section)
    yield say(f"{rules_line(section)}.", tone="quiet")
    if not game.setup.goal.solo:
        yield Line(game.policy.question.command_line())


def _variants_table(turns: dict[str, GameAnswers]) -> Iterator[Block]:
    rows: list[list[Cell]] = [
        [
            title,
            stopping.listing(game.setup.rules, game.policy.stops),
            rerolled(game.policy),
            Number(game.odds.mean, bare=True, places=2),
        ]
        for title, game in turns.items()
    ]
    yield Heading("Variants, for the best average score")
    yield Table(["Game", "Stop on", "Otherwise re-roll", "Mean score"], rows)


def _crew_chances(house: Setup) -> tuple[Table, list[Fact]]:
    rules, crew = house.rules, Crew(house.rules)
    lefts = range(1, min(rules.rolls, _MOST_ROLLS_LEFT) + 1)
    rows: list[list[Cell]] = []
    facts = []
    for held in crew.stages if rules.rolls > 1 else [()]:
        name = listed(held) or "nothing"
        most_left = rules.rolls - 1 if held else rules.rolls
        chances = {left: crew.chance(held, left) for left in lefts if left <= most_left}
        cells = (Number(chance, chance=True, bare=True, places=1) for chance in chances.values())
        rows.append([name, *cells, *[""] * (len(lefts) - len(chances))])
        for left, chance in chances.items():
            where = {"held": held or None, "rolls_left": left if left < rules.rolls else None}
            about = f"chance of a crew with {name} set aside and {rolls_left(left)}"
            facts.append(Fact(about, chance, Question("odds", house, where).command_line()))
    return Table(["Set aside", *map(rolls_left, lefts)], rows), facts
