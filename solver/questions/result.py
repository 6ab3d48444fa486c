"""What all results share: they are frozen, say what was asked, and can be cited."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, NamedTuple

from solver.game.frozen import FrozenDict
from solver.game.functions import NamedFunction, functions_in
from solver.game.goals import Win
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.standings import standings_tell_played
from solver.game.styles import BEST
from solver.numerals import decimal, exact, listed
from solver.output.document import Document
from solver.output.wording import in_words
from solver.version import __version__

OPTIONAL = {"optional": True}  # field metadata: JSON leaves the key out where the value is None
NO_COMMAND = "no command gives this, because it uses Python code"
_BESIDE_A_DECIMAL = r"-?[0-9]+/[0-9]{5,} \((-?[0-9.]+)\)"  # a long fraction, as `cited` gives it
_CITED_BITS = 200  # a longer fraction is cited as a decimal


class Asked(NamedTuple):
    """A question. `own` are its options beyond the setup; `words` follow the command's name."""

    command: str
    setup: Setup
    own: Mapping[str, object] = FrozenDict()
    notes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    no_command: str = ""  # why no command can be cited, if so

    def settings(self) -> dict[str, object]:
        """Every setting that bears on the answer, under its option's name."""
        setup = self.setup
        own = list(vars(setup.goal))
        names = ["goal", *own, "styles"] if setup.goal.solo else ["goal", "styles"]
        if setup.players > 1:
            names += ["players", "scores", "ties", "repeats", "leader_sets_rolls"]
            names += ["leader_used"] * setup.leader_sets_rolls
            names += ["starter"] * (setup.goal.is_match or setup.ties.replays)
        names += own + ["first_to", "rounds", "standings", "played"] * setup.goal.is_match
        names += ["scoring", "lookahead"] * setup.goal.is_match
        if setup.goal.sums_cargo:
            names = [name for name in names if name not in ("ties", "repeats")]
            names += ["players", "finish_round"]
        values = _option_values(setup)
        return {**setup.rules._asdict(), **{name: values[name] for name in names}, **self.own}

    def command_line(self) -> str:
        """The command that asks this question."""
        if self.no_command:
            return f"no command is cited, because {self.no_command}"
        return command_line((self.command, *self.words), self.unusual_options())

    def unusual_options(self) -> dict[str, object]:
        """The settings that are not at their defaults."""
        setup, goal, faces = self.setup, self.setup.goal, self.setup.rules.faces
        plain = Setup(Rules(sequence=(faces, faces - 1, faces - 2)), styles=(BEST,) * setup.players)
        usual = plain.rules._asdict() | _option_values(plain) | {"standings": (0,) * setup.players}
        usual |= {own.name: own.default for own in fields(goal)} | {"pot": setup.players}
        usual["goal"] = (
            goal if goal.is_implied else Win() if setup.players > 1 else plain.goal
        ).name
        usual["played"] = setup.played if standings_tell_played(setup) else None
        usual |= {name: False for name, value in self.own.items() if value is False}  # flags
        options = self.settings() | {"unlimited": setup.unlimited}
        return {name: value for name, value in options.items() if value != usual.get(name)}


def _option_values(setup: Setup) -> dict[str, object]:
    """The setup's fields and its goal's, as the options take them."""
    names = {"goal": setup.goal.name, "ties": setup.ties.name, "starter": setup.starter.name}
    names |= {"scoring": setup.goal.scoring, "lookahead": setup.lookahead.name}
    styles = tuple(s if isinstance(s, NamedFunction) else str(s) for s in setup.styles)
    return setup._asdict() | vars(setup.goal) | names | {"styles": styles}


def command_line(words: Sequence[str], options: Mapping[str, object]) -> str:
    from shlex import quote

    if own := dict.fromkeys(map(str, functions_in(tuple(options.values())))):
        return f"{NO_COMMAND} ({', '.join(own)})"
    line = ["scc-solve", *words]
    for name, value in options.items():
        if value is False:
            line.append("--no-" + name.replace("_", "-"))
        elif value is not None:
            line.append("--" + name.replace("_", "-"))
            if value is not True:
                line.append(quote(listed(value if isinstance(value, tuple | Mapping) else [value])))
    return " ".join(line)


@dataclass(frozen=True, repr=False)
class Result:
    """The base of every answer."""

    _asked: Asked = field(compare=False)

    @property
    def settings(self) -> Mapping[str, object]:
        """All that was assumed."""
        return FrozenDict(self._asked.settings())

    @property
    def notes(self) -> tuple[str, ...]:
        """Remarks on options that could not affect the answer."""
        return self._asked.notes

    def _headline(self) -> str:
        """The answer in a few words, for the citation."""
        raise NotImplementedError

    def document(self) -> Document:
        """The answer as blocks for people and as rows for programs."""
        from importlib import import_module

        return import_module(f"solver.report.views.{self._asked.command}").view(self)

    def _failed(self) -> bool:
        """Whether this is a check that did not pass."""
        return False

    def citation(self) -> str:
        """One line with the value, the rules, the version and the command that reproduces it."""
        about = in_words(self._asked.setup)
        return citation_line(f"{self._headline()}. {about}", self._asked.command_line())

    def render(
        self,
        format: str = "text",
        *,
        digits: int | None = None,
        exact: bool = False,
        cite: bool = False,
    ) -> str:
        """What the command writes: as text, json, csv, markdown, latex or html."""
        from solver.api.results import render

        return render(self, {"format": format, "digits": digits, "exact": exact, "cite": cite})

    def rows(self) -> list[dict[str, Any]]:
        """The rows of the CSV, for `pandas.DataFrame`. Exact columns hold fractions, and those
        that end in `_decimal` hold floats."""
        from solver.api.results import rows

        return rows(self)

    def __repr__(self) -> str:
        from textwrap import shorten

        headline = re.sub(_BESIDE_A_DECIMAL, r"\1", self._headline()).replace(" (rounded)", "")
        return f"<{type(self).__name__}: {shorten(headline, 160, placeholder=' ...')}>"

    def _repr_html_(self) -> str | None:
        return self.render("html")


def citation_line(statement: str, command: str) -> str:
    return f"{statement}. scc-solve {__version__}: {command}"


def cited(value: Fraction) -> str:
    """A value for a citation: exact, with a decimal beside it, or to 12 places if it is long."""
    if value.denominator.bit_length() > _CITED_BITS:
        return f"{decimal(value, 12)} (rounded)"
    return exact(value) if value.denominator == 1 else f"{exact(value)} ({decimal(value, 6)})"
