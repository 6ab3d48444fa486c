"""An answer is for the question that was meant. A note is only for what cannot have changed it."""

import json
import shlex
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import assume, given, settings, strategies as st

import solver

ANY_WAY = pytest.mark.parametrize("way", ["typed", "file", "python"])
NO_EFFECT = "has no effect on this answer."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def as_words(options):
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        else:
            yield from (f"--{flag}", str(value))


def saved(options):
    Path("house.toml").write_text("\n".join(f"{k} = {json.dumps(v)}" for k, v in options.items()))
    return "house.toml"


@pytest.fixture
def ask(scc):
    """Asks in one of three ways. The result is the answer's JSON, or the text of its refusal."""

    def ask(way, command, **options):
        if way == "python":
            try:
                return json.loads(getattr(solver, command)(**options).render("json"))
            except solver.QuestionError as refusal:
                return str(refusal)
        words = ["--rules", saved(options)] if way == "file" else as_words(options)
        run = scc(f"{command} --format json", *words)
        assert (run.status, bool(run.out), bool(run.err)) in [(0, True, False), (2, False, True)]
        return run.err or run.json

    return ask


def moves(answer):
    return [(move["action"], Fraction(move["value"])) for move in answer["positions"][0]["moves"]]


def percents(answer):
    return [(action, round(float(100 * value), 2)) for action, value in moves(answer)]


@ANY_WAY
def test_prizes_are_played_for(ask, way):
    """Against 12, 7 and 5, two dice get 2.5, 2, 1.5, 1 and 0.5 in 1, 14, 6, 5 and 4 ways of 36."""
    table = {"players": 4, "prizes": "3,2,1", "scores": "12,7,5"}
    answer = ask(way, "advise", cargo=8, rolls_left=1, **table)
    assert moves(answer) == [("stop", 2), ("reroll", Fraction(31, 24))]
    assert ask(way, "round", **table) == ask(way, "round", goal="points", **table)


@ANY_WAY
@pytest.mark.parametrize(("option", "goal"), [({"pot": 6}, "pot"), ({"prizes": "3,1"}, "points")])
@pytest.mark.parametrize("command", ["round", "table", "card"])
def test_a_pot_or_prizes_choose_the_goal(ask, way, command, option, goal):
    assert ask(way, command, players=2, rolls=2, **option)["settings"]["goal"] == goal


@ANY_WAY
def test_a_long_race_has_to_say_what_it_counts(ask, way):
    race = {"cargo": 4, "rolls_left": 1, "players": 2, "first_to": 50}
    race |= {"standings": "44,46", "scores": 5}
    refusal = ask(way, "advise", **race)
    assert "--scoring cargo" in refusal and "--scoring places" in refusal
    assert moves(ask(way, "advise", scoring="cargo", **race))[0] == ("stop", 1)
    assert moves(ask(way, "advise", scoring="places", **race))[0][0] == "reroll"


@pytest.mark.parametrize("options", [{"first_to": 20}, {"first_to": 21, "prizes": (9, 5)}])
def test_a_short_race_or_one_for_prizes_counts_places(options):
    assert solver.Game(players=2, **options).settings["scoring"] == "places"


@ANY_WAY
def test_the_score_to_beat_does_not_say_who_is_still_to_come(ask, way):
    question = {"cargo": 5, "rolls_left": 1, "to_beat": 4, "players": 4}
    assert "--after" in ask(way, "advise", **question)
    assert percents(ask(way, "advise", after=2, **question)) == [("reroll", 45.85), ("stop", 28.41)]
    assert moves(ask(way, "advise", **question | {"players": 2}))[0] == ("stop", 1)


def test_the_hint_under_plain_advice_names_after(scc):
    assert "--to-beat and --after" in scc("advise --cargo 5 -r 1").out


@ANY_WAY
def test_turns_go_round_the_table_in_a_race_that_ends_at_once(ask, way):
    race = {"cargo": "4,5", "rolls_left": 1, "players": 2, "scoring": "cargo", "first_to": 22}
    race |= {"finish_round": False, "standings": "10,19"}
    assert percents(ask(way, "advise", **race)) == [("stop", 31.84), ("reroll", 30.41)]
    assert moves(ask(way, "advise", starter="rotate", **race))[0][0] == "reroll"


def test_a_review_of_summed_cargo_needs_its_length(scc):
    Path("sheet.csv").write_text("Ann,Bob\n12,2\n5,6\n5,6\n")
    status, out, err = scc("review sheet.csv --scoring cargo")
    assert (status, out) == (2, "") and "--first-to N or --rounds N" in err
    with pytest.raises(solver.QuestionError, match="--first-to N or --rounds N"):
        solver.review("sheet.csv", scoring="cargo")
    house = saved({"scoring": "cargo"})
    with pytest.raises(solver.QuestionError, match=r"\(in house.toml\): a match needs a length"):
        solver.review("sheet.csv", rules=house)
    assert [p.result for p in solver.review("sheet.csv", rules=house, rounds=3).players] == [1, 0]


def test_the_suffix_of_the_output_comes_before_the_format_of_a_rules_file(scc):
    house = saved({"format": "markdown"})
    assert scc("card --output card.pdf --rules", house).status == 0
    solver.card(rules=house, output="python.pdf")
    assert all(Path(name).read_bytes().startswith(b"%PDF") for name in ("card.pdf", "python.pdf"))
    for line, format in [("a.json", "json"), ("a.txt", "text"), ("a.log", "markdown")]:
        scc(f"odds --rules {house} --output {line}")
        assert Path(line).read_text(encoding="utf-8") == solver.odds().render(format)
    scc(f"odds --rules {house} --output b.json --format csv")
    assert Path("b.json").read_text().startswith("score,")


@pytest.mark.parametrize(
    "line", ["table --output a.PDF", "odds --pick crew --output a.xlsx", "odds --output a.tsv"]
)
def test_text_is_not_written_under_the_suffix_of_another_kind_of_file(scc, line):
    status, out, err = scc(line)
    assert (status, out, list(Path().iterdir())) == (2, "", []) and "cannot be written as" in err


@ANY_WAY
@pytest.mark.parametrize(
    ("options", "goals"),
    [
        ({"pot": 4, "prizes": "2,1"}, ["pot", "points"]),
        ({"target": 9, "payout": "12=1"}, ["target", "payout"]),
        ({"target": 9, "prizes": "2,1"}, ["target", "points"]),
        ({"target": 9, "to_beat": 8}, ["target", "win"]),
        ({"pot": 4, "first_to": 2}, ["pot", "match"]),
        ({"payout": "12=1", "rounds": 2}, ["payout", "match"]),
        ({"variant": "long-voyage", "prizes": "2,1"}, ["pot", "points"]),
        ({"variant": "points-make-prizes", "target": 9}, ["points", "target"]),
    ],
)
def test_two_goals_are_refused_until_one_is_named(ask, way, options, goals):
    refusal = ask(way, "odds", players=2, **options)
    for goal in goals:
        assert f"--goal {goal}" in refusal
        assert solver.odds(players=2, goal=goal, **options).settings["goal"] == goal


@pytest.mark.parametrize(
    ("house", "typed", "goal"),
    [
        ({"prizes": "2,1"}, {"target": 9}, "target"),
        ({"prizes": "2,1"}, {"to_beat": 9}, "points"),
        ({"first_to": 2}, {"prizes": "2,1"}, "match"),
        ({"first_to": 2}, {"pot": 6}, "pot"),
        ({"first_to": 30, "scoring": "cargo"}, {"goal": "win"}, "win"),
        ({"variant": "long-voyage"}, {"target": 9}, "target"),
        ({"variant": "loser-drinks"}, {"target": 9}, "target"),
        ({"goal": "pot"}, {"first_to": 2}, "match"),
        ({"pot": 6}, {"first_to": 2}, "match"),
        ({"target": 9}, {"to_beat": 9}, "win"),
        ({"goal": "win"}, {"prizes": "2,1"}, "points"),
        ({"goal": "pot"}, {"pot": 6, "prizes": "2,1"}, "pot"),
        ({"goal": "avoid-last", "prizes": "2,1"}, {"to_beat": 9}, "avoid-last"),
        ({"prizes": "2,1"}, {"variant": "loser-drinks"}, "avoid-last"),
    ],
)
def test_the_goal_of_the_command_line_overrides_that_of_a_rules_file(house, typed, goal):
    options = typed | {"rules": saved(house | {"players": 2})}
    assert solver.odds(**options).settings["goal"] == goal
    assert solver.Game(**options).solve().odds().settings["goal"] == goal


@pytest.mark.parametrize(
    ("game", "option", "cure"),
    [
        ({"players": 2}, {"standings": "1,0"}, "--first-to N"),
        ({"players": 2}, {"played": 1}, "--rounds N"),
        ({"players": 2}, {"scoring": "cargo"}, "--first-to N"),
        ({"players": 2}, {"finish_round": False}, "--first-to N"),
        ({"players": 2}, {"after": 1}, "--to-beat"),
        ({"players": 2, "scores": 9}, {"leader_used": 2}, "--leader-sets-rolls"),
        ({"players": 2, "leader_sets_rolls": True}, {"leader_used": 2}, "--scores"),
        ({"players": 2}, {"bust_prize": -1}, "--prizes"),
        ({"cargo": "2,5", "rolls_left": 1, "reroll": "any"}, {"locked": 2}, "--reroll locked"),
        ({}, {"pot": 4}, "--players N"),
        ({}, {"prizes": "3,2,1"}, "--players N"),
        ({}, {"ties": "turn"}, "--players N"),
        ({}, {"first_to": 50}, "--players N"),
        ({}, {"goal": "avoid-last"}, "--players N"),
    ],
)
def test_an_option_of_another_game_is_refused_if_typed_and_noted_in_a_file(ask, game, option, cure):
    quote = " ".join(as_words(option))
    for way in "typed", "python":
        refusal = ask(way, "odds", **game, **option)
        assert quote in refusal and cure in refusal
    noted = solver.odds(rules=saved(option), **game)
    assert noted.render("json") == solver.odds(**game).render("json")
    assert noted.notes == (f"{quote} (in house.toml) {NO_EFFECT}",)


@ANY_WAY
def test_a_target_past_any_turn_may_mean_a_race(ask, way):
    assert "--first-to N --scoring cargo" in ask(way, "odds", players=2, target=50)
    assert ask(way, "round", players=2, target=50, goal="target")["values"] == ["0", "0"]
    assert ask(way, "odds", target=13)["value"] == "0"
    assert ask(way, "round", players=2, target=12)["values"][0] != "0"


@pytest.mark.parametrize("method", ["best", "advise", "odds"])
def test_a_game_for_one_has_no_score_to_beat(method):
    """The move for the best average is to stop on this 10, which loses for certain."""
    question = {"cargo": (5, 5), "rolls_left": 1, "to_beat": 11}
    with pytest.raises(solver.QuestionError, match="--to-beat 11: this game has no opponents"):
        getattr(solver.Game().solve(), method)(**question)
    assert solver.Game(players=2).solve().best(**question).action == "reroll"


def test_two_variants_for_different_goals_are_named_once_each():
    with pytest.raises(solver.QuestionError, match="prizes contradicts --variant long-voyage:"):
        solver.round(players=3, variant="points-make-prizes,long-voyage")


def test_a_second_throw_cannot_leave_all_but_one_roll():
    with pytest.raises(solver.QuestionError, match="took one roll and --thrown another"):
        solver.advise(thrown="5322", held=6, rolls_left=2)
    assert [at.rolls_left for at in solver.advise(thrown="5322", held=6).positions] == [0, 1]


SMALL = {"dice": 3, "faces": 3, "sequence": 3, "rolls": 2}
GAMES = [
    {},
    {"rolls": 1},
    {"target": 4},
    {"players": 2},
    {"players": 3, "scores": 4},
    {"players": 2, "scores": 4, "leader_sets_rolls": True, "leader_used": 2},
    {"to_beat": 4},
    {"players": 2, "goal": "win"},
    {"players": 3, "ties": "replay", "repeats": 1},
    {"players": 2, "pot": 4, "repeats": 1},
    {"players": 3, "prizes": "2,1"},
    {"players": 2, "variant": "loser-drinks"},
    {"players": 2, "first_to": 1},
    {"players": 3, "rounds": 2},
    {"players": 2, "first_to": 7, "scoring": "cargo"},
    {"players": 2, "rounds": 2, "scoring": "cargo"},
    {"players": 1, "rounds": 2, "scoring": "cargo"},
]
VALUES = {  # none of them is a default
    "reroll": ["any", "none"],
    "bonus": [1, "1/2"],
    "low": [True],
    "locked": [1, 3],
    "target": [3, 5],
    "payout": ["6=1", "2=3,bust=-1"],
    "players": [2, 4],
    "scores": [5, "0,3"],
    "to_beat": [3, "5,5"],
    "after": [1, 2],
    "ties": ["first", "turn"],
    "repeats": [0, 2],
    "leader_sets_rolls": [True],
    "leader_used": [1, 2],
    "prizes": ["3,1", "2"],
    "bust_prize": [0, -1],
    "pot": [1, 9],
    "styles": ["stop-at:3", "ahead"],
    "opponents": ["stop-at:3", "ahead"],
    "starter": ["back", "fixed", "winner"],
    "first_to": [2, 3],
    "rounds": [1, 3],
    "standings": ["1,0", "0,1,0"],
    "played": [1],
    "scoring": ["cargo"],
    "finish_round": [False],
    "lookahead": ["round", "turn"],
    "variant": ["shifting-cargo"],
}


def answer(command, options):
    try:
        return getattr(solver, command)(**options)
    except solver.QuestionError:
        return None


def figures(result):
    return {
        key: value for key, value in json.loads(result.render("json")).items() if key != "settings"
    }


@st.composite
def one_more_option(draw):
    """A question that is answered, and the name of an option that it lacks."""
    command = draw(st.sampled_from(["advise", "odds", "round", "table"]))
    position = {"cargo": "1,3", "rolls_left": 1} if command == "advise" else {}
    options = SMALL | draw(st.sampled_from(GAMES)) | position
    assume(answer(command, options))
    return command, options, draw(st.sampled_from(sorted(VALUES.keys() - options.keys())))


@pytest.mark.slow
@settings(max_examples=5 * settings().max_examples)
@given(one_more_option(), st.booleans())
def test_one_more_option_is_used_or_refused_or_noted_and_without_effect(scc, question, in_file):
    command, options, name = question
    plain, noted = answer(command, options), []
    for value in VALUES[name]:
        extra = {"rules": saved({name: value})} if in_file else {name: value}
        if not (result := answer(command, options | extra)):
            continue
        quote = " ".join(as_words({name: value}))
        notes = [note for note in result.notes if note.startswith(quote)]
        noted.append(bool(notes))
        if notes:
            assert len(notes) == 1 and notes[0].endswith(NO_EFFECT)
            assert figures(result) == figures(plain)
        elif not (in_file and is_overridden(name, options)):
            assert result.settings != plain.settings or result.settings.get(name) == value
        cited = shlex.split(result.citation().partition(": scc-solve ")[2])
        assert scc("", *cited, "--format=json").json == json.loads(result.render("json"))
    assert len(set(noted)) <= 1


def is_overridden(name, options):
    return {name, *options} >= {"scores", "to_beat"} or (name == "after" and "scores" in options)
