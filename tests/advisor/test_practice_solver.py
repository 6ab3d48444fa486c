"""The page's dice, opponents, drill and review, each against the Python that it stands for."""

import json
import shlex
from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

import solver
from solver.game.rules import STOP, Rules
from solver.game.styles import NAMED_STYLES, NICKNAMES, TurnContext
from solver.reviews.record import written_throw
from tests.advisor.in_node import house_data, in_node

pytestmark = pytest.mark.slow


def assert_in_proportion(counts, weights):
    """Pearson's test: the statistic lies within four standard deviations of its mean."""
    assert set(counts) == set(weights)
    scale, freedom = sum(counts.values()) / sum(weights.values()), len(weights) - 1
    statistic = sum((counts[k] - scale * w) ** 2 / (scale * w) for k, w in weights.items())
    assert abs(statistic - freedom) < 4 * sqrt(2 * freedom)


@pytest.mark.parametrize("weights", [(1, 1, 1, 1, 1, 1), (1, 2, 1, 1, 3, 5)])
def test_three_dice_fall_independently_and_by_their_weights(weights):
    throws = in_node(
        """(house) => {
            const [{ rules }, random] = [gameOf(house), seeded(1)];
            return Array.from({ length: 100000 }, () => page.thrownDice(rules, 3, random));
        }""",
        house_data(weights=weights),
    )
    faces = list(enumerate(weights, 1))
    expected = {(a, b, c): x * y * z for a, x in faces for b, y in faces for c, z in faces}
    assert_in_proportion(Counter(map(tuple, throws)), expected)


def test_each_face_has_an_equal_share_of_the_random_source():
    edges = [n / 6 + shift for n in range(6) for shift in (1e-9, 1 / 6 - 1e-9)]
    throw = "(house, at) => page.thrownDice(gameOf(house).rules, at.length, () => at.shift())"
    dice = in_node(throw, house_data(), [0, *edges, 1 - 2**-53])
    assert dice == [1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6]


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("reroll", ["both", "one", "any", "locked", "none"])
def test_opponents_move_as_their_styles_do(reroll, low):
    options = {"dice": 6, "reroll": reroll, "low": low, "bonus": 0 if low else 1}
    rules = Rules(**options)
    habits = {"ahead": NAMED_STYLES["ahead"], **({} if low else NICKNAMES)}
    positions = [*rules.positions(1), *rules.positions(2)]
    moves = in_node(
        """(house, styles, positions) => {
            const seat = gameOf(house).seat({ scores: [11] });
            return Object.fromEntries(styles.map((style) => [style, positions.map(
                ([held, cargo, left, locked]) =>
                    page.styleMove(seat, { held, cargo, left, locked }, style))]));
        }""",
        house_data(players=3, **options),
        [*habits, "score", "best"],
        positions,
    )
    table = TurnContext(to_beat=11)
    expected = {
        name: [habit.move(rules, at, table) for at in positions] for name, habit in habits.items()
    }
    for name, goal in {"score": {}, "best": {"players": 3, "scores": [11]}}.items():
        decisions = solver.table(**options, **goal).positions
        best = {decision.position: decision.moves[0].kept for decision in decisions}
        expected[name] = [best.get(at, STOP) for at in positions]
    assert moves == json.loads(json.dumps(expected))


DEAL = """(house, count, timesWrong) => {
    const dealer = new page.DrillDealer(gameOf(house), seeded(2));
    const deals = [];
    while (deals.length < count) {
        const deal = dealer.deal(timesWrong);
        if (!deal) break;
        deals.push(deal);
    }
    return deals;
}"""


@cache
def decisions_in_a_turn():
    """How often best play meets each total with each number of rolls left, found by stepping."""
    game, met = solver.Game(), Counter()
    policy, states = game.solve(), {game.start(): Fraction(1)}
    while states:
        following = Counter()
        for state, chance in states.items():
            if state.moves:
                met[sum(state.cargo), state.rolls_left] += chance
                following[state.play(policy.best(state))] += chance
            for dice, throw_chance in state.chances().items():
                following[state.throw(dice)] += chance * throw_chance
        states = following
    return met


@pytest.mark.parametrize("times_wrong", [0, 9])
def test_the_drill_deals_real_choices_as_they_come_up_and_more_of_those_got_wrong(times_wrong):
    expected = decisions_in_a_turn().copy()
    del expected[7, 1]  # stopping and re-rolling are both worth 7
    for total in range(2, 7):
        expected[total, 1] *= 1 + min(times_wrong, 3)
    deals = in_node(DEAL, house_data(), 5000, {"1 reroll usual": times_wrong})
    positions = [deal["position"] for deal in deals]
    assert_in_proportion(Counter((sum(at["cargo"]), at["left"]) for at in positions), expected)


@pytest.mark.parametrize(
    ("house", "grows"),
    [
        ({"goal": "pot", "leader_sets_rolls": True}, "pot"),
        ({"scoring": "cargo", "first_to": 21, "finish_round": False}, "standings"),
        ({"prizes": "2,1", "first_to": 7}, "standings"),
    ],
)
def test_the_drill_deals_moments_that_advise_takes_and_finds_a_mistake_in(house, grows):
    deals = in_node(DEAL, house_data(**house), 40, {})
    assert len({str(deal["moment"][grows]) for deal in deals}) > 1
    for deal in deals:
        moment, position = deal["moment"], deal["position"]
        advice = solver.advise(
            cargo=position["cargo"],
            rolls_left=position["left"],
            players=2,
            scores=moment["scores"] or None,
            leader_used=moment["leaderUsed"],
            **{grows: moment[grows]},
            **house,
            lookahead=("turn" if "scoring" in house else "round") if "first_to" in house else None,
        )
        assert not all(move.best for move in advice.positions[0].moves)


def test_a_game_with_no_choice_has_no_drill():
    assert in_node(DEAL, house_data(reroll="none"), 1, {}) == []


# Plays until the match is over, or for eight rounds. Every fifth turn is kept as its score alone.
PLAY = """(house) => {
    const [game, random] = [gameOf(house), seeded(3)];
    const { goal, players, firstTo, rounds, finishRound, leaderSetsRolls } = game.choices;
    const [turns, totals] = [[], Array(players).fill(0)];
    const isReached = () => goal === "total" && Math.max(...totals) >= (firstTo ?? Infinity);
    let pot = players;
    for (let played = 0; played < (rounds ?? 8) && !isReached(); played++) {
        const order = totals.map((_, seat) => (seat + played * game.shift) % players);
        const moment = { scores: [], pot, played, standings: order.map((who) => totals[who]) };
        for (const player of order) {
            if (!finishRound && isReached()) break;
            const seat = game.seat({ ...moment, scores: [...moment.scores] });
            const turn = page.playedTurn(seat, ["reckless", "best", "cautious"][player], random);
            if (turns.length % 5 === 4 && !leaderSetsRolls) turn.throws = null;
            turns.push({ player, ...turn, review: page.turnReview(seat, turn) });
            moment.leaderUsed ??= turn.used;
            moment.scores.push(turn.score);
            totals[player] += turn.score;
        }
        const [first, second] = [...moment.scores].sort((a, b) => b - a);
        pot = first === second ? pot + players : players;
    }
    return { options: game.options, turns };
}"""


def record_line(turn):
    if turn["throws"] is None:
        return f"P{turn['player']}: {turn['score'] or 'bust'}"
    throws = (written_throw(throw["kept"], throw["dice"], "") for throw in turn["throws"])
    return f"P{turn['player']}: {' '.join(throws)}"


@pytest.mark.parametrize(
    "house",
    [
        {"goal": "score", "players": 1, "reroll": "any", "bonus": "1/2"},
        {"goal": "score", "players": 2, "low": True, "any_order": True},
        {"players": 3, "reroll": "locked", "rolls": 4, "ties": "last"},
        {"players": 3, "goal": "avoid-last", "leader_sets_rolls": True, "reroll": "one"},
        {"players": 3, "goal": "pot", "starter": "fixed"},
        {"players": 3, "prizes": "5,2", "ties": "all", "weights": "1,1,1,1,1,2"},
        {"players": 3, "scoring": "cargo", "first_to": 25},
        {"players": 3, "scoring": "cargo", "first_to": 25, "finish_round": False},
        {"players": 2, "scoring": "cargo", "rounds": 6, "starter": "fixed", "rolls": 5},
        {"players": 1, "scoring": "cargo", "rounds": 8},
    ],
)
def test_mistakes_cost_and_luck_are_those_of_review(scc, tmp_path, house):
    played = in_node(PLAY, house_data(**house))
    record = tmp_path / "evening.txt"
    record.write_text("\n".join(map(record_line, played["turns"])))
    run = scc("review", record, *shlex.split(played["options"]), "--format", "json")
    assert run.status == 0
    assert "no effect" not in run.err
    players = json.loads(run.out)["players"]
    assert len(players) == house["players"]
    assert sum(player["decisions"] for player in players) > 0
    for number, exact in enumerate(players):
        reviews = [turn["review"] for turn in played["turns"] if turn["player"] == number]
        assert sum(len(review["decisions"]) for review in reviews) == exact["decisions"]
        for name in "mistakes", "cost", "luck":
            on_page = sum(review[name] for review in reviews)
            assert on_page == pytest.approx(float(Fraction(exact[name])), abs=1e-11)
        if number == 1:  # who plays best
            assert sum(review["cost"] for review in reviews) == 0


@pytest.mark.parametrize(
    "turn",
    [
        {"score": 13},
        {"score": 9, "throws": [{"kept": [], "dice": [6, 5, 4, 1, 1]}]},
        {"score": 7, "throws": [{"kept": [], "dice": [6, 5, 4, 1, 1]}, {"kept": [1], "dice": [6]}]},
    ],
)
def test_a_turn_that_the_rules_cannot_give_has_no_review(turn):
    review = "(house, turn) => page.turnReview(gameOf(house).seat({ scores: [] }), turn)"
    assert in_node(review, house_data(), turn) is None
