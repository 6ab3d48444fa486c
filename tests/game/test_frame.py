"""A new rule is followed if it fits the frame, and is refused by name if it does not."""

import sys
from collections import namedtuple

import pytest

import solver
from solver.game import rules as module
from solver.game.rules import BUST, STOP, Position, Rules

GAME = {"dice": 3, "faces": 3, "sequence": (3,), "rolls": 3}
USUAL = {name: getattr(Rules, name) for name in ("score", "moves", "throw")}


def forget():
    """Caches go by the rules' fields, which a patched rule does not change."""
    for name, loaded in list(sys.modules.items()):
        for each in vars(loaded).values() if name.startswith("solver.") else ():
            getattr(each, "cache_clear", lambda: None)()


@pytest.fixture
def new_rule(monkeypatch):
    """Puts a rule in force, under the name of --any-order, that remembers the last cargo's total.

    Its field of `Position` is called `target`, as an option is.
    """
    fields = namedtuple("Position", [*Position._fields, "target"], defaults=[(), 0])
    methods = "with_rolls_left", "memory", "memory_in_words", "in_words", "as_options"
    remembering = type("Position", (fields,), {name: vars(Position)[name] for name in methods})
    for name, loaded in list(sys.modules.items()):
        if name.startswith("solver.") and vars(loaded).get("Position") is Position:
            monkeypatch.setattr(loaded, "Position", remembering)

    def pick_up(rules, at, keep):
        return at._replace(cargo=keep, target=sum(at.cargo))

    monkeypatch.setattr(Rules, "pick_up", pick_up)
    monkeypatch.setattr(module, "SHORTCUT_RULES", module.SHORTCUT_RULES - {"any_order"})
    forget()
    yield lambda name, method: monkeypatch.setattr(Rules, name, method)
    forget()


def must_beat_the_last_cargo(rules, at):
    return USUAL["score"](rules, at) if sum(at.cargo or ()) > at.target else BUST


def a_worse_cargo_loses_the_crew(rules, at, thrown):
    after = USUAL["throw"](rules, at, thrown)
    is_worse = after.cargo and sum(after.cargo) <= after.target
    return after._replace(cargo=None, rolls_left=0) if is_worse else after


def two_ones_must_be_thrown_again(rules, at):
    moves = USUAL["moves"](rules, at)
    return moves[1:] if at.cargo == (1, 1) and at.rolls_left else moves


def counts_the_throws_for_the_crew(rules, at, thrown):
    after = USUAL["throw"](rules, at, thrown)
    return after if after.cargo else after._replace(target=at.target + 1)


@pytest.mark.parametrize(
    ("name", "method", "fault"),
    [
        ("score", must_beat_the_last_cargo, "can be a bust"),
        ("throw", a_worse_cargo_loses_the_crew, "can be a bust"),
        ("moves", two_ones_must_be_thrown_again, "may not stop"),
        ("throw", counts_the_throws_for_the_crew, "before the crew is complete"),
    ],
)
@pytest.mark.parametrize("table", [{}, {"players": 2, "first_to": 9, "scoring": "cargo"}], ids=str)
def test_a_rule_outside_the_frame_is_refused_by_name(new_rule, name, method, fault, table):
    new_rule(name, method)
    for command in solver.odds, solver.table, solver.verify, solver.simulate:
        with pytest.raises(solver.QuestionError, match=f"^--any-order: .* {fault}"):
            command(any_order=True, **GAME, **table)


def the_better_of_two_cargoes_stands(rules, at):
    return max(USUAL["score"](rules, at), at.target)


def test_what_a_rule_remembers_comes_from_a_state_and_never_from_an_option(new_rule):
    new_rule("score", the_better_of_two_cargoes_stands)
    game = GAME | {"any_order": True, "target": 5}
    first = solver.advise(cargo=(1, 1), rolls_left=2, **game).positions[0]
    assert not first.memory and first.moves[-1].kept is STOP and first.moves[-1].value == 0
    with pytest.raises(solver.QuestionError, match=r"--any-order: after a re-roll .* target"):
        solver.advise(cargo=(1, 1), rolls_left=1, **game)
    solved = solver.Game(**game).solve()
    advice = solved.advise(solved.game.start().throw("333").play(()).throw("11"))
    assert advice.positions[0].moves[0].value == 1 and advice.settings["target"] == 5
    assert "no command is cited" in advice.citation() and advice.render("json")
