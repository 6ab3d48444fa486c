"""The rules for stopping, and the card of a round."""

import csv
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import solver
from tests.games import house_rules
from tests.naive.questions import Question


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--to-beat 0", "any cargo wins: all moves are equal"),
        ("--players 3 --scores 0 --goal avoid-last", "any cargo is safe: all moves are equal"),
        ("--to-beat 14 --bonus 1", "nothing helps: all moves are equal"),
        ("--target 13", "nothing helps: all moves are equal"),
        ("--players 2 --scores 0 --goal pot", "any cargo wins: all moves are equal"),
        ("--players 3 --scores 14,0 --bonus 1 --goal points", "all moves are equal"),
        ("--target 13 --bonus 1", "a cargo that scores 12 or more: nothing else helps"),
        ("--bonus 20", "any cargo"),
        ("--cargo-score 1,1=13", "a cargo that scores 8 or more"),
    ],
)
def test_the_summary_says_why_any_cargo_will_do(scc, line, words):
    assert scc(f"table -r 1 {line}").out.splitlines()[-3].endswith(f"  {words}")


@given(
    reroll=st.sampled_from(["both", "one", "any", "locked"]),
    rules=st.sampled_from([{}, {"low": True}, {"cargo_score": "1,1=13"}, {"dice": 6}]),
    goal=st.sampled_from([{}, {"payout": "5=3,9=1"}, {"to_beat": 7, "after": 1}, {"to_beat": 0}]),
)
def test_a_rule_for_stopping_is_true_of_every_cargo(reroll, rules, goal):
    table = solver.table(reroll=reroll, **rules, **goal)
    sign = -1 if rules.get("low") else 1
    for at in (at for at in table.positions if not at.locked):
        rule, best = table.stops[at.rolls_left], {move.action for move in at.moves if move.best}
        score = 13 if rule.kind == "score" and at.cargo == (1, 1) else sum(at.cargo)
        worst = min(sign * face for face in at.cargo)
        if rule.limit:
            stops = (worst if rule.kind == "worst-die" else sign * score) >= sign * rule.limit
            assert ("stop" if stops or at.cargo in rule.also else "reroll") in best
        elif rule.kind != "varies":
            assert best >= {"always": {"stop"}, "never": {"reroll"}}.get(
                rule.kind, {"stop", "reroll"}
            )


@given(house_rules().filter(lambda rules: rules["rolls"] > 1))
@example({"low": True, "cargo_score": {(6, 6): 1}})
@example({"low": True, "cargo_score": {(1, 1): 13}, "reroll": "any"})
@example({"cargo_score": {(6, 6): 1, (1, 2): 13}, "reroll": "one"})
def test_a_rule_for_stopping_describes_the_best_moves_of_the_naive_solver(options):
    table, turn = solver.table(**options), Question(**options).turn()
    game = turn.game
    cargoes = sorted({at.cargo for at in table.positions})
    best_score = max(game.sign * game.score(cargo) for cargo in cargoes)
    for left, rule in table.stops.items():
        must_reroll = []
        for cargo in cargoes:
            stop, *rerolls = (turn.move(cargo, left, keep)[0] for keep in turn.moves(cargo, left))
            gain = stop - max(rerolls, default=stop)
            if gain < 0:
                must_reroll.append(cargo)
            if rule.kind != "varies" and gain:
                assert says_stop(rule, game, cargo) == (gain > 0), (left, cargo)
        if rule.kind == "varies":  # a rule on the score fits, unless even the best score re-rolls
            assert best_score in [game.sign * game.score(cargo) for cargo in must_reroll]


def says_stop(rule, game, cargo):
    """What a player does who follows the rule. None if it calls all moves equal."""
    if rule.kind in ("always", "never"):
        return rule.kind == "always"
    merits = {
        "total": game.sign * sum(cargo),
        "worst-die": min(game.sign * face for face in cargo),
        "score": game.sign * game.score(cargo),
        "needs": game.sign * game.score(cargo),
    }
    if rule.kind not in merits:
        return None
    return merits[rule.kind] >= game.sign * rule.limit or cargo in rule.also


def test_compare_says_why_any_cargo_will_do(scc):
    text = scc("compare --vary target=2,9,13").out
    assert "any cargo wins" in text and "nothing helps" in text and "any, any" not in text


def test_equal_moves_are_not_called_stops_in_the_grid(scc):
    grid = scc("table --variant shifting-cargo --to-beat 9 --after 1 -r 1").out
    assert "  1      either  either  1" in grid


def test_a_seat_has_its_part_of_the_card(scc):
    whole, third = solver.table(players=4), solver.table(players=4, seat=3)
    assert third.card == tuple(entry for entry in whole.card if entry.seat == 3)
    assert (third.value, third.positions) == (solver.round(players=4).values[2], ())
    first = solver.table(players=4, seat=1)
    assert (first.positions, first.card) == (whole.positions, None)
    text = scc("table --players 4 --seat 4").out
    assert "  2 to 6       beat it\n" in text and "Seat 2" not in text
    rows = list(csv.DictReader(scc("table --players 4 --seat 4 --format csv").out.splitlines()))
    assert [row["stop_at"] for row in rows if row["to_beat"] == "7"] == ["7", "8"]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("--players 3 --seat 4", 2, "from 1 to 3"),
        ("--players 3 --scores 9 --seat 3", 2, "seat 2 is to move"),
        ("--players 3 --scores 9 --seat 2", 0, ""),
        ("--players 3 --seat 2 --rolls 1", 0, ""),
        ("--seat 2", 0, "no effect without opponents"),
    ],
)
def test_a_seat_has_to_be_at_the_table(scc, line, status, words):
    run = scc(f"table {line}")
    assert run.status == status and words in run.err


def test_the_card_names_the_cargoes_that_stop_below_its_total(scc):
    card = scc("table --reroll any --players 5 --seat 4").out
    moves = solver.table(reroll="any", players=5, scores="5,0,0", rolls_left=1).positions
    stops = [at.cargo for at in moves if at.moves[0].action == "stop" and sum(at.cargo) < 10]
    assert stops == [(3, 3), (4, 4), (4, 5)]
    assert re.search("5 +10 or more, or 3,3 or 4,4 or 4,5 +keep the higher die if it is 4", card)


def test_a_cargo_has_one_name_in_the_rule_the_chart_and_the_moves(scc):
    text = scc("table --players 3 --reroll any").out
    assert "10 or more, or 3,4 or 3,5 or 4,4 or 4,5" in text and "+" not in text


def test_the_closing_rule_says_which_die_to_keep(scc):
    *_, one_left, two_left, _, _ = scc("table --reroll any").out.splitlines()
    assert one_left.endswith("every die 4 or more  keep the higher die if it is 4 or more")
    assert two_left.endswith("every die 5 or more  keep the higher die if it is 5 or more")
    assert "Otherwise" not in scc("table").out
