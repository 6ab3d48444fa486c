"""Random evenings in the browser, against the Python `State` and `Policy`."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from tests.advisor.friends import Friends
from tests.advisor.houses import HOUSES
from tests.advisor.model import Table, name_of, shown
from tests.advisor.phone import reviewed

FIELDS = {"first_to": "firstTo", "rounds": "rounds", "prizes": "prizes", "rolls": "rolls"}
RADIOS = {
    "any_order": "anyOrder",
    "finish_round": "finishRound",
    "leader_sets_rolls": "leaderSetsRolls",
}
EVENINGS = [
    ("basic", {"goal": "score", "players": 1}),
    ("basic", {"goal": "score", "players": 3, "reroll": "any", "bonus": "1"}),
    ("basic", {"goal": "win", "players": 2, "reroll": "one", "ties": "last"}),
    ("basic", {"goal": "win", "players": 10, "reroll": "any", "bonus": "1"}),
    ("basic", {"goal": "win", "players": 5, "reroll": "none", "starter": "fixed"}),
    ("basic", {"goal": "win", "players": 3, "ties": "replay", "low": True}),
    ("basic", {"goal": "win", "players": 3, "leader_sets_rolls": True, "bonus": "1"}),
    ("basic", {"goal": "avoid-last", "players": 4, "bonus": "1", "ties": "all"}),
    ("basic", {"goal": "avoid-last", "players": 3, "reroll": "one", "ties": "first"}),
    ("basic", {"goal": "pot", "players": 3, "reroll": "any", "starter": "back"}),
    ("basic", {"goal": "pot", "players": 4, "reroll": "one", "bonus": "1"}),
    ("basic", {"goal": "points", "players": 4}),
    ("basic", {"goal": "points", "players": 3, "prizes": "4,1", "ties": "all", "rolls": 2}),
    ("basic", {"goal": "win", "players": 3, "first_to": 6, "starter": "admiral"}),
    ("basic", {"goal": "points", "players": 3, "first_to": 20, "starter": "winner"}),
    ("basic", {"goal": "total", "players": 3, "first_to": 50}),
    (
        "basic",
        {"goal": "total", "players": 2, "first_to": 45, "finish_round": False, "starter": "fixed"},
    ),
    ("basic", {"goal": "total", "players": 3, "first_to": 60, "rounds": 8, "starter": "fixed"}),
    ("basic", {"goal": "win", "players": 3, "reroll": "locked", "rolls": 4, "any_order": True}),
    ("three-locked", {"goal": "score", "players": 2}),
    ("loaded", {"goal": "win", "players": 3}),
    ("halves", {"goal": "avoid-last", "players": 3, "reroll": "any"}),
    ("thirds", {"goal": "pot", "players": 2}),
    ("thirds", {"goal": "score", "players": 2, "starter": "fixed"}),
    ("low", {"goal": "score", "players": 2}),
    ("prizes", {"goal": "points", "players": 5}),
    ("one-roll", {"goal": "win", "players": 2}),
    ("long", {"goal": "win", "players": 2}),
]


def sit_down(pick_up, house, choices, seed=0):
    phone = pick_up(house)
    radios = {name: str(value).lower() for name, value in choices.items() if name not in FIELDS}
    phone.choose(**{RADIOS.get(name, name): value for name, value in radios.items()})
    if choices["goal"] == "total" and "first_to" not in choices:
        phone.fill(rounds=choices["rounds"], firstTo="")
    if fields := {FIELDS[name]: value for name, value in choices.items() if name in FIELDS}:
        phone.fill(**fields)
    return Friends(phone, Table(HOUSES[house] | choices), f"{house} {choices} {seed}")


def amount_in(text):
    return float(text.strip("<>%")) / (100 if text.endswith("%") else 1)


def check_skill(phone, reviews, goal):
    """Holds that the Evening screen has each person's figures of the reviews. It also grades the
    turns that were entered with Cargo, whose costs a review counts as luck."""
    sums = defaultdict(Counter)
    for player in (player for review in reviews for player in review["players"]):
        figures = "mistakes", "decisions", "cost", "luck"
        sums[player["name"]].update({name: Fraction(player[name]) for name in figures})
    phone.press("#show-evening")
    rows = {name: cells for name, *cells in phone.rows(".skill tr")[1:]}
    assert rows.keys() >= {name for name, own in sums.items() if any(own.values())}
    has_more = "entered with Cargo" in phone.tab.inner_text("#tonight")
    for name, (mistakes, cost, luck) in rows.items():
        own = sums[name]
        if has_more and not mistakes.endswith(f" of {own['decisions']}"):
            gain = amount_in(luck) - amount_in(cost)
            assert gain == pytest.approx(own["luck"] - own["cost"], abs=2e-4)
            continue
        assert mistakes == f"{own['mistakes']} of {own['decisions']}"
        assert (cost, luck.lstrip("+")) == (shown(own["cost"], goal), shown(own["luck"], goal))


@pytest.mark.parametrize(("house", "choices"), EVENINGS, ids=str)
def test_after_every_action_the_page_shows_the_state_and_its_advice(
    pick_up, scc, tmp_path, house, choices
):
    friends = sit_down(pick_up, house, choices)
    friends.play(70)
    friends.reload()
    assert len(friends.history) > 20
    reviews = [reviewed(scc, tmp_path, record) for record in friends.phone.records()]
    decisions = [decision for review in reviews for decision in review["decisions"]]
    played = [(each["player"], each["cargo"], each["played"]["keep"]) for each in decisions]
    if "leader_sets_rolls" not in choices and not friends.evening.tally.is_over:
        assert played == list(friends.evening.decisions())
    check_skill(friends.phone, reviews, friends.evening.table.unit)


MATCHES = [
    {"goal": "win", "players": 3, "first_to": 3},
    {"goal": "win", "players": 4, "first_to": 2, "starter": "admiral", "reroll": "any"},
    {"goal": "win", "players": 3, "rounds": 3, "ties": "replay", "starter": "back"},
    {"goal": "win", "players": 3, "first_to": 2, "ties": "first", "starter": "admiral"},
    {"goal": "win", "players": 2, "first_to": 3, "leader_sets_rolls": True, "starter": "winner"},
    {"goal": "points", "players": 4, "rounds": 3, "reroll": "none"},
    {"goal": "points", "players": 3, "rounds": 4, "bonus": "1", "starter": "back"},
    {"goal": "points", "players": 3, "first_to": 8, "ties": "all", "starter": "winner"},
    {"goal": "total", "players": 3, "rounds": 3, "starter": "back"},
    {"goal": "total", "players": 2, "first_to": 25, "finish_round": False},
    {"goal": "total", "players": 3, "first_to": 25, "finish_round": False, "starter": "back"},
]


@pytest.mark.parametrize("choices", MATCHES, ids=str)
def test_a_match_that_follows_the_advice_agrees_with_advise_and_review(
    pick_up, scc, tmp_path, choices
):
    friends = sit_down(pick_up, "basic", choices)
    friends.follow_the_advice()
    (record,) = friends.phone.records()
    review, standings = reviewed(scc, tmp_path, record), friends.evening.tally.standings
    leaders = [name_of(p) for p in standings if standings[p] == max(standings.values())]
    results = {player["name"]: float(Fraction(player["result"])) for player in review["players"]}
    assert {name: result for name, result in results.items() if result} == pytest.approx(
        dict.fromkeys(leaders, 1 / len(leaders))
    )
    assert not any(player["mistakes"] for player in review["players"])
    check_skill(friends.phone, [review], "win")


@pytest.mark.parametrize("goal", ["win", "pot"])
def test_over_a_long_evening_of_comings_and_goings_review_pays_what_the_page_does(
    pick_up, scc, tmp_path, goal
):
    friends = sit_down(pick_up, "basic", {"goal": goal, "players": 3})
    friends.play(350)
    assert friends.done.keys() == {"leave", "join", "back", "move", "correct", "redo"}
    (record,) = friends.phone.records()
    results = {p["name"]: Fraction(p["result"]) for p in reviewed(scc, tmp_path, record)["players"]}
    standings = friends.evening.tally.standings
    assert {name: n for name, n in results.items() if n} == {
        name_of(player): n for player, n in standings.items() if n
    }


@pytest.mark.parametrize(
    "names",
    [
        ["Winner", "starter", "Player 5", ""],
        ["# Ann", "A: 9", ":", "bust"],
        ["Players", "Smith, J", "Ann (1)", "Zo\xeb\uff1a"],
    ],
)
def test_review_tells_the_players_apart_whatever_their_names(phone, scc, tmp_path, names):
    phone.choose(goal="win", players=4)
    phone.fill(names)
    phone.scores(2, 3, 4, 5, 6, 7, 8, 9)
    (record,) = phone.records()
    assert len(reviewed(scc, tmp_path, record)["players"]) == 4


def test_a_pot_that_is_given_up_starts_another_record(phone):
    phone.choose(goal="pot")
    phone.scores(9, 9, 8, 8)
    phone.press("#show-evening", "#new-match")
    phone.scores(7)
    assert [record.count("Player") for record in phone.records()] == [10, 3]


def test_a_change_of_game_starts_another_record(phone, scc, tmp_path):
    phone.scores(9, 3)
    phone.choose(goal="pot", players=3, bonus=1)
    phone.scores(9, 9, 3, 14)
    phone.throw("65412")
    phone.press("#next")
    first, second = (reviewed(scc, tmp_path, record) for record in phone.records())
    assert (first["settings"]["goal"], first["decisions"]) == ("score", [])
    assert (second["settings"]["goal"], second["decisions"][0]["cargo"]) == ("pot", [1, 2])
