"""Random evenings in the browser, against the Python `State` and `Policy`."""

import shlex

import pytest

from tests.advisor.friends import Friends
from tests.advisor.houses import HOUSES
from tests.advisor.model import Table

RADIOS = "goal", "players", "reroll", "bonus", "starter"
FIELDS = {"first_to": "firstTo", "rounds": "rounds"}
EVENINGS = [
    ("basic", {"goal": "score", "players": 1}),
    ("basic", {"goal": "score", "players": 3, "reroll": "any", "bonus": "1"}),
    ("basic", {"goal": "win", "players": 2, "reroll": "one"}),
    ("basic", {"goal": "win", "players": 10, "reroll": "any", "bonus": "1"}),
    ("basic", {"goal": "win", "players": 5, "reroll": "none", "starter": "fixed"}),
    ("basic", {"goal": "avoid-last", "players": 4, "bonus": "1"}),
    ("basic", {"goal": "avoid-last", "players": 9, "reroll": "one"}),
    ("basic", {"goal": "pot", "players": 2, "reroll": "any"}),
    ("basic", {"goal": "pot", "players": 4, "reroll": "one", "bonus": "1"}),
    ("basic", {"goal": "pot", "players": 7}),
    ("basic", {"goal": "pot", "players": 8, "reroll": "any"}),
    ("basic", {"goal": "points", "players": 4}),
    ("basic", {"goal": "points", "players": 6, "reroll": "one"}),
    ("basic", {"goal": "win", "players": 3, "first_to": 6, "starter": "admiral"}),
    ("basic", {"goal": "points", "players": 3, "first_to": 20, "starter": "winner"}),
    ("basic", {"goal": "score", "players": 2, "first_to": 50, "scoring": "cargo"}),
    ("locked", {"goal": "win", "players": 3}),
    ("locked", {"goal": "score", "players": 2, "bonus": "1"}),
    ("three-locked", {"goal": "score", "players": 2}),
    ("loaded", {"goal": "win", "players": 3}),
    ("loaded", {"goal": "score", "players": 2, "reroll": "both", "bonus": "1"}),
    ("halves", {"goal": "avoid-last", "players": 3, "reroll": "any"}),
    ("thirds", {"goal": "pot", "players": 2}),
    ("thirds", {"goal": "score", "players": 2}),
    ("low", {"goal": "score", "players": 2}),
    ("low", {"goal": "win", "players": 3, "reroll": "one"}),
    ("prizes", {"goal": "points", "players": 5}),
    ("one-roll", {"goal": "win", "players": 2}),
    ("long", {"goal": "win", "players": 2}),
]


def sit_down(pick_up, house, choices, seed=0):
    phone = pick_up(house)
    phone.choose(**{name: value for name, value in choices.items() if name in RADIOS})
    if fields := {FIELDS[name]: value for name, value in choices.items() if name in FIELDS}:
        phone.fill(**fields)
    return Friends(phone, Table(HOUSES[house] | choices), f"{house} {choices} {seed}")


def reviewed(scc, folder, record):
    """The answer of the command that stands on a record's first line."""
    _, _, command, file, *options = shlex.split(record.splitlines()[0])
    (folder / file).write_text(record, encoding="utf-8")
    run = scc(f"{command} --format json", folder / file, *options)
    assert run.err == ""
    return run.json


@pytest.mark.parametrize(("house", "choices"), EVENINGS, ids=str)
def test_after_every_action_the_page_shows_the_state_and_its_advice(
    pick_up, scc, tmp_path, house, choices
):
    friends = sit_down(pick_up, house, choices)
    friends.play(90)
    friends.reload()
    assert len(friends.history) > 20
    (record,) = friends.phone.records()
    decisions = reviewed(scc, tmp_path, record)["decisions"]
    played = [(each["player"], each["cargo"], each["played"]["keep"]) for each in decisions]
    assert played == list(friends.evening.decisions)


@pytest.mark.parametrize(
    "names",
    [
        ["Winner", "starter", "Player 4", ""],
        ["# Ann", "A: 9", ":", "bust"],
        ["Ann", "ann", "\uff21nn", "A\u200bnn"],
        ["O'Hara", "O\u2019Hara", "STRASSE", "Stra\xdfe"],
        ["Ann", "Ann", "Ann (1)", "Zo\xeb\uff1a"],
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
    assert [record.count("Player") for record in phone.records()] == [8, 1]


def test_a_change_of_game_starts_another_record(phone, scc, tmp_path):
    phone.scores(9, 3)
    phone.choose(goal="pot", players=3, bonus=1)
    phone.scores(9, 9, 3, 14)
    phone.throw("65412")
    phone.press("#next")
    first, second = (reviewed(scc, tmp_path, record) for record in phone.records())
    assert (first["settings"]["goal"], first["decisions"]) == ("score", [])
    assert (second["settings"]["goal"], second["decisions"][0]["cargo"]) == ("pot", [1, 2])
