"""Practice on the page: whole games and drills, with seeded dice."""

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
    summary = rf"{decisions} decisions?, 0 mistakes. Cost for each decision: 0%?\. Luck"
    assert re.search(summary, phone.tab.inner_text("#outcome"))
    assert phone.press("#show-play") == before == phone.reload()


def test_in_a_drill_a_mistake_costs_what_advise_says_and_the_result_is_kept(phone):
    screen = phone.press("#show-practice", *choice_keys(reroll="one"), "#start-drill")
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
    assert [cost for _, cost in phone.rows("#progress tr")] == [mean]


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
        if goal == "total":
            assert line.startswith(
                f"Your total was {yours.split()[1]}, against {theirs.split()[1]}."
            )
        else:
            is_first = board[0][0] == "You"
            assert line.startswith(
                "You played first." if is_first else f"You played after {score}."
            )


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


def test_it_says_wherever_costs_are_shown_that_they_ignore_the_opponents_style(phone):
    warning = "Hints and costs do not allow for the opponents' style, “reckless”."
    phone.press("#show-practice")
    assert phone.tab.inner_text("#style-note") == ""
    phone.tab.select_option("#style", "reckless")
    assert phone.tab.inner_text("#style-note") == warning
    assert phone.press("#start-game").aim.endswith(warning)
    play_best(phone)
    assert warning in phone.tab.inner_text("#outcome")


def test_a_game_without_decisions_has_no_drill(phone):
    phone.press("#show-practice", *choice_keys(reroll="none"), "#start-drill")
    assert "This game has no decision to make." in phone.tab.inner_text("#outcome")


def test_a_newcomer_reads_the_rules_and_has_thrown_within_two_taps(phone):
    assert "First set aside 6, 5, 4 (ship, captain, crew)" in phone.tab.inner_text("#play-view")
    assert "Expected score" not in phone.tab.inner_text("#play-view")
    screen = phone.tap("#first-game", FIRST_KEY)
    assert sum(map(len, screen.tray.values())) == 5
