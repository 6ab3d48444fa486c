"""Every rule, goal, tie rule and style, against the naive solver."""

from hypothesis import given, strategies as st

import solver
from tests import naive
from tests.games import STYLES, house_matches, house_rounds, house_rules, house_tables, solo_goals


@given(house_rules(), solo_goals(), st.data())
def test_the_moves_of_a_position(rules, goal, data):
    positions = solver.table(**rules, **goal).positions
    for at in data.draw(st.permutations(positions))[:4]:
        where = {"cargo": at.cargo, "rolls_left": at.rolls_left, "locked": at.locked or ()}
        values = naive.moves(**rules, **goal, **where)
        sign = -1 if rules["low"] and not goal else 1
        ranked = sorted(values, key=lambda keep: -sign * values[keep])
        assert [(move.keep, move.value) for move in at.moves] == [(k, values[k]) for k in ranked]
        assert [move.best for move in at.moves] == [values[k] == values[ranked[0]] for k in ranked]
        assert solver.advise(**rules, **goal, **where).positions[0].moves == at.moves


@given(house_rules(crew=3, cargo=2), solo_goals(), st.sampled_from(STYLES))
def test_the_odds_of_a_turn(rules, goal, style):
    odds = solver.odds(**rules, **goal, style=style)
    assert odds.distribution == naive.distribution(**rules, **goal, style=style)
    assert (odds.value,) == naive.values(**rules, **goal, style=style)


@st.composite
def scores_so_far(draw, options):
    """Some scores that any turn can give: those of a leader who used all the rolls."""
    first = {name: options[name] for name in ("dice", "faces", "sequence", "cargo_score")}
    score = st.sampled_from(list(solver.odds(**first, rolls=1).distribution))
    scores = tuple(draw(st.lists(score, max_size=options["players"])))
    leads = scores and options["leader_sets_rolls"]
    return {"scores": scores, "leader_used": options["rolls"] if leads else None}


@given(house_rounds(), st.data())
def test_a_round(options, data):
    options |= data.draw(scores_so_far(options))
    result = solver.round(**options)
    assert (result.values, result.tie) == (naive.values(**options), naive.tie(**options))


@given(house_rounds(most_players=4, rolls=2, crew=1))
def test_a_round_of_four(options):
    options["repeats"] = min(options["repeats"], 1)
    assert solver.round(**options).values == naive.values(**options)


@given(house_tables(), solo_goals(), st.data())
def test_a_round_in_which_each_plays_alone(options, goal, data):
    options |= goal | {"goal": next(iter(goal), "score")} | data.draw(scores_so_far(options))
    result = solver.round(**options)
    assert (result.values, result.tie) == (naive.values(**options), naive.tie(**options))
    if (seat := len(options["scores"])) < options["players"] and not seat:
        assert solver.odds(**options).value == result.values[seat]


@given(house_matches(rolls=2, crew=1), st.data())
def test_a_match(options, data):
    options |= data.draw(scores_so_far(options))
    assert solver.match(**options).values == naive.values(**options)


@given(house_rounds(rolls=2) | house_matches(rolls=2, crew=1), st.booleans())
def test_the_checker_and_the_dice_agree(options, endless):
    options["repeats"] = None if endless and options["ties"] == "turn" else options["repeats"]
    result = solver.verify(**options)
    assert result.ok, result.fault
    for row in solver.simulate(**options, games=200, seed=1).estimates:
        assert abs(row.exact - row.estimate) <= row.high - row.low
