"""The advisor, driven as a person would drive it, against the public API."""

import json
import os
import random
import re
import runpy
from collections import Counter
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import pytest

import solver
from solver.report.document import Number
from solver.report.notation import Notation
from solver.report.views.phrases import move_name, score_name

KIT = runpy.run_path(str(Path(__file__).with_name("phone.py")))
GOALS, REROLLS = ("score", "win", "avoid-last"), ("both", "one", "any", "none")
HOUSES = {
    "basic": {},
    "halves": {"dice": 4, "faces": 4, "sequence": "4,4", "rolls": 4, "bonus": "1/2"},
    "low": {"dice": 5, "faces": 3, "sequence": "1,2", "low": True, "reroll": "any"},
    "one-roll": {"dice": 4, "faces": 12, "rolls": 1},
    "long": {"dice": 2, "faces": 7, "sequence": "7", "rolls": 9, "bonus": "1/2"},
}


@pytest.fixture(scope="module")
def browser():
    lacking = "Chromium on PATH" if not KIT["browser_path"]() else None
    if lacking := lacking if find_spec("playwright") else "Playwright":
        reason = f"the advisor's browser tests need {lacking}"
        (pytest.fail if os.environ.get("SCC_REQUIRE_ALL") else pytest.skip)(reason)
    with KIT["chromium"]() as browser:
        yield browser


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    return cache(lambda house: solver.page(folder / f"{house}.html", **HOUSES[house]).path)


@pytest.fixture(scope="module")
def usual_phone(browser):
    """A new tab is slow to start, so most tests share this one."""
    return KIT["Phone"](browser)


@pytest.fixture
def pick_up(browser, usual_phone, pages):
    """Opens a house's page. Every test also holds that it asks for nothing and logs nothing."""
    phones = []

    def pick_up(house="basic", before="", **settings):
        phones.append(KIT["Phone"](browser, **settings) if before or settings else usual_phone)
        if before:
            phones[-1].tab.add_init_script(before)
        return phones[-1].open(pages(house))

    yield pick_up
    for phone in phones:
        faults = phone.requests + phone.complaints
        phone.put_down() if phone is usual_phone else phone.tab.context.close()
        assert faults == []


@pytest.fixture
def phone(pick_up):
    return pick_up()


def shown(value, goal):
    return Notation().number(Number(value, chance=goal != "score", bare=True))


def expected_moves(position, goal, low):
    best = position.moves[0]
    if position.cargo is None and low and goal == "score":
        mean = shown(best.value / position.crew, goal) if position.crew else "none"
        return [[move_name(None, best), mean, "best"]]
    return [
        [
            move_name(position.cargo, move),
            shown(move.value, goal),
            "best" if move.best else shown(abs(best.value - move.value), goal),
        ]
        for move in position.moves
    ]


def draw_choices(rng, house, goal, reroll, bonus):
    """Options for the API. Scores come from a small pool, so that many are level."""
    options = HOUSES[house] | {"goal": goal, "reroll": reroll, "bonus": bonus}
    if goal != "score":
        rules = {name: value for name, value in options.items() if name != "goal"}
        pool = [0, *rng.choices(list(solver.odds(**rules).distribution), k=2)]
        players = rng.randint(2, 6)
        scores = [Fraction(score) for score in rng.choices(pool, k=rng.randrange(players))]
        options |= {"players": players, "scores": scores or None}
    return options


def set_choices(phone, options):
    """Quicker than a thumb, through the same controls."""
    radios = [f"[name={name}][value='{value}']" for name, value in options.items()]
    phone.tab.evaluate(
        """([radios, scores]) => {
            for (const radio of radios) document.querySelector(radio)?.click();
            document.querySelector("#new-round").click();
            for (const score of scores) {
                const picker = document.querySelector("select.next");
                picker.value = score;
                picker.dispatchEvent(new Event("change"));
            }
        }""",
        [radios, [score_name(score) for score in options.get("scores") or ()]],
    )


def press(phone, dice, left):
    keys = [*(f"#faces [value='{face}']" for face in dice), f"#lefts [value='{left}']"]
    phone.tab.evaluate("keys => keys.forEach(key => document.querySelector(key).click())", keys)


def draw_dice(rng, rules, with_crew):
    crew = rules["sequence"][: None if with_crew else rng.randrange(len(rules["sequence"]))]
    dice = [*crew, *rng.choices(range(1, rules["faces"] + 1), k=rules["dice"] - len(crew))]
    return rng.sample(dice, len(dice))


@pytest.mark.parametrize(
    ("house", "rerolls", "bonuses"),
    [
        ("basic", REROLLS, ("0", "1")),
        ("halves", ("one", "any"), ("1/2",)),
        ("low", ("both", "one", "any"), ("0",)),
        ("one-roll", ("both",), ("0",)),
        ("long", ("both",), ("1/2",)),
    ],
)
def test_a_sample_across_all_choices_agrees_with_the_api(pick_up, house, rerolls, bonuses):
    phone, rng = pick_up(house), random.Random(house)
    rules = solver.odds(**HOUSES[house]).settings
    for goal, reroll, bonus in product(GOALS, rerolls, bonuses):
        for with_crew in True, True, False:
            options = draw_choices(rng, house, goal, reroll, bonus)
            dice, left = draw_dice(rng, rules, with_crew), rng.randrange(rules["rolls"])
            left = left or rng.randrange(rules["rolls"])
            set_choices(phone, options)
            press(phone, dice, left)
            (position,) = solver.advise(dice, rolls_left=left, **options).positions
            best, tray, case = position.moves[0], phone.tray(), (options, dice, left)
            assert phone.moves() == expected_moves(position, goal, rules["low"]), case
            assert tray.get("held", []) == list(position.held), case
            thrown = Counter(dice) - Counter(position.held + best.keep) if left else Counter()
            assert Counter(tray.get("thrown", [])) == thrown, case
            if position.cargo is None and left:
                assert shown(position.crew, "win") in phone.text("#reason")


@pytest.mark.parametrize(
    ("dice", "left", "reroll"),
    [("65422", 1, "both"), ("65456", 2, "both"), ("65426", 1, "any"), ("65411", 1, "one")],
)
def test_the_verdict_is_that_of_the_command_line(phone, scc, dice, left, reroll):
    set_choices(phone, {"reroll": reroll})
    press(phone, dice, left)
    verdict = scc(f"advise {dice} -r {left} --reroll {reroll}").out.splitlines()[0]
    assert phone.text("[aria-live] #verdict") == verdict


def test_each_position_of_a_turn_takes_six_taps_in_either_order(phone):
    phone.enter("54421", 2)
    assert phone.text("#verdict") == "Re-roll all 5 dice."
    phone.tap_dice("65311")
    assert phone.text("#verdict") == "How many rolls are left?"
    phone.tap_left(1)
    assert phone.tray() == {"held": [6, 5], "thrown": [1, 1, 3]}
    phone.tap_left(0)
    phone.tap_dice("65332")
    assert (phone.text("#verdict"), phone.moves()) == ("Bust.", [["Stop", "0", "best"]])


def test_next_roll_asks_only_for_the_dice_thrown(phone):
    phone.enter("65412", 2)
    phone.tab.tap("#next-roll")
    phone.tap_dice("24")
    assert phone.moves() == [["Re-roll both", "7", "best"], ["Stop", "6", "1"]]


def test_a_mistap_is_easy_to_correct(phone):
    phone.enter("65416", 1)
    phone.tab.tap("#tray [value='1']")
    phone.tap_dice("5")
    assert phone.moves()[0] == ["Stop", "11", "best"]
    for mistap in "#faces [value='3']", "#clear":
        phone.tab.tap(mistap)
        assert phone.moves() == []
        phone.tab.tap("#undo")
        assert phone.moves()[0] == ["Stop", "11", "best"]


def test_equal_moves_are_all_best(phone):
    phone.enter("65434", 1)
    assert phone.moves() == [["Stop", "7", "best"], ["Re-roll both", "7", "best"]]
    assert "as good" in phone.text("#reason")


def test_only_certainty_shows_as_certain(pick_up):
    phone = pick_up("long")
    set_choices(phone, {"goal": "win", "bonus": 0, "scores": [Fraction(1)]})
    press(phone, "77", 8)  # a re-roll can only fail with eight ones in a row
    assert phone.moves() == [["Stop", "100%", "best"], ["Re-roll", ">99.99%", "<0.01%"]]
    press(phone, "11", 0)
    assert phone.moves() == [["Stop", "0%", "best"]]


def test_impossible_scores_cannot_be_entered(phone):
    phone.choose(goal="win", players=3, bonus=1, scores=[7, 14])
    assert phone.tab.locator("select:visible").count() == 2
    assert phone.text("#seat") == "You are in seat 3 of 3"
    phone.choose(bonus=0)
    assert phone.text("#seat") == "You are in seat 2 of 3"
    assert phone.rows("select.next:visible") == [["+ Add", "bust", *map(str, range(2, 13))]]
    phone.tab.select_option("select >> nth=0", label="Remove")
    assert phone.text("#seat") == "You are in seat 1 of 3"


def test_each_house_game_remembers_its_own_choices(phone, pages):
    phone.choose(goal="avoid-last", players=4, reroll="one", bonus=1, theme="dark", scores=[13])
    chosen = "Not be last · 4 players · re-roll one · Dropping Anchor"
    assert phone.open(pages("low")).text("#chosen").startswith("Lowest average · re-roll any")
    phone.choose(goal="win")
    assert phone.tab.locator("#set-bonus").get_attribute("hidden") is not None
    assert phone.open(pages("basic")).text("#chosen") == chosen
    assert phone.tab.input_value("select >> nth=0") == "13"
    assert phone.tab.get_attribute("html", "data-theme") == "dark"


JUNK = {"goal": "constructor", "players": 9, "reroll": [], "bonus": "1/2", "scores": [{}, "99"]}


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        *(
            f"Storage.prototype.getItem = () => {json.dumps(junk)}"
            for junk in ("{", '"text"', json.dumps(JUNK))
        ),
    ],
)
def test_it_works_whatever_the_storage_does(pick_up, storage):
    phone = pick_up(before=storage)
    assert phone.text("#chosen") == "Best average · re-roll both"
    set_choices(phone, {"reroll": "one"})
    press(phone, "65426", 1)
    assert phone.text("#verdict") == "Re-roll the 2."


def test_it_works_by_keyboard(pick_up):
    phone = pick_up(has_touch=False, is_mobile=False)
    for key in "Tab Tab Tab Enter Tab ArrowRight Tab Tab Tab Tab Tab".split():  # noqa: SIM905
        phone.tab.keyboard.press(key)
    phone.tab.keyboard.type("9")
    phone.tab.keyboard.press("Shift+Tab")
    phone.tab.keyboard.type("65441")
    phone.tab.keyboard.press("Backspace")
    phone.tab.keyboard.type("41")
    (position,) = solver.advise("65444", rolls_left=1, to_beat=9).positions
    assert phone.moves() == expected_moves(position, "win", low=False)
    phone.tab.keyboard.press("Escape")
    assert phone.tray() == {}


def test_without_scripts_it_says_why(browser, pages):
    phone = KIT["Phone"](browser, java_script_enabled=False).open(pages("basic"))
    assert phone.tab.inner_text("body").startswith("This advisor needs JavaScript")
    phone.tab.context.close()


def test_the_theme_follows_the_phone(phone):
    def brightness():
        colour = phone.tab.evaluate("getComputedStyle(document.body).backgroundColor")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    assert brightness() > 200
    phone.tab.emulate_media(color_scheme="dark")
    phone.tab.wait_for_selector("[data-theme=dark]")
    assert brightness() < 40


MISFITS = """() => [...document.querySelectorAll("#app *")].filter((part) => {
    const { width, height, left, right } = part.getBoundingClientRect();
    const isSmall = part.matches("button, select, summary, input") && Math.min(width, height) < 44;
    return width && (isSmall || left < 0 || right > 360);
}).map((part) => part.outerHTML)"""


@pytest.mark.parametrize("house", HOUSES)
def test_everything_fits_the_screen_and_a_thumb(pick_up, house):
    phone, rules = pick_up(house), solver.odds(**HOUSES[house]).settings
    set_choices(phone, {"goal": "win", "players": 6, "reroll": "any", "scores": [Fraction(0)] * 5})
    press(phone, draw_dice(random.Random(1), rules, with_crew=True), rules["rolls"] - 1)
    phone.tab.tap("summary")
    assert phone.tab.evaluate(MISFITS) == []
    phone.tab.tap("#show-card")
    assert phone.tab.evaluate(MISFITS) == []


def stops_by(cell, cargo, sign):
    """What a cell of the card says: `any`, `never`, `die 4`, `8`, or `9 4,4`."""
    rule, *more = cell.split()
    if rule == "die":
        return all(sign * face >= sign * int(more[0]) for face in cargo)
    if rule in ("any", "never"):
        return rule == "any"
    return sign * sum(cargo) >= sign * int(rule) or ",".join(map(str, cargo)) in more


@pytest.mark.parametrize(
    ("house", "goal", "reroll", "bonus"),
    [("basic", "win", "any", 1), ("basic", "avoid-last", "both", 0), ("low", "win", "one", 0)],
)
def test_every_rule_on_the_card_gives_a_best_move(pick_up, house, goal, reroll, bonus):
    options = HOUSES[house] | {"goal": goal, "players": 3, "reroll": reroll, "bonus": bonus}
    phone, sign = pick_up(house), -1 if options.get("low") else 1
    set_choices(phone, options)
    phone.tab.tap("#show-card")
    for n, left in enumerate((2, 1), 1):
        first, _, *rows = phone.rows(f"#card .seats > :nth-child({n}) tr")
        no_rival = rows[0 if goal == "win" else -1][0]
        cells = {(): first[1]} | {(mark,): cell for mark, cell, _ in rows}
        cells |= {(mark, no_rival): cell for mark, _, cell in rows}
        for names, cell in cells.items():
            scores = [name.replace("bust", "0") for name in names] or None
            table = solver.table(rolls_left=left, scores=scores, **options)
            assert cell != "varies" or table.thresholds[left] is None
            for position in table.positions if cell != "varies" else ():
                action = "stop" if stops_by(cell, position.cargo, sign) else "reroll"
                assert action in [m.action for m in position.moves if m.best], (names, cell)


def test_the_card_shows_the_move_for_every_cargo(phone):
    options = {"goal": "win", "players": 4, "reroll": "any", "scores": [Fraction(8)] * 2}
    set_choices(phone, options)
    phone.tab.tap("#show-card")
    _, *grid = phone.rows("#card .turn > :first-child tr")
    for position in solver.table(rolls_left=2, **options).positions:
        (low, high), keep = position.cargo, position.moves[0].keep
        move = ["both", str(low + high - sum(keep)), "stop"][len(keep)]
        assert grid[low - 1][high] == grid[high - 1][low] == move
    set_choices(phone, {"goal": "score", "reroll": "both"})
    rules = phone.tab.locator("#card .rule").all_text_contents()
    assert rules == ["Stop on a total of 8 or more.", "Stop on a total of 7 or more."]


@pytest.mark.parametrize("house", ["basic", "low", "long"])
def test_the_largest_card_prints_whole_on_one_sheet(pick_up, house):
    phone = pick_up(house)
    set_choices(phone, {"goal": "win", "players": 6, "reroll": "any", "bonus": 1})
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", phone.tab.pdf(format=paper))) == 1
    phone.tab.emulate_media(media="print")
    frame, sheet = (phone.tab.locator(name).bounding_box() for name in ("#paper", "#sheet"))
    assert frame["height"] / 2 < sheet["height"] <= frame["height"] + 1
    assert "Every seat" in phone.tab.inner_text("body")
    assert not phone.tab.is_visible("#app")
