"""The rules for stopping, and the chart of a round."""

import csv
import re
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import example, given

import solver
from solver.output.document import Table
from tests.games import house_matches, house_rounds, house_rules, slow, solo_goals
from tests.naive.questions import Question


def stops_on(cell, game, cargo, to_beat=None):
    """Whether a player who reads a cell under "Stop on" stops. None if it says that all is lost."""
    cell, _, also = cell.partition(", and on ")
    if {"+".join(map(str, cargo)), str(sum(cargo))} & set(also.split(" or ")):
        return True
    if cell in ("match it", "beat it"):
        return game.sign * (sum(cargo) - to_beat) >= (cell == "beat it")
    found = re.fullmatch(
        r"(a cargo worth |both dice |every die )?([\d./]+)( or (more|less))?", cell
    )
    if not found:
        return {"any cargo": True, "no cargo": False, "nothing helps": None}[cell]
    amounts = {None: [sum(cargo)], "a cargo worth ": [game.score(cargo)]}.get(found[1], cargo)
    return all(game.sign * (amount - Fraction(found[2])) >= 0 for amount in amounts)


def kept(cell, game, cargo):
    """The dice that a player keeps who reads a cell under "Otherwise"."""
    if not re.search("(high|low)(er|est)", cell):
        return ()
    face = re.search(r"\d+", cell)
    others = sorted(cargo, reverse=game.low)[1:]
    return tuple(sorted(d for d in others if not face or game.sign * (d - int(face[0])) >= 0))


def check_cells(turn, left, stop, otherwise, to_beat=None):
    """The cells give a best move of the naive solver with every cargo."""
    game = turn.game
    for cargo, _ in game.throws(game.dice - len(game.sequence)):
        values = {keep: turn.move(cargo, left, keep)[turn.seat] for keep in turn.moves(cargo, left)}
        stops = stops_on(stop, game, cargo, to_beat)
        moves = values if stops is None else [None if stops else kept(otherwise, game, cargo)]
        assert all(values[move] == max(values.values()) for move in moves), (cargo, left, stop)


@given(house_rules().filter(lambda rules: rules["rolls"] > 1), solo_goals())
@example({"low": True, "cargo_score": {(6, 6): 1}}, {})
@example({"cargo_score": {(6, 6): 1, (1, 2): 13}, "reroll": "one"}, {})
@example({"reroll": "any"}, {"target": 10})
@example({"bonus": 1}, {"target": 13})
@example({}, {"payout": {9: 1, 10: 2, 12: 8, 0: -1}})
def test_the_short_table_gives_the_best_moves_of_the_naive_solver(rules, goal):
    table, turn = solver.table(**rules, **goal).when_to_stop(), Question(**rules, **goal).turn()
    for left, stop, *otherwise in table.rows:
        if "it depends on the dice" not in (stop, *otherwise):
            check_cells(turn, left, stop, "".join(otherwise))


def chart_cells(blocks, game, seat, rolls, left, to_beat):
    """What a reader of the printed chart finds under "Stop on" and "Otherwise"."""
    for table in (block for block in blocks if isinstance(block, Table)):
        leader = re.search(r"leader used (\d+)", table.caption)
        if "so far" not in table.columns[0] or (leader and int(leader[1]) != rolls):
            continue
        for scores, *cells in table.rows:
            ends = [game.merit(Fraction(end.replace("bust", "0"))) for end in scores.split(" to ")]
            row = dict(zip(table.columns[1:], cells, strict=True))
            if not min(ends) <= game.merit(to_beat) <= max(ends):
                continue
            if cell := row.get(f"Seat {seat}"):
                return re.split(r" \(|, ", cell.removesuffix(")"))[:left][-1], ""
            if re.fullmatch(rf"Seat {seat}, .*\b{left} rolls? left", table.caption):
                return f"{row['Stop on']}, and on {row.get('And on')}", row.get("Otherwise", "")
    raise AssertionError("The chart has no such row.")


def check_chart(options):
    """Follow the chart after every list of scores for which it does not warn."""
    result, asked = solver.table(**options), Question(**options)
    game, text, blocks = asked.game, result.render(), result.document().blocks
    asked.round.values = cache(asked.round.values)
    for first, used in game.endings(game.rolls) if " so far  " in text else ():
        rolls = used if game.leader_sets_rolls else game.rolls
        later = {score for score, _ in game.endings(rolls)}
        for others in (o for n in range(game.players - 1) for o in product(later, repeat=n)):
            scores = first, *others
            to_beat, turn = game.deciding_score(scores), asked.round.turn(scores, rolls)
            turn.style = "best"  # a chart has the best moves, whatever the mover's habits
            if scores.count(to_beat) > 1 and to_beat and "are tied on the score so far" in text:
                continue
            for left in range(1, rolls):
                cells = chart_cells(blocks, game, len(scores) + 1, rolls, left, to_beat)
                check_cells(turn, left, *cells, to_beat)
    return " so far  " in text


@pytest.mark.slow
@given(house_rounds(most_players=3, faces=4) | house_matches())
def test_no_chart_is_given_whose_rows_do_not_settle_the_move(options):
    check_chart(options)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "reroll": "any"},
        slow({"players": 3}),
        slow({"players": 3, "reroll": "locked", "goal": "avoid-last"}),
        slow({"players": 3, "bonus": 1, "leader_sets_rolls": True}),
        slow({"players": 3, "bonus": 1, "leader_sets_rolls": True, "goal": "avoid-last"}),
        slow({"players": 3, "goal": "pot", "repeats": 1, "low": True}),
        slow({"players": 2, "first_to": 2, "rolls": 4}),
    ],
)
def test_the_usual_charts_give_the_best_moves_of_the_naive_solver(options):
    assert check_chart(options)


@pytest.mark.parametrize(
    "line",
    [
        "-p 4 --variant points-make-prizes",
        "-p 3 --first-to 2",
        "-p 3 --ties turn --repeats 1 --styles best,ahead,best",
    ],
)
def test_there_is_no_chart_where_more_than_the_best_score_matters(scc, line):
    assert "card" not in scc(f"table {line} --format json").json
    assert "so far" not in scc(f"table {line}").out
    run = scc(f"table {line} --seat 3")
    assert run.status == 2 and "does not settle a move. Give --scores" in run.err


def test_a_sure_second_place_is_kept(scc):
    table = solver.table(players=4, variant="points-make-prizes", scores="12,7,5", rolls_left=1)
    assert {at.moves[0].action for at in table.positions if sum(at.cargo) == 8} == {"stop"}


def test_there_is_no_chart_where_no_short_rule_names_the_dice(scc):
    text = scc("table -p 2 --dice 6 --reroll any -r 1").out
    assert "No chart can give" in text and "so far" not in text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--to-beat 0", "any cargo"),
        ("--players 3 --scores 0 --goal avoid-last", "any cargo"),
        ("--to-beat 14 --bonus 1", "nothing helps"),
        ("--target 13", "nothing helps"),
        ("--target 13 --bonus 1", "12"),
        ("--bonus 20", "any cargo"),
        ("--cargo-score 1,1=13", "a cargo worth 8 or more"),
        ("--payout 9=1,10=2,12=8", "12, and on 9 or 10"),
        (
            "--reroll any",
            "both dice 4 or more  re-roll, but keep the higher die if it is 4 or more",
        ),
    ],
)
def test_the_short_table_reads_without_a_key(scc, line, words):
    assert scc(f"table -r 1 {line} --pick thresholds").out.rstrip().endswith(f"  {words}")


def test_the_short_table_can_be_picked_alone(scc):
    assert scc("table --pick thresholds").out.splitlines() == [
        "When to stop",
        "  Rolls left  Stop on",
        "  1           7 or more",
        "  2           8 or more",
    ]
    markdown = scc("table -p 4 --pick thresholds --format markdown").out
    assert markdown.endswith("| 1 | 8 or more |\n| 2 | 9 or more |\n") and "Seat 2" not in markdown
    assert scc("table --pick thresholds.2.stop_at").out == "8\n"
    assert scc("table -p 4 --seat 4 --pick thresholds").status == 2


def test_equal_moves_are_not_called_stops_in_the_grid(scc):
    grid = scc("table --variant shifting-cargo --to-beat 9 --after 1 -r 1").out
    assert "  1      either  either  1" in grid


def test_a_seat_has_its_part_of_the_chart(scc):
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
        ("--seat 2", 2, "no opponents"),
    ],
)
def test_a_seat_has_to_be_at_the_table(scc, line, status, words):
    run = scc(f"table {line}")
    assert run.status == status and words in run.err


def test_the_cargoes_that_stop_below_a_total_have_a_column_of_their_own(scc):
    chart = scc("table --reroll any --players 5 --seat 4").out
    assert re.search(r"5 +10 or more +3\+3 or 4\+4 or 4\+5 +re-roll, but keep the higher", chart)
