"""What all results share: they are frozen, say what was asked, and can be cited."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn, TypeVar

from solver.game.numerals import decimal, exact, listed
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.version import __version__
from solver.game.wording import in_words

K = TypeVar("K")
V = TypeVar("V")

OPTIONAL = {"optional": True}  # field metadata: JSON leaves the key out where the value is None
_CITED_BITS = 200  # a longer fraction is cited as a decimal


class FrozenDict(dict[K, V]):
    """A dictionary that cannot change."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("a result cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


class Asked(NamedTuple):
    """A question. `own` are its options beyond the setup; `words` follow the command's name."""

    command: str
    setup: Setup
    own: Mapping[str, object] = FrozenDict()
    notes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    def settings(self) -> dict[str, object]:
        """Every setting that bears on the answer, under its option's name."""
        setup = self.setup
        names = ["target"] * (setup.target is not None) + ["styles"]
        if setup.players > 1:
            names += ["players", "scores", "ties", "repeats", "leader_sets_rolls"]
            names += ["leader_used"] * setup.leader_sets_rolls
            names += ["starter"] * (setup.goal == "match" or setup.ties == "replay")
        names += {
            "points": ["prizes"],
            "pot": ["pot"],
            "match": ["prizes", "first_to", "rounds", "standings", "played"],
        }.get(setup.goal, [])
        chosen = {name: getattr(setup, name) for name in ["goal", *names]}
        return {**setup.rules._asdict(), **chosen, **self.own}

    def command_line(self) -> str:
        """The command that asks this question. Settings at their defaults are left out."""
        setup, faces = self.setup, self.setup.rules.faces
        usual = Setup()._asdict() | Rules(sequence=(faces, faces - 1, faces - 2))._asdict()
        usual |= {"styles": ("best",) * setup.players, "standings": (0,) * setup.players}
        usual |= {"goal": "score" if setup.players == 1 else "win", "played": setup.played}
        usual |= {"prizes": (3, 2, 1) if setup.goal == "points" else (1,), "pot": setup.players}
        if setup.goal in ("match", "target"):
            usual["goal"] = setup.goal
        options = self.settings() | {"unlimited": setup.unlimited}
        unusual = {name: value for name, value in options.items() if value != usual.get(name)}
        return command_line((self.command, *self.words), unusual)


def command_line(words: Sequence[str], options: Mapping[str, object]) -> str:
    from shlex import quote

    line = ["scc-solve", *words]
    for name, value in options.items():
        if value is not None and value is not False:
            line.append("--" + name.replace("_", "-"))
            if value is not True:
                line.append(quote(listed(value if isinstance(value, tuple) else [value])))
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

    def _failed(self) -> bool:
        """Whether this is a check that did not pass."""
        return False

    def citation(self) -> str:
        """One line with the value, the rules, the version and the command that reproduces it."""
        about = in_words(self._asked.setup)
        return citation_line(f"{self._headline()}. {about}", self._asked.command_line())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._headline()}>"

    def _repr_html_(self) -> str:
        from solver import report

        return report.render(self, "html")


def citation_line(statement: str, command: str) -> str:
    return f"{statement}. scc-solve {__version__}: {command}"


def cited(value: Fraction) -> str:
    """A value for a citation: exact, with a decimal beside it, or to 12 places if it is long."""
    if value.denominator.bit_length() > _CITED_BITS:
        return f"{decimal(value, 12)} (rounded)"
    return exact(value) if value.denominator == 1 else f"{exact(value)} ({decimal(value, 6)})"
