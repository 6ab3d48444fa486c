"""What happens at a table, step by step: turns, rounds, choices and the record."""

import pytest

from tests.advisor.phone import cargo_keys, dice_keys, reviewed, score_keys

NAMES = ["Ann", "Bob", "Cy"]

# Two taps in the middle of a box, each on whatever lies there by then.
DOUBLE_TAP = """({ x, y, width, height }) => {
    const tap = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true };
    for (const click of [new MouseEvent("click", tap), new MouseEvent("click", tap)]) {
        document.elementFromPoint(tap.clientX, tap.clientY).dispatchEvent(click);
    }
}"""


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


def test_a_pot_of_any_size_has_its_own_advice(phone):
    phone.choose(goal="pot", players=2)
    screen = phone.scores(*["bust"] * 20)
    assert "The pot is 22 antes." in screen.reason
    assert screen.aim == "Advice plays for a pot of 22 antes. Net takes off your share of it, 11."


def test_a_pot_has_the_net_of_round_beside_the_expected_antes(phone):
    screen = phone.choose(goal="pot")
    assert screen.reason == "Expected antes before the first roll: 0.9927 (net -0.0073)."
    assert phone.throw("65434").moves == [
        ["Re-roll both", "1.4942", "+0.4942", "best"],
        ["Stop", "1.3179", "+0.3179", "0.1763"],
    ]
    phone.press("#clear")
    assert phone.choose(players=7, reroll="none").reason.endswith(": 1 (net 0).")


def race(phone, *totals):
    """A race of three to 50, with head starts."""
    phone.choose(goal="total", players=3)
    phone.fill(NAMES, **{f"start-{player}": total for player, total in enumerate(totals)})


def test_a_race_is_advised_and_reviewed_for_the_race(phone, scc, tmp_path):
    race(phone, 45, 30, 45)
    screen = phone.scores(10, "bust")
    assert standings(screen) == {"Ann": "total 55", "Bob": "total 30", "Cy": "total 45"}
    screen = phone.throw("65444")
    assert (screen.verdict, screen.moves[1][:2]) == ("Re-roll both dice.", ["Stop", "0%"])
    phone.press("#clear", "#board button", "#answers [value='6']")
    assert phone.throw("65434").moves[0] == ["Stop", "100%", "best"]
    assert phone.press("#next").verdict == "Cy wins the match: total 52."
    (record,) = phone.records()
    assert [each["cost"] for each in reviewed(scc, tmp_path, record)["decisions"]] == ["0"]


def test_a_race_that_is_won_at_once_goes_on_if_the_winning_score_was_wrong(phone):
    race(phone, 0, 40)
    phone.choose(finishRound="false")
    assert phone.scores(5, 10).verdict == "Bob wins the match: total 50."
    screen = phone.press("#board li:nth-child(2) button", "#answers [value='9']")
    assert (scores(screen), standings(screen)["Bob"]) == (["5", "9", "now"], "total 49")


def test_where_it_cannot_advise_the_verdict_says_so(phone):
    phone.choose(goal="total", leaderSetsRolls="true")
    screen = phone.throw("65466")
    assert screen.verdict == "For the best average score: stop."
    assert screen.reason.startswith("This page cannot advise on summed cargo when the leader")


def test_a_race_alone_says_what_to_set_instead(phone):
    screen = phone.choose(goal="total", players=1)
    assert screen.reason.startswith("A race needs an opponent: alone, set only “Rounds”.")
    assert phone.fill(rounds=5, firstTo="").reason.startswith("Expected total before")


def test_the_rolls_left_can_be_set_beside_the_verdict(phone):
    assert phone.throw("65434").verdict == "Re-roll both dice."
    phone.tab.select_option("#rolls-left", "1")
    screen = phone.press()
    assert (screen.verdict, screen.reason[:32]) == ("Stop.", "Cargo 3,4 scores 7; 1 roll left.")
    phone.press("#next")
    assert phone.records()[0].endswith("Player 1: 7\n")


@pytest.mark.parametrize(
    ("wrong", "key", "right"),
    [
        ("65432", "#last-dice > :nth-child(5)", "65436"),
        ("65331", "#tray .thrown >> nth=1", "65341"),
        ("65412", "#tray .held >> nth=2", "65512"),
    ],
)
def test_a_wrong_die_in_a_whole_throw_takes_two_taps_to_correct(phone, wrong, key, right):
    expected = phone.throw(right)
    phone.press("#clear", *dice_keys(wrong))
    (face,) = (new for old, new in zip(wrong, right) if new != old)
    assert phone.tap(key, *dice_keys(face)) == expected


@pytest.mark.parametrize(
    ("before", "key"),
    [
        ([*score_keys(9), *dice_keys("65466")], "#next"),
        (["#score"], "#score-keys [value='9']"),
        (score_keys(9, 9), "#players button"),
        (cargo_keys("12", 1)[:-1], "#lefts [value='1']"),
    ],
)
def test_a_double_tap_counts_once(phone, before, key):
    phone.choose(goal="win")
    phone.fill(rounds=1 if key == "#next" else 5)
    phone.press(*before)
    box = phone.tab.locator(key).first.bounding_box()
    phone.tab.evaluate(DOUBLE_TAP, box)
    twice = phone.press()
    phone.press("#undo", *["#score"] * (before == ["#score"]))
    assert phone.press(key) == twice


def test_two_quick_taps_on_a_die_are_two_dice(phone):
    phone.tab.evaluate(DOUBLE_TAP, phone.tab.locator("#faces [value='6']").bounding_box())
    assert phone.press().tray == {"loose": [6, 6]}


def test_undo_says_what_it_took_back_and_redo_outlives_a_reload(phone):
    phone.choose(goal="win", players=3)
    phone.fill(NAMES)
    before = phone.scores(9)
    assert phone.press("#undo").notice == "Took back Ann's 9."
    assert phone.press("#undo").notice == "Took back a change of the game or the players."
    phone.reload()
    screen = phone.tap("#redo", "#redo")
    assert (screen.board, screen.notice) == (before.board, "Brought back Ann's 9.")
    assert not phone.tab.is_visible("#redo")


@pytest.mark.parametrize(
    ("field", "text", "cure"),
    [
        ("#firstTo", "0", "a whole number from 1"),
        ("#rounds", "2.5", "a whole number from 1"),
        ("#rolls", "99", "from 1 to"),
        ("#bonus", "-1", "such as 2 or 1/2"),
        ("#prizes", "1,2", "do not rise"),
        ("#start-0", "lots", "A starting total is a number"),
        ("#name-1", " ANN", "Two players cannot both be Ann."),
        ("#name-1", "A\u200b\uff4en", "Two players cannot both be Ann."),
        ("#name-0", "player 2", "Two players cannot both be Player 2."),
    ],
)
def test_a_field_that_cannot_be_used_says_why_and_changes_nothing(phone, field, text, cure):
    phone.choose(goal="points")
    before = phone.fill(["Ann"], firstTo=7)
    phone.press("#summary")
    screen = phone.type_in(field, text)
    assert cure in screen.notice
    assert (screen.board, screen.chosen) == (before.board, before.chosen)
    assert phone.tab.input_value(field) != text


def test_a_match_ends_and_the_next_can_start(phone):
    phone.choose(goal="win")
    screen = phone.fill(NAMES[:2], rounds=2)
    assert (screen.title, screen.aim[:30]) == ("Round 1 of 2", "Advice plays to win the match,")
    assert phone.scores(9, 3, 9, 3).verdict == "Ann and Bob share the match: 1 won."
    assert standings(phone.tap("#next")) == {"Ann": "0 won", "Bob": "0 won"}
    phone.fill(firstTo=1)
    assert phone.scores(3, 9).verdict == "Bob wins the match: 1 won."


def test_another_length_keeps_a_result_and_says_when_it_ends_the_match(phone):
    phone.choose(goal="win")
    phone.fill(NAMES[:2], firstTo=1)
    phone.scores(9, 3)
    screen = phone.fill(firstTo=3)
    assert screen.notice.startswith("The match was over, so that length begins another.")
    assert standings(screen) == {"Ann": "0 won", "Bob": "0 won"}
    phone.scores(9, 3)
    screen = phone.fill(firstTo=1)
    assert screen.notice.startswith("That length ends the match.")
    assert screen.verdict == "Bob wins the match: 1 won."
    assert len(phone.records()) == 2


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


def test_what_a_choice_takes_away_is_named_and_undo_brings_it_back(phone):
    phone.choose(goal="win", players=4, bonus=1)
    before = phone.scores(2, 3, 4, 5, 9, 14, 3)
    assert "Player 3's 14" in phone.choose(bonus=0).notice
    assert phone.tap("#undo").board == before.board


@pytest.mark.parametrize(
    "change", [{"bonus": 0}, {"goal": "total"}, {"goal": "win", "low": "true"}, {"players": 2}]
)
def test_looking_at_another_chart_changes_nothing(phone, change):
    phone.choose(goal="pot", players=3, bonus=1)
    phone.scores(2, 3, 4, 9, 9, 3, 14)
    before = phone.throw("65412")
    phone.choose(**change)
    phone.press("#show-chart", "#show-play")
    phone.choose(goal="pot", low="false", bonus=1, players=3)
    assert phone.reload() == before


def test_each_game_keeps_its_standings_and_evening_keeps_each_match(phone):
    phone.choose(goal="win")
    phone.fill(NAMES[:2], firstTo=2)
    phone.scores(9, 3)
    phone.choose(goal="pot")
    phone.scores(9, 3)
    assert standings(phone.choose(goal="win")) == {"Ann": "1 won", "Bob": "0 won"}
    phone.scores(9, 3)
    phone.press("#next", *score_keys(9, 3), "#show-evening")
    results = phone.tab.locator("#tonight h3").all_text_contents()
    assert results == ["1 round played.", "1 round played.", "Ann wins the match: 2 won."]
    assert phone.tab.locator(".balances td div").all_text_contents() == [
        "Simple Tally: 2 won, 1 match won",
        "Long Voyage: -1 ante",
        "Simple Tally: 1 won",
        "Long Voyage: 1 ante",
    ]


def test_a_leaver_keeps_their_total_and_a_newcomer_has_their_own(phone):
    phone.choose(players=4)
    phone.fill([*NAMES, "Dee"])
    phone.scores(5, 6, 7, 8)
    phone.tap("#summary", "#leave-1", "[name=players][value='4']", "#done")
    screen = phone.fill(["Ann", "Cy", "Dee", "Eve"])
    assert standings(screen) == {
        "Cy": "total 7",
        "Dee": "total 8",
        "Eve": "total 0",
        "Ann": "total 5",
    }
    assert standings(phone.fill(**{"start-4": 20}))["Eve"] == "total 20"
    screen = phone.tap("#summary", "#away button", "#done")
    assert [name for name, _, _ in screen.board] == ["Cy", "Dee", "Eve", "Ann", "Bob"]
    assert standings(screen)["Bob"] == "total 6"


@pytest.mark.parametrize(
    ("answer", "totals"),
    [
        ("#answers [value^='A newcomer']", {"Ann": "total 5", "Eve": "total 0", "Cy": "total 7"}),
        ("#answers [value^='A new name']", {"Ann": "total 5", "Eve": "total 6", "Cy": "total 7"}),
        ("#cancel", {"Ann": "total 5", "Bob": "total 6", "Cy": "total 7"}),
    ],
)
@pytest.mark.parametrize("by_thumb", [False, True])
def test_a_name_typed_over_a_players_is_asked_about(phone, answer, totals, by_thumb):
    phone.choose(players=3)
    phone.fill(NAMES)
    phone.scores(5, 6, 7)
    phone.press("#summary")
    phone.tab.fill("#name-1", "Eve")
    phone.tap("#done") if by_thumb else phone.press("#done")
    assert phone.tab.inner_text("#question") == "Who is Eve?"
    assert standings(phone.tap(answer, "#done")) == totals == standings(phone.reload())
    phone.press("#summary")
    away = phone.tab.locator("#away button").all_text_contents()
    assert away == (["Bob"] if "newcomer" in answer else [])


def test_a_name_with_a_past_cannot_be_wiped_but_a_first_name_needs_no_question(phone):
    phone.scores(5, 6)
    assert standings(phone.fill(["ann", "Bob"])) == {"ann": "total 5", "Bob": "total 6"}
    screen = phone.fill(["Ann", ""])
    assert standings(screen) == {"Ann": "total 5", "Bob": "total 6"}
    assert screen.notice.startswith("Bob has played. Tap Leave")


@pytest.mark.parametrize("join", ["#add-player", "[name=players][value='3']"])
def test_a_newcomer_in_the_seat_just_left_is_not_the_leaver(phone, join):
    phone.choose(players=3)
    phone.scores(5, 6, 7)
    screen = phone.tap("#summary", "#leave-2", join, "#done")
    assert standings(screen) == {
        "Player 1": "total 5",
        "Player 2": "total 6",
        "Player 4": "total 0",
    }


@pytest.mark.parametrize(
    "leave", [["#leave-2", "#done"], ["[name=players][value='2']", "#done", *score_keys(4)]]
)
def test_a_later_newcomer_is_not_the_leaver_either(phone, leave):
    phone.choose(players=3)
    phone.scores(5, 6, 7)
    phone.press("#summary", *leave)
    assert standings(phone.choose(players=3))["Player 4"] == "total 0"


def test_the_page_says_that_leaving_before_a_turn_saves_the_ante(phone):
    phone.choose(goal="pot", players=3)
    phone.scores(9)
    screen = phone.tap("#summary", "#leave-2", "#done")
    assert screen.notice == "Player 3 will pay no ante for this round."
    assert standings(phone.scores(4)) == {"Player 1": "1 ante", "Player 2": "-1 ante"}


def test_somebody_who_joins_plays_from_the_next_round_and_the_pot_stays(phone):
    phone.choose(goal="pot")
    phone.scores(9, 9, 7)
    screen = phone.choose(players=3)
    assert screen.notice == "Player 3 will play from the next round."
    assert (scores(screen), screen.aim) == (
        ["7", "now", "waits"],
        "Advice plays for a pot of 4 antes. Net takes off your share of it, 2.",
    )
    assert "The pot is 7 antes." in phone.scores(7).reason
    assert standings(phone.scores(2, 3, 12)) == {
        "Player 1": "-3 antes",
        "Player 2": "-3 antes",
        "Player 3": "6 antes",
    }


def test_inside_a_race_a_change_of_people_starts_another_record(phone, scc, tmp_path):
    race(phone)
    phone.scores(5, 6, 7)
    phone.press("#summary", "#leave-1", "#done", *dice_keys("65412"), "#next")
    first, second = phone.records()
    assert second.splitlines()[0].endswith("--standings 7,5")
    assert [len(reviewed(scc, tmp_path, each)["decisions"]) for each in (first, second)] == [0, 1]


def test_a_correction_can_call_for_a_roll_off_or_end_a_match_sooner(phone):
    phone.choose(goal="win")
    phone.fill(NAMES[:2], firstTo=2)
    phone.scores(3, 9, 3, 9, 3, 9)
    phone.tap("#show-evening", "#tonight [value$=' 0 0']", "#answers [value='9']")
    screen = phone.tap("#show-play")
    assert (screen.verdict, screen.reason) == (
        "Ann and Bob roll off.",
        "They are now level in round 1.",
    )
    screen = phone.tap("#players [value='0']")
    assert screen.verdict == "Ann wins the match: 2 won."
    assert standings(screen) == {"Ann": "2 won", "Bob": "0 won"}


def test_a_correction_of_the_last_round_gives_the_start_to_the_true_winner(phone):
    phone.choose(goal="win", starter="winner")
    assert phone.scores(3, 9).reason.startswith("Player 2 starts.")
    keys = "#tonight [value$=' 0 0']", "#answers [value='11']"
    assert phone.press("#show-evening", *keys, "#show-play").reason.startswith("Player 1 starts.")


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
        phone.tap("#tonight a")
    assert saving.value.suggested_filename == "evening.txt"
    assert saving.value.path().read_text().splitlines() == [
        "# scc-solve review evening.txt --goal win --players 3 --reroll any",
        "",
        "players: Ann, Bob, Cy",
        "Ann: 63321 5421 66",
        "Bob: 65426 [6]5",
        "Cy: bust",
        "# Ann wins the round with 12.",
        "",
        "Bob: 9",
    ]
    phone.tap("#tonight .record button")
    assert phone.tab.inner_text("#tonight .record button") == "Copied"


@pytest.mark.parametrize(
    ("rounds", "dice", "left", "moves"),
    [
        ([4, 3, 2, 2, 3, 4, 8, 6], "34", 1, [["Re-roll both", "34.72%"], ["Stop", "0%"]]),
        ([4, 2, 3, 3, 2, 4, 7, 9], "35", 2, [["Stop", "100%"], ["Re-roll both", "70.83%"]]),
    ],
)
def test_the_last_round_of_a_match_for_points_is_played_for_the_match(
    phone, rounds, dice, left, moves
):
    phone.choose(goal="points", players=3, starter="fixed")
    phone.fill(rounds=3)
    phone.scores(*rounds)
    screen = phone.press(*cargo_keys(dice, left))
    assert (screen.title, [move[:2] for move in screen.moves]) == ("Round 3 of 3", moves)


def test_where_the_match_is_too_large_the_verdict_says_what_it_plays_for(phone):
    phone.choose(goal="points", players=10)
    assert phone.fill(rounds=5).verdict == "Advice plays only for the round's prizes."
    assert phone.throw("65466").verdict == "For the round's prizes: stop."


@pytest.mark.parametrize(
    ("before", "choice", "change"),
    [
        ({"bonus": 1}, {"low": "true"}, "“Dropping Anchor: Off”"),
        ({"low": "true"}, {"goal": "total"}, "“The better score is: High”"),
        ({"players": 1}, {"goal": "win"}, "“Players: 2”"),
        ({"goal": "win", "starter": "winner"}, {"goal": "avoid-last"}, "by: The next player”"),
        ({"goal": "total"}, {"finishRound": "false"}, "by: The same player”"),
    ],
)
def test_a_choice_that_changes_another_says_so(phone, before, choice, change):
    assert phone.choose(**before).notice == ""
    assert change in phone.choose(**choice).notice


def test_the_start_is_fixed_only_in_the_race_that_ends_at_once(phone):
    assert "always starts" in phone.choose(goal="total", finishRound="false").chosen
    assert "always starts" not in phone.choose(goal="win").chosen
    assert "always starts" not in phone.choose(goal="total", starter="rotate").chosen


def correct(place, score):
    return "#show-evening", f"#tonight [value$='{place}']", f"#answers [value='{score}']"


def test_scores_after_the_end_of_a_race_are_not_on_the_board(phone):
    race(phone, 40, 40)
    phone.scores(2, 5, 3, 12)
    screen = phone.press(*correct(" 0 0", 12), "#show-play")
    assert screen.verdict == "Ann wins the match: total 52."
    assert screen.reason.endswith("The scores after that round do not count.")
    assert screen.board == [
        ["Ann", "12", "total 52"],
        ["Bob", "5", "total 45"],
        ["Cy", "3", "total 3"],
    ]


@pytest.mark.parametrize(
    ("answer", "first", "words"), [("Start", "now", "without"), ("Keep", "7", "with")]
)
def test_a_new_match_in_mid_round_asks_about_its_scores(phone, answer, first, words):
    phone.choose(goal="win")
    before = phone.scores(9, 3, 7)
    screen = phone.press("#show-evening", "#new-match", f"#answers [value^={answer}]")
    assert scores(screen)[0] == first
    assert f"The new one begins {words} Player 2's 7." in screen.notice
    assert phone.press("#undo").board == before.board


def test_another_game_in_mid_round_names_the_scores_that_it_takes_over(phone):
    phone.scores(7)
    assert phone.choose(goal="win").notice.startswith(
        "This round now counts in Simple Tally, with Player 1's 7."
    )


@pytest.mark.parametrize("later", [[], [5], [5, 4]])
def test_a_match_that_a_correction_reopens_can_be_resumed(phone, later):
    phone.choose(goal="win")
    phone.fill(NAMES[:2], firstTo=2)
    phone.scores(9, 3, 3, 9)
    phone.press("#next", *score_keys(*later))
    assert "tap its “Resume”" in phone.press(*correct("1 1 0", 2)).notice
    screen = phone.tap(".resume")
    assert screen.board == [["Ann", "now", "1 won"], ["Bob", "\N{EN DASH}", "1 won"]]
    assert (screen.title, "Ann's 5 is dropped" in screen.notice) == (
        "Round 3, first to 2",
        later == [5],
    )
    assert phone.reload().board == screen.board
    assert phone.scores(3, 9).verdict == "Bob wins the match: 2 won."


def test_a_race_that_was_cut_short_is_resumed_in_its_round(phone):
    race(phone, 0, 40)
    phone.choose(finishRound="false")
    phone.scores(5, 10)
    screen = phone.press("#next", *correct(" 0 1", 9), ".resume")
    assert (scores(screen), standings(screen)["Bob"]) == (["5", "9", "now"], "total 49")


def test_review_gives_the_drinks_of_a_roll_off(phone, scc, tmp_path):
    phone.choose(goal="avoid-last", players=3)
    phone.fill(NAMES)
    phone.press(*score_keys(3, 3, 9), "#players [value='1']")
    (record,) = phone.records()
    results = [player["result"] for player in reviewed(scc, tmp_path, record)["players"]]
    assert ("loser: Bob" in record, results) == (True, ["1", "0", "1"])


@pytest.mark.parametrize(
    ("goal", "start"), [("win", "--standings 1,0"), ("points", "--goal points")]
)
def test_a_match_for_places_can_be_reviewed_after_somebody_has_left(
    phone, scc, tmp_path, goal, start
):
    phone.choose(goal=goal, players=3, starter="fixed")
    phone.fill(firstTo=9)
    phone.press(*score_keys(9, 5, 2), "#summary", "#leave-1", "#done", *dice_keys("65412"), "#next")
    first, second = phone.records()
    assert "--first-to 9 --starter fixed" in first
    assert start in second
    assert [len(reviewed(scc, tmp_path, each)["decisions"]) for each in (first, second)] == [0, 1]


@pytest.mark.parametrize("wrong", ["65412", "65462"])
def test_a_tap_on_a_cargo_die_shows_and_offers_to_correct_it(phone, wrong):
    expected = phone.throw(wrong.replace("2", "5"))
    phone.press("#clear", *dice_keys(wrong))
    screen = phone.tap("#tray [aria-label*=' 2:']")
    assert screen.notice == "The next dice count as a re-roll."
    assert phone.tab.inner_text("#wrong-die") == "Correct the 2"
    assert phone.tap("#wrong-die", *dice_keys("5")) == expected


def test_a_mistake_in_a_turn_entered_with_cargo_is_graded(phone):
    phone.press(*cargo_keys("12", 2), *dice_keys("13"), "#next", "#show-evening")
    assert phone.rows(".skill tr")[1] == ["Player 1", "1 of 2", "3", "+2.9154"]


def test_the_browsers_back_returns_to_the_game_and_only_then_leaves(pick_up):
    phone = pick_up(color_scheme="light")

    def back():
        phone.tab.evaluate("new Promise((done) => { onpopstate = done; history.back() })")

    phone.scores(9)
    phone.tap("#show-chart", "#show-evening", "#summary")
    back()
    assert phone.tab.is_visible("#evening-view")
    back()
    assert phone.tab.is_visible("#play-view")
    phone.tap("#board button")
    back()
    assert not phone.tab.is_visible("#dialog")
    phone.tap("#show-chart", "#show-play")
    phone.tab.evaluate("history.back()")
    phone.tab.wait_for_url("about:blank")


def test_a_score_needs_the_rolls_that_the_leader_has_left(phone):
    phone.choose(goal="win", bonus=1, leaderSetsRolls="true")
    phone.press(*dice_keys("65466"), "#next", "#score")
    assert phone.tab.locator("#score-keys button").all_text_contents()[-1] == "12"
