"""The evening survives reloads, other tabs, a saved copy, and a browser that will not store it."""

import json
from pathlib import Path

import pytest

import solver
from tests.advisor.phone import Phone, score_keys

SAVED = json.loads(Path(__file__).with_name("saved.json").read_text(encoding="utf-8"))


def with_storage(phone, storage):
    phone.tab.evaluate("all => (localStorage.clear(), Object.assign(localStorage, all))", storage)
    return phone.reload()


def own_key(phone):
    return json.loads(phone.tab.text_content("#data"))["storeKey"]


def scores(screen):
    return [score for _, score, _ in screen.board]


@pytest.mark.parametrize(
    ("house", "chosen", "played"),
    [
        ("basic", "Loser Drinks · 4 players · Shifting Cargo, Dropping Anchor", ["13", "bust"]),
        ("halves", "Simple Tally · 3 players · re-roll any cargo dice, bonus 0.5", ["7.5"]),
        ("low", "Simple Tally · 6 players · re-roll any cargo dice, 3 faces", ["4", "4"]),
    ],
)
def test_what_a_page_of_version_1_0_0_stored_still_opens(pick_up, house, chosen, played):
    phone = pick_up(house)
    screen = with_storage(phone, SAVED["version 1"][house])
    assert screen.chosen.startswith(chosen)
    assert (scores(screen)[: len(played) + 1], screen.notice) == ([*played, "now"], "")
    theme = phone.tab.get_attribute("html", "data-theme")
    assert theme == ("dark" if house == "basic" else "light")


def test_the_choices_of_the_command_win_over_those_of_version_1_0_0(pick_up):
    ((key, text),) = SAVED["version 1"]["basic"].items()
    old = json.dumps(json.loads(text) | {"goal": "win", "players": 6})
    screen = with_storage(pick_up("drinks"), {key: old})
    assert screen.chosen == "Loser Drinks · 4 players · Shifting Cargo, Dropping Anchor"


def test_an_evening_saved_as_version_2_opens(phone):
    screen = with_storage(phone, SAVED["version 2"])
    assert (screen.verdict, screen.notice) == ("Re-roll the 2.", "")
    assert screen.board == [["Bob", "9", "1 won"], ["Ann", "now", "0 won"]]


def test_a_reload_keeps_undo_and_each_house_keeps_its_own_evening(phone, pages):
    before = phone.scores(9)
    now = phone.throw("654")
    assert scores(phone.open(pages("drinks")).press())[0] == "now"
    assert phone.open(pages("basic")).press() == now
    screen = phone.tap("#undo", "#undo", "#undo")
    assert (screen.board, screen.tray) == (before.board, {})


def test_an_evening_saved_as_version_3_opens(phone):
    sample = SAVED["version 3"]
    assert with_storage(phone, sample["storage"]).board == sample["board"]
    assert phone.press("#redo").verdict == "Score 9."
    phone.press("#show-evening")
    assert phone.tab.locator("#past summary").all_text_contents() == ["27 Dec 2026: Ann, Bob"]


@pytest.mark.parametrize(
    ("one", "other"), [("three", "ties-first"), ("three", "leader"), ("race", "at-once")]
)
def test_pages_that_differ_in_one_rule_each_have_their_own_evening(pick_up, pages, one, other):
    phone = pick_up(other)
    fresh = phone.press()
    before = phone.open(pages(one)).scores(9)
    assert phone.open(pages(other)).press() == fresh
    phone.scores(4)
    assert phone.open(pages(one)).press() == before


def test_an_evening_that_two_pages_shared_opens_in_each_under_its_own_rules(pick_up, pages):
    sample, phone = SAVED["version 3, ties first"], pick_up("three")
    screen = with_storage(phone, sample["storage"])
    assert (screen.board, screen.chosen) == (
        sample["board"],
        "Simple Tally · 3 players · basic rules",
    )
    assert "under this page's rules" in screen.notice
    assert phone.scores(7, 2).verdict == "Bob and Cy roll off."
    screen = phone.open(pages("ties-first")).press()
    assert (screen.board, screen.notice) == (sample["board"], "")
    assert phone.scores(7, 2).verdict == "Bob wins the round with 7."


def test_a_stored_race_that_ends_at_once_keeps_its_rotating_start(pick_up):
    sample, phone = SAVED["version 3, won at once"], pick_up("at-once")
    assert [name for name, _, _ in phone.scores(9, 3).board] == ["Player 1", "Player 2"]
    screen = with_storage(phone, sample["storage"])
    assert (screen.board, screen.chosen, screen.notice) == (sample["board"], sample["chosen"], "")
    assert phone.scores(2, 2, 2).prompt.startswith("Player 2, ")


def test_practice_of_version_1_opens_with_its_game_and_its_results(phone):
    sample = SAVED["practice, version 1"]
    screen = with_storage(phone, sample["storage"])
    assert (screen.board, screen.notice) == (sample["board"], sample["notice"])
    phone.press("#finish")
    assert "gave away, in expected prize." in phone.tab.inner_text("#outcome")
    phone.reload()
    phone.press("#show-practice")
    assert phone.rows("#progress tr")[-1:] == sample["results"]


def test_a_page_that_is_written_again_keeps_the_practice_of_the_last(phone, tmp_path):
    path = solver.page(tmp_path / "advisor.html").path
    with_storage(phone.open(path), SAVED["practice, version 1"]["storage"])
    phone.press("#show-play", *score_keys(9))
    phone.open(solver.page(path, reroll="one").path).reload()
    assert phone.press("#show-practice").board == SAVED["practice, version 1"]["board"]


def test_a_long_evening_of_version_2_has_the_standings_that_its_release_showed(phone):
    for sample in SAVED["version 2, at random"]:
        screen = with_storage(phone, sample["storage"])
        assert "could not be read" not in screen.notice
        assert screen.board == sample["board"]


def test_past_evenings_are_kept_up_to_a_limit_and_an_empty_one_pushes_none_out(phone):
    again = "#show-evening", "#new-evening"
    for score in range(2, 13):
        before = phone.scores(score, "bust")
        phone.press(*again, *again, "#show-play")
    phone.reload()
    phone.press("#show-evening", "#past details:last-of-type summary")
    assert phone.tab.locator("#past details").count() == 10
    assert "The last 10 are kept." in phone.tab.inner_text("#past")
    assert "Player 1: 3\n" in phone.tab.input_value("#past textarea")
    assert phone.press("#show-play", "#undo").board == before.board


def test_an_evening_outlives_the_actions_that_undo_forgets(phone):
    phone.scores(9, 3)
    key = own_key(phone)
    saved = json.loads(phone.tab.evaluate("key => localStorage[key]", key))
    saved["actions"] += [["die", 6, None], ["clear"]] * 1200
    with_storage(phone, {key: json.dumps(saved)})
    phone.scores(7)
    assert len(json.loads(phone.tab.evaluate("key => localStorage[key]", key))["actions"]) == 2000
    assert phone.reload().board == [["Player 2", "7", "total 10"], ["Player 1", "now", "total 9"]]


def test_a_second_tab_loses_nothing(phone):
    other = Phone(phone.tab.context).open(phone.path)
    phone.scores(9)
    other.choose(theme="dark")
    assert scores(phone.reload()) == scores(other.press()) == ["9", "now"]
    assert phone.tab.get_attribute("html", "data-theme") == "dark"
    other.tab.close()


def test_a_tab_that_missed_a_change_shows_it_before_it_acts(phone):
    (text,) = SAVED["version 2"].values()
    phone.tab.evaluate("storage => Object.assign(localStorage, storage)", {own_key(phone): text})
    screen = phone.press("#cargo")
    assert (screen.verdict, screen.notice[:11]) == ("Re-roll the 2.", "Another tab")


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_copy_of_the_live_page_works_and_has_the_evening(phone, tmp_path, reloaded):
    phone.scores(9)
    before = phone.throw("65412")
    if reloaded:
        phone.reload()
    (tmp_path / "copy.html").write_text(phone.tab.content(), encoding="utf-8")
    phone.tab.evaluate("localStorage.clear()")
    assert phone.open(tmp_path / "copy.html").press() == before
    assert phone.tab.locator("#faces button").count() == 6
    assert phone.throw("66").verdict == "Stop."


@pytest.mark.parametrize("kind", ["html", "mhtml"])
def test_a_copy_that_cannot_run_its_script_says_so(browser, phone, tmp_path, kind):
    phone.scores(9)
    assert not phone.tab.is_visible("no-script")
    archive = phone.tab.context.new_cdp_session(phone.tab).send("Page.captureSnapshot")["data"]
    copy = tmp_path / f"copy.{kind}"
    copy.write_bytes((archive if kind == "mhtml" else phone.tab.content()).encode())
    with browser.new_context(java_script_enabled=kind == "mhtml") as context:
        tab = context.new_page()
        tab.goto(copy.as_uri())
        assert tab.inner_text("body").startswith("This advisor needs JavaScript")


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_where_nothing_can_be_stored_it_works_and_says_so(pick_up, storage):
    screen = pick_up("drinks", before=storage).throw("65466")
    assert screen.verdict == "Stop."
    assert "will not save" in screen.notice


@pytest.mark.parametrize(
    "junk",
    [
        "{",
        "null",
        '{"version": 4, "actions": []}',
        '{"version": 3, "actions": []}',
        '{"version": 3, "start": {"table": {}}, "actions": []}',
        '{"version": 2, "actions": [["constructor"]]}',
        '{"version": 2, "actions": [["score", "99"]]}',
        '{"version": 2, "actions": [["die", 7], ["pick", {}]]}',
        '{"version": 2, "actions": [["choose", null]]}',
    ],
)
def test_what_cannot_be_read_is_put_aside_with_a_notice(phone, junk):
    (key,) = SAVED["version 2"]
    assert "could not be read" in with_storage(phone, {key: junk}).notice
    assert phone.throw("65466").verdict == "Stop."
    assert junk in phone.tab.evaluate("Object.values(localStorage)")
