"""What happens at a table, step by step: turns, rounds, choices and the record."""

import pytest

from tests.advisor.phone import cargo_keys, dice_keys

NAMES = ["Ann", "Bob", "Cy"]


def scores(screen):
    return [score for _, score, _ in screen.board]


def standings(screen):
    return {name: standing for name, _, standing in screen.board}


def test_a_turn_costs_its_dice_and_one_tap_and_the_next_starts_afresh(phone):
    screen = phone.tap(*dice_keys("65321" + "412" + "13"))
    assert (screen.verdict, screen.moves) == ("Score 4.", [])
    screen = phone.tap("#next")
    assert (screen.tray, screen.verdict, scores(screen)) == ({}, "", ["4", "now"])
    screen = phone.throw("65321")
    assert screen.verdict == "Re-roll 3 dice and hold 6,5."
    assert screen.reason.startswith("2 rolls left.")


def test_a_score_or_a_new_round_empties_the_tray(phone):
    phone.throw("65412")
    assert phone.scores(9).tray == {}
    phone.throw("65412")
    screen = phone.tap("#show-evening", "#new-round")
    assert (screen.tray, screen.moves, scores(screen)[0]) == ({}, [], "now")
    screen = phone.tap("#undo")
    assert (screen.verdict, scores(screen)) == ("Re-roll both dice.", ["9", "now"])


def test_rolls_without_a_ship_are_counted(phone):
    assert phone.throw("54421").moves == [["Re-roll", "2.4914", "best"]]
    assert phone.throw("54421").moves == [["Re-roll", "0.9568", "best"]]
    screen = phone.throw("54421")
    assert (screen.verdict, screen.reason, screen.moves) == ("Bust.", "", [])


@pytest.mark.parametrize("taps", [[], [3], [3, 4]])
def test_a_reroll_uses_one_roll_whether_or_not_its_dice_are_tapped(phone, taps):
    phone.throw("65412")
    phone.tap(*(f"#tray button >> nth={place}" for place in taps))
    assert phone.throw("24").moves == [["Re-roll both", "7", "best"], ["Stop", "6", "1"]]


def test_a_die_too_many_is_not_counted(phone):
    tray = phone.throw("65466").tray
    screen = phone.throw("3")
    assert (screen.tray, screen.verdict) == (tray, "Stop.")
    assert "not counted: to re-roll, first tap the dice on the table" in screen.notice


def test_the_cargo_and_the_rolls_left_are_enough_for_advice(phone):
    screen = phone.tap(*cargo_keys("34", 1))
    assert screen.moves == [["Stop", "7", "best"], ["Re-roll both", "7", "best"]]
    assert "as good" in screen.reason


def test_only_certainty_shows_as_certain(pick_up):
    phone = pick_up("long")
    phone.choose(goal="win", bonus=0)
    phone.scores(1)
    moves = phone.throw("77").moves  # a re-roll can only fail with eight ones in a row
    assert moves == [["Stop", "100%", "best"], ["Re-roll", ">99.99%", "<0.01%"]]


@pytest.mark.parametrize(
    ("goal", "result", "tally"),
    [
        ("score", "Bob wins the round with 11.", ["total 7", "total 11", "total 0"]),
        ("win", "Bob wins the round with 11.", ["0 won", "1 won", "0 won"]),
        ("avoid-last", "Cy drinks, with a bust.", ["0 drinks", "0 drinks", "1 drink"]),
        ("pot", "Bob takes the pot of 3 antes with 11.", ["-1 ante", "2 antes", "-1 ante"]),
        (
            "points",
            "Bob wins the round with 11. Points: 3 for Bob, 2 for Ann, 1 for Cy.",
            ["2 points", "3 points", "1 point"],
        ),
    ],
)
def test_a_round_ends_with_its_result_and_the_start_moves_on(phone, goal, result, tally):
    phone.choose(goal=goal, players=3)
    phone.fill(NAMES)
    screen = phone.scores(7, 11, "bust")
    assert (screen.verdict, standings(screen)) == (result, dict(zip(NAMES, tally)))
    assert screen.reason.startswith("Bob starts.")
    assert scores(phone.tap("#undo")) == ["7", "11", "now"]


def test_past_the_largest_pot_the_advice_says_what_it_plays_for(phone):
    phone.choose(goal="pot", players=2)
    screen = phone.scores(*["bust"] * 10)
    assert "The pot is 12 antes." in screen.reason
    assert screen.aim == "Advice plays for a pot of 12 antes."
    screen = phone.scores(9, 9)
    assert "The pot is 14 antes." in screen.reason
    assert screen.aim.endswith("pot of 12 antes. This page has no advice for a larger pot.")


def test_a_match_ends_and_the_next_can_start(phone):
    phone.choose(goal="win")
    screen = phone.fill(NAMES[:2], rounds=2)
    assert screen.aim == "Advice plays to win the round, not for the whole match."
    assert phone.scores(9, 3, 9, 3).verdict == "Ann and Bob share the match: 1 won."
    assert standings(phone.tap("#next")) == {"Ann": "0 won", "Bob": "0 won"}
    phone.fill(firstTo=1)
    assert phone.scores(3, 9).verdict == "Bob wins the match: 1 won."


def test_it_opens_with_the_choices_of_its_command(pick_up):
    screen = pick_up("drinks").press()
    assert screen.chosen == "Loser Drinks · 4 players · basic rules"
    assert screen.aim == "Advice plays not to come last."


def test_a_choice_that_is_changed_back_loses_nothing(phone):
    phone.choose(goal="win", players=4, bonus=1)
    phone.scores(9, 14, 3)
    before = phone.throw("65412")
    there_and_back = "[name=bonus][value='0']", "[name=bonus][value='1']"
    down_and_up = "[name=players][value='2']", "[name=players][value='4']"
    assert phone.tap("#summary", *there_and_back, *down_and_up, "#done") == before


@pytest.mark.parametrize("change", [{"bonus": 0}, {"players": 2}, {"goal": "pot"}])
def test_what_a_choice_takes_away_is_named_and_undo_brings_it_back(phone, change):
    phone.choose(goal="win", players=4, bonus=1)
    before = phone.scores(2, 3, 4, 5, 9, 14, 3)
    notice = phone.choose(**change).notice
    assert ("standings start again" if "goal" in change else "Player 3's 14") in notice
    assert phone.tap("#undo") == before


def test_a_standing_that_leaves_the_board_is_named(phone):
    phone.choose(goal="win", players=3)
    phone.scores(5, 6, 7)
    assert "drops the standing of Player 3" in phone.choose(players=2).notice


def test_the_dice_stay_when_the_rules_change(phone):
    assert phone.throw("65426").verdict == "Stop."
    screen = phone.choose(reroll="one")
    assert (screen.verdict, screen.notice) == ("Re-roll the 2.", "")
    assert "Shifting Cargo" in screen.chosen


def test_names_stay_text(phone):
    names = ["<img src=x>", "</script>&amp;"]
    phone.fill(names)
    phone.scores(9, 3)
    screen = phone.reload()
    assert screen.verdict == "<img src=x> wins the round with 9."
    assert sorted(standings(screen)) == sorted(names)
    phone.press("#show-evening")
    assert phone.tab.locator("#app img").count() == 0


def test_the_record_can_be_saved_as_a_file(phone):
    phone.choose(goal="win", players=3, reroll="any")
    phone.fill(NAMES)
    phone.press(*dice_keys("63321" + "5421" + "66"), "#next", *dice_keys("65426" + "5"), "#next")
    phone.scores("bust", 9)
    phone.tap("#show-evening")
    with phone.tab.expect_download() as saving:
        phone.tap("#records a")
    assert saving.value.suggested_filename == "evening.txt"
    assert saving.value.path().read_text().splitlines() == [
        "# scc-solve review evening.txt --goal win --players 3 --reroll any",
        "",
        "Ann: 63321 5421 66",
        "Bob: 65426 [6]5",
        "Cy: bust",
        "# Ann wins the round with 12.",
        "",
        "Bob: 9",
    ]
    phone.tap("#records button")
    assert phone.tab.inner_text("#records button") == "Copied"
