"""The text of `--help`. In a narrow terminal a description goes under its option, whole."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from textwrap import fill

from solver.cli.commands import NAMES, PANELS, load
from solver.errors import QuestionError
from solver.game.variants import VARIANTS
from solver.options.catalog import GAME, OUTPUT, Option, dashed
from solver.options.command import Command
from solver.options.readers import did_you_mean
from solver.options.values import shown
from solver.output.wording import capitalised
from solver.output.writers.text import screen_width
from solver.version import __version__

Entries = Iterable[tuple[str, str]]

_COLUMN = 26
_NARROW = 64
_EXAMPLES = "advise --cargo 6 --rolls-left 1", "table --players 4", "match --players 2 --best-of 5"
_LEARN = (
    ("rules", "The rules of the game, in a few lines."),
    ("variants", "The named variants."),
    ("help COMMAND", "A command's main options, with examples."),
    ("help options", "Every option of the game."),
)
# The shared options that the help of a command shows if it takes them, with those of its examples.
_COMMON = (
    *("cargo", "rolls_left", "players", "goal", "scores", "first_to"),
    *("reroll", "rules", "format", "output", "pick"),
)
_ROOT_OPTIONS = (
    ("--help, -h", "Show this help, or that of a command."),
    ("--version", "Show the version."),
    ("--install-completion", "Set up completion for your shell."),
    ("--show-completion", "Print the script that does so."),
)
_TOPICS = {
    "rules": (
        "Each player has five dice and up to three rolls. Set aside a 6 (the ship), then a 5 (the "
        "captain), then a 4 (the crew), in that order; one roll may give several. Without all "
        "three, the turn is a bust and scores 0.",
        "The other two dice are the cargo, and their total is the score. While a roll is left, you "
        "may stop or throw both again. The highest score wins the round.",
        "For other ways to play, see scc-solve variants, and the Rules in scc-solve help options.",
    ),
    "variants": ("Name a variant with --variant NAME, and repeat that to combine them.",),
}


def asked_help(words: Sequence[str]) -> str:
    """The text for first words that are no command: `help`, `help advise`, `rules`, `variants`."""
    names = [word.lower() for word in words[:2]]
    topic = next((name for name in names if name not in ("help", "--help", "-h")), None)
    if topic == "--version":
        return f"scc-solve {__version__}"
    if topic in _TOPICS:
        paragraphs = [_wrapped(paragraph) for paragraph in _TOPICS[topic]]
        if topic == "variants":
            meanings = ((name, f"{capitalised(v.meaning)}.") for name, v in VARIANTS.items())
            paragraphs.append("\n".join(_listed(meanings)))
        return "\n\n".join(paragraphs)
    if topic == "options":
        groups = {title: map(_entry, group) for title, group in (GAME | {"Output": OUTPUT}).items()}
        return "\n\n".join(_sections(groups))
    if topic and topic not in NAMES:
        raise QuestionError(_no_such_command(topic))
    return help_text(topic)


def help_text(name: str | None) -> str:
    """The help of a command, or with no name that of the program. The examples come last, so
    that they stay on the screen."""
    sections: dict[str, list[tuple[str, str]]] = {}
    more = []
    if name is None:
        usage, examples = "COMMAND [OPTIONS]", list(_EXAMPLES)
        summary = "Exact advice and odds for the dice game Ship, Captain, Crew (6-5-4)."
        for panel, names in PANELS.items():
            sections[panel] = [(each, load(each).summary) for each in names]
        sections |= {"Learn": list(_LEARN), "Options": list(_ROOT_OPTIONS)}
    else:
        command = load(name)
        arguments = [(command.argument.metavar, command.argument.help)] if command.argument else []
        usage = " ".join([name, *(f"[{metavar}]" for metavar, _ in arguments), "[OPTIONS]"])
        summary = f"{command.summary} {command.details}"
        examples = [f"{name} {line}" for line in command.examples]
        sections["Options"] = [*arguments, *map(_entry, (*command.own, *_common(command)))]
        if command.groups:
            more.append(_wrapped("For every rule and option, see scc-solve help options."))
    lines = [_wrapped(f"scc-solve {line}", "  ", "    ") for line in examples]
    parts = [_wrapped(f"Usage: scc-solve {usage}", "", "  "), _wrapped(summary)]
    parts += [*_sections(sections), *more, "\n".join(["Examples:", *lines])]
    return "\n\n".join(parts)


def _common(command: Command) -> list[Option]:
    """The few shared options that are shown beside a command's own."""
    shared = [*(option for group in command.groups for option in GAME[group]), *command.output]
    own = {option.name for option in command.own}
    in_examples = set(" ".join(command.examples).split())
    return [
        option
        for option in shared
        if option.name not in own
        if option.name in _COMMON or in_examples & {option.flag, *option.also}
    ]


def _sections(sections: Mapping[str, Entries]) -> Iterator[str]:
    return ("\n".join([f"{title}:", *_listed(each)]) for title, each in sections.items())


def _entry(option: Option) -> tuple[str, str]:
    flag = dashed(option.name)
    spellings = [flag, *option.also]
    if option.negatable:
        spellings.append(dashed(f"no_{option.name}"))
    return f"{', '.join(spellings)} {option.metavar}".strip(), option.help


def _listed(entries: Entries) -> Iterator[str]:
    indent = " " * (6 if _width() < _NARROW else _COLUMN)
    for term, meaning in entries:
        if len(term) + 4 > len(indent):
            yield _wrapped(term, "  ", "  ")
            yield _wrapped(meaning, indent, indent)
        else:
            yield _wrapped(meaning, f"  {term}".ljust(len(indent)), indent)


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    return fill(
        text, _width(), initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )


def _width() -> int:
    return min(screen_width() or 80, 100)


def _no_such_command(first: str) -> str:
    if first[:1].isdigit() or first.startswith("-"):
        return f"a command comes first, as in scc-solve {_EXAMPLES[0]}. See scc-solve help."
    guess = did_you_mean(first, [*NAMES, *_TOPICS, "help"])
    return f"{shown(first)}: no such command. {guess}See scc-solve help."


def no_such_option(flag: str, command: str, flags: Iterable[str]) -> str:
    guess = did_you_mean(flag, (each[2:] for each in flags if each.startswith("--")), "--")
    return f"{shown(flag)}: {command} has no such option. {guess}See scc-solve help {command}."
