"""A command is a public function. `@command` reads its options from its signature."""

from collections.abc import Callable, Collection, Iterable
from inspect import Parameter, cleandoc, signature
from typing import Any, NamedTuple, TypeVar, get_args

from solver.options.catalog import GAME, GAME_OPTIONS, ON_TABLE, OUTPUT, Option, choice, declared

F = TypeVar("F", bound=Callable[..., object])


class Command(NamedTuple):
    """What the command line and its help know of a command.

    The options of its `groups` bear on it, and the other groups' are taken with a note. Its `own`
    options and its `argument` go to the function. `output` options are for the command line alone.
    """

    name: str
    summary: str
    examples: tuple[str, ...]
    groups: tuple[str, ...]
    own: tuple[Option, ...]
    argument: Option | None
    output: tuple[Option, ...]
    is_interactive: bool
    details: str  # these follow the summary in its own help

    @property
    def options(self) -> dict[str, Option]:
        """Every option that its function takes."""
        own = {option.name: option for option in (self.argument or ON_TABLE, *self.own)}
        return GAME_OPTIONS | own if self.groups else own

    def uses(self, name: str) -> bool:
        """Whether an option can affect this command's answer."""
        options = [o for group in self.groups for o in GAME[group]] + [*self.own, self.argument]
        return any(option and option.name == name for option in options)


def command(
    summary: str,
    *examples: str,
    output: Collection[str] | None = None,
    only: Iterable[Option] | None = None,
    is_interactive: bool = False,
    details: str = "",
    format: Option | None = None,
) -> Callable[[F], F]:
    """Declare a function as the command of the same name.

    Its named parameters are its own options, and the type of its `**options` gives its groups.
    `output` names the Output options that it takes, if not all. A command that follows the Rules
    and `only` a few other options of the game lists those. One with more formats has its own
    `format` option.
    """

    def declare(function: F) -> F:
        named = declared(function.__annotations__)
        keywords = _keywords(function)
        groups = tuple(title for title, group in GAME.items() if group[0].name in keywords)
        outputs = {option.name: option for option in OUTPUT}
        if format:
            outputs["format"] = format._replace(name="format")
        vars(function)["command"] = Command(
            function.__name__,
            summary,
            examples,
            groups=groups if only is None else ("Rules",),
            own=(*(option for option in named if not option.label), *(only or ())),
            argument=next((option for option in named if option.label), None),
            output=tuple(o for name, o in outputs.items() if output is None or name in output),
            is_interactive=is_interactive,
            details=details,
        )
        return shows_keywords()(function)

    return declare


def command_of(function: Callable[..., object]) -> Command:
    found: Command = vars(function)["command"]
    return found


def choice_argument(name: str, choices: Iterable[str], help: str) -> Option:
    """An argument that is one of some words, as in `plot policy`."""
    return choice(choices, help)._replace(metavar=name.upper(), label=f"The {name}")


def shows_keywords(only: Collection[str] | None = None) -> Callable[[F], F]:
    """Spell out a function's `**options` in its signature and docstring, for `help()`."""

    def spell_out(function: F) -> F:
        whole = signature(function)
        named = [each for each in whole.parameters.values() if each.kind != each.VAR_KEYWORD]
        keywords = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in _keywords(function).items()
            if only is None or name in only
        ]
        parameters = [each.replace(annotation=_type(each.annotation)) for each in named + keywords]
        vars(function)["__signature__"] = whole.replace(parameters=parameters)
        shown = {each.name for each in keywords}
        meanings = "".join(f"\n  {n}: {o.help}" for n, o in GAME_OPTIONS.items() if n in shown)
        if meanings:
            function.__doc__ = (
                f"{cleandoc(function.__doc__ or '')}\n\nThe game's keywords:{meanings}"
            )
        return function

    return spell_out


def _keywords(function: Callable[..., object]) -> dict[str, Any]:
    """The annotations of the TypedDict that a function's `**options` unpacks, if it has those."""
    parameters = signature(function).parameters.values()
    unpacked = [each.annotation for each in parameters if each.kind == each.VAR_KEYWORD]
    return dict(get_args(unpacked[0])[0].__annotations__) if unpacked else {}


def _type(annotation: Any) -> Any:
    """An annotation without the `Option` in it."""
    return annotation.__origin__ if hasattr(annotation, "__metadata__") else annotation
