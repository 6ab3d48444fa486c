"""Hypothesis strategies for small games, as keyword options."""

from fractions import Fraction

import pytest
from hypothesis import strategies as st

from solver.cli.commands import NAMES, load

COMMANDS = {name: load(name) for name in NAMES}


def slow(*values):
    """A case of a parametrized test that is slow, although the other cases are not."""
    return pytest.param(*values, marks=pytest.mark.slow)


def as_expected(values, options):
    """Values to compare an answer with: exactly, but to 1e-10 under a lookahead."""
    if options.get("lookahead") in ("round", "turn"):
        return pytest.approx(values, rel=0, abs=1e-10)
    return values


@st.composite
def turn_rules(draw, faces=4, cargo=3, crew=2, rolls=3):
    sides = draw(st.integers(2, faces))
    sequence = tuple(draw(st.lists(st.integers(1, sides), min_size=1, max_size=crew)))
    low = draw(st.sampled_from([False, False, True]))
    return {
        "dice": len(sequence) + draw(st.sampled_from(range(cargo, 0, -1))),
        "faces": sides,
        "rolls": draw(st.sampled_from([*range(rolls, 1, -1), *range(rolls, 0, -1)])),
        "sequence": sequence,
        "reroll": draw(st.sampled_from(["any", "one", "both", "both", "none"])),
        "bonus": 0 if low else draw(st.sampled_from([0, 0, 1, Fraction(1, 2), Fraction(2, 3)])),
        "low": low,
    }


@st.composite
def tables(draw, most_players=3, **sizes):
    """Turn rules, players and their styles."""
    players = draw(st.sampled_from(range(most_players, 1, -1)))
    style = st.sampled_from(["best", "best", "best", "score", "stop-at:3", "stop-at:4"])
    return draw(turn_rules(**{"faces": 3, "cargo": 2, **sizes})) | {
        "players": players,
        "styles": tuple(draw(st.lists(style, min_size=players, max_size=players))),
        "leader_sets_rolls": draw(st.booleans()),
    }


@st.composite
def rounds(draw, **sizes):
    goal = draw(st.sampled_from(["win", "avoid-last", "points", "pot"]))
    ties = {"pot": ["replay"], "points": ["turn", "replay", "roll"]}
    options = draw(tables(**sizes)) | {
        "goal": goal,
        "ties": draw(st.sampled_from(ties.get(goal, ["turn", "replay", "roll", "lose"]))),
        "repeats": draw(st.sampled_from([2, 1, 0])),
        "starter": draw(st.sampled_from(["rotate", "back", "fixed"])),
    }
    if goal == "points":
        options["prizes"] = draw(st.sampled_from([(3, 2, 1), (5, 1), (1, 1), (2, 2, 2)]))
    return options


@st.composite
def matches(draw, **sizes):
    prizes = draw(st.sampled_from([(1,), (2,), (3, 2, 1), (2, 1), (1, 1), (1,), (3,)]))
    first_to, length = draw(st.sampled_from([(prizes[0] + 1, None), (None, 2), (prizes[0] + 1, 2)]))
    return draw(tables(**sizes)) | {
        "goal": "match",
        "prizes": prizes,
        "first_to": first_to,
        "rounds": length,
        "ties": draw(st.sampled_from(["roll", "turn", "replay"])),
        "repeats": draw(st.sampled_from([1, 0])),
        "starter": draw(st.sampled_from(["admiral", "back", "rotate", "winner", "fixed"])),
    }


STYLES = ["best"] * 4 + ["score", "ahead", "stop-at:3/4", "keep:2", "keep:2/3", "stop-at:4"]


@st.composite
def house_rules(draw, **sizes):
    """Turn rules with locked dice, any order, loaded dice and cargoes that score unusually."""
    rules = draw(turn_rules(**sizes))
    face, size = st.integers(1, rules["faces"]), rules["dice"] - len(rules["sequence"])
    cargoes = st.lists(face, min_size=size, max_size=size).map(lambda dice: tuple(sorted(dice)))
    scores = st.sampled_from([1, 3, 13, Fraction(7, 2)])
    weights = st.tuples(*[st.integers(1, 3)] * rules["faces"])
    return rules | {
        "reroll": draw(st.sampled_from(["locked", rules["reroll"], rules["reroll"]])),
        "any_order": draw(st.booleans()),
        "weights": draw(st.none() | weights),
        "cargo_score": draw(st.none() | st.dictionaries(cargoes, scores, min_size=1, max_size=2)),
    }


@st.composite
def listed_styles(draw):
    """A style with a list of numbers, and more rolls left than the list has numbers."""
    numbers = draw(st.lists(st.integers(1, 6), min_size=2, max_size=3, unique=True))
    name = draw(st.sampled_from(["stop-at", "keep"]))
    return draw(house_rules(cargo=2)) | {
        "style": f"{name}:{'/'.join(map(str, numbers))}",
        "rolls": len(numbers) + draw(st.integers(2, 3)),
    }


@st.composite
def solo_goals(draw):
    payouts = st.dictionaries(st.integers(0, 8), st.integers(-2, 3), min_size=1)
    goals = st.just({}), st.fixed_dictionaries({"target": st.integers(1, 8)})
    return draw(st.one_of(*goals, st.fixed_dictionaries({"payout": payouts})))


@st.composite
def house_tables(draw, most_players=3, **sizes):
    players = draw(st.sampled_from(range(most_players, 1, -1)))
    return draw(house_rules(**{"faces": 3, "cargo": 2, **sizes})) | {
        "players": players,
        "styles": draw(st.tuples(*[st.sampled_from(STYLES)] * players)),
        "leader_sets_rolls": draw(st.booleans()),
    }


@st.composite
def house_rounds(draw, **sizes):
    """Every goal with opponents, every tie rule, and prizes of either sign."""
    goal = draw(st.sampled_from(["points", "points", "avoid-last", "win", "pot"]))
    ties = ["turn", "all", "first", "last", "split", "replay", "roll"] + ["lose"] * (
        goal != "points"
    )
    options = draw(house_tables(**sizes)) | {
        "goal": goal,
        "ties": "replay" if goal == "pot" else draw(st.sampled_from(ties)),
        "repeats": draw(st.sampled_from([1, 2, 0])),
        "starter": draw(st.sampled_from(["rotate", "back", "fixed"])),
    }
    if goal == "pot":
        options["pot"] = draw(st.sampled_from([None, 1, 8]))
    if goal == "points":
        loser_pays = (1, *[0] * (options["players"] - 2), -2)
        options["prizes"] = draw(
            st.sampled_from(
                [(3, 2, 1), (5, 1), (1,), (2, 2, 2), loser_pays, (Fraction(5, 2), Fraction(1, 3))]
            )
        )
        if options["ties"] != "replay":
            options["bust_prize"] = draw(st.sampled_from([-1, None, 0, Fraction(5, 2)]))
    return options


@st.composite
def house_matches(draw, **sizes):
    options = draw(matches(**sizes)) | draw(house_tables(**sizes))
    ties = draw(st.sampled_from(["all", "first", "last", "roll", "turn", "replay"]))
    bust_prize = None if ties == "replay" else draw(st.sampled_from([0, None]))
    return options | {"ties": ties, "bust_prize": bust_prize}


@st.composite
def cargo_matches(draw, **sizes):
    """Races, fixed rounds and both together, with head starts."""
    options = draw(house_tables(**sizes)) | {"scoring": "cargo", "low": False}
    if draw(st.booleans()):  # players who do not affect each other's scores
        styles = tuple("best" if style == "ahead" else style for style in options["styles"])
        options |= {"styles": styles, "leader_sets_rolls": False}
    first_to, rounds = draw(st.sampled_from([(6, None), (None, 2), (7, 2), (5, None), (5, 3)]))
    head_start = st.sampled_from([2, 3, 4, Fraction(5, 2)])
    return options | {
        "first_to": first_to,
        "rounds": rounds,
        "standings": draw(st.tuples(*[head_start] * options["players"])),
        "played": 0 if rounds else None,
        "finish_round": draw(st.booleans()) if first_to else None,
        "starter": draw(st.sampled_from(["rotate", "back", "fixed"])),
    }
