"""A question as it was asked: its settings, its notes, and the command that asks it."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import NamedTuple

from solver.engine.effort import slowness
from solver.game.frozen import FrozenDict
from solver.game.functions import NamedFunction, functions_in
from solver.game.goals import Win
from solver.game.rules import Position, Rules
from solver.game.setup import Setup
from solver.game.standings import standings_tell_played
from solver.game.styles import BEST
from solver.numerals import listed
from solver.options.catalog import dashed
from solver.options.given import Given
from solver.options.goals import MOST_LIKELY_WINS
from solver.options.positions import WAYS, read_dice, read_positions, read_rolls_left
from solver.output.shell import quote

NO_COMMAND = "no command gives this, because it uses Python code"


class Question(NamedTuple):
    """A question as it was asked.

    `own` are its options beyond the setup, such as the position. `words` follow the command's name,
    as `policy` does in `plot policy`.
    """

    command: str
    setup: Setup
    own: Mapping[str, object] = FrozenDict()
    notes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    no_command: str = ""  # why no command can be cited, if so

    def settings(self) -> dict[str, object]:
        """Every setting that bears on the answer, under its option's name."""
        setup = self.setup
        goal, goal_options = setup.goal, list(vars(setup.goal))
        names = ["goal", *goal_options, "styles"] if goal.solo else ["goal", "styles"]
        if setup.players > 1:
            names += ["players", "scores"]
            if not goal.sums_cargo:
                names += ["ties", "repeats"]
            names.append("leader_sets_rolls")
            if setup.leader_sets_rolls:
                names.append("leader_used")
            if goal.is_match or setup.ties.replays:
                names.append("starter")
        names += goal_options
        if goal.is_match:
            names += ["first_to", "rounds", "standings", "played", "scoring"]
            names += ["lookahead", "floats"]
        if goal.sums_cargo:
            names += ["players", "finish_round"]
        values = _option_values(setup)
        return {**setup.rules._asdict(), **{name: values[name] for name in names}, **self.own}

    def command_line(self) -> str:
        """The command that asks this question."""
        if self.no_command:
            return f"no command is cited, because {self.no_command}"
        if "memory" in self.own:
            return "no command is cited, because no option gives what the rules remember here"
        return command_line((self.command, *self.words), self.unusual_options())

    def unusual_options(self) -> dict[str, object]:
        """The settings that are not at their defaults."""
        setup, goal, faces = self.setup, self.setup.goal, self.setup.rules.faces
        plain = Setup(Rules(sequence=(faces, faces - 1, faces - 2)), styles=(BEST,) * setup.players)
        usual = plain.rules._asdict() | _option_values(plain) | {"standings": (0,) * setup.players}
        usual |= {own.name: own.default for own in fields(goal)} | {"pot": setup.players}
        usual_goal = Win() if setup.players > 1 else plain.goal
        usual["goal"] = goal.name if goal.is_implied else usual_goal.name
        if not setup.finish_round:
            usual["starter"] = None  # it decides the order of turns, so it is always named
        if (setup.first_to or 0) > MOST_LIKELY_WINS:
            usual["scoring"] = None
        usual["floats"] = not setup.lookahead.whole_match
        if goal.is_match and slowness(setup._replace(floats=goal.sums_cargo)) > 1:
            usual["lookahead"] = None  # advice in text would look less far
        usual["played"] = setup.played if standings_tell_played(setup) else None
        usual |= {name: False for name, value in self.own.items() if value is False}  # flags
        options = self.settings() | {"unlimited": setup.unlimited}
        return {name: value for name, value in options.items() if value != usual.get(name)}


def _option_values(setup: Setup) -> dict[str, object]:
    """The setup's fields and its goal's, as the options take them."""
    names = {"goal": setup.goal.name, "ties": setup.ties.name, "starter": setup.starter.name}
    names |= {"scoring": setup.goal.scoring, "lookahead": setup.lookahead.name}
    numbers = {"floats": setup.in_floats}
    styles = tuple(s if isinstance(s, NamedFunction) else str(s) for s in setup.styles)
    return setup._asdict() | vars(setup.goal) | names | numbers | {"styles": styles}


def command_line(words: Sequence[str], options: Mapping[str, object]) -> str:
    if own := dict.fromkeys(map(str, functions_in(tuple(options.values())))):
        return f"{NO_COMMAND} ({', '.join(own)})"
    line = ["scc-solve", *words]
    for name, value in options.items():
        if isinstance(value, bool):
            line.append(dashed(name if value else f"no_{name}"))
        elif value is not None:
            values = value if isinstance(value, tuple | Mapping) else [value]
            line += [dashed(name), quote(listed(values))]
    return " ".join(line)


def question_of(
    command: str, given: Given, setup: Setup, /, *words: str, **own: object
) -> Question:
    """The record of a question. Make it last, once all the notes are in."""
    return Question(command, setup, FrozenDict(own), given.notes_as_text(), words)


def position_settings(
    given: Given, setup: Setup, positions: Sequence[Position]
) -> dict[str, object]:
    """The options that give these positions, whichever way they were typed."""
    if not positions:
        return {}
    first = positions[0]
    where = first.as_options() | {"rolls_left": given.whole_or_none("rolls_left")}
    if "thrown" in given and "held" in given and "rolls_left" not in given and not first.memory:
        # This way also says that two rolls are gone.
        before, thrown = (read_dice(given, n, setup.rules.faces) for n in ("held", "thrown"))
        held = setup.rules.set_aside((), before)[0]
        return {"held": held, "thrown": tuple(sorted(thrown)), "rolls_left": None}
    if first.cargo and positions[-1].cargo != first.cargo:
        where["cargo"] = sum(first.cargo)
    return where


def read_start(given: Given, setup: Setup) -> list[Position]:
    """The positions from which a turn is played on. There is none for a whole turn."""
    way = given.any_of(*WAYS, "held")
    positions = read_positions(given, setup)
    if way and len({position.rolls_left for position in positions}) > 1:
        raise given.refusal(way, "say how many rolls are left, as in --rolls-left 1.")
    if not way and "rolls_left" in given:
        return [Position((), None, read_rolls_left(given, setup, 0)[0])]
    return positions
