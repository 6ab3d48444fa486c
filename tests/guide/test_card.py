import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, combinations_with_replacement, pairwise, product
from operator import call
from random import Random

import matplotlib
import pytest
from hypothesis import given

import solver
from solver.guide.card import printed
from solver.guide.card.plan import (
    ALWAYS,
    FIRST,
    NEVER,
    CardCase,
    Spot,
    Standing,
    WhatToReroll,
    WhenToStop,
)
from solver.guide.card.words import sentences
from solver.plots.draw import draw
from tests import games
from tests.games import slow
from tests.guide.card_reader import Reader
from tests.naive.rules import Rules

card = cache(solver.card)

REROLLS = "both", "one", "any", "locked", "none"


def views(game):
    """Every position with a choice, in every seat of the round and of its tie-breaks."""
    size, faces = game.dice - len(game.sequence), range(1, game.faces + 1)
    scores = {score for score, _ in game.endings(game.rolls)}
    seats = [(1, 0, after) for after in range(game.players)]
    seats += product([2], scores, range(game.players - 1))
    for cargo, left in product(combinations_with_replacement(faces, size), range(1, game.rolls)):
        sizes = range(size if game.reroll == "locked" and left < game.rolls - 1 else 1)
        for locked in {dice for count in sizes for dice in combinations(cargo, count)}:
            moves = cargo, *game.keeps(cargo, locked)
            for seat, to_beat, after in seats if len(moves) > 1 else ():
                yield solver.View(cargo, locked, left, to_beat, moves, seat, after)


def check_words(rules, style, options, most=None):
    """Read the rules in every position, or in at `most` so many."""
    game = Rules(**options | {"repeats": 0})
    reader, every = Reader(rules, game), list(views(game))
    for view in Random(0).sample(every, min(most, len(every))) if most else every:
        assert reader.keep(view) == style(view), (rules, view)
        assert style(view) in view.moves


def check_card(options):
    """The card is short, its words are its style, and its costs are those of that style."""
    found = solver.card(**options)
    assert 1 <= len(found.rules) <= 6 and len(" ".join(found.rules).split()) <= 100
    actions = re.findall(r"^If you .*, (stop.*|roll again\.)", "\n".join(found.rules), re.MULTILINE)
    assert len(actions) == len(set(actions))
    check_words(found.rules, found.style, options)
    if players := options.get("players"):
        best, costs = solver.round(**options).values, []
        for seat in range(players):
            styles = [found.style if each == seat else "best" for each in range(players)]
            costs.append(best[seat] - solver.round(**options, styles=styles).values[seat])
    else:
        lost = solver.odds(**options).value - solver.odds(**options, style=found.style).value
        is_low_mean = options.get("low") and found.settings["goal"] == "score"
        costs = [-lost if is_low_mean else lost]
        assert costs[0] >= 0
    assert found.costs == tuple(costs) and found.cost == sum(costs) / len(costs)


@pytest.mark.slow
@given(games.house_rules(), games.solo_goals())
def test_a_card_for_one_player_says_what_it_does_and_costs(rules, goal):
    check_card(rules | goal)


@pytest.mark.slow
@given(games.house_rounds(most_players=4, faces=4))
def test_a_card_for_a_table_says_what_it_does_and_costs(options):
    check_card({name: value for name, value in options.items() if name != "styles"})


@pytest.mark.parametrize(
    "options",
    [
        {"players": 3},
        {"payout": {2: 10, 3: 5, 12: 4, 0: -1}, "reroll": "any"},
        {"target": 11, "bonus": 1, "reroll": "locked", "rolls": 4},
        {"rolls": 15},
        slow({"dice": 7, "reroll": "any", "target": 12, "low": True}),
        slow({"players": 5, "reroll": "locked", "goal": "pot", "repeats": 1}),
        slow({"players": 4, "reroll": "any", "goal": "avoid-last", "ties": "turn", "repeats": 2}),
        slow({"players": 4, "reroll": "one", "bonus": 1, "leader_sets_rolls": True}),
        slow({"players": 3, "reroll": "any", "low": True, "dice": 6}),
        slow({"players": 3, "reroll": "any", "cargo_score": {(1, 1): 13}}),
        slow({"players": 2, "dice": 9}),
        slow({"players": 8, "ties": "all"}),
    ],
)
def test_a_card_for_real_dice_says_what_it_does_and_costs(options):
    check_card(options)


@pytest.mark.parametrize("seed", [0, 1, *map(slow, range(2, 30))])
def test_any_plan_is_put_in_words_that_say_what_it_does(seed):
    """The search seldom picks some forms of sentence, so these plans are drawn at random."""
    random = Random(seed)
    options = {"faces": 4, "sequence": (4,), "dice": random.choice([3, 4]), "rolls": 4}
    options |= {"reroll": random.choice(["any", "locked"]), "players": 5}
    options |= random.choice([{"low": True}, {"bonus": Fraction(1, 2)}, {"goal": "avoid-last"}])
    plan = replace(card(**options | {"players": 2, "rolls": 2}).style, players=5)

    def limits(most):
        return tuple(random.choices(range(2, most + 1), k=3))

    def runs(items):
        cuts = sorted(random.sample(range(1, len(items)), random.randrange(3)))
        return [items[start:end] for start, end in zip([0, *cuts], [*cuts, len(items)])]

    rows = runs([Standing.BEHIND, Standing.LEVEL, Standing.AHEAD])
    groups = [{Spot(*s) for s in product(row, afters)} for row in rows for afters in runs(range(4))]
    random.choice(groups := [*groups, set()]).add(FIRST)
    cases = []
    for spots in filter(None, groups):
        stops = ALWAYS, NEVER, WhenToStop("cargo", limits(8)), WhenToStop("die", limits(4))
        cases.append(CardCase(frozenset(spots), random.choice(stops)))
    needs = random.choice([Standing.LEVEL, Standing.AHEAD])
    reroll = WhatToReroll("short", random.random() < 0.5, limits(3), needs)
    plan = replace(plan, rules=plan.rules._replace(rolls=4), cases=tuple(cases), reroll=reroll)
    check_words(sentences(plan), plan, options, most=1500)


@pytest.mark.slow
@pytest.mark.parametrize("reroll", REROLLS)
@pytest.mark.parametrize("players", range(2, 7))
def test_a_card_to_win_costs_at_most_a_fifth_of_a_point(players, reroll):
    found = card(players=players, reroll=reroll)
    assert found.cost <= max(found.costs) <= Fraction(2, 1000)
    assert len(found.rules) <= 6 and len(" ".join(found.rules).split()) <= 100


@pytest.mark.parametrize(
    "options",
    [
        *({"reroll": reroll} for reroll in REROLLS),
        {"low": True, "reroll": "any"},
        {"bonus": 1},
        {"rolls": 10},
        {"rolls": 1},
        {"dice": 20},
        {"target": 10, "bonus": Fraction(1, 3)},
        {"payout": "2=5,7=1,12=5"},
    ],
)
def test_where_best_play_is_simple_the_card_is_best_play(options):
    found = card(**options)
    assert found.costs == (0,) and "costs nothing" in found.render()


@pytest.mark.parametrize(
    "options",
    [{"players": 4}, slow({"players": 4, "leader_sets_rolls": True}), slow({"players": 8})],
)
def test_a_card_never_rolls_away_a_win_or_stops_on_a_loss(options):
    style = card(**options).style
    for view in views(Rules(**options)):
        total = sum(view.cargo)
        if view.seat > 1 and (total < view.to_beat or (total > view.to_beat and not view.after)):
            assert (style(view) == view.cargo) == (total > view.to_beat)


def test_the_style_is_a_function_that_can_be_stored_and_named():
    found = pickle.loads(pickle.dumps(card(players=4)))
    assert found == card(players=4)
    assert "card,best" in solver.round(players=2, styles=[found.style, "best"]).render()


@pytest.mark.parametrize(
    ("match", "instead", "words"),
    [
        slow("--players 6 --first-to 20", "--players 6", "for one round"),
        (
            "--players 2 --rounds 5 --variant long-voyage",
            "--players 2 --ties replay",
            "for one round",
        ),
        slow(
            "--players 3 --first-to 9 --variant points-make-prizes",
            "--players 3 --goal points",
            "for one round",
        ),
        (
            "--players 2 --first-to 3 --bust-prize 0",
            "--players 2 --goal points --prizes 1 --bust-prize 0",
            "for one round",
        ),
        ("--players 9 --first-to 500 --scoring cargo", "", "for the best average"),
        ("--rounds 5 --scoring cargo --reroll any", "--reroll any", "for the best average"),
    ],
)
def test_a_match_gets_a_simpler_card_and_says_so(scc, match, instead, words):
    answer = scc(f"card {match} --format json").json
    assert words in answer.pop("remark") and words in scc(f"card {match}").out
    assert answer == scc(f"card {instead} --format json").json


@pytest.mark.parametrize("option", ["--scores 9", "--styles score", "--opponents ahead"])
def test_what_a_card_does_not_go_by_gets_a_note(scc, option):
    run = scc(f"card --players 2 {option} --format json")
    assert f"{option} has no effect" in run.err
    assert tuple(run.json["rules"]) == card(players=2).rules


def test_the_help_lists_only_what_a_card_goes_by(scc):
    text = scc("card --help").out
    assert "--players" in text and "--scores" not in text and "--to-beat" not in text


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ({"target": 12}, "Stop on 12."),
        ({"target": 2, "low": True}, "Stop on 2."),
        slow(
            {"players": 3, "leader_sets_rolls": True},
            "If you play first, stop on 5 or more (anything with two rolls left).",
        ),
    ],
)
def test_the_best_and_the_worst_cargo_are_named_as_a_player_would(options, rule):
    assert rule in card(**options).rules


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--players 8 --dice 12 --reroll any", "--dice 12 --reroll any --players 8: this card"),
        ("--players 150", "--unlimited"),
        ("--players 3 --first-to 3 --ties lose", "--ties lose"),
        ("--format pdf", "a PDF needs a file"),
        ("--output nowhere/card.pdf", "there is no folder"),
    ],
)
def test_refusals(scc, tmp_path, monkeypatch, line, words):
    monkeypatch.chdir(tmp_path)
    run = scc(f"card {line}")
    assert (run.status, run.out) == (2, "") and words in run.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", ["txt", "md", "json", "csv", "tex"])
def test_other_suffixes_give_the_usual_formats(scc, tmp_path, suffix):
    file = tmp_path / f"card.{suffix}"
    assert scc("card --reroll one --output", file).status == 0
    assert file.read_bytes().decode() == card(reroll="one").render(suffix)


def test_the_output_options_reach_the_file(scc, tmp_path):
    run = scc("card --players 2 --format csv --digits 3 --output", file := tmp_path / "card.txt")
    assert run.out == "" and file.read_bytes().decode() == card(players=2).render("csv", digits=3)


# On paper

LONGEST = printed.Face(
    [f"If you are {'behind ' * 13}stop."] * 5 + [f"Re-roll {'unlocked ' * 13}dice."],
    "For a payout of " + "1000 on 12, " * 200,
    "This card is for one round, not for the whole match. The card costs 0.12 percentage points.",
)


@pytest.mark.slow
def test_the_pdf_is_one_page_the_size_of_a_bank_card(scc, tmp_path):
    first, second = tmp_path / "first.pdf", tmp_path / "second.PDF"
    assert scc("card --players 2 --output", first).status == 0
    with matplotlib.rc_context({"savefig.bbox": "tight"}):
        solver.card(players=2, output=second)
    assert first.read_bytes() == second.read_bytes()
    (box,) = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", first.read_bytes())
    assert [float(points) * 25.4 / 72 for points in box] == pytest.approx([85.6, 53.98])


@pytest.mark.slow
def test_cards_and_plots_can_be_drawn_in_threads_at_once():
    jobs = [partial(card(players=2).render, "html"), partial(printed.as_pdf, LONGEST)]
    jobs.append(partial(draw, solver.plot().picture, "pdf"))
    settings, alone = matplotlib.rcParams["pdf.fonttype"], [job() for job in jobs]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(call, jobs * 3)) == alone * 3
    assert matplotlib.rcParams["pdf.fonttype"] == settings


@pytest.mark.slow
def test_the_longest_card_has_all_its_words_inside_the_outline_and_apart():
    page = printed.figure(LONGEST)
    page.set_dpi(1200)  # letters snap to pixels
    lines = [text for text in page.axes[0].texts if text.get_text() != "\N{BULLET}"]
    words = " ".join(line.get_text() for line in lines)
    assert " ".join(LONGEST.rules) in words and words.endswith(LONGEST.cost)
    boxes, inside = [line.get_window_extent() for line in lines], page.bbox.padded(-100)
    assert all(inside.contains(*corner) for box in boxes for corner in box.corners())
    assert all(upper.y0 >= lower.y1 for upper, lower in pairwise(boxes))


@pytest.mark.slow
def test_the_page_has_the_rules_the_game_and_the_cost(scc, tmp_path):
    assert scc("card --players 4 --first-to 3 --output", tmp_path / "card.html").status == 0
    page, found = (tmp_path / "card.html").read_text(), card(players=4)
    assert tuple(re.findall("<li>(.*)</li>", page)) == found.rules
    cost = f"costs {float(100 * found.cost):.2f} percentage points"
    for words in "width: 85.6mm; height: 53.98mm", "4 players", "for one round", cost:
        assert words in page
    assert "costs &lt;0.01" in printed.as_html(printed.Face(["Stop."], "A game.", "costs <0.01"))
