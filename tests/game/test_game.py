from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, strategies as st

from solver.engine.round_states import enter
from solver.game.goals import WinMatch
from solver.game.rules import STOP, Rules
from solver.game.setup import Setup
from solver.game.standings import can_reach
from solver.game.ties import TIES
from solver.numerals import decimal, digits, exact


def test_the_crew_is_set_aside_in_order():
    assert Rules().set_aside((), [5, 4, 4, 2, 1]) == ((), None)
    assert Rules().set_aside((), [6, 4, 4, 2, 1]) == ((6,), None)
    assert Rules().set_aside((), [2, 4, 5, 5, 6]) == ((6, 5, 4), (2, 5))
    assert Rules(sequence=(6, 6)).set_aside((6,), [6, 6, 1, 1]) == ((6, 6), (1, 1, 6))


def test_equal_moves_have_their_order():
    rules = Rules(dice=6, reroll="any")
    assert rules.moves(rules.position((2, 2, 5), 1)) == [STOP, (2, 5), (2, 2), (5,), (2,), ()]
    assert rules._replace(low=True).moves(rules.position((2, 2, 5), 1)) == [
        STOP,
        (2, 2),
        (2, 5),
        (2,),
        (5,),
        (),
    ]
    assert rules.moves(rules.position((2, 2, 5), 0)) == [STOP]


@given(st.integers(4, 8), st.integers(2, 7), st.integers(0, 40))
def test_cargoes_of_a_total(dice, faces, total):
    rules = Rules(dice=dice, faces=faces)
    assert list(rules.cargoes_of(total)) == [c for c in rules.cargoes() if sum(c) == total]


@given(st.lists(st.integers(0, 4), min_size=1, max_size=8), st.integers(1, 4))
def test_a_sheet_keeps_those_still_in_the_places(ranks, places):
    sheet = ()
    for seat, rank in enumerate(ranks):
        sheet, _ = enter(sheet, rank, seat, places)
    placed = [(r, seat) for seat, r in enumerate(ranks) if sum(o < r for o in ranks) < places]
    assert list(sheet) == sorted(placed)


@pytest.mark.parametrize("prizes", [(1, 0, 0), (3, 2, 1), (5, 2, 0), (4, 4, 0), (2, 2, 2)])
@pytest.mark.parametrize(("ties", "bust"), [("roll", None), ("all", None), ("roll", 0), ("all", 0)])
def test_reachable_standings(prizes, ties, bust):
    setup = Setup(goal=WinMatch(tuple(map(Fraction, prizes)), bust), players=3, ties=TIES[ties])
    gains = set()
    for scores in product(range(4), repeat=3):
        if ties == "all" or len(set(scores) - {bust}) == 3 - scores.count(bust):
            better = [sum(other > score for other in scores) for score in scores]
            gains.add(tuple(prizes[n] * (score != bust) for n, score in zip(better, scores)))
    reached = {(0, 0, 0)}
    for played in range(1, 4):
        reached = {tuple(map(sum, zip(before, gain))) for before in reached for gain in gains}
        for standings in product(range(played * prizes[0] + 2), repeat=3):
            if standings == tuple(sorted(standings)):
                assert can_reach(setup, standings, played) == (standings in reached), standings


def test_numbers_of_any_length_are_printed():
    assert digits(-(10**9000) - 7) == "-1" + "0" * 8999 + "7"
    assert exact(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
    assert digits(7**4000) == str(7**4000)


def test_rounding():
    cases = [(1, 8, 2), (-1, 8, 2), (-1, 1000, 2), (5, 2, 0), (2, 3, 30)]
    expected = ["0.13", "-0.13", "0.00", "3", "0." + "6" * 29 + "7"]
    assert [decimal(Fraction(a, b), places) for a, b, places in cases] == expected
