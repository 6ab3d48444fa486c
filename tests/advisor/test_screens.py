"""Every screen fits a small phone, large text and a keyboard, and has names for a screen reader."""

import re
from pathlib import Path

import pytest

from tests.advisor.phone import MISFITS, SCREEN, Phone, cargo_keys, dice_keys, score_keys

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Those of some elements that are off the screen, or under another.
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const seen = (y) => part.contains(document.elementFromPoint((left + right) / 2, y));
    return !seen(top + 2) || !seen(bottom - 2);
}).map((part) => part.textContent)"""

CUT_NAMES = """() => [...document.querySelectorAll("#app bdi")]
    .filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"""

TABS = "#show-play", "#show-chart", "#show-evening", "#show-practice"
LONG_NAMES = [f"{letter}. Featherstone" for letter in "ABCDEFGHIJ"]


def screens(phone):
    """Visits each screen of a table of ten, and names it."""
    yield "the first screen"
    phone.choose(goal="win", players=10, reroll="any", bonus=1, starter="admiral")
    phone.fill(LONG_NAMES, firstTo=2)
    steps = {
        "an empty tray": [],
        "short of a crew": dice_keys("65321"),
        "a cargo": dice_keys("426"),
        "the scores": ["#score"],
        "the rolls left": cargo_keys("24", 1)[:-1],
        "a bust": ["#clear", *dice_keys("1" * 15)],
        "a roll-off": ["#next", *score_keys(*["bust"] * 9)],
        "the Admiral": ["#players button"],
        "a result": ["#players button"],
        "a match that is over": score_keys(14, *[9] * 9),
        "a correction": ["#board button"],
        "the evening": ["#cancel", "#show-evening"],
        "a notice": ["#new-match"],
        "a tapped die": [*dice_keys("65412"), "#tray .thrown"],
        "redo": ["#undo"] * 7,
        "a past evening": ["#show-evening", "#new-evening", "#show-evening", "#past summary"],
        "the chart": ["#show-chart"],
        "the choices": ["#summary", "#leave-3"],
        "practice": ["#show-practice"],
        "a drill": ["#start-drill", "#hint"],
        "its outcome": ["#practice-moves button", "#finish"],
        "a practice game": ["#start-game", "#practice-moves button"],
    }
    for name, keys in steps.items():
        phone.press(*keys)
        yield name


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(360, 640, 100), (360, 640, 200), (640, 360, 100)],
)
def test_nothing_is_cut_on_any_screen(phone, width, height, text):
    phone.tab.set_viewport_size({"width": width, "height": height})
    phone.tab.add_style_tag(content=f"html {{ font-size: {text}% }}")
    for name in screens(phone):
        assert phone.tab.evaluate(MISFITS) == [], name


@pytest.mark.parametrize("house", ["three-locked", "thirds", "one-roll", "long"])
def test_nothing_is_cut_in_a_house_game(pick_up, house):
    phone = pick_up(house)
    phone.choose(goal="win")
    for keys in ["#score"], ["#cargo", *dice_keys("2")], ["#show-chart"], ["#summary"]:
        phone.press(*keys)
        assert phone.tab.evaluate(MISFITS) == [], keys


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_the_keys_and_all_the_moves_are_in_view_together(phone, width, height):
    phone.tab.set_viewport_size({"width": width, "height": height})
    phone.choose(goal="win", players=10, reroll="any")
    phone.tap(*dice_keys("65426"))
    parts = "#verdict, #moves tr, #tray button, #faces button, #commands button"
    assert phone.tab.evaluate(OUT_OF_SIGHT, parts) == []


@pytest.mark.parametrize("text", [130, 150])
def test_ten_long_names_leave_room_for_the_result_and_none_is_broken(phone, text):
    phone.tab.add_style_tag(content=f"html {{ font-size: {text}% }}")
    phone.choose(goal="win", players=10, starter="admiral")
    phone.fill(LONG_NAMES)
    assert phone.scores(12, *[9] * 9).prompt.startswith("Who starts")
    assert phone.tab.evaluate(OUT_OF_SIGHT, "#verdict, #reason, #players button") == []
    heights = phone.tab.eval_on_selector_all("#board bdi", "all => all.map(n => n.offsetHeight)")
    assert max(heights) < 0.3 * text  # two words, on at most two lines
    assert phone.tab.evaluate(CUT_NAMES) == []
    assert len({phone.tab.locator(tab).bounding_box()["y"] for tab in TABS}) == 1
    phone.press("#show-evening")
    assert phone.tab.evaluate(CUT_NAMES) == []


def test_in_landscape_the_whole_verdict_is_in_view_however_it_came_there(phone):
    def hidden():
        phone.tab.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        return phone.tab.evaluate(OUT_OF_SIGHT, "#verdict, #reason")

    phone.choose(goal="points", players=10)
    phone.fill(LONG_NAMES)
    phone.throw("65321")
    phone.tab.set_viewport_size({"width": 640, "height": 320})
    assert hidden() == []
    ways = ["#show-chart", "#show-play"], ["#summary", "#done"], ["#show-practice", "#start-drill"]
    for keys in ways:
        phone.press(*keys)
        assert hidden() == [], keys
    phone.press("#show-play")
    phone.reload()
    assert hidden() == []


@pytest.mark.parametrize(
    ("width", "height", "text"), [(640, 170, 100), (360, 640, 150), (360, 600, 100)]
)
def test_a_focused_field_is_clear_of_the_board_and_of_done(phone, width, height, text):
    phone.choose(goal="points", players=10)
    phone.tab.set_viewport_size({"width": width, "height": height})
    phone.tab.add_style_tag(content=f"html {{ font-size: {text}% }}")
    phone.press("#summary", "#more summary")
    for field in "#firstTo", "#name-3", "#name-4", "#name-9", "#prizes", "#name-8", "#name-0":
        phone.tab.focus(field)
        assert phone.tab.evaluate(OUT_OF_SIGHT, field) == [], field


@pytest.mark.parametrize(
    ("width", "height", "sides"), [(390, 844, ["top"]), (844, 390, ["left", "right"])]
)
def test_nothing_lies_under_the_notch(pick_up, width, height, sides):
    phone = pick_up(viewport={"width": width, "height": height})
    insets = dict.fromkeys(sides, 47)
    session = phone.tab.context.new_cdp_session(phone.tab)
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    phone.throw("65412")
    for part in "#show-play", "#verdict", "#faces [value='6']":
        box = phone.tab.locator(part).bounding_box()
        assert box["y"] >= insets.get("top", 0)
        assert insets.get("left", 0) <= box["x"] <= width - insets.get("right", 0) - box["width"]


@pytest.mark.parametrize(("width", "height"), [(375, 812), (390, 664), (812, 375)])
def test_with_large_text_no_key_lies_under_the_home_bar(pick_up, width, height):
    phone = pick_up(viewport={"width": width, "height": height})
    session = phone.tab.context.new_cdp_session(phone.tab)
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"bottom": 34}})
    phone.tab.add_style_tag(content="html { font-size: 200% }")
    under_bar = """() => [1, 11, 22, 33].flatMap((up) => [0.1, 0.3, 0.5, 0.7, 0.9].map((across) =>
        document.elementFromPoint(innerWidth * across, innerHeight - up).id))"""
    for name in screens(phone):
        is_asking = phone.tab.is_visible("#dialog")
        assert set(phone.tab.evaluate(under_bar)) == {"dialog" if is_asking else "root"}, name


def test_with_large_text_the_keys_stay_put_and_cover_nothing(phone):
    phone.choose(goal="win", players=4)
    phone.tab.add_style_tag(content="html { font-size: 200% }")
    tops = set()
    for face in "65426":
        phone.throw(face)
        tops.add(phone.tab.locator("#faces").bounding_box()["y"])
    assert len(tops) == 1
    assert phone.tab.evaluate(OUT_OF_SIGHT, "#verdict, #faces button, #commands button") == []
    phone.tab.evaluate("document.getElementById('play-view').scrollIntoView()")
    assert phone.tab.evaluate(OUT_OF_SIGHT, "#verdict, #moves tr") == []


def test_the_scores_and_done_stay_in_view_among_the_choices(phone):
    phone.scores(9)
    phone.tap("#summary", "[name=bonus][value='1']")
    assert phone.tab.evaluate(OUT_OF_SIGHT, "#board li, #done") == []


@pytest.mark.parametrize("scrolled", [0, 10_000])
def test_a_notice_among_the_choices_is_seen_and_leaves_done_free(phone, scrolled):
    phone.choose(goal="win", players=4, bonus=1)
    phone.scores(14, 13)
    phone.tap("#summary", "[name=bonus][value='0']")
    phone.tab.evaluate("(top) => document.querySelector('main').scrollTo({ top })", scrolled)
    assert "Player 1's 14" in phone.tab.inner_text("#choices-notice")
    assert phone.tab.evaluate(OUT_OF_SIGHT, "#choices-notice, #done") == []


@pytest.mark.parametrize(
    ("theme", "rules"), [("light", {}), ("dark", {"runOnly": "color-contrast"})]
)
def test_axe_finds_nothing_on_any_screen(phone, need, theme, rules):
    need(AXE.exists(), "axe-core: npm install --no-package-lock")
    phone.tab.evaluate(AXE.read_text(encoding="utf-8"))
    phone.choose(theme=theme)
    faults = """async (rules) => (await axe.run({ ...rules, preload: false })).violations.flatMap(
        ({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 100)}`))"""
    for name in screens(phone):
        assert phone.tab.evaluate(faults, rules) == [], name


def press_keys(phone, keys):
    for key in keys.split():
        phone.tab.keyboard.type(key) if key[0].isdigit() else phone.tab.keyboard.press(key)
    return phone.press()


def test_an_evening_by_keyboard_alone(pick_up):
    phone = pick_up(has_touch=False, is_mobile=False)
    press_keys(phone, "Tab Tab Tab Tab Tab Enter Tab ArrowRight ArrowRight")
    press_keys(phone, "Tab Tab Tab ArrowRight ArrowRight Tab A 1 Escape")
    screen = press_keys(phone, "s 12 Enter s 11 Enter s 10 Enter 65461 Backspace 6")
    assert [row[:2] for row in screen.board[:3]] == [
        ["A1", "12"],
        ["Player 2", "11"],
        ["Player 3", "10"],
    ]
    assert screen.moves[0] == ["Stop", "50.00%", "best"]
    assert press_keys(phone, "Enter").verdict == "A1 and Player 4 roll off."
    assert press_keys(phone, "4").verdict == "Player 4 wins the round after a roll-off."
    assert "No turn can score" in press_keys(phone, "s 99 Enter").notice
    assert press_keys(phone, "c 12 1").reason == "Cargo 1,2 scores 3; 1 roll left."
    assert press_keys(phone, "Escape").tray == {}


def test_escape_closes_the_choices_and_leaves_the_dice(phone):
    before = phone.throw("65412")
    phone.tap("#summary")
    assert press_keys(phone, "Escape") == before


def test_without_scripts_it_says_why(browser, pages):
    tab = Phone(browser.new_context(**SCREEN, java_script_enabled=False)).tab
    tab.goto(Path(pages("basic")).as_uri())
    assert tab.inner_text("body").startswith("This advisor needs JavaScript")
    tab.context.close()


def test_the_theme_follows_the_phone(phone):
    def brightness():
        colour = phone.tab.evaluate("getComputedStyle(document.body).backgroundColor")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    assert brightness() > 200
    phone.tab.emulate_media(color_scheme="dark")
    phone.tab.wait_for_selector("[data-theme=dark]")
    assert brightness() < 40
