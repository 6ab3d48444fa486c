"""The checker passes the solver's claims, and fails each kind of false one."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import solver
from solver.check.proof import answers
from solver.check.proof.claims import Claims, Fault
from solver.check.proof.game import GameCheck, check_loop_ends
from solver.check.solver_claims import claims
from solver.game.rules import BUST, STOP, Rules
from solver.game.setup import Setup
from solver.options.given import read_options
from solver.options.setup import read_setup

TINY = Fraction(1, 10**60)


def game(**options):
    setup = read_setup(read_options(solver.verify, options), needs_mover=False)
    return setup, claims(setup, [setup])


def check(setup, said):
    checker = GameCheck(setup, said)
    checker.run([setup])
    return checker


def with_move(said, where, cargo, left, keep):
    """The claims, with one move changed wherever `where(round, scores)` holds."""

    @cache
    def changed(policy):
        return lambda at: keep if (at.cargo, at.rolls_left) == (cargo, left) else policy(at)

    def strategy(now):
        usual = said.strategy(now)
        return lambda s, rolls: changed(usual(s, rolls)) if where(now, s) else usual(s, rolls)

    return said._replace(strategy=strategy)


def with_value(said, where):
    def values(now):
        first, *others = said.values(now)
        return (first + TINY if where(now) else first), *others

    return said._replace(values=values)


@pytest.mark.parametrize(
    ("options", "where"),
    [
        ({}, lambda now: True),
        ({"players": 3, "goal": "target", "target": 9}, lambda now: True),
        ({"players": 3, "ties": "turn"}, lambda now: now.players == 2),
        ({"players": 2, "ties": "replay"}, lambda now: True),
        ({"players": 2, "ties": "replay", "repeats": 3}, lambda now: now.repeats == 0),
        ({"players": 2, "goal": "pot"}, lambda now: now.goal.pot == 4),
        ({"players": 2, "goal": "pot"}, lambda now: now.goal.pot == 6),
        ({"players": 2, "first_to": 3}, lambda now: now.standings == (2, 1)),
    ],
)
def test_a_value_that_is_out_by_a_hair_is_found(options, where):
    setup, said = game(**options)
    check(setup, said)
    with pytest.raises(Fault, match="is stated as"):
        check(setup, with_value(said, where))


@pytest.mark.parametrize(
    ("options", "where"),
    [
        ({}, lambda now, scores: True),
        ({"players": 3}, lambda now, scores: scores == (9, 9)),
        ({"players": 3, "goal": "avoid-last"}, lambda now, scores: scores == (7,)),
        ({"players": 3, "goal": "points"}, lambda now, scores: sorted(scores) == [5, 11]),
        ({"players": 3, "ties": "turn"}, lambda now, scores: now.players == 2 and not scores),
        ({"players": 2, "goal": "pot", "repeats": 2}, lambda now, scores: now.repeats == 0),
        (
            {"players": 2, "first_to": 2},
            lambda now, scores: now.standings == (1, 1) and scores == (8,),
        ),
    ],
)
def test_a_wrong_move_is_found(options, where):
    setup, said = game(**options)
    with pytest.raises(Fault, match=r"cargo 1,1 and 1 roll left, the policy stops, but .* gains"):
        check(setup, with_move(said, where, (1, 1), 1, STOP))


def test_a_wrong_move_is_found_where_play_never_comes():
    # Seat 1 never stops early, so it never has a 12 with a bonus.
    setup, said = game(players=2, bonus=1, rolls=2, styles="stop-at:13,best")
    assert 13 not in solver.odds(bonus=1, rolls=2, style="stop-at:13").distribution
    with pytest.raises(Fault, match=r"in seat 2 after scores 13, .* gains 1/2"):
        check(setup, with_move(said, lambda now, scores: scores == (13,), (6, 6), 1, ()))


def test_the_gain_of_a_better_move_is_exact():
    setup, said = game()
    with pytest.raises(Fault, match=r"re-rolls all the cargo gains 1$"):
        check(setup, with_move(said, lambda *_: True, (2, 4), 1, STOP))


def test_of_equal_moves_the_first_must_be_made():
    setup, said = game()
    with pytest.raises(Fault, match="one that stops is as good, and first"):
        check(setup, with_move(said, lambda *_: True, (3, 4), 1, ()))


def test_an_illegal_move_is_found():
    setup, said = game()
    with pytest.raises(Fault, match="keeps 6 and re-rolls, which is not legal"):
        check(setup, with_move(said, lambda *_: True, (1, 6), 1, (6,)))


@pytest.mark.parametrize(("style", "fault"), [("cautious", "style stop-at:5"), ("score", "gains")])
def test_a_player_who_leaves_their_style_is_found(style, fault):
    setup, said = game(players=2, styles=["best", style])
    with pytest.raises(Fault, match=fault):
        check(setup, with_move(said, lambda now, scores: scores == (12,), (5, 5), 1, ()))


def test_a_wrong_choice_of_an_admiral_is_found():
    setup, said = game(players=2, first_to=2, starter="admiral")
    with pytest.raises(Fault, match=r"makes seat (\d) start, but choosing seat (?!\1)\d gains"):
        check(setup, said._replace(starter=lambda table, admiral: admiral))


def test_a_steady_pot_that_is_said_to_start_too_early_is_found():
    setup, said = game(players=3, goal="pot", pot=0, leader_sets_rolls=True, bonus=1, rolls=2)
    assert said.steady_pot() > 3
    check(setup, said)
    with pytest.raises(Fault, match="as the pot grows without end"):
        check(setup, said._replace(steady_pot=lambda: 3))


def test_a_loop_needs_one_way_out():
    check_loop_ends([Fraction(1), 1 - TINY])
    with pytest.raises(Fault, match="never ends"):
        check_loop_ends([Fraction(1), Fraction(1)])


def test_every_round_and_loop_is_counted():
    counts = check(*game(players=2, first_to=2, ties="replay")).counts
    # 0-0, 1-0, 0-1 and 1-1, each with one turn for seat 1 and twelve for seat 2.
    assert (counts["rounds"], counts["turns"], counts["loops"]) == (4, 52, 3)
    assert counts["decisions"] == 52 * 21 * 2


@dataclass(frozen=True)
class Remembering:
    """A position that knows the cargoes thrown back. It is no tuple, so it cannot be unpacked."""

    held: tuple
    cargo: tuple | None
    rolls_left: int
    thrown_back: tuple = ()
    locked = ()

    def in_words(self):
        return f"cargo {self.cargo} after {self.thrown_back}"


class RememberingRules(Rules):
    has_shortcuts = False  # as under any new rule

    @property
    def start(self):
        return Remembering((), None, self.rolls)

    def throw(self, at, thrown):
        held, cargo = self.set_aside(at.held, thrown)
        return replace(at, held=held, cargo=cargo, rolls_left=at.rolls_left - 1)

    def pick_up(self, at, keep):
        return replace(at, cargo=keep, thrown_back=(*at.thrown_back, sum(at.cargo)))

    def positions(self, rolls_left):
        return [
            Remembering(self.sequence, cargo, rolls_left, thrown_back)
            for rerolls in range(self.rolls - rolls_left)
            for thrown_back in product(self.totals, repeat=rerolls)
            for cargo in self.cargoes()
        ]


class OneReroll(RememberingRules):
    def keep_sizes(self, at):
        return range(0) if at.thrown_back else super().keep_sizes(at)


class BestCargoStands(RememberingRules):
    def score(self, at):
        return BUST if at.cargo is None else max([sum(at.cargo), *at.thrown_back])


def plain_solution(rules):
    """The value of each position and of each move, by plain recursion."""

    def after_throw(at):
        count = rules.in_hand(at)
        total = sum(ways * value(rules.throw(at, dice)) for dice, ways in rules.throws(count))
        return Fraction(total, rules.die_ways**count)

    def move_value(at, keep):
        return rules.score(at) if keep is STOP else after_throw(rules.pick_up(at, keep))

    @cache
    def value(at):
        if at.cargo is None:
            return after_throw(at) if at.rolls_left else BUST
        return max(move_value(at, keep) for keep in rules.moves(at))

    return value, move_value


@pytest.mark.parametrize(("kind", "stop_at"), [(OneReroll, 4), (BestCargoStands, 6)])
def test_the_checker_follows_a_rule_that_remembers(kind, stop_at):
    options = {"dice": 3, "faces": 3, "rolls": 4, "sequence": (3,)}
    rules = kind(**options)
    value, move_value = plain_solution(rules)
    assert value(rules.start) != solver.odds(**options).mean

    def ranked(at):
        return sorted(rules.moves(at), key=lambda keep: -move_value(at, keep))

    def said(policy):
        return Claims(lambda now: (value(rules.start),), lambda now: lambda *_: policy, None, None)

    setup = Setup(rules)
    mover = check(setup, said(lambda at: ranked(at)[0])).earned[setup].mover
    table = []
    for at in (at for left in range(rules.rolls) for at in rules.positions(left)):
        moves = [(k, move_value(at, k), move_value(at, k) == value(at)) for k in ranked(at)]
        table.append(answers.Advised(at, moves))
    advice = answers.AdviceCheck(mover, table)
    for advised in table:
        advice.check(advised)
    assert answers.odds(mover, rules.start)["the mean"] == value(rules.start)
    advice.check_threshold(1, "total", stop_at)
    with pytest.raises(Fault, match="threshold"):
        advice.check_threshold(1, "total", stop_at - 1)
    with pytest.raises(Fault, match="gains"):
        check(setup, said(lambda at: STOP if at.thrown_back else ranked(at)[-1]))
