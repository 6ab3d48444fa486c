"""How to play a race for cargo between two players.

Every sentence is read off the solved race, and is left out where the rules make it untrue.
A player's need is the number of points between their total and the finishing line.
"""

from collections.abc import Callable, Iterator
from itertools import takewhile

from solver.answers.question import Question
from solver.guide.advice import first_rule
from solver.guide.games import GameAnswers, Topic
from solver.guide.page import PagePart, source
from solver.output.document import Heading, say
from solver.plots.race import Race, race_picture

_FIRST, _SECOND = 0, 1  # the seats of a round


def race_parts(topic: Topic, game: GameAnswers, race: Race) -> Iterator[PagePart]:
    setup, rules = game.setup, game.setup.rules
    if rule := first_rule(game):
        yield say(f"On the first turn of a race between two players, {rule}")
    yield say("From then on, the best move depends on both totals, as the picture shows.")
    caption = f"Two players race to {setup.first_to}, and you are about to start a round."
    if not rules.plays_by_total:
        caption += " Some lower cargoes are worth keeping too."
    picture = race_picture(race, 1, both_seats=False)._replace(title="The race")
    yield topic.picture(f"{topic.name}-race", picture, caption)
    yield source(game.policy.question)
    yield source(Question("plot", setup, {"output": "race.png"}, words=("race",)))
    # The sentences take a cargo's total to be its score, and the rival to have every roll.
    is_plain = rules.plays_by_total and rules.scores_by_total and not rules.bonus
    if is_plain and not setup.leader_sets_rolls and (sentences := list(_endgame(race))):
        yield Heading("The endgame")
        yield say(
            "Near the finish, think of how many points you and your rival still need. This advice "
            "is for a cargo with one roll left."
        )
        yield from map(say, sentences)


def _endgame(race: Race) -> Iterator[str]:
    setup = race.question.setup
    line, totals = setup.first_to or 0, setup.rules.totals
    needs = range(totals[0], min(totals[-1], line) + 1)

    def stops_at(seat: int, need: int, rivals_need: int) -> int:
        return race.seats[seat][line - need, line - rivals_need].stops_at[0]

    def up_to(holds: Callable[[int], bool]) -> int:
        """The largest need up to which something always holds, or 0."""
        return max(takewhile(holds, needs), default=0)

    def goes_for_line(seat: int, rivals_needs: range) -> int:
        return up_to(lambda need: {stops_at(seat, need, n) for n in rivals_needs} == {need})

    if most := goes_for_line(_FIRST, range(totals[-1] + 1, line + 1)):
        yield (
            f"If you start the round, your rival needs more than {totals[-1]} and you need {most} "
            "or less, keep any cargo that gets you home, and re-roll any other."
        )
    if needs and needs[0] < (wanted := stops_at(_FIRST, needs[0], needs[0])) <= totals[-1]:
        yield (
            "If you start the round and your rival is close too, getting home is not enough, since "
            f"your rival has a turn to come. When you both need {needs[0]}, re-roll anything below "
            f"{wanted}."
        )
    if most := goes_for_line(_SECOND, range(1, line + 1)):
        yield (
            f"If you go second, your rival has not finished and you need {most} or less, keep any "
            "cargo that gets you home, and re-roll any other."
        )
    if setup.finish_round and (lead := up_to(lambda gap: stops_at(_SECOND, gap, 0) == gap + 1)):
        larger = [gap for gap in needs if gap > lead]
        if larger and all(stops_at(_SECOND, gap, 0) == gap for gap in larger):
            yield (
                f"If your rival has finished and leads by {lead} or less, re-roll anything that "
                "does not put you ahead. Against a larger lead, settle for drawing level."
            )
