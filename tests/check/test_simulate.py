from fractions import Fraction

import pytest

import solver
from solver.check import limits as check_limits, simulate as simulating
from solver.limits.count import CountLimit

# Small dice and lopsided styles, so that a rule played wrongly moves the values by a lot.
LOPSIDED = {"dice": 2, "faces": 2, "sequence": "2", "players": 3, "bonus": 1}
LOPSIDED |= {"styles": "stop-at:3,best,stop-at:1"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"reroll": "any", "low": True},
        {"target": 9, "held": "6", "rolls_left": 2},
        {"cargo": 6, "rolls_left": 1, "to_beat": 9, "after": 1},
        LOPSIDED | {"goal": "score", "leader_sets_rolls": True},
        LOPSIDED | {"ties": "lose", "goal": "avoid-last"},
        LOPSIDED | {"ties": "turn", "goal": "avoid-last", "leader_sets_rolls": True},
        LOPSIDED | {"ties": "turn", "goal": "points", "repeats": 1},
        LOPSIDED | {"ties": "replay", "scores": "4"},
        LOPSIDED | {"goal": "pot", "pot": 1},
        LOPSIDED | {"first_to": 4, "prizes": "2,1", "ties": "replay", "starter": "winner"},
        LOPSIDED | {"rounds": 3, "standings": "0,1,0", "admiral": 2},
    ],
)
def test_the_dice_agree_with_the_exact_values(options):
    estimates = solver.simulate(**options, games=3000, seed=2).estimates
    assert estimates
    for row in estimates:
        assert row.low <= row.estimate <= row.high
        assert abs(row.exact - row.estimate) <= 0.7 * (row.high - row.low)


def test_the_exact_values_are_those_of_the_other_commands():
    answer, rows = solver.round(players=3), solver.simulate(players=3, games=10).estimates
    assert [row.exact for row in rows] == [*answer.values, answer.tie]
    assert [row.seat for row in rows] == [1, 2, 3, None]


def test_a_seed_repeats_the_games():
    first, again, other = (solver.simulate(games=200, seed=seed) for seed in (7, 7, 8))
    assert first == again
    assert first.estimates != other.estimates


def test_the_citation_repeats_a_run_that_was_given_no_seed(scc):
    answer = scc("simulate --players 2 --games 50 --format json --cite").json
    again = answer["citation"].split(": scc-solve ")[-1]
    assert f"--seed {answer['seed']}" in again
    assert scc(again, "--format", "json", "--cite").json == answer


def test_the_estimate_comes_from_playing_the_policy(scc, monkeypatch):
    honest = simulating.claims

    def stopping(*game):
        return honest(*game)._replace(strategy=lambda now: lambda *_: lambda position: None)

    monkeypatch.setattr(simulating, "claims", stopping)
    value = solver.simulate(games=5000, seed=1).estimates[0]
    assert not value.inside
    assert value.low < Fraction(136499708327, 39182082048) < value.high  # as with no re-rolls
    assert "Outside the confidence interval: Exp" in scc("simulate --games 5000 --seed 1").out


def test_a_rare_crew_that_never_came_is_still_inside():
    rows = solver.simulate(faces=60, rolls=1, games=100, seed=1).estimates
    assert [(row.quantity, row.estimate, row.inside) for row in rows] == [
        ("value", 0, True),
        ("crew", 0, True),
    ]


@pytest.mark.parametrize("format", ["text", "json", "csv", "markdown", "latex", "html"])
def test_one_game_can_be_shown_in_every_format(scc, format):
    run = scc(f"simulate --players 2 --goal pot --games 1 --seed 0 --format {format}")
    assert run.status == 0
    assert "exact" in run.out.lower()


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ("--games 0", "--games 0"),
        ("--games 1000000000", "Use fewer --games"),
        ("--players 20 --goal avoid-last --ties replay", "--unlimited"),
        ("--cargo 6", "--rolls-left"),
    ],
)
def test_bad_questions_are_refused(scc, options, cure):
    run = scc(f"simulate {options}")
    assert (run.status, run.out) == (2, "")
    assert cure in run.err


def test_games_that_run_on_are_stopped(monkeypatch):
    monkeypatch.setattr(check_limits, "SIMULATE", CountLimit("a simulation", most=40_000))
    assert solver.simulate(players=2, games=1000).games == 1000
    with pytest.raises(solver.QuestionError, match="--unlimited"):
        solver.simulate(players=2, first_to=2, games=1000)
    assert solver.simulate(players=2, first_to=2, games=1000, unlimited=True).games == 1000


def test_the_length_of_a_game_in_which_nothing_varies():
    length = solver.simulate(players=3, rounds=2, scoring="cargo", rolls=1, games=20).length
    figures = {unit: (each.mean, each.median, each.p90) for unit, each in length.items()}
    assert figures == {"rounds": (2, 2, 2), "turns": (6, 6, 6), "throws": (6, 6, 6)}


@pytest.mark.slow
def test_replays_are_rounds_and_tie_breaks_are_not():
    def means(**options):
        length = solver.simulate(**LOPSIDED, **options, games=1500, seed=3).length
        return length["rounds"].mean, length["turns"].mean

    rounds, turns = means(ties="replay", scores="4")
    exact = solver.round(**LOPSIDED, ties="replay", scores="4").expected_rounds
    assert abs(rounds - exact) < 0.1 < exact - 1 and turns == 3 * rounds - 1
    rounds, turns = means(ties="turn")
    assert rounds == 1 and turns > 3
    assert means(ties="roll") == (1, 3)


def test_the_throws_of_a_turn_that_ends_with_the_crew(scc):
    length = scc("simulate --reroll none --games 2000 --seed 1 --format json").json["length"]
    first, second, _ = solver.odds().crew_by_roll
    assert abs(Fraction(length["throws"]["mean"]) - (3 - first - second)) < 0.05
    assert (length["throws"]["median"], length["throws"]["p90"]) == (3, 3)


RARE_CREW = "--players 2 --weights 1000,1000,1000,1,1,1 --dice 4 --rolls 1"
LOADED = "--players 2 --faces 2 --sequence 2 --dice 2 --weights 1,1000000000000"


@pytest.mark.parametrize(
    "options",
    [
        "--players 2 --first-to 3 --scoring cargo --faces 1000 --dice 4 --rolls 1",
        f"{RARE_CREW} --first-to 2 --bust-prize 0",
        f"{RARE_CREW} --first-to 2 --bust-prize 0 --ties turn --repeats 1",
        f"{RARE_CREW} --goal pot",
        f"{RARE_CREW} --ties turn",
        f"{LOADED} --ties replay",
        LOADED,
        "--players 2 --faces 2 --sequence 2 --dice 2 --rolls 60 --ties turn",
    ],
)
def test_games_that_would_not_end_are_refused_with_a_cure_that_works(scc, options):
    run = scc(f"simulate {options} --games 10")
    assert run.status == 2 and "Busts or ties" in run.err and "round or match" in run.err
    assert scc(f"round {options}").status == 0
