import shlex
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings, strategies as st

import solver
from solver.check import verify as verifying
from solver.engine.cargo_table import NO_REROLL
from solver.engine.turn import Turn

TINY = Fraction(1, 10**60)


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ("", "160042333703/39182082048"),
        ("--variant shifting-cargo", "162734128295/39182082048"),
        ("--variant dropping-anchor", "170341113047/39182082048"),
        ("--reroll any", "169123624727/39182082048"),
        ("--reroll none", "136499708327/39182082048"),
        ("--players 2", "252987300991876730165/511745184538734624768"),
        ("--cargo 2,4 -r 1", "7"),
        ("--players 3 --ties turn", "0.325105"),
        ("--players 3 --ties turn --repeats 1", "0.325314"),
        ("--players 2 --styles best,score", "0.501663"),
        ("--players 2 --goal pot --leader-sets-rolls", "1.041766"),
        ("--players 2 --first-to 3", "0.497886"),
        ("--players 3 --first-to 3 --variant admirals-choice", "0.331069"),
    ],
)
def test_the_checker_arrives_at_the_known_figures(scc, options, first):
    answer = scc(f"verify {options} --format json").json
    assert answer["ok"] is True
    value = Fraction(answer["values"][0])
    assert (round(value, 6) if "." in first else value) == Fraction(first)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        "65422 --to-beat 9,9 --after 1",
        "--held 6 -r 2 --target 9 --style reckless",
        "--thrown 5,3,2,2 --held 6 -r 1",
        "--rolls-left 2 --low --reroll any",
        "--rolls 1",
        "--players 8",
        "--players 3 --scores 7,7,7 --ties turn --goal avoid-last",
        "--players 3 --goal score --scores 8 --bonus 1/3 --leader-sets-rolls --leader-used 3",
        "--players 2 --goal pot --repeats 2 --styles best,score",
        "--players 3 --first-to 2 --standings 1,0,0 --admiral 1",
        "--players 3 --ties turn --repeats 1 --styles best,score,best --bonus 1/2 --rolls 2 "
        "--leader-sets-rolls",
    ],
)
def test_every_kind_of_question_is_taken_and_can_be_cited(scc, options):
    answer = scc(f"verify {options} --format json --cite").json
    assert answer["ok"]
    again = answer["citation"].split(": scc-solve verify ")[-1]
    assert scc("verify", *shlex.split(again), "--format", "json", "--cite").json == answer


@st.composite
def games(draw):
    """Small dice, so that ties and equal moves are common."""
    players = draw(st.integers(2, 3))
    goal = draw(st.sampled_from(["score", "win", "avoid-last", "points", "pot", "match"]))
    styles = st.sampled_from(["best", "best", "score", "stop-at:4"])
    options = {"dice": 3, "faces": 3, "sequence": "3", "players": players, "goal": goal}
    options |= draw(st.sampled_from([{}, {"low": True}, {"bonus": "1/2"}]))
    choices = {
        "rolls": st.integers(1, 3),
        "reroll": st.sampled_from(["both", "one", "any", "none"]),
        "ties": st.just("replay") if goal == "pot" else st.sampled_from(["roll", "turn", "replay"]),
        "repeats": st.none() | st.integers(0, 2),
        "leader_sets_rolls": st.booleans(),
        "styles": st.lists(styles, min_size=players, max_size=players),
        "starter": st.sampled_from(["rotate", "fixed", "winner", "admiral"]),
        "prizes": st.sampled_from(["1", "2,1"]),
        "rounds": st.just(2 if goal == "match" else None),
    }
    return options | draw(st.fixed_dictionaries(choices))


@pytest.mark.slow
@given(games())
@settings(max_examples=25)
def test_the_solver_passes_the_checker_and_the_dice(options):
    try:
        result = solver.verify(**options)
    except solver.QuestionError as error:
        assume("no limit" not in str(error))
        raise
    assert result.ok, result.fault
    for row in solver.simulate(**options, games=400, seed=1).estimates:
        assert abs(row.exact - row.estimate) <= row.high - row.low


def test_it_says_what_it_checked(scc):
    text = scc("verify --players 2 --variant long-voyage --styles best,cautious").out
    assert text.startswith("Verified.\n")
    for words in "earns the stated", "No change of move", "their style", "chance 1", "every pot":
        assert words in text


def test_a_position_is_shown_with_what_it_remembers(scc):
    text = scc("verify --reroll locked --cargo 2,5 --locked 5 --rolls-left 1 --rolls 4").out
    assert "Cargo 2,5 (5 locked), 1 roll left" in text


def test_a_wrong_move_in_the_engine_gives_status_1(scc, monkeypatch):
    solve = Turn.solve

    def timid(turn, worth):
        best = solve(turn, worth)
        return best._replace(
            moves=(best.moves[0], (NO_REROLL, *best.moves[1][1:]), *best.moves[2:])
        )

    monkeypatch.setattr(Turn, "solve", timid)
    run = scc("verify")
    assert run.status == 1
    assert "With cargo 1,1 and 1 roll left, the policy stops" in run.out
    assert '"ok": false' in scc("verify --players 2 --first-to 2 --format json").out


@pytest.mark.parametrize(
    "wrong",
    [
        {"values": lambda now: ()},
        {"values": lambda now: {}[now]},
        {"strategy": lambda now: lambda *_: None},
        {"starter": lambda table, admiral: 7},
    ],
)
def test_a_claim_that_is_missing_or_malformed_fails_with_a_reason(scc, monkeypatch, wrong):
    honest = verifying.claims
    monkeypatch.setattr(verifying, "claims", lambda *game: honest(*game)._replace(**wrong))
    run = scc("verify --players 2 --first-to 2 --starter admiral")
    assert (run.status, run.err) == (1, "")
    assert run.out.startswith("Not verified") and "no usable answer" in run.out


def nudged(values):
    return values[0] + TINY, *values[1:]


def first_changed(items, **changes):
    return replace(items[0], **changes), *items[1:]


def with_moves(answer, change):
    moves = change(answer.positions[0].moves)
    return replace(answer, positions=first_changed(answer.positions, moves=moves))


def last_nudged(moves):
    return *moves[:-1], replace(moves[-1], value=moves[-1].value + TINY)


ADMIRAL = "--players 2 --first-to 2 --standings 1,0 --admiral 1"
PLANTS = [
    ("round_values", "--players 2", lambda a: replace(a, values=nudged(a.values)), "seat 1"),
    ("round_values", "--players 2", lambda a: replace(a, tie=a.tie + TINY), "chance of a tie"),
    (
        "match_values",
        "--players 2 --rounds 2",
        lambda a: replace(a, values=nudged(a.values)),
        "seat",
    ),
    (
        "match_values",
        "--players 2 --first-to 2",
        lambda a: replace(a, grid=first_changed(a.grid, value=TINY)),
        "0 rounds to 0",
    ),
    ("turn_odds", "", lambda a: replace(a, variance=a.variance + TINY), "variance"),
    ("turn_odds", "", lambda a: replace(a, crew_by_roll=nudged(a.crew_by_roll)), "crew in 1 roll"),
    (
        "turn_odds",
        "--players 2 --leader-sets-rolls",
        lambda a: replace(a, endings=first_changed(a.endings, value=TINY)),
        "ending on 0",
    ),
    ("turn_odds", "--held 6 -r 2", lambda a: replace(a, distribution={}), "chance of the score"),
    ("policy_table", "", lambda a: with_moves(a, last_nudged), "the move that stops"),
    ("policy_table", "", lambda a: with_moves(a, lambda moves: moves[::-1]), "gains 5"),
    (
        "policy_table",
        "",
        lambda a: replace(a, thresholds={1: a.thresholds[2]} | {2: a.thresholds[1]}),
        "thr",
    ),
    ("advice_for", "--cargo 6", lambda a: with_moves(a, last_nudged), "answer of advise"),
    (
        "advice_for",
        "--cargo 6 -r 1",
        lambda a: with_moves(a, lambda moves: first_changed(moves, best=False)),
        "marked as best",
    ),
    (
        "admiral_choices",
        ADMIRAL,
        lambda a: replace(a, choices=first_changed(a.choices, value=TINY)),
        "if seat 1 starts",
    ),
    (
        "admiral_choices",
        ADMIRAL,
        lambda a: replace(a, choices=first_changed(a.choices, best=True)),
        "wrongly marked",
    ),
]


@pytest.mark.parametrize(("question", "options", "plant", "fault"), PLANTS)
def test_a_wrong_figure_in_an_answer_gives_status_1(
    scc, monkeypatch, question, options, plant, fault
):
    honest = getattr(verifying, question)
    monkeypatch.setattr(verifying, question, lambda *asked: plant(honest(*asked)))
    run = scc(f"verify {options}")
    assert run.status == 1
    assert run.out.startswith("Not verified")
    assert fault in " ".join(run.out.split())


@pytest.mark.parametrize("options", ["--dice 100", "--players 5 --first-to 12"])
def test_too_large_a_check_is_refused(scc, options):
    run = scc(f"verify {options}")
    assert (run.status, run.out) == (2, "")
    assert "--unlimited" in run.err


def test_a_position_has_no_place_between_rounds(scc):
    run = scc(f"verify {ADMIRAL} --cargo 6")
    assert run.status == 2
    assert "--cargo 6: the Admiral chooses between rounds" in run.err
