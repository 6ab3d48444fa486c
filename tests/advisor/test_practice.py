"""Practice on the page: whole games and drills, with seeded dice."""

import json
import re

import pytest

from tests.advisor.model import policy_of, shown
from tests.advisor.phone import choice_keys

# The dice are the same at every run, and the opponents do not wait.
SEEDED = """
    let seed = 7;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const later = setTimeout;
    window.setTimeout = (work, delay) => later(work, delay > 1000 ? delay : 0);
"""
FIRST_KEY = "#practice-moves button"


@pytest.fixture
def phone(pick_up):
    return pick_up(before=SEEDED)


def keys_of(phone):
    return dict(
        phone.tab.eval_on_selector_all(FIRST_KEY, "all => all.map(k => [k.textContent, k.value])")
    )


def press_move(phone, name):
    (value,) = (value for label, value in keys_of(phone).items() if label.split(" on ")[0] == name)
    return phone.press(f"#practice-moves [value='{value}']")


def play_best(phone):
    """To the end, asking for a hint at each decision. Gives the number of decisions."""
    screen, decisions = phone.press(), 0
    while not phone.tab.is_visible("#outcome"):
        if screen.prompt == "Who starts?":
            assert screen.moves == []
            assert phone.press("#hint").reason.startswith("The winner does best if")
        if screen.verdict == "Stop, or re-roll?":
            assert (screen.moves, screen.tray.get("thrown")) == ([], None)
            screen = press_move(phone, phone.press("#hint").moves[0][0])
            decisions += 1
        else:
            screen = phone.press(FIRST_KEY)
    return decisions


@pytest.mark.parametrize(
    "choices",
    [
        {"goal": "win", "players": 3, "starter": "admiral", "reroll": "any"},
        {"goal": "total", "players": 2},
        {"goal": "pot", "players": 10, "leaderSetsRolls": "true"},
        {"goal": "score", "players": 1, "reroll": "locked"},
    ],
    ids=str,
)
def test_best_play_costs_nothing_and_the_real_evening_stays_as_it_was(phone, choices):
    phone.scores(9)
    before = phone.throw("65412")
    phone.press("#show-practice", *choice_keys(**choices), "#start-game")
    decisions = play_best(phone)
    assert f"The result leaves out {decisions} move" in phone.tab.inner_text("#outcome")
    assert phone.rows("#outcome .log li") == phone.rows("#progress tr") == []
    assert len(phone.rows("#outcome tr")) == choices["players"]
    assert phone.press("#show-play") == before == phone.reload()


def test_in_a_drill_a_mistake_costs_what_advise_says_and_the_result_is_kept(phone):
    screen = phone.press("#show-practice", *choice_keys(reroll="one"))
    phone.fill(firstTo="")
    screen = phone.press("#start-drill")
    costs = []
    for number in range(1, 21):
        assert screen.prompt == f"Decision {number} of 20."
        cargo, left = re.match(r"Cargo (\S+) scores \d+; (\d)", screen.reason).groups()
        scores = [score.replace("bust", "0") for _, score, _ in screen.board[:1] if score != "now"]
        advice = policy_of(players=2, reroll="one").advise(
            cargo=cargo, rolls_left=int(left), scores=scores or None
        )
        moves = advice.positions[0].moves
        assert not all(move.best for move in moves)
        costs.append(moves[0].value - next(move.value for move in moves if move.action == "stop"))
        screen = press_move(phone, "Stop")
        if costs[-1]:
            assert screen.notice.endswith(f"“Stop” costs {shown(costs[-1], 'win')}.")
            screen = phone.press(FIRST_KEY)
    mean = shown(sum(costs) / 20, "win")
    summary = f"20 decisions, {sum(map(bool, costs))} mistakes. Cost for each decision: {mean}."
    assert summary in phone.tab.inner_text("#outcome")
    phone.reload()
    phone.press("#show-practice")
    [(label, cost)] = phone.rows("#progress tr")
    assert (label.endswith(", 20 decisions"), cost) == (True, mean)


@pytest.mark.parametrize("goal", ["win", "total"])
def test_the_list_of_mistakes_says_what_was_on_the_board(phone, goal):
    screen = phone.press("#show-practice", *choice_keys(goal=goal), "#start-drill")
    boards = []
    for _ in range(8):
        screen = press_move(phone, "Stop")
        if screen.notice.startswith("A mistake"):
            boards.append(screen.board)
            phone.press(FIRST_KEY)
    phone.press("#finish")
    lines = phone.tab.locator("#outcome .log li").all_text_contents()
    assert lines
    for line, board in zip(lines, boards, strict=True):
        (_, _, yours), (_, score, theirs) = sorted(board, key=lambda row: row[0] != "You")
        yours, theirs = (re.search(r"\d+", each)[0] for each in (yours, theirs))
        assert line.startswith(f"Your total was {yours}, against {theirs}.")
        earlier = "You played first." if board[0][0] == "You" else f"You played after {score}."
        assert (earlier in line) == (goal == "win")


@pytest.mark.parametrize("start", ["#start-game", "#start-drill"])
@pytest.mark.parametrize("goal", ["pot", "total"])
def test_a_reload_leaves_practice_where_it_was(phone, start, goal):
    screen = phone.press("#show-practice", *choice_keys(goal=goal, players=3), start)
    while not screen.notice.startswith("A mistake"):
        screen = phone.press(FIRST_KEY if keys_of(phone) else "#start-game")
    assert phone.reload() == screen
    phone.press("#show-play")
    assert phone.reload().prompt == "Player 1, roll 1 of 3: tap in 5 dice."
    assert phone.press("#show-practice") == screen
    phone.press(FIRST_KEY, "#finish")
    assert screen.notice.removeprefix("A mistake. ") in phone.tab.inner_text("#outcome")
    phone.reload()
    phone.press("#show-practice")
    assert phone.tab.is_visible("#start-game")


def throw_next(phone, dice):
    """Makes the page's next dice these."""
    load = """(dice) => {
        const random = Math.random;
        Math.random = () => (dice.length ? (dice.shift() - 0.5) / 6 : random());
    }"""
    phone.tab.evaluate(load, [int(face) for face in dice])


def with_game(phone, change):
    """Reloads the practice game, once `change` has edited its stored evening."""
    key = phone.tab.evaluate("Object.keys(localStorage).find((key) => key.endsWith(' practice'))")
    progress = json.loads(phone.tab.evaluate("key => localStorage[key]", key))
    change(progress["session"]["evening"])
    phone.tab.evaluate("([key, text]) => localStorage[key] = text", [key, json.dumps(progress)])
    return phone.reload()


def test_a_move_is_graded_for_the_match(phone):
    def after_a_six(evening):
        evening["matches"][0]["headStarts"] = {"2": 2}
        turn = {"player": 2, "score": "6", "throws": None, "rolls": None}
        evening["round"] |= {"order": [2, 0, 1], "turns": [turn]}

    phone.press("#show-practice", *choice_keys(players=3), "#start-game")
    assert with_game(phone, after_a_six).title == "Round 1, first to 3"
    throw_next(phone, "65434")
    moves = phone.press(FIRST_KEY, "#hint").moves
    # Under --lookahead round. The whole match gives 17.04% and 16.57%.
    assert [move[:2] for move in moves] == [["Stop", "17.16%"], ["Re-roll both", "16.68%"]]
    assert press_move(phone, "Stop").notice == ""


def test_a_move_is_graded_against_the_opponents_who_are_there(phone):
    phone.press("#show-practice", *choice_keys(players=3))
    phone.fill(firstTo="")
    phone.tab.select_option("#style", "cautious")
    throw_next(phone, "65426")
    moves = phone.press("#start-game", FIRST_KEY, "#hint").moves
    assert [move[:2] for move in moves] == [["Stop", "67.08%"], ["Re-roll both", "65.48%"]]
    assert press_move(phone, "Stop").notice == ""


@pytest.mark.parametrize(
    ("choices", "styles"),
    [
        ({"goal": "total"}, ["best", "score", "cautious", "reckless"]),
        ({"ties": "replay"}, ["best"]),
    ],
)
def test_a_style_that_cannot_be_graded_is_not_on_offer(phone, choices, styles):
    phone.press("#show-practice")
    phone.tab.select_option("#style", "ahead")
    phone.choose(**choices)
    assert phone.tab.eval_on_selector_all("#style option", "all => all.map(o => o.value)") == styles
    assert "style" not in phone.press("#start-game").aim


def test_praise_stands_below_the_next_question_and_names_no_move(phone):
    phone.press("#show-practice", "#start-game")
    throw_next(phone, "65411" + "66")
    phone.press(FIRST_KEY)
    screen = press_move(phone, "Re-roll both")
    assert (screen.verdict, screen.notice) == ("Stop, or re-roll?", "")
    assert phone.tab.inner_text("#news") == "Your last move was right."


@pytest.mark.parametrize("start", ["#start-game", "#start-drill"])
def test_finish_keeps_no_result_and_can_be_taken_back(phone, start):
    throw_next(phone, "65411" * (start == "#start-game"))
    before = phone.press("#show-practice", start, FIRST_KEY, FIRST_KEY)
    phone.press("#finish")
    phone.reload()
    phone.press("#show-practice")
    assert phone.rows("#progress tr") == []
    assert phone.press("#go-on") == before


def test_a_drill_that_is_done_by_hints_leaves_no_result(phone):
    phone.press("#show-practice", "#start-drill")
    assert play_best(phone) == 20
    assert phone.rows("#progress tr") == []


def test_a_full_store_is_reported_and_the_result_stays_on_the_screen(pick_up):
    phone = pick_up(before=SEEDED + "Storage.prototype.setItem = () => { throw new Error() }")
    assert "will not save your practice" in phone.press("#show-practice", "#start-drill").notice
    while not phone.tab.is_visible("#outcome"):
        phone.press(FIRST_KEY)
    assert "will not save your practice" in phone.press("#summary", "#done").notice
    assert len(phone.rows("#progress tr")) == 1


def test_the_help_has_the_score_the_bust_and_how_the_game_is_won(phone):
    phone.press("#show-practice", *choice_keys(goal="points", bonus=1))
    phone.fill(rounds=3)
    text = phone.tab.inner_text("#practice-rules")
    assert "you score their total, plus 1 for each unused roll" in text
    assert "you are bust, and score 0" in text
    assert text.endswith("3, 2 and 1 points. The match ends after 3 rounds. Whoever has most wins.")


def test_a_game_without_decisions_has_no_drill(phone):
    phone.press("#show-practice", *choice_keys(reroll="none"), "#start-drill")
    assert "This game has no decision to make." in phone.tab.inner_text("#outcome")


def test_a_newcomer_reads_the_rules_and_has_thrown_within_two_taps(phone):
    assert "First set aside 6, 5, 4 (ship, captain, crew)" in phone.tab.inner_text("#play-view")
    assert "Expected score" not in phone.tab.inner_text("#play-view")
    screen = phone.tap("#first-game", FIRST_KEY)
    assert sum(map(len, screen.tray.values())) == 5
