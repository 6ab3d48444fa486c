"""The chart, on the screen and on paper."""

import re
from itertools import product

import pytest

from tests.advisor.houses import HOUSES
from tests.advisor.model import policy_of


def move_by(cell, cargo, reroll, sign, score):
    """The dice that a cell keeps: `any`, `never`, `all 4`, `score 8`, `9 or 3+5 4+4 keep 5`."""
    rule, also, keep = re.fullmatch(r"(.*?)(?: or (.*?))?(?: keep\s(\d+))?", cell).groups()
    *kind, limit = rule.split()
    if rule in ("any", "lost") or "+".join(map(str, cargo)) in (also or "").split():
        return cargo
    worst, best = (
        sorted(cargo, key=lambda face: sign * face)[0],
        sorted(cargo, key=lambda face: sign * face)[1:],
    )
    measure = {"all": worst, "score": score(cargo), "": sum(cargo)}["".join(kind)]
    if rule != "never" and sign * measure >= sign * int(limit):
        return cargo
    return tuple(
        sorted(die for die in best if reroll == "one" or (keep and sign * die >= sign * int(keep)))
    )


def best_actions(position):
    return {move.action for move in position.moves if move.best}


@pytest.mark.parametrize(
    ("house", "goal", "reroll", "bonus"),
    [
        ("basic", "win", "any", 1),
        ("basic", "avoid-last", "both", 0),
        ("basic", "pot", "one", 0),
        ("low", "win", "one", 0),
        ("loaded", "win", "any", 0),
    ],
)
def test_every_rule_on_the_chart_gives_a_best_move(pick_up, house, goal, reroll, bonus):
    choices = {"goal": goal, "players": 3, "reroll": reroll} | ({"bonus": bonus} if bonus else {})
    phone, policy = pick_up(house), policy_of(**HOUSES[house] | choices)
    sign = -1 if house == "low" else 1

    def score(cargo):
        return 13 if (house, tuple(cargo)) == ("loaded", (1, 1)) else sum(cargo)

    phone.choose(**choices)
    phone.tap("#show-chart")
    for n, left in enumerate((2, 1), 1):
        first, _, *rows = phone.rows(f"#chart .seats .panels > :nth-child({n}) tr")
        no_rival = rows[-1 if goal == "avoid-last" else 0][0]
        cells = {(): first[1]} | {(mark,): cell for mark, cell, _ in rows}
        cells |= {(mark, no_rival): cell for mark, _, cell in rows}
        for names, cell in cells.items():
            scores = [name.replace("bust", "0") for name in names] or None
            positions = policy.table(rolls_left=left, scores=scores).positions
            for position in positions if cell != "ask" else ():
                keep = move_by(cell, position.cargo, reroll, sign, score)
                assert keep in [move.keep for move in position.moves if move.best], (names, cell)
        assert list(cells.values()).count("ask") < len(cells) / (2 if house == "loaded" else 10)


@pytest.mark.parametrize(
    ("choices", "scores"),
    [({"players": 4, "reroll": "any"}, (8, 8)), ({"players": 2, "reroll": "one"}, (11,))],
)
def test_the_grid_has_the_move_for_every_cargo(phone, choices, scores):
    phone.choose(goal="win", **choices)
    phone.scores(*scores)
    phone.tap("#show-chart")
    for n, left in enumerate((2, 1), 1):
        _, *grid = phone.rows(f"#chart .turn .panels > :nth-child({n}) tr")
        table = policy_of(**choices).table(rolls_left=left, scores=scores)
        for position in table.positions:
            (low, high), keep = position.cargo, position.moves[0].keep
            move = ["both", str(low + high - sum(keep)), "stop"][len(keep)]
            move = "=" if len(best_actions(position)) > 1 else move
            assert grid[low - 1][high] == grid[high - 1][low] == move


def test_where_nothing_helps_the_grid_does_not_contradict_the_headline(phone):
    phone.choose(goal="win", reroll="one")
    phone.scores(11)
    phone.tap("#show-chart")
    assert phone.tab.inner_text("#chart .rule >> nth=1") == "Stop if the dice total 11 or more."
    _, *grid = phone.rows("#chart .turn .panels > :nth-child(2) tr")
    stops = [a + b for a in range(1, 7) for b in range(1, 7) if grid[a - 1][b] == "stop"]
    assert (min(stops), grid[0][1], grid[3][4]) == (11, "=", "=")


def test_under_a_bonus_the_key_comes_first_and_says_what_the_totals_leave_out(phone):
    phone.choose(goal="win", bonus=1)
    phone.scores(14)
    phone.tap("#show-chart")
    rules = phone.tab.locator("#chart .rule").all_text_contents()
    assert rules == ["Stop if the dice total 12 or more.", "Nothing helps."]
    cells = dict(phone.rows("#chart .seats .panels > :nth-child(2) tr"))
    assert [cells[score] for score in ("bust", "9", "13", "14")] == ["any", "8", "12", "lost"]
    for part, words in (".turn", "leave the bonus out"), (".seats", "Leave your bonus out"):
        text = phone.tab.inner_text(f"#chart {part}")
        assert text.index(words) < text.index("2 rolls left")


@pytest.mark.parametrize(
    ("choices", "rounds", "has_seats"),
    [
        ({"goal": "points", "players": 3}, "", False),
        ({"goal": "win", "players": 3}, 3, False),
        ({"goal": "win", "players": 3, "leaderSetsRolls": "true"}, "", False),
        ({"goal": "points", "players": 2}, 3, True),
    ],
)
def test_every_seat_is_charted_only_if_the_score_to_beat_settles_its_move(
    phone, choices, rounds, has_seats
):
    phone.choose(**choices)
    phone.fill(rounds=rounds)
    phone.tap("#show-chart")
    assert phone.tab.is_visible("#chart .seats") == has_seats
    assert ("It holds for round 1" in phone.tab.inner_text("#chart")) == bool(rounds)


def test_the_chart_has_the_move_with_a_locked_die(phone):
    phone.choose(goal="win", reroll="locked")
    phone.tap("#show-chart")
    _, _, *grid = phone.rows("#chart .turn .panels > :nth-child(3) :is(caption, tr)")
    policy = policy_of(players=2, reroll="locked")
    for locked, other in product(range(1, 7), repeat=2):
        (position,) = policy.advise(cargo=(locked, other), locked=[locked], rolls_left=1).positions
        words = {("stop",): "stop", ("reroll",): "roll", ("reroll", "stop"): "="}
        assert grid[locked - 1][other] == words[tuple(sorted(best_actions(position)))]


def test_the_basic_chart_has_the_known_rules(phone):
    phone.tap("#show-chart")
    rules = phone.tab.locator("#chart .rule").all_text_contents()
    assert rules == ["Stop if the dice total 8 or more.", "Stop if the dice total 7 or more."]


SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("#chart *")]
    .filter((part) => part.checkVisibility() && part.matches("p, td, th, small, caption, li"))
    .map((part) => 0.75 * parseFloat(getComputedStyle(part).fontSize)))"""


@pytest.mark.parametrize(
    ("house", "choices", "sheets"),
    [
        ("basic", {"goal": "score", "reroll": "locked"}, 1),
        ("basic", {"goal": "win", "players": 10, "bonus": 1}, 1),
        ("basic", {"goal": "win", "players": 6, "reroll": "any"}, 1),
        ("basic", {"goal": "win", "players": 10, "reroll": "any", "bonus": 1}, 2),
        ("six-locked", {"goal": "score"}, 1),
        ("six-locked", {"goal": "win"}, 1),
    ],
)
def test_the_chart_prints_from_any_view_in_type_that_can_be_read(pick_up, house, choices, sheets):
    phone = pick_up(house)
    phone.choose(**choices)
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", phone.tab.pdf(format=paper))) == sheets
    assert phone.tab.is_visible("#play-view")
    phone.tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    phone.tab.emulate_media(media="print")
    assert phone.tab.inner_text("body").startswith("Ship, Captain, Crew: ")
    assert phone.tab.evaluate(SMALLEST_TYPE) > 7.9
