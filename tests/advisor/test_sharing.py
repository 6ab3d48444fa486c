"""A table's rules as a link."""

from pathlib import Path

import pytest

# Every later release has to read this link of version 1.
LINK = (
    "#link=1&dice=&goal=win&players=4&firstTo=3&rounds=&reroll=any&bonus=1&rolls=3&anyOrder=false"
    "&low=false&prizes=3%2C2%2C1&ties=roll&leaderSetsRolls=false&finishRound=true&starter=admiral"
    "&starterAtOnce=&check=hchx"
)
RULES = "first to 3 · Admiral's Choice · re-roll any cargo dice, Dropping Anchor"
ACCEPT = "#answers button"


def follow(phone, link, is_open=False):
    """Opens a link in a new page, or in the one that is open."""
    if not is_open:
        phone.tab.goto("about:blank")
    phone.tab.goto(Path(phone.path).as_uri() + link)
    phone.tab.wait_for_function("() => document.getElementById('app') && !location.hash")
    return phone.press()


def shared(phone):
    phone.press("#summary", "#share", "#done")
    return "#" + phone.tab.input_value("#link").split("#")[1]


def with_check(fields):
    check = 0
    for letter in fields:
        check = (check * 131 + ord(letter)) % 1_000_003
    digits = "".join("0123456789abcdefghijklmnopqrstuvwxyz"[check // 36**n % 36] for n in range(4))
    return f"#{fields}&check={digits[::-1].lstrip('0')}"


@pytest.mark.parametrize(
    ("choices", "fields"),
    [
        ({"goal": "total", "finishRound": "false", "players": 5}, {"firstTo": 22, "bonus": "1/3"}),
        ({"goal": "points", "ties": "all", "starter": "back"}, {"prizes": "5,2.5", "rounds": 4}),
        (
            {"goal": "pot", "low": "true", "anyOrder": "true", "leaderSetsRolls": "true"},
            {"rolls": 4},
        ),
    ],
)
def test_a_link_carries_every_choice_and_no_name_or_score(pick_up, choices, fields):
    host, guest = pick_up(), pick_up(color_scheme="dark")
    host.choose(**choices)
    before, link = host.fill(**fields), shared(host)
    host.fill(["Ann", "Bob"])
    host.scores(9)
    assert shared(host) == link
    assert follow(guest, link).chosen == "Best average · 2 players · basic rules"
    screen = guest.press(ACCEPT)
    assert (screen.chosen, screen.reason) == (before.chosen, before.reason)
    assert "already play by" in follow(guest, link).notice


@pytest.mark.parametrize("is_open", [False, True])
def test_a_link_offers_its_rules_and_loses_no_evening(phone, is_open):
    phone.choose(goal="win", players=3)
    phone.fill(["Ann", "Bob", "Cy"])
    before = phone.scores(9, 3, 4, 7)
    follow(phone, LINK, is_open)
    assert phone.press("#cancel") == before
    follow(phone, LINK, is_open)
    screen = phone.press(ACCEPT)
    assert (screen.board, screen.chosen) == (before.board, f"Simple Tally · 3 players · {RULES}")
    assert phone.reload() == screen
    assert phone.press("#undo").chosen == before.chosen


def test_a_link_can_be_pasted_into_an_installed_page(phone):
    phone.press("#summary")
    phone.type_in("#link", f" https://example.org/app/{LINK} ")
    assert phone.press(ACCEPT, "#done").chosen == f"Simple Tally · 4 players · {RULES}"


def changed(old, new):
    return with_check(LINK[1:].split("&check")[0].replace(old, new))


@pytest.mark.parametrize(
    ("link", "why"),
    [
        (LINK[:-1], "damaged"),
        (LINK[:44], "damaged"),
        (LINK.replace("firstTo=3", "firstTo=8"), "damaged"),
        ("#%E0%A4%A", "damaged"),
        (changed("link=1", "link=2"), "a later version"),
        (changed("dice=", "dice=--dice+6"), "does not have"),
        (changed("players=4", "players=99"), "does not have"),
        (changed("goal=win", "goal=%3Cimg+src%3Dx%3E"), "does not have"),
        (changed("reroll=any", "reroll=constructor"), "does not have"),
    ],
)
def test_a_link_that_cannot_be_used_says_why_and_changes_nothing(phone, link, why):
    before = phone.scores(9)
    screen = follow(phone, link)
    assert why in screen.notice
    assert (screen.board, screen.chosen) == (before.board, before.chosen)
    assert not phone.tab.is_visible("#dialog")
