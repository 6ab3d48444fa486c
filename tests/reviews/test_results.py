"""Who won the evening, and who is up."""

import re

import pytest

import solver
from solver.answers.solution import Solution
from solver.options.given import read_options
from solver.reviews.reading import read_record
from solver.reviews.review import values_by_turn

NIGHT = "A: 9\nB: 3\nC: 0\nB: 8\nC: 4\nA: 12\nC: 5\nA: 2\nB: 7\n"
TIED = "A: 9\nB: 9\nC: 3\n"
JOINS = "players: A, B, C, D\nA: 3\nB: 4\nC: 5\nD: 6"
MATCHES = "A: 9\nB: 3\nB: 3\nA: 9\nB: 9\nA: 3\nA: 3\nB: 9\nplayers: B, C\nC: 9\nB: 3"


@pytest.mark.parametrize(
    "text, options, results, verdict",
    [
        (NIGHT, {}, [2, 1, 0], "A won 2 of 3 rounds."),
        (NIGHT + "A: 12", {}, [2, 1, 0], "A won 2 of 3 rounds. The last round is unfinished."),
        (NIGHT, {"goal": "pot"}, [3, 0, -3], "Antes after 3 pots: A up 3, B even, C down 3."),
        (NIGHT, {"goal": "points"}, [7, 7, 4], "A and B came first, with 7 each after 3 rounds."),
        (NIGHT, {"goal": "avoid-last"}, [2, 3, 1], "C lost 2 of 3 rounds."),
        (NIGHT, {"goal": "score"}, [23, 18, 9], "A came first, with 23 after 3 rounds."),
        (NIGHT, {"prizes": "5,1"}, [10, 7, 1], "A came first, with 10 after 3 rounds."),
        (NIGHT, {"pot": 6}, [6, 0, -6], "Antes after 3 pots: A up 6, B even, C down 6."),
        (NIGHT, {"low": True}, [1, 1, 1], "A, B and C won 1 each of 3 rounds."),
        ("A: 9\nB: 3\nC: X", {"low": True}, [0, 1, 0], "B won the round."),
        ("A: 9\nB: 3", {"low": True, "goal": "score"}, [9, 3], "B came first, with 3 after"),
        (TIED + JOINS, {"goal": "pot"}, [-2, -2, -2, 6], "Antes after 1 pot: D up 6, A down 2"),
        (TIED, {}, [0.5, 0.5, 0], "A and B won 0.5 each of 1 round."),
        (TIED + "winner: B", {}, [0, 1, 0], "B won the round."),
        (TIED, {"first_to": 1}, [0.5, 0.5, 0], "A and B won 0.5 each of 1 match."),
        (TIED, {"ties": "lose"}, [0, 0, 0], "Nobody won in 1 round."),
        ("A: 3\nB: 3\nwinner: A", {"goal": "avoid-last"}, [1, 0], "B lost 1 of 1 round."),
        ("A: 3\nB: 3\nC: 3\nloser: C", {"goal": "avoid-last"}, [1, 1, 0], "C lost 1 of 1 round."),
        (TIED, {"goal": "pot"}, [0, 0, 0], "No pot was finished. A pot of 3 antes is still open"),
        (TIED + "B: 2\nC: 3\nA: 2", {"goal": "pot"}, [-2, -2, 4], "Antes after 1 pot: C up 4"),
        (MATCHES, {"first_to": 2}, [1, 1, 0], "A and B won 1 each of 2 matches. The unfinished"),
        ("A: 9\nB: 3\nA: 9\nB: 3", {"first_to": 2, "standings": "1,1"}, [1, 0], "A won the match."),
    ],
)
def test_the_review_opens_with_the_result(review, text, options, results, verdict):
    result = review(text, **options)
    assert [player.result for player in result.players] == results
    assert result.render().startswith(verdict)


def test_the_costliest_mistakes_come_first(review):
    text = review("65444 11\n65466 []11 11\n65455 []11", goal="score").render()
    assert re.findall(r"Line (\d), Player, with cargo (\d)", text) == [*zip("13231", "11654")]


def test_luck_and_cost_are_in_the_unit_of_the_result(review):
    result = review("A: 65466\nB: 65411\nB: 3\nA: 12")
    luck = f"+{float(result.players[0].luck):.2f}"
    assert luck in result.render() and "Luck is in rounds" in result.render()
    assert "Luck is in antes" in review("A: 9\nB: 3", goal="pot").render()


def test_the_review_of_a_sheet_names_who_started(review):
    assert "A started, and the start rotates." in review("A,B\n9,3").render()
    assert "A started, and the start moves back." in review("A,B\n9,3", starter="back").render()
    assert "started" not in review("A: 9\nB: 3").render()


def test_skill_is_the_cost_for_each_decision(review):
    ann, bob = review("Ann: 65466 11 11\nBob: 9\nAnn: 65411\nBob: 3").players
    assert (ann.decisions, ann.cost_per_decision) == (3, ann.cost / 3) and ann.cost
    assert bob.cost_per_decision is None


def test_each_table_is_graded_as_its_own_game(review):
    parts = "A: 65424\nB: 65411", "B: 65424 11\nC: 65433\nD: 65455"
    whole = review(f"{parts[0]}\nplayers: B, C, D\n{parts[1]}")
    apart = [move.cost for part in parts for move in review(part).decisions]
    assert [move.cost for move in whole.decisions] == apart and any(apart)


def test_the_chances_follow_people_from_match_to_match(path):
    path.write_text(MATCHES)
    setup, record = read_record(read_options(solver.review, {"record": path, "first_to": 2}))
    values = list(values_by_turn(record, Solution(setup)))
    first, second = solver.match(players=2, first_to=2).values
    assert values[0] == (first, second, 0) and values[4] == (1, 0, 0) and values[8] == (0, 1, 0)
    ahead, behind = solver.match(players=2, first_to=2, scores=9).values
    assert values[9] == (0, behind, ahead)
