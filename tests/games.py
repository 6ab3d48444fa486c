"""Hypothesis strategies for small games, as keyword options."""

from fractions import Fraction

from hypothesis import strategies as st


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
        "starter": draw(st.sampled_from(["rotate", "fixed"])),
    }
    if goal == "points":
        options["prizes"] = draw(st.sampled_from([(3, 2, 1), (5, 1), (1, 1), (2, 2, 2)]))
    return options


@st.composite
def matches(draw, **sizes):
    prizes = draw(st.sampled_from([(1,), (1,), (3, 2, 1), (2, 1), (1, 1)]))
    first_to, length = draw(st.sampled_from([(prizes[0] + 1, None), (None, 2), (prizes[0] + 1, 2)]))
    return draw(tables(**sizes)) | {
        "goal": "match",
        "prizes": prizes,
        "first_to": first_to,
        "rounds": length,
        "ties": draw(st.sampled_from(["roll", "turn", "replay"])),
        "repeats": draw(st.sampled_from([1, 0])),
        "starter": draw(st.sampled_from(["admiral", "rotate", "winner", "fixed"])),
    }
