import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, product
from operator import call
from random import Random

import matplotlib
import pytest
from hypothesis import assume, given

import solver
from solver.guide.card import printed
from solver.plots.draw import draw
from tests import games
from tests.games import slow
from tests.guide.card_reader import Reader, Seat, blunder, positions
from tests.naive.questions import Question
from tests.naive.round import Round

card = cache(solver.card)

REROLLS = "both", "one", "any", "locked", "none"
VARIANTS = "shifting-cargo", "dropping-anchor", "long-voyage", "loser-drinks", "points-make-prizes"


def seats(round, scores=(), rolls=None):
    """Every turn of a round of the naive solver, with its rolls."""
    game, rolls = round.game, rolls or round.game.rolls
    turn, after = round.turn(scores, rolls), len(round.styles) - len(scores) - 1
    yield Seat(game, scores, after, lambda s, left: turn.worth(s, rolls - left)[len(scores)]), rolls
    leads = game.leader_sets_rolls and not scores
    for score, limit in {(s, used if leads else rolls) for s, used in game.endings(rolls)}:
        if not round.over((*scores, score)):
            yield from seats(round, (*scores, score), limit)


def remembered(round):
    round.values = cache(round.values)
    return round


def check_no_blunder(rules, round):
    assert 1 <= len(rules) <= 6 and len(" ".join(rules).split()) <= 100
    for seat, rolls in seats(remembered(round)):
        reader = Reader(rules, seat)
        for position in positions(round.game, rolls):
            fault = blunder(seat, reader.keep(*position), *position)
            assert not fault, (rules, getattr(round, "standings", None), seat.scores, position)


def cost_of_reading(rules, options, reader_seat):
    """What a seat gives away by following the words, in the naive solver."""
    asked = Question(**options)
    best = remembered(asked.round).values()[reader_seat]
    round = remembered(Question(**options).round)
    turn_of = round.turn

    def turn(scores=(), rolls=None):
        played = turn_of(scores, rolls)
        if len(scores) == reader_seat:
            reader = Reader(rules, Seat(round.game, scores, played.after))
            played.style = lambda view: reader.keep(view.cargo, view.locked, view.rolls_left)
        return played

    round.turn = turn
    return best - round.values()[reader_seat]


def tie_break(game, styles):
    sign = -1 if game.goal == "avoid-last" else 1
    return Round(
        game, styles, lambda s: [sign * c for c in game.firsts(styles, s, game.repeats - 1)]
    )


def check_card(options):
    """A reader of the card makes no blunder, and gives away just what the card says."""
    found, asked = solver.card(**options), Question(**options)
    game = asked.game
    check_no_blunder(found.rules, asked.round)
    first, second, *_ = *options.get("prizes", (1,)), 0, 0  # equal ones leave nothing at stake
    plays_off = game.ties == "turn" and game.repeats and first != second
    for count in range(2, game.players + 1) if plays_off else ():
        check_no_blunder(found.rules, tie_break(game, ("best",) * count))
    if not game.repeats:  # in a replay or a tie-break, the naive reader would play best
        costs = tuple(cost_of_reading(found.rules, options, n) for n in range(game.players))
        assert found.costs == costs and found.cost == sum(costs) / len(costs)


def is_refused(options):
    try:
        solver.card(**options)
    except solver.QuestionError as error:
        assert "no six plain rules" in str(error) or "never end" in str(error)
        return True
    return False


def without_styles(options, *others):
    return {name: value for name, value in options.items() if name not in ("styles", *others)}


@pytest.mark.slow
@given(games.house_rules(), games.solo_goals())
def test_no_card_for_one_player_throws_a_game_away(rules, goal):
    assume(not is_refused(rules | goal))
    check_card(rules | goal)


@pytest.mark.slow
@given(games.house_rounds(most_players=3, faces=4))
def test_no_card_for_a_round_throws_a_game_away(options):
    assume(not is_refused(without_styles(options)))
    check_card(without_styles(options))


def check_match_card(options):
    """Read the card in each round that the naive solver meets in the match."""
    asked, rounds = Question(**options), {}
    game, match_round = asked.game, asked.game.match_round

    def recording(*table):
        rounds[table] = match_round(*table)
        return match_round(*table)

    game.match_round = lambda *table, mover=0: recording(*table)
    game.fresh(asked.standings, asked.played, game.styles, game.repeats)
    found = solver.card(**without_styles(options, "standings", "played"))
    assert (found.cost, found.costs) == (None, None) and "cost" not in found.render().lower()
    for table, round in rounds.items():
        round.standings = table[0]
        check_no_blunder(found.rules, round)


@pytest.mark.slow
@given(games.house_matches() | games.cargo_matches(most_players=2))
def test_no_card_for_a_match_throws_it_away(options):
    assume(not is_refused(without_styles(options, "standings", "played")))
    check_match_card(without_styles(options))


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "reroll": "locked"},
        {"payout": {2: 10, 3: 5, 12: 4, 0: -1}},
        {"target": 11, "bonus": 1, "reroll": "locked", "rolls": 4},
        {"rolls": 15},
        slow({"dice": 6, "reroll": "any", "target": 8, "low": True}),
        *(slow({"players": 3, "reroll": reroll}) for reroll in REROLLS),
        *(slow({"players": 3, "variant": name, "repeats": 1}) for name in ["long-voyage"]),
        *(slow({"players": 3, "variant": name}) for name in VARIANTS if name != "long-voyage"),
        slow({"players": 3, "reroll": "locked", "goal": "pot", "repeats": 1}),
        slow({"players": 3, "goal": "avoid-last", "ties": "replay", "repeats": 1}),
        slow({"players": 3, "reroll": "any", "goal": "avoid-last", "ties": "turn", "repeats": 1}),
        slow({"players": 3, "prizes": (2, 1), "bust_prize": -1, "goal": "points"}),
        slow({"players": 3, "goal": "points", "ties": "all"}),
        slow({"players": 3, "goal": "points", "low": True}),
        slow({"players": 3, "goal": "points", "reroll": "any"}),
        slow({"players": 3, "reroll": "any", "ties": "first", "low": True}),
        slow({"players": 3, "ties": "last", "leader_sets_rolls": True}),
        slow({"players": 2, "reroll": "any", "dice": 6}),
        slow({"players": 2, "cargo_score": {(1, 1): 13}}),
        slow({"players": 4, "prizes": (2, 1), "goal": "points", "dice": 2, "sequence": (6,)}),
    ],
)
def test_a_reader_of_a_usual_card_makes_no_blunder_and_pays_its_cost(options):
    check_card(options)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "first_to": 50, "scoring": "cargo", "standings": (44, 46)},
        {"players": 2, "rounds": 1, "scoring": "cargo", "standings": (0, 3), "reroll": "any"},
        {"rounds": 2, "scoring": "cargo", "target": 20, "reroll": "locked"},
        {"players": 2, "first_to": 2, "reroll": "any"},
        {"players": 3, "first_to": 4, "variant": "points-make-prizes"},
    ],
)
def test_a_reader_of_a_card_for_a_match_makes_no_blunder(options):
    check_match_card(options | ({"played": 0} if "rounds" in options else {}))


def move_read(cargo, scores, left=1, **options):
    """The dice that a reader keeps, in a round that is not part of a match."""
    game = Question(**options | {"repeats": 0}).game
    seat = Seat(game, scores, game.players - len(scores) - 1)
    return Reader(card(**options).rules, seat).keep(cargo, (), left)


@pytest.mark.parametrize("left", [1, 2])
def test_the_last_player_plays_for_a_place(left):
    prizes = {"players": 3, "variant": "points-make-prizes"}
    assert move_read((4, 5), (10, 10), left, **prizes) == ()
    assert move_read((4, 5), (10, 0), left, **prizes) == ()
    assert move_read((3, 5), (12, 7), left, **prizes) == (3, 5)


@pytest.mark.slow
@pytest.mark.parametrize("scores", [(12, 6), (11, 7), (12, 7)])
def test_a_sure_second_place_is_not_thrown_away_where_a_die_can_be_kept(scores):
    assert move_read((5, 5), scores, players=3, goal="points", reroll="any") == (5, 5)


@pytest.mark.slow
def test_a_six_is_kept_against_a_twelve():
    assert move_read((1, 6), (12, 0, 0, 0), players=5, reroll="locked", goal="pot") == (6,)


@pytest.mark.slow
def test_a_leading_five_and_six_stay_in_a_game_for_the_pot():
    assert move_read((5, 6), (7, 0), 2, players=5, reroll="locked", goal="pot") == (5, 6)


def test_nobody_stops_behind_the_winner_of_a_race():
    race = {"players": 3, "scoring": "cargo", "first_to": 50}
    turn = Question(**race, standings=(46, 0, 44), scores=(8, 0))
    totals = lambda score, left: int(44 + score > 54)  # noqa: E731
    assert Reader(card(**race).rules, Seat(turn.game, (8, 0), 0, totals)).keep((4, 4), (), 1) == ()


@pytest.mark.slow
@pytest.mark.parametrize("reroll", REROLLS)
@pytest.mark.parametrize("players", range(2, 11))
def test_a_card_to_win_costs_at_most_a_fifth_of_a_point(players, reroll):
    found = card(players=players, reroll=reroll)
    assert found.cost <= max(found.costs) <= Fraction(2, 1000)
    assert len(found.rules) <= 6 and len(" ".join(found.rules).split()) <= 100
    assert card(players=players, reroll=reroll, first_to=3).rules


@pytest.mark.slow
@pytest.mark.parametrize(("players", "variant"), list(product([2, 4, 6], VARIANTS)))
def test_each_named_variant_has_a_card(players, variant):
    assert card(players=players, variant=variant).cost < Fraction(1, 100)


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


@pytest.mark.parametrize("options", [{}, {"reroll": "locked", "goal": "avoid-last"}])
def test_the_style_plays_the_words_and_has_their_cost(options):
    found = pickle.loads(pickle.dumps(card(players=3, **options)))
    game, random = Question(players=3, **options).game, Random(0)
    for cargo, locked, left in positions(game, 3):
        scores = tuple(random.choices([0, *range(2, 13)], k=random.randrange(3)))
        to_beat, after = game.deciding_score(scores or [0]), 2 - len(scores)
        view = solver.View(cargo, locked, left, to_beat, (), len(scores) + 1, after)
        read = Reader(found.rules, Seat(game, scores, after)).keep(cargo, locked, left)
        assert found.style(view) == read
    played = solver.round(players=3, **options, styles=["best", found.style, "best"])
    assert solver.round(players=3, **options).values[1] - played.values[1] == found.costs[1]
    assert "best,card,best" in played.render()


def test_a_card_that_beats_best_play_says_why():
    found = card(players=2)
    assert "A seat can gain" not in found.render()
    gaining = replace(found, costs=(Fraction(-1, 100), Fraction(0)), cost=Fraction(-1, 200))
    assert "The card gains" in gaining.render() and "A seat can gain because" in gaining.render()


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


def test_a_card_for_a_long_match_is_about_that_match(scc):
    answer = scc("card --players 9 --first-to 500 --scoring cargo --format json --cite").json
    assert (answer["cost"], answer["costs"], answer["settings"]["first_to"]) == (None, None, 500)
    assert "card --players 9 --first-to 500 --scoring cargo" in answer["citation"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("-p 4 --prizes 3,2,1 --reroll any", "no six plain rules"),
        ("-p 3 --prizes 3,2,1 --reroll locked", "no six plain rules"),
        ("-p 3 --prizes 3,2,1 --ties turn", "Use advise for one position"),
        ("-p 2 --reroll any --cargo-score 1,1=13", "no six plain rules"),
        ("--to-beat 9", "--to-beat 9: card does not take this"),
        ("-p 2 --scores 9", "--scores 9: card does not take this"),
        ("-p 2 --opponents ahead", "--opponents ahead: card does not take this"),
        ("--players 8 --dice 12 --reroll any", "this card is too large"),
        ("--players 200", "--unlimited"),
        ("--players 3 --first-to 3 --dice 201", "--unlimited"),
        ("--players 3 --first-to 3 --ties lose", "--ties lose"),
        ("--format pdf", "needs a file"),
        ("--output nowhere/card.pdf", "there is no folder"),
    ],
)
def test_refusals(scc, tmp_path, monkeypatch, line, words):
    monkeypatch.chdir(tmp_path)
    run = scc(f"card {line}")
    assert (run.status, run.out) == (2, "") and words in run.err
    assert not list(tmp_path.iterdir())


def test_the_help_lists_only_what_a_card_goes_by(scc):
    text = scc("card --help").out
    assert "--players" in text and "--scores" not in text and "--opponents" not in text


@pytest.mark.slow
def test_at_a_large_table_the_first_seats_are_bolder():
    assert move_read((4, 5), (0,), players=20) == ()
    assert move_read((4, 5), (0,) * 12, players=20) == (4, 5)


@pytest.mark.slow
def test_dice_of_many_faces_get_a_card():
    assert card(faces=150, players=2).cost < Fraction(1, 1000)


@pytest.mark.parametrize("suffix", ["txt", "md", "json", "csv", "tex"])
def test_other_suffixes_give_the_usual_formats(scc, tmp_path, suffix):
    file = tmp_path / f"card.{suffix}"
    assert scc("card --reroll one --output", file).status == 0
    assert file.read_bytes().decode() == card(reroll="one").render(suffix)


def test_the_output_options_reach_the_file(scc, tmp_path):
    run = scc("card --players 2 --format csv --digits 3 --output", file := tmp_path / "card.txt")
    assert run.out == "" and file.read_bytes().decode() == card(players=2).render("csv", digits=3)


# On paper

LONGEST = (
    [f"If you are {'behind ' * 13}stop."] * 5 + [f"Re-roll {'unlocked ' * 13}dice."],
    "For a payout of " + "1000 on 12, " * 200,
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
    jobs = [partial(card(players=2).render, "html"), partial(printed.as_pdf, *LONGEST)]
    jobs.append(partial(draw, solver.plot().picture, "pdf"))
    settings, alone = matplotlib.rcParams["pdf.fonttype"], [job() for job in jobs]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(call, jobs * 3)) == alone * 3
    assert matplotlib.rcParams["pdf.fonttype"] == settings


@pytest.mark.slow
def test_the_longest_card_has_all_its_words_inside_the_outline_and_apart():
    page = printed.figure(*LONGEST)
    page.set_dpi(1200)  # letters snap to pixels
    lines = [text for text in page.axes[0].texts if text.get_text() != "\N{BULLET}"]
    words = " ".join(line.get_text() for line in lines)
    assert " ".join(LONGEST[0]) in words and words.endswith("...")
    boxes, inside = [line.get_window_extent() for line in lines], page.bbox.padded(-100)
    assert all(inside.contains(*corner) for box in boxes for corner in box.corners())
    assert all(upper.y0 >= lower.y1 for upper, lower in pairwise(boxes))


@pytest.mark.slow
def test_the_page_has_the_rules_and_the_game_but_no_cost(scc, tmp_path):
    assert scc("card --players 4 --cite --output", tmp_path / "card.html").status == 0
    page = (tmp_path / "card.html").read_text()
    assert tuple(re.findall("<li>(.*)</li>", page)) == card(players=4).rules
    assert "width: 85.6mm; height: 53.98mm" in page and "4 players" in page
    assert "cost" not in page.lower() and "scc-solve card --players 4" in page
    assert "&lt;b&gt;" in printed.as_html(["Stop."], "A <b> game.")


@pytest.mark.slow
def test_a_pdf_is_a_pdf_whatever_the_format_in_the_rules_file(scc, tmp_path):
    (file := tmp_path / "house.toml").write_text('players = 2\nformat = "markdown"\n')
    assert scc("card --rules", file, "--output", tmp_path / "card.pdf").status == 0
    assert (tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")
