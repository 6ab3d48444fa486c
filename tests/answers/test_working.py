"""`--explain`: every working adds up, and its steps are those of the naive solver."""

import csv
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import solver
from solver.game.dice import without
from solver.game.rules import Rules
from tests import games, naive

SOLO = st.builds(
    lambda rules, goal, style: rules | goal | {"styles": style},
    games.house_rules(),
    games.solo_goals(),
    st.sampled_from(games.STYLES),
)
GAMES = st.one_of(SOLO, SOLO, games.house_rounds(), games.house_matches(most_players=2, rolls=2))


def adds_up(working, value, slack=0):
    assert all(step.chance > 0 for step in working) and sum(s.chance for s in working) == 1
    assert abs(sum(step.chance * step.value for step in working) - value) <= slack
    assert len({step.outcome for step in working}) == len(working)


@st.composite
def positions(draw, game, with_cargo=True):
    names = {"dice", "faces", "rolls", "sequence", "reroll", "any_order"}
    rules = Rules(**{name: game[name] for name in names})
    left = draw(st.sampled_from(range(rules.rolls)[::-1]))
    if with_cargo and draw(st.booleans()):
        at = draw(st.sampled_from(rules.positions(left)))
        return {"cargo": list(at.cargo), "locked": at.locked or None, "rolls_left": left}
    return {"held": draw(st.sampled_from(rules.stages())), "rolls_left": left}


@given(GAMES, st.data())
def test_the_working_of_every_move_adds_up(game, data):
    position = data.draw(positions(game))
    (explained,) = solver.advise(explain=True, **game, **position).positions
    (plain,) = solver.advise(**game, **position).positions
    assert [move.value for move in explained.moves] == [move.value for move in plain.moves]
    for move in explained.moves:
        adds_up(move.working, move.value)


@given(GAMES, st.data())
def test_the_working_of_the_odds_adds_up(game, data):
    position = data.draw(st.just({}) | positions(game))
    odds = solver.odds(explain=True, **game, **position)
    adds_up(odds.working, odds.value)
    assert odds._repr_html_()


@given(games.house_rules())
def test_the_stages_give_the_chance_of_a_crew(rules):
    odds = solver.odds(explain=True, **rules)
    now = {stage.name: Fraction(not stage.held) for stage in odds.stages}
    for roll in range(rules["rolls"]):
        now = {to: sum(now[s.name] * s.next.get(to, 0) for s in odds.stages) for to in now}
        assert now == {stage.name: stage.by_roll[roll] for stage in odds.stages}
        assert now["crew"] == odds.crew_by_roll[roll] and sum(now.values()) == 1


@given(games.house_rules(rolls=3), games.solo_goals(), st.data())
def test_each_result_is_worth_what_the_naive_solver_says(rules, goal, data):
    game, faces = rules | goal, st.integers(1, rules["faces"])
    size, left = rules["dice"] - len(rules["sequence"]), rules["rolls"] - 1
    cargo = data.draw(st.lists(faces, min_size=size, max_size=size))
    (decision,) = solver.advise(cargo=cargo, rolls_left=left, explain=True, **game).positions
    question = naive.questions.Question(**game)
    turn = question.turn()
    for move in (move for move in decision.moves if move.action == "reroll"):
        locked, chances = move.keep * (rules["reroll"] == "locked"), {}
        for dice, chance in question.game.throws(len(without(cargo, move.keep))):
            worth = turn.value(cargo=move.keep + dice, locked=locked, rolls_left=left - 1)[0]
            chances[question.sign * worth] = chances.get(question.sign * worth, 0) + chance
        for step in move.working:
            chances[step.value] -= step.chance
        assert not any(chances.values())


def crew_on(game, roll, rolls_left=None, held=()):
    """By brute force, the chance of each score together with a crew that comes on that roll."""
    turn = naive.questions.Question(**game).turn()
    dice, rolls = turn.game, turn.rolls
    waiting, scores = {without(dice.sequence, held): Fraction(1)}, {}
    for left in reversed(range(rolls if rolls_left is None else rolls_left)):
        before, waiting = waiting, {}
        for lacking, so_far in before.items():
            for (missing, cargo), chance in dice.crew_throws(lacking):
                if missing:
                    waiting[missing] = waiting.get(missing, 0) + so_far * chance
                elif roll in (None, rolls - left):
                    for score, then in turn.distribution(cargo=cargo, rolls_left=left).items():
                        scores[score] = scores.get(score, 0) + so_far * chance * then
    return scores


@pytest.mark.slow
@given(GAMES, st.data())
def test_given_a_crew_against_brute_force(game, data):
    position = data.draw(st.just({}) | positions(game, with_cargo=False))
    position = position if position.get("rolls_left") else {}
    first = game["rolls"] - position.get("rolls_left", game["rolls"]) + 1
    roll = data.draw(st.sampled_from([None, *range(first, game["rolls"] + 1)]))
    odds = solver.odds(
        given=f"crew-on:{roll}" if roll else "crew", explain=True, **game, **position
    )
    joint = crew_on(game, roll, **position)
    assert odds.given_chance == sum(joint.values())
    assert odds.distribution == {s: chance / odds.given_chance for s, chance in joint.items()}
    assert odds.crew == 1 and odds.crew_by_roll is None and odds.mean == odds.mean_given_crew
    adds_up(odds.working, odds.value)


@pytest.mark.slow
@given(GAMES)
def test_given_a_ship_against_brute_force(game):
    turn, joint = naive.questions.Question(**game).turn(), Counter()
    sequence, left = turn.game.sequence, turn.rolls - 1
    for (missing, cargo), chance in turn.game.crew_throws(without(sequence, ())):
        if held := without(sequence, missing):
            position = {"held": held} if missing else {"cargo": cargo}
            for score, then in turn.distribution(**position, rolls_left=left).items():
                joint[score] += chance * then
    odds = solver.odds(given="ship", explain=True, **game)
    assert odds.given_chance == joint.total() and odds.crew_by_roll is None
    assert odds.distribution == {s: chance / joint.total() for s, chance in joint.items()}
    adds_up(odds.working, odds.value)


def test_a_ship_on_the_first_roll_can_still_bust():
    odds, missed = solver.odds(given="Ship"), solver.odds(rolls_left=2)
    assert odds.given_chance == 1 - Fraction(5, 6) ** 5
    whole = odds.given_chance * odds.crew + (1 - odds.given_chance) * missed.crew
    assert whole == solver.odds().crew and "Chance of a crew" in odds.render()
    assert odds.citation().endswith("odds --given ship")
    assert "no effect" in solver.odds(held=6, rolls_left=2, given="ship").notes[0]
    with pytest.raises(solver.QuestionError, match="no turn is among those that set a die aside"):
        solver.odds(rolls_left=2, given="ship")


def test_a_payout_has_a_variance_of_its_own():
    payout = {12: 22, 11: 5, 0: Fraction(-1, 2)}
    odds, chances = solver.odds(payout=payout), naive.distribution(payout=payout)
    squares = (chance * (payout.get(s, 0) - odds.value) ** 2 for s, chance in chances.items())
    assert odds.value_variance == sum(squares) != odds.variance
    assert "Variance of the payout" in odds.render() and "Variance of the score" in odds.render()
    assert "value_variance" not in solver.odds().render("json")


@pytest.mark.parametrize(
    "game", [{"players": 2, "leader_sets_rolls": True}, {"payout": "9=1,bust=-1"}]
)
def test_the_values_given_each_roll_make_up_the_whole(game):
    whole = solver.odds(**game)
    bust = solver.odds(held=(), rolls_left=0, **game).value
    parts = [solver.odds(given=f"Crew On {roll}", **game) for roll in (1, 2, 3)]
    assert sum(p.given_chance * p.value for p in parts) + (1 - whole.crew) * bust == whole.value


@pytest.mark.parametrize(
    "rules",
    [
        {"dice": 9},
        {"dice": 7, "reroll": "any"},
        {"dice": 7, "reroll": "one", "weights": "1,1,1,1,2,3"},
    ],
)
def test_the_working_of_large_games_adds_up(rules):
    for move in solver.advise(cargo=7, rolls_left=2, explain=True, **rules).positions[0].moves:
        adds_up(move.working, move.value)
    for condition in None, "crew-on:1":
        odds = solver.odds(
            explain=True, given=condition, style="keep:4" if "reroll" in rules else "best", **rules
        )
        adds_up(odds.working, odds.value)


@pytest.mark.parametrize(
    "game",
    [
        {"scoring": "cargo", "rounds": 2},
        {"scoring": "cargo", "rounds": 2, "target": 15, "bonus": "1/2"},
        {"scoring": "cargo", "first_to": 12, "players": 2, "scores": 7, "finish_round": False},
        {"scoring": "cargo", "rounds": 2, "players": 2, "styles": "ahead,best", "reroll": "locked"},
        {"first_to": 2, "players": 3, "lookahead": "turn", "reroll": "any"},
        {"first_to": 2, "players": 3, "lookahead": "round", "scores": 9},
        {"players": 3, "variant": "long-voyage", "leader_sets_rolls": True},
        {"players": 3, "ties": "turn", "goal": "avoid-last"},
    ],
    ids=str,
)
def test_the_working_of_summed_cargo_lookahead_and_endless_ties_adds_up(game):
    slack = 1e-12 if "lookahead" in game else 0  # which is in floats
    for position in solver.advise(cargo=(2, 5), explain=True, **game).positions:
        for move in position.moves:
            adds_up(move.working, move.value, slack)
    for condition in None, "crew", "crew-on:2":
        odds = solver.odds(explain=True, given=condition, **game)
        adds_up(odds.working, odds.value, slack)


def test_the_working_reads_as_a_sum(scc):
    text = " ".join(scc("advise --cargo 6 -r 2 --explain").out.split())
    assert "Total 2 to 6 Re-roll 15/36 7 2.9167" in text and "Sum 36/36 7.9722 (287/36)" in text
    assert "Nothing 3125 2101 1320 1230 7776" in " ".join(scc("odds --explain").out.split())


@pytest.mark.parametrize("format", ["markdown", "latex", "html", "csv", "json"])
@pytest.mark.parametrize("line", ["advise --cargo 6 -r 2", "odds", "odds --given crew"])
def test_the_working_comes_in_every_format(scc, line, format):
    assert "otal" in scc(f"{line} --explain --format {format}").out
    assert "working" not in scc(f"{line} --format json").out


def test_the_rows_of_csv_add_up(scc):
    lines = scc("advise --cargo 2,4 -r 2 --explain --format csv").out.splitlines()
    rows = [row for row in csv.DictReader(lines) if row["action"] == "reroll"]
    assert sum(Fraction(r["chance"]) * Fraction(r["worth"]) for r in rows) == Fraction(287, 36)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("odds --given bust", "crew-on:2"),
        ("odds --given crew-on:0", "from 1 up"),
        ("odds --given crew-on:4", "no turn is among those that complete the crew on roll 4"),
        ("odds --held 6 -r 1 --given crew-on:2", "no turn"),
        ("odds --cargo 2,4 -r 2 --given crew-on:2", "no turn"),
        ("odds --held 6 -r 0 --given crew", "no turn"),
        ("odds --throw 2 --target 9", "--throw is not"),
        ("advise --cargo 35 --dice 13 --reroll any --rolls 2 --explain", "--unlimited"),
        ("odds --faces 9 --dice 10 --sequence 987654321 --any-order --explain", "--unlimited"),
    ],
)
def test_what_cannot_be_is_refused(scc, line, words):
    status, out, err = scc(line)
    assert (status, out) == (2, "") and words in err


def test_a_condition_is_cited_and_one_that_is_sure_gets_a_note():
    assert solver.odds(given="crew-on:2").citation().endswith("odds --given crew-on:2")
    assert "no effect" in solver.odds(cargo=6, rolls_left=1, given="crew").notes[0]
