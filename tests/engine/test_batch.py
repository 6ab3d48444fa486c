"""The bulk path is held to the plain one: the same vectors, and the same plan in every state."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import solver
from solver.engine import many_rounds as rounds
from solver.engine.bulk import batch, float_filter
from solver.engine.bulk.batch import VectorStore
from solver.engine.round import SeatStakes
from solver.engine.round_builder import RoundBuilder
from solver.options.given import read_options
from solver.options.setup import read_setup
from tests.games import house_matches, house_tables, matches

# Small stakes tie exactly all the time. Their neighbours at 10 ** 30 differ by less than any float.
stake = st.builds(lambda a, b: a * 10**30 + b, st.integers(0, 2), st.sampled_from([0, 0, 0, 1, -1]))


@settings(max_examples=80)
@given(
    house_tables(most_players=4, cargo=3), st.sampled_from(["roll", "turn", "replay"]), st.data()
)
@pytest.mark.slow
def test_bulk_play_is_plain_play(options, ties, data):
    podium, prizes = data.draw(st.booleans()), data.draw(st.sampled_from([(1,), (2, 1)]))
    goal = {"first_to": 9} if podium else {"goal": "points"}
    options |= {**goal, "ties": ties, "prizes": prizes, "unlimited": True}
    setup = read_setup(read_options(solver.round, options), needs_mover=False)
    round = RoundBuilder(setup).round(setup)
    row = st.tuples(*[stake] * len(round.staked_columns(round.endings[0], 0)))
    many = data.draw(st.lists(st.tuples(*[row] * setup.players), min_size=2, max_size=3))
    below = data.draw(st.sampled_from([1, 3]))
    many = [[SeatStakes(row[:-1], row[-1], below) for row in stakes] for stakes in many]
    plainly = [round.play([row.whole() for row in stakes]) for stakes in many]
    assert batch.Batch(round).play(many * 8) == plainly * 8


def both_ways(options):
    results = []
    for threshold in 0, 10**12:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(rounds, "_WORTH_NUMPY", threshold)
            patch.setattr(batch, "_MOST_STORED", 500)
            results.append(solver.match(**options))
    return results


@given(matches(most_players=4) | house_matches())
@pytest.mark.slow
def test_whole_matches_agree(options):
    bulk, plain = both_ways(options)
    assert bulk == plain


@pytest.mark.parametrize(
    "options",
    [
        {"players": 4, "first_to": 3},
        {"players": 3, "first_to": 4, "reroll": "one", "starter": "admiral"},
        {"players": 3, "rounds": 3, "prizes": "3,2,1", "reroll": "any"},
        {"players": 3, "first_to": 2, "ties": "replay", "bonus": Fraction(1, 2)},
    ],
)
def test_matches_with_the_standard_dice_agree(options):
    bulk, plain = both_ways(options)
    assert bulk == plain


def test_columns_that_share_a_hash_stay_apart(monkeypatch):
    monkeypatch.setattr(float_filter, "_HASH_BASE", 1)
    table = np.array([[1, 2], [2, 1], [1, 2], [0, 3]])
    members, groups = float_filter.group_columns(table.T)
    assert len(members) == 3 and (table[members[groups]] == table).all()


@given(st.lists(st.integers(-(10**40), 10**40), min_size=1, max_size=5), st.integers(0, 200))
def test_a_packed_vector_is_exact_and_its_floats_are_as_close_as_the_margin_assumes(vector, spare):
    bound = sum(map(abs, vector)) + 1
    store = VectorStore.for_bounds(len(vector), bound, bound << spare)
    number = store.add(vector)
    assert store[number] == tuple(vector)
    for entry, rounded in zip(vector, store.floats()[number].tolist()):
        assert abs(Fraction(rounded) - Fraction(entry, bound)) <= Fraction(16, 2**53)
