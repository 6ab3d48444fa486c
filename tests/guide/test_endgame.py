"""The sentences about the end of a race for cargo."""

import re

import pytest

import solver
from solver.guide.endgame import Endgame
from solver.guide.games import GameAnswers
from solver.output.document import Paragraph, Table

RACE = {"scoring": "cargo", "players": 2, "first_to": 15}
INTRODUCTIONS = 2  # paragraphs, before the picture and under the heading


def parts(**rules):
    race = GameAnswers(solver.match(**RACE, **rules).question.setup).race
    return list(Endgame(race).parts("race"))


def test_the_plain_race_has_all_four_sentences():
    assert sum(isinstance(part, Paragraph) for part in parts()) == INTRODUCTIONS + 4


@pytest.mark.parametrize(
    "rules",
    [{"bonus": 1}, {"leader_sets_rolls": True}, {"reroll": "one"}],
    ids=str,
)
def test_rules_that_the_sentences_do_not_allow_for_get_only_the_table(rules):
    kinds = list(map(type, parts(**rules)))
    assert Table in kinds and kinds.count(Paragraph) == INTRODUCTIONS


@pytest.mark.slow
def test_the_exported_endgame_is_what_advise_says(tmp_path):
    options = RACE | {"first_to": 30}
    solver.export(tmp_path, format="text", **options)
    page = (tmp_path / "tables/summed-cargo.txt").read_text(encoding="utf-8")

    def action(total, **where):
        return (
            solver.advise(cargo=total, rolls_left=1, **options, **where)
            .positions[0]
            .moves[0]
            .action
        )

    need = int(re.search(r"has not finished, and you need (\d+) or less", page)[1])
    ending = {"standings": (25, 30 - need), "scores": [0]}
    assert [action(need - 1, **ending), action(need, **ending)] == ["reroll", "stop"]
    lead = int(re.search(r"has finished and leads by (\d+) or less", page)[1])
    level = [action(gap, standings=(22, 31 - gap), scores=[9]) for gap in (lead, lead + 1)]
    assert level == ["reroll", "stop"]
    wanted = int(re.search(r"both need 2, re-roll anything below (\d+)", page)[1])
    assert [action(n, standings=(28, 28)) for n in (wanted - 1, wanted)] == ["reroll", "stop"]
