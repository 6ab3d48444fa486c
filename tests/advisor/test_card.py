"""The strategy card, on the screen and on paper."""

import re
from itertools import product

import pytest

from tests.advisor.houses import HOUSES
from tests.advisor.model import policy_of

EQUAL = {"wins": 1, "safe": 1, "none": 0, "=": None}  # the cells where all moves have one value


def stops_by(cell, cargo, sign, score):
    """What a cell of the card says: `any`, `never`, `die 4`, `only 12`, `8`, or `9 4,4`."""
    rule, *more = cell.split()
    if rule == "die":
        return all(sign * face >= sign * int(more[0]) for face in cargo)
    if rule in ("only", "score"):
        return sign * score(cargo) >= sign * int(more[0]) or ",".join(map(str, cargo)) in more[1:]
    if rule in ("any", "never"):
        return rule == "any"
    return sign * sum(cargo) >= sign * int(rule) or ",".join(map(str, cargo)) in more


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
def test_every_rule_on_the_card_gives_a_best_move(pick_up, house, goal, reroll, bonus):
    choices = {"goal": goal, "players": 3, "reroll": reroll} | ({"bonus": bonus} if bonus else {})
    phone, policy = pick_up(house), policy_of(**HOUSES[house] | choices)
    sign = -1 if house == "low" else 1

    def score(cargo):
        return 13 if (house, tuple(cargo)) == ("loaded", (1, 1)) else sum(cargo)

    phone.choose(**choices)
    phone.tap("#show-card")
    for n, left in enumerate((2, 1), 1):
        first, _, *rows = phone.rows(f"#card .seats > :nth-child({n}) tr")
        no_rival = rows[-1 if goal == "avoid-last" else 0][0]
        cells = {(): first[1]} | {(mark,): cell for mark, cell, _ in rows}
        cells |= {(mark, no_rival): cell for mark, _, cell in rows}
        for names, cell in cells.items():
            scores = [name.replace("bust", "0") for name in names] or None
            table = policy.table(rolls_left=left, scores=scores)
            assert cell != "varies" or "see the cargoes" in table.render("text")
            for position in table.positions if cell != "varies" else ():
                if cell in EQUAL:
                    assert best_actions(position) == {"stop", "reroll"}
                    assert EQUAL[cell] in (None, position.moves[0].value) or goal == "pot"
                    continue
                action = "stop" if stops_by(cell, position.cargo, sign, score) else "reroll"
                assert action in best_actions(position), (names, cell)


@pytest.mark.parametrize(
    ("choices", "scores"),
    [({"players": 4, "reroll": "any"}, (8, 8)), ({"players": 2, "reroll": "one"}, (11,))],
)
def test_the_chart_has_the_move_for_every_cargo(phone, choices, scores):
    phone.choose(goal="win", **choices)
    phone.scores(*scores)
    phone.tap("#show-card")
    for n, left in enumerate((2, 1), 1):
        _, *grid = phone.rows(f"#card .turn > :nth-child({n}) tr")
        table = policy_of(**choices).table(rolls_left=left, scores=scores)
        for position in table.positions:
            (low, high), keep = position.cargo, position.moves[0].keep
            move = ["both", str(low + high - sum(keep)), "stop"][len(keep)]
            move = "=" if len(best_actions(position)) > 1 else move
            assert grid[low - 1][high] == grid[high - 1][low] == move


def test_where_nothing_helps_the_chart_does_not_contradict_the_headline(phone):
    phone.choose(goal="win", reroll="one")
    phone.scores(11)
    phone.tap("#show-card")
    assert phone.tab.inner_text("#card .rule >> nth=1") == "Stop on a total of 11 or more."
    _, *grid = phone.rows("#card .turn > :nth-child(2) tr")
    stops = [a + b for a in range(1, 7) for b in range(1, 7) if grid[a - 1][b] == "stop"]
    assert (min(stops), grid[0][1], grid[3][4]) == (11, "=", "=")


def test_the_card_tells_a_sure_win_from_a_lost_cause(phone):
    phone.choose(goal="win", bonus=1)
    phone.scores(14)
    phone.tap("#show-card")
    rules = phone.tab.locator("#card .rule").all_text_contents()
    assert rules == ["Only a cargo that scores 12 or more helps.", "Nothing helps."]
    cells = dict(phone.rows("#card .seats > :nth-child(2) tr"))
    assert [cells[score] for score in ("bust", "2", "13", "14")] == [
        "wins",
        "any",
        "only 12",
        "none",
    ]
    assert "“none”: nothing helps." in phone.tab.inner_text("#card")


def test_the_card_has_the_move_with_a_locked_die(phone):
    phone.choose(goal="win", reroll="locked")
    phone.tap("#show-card")
    _, _, *grid = phone.rows("#card .turn > :nth-child(3) :is(caption, tr)")
    policy = policy_of(players=2, reroll="locked")
    for locked, other in product(range(1, 7), repeat=2):
        (position,) = policy.advise(cargo=(locked, other), locked=[locked], rolls_left=1).positions
        words = {("stop",): "stop", ("reroll",): "roll", ("reroll", "stop"): "="}
        assert grid[locked - 1][other] == words[tuple(sorted(best_actions(position)))]


def test_the_basic_card_has_the_known_rules(phone):
    phone.tap("#show-card")
    rules = phone.tab.locator("#card .rule").all_text_contents()
    assert rules == ["Stop on a total of 8 or more.", "Stop on a total of 7 or more."]


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize(("house", "players"), [("basic", 2), ("basic", 10), ("long", 2)])
def test_the_card_prints_whole_on_one_sheet(pick_up, house, players, landscape):
    phone = pick_up(house)
    phone.choose(
        goal="win", players=players, **{"reroll": "any", "bonus": 1} if house == "basic" else {}
    )
    for paper in "A4", "Letter":
        printed = phone.tab.pdf(format=paper, landscape=landscape)
        assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1
    phone.tab.set_viewport_size({"width": 1000, "height": 700 if landscape else 1400})
    phone.tab.emulate_media(media="print")
    frame, sheet = (phone.tab.locator(name).bounding_box() for name in ("#paper", "#sheet"))
    assert (frame["width"] > frame["height"]) == landscape
    assert frame["height"] * 0.7 < sheet["height"] <= frame["height"] + 1
    scale = sheet["width"] / phone.tab.evaluate("document.getElementById('sheet').offsetWidth")
    cell = phone.tab.evaluate(
        "getComputedStyle(document.querySelector('#sheet .seats td')).fontSize"
    )
    points = float(cell.removesuffix("px")) * scale * 0.75
    assert house == "long" or points >= (7 if landscape and players == 10 else 9)
    assert "Every seat" in phone.tab.inner_text("body")
    assert not phone.tab.is_visible("#app")
