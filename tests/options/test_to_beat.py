"""The short way gives what every table that fits it gives."""

import pytest
from hypothesis import given, strategies as st

import solver
from solver.game.ties import TIES

SMALL = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 2, "reroll": "any"}
GOALS = [{"ties": name} for name in TIES] + [{"goal": "pot"}, {"goal": "points", "prizes": 2}]


@given(st.sampled_from(GOALS), st.integers(1, 2), st.integers(0, 1), st.data())
def test_the_scores_that_are_left_out_do_not_matter(goal, holders, after, data):
    behind = data.draw(st.lists(st.sampled_from([0, 2, 3]), max_size=2))
    scores = data.draw(st.permutations([4] * holders + behind))
    game = SMALL | goal | {"players": len(scores) + 1 + after, "repeats": 1}
    short, long = (
        solver.odds(to_beat=[4] * holders, after=after, **game),
        solver.odds(scores=scores, **game),
    )
    assert (short.value, short.distribution) == (long.value, long.distribution)


@pytest.mark.parametrize("ties", [name for name, rule in TIES.items() if not rule.replays])
def test_without_replays_the_players_need_not_be_given(ties):
    long = solver.odds(players=5, scores=(3, 4, 0), ties=ties, **SMALL)
    assert solver.odds(to_beat=4, after=1, ties=ties, **SMALL).value == long.value


def test_where_nobody_is_left_out_every_goal_is_answered():
    game = {"players": 3, "first_to": 2, "standings": (1, 0, 1)}
    assert solver.odds(to_beat=9, after=1, **game) == solver.odds(scores=9, **game)


def test_a_leader_who_cannot_hold_the_score_has_less():
    game = {"players": 3, "bonus": "1/2", "leader_sets_rolls": True, "leader_used": 2}
    assert (
        solver.odds(to_beat=9, after=0, **game).value == solver.odds(scores="8.5,9", **game).value
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--ties replay", "--players 2 --scores 9"),
        ("--goal pot --repeats 0", "--players 2 --scores 9"),
        ("--players 3 --goal avoid-last", "--players 3 --scores 9,0"),
        ("--players 3 --goal points", "--scores 9,0"),
        ("--players 3 --after 0 --prizes 2 --bust-prize -1", "--players 3 --scores 9,0"),
        ("--players 4", "--after 0 to --after 2"),
        ("--players 3 --first-to 2", "--scores 9,0"),
        ("--players 3 --ties turn --styles best,score,best", "who holds"),
        ("--players 2 --after 1", "--players 3 or more"),
        ("--players 3 --scores 9", "only one"),
        ("--after 1000000000000", "limit"),
    ],
)
def test_what_the_short_way_leaves_open_is_refused(scc, line, words):
    status, out, err = scc(f"odds --to-beat 9 {line}")
    assert (status, out) == (2, "") and words in err


def test_a_rules_file_gives_the_players_unless_they_are_too_few(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("players = 4")
    assert solver.odds(rules=path, to_beat=9, after=1).settings["scores"] == (9, 0)
    assert solver.odds(rules=path, to_beat=9, after=4).settings["players"] == 6


def test_an_answer_for_every_seat_needs_to_know_who_holds_the_score(scc):
    run = scc("round --to-beat 9 --after 1 -p 4")
    assert run.status == 2 and "--players 4 --scores 9,0" in run.err
    short, long = scc("round --to-beat 9 --after 2"), scc("round -p 4 --scores 9")
    assert short.out == long.out != ""
