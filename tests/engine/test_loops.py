from fractions import Fraction

import pytest
from hypothesis import assume, given

import solver
from solver.engine import loops
from solver.engine.loops import solve_cycles
from tests.games import house_rounds, matches, rounds

NO_LIMIT = {
    "players": 3,
    "reroll": "one",
    "bonus": 1,
    "rolls": 5,
    "leader_sets_rolls": True,
    "goal": "avoid-last",
    "ties": "replay",
}


def gap(first, second):
    return max(abs(a - b) for a, b in zip(first.values, second.values))


def keeps_alternating(ask, options, repeats):
    """Values that converge change by ever less. These must still change as much as they did."""
    early, late = (
        [ask(**options | {"repeats": first + n}) for n in range(2 * options["players"] + 1)]
        for first in (repeats, 3 * repeats)
    )
    before, after = (max(gap(values[0], other) for other in values) for values in (early, late))
    return 2 * after > before > 0


def approaches_its_limit(ask, options, repeats):
    try:
        limit = ask(**options | {"repeats": None})
    except solver.QuestionError as refusal:
        assert "has no limit" in str(refusal)
        assert keeps_alternating(ask, options, repeats)
        return
    tie = solver.round(**options).tie
    assume(tie < Fraction(1, 2))
    left = gap(limit, ask(**options | {"repeats": repeats}))
    if left >= Fraction(1, 10**7):  # a large pot can make ties likelier, and the approach slower
        left = gap(limit, ask(**options | {"repeats": 5 * repeats}))
    assert left < Fraction(1, 10**7)


@given(rounds() | house_rounds())
@pytest.mark.slow
def test_many_repeats_approach_the_limit_of_a_round(options):
    approaches_its_limit(solver.round, options, 50)


@given(matches(rolls=2))
@pytest.mark.slow
def test_many_repeats_approach_the_limit_of_a_match(options):
    approaches_its_limit(solver.match, options, 40)


@pytest.mark.parametrize("goal", ["win", "avoid-last", "points", "pot"])
@pytest.mark.slow
def test_the_standard_dice_approach_their_limit(goal):
    options = {"players": 4, "goal": goal, "ties": "replay", "styles": "best,cautious,best,best"}
    assert gap(solver.round(**options), solver.round(**options, repeats=90)) < Fraction(1, 10**12)


@pytest.mark.parametrize("goal", ["win", "pot"])
def test_replays_that_start_one_seat_back_approach_their_limit(goal):
    options = {"players": 3, "goal": goal, "ties": "replay", "styles": "best,cautious,reckless"}
    limit, many = (solver.round(**options, starter="back", repeats=n) for n in (None, 40))
    assert gap(limit, many) + abs(limit.expected_rounds - many.expected_rounds) < 1e-20
    assert limit.values != solver.round(**options, starter="rotate").values


def test_almost_certain_ties_have_a_limit_too():
    options = {"players": 12, "goal": "avoid-last"}
    replayed = solver.round(**options, ties="replay", starter="fixed")
    assert replayed.tie > Fraction(99, 100) and sum(replayed.values) == 11
    assert solver.odds(**options, ties="replay", starter="fixed").value == replayed.values[0]


def test_two_players_who_replay_share_the_decided_rounds():
    result = solver.round(players=2, ties="replay", starter="fixed", styles="score")
    wins = solver.round(players=2, ties="lose", styles="score").values
    assert result.values == tuple(chance / sum(wins) for chance in wins)


@pytest.mark.slow
def test_a_round_with_no_limit_is_refused_and_really_alternates():
    with pytest.raises(solver.QuestionError, match=r"no limit.*keeps alternating.*--repeats"):
        solver.round(**NO_LIMIT)
    assert keeps_alternating(solver.round, NO_LIMIT, 24)
    assert not keeps_alternating(solver.round, NO_LIMIT | {"rolls": 3}, 24)


@pytest.mark.parametrize("rules", [{}, {"rolls": 2}, {"reroll": "one"}])
@pytest.mark.slow
def test_repeats_that_circle_round_an_equilibrium_have_no_limit(rules):
    """Policy iteration finds values here, but the repeats never come near them."""
    options = {"players": 5, "dice": 4, "goal": "avoid-last", "ties": "replay", **rules}
    with pytest.raises(solver.QuestionError, match="has no limit"):
        solver.round(**options)
    late = solver.round(**options, repeats=1000), solver.round(**options, repeats=1001)
    assert gap(*late) > Fraction(1, 10**7)


@pytest.mark.parametrize(("limit", "most"), [("_MOST_REPEATS", 5), ("_MOST_WORK", 50_000)])
@pytest.mark.slow
def test_a_search_that_runs_out_claims_nothing(monkeypatch, limit, most):
    monkeypatch.setattr(loops, limit, most)
    options = {"players": 7, "reroll": "one", "goal": "avoid-last", "ties": "replay"}
    with pytest.raises(solver.QuestionError, match=r"still changing after 5 .*--unlimited"):
        solver.round(**options)
    limit = solver.round(**options, unlimited=True)
    assert gap(limit, solver.round(**options, repeats=250)) < Fraction(1, 10**10)


def test_a_match_with_no_limit_is_refused():
    options = {"players": 4, "first_to": 2, "variant": ["long-voyage", "admirals-choice"]}
    with pytest.raises(solver.QuestionError, match=r"no limit.*keeps alternating.*--repeats"):
        solver.match(**options)
    assert sum(solver.match(**options, repeats=3).values) == 1


def test_the_pot_is_linear_only_once_play_has_settled():
    def bend(pot):
        a, b, c = (solver.round(players=3, goal="pot", pot=pot + n).values[0] for n in (0, 3, 6))
        return a - 2 * b + c

    assert bend(0) != 0 == bend(10**6)


def test_cycles_are_solved():
    direct, again, sources = [1, 2, 3, 4], [5, 3, 2, 9], [1, 2, 0, 3]
    numerators, denominator = solve_cycles(direct, again, sources, 10)
    x = [Fraction(n, denominator) for n in numerators]
    assert x == [(d + t * x[s]) / 10 for d, t, s in zip(direct, again, sources)]


@pytest.mark.slow
def test_an_endless_pot_is_the_limit_of_many_replays_where_play_settles_late():
    options = {"players": 3, "goal": "pot", "leader_sets_rolls": True}
    assert gap(solver.round(**options), solver.round(**options, repeats=150)) < Fraction(1, 10**60)
