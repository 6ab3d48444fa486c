from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import solver
from tests import naive
from tests.games import rounds, tables


def decimals(values):
    return ", ".join(f"{float(value):.6f}" for value in values)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"players": 2}, "0.494362, 0.505638"),
        ({"players": 3}, "0.326292, 0.332351, 0.341358"),
        ({"players": 3, "ties": "turn"}, "0.325105, 0.332224, 0.342671"),
        ({"players": 3, "ties": "turn", "repeats": 1}, "0.325314, 0.332241, 0.342446"),
        ({"players": 2, "styles": "best,score"}, "0.501663, 0.498337"),
        ({"players": 3, "ties": "first"}, "0.412660, 0.299719, 0.287621"),
        ({"players": 3, "ties": "all"}, "0.425521, 0.430238, 0.436723"),
        ({"players": 2, "styles": "best,ahead"}, "0.497065, 0.502935"),
        (
            {"players": 3, "goal": "points", "prizes": "2,1", "bust_prize": -1},
            "0.319803, 0.327600, 0.337654",
        ),
        ({"players": 2, "goal": "pot"}, "0.992715, 1.007285"),
        ({"players": 2, "goal": "pot", "leader_sets_rolls": True}, "1.041766, 0.958234"),
    ],
)
def test_reference_figures(options, expected):
    assert decimals(solver.round(**options).values) == expected


def test_the_reference_fraction():
    first = Fraction(252987300991876730165, 511745184538734624768)
    assert solver.round(players=2).values == (first, 1 - first)


@given(rounds())
@pytest.mark.slow
def test_rounds_agree_with_whole_score_lists(options):
    assert solver.round(**options).values == naive.Game(**options).lone()


@given(rounds(most_players=4, rolls=2), st.data())
@pytest.mark.slow
def test_rounds_under_way_agree_with_whole_score_lists(options, data):
    game = naive.Game(**options | {"repeats": min(options["repeats"], 1)})
    size = game.dice - len(game.sequence)
    score = st.sampled_from([0, *range(size, size * game.faces + 1)])
    scores = tuple(data.draw(st.lists(score, min_size=1, max_size=game.players)))
    used = game.rolls if options["leader_sets_rolls"] else None
    now = {"scores": scores, "leader_used": used, "repeats": game.repeats}
    assert solver.round(**options | now).values == game.lone(scores)


@given(tables(), st.sampled_from(["win", "avoid-last"]))
def test_the_chance_of_a_tie(options, goal):
    game = naive.Game(**options, goal=goal)
    sign = -1 if goal == "avoid-last" else 1

    def ending(scores):
        firsts = game.firsts(game.styles, scores, 0)
        return *(sign * chance for chance in firsts), int(len(game.at_stake(scores)) > 1)

    assert solver.round(**options, goal=goal).tie == game.round(game.styles, ending)[-1]


@given(tables())
def test_a_round_for_the_mean_ignores_the_others(options):
    game = naive.Game(**options)

    def ending(scores):
        return *scores, int(len(game.at_stake(scores)) > 1)

    styles = tuple("score" if style == "best" else style for style in game.styles)
    result = solver.round(**options, goal="score")
    assert (*result.values, result.tie) == game.round(styles, ending)


@given(rounds(most_players=6, faces=4))
@pytest.mark.slow
def test_values_add_up_to_what_is_at_stake(options):
    players, result = options["players"], solver.round(**options)
    total = {"win": 1, "avoid-last": players - 1, "pot": players}.get(options["goal"])
    if options["ties"] != "lose":
        assert sum(result.values) == (total or sum(options["prizes"][:players]))
    elif options["goal"] == "win":
        assert sum(result.values) == 1 - result.tie
    else:
        assert sum(result.values) <= total - result.tie


@given(rounds(most_players=4))
def test_no_seat_gains_by_changing_one_move(options):
    """The moves are valued by the endings that `odds` states, through raw dice."""
    options |= {"styles": ("best", *options["styles"][1:])}
    odds, game = solver.odds(**options), naive.Game(**options)
    worth = {(e.score, e.rolls_used): e.value for e in odds.endings}
    by_rolls = options["leader_sets_rolls"]
    turn = naive.Turn(game, game.rolls, lambda s, used: (worth[s, used if by_rolls else None],))
    assert turn.roll(0, game.rolls)[0] == odds.value == solver.round(**options).values[0]
    for position in solver.table(**options).positions:
        assert (position.moves[0].value,) == turn.cargo(position.cargo, position.rolls_left)


def test_best_play_exploits_a_habit():
    against = {s: solver.round(players=3, opponents=s).values[0] for s in ("best", "cautious")}
    naive_reply = solver.round(players=3, style="score", opponents="cautious").values[0]
    assert against["cautious"] > max(against["best"], naive_reply)


def test_the_short_way_is_the_long_way():
    short = solver.advise(cargo=9, rolls_left=1, to_beat=(9, 9), after=2)
    assert short == solver.advise(cargo=9, rolls_left=1, players=5, scores="9,9")
    assert short == solver.advise(cargo=9, rolls_left=1, players=7, scores="4,9,0,9")


@pytest.mark.parametrize("repeats", [1, 2, 3])
def test_a_pot_is_played_again_no_more_often_than_the_repeats_allow(repeats):
    options = {"dice": 2, "faces": 2, "sequence": (2,), "rolls": 2, "players": 2}
    options |= {"goal": "pot", "repeats": repeats}
    assert solver.round(**options).values == naive.Game(**options).lone()


@given(rounds(rolls=2))
def test_a_policy_has_the_same_values_after_it_was_asked_for_a_move(options):
    policy = solver.Game(**options).solve()
    policy.best((1,) * options["dice"], rolls_left=0)
    assert policy.values() == solver.round(**options).values
