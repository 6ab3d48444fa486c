"""The sentences about the end of a race for cargo."""

import re

import pytest

import solver
from solver.guide.game_page import race_parts
from solver.guide.games import GameAnswers, Topic
from solver.output.document import Paragraph

RACE = {"scoring": "cargo", "players": 2, "first_to": 15}


def page(**options):
    game = GameAnswers(solver.match(**options).question.setup)
    parts = race_parts(Topic("race", "Race", "", (game.setup,)), game, game.race)
    return " ".join(part.parts[0] for part in parts if isinstance(part, Paragraph))


@pytest.mark.parametrize(
    "rules", [{"bonus": 1}, {"leader_sets_rolls": True}, {"reroll": "one"}], ids=str
)
def test_rules_that_the_sentences_do_not_allow_for_get_no_endgame(rules):
    assert "Near the finish" in page(**RACE)
    assert "Near the finish" not in page(**RACE, **rules)


@pytest.mark.slow
def test_the_endgame_is_what_advise_says():
    options = RACE | {"first_to": 30}
    text, policy = page(**options), solver.Game(**options).solve()

    def number(pattern):
        return int(re.search(pattern, text)[1])

    def actions(*totals, **where):
        advice = (policy.advise(cargo=total, rolls_left=1, **where) for total in totals)
        return [each.positions[0].moves[0].action for each in advice]

    need = number(r"needs more than 12 and you need (\d+) or less")
    assert actions(need - 1, need, standings=(30 - need, 17)) == ["reroll", "stop"]
    wanted = number(r"both need 2, re-roll anything below (\d+)")
    assert actions(wanted - 1, wanted, standings=(28, 28)) == ["reroll", "stop"]
    need = number(r"has not finished and you need (\d+) or less")
    assert actions(need - 1, need, standings=(25, 30 - need), scores=[0]) == ["reroll", "stop"]
    lead = number(r"has finished and leads by (\d+) or less")
    level = [actions(gap, standings=(22, 31 - gap), scores=[9]) for gap in (lead, lead + 1)]
    assert level == [["reroll"], ["stop"]]
