"""Game, Policy and State, against the naive solver and against the functions."""

import copy
import dataclasses
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import assume, given, strategies as st

import solver
from solver import Game, QuestionError
from tests import naive
from tests.games import cargo_matches, house_matches, house_rounds, house_rules, solo_goals

SMALL = {"faces": 3, "cargo": 2, "crew": 1}
TINY = {"faces": 2, "cargo": 2, "crew": 1, "rolls": 2}
ALONE = {"dice": 3, "faces": 3, "sequence": 3, "scoring": "cargo", "rounds": 3}


@st.composite
def solo_tables(draw):
    table = {"players": 2, "goal": "score", "leader_sets_rolls": draw(st.booleans())}
    table["styles"] = draw(st.sampled_from(["best", "best,ahead"]))
    return draw(house_rules(**SMALL)) | draw(solo_goals() | st.just(table))


def any_game():
    return house_rounds(**SMALL) | any_match() | solo_tables()


def any_match():
    alone = st.sampled_from([{}, {"target": 7}]).map(lambda goal: goal | ALONE)
    return house_matches(**SMALL, rolls=2) | cargo_matches(**TINY) | alone


def random_game(game, seed):
    """Every state of a game with random moves."""
    state, random = game.start(), Random(seed)
    while not state.over:
        yield state
        if state.moves:
            state = state.play(random.choice(state.moves))
        else:
            chances = state.chances()
            state = state.throw(random.choices(list(chances), list(chances.values()))[0])
    yield state


def can_be_asked(game, policy, state):
    """No option says that a round of a match has used up some of its repeats."""
    if not (state.moves and state.cargo):
        return False
    settings = policy.advise(state).settings
    return "standings" not in settings or settings.get("repeats") == game.settings.get("repeats")


def check_values(game, seed):
    policy, styles = game.solve(), game.settings["styles"]
    for state in random_game(game, seed):
        values = policy.values(state)
        if state.over:
            assert values == state.payoffs and not state.moves and not state.chances()
        elif state.moves:
            assert not state.chances()
            assert values in [policy.values(state.play(move)) for move in state.moves]
            if styles[state.seat - 1] == "best":
                assert values == policy.values(state.play(policy.best(state)))
        else:
            chances = state.chances().items()
            after = [[c * v for v in policy.values(state.throw(dice))] for dice, c in chances]
            assert sum(state.chances().values()) == 1
            assert values == tuple(map(sum, zip(*after)))


@given(any_game(), st.integers(0, 99))
def test_each_value_is_the_weighted_values_that_follow_it(options, seed):
    check_values(Game(**options), seed)


@pytest.mark.slow
@given(house_rounds(**SMALL) | house_matches(**SMALL, rolls=2), st.integers(0, 99))
def test_the_same_with_endless_ties(options, seed):
    game = Game(**options | {"repeats": None})
    try:
        game.solve()
    except QuestionError as refusal:
        assume("limit" not in str(refusal))
        raise
    check_values(game, seed)


@pytest.mark.slow
@given(house_rounds(**TINY) | house_matches(**TINY))
def test_the_first_values_are_those_of_the_naive_solver(options):
    assert Game(**options).solve().values() == naive.values(**options)


@pytest.mark.slow
@given(any_game(), st.integers(0, 99))
def test_a_policy_answers_as_the_functions_do(options, seed):
    game = Game(**options)
    policy = game.solve()
    for state in [state for state in random_game(game, seed) if can_be_asked(game, policy, state)][
        :4
    ]:
        for ask in "advise", "odds", "table":
            result = getattr(policy, ask)(state)
            assert result == getattr(solver, ask)(**result.settings)
        assert policy.best(state).keep == policy.advise(state).positions[0].moves[0].keep


@pytest.mark.slow
@given(
    house_matches(**TINY) | cargo_matches(**TINY),
    st.sampled_from(["turn", "round"]),
    st.integers(0, 99),
)
def test_a_policy_looks_ahead_afresh_at_every_turn(options, lookahead, seed):
    game = Game(**options, lookahead=lookahead)
    policy = game.solve()
    for state in random_game(game, seed):
        values = policy.values(state)
        assert sum(values) == pytest.approx(1, abs=1e-10)
        if can_be_asked(game, policy, state) and "standings" in policy.advise(state).settings:
            best = solver.advise(**policy.advise(state).settings).positions[0].moves[0]
            assert policy.best(state).keep == best.keep
            if game.settings["styles"][state.seat - 1] == "best":
                assert values[state.seat - 1] == pytest.approx(best.value, abs=1e-10)


@pytest.mark.slow
def test_a_policy_takes_the_keywords_of_the_functions():
    options = {"players": 3, "first_to": 2, "styles": "best,ahead,best", "reroll": "any"}
    policy = Game(**options).solve()
    # Under these styles, the second of these standings cannot follow the start.
    for standings, scores in product([None, (1, 0, 0), [1, 1, 0]], [(), "9", (9, 0)]):
        where = {"standings": standings, "scores": scores, "rolls_left": 1}
        advice = solver.advise("65424", **where, **options)
        assert policy.advise("65424", **where) == advice
        assert policy.best([6, 5, 4, 2, 4], **where) == advice.positions[0].moves[0]
        assert policy.odds(cargo=(2, 4), **where) == solver.odds("65424", **where, **options)
        assert policy.table(**where) == solver.table(**where, **options)


def test_a_game_can_begin_in_the_middle():
    options = {"players": 3, "first_to": 2, "standings": (1, 0, 1), "scores": (9,)}
    game = Game(**options)
    assert game.solve().values() == solver.match(**options).values
    assert game.solve().advise(cargo=9) == solver.advise(cargo=9, **options)
    assert (game.start().seat, game.start().standings) == (2, (1, 0, 1))


def test_the_rounds_played_alone_leave_the_games_standings():
    game = Game(players=2, rounds=3, scoring="cargo", standings=(12, 1), played=1)
    policy, hand = game.solve(), {"cargo": (2, 4), "rolls_left": 1}
    assert policy.best(**hand, played=1) == policy.best(**hand)
    assert policy.best(**hand, played=2) == policy.best(**hand, standings=(12, 1), played=2)


def test_the_rounds_played_do_not_tell_two_races_apart():
    race = {"players": 2, "first_to": 3, "bust_prize": 0, "standings": (1, 1)}
    game, other = Game(**race), Game(**race, played=3)
    assert game == other and game.solve().values(other.start()) == solver.match(**race).values


def test_equal_rules_are_equal_games():
    game = Game(variant=["Shifting Cargo", "dropping_anchor"], players="4", weights=[2] * 6)
    same = Game(reroll="one", bonus=1.0, players=4, goal="win", style="best", unlimited=True)
    assert {game} == {same} == {pickle.loads(pickle.dumps(game))} == {copy.deepcopy(game)}
    assert Game(payout="9=1,10=0,13=5") == Game(payout={9: 1})
    assert Game(players=2, goal="points") == Game(players=2, goal="points", prizes="3,2")
    assert game != Game(reroll="one", bonus=1, players=3)
    assert repr(game) == "Game(reroll='one', bonus=1, players=4)"
    assert repr(Game(bonus=0.5, payout={9: 1})) == "Game(bonus='1/2', payout='9=1')"
    assert same.solve().values(game.start()) == pickle.loads(pickle.dumps(game.solve())).values()
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.setup = None


@given(any_game())
def test_the_repr_and_the_settings_give_the_game_again(options):
    game = Game(**options)
    assert eval(repr(game)) == game == Game(**game.settings)


def test_a_match_step_by_step():
    game = Game(players=2, first_to=2, variant="admirals-choice", reroll="locked")
    state = game.start().throw("63321")
    assert (state.held, state.cargo, state.rolls_left, state.moves) == ((6,), None, 2, ())
    state = state.throw((5, 4, 2, 6))
    assert state.moves == ((2, 6), (6,), (2,), ())
    state = state.play([6])
    assert state.locked == (6,) and state.chances() == {(n,): Fraction(1, 6) for n in range(1, 7)}
    state = state.throw(3).throw("65445").play("54")
    assert state.seat is None and state.chances() == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    state = state.throw(2)
    assert (state.seat, state.moves, state.standings) == (2, (1, 2), (0, 1))
    assert game.solve().best(state).seat == 1
    state = state.play(2)
    assert (state.order, state.seat, state.standings, state.scores) == ((2, 1), 2, (0, 1), ())
    assert state == pickle.loads(pickle.dumps(state)) and len({state, state}) == 1


FRESH = Game(players=2).start()
CARGO = FRESH.throw("65424")


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda policy: FRESH.throw("6542"), "give the 5 dice just thrown"),
        (lambda policy: FRESH.throw((7, 5, 4, 2, 4)), "no face 7"),
        (lambda policy: FRESH.throw(None), "give text, a number"),
        (lambda policy: FRESH.play(()), "no move to make"),
        (lambda policy: CARGO.throw("66"), "no dice are to be thrown"),
        (lambda policy: CARGO.play((4,)), r"keep one of \(2, 4\), \(\)"),
        (lambda policy: CARGO.play(policy.best("65466", rolls_left=1)), "keep one of"),
        (lambda policy: policy.best(FRESH), "no move to make"),
        (lambda policy: policy.best(Game().start()), "another game"),
        (lambda policy: policy.best(CARGO, rolls_left=1), "Leave out rolls_left"),
        (lambda policy: policy.best("65424"), "the rolls left"),
        (lambda policy: policy.best("65424", rolls_left=1, scores=[13]), "no turn can give 13"),
        (lambda policy: policy.best("65424", rolls_left=1, scores={9: 1}), "flat list"),
        (lambda policy: policy.best("65424", rolls_left=1, standigs=[9]), "mean standings"),
        (lambda policy: policy.best("65424", rolls_left=1, players=3), "Give it to Game"),
        (lambda policy: policy.advise(CARGO.play(())), "no position"),
        (lambda policy: policy.values("65424"), "is no State"),
        (
            lambda policy: Game(reroll="one").solve().best(cargo=7, rolls_left=1),
            "depends on the dice",
        ),
        (lambda policy: Game(dice=100).start().chances(), "past the limit"),
        (lambda policy: Game(players=1000), "past the limit"),
    ],
)
def test_a_wrong_call_names_its_cause(call, message):
    with pytest.raises(QuestionError, match=message):
        call(Game(players=2).solve())


@pytest.mark.slow
def test_threads_can_share_a_policy():
    game = Game(players=3, first_to=2, ties="turn", repeats=1, reroll="any")

    def answers(policy, seed):
        states = random_game(game, seed)
        return [(policy.values(each), each.moves and policy.best(each)) for each in states]

    shared, alone = game.solve(), game.solve()
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(answers, [shared] * 8, range(8)))
    assert together == [answers(alone, seed) for seed in range(8)]


@pytest.mark.parametrize(
    ("one", "other"),
    [("keep:4/4", "keep:4"), ("stop-at:7/8/9", "stop-at:7/8"), ("cautious", "stop-at:5/5/9")],
)
def test_a_style_is_the_same_however_it_is_spelt(one, other):
    game, same = (Game(players=2, first_to=2, styles=[style, "best"]) for style in (one, other))
    assert game == same != Game(players=2, first_to=2, styles=["keep:4/5", "best"])
    state = same.start().throw("65424")
    assert game.solve().values(state) == same.solve().values(state)


def test_a_policy_does_not_drop_a_plain_throw_in_silence():
    with pytest.raises(solver.QuestionError, match="plain throw"):
        Game().solve().odds(throw=2)


def test_the_standings_of_a_state_are_written_as_typed_ones_are():
    options = {"players": 2, "scoring": "cargo", "rounds": 2, "rolls": 1}
    game = Game(**options)
    state = game.start().throw("11111").throw("65434")
    typed = solver.odds(standings=(7, 0), played=1, **options)
    assert game.solve().odds(state).render("json") == typed.render("json")


def test_a_replay_of_a_match_cites_no_command_that_has_other_figures():
    game = Game(players=2, first_to=2, ties="replay", repeats=1, rolls=1)
    policy, replay = game.solve(), game.start().throw("11111").throw("11111")
    assert "scc-solve odds" in policy.odds(game.start()).citation()
    assert "no command is cited" in policy.odds(replay).citation()
