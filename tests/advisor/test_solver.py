"""Holds the page's solver, which computes in floating point, to the exact one."""

import os
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import solver
from solver.options.given import read_options
from solver.options.turn_rules import read_rules
from solver.output.document import Number
from solver.output.notation import Notation
from tests.advisor.in_node import house_data, in_node

pytestmark = pytest.mark.slow

SEED = int(os.environ.get("SCC_PAGE_SEED", 1))
HOUSES = [
    *[{}] * 5,
    {"weights": "1,1,1,1,1,2", "cargo_score": "1,1=13"},
    {"dice": 4, "faces": 4, "sequence": "4,4", "cargo_score": "1,2=5/2"},
    {"dice": 5, "faces": 3, "sequence": "1,2"},
    {"dice": 3, "faces": 7, "sequence": "7,1"},
]
TIES = ["roll", "first", "last", "all", "replay"]
REROLLS = ["both", "one", "any", "locked", "none"]
GOALS = [
    *product(["win", "avoid-last", "points"], TIES),
    *[("pot", "replay")] * 2,
    *[("total", "roll")] * 6,
    *product(["match"], TIES + TIES),
    ("score", "roll"),
]

ASK = """(questions) => questions.map(({ house, choices, moment, positions }) => {
    const game = gameOf(house, choices);
    const seat = game.seat(moment);
    const shown = (value) => [value, page.valueText(value, seat.aim.isChance)];
    const lefts = Array.from({ length: seat.rolls - 1 }, (_, n) => n + 1);
    return {
        cannot: seat.cannot,
        values: seat.values().map(shown),
        rules: lefts.map((left) => page.stoppingRule(seat, left)),
        positions: positions.map((position) => {
            const { value, crew } = seat.outlook(position);
            if (!position.cargo) return { value: shown(value), crew: page.valueText(crew, true) };
            const moves = seat.moves(position);
            return moves.map(({ keep, value, cost }) => [keep, shown(value), shown(cost)]);
        }),
    };
})"""

WHY_NOT = """(house, changes) => changes.map((choices) => {
    const { cannot, aim } = gameOf(house, choices).seat({ scores: [] });
    return [cannot, aim.goal];
})"""


def styles_on_offer(house, choices):
    offered = "(house, choices) => page.stylesOnOffer(gameOf(house, choices))"
    return [name for name, _ in in_node(offered, house, choices)]


def random_choices(random, house, goal, ties, reroll):
    """The choices of a table, few enough players and a short enough match for the exact solver."""
    low = goal != "total" and random.random() < 0.2
    choices = {
        "goal": goal,
        "ties": ties,
        "reroll": reroll if reroll in house_data(**house)["rerolls"] else "both",
        "anyOrder": random.random() < 0.3,
        "low": low,
        "rolls": random.choice([1, 2, 3, 3, 3, 4, 5]),
        "bonus": "0" if low else random.choice(["0", "0", "0", "1", "1/2", "1/3"]),
        "prizes": random.choice([[3, 2, 1], [2, 1], [5, 2, 2], [1, 1], [10, 6, 3, 1]]),
        "leaderSetsRolls": goal not in ("score", "total") and random.random() < 0.25,
        "starter": random.choice(["rotate", "back", "fixed"]),
        "players": random.randint(2, 10),
    }
    if ties == "replay" or goal == "points":
        choices["players"] = random.randint(2, 4 if goal == "points" else 6)
    if goal == "score":
        choices["players"] = 1
    if goal == "total":
        first_to, rounds = random.choice([(21, None), (30, None), (None, 3), (None, 1), (25, 3)])
        choices |= {"firstTo": first_to, "rounds": rounds, "finishRound": random.random() < 0.5}
        choices["players"] = random.randint(2 if first_to else 1, 4)
    if goal == "match":
        choices |= random_match(random, choices)
    return choices


def random_match(random, choices):
    goal = random.choice(["win", "points"])
    line = random.randint(2, 3) * (choices["prizes"][0] if goal == "points" else 1)
    first_to, rounds = random.choice([(line, None), (None, 3), (None, 2), (line, 3)])
    starter = random.choice(["rotate", "back", "fixed", "winner", "admiral"])
    players = random.randint(2, 5 if goal == "win" else 4)
    return {
        "goal": goal,
        "firstTo": first_to,
        "rounds": rounds,
        "starter": starter,
        "players": players,
    }


def is_match_for_places(choices):
    return choices["goal"] != "total" and bool(choices.get("firstTo") or choices.get("rounds"))


def prizes_of(choices):
    return choices["prizes"] if choices["goal"] == "points" else [1]


def exact_options(house, choices):
    """The same game in the options of the exact solver."""
    goal = choices["goal"]
    options = house | {name: choices[name] for name in ("reroll", "low", "rolls", "bonus")}
    options["any_order"] = choices["anyOrder"]
    if choices["players"] > 1:
        options |= {name: choices[name] for name in ("players", "ties", "starter")}
        options["leader_sets_rolls"] = choices["leaderSetsRolls"]
    if is_match_for_places(choices):
        length = {"first_to": choices["firstTo"], "rounds": choices["rounds"]}
        return options | length | {"prizes": prizes_of(choices), "lookahead": "round"}
    if goal != "total":
        return (
            options | {"goal": goal} | ({"prizes": choices["prizes"]} if goal == "points" else {})
        )
    options.pop("ties", None)
    options |= {"scoring": "cargo", "lookahead": "turn", "rounds": choices["rounds"]}
    return options | {"first_to": choices["firstTo"], "finish_round": choices["finishRound"]}


def random_moment(random, house, choices, rules):
    """A moment, for the page and as options. Its scores are often level."""
    players, moment = choices["players"], {}
    seat = random.choice([0, players - 1, random.randrange(players), random.randrange(players)])
    if choices["leaderSetsRolls"] and seat:
        moment["leaderUsed"] = random.randint(1, rules.rolls)
        rules = rules._replace(rolls=moment["leaderUsed"])
    few = [0, *random.choices(rules.scores(), k=3)]
    moment["scores"] = random.choices(few, k=seat)
    if "leaderUsed" in moment:
        whole = rules._replace(rolls=choices["rolls"])
        moment["scores"][0] = random.choice(sorted(whole.scores_with(whole.rolls - rules.rolls)))
    if choices["goal"] == "pot":
        moment["pot"] = random.choice([1, players, 3 * players, 1000])
    if choices["goal"] == "total":
        most = choices["firstTo"] or 30
        moment["standings"] = [Fraction(random.randrange(2 * most), 2) for _ in range(players)]
        if random.random() < 0.8:
            moment["standings"] = list(map(int, moment["standings"]))
        if choices["firstTo"] and not choices["finishRound"]:
            pairs = zip(moment["scores"], moment["standings"])
            moment["scores"] = [score if score + total < most else 0 for score, total in pairs]
        if choices["rounds"]:
            moment["played"] = random.randrange(choices["rounds"])
    if is_match_for_places(choices):
        prizes = (prizes_of(choices) + [0] * players)[:players]
        rounds = [
            random.sample(prizes, players) for _ in range(random.randrange(choices["rounds"] or 3))
        ]
        if rounds and max(map(sum, zip(*rounds))) < (choices["firstTo"] or 99):
            moment |= {"standings": list(map(sum, zip(*rounds))), "played": len(rounds)}
    if random.random() < 0.3 and choices["goal"] != "score" and players in (2, 3):
        others = random.choice(styles_on_offer(house, choices))
        moment["styles"] = ["best" if n == seat else others for n in range(players)]
    return moment


def as_options(moment):
    options = {"leader_used" if name == "leaderUsed" else name: moment[name] for name in moment}
    return options | {"scores": moment["scores"] or None}


def shown(value, is_chance):
    return Notation().number(Number(value, is_chance, bare=True))


def assert_same(answer, exact, is_chance):
    value, text = answer
    assert value == pytest.approx(float(exact), rel=1e-10, abs=1e-12)
    assert text == shown(exact, is_chance)
    if is_chance:
        assert (value == 0, value == 1) == (exact == 0, exact == 1)


class Case:
    """A moment of a game, with the exact solver's answers."""

    def __init__(self, house, choices, moment, random):
        choices = house_data(**house)["opening"] | choices
        self.options = exact_options(house, choices) | as_options(moment)
        self.table = solver.table(**self.options, **({} if moment["scores"] else {"seat": 1}))
        setup = self.table.question.setup
        self.is_chance, self.is_low_mean = (
            setup.goal.is_chance,
            setup.goal.is_mean and setup.rules.low,
        )
        self.values = (
            solver.round(**self.options).values if setup.players > 1 else [self.table.value]
        )
        every = self.table.positions
        self.decisions = random.sample(every, min(len(every), 60))
        if setup.turn_rules.rolls > 1 and not self.is_low_mean:
            held = random.choice(setup.rules.stages()[1:] or [()])
            left = random.randrange(1, setup.turn_rules.rolls)
            self.decisions += solver.advise(held=held, rolls_left=left, **self.options).positions
        positions = [
            {"held": at.held, "cargo": at.cargo, "locked": at.locked or (), "left": at.rolls_left}
            for at in self.decisions
        ]
        self.question = {"house": house_data(**house), "choices": choices, "moment": moment}
        self.question["positions"] = positions

    def check(self, answer):
        assert answer["cannot"] == ""
        for value, exact in zip(answer["values"], self.values, strict=True):
            assert_same(value, exact, self.is_chance)
        for left, rule in self.table.stops.items():
            told = answer["rules"][left - 1]
            assert (told["kind"], told["limit"]) == (rule.kind, float(rule.limit))
            assert set(map(sum, told["also"])) == set(map(sum, rule.also))
            assert told["keep"] == rule.keep or not rule.rerolls or rule.kind == "varies"
        for moves, decision in zip(answer["positions"], self.decisions, strict=True):
            if decision.cargo is None:
                assert_same(moves["value"], decision.moves[0].value, self.is_chance)
                assert moves["crew"] == shown(decision.crew, True)
                continue
            for (keep, value, cost), move in zip(moves, decision.moves, strict=True):
                assert (None if keep is None else tuple(keep)) == move.kept
                assert (cost[0] == 0) == move.best
                assert_same(value, move.value, self.is_chance)
                assert_same(cost, abs(move.value - decision.moves[0].value), self.is_chance)


def check_all(cases):
    answers = in_node(ASK, [case.question for case in cases])
    fitting = [
        pair for pair in zip(cases, answers) if "match is too large" not in pair[1]["cannot"]
    ]
    assert len(fitting) > 0.9 * len(cases)
    for case, answer in fitting:
        try:
            case.check(answer)
        except AssertionError as error:
            error.add_note(f"in the game {case.options}")
            raise


@pytest.mark.parametrize("reroll", REROLLS)
def test_random_moments_get_the_exact_moves_digits_and_rules(reroll):
    random, cases = Random(f"{SEED} {reroll}"), []
    for goal, ties in GOALS * 2:
        house = random.choice(HOUSES)
        choices = random_choices(random, house, goal, ties, reroll)
        rules = read_rules(read_options(solver.table, exact_options(house, choices)))
        moment = random_moment(random, house_data(**house), choices, rules)
        try:
            cases.append(Case(house, choices, moment, random))
        except solver.QuestionError as error:
            assert "no limit under endless ties" in str(error)
            assert "does not settle" in in_node(WHY_NOT, house_data(**house), [choices])[0][0]
    check_all(cases)
    assert sum(len(case.decisions) for case in cases) > 1000


def test_the_largest_tables_and_dice_get_the_exact_moves_digits_and_rules():
    race = {"goal": "total", "players": 3, "firstTo": 50}
    many_dice = {"dice": 9, "faces": 8}
    games = [
        ({}, {"goal": "points", "players": 10}, {"scores": [9, 0, 9, 7, 11]}),
        ({}, {"goal": "points", "players": 5, "prizes": [9, 7, 4, 2, 1]}, {"scores": [8]}),
        ({}, {"goal": "pot", "players": 10, "ties": "replay"}, {"scores": [9, 9, 9], "pot": 30}),
        ({}, {"goal": "avoid-last", "players": 10, "ties": "replay"}, {"scores": [4]}),
        ({}, {"goal": "avoid-last", "players": 10, "bonus": "1"}, {"scores": []}),
        ({}, race | {"players": 10}, {"scores": [7, 0], "standings": list(range(20, 50, 3))}),
        ({}, race, {"scores": [10, 0], "standings": [45, 30, 45]}),
        ({}, race, {"scores": [], "standings": [0, 49, 49]}),
        (
            {},
            {"goal": "win", "players": 10, "firstTo": 3},
            {"scores": [9], "standings": [2, 1] * 5},
        ),
        ({}, {"goal": "points", "players": 6, "rounds": 3}, {"scores": [9, 7, 9]}),
        (many_dice, {"goal": "win", "players": 3}, {"scores": [30]}),
    ]
    check_all([Case(*game, Random(SEED)) for game in games])


@pytest.mark.parametrize(
    ("leader", "cargo", "left", "best", "other"),
    [(55, [4, 4], 2, [[], "22.92%"], [None, "0%"]), (51, [3, 4], 2, [None, "100%"], None)],
)
def test_the_last_turn_of_a_race_is_played_for_the_race(leader, cargo, left, best, other):
    moves = in_node(
        """(house, moment, position) => gameOf(house).seat(moment).moves(position)
            .map(({ keep, value }) => [keep, page.valueText(value, true)])""",
        house_data(scoring="cargo", first_to=50, players=3),
        {"scores": [leader - 45, 0], "standings": [45, 30, 45]},
        {"held": [6, 5, 4], "cargo": cargo, "locked": [], "left": left},
    )
    assert moves[0] == best
    assert other is None or moves[1] == other


@pytest.mark.parametrize(
    "house",
    [
        {"players": 5, "dice": 4},
        {"players": 3, "reroll": "one", "bonus": 1, "rolls": 5, "leader_sets_rolls": True},
    ],
)
def test_a_game_with_no_limit_under_endless_ties_says_so(house):
    [(cannot, goal)] = in_node(WHY_NOT, house_data(goal="avoid-last", ties="replay", **house), [{}])
    assert "does not settle" in cannot
    assert goal == "score"


def test_summed_cargo_under_the_leaders_rolls_says_that_it_has_no_advice():
    house = house_data(scoring="cargo", rounds=3)
    [(cannot, goal)] = in_node(WHY_NOT, house, [{"leaderSetsRolls": True}])
    assert "cannot advise" in cannot
    assert goal == "score"


def test_a_game_that_is_too_large_is_played_for_a_simpler_goal():
    house = house_data(players=10, prizes="9,8,7,6,5,4,3,2,1", bonus="1/7")
    changes = [{}, {"prizes": [3, 2, 1], "bonus": "0", "rounds": 5}]
    (round, match) = in_node(WHY_NOT, house, changes)
    assert round == ["This game is too large to solve on a phone.", "win"]
    assert match == ["From here, the match is too large to solve on a phone.", "points"]


@pytest.mark.parametrize(
    "choices",
    [
        {"goal": "points", "ties": "replay", "leaderSetsRolls": True, "reroll": "locked"},
        {"goal": "pot"},
        {"goal": "points", "rounds": 3, "ties": "replay", "leaderSetsRolls": True},
        {"goal": "total", "firstTo": 30},
    ],
)
def test_work_that_is_broken_off_at_every_chance_ends_with_the_same_answer(choices):
    sliced, whole, slices = in_node(
        """async (house, choices) => {
            const solve = (own) => gameOf(own, choices).seat({ scores: [] }).values();
            const whole = solve({ ...house });
            let [clock, slices] = [0, 0];
            performance.now = () => (clock += 1000);
            globalThis.setTimeout = setImmediate;
            const work = () => (slices++, solve(house));
            await new Promise((onSolved) => page.ifSolved(work, onSolved));
            return [page.ifSolved(work, () => {}), whole, slices];
        }""",
        house_data(players=3),
        choices,
    )
    assert sliced == whole
    assert slices > 20
